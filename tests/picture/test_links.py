"""One list of links serves `render`, the overlay and the runes that a player sees."""

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.picture.level_picture import annotated_picture
from rhythm_dungeon.picture.links import SIGNAL_COLOUR, Link, level_links, rune_numbers, shown_links
from rhythm_dungeon.picture.machine_art import machine_sprite
from tests.helpers.room import library
from tests.helpers.tmx import YARD, at, layer, tmx


@pytest.fixture
def load(write):
    return lambda *objects, **more: build_level(
        read_map(write("a.tmx", tmx(*objects, **more))), library()
    )


def test_links_reach_objects_layers_and_far_ends_with_their_notes(load):
    rug = [*YARD[:2], "#...rrr#", *YARD[3:]]
    loaded = load(
        at(2, "lever", 2, 1, targets="3, rug", delay_beats=2, for_beats=8),
        at(3, "gate", 6, 3, needs_all="true"),
        at(4, "teleporter", 1, 3, to=1),
        layers=layer("floor", YARD, ".") + layer("walls", YARD, "#") + layer("rug", rug, "r"),
    )
    assert [(link.start, link.end, link.note) for link in level_links(loaded)] == [
        ((2, 1), (6, 3), "after 2, for 8, needs all"),
        ((2, 1), (5, 2), 'layer "rug", after 2, for 8'),
        ((1, 3), (1, 1), ""),
    ]


def test_a_player_is_shown_through_a_loop_of_relays_and_no_trigger(load):
    loaded = load(
        at(2, "lever", 2, 1, targets=3),
        at(3, "trigger", 3, 1, when="signal", targets="3, 4"),
        at(4, "gate", 6, 3),
        at(5, "trigger", 4, 1, targets=4),
    )
    assert shown_links(loaded, level_links(loaded)) == [Link(2, 4, (2, 1), (6, 3))]


def test_only_pieces_that_do_the_same_share_a_rune(load):
    loaded = load(
        *(at(id_, "plate", id_, 1, targets=gate) for id_, gate in ((2, 8), (3, 8), (4, 9))),
        *(at(id_, "teleporter", id_ - 3, 3, to=to) for id_, to in ((5, 6), (6, 5), (7, 5))),
        at(8, "gate", 6, 1),
        at(9, "gate", 6, 3),
    )
    assert rune_numbers(loaded, level_links(loaded)) == {2: 0, 3: 0, 4: 1, 5: 2, 6: 2, 7: 3}


@pytest.mark.parametrize(("size", "sprite"), [((3, 1), "gate"), ((1, 3), "gate_side")])
def test_a_gate_is_drawn_along_its_line(load, size, sprite):
    level = load(at(2, "gate", 2, 1, size)).level
    assert {machine_sprite(thing, level) for thing in level.things} == {f"things/{sprite}"}


def test_render_draws_a_line_from_a_lever_to_its_gate(load):
    def is_line_between(**values):
        picture = annotated_picture(load(at(2, "lever", 2, 2, **values), at(3, "gate", 6, 2)))
        return picture.getpixel((4 * 32, 2 * 32 + 16))[:3] == SIGNAL_COLOUR

    assert is_line_between(targets=3)
    assert not is_line_between()
