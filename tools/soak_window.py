"""Plays a whole run in the real window, by bot and on a fast clock, and watches the memory.

    python tools/soak_window.py [--seed N]

It needs Linux and Xvfb. It exits with 1 if the run is not won, or if the memory over its last
third is more than 15% above that over its first.
"""

import argparse
import gc
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import load_library
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.journey.journey import MOST_BEATS, Journey
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.game.outing import Steering
from rhythm_dungeon.game.run import Pilot
from rhythm_dungeon.ui.display import FRAME_SECONDS, open_window
from rhythm_dungeon.ui.jukebox import Jukebox
from sound_server import no_sound_device
from virtual_display import virtual_display

_BOT = "careful"
_SIZE = (640, 360)
_SECONDS_A_FRAME = 0.3
"""Less than a beat, so that every beat is drawn."""
_MOST_GROWTH = 0.15


def megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def new_pilot(journey: Journey) -> Pilot | None:
    return options.load_pilot(journey.run.stage, None, _BOT, "0", journey.run.world.seed)


def soak(seed: int) -> tuple[Journey, list[float]]:
    """Returns the run, and the memory at the end of each floor."""
    library = load_library(Recipe(None))
    journey = Journey(library, Terms(seed=seed, god=True, bot=_BOT))
    now, frames, used = time.perf_counter(), 0, list[float]()
    with closing(open_window("soak")) as window, closing(Jukebox({})) as jukebox:
        from rhythm_dungeon.ui.usher import Usher  # It needs the window's arcade.

        window.set_size(*_SIZE)
        with closing(Usher(jukebox, lambda: library, lambda: now)) as usher:
            usher.run(journey, Steering(new_pilot))
            while not journey.outcome and journey.beats_gone + journey.run.frame.beat < MOST_BEATS:
                if jukebox.wait:
                    time.sleep(FRAME_SECONDS)  # Songs load in real time.
                now += FRAME_SECONDS if jukebox.wait else _SECONDS_A_FRAME
                window.dispatch_events()
                window.dispatch_event("on_update", FRAME_SECONDS)
                window.draw(FRAME_SECONDS)
                frames += 1
                if journey.run.frame.outcome and len(used) < journey.floor:
                    used.append(megabytes())
                    print(
                        f"{journey.run.stage.level.title:20} {frames:6,} frames  "
                        f"{used[-1]:4.0f} MB  {len(gc.get_objects()):8,} objects",
                        flush=True,
                    )
    return journey, used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    with tempfile.TemporaryDirectory() as home, virtual_display() as display:
        os.environ.update(display.variables, RHYTHM_DUNGEON_HOME=home)
        with no_sound_device() as silence:
            os.environ.update(silence.variables)
            journey, used = soak(seed)
    if journey.outcome is not Outcome.WON:
        raise SystemExit(f"the bot did not get past floor {journey.floor}")
    third = max(len(used) // 3, 1)
    growth = max(used[-third:]) / max(used[:third]) - 1
    print(f"{journey.totals.beats:,} beats; the last third's peak is {growth:+.1%} on the first's")
    raise SystemExit(growth > _MOST_GROWTH)


if __name__ == "__main__":
    main()
