import shutil
import sys
from dataclasses import replace

import pytest

from bootstrap import apt, environment, preparation, pyaudio_extra
from bootstrap.environment import CHECKOUT, Environment
from bootstrap.parts import FOR_PYAUDIO, FOR_THE_TESTS, FOR_THE_WINDOW, VENV
from bootstrap.quiet import CommandError
from bootstrap.system import System


class Machine:
    """Stands in for the system's parts, apt-get, venv and pip, and notes what they were asked."""

    def __init__(self, checkout, capsys):
        self.environment = Environment(".venv-play", checkout=checkout)
        self.system = System.linux({"ID": "debian"}, is_root=False)
        self.lacking = set()
        self.unknown_to_apt = set()
        self.failures = {}
        """What to raise, by step."""
        self.steps = []
        self.said = []
        self._capsys = capsys

    def become_root(self):
        self.system = replace(self.system, is_root=True)

    def faked(self, part):
        return replace(part, is_present=lambda: part.name not in self.lacking)

    def start(self):
        """Sets up as play.py does, and returns the steps that this took."""
        self.steps = []
        parts = [self.faked(part) for part in FOR_THE_WINDOW]
        try:
            preparation.prepare(self.environment, self.system, parts, "for the window")
        finally:
            printed = self._capsys.readouterr()
            assert printed.out == ""
            self.said = printed.err.splitlines()
        return self.steps

    def run(self, command, cwd=None, **variables):
        if command[0] == "apt-get":
            assert variables == {"DEBIAN_FRONTEND": "noninteractive"}
            self._apt_get(set(command))
        elif "venv" in command:
            self._step("venv")
            self.environment.site_packages.mkdir(parents=True)
            self.environment.scripts.mkdir()
            self.environment.python.touch()
        elif "--editable" in command:
            self._step("game")
            (self.environment.site_packages / "arcade").mkdir(exist_ok=True)
            (self.environment.site_packages / "_rhythm_dungeon.pth").write_text(str(cwd), "utf-8")
        else:
            self._step(command[-1].partition(">")[0])
            if self.lacking & {part.name for part in FOR_PYAUDIO}:
                raise CommandError("Failed building wheel for pyaudio")
            (self.environment.site_packages / "pyaudio").mkdir()

    def _apt_get(self, words):
        self._step("apt update" if "update" in words else "apt install")
        if unknown := words & self.unknown_to_apt:
            raise CommandError(f"E: Unable to locate package {unknown.pop()}")
        for part in (VENV, *FOR_THE_WINDOW, *FOR_PYAUDIO, *FOR_THE_TESTS):
            if words.issuperset(part.packages["apt"].split()):
                self.lacking.discard(part.name)

    def _step(self, name):
        self.steps.append(name)
        if name in self.failures:
            raise self.failures[name]


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys):
    checkout = tmp_path / "mes jeux préférés"
    checkout.mkdir()
    shutil.copy(CHECKOUT / "pyproject.toml", checkout)
    machine = Machine(checkout, capsys)
    for module in (apt, environment):
        monkeypatch.setattr(module, "run_quietly", machine.run)
    for module in (preparation, pyaudio_extra):
        monkeypatch.setattr(module, "FOR_PYAUDIO", [machine.faked(part) for part in FOR_PYAUDIO])
    monkeypatch.setattr(preparation, "VENV", machine.faked(VENV))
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
