"""Measures what saving costs the thread that draws, over a bot's whole run.

    python -m tools.benchmarks.autosave

Times are of the processor, so they leave out waiting for the disk and for other programs. It exits
with 1 if the slowest autosave takes more than half a frame on the thread that draws, or if filing
the end of the run takes more than three frames.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

from rhythm_dungeon.cli import gc_frozen
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.game.bots import BOTS
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage.autosave import AUTOSAVE_BEATS, Autosave
from rhythm_dungeon.storage.backlog import BACKLOG

_MAX_AUTOSAVE_MS = 8
_MAX_END_MS = 50
_END = "filing the end"
_AUTOSAVE = "an autosave, on the thread that draws"


def measure() -> dict[str, list[float]]:
    """Plays a run, and returns the milliseconds that each kind of saving took each time."""
    times_ms = defaultdict[str, list[float]](list)

    def timed(name: str, work: Callable[[], object]) -> None:
        began = thread_time()
        work()
        times_ms[name].append((thread_time() - began) * 1000)

    run = Run(Library(Packs()), RunConfig(seed=1, god=True))
    autosave = Autosave(run, sys.exit)
    for frame in run.play_out(lambda attempt, _: BOTS["careful"](attempt.loaded), MAX_RUN_BEATS):
        autosave.update(0)
        if not frame.beat:
            timed("a new floor, behind its loading screen", autosave.save_now)
        elif run.outcome:
            timed(_END, autosave.save_now)
        elif frame.beat % AUTOSAVE_BEATS:
            timed("encoding a beat", lambda: autosave.update(0))
        else:
            with BACKLOG.write_lock:  # The write waits, so that it can be timed here.
                timed(_AUTOSAVE, lambda: autosave.update(0))
                timed("an autosave, in the background", BACKLOG.flush)
    autosave.close()
    return times_ms


def main() -> None:
    with TemporaryDirectory() as home, gc_frozen():
        os.environ["RHYTHM_DUNGEON_HOME"] = home
        times_ms = measure()
    for name, each in times_ms.items():
        print(f"{name}: median {median(each):.1f} ms, most {max(each):.1f} ms, of {len(each)}")
    sys.exit(max(times_ms[_AUTOSAVE]) > _MAX_AUTOSAVE_MS or max(times_ms[_END]) > _MAX_END_MS)


if __name__ == "__main__":
    main()
