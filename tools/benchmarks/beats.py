"""Times whole beats beside one A* search an enemy, in the same run.

python -m tools.benchmarks.beats [GRID.map ...]

A grid is in the Moving AI benchmark format. Without one, it makes a 64x64 map of rooms, on
which it holds the beat to its targets.
"""

import argparse
import gc
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from time import thread_time

from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import StepShape, Tile, ahead, footprint, steps_to
from rhythm_dungeon.engine.hero.commands import STEPS
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.game.attempt import Attempt
from tools.harness.ascii_map import AsciiMap, Values

BEATS = 20
"""A timed game lasts this long. By then a crowd has shut the player in, and beats get cheaper."""
ROUNDS = 5
HUNTER = {"detection": "radial", "detection_radius": 2000}
GUARD = {**HUNTER, "movement": "stand_ground", "ground_tiles": 30}


@dataclass(frozen=True)
class Measurement:
    """A measurement is a named value, with the target that it must meet."""

    what: str
    value: float
    at_least: float = 0
    at_most: float = float("inf")

    @property
    def on_target(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        target = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        return f"{self.what}: {self.value:.2f} ({target}){'' if self.on_target else '  MISSED'}"


def rooms(side: int) -> list[str]:
    """Returns a map of 7x7 rooms, with a doorway in most of the walls between them."""
    rng = random.Random(side)
    rows = [["." if x % 8 and y % 8 else "#" for x in range(side)] for y in range(side)]
    for top in range(0, side, 8):
        for left in range(0, side, 8):
            if left:
                rows[top + rng.randint(1, 7)][left] = "."
            if top and (not left or rng.random() < 0.6):
                rows[top][left + rng.randint(1, 7)] = "."
    return ["".join(row) for row in rows]


def read_grid(path: Path) -> list[str]:
    lines = path.read_text().splitlines()
    return [
        "".join("." if c == "." else "#" for c in row) for row in lines[lines.index("map") + 1 :]
    ]


def floor_from_the_middle(rows: Sequence[str]) -> list[Tile]:
    """Returns the tiles that can be reached from the most central one, nearest first."""
    tiles = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "."]
    middle = min(tiles, key=lambda tile: steps_to(tile, 1, (len(rows[0]) // 2, len(rows) // 2)))
    return [tile for _, ring in DistanceField(Region.of(tiles), [middle]).rings() for tile in ring]


def hunter_level(
    rows: Sequence[str],
    start: Tile,
    hunters: list[Tile],
    sleepers: list[Tile],
    settings: Values = HUNTER,
) -> LoadedLevel:
    """Returns a level with alert cultists on `hunters`, and sleeping ones on `sleepers`."""
    sketch = AsciiMap(rows)
    sketch.place("player", start, {})
    for tile in hunters:
        sketch.place("cultist", tile, settings)
    for tile in sleepers:
        sketch.place("cultist", tile, {})
    return build_level(sketch.tiled({"wake_tiles": 24 if sleepers else 2000}), Library(Packs()))


def mixed_level(rows: Sequence[str], start: Tile, floor: list[Tile], count: int) -> LoadedLevel:
    """Returns a level with `count` alert enemies, taking every kind in turn."""
    sketch, library = AsciiMap(rows), Library(Packs())
    sketch.place("player", start, {})
    free, spots = set(floor), iter(random.Random(count).sample(floor, len(floor)))
    for kind in islice(cycle(library.kinds), count):
        size = library.kinds[kind].size
        tile = next(spot for spot in spots if free.issuperset(footprint(spot, size)))
        free.difference_update(footprint(tile, size))
        sketch.place(kind, tile, HUNTER)
    return build_level(sketch.tiled({}), library)


def quickest(*tasks: Callable[[], float]) -> list[float]:
    """Returns each task's least time. They take turns, so a busy spell affects them all."""
    rounds = [[task() for task in tasks] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def beat_seconds(loaded: LoadedLevel) -> float:
    """Returns the mean time of a beat over one game, including building its frame."""
    return mean(_timed_beats(Attempt(loaded, god=True)))


def _timed_beats(attempt: Attempt) -> Iterator[float]:
    rng = random.Random(0)
    for _ in range(BEATS):
        taken = {tile for body in attempt.frame.awake for tile in (body.tile, body.next)}
        steps = {command: ahead(attempt.frame.player.tile, way) for command, way in STEPS.items()}
        free = [
            c for c, tile in steps.items() if tile in attempt.world.floor() and tile not in taken
        ]
        command = rng.choice(free) if free else None
        started = thread_time()
        attempt.step(command)
        yield thread_time() - started


def a_star_seconds(rows: Sequence[str], start: Tile, hunters: list[Tile]) -> float:
    """Returns the time of one A* search from each hunter to the player."""
    grid, finder = Grid(matrix=[[c == "." for c in row] for row in rows]), AStarFinder()
    started = thread_time()
    for tile in hunters:
        path, _ = finder.find_path(grid.node(*tile), grid.node(*start), grid)
        assert path
    return thread_time() - started


def time_crowds(name: str, rows: Sequence[str]) -> dict[int, tuple[float, float]]:
    """Prints and returns the seconds of a beat and of the searches, by the number of enemies."""
    print(f"{name}\n  enemies   beat, ms    A*, ms   times faster")
    start, *floor = floor_from_the_middle(rows)
    results = {}
    for count in (100, 200, 1000):
        hunters = random.Random(count).sample(floor, count)
        ours, theirs = quickest(
            partial(beat_seconds, hunter_level(rows, start, hunters, [])),
            partial(a_star_seconds, rows, start, hunters),
        )
        print(f"  {count:7} {ours * 1000:10.2f} {theirs * 1000:9.0f} {theirs / ours:14.0f}")
        results[count] = ours, theirs
    return results


def mixed_speed_up(rows: Sequence[str], count: int) -> float:
    """Returns how many times faster than the searches a beat is with enemies of all kinds."""
    start, *floor = floor_from_the_middle(rows)
    ours, theirs = quickest(
        partial(beat_seconds, mixed_level(rows, start, floor, count)),
        partial(a_star_seconds, rows, start, random.Random(count).sample(floor, count)),
    )
    print(f"  {count:7} {ours * 1000:10.2f} {theirs * 1000:9.0f} {theirs / ours:14.0f}  all kinds")
    return theirs / ours


def cost_of_grounds() -> float:
    """Returns a beat's time with 200 enemies that guard wide areas, over that with 200 hunters."""
    rows = rooms(64)
    start, *floor = floor_from_the_middle(rows)
    tiles = random.Random(0).sample(floor[:600], 200)
    levels = (hunter_level(rows, start, tiles, [], settings) for settings in (HUNTER, GUARD))
    hunting, guarding = quickest(*(partial(beat_seconds, loaded) for loaded in levels))
    print(f"200 near hunters: {hunting * 1000:.2f} ms; standing ground: {guarding * 1000:.2f} ms")
    return guarding / hunting


def cost_of_shapes() -> float:
    """Returns a beat's time with 200 hunters of the dearest step shape, over that of the plain."""
    rows = rooms(64)
    start, *floor = floor_from_the_middle(rows)
    tiles = random.Random(200).sample(floor, 200)
    levels = (hunter_level(rows, start, tiles, [], {**HUNTER, "steps": s}) for s in StepShape)
    seconds = quickest(*(partial(beat_seconds, loaded) for loaded in levels))
    times = dict(zip(StepShape, seconds, strict=True))
    print("200 hunters:", "; ".join(f"{s} {each * 1000:.2f} ms" for s, each in times.items()))
    return max(seconds) / times[StepShape.ORTHOGONAL]


def cost_of_teams() -> tuple[float, float]:
    """Returns a beat's time with an ally, and with two gangs at war, over that with 200 hunters."""
    rows, library = rooms(64), Library(Packs())
    start, *floor = floor_from_the_middle(rows)
    tiles = random.Random(200).sample(floor, 200)

    def level(teams: Sequence[str]) -> LoadedLevel:
        sketch = AsciiMap(rows)
        sketch.place("player", start, {})
        for tile, team in zip(tiles, cycle(teams)):
            sketch.place("cultist", tile, {**HUNTER, "health": 99, "team": team})
        return build_level(sketch.tiled({"wake_tiles": 2000}), library)

    levels = map(level, (["enemy"], ["player", *["enemy"] * 199], ["enemy", "rebels"]))
    plain, ally, war = quickest(*(partial(beat_seconds, loaded) for loaded in levels))
    print(f"200 hunters: {plain * 1000:.2f} ms; an ally: {ally * 1000:.2f}; war: {war * 1000:.2f}")
    return ally / plain, war / plain


def cost_of_sleepers() -> float:
    """Returns the cost of a beat with 10,000 sleeping enemies, over one without them."""
    rows, rng = rooms(256), random.Random(0)
    start, *floor = floor_from_the_middle(rows)
    hunters = rng.sample([tile for tile in floor if steps_to(tile, 1, start) <= 24], 50)
    sleepers = rng.sample([tile for tile in floor if steps_to(tile, 1, start) > 48], 10_000)
    levels = (hunter_level(rows, start, hunters, some) for some in ([], sleepers))
    alone, among = quickest(*(partial(beat_seconds, loaded) for loaded in levels))
    print(f"256x256, 50 awake: {alone * 1000:.2f} ms; with 10,000 asleep: {among * 1000:.2f} ms")
    return among / alone


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", nargs="*", type=Path)
    gc.freeze()  # As the commands do once they have loaded; the searches gain from it too.
    if grids := parser.parse_args().grids:
        for path in grids:
            time_crowds(path.name, read_grid(path))
        return 0
    times = time_crowds("64x64 rooms", rooms(64))
    mixed = mixed_speed_up(rooms(64), 200)
    ally, war = cost_of_teams()
    measurements = [
        Measurement("Times faster at 200", times[200][1] / times[200][0], at_least=50),
        Measurement("Times faster at 1,000", times[1000][1] / times[1000][0], at_least=100),
        Measurement("Times faster at 200 of all kinds", mixed, at_least=25),
        Measurement("Cost of ten times the enemies", times[1000][0] / times[100][0], at_most=12),
        Measurement("Cost of a ground each", cost_of_grounds(), at_most=12),
        Measurement("Cost of a step shape", cost_of_shapes(), at_most=4),
        Measurement("Cost of an ally", ally, at_most=4),
        Measurement("Cost of a war", war, at_most=12),
        Measurement("Cost of 10,000 sleepers", cost_of_sleepers(), at_most=2),
    ]
    print(*measurements, sep="\n")
    return 0 if all(measurement.on_target for measurement in measurements) else 1


if __name__ == "__main__":
    raise SystemExit(main())
