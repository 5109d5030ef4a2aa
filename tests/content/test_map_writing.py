"""A map that is written and read back plays and looks the same, and needs no other file."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rhythm_dungeon.content.files import Watch
from rhythm_dungeon.content.floors.assembly import floor_map
from rhythm_dungeon.content.floors.campaigns import campaign_floors
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.reader import read_map, read_map_text
from rhythm_dungeon.content.tiled.writer import tmx_text
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Masher
from rhythm_dungeon.picture.level_picture import tiles_picture
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from tests.helpers.required_programs import need
from tests.helpers.room import library
from tests.helpers.tmx import at, tmx
from tools.maps.compare_with_tiled import TOLERANCE, difference, render_with_tiled

NOWHERE = Path("no such folder/floor.tmx")
FLIPPED = ",".join(str(1 + n % 3 | n % 8 << 29) for n in range(12))
ODDITIES = f"""
<map orientation="orthogonal" renderorder="left-up" width="4" height="3" tilewidth="8"
     tileheight="8" backgroundcolor="#80102030">
 <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2">
  <tileoffset x="2" y="-1"/><image source="noise.png" trans="ff00ff"/>
  <tile id="1"><animation><frame tileid="5" duration="90"/><frame tileid="1" duration="90"/>
  </animation></tile>
 </tileset>
 <tileset firstgid="100" tilewidth="40" tileheight="40" objectalignment="center">
  <tile id="7" x="4" y="2" width="9" height="12"><image source="noise.png"/></tile>
 </tileset>
 <imagelayer name="i" offsetx="3" repeatx="1" opacity="0.5"><image source="noise.png"/></imagelayer>
 <group name="walls" tintcolor="#ff8040" offsety="2">
  <layer name="t" width="4" height="3"><data encoding="csv">{FLIPPED}</data></layer>
  <objectgroup name="o">
   <object id="1" gid="107" x="12" y="9" width="18" height="12" rotation="30"/>
   <object id="2" x="1" y="1" width="30" height="20"><text pixelsize="9" halign="right"
     color="#00ff00">a &lt;b&gt;</text></object>
   <object id="3" x="4" y="4" rotation="90"><polygon points="0,0 8,0 8,-8.5"/></object>
   <object id="4" x="4" y="4" width="9" height="5" rotation="-45" visible="0"><ellipse/></object>
  </objectgroup>
 </group>
</map>"""


def read_back(tiled):
    return read_map_text(tmx_text(tiled), NOWHERE)


def pixels(tiled, at_ms=0):
    picture = MapPicture(tiled)
    return Plane(picture.painters).draw(picture.whole_box, at_ms).tobytes()


def game(tiled):
    loaded = build_level(tiled, library())
    return [
        (f.player, f.awake, f.marks, f.things) for f in Attempt(loaded).play_out(Masher(loaded), 40)
    ]


def a_floor():
    return floor_map(library(), campaign_floors(library(), "descent")[5], 3, frozenset())


@pytest.mark.parametrize("level", [None, "starter", "dance_halls"])
def test_the_game_and_the_picture_are_the_same(level):
    tiled = read_map(Packs().level(level)) if level else a_floor()
    again = read_back(tiled)
    assert game(again) == game(tiled)
    assert pixels(again) == pixels(tiled)
    assert tmx_text(again) == tmx_text(read_back(again))


def test_a_map_whose_corner_is_not_at_0_0_keeps_its_place_and_size():
    tiled = replace(read_map(Packs().level("starter")), corner=(-2, -1))
    again = read_back(tiled)
    assert (again.corner, again.size, pixels(again)) == ((-2, -1), tiled.size, pixels(tiled))


def test_whatever_tiled_can_draw_survives(write, tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (40, 40, 4), np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    tiled = read_map(write("a.tmx", ODDITIES))
    pictures, again = [pixels(tiled, at_ms) for at_ms in (0, 100)], read_back(tiled)
    (tmp_path / "noise.png").unlink()
    assert [pixels(again, at_ms) for at_ms in (0, 100)] == pictures
    assert [layer.names for layer in again.layers] == [layer.names for layer in tiled.layers]
    shapes = ([e.shape for e in each.object_layers[0].objects] for each in (again, tiled))
    for ours, theirs in zip(*shapes, strict=True):
        assert ours.form == theirs.form
        assert np.allclose(ours.points, theirs.points, atol=1e-4)


def test_a_projects_defaults_are_written_out_and_no_file_is_read_back(write):
    members = '[{"name": "health", "type": "int", "value": 9}]'
    types = f'{{"propertyTypes": [{{"type": "class", "name": "slime", "members": {members}}}]}}'
    project = write("a.tiled-project", types)
    text = tmx_text(read_map(write("a.tmx", tmx(at(2, "slime", 3, 2)))))
    project.write_text("broken")
    with (watch := Watch()).recording():
        again = read_map_text(text, project.with_name("b.tmx"))
    assert again.object_layers[0].objects[1].properties == {"health": "9"}
    assert not again.faults
    assert not watch.has_read(project)


@pytest.mark.parametrize(
    ("text", "cause"), [(tmx(), "should stand alone"), ("", "not a whole"), ("<map", "not a whole")]
)
def test_stored_text_is_refused_if_it_is_damaged_or_names_a_file(text, cause):
    with pytest.raises(InputError, match=cause):
        read_map_text(text, NOWHERE)


def test_tiled_draws_an_exported_floor_as_we_do(write, tmp_path):
    need("tmxrasterizer")
    tiled = a_floor()
    theirs = render_with_tiled(write("floor.tmx", tmx_text(tiled)), tiled.layers, tmp_path)
    assert difference(tiles_picture(tiled), theirs) <= TOLERANCE
