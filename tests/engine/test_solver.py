"""The solver's ways win when they are played, and it says what bars a level that has none."""

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.solver.search import Solver, Verdict
from tests.helpers.puzzles import PUZZLES, puzzle
from tests.helpers.room import area, thing

REPLANNED = ("guard", "crumbling bridge", "pot")
"""These have a fight, or take a player who looks again on the way."""


def solver_of(room, **options):
    return Solver(room.loaded.level, room.loaded.rules, **options)


def play(room, solution):
    for leg in solution.legs:
        for move in leg.moves:
            assert room.step(move.command).player.tile == move.end, leg.errand


@pytest.mark.parametrize("name", PUZZLES)
def test_a_solution_wins_unhurt(name):
    room = PUZZLES[name]()
    solution = solver_of(room, dodges=False).from_start()
    assert solution.verdict is Verdict.SOLVED, solution.obstacle
    if name not in REPLANNED:
        play(room, solution)
        assert (room.frame.outcome, room.beats_of("hurt")) == ("won", [])


@pytest.mark.parametrize(
    ("level", "obstacle"),
    [
        (puzzle("@.g.L\n###>#"), "the gate at 2,0"),
        (puzzle("p.@.g>"), "the gate at 4,0"),
        (puzzle("L@......g>", L=thing("lever", targets="g", for_beats=3)), "the gate at 8,0"),
        (puzzle("@.{{{{{.>"), "the conveyor at"),
        (puzzle("b..p\n.@.#\n#.##\n#.##\n#g##\n#>##"), "the gate at 1,4"),
        (puzzle("@.d.k>"), "the locked door at 2,0"),
        (puzzle("@.__.>"), "the pit at 2,0"),
        (puzzle("@.#.>"), "walls"),
    ],
)
def test_a_level_without_a_way_names_its_obstacle(level, obstacle):
    solution = solver_of(level()).from_start()
    assert solution.verdict is Verdict.IMPOSSIBLE
    assert solution.obstacle.startswith(obstacle)


def test_a_search_that_runs_out_says_so():
    solution = solver_of(PUZZLES["three plates"]()).from_start(max_work=1000)
    assert (solution.verdict, solution.pushed_blocks) == (Verdict.TOO_HARD, True)


def test_a_narrow_pit_takes_a_dodge_and_a_second_waits_for_the_next():
    room = puzzle("@_._.>")()
    assert solver_of(room, dodges=False).from_start().verdict is Verdict.IMPOSSIBLE
    play(room, solver_of(room).from_start())
    assert room.frame.outcome == "won"


def test_it_waits_for_the_chorus():
    song = SongForm(loop_beats=64, sections=((8, Section.CHORUS),))
    room = puzzle("@.g>", area("trigger", 0, 0, 1, 1, when="chorus", targets="g"))(song=song)
    assert solver_of(room).from_start().verdict is Verdict.IMPOSSIBLE
    play(room, solver_of(room).from_start(song=song))
    assert (room.frame.outcome, room.frame.beat) == ("won", 33)


def test_it_recalls_a_block_that_is_stuck():
    room = puzzle(
        "R....\n.@b..\n.....\n#.p.#\n#.###\n#g###\n#>###", R=thing("lever", targets="b")
    )()
    room.play("RR")
    solution = solver_of(room).from_frame(room.frame, room.loaded.level.exits)
    assert "pull the lever at 0,0" in [str(leg.errand) for leg in solution.legs]
    play(room, solution)
    assert room.frame.outcome == "won"
