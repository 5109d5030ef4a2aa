"""Times the beats of one fight in the dark, on a small map and in the middle of a vast one.

python -m tools.benchmarks.fight [--profile SIDE]

Sixty enemies of all kinds attack a player who walks and strikes at random, among doors, barrels and
lights. The vast map goes on with more of the same, asleep.
"""

import argparse
import cProfile
import gc
import random
from collections.abc import Iterator
from itertools import cycle, islice, product
from statistics import median, quantiles
from time import thread_time

from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.hero.commands import STEPS
from rhythm_dungeon.game.attempt import Attempt
from tools.benchmarks.beats import HUNTER, Measurement, rooms
from tools.harness.ascii_map import AsciiMap

SMALL, VAST = 64, 512
FIGHTERS = 60
BEATS = 150
ROUNDS = 5
_ROOM_TILES = 8
_FIGHT_TILES = 18


def fight_level(side: int) -> LoadedLevel:
    """Returns the fight's level, `side` tiles square. Its middle is the same at every size."""
    margin, library = (side - SMALL) // 2, Library(Packs())
    rows = rooms(side)
    for y, row in enumerate(rooms(SMALL), start=margin):
        rows[y] = rows[y][:margin] + row + rows[y][margin + SMALL :]
    sketch, start = AsciiMap(rows), (side // 2 + 4, side // 2 + 4)
    sketch.place("player", start, {})
    corners = list(product(range(0, side, _ROOM_TILES), range(0, side, _ROOM_TILES)))
    # A 2x2 body fits on each of these, clear of the furniture and of the others.
    spots = [(x + dx, y + dy) for x, y in corners for dx, dy in product((1, 3, 5), (3, 5))]
    near = [spot for spot in spots if 2 < steps_to(spot, 1, start) <= _FIGHT_TILES]
    kinds = islice(cycle(library.kinds), FIGHTERS)
    for kind, spot in zip(kinds, random.Random(0).sample(near, FIGHTERS), strict=True):
        sketch.place(kind, spot, HUNTER)
    for corner in corners:
        _furnish(sketch, corner)
        if not all(margin <= along < margin + SMALL for along in corner):
            _fill_with_sleepers(sketch, corner)
    return build_level(sketch.tiled({"dark": True, "grows": True, "wake_tiles": 20}), library)


def _furnish(sketch: AsciiMap, corner: Tile) -> None:
    x, y = corner
    sketch.place("barrel", (x + 4, y + 2), {})
    sketch.place("door", (x + 6, y + 2), {})
    sketch.place("item", (x + 2, y + 2), {"kind": "apple"})
    sketch.place("light", (x + 4, y + 1), {})
    sketch.place("trap", (x + 2, y + 7), {"kind": "spikes"})


def _fill_with_sleepers(sketch: AsciiMap, corner: Tile) -> None:
    x, y = corner
    sketch.place("detection_area", (x + 1, y + 1), {}, (7, 7))
    sketch.place("cultist", (x + 3, y + 4), {"detection": "area"})
    sketch.place("soldier", (x + 5, y + 4), {})


def beat_seconds(attempt: Attempt) -> Iterator[float]:
    """Plays random steps, and yields the time of each beat."""
    rng = random.Random(0)
    for _ in range(BEATS):
        command = rng.choice(list(STEPS))
        started = thread_time()
        attempt.step(command)
        yield thread_time() - started


def start_attempt(loaded: LoadedLevel) -> Attempt:
    attempt = Attempt(loaded, god=True, recorded=True)
    gc.freeze()  # As the commands do once they have loaded.
    return attempt


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", type=int, choices=(SMALL, VAST), metavar="SIDE")
    if side := parser.parse_args().profile:
        attempt, profile = start_attempt(fight_level(side)), cProfile.Profile()
        profile.runcall(list, beat_seconds(attempt))
        profile.print_stats("cumulative")
        return 0
    levels = {side: fight_level(side) for side in (SMALL, VAST)}
    games: dict[int, list[list[float]]] = {side: [] for side in levels}
    for _, side in product(range(ROUNDS), levels):
        games[side].append(list(beat_seconds(start_attempt(levels[side]))))
    print("   side  enemies  things   median, ms   p95, ms   worst, ms")
    medians, p95s = {}, {}
    for side, loaded in levels.items():
        # Every game is the same, so a beat's least time is its own, without the machine's noise.
        beats = [min(times) * 1000 for times in zip(*games[side], strict=True)]
        medians[side], p95s[side] = median(beats), quantiles(beats, n=20)[-1]
        counts = f"{side:7} {len(loaded.level.placements):8} {len(loaded.level.things):7}"
        print(f"{counts} {medians[side]:12.2f} {p95s[side]:9.2f} {max(beats):11.2f}")
    measurements = [
        Measurement(
            "Cost of the vast map, at the median", medians[VAST] / medians[SMALL], at_most=1.25
        ),
        Measurement("Cost of the vast map, at p95", p95s[VAST] / p95s[SMALL], at_most=1.5),
    ]
    print(*measurements, sep="\n")
    return 0 if all(measurement.on_target for measurement in measurements) else 1


if __name__ == "__main__":
    raise SystemExit(main())
