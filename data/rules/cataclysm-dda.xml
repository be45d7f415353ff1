<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Cataclysm: Dark Days Ahead">
  <match path="/active_monsters"/>
  <match path="/player"/>
  <match path="/om_x"/>

  <section name="Player" path="/player" phase="hero"/>
  <section name="Monsters" path="/active_monsters" phase="level"/>
  <section name="Messages" path="/player_messages" phase="campaign"/>

  <label path="/active_monsters/*" from="typeid"/>
  <prefab path="//typeid"/>
</rules>
