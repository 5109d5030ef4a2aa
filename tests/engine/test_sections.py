"""The song's sections change how a level plays, and its end brings a prize or pursuers."""

import random

import pytest

from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.orders import SetSong
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script
from tests.helpers.manual import follow
from tests.helpers.room import Room, area, enemy, library, thing

SONG = SongForm(4, 32, ((2, Section.CHORUS), (4, Section.BREAK), (6, Section.VERSE)))
"""The chorus is on beats 8 to 15, and the break on beats 16 to 23."""
BREAK = SongForm(4, 16, ((0, Section.BREAK), (3, Section.VERSE)))
FOLLOWS = {"follows_song": "true"}
HALL = "@" + "." * 30 + "a"
ENDS = {"par_bars": "2", "song_end.prize": "encore", "song_end.prize_gold": "30"}
PURSUED = {"par_bars": "1", "song_end.pursuer": "timekeeper", "song_end.every_bars": "2"}


def test_a_chorus_quickens_walkers_from_its_first_beat_to_its_last():
    room = Room(HALL, a=enemy(move_per_beats=2), song=SONG, properties=FOLLOWS)
    room.wait(20)
    assert room.step_beats("a") == [2, 4, 6, 8, 10, 11, 12, 14, 15, 16, 18, 20]


def test_rhythms_that_march_together_still_do_when_quickened():
    same = [Rhythm("x."), Rhythm("x.x."), Rhythm(".x", 1), Rhythm("x.x.x.", 2)]
    assert {each.quickened(50) for each in same} == {Rhythm("x.xx")}
    assert Rhythm("x..").quickened(100) == Rhythm("x")


def test_a_level_that_does_not_ask_is_unaffected():
    room = Room(HALL, a=enemy(move_per_beats=2), song=SONG)
    room.wait(20)
    assert room.step_beats("a") == list(range(2, 21, 2))
    assert not room.beats_of("section_coming")


def test_each_change_is_announced_a_bar_ahead():
    room = Room("@", song=SONG, properties=FOLLOWS)
    room.wait(24)
    told = [(f.beat, e.moment, e.name) for f in room.frames for e in f.events]
    assert told == [
        (start + early, moment, name)
        for start, name in ((8, "chorus"), (16, "break"), (24, "verse"))
        for early, moment in ((-4, "section_coming"), (0, "section"))
    ]


@pytest.mark.parametrize(("waits", "gold", "sees"), [(6, 10, 0), (7, 20, 4), (15, 10, 0)])
def test_a_chorus_doubles_gold_and_lights_the_floor(waits, gold, sees):
    coins, dark = thing("item", kind="coins"), FOLLOWS | {"dark": "true"}
    room = Room("@.c" + "." * 20, c=coins, song=SONG, properties=dark)
    room.play("." * waits + "R")
    assert room.player.gold == gold
    furthest = max(x for x, y in room.frame.sight.visible if y == 0)
    assert furthest == 1 + room.loaded.rules.hero.sight_tiles + sees


def test_traps_rest_in_a_break():
    room = Room("@.t", t=thing("trap", kind="spikes"), song=SONG, properties=FOLLOWS)
    room.wait(28)
    assert room.beats_of("trap") == [8, 12, 24, 28]


def test_a_dozing_guard_lets_the_hero_sneak_by_and_wakes_with_the_verse():
    guard = enemy(detection_radius=6, idle="roam")
    room = Room("@......\n.......\n...a...", a=guard, song=BREAK, properties=FOLLOWS)
    room.play("RRRRRR")
    assert (room["a"].stance, room["a"].traits.detection_radius) == ("dozing", 1)
    assert not room.step_beats("a")
    room.wait(6)
    assert room.beats_of("alert") == [12]


def test_a_dozing_guard_notices_a_hero_beside_it_and_then_stays_up():
    room = Room("@..a", a=enemy("skeleton"), song=BREAK, properties=FOLLOWS)
    room.play("RR..")
    assert room.beats_of("alert") == [2]
    assert room["a"].stance != "dozing"


def test_any_setting_can_differ_by_section_and_comes_back():
    settings = {"during.Chorus.rhythm": "x", "during.chorus.health": 6, "health": 3}
    room = Room(HALL, a=enemy(move_per_beats=4, **settings), song=SONG)
    room.wait(20)
    assert room.step_beats("a") == [4, *range(8, 17), 20]
    assert [room.frames[beat].enemies[0].health for beat in (4, 10, 20)] == [3, 6, 3]
    assert room.beats_of("section_coming") == [4, 12, 20]


