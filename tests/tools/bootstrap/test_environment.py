"""The virtual environment is made once, and is refreshed or rebuilt only when it must be."""

import shutil
import site
import sys
import threading
from contextlib import nullcontext

import pytest

from tools.bootstrap.environment import Environment, locked, run_quietly
from tools.bootstrap.launcher import SetupError

FROM_SCRATCH = ["venv", "game", "pyaudio"]


def test_a_warm_start_runs_nothing_and_says_nothing(machine):
    assert machine.start() == FROM_SCRATCH
    assert machine.start() == []
    assert machine.said == []


def test_a_changed_pyproject_refreshes_in_place(machine):
    machine.start()
    with (machine.environment.checkout / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert machine.start() == ["game"]
    assert machine.start() == []


def test_another_python_rebuilds(machine, monkeypatch):
    machine.start()
    monkeypatch.setattr(sys, "version", "3.12.99 (main)")
    assert machine.start() == FROM_SCRATCH


def test_a_moved_checkout_rebuilds(machine, tmp_path):
    machine.start()
    moved = machine.environment.checkout.rename(tmp_path / "elsewhere")
    machine.environment = Environment(".venv-play", checkout=moved)
    assert machine.start() == FROM_SCRATCH


DAMAGE = {
    "no python": lambda made: made.python.unlink(),
    "a package gone": lambda made: (made.site_packages / "arcade").rmdir(),
    "no packages": lambda made: shutil.rmtree(made.site_packages),
    "half a stamp": lambda made: (made.records / "stamp.json").write_text('{"origin": ['),
    "a strange stamp": lambda made: (made.records / "stamp.json").write_text("[]"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_environment_is_rebuilt(machine, damage):
    machine.start()
    DAMAGE[damage](machine.environment)
    assert machine.start() == FROM_SCRATCH


def test_a_package_added_by_hand_is_no_damage(machine):
    machine.start()
    (machine.environment.site_packages / "ipython").mkdir()
    assert machine.start() == []


def test_an_interrupted_install_starts_over(machine):
    machine.failures["game"] = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        machine.start()
    machine.failures.clear()
    assert machine.start() == FROM_SCRATCH


def test_a_failed_install_shows_pips_last_words(machine):
    machine.failures["game"] = "Collecting\n" * 500 + "ERROR: no route to host"
    with pytest.raises(SetupError, match=r"(?s)could not make \.venv-play.*no route") as error:
        machine.start()
    assert len(str(error.value).splitlines()) < 20


def test_python_finds_a_checkout_with_accents_in_any_locale(machine, monkeypatch):
    machine.start()
    site_packages = machine.environment.site_packages
    assert (site_packages / "_rhythm_dungeon.pth").read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(site_packages))
    assert str(machine.environment.checkout) in sys.path


def test_a_second_start_waits_for_the_first(machine, monkeypatch):
    second = threading.Thread(target=machine.start)
    with locked(machine.environment.records / "lock"):
        second.start()
        second.join(0.1)
        assert machine.steps == []
        monkeypatch.setattr("tools.bootstrap.environment.locked", nullcontext)
        machine.start()  # This stands for the first start, which holds the lock.
    second.join()
    assert machine.steps == FROM_SCRATCH


@pytest.mark.parametrize("lacking", [set(), {"the PortAudio headers"}])
def test_a_warm_start_needs_no_right_to_write(machine, lacking):
    machine.lacking = lacking
    machine.start()
    (machine.environment.records / "lock").unlink()
    before = {path: path.stat().st_mtime_ns for path in machine.environment.folder.rglob("*")}
    machine.start()
    assert before == {p: p.stat().st_mtime_ns for p in machine.environment.folder.rglob("*")}


def test_an_installer_is_heard_only_when_it_fails(capfd):
    assert run_quietly(sys.executable, "-c", "print('chatter')") == ""
    assert "disk full" in run_quietly(sys.executable, "-c", "raise SystemExit('disk full')")
    assert capfd.readouterr() == ("", "")


def test_an_installer_that_is_absent_or_fails_in_silence_has_failed(tmp_path):
    assert run_quietly(tmp_path / "apt-get")
    assert "exit code 3" in run_quietly(sys.executable, "-c", "raise SystemExit(3)")


def test_an_installer_cannot_ask_questions():
    script = "import os, sys; sys.exit(os.environ['DEBIAN_FRONTEND'] + repr(sys.stdin.read()))"
    assert "noninteractive''" in run_quietly(sys.executable, "-c", script)
