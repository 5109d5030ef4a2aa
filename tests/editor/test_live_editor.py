"""These tests cover tunables, stepping by hand and Save, without opening a window."""

import json
from pathlib import Path

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.editor.live_editor import LiveEditor, latest_tunings
from rhythm_dungeon.editor.map_edit import set_object_property
from rhythm_dungeon.editor.tunables import tunables_of
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import Tuning
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from tests.helpers.manual import run_command
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import at, tmx

MAP = "pack/maps/a.tmx"
YAML = """# Mine.
enemies:
  mite:   # small
    extends: cultist
    move_per_beats: 1  # quick
""".replace("\n", "\r\n")


def start_session(level):
    live_editor = LiveEditor(LevelRequest(level))
    metronome = Metronome(BeatGrid.steady(120, 0, 60), SilentPlayback(0))
    session = LevelSession(live_editor.reloader.first.loaded, metronome)
    session.start_attempt(0)
    return live_editor, session


def save(live_editor, session):
    saved = live_editor.save(session.unsaved, session.loaded)
    session.mark_saved(saved.refused)
    return saved


def speeds(request, *ids):
    again = Attempt(request.load())
    return [again.settings(id_)["move_per_beats"].value for id_ in ids]


@pytest.fixture
def editing(write):
    write("pack/data/a.yaml", YAML)
    write(MAP, tmx(at(2, "mite", 2, 1), at(3, "mite", 6, 3)))
    return start_session(MAP)


def test_save_keeps_a_kinds_change_in_the_yaml_and_one_enemys_in_the_map(editing):
    live_editor, session = editing
    for value, scope in (("2", "mite"), ("3", "mite"), ("4", 3)):
        session.conductor.attempt.tune("move_per_beats", value, scope)
    assert [path.name for path in save(live_editor, session).paths] == ["a.yaml", "a.tmx"]
    assert Path("pack/data/a.yaml").read_bytes().decode() == YAML.replace(": 1", ": 3")
    assert (speeds(LevelRequest(MAP), 2, 3), session.unsaved) == ([3, 4], [])


def test_with_no_pack_open_it_makes_one_and_leaves_the_game_alone(home):
    def files():
        return {
            p: p.stat().st_mtime_ns for d in ("maps", "data") for p in (BUILT_IN / d).rglob("*")
        }

    before, (live_editor, session) = files(), start_session("first_steps")
    session.conductor.attempt.tune("move_per_beats", "5", 6)
    session.conductor.attempt.tune("health", "9", "golem")
    pack = save(live_editor, session).opened
    again = LevelRequest("first_steps", (pack,))
    assert (speeds(again, 6), again.library().kinds["golem"].health) == ([5], 9)
    assert (pack.is_relative_to(home), files()) == (True, before)
    assert run_command("check", pack).code == 0
    live_editor.reloader.poll()
    assert next(live_editor.reloader.take_results()).loaded.tiled.path.is_relative_to(pack)


def test_a_kind_that_names_a_plug_in_can_be_saved_too(write):
    seam = "from rhythm_dungeon.plugins import Consideration\nclass Keen(Consideration):\n"
    write("pack/plugins/keen.py", seam + "    def score(self, scene, enemy): return 1")
    write("pack/data/a.yaml", "mite: {extends: cultist, actions: {pursue: {when: [keen]}}}")
    write(MAP, tmx(at(2, "mite", 2, 1)))
    run_command("allow", "pack")
    live_editor, session = start_session(MAP)
    session.conductor.attempt.tune("move_per_beats", "3", "mite")
    assert (save(live_editor, session).refused, speeds(LevelRequest(MAP), 2)) == ({}, [3])


def test_what_cannot_be_saved_says_why_and_stays_unsaved(editing, write):
    live_editor, session = editing
    session.conductor.attempt.tune("health", "5", 3)
    session.conductor.attempt.tune("health", "6", "mite")
    write(MAP, tmx(at(2, "mite", 2, 1)))
    saved = save(live_editor, session)
    assert "has no object 3" in saved.refused[session.unsaved[0]]
    assert (len(saved.paths), len(session.unsaved)) == (1, 1)


def test_each_load_after_its_own_save_is_known_from_one_after_an_authors(editing, write):
    live_editor, session = editing
    for value in "23":
        session.conductor.attempt.tune("health", value, 2)
        save(live_editor, session)
        live_editor.reloader.poll()
    write(MAP, tmx())
    live_editor.reloader.poll()
    live_editor.reloader.poll()
    assert list(map(live_editor.reloader.is_own, live_editor.reloader.take_results())) == [
        True,
        True,
        False,
    ]


def test_save_says_when_the_command_line_overrules_it(editing):
    live_editor, session = editing
    live_editor.request = LevelRequest(MAP, changes=("enemies.mite.health=5", "hero.health=9"))
    session.conductor.attempt.tune("health", "6", "mite")
    assert save(live_editor, session).overruled == ["enemies.mite.health=5"]


def test_unsaved_tuning_outlasts_a_retry(editing):
    _, session = editing
    session.conductor.attempt.tune("move_per_beats", "3", "mite")
    session.start_attempt(1)
    assert session.conductor.attempt.settings(2)["move_per_beats"].value == 3
    assert len(session.unsaved) == 1


def test_stepping_back_takes_back_a_wound_and_play_goes_on_from_there(editing):
    _, session = editing
    conductor = session.conductor
    conductor.pause(0.1)
    while not session.tally.wounds:
        conductor.step_by_hand(None)
        session.news(9)
    hurt_on = conductor.attempt.frame.beat
    session.step_back()
    assert [played.frame.beat for played in session.news(9)] == [hurt_on - 1]
    assert (session.tally.wounds, conductor.attempt.frame.player.health) == ({}, 6)
    conductor.resume(10)
    paused_seconds = 9.9
    assert (
        conductor.press(Command.DOWN, conductor.song_seconds(hurt_on) + paused_seconds).beat
        == hurt_on
    )
    assert conductor.attempt.frame.player.health == 6