def test_a_marked_blow_falls_as_marked_though_its_settings_end():
    changes = (
        "enemies.skeleton.actions.sweep.attack.windup_beats=9",
        "enemies.skeleton.during.chorus.actions.sweep.attack=stab",
    )
    room = Room("@a", a="skeleton", song=SONG, changes=changes)
    room.wait(15)
    assert room.beats_of("swing")[0] == 9
    assert [room.frames[beat].awake[0].traits.overlay for beat in (8, 14)] == ["", "chorus"]


def test_a_trap_takes_its_kinds_and_its_own_section_settings():
    trap = thing("trap", kind="spikes", **{"during.chorus.damage": 2, "during.break.rests": "true"})
    changes = ("traps.spikes.during.chorus.rhythm=.x",)
    room = Room("@t", t=trap, song=SONG, changes=changes)
    room.play("R" + "." * 23)
    wounds = [(f.beat, e.amount) for f in room.frames for e in f.events if e.moment == "hurt"]
    assert wounds == [(9, 2), (11, 2), (13, 2), (15, 2), (24, 1)]


def test_an_enemy_can_be_tuned_in_the_middle_of_a_section():
    room = Room(HALL, a=enemy(move_per_beats=4), song=SONG)
    room.wait(9)
    room.tune("during.chorus.move_per_beats", 1, "a")
    room.wait(11)
    assert room.step_beats("a") == [4, 8, *range(11, 17), 20]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ("enemies.slime.during.chorus.size=2", "size cannot change in play"),
        ("enemies.slime.during.chorus.during.break.health=2", "during cannot change in play"),
        ("enemies.slime.during.chorsu.health=2", 'did you mean "chorus"'),
        ("enemies.slime.during.chorus.helth=2", 'did you mean "health"'),
        ("enemies.slime.during.chorus=2", "should be a mapping"),
        ("traps.spikes.during.break.every_beats=1", "should be at least 2"),
    ],
)
def test_a_bad_section_setting_is_reported_where_it_was_written(change, error):
    with pytest.raises(InputError, match=error) as raised:
        library(change)
    assert [problem.split(": ")[0] for problem in raised.value.problems] == [f"--set {change}"]


def test_a_section_setting_needs_its_links_too():
    with pytest.raises(InputError, match='idle "waypoint" needs a route'):
        Room("@.a", a=enemy(**{"during.break.idle": "waypoint"}))


def test_a_brain_can_ask_for_the_section_and_the_beat_of_the_bar():
    changes = ("enemies.cultist.actions.pursue.when=[in_chorus, on_downbeat]",)
    room = Room(HALL, a="cultist", song=SONG, changes=(*changes, "enemies.cultist.commitment=0"))
    room.wait(20)
    assert room.step_beats("a") == [9, 13]


@pytest.mark.parametrize(("waits", "health", "gold"), [(7, 3, 30), (8, 1, 0)])
def test_the_prize_waits_until_the_song_ends(waits, health, gold):
    room = Room("@>", properties=ENDS, god=False, kit=Kit(health=1), song=SongForm())
    room.play("." * waits)
    assert room.frame.song_is_over == (not gold)
    room.play("R")
    assert (room.frame.outcome, room.player.health, room.player.gold) == ("won", health, gold)


def test_a_change_of_song_keeps_the_par_and_cannot_undo_the_end():
    room = Room("@>", properties=ENDS)
    room.attempt.order(SetSong(SongForm(3, 9)))
    room.wait(9)
    assert room.beats_of("song_end") == [9]
    room.attempt.order(SetSong(SongForm(7, 14)))
    room.play("R")
    assert not room.beats_of("prize")


def test_pursuers_come_through_portals_behind_the_hero_up_to_their_limit():
    room = Room("." * 8 + "@" + "." * 8 + ">", properties=PURSUED)
    room.wait(4)
    assert room.frame.portals == ((3, 0),)
    room.wait(30)
    assert room.beats_of("appear") == [6, 14]
    assert room.beats_of("hurt", "@")


def test_a_flying_pursuer_reaches_a_hero_on_an_island():
    room = Room("..._@_...", properties=PURSUED)
    room.wait(20)
    assert room.beats_of("hurt", "@")


def test_standing_on_a_portal_only_moves_it():
    room = Room("@.", properties=PURSUED)
    room.play("....R.....")
    assert [body.tile for body in room.frame.enemies] == [(0, 0)]


def test_a_pursuer_can_be_killed_but_pays_nothing():
    settings = PURSUED | {"song_end.pursuer": "skeleton", "grows": "true"}
    room = Room("@....", properties=settings)
    room.wait(8)
    room.play("R" * 12)
    assert room.beats_of("died")
    assert (room.player.gold, room.player.experience) == (0, 0)


@pytest.mark.parametrize("waits", [6, 9, 12])
def test_a_bot_leaves_when_it_is_pursued(waits):
    rows = "\n".join(["@" + "." * 19, "." * 20, "." * 19 + ">"])
    room = Room(rows, properties=PURSUED | {"grows": "true"}, god=False)
    room.wait(waits)
    room.let("careful", 60)
    assert room.frame.outcome == "won"


