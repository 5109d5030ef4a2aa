<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="exit" color="#a6a1be">
  <property name="description" type="string" default=""/>
  <property name="icon" type="string" default="" propertytype="prop_choice"/>
  <property name="solution" type="string" default=""/>
  <property name="title" type="string" default=""/>
 </objecttype>
 <objecttype name="wall" color="#a6a1be"/>
 <objecttype name="pit" color="#a6a1be"/>
 <objecttype name="cracked_wall" color="#d4c4a0">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
 </objecttype>
 <objecttype name="water" color="#2f88e6"/>
 <objecttype name="ice" color="#2f88e6"/>
 <objecttype name="crumbling_floor" color="#2f88e6">
  <property name="offset_beats" type="string" default=""/>
  <property name="rhythm" type="string" default=""/>
 </objecttype>
 <objecttype name="rhythm_floor" color="#2f88e6">
  <property name="offset_beats" type="string" default=""/>
  <property name="rhythm" type="string" default=""/>
 </objecttype>
 <objecttype name="route" color="#6fe3f5"/>
 <objecttype name="waypoint" color="#6fe3f5"/>
 <objecttype name="boundary" color="#70da54"/>
 <objecttype name="detection_area" color="#ffcb3d"/>
 <objecttype name="door" color="#a6a1be">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="key" type="string" default="" propertytype="item_choice"/>
  <property name="locked" type="bool" default="false"/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="prisoner" type="string" default=""/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
 </objecttype>
 <objecttype name="chest" color="#a6a1be">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="gold" type="string" default=""/>
  <property name="item" type="string" default="" propertytype="ware_choice"/>
  <property name="key" type="string" default="" propertytype="item_choice"/>
  <property name="locked" type="bool" default="false"/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
 </objecttype>
 <objecttype name="item" color="#a6a1be">
  <property name="gold" type="string" default=""/>
  <property name="kind" type="string" default="" propertytype="item_choice"/>
 </objecttype>
 <objecttype name="prop" color="#a6a1be">
  <property name="kind" type="string" default="" propertytype="prop_choice"/>
 </objecttype>
 <objecttype name="sign" color="#a6a1be">
  <property name="text" type="string" default=""/>
 </objecttype>
 <objecttype name="speaker" color="#fff3b0">
  <property name="delay_beats" type="string" default=""/>
  <property name="figure" type="string" default="" propertytype="prop_choice"/>
  <property name="for_beats" type="string" default=""/>
  <property name="hidden" type="bool" default="false"/>
  <property name="name" type="string" default=""/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="portrait" type="string" default="" propertytype="portrait_choice"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
  <property name="text" type="string" default=""/>
 </objecttype>
 <objecttype name="weapon" color="#a6a1be">
  <property name="kind" type="string" default="" propertytype="weapon_choice"/>
 </objecttype>
 <objecttype name="rack" color="#a6a1be">
  <property name="kind" type="string" default="" propertytype="weapon_choice"/>
 </objecttype>
 <objecttype name="barrel" color="#a6a1be">
  <property name="kind" type="string" default="" propertytype="throwable_choice"/>
 </objecttype>
 <objecttype name="seat" color="#a6a1be"/>
 <objecttype name="bed" color="#a6a1be"/>
 <objecttype name="high_ground" color="#a6a1be"/>
 <objecttype name="group" color="#a6a1ff">
  <property name="alert_tiles" type="string" default=""/>
  <property name="max_attackers" type="string" default=""/>
 </objecttype>
 <objecttype name="spawner" color="#e066d4">
  <property name="alert" type="string" default="" propertytype="switch_choice"/>
  <property name="alert_tiles" type="string" default=""/>
  <property name="automatic" type="string" default="" propertytype="switch_choice"/>
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="max_attackers" type="string" default=""/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="rearm_beats" type="string" default=""/>
  <property name="rule" type="string" default="" propertytype="spawn_rule_choice"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
  <property name="trigger_tiles" type="string" default=""/>
  <property name="waits_for_placed" type="bool" default="false"/>
  <property name="waves" type="string" default=""/>
 </objecttype>
 <objecttype name="spawn_point" color="#e066d4">
  <property name="spawner" type="object" default="0"/>
  <property name="waves" type="string" default=""/>
 </objecttype>
 <objecttype name="barrier" color="#e066d4">
  <property name="spawner" type="object" default="0"/>
 </objecttype>
 <objecttype name="zone" color="#a6a1be"/>
 <objecttype name="shop" color="#ffcb3d">
  <property name="hearts" type="string" default=""/>
  <property name="kind" type="string" default="" propertytype="ware_choice"/>
  <property name="price" type="string" default=""/>
 </objecttype>
 <objecttype name="reroll" color="#ffcb3d">
  <property name="price" type="string" default=""/>
 </objecttype>
 <objecttype name="shrine" color="#e066d4">
  <property name="kind" type="string" default="" propertytype="shrine_choice"/>
 </objecttype>
 <objecttype name="trap" color="#f2353f">
  <property name="damage" type="string" default=""/>
  <property name="description" type="string" default=""/>
  <property name="every_beats" type="string" default=""/>
  <property name="feedback" type="string" default="" propertytype="profile_choice"/>
  <property name="hurts_enemies" type="string" default="" propertytype="switch_choice"/>
  <property name="hurts_flyers" type="string" default="" propertytype="switch_choice"/>
  <property name="kind" type="string" default="" propertytype="trap_choice"/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="off" type="bool" default="false"/>
  <property name="offset_beats" type="string" default=""/>
  <property name="pattern" type="string" default="" propertytype="pattern_choice"/>
  <property name="rests" type="bool" default="false"/>
  <property name="rhythm" type="string" default=""/>
  <property name="status" type="string" default="" propertytype="status_choice"/>
  <property name="warning_beats" type="string" default=""/>
 </objecttype>
 <objecttype name="conveyor" color="#6fe3f5">
  <property name="facing" type="string" default="" propertytype="facing_choice"/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="off" type="bool" default="false"/>
  <property name="offset_beats" type="string" default=""/>
  <property name="rhythm" type="string" default=""/>
 </objecttype>
 <objecttype name="block" color="#a6a1be">
  <property name="needs_all" type="bool" default="false"/>
 </objecttype>
 <objecttype name="light" color="#ffcb3d">
  <property name="needs_all" type="bool" default="false"/>
  <property name="off" type="bool" default="false"/>
  <property name="radius_tiles" type="string" default=""/>
 </objecttype>
 <objecttype name="lever" color="#ff9a3d">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="once" type="bool" default="false"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
 </objecttype>
 <objecttype name="plate" color="#ff9a3d">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="once" type="bool" default="false"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
 </objecttype>
 <objecttype name="trigger" color="#ff9a3d">
  <property name="delay_beats" type="string" default=""/>
  <property name="for_beats" type="string" default=""/>
  <property name="needs_all" type="bool" default="false"/>
  <property name="once" type="bool" default="false"/>
  <property name="targets" type="object" default="0"/>
  <property name="targets_2" type="object" default="0"/>
  <property name="targets_3" type="object" default="0"/>
  <property name="targets_named" type="string" default=""/>
  <property name="when" type="string" default="" propertytype="when_choice"/>
 </objecttype>
 <objecttype name="gate" color="#ff9a3d">
  <property name="needs_all" type="bool" default="false"/>
  <property name="open" type="bool" default="false"/>
 </objecttype>
 <objecttype name="doorway" color="#a6a1be"/>
</objecttypes>
