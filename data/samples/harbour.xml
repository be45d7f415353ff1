<?xml version="1.0" encoding="utf-8"?>
<save version="3">
  <campaign day="41" season="autumn" playTime="18342.5" hardMode="false"/>
  <hero id="hero:1">
    <name>Deckhand</name>
    <gold>1250</gold>
    <health>87.5</health>
    <ship>ship:2</ship>
    <inventory>
      <item type="spyglass" count="1"/>
      <item type="herring" count="12"/>
      <item type="lamp-oil" count="3"/>
    </inventory>
  </hero>
  <merchants>
    <merchant id="merchant:1">
      <name>Salt Stall</name>
      <gold>401</gold>
      <trust>0.40</trust>
      <open>true</open>
      <stock>
        <item type="herring" count="26"/>
      </stock>
    </merchant>
    <merchant id="merchant:2">
      <name>Tar Stall</name>
      <gold>749</gold>
      <trust>0.99</trust>
      <open>true</open>
      <stock>
        <item type="tar" count="53"/>
        <item type="lamp-oil" count="7"/>
        <item type="rope" count="17"/>
      </stock>
    </merchant>
    <merchant id="merchant:3">
      <name>Rope Stall</name>
      <gold>1260</gold>
      <trust>0.31</trust>
      <open>true</open>
      <stock>
        <item type="tar" count="22"/>
        <item type="herring" count="43"/>
        <item type="tea" count="25"/>
      </stock>
    </merchant>
    <merchant id="merchant:4">
      <name>Gull Stall</name>
      <gold>673</gold>
      <trust>0.47</trust>
      <open>true</open>
      <stock>
        <item type="tea" count="37"/>
        <item type="herring" count="46"/>
        <item type="lamp-oil" count="57"/>
      </stock>
    </merchant>
    <merchant id="merchant:5">
      <name>Anchor Stall</name>
      <gold>168</gold>
      <trust>0.20</trust>
      <open>true</open>
      <stock>
        <item type="apples" count="11"/>
        <item type="sailcloth" count="15"/>
      </stock>
    </merchant>
    <merchant id="merchant:6">
      <name>Lantern Stall</name>
      <gold>111</gold>
      <trust>0.04</trust>
      <open>true</open>
      <stock>
        <item type="tea" count="42"/>
        <item type="nails" count="31"/>
        <item type="apples" count="45"/>
      </stock>
    </merchant>
    <merchant id="merchant:7">
      <name>Net Stall</name>
      <gold>273</gold>
      <trust>0.20</trust>
      <open>true</open>
      <stock>
        <item type="lamp-oil" count="28"/>
        <item type="nails" count="48"/>
      </stock>
    </merchant>
    <merchant id="merchant:8">
      <name>Tide Stall</name>
      <gold>1008</gold>
      <trust>0.20</trust>
      <open>true</open>
      <stock>
        <item type="sailcloth" count="18"/>
      </stock>
    </merchant>
    <merchant id="merchant:9">
      <name>Kelp Stall</name>
      <gold>2170</gold>
      <trust>0.24</trust>
      <open>true</open>
      <stock>
        <item type="tea" count="30"/>
      </stock>
    </merchant>
    <merchant id="merchant:10">
      <name>Brass Stall</name>
      <gold>187</gold>
      <trust>0.08</trust>
      <open>false</open>
      <stock>
        <item type="tar" count="21"/>
        <item type="herring" count="19"/>
      </stock>
    </merchant>
    <merchant id="merchant:11">
      <name>Salt Cellar</name>
      <gold>463</gold>
      <trust>0.65</trust>
      <open>false</open>
      <stock>
        <item type="rope" count="13"/>
        <item type="lamp-oil" count="58"/>
        <item type="tea" count="29"/>
      </stock>
    </merchant>
    <merchant id="merchant:12">
      <name>Tar Cellar</name>
      <gold>413</gold>
      <trust>0.60</trust>
      <open>true</open>
      <stock>
        <item type="herring" count="30"/>
        <item type="lamp-oil" count="11"/>
        <item type="nails" count="24"/>
      </stock>
    </merchant>
    <merchant id="merchant:13">
      <name>Rope Cellar</name>
      <gold>1427</gold>
      <trust>0.29</trust>
      <open>true</open>
      <stock>
        <item type="apples" count="59"/>
      </stock>
    </merchant>
    <merchant id="merchant:14">
      <name>Gull Cellar</name>
      <gold>950</gold>
      <trust>0.04</trust>
      <open>true</open>
      <stock>
        <item type="tar" count="3"/>
      </stock>
    </merchant>
    <merchant id="merchant:15">
      <name>Anchor Cellar</name>
      <gold>167</gold>
      <trust>0.77</trust>
      <open>true</open>
      <stock>
        <item type="nails" count="13"/>
      </stock>
    </merchant>
    <merchant id="merchant:16">
      <name>Lantern Cellar</name>
      <gold>313</gold>
      <trust>0.04</trust>
      <open>true</open>
      <stock>
        <item type="apples" count="54"/>
      </stock>
    </merchant>
    <merchant id="merchant:17">
      <name>Net Cellar</name>
      <gold>364</gold>
      <trust>0.04</trust>
      <open>true</open>
      <stock>
        <item type="sailcloth" count="27"/>
        <item type="apples" count="56"/>
        <item type="rope" count="17"/>
      </stock>
    </merchant>
    <merchant id="merchant:18">
      <name>Tide Cellar</name>
      <gold>3602</gold>
      <trust>0.99</trust>
      <open>true</open>
      <stock>
        <item type="herring" count="6"/>
        <item type="sailcloth" count="28"/>
        <item type="apples" count="14"/>
      </stock>
    </merchant>
    <merchant id="merchant:19">
      <name>Kelp Cellar</name>
      <gold>3731</gold>
      <trust>0.94</trust>
      <open>true</open>
      <stock>
        <item type="nails" count="58"/>
        <item type="apples" count="42"/>
      </stock>
    </merchant>
    <merchant id="merchant:20">
      <name>Brass Cellar</name>
      <gold>384</gold>
      <trust>0.22</trust>
      <open>false</open>
      <stock>
        <item type="tar" count="32"/>
        <item type="sailcloth" count="5"/>
      </stock>
    </merchant>
    <merchant id="merchant:21">
      <name>Salt Counter</name>
      <gold>1563</gold>
      <trust>0.63</trust>
      <open>true</open>
      <stock>
        <item type="lamp-oil" count="18"/>
        <item type="apples" count="43"/>
      </stock>
    </merchant>
    <merchant id="merchant:22">
      <name>Tar Counter</name>
      <gold>1214</gold>
      <trust>0.47</trust>
      <open>true</open>
      <stock>
        <item type="sailcloth" count="1"/>
        <item type="apples" count="14"/>
      </stock>
    </merchant>
    <merchant id="merchant:23">
      <name>Rope Counter</name>
      <gold>7703</gold>
      <trust>0.88</trust>
      <open>true</open>
      <stock>
        <item type="lamp-oil" count="43"/>
      </stock>
    </merchant>
    <merchant id="merchant:24">
      <name>Gull Counter</name>
      <gold>1850</gold>
      <trust>0.56</trust>
      <open>true</open>
      <stock>
        <item type="nails" count="3"/>
        <item type="herring" count="45"/>
        <item type="apples" count="39"/>
      </stock>
    </merchant>
  </merchants>
  <ships>
    <ship id="ship:1" name="Petrel" owner="merchant:4" hull="71"/>
    <ship id="ship:2" name="Cormorant" owner="hero:1" hull="75"/>
    <ship id="ship:3" name="Skua" owner="merchant:9" hull="78"/>
    <ship id="ship:4" name="Puffin" owner="merchant:5" hull="42"/>
    <ship id="ship:5" name="Gannet" owner="merchant:12" hull="45"/>
    <ship id="ship:6" name="Tern" owner="merchant:17" hull="97"/>
  </ships>
  <quests>
    <quest id="quest:1" giver="merchant:1" done="true">
      <title>A Light for the Pier</title>
      <reward>150</reward>
    </quest>
    <quest id="quest:2" giver="merchant:10" done="false">
      <title>The Missing Nets</title>
      <reward>300</reward>
    </quest>
    <quest id="quest:3" giver="merchant:12" done="false">
      <title>Tea Before the Storm</title>
      <reward>450</reward>
    </quest>
  </quests>
</save>
