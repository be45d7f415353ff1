<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Fallout Shelter">
  <match path="/vault/VaultName"/>
  <match path="/dwellers/dwellers"/>

  <section name="Dwellers" path="/dwellers" phase="hero"/>
  <section name="Vault" path="/vault" phase="level"/>

  <id path="/dwellers/dwellers/*/serializeId" space="dweller"/>
  <id path="/vault/rooms/*/deserializeID" space="room"/>
  <reference path="/dwellers/dwellers/*/savedRoom" space="room"/>
  <reference path="/vault/rooms/*/dwellers/*" space="dweller"/>
  <reference path="/vault/rooms/*/deadDwellers/*" space="dweller"/>
  <kind path="/dwellers/dwellers/*" name="Dweller"/>
  <kind path="/vault/rooms/*" name="Room"/>
  <label path="/vault/rooms/*" from="type"/>

  <noise path="/timeMgr/timeSaveDate"/>
  <noise path="/cameraPosition"/>
</rules>
