"""`check` follows wiring, carriers and terrain to each exit, and says what bars the way."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from rhythm_dungeon.content.levels import reachability
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.reach_estimate import ReachEstimate
from rhythm_dungeon.engine.solver.search import Solver, Verdict
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import run_command
from tests.helpers.puzzles import PUZZLES, puzzle
from tests.helpers.room import area, enemy, library, thing
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import YARD, at, layer, tmx

TIMED = thing("lever", targets="g", for_beats=3)


def findings(level):
    """Returns the problems of a puzzle, or else its warnings and notes, without the file's name."""
    unwalled = level().loaded.tiled
    *ground, objects = unwalled.layers
    ground[0] = replace(ground[0], properties={"solid": "false"})
    walled = [replace(each, cells=np.pad(each.cells, (0, 3))) for each in ground]
    size = tuple(side + 3 for side in unwalled.size)
    try:
        loaded = build_level(
            replace(unwalled, size=size, layers=(*walled, objects)), library(), strictly=True
        )
    except InputError as error:
        return [line.partition(": ")[2] for line in error.problems]
    return [line.partition(": ")[2] for line in (*loaded.warnings, *loaded.notes)]


WINNABLE = PUZZLES | {
    "a lock that a signal opens": puzzle("L.@.d>", L=thing("lever", targets="d")),
    "a key that a signal spills": puzzle(
        "L.@.d>\n..C.##",
        L=thing("lever", targets="C"),
        C=thing("chest", key="gold_key", item="key"),
    ),
    "a key that a late signal spills": puzzle(
        "L.@.d>\n..C.##",
        L=thing("lever", targets="C", delay_beats=3),
        C=thing("chest", key="gold_key", item="key"),
    ),
    "a key in a secret room": puzzle("k.c.@d>"),
    "a key that the hero starts with": puzzle("@.d>", **{"@": thing("player", items="key")}),
    "a dodge into an open gate": puzzle("L@._g>"),
    "a one-way teleporter": puzzle("@t#u>", u=thing("teleporter", named="u")),
    "exits both ways": puzzle(">g.@.}}}}>\n##L#######"),
}


@pytest.mark.parametrize("name", WINNABLE)
def test_a_level_that_can_be_won_passes(name):
    assert [line for line in findings(WINNABLE[name]) if "note:" not in line] == []


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (
            puzzle("@.g.L\n###>#"),
            [
                "can never be opened: its lever (object 3, tile 4,0) is behind its own gate",
                "is unreachable from the start, because of the gate at 2,0",
            ],
        ),
        (puzzle("L#@.g>"), ["its lever (object 1, tile 0,0) is unreachable", "the gate at 4,0"]),
        (puzzle("@.g>"), ["because of the gate at 2,0, which nothing opens"]),
        (
            puzzle("L@......g>", L=TIMED),
            ["the gate at 8,0: its lever (object 1, tile 0,0) signals for 3 beats, which is too"],
        ),
        (puzzle("p.@.g>"), ["goes off as the hero leaves it, and nothing holds it"]),
        (puzzle("b..p\n.@.#\n#.##\n#.##\n#g##\n#>##"), ["no block can be pushed onto it"]),
        (
            puzzle("p.p@.g>", g=thing("gate", needs_all=True)),
            ["it has needs_all, and the plate (object 1, tile 0,0) and the plate (object 2,"],
        ),
        (
            puzzle("L@.g.L\n####>#", g=thing("gate", needs_all=True)),
            ["its lever (object 4, tile 5,0) is behind its own gate", "the gate at 3,0"],
        ),
        (puzzle("@.{{{{{.>"), ["because of the conveyor at 3,0, which runs left"]),
        (
            puzzle("L.{{{{{.@g>"),
            ["the gate at 9,0: no use of the lever (object 1, tile 0,0) lets the hero pass it"],
        ),
        (puzzle("@u#t>", u=thing("teleporter", named="u")), ["no nearer than tile 1,0"]),
        (puzzle("@iiiii\n###>##"), ["because of the"]),
        (puzzle("@._.>", **{"@": thing("player", dodge_tiles=1)}), ["no nearer than tile 1,0"]),
        (puzzle(">.@.{{{{{.>"), ["(exit, tile 10,0): is unreachable"]),
        (puzzle("kw@dd>"), ["more locks on the way than keys"]),
        (puzzle("kc@dd>"), ["the locked door at 4,0: no key is left for it"]),
    ],
)
def test_a_level_that_cannot_says_what_bars_the_way(level, expected):
    found = findings(level)
    assert len(found) == len(expected), found
    assert all(words in line for words, line in zip(expected, found, strict=True)), found
    assert "warning" not in found[-1]


@pytest.mark.parametrize(
    ("level", "hope"),
    [
        (puzzle("L___.@g>"), "a shot, a throw or a blast sets off the lever (object 1,"),
        (puzzle("p.o@.g>"), "a barrel holds the plate (object 1,"),
        (puzzle("p.e@.g>", e=enemy()), "an enemy holds the plate (object 1,"),
        (puzzle("s@.d>", s=thing("shop", kind="key")), "the hero buys the key at 0,0"),
    ],
)
def test_a_trick_that_the_solver_does_not_try_makes_it_a_warning(level, hope):
    [line] = findings(level)
    assert "warning: seems unreachable" in line
    assert f"it works only if {hope}" in line


def test_a_gate_that_data_signals_has_a_note():
    keeper = enemy(triggers="[{on: hurt, do: {signal: g}}]")
    [line] = findings(puzzle("e.@.g>", e=keeper))
    assert 'note: is reachable only if data or a plug-in signals "g"' in line


