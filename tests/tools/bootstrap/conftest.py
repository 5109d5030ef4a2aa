"""These fixtures fake a machine's packages and installers, so that no test installs anything."""

import platform
import shutil
import sys
from types import SimpleNamespace

import pytest

from tools.bootstrap import environment, system
from tools.bootstrap.environment import CHECKOUT, Environment


class Machine:
    """Stands in for the system's parts, apt-get, venv and pip, and notes what they were asked."""

    def __init__(self, checkout, capsys):
        self.environment = Environment(".venv-play", checkout=checkout)
        self.os_release = {"ID": "debian"}
        self.is_root = False
        self.lacking = set()
        self.unknown_to_apt = set()
        self.failures = {}
        """For each step that fails, this holds what it prints, or an exception to raise."""
        self.steps = []
        self.said = []
        self._capsys = capsys

    def start(self):
        """Sets up as play.py does, and returns the steps that this took."""
        self.steps = []
        try:
            self.environment.prepare(["window"], "for the window")
        finally:
            printed = self._capsys.readouterr()
            assert printed.out == ""
            self.said = printed.err.splitlines()
        return self.steps

    def has(self, kind, name):
        lacking = [part for part in system.PARTS if part["name"] in self.lacking]
        return not any(name in part["look for"].split() for part in lacking)

    def run(self, *command, cwd=None):
        if command[0] == "apt-get":
            step = "apt update" if "update" in command else "apt install"
            return self._begin(step) or self._apt_get(set(command))
        if "venv" in command:
            return self._begin("venv") or self._make_venv()
        if "--editable" in command:
            return self._begin("game") or self._install_game(cwd)
        return self._begin(command[-1].partition(">")[0]) or self._build_pyaudio()

    def _begin(self, step):
        self.steps.append(step)
        failure = self.failures.get(step, "")
        if isinstance(failure, BaseException):
            raise failure
        return failure

    def _apt_get(self, words):
        assert "update" in words or "--no-remove" in words
        if unknown := words & self.unknown_to_apt:
            return f"E: Unable to locate package {unknown.pop()}"
        self.lacking -= {part["name"] for part in system.PARTS if words >= {*part["apt"].split()}}
        return ""

    def _make_venv(self):
        self.environment.site_packages.mkdir(parents=True)
        self.environment.scripts.mkdir()
        self.environment.python.touch()
        return ""

    def _install_game(self, checkout):
        (self.environment.site_packages / "arcade").mkdir(exist_ok=True)
        (self.environment.site_packages / "_rhythm_dungeon.pth").write_text(str(checkout), "utf-8")
        return ""

    def _build_pyaudio(self):
        if system.missing("pyaudio"):
            return "Failed building wheel for pyaudio"
        (self.environment.site_packages / "pyaudio").mkdir()
        return ""


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys):
    checkout = tmp_path / "mes jeux préférés"
    checkout.mkdir()
    shutil.copy(CHECKOUT / "pyproject.toml", checkout)
    machine = Machine(checkout, capsys)
    monkeypatch.setattr(environment, "run_quietly", machine.run)
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(system, "has", machine.has)
    monkeypatch.setattr(system, "is_root", lambda: machine.is_root)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: machine.os_release)
    return machine


@pytest.fixture
def shell_script():
    """Writes a stand-in for a program."""
    if sys.platform == "win32":
        pytest.skip("its stand-in programs are shell scripts")

    def write(path, body):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
        path.chmod(0o755)
        return path

    return write
