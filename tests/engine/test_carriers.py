"""Conveyors, teleporters and blocks move bodies without ever stacking them or hiding a blow."""

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.snapshot import restore, snapshot
from tests.helpers.room import Room, area, enemy, thing

BLOCK = thing("block")
STILL = enemy("dummy")


def belt(left, top, width, height, facing, **settings):
    return area("conveyor", left, top, width, height, facing=facing, **settings)


def pads(*tiles):
    """Draws teleporters that each lead to the next, and the last to the first."""

    def draw(sketch):
        first = sketch.place("boundary", tiles[0], {}) + 1
        for number, tile in enumerate(tiles):
            sketch.place("teleporter", tile, {"to": first + (number + 1) % len(tiles)})

    return draw


def blocks(room):
    return sorted(each.tile for each in room.frame.things if each.role == "block" and each.blocks)


def hero_trail(room):
    return [frame.player.tile[0] for frame in room.frames]


RING = (
    belt(0, 0, 2, 1, "right"),
    belt(1, 0, 1, 2, "down"),
    belt(0, 1, 2, 1, "left"),
    belt(0, 0, 1, 2, "up"),
)


def test_a_belt_carries_the_hero_on_its_rhythm_and_lets_go_at_its_end():
    room = Room("@....", belt(0, 0, 3, 1, "right", rhythm="x.", offset_beats=1))
    room.wait(7)
    assert hero_trail(room) == [0, 1, 1, 2, 2, 3, 3, 3]
    assert room.beats_of("carried", "@") == [1, 3, 5]


@pytest.mark.parametrize(("facing", "trail"), [("right", [0, 2, 4, 5]), ("left", [0, 0, 0, 0])])
def test_a_step_and_the_belt_add_up(facing, trail):
    room = Room("@.....", belt(1, 0, 3, 1, facing))
    room.play("RRR")
    assert hero_trail(room) == trail


@pytest.mark.parametrize("end", "#_+")
def test_a_belt_holds_the_hero_against_what_ends_it(end):
    room = Room(f"@.{end}.", belt(0, 0, 2, 1, "right"))
    room.wait(3)
    assert hero_trail(room) == [0, 1, 1, 1]


def test_a_belt_carries_the_hero_to_the_exit():
    room = Room("@.>", belt(0, 0, 2, 1, "right"))
    room.wait(2)
    assert room.frame.outcome == "won"


def test_a_full_belt_moves_as_one_and_stops_as_one():
    room = Room("a@ba..#", belt(0, 0, 6, 1, "right"), a=STILL, b=BLOCK)
    room.wait(1)
    assert ([a.tile[0] for a in room.all("a")], blocks(room)) == ([1, 4], [(3, 0)])
    room.wait(3)
    assert ([a.tile[0] for a in room.all("a")], room.player.tile) == ([2, 5], (3, 0))


