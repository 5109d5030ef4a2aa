"""Counts the plain strikes that a duelist slips, in duels with bots on each difficulty.

python -m tools.benchmarks.evasion [--duels N] [--set KEY=VALUE]...
"""

import argparse
from collections import Counter
from decimal import Decimal

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import new_bot, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from tools.harness.ascii_map import AsciiMap

_BOTS = ("masher", "average", "expert")
_MAX_BEATS = 150


def duel(
    library: Library, bot: str, difficulty: str, seed: int, seen: Sightings
) -> Counter[Moment]:
    """Returns how often each moment came in one duel in an empty room, in god mode."""
    sketch = AsciiMap(["." * 11] * 7)
    sketch.place("player", (0, 3), {})
    sketch.place("enemy", (5 + seed % 4, 3), {"kind": "duelist", "detection": "radial"})
    loaded = build_level(sketch.tiled({}), library)
    attempt, moments = Attempt(loaded, seed, True, difficulty), Counter[Moment]()
    for frame in play_out(attempt, new_bot(bot, loaded, seed, Decimal(0), seen), _MAX_BEATS):
        moments.update(event.moment for event in frame.events)
        if not frame.enemies:
            break
    return moments


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--duels", type=int, default=20)
    parser.add_argument("--set", action="append", default=[])
    arguments = parser.parse_args()
    library = Library(Packs(), arguments.set)
    print(f"| Difficulty | {' | '.join(f'`{bot}`' for bot in _BOTS)} |")
    for difficulty in library.own_rules.difficulties:
        cells = []
        for bot in _BOTS:
            seen, moments = Sightings(), Counter[Moment]()
            for seed in range(arguments.duels):
                moments += duel(library, bot, difficulty, seed, seen)
            cells.append(f"{moments[Moment.SLIPPED]} of {moments[Moment.STRIKE]}")
        print(f"| {difficulty.title()} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
