"""Levers, plates and triggers send signals, and gates and the older classes answer them."""

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.equipment import Kit
from tests.helpers.random_wiring import play_at_random
from tests.helpers.room import BLIND, Room, area, enemy, route, thing

GATE = thing("gate")
STILL = {"movement": "static", "health": 1, **BLIND}


def lever(**properties):
    return thing("lever", **{"targets": "G", **properties})


def plate(**properties):
    return thing("plate", **{"targets": "G", **properties})


def trigger(*box, **properties):
    return area("trigger", *box, **{"targets": "G", **properties})


def open_beats(room, letter="G"):
    return [
        frame.beat
        for frame in room.frames
        if all(each.opened for each in frame.things if each.id in room.ids[letter])
    ]


@pytest.mark.parametrize(
    ("properties", "moves", "beats"),
    [
        ({}, "L.L.L", [1, 2, 5]),
        ({"once": True}, "L.L.L", [1, 2, 3, 4, 5]),
        ({"delay_beats": 2}, "LL....", [3]),
        ({"for_beats": 3}, "L.....", [1, 2, 3]),
        ({"for_beats": 3}, "L.L....", [1, 2, 3, 4, 5]),
        ({"for_beats": 2, "once": True}, "L..L..", [1, 2]),
        ({"for_beats": 2, "delay_beats": 3}, "L......", [4, 5]),
    ],
)
def test_a_lever_blocks_and_works_its_gate(properties, moves, beats):
    room = Room("L@.G", L=lever(**properties), G=GATE)
    room.play(moves)
    assert open_beats(room) == beats
    assert room.player.tile == (1, 0)


def test_a_timed_lever_shows_the_beats_that_are_left_and_springs_back():
    room = Room("L@.G", L=lever(for_beats=3), G=GATE)
    room.play("L...")
    left = [frame.signals.beats_left(room.ids["L"][0], frame.beat) for frame in room.frames]
    assert left == [0, 3, 2, 1, 0]
    assert open_beats(room, "L") == [1, 2, 3]


def test_a_thrown_weapon_pulls_a_lever_across_a_pit():
    room = Room("G@.__L", L=lever(), G=GATE)
    room.play("RT....")
    assert len(room.beats_of("lever")) == 1
    assert room.frame.beat in open_beats(room)


@pytest.mark.parametrize(("properties", "beats"), [({}, [1, 2]), ({"for_beats": 2}, [1, 2, 3])])
def test_a_plate_signals_while_it_is_stood_on(properties, beats):
    room = Room("@p..G", p=plate(**properties), G=GATE)
    room.play("R.R...")
    assert open_beats(room) == beats


@pytest.mark.parametrize(("kind", "presses"), [("cultist", True), ("wraith", False)])
def test_a_walker_presses_a_plate_and_a_flyer_does_not(kind, presses):
    room = Room("@.e.G", area("plate", 2, 0, 1, 1, targets="G"), e=enemy(kind, **STILL), G=GATE)
    assert bool(open_beats(room)) == presses


@pytest.mark.parametrize(("needs_all", "beats"), [(False, [1, 2, 3]), (True, [2])])
def test_a_target_answers_any_of_its_sources_or_waits_for_all(needs_all, beats):
    room = Room("a@b.G", a=lever(), b=lever(), G=thing("gate", needs_all=needs_all))
    room.play("LRLR")
    assert open_beats(room) == beats


def test_a_wide_gate_waits_to_shut_until_all_of_it_is_free():
    gate = area("gate", 2, 0, 1, 2, named="G")
    room = Room("@p..\n....", gate, p=plate())
    room.play("RRD.RL")
    assert room.beats_of("gate") == [1, 5]
    assert room.player.tile == (3, 1)


def test_a_gate_can_be_seen_through_but_not_walked_or_shot_through():
    room = Room("@.G..a", G=GATE, a=enemy("archer", detection="sight", facing="left"))
    room.wait(20)
    assert room.beats_of("alert")
    assert not room.beats_of("hurt")
    assert room["a"].tile[0] > 2


@pytest.mark.parametrize(
    ("when", "beats"),
    [
        ("enter", range(2, 15)),
        ("start", range(15)),
        ("verse", range(4)),
        ("chorus", range(4, 8)),
        ("break", range(8, 15)),
        ("song_end", range(12, 15)),
    ],
)
def test_a_trigger_signals_on_its_occasion(when, beats):
    song = SongForm(
        loop_beats=40, sections=((0, Section.VERSE), (1, Section.CHORUS), (2, Section.BREAK))
    )
    drawn = trigger(2, 0, 1, 1, when=when)
    room = Room("@...G", drawn, G=GATE, song=song, properties={"par_bars": 3})
    room.play("RRLL" + "." * 10)
    assert open_beats(room) == list(beats)
    assert bool(room.beats_of("section")) == (when in ("verse", "chorus", "break"))


def test_a_trigger_that_is_a_target_works_only_while_it_is_signalled():
    room = Room("L@..G", trigger(2, 0, 1, 1, named="T"), L=lever(targets="T"), G=GATE)
    room.play("RLLR")
    assert open_beats(room) == [4]


def test_a_loop_of_signals_takes_a_beat_for_each_trigger():
    first = trigger(0, 0, 1, 1, when="signal", named="a", targets="b, G", for_beats=1)
    second = trigger(0, 0, 1, 1, when="signal", named="b", targets="a", for_beats=1)
    room = Room("L@..G", first, second, L=lever(targets="a", for_beats=1), G=GATE)
    room.play("L......")
    assert open_beats(room) == [2, 4, 6]


def test_doors_that_open_one_another_stop():
    a, b = thing("door", targets="b"), thing("door", targets="a, G", locked=True)
    room = Room("@a.b.G", a=a, b=b, G=GATE)
    room.play("R..")
    assert room.beats_of("open") == [1, 1]
    assert open_beats(room) == [1, 2, 3]


