<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Space Engineers">
  <match path="/MyObjectBuilder_Sector/SectorObjects"/>

  <section name="Sector objects" path="/MyObjectBuilder_Sector/SectorObjects" phase="level"/>

  <id path="//MyObjectBuilder_EntityBase/EntityId" space="entity"/>
  <kind path="//MyObjectBuilder_EntityBase" from="@xsi:type"/>
  <label path="//MyObjectBuilder_EntityBase" from="DisplayName|Name|@xsi:type"/>
</rules>
