"""Wiring that is valid but does nothing gets a warning that says what to do."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import run_command
from tests.helpers.room import library
from tests.helpers.tmx import at, tmx

WIRED = (at(8, "lever", 1, 3, targets=9), at(9, "gate", 6, 3))


@pytest.fixture
def load(write):
    def load(*objects, rules=None):
        return build_level(read_map(write("a.tmx", tmx(*objects, *WIRED))), rules or library())

    return load


@pytest.mark.parametrize(
    ("class_name", "values", "cause"),
    [
        ("lever", {}, "signals nothing; choose what it works in its `targets`"),
        ("plate", {"targets": 0}, "signals nothing"),
        ("trigger", {"when": "song_end", "targets": 9}, "give the map `par_bars`"),
        ("trigger", {"when": "cleared", "targets": 9}, "is cleared from the start"),
        ("gate", {}, "nothing opens this gate"),
        ("gate", {"open": "true"}, "nothing shuts this gate"),
        ("light", {"off": "true"}, "is off, and nothing starts it"),
        ("trigger", {"when": "signal", "targets": 9}, "nothing sends it one"),
        ("door", {"for_beats": 3}, "for_beats does nothing without targets"),
        ("door", {"needs_all": "true"}, "needs_all does nothing, as no object signals it"),
        ("door", {"target": 9}, 'target does nothing here; did you mean "targets"?'),
        ("door", {"open": "true"}, "open does nothing here; the class door takes only targets,"),
        ("plate", {"targets": 9, "delay": 2}, 'did you mean "delay_beats"?'),
        ("conveyor", {"direction": "up"}, "the class conveyor takes only facing, rhythm"),
        ("conveyor", {"offset_beats": 1}, "offset_beats does nothing without a rhythm"),
        ("wall", {"damage": 2}, "damage does nothing here"),
        ("switch", {"targets": 9}, 'has targets but the class "switch", so it signals nothing'),
    ],
)
def test_what_does_nothing_gets_one_warning(load, class_name, values, cause):
    [warning] = load(at(2, class_name, 3, 2, values=values)).warnings
    assert warning.startswith(f"a.tmx: object 2 ({class_name}, tile 3,2): warning: ")
    assert cause in warning


def test_the_blanks_that_tiled_writes_and_an_authors_notes_get_none(load):
    blanks = {"targets": 0, "targets_named": "", "once": "false", "needs_all": "false"}
    assert load(at(2, "door", 3, 2, values=blanks), at(3, "block", 4, 2, note="Hm")).warnings == ()


def test_a_flipped_conveyor_stamp_gets_one(load):
    stamp = f'<object id="2" type="conveyor" gid="{2**31 + 1}" x="48" y="48"/>'
    [warning] = load(stamp).warnings
    assert "flipping its stamp does not turn it; set `facing`" in warning


def test_check_finds_a_stamp_on_top_of_another(write):
    tiled = read_map(write("a.tmx", tmx(at(12, "chest", 1, 3), at(13, "prop", 1, 3), *WIRED)))
    [warning] = build_level(tiled, library(), strictly=True).warnings
    assert "object 12 (chest, tile 1,3): warning: is on top of object 8 (lever)" in warning


def test_the_last_line_of_check_counts_the_warnings(write):
    result = run_command("check", write("a.tmx", tmx(at(2, "lever", 3, 2))))
    assert (result.code, result.out.split(": ")[-1]) == (0, "no problems, but 1 warning.\n")


def test_a_gate_that_data_signals_by_name_gets_none(load, write):
    vault = at(2, "gate", 3, 2, name="Vault")
    write("p/data/a.yaml", "enemies: {slime: {triggers: [{on: hurt, do: {signal: vault}}]}}")
    assert len(load(vault).warnings) == 1
    assert load(vault, rules=Library(Packs.including([Path("p")]))).warnings == ()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (at(2, "spawner", 2, 1, (3, 3)), "spawner needs waves"),
        (at(2, "enemy", 3, 2, kind="zzz"), "choose from acid_slime, .* wraith"),
        (at(2, "trap", 3, 2), "needs a `kind`; choose from flames, geyser"),
        (at(2, "rack", 3, 2), "needs a `kind`; choose from axe"),
        (at(2, "exit", 0, 2), r'is in a wall \(layer "walls"\)'),
    ],
    ids=["class", "kinds", "trap", "rack", "layer"],
)
def test_a_message_names_the_class_or_the_layer_and_lists_every_choice(load, entry, message):
    with pytest.raises(InputError, match=message):
        load(entry)


def test_a_block_on_the_start_costs_the_level_only_that_block(load):
    loaded = load(at(2, "block", 1, 1))
    assert loaded.level.wiring.nodes[8].targets == (9,)
    assert ["shares tile 1,1 with object 2" in line for line in loaded.warnings] == [True]


@pytest.mark.parametrize(("crack_tiles", "sealed"), [(1, ["3 (chest", "4 (speaker"]), (2, [])])
def test_check_warns_of_a_secret_room_that_its_crack_does_not_reach(write, crack_tiles, sealed):
    rows = ["#########", "#..##...#", "#..##...#", "#########"]
    objects = (
        at(2, "cracked_wall", 3, 1, (crack_tiles, 1)),
        at(3, "chest", 7, 1, gold=5),
        at(4, "speaker", 7, 2, text="Boo."),
        at(5, "exit", 2, 2),
    )
    tiled = read_map(write("a.tmx", tmx(*objects, rows=rows)))
    warnings = build_level(tiled, library(), strictly=True).warnings
    for name, warning in zip(sealed, warnings, strict=True):
        assert f"object {name}" in warning
        assert "is out of reach; the hero gets no nearer than tile 3,1" in warning
