"""Each enemy has a pattern: the right moves beat it unhurt, and other moves get hurt."""

from typing import NamedTuple

import pytest

from rhythm_dungeon.engine.world.equipment import Kit
from tests.helpers.beginner_bot import dance
from tests.helpers.room import Room, enemy, library


class Lesson(NamedTuple):
    middle: str
    """This is the middle row of an open hall."""
    damage: int
    """The hero deals this much damage, which suits the zone in which the enemy is met."""
    right: str
    wrong: dict[str, str]


LESSONS = {
    "skeleton": Lesson("@a", 1, "RL.RR.R", {"aside": "RU", "before the backswing": "RLR"}),
    "hound": Lesson("@...a", 1, "URD.D.D", {"standing": ".."}),
    "sporecap": Lesson("@a", 2, "R.R.LRR", {"out too soon": "R..L", "staying in": "R...."}),
    "spider": Lesson("@...a", 2, "URRRRDLDRLDRLHRR", {"backing away": "LL", "guarding": ".G"}),
    "toad": Lesson("@..a", 2, "RR.LL.L.RRLL", {"one step": "U..", "guarding": "..G"}),
    "beetle": Lesson("@.a", 2, "ULD.D", {"backing away": "L."}),
    "imp": Lesson("@...a", 3, "RURRRRRDDLRDGD", {"running straight": "UUU"}),
    "wraith": Lesson("@a", 3, "...LRR.R", {"flinching": ".U", "freezing": "...."}),
    "sentry": Lesson("@a", 3, "R.U.DR", {"too early": "U..", "back too soon": "R.UD"}),
    "mummy": Lesson("@.a", 1, "RRL.RRL.RR", {"one strike too many": "RR."}),
    "gargoyle": Lesson("@.a", 1, "..RL.RR.RL.RR", {"aside": "...U"}),
    "cave_crab": Lesson("@a", 1, "RL.RRL..R", {"aside": "RU", "standing": "R.."}),
    "belle": Lesson("@a", 1, "R.R.RL.RR", {"aside": "R.R..U"}),
    "beau": Lesson("@.a", 1, "RU.DR.RU.DR", {"backing away": ".L."}),
    "marble_knight": Lesson("@a", 1, "RL.RR.RL.RR", {"standing": "R."}),
    "marble_bishop": Lesson("@a", 1, "RL.RR.R", {"on its diagonal": "U......"}),
    "penguin": Lesson("@..a", 1, "U..DL.LRLL", {"backing away": "L.."}),
    "tin_drummer": Lesson("@a", 1, "RL.RRL.RRL.RR", {"standing": "R."}),
}


def hall(middle):
    return "\n".join(f"....{row}".ljust(18, ".") for row in ["", "", "", middle, "", "", ""])


def wounds(room):
    return room.beats_of("hurt", "@")


def classroom(kind):
    lesson = LESSONS[kind]
    return Room(hall(lesson.middle), a=kind, changes=[f"hero.damage={lesson.damage}"])


@pytest.mark.parametrize("kind", LESSONS)
def test_the_right_dance_wins_unhurt(kind):
    room = classroom(kind)
    room.play(LESSONS[kind].right)
    assert (len(room.frame.enemies), wounds(room)) == (0, [])


@pytest.mark.parametrize(
    ("kind", "mistake"), [(kind, name) for kind, lesson in LESSONS.items() for name in lesson.wrong]
)
def test_a_wrong_dance_is_hurt(kind, mistake):
    room = classroom(kind)
    room.play(LESSONS[kind].wrong[mistake])
    assert wounds(room)


@pytest.mark.parametrize("kind", LESSONS)
def test_mashing_is_hurt(kind):
    room = Room(hall("@.......a"), a=kind, changes=[f"hero.damage={LESSONS[kind].damage}"])
    room.let("masher", beats=40)
    assert wounds(room)


@pytest.mark.parametrize(("moves", "hurt"), [("UUU", [3]), ("UUL", [])])
def test_a_hound_catches_a_runner_but_not_one_who_turns(moves, hurt):
    room = Room(
        """
        ......
        .....a
        ......
        .@....
        """,
        a="hound",
    )
    room.play(moves)
    assert wounds(room) == hurt


def test_a_spider_runs_in_on_a_webbed_player_and_bites():
    room = Room(hall("@..a"), a="spider")
    room.wait(beats=6)
    assert room.beats_of("bound") == [2]
    assert "run_in" in {frame.enemies[0].action for frame in room.frames}
    assert wounds(room) == [2, 6]


def test_a_toad_clears_a_pit_and_lands_where_the_player_stood():
    room = Room("..@_a", a="toad")
    room.play("LL.")
    assert (room["a"].tile, wounds(room)) == ((2, 0), [])


def test_a_beetle_charges_only_along_a_row_or_a_column_and_its_horn_blocks():
    room = Room("@...\n..a.", a="beetle")
    assert room["a"].action == "pursue"
    room = Room("@a", a="beetle")
    room.play("RG")
    assert (room.beats_of("blocked", "a"), room.beats_of("staggered", "a")) == ([1], [2])
    assert (room["a"].health, wounds(room)) == (4, [])


def test_a_bomb_is_seen_to_fly_and_hurts_once():
    room = Room(hall("@...a"), a="imp")
    room.wait(beats=3)
    (bomb,) = room.frames[1].missiles
    assert (bomb.sprite, bomb.next, wounds(room)) == ("ember", room.player.tile, [2])


def test_a_wraith_blinks_to_a_side_that_the_player_is_not_facing():
    room = Room(hall("@....a"), a="wraith")
    room.wait(beats=1)
    assert room.beats_of("teleport") == [1]
    assert room.beside_player("a")
    assert room["a"].tile[1] <= room.player.tile[1]


