"""Plug-ins load from packs and installed packages. A pack's code runs only once it is allowed."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.plugin_loader import LoadedPlugins
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import run_command

CODE = """\
from pathlib import Path

from rhythm_dungeon.plugins import Consideration

Path("ran").touch()


class Mood(Consideration):
    def score(self, scene, enemy):
        return 1
"""
MOODY = "cultist: {actions: {idle: {when: [mood]}}}"


@pytest.fixture
def pack(write):
    write("my pack/data/a.yaml", "")
    write("my pack/plugins/mood.py", CODE)
    return Path("my pack")


def load_plugins(*packs):
    return LoadedPlugins(Packs.including(packs))


def trust_and_load(pack):
    assert run_command("allow", pack, "--always").code == 0
    return load_plugins(pack)


def test_code_does_not_run_until_it_is_allowed(pack, write):
    write("my pack/allowed_packs.json", json.dumps({"packs": {str(pack.resolve()): "always"}}))
    for command in (["simulate"], ["library"], ["balance", "--runs", 1]):
        code, out, err = run_command(*command, "--pack", pack)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert "plugins/mood.py" in err
        assert "rhythm-dungeon allow 'my pack'" in err.replace('"', "'")
    assert run_command("allow", pack).code == 0
    assert not Path("ran").exists()
    assert "mood" in load_plugins(pack).entries["consideration"]
    assert Path("ran").exists()


@pytest.mark.parametrize("name", ["mood.py", "another.py"])
def test_changed_code_needs_allowing_again_unless_the_folder_is_trusted(pack, write, name):
    run_command("allow", pack)
    write(f"my pack/plugins/{name}", "# New.")
    with pytest.raises(InputError, match="has changed since you allowed it"):
        load_plugins(pack)
    run_command("allow", pack, "--always")
    write(f"my pack/plugins/{name}", "# Newer.")
    assert load_plugins(pack).failures == []


def test_permission_is_for_one_folder_and_can_be_revoked(pack):
    run_command("allow", pack)
    with pytest.raises(InputError, match="has not been allowed"):
        load_plugins(pack, shutil.copytree(pack, Path("copy")))
    assert not Path("ran").exists()
    assert "may no longer run" in run_command("allow", pack.resolve(), "--revoke").out
    with pytest.raises(InputError, match="has not been allowed"):
        load_plugins(pack)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no such folder"),
        (["my pack/data"], "has no code to allow"),
        (["my pack", "--always", "--revoke"], "give one of them"),
    ],
)
def test_allow_explains_a_mistake(pack, arguments, message):
    code, _, err = run_command("allow", *arguments)
    assert (code, message in err) == (2, True)


def test_a_damaged_list_is_set_aside_and_a_newer_one_is_left(pack, home):
    stored = home / "allowed_packs.json"
    stored.write_text('{"format": 1, "pa')
    assert "set aside" in run_command("allow", pack).err
    assert (home / "allowed_packs.json.damaged-1").read_text() == '{"format": 1, "pa'
    stored.write_text('{"format": 2}')
    assert "newer version" in run_command("allow", pack).err
    assert stored.read_text() == '{"format": 2}'


def test_loads_neither_clash_nor_leak(pack, write):
    first = trust_and_load(pack).entries["consideration"]["mood"]
    write("my pack/plugins/mood.py", CODE.replace("return 1", "return 0"))
    second = load_plugins(pack).entries["consideration"]["mood"]
    assert [each.settings(type="mood").score(None, None) for each in (first, second)] == [1, 0]
    assert "mood" not in {*REGISTRIES["consideration"], *load_plugins().registries["consideration"]}
    assert not [name for name in sys.modules if name.startswith("pack_plugins")]
    assert not list(pack.rglob("__pycache__"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_import_each_other_however_they_were_saved(pack, write, encoding):
    code = "from .mood import Mood\r\n\r\nclass VeryBadMood(Mood):\r\n    '''Très.'''\r\n"
    write("my pack/plugins/bad mood.v2.py", code.encode(encoding))
    entries = trust_and_load(pack).entries["consideration"]
    assert (sorted(entries), entries["very_bad_mood"].__doc__) == (
        ["mood", "very_bad_mood"],
        "Très.",
    )


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ndef f(:\n", "bad.py:2: the plug-in was left out: SyntaxError"),
        ("\nimport json\njson.loads('')\n", "bad.py:3: the plug-in was left out: JSONDecodeError"),
        ("import nothing_here", "bad.py:1: the plug-in was left out: ModuleNotFoundError"),
        ("raise SystemExit(3)", "bad.py:1: the plug-in was left out: SystemExit: 3"),
        (
            "{0}class A(p.Attack):\n  def aims(self): ...",
            "bad.py:2: the plug-in A was left out: it needs a method `aim`",
        ),
        (
            "{0}class Hunt(p.Movement):\n  def steps(self): ...",
            'bad.py:2: the plug-in Hunt was left out: the name "hunt" is taken',
        ),
        (
            "{0}class A(p.Idle):\n  far: int = 1\n  def steps(self): ...",
            "bad.py:2: the plug-in A was left out: this seam takes no settings",
        ),
    ],
)
def test_code_that_fails_to_load_is_named_and_the_rest_is_kept(pack, write, code, message):
    write("my pack/plugins/bad.py", code.format("import rhythm_dungeon.plugins as p\n"))
    loaded = trust_and_load(pack)
    (failure,) = loaded.failures
    assert message in failure
    assert list(loaded.entries["consideration"]) == ["mood"]


def test_data_that_needs_a_failed_plug_in_says_why_it_is_missing(pack, write):
    write("my pack/plugins/mood.py", "1 / 0")
    write("my pack/data/a.yaml", MOODY)
    trust_and_load(pack)
    with pytest.raises(InputError) as caught:
        Library(Packs.including([pack]))
    failure, consequence = caught.value.problems
    assert "mood.py:1: the plug-in was left out: ZeroDivisionError" in failure
    assert 'consideration "mood" is unknown' in consequence


def test_a_validator_that_raises_is_named(pack, write):
    write("my pack/plugins/mood.py", f"{CODE}\n    def model_post_init(self, _):\n        1 / 0\n")
    write("my pack/data/a.yaml", MOODY)
    trust_and_load(pack)
    with pytest.raises(InputError, match=r"mood.py:13: the plug-in failed: ZeroDivisionError"):
        Library(Packs.including([pack]))


def test_simulate_reports_a_fault_once_and_goes_on(pack, write):
    write("my pack/plugins/mood.py", CODE.replace("return 1", "return enemy.tiel"))
    write("my pack/data/a.yaml", MOODY)
    trust_and_load(pack)
    code, out, err = run_command("simulate", "first_steps", "--pack", pack, "--beats", 5)
    assert (code, err.count("\n"), "stopped after beat 5" in out) == (0, 1, True)
    assert 'mood.py:10: the plug-in "mood" failed: AttributeError' in err


@pytest.mark.parametrize("target", ["installed_mood", "installed_mood:Mood"])
def test_an_installed_package_offers_plug_ins_by_an_entry_point(write, monkeypatch, target):
    site = write("site/installed_mood.py", CODE).parent
    write("site/mood-1.dist-info/METADATA", "Name: mood\nVersion: 1\n")
    points = f"[rhythm_dungeon.plugins]\nmood = {target}\ngone = no_such_module\n"
    write("site/mood-1.dist-info/entry_points.txt", points)
    monkeypatch.syspath_prepend(site)
    loaded = load_plugins()
    del sys.modules["installed_mood"]
    assert list(loaded.entries["consideration"]) == ["mood"]
    assert loaded.failures[0].startswith("entry point gone (no_such_module): ")