def test_stepping_back_keeps_tuning_whether_it_is_saved_or_not(editing):
    live_editor, session = editing
    conductor = session.conductor
    conductor.pause(0.1)
    conductor.attempt.tune("move_per_beats", "3", "mite")
    save(live_editor, session)
    conductor.attempt.tune("health", "7", 2)
    conductor.step_by_hand(None)
    session.step_back()
    settings = conductor.attempt.settings(2)
    assert (settings["move_per_beats"].value, settings["health"].value) == (3, 7)
    assert [tuning.setting for tuning in session.unsaved] == ["health"]


def test_every_tunable_of_a_soldier_steps_or_says_why_not():
    attempt = Attempt(LevelRequest("showcase").load())
    vocabulary = attempt.loaded.library.vocabulary
    body = next(body for body in attempt.frame.enemies if body.traits.kind == "soldier")
    tunables = {
        tunable.key: tunable for tunable in tunables_of(attempt.settings(body.id), vocabulary)
    }
    assert tunables["move_per_beats"].next_values(1) == ["3"]
    assert tunables["actions.flee.weight"].next_values(-1) == ["0.9"]
    assert sorted(tunables["movement"].next_values(1)) == [
        "repelled",
        "stand_ground",
        "static",
        "wander",
    ]
    assert tunables["movement"].next_values(-1) == tunables["movement"].next_values(1)[::-1]
    refused = []
    for key, tunable in tunables.items():
        try:
            attempt.tune(key, tunable.next_values(1)[0], body.id)
        except InputError:
            refused.append(key)
        else:
            assert attempt.settings(body.id)[key].text == tunable.next_values(1)[0]
    assert "actions.counter.attack.windup_beats" in tunables
    assert len(refused) < len(tunables) / 10


LAID_OUT = """<?xml version="1.0" encoding="UTF-8"?>
<map width="1" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1"><tile id="0"><objectgroup><object id="2"/></objectgroup></tile></tileset>
 <!-- <object id="2"/> é -->
 <group><objectgroup name="a > b">
  <object id="2" name='x/y'/>
  <object id="3">
   <point/>
  </object>
  <object id="4">
   <properties>
    <property name="Move per Beats" type="int" value="1"/>
    <property name="note">two
lines</property>
   </properties>
  </object>
 </objectgroup></group>
</map>
"""
NEW = '\n   <properties>\n    <property name="move_per_beats" value="3"/>\n   </properties>'


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize(
    ("id_", "name", "old", "new"),
    [
        (2, "move_per_beats", "'x/y'/>", f"'x/y'>{NEW}\n  </object>"),
        (3, "move_per_beats", '"3">', f'"3">{NEW}'),
        (4, "move_per_beats", 'value="1"', 'value="3"'),
        (4, "health", '"1"/>', '"1"/>\n    <property name="health" value="3"/>'),
    ],
)
def test_a_maps_layout_is_kept(write, encoding, ending, id_, name, old, new):
    path = write("a.tmx", LAID_OUT.replace("\n", ending).encode(encoding))
    set_object_property(path, id_, name, "3")
    assert path.read_bytes() == LAID_OUT.replace(old, new).replace("\n", ending).encode(encoding)


def test_a_json_map_is_changed_in_place_too(write):
    source = write("a.tmx", tmx(at(2, "slime", 3, 2), at(3, "slime", 4, 2, health=2)))
    path = export_map(source, source.with_suffix(".tmj"))
    before = path.read_text().splitlines()
    for id_, name, value in ((2, "health", "7"), (3, "Health", "8"), (3, "idle", "roam")):
        set_object_property(path, id_, name, value)
    objects = {entry.id: entry.properties for entry in read_map(path).object_layers[0].objects}
    assert (objects[2], objects[3]) == ({"health": "7"}, {"health": "8", "idle": "roam"})
    assert len(set(before) - set(path.read_text().splitlines())) <= 3
    assert json.loads(path.read_text())["width"] == 8


def test_of_a_rhythm_and_an_interval_only_the_last_tuned_is_saved():
    changes = [("rhythm", "x.x"), ("move_per_beats", "2"), ("health", "2"), ("rhythm", "xx.")]
    tunings = [Tuning(setting, value, "mite") for setting, value in changes]
    assert latest_tunings(tunings) == tunings[2:]


@pytest.mark.parametrize("others", [{}, {"health": "2"}])
@pytest.mark.parametrize("form", ["tmx", "json", "old json"])
def test_a_rhythm_takes_the_place_of_an_objects_interval(write, form, others):
    def text(values):
        if form == "tmx":
            tags = "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items())
            inner = f'<object id="2"><properties>{tags}</properties></object>'
            return f"<map><objectgroup>{inner}</objectgroup></map>"
        listed = [{"name": k, "type": "string", "value": v} for k, v in values.items()]
        entry = {"id": 2, "properties": listed if form == "json" else values}
        return json.dumps({"type": "map", "layers": [{"type": "objectgroup", "objects": [entry]}]})

    path = write("a.tmx" if form == "tmx" else "a.tmj", text({**others, "move_per_beats": "2"}))
    set_object_property(path, 2, "rhythm", "xx.")
    read = str if form == "tmx" else json.loads
    assert read(path.read_text()) == read(text({**others, "rhythm": "xx."}))
