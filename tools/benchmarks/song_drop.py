"""Time the window's frames before and after a song that is new to the game is dropped on it.

Needs Linux, Xvfb and pulseaudio. The window is small, so that drawing it without a graphics
card does not drown what is measured.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import FRAME_SECONDS, open_window
from tools.harness.sound_server import sound_server
from tools.harness.virtual_display import virtual_display

MAX_RATIO = 3.0

_SIZE = (640, 400)
_QUIET_SECONDS = 8


def frame_times(frame: Callable[[], None], going: Callable[[], object]) -> list[float]:
    """Runs frames while `going` is true, and returns the milliseconds between their starts."""
    starts = [time.perf_counter()]
    while going():
        frame()
        time.sleep(max(starts[-1] + FRAME_SECONDS - time.perf_counter(), 0))
        starts.append(time.perf_counter())
    return list(1000 * np.diff(starts))


def measure(song: Path) -> tuple[list[float], list[float]]:
    """Returns the frame times before the song is dropped, and while it is being loaded."""
    live_editor = LiveEditor(LevelRequest("first_steps"))
    loaded = live_editor.reloader.first.loaded
    with (
        closing(open_window("bench")) as window,
        closing(AppContext(loaded.packs.sounds())) as context,
    ):
        from rhythm_dungeon.ui.play.level_view import LevelView  # It needs the window's arcade.

        def frame() -> None:
            window.dispatch_events()
            view.on_update(FRAME_SECONDS)
            view.on_draw()
            window.flip()

        music_player = context.music_player
        window.set_size(*_SIZE)
        music_player.request(loaded.music)
        frame_times(lambda: music_player.update(time.perf_counter()), lambda: music_player.wait)
        view = LevelView(context, live_editor)
        view.begin(LevelSession(loaded, context.metronome, god=True))
        end = time.perf_counter() + _QUIET_SECONDS
        before = frame_times(frame, lambda: time.perf_counter() < end)
        view.drop(song)
        during = frame_times(frame, lambda: music_player.wait)
        if music_player.refused:
            raise SystemExit(2)
        return before, during


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("song", type=Path)
    song = parser.parse_args().song
    with (
        tempfile.TemporaryDirectory() as home,
        virtual_display() as display,
        sound_server() as server,
    ):
        os.environ.update(display.variables, RHYTHM_DUNGEON_HOME=home, **server.variables)
        before, during = measure(song)
    for name, times in (("before", before), ("during", during)):
        median, p99 = np.percentile(times, [50, 99])
        print(f"{name}  median {median:.1f} ms, p99 {p99:.1f} ms, longest {max(times):.1f} ms")
    ratio = np.percentile(during, 99) / np.percentile(before, 99)
    print(f"playing after {sum(during) / 1000:.1f} s")
    print(f"p99 ratio {ratio:.2f}  (target: at most {MAX_RATIO:g})")
    return 0 if ratio <= MAX_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
