<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Unciv">
  <match path="/civilizations"/>
  <match path="/tileMap/tileList"/>

  <section name="Civilizations" path="/civilizations" phase="campaign"/>
  <section name="Map" path="/tileMap" phase="level"/>

  <id path="/civilizations/*/civID" space="civilization"/>
  <reference path="/currentPlayer" space="civilization"/>
  <kind path="/civilizations/*" name="Civilization"/>
  <kind path="/civilizations/*/cities/*" name="City"/>

  <noise path="/currentTurnStartTime"/>
</rules>
