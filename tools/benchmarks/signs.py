"""Counts the blows aimed at the careful bot that showed for only one beat, zone by zone.

A blow is aimed at the hero when its mark is due on the hero's tile.
It had two beats' sign if the frame before marked that tile, or poised its owner.
"""

import argparse
from collections import Counter
from itertools import pairwise

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots import bot_named
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig


def _signs(before: Frame, frame: Frame) -> list[str]:
    """Names the earliest sign of each blow that is due on the hero's tile."""
    tile = frame.player.tile
    marked = any(mark.tile == tile and mark.in_beats == 2 for mark in before.marks)
    poised = {body.id for body in before.awake if body.poised}
    return [
        "mark" if marked else "poised" if mark.by in poised else "one beat"
        for mark in frame.marks
        if mark.tile == tile and mark.in_beats == 1
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE")
    options = parser.parse_args()
    library = Library(Packs.including(()), tuple(options.set))
    zones: dict[str, Counter[str]] = {}
    for seed in range(options.runs):
        run = Run(library, RunConfig(seed=seed, difficulty=options.difficulty, god=True), False)
        frames = run.play_out(lambda each, _: bot_named("careful")(each.loaded), MAX_RUN_BEATS)
        for before, frame in pairwise(frames):
            if frame.beat and not frame.outcome:
                zones.setdefault(run.floor_spec.zone, Counter()).update(_signs(before, frame))
    for zone, signs in zones.items():
        shares = (f"{sign} {count / signs.total():.0%}" for sign, count in sorted(signs.items()))
        print(f"{zone or 'other':8} {signs.total():5} blows: {', '.join(shares)}")


if __name__ == "__main__":
    main()