def test_a_way_that_needs_the_dodge_button_has_a_note():
    [line] = findings(puzzle("@.{.>"))
    assert "note: takes a dodge past the conveyor at 2,0, which a hero with directions_only" in line


def test_one_branch_may_lie_behind_another():
    exits = {"a": thing("exit", named="left"), "z": thing("exit", named="right")}
    [line] = findings(puzzle("@.aa.z", **exits))
    assert "(exit, tile 5,0): is unreachable from the start, because of the exit at 2,0" in line
    assert findings(puzzle("@.aa.z\n......", **exits)) == []


def test_a_gate_that_shuts_for_good_bars_the_way():
    level = puzzle("@.....g>", area("trigger", 1, 0, 2, 1, targets="g"), g=thing("gate", open=True))
    [line] = findings(level)
    assert "because of the gate at 6,0: no use of the trigger" in line


def test_a_wall_layer_that_a_lever_hides_is_followed(write):
    rows = ["#########", "#.......#", "#########"]
    bars = layer("secret wall collision", ["         ", "    #    ", "         "], "#")

    def check(lever_x):
        lever = at(2, "lever", lever_x, 0, targets="secret wall collision")
        layers = layer("floor", rows, ".#") + layer("walls", rows, "#") + bars
        text = tmx(lever, at(3, "exit", 7, 1), rows=rows, layers=layers)
        return run_command("check", write("a.tmx", text))

    assert (check(2).code, check(2).err) == (0, "")
    assert (
        'because of the layer "secret wall collision" at 4,1: '
        "its lever (object 2, tile 6,0) is behind its own layer"
    ) in check(6).err


def test_a_block_puzzle_that_is_beyond_it_is_never_no_problems(write, monkeypatch):
    monkeypatch.setattr(reachability, "MAX_WORK", 100)
    rows = ["#########", "#.....###", "#.......#", "#.....###", "#########"]
    pieces = at(2, "block", 2, 2), at(3, "plate", 1, 3, targets="4"), at(4, "gate", 6, 2)
    result = run_command("check", write("a.tmx", tmx(*pieces, at(5, "exit", 7, 2), rows=rows)))
    assert result.code == 0
    assert "warning: may or may not be reachable: the block puzzle is beyond `check`" in result.err
    assert "the gate at 6,2" in result.err
    assert result.out.endswith(": found no way to 1 exit, with 1 warning.\n")


def test_an_exits_solution_is_played_and_not_trusted(monkeypatch):
    monkeypatch.setattr(reachability, "MAX_WORK", 100)

    def with_solution(moves):
        return findings(puzzle("@b..p#\n.#####\ng>####", **{">": thing("exit", solution=moves)}))

    assert with_solution("r, R2") == []
    assert "its solution does not get past the gate at 0,2" in with_solution("D")[0]
    assert 'solution has "?"' in with_solution("R?")[0]


def test_what_the_game_leaves_alone_is_named_once(write):
    own = at(2, "camera", 2, 2), at(3, "camera", 3, 2), at(4, "catapult", 4, 2)
    slime = at(5, "slime", 5, 2, mood="glum", my_hat="red", note="first foe", health=2)
    result = run_command("check", write("a.tmx", tmx(*own, slime, rows=YARD)))
    assert (result.code, result.err) == (0, "")
    assert result.out.splitlines() == [
        'a.tmx: note: the game does nothing with the classes "camera" (2 objects), "catapult", '
        'or with the property "mood" on enemy',
        "Checked 1 map, 1 song: no problems; see the note above.",
    ]


def test_the_warning_that_explains_a_problem_is_shown_with_it(write):
    pieces = at(2, "lever", 2, 2, target=3), at(3, "gate", 4, 1, (1, 3)), at(4, "exit", 6, 2)
    result = run_command("check", write("a.tmx", tmx(*pieces)))
    assert "the gate at 4,1, which nothing opens" in result.err
    assert 'target does nothing here; did you mean "targets"?' in result.err


@pytest.mark.parametrize(
    "targets",
    [
        'type="list"><item type="object" value="3"/><item type="object" value="0"/>',
        'type="class"><properties><property name="first" type="object" value="3"/></properties>',
    ],
)
def test_targets_may_be_a_list_or_have_a_class(write, targets):
    inside = f'<properties><property name="targets" {targets}</property></properties>'
    lever = at(2, "lever", 2, 2, shape=inside).replace("type=", "class=", 1)
    text = tmx(lever, at(3, "gate", 4, 1, (1, 3)), at(4, "exit", 6, 2))
    assert run_command("check", write("a.tmx", text)).out.endswith(": no problems.\n")


def test_the_estimate_never_contradicts_the_solver():
    settled = set()
    for seed in range(60):
        rng = Random(seed)
        letters = rng.choices("....###_" + "".join(rng.sample("Lpbkdci}{f", 3)), k=17)
        letters += "@>g"
        rng.shuffle(letters)
        loaded = puzzle("\n".join("".join(letters[n : n + 5]) for n in range(0, 20, 5)))().loaded
        estimate, [goal] = ReachEstimate(loaded.level, loaded.rules, (), False), loaded.level.exits
        verdict = Solver(loaded.level, loaded.rules).from_start(max_work=3000).verdict
        if estimate.can_walk_to(goal):
            settled.add("walks")
            assert verdict is not Verdict.IMPOSSIBLE, seed
        if not estimate.may_reach(goal):
            settled.add("never")
            assert verdict is not Verdict.SOLVED, seed
    assert settled == {"walks", "never"}
