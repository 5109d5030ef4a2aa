"""These fixtures and settings serve every test."""

import gc
import os
from contextlib import closing

import pytest

from rhythm_dungeon.storage.backlog import BACKLOG
from tests.helpers.required_programs import need
from tools.harness.virtual_display import virtual_display

# Without bytecode files, every command that a test starts would compile the whole game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

pytest.register_assert_rewrite(
    "tests.helpers.level_harness",
    "tests.helpers.random_wiring",
    "tests.helpers.referee",
    "tests.helpers.referee_carriers",
    "tests.helpers.referee_combat",
    "tests.helpers.referee_movement",
    "tests.helpers.referee_terrain",
    "tests.helpers.referee_wiring",
    "tests.helpers.room",
)

# At its usual threshold, the garbage collector takes over a tenth of the tests' time.
gc.set_threshold(100_000)

# The longest files start first, or one worker would be left to finish them alone.
_LONGEST = ("end_to_end", "test_random_games.py", "test_menus.py")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Gives each test its own home folder, so that none sees or changes the user's settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RHYTHM_DUNGEON_HOME", str(folder))
    yield folder
    for path in BACKLOG.waiting:
        BACKLOG.cancel(path)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes text or bytes to a file in a fresh working directory, and returns its path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def window():
    """Opens one window for the whole process, as pyglet keeps to the first display it meets."""
    from rhythm_dungeon.ui.display import open_window

    need("Xvfb")
    with virtual_display(480, 320) as display:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", display.name)
            window = open_window("test")
        window._enable_event_queue = False  # As when its loop runs.
        with closing(window):
            yield window


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: set(item.path.parts[-2:]).isdisjoint(_LONGEST))
    gc.freeze()  # What has been collected lasts until the end, so it need not be searched.
