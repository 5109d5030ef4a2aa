"""Users' text reaches the terminal, and every file that is written, as text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.editor.yaml_edit import flow_yaml
from tests.helpers.manual import run_command
from tests.helpers.required_programs import need
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import at, tmx
from tools.harness.virtual_display import virtual_display

NASTY = "[red]a\x1b]0;b\x07\x9b2J\u202e\r\x08c"
SPELT = r"[red]a\x1b]0;b\x07\x9b2J\u202e"
FORGED = "\nforged line"
RAW = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NOISY = f"""
from rhythm_dungeon.plugins import Consideration

print({NASTY!r})

class Noisy(Consideration):
    def score(self, scene, enemy):
        raise ValueError({NASTY!r})
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")


def json_map(title):
    """Returns a map with the title, as JSON, since XML cannot hold an escape character."""
    things = [{"id": 1, "type": "player", "x": 0, "y": 0, "width": 16, "height": 16}]
    things += [{"id": 2, "type": "gremlin", "x": 32, "y": 0, "width": 16, "height": 16}]
    size = {"width": 3, "height": 1}
    return json.dumps(
        {
            "type": "map",
            "orientation": "orthogonal",
            "tilewidth": 16,
            "tileheight": 16,
            **size,
            "properties": [{"name": "title", "type": "string", "value": title}],
            "tilesets": [
                {"firstgid": 1, "source": str(Packs().folders[0] / "maps/tiles/crypt.tsx")}
            ],
            "layers": [
                {"type": "tilelayer", "name": "floor", "data": [1, 1, 1], **size},
                {"type": "objectgroup", "name": "things", "objects": things},
            ],
        }
    )


@pytest.fixture
def pack(write):
    write("p/maps/a.tmj", json_map(NASTY + FORGED))
    gremlin = f"{{extends: cultist, description: {json.dumps(NASTY)}}}"
    write("p/data/a.yaml", f"enemies:\n  gremlin: {gremlin}\ncampaigns:\n  own: {{stops: [a]}}\n")


def in_a_process(*arguments, **environment):
    line, environment = (
        [sys.executable, "-m", "rhythm_dungeon", *arguments],
        os.environ | environment,
    )
    done = subprocess.run(line, capture_output=True, timeout=120, env=environment)
    return done.stdout.decode() + done.stderr.decode()


def assert_text(output):
    assert SPELT in output
    assert not RAW.search(output)
    assert FORGED not in output


@pytest.mark.parametrize(
    "arguments",
    [
        ["simulate", "p/maps/a.tmj", "--beats=1"],
        ["simulate", "--pack=p", "--campaign=own", "--beats=1"],
        ["simulate", NASTY + FORGED],
        ["play", NASTY + FORGED],
        ["balance", "p/maps/a.tmj", "--runs=1", "--beats=2"],
        ["library", "gremlin", "--pack=p"],
        ["library", "enemies", "--pack=p"],
        ["check", NASTY + FORGED],
        ["beats", NASTY + FORGED],
        ["replay", NASTY + FORGED],
        ["render", "p/maps/a.tmj", "-o", f"{NASTY}.png"],
        ["allow", NASTY, "--revoke"],
        ["new", "pack", NASTY],
        ["new", "enemy", NASTY, "--pack=p"],
        ["simulate", f"--{NASTY}"],
        ["new", "pack", "a", NASTY],
    ],
    ids=lambda arguments: ascii(" ".join(arguments))[:40],
)
def test_no_command_prints_a_control_character(pack, arguments):
    result = run_command(*arguments)
    assert_text(result.out + result.err)


def test_a_replays_title_is_text_and_json_keeps_its_controls(pack):
    run_command("simulate", "p/maps/a.tmj", "--beats=1", "--record=r.json")
    changed = Path("r.json").read_text()
    assert json.loads(changed)["run"]["legs"][0]["title"] == NASTY + FORGED
    assert_text(run_command("replay", "r.json", "--verify", "--set=hero.health=2").out)
    assert json.loads(run_command("library", "gremlin", "--pack=p", "--json").out)[
        "description"
    ] == NASTY.replace("\r", " ")


def test_what_a_plug_in_prints_in_a_worker_is_text(pack, write):
    write("p/plugins/noisy.py", NOISY)
    write("p/data/b.yaml", "enemies:\n  gremlin: {actions: {pursue: {when: [noisy]}}}\n")
    run_command("allow", "p")
    assert_text(in_a_process("balance", "p/maps/a.tmj", "--runs=2", "--beats=2", "--workers=2"))


def test_play_prints_a_title_as_text(pack):
    need("Xvfb")
    with virtual_display(480, 320) as display:
        assert_text(in_a_process("play", "p/maps/a.tmj", "--beats=1", DISPLAY=display.name))


def test_markup_stays_text_in_an_exported_floor(write):
    write("a.tmx", tmx(at(2, "sign", 3, 2, text="]]&gt;&lt;b a=&quot;&amp;amp;&#10;c")))
    assert run_command("simulate", "a.tmx", "--beats=0", "--export=e.tmx").code == 0
    [text] = ElementTree.parse("e.tmx").iterfind(".//object//property")
    assert text.get("value") == ']]><b a="&amp;\nc'


@pytest.mark.parametrize("text", [NASTY + FORGED, "a: b", "*a", "!!python/none", "a # b", "\x85"])
def test_text_stays_text_in_yaml(text):
    assert yaml.safe_load(flow_yaml({"title": text})) == {"title": text}
