"""Plays a whole run in the real window, by bot and on a fast clock, and watches the memory.

    python -m tools.benchmarks.memory [--seed N]

It needs Linux and Xvfb. It exits with 1 if the run is not won, or if the memory over its last
third is more than 15% above that over its first.
"""

import argparse
import gc
import os
from pathlib import Path

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig
from tools.harness.scripted_window import BOT, bot_overrides, library, scripted_window

_SIZE = (640, 360)
_SECONDS_A_FRAME = 0.3
"""A frame lasts less than a beat, so that every beat is drawn."""
_MAX_GROWTH = 0.15


def megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def soak(seed: int) -> tuple[Run, list[float]]:
    """Plays a run, and returns it with the megabytes in use at the end of each floor."""
    run, used = Run(library(), RunConfig(seed=seed, god=True, bot=BOT)), list[float]()
    with scripted_window(_SIZE) as game:
        game.router.runs.play(run, bot_overrides())
        while not run.outcome and run.beats_gone + run.attempt.frame.beat < MAX_RUN_BEATS:
            game.advance(_SECONDS_A_FRAME)
            game.present()
            if run.attempt.frame.outcome and len(used) < run.floor:
                used.append(megabytes())
                title, objects = run.attempt.loaded.level.title, len(gc.get_objects())
                print(f"{title:20} {used[-1]:4.0f} MB  {objects:8,} objects", flush=True)
    return run, used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    run, used = soak(parser.parse_args().seed)
    if run.outcome is not Outcome.WON:
        raise SystemExit(f"the bot did not get past floor {run.floor}")
    third = max(len(used) // 3, 1)
    growth = max(used[-third:]) / max(used[:third]) - 1
    print(f"{run.totals.beats:,} beats; the last third's peak is {growth:+.1%} on the first's")
    raise SystemExit(growth > _MAX_GROWTH)


if __name__ == "__main__":
    main()
