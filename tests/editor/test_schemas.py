"""An editor that checks by the schemas agrees with the game."""

import json
from typing import ClassVar

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.settings import layers
from rhythm_dungeon.editor.catalogue import SECTIONS
from rhythm_dungeon.editor.schemas import schema_line, write_schemas
from tests.helpers.room import library


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    write_schemas(folder, library())
    return folder


def document(pack, name):
    return json.loads((pack / "schemas" / name).read_text())


class EditorLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, in which a trigger's `on` is a word, as it is for the game."""

    bool_values: ClassVar = yaml.SafeLoader.bool_values | {"on": "on"}


def faults(pack, file, text):
    """Returns the errors that an editor would find in a file, by following its schema line."""
    path = pack / file
    schema = json.loads((pack / "schemas" / schema_line(path, pack).rpartition("/")[2]).read_text())
    shared = Resource.from_contents(document(pack, "definitions.json"))
    validator = Draft7Validator(schema, registry=Registry([("definitions.json", shared)]))
    return list(validator.iter_errors(yaml.load(text, EditorLoader)))


def test_every_section_has_a_sound_schema(pack):
    assert set(SECTIONS) == set(layers.SECTIONS)
    for name in ("enemies", "hero", "beats", "definitions"):
        Draft7Validator.check_schema(document(pack, f"{name}.json"))


def test_every_built_in_file_validates(pack):
    files = [*Packs().data_files(), *(BUILT_IN / "music").glob("*.beats.yaml")]
    assert len(files) > 10
    for path in files:
        assert faults(pack, path.relative_to(BUILT_IN), path.read_text()) == [], path


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("enemies", ""),
        ("enemies", "slime:"),
        ("enemies", "slime: {actions: {merge: null, strike: {attack: {windup_beats: 3}}}}"),
        ("enemies", "imp: {extends: my_kind, drops: my_item, sprite: mine, actions: {a: my_act}}"),
        ("actions", "spit: {attack: my_attack, when: my_consideration}"),
        ("actions", "call: {effect: {type: summon, kind: my_kind}}"),
        ("hero", "interceptors: [guard, {type: armour, absorbs: 2}]"),
        ("anything", "enemies: {slime: {health: 2}}\nattacks: {bite: {type: area}}\nhero:"),
    ],
)
def test_partial_entries_shorthands_and_later_names_pass(pack, file, text):
    assert faults(pack, f"data/{file}.yaml", text) == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("enemies", "slime: {move_per_beat: 2}"),
        ("enemies", "slime: {move_per_beats: 0}"),
        ("enemies", "slime: {move_per_beats: 1.5}"),
        ("enemies", "slime: {movement: hunts}"),
        ("enemies", "slime: {facing: north}"),
        ("enemies", "slime: {flies: maybe}"),
        ("enemies", "slime: {interceptors: guard}"),
        ("enemies", "slime: {actions: [idle]}"),
        ("enemies", "slime: {actions: {strike: {attack: {windup_beats: 0}}}}"),
        ("enemies", "move_per_beats: 2"),
        ("enemies", "format: 2"),
        ("enemies", "enemies: {}\nslime: {health: 2}"),
        ("attacks", "bite: {type: melee, speed_tiles: 3}"),
        ("actions", "call: {effect: sumon}"),
        ("considerations", "keen: {flag: is_alart}"),
        ("considerations", "keen: {value: phase, curve: [[1, 2]]}"),
        ("hero", "heavy: {damag: 2}"),
    ],
)
def test_a_typical_mistake_is_flagged(pack, file, text):
    assert faults(pack, f"data/{file}.yaml", text)


def test_a_beat_file_is_checked(pack):
    assert faults(pack, "music/a.beats.yaml", "bpm: 120") == []
    assert faults(pack, "music/a.beats.yaml", "bpm: 1200")


def test_settings_come_with_their_meaning_default_and_names(pack):
    settings = document(pack, "definitions.json")["definitions"]["enemy_entry"]["properties"]
    assert settings["move_per_beats"]["description"].startswith("Beats between steps")
    assert (settings["movement"]["default"], "repelled" in settings["movement"]["enum"]) == (
        "hunt",
        True,
    )


def test_a_pack_with_code_may_name_what_that_code_will_register(write):
    pack = write("mine/plugins/leap.py", "").parents[1]
    write_schemas(pack, library())
    text = "imp: {movement: orbit, actions: {a: {attack: {type: leap, height: 2}}}}"
    assert faults(pack, "data/enemies.yaml", text) == []


def test_the_schema_line_is_relative_and_editor_settings_are_kept(write):
    settings = write("mine/.vscode/settings.json", "// mine")
    pack = settings.parents[1]
    write_schemas(pack, library())
    assert settings.read_text() == "// mine"
    line = schema_line(pack / "data/attacks/bite.yaml", pack)
    assert line == "# yaml-language-server: $schema=../../schemas/attacks.json"
