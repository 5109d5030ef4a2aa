"""A saved setting is there after a restart."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.editor.save_setting import save_kind_setting
from rhythm_dungeon.errors import InputError
from tests.helpers.room import library

PACK = Path("mine")
WINDUP = ["actions", "strike", "attack", "windup_beats"]


def load_library(*folders):
    return Library(Packs.including(folders or [PACK]))


def test_a_built_in_kind_gets_a_new_file_in_a_pack_that_was_not_loaded(write):
    path = save_kind_setting(PACK, library(), "Cultist", WINDUP, "3")
    save_kind_setting(PACK, library(), "cultist", ["move_per_beats"], "2")
    cultist = load_library().kinds["cultist"]
    assert list(PACK.rglob("*.*")) == [path] == [PACK / "data/enemies/cultist.yaml"]
    assert (cultist.actions["strike"].attack.windup_beats, cultist.move_per_beats) == (3, 2)
    assert cultist.actions["strike"].attack.cooldown_beats == 1


def test_it_goes_where_it_is_set_or_else_where_the_kind_is_defined(write):
    first = write("mine/data/a.yaml", "imp: # Mine.\n  extends: slime\n  health: 2\n")
    second = write("mine/data/b.yaml", "enemies:\r\n  imp: {Health: 3}  # Tougher.\r\n")
    before = load_library()
    save_kind_setting(PACK, before, "imp", ["health"], "4")
    save_kind_setting(PACK, before, "imp", ["move_per_beats"], "3")
    assert second.read_bytes() == b"enemies:\r\n  imp: {Health: 4}  # Tougher.\r\n"
    assert first.read_text() == "imp: # Mine.\n  extends: slime\n  health: 4\n  move_per_beats: 3\n"
    imp = load_library().kinds["imp"]
    assert (imp.health, imp.move_per_beats) == (4, 3)


@pytest.mark.parametrize("use", ["*slow", "{<<: *slow}"])
def test_a_shared_anchor_is_written_out_so_that_one_kind_can_change(write, use):
    shared = write(
        "mine/data/zoo.yaml", f"slime: &slow {{move_per_beats: 2}} # Hm.\ncultist: {use}"
    )
    for beats in ("3", "4"):
        path = save_kind_setting(PACK, load_library(), "slime", ["move_per_beats"], beats)
    kinds = load_library().kinds
    assert path.samefile(shared)
    assert "# Hm." in shared.read_text()
    assert (kinds["slime"].move_per_beats, kinds["cultist"].move_per_beats) == (4, 2)
    assert list(load_library().warnings()) == []


def test_a_setting_that_two_files_give_is_changed_in_both(write):
    write("mine/Data/a.yaml", "slime: {move_per_beats: 2}")
    write("mine/Data/a_tuned.yaml", "enemies: {Slime: {movePerBeats: 2}}")
    save_kind_setting(PACK, load_library(), "slime", ["move_per_beats"], "4")
    save_kind_setting(PACK, load_library(), "cultist", ["move_per_beats"], "4")
    assert load_library().kinds["slime"].move_per_beats == 4
    assert [folder.name for folder in PACK.iterdir()] == ["Data"]
    assert list(load_library().warnings()) == []


def test_spelling_out_a_shorthand_never_brings_back_what_it_had_replaced(write):
    write("mine/data/enemies.yaml", "golem: {actions: {strike: swing}}")
    save_kind_setting(PACK, library(), "golem", ["actions", "strike", "weight"], "0.6")
    strike = load_library().kinds["golem"].actions["strike"]
    assert (str(strike.weight), strike.attack.status) == ("0.6", None)


@pytest.mark.parametrize(
    ("folder", "key", "value", "cause"),
    [
        (BUILT_IN, "health", "2", "the game's own data"),
        (PACK, "health", "0", 'health "0" should be at least 1'),
        (PACK, "helth", "2", 'did you mean "health"'),
        (PACK, "points", "2", "would be overruled"),
    ],
)
def test_a_refusal_writes_nothing(write, folder, key, value, cause):
    write("mine/maps/keep", "")
    write("later/data/enemies.yaml", "slime: {points: 9}")
    with pytest.raises(InputError, match=cause):
        save_kind_setting(folder, load_library(PACK, Path("later")), "slime", [key], value)
    assert not (PACK / "data").exists()


def test_a_rhythm_takes_the_place_of_an_interval_in_every_file_that_gives_one(write):
    first = write("mine/data/a.yaml", "slime:\n  move_per_beats: 2  # Slow.\n  health: 3\n")
    second = write("mine/data/b.yaml", "slime: {Move per Beats: 2}")
    save_kind_setting(PACK, load_library(), "slime", ["rhythm"], "xx.")
    assert first.read_text() == 'slime:\n  rhythm: "xx."  # Slow.\n  health: 3\n'
    assert load_library().kinds["slime"].rhythm == "xx."
    save_kind_setting(PACK, load_library(), "slime", ["move_per_beats"], "4")
    assert second.read_text() == "slime: {move_per_beats: 4}"
