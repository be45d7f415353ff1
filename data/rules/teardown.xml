<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="Teardown">
  <match path="/registry/@version"/>
  <match path="/registry/savegame"/>

  <plain path="//@value" note="Every value is a setting or a score."/>
</rules>
