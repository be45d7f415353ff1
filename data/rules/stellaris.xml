<?xml version="1.0" encoding="UTF-8"?>
<!-- Written from a save of version 3.7. Each table counts from 0, so a number says nothing without
     its rule, and inference is off. What a country has seen or visited is left out of the graph. -->
<rules version="1" name="Stellaris" infer="false">
  <match path="/galactic_object"/>
  <match path="/species_db"/>
  <match path="/planets/planet"/>

  <label path="/leaders/*" from="name/full_names//value[not(variables)]/key|name/full_names/key|name/first_name"/>
  <label path="/country/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/galactic_object/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/planets/planet/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/fleet/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/ships/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/ship_design/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/species_db/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/army/*" from="name//value[not(variables)]/key|name/key|name"/>
  <label path="/sectors/*" from="name//value[not(variables)]/key|name/key|name"/>

  <id path="/country/*" from="key" space="country"/>
  <kind path="/country/*" name="country"/>
  <reference path="/player/*/country" space="country"/>
  <reference path="/planets/planet/*/owner" space="country"/>
  <reference path="/planets/planet/*/original_owner" space="country"/>
  <reference path="/planets/planet/*/controller" space="country"/>
  <reference path="/planets/planet/*/surveyed_by" space="country"/>
  <reference path="/leaders/*/country" space="country"/>
  <reference path="/leaders/*/creator" space="country"/>
  <reference path="/army/*/owner" space="country"/>
  <reference path="/sectors/*/owner" space="country"/>
  <reference path="/megastructures/*/owner" space="country"/>
  <reference path="/spy_networks/*/owner" space="country"/>
  <reference path="/spy_networks/*/target" space="country"/>
  <reference path="/country/*/relations_manager/relation/owner" space="country"/>
  <reference path="/country/*/relations_manager/relation/country" space="country"/>
  <reference path="/country/*/intel/*/hostile/*/owner" space="country"/>
  <reference path="/situations/situations/*/country" space="country"/>
  <reference path="/construction/queue_mgr/queues/*/owner" space="country"/>

  <id path="/galactic_object/*" from="key" space="system"/>
  <kind path="/galactic_object/*" name="system"/>
  <reference path="//coordinate/origin" space="system"/>
  <reference path="//target_coordinate/origin" space="system"/>
  <reference path="/galactic_object/*/hyperlane/*/to" space="system"/>
  <reference path="/galactic_object/*/init_parent" space="system"/>
  <reference path="/country/*/starting_system" space="system"/>
  <reference path="/sectors/*/systems/*" space="system"/>
  <reference path="/nebula/galactic_object" space="system"/>
  <reference path="/clusters/*/objects/*" space="system"/>
  <reference path="/rim_galactic_objects/*" space="system"/>

  <id path="/planets/planet/*" from="key" space="planet"/>
  <kind path="/planets/planet/*" name="planet"/>
  <reference path="/galactic_object/*/planet" space="planet"/>
  <reference path="/galactic_object/*/colonies/*" space="planet"/>
  <reference path="/planets/planet/*/moons/*" space="planet"/>
  <reference path="/planets/planet/*/moon_of" space="planet"/>
  <reference path="/country/*/capital" space="planet"/>
  <reference path="/country/*/owned_planets/*" space="planet"/>
  <reference path="/country/*/controlled_planets/*" space="planet"/>
  <reference path="/pop/*/planet" space="planet"/>
  <reference path="/army/*/planet" space="planet"/>
  <reference path="/army/*/home_planet" space="planet"/>
  <reference path="/deposit/*/planet" space="planet"/>
  <reference path="/species_db/*/home_planet" space="planet"/>
  <reference path="/sectors/*/local_capital" space="planet"/>
  <reference path="/megastructures/*/planet" space="planet"/>
  <reference path="//orbitable/planet" space="planet"/>

  <id path="/fleet/*" from="key" space="fleet"/>
  <kind path="/fleet/*" name="fleet"/>
  <reference path="/country/*/fleets_manager/owned_fleets/*/fleet" space="fleet"/>
  <reference path="/ships/*/fleet" space="fleet"/>
  <reference path="/fleet_template/*/fleet" space="fleet"/>
  <reference path="/galactic_object/*/fleet_presence/*" space="fleet"/>
  <reference path="/planets/planet/*/shipclass_orbital_station" space="fleet"/>
  <reference path="/planets/planet/*/orbital_defence" space="fleet"/>
  <reference path="/planets/planet/*/planet_orbitals/*" space="fleet"/>
  <reference path="/starbase_mgr/starbases/*/orbitals/*" space="fleet"/>

  <id path="/ships/*" from="key" space="ship"/>
  <kind path="/ships/*" name="ship"/>
  <reference path="/fleet/*/ships/*" space="ship"/>
  <reference path="/army/*/ship" space="ship"/>
  <reference path="/starbase_mgr/starbases/*/station" space="ship"/>

  <id path="/ship_design/*" from="key" space="ship design"/>
  <kind path="/ship_design/*" name="ship design"/>
  <reference path="/ships/*/ship_design" space="ship design"/>
  <reference path="/ships/*/design_upgrade" space="ship design"/>
  <reference path="/starbase_mgr/starbases/*/ship_design" space="ship design"/>
  <reference path="/country/*/ship_design_collection/ship_design/*" space="ship design"/>
  <reference path="/fleet_template/*/fleet_template_design/*/design" space="ship design"/>
  <reference path="/global_ship_design/*/ship_design" space="ship design"/>

  <id path="/fleet_template/*" from="key" space="fleet template"/>
  <kind path="/fleet_template/*" name="fleet template"/>
  <reference path="/fleet/*/fleet_template" space="fleet template"/>
  <reference path="/country/*/fleet_template_manager/fleet_template/*" space="fleet template"/>

  <id path="/starbase_mgr/starbases/*" from="key" space="starbase"/>
  <kind path="/starbase_mgr/starbases/*" name="starbase"/>
  <reference path="/galactic_object/*/starbases/*" space="starbase"/>
  <reference path="//orbitable/starbase" space="starbase"/>

  <id path="/leaders/*" from="key" space="leader"/>
  <kind path="/leaders/*" name="leader"/>
  <reference path="/country/*/ruler" space="leader"/>
  <reference path="/country/*/owned_leaders/*" space="leader"/>
  <reference path="/country/*/modules/standard_leader_module/leaders/*" space="leader"/>
  <reference path="/ships/*/leader" space="leader"/>
  <reference path="/sectors/*/governor" space="leader"/>

  <id path="/species_db/*" from="key" space="species"/>
  <kind path="/species_db/*" name="species"/>
  <reference path="/pop/*/species" space="species"/>
  <reference path="/leaders/*/species" space="species"/>
  <reference path="/army/*/species" space="species"/>
  <reference path="/species_db/*/base_ref" space="species"/>
  <reference path="/country/*/founder_species_ref" space="species"/>
  <reference path="/country/*/owned_species_refs/*" space="species"/>
  <reference path="/planets/planet/*/species_refs/*" space="species"/>
  <reference path="/planets/planet/*/growth_species_ref" space="species"/>

  <id path="/pop/*" from="key" space="pop"/>
  <kind path="/pop/*" name="pop"/>
  <reference path="/planets/planet/*/pop/*" space="pop"/>
  <reference path="/army/*/pop" space="pop"/>

  <id path="/army/*" from="key" space="army"/>
  <kind path="/army/*" name="army"/>
  <reference path="/country/*/owned_armies/*" space="army"/>
  <reference path="/planets/planet/*/army/*" space="army"/>
  <reference path="/ships/*/army" space="army"/>
  <reference path="/pop/*/spawned_armies/*" space="army"/>

  <id path="/deposit/*" from="key" space="deposit"/>
  <kind path="/deposit/*" name="deposit"/>
  <reference path="/planets/planet/*/deposits/*" space="deposit"/>

  <id path="/buildings/*" from="key" space="building"/>
  <kind path="/buildings/*" name="building"/>
  <reference path="/planets/planet/*/buildings/*" space="building"/>

  <id path="/sectors/*" from="key" space="sector"/>
  <kind path="/sectors/*" name="sector"/>
  <reference path="/galactic_object/*/sector" space="sector"/>
  <reference path="/country/*/sectors/owned/*" space="sector"/>

  <id path="/megastructures/*" from="key" space="megastructure"/>
  <kind path="/megastructures/*" name="megastructure"/>
  <reference path="/galactic_object/*/megastructures/*" space="megastructure"/>
  <reference path="/country/*/owned_megastructures/*" space="megastructure"/>

  <id path="/bypasses/*" from="key" space="bypass"/>
  <kind path="/bypasses/*" name="bypass"/>
  <reference path="/galactic_object/*/bypasses/*" space="bypass"/>
  <reference path="/bypasses/*/linked_to" space="bypass"/>
  <reference path="/bypasses/*/connections/*" space="bypass"/>
  <reference path="/megastructures/*/bypass" space="bypass"/>
  <reference path="/natural_wormholes/*/bypass" space="bypass"/>

  <id path="/natural_wormholes/*" from="key" space="wormhole"/>
  <kind path="/natural_wormholes/*" name="wormhole"/>
  <reference path="/galactic_object/*/natural_wormholes/*" space="wormhole"/>

  <id path="/ambient_object/*" from="key" space="ambient object"/>
  <kind path="/ambient_object/*" name="ambient object"/>
  <reference path="/galactic_object/*/ambient_object/*" space="ambient object"/>

  <id path="/spy_networks/*" from="key" space="spy network"/>
  <kind path="/spy_networks/*" name="spy network"/>
  <reference path="/country/*/espionage_manager/spy_networks/*" space="spy network"/>

  <id path="/situations/situations/*" from="key" space="situation"/>
  <kind path="/situations/situations/*" name="situation"/>
  <reference path="/country/*/events/situations/*" space="situation"/>

  <id path="/construction/queue_mgr/queues/*" from="key" space="queue"/>
  <kind path="/construction/queue_mgr/queues/*" name="queue"/>
  <reference path="/planets/planet/*/build_queue" space="queue"/>
  <reference path="/planets/planet/*/army_build_queue" space="queue"/>
  <reference path="/starbase_mgr/starbases/*/build_queue" space="queue"/>
  <reference path="/starbase_mgr/starbases/*/shipyard_build_queue" space="queue"/>

  <counter path="/last_created_country" holds="last" space="country"/>
  <counter path="/last_created_system" holds="last" space="system"/>
  <counter path="/last_created_fleet" holds="last" space="fleet"/>
  <counter path="/last_created_ship" holds="last" space="ship"/>
  <counter path="/last_created_design" holds="last" space="ship design"/>
  <counter path="/last_created_leader" holds="last" space="leader"/>
  <counter path="/last_created_species_ref" holds="last" space="species"/>
  <counter path="/last_created_pop" holds="last" space="pop"/>
  <counter path="/last_created_army" holds="last" space="army"/>
  <counter path="/last_created_ambient_object" holds="last" space="ambient object"/>
  <allow finding="counter-behind" path="/*" note="The game also makes things without noting them here."/>

  <noise path="/tick"/>
  <noise path="/random_count"/>
</rules>
