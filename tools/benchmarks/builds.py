"""Measures how much of its gold the careful bot spends, and how far its runs' builds differ.

python -m tools.benchmarks.builds [--runs N] [--first-seed N]

A build is the relics, the skills and the weapon at a run's end. Two runs share the names in
both builds, as a part of the mean of their sizes. Every prisoner counts as rescued.
"""

import argparse
from collections import Counter
from decimal import Decimal
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.bots import new_bot
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig
from tools.benchmarks.beats import Measurement

_DEALS = (Moment.BUY, Moment.REROLL, Moment.BARGAIN)


class Build(NamedTuple):
    """This is what one run ended with."""

    names: frozenset[str]
    gold_left_share: float
    relics_seen: int


def play(library: Library, seed: int) -> Build:
    """Plays one run, and prints a line about it."""
    rules, sightings = library.own_rules, Sightings()
    prisoners = sorted({ware.unlocked_by for ware in rules.wares.values()} - {""})
    run = Run(library, RunConfig(seed=seed, unlocked=tuple(prisoners)), recorded=False)
    frames = run.play_out(
        lambda attempt, _: new_bot(
            "careful", attempt.loaded, attempt.world.seed, Decimal(0), sightings
        ),
        MAX_RUN_BEATS,
    )
    earned, deals = 0, Counter[Moment]()
    for event in (event for frame in frames for event in frame.events):
        earned += (event.amount or 0) if event.moment is Moment.COIN else 0
        deals[event.moment] += 1
    hero = run.attempt.world.hero
    relics = [name for name in hero.items if rules.items[name].is_relic]
    print(
        f"seed {seed}: {run.outcome} on floor {run.floor}, {hero.gold} of {earned} gold left, "
        f"{len(relics)} relics of {len(hero.seen_relics)} seen, {len(hero.skills)} skills, "
        f"{hero.weapon or 'no weapon'}, " + ", ".join(f"{deals[m]} {m}" for m in _DEALS),
        flush=True,
    )
    names = frozenset((*relics, *(f"skill {name}" for name in hero.skills), hero.weapon))
    return Build(names, hero.gold / max(1, earned), len(hero.seen_relics))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, choices=range(2, 1000), metavar="N")
    parser.add_argument("--first-seed", type=int, default=1)
    arguments, library = parser.parse_args(), Library(Packs())
    builds = [play(library, arguments.first_seed + n) for n in range(arguments.runs)]
    shared = fmean(
        2 * len(one.names & other.names) / (len(one.names) + len(other.names))
        for one, other in combinations(builds, 2)
    )
    measurements = [
        Measurement(
            "Share of the gold left", fmean(b.gold_left_share for b in builds), at_most=0.3
        ),
        Measurement("Share of a build that two runs have in common", shared, at_most=0.3),
        Measurement("Relics seen in a run", fmean(b.relics_seen for b in builds), at_most=16),
    ]
    print(*measurements, sep="\n")
    return 0 if all(measurement.on_target for measurement in measurements) else 1


if __name__ == "__main__":
    raise SystemExit(main())
