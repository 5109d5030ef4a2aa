"""`new pack --from` copies another game's map, and a Tiled project keeps its author's types."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.tiled.project import Project
from rhythm_dungeon.editor.tiled_project import write_project
from tests.helpers.manual import run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import YARD, at, layer, tmx

SECRET = "a private note"
SONG = BUILT_IN / "music/crypt_steps.ogg"


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def import_map(source):
    before = files_in("old")
    result = run_command("new", "pack", "mine", "--from", source)
    assert (result.code, result.err) == (0, "")
    assert files_in("old") == before
    assert not any(SECRET.encode() in data for data in files_in("mine").values())
    return LevelRequest(f"mine/maps/{source.name}").load(), result.out


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_all_that_clashes_is_set_aside_and_the_rest_is_kept(write, suffix):
    write("old/e.tx", f"<template>{at(0, 'slime', 0, 0, movement='zigzag', health=7)}</template>")
    text = tmx(
        at(2, "", 2, 2, name="Player", shape="<point/>", health="lots"),
        at(3, "", 5, 2, name="Player", shape="<point/>"),
        at(4, "enemy", 3, 1, kind="goblin"),
        at(5, "door", 4, 3, key="rusty"),
        at(6, "chest", 0, 0),
        at(7, "enemies", 6, 1),
        '<object id="8" template="e.tx" x="96" y="48"/>',
        at(9, "route", 1, 1),
        at(10, "chest", 2, 2),
        start=None,
        music="VILLAGE",
        dark="0.5",
        title="Kept",
    )
    source = write("old/a.tmx", text)
    loaded, output = import_map(
        export_map(source, source.with_suffix(suffix)) if "j" in suffix else source
    )
    level = loaded.level
    assert (level.start, level.title, loaded.music.stem) == ((2, 2), "Kept", "crypt_steps")
    assert [(thing.id, thing.key) for thing in level.things] == [(5, "")]
    assert [json.loads(each.variant) for each in level.placements] == [[["slime", {"health": "7"}]]]
    assert loaded.tiled.properties["original_music"] == "VILLAGE"
    for words in ('layer "walls": 22 tiles', "default song", "object 3 (Player): is a second"):
        assert words in output
    assert all(f"object {id_} (" in output for id_ in (2, 4, 5, 6, 8, 9, 10))


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        (tmx(start=(0, 2)), (1, 2), "stood in a wall"),
        (tmx(start=(40, 2)), (6, 2), "stood outside the map"),
        (tmx(at(2, "spawn", 5, 3), start=None), (5, 3), "had no start"),
        (tmx(layers=layer("walls", YARD, "#")), (1, 1), "nothing in it is floor"),
        (tmx(layers=layer("collision", YARD, ".#")), (1, 1), "would leave no floor"),
        (tmx(at(1, "player", 3, 3)), (1, 1), "second start"),
    ],
    ids=["in a wall", "outside", "foreign", "no floor", "all wall", "same id"],
)
def test_the_copy_always_has_a_start_on_the_floor(write, text, start, words):
    loaded, output = import_map(write("old/a.tmx", text))
    assert (loaded.level.start, words in output) == (start, True)


def test_a_file_that_is_not_what_it_claims_is_left_behind(write):
    write("notes.ogg", SECRET)
    write("notes.png", SECRET)
    write("notes.json", json.dumps({"note": SECRET}))
    picture = '<imagelayer name="i"><image source="../notes.png"/></imagelayer>'
    false_tileset = '<editorsettings><tileset source="../notes.json"/></editorsettings>'
    layers = picture + false_tileset + layer("floor", YARD, ".")
    loaded, output = import_map(write("old/a.tmx", tmx(layers=layers, music="../notes.ogg")))
    assert loaded.music == SONG
    assert all(words in output for words in ("is no song", "not a picture", "not a Tiled tileset"))


def test_a_song_brings_only_what_belongs_to_it_and_outside_files_are_listed(write, tmp_path):
    write("elsewhere/real.ogg", SONG.read_bytes())
    source = write("old/a.tmx", tmx(music="song.ogg"))
    Path("old/song.ogg").symlink_to(tmp_path / "elsewhere/real.ogg")
    write("old/song.beats.yaml", "bpm: 99")
    for name in ("song.alert.ogg", "song.diary.txt", "song.keys.yaml"):
        write(f"old/{name}", SECRET)
    loaded, output = import_map(source)
    assert {path.name for path in loaded.music.parent.iterdir()} == {"song.ogg", "song.beats.yaml"}
    outside = output.split("outside the map's folder:")[1].split("\n\n")[0].split()
    assert {Path(name).name for name in outside} >= {"real.ogg", "crypt.tsx", "crypt.png"}
    assert "song.beats.yaml" not in output


def test_a_false_beat_file_is_left_behind(write):
    write("old/song.ogg", SONG.read_bytes())
    write("old/song.beats.yaml", SECRET)
    loaded, output = import_map(write("old/a.tmx", tmx(music="song.ogg")))
    assert (loaded.music.name, "is not a beat file" in output) == ("song.ogg", True)


class TestProject:
    LAMP = {  # noqa: RUF012
        "type": "class",
        "name": "lamp",
        "useAs": ["object", "property"],
        "members": [
            {"name": "glow", "type": "class", "propertyType": "glow", "value": {"size": 2}},
            {"name": "oils", "type": "list", "value": [{"type": "string", "value": "fish"}]},
            {"name": "watts", "type": "int", "value": 0},
        ],
    }

    @pytest.fixture
    def project(self, tmp_path):
        self.path, self.file = tmp_path / "a.tiled-project", tmp_path / "maps/tiles/objecttypes.xml"
        self.rewrite()
        return json.loads(self.path.read_text())

    def rewrite(self, project=None):
        """Returns the project's types by name, and the names in its file of object types."""
        if project:
            self.path.write_text(json.dumps(project))
        write_project(self.path, self.path.parent / "maps", library())
        types = {each["name"]: each for each in json.loads(self.path.read_text())["propertyTypes"]}
        return types, {each.get("name") for each in ElementTree.parse(self.file).getroot()}

    def add_to_file(self, object_type):
        self.file.write_text(self.file.read_text().replace("</objecttypes>", object_type))

    def test_classes_made_or_changed_in_the_project_stay_out_of_the_file(self, project):
        classes = {each["name"]: each for each in project["propertyTypes"]}
        classes["door"]["members"].append(self.LAMP["members"][1])
        classes["sign"]["useAs"].append("layer")
        classes["chest"]["drawFill"] = True
        project["propertyTypes"].append(self.LAMP)
        # Version 0.1.0 wrote such a poorer copy.
        poorer = '<objecttype name="lamp"><property name="watts" type="int" default="0"/>'
        self.add_to_file(f"{poorer}</objecttype></objecttypes>")
        for types, in_file in (self.rewrite(project), self.rewrite()):
            assert in_file & {"lamp", "door", "sign", "chest", "enemy"} == {"chest", "enemy"}
            assert types["lamp"] == self.LAMP | {"id": len(types)}
            assert (types["door"], types["sign"]) == (classes["door"], classes["sign"])

    @pytest.mark.usefixtures("project")
    def test_what_tiled_1_8_wrote_in_the_file_stays_there(self):
        blank = 'name="prisoner" type="string" default="'
        self.file.write_text(self.file.read_text().replace(blank, f"{blank}Ann"))
        own = '<objecttype name="lamp"><property name="watts" type="int" default="40"/>'
        self.add_to_file(f"{own}</objecttype></objecttypes>")
        for _ in range(2):
            types, in_file = self.rewrite()
            assert ("lamp" in types, {"lamp", "door"} <= in_file) == (False, True)
            assert Project(self.path).defaults("lamp") == {"watts": "40"}
            assert Project(self.path).defaults("door")["prisoner"] == "Ann"
