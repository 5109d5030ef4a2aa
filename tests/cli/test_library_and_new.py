"""These tests run `library` and `new` as a designer does."""

import json
import re
import shlex
from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.editor.catalogue import LibraryCatalogue
from rhythm_dungeon.editor.current_pack import pack_around
from rhythm_dungeon.editor.templates import add_entry, entry_template
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import follow, run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import at, tmx
from tools.docs.build_reference import PAGE, reference

MINE = """\
mite:
  extends: slime
  description: "[red]Small[/red] \\e[2J"
golem:
  health: 9
"""


@pytest.fixture
def pack(write, monkeypatch):
    folder = write("mine/data/enemies.yaml", MINE).parents[1]
    monkeypatch.chdir(folder)
    return folder


def words(*arguments):
    result = run_command(*arguments)
    assert result.code == 0, result.err
    return " ".join(result.out.split())


def test_every_action_and_consideration_is_described_by_itself_or_by_its_code():
    catalogue = LibraryCatalogue(library())
    entries = [*catalogue.entries("actions"), *catalogue.entries("considerations")]
    assert [entry.name for entry in entries if not entry.description] == []
    assert catalogue.entry("actions", "swing").description.startswith("Marks its tiles")
    assert "clear line" in catalogue.entry("considerations", "cannot_see_target").description


def test_the_list_marks_a_packs_own_and_keeps_its_text_as_text(pack):
    listed = words("library")
    assert r"mite * [red]Small[/red] \x1b[2J extends: slime" in listed
    assert "golem + Slow and tough." in listed
    for heading in ("Actions idle", "Considerations is_unaware", "Movement types static Stays"):
        assert heading in listed


def test_a_name_shows_every_setting_and_its_source(pack):
    output = words("library", "Golem").replace("\\", "/")
    assert "health 9 data/enemies.yaml:5" in output
    assert re.search(r"move_per_beats 2 built-in dancers\.yaml:\d+ ", output)
    assert "size 1 default" in output


def test_json_has_a_line_for_each_meaning_of_a_name(pack):
    action, type_, interceptor = map(
        json.loads, run_command("library", "guard", "--json").out.splitlines()
    )
    assert (action["section"], action["settings"]["weight"]) == ("actions", 0.9)
    assert (type_["settings"]["skill"]["default"], interceptor["sort"]) == (1, "interceptor")


def test_a_plugin_is_listed_with_its_settings_and_file(pack, write):
    code = "from rhythm_dungeon.plugins import Consideration\nclass Keen(Consideration):\n"
    write(
        "mine/plugins/keen.py", code + "    'Always.'\n    zeal: int = 2\n    def score(*_): ...\n"
    )
    run_command("allow", ".")
    assert "keen * Always. Settings: zeal" in words("library", "consideration")
    assert "defined in plugins/keen.py" in words("library", "keen")


def test_a_pack_is_found_from_anywhere_inside_it_and_nowhere_else(pack, write):
    write("other/data/table.csv", "")
    assert pack_around(pack) == pack_around(pack / "data" / "sprites") == pack.resolve()
    for folder in (pack.parent, pack.parent / "other", BUILT_IN, BUILT_IN / "data"):
        assert pack_around(folder) is None


def test_a_new_enemy_plays_as_it_is(pack, write):
    assert "the class bog_knight" in words("new", "enemy", "Bog Knight", "--like", "Soldier")
    write("mine/maps/a.tmx", tmx(at(12, "bog_knight", 1, 3, facing="up")))
    assert re.search(r"damage bog_knight \d", words("simulate", "maps/a.tmx", "--beats=20"))


@pytest.mark.parametrize(
    ("what", "acts"), [("action", {"new", "strike"}), ("consideration", {None})]
)
def test_the_command_that_a_new_part_suggests_puts_it_to_work(pack, write, what, acts):
    *_, suggested = run_command("new", what, "new").out.splitlines()
    hall = ["#" * 14, "#" + "." * 12 + "#", "#" * 14]
    write("a.tmx", tmx(at(12, "cultist", 10, 1, detection_radius=20), rows=hall))
    out = run_command(
        "simulate", "../a.tmx", *shlex.split(suggested)[3:], "--beats=20", "--json"
    ).out
    chosen = {json.loads(line)["enemies"][0]["action"] for line in out.splitlines()}
    assert chosen - {"pursue"} == acts


def test_a_template_like_anything_loads_as_it_is_and_with_every_comment_let_in(write):
    catalogue = LibraryCatalogue(library())
    for section in ("enemies", "actions", "considerations"):
        for like in catalogue.entries(section):
            text = entry_template(catalogue, section, f"like_{like.name}", like)
            write(f"plain/data/{section}/like_{like.name}.yaml", text)
            uncommented = re.sub(r"(?m)^  # (?= *[a-z_]+:)", "  ", text)
            write(f"bold/data/{section}/like_{like.name}.yaml", uncommented)
    plain, uncommented = (Library(Packs.including([Path(name)])) for name in ("plain", "bold"))
    for name, kind in library().kinds.items():
        copy = plain.kinds[f"like_{name}"]
        assert (copy.health, list(copy.actions)) == (kind.health, list(kind.actions))
        assert list(uncommented.kinds[f"like_{name}"].actions) == [*kind.actions, "spit"]


@pytest.mark.parametrize(
    ("section", "name", "like", "message"),
    [
        ("enemies", "Big-Slime", "slime", 'the enemy "big_slime" is defined already, at .*yaml'),
        ("enemies", "door", "slime", "is a class of object in Tiled"),
        ("actions", "hero", None, "has a meaning of its own"),
        ("actions", "aux", None, "on Windows"),
        ("enemies", "../up", "slime", "cannot be a name"),
        ("enemies", "ogre", "solider", 'did you mean "soldier"'),
        ("enemies", "draft", "slime", "is there already"),
    ],
)
def test_a_refusal_writes_nothing(write, section, name, like, message):
    draft = write("mine/data/enemies/draft.yaml", "# To do.")
    with pytest.raises(InputError, match=message):
        add_entry(Path("mine"), library(), section, name, like)
    assert [path.read_text() for path in draft.parents[3].rglob("*.*")] == ["# To do."]


def test_an_unknown_name_gets_the_nearest(pack):
    assert run_command("library", "mtie") == (
        2,
        "",
        '"mtie" is not in the library; did you mean "mite"?\n',
    )


def test_new_needs_a_pack_that_is_not_the_game(write):
    assert "new pack NAME" in run_command("new", "enemy", "mite").err
    assert "the game's own data" in run_command("new", "enemy", "mite", "--pack", BUILT_IN).err


def test_the_manual(tmp_path):
    results = follow("data.md", tmp_path)
    assert re.search(
        r"actions.taunt .*\n?.*wary.*(?s:.*)actions.sweep", results["library bog_knight"].out
    )
    assert "wary" in (tmp_path / "my_pack/schemas/definitions.json").read_text()


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), (
        "run python -m tools.docs.build_reference"
    )
