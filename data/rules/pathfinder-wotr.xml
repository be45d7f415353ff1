<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Pathfinder: Wrath of the Righteous">
  <match path="/m_EntityData/0/$type" value="Kingmaker."/>

  <section name="Entities" path="/m_EntityData" phase="hero"/>

  <id path="//UniqueId" space="UniqueId"/>
  <label path="/m_EntityData/*" from="Descriptor/CustomName|UniqueId"/>
  <prefab path="//m_Blueprint"/>
</rules>
