"""Any setting can differ by a boss's phase, and one enemy can have a difficulty of its own."""

from itertools import pairwise

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.errors import InputError
from tests.helpers.room import Room, area, enemy, library

CHIEF = """
enemies:
  chief:
    extends: cultist
    health: 6
    movement: static
    phase_percents: [84, 67]
    actions:
      strike: {attack: {cooldown_beats: 6}}
      roar:
        effect: {type: roar, attack: {extends: shock_wave, knockback_tiles: 0}}
        weight: 2
        when: [pending_roar]
"""


def pack(tmp_path, *lines):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.yaml").write_text(CHIEF + "".join(f"    {line}\n" for line in lines))
    return (tmp_path,)


def next_phase(room):
    phase = room["a"].phase
    room.play("R")
    room.wait_until(lambda: room["a"].phase > phase)
    room.wait(3)


def swing_gap(room):
    start = room.frame.beat
    room.wait(24)
    swings = [beat for beat in room.beats_of("swing", "a") if beat > start]
    return min(later - earlier for earlier, later in pairwise(swings))


def test_each_phase_goes_over_those_before_it_and_a_section_over_the_phase(tmp_path):
    packs = pack(
        tmp_path,
        "during:",
        "  Phase 3: {tint: red}",
        "  phase_2: {tint: gold, title: Angry Chief, actions: {strike: {attack: {damage: 3}}}}",
        "  chorus: {tint: cyan}",
    )
    song = SongForm(sections=((20, Section.CHORUS),), loop_beats=400)
    room, seen = Room("@a", a="chief", packs=packs, song=song), []
    for step in (lambda _: None, next_phase, next_phase, lambda room: room.wait(50)):
        step(room)
        room.wait(10)
        blows = [
            e.amount for f in room.frames for e in f.events if (e.moment, e.who) == ("hurt", 0)
        ]
        seen.append((room["a"].traits.tint, room["a"].traits.title, blows[-1]))
    angry = [(tint, "Angry Chief", 3) for tint in ("gold", "red", "cyan")]
    assert seen == [(None, "Chief", 1), *angry]
    world = room.attempt.world
    assert snapshot(restore(snapshot(world), world.level, room.loaded.rules)) == snapshot(world)


@pytest.mark.parametrize(
    ("line", "quicker"),
    [
        ("", [1, 2]),
        ("phase_haste_beats: 2", [2, 4]),
        ("phase_haste_beats: 0", [0, 0]),
        ("during: {phase_2: {extra_cooldown_beats: -3}}", [3, 3]),
    ],
)
def test_a_boss_quickens_as_its_old_or_its_new_setting_says(tmp_path, line, quicker):
    room = Room("@a", a="chief", packs=pack(tmp_path, line))
    first, gaps = swing_gap(room), []
    for _ in quicker:
        next_phase(room)
        gaps.append(swing_gap(room))
    assert [first - gap for gap in gaps] == quicker


def test_one_objects_phase_is_its_own_and_announces_no_sections():
    boss = enemy("boss", during__phase_2__tint="red", phase_haste_beats=5)
    room = Room("@...a.\n......", a=boss)
    own = {name.split("(")[0]: e for name, e in room.loaded.rules.enemies.items() if "(" in name}
    later = own["boss"].overlays["phase_2"]
    assert (later.tint, later.extra_cooldown_beats, own["swarm"].overlays) == ("red", -5, {})
    assert (room.loaded.level.sections, room.loaded.warnings) == ({}, ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("during: {phase_1: {tint: red}}", "is how the fight begins"),
        ("during: {phaze_2: {tint: red}}", 'did you mean "phase_2"?'),
        ("during: {phase_2: {size: 2}}", "size cannot change in play"),
        ("during: {phase_2: {health: 0}, chorus: {tint: red}}", "should be at least 1"),
        ("phase_haste_beats: -1", "should be a whole number from 0"),
        ("difficulty: elit", 'did you mean "elite"?'),
    ],
)
def test_a_mistake_gets_one_error(tmp_path, line, cause):
    with pytest.raises(InputError) as caught:
        library(packs=pack(tmp_path, line))
    [problem] = caught.value.problems
    assert ("a.yaml:14" in problem, cause in problem) == (True, True), problem


def test_a_phase_that_never_comes_gets_a_warning(tmp_path):
    changes = ("enemies.imp.phase_percents=[50]", "enemies.imp.during.phase_2.tint=red")
    loaded = library(*changes, packs=pack(tmp_path, "during: {phase_4: {tint: red}}"))
    assert [line.split("warning: ")[1] for line in loaded.warnings()] == [
        "imp: during.phase_2 never holds without an action that has a `roar`",
        "chief: during.phase_4 never holds without 3 phase_percents",
    ]


def blows(room, letter):
    events = ((f.beat, e) for f in room.frames for e in f.events)
    return [
        (beat, e.amount) for beat, e in events if e.moment == "hurt" and e.by in room.ids[letter]
    ]


def test_an_enemy_plays_by_its_own_difficulty_beside_one_that_has_the_games():
    room = Room("a@b", a=enemy("golem", difficulty="elite"), b=enemy("golem"))
    assert (room["a"].health, room["b"].health) == (5, 4)
    assert (room["a"].traits.difficulty, room["b"].traits.difficulty) == ("elite", None)
    room = Room("a@b", a=enemy(difficulty="easy"), b=enemy(), difficulty="elite")
    room.wait(8)
    assert (blows(room, "a"), blows(room, "b")) == ([(2, 1)], [(1, 2), (4, 2), (7, 2)])


def test_an_elite_in_a_normal_game_still_signs_two_beats_ahead():
    room = Room("@a", a=enemy(difficulty="elite"))
    room.wait(2)
    assert blows(room, "a") == [(2, 2)]


def test_a_spawner_passes_its_difficulty_on():
    room = Room("@.....", area("spawner", 0, 0, 6, 1, waves="golem", difficulty="hard"))
    room.wait(2)
    assert [body.health for body in room.foes] == [5]


@pytest.mark.parametrize(("own", "attackers"), [({}, 2), ({"difficulty": "hard"}, 3)])
def test_a_group_has_the_tokens_of_its_hardest_member(own, attackers):
    token = {"actions__strike__attack__token": "true"}
    room = Room(".b.\na@b\n.b.", a=enemy(**token, **own), b=enemy(**token))
    assert len(room.frame.tokens) == attackers
