"""Nothing is lost to a full disk, a file that is held, or two copies of the game on one home."""

import errno
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from rhythm_dungeon.content import files, plugin_loader
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.storage import stored
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.storage.run_index import clear_stale_temp_files
from rhythm_dungeon.storage.settings import stored_settings

FULL = OSError(errno.ENOSPC, "No space left on device")
HELD = PermissionError(errno.EACCES, "Access is denied")
BROKEN = OSError(errno.EIO, "Input/output error")


@contextmanager
def failing(owner, name, error, times=sys.maxsize):
    real, left = getattr(owner, name), iter(range(times))

    def call(*arguments, **options):
        if next(left, None) is not None:
            raise error
        return real(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, call)
        patch.setattr(files, "_HELD_FILE_PAUSES_SECONDS", (0,) * 5)
        yield


def python(code, *arguments):
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)])


def meet_a_slime(progress):
    progress.change(lambda old: old.with_play({"slime": 1}, {}, False))


def slimes_in_the_file(home):
    return json.loads((home / "progress.json").read_text())["bestiary"]["slime"]["seen"]


@pytest.mark.parametrize("call", ["replace", "read_bytes"])
def test_a_file_that_is_held_for_a_moment_is_no_trouble(home, call):
    meet_a_slime(progress := stored_progress(pytest.fail))
    with failing(Path, call, HELD, times=3):
        meet_a_slime(progress)
    assert slimes_in_the_file(home) == 2


@pytest.mark.parametrize("fault", [(os, "fsync", FULL), (Path, "replace", HELD)])
def test_a_failed_change_is_applied_soon_to_the_file_as_it_then_is(home, fault):
    told = []
    with failing(*fault):
        meet_a_slime(progress := stored_progress(told.append))
        meet_a_slime(progress)
        assert stored_progress(pytest.fail).value.bestiary["slime"].seen == 2
        (home / "progress.json").write_text('{"format": 1, "bestiary": {"slime": {"seen": 40}}}')
    BACKLOG.retry_due(time.monotonic() + 10)
    assert (slimes_in_the_file(home), len(told), BACKLOG.waiting) == (42, 1, [])
    meet_a_slime(progress)
    assert slimes_in_the_file(home) == 43


def test_the_retry_needs_no_prompting(home):
    with failing(os, "fsync", FULL):
        meet_a_slime(stored_progress(lambda _: None))
    deadline = time.monotonic() + 30
    while BACKLOG.waiting and time.monotonic() < deadline:
        time.sleep(0.05)
    assert slimes_in_the_file(home) == 1


def test_quitting_tries_again(home):
    code = """
import os
from unittest.mock import patch
from rhythm_dungeon.storage.progress import stored_progress
with patch("os.fsync", side_effect=OSError(28, "full")):
    stored_progress(print).change(lambda old: old.with_play({"slime": 1}, {}, False))
"""
    assert (python(code).wait(60), slimes_in_the_file(home)) == (0, 1)


@pytest.mark.parametrize("fault", [("read_bytes", HELD), ("read_bytes", BROKEN), ("stat", BROKEN)])
def test_a_file_that_cannot_be_read_is_not_replaced_by_defaults(home, fault):
    (path := home / "settings.json").write_text(text := '{"format": 1, "shake": false}')
    with failing(Path, *fault):
        settings = stored_settings(lambda _: None)
        settings.change(lambda old: old.changed(device="HDMI"))
        assert (path.read_text(), settings.value.device) == (text, "HDMI")
    assert BACKLOG.flush()
    for value in (settings.value, stored_settings(pytest.fail).value):
        assert (value.shake, value.device) == (False, "HDMI")


def test_a_newer_file_is_left_alone_by_retries(home):
    (path := home / "progress.json").write_text(text := '{"format": 99}')
    meet_a_slime(stored_progress(lambda _: None))
    assert (BACKLOG.flush(), path.read_text()) == (False, text)


def test_what_is_salvaged_outlasts_a_failed_write(home):
    (home / "settings.json").write_text('{"format": 1, "tempo_percent": 0, "shake": false}')
    with failing(os, "fsync", FULL):
        stored_settings(lambda _: None)
    assert BACKLOG.flush()
    assert json.loads((home / "settings.json").read_text())["shake"] is False


def test_no_file_is_written_that_is_too_large_to_read(home, monkeypatch):
    monkeypatch.setattr(stored, "_MAX_MEGABYTES", 1)
    told = []
    meet_a_slime(progress := stored_progress(told.append))
    progress.change(lambda old: old.with_rescued(["x" * 2**20]))
    assert (slimes_in_the_file(home), "limit of 1 MB" in told[0]) == (1, True)
    assert (home / "progress.json").stat().st_size < 1000


def test_allowed_packs_are_not_forgotten_when_their_list_cannot_be_read(home):
    first, second = (SimpleNamespace(pack=home / name, digest=name) for name in "ab")
    plugin_loader.allow_code(first)
    with failing(Path, "read_bytes", BROKEN), pytest.raises(InputError, match="cannot be read"):
        plugin_loader.allow_code(second)
    with failing(Path, "replace", HELD, times=3):
        plugin_loader.allow_code(second)
    assert [plugin_loader.revoke_code(each.pack) for each in (first, second)] == [True, True]


def test_two_processes_lose_none_of_each_others_changes(home):
    code = """
import sys, time
from types import SimpleNamespace
from rhythm_dungeon import home
from rhythm_dungeon.content.plugin_loader import allow_code
from rhythm_dungeon.storage.progress import stored_progress
(home.data_folder() / f"{sys.argv[1]}.ready").touch()
while len(list(home.data_folder().glob("*.ready"))) < 2:
    time.sleep(0.001)
for n in range(100):
    stored_progress(sys.exit).change(lambda old: old.with_play({"slime": 1}, {}, False))
for n in range(20):
    allow_code(SimpleNamespace(pack=f"{sys.argv[1]}{n}", digest=""))
"""
    copies = [python(code, name) for name in "ab"]
    assert [copy.wait(120) for copy in copies] == [0, 0]
    allowed = json.loads((home / "allowed_packs.json").read_text())["packs"]
    assert (slimes_in_the_file(home), len(allowed)) == (200, 40)


def test_only_the_temp_files_of_writers_that_have_gone_are_cleared(home, tmp_path):
    (gone := python("")).wait()
    stale = [
        home / f".progress.json.{gone.pid}.part",
        home / f"saves/.a.json.{gone.pid}.part",
        home / f"cache/songs/.b.{gone.pid}.part",
        tmp_path / f".map.tmx.{gone.pid}.part",
    ]
    live = home / f"saves/.a.json.{os.getppid()}.part"
    others = [home / "song.mp3.part", tmp_path / f".download.{gone.pid}.part"]
    for path in (*stale, live, *others):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    for path in (*stale, *others):
        os.utime(path, (0, 0))
    clear_stale_temp_files()
    files.write_bytes(tmp_path / "map.tmx", b"")
    assert [path for path in (*stale, live, *others) if path.exists()] == [live, *others]
