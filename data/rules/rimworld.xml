<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="RimWorld">
  <match path="/savegame/meta/gameVersion"/>
  <match path="/savegame/meta/modIds"/>

  <section name="maps" path="/savegame/game/maps" phase="level"/>
  <section name="worldPawns" path="/savegame/game/world/worldPawns" phase="hero"/>
  <section name="grid" path="/savegame/game/world/grid" phase="campaign"/>
  <section name="factionManager" path="/savegame/game/world/factionManager" phase="campaign"/>
  <section name="ideoManager" path="/savegame/game/world/ideoManager" phase="campaign"/>
  <section name="worldObjects" path="/savegame/game/world/worldObjects" phase="campaign"/>
  <section name="questManager" path="/savegame/game/questManager" phase="campaign"/>
  <section name="history" path="/savegame/game/history" phase="campaign"/>
  <section name="components" path="/savegame/game/components" phase="campaign"/>

  <id path="//things/thing/id" space="Thing" note="Things elsewhere join this space by inference."/>
  <id path="//allFactions/li/loadID" space="Faction" prefix="Faction_" omitted="0"/>
  <id path="//ideoManager/ideos/li/id" space="Ideo" prefix="Ideo_" omitted="0"/>
  <id path="//precepts/li/ID" space="Precept" prefix="Precept_" omitted="0"/>
  <id path="//questManager/quests/li/id" space="Quest" prefix="Quest_" omitted="0"/>
  <id path="//worldObjects/worldObjects/li/ID" space="WorldObject" prefix="WorldObject_" omitted="0"/>
  <id path="//allZones/li/ID" space="Zone" prefix="Zone_" omitted="0"/>
  <id path="//curJob/loadID" space="Job" prefix="Job_"/>

  <kind path="//worldPawns/*/li" name="Pawn"/>
  <kind path="//allFactions/li" name="Faction"/>
  <kind path="//ideoManager/ideos/li" name="Ideo"/>
  <kind path="//precepts/li" name="Precept"/>
  <kind path="//questManager/quests/li" name="Quest"/>
  <kind path="//worldObjects/worldObjects/li" name="WorldObject"/>
  <kind path="//allZones/li" name="Zone"/>
  <kind path="//curJob" name="Job"/>
  <kind path="//hediffs/li" name="Hediff"/>
  <kind path="//verbs/li" name="Verb"/>
  <kind path="//abilities/li" name="Ability"/>
  <kind path="//tales/li" name="Tale"/>
  <kind path="//entries/li" name="LogEntry"/>
  <kind path="//archivables/li" name="Letter"/>
  <kind path="//battles/li" name="Battle"/>
  <kind path="//features/li" name="Feature"/>
  <kind path="//things/thing" from="@Class" name="Thing"/>
  <kind path="//bills/li" name="Bill"/>
  <kind path="//achievementList/li/tracker" name="Achievement"/>
  <kind path="//innerList/li" from="@Class" name="Item"/>

  <label path="//thing" from="name/nick|name/name|name/first|id"/>
  <label path="//worldPawns/*/li" from="name/nick|name/name|name/first|id"/>
  <label path="//worldObjects/worldObjects/li" from="nameInt|name|def"/>
  <label path="//verbs/li" from="@Class"/>
  <label path="//hediffs/li" from="def"/>
  <label path="//tales/li" from="def"/>
  <label path="//curJob" from="def"/>

  <prefab path="//things/thing/def"/>

  <noise path="/savegame/game/info/realPlayTimeInteracting"/>
  <noise path="/savegame/game/cameraMap"/>

  <allow finding="dangling" path="//tracker/killedThings" note="An achievements mod remembers things that are gone."/>
  <allow finding="dangling" path="//tracker/registeredBuildings" note="An achievements mod remembers things that are gone."/>
</rules>
