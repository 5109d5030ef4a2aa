"""Bosses enter on a downbeat, follow their song, and answer what the hero has done."""

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.errors import InputError
from tests.helpers.room import Room, area, enemy, library, thing

ARENA = """
    ...........
    ...........
    ...........
    ...........
    ...@.a.....
    ...........
    ...........
    ...........
    ...........
"""
SECTIONS = ((0, Section.VERSE), (4, Section.CHORUS), (8, Section.BREAK))
SONG, WALTZ = SongForm(4, 40, SECTIONS), SongForm(3, 30, SECTIONS)
QUEEN_SLAIN = {"deed slew frost_queen": 1}


def arena(kind, song=SONG, **options):
    start = area("trigger", 0, 0, 11, 9, when="start", targets="a")
    return Room(ARENA, start, a=enemy(kind, hidden="true"), song=song, **options)


def boss_of(room):
    return next(each for each in room.attempt.world.enemies.values() if each.size > 1)


def said(room):
    return [(f.beat, e.name) for f in room.frames for e in f.events if e.moment == "say"]


def minions(room):
    return [body.traits.kind for body in room.frame.enemies if body.size == 1]


def figures(room):
    """Returns the boss's unblockable attacks, by the section in which each lands."""
    found = {}
    for frame in room.frames:
        for body in (body for body in frame.enemies if body.size > 1):
            begun = [e for e in frame.events if e.moment == "windup" and e.who == body.id]
            if begun and any(mark.unblockable and mark.by == body.id for mark in frame.marks):
                section = frame.song.section(frame.beat + begun[0].amount)
                found.setdefault(section.value, set()).add(body.action)
    return found


def king_in_movement(movement, **kit):
    room = arena("cinder_king", kit=Kit(**kit))
    room.wait(beats=4)
    boss_of(room).health = {2: 40, 3: 10}[movement]
    room.wait(beats=8)
    return room


@pytest.mark.parametrize(("song", "beat"), [(SONG, 4), (WALTZ, 3)])
def test_a_boss_enters_on_a_downbeat_and_marks_nothing_while_it_poses(song, beat):
    room = arena("bellringer", song)
    room.wait(beats=beat + 1)
    assert room.beats_of("entrance") == [beat]
    assert not any(frame.marks for frame in room.frames)


@pytest.mark.parametrize(
    ("kind", "song", "expected"),
    [
        ("bellringer", SONG, {"verse": {"toll"}, "chorus": {"changes"}, "break": {"rest"}}),
        ("broodmother", SONG, {"verse": {"web"}, "chorus": {"leap"}}),
        ("frost_queen", WALTZ, {"verse": {"box_step"}, "chorus": {"pirouette"}}),
    ],
)
def test_each_section_has_its_figure_and_is_announced_and_the_break_is_open(kind, song, expected):
    room, bar = arena(kind, song), song.beats_per_bar
    room.wait(beats=10 * bar - 3)
    assert figures(room) == expected
    assert [beat for beat, _ in said(room)] == [bar, 3 * bar, 7 * bar, 9 * bar]
    in_break = room.frames[8 * bar + 1 : 9 * bar + 1]
    assert {body.stance for f in in_break for body in f.enemies if body.size > 1} == {"open"}


def test_the_queen_ices_the_floor_for_the_chorus_and_calls_her_partners():
    room = arena("frost_queen", WALTZ)
    room.wait(beats=25)
    icy = [frame.beat for frame in room.frames if frame.terrain_changes]
    assert (icy, minions(room)) == (list(range(9, 24)), ["courtier"] * 2)


def test_a_bosses_death_takes_its_minions_and_is_remembered_on_later_floors():
    brood = Room(
        ARENA.replace("@.a", ".@a"),
        a="broodmother",
        changes=["hero.damage=99"],
        song=SongForm(sections=((0, Section.BREAK),)),
    )
    brood.wait(beats=7)
    assert minions(brood) == ["broodling"] * 3
    brood.play("R")
    assert not brood.frame.enemies
    assert kit_of(brood.attempt.world).tallies == {"deed slew broodmother": 1}


def test_a_bargain_is_remembered_on_later_floors():
    room = Room("@s", s=thing("shrine", kind="toll_stone"))
    room.play("RP")
    assert kit_of(room.attempt.world).tallies == {"deed bargain": 1}


@pytest.mark.parametrize(
    ("tallies", "line", "chorus"),
    [({}, "the nest", "leap"), (QUEEN_SLAIN, "the ballroom", "pirouette")],
)
def test_the_kings_second_movement_quotes_the_route(tallies, line, chorus):
    room = king_in_movement(2, tallies=tallies)
    room.wait(beats=16)
    assert f"Second movement: {line}." in dict(said(room)).values()
    assert figures(room)["chorus"] == {chorus}


@pytest.mark.parametrize(("bargains", "count"), [(0, 0), (1, 1), (4, 2)])
def test_bargains_come_due(bargains, count):
    room = king_in_movement(2, tallies={"deed bargain": bargains})
    assert minions(room) == ["skeleton"] * count


@pytest.mark.parametrize(("rescued", "count"), [((), 0), (("bard",), 1), (tuple("abc"), 2)])
def test_freed_prisoners_fight_the_king(rescued, count):
    room = arena("cinder_king", kit=Kit(rescued=rescued))
    room.wait(beats=4)
    assert [body.is_friend for body in room.frame.enemies[1:]] == [True] * count
    room.wait(beats=24)
    assert (boss_of(room).health < boss_of(room).full_health) == bool(count)


def test_the_king_has_an_answer_of_its_own_to_each_family_of_relics():
    relics = {
        item.family: name for name, item in library().own_rules.items.items() if item.is_relic
    }
    rooms = [king_in_movement(3, items=(name,)) for name in relics.values()]
    assert len({kind for room in rooms for kind in minions(room)}) == len(relics)
    assert not minions(king_in_movement(3))


def test_spreading_needs_a_picture_or_an_end():
    with pytest.raises(InputError, match="needs either `tiles` or `ends: true`"):
        library("enemies.slime.triggers={on: hurt, do: {spread: ice}}")


def test_a_slide_ends_when_its_ice_is_taken_away():
    triggers = (
        "[{on: level_start, do: {spread: ice, tiles: xxxxxx@}},"
        " {on: alert, do: {spread: ice, ends: true}}]"
    )
    skater = enemy("cultist", movement="static", detection_radius=4, triggers=triggers)
    room = Room("@......a", a=skater)
    room.play("R..")
    assert (room.player.tile, room.frame.terrain_changes, room.frame.slides) == ((3, 0), (), ())
    room.play("L")
    assert room.player.tile == (2, 0)
