"""A floor that version 0.1.0 stored keeps the walls and the traps that it was played with."""

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.frame_codec import compress
from rhythm_dungeon.game.recording import FloorRecord
from tests.helpers.tmx import TILESET, YARD, at, layer, tmx

FLOOR = {(x, y) for x in range(1, 7) for y in range(1, 4)}
BLANK_TILESET = (
    '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="0">'
    '<image source=""/><tile id="0"/></tileset>'
)
RUBBLE = ["........", ".o......", "...o....", "........", "........"]


def stored(text):
    text = text.replace(TILESET, BLANK_TILESET)
    return FloorRecord("Old", 0, (1, 1), None, "", compress(text), "", "").load_level(
        Library(Packs())
    )


def as_format_2(text):
    return text.replace("<map ", '<map floorformat="2" ')


def test_a_layer_that_was_scenery_stays_scenery():
    layers = layer("floor", YARD, ".#") + layer("walls", YARD, "#")
    text = tmx(layers=layers + layer("obstacles", RUBBLE, "o"))
    assert set(stored(text).level.terrain.open_tiles) == FLOOR
    with pytest.raises(InputError, match="in a wall"):
        stored(as_format_2(text))


def test_objects_block_just_the_tiles_that_they_did():
    text = tmx(at(2, "collision", 2, 1, (2, 1)), at(3, "wall", 4, 2, (2, 2)))
    walled = FLOOR - {(4, 2), (5, 2), (4, 3), (5, 3)}
    assert set(stored(text).level.terrain.open_tiles) == walled
    assert set(stored(as_format_2(text)).level.terrain.open_tiles) == walled - {(2, 1), (3, 1)}


@pytest.mark.parametrize("damage", ["3", "high"])
def test_a_property_that_was_ignored_still_is(damage):
    old = stored(tmx(at(2, "trap", 3, 2, kind="spikes", damage=damage, every_beats=6)))
    trap = old.rules.placed_traps[2]
    assert (trap.damage, trap.every_beats) == (old.rules.traps["spikes"].damage, 6)