def test_a_signalled_chest_spills_what_it_holds():
    room = Room("L@....C", L=lever(targets="C"), C=thing("chest", item="bomb", locked=True))
    room.play("L")
    assert [(t.item, t.tile) for t in room.frame.things if t.role == "item"] == [("bomb", (5, 0))]


def test_an_enemy_signals_as_it_dies_and_wakes_at_a_signal():
    room = Room("@e..G.s", e=enemy(targets="G, s", **STILL), s=enemy(**BLIND), G=GATE)
    room.play(".R.")
    assert open_beats(room) == [2, 3]
    assert room.beats_of("alert", "s") == [2]


def test_a_hidden_enemy_comes_once_through_a_portal_and_signals_only_when_it_dies():
    hidden = enemy(hidden=True, targets="G", **STILL)
    room = Room("L@h.G", L=lever(targets="h"), h=hidden, G=GATE)
    assert not room.frame.enemies
    room.play("L")
    assert room.frame.portals == ((2, 0),)
    room.play("LL......")
    assert len(room.beats_of("appear")) == 1
    assert not open_beats(room)
    room.play("R")
    assert open_beats(room) == room.beats_of("died") == [10]


def test_a_cleared_trigger_waits_for_all_of_its_enemies_but_those_that_it_brings():
    room = Room(
        "a@b.G\n.h...",
        trigger(0, 0, 3, 2, when="cleared"),
        trigger(0, 0, 3, 2, when="cleared", targets="h"),
        a=enemy(**STILL),
        b=enemy(**STILL),
        h=enemy(hidden=True, **STILL),
        G=GATE,
    )
    room.play("L.R......")
    assert len(room.beats_of("appear")) == 1
    assert not open_beats(room)
    room.play("D")
    assert open_beats(room) == [10]


def test_a_fight_trigger_locks_the_player_in_until_its_enemies_are_dead():
    drawn = trigger(2, 0, 3, 1, when="fight")
    room = Room("@G..e", drawn, e=enemy(**STILL), G=thing("gate", open=True))
    room.play("RRLRR")
    assert open_beats(room) == [0, 1, 5]


def test_a_spawner_that_is_a_target_waits_for_its_signal_and_signals_when_cleared():
    spawner = area("spawner", 1, 0, 4, 2, waves="cultist", named="S", targets="G", health=1)
    room = Room("L@...G\n#....#", spawner, L=lever(targets="S"), G=GATE)
    room.play("....L")
    assert room.beats_of("wave") == [5]
    room.wait_until(lambda: room.foes)
    room.let("careful")
    room.play("..")
    assert open_beats(room)[0] == room.beats_of("cleared")[0] + 1


@pytest.mark.parametrize("waits", [False, True])
def test_a_spawner_can_wait_for_the_enemies_placed_in_its_arena(waits):
    spawner = area("spawner", 0, 0, 4, 1, waves="slime", waits_for_placed=waits, **STILL)
    room = Room("e@..", spawner, area("spawn_point", 2, 0, 1, 1), e=enemy(**STILL))
    room.play("......R.L")
    assert room.beats_of("cleared") == [9 if waits else 7]


@pytest.mark.parametrize("off", [False, True])
def test_a_signal_stops_or_starts_a_trap_and_a_mark_that_is_shown_still_falls(off):
    trap = thing("trap", kind="spikes", rhythm="xxx.", off=off)
    room = Room("L@t.", L=lever(targets="t"), t=trap)
    room.play(".......L....")
    assert room.beats_of("trap") == ([10, 12] if off else [5, 6, 8, 9])


def test_a_signal_lights_a_light():
    lamp = thing("light", off=True, radius_tiles=1)
    room = Room("L@..........i", L=lever(targets="i"), i=lamp, properties={"dark": True})
    room.play("LL")
    assert [(12, 0) in frame.sight.visible for frame in room.frames] == [False, True, False]


def test_data_can_send_a_signal_and_hear_one():
    triggers = "[{on: hurt, do: {signal: G}}, {on: gate, do: {announce: heard}}]"
    room = Room("@e.G", e=enemy(triggers=triggers, **STILL | {"health": 5}), G=GATE)
    room.play(".R.")
    assert open_beats(room) == [2, 3]
    assert room.beats_of("custom") == [2]


@pytest.mark.parametrize(
    ("settings", "properties", "walks"),
    [({}, {}, True), ({"idle": "static"}, {}, False), ({}, {"patrols": False}, False)],
)
def test_an_enemy_on_a_route_patrols_unless_it_is_told_not_to(settings, properties, walks):
    guard = enemy(**BLIND, **settings)
    room = Room("@#e...", route((2, 0), (5, 0)), e=guard, properties=properties)
    room.wait(6)
    assert bool(room.step_beats("e")) == walks


def test_a_prediction_works_the_pieces_as_the_beat_does():
    picture = "Lp@e....\n........\n........\n.......G"
    legend = {"L": lever(for_beats=2), "p": plate(delay_beats=1), "e": enemy(targets="G", **STILL)}
    room = Room(picture, G=thing("gate", needs_all=True), kit=Kit(), **legend)
    predictor = Predictor(room.loaded.level, room.loaded.rules)
    for letter in "RLLIILR":
        predicted = predictor.after(room.frame, Command(letter))
        room.play(letter)
        assert predicted.signals == room.frame.signals
        assert set(predicted.things) == set(room.frame.things)
    assert open_beats(room) == [3, 4, 6, 7]


@pytest.mark.parametrize("seed", range(12))
def test_the_rules_hold_on_random_wired_maps(seed):
    play_at_random(seed, beats=40)
