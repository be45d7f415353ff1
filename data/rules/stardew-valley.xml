<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Stardew Valley">
  <match path="/SaveGame/player/UniqueMultiplayerID"/>

  <section name="Farmer" path="/SaveGame/player" phase="hero"/>
  <section name="Locations" path="/SaveGame/locations" phase="level"/>

  <id path="//UniqueMultiplayerID" space="farmer"/>
  <reference path="//owner" space="farmer"/>
  <plain path="//NPC/id" note="The number of a portrait, which characters share."/>
  <plain path="//Quest/id" note="The sort of quest, which farmers share."/>
  <kind path="/SaveGame/player" name="Farmer"/>
  <kind path="//farmhand" name="Farmer"/>
</rules>
