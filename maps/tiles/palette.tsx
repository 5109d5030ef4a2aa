<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="palette" columns="0" tilewidth="32" tileheight="44" tilecount="206">
 <grid orientation="orthogonal" width="16" height="16"/>
 <tile id="102">
  <image source="palette/heading_basics.png" width="32" height="32"/>
 </tile>
 <tile id="0" type="player">
  <image source="palette/player.png" width="16" height="21"/>
 </tile>
 <tile id="1" type="exit">
  <image source="palette/exit.png" width="16" height="16"/>
 </tile>
 <tile id="16" type="door">
  <image source="palette/door.png" width="16" height="16"/>
 </tile>
 <tile id="17" type="door">
  <properties>
   <property type="bool" name="locked" value="true"/>
  </properties>
  <image source="palette/door-locked.png" width="16" height="16"/>
 </tile>
 <tile id="18" type="door">
  <properties>
   <property name="key" value="gold_key"/>
  </properties>
  <image source="palette/door-gold_key.png" width="16" height="16"/>
 </tile>
 <tile id="39" type="chest">
  <image source="palette/chest.png" width="16" height="16"/>
 </tile>
 <tile id="40" type="sign">
  <image source="palette/sign.png" width="16" height="16"/>
 </tile>
 <tile id="119" type="speaker">
  <properties>
   <property name="figure" value="bell_keeper"/>
   <property name="text" value="Hello."/>
  </properties>
  <image source="palette/speaker-bell_keeper.png" width="16" height="16"/>
 </tile>
 <tile id="120" type="speaker">
  <properties>
   <property name="figure" value="ghost_child"/>
   <property name="text" value="Hello."/>
  </properties>
  <image source="palette/speaker-ghost_child.png" width="16" height="16"/>
 </tile>
 <tile id="121" type="speaker">
  <properties>
   <property name="figure" value="guard"/>
   <property name="text" value="Hello."/>
  </properties>
  <image source="palette/speaker-guard.png" width="16" height="16"/>
 </tile>
 <tile id="122" type="speaker">
  <properties>
   <property name="figure" value="lectern"/>
   <property name="text" value="Hello."/>
  </properties>
  <image source="palette/speaker-lectern.png" width="16" height="16"/>
 </tile>
 <tile id="123" type="speaker">
  <properties>
   <property name="figure" value="rune_stone"/>
   <property name="text" value="Hello."/>
  </properties>
  <image source="palette/speaker-rune_stone.png" width="16" height="16"/>
 </tile>
 <tile id="124" type="speaker">
  <properties>
   <property type="bool" name="hidden" value="true"/>
   <property name="text" value="Once upon a time."/>
  </properties>
  <image source="palette/speaker-hidden.png" width="16" height="16"/>
 </tile>
 <tile id="88" type="shop">
  <image source="palette/shop.png" width="16" height="16"/>
 </tile>
 <tile id="89" type="light">
  <image source="palette/light.png" width="16" height="16"/>
 </tile>
 <tile id="103">
  <image source="palette/heading_wiring.png" width="32" height="32"/>
 </tile>
 <tile id="174" type="lever">
  <image source="palette/lever.png" width="16" height="16"/>
 </tile>
 <tile id="175" type="plate">
  <image source="palette/plate.png" width="16" height="16"/>
 </tile>
 <tile id="176" type="trigger">
  <image source="palette/trigger.png" width="16" height="16"/>
 </tile>
 <tile id="177" type="gate">
  <image source="palette/gate.png" width="16" height="16"/>
 </tile>
 <tile id="178" type="gate">
  <properties>
   <property type="bool" name="open" value="true"/>
  </properties>
  <image source="palette/gate-open.png" width="16" height="16"/>
 </tile>
 <tile id="179" type="teleporter">
  <image source="palette/teleporter.png" width="16" height="16"/>
 </tile>
 <tile id="180" type="conveyor">
  <properties>
   <property propertytype="facing_choice" name="facing" value="left"/>
  </properties>
  <image source="palette/conveyor-left.png" width="16" height="16"/>
 </tile>
 <tile id="181" type="conveyor">
  <properties>
   <property propertytype="facing_choice" name="facing" value="right"/>
  </properties>
  <image source="palette/conveyor-right.png" width="16" height="16"/>
 </tile>
 <tile id="182" type="conveyor">
  <properties>
   <property propertytype="facing_choice" name="facing" value="up"/>
  </properties>
  <image source="palette/conveyor-up.png" width="16" height="16"/>
 </tile>
 <tile id="183" type="conveyor">
  <properties>
   <property propertytype="facing_choice" name="facing" value="down"/>
  </properties>
  <image source="palette/conveyor-down.png" width="16" height="16"/>
 </tile>
 <tile id="184" type="block">
  <image source="palette/block.png" width="16" height="16"/>
 </tile>
 <tile id="85" type="trap">
  <properties>
   <property propertytype="trap_choice" name="kind" value="spikes"/>
  </properties>
  <image source="palette/trap-spikes.png" width="16" height="16"/>
 </tile>
 <tile id="86" type="trap">
  <properties>
   <property propertytype="trap_choice" name="kind" value="geyser"/>
  </properties>
  <image source="palette/trap-geyser.png" width="16" height="16"/>
 </tile>
 <tile id="101" type="trap">
  <properties>
   <property propertytype="trap_choice" name="kind" value="icicles"/>
  </properties>
  <image source="palette/trap-icicles.png" width="16" height="16"/>
 </tile>
 <tile id="87" type="trap">
  <properties>
   <property propertytype="trap_choice" name="kind" value="flames"/>
  </properties>
  <image source="palette/trap-flames.png" width="16" height="16"/>
 </tile>
 <tile id="104">
  <image source="palette/heading_ground.png" width="32" height="32"/>
 </tile>
 <tile id="193" type="cracked_wall">
  <image source="palette/cracked_wall.png" width="16" height="16"/>
 </tile>
 <tile id="43" type="pit">
  <image source="palette/pit.png" width="16" height="16"/>
 </tile>
 <tile id="185" type="high_ground">
  <image source="palette/high_ground.png" width="16" height="16"/>
 </tile>
 <tile id="194" type="water">
  <image source="palette/water.png" width="16" height="16"/>
 </tile>
 <tile id="195" type="ice">
  <image source="palette/ice.png" width="16" height="16"/>
 </tile>
 <tile id="196" type="crumbling_floor">
  <image source="palette/crumbling_floor.png" width="16" height="16"/>
 </tile>
 <tile id="197" type="rhythm_floor">
  <image source="palette/rhythm_floor.png" width="16" height="16"/>
 </tile>
 <tile id="186">
  <image source="palette/heading_areas.png" width="32" height="32"/>
 </tile>
 <tile id="187" type="spawner">
  <properties>
   <property name="waves" value="2 slime"/>
  </properties>
  <image source="palette/spawner-2_slime.png" width="16" height="16"/>
 </tile>
 <tile id="188" type="spawn_point">
  <image source="palette/spawn_point.png" width="16" height="16"/>
 </tile>
 <tile id="189" type="barrier">
  <image source="palette/barrier.png" width="16" height="16"/>
 </tile>
 <tile id="190" type="group">
  <image source="palette/group.png" width="16" height="16"/>
 </tile>
 <tile id="191" type="boundary">
  <image source="palette/boundary.png" width="16" height="16"/>
 </tile>
 <tile id="192" type="detection_area">
  <image source="palette/detection_area.png" width="16" height="16"/>
 </tile>
 <tile id="105">
  <image source="palette/heading_enemies.png" width="32" height="32"/>
 </tile>
 <tile id="109" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="belle"/>
  </properties>
  <image source="palette/enemy-belle.png" width="16" height="21"/>
 </tile>
 <tile id="110" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="beau"/>
  </properties>
  <image source="palette/enemy-beau.png" width="16" height="21"/>
 </tile>
 <tile id="111" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="marble_knight"/>
  </properties>
  <image source="palette/enemy-marble_knight.png" width="16" height="21"/>
 </tile>
 <tile id="112" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="marble_bishop"/>
  </properties>
  <image source="palette/enemy-marble_bishop.png" width="16" height="21"/>
 </tile>
 <tile id="113" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="penguin"/>
  </properties>
  <image source="palette/enemy-penguin.png" width="16" height="17"/>
 </tile>
 <tile id="46" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="bellringer"/>
  </properties>
  <image source="palette/enemy-bellringer.png" width="32" height="35"/>
 </tile>
 <tile id="55" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="broodmother"/>
  </properties>
  <image source="palette/enemy-broodmother.png" width="32" height="40"/>
 </tile>
 <tile id="199" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="frost_queen"/>
  </properties>
  <image source="palette/enemy-frost_queen.png" width="32" height="44"/>
 </tile>
 <tile id="200" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="courtier"/>
  </properties>
  <image source="palette/enemy-courtier.png" width="16" height="21"/>
 </tile>
 <tile id="201" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="cinder_king"/>
  </properties>
  <image source="palette/enemy-cinder_king.png" width="32" height="42"/>
 </tile>
 <tile id="202" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="freed_prisoner"/>
  </properties>
  <image source="palette/enemy-freed_prisoner.png" width="16" height="19"/>
 </tile>
 <tile id="44" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="skeleton"/>
  </properties>
  <image source="palette/enemy-skeleton.png" width="16" height="21"/>
 </tile>
 <tile id="45" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="hound"/>
  </properties>
  <image source="palette/enemy-hound.png" width="16" height="18"/>
 </tile>
 <tile id="98" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="acid_slime"/>
  </properties>
  <image source="palette/enemy-acid_slime.png" width="16" height="16"/>
 </tile>
 <tile id="114" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="sneak_thief"/>
  </properties>
  <image source="palette/enemy-sneak_thief.png" width="16" height="17"/>
 </tile>
 <tile id="115" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="mummy"/>
  </properties>
  <image source="palette/enemy-mummy.png" width="16" height="20"/>
 </tile>
 <tile id="116" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="gargoyle"/>
  </properties>
  <image source="palette/enemy-gargoyle.png" width="16" height="20"/>
 </tile>
 <tile id="2" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="cultist"/>
  </properties>
  <image source="palette/enemy-cultist.png" width="16" height="19"/>
 </tile>
 <tile id="3" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="slime"/>
  </properties>
  <image source="palette/enemy-slime.png" width="16" height="16"/>
 </tile>
 <tile id="4" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="big_slime"/>
  </properties>
  <image source="palette/enemy-big_slime.png" width="16" height="17"/>
 </tile>
 <tile id="5" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="giant_slime"/>
  </properties>
  <image source="palette/enemy-giant_slime.png" width="32" height="32"/>
 </tile>
 <tile id="6" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="golem"/>
  </properties>
  <image source="palette/enemy-golem.png" width="16" height="18"/>
 </tile>
 <tile id="7" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="dummy"/>
  </properties>
  <image source="palette/enemy-dummy.png" width="16" height="20"/>
 </tile>
 <tile id="8" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="soldier"/>
  </properties>
  <image source="palette/enemy-soldier.png" width="16" height="20"/>
 </tile>
 <tile id="9" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="heavy"/>
  </properties>
  <image source="palette/enemy-heavy.png" width="16" height="22"/>
 </tile>
 <tile id="10" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="duelist"/>
  </properties>
  <image source="palette/enemy-duelist.png" width="16" height="22"/>
 </tile>
 <tile id="11" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="archer"/>
  </properties>
  <image source="palette/enemy-archer.png" width="16" height="21"/>
 </tile>
 <tile id="12" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="mage"/>
  </properties>
  <image source="palette/enemy-mage.png" width="16" height="22"/>
 </tile>
 <tile id="13" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="popup_shooter"/>
  </properties>
  <image source="palette/enemy-popup_shooter.png" width="16" height="17"/>
 </tile>
 <tile id="14" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="swarm"/>
  </properties>
  <image source="palette/enemy-swarm.png" width="16" height="19"/>
 </tile>
 <tile id="15" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="boss"/>
  </properties>
  <image source="palette/enemy-boss.png" width="32" height="42"/>
 </tile>
 <tile id="47" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="imp"/>
  </properties>
  <image source="palette/enemy-imp.png" width="16" height="18"/>
 </tile>
 <tile id="48" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="wraith"/>
  </properties>
  <image source="palette/enemy-wraith.png" width="16" height="20"/>
 </tile>
 <tile id="49" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="sentry"/>
  </properties>
  <image source="palette/enemy-sentry.png" width="16" height="19"/>
 </tile>
 <tile id="99" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="fire_elemental"/>
  </properties>
  <image source="palette/enemy-fire_elemental.png" width="16" height="17"/>
 </tile>
 <tile id="117" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="tin_drummer"/>
  </properties>
  <image source="palette/enemy-tin_drummer.png" width="16" height="21"/>
 </tile>
 <tile id="50" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="sporecap"/>
  </properties>
  <image source="palette/enemy-sporecap.png" width="16" height="18"/>
 </tile>
 <tile id="51" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="spider"/>
  </properties>
  <image source="palette/enemy-spider.png" width="16" height="18"/>
 </tile>
 <tile id="52" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="toad"/>
  </properties>
  <image source="palette/enemy-toad.png" width="16" height="16"/>
 </tile>
 <tile id="53" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="beetle"/>
  </properties>
  <image source="palette/enemy-beetle.png" width="16" height="20"/>
 </tile>
 <tile id="100" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="thorny_tank"/>
  </properties>
  <image source="palette/enemy-thorny_tank.png" width="16" height="19"/>
 </tile>
 <tile id="118" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="cave_crab"/>
  </properties>
  <image source="palette/enemy-cave_crab.png" width="16" height="16"/>
 </tile>
 <tile id="54" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="broodling"/>
  </properties>
  <image source="palette/enemy-broodling.png" width="16" height="16"/>
 </tile>
 <tile id="90" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="timekeeper"/>
  </properties>
  <image source="palette/enemy-timekeeper.png" width="16" height="22"/>
 </tile>
 <tile id="203" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="usher"/>
  </properties>
  <image source="palette/enemy-usher.png" width="16" height="20"/>
 </tile>
 <tile id="204" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="bouncer"/>
  </properties>
  <image source="palette/enemy-bouncer.png" width="32" height="37"/>
 </tile>
 <tile id="205" type="enemy">
  <properties>
   <property propertytype="kind_choice" name="kind" value="maestro"/>
  </properties>
  <image source="palette/enemy-maestro.png" width="32" height="39"/>
 </tile>
 <tile id="106">
  <image source="palette/heading_props.png" width="32" height="32"/>
 </tile>
 <tile id="34" type="prop">
  <properties>
   <property propertytype="prop_choice" name="kind" value="pillar"/>
  </properties>
  <image source="palette/prop-pillar.png" width="16" height="16"/>
 </tile>
 <tile id="35" type="prop">
  <properties>
   <property propertytype="prop_choice" name="kind" value="statue"/>
  </properties>
  <image source="palette/prop-statue.png" width="16" height="16"/>
 </tile>
 <tile id="36" type="prop">
  <properties>
   <property propertytype="prop_choice" name="kind" value="crate"/>
  </properties>
  <image source="palette/prop-crate.png" width="16" height="16"/>
 </tile>
 <tile id="37" type="prop">
  <properties>
   <property propertytype="prop_choice" name="kind" value="campfire"/>
  </properties>
  <image source="palette/prop-campfire.png" width="16" height="16"/>
 </tile>
 <tile id="32" type="barrel">
  <properties>
   <property propertytype="throwable_choice" name="kind" value="barrel"/>
  </properties>
  <image source="palette/barrel-barrel.png" width="16" height="16"/>
 </tile>
 <tile id="33" type="barrel">
  <properties>
   <property propertytype="throwable_choice" name="kind" value="pot"/>
  </properties>
  <image source="palette/barrel-pot.png" width="16" height="16"/>
 </tile>
 <tile id="84" type="barrel">
  <properties>
   <property propertytype="throwable_choice" name="kind" value="bomb"/>
  </properties>
  <image source="palette/barrel-bomb.png" width="16" height="16"/>
 </tile>
 <tile id="38" type="rack">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="sword"/>
  </properties>
  <image source="palette/rack-sword.png" width="16" height="16"/>
 </tile>
 <tile id="41" type="seat">
  <image source="palette/seat.png" width="16" height="16"/>
 </tile>
 <tile id="42" type="bed">
  <image source="palette/bed.png" width="16" height="16"/>
 </tile>
 <tile id="107">
  <image source="palette/heading_items.png" width="32" height="32"/>
 </tile>
 <tile id="198" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="smoke_veil"/>
  </properties>
  <image source="palette/item-smoke_veil.png" width="16" height="16"/>
 </tile>
 <tile id="19" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="key"/>
  </properties>
  <image source="palette/item-key.png" width="16" height="16"/>
 </tile>
 <tile id="20" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="gold_key"/>
  </properties>
  <image source="palette/item-gold_key.png" width="16" height="16"/>
 </tile>
 <tile id="125" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_relic"/>
  </properties>
  <image source="palette/item-any_relic.png" width="16" height="16"/>
 </tile>
 <tile id="126" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="relic_choice"/>
  </properties>
  <image source="palette/item-relic_choice.png" width="16" height="16"/>
 </tile>
 <tile id="127" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_treasure"/>
  </properties>
  <image source="palette/item-any_treasure.png" width="16" height="16"/>
 </tile>
 <tile id="128" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_weapon"/>
  </properties>
  <image source="palette/item-any_weapon.png" width="16" height="16"/>
 </tile>
 <tile id="129" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_gear"/>
  </properties>
  <image source="palette/item-any_gear.png" width="16" height="16"/>
 </tile>
 <tile id="130" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_supply"/>
  </properties>
  <image source="palette/item-any_supply.png" width="16" height="16"/>
 </tile>
 <tile id="131" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="any_food"/>
  </properties>
  <image source="palette/item-any_food.png" width="16" height="16"/>
 </tile>
 <tile id="56" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="coin"/>
  </properties>
  <image source="palette/item-coin.png" width="16" height="16"/>
 </tile>
 <tile id="57" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="coins"/>
  </properties>
  <image source="palette/item-coins.png" width="16" height="16"/>
 </tile>
 <tile id="58" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="apple"/>
  </properties>
  <image source="palette/item-apple.png" width="16" height="16"/>
 </tile>
 <tile id="21" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="heart"/>
  </properties>
  <image source="palette/item-heart.png" width="16" height="16"/>
 </tile>
 <tile id="59" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="cheese"/>
  </properties>
  <image source="palette/item-cheese.png" width="16" height="16"/>
 </tile>
 <tile id="60" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="roast"/>
  </properties>
  <image source="palette/item-roast.png" width="16" height="16"/>
 </tile>
 <tile id="22" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="haste"/>
  </properties>
  <image source="palette/item-haste.png" width="16" height="16"/>
 </tile>
 <tile id="23" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="potion"/>
  </properties>
  <image source="palette/item-potion.png" width="16" height="16"/>
 </tile>
 <tile id="61" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="bomb"/>
  </properties>
  <image source="palette/item-bomb.png" width="16" height="16"/>
 </tile>
 <tile id="91" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="encore"/>
  </properties>
  <image source="palette/item-encore.png" width="16" height="16"/>
 </tile>
 <tile id="92" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="frost_wand"/>
  </properties>
  <image source="palette/item-frost_wand.png" width="16" height="16"/>
 </tile>
 <tile id="93" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="love_charm"/>
  </properties>
  <image source="palette/item-love_charm.png" width="16" height="16"/>
 </tile>
 <tile id="94" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="music_box"/>
  </properties>
  <image source="palette/item-music_box.png" width="16" height="16"/>
 </tile>
 <tile id="95" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="quicksilver"/>
  </properties>
  <image source="palette/item-quicksilver.png" width="16" height="16"/>
 </tile>
 <tile id="24" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="bubble"/>
  </properties>
  <image source="palette/item-bubble.png" width="16" height="16"/>
 </tile>
 <tile id="25" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="tornado"/>
  </properties>
  <image source="palette/item-tornado.png" width="16" height="16"/>
 </tile>
 <tile id="62" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="leather_armour"/>
  </properties>
  <image source="palette/item-leather_armour.png" width="16" height="16"/>
 </tile>
 <tile id="63" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="chain_mail"/>
  </properties>
  <image source="palette/item-chain_mail.png" width="16" height="16"/>
 </tile>
 <tile id="64" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="plate_armour"/>
  </properties>
  <image source="palette/item-plate_armour.png" width="16" height="16"/>
 </tile>
 <tile id="65" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_might"/>
  </properties>
  <image source="palette/item-ring_of_might.png" width="16" height="16"/>
 </tile>
 <tile id="66" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_gold"/>
  </properties>
  <image source="palette/item-ring_of_gold.png" width="16" height="16"/>
 </tile>
 <tile id="67" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_mending"/>
  </properties>
  <image source="palette/item-ring_of_mending.png" width="16" height="16"/>
 </tile>
 <tile id="68" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_rhythm"/>
  </properties>
  <image source="palette/item-ring_of_rhythm.png" width="16" height="16"/>
 </tile>
 <tile id="69" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_thorns"/>
  </properties>
  <image source="palette/item-ring_of_thorns.png" width="16" height="16"/>
 </tile>
 <tile id="70" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_haste"/>
  </properties>
  <image source="palette/item-ring_of_haste.png" width="16" height="16"/>
 </tile>
 <tile id="71" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="heart_vessel"/>
  </properties>
  <image source="palette/item-heart_vessel.png" width="16" height="16"/>
 </tile>
 <tile id="72" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="lantern"/>
  </properties>
  <image source="palette/item-lantern.png" width="16" height="16"/>
 </tile>
 <tile id="73" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="map"/>
  </properties>
  <image source="palette/item-map.png" width="16" height="16"/>
 </tile>
 <tile id="74" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="boots"/>
  </properties>
  <image source="palette/item-boots.png" width="16" height="16"/>
 </tile>
 <tile id="75" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="buckler"/>
  </properties>
  <image source="palette/item-buckler.png" width="16" height="16"/>
 </tile>
 <tile id="76" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="phoenix_feather"/>
  </properties>
  <image source="palette/item-phoenix_feather.png" width="16" height="16"/>
 </tile>
 <tile id="132" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="broken_heart"/>
  </properties>
  <image source="palette/item-broken_heart.png" width="16" height="16"/>
 </tile>
 <tile id="133" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="war_drum"/>
  </properties>
  <image source="palette/item-war_drum.png" width="16" height="16"/>
 </tile>
 <tile id="134" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="tuning_fork"/>
  </properties>
  <image source="palette/item-tuning_fork.png" width="16" height="16"/>
 </tile>
 <tile id="135" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="cymbal"/>
  </properties>
  <image source="palette/item-cymbal.png" width="16" height="16"/>
 </tile>
 <tile id="136" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="echo_shell"/>
  </properties>
  <image source="palette/item-echo_shell.png" width="16" height="16"/>
 </tile>
 <tile id="137" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="great_bell"/>
  </properties>
  <image source="palette/item-great_bell.png" width="16" height="16"/>
 </tile>
 <tile id="138" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="baton"/>
  </properties>
  <image source="palette/item-baton.png" width="16" height="16"/>
 </tile>
 <tile id="139" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="metronome"/>
  </properties>
  <image source="palette/item-metronome.png" width="16" height="16"/>
 </tile>
 <tile id="140" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="tambourine"/>
  </properties>
  <image source="palette/item-tambourine.png" width="16" height="16"/>
 </tile>
 <tile id="141" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="snapped_string"/>
  </properties>
  <image source="palette/item-snapped_string.png" width="16" height="16"/>
 </tile>
 <tile id="142" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="glass_slipper"/>
  </properties>
  <image source="palette/item-glass_slipper.png" width="16" height="16"/>
 </tile>
 <tile id="143" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="pipers_flute"/>
  </properties>
  <image source="palette/item-pipers_flute.png" width="16" height="16"/>
 </tile>
 <tile id="144" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="fencers_glove"/>
  </properties>
  <image source="palette/item-fencers_glove.png" width="16" height="16"/>
 </tile>
 <tile id="145" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="main_gauche"/>
  </properties>
  <image source="palette/item-main_gauche.png" width="16" height="16"/>
 </tile>
 <tile id="96" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_embers"/>
  </properties>
  <image source="palette/item-ring_of_embers.png" width="16" height="16"/>
 </tile>
 <tile id="146" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="nutcracker"/>
  </properties>
  <image source="palette/item-nutcracker.png" width="16" height="16"/>
 </tile>
 <tile id="147" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="thorn_crown"/>
  </properties>
  <image source="palette/item-thorn_crown.png" width="16" height="16"/>
 </tile>
 <tile id="148" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="tortoise_shell"/>
  </properties>
  <image source="palette/item-tortoise_shell.png" width="16" height="16"/>
 </tile>
 <tile id="149" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="spurs"/>
  </properties>
  <image source="palette/item-spurs.png" width="16" height="16"/>
 </tile>
 <tile id="97" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="ring_of_ages"/>
  </properties>
  <image source="palette/item-ring_of_ages.png" width="16" height="16"/>
 </tile>
 <tile id="150" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="winged_sandals"/>
  </properties>
  <image source="palette/item-winged_sandals.png" width="16" height="16"/>
 </tile>
 <tile id="151" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="thunder_boots"/>
  </properties>
  <image source="palette/item-thunder_boots.png" width="16" height="16"/>
 </tile>
 <tile id="152" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="red_cape"/>
  </properties>
  <image source="palette/item-red_cape.png" width="16" height="16"/>
 </tile>
 <tile id="153" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="dancing_shoes"/>
  </properties>
  <image source="palette/item-dancing_shoes.png" width="16" height="16"/>
 </tile>
 <tile id="154" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="stiletto"/>
  </properties>
  <image source="palette/item-stiletto.png" width="16" height="16"/>
 </tile>
 <tile id="155" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="smoke_pouch"/>
  </properties>
  <image source="palette/item-smoke_pouch.png" width="16" height="16"/>
 </tile>
 <tile id="156" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="sandmans_bag"/>
  </properties>
  <image source="palette/item-sandmans_bag.png" width="16" height="16"/>
 </tile>
 <tile id="157" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="black_hood"/>
  </properties>
  <image source="palette/item-black_hood.png" width="16" height="16"/>
 </tile>
 <tile id="158" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="owl_mask"/>
  </properties>
  <image source="palette/item-owl_mask.png" width="16" height="16"/>
 </tile>
 <tile id="159" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="tinderbox"/>
  </properties>
  <image source="palette/item-tinderbox.png" width="16" height="16"/>
 </tile>
 <tile id="160" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="wildfire"/>
  </properties>
  <image source="palette/item-wildfire.png" width="16" height="16"/>
 </tile>
 <tile id="161" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="bellows"/>
  </properties>
  <image source="palette/item-bellows.png" width="16" height="16"/>
 </tile>
 <tile id="162" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="snow_globe"/>
  </properties>
  <image source="palette/item-snow_globe.png" width="16" height="16"/>
 </tile>
 <tile id="163" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="icicle"/>
  </properties>
  <image source="palette/item-icicle.png" width="16" height="16"/>
 </tile>
 <tile id="164" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="powder_horn"/>
  </properties>
  <image source="palette/item-powder_horn.png" width="16" height="16"/>
 </tile>
 <tile id="165" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="dragon_tooth"/>
  </properties>
  <image source="palette/item-dragon_tooth.png" width="16" height="16"/>
 </tile>
 <tile id="166" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="midas_hand"/>
  </properties>
  <image source="palette/item-midas_hand.png" width="16" height="16"/>
 </tile>
 <tile id="167" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="gilded_edge"/>
  </properties>
  <image source="palette/item-gilded_edge.png" width="16" height="16"/>
 </tile>
 <tile id="168" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="lucky_coin"/>
  </properties>
  <image source="palette/item-lucky_coin.png" width="16" height="16"/>
 </tile>
 <tile id="169" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="bribe_purse"/>
  </properties>
  <image source="palette/item-bribe_purse.png" width="16" height="16"/>
 </tile>
 <tile id="170" type="item">
  <properties>
   <property propertytype="item_choice" name="kind" value="merchants_seal"/>
  </properties>
  <image source="palette/item-merchants_seal.png" width="16" height="16"/>
 </tile>
 <tile id="108">
  <image source="palette/heading_weapons.png" width="32" height="32"/>
 </tile>
 <tile id="26" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="sword"/>
  </properties>
  <image source="palette/weapon-sword.png" width="16" height="16"/>
 </tile>
 <tile id="27" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="cleaver"/>
  </properties>
  <image source="palette/weapon-cleaver.png" width="16" height="16"/>
 </tile>
 <tile id="28" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="scimitar"/>
  </properties>
  <image source="palette/weapon-scimitar.png" width="16" height="16"/>
 </tile>
 <tile id="29" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="club"/>
  </properties>
  <image source="palette/weapon-club.png" width="16" height="16"/>
 </tile>
 <tile id="30" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="spear"/>
  </properties>
  <image source="palette/weapon-spear.png" width="16" height="16"/>
 </tile>
 <tile id="31" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="glaive"/>
  </properties>
  <image source="palette/weapon-glaive.png" width="16" height="16"/>
 </tile>
 <tile id="77" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="dagger"/>
  </properties>
  <image source="palette/weapon-dagger.png" width="16" height="16"/>
 </tile>
 <tile id="78" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="rapier"/>
  </properties>
  <image source="palette/weapon-rapier.png" width="16" height="16"/>
 </tile>
 <tile id="79" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="broadsword"/>
  </properties>
  <image source="palette/weapon-broadsword.png" width="16" height="16"/>
 </tile>
 <tile id="80" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="axe"/>
  </properties>
  <image source="palette/weapon-axe.png" width="16" height="16"/>
 </tile>
 <tile id="81" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="whip"/>
  </properties>
  <image source="palette/weapon-whip.png" width="16" height="16"/>
 </tile>
 <tile id="82" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="flail"/>
  </properties>
  <image source="palette/weapon-flail.png" width="16" height="16"/>
 </tile>
 <tile id="83" type="weapon">
  <properties>
   <property propertytype="weapon_choice" name="kind" value="hammer"/>
  </properties>
  <image source="palette/weapon-hammer.png" width="16" height="16"/>
 </tile>
 <tile id="171">
  <image source="palette/heading_other.png" width="32" height="32"/>
 </tile>
 <tile id="172" type="reroll">
  <image source="palette/reroll.png" width="16" height="16"/>
 </tile>
 <tile id="173" type="shrine">
  <image source="palette/shrine.png" width="16" height="16"/>
 </tile>
</tileset>
