"""Waves have spawn points, names, delays and events, and plug-ins start and reset fights."""

import pytest

from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.floors.enemy_selection import fit_enemy_budget
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import setting
from rhythm_dungeon.content.floors.transforms import Transform
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.plugins import Director
from rhythm_dungeon.plugins.checks import BadValueError
from rhythm_dungeon.ui.play.feedback.effects import format_words
from tests.helpers.room import Room, area, library, thing
from tests.helpers.tmx import at, tmx

ARENA = "@......1\n........\n2......."


def fight(waves, picture=ARENA, left=0, **legend):
    own = legend.pop("own", {})
    spawner = area("spawner", left, 0, 8 - left, 3, waves=waves, health=1, **own)
    points = {"1": thing("spawn_point", waves="1"), "2": thing("spawn_point", waves="the chief")}
    return Room(picture, spawner, **points | legend)


def events(room, moment):
    return [e for frame in room.frames for e in frame.events if e.moment == moment]


def test_each_wave_has_its_name_its_delay_its_spawn_point_and_its_events():
    room = fight("(3 beats): cultist; The Chief (7): golem; slime")
    while not room.beats_of("cleared"):
        room.wait_until(lambda: room.foes)
        room.let("careful", 200)
    begun, cleared = room.beats_of("wave"), room.beats_of("wave_cleared")
    portal_beats = room.loaded.rules.combat.portal_beats
    waits = [b - a - portal_beats for a, b in zip(begun, room.beats_of("appear"), strict=True)]
    assert waits == [3, 7, 2]
    assert [event.tile for event in events(room, "appear")][:2] == [(7, 0), (0, 2)]
    assert cleared == [*begun[1:], *room.beats_of("cleared")]
    for moment in ("wave", "wave_cleared"):
        named = [(event.amount, event.name) for event in events(room, moment)]
        assert named == [(1, None), (2, "The Chief"), (3, None)]


def test_a_wave_is_announced_by_its_name_or_else_by_its_number():
    [cue] = library().feedback.cues("wave", "The Chief")
    assert format_words(cue.words, "The Chief", 2) == "The Chief"
    assert format_words(cue.words, None, 2) == "Wave 2"


def test_enemies_that_outnumber_the_spawn_points_arrive_beside_them():
    room = fight("3 cultist; The Chief: golem")
    assert set(room.frame.portals) == {(7, 0), (6, 0), (7, 1)}


@pytest.mark.parametrize(
    ("waves", "cause"),
    [
        ("slime; The Cheif: golem", 'has no wave "the chief"; did you mean "The Cheif"?'),
        ("slime; The Chief (soon): golem", 'should give its delay as in "Name (8 beats): heavy"'),
        ("slime; The Chief (9999): golem", "waits longer than the limit of 1000 beats"),
        ("slime; The Chief:", 'the wave "The Chief" names no enemy after its colon'),
    ],
)
def test_a_mistake_in_the_waves_gets_one_error(waves, cause):
    with pytest.raises(InputError) as caught:
        fight(waves)
    [problem] = caught.value.problems
    assert cause in problem


def test_a_spawn_point_outside_its_arena_is_refused():
    with pytest.raises(InputError, match="is not on the floor of its spawner's arena"):
        fight("slime; The Chief: golem", left=3)


def test_a_generated_floor_keeps_a_rooms_headings_and_spawn_points(write):
    rows = ["#" * 11, *["#.........#"] * 7, "#" * 11]
    spawner = at(2, "spawner", 1, 1, (9, 7), name="pit", waves="2 any; Chief (5): 2 any")
    text = tmx(
        spawner, at(3, "spawn_point", 5, 4, waves="chief"), rows=rows, start=None, role="ordinary"
    )
    draft = FloorDraft()
    placed = draft.add_room(read_room(write("maps/rooms/a.tmx", text), library()), Transform())
    fit_enemy_budget(draft, 0, RngStream(Rng(0, 0), "test"))
    [spawner], [point] = map(placed.objects_of_class, ("spawner", "spawn_point"))
    assert (spawner.name, setting(spawner, "waves")) == ("pit", "any; Chief (5): any")
    assert setting(point, "spawner") == str(spawner.id)


def test_a_plug_in_starts_a_fight_from_afar_and_the_barriers_wait_for_the_hero():
    picture, barrier = "@.b.....\n..#.....\n..#.....", thing("barrier")
    room = fight("2 dummy", picture, left=3, b=barrier, own={"automatic": "false"})
    room.play("RRRR....LLLL")
    assert not room.beats_of("wave")
    director = Director(room.attempt.world, "test")
    [encounter] = director.encounters
    director.start_encounter(encounter.id)
    room.wait(4)
    assert (len(room.foes), director.encounters[0].wave) == (2, 1)
    assert not any(each.blocks for each in room.frame.things)
    room.play("RRR")
    assert any(each.blocks for each in room.frame.things)
    director.reset_encounter(encounter.id)
    room.wait(1)
    assert (room.foes, director.encounters) == ([], [encounter])
    assert not any(each.blocks for each in room.frame.things)
    with pytest.raises(BadValueError):
        director.start_encounter("nowhere")


def test_a_reset_arms_a_fight_that_was_cleared():
    room = fight("slime", "@.......\n........\n........")
    room.wait(3)
    room.let("careful", 100)
    room.wait(4)
    director = Director(room.attempt.world, "test")
    assert director.encounters[0].is_over
    director.reset_encounter(director.encounters[0].id)
    room.wait(1)
    assert len(room.beats_of("wave")) == 2
