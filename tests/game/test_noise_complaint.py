"""The game's campaign of fixed levels can be played to each ending, and not by just walking."""

import re
from dataclasses import replace
from functools import cache

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.solver.search import Solver, Verdict
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig

# A solution is words. `R3U` is moves with counts, `4,7` walks to that tile, `fight` kills whoever
# is alert, `bar` waits until the next press is a downbeat, and `chorus` and `break` wait for those.
TO_THE_HALL = "R9U3R6D3R3 R5U2R2URU D2R3D2R8 R3U2R4D4R3U3R4D8 DLD3LDL2 DR2U5L5D2L5"
GUEST_LIST = f"{TO_THE_HALL} break L27UI3U D2L18"

TO_THE_LEVER = "DR4DRIR3IR6IR3IR6IR5I3R5I3R5DR2D8"
TO_THE_RIDE = f"{TO_THE_LEVER} R L6UI2L5 L12 RU3L5D3L3U2L4DL D7 fight 24,24 bar"
RHYTHM_SECTION = f"{TO_THE_RIDE} RI32 48,24"

DOORSTOP = "R2U2RD2LDR UR7DRDRU3RUL D2L6D2L2U LUR13 L4U3LD2LDR7 RD6"
BACKSTOP = "D2R8D2RU RUL5 ULD L6D3R2I3 D4LD2"
WALTZ = "D2L9D2R2 U2R6D2L I12L U2L4D2L5 I4L2D6"
DUMB_WAITER = "RDRD LDR2 DRU RL 9,36 R2 12,37 U 11,36 13,36 UL RL 11,35 11,40"
ICE_HOUSE = f"{DOORSTOP} {BACKSTOP} {WALTZ} {DUMB_WAITER} 11,43 D fight 13,44 22,44"

TO_THE_NAVE = "L15D2 chorus D4"
HEATS = {
    (10, 11): "R13UR4DR17",
    (49, 17): "L3DL6UL6D2L5U2L6D2L10",
    (10, 25): "R9DR16D8",
}
THE_BOUNCER = (
    f"{TO_THE_NAVE} {HEATS[10, 11]} 46,11 fight 49,14 chorus D3 {HEATS[49, 17]}"
    f" 10,19 I4 fight 10,21 chorus 10,25 35,26 35,35"
)

TO_THE_STAGE = "14,16 fight 14,13 6,12 U 22,12 U I8 fight"
SOLUTIONS = [GUEST_LIST, RHYTHM_SECTION, ICE_HOUSE, THE_BOUNCER]

WAYS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
MAX_BEATS = 900


@cache
def level(name):
    return LevelRequest(f"noise/{name}").load()


def foes(frame):
    """Returns the tiles of the alert enemies that are there to be fought."""
    alert = (b for b in frame.awake if b.awareness == "alert" and b.traits.kind != "bouncer")
    return [body.tile for body in alert]


def step_toward(attempt, goals):
    fixed = {t.tile for t in attempt.frame.things if t.blocks and t.role is not Role.DOOR}
    floor = attempt.world.terrain.walkable
    here, queue, seen = attempt.frame.player.tile, list(goals), set(goals) | fixed
    for x, y in queue:
        for letter, (dx, dy) in WAYS.items():
            if (tile := (x - dx, y - dy)) == here:
                return letter
            if tile in floor and tile not in seen:
                seen.add(tile)
                queue.append(tile)
    return "I"


def presses(attempt, word):
    if word == "fight":
        while foes(attempt.frame) or attempt.frame.portals:
            yield step_toward(attempt, foes(attempt.frame))
    elif word == "bar":
        while attempt.frame.bar_beat != 3:
            yield "I"
    elif word in ("chorus", "break"):
        while attempt.frame.section != word:
            yield "I"
    elif "," in word:
        goal = tuple(map(int, word.split(",")))
        while attempt.frame.player.tile != goal:
            yield step_toward(attempt, [goal])
    else:
        yield from re.sub(r"(\D)(\d+)", lambda found: found[1] * int(found[2]), word)


def play(attempt, solution):
    """Plays a solution, and returns the events that came of it."""
    events = []
    for word in solution.split():
        for letter in presses(attempt, word):
            assert attempt.frame.beat < MAX_BEATS, (word, attempt.frame.player.tile)
            events += attempt.step(Command(letter)).events
    return events


def wounds(events):
    return [event.name for event in events if event.moment == "hurt" and event.who == 0]


