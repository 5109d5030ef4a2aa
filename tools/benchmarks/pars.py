"""Compares each floor's par with the bars that a bot takes on it, in whole runs.

The bot plays each seed twice, and cannot die. Once it is thorough, and explores, fights and loots
as it usually does. Once it is direct: it is told that kills give no experience, so it looks for the
stairs, fights only what has noticed it, and makes only short detours.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from statistics import median

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.bots import new_bot, parse_miss_share
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig


def _last_frames(
    library: Library, bot: str, miss: Decimal, seed: int, direct: bool
) -> Iterator[tuple[str, Frame]]:
    """Yields the zone and the winning frame of each floor that has a par."""
    run, sightings = Run(library, RunConfig(seed=seed, god=True), False), Sightings()

    def new_pilot(attempt: Attempt, _: int) -> Autopilot:
        level = replace(attempt.loaded.level, grows=not direct)
        return new_bot(bot, replace(attempt.loaded, level=level), seed, miss, sightings)

    for frame in run.play_out(new_pilot, MAX_RUN_BEATS):
        if frame.outcome is Outcome.WON and frame.end_beat:
            yield run.floor_spec.zone, frame


def _summary(frames: list[Frame]) -> str:
    pars = sorted({(frame.end_beat or 0) // frame.song.beats_per_bar for frame in frames})
    beats = sorted(frame.beat for frame in frames)
    in_time = sum(frame.beat <= (frame.end_beat or 0) for frame in frames)
    return (
        f"pars of {pars[0]} to {pars[-1]} bars; {median(beats):3.0f} beats "
        f"({beats[0]} to {beats[-1]}), {in_time}/{len(beats)} in time"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bot", default="careful")
    parser.add_argument("--miss", type=parse_miss_share, default="0")
    parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE")
    options = parser.parse_args()
    library = Library(Packs.including(()), tuple(options.set))
    for name, direct in (("direct", True), ("thorough", False)):
        zones = defaultdict[str, list[Frame]](list)
        for seed in range(options.seed, options.seed + options.runs):
            for zone, frame in _last_frames(library, options.bot, options.miss, seed, direct):
                zones[zone].append(frame)
        for zone, frames in zones.items():
            print(f"{name:8} {zone:8} {_summary(frames)}", flush=True)


if __name__ == "__main__":
    main()
