"""The game works as pip installs it, away from the checkout. The build fetches hatchling."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.helpers.required_programs import need
from tools.bootstrap.environment import CHECKOUT, Environment
from tools.harness.sound_server import no_sound_device
from tools.harness.virtual_display import virtual_display

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def run(*command, cwd, variables=None):
    # Under a git hook, git's variables would point at the checkout's own repository.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "PYTHONPATH" and not name.startswith("GIT_")
    }
    env = inherited | {"PYTHONUTF8": "1"} | (variables or {})
    ended = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def wheel_of(source, folder):
    run(*PIP, "wheel", "--no-deps", source, cwd=folder)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """Makes a repository of the working tree, so that uncommitted changes are tested too."""
    need("git")
    repository = folder / "repository.git"
    run("git", "init", "--bare", repository, cwd=folder)
    git = ("git", "-c", "core.compression=0", f"--git-dir={repository}", f"--work-tree={CHECKOUT}")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, "add", "--all", cwd=CHECKOUT)
    run(*git, *author, "commit", "--no-verify", "--no-gpg-sign", "--message=Test", cwd=CHECKOUT)
    return f"git+{repository.as_uri()}"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(CHECKOUT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed").resolve()
    environment = Environment("jeux installés", checkout=folder)
    venv.create(environment.folder, symlinks=sys.platform != "win32")
    run(*PIP, "--python", environment.python, "install", "--no-deps", wheel, cwd=folder)
    # The dependencies are borrowed. A folder added so has its own .pth files ignored, and with
    # them the editable checkout.
    borrowed = f"import sys; sys.path.append({sysconfig.get_path('purelib')!a})\n"
    (environment.site_packages / "dependencies.pth").write_text(borrowed, encoding="ascii")
    return environment


def is_meant(path):
    """Returns whether a file is meant to ship, and was not left behind by an editor."""
    return not path.name.startswith(".") and path.suffix != ".tiled-session"


def contents_of(wheel):
    with ZipFile(wheel) as archive:
        files = (each for each in archive.infolist() if is_meant(Path(each.filename)))
        return {each.filename: each.CRC for each in files if not each.filename.endswith("/RECORD")}


def files_of(pack):
    found = (path for name in ("data", "maps", "music") for path in (pack / name).rglob("*"))
    return {path.relative_to(pack).as_posix() for path in filter(is_meant, found) if path.is_file()}


def test_the_wheel_is_under_25_mb(wheel):
    assert wheel.stat().st_size < 25_000_000


def test_a_git_url_gives_the_same_wheel(wheel, tmp_path):
    assert contents_of(wheel_of(git_url(tmp_path), tmp_path)) == contents_of(wheel)


def test_its_maps_music_and_data_lie_inside_the_installation(installed, tmp_path):
    question = "from rhythm_dungeon.content.packs import BUILT_IN; print(BUILT_IN)"
    built_in = Path(run(installed.python, "-c", question, cwd=tmp_path).strip())
    assert built_in.is_relative_to(installed.site_packages)
    assert files_of(built_in) == files_of(CHECKOUT)
    assert files_of(built_in) >= {
        *("music/crypt_steps.ogg", "music/crypt_steps.beats.yaml"),
        *("data/sprites/hero.png", "data/sounds/strike.ogg", "maps/tiles/crypt.png"),
    }


def test_the_careful_bot_wins(installed, tmp_path):
    arguments = ("simulate", "first_steps", "--bot", "careful", "--json")
    frames = run(installed.program("rhythm-dungeon"), *arguments, cwd=tmp_path).splitlines()
    assert json.loads(frames[-1])["outcome"] == "won"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb, which is for Linux")
def test_it_plays_in_a_window(installed, tmp_path):
    need("Xvfb")
    with virtual_display() as display, no_sound_device() as sound:
        command = (installed.program("rhythm-dungeon"), "play", "first_steps", "--beats", "2")
        summary = run(*command, cwd=tmp_path, variables=display.variables | sound.variables)
    assert "stopped after beat 2" in summary
