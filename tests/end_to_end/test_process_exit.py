"""However the real window's process ends, a floor is not lost and a death is not undone."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import AUTOSAVE_BEATS
from rhythm_dungeon.storage.progress import stored_progress
from tests.helpers.required_programs import need
from tests.helpers.tmx import at, tmx
from tools.harness.sound_server import RATE, no_sound_device
from tools.harness.virtual_display import virtual_display

_DATA = "campaigns: {calm: {stops: [calm]}, deadly: {stops: [deadly]}}\nhero: {health: 1}"
_GAME = (
    "from rhythm_dungeon.cli import main; from rhythm_dungeon.storage import autosave; "
    "autosave.AUTOSAVE_SECONDS = 1000; main()"
)
"""The passing of time saves nothing here, so each test sees only the cause that it is about."""


@pytest.fixture(scope="module")
def display():
    need("Xvfb", "xdotool")
    with virtual_display(640, 360) as display:
        yield display


@pytest.fixture
def play(display, write):
    write("pack/data/a.yaml", _DATA)
    write("pack/maps/calm.tmx", tmx(at(2, "exit", 6, 3)))
    write("pack/maps/deadly.tmx", tmx(at(2, "exit", 6, 3), at(3, "cultist", 2, 1)))
    soundfile.write("hurry.wav", 0.3 * np.sin(np.arange(RATE * 3) / 20), RATE)
    write("hurry.beats.yaml", "bpm: 240")

    @contextmanager
    def play(*options):
        line = [sys.executable, "-c", _GAME, "play", "--json", "--music=hurry.wav"]
        with (
            no_sound_device() as sound,
            subprocess.Popen(
                [*line, "--pack=pack", *options],
                env=sound.env | display.variables,
                stdout=subprocess.PIPE,
            ) as process,
        ):
            try:
                frames = map(json.loads, process.stdout)
                next(frames)
                display.focus("Rhythm Dungeon")
                yield process, frames
            finally:
                process.kill()

    return play


def saved_beat():
    (save,) = run_files.saved_runs()
    return len(run_files.read_run(save).floor_records[-1].moves)


def wait_until(done, seconds=30):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_kill_on_the_beat_of_a_death_does_not_undo_it(play):
    with play("--campaign=deadly") as (process, frames):
        death = next(frame for frame in frames if frame["outcome"])
        process.kill()
    (score,) = stored_progress(pytest.fail).value.scores
    replay = run_files.read_run(run_files.replays_folder() / score.replay)
    assert (run_files.saved_runs(), score.killer) == ([], "cultist")
    assert len(replay.floor_records[0].moves) == death["beat"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_a_floor_outlasts_a_kill_in_play_a_kill_in_a_pause_and_a_closed_terminal(play, display):
    with play("--campaign=calm") as (process, frames):
        wait_until(lambda: next(frames) and saved_beat() >= AUTOSAVE_BEATS)
    first = saved_beat()
    with play("--continue") as (process, frames):
        assert next(frames)["beat"] == first + 1
        display.xdotool("key", "Escape")
        wait_until(lambda: saved_beat() > first)
        process.kill()
        assert saved_beat() == max((frame["beat"] for frame in frames), default=first + 1)
    with play("--continue") as (process, frames):
        beat = next(frames)["beat"]
        process.send_signal(signal.SIGHUP)
        assert process.wait(60) == 128 + signal.SIGHUP
        assert saved_beat() == max((frame["beat"] for frame in frames), default=beat)


def test_losing_the_focus_saves_a_run_that_does_not_pause_for_it(play, display):
    with play("--campaign=calm", "--no-beat") as (_, frames):
        display.xdotool("key", "e")
        assert (next(frames)["beat"], saved_beat()) == (1, 0)
        desktop = display.xdotool("search", "--maxdepth", "0", "--name", "")
        display.xdotool("windowfocus", desktop.strip())
        wait_until(lambda: saved_beat() == 1)


def test_a_closing_console_on_windows_waits_for_the_save():
    from rhythm_dungeon.ui.display import console_handler

    handle = console_handler(caught := [], saved := Event())
    assert (handle(0), caught) == (False, [])  # Ctrl-C is left to Python's own handler.
    (closing := Thread(target=handle, args=(2,))).start()
    wait_until(lambda: caught)
    assert (caught, closing.is_alive()) == ([signal.SIGTERM], True)
    saved.set()
    closing.join()


def test_cmd_q_on_macos_saves_before_the_process_ends(monkeypatch):
    """The stand-in names a method as pyglet does, and calls it as the notification centre does."""
    from rhythm_dungeon.ui import display as display_module

    methods, classes, saved = {}, {"NSNotificationCenter": Mock()}, []

    def subclass(parent, name):
        def method(encoding):
            return lambda f: methods.update({(f.__name__.replace("_", ":"), encoding): f})

        assert name not in classes, "Objective-C defines a class only once"
        classes[name] = Mock()
        return Mock(method=method)

    cocoapy = Mock(
        spec=[], ObjCSubclass=subclass, ObjCClass=classes.get, get_selector=str, get_NSString=str
    )
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", cocoapy)
    monkeypatch.setattr(display_module, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(display_module, "_before_termination", [])
    display_module._observe_termination.cache_clear()
    display_module.call_before_termination(lambda: saved.append("earlier game"))
    display_module.call_before_termination(lambda: saved.append("this game"))
    display_module._observe_termination.cache_clear()

    centre = classes["NSNotificationCenter"].defaultCenter()
    [(observer, selector, name, sender)] = (
        call.args for call in centre.addObserver_selector_name_object_.call_args_list
    )
    assert (name, sender, saved) == ("NSApplicationWillTerminateNotification", None, [])
    methods[selector, "v@"](observer, Mock())
    assert saved == ["this game"]


def test_no_screen_fails_in_a_window_far_under_the_minimum_size():
    """The text cannot fit, which the tool reports, but it must come to the last screen."""
    need("Xvfb")
    sizes = ["--size=32x32", "--size=17x49", "--size=1x1"]
    line, root = [sys.executable, "-m", "tools.screens.capture", *sizes], Path(__file__).parents[2]
    walk = subprocess.run(line, cwd=root, capture_output=True, text=True, timeout=240)
    assert (" screens, " in walk.stdout, "Traceback" in walk.stderr) == (True, False), walk.stderr
