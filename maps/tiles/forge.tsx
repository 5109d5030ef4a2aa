<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="forge" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="forge.png" width="128" height="112"/>
 <tile id="0">
  <properties>
   <property name="name" value="floor_0"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="floor_1"/>
  </properties>
 </tile>
 <tile id="2" probability="0.08">
  <properties>
   <property name="name" value="floor_2"/>
  </properties>
 </tile>
 <tile id="3" probability="0.08">
  <properties>
   <property name="name" value="floor_3"/>
  </properties>
 </tile>
 <tile id="4" probability="0.08">
  <properties>
   <property name="name" value="floor_4"/>
  </properties>
 </tile>
 <tile id="5" probability="0.08">
  <properties>
   <property name="name" value="floor_5"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="face_0"/>
  </properties>
 </tile>
 <tile id="7" type="wall" probability="0.25">
  <properties>
   <property name="name" value="face_1"/>
  </properties>
 </tile>
 <tile id="8" type="wall" probability="0.06">
  <properties>
   <property name="name" value="face_2"/>
  </properties>
 </tile>
 <tile id="9" type="wall" probability="0.14">
  <properties>
   <property name="light" type="color" value="#ffffb060"/>
   <property name="name" value="face_torch"/>
  </properties>
 </tile>
 <tile id="10" type="wall" probability="0.07">
  <properties>
   <property name="name" value="face_banner"/>
  </properties>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="top_0"/>
  </properties>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="top_1"/>
  </properties>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="top_2"/>
  </properties>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="top_3"/>
  </properties>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="top_4"/>
  </properties>
 </tile>
 <tile id="16" type="wall">
  <properties>
   <property name="name" value="top_5"/>
  </properties>
 </tile>
 <tile id="17" type="wall">
  <properties>
   <property name="name" value="top_6"/>
  </properties>
 </tile>
 <tile id="18" type="wall">
  <properties>
   <property name="name" value="top_7"/>
  </properties>
 </tile>
 <tile id="19" type="wall">
  <properties>
   <property name="name" value="top_8"/>
  </properties>
 </tile>
 <tile id="20" type="wall">
  <properties>
   <property name="name" value="top_9"/>
  </properties>
 </tile>
 <tile id="21" type="wall">
  <properties>
   <property name="name" value="top_10"/>
  </properties>
 </tile>
 <tile id="22" type="wall">
  <properties>
   <property name="name" value="top_11"/>
  </properties>
 </tile>
 <tile id="23" type="wall">
  <properties>
   <property name="name" value="top_12"/>
  </properties>
 </tile>
 <tile id="24" type="wall">
  <properties>
   <property name="name" value="top_13"/>
  </properties>
 </tile>
 <tile id="25" type="wall">
  <properties>
   <property name="name" value="top_14"/>
  </properties>
 </tile>
 <tile id="26" type="wall">
  <properties>
   <property name="name" value="top_15"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="name" value="corner_ne"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="name" value="corner_nw"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="name" value="corner_se"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="name" value="corner_sw"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="name" value="shadow"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="name" value="bones"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="name" value="rubble"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="name" value="cobweb"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="light" type="color" value="#ffffd9a0"/>
   <property name="name" value="candles"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="name" value="carpet_nw"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="name" value="carpet_n"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="name" value="carpet_ne"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="name" value="carpet_w"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="name" value="carpet_c"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="name" value="carpet_e"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="name" value="carpet_sw"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="name" value="carpet_s"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="name" value="carpet_se"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="name" value="cobweb_ne"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="name" value="grate"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="name" value="puddle"/>
  </properties>
 </tile>
 <tile id="48" type="wall">
  <properties>
   <property name="name" value="top_ne"/>
  </properties>
 </tile>
 <tile id="49" type="wall">
  <properties>
   <property name="name" value="top_nw"/>
  </properties>
 </tile>
 <tile id="50" type="wall">
  <properties>
   <property name="name" value="top_8_ne"/>
  </properties>
 </tile>
 <tile id="51" type="wall">
  <properties>
   <property name="name" value="top_2_nw"/>
  </properties>
 </tile>
 <tile id="52" type="wall">
  <properties>
   <property name="name" value="top_8_head"/>
  </properties>
 </tile>
 <tile id="53" type="wall">
  <properties>
   <property name="name" value="top_2_head"/>
  </properties>
 </tile>
 <tile id="54" type="wall">
  <properties>
   <property name="name" value="face_w"/>
  </properties>
 </tile>
 <tile id="55" type="wall">
  <properties>
   <property name="name" value="face_e"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Rooms" type="corner" tile="6">
   <wangcolor name="Floor" color="#70da54" tile="0" probability="1"/>
   <wangcolor name="Rock" color="#f2353f" tile="26" probability="1"/>
   <wangtile tileid="11" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="49" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="52" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="19" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="20" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="51" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="6" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="7" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="8" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="9" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="54" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
