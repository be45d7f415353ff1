<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" name="FreeCol">
  <match path="/savedGame/game/freecol-specification"/>

  <section name="Specification" path="/savedGame/game/freecol-specification" phase="campaign"/>
  <section name="Players" path="/savedGame/game/player" phase="hero"/>
  <section name="Map" path="/savedGame/game/map" phase="level"/>
  <section name="Server objects" path="/savedGame/serverObjects" phase="level"/>
  <section name="AI" path="/savedGame/aiMain" phase="level"/>

  <plain path="/savedGame/game/freecol-specification//@*" note="The game's data, the same in every save."/>
  <plain path="//Nation/@id"/>

  <label path="//player" from="@username"/>
  <label path="//region" from="@name|@nameKey|@id"/>

  <noise path="/savedGame/@randomState"/>

  <allow finding="duplicate-id" path="//cachedTile" note="Each player keeps a copy of a tile as it was last seen."/>
</rules>