def opens(events, name):
    return any(event.moment == "signal" and event.name == name for event in events)


@pytest.mark.parametrize(
    ("first_floor", "stairs", "ending", "last_words"),
    [(1, "6,4", "ending", "sleep a wink"), (5, "22,4", "encore", "in slippers")],
)
def test_the_campaign_is_played_to_each_ending(first_floor, stairs, ending, last_words):
    config = RunConfig(campaign="noise_complaint", first_floor=first_floor, god=True)
    run = Run(LevelRequest(None).library(), config, recorded=False)
    for solution in SOLUTIONS[first_floor - 1 :]:
        play(run.attempt, solution)
        assert run.at_stairs
        run.descend()
    events = play(run.attempt, f"{TO_THE_STAGE} {stairs}")
    assert all(opens(events, name) for name in ("curtain", "dancer", "Collapse", "last word"))
    assert (run.outcome, run.ending_name) == ("won", ending)
    assert last_words in str(run.ending[-1])


def test_only_a_hero_whom_nobody_sees_gets_the_party_bag():
    events = play(Attempt(level("guest_list")), GUEST_LIST)
    assert opens(events, "party bag")
    assert not any(event.moment == "alert" for event in events)

    hasty = Attempt(level("guest_list"), god=True)
    events = play(hasty, f"{TO_THE_HALL} 19,17 fight 19,21 fight 13,17 4,17")
    assert opens(events, "second hound")
    assert hasty.frame.outcome == "won"
    assert not opens(events, "party bag")


def test_the_machines_never_hurt_a_hero_who_keeps_time():
    attempt = Attempt(level("rhythm_section"), god=True)
    before, _, after = RHYTHM_SECTION.partition(" D7 fight 24,24 ")
    assert not wounds(play(attempt, before))
    play(attempt, "D7 fight 24,24")
    assert not wounds(play(attempt, after))


@pytest.mark.parametrize("waits", range(4))
@pytest.mark.parametrize(
    ("start", "moves"),
    [((11, 6), "R34"), ((46, 15), "L13"), ((24, 24), "RU2R6")],
    ids=["three parts", "belts that are off", "the ride"],
)
def test_no_machine_can_be_walked_through(start, moves, waits):
    assert wounds(play(started_at("rhythm_section", start), f"I{4 + waits} {moves}"))


def started_at(name, tile, **options):
    loaded = level(name)
    return Attempt(replace(loaded, level=replace(loaded.level, start=tile)), god=True, **options)


@pytest.mark.parametrize(
    ("start", "beyond"),
    [
        ((4, 6), (13, 6)),
        ((13, 6), (22, 9)),
        ((22, 12), (22, 23)),
        ((22, 23), (8, 28)),
        ((8, 32), (11, 41)),
    ],
)
def test_no_room_of_the_ice_house_can_be_left_without_its_blocks(start, beyond):
    loaded = level("ice_house")
    things = tuple(thing for thing in loaded.level.things if thing.role is not Role.BLOCK)
    bare = replace(loaded.level, start=start, things=things)
    assert Solver(bare, loaded.rules).from_start([beyond]).verdict is Verdict.IMPOSSIBLE


def test_every_block_can_be_sent_back():
    for name in ("ice_house", "one_more_song"):
        wiring = level(name).level.wiring
        assert wiring.of("block")
        for block in wiring.of("block"):
            assert {wiring.nodes[id_].class_name for id_ in block.sources} == {"lever"}


@pytest.mark.parametrize("start", HEATS)
@pytest.mark.parametrize(("slips", "caught"), [(3, False), (9, True)])
def test_the_bouncer_allows_a_few_slips(start, slips, caught):
    x, y = start
    attempt = started_at("the_bouncer", (x, y - 4))
    events = play(attempt, f"chorus {x},{y} I{slips} {HEATS[start]}")
    assert ("bouncer" in wounds(events)) is caught


def test_the_chase_waits_for_a_chorus_but_not_for_ever():
    attempt = Attempt(level("the_bouncer"), god=True)
    play(attempt, "L15D2 I56 D8")
    assert attempt.frame.player.tile == (10, 7)
    play(attempt, f"chorus D4 {HEATS[10, 11]}")
    assert attempt.frame.player.tile == (43, 11)

    all_verse = Attempt(level("the_bouncer"), god=True, song=SongForm())
    play(all_verse, "L15D2 I100 D4")
    assert all_verse.frame.player.tile == (10, 11)
