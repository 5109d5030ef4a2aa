"""Missing system packages are installed for root on Debian, and named for everyone else."""

import pytest

from tools.bootstrap import system
from tools.bootstrap.launcher import RUNNING, SetupError

PORTAUDIO = "the PortAudio headers"
OPENGL_PACKAGES = "libgl1 libglx-mesa0 libgl1-mesa-dri"


def test_root_on_debian_gets_what_is_lacking_and_is_told(machine):
    machine.is_root = True
    machine.lacking = {"OpenGL", PORTAUDIO}
    assert machine.start() == ["apt update", "apt install", "venv", "game", "pyaudio"]
    assert machine.said[0].endswith(f"with apt-get: {OPENGL_PACKAGES} portaudio19-dev")
    assert machine.lacking == set()


def test_root_is_spared_apt_when_nothing_is_lacking(machine):
    machine.is_root = True
    assert machine.start() == ["venv", "game", "pyaudio"]


@pytest.mark.parametrize(
    ("family", "is_root", "line"),
    [
        ("ubuntu", False, f"sudo apt-get update && sudo apt-get install {OPENGL_PACKAGES}"),
        ("fedora", True, ": dnf install mesa-libGL mesa-dri-drivers"),
    ],
)
def test_anyone_else_gets_the_line_and_goes_on(machine, family, is_root, line):
    machine.os_release, machine.is_root = {"ID": family}, is_root
    machine.lacking = {"OpenGL"}
    assert machine.start() == ["venv", "game", "pyaudio"]
    assert machine.said[-1].endswith(line)


@pytest.mark.parametrize("failure", ["E: no network", "No such file or directory: 'apt-get'"])
def test_a_failed_apt_neither_stops_the_game_nor_delays_the_next_start(machine, failure):
    machine.is_root = True
    machine.lacking = {"OpenGL"}
    machine.failures = {"apt update": failure, "apt install": failure}
    assert "game" in machine.start()
    assert failure in (machine.environment.records / "apt.log").read_text()
    assert machine.start() == []
    assert machine.said[-1].endswith(OPENGL_PACKAGES)


def test_a_dead_source_or_an_unknown_package_does_not_keep_out_the_rest(machine):
    machine.is_root = True
    machine.lacking = {"OpenGL", PORTAUDIO}
    machine.failures["apt update"] = "E: the repository has no Release file"
    machine.unknown_to_apt = {"libglx-mesa0"}
    machine.start()
    assert machine.lacking == {"OpenGL"}


def test_a_python_without_ensurepip_names_its_package_which_root_gets(machine):
    machine.lacking = {"Python's venv and ensurepip modules"}
    with pytest.raises(SetupError, match=f"sudo apt-get install python{RUNNING}-venv$"):
        machine.start()
    machine.is_root = True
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
def test_a_distribution_is_advised_as_its_family(machine, release, ending):
    machine.os_release, machine.lacking = release, {PORTAUDIO}
    assert system.advice(system.missing("pyaudio")).endswith(ending)


def test_macos_is_sent_to_xcode_and_homebrew(machine):
    system.sys.platform = "darwin"
    machine.lacking = {part["name"] for part in system.PARTS}
    advice = system.advice(system.missing("window", "pyaudio"))
    assert advice.endswith("xcode-select --install && brew install portaudio")


def test_windows_needs_nothing_to_play(machine):
    system.sys.platform = "win32"
    machine.lacking = {part["name"] for part in system.PARTS}
    assert system.names(system.missing("window", "pyaudio", "tests")) == "Tiled, git"


@pytest.mark.parametrize(
    ("kind", "variable"), [("library", "LD_LIBRARY_PATH"), ("header", "CPATH")]
)
def test_parts_are_looked_for_where_the_user_points(kind, variable, tmp_path, monkeypatch):
    (tmp_path / "kazoo").touch()
    assert not system.has(kind, "kazoo")
    monkeypatch.setenv(variable, str(tmp_path))
    assert system.has(kind, "kazoo")


@pytest.mark.parametrize("part", system.PARTS, ids=lambda part: part["name"])
def test_every_row_of_the_table_is_whole(part):
    assert None not in (*part, *part.values())
    assert part["needed for"] in {"venv", "window", "pyaudio", "tests"}
    assert part["kind"] in {"program", "module", "compiler", "header", "library"}
    assert part["look for"]
    assert part["apt"]
