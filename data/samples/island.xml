<?xml version="1.0" encoding="utf-8"?>
<save>
  <saveloupe version="1" scene="Village">
    <versions calendar="1" quests="1" factions="1" hero="2"/>
  </saveloupe>
  <calendar day="13" season="autumn" play_time="3747" hard_mode="false"/>
  <quests>
    <quest id="498508492" title="Mend the nets" reward="50" done="false" giver="493770127"/>
    <quest id="730311759" title="Light the beacon" reward="100" done="false" giver="991095846"/>
    <quest id="496591248" title="Find the wreck" reward="150" done="true" giver="493770127"/>
    <quest id="899981516" title="Ring the bell" reward="200" done="true" giver="650290313"/>
    <quest id="684172014" title="Map the caves" reward="250" done="true" giver="991095846"/>
    <quest id="904103303" title="Return the idol" reward="300" done="false" giver="493770127"/>
  </quests>
  <factions>
    <faction id="991095846" name="Fishers" standing="0.3984375" rival="493770127"/>
    <faction id="493770127" name="Smugglers" standing="0.296875" rival="991095846"/>
    <faction id="100491263" name="Keepers" standing="0.3828125" rival="650290313"/>
    <faction id="650290313" name="The Drowned" standing="0.359375" rival="100491263"/>
  </factions>
  <hero name="Deckhand" gold="3125">
    <position>106.25 7.3 166.4</position>
    <explored>1 1 2 0 1 0 0 2 2 1 1 0 1 0 0 0</explored>
    <inventory>
      <item name="map" count="1"/>
      <item name="pearl" count="2"/>
      <item name="herring" count="3"/>
      <item name="lantern" count="4"/>
      <item name="herring" count="5"/>
      <item name="herring" count="6"/>
      <item name="herring" count="7"/>
      <item name="pearl" count="8"/>
      <item name="map" count="9"/>
      <item name="map" count="10"/>
      <item name="rope" count="11"/>
      <item name="lantern" count="12"/>
    </inventory>
  </hero>
  <levels>
    <level scene="Common">
      <versions chests="1" creatures="1"/>
      <chests>
        <chest id="859096543" gold="137" open="false"/>
        <chest id="231224169" gold="80" open="false"/>
        <chest id="450791212" gold="96" open="false"/>
        <chest id="589107123" gold="25" open="false"/>
        <chest id="197261762" gold="70" open="false"/>
        <chest id="333787919" gold="74" open="false"/>
      </chests>
      <creatures>
        <creature prefab="smuggler" id="100426752" name="Tall smuggler" health="100" leader="395370328" faction="100491263">
          <position>360.2 6.15 283.8</position>
        </creature>
        <creature prefab="smuggler" id="186026653" name="Grim smuggler" health="100" faction="100491263">
          <position>300.9 9.8 24.35</position>
        </creature>
        <creature prefab="monkey" id="699554539" name="One-eyed monkey" health="100" leader="383300719" faction="650290313">
          <position>158.3 9.6 315.5</position>
        </creature>
        <creature prefab="monkey" id="475069932" name="Sly monkey" health="100" faction="650290313">
          <position>331.15 2.25 149.9</position>
        </creature>
        <creature prefab="monkey" id="961158868" name="Tall monkey" health="100" leader="185384517" faction="991095846">
          <position>451.05 16.15 305.55</position>
        </creature>
        <creature prefab="boar" id="279896011" name="Grim boar" health="100" faction="650290313">
          <position>172.95 17.9 210.65</position>
        </creature>
        <creature prefab="monkey" id="589927483" name="Old monkey" health="100" leader="108935817" faction="991095846">
          <position>492.4 6.45 66.15</position>
        </creature>
        <creature prefab="boar" id="764310045" name="Grim boar" health="100" faction="991095846">
          <position>378.25 12.95 264.45</position>
        </creature>
        <creature prefab="smuggler" id="237408835" name="Sly smuggler" health="100" leader="764310045" faction="493770127">
          <position>388.75 14.5 445.95</position>
        </creature>
        <creature prefab="gull" id="543352346" name="Grim gull" health="100" faction="991095846">
          <position>205.9 18.85 335.35</position>
        </creature>
        <creature prefab="monkey" id="435985688" name="Grim monkey" health="100" leader="622667599" faction="991095846">
          <position>309.35 2.65 403.65</position>
        </creature>
        <creature prefab="monkey" id="108935817" name="Grim monkey" health="100" faction="100491263">
          <position>252.5 12.35 108.75</position>
        </creature>
        <creature prefab="gull" id="730573657" name="Pale gull" health="100" leader="185384517" faction="650290313">
          <position>220.95 8.6 400.5</position>
        </creature>
        <creature prefab="smuggler" id="405439281" name="Pale smuggler" health="100" faction="991095846">
          <position>191.55 5.95 160.85</position>
        </creature>
        <creature prefab="ghost" id="417674831" name="Old ghost" health="100" leader="249459541" faction="991095846">
          <position>423.6 15.05 377.45</position>
        </creature>
        <creature prefab="boar" id="250976311" name="Grim boar" health="100" faction="100491263">
          <position>372.9 19.8 293.35</position>
        </creature>
        <creature prefab="monkey" id="622667599" name="Grim monkey" health="100" leader="400997728" faction="650290313">
          <position>367 18.95 459.4</position>
        </creature>
        <creature prefab="boar" id="908008997" name="Merry boar" health="100" faction="650290313">
          <position>117.45 10.6 214.05</position>
        </creature>
        <creature prefab="smuggler" id="752463102" name="Merry smuggler" health="100" leader="995794063" faction="991095846">
          <position>380.65 14.1 38.75</position>
        </creature>
        <creature prefab="crab" id="978651731" name="Pale crab" health="100" faction="493770127">
          <position>341.2 7.7 51</position>
        </creature>
        <creature prefab="smuggler" id="731292065" name="Grim smuggler" health="100" leader="279896011" faction="493770127">
          <position>383.1 16.6 322.85</position>
        </creature>
        <creature prefab="smuggler" id="249459541" name="Sly smuggler" health="100" faction="493770127">
          <position>213.7 9.4 42.2</position>
        </creature>
        <creature prefab="monkey" id="375167074" name="Tall monkey" health="100" leader="395370328" faction="100491263">
          <position>222.4 4.45 211.3</position>
        </creature>
        <creature prefab="crab" id="218023111" name="Sly crab" health="100" faction="650290313">
          <position>263.55 12 174.7</position>
        </creature>
        <creature prefab="monkey" id="718889352" name="One-eyed monkey" health="100" leader="405439281" faction="100491263">
          <position>458.6 10.7 366.4</position>
        </creature>
        <creature prefab="boar" id="445314448" name="Sly boar" health="100" faction="100491263">
          <position>436.85 4.25 65.8</position>
        </creature>
        <creature prefab="boar" id="167951712" name="Merry boar" health="100" leader="435985688" faction="493770127">
          <position>123.6 3.65 129.05</position>
        </creature>
        <creature prefab="gull" id="400997728" name="Sly gull" health="100" faction="650290313">
          <position>178.05 12.05 351.1</position>
        </creature>
        <creature prefab="monkey" id="392811223" name="One-eyed monkey" health="100" leader="582379889" faction="650290313">
          <position>35.5 15.05 327.6</position>
        </creature>
        <creature prefab="gull" id="995794063" name="One-eyed gull" health="100" faction="650290313">
          <position>278.05 19.3 485.95</position>
        </creature>
        <creature prefab="monkey" id="185384517" name="Pale monkey" health="100" leader="167951712" faction="493770127">
          <position>24.4 12.25 423.6</position>
        </creature>
        <creature prefab="ghost" id="538667483" name="Sly ghost" health="100" faction="493770127">
          <position>90.35 11.05 114.8</position>
        </creature>
        <creature prefab="boar" id="395370328" name="Grim boar" health="100" leader="375167074" faction="991095846">
          <position>238.9 15.85 344.95</position>
        </creature>
        <creature prefab="smuggler" id="994980815" name="Tall smuggler" health="100" faction="991095846">
          <position>475.05 0.75 57.35</position>
        </creature>
        <creature prefab="monkey" id="200616886" name="Grim monkey" health="100" leader="279896011" faction="493770127">
          <position>100.1 19.4 186.55</position>
        </creature>
        <creature prefab="crab" id="629269817" name="Sly crab" health="100" faction="493770127">
          <position>181.4 1.95 36.9</position>
        </creature>
        <creature prefab="ghost" id="357344540" name="Tall ghost" health="100" leader="731292065" faction="100491263">
          <position>90 2.25 21.75</position>
        </creature>
        <creature prefab="smuggler" id="758486027" name="Pale smuggler" health="100" faction="493770127">
          <position>218.5 19.95 306.05</position>
        </creature>
        <creature prefab="crab" id="153927532" name="Grim crab" health="100" leader="485230995" faction="991095846">
          <position>215.25 10.1 378.6</position>
        </creature>
        <creature prefab="boar" id="379591952" name="Merry boar" health="100" faction="650290313">
          <position>41.5 5.75 386.55</position>
        </creature>
        <creature prefab="ghost" id="939363226" name="Pale ghost" health="100" leader="383300719" faction="100491263">
          <position>397.15 6.55 301.85</position>
        </creature>
        <creature prefab="monkey" id="582379889" name="Tall monkey" health="100" faction="650290313">
          <position>238.5 13 475.4</position>
        </creature>
        <creature prefab="boar" id="960445846" name="Grim boar" health="100" leader="764310045" faction="991095846">
          <position>412.95 8.25 76.7</position>
        </creature>
        <creature prefab="smuggler" id="270439343" name="Merry smuggler" health="100" faction="493770127">
          <position>259.95 14.35 416.05</position>
        </creature>
        <creature prefab="monkey" id="563061153" name="One-eyed monkey" health="100" leader="337820840" faction="100491263">
          <position>240.9 18.8 292.9</position>
        </creature>
        <creature prefab="crab" id="485230995" name="Grim crab" health="100" faction="991095846">
          <position>350.2 6.6 169.5</position>
        </creature>
        <creature prefab="gull" id="337820840" name="One-eyed gull" health="100" leader="731292065" faction="493770127">
          <position>136.6 17.1 213.1</position>
        </creature>
        <creature prefab="ghost" id="418937546" name="Old ghost" health="100" faction="100491263">
          <position>25.25 8.3 100.8</position>
        </creature>
        <creature prefab="smuggler" id="318044851" name="Pale smuggler" health="100" leader="395370328" faction="991095846">
          <position>496.45 15.5 4</position>
        </creature>
        <creature prefab="crab" id="776410361" name="Tall crab" health="100" faction="650290313">
          <position>498.85 2.4 51.8</position>
        </creature>
        <creature prefab="gull" id="383300719" name="Pale gull" health="100" leader="395370328" faction="650290313">
          <position>335.4 9.15 56.7</position>
        </creature>
        <creature prefab="ghost" id="810413845" name="Merry ghost" health="100" faction="991095846">
          <position>76.95 10.8 374.8</position>
        </creature>
      </creatures>
    </level>
    <level scene="Home">
      <versions chests="1" creatures="1"/>
      <chests>
        <chest id="336529311" gold="106" open="false"/>
        <chest id="311598571" gold="0" open="true"/>
        <chest id="844419817" gold="197" open="false"/>
        <chest id="244217437" gold="0" open="true"/>
        <chest id="905612337" gold="0" open="true"/>
        <chest id="644621390" gold="42" open="false"/>
      </chests>
      <creatures>
        <creature prefab="boar" id="249669836" name="Merry boar" health="100" leader="315396104" faction="650290313">
          <position>57.95 15.05 27.75</position>
        </creature>
        <creature prefab="smuggler" id="471802484" name="Grim smuggler" health="100" faction="650290313">
          <position>97.6 12.65 309.05</position>
        </creature>
        <creature prefab="crab" id="635314594" name="One-eyed crab" health="100" leader="269342057" faction="100491263">
          <position>358.8 18.65 109.25</position>
        </creature>
        <creature prefab="boar" id="662627161" name="Tall boar" health="87" faction="650290313">
          <position>159.25 12.9 175.15</position>
        </creature>
        <creature prefab="smuggler" id="722929633" name="Tall smuggler" health="100" leader="338195972" faction="991095846">
          <position>232.7 17.15 340.8</position>
        </creature>
        <creature prefab="smuggler" id="275170693" name="One-eyed smuggler" health="100" faction="991095846">
          <position>391.55 14.7 330.55</position>
        </creature>
        <creature prefab="monkey" id="643425712" name="Merry monkey" health="100" leader="237250916" faction="100491263">
          <position>459.05 13 245.15</position>
        </creature>
        <creature prefab="boar" id="848983236" name="Pale boar" health="100" faction="991095846">
          <position>461.25 12.5 23.95</position>
        </creature>
        <creature prefab="gull" id="210469770" name="Grim gull" health="100" leader="745445558" faction="493770127">
          <position>392.4 2.25 390.7</position>
        </creature>
        <creature prefab="gull" id="784130295" name="One-eyed gull" health="100" faction="100491263">
          <position>298.1 8.55 196.45</position>
        </creature>
        <creature prefab="smuggler" id="313507184" name="Old smuggler" health="100" leader="568232022" faction="100491263">
          <position>229.75 2.9 333.8</position>
        </creature>
        <creature prefab="ghost" id="776541100" name="Merry ghost" health="100" faction="100491263">
          <position>423.45 7.05 293.8</position>
        </creature>
        <creature prefab="ghost" id="959865649" name="Grim ghost" health="100" leader="210469770" faction="650290313">
          <position>272.4 17.4 362.5</position>
        </creature>
        <creature prefab="ghost" id="405979024" name="Merry ghost" health="25" faction="493770127">
          <position>447.4 13.8 493.2</position>
        </creature>
        <creature prefab="smuggler" id="643053284" name="Tall smuggler" health="100" leader="529251635" faction="650290313">
          <position>32.95 4.7 438.8</position>
        </creature>
        <creature prefab="monkey" id="334744552" name="Pale monkey" health="100" faction="650290313">
          <position>440.25 19.3 440.9</position>
        </creature>
        <creature prefab="boar" id="964421327" name="One-eyed boar" health="100" leader="845255625" faction="100491263">
          <position>356.5 4.5 102.8</position>
        </creature>
        <creature prefab="ghost" id="711447868" name="Sly ghost" health="100" faction="991095846">
          <position>404.6 15.45 132.45</position>
        </creature>
        <creature prefab="monkey" id="952851176" name="Old monkey" health="100" leader="720818363" faction="650290313">
          <position>425.1 3.5 428</position>
        </creature>
        <creature prefab="boar" id="237250916" name="One-eyed boar" health="100" faction="650290313">
          <position>80.95 2.35 496.55</position>
        </creature>
        <creature prefab="crab" id="360535663" name="Old crab" health="100" leader="484060622" faction="493770127">
          <position>359.5 15.7 136.8</position>
        </creature>
        <creature prefab="crab" id="845255625" name="Tall crab" health="100" faction="100491263">
          <position>441.35 19.8 403.45</position>
        </creature>
        <creature prefab="boar" id="206140776" name="Sly boar" health="100" leader="784130295" faction="100491263">
          <position>324.45 3.3 434.3</position>
        </creature>
        <creature prefab="ghost" id="671837654" name="Old ghost" health="100" faction="650290313">
          <position>366.25 18.95 86.25</position>
        </creature>
        <creature prefab="ghost" id="223108091" name="Merry ghost" health="100" leader="848983236" faction="991095846">
          <position>63.9 7.6 326.8</position>
        </creature>
        <creature prefab="smuggler" id="414062231" name="One-eyed smuggler" health="100" faction="991095846">
          <position>493.6 3.55 352.6</position>
        </creature>
        <creature prefab="ghost" id="541188742" name="Sly ghost" health="100" faction="100491263">
          <position>21.1 1.8 307.65</position>
        </creature>
        <creature prefab="smuggler" id="139235919" name="Old smuggler" health="100" leader="484060622" faction="100491263">
          <position>431.45 14.45 383.7</position>
        </creature>
        <creature prefab="smuggler" id="529251635" name="Sly smuggler" health="100" faction="650290313">
          <position>52.6 1.25 277.45</position>
        </creature>
        <creature prefab="boar" id="338195972" name="Old boar" health="100" leader="662627161" faction="100491263">
          <position>110.15 10.5 421</position>
        </creature>
        <creature prefab="gull" id="537946042" name="Old gull" health="100" faction="100491263">
          <position>421.4 6.4 101.6</position>
        </creature>
        <creature prefab="monkey" id="959891087" name="Tall monkey" health="100" leader="671837654" faction="100491263">
          <position>283.7 9.4 425.7</position>
        </creature>
        <creature prefab="crab" id="720818363" name="Merry crab" health="39" faction="991095846">
          <position>350.35 9.6 348.6</position>
        </creature>
        <creature prefab="ghost" id="772820770" name="Pale ghost" health="100" leader="541188742" faction="650290313">
          <position>395.8 8.4 279.9</position>
        </creature>
        <creature prefab="monkey" id="446963477" name="Tall monkey" health="31" faction="493770127">
          <position>236.85 0.2 209.15</position>
        </creature>
        <creature prefab="crab" id="960159138" name="Merry crab" health="100" leader="206140776" faction="100491263">
          <position>395.1 15.3 484.3</position>
        </creature>
        <creature prefab="smuggler" id="197330813" name="Merry smuggler" health="100" faction="100491263">
          <position>125.65 17.5 184.25</position>
        </creature>
        <creature prefab="boar" id="425095913" name="Grim boar" health="100" leader="558320074" faction="493770127">
          <position>7.6 12.4 20.25</position>
        </creature>
        <creature prefab="monkey" id="315396104" name="One-eyed monkey" health="100" faction="493770127">
          <position>261.25 3.1 247.25</position>
        </creature>
        <creature prefab="gull" id="745445558" name="Old gull" health="100" leader="776541100" faction="100491263">
          <position>173.35 18.3 157.25</position>
        </creature>
        <creature prefab="monkey" id="215982789" name="Merry monkey" health="100" faction="493770127">
          <position>268.75 7.35 12.8</position>
        </creature>
        <creature prefab="boar" id="625979815" name="One-eyed boar" health="100" leader="671837654" faction="493770127">
          <position>419.85 14.5 339.9</position>
        </creature>
        <creature prefab="ghost" id="645356254" name="Merry ghost" health="100" faction="100491263">
          <position>14.4 0.7 151.95</position>
        </creature>
        <creature prefab="gull" id="212607890" name="Sly gull" health="100" leader="635314594" faction="493770127">
          <position>317.2 6.75 259</position>
        </creature>
        <creature prefab="smuggler" id="549249054" name="Tall smuggler" health="100" faction="650290313">
          <position>447.7 19.75 407.8</position>
        </creature>
        <creature prefab="boar" id="367573903" name="Grim boar" health="100" leader="334744552" faction="650290313">
          <position>434.95 1.15 130.2</position>
        </creature>
        <creature prefab="ghost" id="359131321" name="Merry ghost" health="100" faction="991095846">
          <position>28.6 15.9 235.5</position>
        </creature>
        <creature prefab="gull" id="326024801" name="Grim gull" health="100" leader="772820770" faction="100491263">
          <position>429.85 5.35 127.15</position>
        </creature>
        <creature prefab="gull" id="484060622" name="One-eyed gull" health="64" faction="493770127">
          <position>295.5 15.5 120.9</position>
        </creature>
        <creature prefab="monkey" id="400270367" name="Pale monkey" health="100" leader="215982789" faction="991095846">
          <position>149.3 16.75 352.85</position>
        </creature>
        <creature prefab="boar" id="836451796" name="Old boar" health="100" faction="493770127">
          <position>233.45 15.75 23.35</position>
        </creature>
        <creature prefab="smuggler" id="142848784" name="Sly smuggler" health="100" leader="529251635" faction="991095846">
          <position>287.8 9.75 326.15</position>
        </creature>
        <creature prefab="monkey" id="446795054" name="Old monkey" health="100" faction="650290313">
          <position>219.5 6.8 74.9</position>
        </creature>
        <creature prefab="boar" id="472077581" name="Grim boar" health="100" faction="493770127">
          <position>401.45 18.35 192.95</position>
        </creature>
        <creature prefab="boar" id="568232022" name="Grim boar" health="100" faction="650290313">
          <position>448.75 2.1 383.5</position>
        </creature>
        <creature prefab="monkey" id="269342057" name="Sly monkey" health="100" leader="206140776" faction="991095846">
          <position>461.4 7.2 223.25</position>
        </creature>
        <creature prefab="gull" id="141547866" name="Old gull" health="100" faction="991095846">
          <position>257.6 5.65 429.7</position>
        </creature>
        <creature prefab="gull" id="558320074" name="Old gull" health="100" leader="952851176" faction="100491263">
          <position>404.2 19.7 83.2</position>
        </creature>
        <creature prefab="ghost" id="269602482" name="Pale ghost" health="100" faction="493770127">
          <position>411.5 7.3 236.7</position>
        </creature>
        <creature prefab="gull" id="895869892" name="Merry gull" health="100" leader="249669836" faction="100491263">
          <position>288.9 15.25 466.15</position>
        </creature>
      </creatures>
    </level>
    <level scene="Village">
      <versions chests="1" creatures="1"/>
      <destroyed>720351493</destroyed>
      <chests>
        <chest id="334500320" gold="0" open="true"/>
        <chest id="512417058" gold="0" open="true"/>
        <chest id="873133945" gold="175" open="false"/>
        <chest id="209950460" gold="0" open="true"/>
        <chest id="558730329" gold="0" open="true"/>
      </chests>
      <creatures>
        <creature prefab="boar" id="273100492" name="Old boar" health="21" leader="221416589" faction="650290313">
          <position>190.35 5.75 272.9</position>
        </creature>
        <creature prefab="monkey" id="730468426" name="Merry monkey" health="100" faction="493770127">
          <position>138.65 0.8 59.45</position>
        </creature>
        <creature prefab="smuggler" id="409388873" name="Old smuggler" health="100" leader="549263606" faction="991095846">
          <position>225.2 13.6 183.85</position>
        </creature>
        <creature prefab="crab" id="550625505" name="Pale crab" health="22" faction="991095846">
          <position>435.45 19.65 79.75</position>
        </creature>
        <creature prefab="smuggler" id="292571683" name="Pale smuggler" health="100" leader="221416589" faction="991095846">
          <position>335.9 6.25 248</position>
        </creature>
        <creature prefab="monkey" id="478970416" name="One-eyed monkey" health="100" faction="100491263">
          <position>444.95 6.9 490.85</position>
        </creature>
        <creature prefab="monkey" id="513393441" name="Merry monkey" health="100" leader="985670829" faction="493770127">
          <position>425.9 13.1 15.25</position>
        </creature>
        <creature prefab="crab" id="632110736" name="One-eyed crab" health="64" leader="146264499" faction="100491263">
          <position>394.35 19.85 135.35</position>
        </creature>
        <creature prefab="smuggler" id="521647420" name="One-eyed smuggler" health="100" faction="991095846">
          <position>93.3 3.3 399.1</position>
        </creature>
        <creature prefab="gull" id="794694578" name="Merry gull" health="100" leader="549263606" faction="100491263">
          <position>314.55 12.45 482.6</position>
        </creature>
        <creature prefab="boar" id="827135017" name="Pale boar" health="100" faction="100491263">
          <position>215.1 4.9 162</position>
        </creature>
        <creature prefab="crab" id="176287877" name="Pale crab" health="100" leader="730468426" faction="991095846">
          <position>12 6.1 189.85</position>
        </creature>
        <creature prefab="monkey" id="538119498" name="Pale monkey" health="100" faction="100491263">
          <position>152.05 14.75 449.9</position>
        </creature>
        <creature prefab="monkey" id="414536750" name="Tall monkey" health="100" leader="827135017" faction="493770127">
          <position>174.35 10.05 429.15</position>
        </creature>
        <creature prefab="monkey" id="914350791" name="Pale monkey" health="100" faction="100491263">
          <position>362.1 10.75 439.15</position>
        </creature>
        <creature prefab="ghost" id="435672872" name="Sly ghost" health="100" leader="221416589" faction="650290313">
          <position>167 5.8 470.5</position>
        </creature>
        <creature prefab="boar" id="562412816" name="Merry boar" health="19" faction="650290313">
          <position>50.2 13.5 56.6</position>
        </creature>
        <creature prefab="gull" id="681887356" name="Grim gull" health="100" leader="409388873" faction="650290313">
          <position>0.3 17.05 28.85</position>
        </creature>
        <creature prefab="crab" id="380769387" name="One-eyed crab" health="100" faction="650290313">
          <position>186.45 16.4 30.6</position>
        </creature>
        <creature prefab="ghost" id="896221858" name="Sly ghost" health="100" leader="794694578" faction="493770127">
          <position>44.35 16.85 474.3</position>
        </creature>
        <creature prefab="boar" id="940074576" name="Pale boar" health="1" faction="493770127">
          <position>298.65 9 473.4</position>
        </creature>
        <creature prefab="smuggler" id="611123638" name="Merry smuggler" health="100" leader="827135017" faction="100491263">
          <position>479.3 15.45 115.7</position>
        </creature>
        <creature prefab="monkey" id="535717862" name="Pale monkey" health="100" faction="493770127">
          <position>268.15 18.05 255.45</position>
        </creature>
        <creature prefab="ghost" id="574266861" name="Pale ghost" health="100" leader="549263606" faction="650290313">
          <position>17.15 1.95 347.2</position>
        </creature>
        <creature prefab="monkey" id="811994664" name="One-eyed monkey" health="100" faction="100491263">
          <position>494.45 11.3 338.4</position>
        </creature>
        <creature prefab="smuggler" id="642234135" name="Pale smuggler" health="100" leader="985670829" faction="100491263">
          <position>245.65 17.6 83.65</position>
        </creature>
        <creature prefab="boar" id="177614169" name="Sly boar" health="100" faction="100491263">
          <position>471.2 7.95 443.7</position>
        </creature>
        <creature prefab="monkey" id="659787925" name="Old monkey" health="100" leader="723442634" faction="493770127">
          <position>381.25 18.7 203.7</position>
        </creature>
        <creature prefab="boar" id="235994738" name="Merry boar" health="100" faction="493770127">
          <position>299.05 15.6 443</position>
        </creature>
        <creature prefab="boar" id="229500117" name="Old boar" health="100" leader="549548256" faction="100491263">
          <position>451.15 8.75 46.65</position>
        </creature>
        <creature prefab="boar" id="549548256" name="Sly boar" health="100" faction="100491263">
          <position>94.35 18.55 449.5</position>
        </creature>
        <creature prefab="monkey" id="188096035" name="Sly monkey" health="100" leader="221416589" faction="493770127">
          <position>334.75 19.2 192.1</position>
        </creature>
        <creature prefab="crab" id="115764988" name="Merry crab" health="88" faction="650290313">
          <position>372.45 8.25 186.45</position>
        </creature>
        <creature prefab="monkey" id="146264499" name="Pale monkey" health="100" leader="380769387" faction="100491263">
          <position>422.45 1.65 216.1</position>
        </creature>
        <creature prefab="gull" id="723442634" name="Old gull" health="100" faction="493770127">
          <position>392.9 12.7 195.8</position>
        </creature>
        <creature prefab="monkey" id="549263606" name="Pale monkey" health="100" faction="493770127">
          <position>187.05 19.2 324.9</position>
        </creature>
        <creature prefab="monkey" id="214365907" name="Grim monkey" health="100" faction="100491263">
          <position>249.2 1.4 443.6</position>
        </creature>
        <creature prefab="gull" id="363851120" name="One-eyed gull" health="100" leader="235994738" faction="100491263">
          <position>192.05 1.35 270.8</position>
        </creature>
        <creature prefab="monkey" id="985670829" name="One-eyed monkey" health="67" leader="827135017" faction="493770127">
          <position>180.95 13.05 225.25</position>
        </creature>
        <creature prefab="smuggler" id="221416589" name="Grim smuggler" health="100" faction="650290313">
          <position>413.45 5.55 256.65</position>
        </creature>
        <creature prefab="boar" id="786480289" name="Sly boar" health="100" leader="659787925" faction="100491263">
          <position>477.25 16.75 74.25</position>
        </creature>
        <creature prefab="boar" id="217317875" name="One-eyed boar" health="100" faction="493770127">
          <position>45.9 16.9 195.5</position>
        </creature>
        <creature prefab="monkey" id="165510731" name="One-eyed monkey" health="100" leader="363851120" faction="650290313">
          <position>404 16.35 328.65</position>
        </creature>
        <creature prefab="smuggler" id="891618355" name="One-eyed smuggler" health="100" faction="100491263">
          <position>424.35 4.95 111.65</position>
        </creature>
      </creatures>
    </level>
    <level scene="Docks">
      <versions chests="1" creatures="1"/>
      <destroyed>895015463</destroyed>
      <chests>
        <chest id="943503699" gold="0" open="true"/>
        <chest id="568594151" gold="0" open="true"/>
        <chest id="944310885" gold="0" open="true"/>
        <chest id="405367015" gold="51" open="false"/>
        <chest id="848853300" gold="0" open="true"/>
      </chests>
      <creatures>
        <creature prefab="boar" id="348766408" name="Merry boar" health="100" faction="493770127">
          <position>437.4 9.75 66.95</position>
        </creature>
        <creature prefab="monkey" id="567330311" name="Old monkey" health="100" leader="814052492" faction="650290313">
          <position>204.5 2.3 236.65</position>
        </creature>
        <creature prefab="monkey" id="229795795" name="Grim monkey" health="100" faction="650290313">
          <position>109.65 7.3 355.5</position>
        </creature>
        <creature prefab="gull" id="641701932" name="One-eyed gull" health="100" faction="650290313">
          <position>436.4 3.45 163.3</position>
        </creature>
        <creature prefab="crab" id="479186626" name="Pale crab" health="100" leader="519161422" faction="493770127">
          <position>310.5 8.9 301.75</position>
        </creature>
        <creature prefab="gull" id="493239717" name="One-eyed gull" health="100" faction="100491263">
          <position>0.2 12.55 33.35</position>
        </creature>
        <creature prefab="ghost" id="519161422" name="Old ghost" health="100" faction="991095846">
          <position>165.7 5.2 332.95</position>
        </creature>
        <creature prefab="boar" id="118375577" name="Tall boar" health="100" faction="493770127">
          <position>345.25 2.95 105.5</position>
        </creature>
        <creature prefab="boar" id="926001012" name="Old boar" health="100" leader="992519714" faction="991095846">
          <position>55.95 1.4 252</position>
        </creature>
        <creature prefab="crab" id="738432215" name="Tall crab" health="100" faction="100491263">
          <position>157.2 11.15 56.15</position>
        </creature>
        <creature prefab="smuggler" id="146112523" name="Tall smuggler" health="100" leader="567330311" faction="650290313">
          <position>471.4 8.45 312.35</position>
        </creature>
        <creature prefab="smuggler" id="926470046" name="Grim smuggler" health="100" faction="100491263">
          <position>443.8 7.65 48.5</position>
        </creature>
        <creature prefab="monkey" id="936556227" name="Grim monkey" health="100" leader="458298150" faction="493770127">
          <position>414.9 10.7 280.45</position>
        </creature>
        <creature prefab="smuggler" id="399371510" name="Pale smuggler" health="100" faction="650290313">
          <position>68.4 15.45 257.15</position>
        </creature>
        <creature prefab="crab" id="298980973" name="Old crab" health="100" leader="399371510" faction="650290313">
          <position>234.25 15.9 462.6</position>
        </creature>
        <creature prefab="gull" id="939409789" name="Grim gull" health="100" faction="493770127">
          <position>226.9 1.7 481</position>
        </creature>
        <creature prefab="gull" id="769218963" name="Old gull" health="100" leader="519161422" faction="493770127">
          <position>426.1 14.55 257.35</position>
        </creature>
        <creature prefab="crab" id="639001578" name="Tall crab" health="100" faction="100491263">
          <position>263 18.9 125.1</position>
        </creature>
        <creature prefab="boar" id="693271765" name="Grim boar" health="100" leader="371236854" faction="100491263">
          <position>361.6 11.05 11.3</position>
        </creature>
        <creature prefab="boar" id="371236854" name="Tall boar" health="100" faction="991095846">
          <position>282.6 0.15 220.6</position>
        </creature>
        <creature prefab="boar" id="524191983" name="Grim boar" health="100" leader="493239717" faction="991095846">
          <position>46.55 17.05 136.75</position>
        </creature>
        <creature prefab="smuggler" id="421506559" name="Merry smuggler" health="100" leader="936556227" faction="991095846">
          <position>72.55 3.25 159.85</position>
        </creature>
        <creature prefab="crab" id="433781542" name="Tall crab" health="100" faction="493770127">
          <position>185.1 18.85 484.15</position>
        </creature>
        <creature prefab="crab" id="145646655" name="Grim crab" health="100" leader="567330311" faction="650290313">
          <position>291.55 0.15 448.6</position>
        </creature>
        <creature prefab="gull" id="298417245" name="Old gull" health="100" faction="100491263">
          <position>286.55 3.4 35.95</position>
        </creature>
        <creature prefab="gull" id="992519714" name="Tall gull" health="100" leader="837400813" faction="991095846">
          <position>85.8 12.5 17.1</position>
        </creature>
        <creature prefab="ghost" id="211253618" name="Grim ghost" health="100" faction="100491263">
          <position>469.9 1.3 338.6</position>
        </creature>
        <creature prefab="ghost" id="472145440" name="Sly ghost" health="100" leader="639001578" faction="991095846">
          <position>6.7 12.9 357.55</position>
        </creature>
        <creature prefab="crab" id="474963383" name="Sly crab" health="81" leader="738432215" faction="991095846">
          <position>364.3 3.05 241.4</position>
        </creature>
        <creature prefab="ghost" id="134632545" name="One-eyed ghost" health="100" faction="991095846">
          <position>228.5 5.7 189.1</position>
        </creature>
        <creature prefab="boar" id="945830651" name="Sly boar" health="100" faction="493770127">
          <position>251.45 11.85 273.2</position>
        </creature>
        <creature prefab="boar" id="535595965" name="One-eyed boar" health="10" faction="100491263">
          <position>174.7 8.55 281.05</position>
        </creature>
        <creature prefab="monkey" id="947716671" name="Tall monkey" health="100" faction="650290313">
          <position>62.7 12.35 5</position>
        </creature>
        <creature prefab="monkey" id="982855870" name="One-eyed monkey" health="100" faction="100491263">
          <position>183.35 15.55 393.8</position>
        </creature>
        <creature prefab="gull" id="961104791" name="Tall gull" health="100" leader="769218963" faction="100491263">
          <position>42.8 0.15 178.9</position>
        </creature>
        <creature prefab="ghost" id="125802144" name="One-eyed ghost" health="100" faction="991095846">
          <position>433 16.7 325.8</position>
        </creature>
        <creature prefab="crab" id="353843511" name="Tall crab" health="100" leader="287878874" faction="493770127">
          <position>193.55 5.95 244.65</position>
        </creature>
        <creature prefab="gull" id="395606875" name="One-eyed gull" health="100" faction="100491263">
          <position>207.7 13.45 31.1</position>
        </creature>
        <creature prefab="ghost" id="814052492" name="Pale ghost" health="67" faction="991095846">
          <position>409.55 3.65 57.8</position>
        </creature>
        <creature prefab="monkey" id="349763037" name="Tall monkey" health="100" faction="493770127">
          <position>497.9 15.3 317.75</position>
        </creature>
        <creature prefab="gull" id="180136171" name="Old gull" health="100" leader="125802144" faction="991095846">
          <position>423.35 9.05 404.9</position>
        </creature>
        <creature prefab="crab" id="463375566" name="Tall crab" health="100" faction="100491263">
          <position>311.65 11.5 337.35</position>
        </creature>
        <creature prefab="smuggler" id="668676245" name="Old smuggler" health="100" leader="298980973" faction="650290313">
          <position>395.35 0.35 282.7</position>
        </creature>
        <creature prefab="ghost" id="128218818" name="Grim ghost" health="100" faction="100491263">
          <position>384.45 17.25 204.6</position>
        </creature>
        <creature prefab="monkey" id="176235507" name="Old monkey" health="100" leader="668676245" faction="650290313">
          <position>43.25 7.55 400.45</position>
        </creature>
        <creature prefab="crab" id="140522474" name="One-eyed crab" health="2" faction="493770127">
          <position>80.35 12.7 83.35</position>
        </creature>
        <creature prefab="gull" id="935343369" name="Merry gull" health="48" leader="472145440" faction="650290313">
          <position>326.85 10.95 448.95</position>
        </creature>
        <creature prefab="smuggler" id="880843133" name="Sly smuggler" health="100" faction="991095846">
          <position>271.05 6.3 199.65</position>
        </creature>
        <creature prefab="ghost" id="287878874" name="Merry ghost" health="62" leader="945830651" faction="493770127">
          <position>231.7 19.45 317.9</position>
        </creature>
        <creature prefab="boar" id="243964054" name="Grim boar" health="100" faction="493770127">
          <position>388.55 10.45 279.6</position>
        </creature>
        <creature prefab="smuggler" id="837400813" name="Merry smuggler" health="100" leader="395606875" faction="100491263">
          <position>310.35 18.5 238.55</position>
        </creature>
        <creature prefab="boar" id="458298150" name="Sly boar" health="100" faction="493770127">
          <position>401.15 9.9 136.4</position>
        </creature>
      </creatures>
    </level>
    <level scene="Ship">
      <versions chests="1" creatures="1"/>
      <destroyed>120799713 988409720</destroyed>
      <chests>
        <chest id="955511217" gold="0" open="true"/>
        <chest id="384244581" gold="158" open="false"/>
        <chest id="845831221" gold="127" open="false"/>
        <chest id="514324269" gold="0" open="true"/>
      </chests>
      <creatures>
        <creature prefab="ghost" id="422450250" name="Pale ghost" health="74" leader="184428122" faction="991095846">
          <position>468.9 7.1 181.4</position>
        </creature>
        <creature prefab="ghost" id="449814400" name="Grim ghost" health="100" faction="100491263">
          <position>410.25 13.35 65.3</position>
        </creature>
        <creature prefab="ghost" id="446671481" name="Pale ghost" health="100" faction="650290313">
          <position>274.35 0.3 411.65</position>
        </creature>
        <creature prefab="ghost" id="184428122" name="Grim ghost" health="100" leader="616671602" faction="650290313">
          <position>182.3 2 71.3</position>
        </creature>
        <creature prefab="ghost" id="875658408" name="Pale ghost" health="100" faction="650290313">
          <position>94.6 15.1 309.25</position>
        </creature>
        <creature prefab="crab" id="674118725" name="Grim crab" health="100" leader="667779696" faction="650290313">
          <position>312.15 4.75 336.3</position>
        </creature>
        <creature prefab="smuggler" id="173428908" name="Grim smuggler" health="100" faction="991095846">
          <position>411.65 6.15 245.1</position>
        </creature>
        <creature prefab="monkey" id="689749530" name="Tall monkey" health="11" leader="227919907" faction="100491263">
          <position>191.15 17.8 100</position>
        </creature>
        <creature prefab="smuggler" id="689958198" name="One-eyed smuggler" health="100" faction="493770127">
          <position>45.75 18.8 56.9</position>
        </creature>
        <creature prefab="boar" id="875106359" name="Sly boar" health="100" leader="286323633" faction="100491263">
          <position>143.5 16.2 298.15</position>
        </creature>
        <creature prefab="gull" id="170809784" name="Old gull" health="100" faction="991095846">
          <position>313.95 6.3 142.75</position>
        </creature>
        <creature prefab="smuggler" id="425334863" name="Old smuggler" health="100" leader="674118725" faction="100491263">
          <position>18 3.95 16.05</position>
        </creature>
        <creature prefab="monkey" id="573976836" name="One-eyed monkey" health="100" faction="100491263">
          <position>245.85 14.35 260.85</position>
        </creature>
        <creature prefab="smuggler" id="227919907" name="Sly smuggler" health="100" leader="879080427" faction="650290313">
          <position>184.1 7.3 149.6</position>
        </creature>
        <creature prefab="boar" id="123668819" name="Tall boar" health="100" faction="100491263">
          <position>466.55 14.6 50.75</position>
        </creature>
        <creature prefab="ghost" id="210610366" name="Merry ghost" health="100" leader="664425966" faction="650290313">
          <position>250.35 4.6 483.8</position>
        </creature>
        <creature prefab="crab" id="862252888" name="One-eyed crab" health="100" faction="493770127">
          <position>466.75 1.4 159.3</position>
        </creature>
        <creature prefab="ghost" id="737611480" name="Old ghost" health="100" leader="880006551" faction="650290313">
          <position>104.25 9.5 289.2</position>
        </creature>
        <creature prefab="ghost" id="897725697" name="Grim ghost" health="100" faction="650290313">
          <position>51.8 19.95 397.3</position>
        </creature>
        <creature prefab="smuggler" id="446820415" name="Tall smuggler" health="100" leader="206550946" faction="493770127">
          <position>418.6 6.2 287.55</position>
        </creature>
        <creature prefab="boar" id="357053589" name="Grim boar" health="100" faction="650290313">
          <position>247.1 18.95 111.1</position>
        </creature>
        <creature prefab="boar" id="755429134" name="Pale boar" health="36" leader="379733003" faction="991095846">
          <position>150.2 1.6 111.2</position>
        </creature>
        <creature prefab="monkey" id="667779696" name="One-eyed monkey" health="43" faction="100491263">
          <position>376.1 0.2 188.5</position>
        </creature>
        <creature prefab="gull" id="123803215" name="Grim gull" health="100" leader="379733003" faction="650290313">
          <position>434.15 12.85 30.1</position>
        </creature>
        <creature prefab="crab" id="270633477" name="Old crab" health="100" faction="991095846">
          <position>421.15 16.05 290.1</position>
        </creature>
        <creature prefab="smuggler" id="669717445" name="Tall smuggler" health="100" leader="674118725" faction="991095846">
          <position>264.05 5.75 199.95</position>
        </creature>
        <creature prefab="gull" id="218282943" name="Merry gull" health="100" faction="991095846">
          <position>251.55 5.6 299.55</position>
        </creature>
        <creature prefab="crab" id="902754779" name="Grim crab" health="100" leader="573976836" faction="991095846">
          <position>32 11.85 272.2</position>
        </creature>
        <creature prefab="crab" id="283766327" name="One-eyed crab" health="100" faction="991095846">
          <position>250.5 1.35 402.5</position>
        </creature>
        <creature prefab="boar" id="529661727" name="Pale boar" health="100" leader="170809784" faction="650290313">
          <position>229.6 12.9 230.55</position>
        </creature>
        <creature prefab="gull" id="558302243" name="One-eyed gull" health="100" faction="493770127">
          <position>356.75 15.35 401.2</position>
        </creature>
        <creature prefab="smuggler" id="509692969" name="Tall smuggler" health="100" faction="991095846">
          <position>479.75 1.15 236.7</position>
        </creature>
        <creature prefab="smuggler" id="657783737" name="Sly smuggler" health="100" faction="493770127">
          <position>108.2 10.8 258.8</position>
        </creature>
        <creature prefab="boar" id="599343166" name="One-eyed boar" health="100" faction="100491263">
          <position>113.95 3.95 395</position>
        </creature>
        <creature prefab="monkey" id="746486656" name="One-eyed monkey" health="100" leader="674118725" faction="650290313">
          <position>331.95 19.35 204.85</position>
        </creature>
        <creature prefab="monkey" id="582244163" name="One-eyed monkey" health="100" faction="493770127">
          <position>259.2 14.55 482.2</position>
        </creature>
        <creature prefab="monkey" id="278895678" name="Merry monkey" health="100" leader="422450250" faction="991095846">
          <position>427.2 2.35 448.7</position>
        </creature>
        <creature prefab="boar" id="271197057" name="Sly boar" health="64" faction="991095846">
          <position>194.9 15.8 146.2</position>
        </creature>
        <creature prefab="smuggler" id="682055313" name="Merry smuggler" health="100" leader="227919907" faction="100491263">
          <position>339 1.35 267.6</position>
        </creature>
        <creature prefab="crab" id="951974866" name="Grim crab" health="100" faction="100491263">
          <position>326.8 8.65 223.95</position>
        </creature>
        <creature prefab="gull" id="166157625" name="Old gull" health="100" leader="510891016" faction="100491263">
          <position>449.95 8.7 284.05</position>
        </creature>
        <creature prefab="monkey" id="286323633" name="Merry monkey" health="100" faction="493770127">
          <position>351.35 10.35 297.65</position>
        </creature>
        <creature prefab="monkey" id="372058019" name="Grim monkey" health="100" leader="616671602" faction="493770127">
          <position>192.95 16.1 236.3</position>
        </creature>
        <creature prefab="gull" id="491840889" name="Old gull" health="100" faction="493770127">
          <position>176.7 18.75 418.4</position>
        </creature>
        <creature prefab="gull" id="847315167" name="Tall gull" health="36" leader="166157625" faction="493770127">
          <position>353.6 10.3 130.85</position>
        </creature>
        <creature prefab="gull" id="936826454" name="Merry gull" health="100" faction="991095846">
          <position>484.4 10.3 89.5</position>
        </creature>
        <creature prefab="boar" id="954604607" name="Tall boar" health="100" leader="446820415" faction="650290313">
          <position>307.75 10.75 266.8</position>
        </creature>
        <creature prefab="boar" id="338694161" name="One-eyed boar" health="100" faction="650290313">
          <position>51.3 14.3 218.9</position>
        </creature>
        <creature prefab="monkey" id="918462643" name="Tall monkey" health="100" leader="573976836" faction="650290313">
          <position>313.25 5.25 119.4</position>
        </creature>
        <creature prefab="ghost" id="879080427" name="Pale ghost" health="100" faction="991095846">
          <position>129.9 0.65 470.15</position>
        </creature>
        <creature prefab="ghost" id="779757011" name="One-eyed ghost" health="100" leader="425334863" faction="493770127">
          <position>263.5 15.5 187.9</position>
        </creature>
        <creature prefab="crab" id="266400567" name="Old crab" health="100" faction="991095846">
          <position>417.6 6.6 409.4</position>
        </creature>
        <creature prefab="gull" id="623476055" name="Pale gull" health="100" leader="954604607" faction="100491263">
          <position>77.6 12.9 200.95</position>
        </creature>
        <creature prefab="crab" id="948620235" name="Tall crab" health="100" faction="650290313">
          <position>143.3 7.25 328.15</position>
        </creature>
        <creature prefab="gull" id="903906128" name="Old gull" health="100" leader="286323633" faction="650290313">
          <position>351.9 1.7 311.3</position>
        </creature>
        <creature prefab="ghost" id="411779706" name="Grim ghost" health="100" faction="100491263">
          <position>369.1 10.1 315</position>
        </creature>
        <creature prefab="smuggler" id="167971996" name="Sly smuggler" health="71" leader="191276324" faction="493770127">
          <position>241.85 3.4 186.8</position>
        </creature>
        <creature prefab="boar" id="664425966" name="One-eyed boar" health="100" faction="100491263">
          <position>158.35 11.35 291.2</position>
        </creature>
        <creature prefab="gull" id="136290739" name="Sly gull" health="100" leader="123803215" faction="991095846">
          <position>16.7 12 111.15</position>
        </creature>
        <creature prefab="monkey" id="944429762" name="Sly monkey" health="100" faction="650290313">
          <position>431.4 7.65 225.1</position>
        </creature>
        <creature prefab="monkey" id="510891016" name="Sly monkey" health="100" leader="573976836" faction="991095846">
          <position>90.8 19.9 108.8</position>
        </creature>
        <creature prefab="gull" id="131434738" name="Sly gull" health="46" faction="991095846">
          <position>422.8 3.5 255.25</position>
        </creature>
        <creature prefab="gull" id="193600536" name="Merry gull" health="100" leader="271197057" faction="991095846">
          <position>334.4 10.8 312.85</position>
        </creature>
        <creature prefab="ghost" id="609254744" name="Merry ghost" health="100" faction="493770127">
          <position>336.9 13.5 214.7</position>
        </creature>
        <creature prefab="ghost" id="191276324" name="Sly ghost" health="100" leader="509692969" faction="991095846">
          <position>73.1 2.65 298.1</position>
        </creature>
        <creature prefab="gull" id="206550946" name="One-eyed gull" health="100" faction="493770127">
          <position>391.15 3.25 259.7</position>
        </creature>
        <creature prefab="boar" id="502859728" name="One-eyed boar" health="100" leader="209650773" faction="650290313">
          <position>27 10.4 235.45</position>
        </creature>
        <creature prefab="boar" id="326401437" name="Sly boar" health="76" faction="650290313">
          <position>377.75 1.7 67</position>
        </creature>
        <creature prefab="crab" id="252888251" name="One-eyed crab" health="100" leader="170809784" faction="650290313">
          <position>271.9 7.85 130.6</position>
        </creature>
        <creature prefab="boar" id="796244250" name="Grim boar" health="100" faction="493770127">
          <position>59.15 9 93.35</position>
        </creature>
        <creature prefab="boar" id="675442168" name="Old boar" health="100" leader="425003041" faction="493770127">
          <position>54.7 17.1 191.85</position>
        </creature>
        <creature prefab="smuggler" id="862444442" name="Sly smuggler" health="100" faction="991095846">
          <position>237.05 3.55 51.35</position>
        </creature>
        <creature prefab="monkey" id="377045263" name="Pale monkey" health="79" leader="616671602" faction="493770127">
          <position>402.7 9.15 92.45</position>
        </creature>
        <creature prefab="crab" id="425003041" name="Pale crab" health="100" faction="991095846">
          <position>113.95 7 160.8</position>
        </creature>
        <creature prefab="crab" id="983570641" name="Merry crab" health="100" leader="529661727" faction="650290313">
          <position>84.4 3.8 313.1</position>
        </creature>
        <creature prefab="ghost" id="180419652" name="Tall ghost" health="100" faction="991095846">
          <position>2.55 17.8 396.55</position>
        </creature>
        <creature prefab="gull" id="576814696" name="Old gull" health="100" leader="936826454" faction="100491263">
          <position>329.9 3.25 172.9</position>
        </creature>
        <creature prefab="crab" id="346130835" name="Old crab" health="100" faction="650290313">
          <position>199.05 13.85 80.55</position>
        </creature>
        <creature prefab="boar" id="803771404" name="Sly boar" health="100" leader="675442168" faction="650290313">
          <position>352.95 8.95 281.6</position>
        </creature>
        <creature prefab="monkey" id="310356312" name="Tall monkey" health="100" faction="650290313">
          <position>61.65 8 155.1</position>
        </creature>
        <creature prefab="smuggler" id="209650773" name="Grim smuggler" health="100" leader="173428908" faction="493770127">
          <position>118.1 0.25 98.15</position>
        </creature>
        <creature prefab="gull" id="379733003" name="Old gull" health="100" faction="100491263">
          <position>186.25 12 86.7</position>
        </creature>
        <creature prefab="boar" id="880006551" name="Pale boar" health="100" leader="173428908" faction="991095846">
          <position>435.95 17.55 226.35</position>
        </creature>
        <creature prefab="boar" id="795529130" name="Grim boar" health="100" faction="991095846">
          <position>233.4 7.95 254.8</position>
        </creature>
        <creature prefab="smuggler" id="318588498" name="One-eyed smuggler" health="100" leader="372058019" faction="991095846">
          <position>145.25 1 60.85</position>
        </creature>
        <creature prefab="smuggler" id="616671602" name="Merry smuggler" health="100" faction="100491263">
          <position>156.65 8.25 58.4</position>
        </creature>
        <creature prefab="smuggler" id="388574419" name="Old smuggler" health="100" leader="310356312" faction="991095846">
          <position>440.85 15.35 483.9</position>
        </creature>
      </creatures>
    </level>
    <level scene="Beach">
      <versions chests="1" creatures="1"/>
      <destroyed>301860058 452484925 616374278</destroyed>
      <chests>
        <chest id="832052909" gold="13" open="false"/>
        <chest id="250203544" gold="48" open="false"/>
        <chest id="786750348" gold="187" open="false"/>
      </chests>
      <creatures>
        <creature prefab="crab" id="307945343" name="Sly crab" health="100" leader="162981359" faction="650290313">
          <position>281.3 16.25 172.4</position>
        </creature>
        <creature prefab="monkey" id="725612729" name="Grim monkey" health="100" faction="991095846">
          <position>473.9 14.55 397.4</position>
        </creature>
        <creature prefab="crab" id="957477954" name="One-eyed crab" health="85" leader="117174768" faction="493770127">
          <position>52.2 6.2 156.25</position>
        </creature>
        <creature prefab="smuggler" id="103283012" name="Merry smuggler" health="80" faction="493770127">
          <position>101.5 13.35 342</position>
        </creature>
        <creature prefab="crab" id="429260198" name="Grim crab" health="100" faction="100491263">
          <position>89.5 15.85 11.2</position>
        </creature>
        <creature prefab="monkey" id="320772151" name="Old monkey" health="100" faction="650290313">
          <position>14.65 7.6 35.3</position>
        </creature>
        <creature prefab="monkey" id="162981359" name="Merry monkey" health="100" faction="493770127">
          <position>76.15 12.05 304.1</position>
        </creature>
        <creature prefab="boar" id="416907249" name="Tall boar" health="100" faction="650290313">
          <position>423.9 13.25 54.25</position>
        </creature>
        <creature prefab="ghost" id="908674301" name="Pale ghost" health="100" leader="713986075" faction="100491263">
          <position>345.45 11.2 8.75</position>
        </creature>
        <creature prefab="smuggler" id="607633484" name="Tall smuggler" health="100" faction="991095846">
          <position>301.5 11.35 240.05</position>
        </creature>
        <creature prefab="crab" id="241580327" name="Old crab" health="73" leader="713986075" faction="650290313">
          <position>305.35 15.1 261.05</position>
        </creature>
        <creature prefab="smuggler" id="606900064" name="Pale smuggler" health="100" faction="493770127">
          <position>28.05 2.6 455.65</position>
        </creature>
        <creature prefab="crab" id="117174768" name="Pale crab" health="44" leader="607633484" faction="650290313">
          <position>165.95 9.35 429.45</position>
        </creature>
        <creature prefab="ghost" id="141661196" name="Pale ghost" health="100" faction="650290313">
          <position>162.75 11.85 486.65</position>
        </creature>
        <creature prefab="crab" id="713986075" name="Tall crab" health="82" leader="908674301" faction="650290313">
          <position>325.5 6.75 393.35</position>
        </creature>
        <creature prefab="monkey" id="160936914" name="Pale monkey" health="63" faction="991095846">
          <position>75.85 19 37.85</position>
        </creature>
        <creature prefab="ghost" id="530504527" name="Tall ghost" health="68" leader="606900064" faction="100491263">
          <position>328.85 4.9 122.7</position>
        </creature>
      </creatures>
    </level>
    <level scene="Jungle">
      <versions chests="1" creatures="1"/>
      <destroyed>510024677</destroyed>
      <chests>
        <chest id="822524983" gold="0" open="true"/>
        <chest id="676884571" gold="0" open="true"/>
        <chest id="597368126" gold="150" open="false"/>
        <chest id="875051934" gold="0" open="true"/>
        <chest id="839606027" gold="0" open="true"/>
      </chests>
      <creatures>
        <creature prefab="ghost" id="627747976" name="Tall ghost" health="100" leader="257801732" faction="100491263">
          <position>352.3 18.45 440.15</position>
        </creature>
        <creature prefab="gull" id="819157296" name="One-eyed gull" health="100" faction="493770127">
          <position>174 10.5 141.45</position>
        </creature>
        <creature prefab="crab" id="762251472" name="Grim crab" health="100" leader="886769538" faction="991095846">
          <position>416.35 11.5 44.85</position>
        </creature>
        <creature prefab="boar" id="105254299" name="Old boar" health="40" faction="493770127">
          <position>31.2 7.5 215.2</position>
        </creature>
        <creature prefab="monkey" id="831088630" name="Sly monkey" health="100" leader="144426526" faction="493770127">
          <position>45.35 3.05 161.7</position>
        </creature>
        <creature prefab="crab" id="605402373" name="Grim crab" health="100" faction="100491263">
          <position>134.95 1.6 189.85</position>
        </creature>
        <creature prefab="boar" id="763790446" name="One-eyed boar" health="1" leader="105254299" faction="493770127">
          <position>460.75 15.4 371.45</position>
        </creature>
        <creature prefab="smuggler" id="684475931" name="Grim smuggler" health="100" faction="991095846">
          <position>349.9 15.2 110.65</position>
        </creature>
        <creature prefab="boar" id="339378844" name="One-eyed boar" health="100" leader="778835427" faction="493770127">
          <position>272.45 15.2 47.4</position>
        </creature>
        <creature prefab="crab" id="658166575" name="Old crab" health="23" faction="493770127">
          <position>192.2 18.6 47.2</position>
        </creature>
        <creature prefab="ghost" id="549813711" name="Merry ghost" health="15" leader="627747976" faction="493770127">
          <position>234.4 0.25 251.45</position>
        </creature>
        <creature prefab="gull" id="685672079" name="Pale gull" health="100" faction="991095846">
          <position>287.5 5.6 298.45</position>
        </creature>
        <creature prefab="gull" id="998888377" name="One-eyed gull" health="100" leader="831088630" faction="991095846">
          <position>145.9 18.05 466.2</position>
        </creature>
        <creature prefab="boar" id="144426526" name="Tall boar" health="100" faction="650290313">
          <position>106.75 6.7 280.1</position>
        </creature>
        <creature prefab="gull" id="394042112" name="Old gull" health="100" faction="100491263">
          <position>493.4 3.45 265.8</position>
        </creature>
        <creature prefab="gull" id="386469103" name="Old gull" health="100" leader="763790446" faction="493770127">
          <position>48.9 2.3 22.95</position>
        </creature>
        <creature prefab="smuggler" id="282218714" name="Merry smuggler" health="100" faction="493770127">
          <position>451.6 1.35 299.35</position>
        </creature>
        <creature prefab="gull" id="711442794" name="Merry gull" health="35" leader="627747976" faction="493770127">
          <position>96.3 13.25 406.4</position>
        </creature>
        <creature prefab="gull" id="219478107" name="Merry gull" health="100" faction="493770127">
          <position>406.7 13 147.8</position>
        </creature>
        <creature prefab="boar" id="548652917" name="Old boar" health="100" leader="220802171" faction="493770127">
          <position>18.4 13.7 171.95</position>
        </creature>
        <creature prefab="boar" id="220802171" name="Sly boar" health="100" faction="100491263">
          <position>483.3 9.15 180.5</position>
        </creature>
        <creature prefab="crab" id="899369587" name="Pale crab" health="100" leader="711442794" faction="100491263">
          <position>391.5 8.1 466.35</position>
        </creature>
        <creature prefab="monkey" id="886769538" name="Sly monkey" health="100" faction="650290313">
          <position>173.05 15.6 78.6</position>
        </creature>
        <creature prefab="monkey" id="991441247" name="Tall monkey" health="24" leader="386469103" faction="650290313">
          <position>413.7 15.6 474.95</position>
        </creature>
        <creature prefab="crab" id="262618589" name="One-eyed crab" health="100" leader="394042112" faction="100491263">
          <position>203.95 0.65 222.1</position>
        </creature>
        <creature prefab="gull" id="778835427" name="Pale gull" health="89" faction="650290313">
          <position>489.55 5.65 458.35</position>
        </creature>
        <creature prefab="gull" id="257801732" name="Merry gull" health="100" leader="841937169" faction="991095846">
          <position>250.45 14.4 42.95</position>
        </creature>
        <creature prefab="gull" id="163201233" name="Sly gull" health="100" faction="100491263">
          <position>459 1.6 438.6</position>
        </creature>
        <creature prefab="gull" id="841937169" name="Tall gull" health="100" leader="763790446" faction="493770127">
          <position>385.75 16 29.15</position>
        </creature>
        <creature prefab="crab" id="206128816" name="Sly crab" health="100" faction="991095846">
          <position>352.25 8 410.6</position>
        </creature>
      </creatures>
    </level>
    <level scene="Temple">
      <versions chests="1" creatures="1"/>
      <chests>
        <chest id="966104444" gold="36" open="false"/>
        <chest id="542397300" gold="45" open="false"/>
        <chest id="109644938" gold="96" open="false"/>
        <chest id="982851202" gold="0" open="true"/>
        <chest id="379719234" gold="0" open="true"/>
        <chest id="228346276" gold="0" open="true"/>
      </chests>
      <creatures>
        <creature prefab="boar" id="142404109" name="One-eyed boar" health="100" leader="716757648" faction="100491263">
          <position>48.55 11.55 40.65</position>
        </creature>
        <creature prefab="gull" id="143690358" name="Pale gull" health="100" faction="100491263">
          <position>288.7 17.1 335.85</position>
        </creature>
        <creature prefab="ghost" id="749443400" name="Old ghost" health="100" leader="592532631" faction="650290313">
          <position>134.85 11.65 405.6</position>
        </creature>
        <creature prefab="ghost" id="836378016" name="Sly ghost" health="81" faction="991095846">
          <position>357.35 12.45 419.9</position>
        </creature>
        <creature prefab="ghost" id="632764790" name="Tall ghost" health="100" leader="929787788" faction="493770127">
          <position>358.65 7.65 218.05</position>
        </creature>
        <creature prefab="boar" id="672120198" name="Sly boar" health="100" faction="100491263">
          <position>186.25 1.5 142.15</position>
        </creature>
        <creature prefab="boar" id="896203282" name="Merry boar" health="100" leader="592532631" faction="493770127">
          <position>1.2 11.6 187.7</position>
        </creature>
        <creature prefab="boar" id="929787788" name="Merry boar" health="100" faction="100491263">
          <position>28.3 10.6 60.3</position>
        </creature>
        <creature prefab="smuggler" id="198809809" name="Grim smuggler" health="100" leader="519286077" faction="493770127">
          <position>190.3 9.15 24</position>
        </creature>
        <creature prefab="boar" id="700163863" name="One-eyed boar" health="100" faction="493770127">
          <position>168.15 6 20.1</position>
        </creature>
        <creature prefab="crab" id="528489709" name="Pale crab" health="29" leader="716757648" faction="650290313">
          <position>307.8 7.9 444.4</position>
        </creature>
        <creature prefab="boar" id="163327852" name="Merry boar" health="100" faction="650290313">
          <position>107.45 14.2 65.2</position>
        </creature>
        <creature prefab="ghost" id="592532631" name="Old ghost" health="100" leader="563057168" faction="991095846">
          <position>27.4 7.65 29.05</position>
        </creature>
        <creature prefab="ghost" id="231531761" name="Tall ghost" health="100" faction="493770127">
          <position>313 13.8 281.45</position>
        </creature>
        <creature prefab="crab" id="568163358" name="Old crab" health="100" leader="632764790" faction="991095846">
          <position>415.3 11.75 210.7</position>
        </creature>
        <creature prefab="crab" id="696212415" name="Pale crab" health="100" faction="493770127">
          <position>122.2 3.45 266.55</position>
        </creature>
        <creature prefab="crab" id="310257516" name="One-eyed crab" health="100" faction="493770127">
          <position>239.1 17.15 486.9</position>
        </creature>
        <creature prefab="smuggler" id="519286077" name="Grim smuggler" health="100" leader="836378016" faction="100491263">
          <position>495.65 13.05 23.8</position>
        </creature>
        <creature prefab="monkey" id="668540625" name="Pale monkey" health="100" faction="100491263">
          <position>298.25 16.25 138.2</position>
        </creature>
        <creature prefab="boar" id="716757648" name="Pale boar" health="100" leader="839664770" faction="493770127">
          <position>403.95 3.55 64.1</position>
        </creature>
        <creature prefab="smuggler" id="477693771" name="Old smuggler" health="22" faction="100491263">
          <position>238.05 6.6 96.8</position>
        </creature>
        <creature prefab="ghost" id="617117827" name="One-eyed ghost" health="100" faction="650290313">
          <position>391.4 1.1 284</position>
        </creature>
        <creature prefab="crab" id="189376310" name="One-eyed crab" health="100" faction="100491263">
          <position>380.15 9.8 314.45</position>
        </creature>
        <creature prefab="crab" id="839664770" name="Merry crab" health="100" leader="163327852" faction="100491263">
          <position>139.8 2.5 395.4</position>
        </creature>
        <creature prefab="smuggler" id="695841422" name="Old smuggler" health="100" leader="700163863" faction="100491263">
          <position>62.15 11.45 324.9</position>
        </creature>
        <creature prefab="gull" id="997126583" name="Grim gull" health="100" faction="493770127">
          <position>179.9 5.95 296.1</position>
        </creature>
        <creature prefab="gull" id="942740547" name="Pale gull" health="100" leader="477693771" faction="650290313">
          <position>94.5 13.15 226.9</position>
        </creature>
        <creature prefab="smuggler" id="942604404" name="Sly smuggler" health="100" faction="100491263">
          <position>340.65 16.25 340</position>
        </creature>
        <creature prefab="boar" id="548857692" name="Tall boar" health="20" faction="493770127">
          <position>334.05 1.9 192.95</position>
        </creature>
        <creature prefab="boar" id="164192153" name="Grim boar" health="100" faction="650290313">
          <position>189.85 9.25 247.95</position>
        </creature>
        <creature prefab="gull" id="563057168" name="One-eyed gull" health="100" leader="592532631" faction="991095846">
          <position>406.7 7.4 0.25</position>
        </creature>
        <creature prefab="monkey" id="474746734" name="Pale monkey" health="100" faction="100491263">
          <position>64.8 12.3 438.05</position>
        </creature>
        <creature prefab="smuggler" id="577348717" name="Merry smuggler" health="100" leader="528489709" faction="991095846">
          <position>458.5 10.05 129.6</position>
        </creature>
        <creature prefab="ghost" id="535680732" name="Merry ghost" health="100" faction="991095846">
          <position>496.1 4.45 45.25</position>
        </creature>
        <creature prefab="monkey" id="106119078" name="One-eyed monkey" health="100" leader="668540625" faction="650290313">
          <position>253.8 4.95 449.45</position>
        </creature>
      </creatures>
    </level>
  </levels>
</save>