def test_a_bot_gets_past_a_pursuer_that_bars_a_corridor():
    room = Room("@.......>", properties=PURSUED | {"song_end.max_pursuers": "1"})
    room.wait(6)
    room.let("careful", 40)
    assert room.frames[6].enemies[0].tile == (5, 0)
    assert room.frame.outcome == "won"


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_a_pursuers_blow_is_marked_two_beats_ahead(difficulty):
    room = Room("@...", properties=PURSUED, difficulty=difficulty)
    room.wait(14)
    first = room.beats_of("hurt", "@")[0]
    marks = [[m.in_beats for m in room.frames[first - n].marks if m.tile == (0, 0)] for n in (1, 2)]
    assert marks == [[1], [2]]


@pytest.mark.parametrize(("rows", "unblockable"), [("@...", False), (".@.......", True)])
def test_the_timekeepers_blow_can_be_guarded_only_where_there_is_no_way_out(rows, unblockable):
    room = Room(rows, properties=PURSUED | {"song_end.max_pursuers": "1"})
    room.wait(24)
    assert {mark.unblockable for frame in room.frames for mark in frame.marks} == {unblockable}


SECTION_SETTINGS = {
    "move_per_beats": [1, 3],
    "steps": ["diagonal", "knight"],
    "movement": ["static", "wander", "repelled"],
    "detection": ["area", "sight"],
    "detection_radius": [0, 9],
    "health": [1, 9],
    "contact.range_tiles": [1, 2],
    "actions.{}": ["null"],
    "actions.{}.weight": [0, 2],
    "actions.{}.rhythm": ["x.", "..x"],
    "actions.extra.attack": ["stab", "fireball", "heavy_charge"],
}


def random_song(draw):
    bar = draw.choice([2, 3, 4])
    sections = tuple((start, draw.choice(list(Section))) for start in range(6))
    return SongForm(bar, 6 * bar - draw.randrange(2), sections, bar * draw.randrange(3))


def random_fight(draw):
    rows = [["."] * 11 for _ in range(7)]
    rows[3][5], legend = "@", {}
    kinds = [name for name, kind in library().kinds.items() if kind.size == 1]
    spots = draw.sample([(x, y) for x in (0, 3, 7, 10) for y in (0, 2, 6)], 6)
    for letter, (x, y) in zip("abcdef", spots, strict=True):
        kind, settings = draw.choice(kinds), {"detection_radius": draw.choice([3, 20])}
        for section in draw.sample(list(Section), draw.randrange(3)):
            key = draw.choice(list(SECTION_SETTINGS))
            name = key.format(draw.choice(list(library().kinds[kind].actions)))
            settings[f"during.{section}.{name}"] = draw.choice(SECTION_SETTINGS[key])
        rows[y][x], legend[letter] = letter, enemy(kind, **settings)
    trap = {"during.chorus.rhythm": "xx.", "during.verse.warning_beats": draw.randint(1, 4)}
    return Room(
        "\n".join(map("".join, rows)),
        area("detection_area", 0, 0, 11, 7),
        area("trap", 4, 2, 2, 2, kind=draw.choice(["spikes", "flames"]), **trap),
        properties=draw.choice([{}, FOLLOWS]) | PURSUED | {"par_bars": "8", "wake_tiles": "4"},
        difficulty=draw.choice(["easy", "normal", "elite"]),
        song=random_song(draw),
        **legend,
    )


def play_a_random_fight(seed):
    draw = random.Random(seed)
    room = random_fight(draw)
    for command in Script("".join(draw.choices("UDLR" * 3 + "....NSEWHG", k=50))).commands:
        if draw.random() < 0.03:
            room.attempt.order(SetSong(random_song(draw)))
        room.step(command)
    return room


@pytest.mark.parametrize("seed", range(12))
def test_no_song_or_section_setting_breaks_the_rules_or_a_snapshot(seed):
    room = play_a_random_fight(seed)
    twin = FrameBuilder(restore(snapshot(room.attempt.world), room.loaded.level, room.loaded.rules))
    assert twin.frame().enemies == room.frame.enemies
    frame = room.frame
    room.step(None)
    assert room.attempt.step_back().enemies == frame.enemies


def test_the_manuals_examples_run_without_a_warning(tmp_path):
    results = follow("sections.md", tmp_path)
    assert [(result.code, result.err) for result in results.values()] == [(0, "")] * 2


def test_a_section_can_be_taken_out_of_a_kind_again():
    given = "enemies.slime.during.chorus.health=2"
    assert library(given).kinds["slime"].under("chorus").health == 2
    assert not library(given, "enemies.slime.during.chorus=null").kinds["slime"].overlays
