<?xml version="1.0" encoding="UTF-8"?>
<!-- Every element and attribute of version 1. -->
<world version="1">
  <platform name="handheld" budget="2.5GB" read-speed="80MB/s"/>
  <platform name="desktop"/>
  <asset id="tiles &amp; props" kind="texture" weight="120.5MB" source="estimated">
    <on platform="handheld" weight="1234567B"/>
  </asset>
  <!-- Always there. -->
  <scene id="common" weight="200MB" pinned="true"/>
  <scene id="docks" weight="600MB" source="measured" load-time="1.8s" longest-step="50ms">
    <on platform="handheld" weight="350MB" source="typed"/>
    <uses asset="tiles &amp; props"/>
    <neighbour scene="café" weak="true" imported="true"/>
    <removed-neighbour scene="common"/>
  </scene>
  <scene id="café" weight="450kB">
    <neighbour scene="docks"/>
  </scene>
</world>
