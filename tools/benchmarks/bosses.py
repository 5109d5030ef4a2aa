"""Measures each boss's fight, for the bots that have a person's limits.

    python -m tools.benchmarks.bosses [--runs 4] [--seed 0] [--tries 2] [--set PATH=VALUE]...

`careful` plays whole runs in god mode. Each arena that it reaches is then fought by each bot, with
the build that `careful` brought to it, at full health.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from statistics import mean
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.state import Moment, Outcome
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import new_bot, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig

_PLAYERS = (("novice", "easy"), ("average", "normal"), ("expert", "normal"))
_MAX_BEATS = 600


class Fight(NamedTuple):
    """This is how one try at an arena went."""

    won: bool
    hearts: int
    """The hero lost this many, counting the blows that armour took."""
    fight_beats: int
    other_beats: int


def arenas(library: Library, seed: int) -> Iterator[tuple[LoadedLevel, Kit]]:
    """Yields each arena of a run, with the kit that `careful` brought to it."""
    run = Run(library, RunConfig(seed=seed, god=True), recorded=False)
    while True:
        attempt = run.attempt
        if run.floor_spec.boss and attempt.kit:
            yield attempt.loaded, replace(attempt.kit, health=None)
        bot = new_bot("careful", attempt.loaded, run.pilot_seed, Decimal(0), Sightings())
        for _ in play_out(attempt, bot, _MAX_BEATS):
            pass
        if not run.at_stairs:
            return
        run.descend()


def fight(loaded: LoadedLevel, kit: Kit, bot: str, difficulty: str, seed: int) -> Fight:
    attempt = Attempt(loaded, seed, difficulty=difficulty, kit=kit)
    pilot = new_bot(bot, loaded, seed, Decimal(0), Sightings())
    hearts = fight_beats = 0
    for frame in play_out(attempt, pilot, _MAX_BEATS):
        wounds = (e for e in frame.events if e.moment in (Moment.HURT, Moment.ABSORBED))
        hearts += sum(event.amount or 0 for event in wounds if event.who == HERO)
        fight_beats += any(body.traits.boss for body in frame.awake)
    won = attempt.frame.outcome is Outcome.WON
    return Fight(won, hearts, fight_beats, attempt.frame.beat - fight_beats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tries", type=int, default=2)
    parser.add_argument("--set", action="append", default=[])
    arguments = parser.parse_args()
    library = Library(Packs.including([]), arguments.set)
    fights: dict[tuple[str, str, str], list[Fight]] = {}
    for seed in range(arguments.seed, arguments.seed + arguments.runs):
        for loaded, kit in arenas(library, seed):
            for bot, difficulty in _PLAYERS:
                fights.setdefault((loaded.level.title, bot, difficulty), []).extend(
                    fight(loaded, kit, bot, difficulty, 100 * seed + n)
                    for n in range(arguments.tries)
                )
    print("| Arena | Bot | Won | Hearts lost | Beats of fight | Other beats |")
    for (title, bot, difficulty), tries in sorted(fights.items()):
        won = [each for each in tries if each.won] or tries
        print(
            f"| {title} | `{bot}`, {difficulty} | {sum(each.won for each in tries)} of "
            f"{len(tries)} | {mean(each.hearts for each in tries):.1f} | "
            f"{mean(each.fight_beats for each in won):.0f} | "
            f"{mean(each.other_beats for each in won):.0f} |"
        )


if __name__ == "__main__":
    main()