def test_a_full_ring_turns_and_lets_nobody_in():
    room = Room("ab@\ncd.", *RING, belt(2, 0, 1, 1, "left"), a=STILL, b=BLOCK, c=STILL, d=STILL)
    room.wait(4)
    assert room.trail("a") == [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    assert (blocks(room), room.player.tile) == ([(1, 0)], (2, 0))


def test_belts_that_meet_head_on_swap_nobody_and_stack_nobody():
    belts = belt(0, 0, 2, 1, "right"), belt(2, 0, 2, 1, "left")
    room = Room("@..a", *belts, a=STILL)
    room.wait(3)
    assert (room.player.tile, room["a"].tile) == ((1, 0), (2, 0))
    room = Room(".@.a", belt(1, 0, 1, 1, "right"), belt(3, 0, 1, 1, "left"), a=STILL)
    room.wait(2)
    assert (room.player.tile, room["a"].tile) == ((2, 0), (3, 0))


def test_flyers_are_neither_carried_nor_sent():
    flyer = enemy("dummy", flies=True)
    room = Room("a.b..@", belt(0, 0, 1, 1, "right"), pads((2, 0), (4, 0)), a=flyer, b=flyer)
    room.wait(2)
    assert (room["a"].tile, room["b"].tile) == ((0, 0), (2, 0))


def test_a_large_body_rides_only_while_it_is_wholly_on_a_belt_and_fits_no_teleporter():
    large = enemy("dummy", size=2)
    room = Room(
        "......@\n.......\n.......",
        belt(0, 0, 3, 2, "right"),
        pads((2, 0), (5, 1)),
        area("enemy", 0, 0, 2, 2, **large[1]),
    )
    room.wait(4)
    assert room.foes[0].tile == (2, 0)


def test_an_enemy_stands_firm_through_its_attack():
    room = Room("@....\ns....", belt(0, 1, 5, 1, "right", rhythm="..x"), s="soldier")
    room.wait(2)
    assert room.beats_of("windup", "s")
    assert room["s"].tile == (0, 1)


@pytest.mark.parametrize("facing", ["left", "right", "up", "down"])
@pytest.mark.parametrize("steps", ["orthogonal", "king"])
def test_a_slow_hunter_gets_across_a_fast_belt(facing, steps):
    hunter = enemy("cultist", move_per_beats=3, steps=steps)
    picture = ".......\n#.....#\n@.....h\n#.....#\n......."
    room = Room(picture, belt(2, 0, 3, 5, facing), h=hunter)
    room.wait_until(lambda: room["h"].tile[0] <= 1, most=60)


def test_belts_lead_a_hunter_in_circles_only_for_a_while():
    belts = belt(2, 0, 1, 1, "right"), belt(2, 1, 1, 1, "up")
    room = Room("......\n...h..\n......\n@.....", *belts, h=enemy("cultist", move_per_beats=3))
    assert room.wait_until(lambda: room.beside_player("h"), most=64) > 32


def test_a_belt_into_a_trap_leaves_a_beat_to_step_off():
    trap = area("trap", 2, 0, 1, 1, kind="spikes", rhythm="......x.")
    for moves, wounds in (("", [6]), ("R", [])):
        room = Room("@...", belt(0, 0, 2, 1, "right", rhythm="x", offset_beats=0), trap)
        room.play("LLL.." + (moves or "."))
        assert room.beats_of("hurt", "@") == wounds


def test_a_pair_of_teleporters_sends_once_for_each_visit():
    room = Room("@.#..", pads((1, 0), (3, 0)))
    room.play("R..RL.")
    assert hero_trail(room) == [0, 3, 3, 3, 4, 1, 1]
    assert room.beats_of("teleported", "@") == [1, 5]


def test_a_belt_feeds_a_teleporter_which_waits_until_its_far_end_is_free():
    room = Room("ab.#..@", belt(0, 0, 2, 1, "right"), pads((2, 0), (5, 0)), a=STILL, b=BLOCK)
    room.wait(3)
    assert (blocks(room), room["a"].tile) == ([(5, 0)], (2, 0))


def test_two_on_a_pair_of_teleporters_do_not_swap():
    room = Room("a#b#@", pads((0, 0), (2, 0)), a=STILL, b=STILL)
    room.wait(2)
    assert (room["a"].tile, room["b"].tile) == ((0, 0), (2, 0))


def test_the_hero_shoves_an_enemy_off_the_far_end_or_else_is_not_sent():
    def one_way(sketch):
        sketch.place("teleporter", (1, 0), {"to": sketch.place("teleporter", (3, 0), {})})

    room = Room("@.#a.", one_way, a=STILL)
    room.play("R")
    assert (room.player.tile, room["a"].tile) == ((3, 0), (4, 0))
    room = Room("@.#a#", one_way, a=STILL)
    room.play("R.")
    assert (room.player.tile, room["a"].tile) == ((1, 0), (3, 0))


def test_a_teleporter_waits_for_a_blow_at_its_far_end_to_fall():
    trap = area("trap", 3, 0, 1, 1, kind="spikes", rhythm="......x.")
    room = Room("@.#..", pads((1, 0), (3, 0)), trap)
    room.play("....R..")
    assert (room.beats_of("teleported"), room.beats_of("hurt")) == ([6], [])


def test_the_hero_pushes_a_block_through_a_teleporter_and_follows_it():
    room = Room("@b.#...", pads((2, 0), (4, 0)), b=BLOCK)
    room.play("R")
    assert blocks(room) == [(4, 0)]
    room.play("R")
    assert (room.player.tile, blocks(room)) == ((4, 0), [(5, 0)])


def test_a_step_pushes_a_block():
    room = Room("@b..", b=BLOCK)
    room.play("RRR")
    assert (hero_trail(room), blocks(room)) == ([0, 1, 2, 2], [(3, 0)])
    assert room.beats_of("bump") == [3]


@pytest.mark.parametrize("beyond", "#ba+>")
def test_a_block_does_not_move_into_anything(beyond):
    room = Room(f"@b{beyond}.", a=STILL, b=BLOCK)
    room.play("R")
    assert (room.player.tile, blocks(room)[0]) == ((0, 0), (1, 0))


def test_a_block_is_not_pushed_into_a_reserved_tile():
    room = Room("##h\n@b.\n...", b=BLOCK, h=enemy("cultist", move_per_beats=1))
    assert room["h"].next == (2, 1)
    room.play("R")
    assert (blocks(room), room["h"].tile) == ([(1, 1)], (2, 1))


def test_a_snapshot_and_a_prediction_know_who_has_just_arrived():
    room = Room("@b.#....", pads((2, 0), (4, 0)), belt(5, 0, 2, 1, "right", rhythm="x."), b=BLOCK)
    predictor = Predictor(room.loaded.level, room.loaded.rules)
    for letter in "RIRIIRLL":
        foreseen = predictor.after(room.frame, Command(letter))
        room.play(letter)
        assert (foreseen.player.tile, set(foreseen.things)) == (
            room.player.tile,
            set(room.frame.things),
        )
        world = restore(snapshot(room.attempt.world), room.loaded.level, room.loaded.rules)
        assert world.teleported == room.attempt.world.teleported


@pytest.mark.parametrize(("off", "trail"), [(False, [0, 1, 1, 1]), (True, [0, 0, 1, 2])])
def test_a_signal_stops_or_starts_a_belt(off, trail):
    drawn = belt(0, 0, 4, 1, "right", off=off, named="belt")
    room = Room("a....\n@L...", drawn, a=STILL, L=thing("lever", targets="belt"))
    room.play("R..")
    assert [x for x, _ in room.trail("a")] == trail


def test_a_block_holds_a_plate_down():
    room = Room("@bp#\n..g.", b=BLOCK, p=thing("plate", targets="g"), g=thing("gate"))
    room.play("RDRR")
    assert room.player.tile == (3, 1)


def test_each_pull_of_a_lever_brings_a_block_back():
    room = Room("L@b..", b=BLOCK, L=thing("lever", targets="b"))
    for _ in range(2):
        room.play("RRLL")
        assert blocks(room) == [(4, 0)]
        room.play("L")
        assert blocks(room) == [(2, 0)]


def test_a_recalled_block_waits_until_its_tile_is_free():
    room = Room("@b..\n.L..", b=BLOCK, L=thing("lever", targets="b"))
    room.play("RD.")
    assert blocks(room) == [(2, 0)]
    room.play("L")
    assert blocks(room) == [(1, 0)]


def test_a_block_fills_a_pit_and_leaves_it_again_when_it_is_recalled():
    room = Room("L@b_.", b=BLOCK, L=thing("lever", targets="b"))
    room.play("RRR")
    assert (room.player.tile, blocks(room)) == ((4, 0), [])
    room.play("LLLL")
    assert (blocks(room), room.frame.terrain_changes) == ([(2, 0)], ())


def test_a_belt_drops_a_block_into_a_pit():
    room = Room("@b._.", belt(1, 0, 2, 1, "right"), b=BLOCK)
    room.play("..RRR")
    assert (room.player.tile, room.beats_of("block_sunk")) == ((4, 0), [2])
