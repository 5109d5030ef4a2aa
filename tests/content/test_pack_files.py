"""A pack's file is read or named as unread, and another program's folder is left alone."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.settings.layers import conflicts_among
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import run_command
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import tmx

SLOW = "slime:\n  move_per_beats: 3\n"


def loaded(*packs, changes=()):
    return LevelRequest(None, tuple(map(Path, packs)), changes).library()


def warnings(*packs, changes=()):
    return [line.replace("\\", "/") for line in loaded(*packs, changes=changes).warnings()]


def link(path, target):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    try:
        Path(path).symlink_to(Path(target).absolute())
    except OSError:
        pytest.skip("links are not allowed here")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, SLOW) for name in ("enemies.yaml", "slow.YML", "maps/enemies.yaml", "dta/a.yaml")),
        *((f"data/{name}", SLOW) for name in ("enemies.yaml.txt", "slow.txt", "a.ymal", "enemies")),
        ("data/enemies.json", '{"slime": {"move_per_beats": 3}}'),
    ],
)
def test_a_misplaced_or_misnamed_data_file_is_named(write, name, text):
    write("mine/data/hero.yaml", "")
    write(f"mine/{name}", text)
    [warning] = warnings("mine")
    assert warning.startswith(f"mine/{name}: is not read")


def test_a_file_deep_in_another_folder_is_not_taken_for_the_packs(write):
    write("mine/data/hero.yaml", "")
    write("mine/experiments/slow/enemies.yaml", SLOW)
    assert warnings("mine") == []


@pytest.mark.parametrize("name", ["enemies.yaml", "data/enemies.yaml.txt"])
def test_check_and_play_name_the_only_file_of_a_pack(write, name):
    path = write(f"mine/{name}", SLOW)
    checked = run_command("check", "mine")
    assert (checked.code, checked.err.count(f"{path.name}: is not read")) == (2, 1)
    assert path.name in run_command("simulate", "dance_halls", "--pack", "mine", "--beats", "1").err


def test_files_that_are_plainly_not_data_get_no_word(write):
    for name in ("README.txt", "data/README.txt", "data/.enemies.yaml.swp", "data/.history/a.yaml"):
        write(f"mine/{name}", "slime:\n  move_per_beats: 9\n")
    write("mine/data/enemies.yaml", SLOW)
    write("mine/data/enemies.yaml.bak", SLOW)
    write("mine/pack.yaml", "title: Mine")
    write("mine/mkdocs.yml", "site_name: Mine")
    write("mine/music/a.beats.yaml", "bpm: 120")
    write("mine/schemas/enemies.json", "{}")
    assert warnings("mine") == []


def test_folders_in_another_case_are_read(write):
    write("mine/Data/Enemies.YAML", SLOW)
    level = write("mine/Maps/a.tmx", tmx())
    assert LevelRequest(str(level)).library().kinds["slime"].move_per_beats == 3
    assert loaded("mine").packs.level("a").samefile(level)


def test_a_linked_folder_is_read_once_and_a_broken_link_is_named(write):
    write("common/slow.yaml", SLOW)
    link("mine/data/enemies", "common")
    link("common/loop", "mine")
    link("mine/data/gone.yaml", "nowhere")
    assert loaded("mine").kinds["slime"].move_per_beats == 3
    assert warnings("mine") == [
        "mine/data/gone.yaml: is not read, as it is a link that leads nowhere"
    ]


def test_every_document_of_a_file_is_read(write):
    write("mine/data/a.yaml", f"{SLOW}---\nhero: {{health: 9}}\n---\nslime: {{move_per_beats: 4}}")
    assert loaded("mine").own_rules.hero.health == 9
    assert warnings("mine") == [
        "mine/data/a.yaml:6: enemies.slime.move_per_beats is 4 here, which overrules 3 at "
        "mine/data/a.yaml:2; keep one of the two"
    ]
    write("mine/data/a.yaml", f"- slime\n---\n{SLOW}")
    with pytest.raises(InputError, match=r"a\.yaml:1: should be a mapping"):
        loaded("mine")


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        (SLOW, "slime: {move_per_beats: 9}", True),
        (SLOW, "enemies: {Slime: {Move Per Beats: 9}}", True),
        ("golem: {actions: {strike: {weight: 0.5}}}", "golem: {actions: {strike: null}}", True),
        ("golem: {actions: {strike: {weight: 0.5}}}", "golem: {actions: {strike: swing}}", True),
        ("golem: {actions: {strike: swing}}", "golem: {actions: {strike: {weight: 0.5}}}", False),
        (SLOW, "slime: {move_per_beats: 3.0}", False),
        (SLOW, "slime: {health: 9}", False),
        ("imp: {extends: big_slime}", "imp: {extends: Big Slime}", False),
    ],
)
def test_two_files_that_disagree_are_both_named(write, first, second, conflict):
    files = write("mine/data/a.yaml", first), write("mine/data/b.yaml", second)
    found = [str(each) for each in conflicts_among(files)]
    assert ["a.yaml:" in line and "b.yaml:1" in line for line in found] == [True] * conflict


def test_a_pack_whose_files_disagree_still_plays_but_fails_its_check(write):
    write("mine/data/enemies.yaml", SLOW)
    write("mine/data/enemies_old.yaml", "slime: {move_per_beats: 9}")
    played = run_command("simulate", "dance_halls", "--pack", "mine", "--beats", "1")
    for result, code in ((played, 0), (run_command("check", "mine"), 2)):
        [line] = result.err.splitlines()
        assert (result.code, "enemies.yaml:2" in line, "old.yaml:1" in line) == (code, True, True)


def test_later_packs_and_set_are_no_conflict_and_the_game_has_none(write):
    write("mine/data/enemies.yaml", SLOW)
    write("later/data/enemies.yaml", "slime: {move_per_beats: 4}")
    assert warnings("mine", "later", changes=("enemies.slime.move_per_beats=5",)) == []
    assert list(conflicts_among(Packs().data_files())) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("music/a.ogg", "music/a.wav"),
        ("data/sounds/hit.ogg", "data/sounds/hit.wav"),
        ("maps/old-crypt.tmx", "maps/old_crypt.tmx"),
    ],
)
def test_two_files_of_one_name_are_both_named(write, first, second):
    write(f"mine/{first}", "one")
    write(f"mine/{second}", "two")
    [warning] = warnings("mine")
    assert first in warning
    assert second in warning


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data/config.yaml", "window:\n  width: 800\n  title: Game"),
        ("data/list.yml", "- 1\n- 2"),
        ("data/broken.yaml", "{{ template }}: ["),
        ("data/monsters.yaml", "slime: {hp: 3}\ngoblin: {hp: 4}\norc: {hp: 9, health: 2}"),
        ("data/Enemies.json", '[null, {"id": 1}]'),
        ("data/sprites/car.png", "not a sheet"),
        ("plugins/exporter.py", "import tiled"),
    ],
)
def test_another_programs_folder_is_left_alone(write, name, text):
    write(f"theirs/{name}", text)
    library = LevelRequest(str(write("theirs/maps/a.tmx", tmx()))).library()
    assert list(library.warnings()) == []
    assert name.endswith(".json") or library.packs.folders == (BUILT_IN,)


@pytest.mark.parametrize(
    "text",
    [
        "slmie: {move_per_beats: 3}",
        "slime: {helth: 3}",
        "slime: {speed: 3}",
        "bog: {health: 3}",
        "enemys: {slime: {health: 3}}",
        "slime:\n\thealth: 3",
        "- slime: {health: 3}",
        "window: {width: 800}\nslime: {health: 3}",
        "window: {width: 800}\nbog: {extends: slime}",
    ],
)
def test_our_own_data_with_a_mistake_gets_its_error(write, text):
    write("mine/data/mobs.yaml", text)
    with pytest.raises(InputError, match=r"mobs\.yaml:\d"):
        LevelRequest(str(write("mine/maps/a.tmx", tmx()))).library()


def test_a_doubtful_folder_is_named_and_is_read_when_asked_for(write):
    write("theirs/data/enemies.yaml", "goblin: {hp: 3}")
    level = str(write("theirs/maps/a.tmx", tmx()))
    [warning] = LevelRequest(level).library().warnings()
    assert "enemies.yaml: warning: is not read" in warning
    with pytest.raises(InputError, match='"goblin" is unknown'):
        LevelRequest(level, (Path("theirs"),)).library()
