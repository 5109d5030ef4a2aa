"""A dark level shows what is in view, and remembers what has been seen."""

import random
from textwrap import dedent

import numpy as np
import pytest
from pydantic import TypeAdapter

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.shadowcasting import in_line_of_sight
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.frame import FieldOfView
from tests.helpers.room import BLIND, Room, enemy, thing

DARK = {"dark": True}
TWO_ROOMS = """
    #########
    #...#...#
    #..@+...#
    #...#...#
    #########
"""


def drawn(room, region):
    ground = room.loaded.level.terrain.open_tiles
    rows = ("".join("o" if cell else "-" for cell in row) for row in region.cut_to(ground))
    return "\n".join(rows)


def test_a_lit_level_has_no_sight():
    assert Room("@.").frame.sight is None


def test_a_shut_door_hides_the_next_room_and_every_wall_of_this_one_shows():
    room = Room(TWO_ROOMS, properties=DARK)
    assert drawn(room, room.frame.sight.visible) == "\n".join(["ooooo----"] * 5)
    room.play("R")
    assert (7, 2) in room.frame.sight.visible


def test_what_was_seen_is_remembered():
    room = Room("@" + "." * 19, properties=DARK)
    room.play("R" * 10)
    assert drawn(room, room.frame.sight.visible) == "---" + "o" * 15 + "--"
    assert drawn(room, room.frame.sight.seen) == "o" * 18 + "--"


def test_nothing_is_seen_between_corners_that_touch():
    room = Room("@.#..\n..#..\n##...\n.....", properties=DARK)
    assert drawn(room, room.frame.sight.visible) == dedent("""\
        ooo--
        ooo--
        oo---
        -----""")


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_symmetric(seed):
    draw = random.Random(seed)
    clear = Region(np.array([[draw.random() > 0.25 for _ in range(12)] for _ in range(12)]))
    views = {tile: in_line_of_sight(clear, tile, 7) for tile in clear}
    assert all(eye in views[tile] for eye, view in views.items() for tile in view)
    assert sum(map(len, views.values())) > 10 * len(views)


def test_a_light_shows_its_surroundings_from_afar_but_not_through_a_door():
    light = thing("light", radius_tiles=1)
    room = Room("@...........l...", l=light, properties=DARK)
    assert drawn(room, room.frame.sight.visible) == "oooooooo---ooo--"
    room = Room("@........+..l...", l=light, properties=DARK)
    assert drawn(room, room.frame.sight.visible) == "oooooooo--------"


def test_a_lantern_sees_further_and_a_map_knows_the_rest():
    room = Room("@" + "." * 13, properties=DARK, kit=Kit(items=("lantern", "map")))
    assert (len(room.frame.sight.visible), len(room.frame.sight.seen)) == (11, 14)


def test_enemies_are_shown_in_view_and_when_they_threaten_from_the_dark():
    idle, alert = enemy(**BLIND), enemy(movement="static")
    room = Room("@.a.........b.c", a=idle, b=alert, c=idle, properties=DARK)
    assert room.frame.sight.shown == (room["a"].id, room["b"].id)


def test_a_sight_can_be_stored():
    sight, stored = Room(TWO_ROOMS, properties=DARK).frame.sight, TypeAdapter(FieldOfView)
    assert stored.validate_json(stored.dump_json(sight)) == sight