def test_a_wall_cuts_a_beam_short():
    room = Room("..#.@.a", a="sentry")
    assert sorted(mark.tile[0] for mark in room.frame.marks if mark.in_beats == 3) == [3, 4, 5]


CREATURES = [*LESSONS, "broodling", "bellringer", "broodmother", "frost_queen", "cinder_king"]


@pytest.mark.parametrize("kind", CREATURES)
def test_in_a_dead_end_it_fights_on_but_only_with_blows_that_a_guard_stops(kind):
    room = Room("@a.\n#.." if library().kinds[kind].size > 1 else "@a", a=kind)
    room.wait(beats=40)
    assert max(room.beats_of("windup", "a")) > 25
    under = [m for f in room.frames for m in f.marks if m.tile == f.player.tile]
    assert under
    assert not any(mark.unblockable for mark in under)


@pytest.mark.parametrize("kind", ["spider", "imp"])
def test_in_a_corridor_it_closes_in_rather_than_fire_what_cannot_be_escaped(kind):
    room = Room("..@...a", a=kind)
    room.wait(beats=30)
    assert room.beats_of("windup", "a")
    assert not any(mark.unblockable for frame in room.frames for mark in frame.marks)


def test_every_kind_is_worth_gold_and_experience_unless_killing_it_should_not_pay():
    worthless = {n for n, kind in library().kinds.items() if not (kind.gold and kind.experience)}
    summoned, avoided = {"broodling", "courtier"}, {"timekeeper", "usher", "bouncer"}
    assert worthless == {"dummy", "freed_prisoner", *summoned, *avoided}


ARENA = """
    .............
    .............
    ..#.......#..
    .............
    .@....a......
    .............
    .............
    ..#.......#..
    .............
    .............
"""


def bell_marks(room, in_beats):
    return {mark.tile for mark in room.frame.marks if mark.in_beats == in_beats}


def test_the_bellringers_verse_is_danced_unhurt():
    room = Room(ARENA.replace(".@....a", ".....@a"), a="bellringer")
    toll, back = "LR..R.R.", "...LRR.."
    room.play("..." + toll + back + toll)
    figures = [room.frames[beat].enemies[0].action for beat in (4, 12, 20)]
    assert (figures, wounds(room)) == (["toll", "return", "toll"], [])


def test_the_ringing_bell_shields_its_ringer():
    room = Room(ARENA.replace(".@....a", ".....@a"), a="bellringer")
    room.play("R..LR.RR.R")
    assert room.beats_of("evaded", "a") == [1, 7]
    assert room.beats_of("hurt", "a") == [10]


@pytest.mark.parametrize("difficulty", ["easy", "normal", "elite"])
def test_the_bell_falls_on_the_downbeat_in_four_time_and_then_in_three(difficulty):
    room = Room(ARENA, a="bellringer", difficulty=difficulty, changes=["hero.damage=2"])
    dance(room)
    falls = {
        (frame.enemies[0].phase, (frame.beat + event.amount) % (5 - frame.enemies[0].phase))
        for frame in room.frames
        for event in frame.events
        if event.moment == "windup"
    }
    assert (falls, room.frame.enemies, wounds(room)) == ({(1, 0), (2, 0)}, [], [])


@pytest.mark.parametrize(("gold", "robbed"), [(50, 30), (19, 19)])
def test_a_thief_picks_a_pocket_once_and_its_death_pays_that_back(gold, robbed):
    room = Room("######\n#@..a#\n######", a="sneak_thief", kit=Kit(gold=gold))
    room.play("RRLR")
    assert room.player.gold == robbed
    room.play("R")
    assert room.player.gold == gold + library().kinds["sneak_thief"].gold


def test_a_thief_is_caught_as_it_rests_and_drops_its_gold():
    room = Room(hall("@..a"), a="sneak_thief")
    room.play("RRRRRR")
    assert not room.frame.enemies
    assert sum(thing.gold for thing in room.frame.things) == library().kinds["sneak_thief"].gold


def test_a_mummy_gives_up_at_the_end_of_its_bandage():
    room = Room(hall("@....a"), a="mummy")
    room.play("LLLL" + "." * 10)
    assert room.beats_of("gave_up", "a")


def test_a_belle_and_her_beau_strike_on_alternate_downbeats():
    room = Room(hall("a@b"), a="belle", b="beau")
    room.wait(15)
    assert (room.beats_of("swing", "a"), room.beats_of("swing", "b")) == ([6, 12], [3, 9, 15])


@pytest.mark.parametrize(("moves", "hastened"), [(".....", True), ("R....", False)])
def test_a_drum_roll_hastens_the_others_unless_it_is_struck(moves, hastened):
    room = Room(hall("@a.b"), a="tin_drummer", b=enemy(movement="static"))
    room.play(moves)
    assert bool(room["b"].statuses) == hastened


@pytest.mark.parametrize("place", [(0, 4), (1, 1), (2, 1), (-2, 2), (3, 0)])
def test_two_slimes_make_for_each_other_and_merge(place):
    rows = [["."] * 11 for _ in range(7)]
    rows[3][0], rows[1][7], rows[1 + place[1]][7 + place[0]] = "@", "a", "a"
    room = Room("\n".join(map("".join, rows)), a=enemy("slime", detection_radius=12))
    room.wait(3)
    assert [body.traits.kind for body in room.frame.enemies] == ["big_slime"]


def test_slimes_that_cannot_merge_do_not_gather():
    room = Room("....a\n@....\n....a", a=enemy("slime", actions__merge="null"))
    assert [body.action for body in room.frame.enemies] == ["pursue", "pursue"]
