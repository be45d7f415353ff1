<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Timberborn">
  <match path="/GameVersion"/>
  <match path="/Singletons/FactionService"/>

  <section name="Singletons" path="/Singletons" phase="campaign"/>
  <section name="Entities" path="/Entities" phase="level"/>

  <id path="/Entities/*/Id" space="Entity"/>
  <kind path="/Entities/*" from="Template|TemplateName"/>
  <label path="/Entities/*" from="Components/Character/Name|Components/DistrictCenter/DistrictName|Template|TemplateName"/>
  <prefab path="/Entities/*/Template"/>

  <noise path="/Timestamp"/>

  <allow finding="dangling" path="/Singletons//Subject" note="Notifications outlive the beavers that they are about."/>
</rules>
