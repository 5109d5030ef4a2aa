import sys

import pytest

from bootstrap import probes
from bootstrap.console import SetupError
from bootstrap.interpreter import RUNNING
from bootstrap.parts import FOR_PYAUDIO, FOR_THE_TESTS, FOR_THE_WINDOW, VENV
from bootstrap.quiet import CommandError
from bootstrap.system import System

COMPILER, _, PORTAUDIO = FOR_PYAUDIO
OPENGL_PACKAGES = "libgl1 libglx-mesa0 libgl1-mesa-dri"


def test_root_on_debian_gets_what_is_lacking_and_is_told(machine):
    machine.become_root()
    machine.lacking = {"OpenGL", PORTAUDIO.name}
    assert machine.start() == ["apt update", "apt install", "venv", "game", "pyaudio"]
    assert machine.said[0].endswith(f"with apt-get: {OPENGL_PACKAGES} portaudio19-dev")
    assert machine.lacking == set()


def test_root_is_spared_apt_when_nothing_is_lacking(machine):
    machine.become_root()
    assert machine.start() == ["venv", "game", "pyaudio"]


@pytest.mark.parametrize(
    ("family", "is_root", "line"),
    [
        ("ubuntu", False, f"sudo apt-get update && sudo apt-get install {OPENGL_PACKAGES}"),
        ("fedora", True, ": dnf install mesa-libGL mesa-dri-drivers"),
    ],
)
def test_anyone_else_gets_the_line_and_goes_on(machine, family, is_root, line):
    machine.system = System.linux({"ID": family}, is_root)
    machine.lacking = {"OpenGL"}
    assert machine.start() == ["venv", "game", "pyaudio"]
    assert machine.said[-1].endswith(line)


@pytest.mark.parametrize("failure", [CommandError("E: no network"), FileNotFoundError("apt-get")])
def test_a_failed_apt_neither_stops_the_game_nor_delays_the_next_start(machine, failure):
    machine.become_root()
    machine.lacking = {"OpenGL"}
    machine.failures = {"apt update": failure, "apt install": failure}
    assert "game" in machine.start()
    assert str(failure).strip() in (machine.environment.records / "apt.log").read_text()
    assert machine.start() == []
    assert machine.said[-1].endswith(OPENGL_PACKAGES)


def test_a_dead_source_or_an_unknown_package_does_not_keep_out_the_rest(machine):
    machine.become_root()
    machine.lacking = {"OpenGL", PORTAUDIO.name}
    machine.failures["apt update"] = CommandError("E: the repository has no Release file")
    machine.unknown_to_apt = {"libglx-mesa0"}
    machine.start()
    assert machine.lacking == {"OpenGL"}


def test_a_python_without_ensurepip_names_its_package_which_root_gets(machine):
    machine.lacking = {VENV.name}
    with pytest.raises(SetupError, match=f"sudo apt-get install python{RUNNING}-venv$"):
        machine.start()
    machine.become_root()
    assert machine.start()[:3] == ["apt update", "apt install", "venv"]


@pytest.mark.parametrize(
    ("release", "ending"),
    [
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt-get install portaudio19-dev"),
        ({"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "sudo dnf install portaudio-devel"),
        ({"ID": "manjaro", "ID_LIKE": "arch"}, "sudo pacman -S --needed portaudio"),
        ({}, "install the PortAudio headers (Debian's names: portaudio19-dev)"),
    ],
)
def test_a_distribution_is_advised_as_its_family(release, ending):
    assert System.linux(release, is_root=False).advice([PORTAUDIO]).endswith(ending)


def test_macos_is_sent_to_xcode_and_homebrew(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    advice = System.this_one().advice([COMPILER, PORTAUDIO])
    assert advice.endswith("xcode-select --install && brew install portaudio")


def test_windows_needs_nothing_to_play(machine, monkeypatch):
    every_part = [machine.faked(part) for part in (*FOR_THE_WINDOW, *FOR_PYAUDIO, *FOR_THE_TESTS)]
    machine.lacking = {part.name for part in every_part}
    monkeypatch.setattr(sys, "platform", "win32")
    assert [part.name for part in System.this_one().lacking(every_part)] == ["Tiled", "git"]


@pytest.mark.parametrize(
    ("probe", "variable"), [(probes.has_libraries, "LD_LIBRARY_PATH"), (probes.has_header, "CPATH")]
)
def test_probes_look_where_the_user_points(probe, variable, tmp_path, monkeypatch):
    (tmp_path / "kazoo").touch()
    assert not probe("kazoo")
    monkeypatch.setenv(variable, str(tmp_path))
    assert probe("kazoo")
