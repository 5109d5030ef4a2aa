<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ballroom" tilewidth="16" tileheight="16" tilecount="112" columns="8">
 <image source="ballroom.png" width="128" height="224"/>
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
 <tile id="2" probability="0.06">
  <properties>
   <property name="name" value="floor_2"/>
  </properties>
 </tile>
 <tile id="3" probability="0.06">
  <properties>
   <property name="name" value="floor_3"/>
  </properties>
 </tile>
 <tile id="4" probability="0.06">
  <properties>
   <property name="name" value="floor_4"/>
  </properties>
 </tile>
 <tile id="5" probability="0.06">
  <properties>
   <property name="name" value="floor_5"/>
  </properties>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="face_0"/>
  </properties>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="face_1"/>
  </properties>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="face_2"/>
  </properties>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="light" type="color" value="#ffa0d0f0"/>
   <property name="name" value="face_torch"/>
  </properties>
  <animation>
   <frame tileid="9" duration="170"/>
   <frame tileid="62" duration="170"/>
   <frame tileid="63" duration="170"/>
  </animation>
 </tile>
 <tile id="10" type="wall">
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
   <property name="light" type="color" value="#ff6890b0"/>
   <property name="name" value="candles"/>
  </properties>
  <animation>
   <frame tileid="35" duration="170"/>
   <frame tileid="75" duration="170"/>
   <frame tileid="76" duration="170"/>
  </animation>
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
  <animation>
   <frame tileid="47" duration="170"/>
   <frame tileid="77" duration="170"/>
   <frame tileid="78" duration="170"/>
  </animation>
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
 <tile id="56" type="wall">
  <properties>
   <property name="name" value="face_low_0"/>
  </properties>
 </tile>
 <tile id="57" type="wall" probability="0.2">
  <properties>
   <property name="name" value="face_low_1"/>
  </properties>
 </tile>
 <tile id="58" type="wall" probability="0.07">
  <properties>
   <property name="name" value="face_low_banner"/>
  </properties>
 </tile>
 <tile id="59" type="wall" probability="0.14">
  <properties>
   <property name="light" type="color" value="#ffa0d0f0"/>
   <property name="name" value="face_low_torch"/>
  </properties>
  <animation>
   <frame tileid="59" duration="170"/>
   <frame tileid="60" duration="170"/>
   <frame tileid="61" duration="170"/>
  </animation>
 </tile>
 <tile id="60" type="wall">
  <properties>
   <property name="name" value="face_low_torch.1"/>
  </properties>
 </tile>
 <tile id="61" type="wall">
  <properties>
   <property name="name" value="face_low_torch.2"/>
  </properties>
 </tile>
 <tile id="62" type="wall">
  <properties>
   <property name="name" value="face_torch.1"/>
  </properties>
 </tile>
 <tile id="63" type="wall">
  <properties>
   <property name="name" value="face_torch.2"/>
  </properties>
 </tile>
 <tile id="64" type="wall">
  <properties>
   <property name="name" value="face_3"/>
  </properties>
 </tile>
 <tile id="65" type="wall">
  <properties>
   <property name="light" type="color" value="#ff408890"/>
   <property name="name" value="face_4"/>
  </properties>
 </tile>
 <tile id="66" type="wall">
  <properties>
   <property name="name" value="face_pillar"/>
  </properties>
 </tile>
 <tile id="67" type="wall">
  <properties>
   <property name="name" value="face_spout"/>
  </properties>
  <animation>
   <frame tileid="67" duration="170"/>
   <frame tileid="68" duration="170"/>
   <frame tileid="69" duration="170"/>
  </animation>
 </tile>
 <tile id="68" type="wall">
  <properties>
   <property name="name" value="face_spout.1"/>
  </properties>
 </tile>
 <tile id="69" type="wall">
  <properties>
   <property name="name" value="face_spout.2"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="name" value="end_w"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="name" value="end_e"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="name" value="shadow_w"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="name" value="shadow_nw"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="name" value="shadow_corner"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="name" value="candles.1"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="name" value="candles.2"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="name" value="puddle.1"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="name" value="puddle.2"/>
  </properties>
 </tile>
 <tile id="79" probability="0.06">
  <properties>
   <property name="name" value="floor_6"/>
  </properties>
 </tile>
 <tile id="80" probability="0.06">
  <properties>
   <property name="name" value="floor_7"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="name" value="floor_path"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="name" value="weeds"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="name" value="scraps"/>
  </properties>
 </tile>
 <tile id="84" type="wall">
  <properties>
   <property name="name" value="top_worn_0"/>
  </properties>
 </tile>
 <tile id="85" type="wall">
  <properties>
   <property name="name" value="top_worn_1"/>
  </properties>
 </tile>
 <tile id="86" type="wall">
  <properties>
   <property name="name" value="top_worn_2"/>
  </properties>
 </tile>
 <tile id="87" type="wall">
  <properties>
   <property name="name" value="top_worn_3"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="name" value="emblem_nw"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="name" value="emblem_n"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="name" value="emblem_ne"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="name" value="emblem_w"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="name" value="emblem_c"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="name" value="emblem_e"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="name" value="emblem_sw"/>
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="name" value="emblem_s"/>
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="name" value="emblem_se"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="name" value="fade_1"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="name" value="fade_2"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="name" value="fade_3"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="name" value="fade_4"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="name" value="fade_5"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="name" value="fade_6"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="name" value="fade_7"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="name" value="fade_8"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="name" value="fade_9"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="name" value="fade_10"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="name" value="fade_11"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="name" value="fade_12"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="name" value="fade_13"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="name" value="fade_14"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="name" value="fade_15"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Rooms" type="corner" tile="56">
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
   <wangtile tileid="56" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="57" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="59" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="58" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="54" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
