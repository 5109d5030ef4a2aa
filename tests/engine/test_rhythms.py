"""Enemies, traps and actions keep to their rhythms, however the layers of settings give them."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.settings.layers import conflicts_among
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.frame_codec import decode_frames, encode_frames
from tests.helpers.room import BLIND, Room, area, enemy, library
from tests.helpers.tmx import at, properties, tmx

CORRIDOR = "@" + "." * 20 + "a"


@pytest.mark.parametrize(
    ("settings", "beats"),
    [
        ({"rhythm": "xx.x"}, [1, 3, 4, 5, 7, 8]),
        ({"rhythm": "| X.. | x. |"}, [3, 5, 8]),
        ({"rhythm": "x..", "offset_beats": 4}, [1, 4, 7]),
        ({"move_per_beats": 2, "offset_beats": 1}, [1, 3, 5, 7]),
        ({"move_per_beats": 2, "actions__pursue__rhythm": ".xx."}, [1, 2, 5, 6]),
        ({"move_per_beats": 3, "actions__pursue__offset_beats": 2}, [2, 5, 8]),
    ],
)
def test_an_enemy_steps_on_the_beats_of_its_rhythm_and_its_frames_say_which(settings, beats):
    room = Room(CORRIDOR, a=enemy(**settings))
    room.wait(8)
    assert room.step_beats("a") == beats
    *_, stored = decode_frames(encode_frames(room.frames))
    assert [n for n in range(1, 9) if stored.enemies[0].traits.rhythm.acts_on(n)] == beats


@pytest.mark.parametrize("difficulty", ["easy", "normal", "elite"])
@pytest.mark.parametrize(("rhythm", "offset"), [("x...", 0), ("x...", 1), ("..x..", 0)])
def test_an_attacks_blows_fall_on_its_rhythm_at_any_difficulty(difficulty, rhythm, offset):
    timed = {"actions__strike__rhythm": rhythm, "actions__strike__offset_beats": offset}
    room = Room("@...a", a=enemy(**timed), difficulty=difficulty)
    room.wait(60)
    swings = room.beats_of("swing", "a")
    assert len(swings) >= 4
    assert all(map(Rhythm(rhythm, offset).acts_on, swings))


def test_so_do_its_follow_ups():
    combo = {"actions__strike__attack": "quick_slash", "actions__strike__rhythm": "x.."}
    room = Room("@a", a=enemy(**combo))
    room.wait(45)
    swings = room.beats_of("swing", "a")
    assert len(swings) > 6
    assert {beat % 3 for beat in swings} == {0}


def test_a_dash_and_an_effect_fall_on_their_actions_rhythms():
    hop = "{to: {travel_tiles: 2}, by: dash, weight: 1, rhythm: .x.., when: [is_alert]}"
    room = Room("@....\n....a", changes=[f"enemies.cultist.actions.hop={hop}"], a="cultist")
    room.wait(12)
    assert room.beats_of("dash", "a") == [1, 5, 9]
    call = "{effect: taunt, weight: 1, duration_beats: 2, rhythm: x......}"
    room = Room("@#...\n.#..a", changes=[f"enemies.cultist.actions.call={call}"], a="cultist")
    room.wait(15)
    assert room.beats_of("taunt", "a") == [5, 12]


def firing_beats(room, tile):
    frames = ((f.beat, trap) for f in room.frames for trap in f.traps if trap.tile == tile)
    return [beat for beat, trap in frames if trap.stage == "firing"]


@pytest.mark.parametrize(
    ("changes", "own", "beats"),
    [
        ((), {"rhythm": "xx..."}, [5, 6, 10, 11]),
        ((), {"rhythm": "x...", "offset_beats": 1}, [5, 9]),
        (("traps.spikes.rhythm=x..x.",), {}, [5, 8, 10]),
        (("traps.spikes.rhythm=x..x.",), {"every_beats": 3}, [6, 9, 12]),
        (("traps.spikes.rhythm=x..x.", "traps.spikes.every_beats=6"), {}, [6, 12]),
        (("traps.spikes.offset_beats=3",), {}, [7, 11]),
    ],
)
def test_a_trap_fires_on_its_rhythm(changes, own, beats):
    room = Room(".@.", area("trap", 1, 0, 1, 1, kind="spikes", **own), changes=changes)
    room.wait(12)
    assert firing_beats(room, (1, 0)) == beats


@pytest.mark.parametrize("kind", ["spikes", "flames", "icicles", "geyser"])
def test_a_trap_with_its_own_rhythm_fires_on_those_beats_on_every_tile(kind):
    room = Room("@....\n.....", area("trap", 1, 0, 3, 1, kind=kind, rhythm="xx.x"))
    for trap in room.loaded.level.traps:
        assert [beat + 1 for beat in range(4) if trap.rhythm.acts_on(beat)] == [1, 2, 4]


def test_a_chequered_traps_halves_take_turns_however_often_its_rhythm_is_written_out():
    room = Room("@..", area("trap", 1, 0, 2, 1, kind="spikes", rhythm="x.x.", pattern="chequered"))
    room.wait(8)
    assert (firing_beats(room, (1, 0)), firing_beats(room, (2, 0))) == ([6, 8], [5, 7])


def test_a_trap_warns_for_long_enough_to_leave_all_the_tiles_that_fire_together():
    wave = area("trap", 1, 0, 9, 1, kind="flames", rhythm="xxx...", pattern="wave")
    assert {trap.warning_beats for trap in Room("@" + "." * 10, wave).loaded.level.traps} == {2}


def load(write, *packs, changes=()):
    for number, text in enumerate(packs):
        write(f"p{number}/data/a.yaml", text)
    return Library(Packs.including([Path(f"p{n}") for n in range(len(packs))]), changes)


WALTZ, SLOW = "bog: {extends: slime, rhythm: xx.}", "bog: {extends: slime, move_per_beats: 4}"


@pytest.mark.parametrize(
    ("packs", "changes", "rhythm"),
    [
        (["bog: {extends: golem, rhythm: xx.}"], [], "xx."),
        (["a: {extends: slime, rhythm: xx.}\nbog: {extends: a, Move per Beats: 2}"], [], "x."),
        (["golem: &a {move_per_beats: 2}\nbog: {extends: slime, <<: *a, rhythm: .x}"], [], ".x"),
        ([WALTZ, SLOW], [], "x..."),
        ([SLOW, WALTZ], [], "xx."),
        ([WALTZ], ["enemies.bog.move_per_beats=1"], "x"),
        ([SLOW], ["enemies.bog.rhythm=|x.|xx|"], "x.xx"),
        ([SLOW], ["enemies.bog.rhythm=... x"], "...x"),
        ([SLOW], ['enemies.bog.rhythm="x. x"', "enemies.slime.move_per_beats=5"], "x.x"),
    ],
)
def test_the_later_of_a_rhythm_and_an_interval_replaces_the_other(write, packs, changes, rhythm):
    assert load(write, *packs, changes=changes).kinds["bog"].timing == Rhythm(rhythm)


@pytest.mark.parametrize(
    ("template", "own", "rhythm"),
    [
        ({}, {"rhythm": "xx."}, "xx."),
        ({"move_per_beats": 3}, {"rhythm": "xx."}, "xx."),
        ({"rhythm": "xx."}, {"move_per_beats": 3}, "x.."),
        ({"rhythm": "xx."}, {"move_per_beats": ""}, "xx."),
    ],
)
def test_so_it_does_on_a_tiled_object_and_its_template(write, template, own, rhythm):
    write("t.tx", f'<template><object type="golem">{properties(template)}</object></template>')
    text = tmx(f'<object id="2" template="t.tx" x="48" y="32">{properties(own)}</object>')
    room = Room.on(build_level(read_map(write("a.tmx", text)), library()))
    assert room.frame.enemies[0].traits.rhythm == Rhythm(rhythm)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("slime:\n  rhythm: x-x-", '2: rhythm "x-x-" has "-" in it'),
        ("slime:\n  rhythm: ....", '2: rhythm "...." never acts'),
        ("slime:\n  rhythm: [x, x]", "2: rhythm should be one line of letters"),
        ("slime:\n  rhythm: " + "x." * 65, "is longer than the limit of 128 beats"),
        ("slime:\n  rhythm: |x.|x.|", "2: a rhythm that starts with | needs quotes"),
        ("slime:\n  move_per_beats: 2\n  rhythm: xx.", '3: rhythm "xx." is given together with'),
        ("slime:\n  steps: bishop", '2: steps "bishop" is unknown'),
        ("traps:\n  spikes: {rhythm: xx}", '2: rhythm "xx" never rests'),
        ("actions:\n  strike: {rhythm: 4}", '2: rhythm "4" has "4" in it'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_rhythm_gets_one_error_with_its_place(write, text, error):
    with pytest.raises(InputError) as raised:
        load(write, text)
    (problem,) = raised.value.problems
    assert problem.startswith("p0/data/a.yaml:")
    assert error in problem


def test_an_object_with_both_is_refused_and_an_offset_that_does_nothing_is_reported(write):
    def level(**own):
        return build_level(read_map(write("a.tmx", tmx(at(2, "slime", 3, 2, **own)))), library())

    with pytest.raises(InputError, match=r"object 2 .*together with move_per_beats"):
        level(rhythm="xx.", move_per_beats=2)
    (warning,) = level(offset_beats=1).warnings
    assert "offset_beats does nothing without a rhythm that has a rest" in warning


def test_two_files_of_a_pack_that_give_one_each_are_in_conflict(write):
    (conflict,) = conflicts_among([write("a.yaml", SLOW), write("b.yaml", WALTZ)])
    assert "rhythm is xx. here, which overrules move_per_beats 4 at a.yaml:1" in str(conflict)


def test_a_tuned_rhythm_is_in_step_with_beat_0():
    room = Room("@#" + "." * 9 + "a", a=enemy(idle="roam", move_per_beats=3, **BLIND))
    room.wait(5)
    room.tune("rhythm", "xx..", "a")
    room.wait(8)
    assert room.step_beats("a") == [3, 6, 8, 9, 12, 13]
