<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Farming Simulator">
  <match path="/vehicles/vehicle/@filename"/>
  <match path="/vehicles/vehicle/@farmId"/>

  <section name="Vehicles" path="/vehicles/vehicle" phase="level"/>
  <section name="Attachments" path="/vehicles/attachments" phase="level"/>

  <id path="/vehicles/vehicle/@id" space="vehicle" renumbered="true"/>
  <reference path="/vehicles/attachments/@rootVehicleId" space="vehicle"/>
  <reference path="/vehicles/attachments/attachment/@attachmentId" space="vehicle"/>
  <label path="/vehicles/vehicle" from="@filename"/>
  <prefab path="/vehicles/vehicle/@filename"/>
</rules>
