"""Random crowds, and what is provably best for them. Run it for a wider sweep than the tests make.

python -m tools.benchmarks.crowds --cases 2000
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import networkx

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to
from rhythm_dungeon.game.attempt import Attempt
from tools.harness.ascii_map import AsciiMap

_ROOM_TILES = 13


@dataclass(frozen=True)
class Surround:
    """A test case has eight hunters surround a player who stands still in an open room."""

    player: Tile
    hunters: list[Tile]

    @classmethod
    def at_random(cls, seed: int) -> "Surround":
        """Returns a random case. With an odd seed the hunters start bunched, and in the way."""
        rng = random.Random(seed)
        player = (rng.randrange(3, _ROOM_TILES - 3), rng.randrange(3, _ROOM_TILES - 3))
        tiles = [tile for tile in _floor() if tile != player]
        if seed % 2:
            x, y = rng.choice(tiles)
            tiles = sorted(tiles, key=lambda t: abs(t[0] - x) + abs(t[1] - y))[:14]
        return cls(player, rng.sample(tiles, 8))

    def beats_taken(self) -> int:
        """Returns how many beats the game's hunters take to fill the player's four sides."""
        sketch = AsciiMap(["." * _ROOM_TILES] * _ROOM_TILES)
        sketch.place("player", self.player, {})
        for tile in self.hunters:
            sketch.place("cultist", tile, {"detection_radius": 99})
        attempt = Attempt(build_level(sketch.tiled({}), _library()), god=True)
        frames = attempt.play_out(lambda _: None, last_beat=100)
        sides = set(neighbours(self.player))
        return next(f.beat for f in frames if sides <= {body.tile for body in f.awake})

    def can_be_done_in(self, beats: int) -> bool:
        """Returns whether any moves could fill the four sides within `beats`.

        It finds the maximum flow through the room's tiles over time, with one body to a tile on
        each beat.
        """
        graph = networkx.DiGraph()
        graph.add_edges_from(self._edges(beats), capacity=1)
        return bool(networkx.maximum_flow_value(graph, "hunters", "sides") == 4)

    def _edges(self, beats: int) -> Iterator[tuple[object, object]]:
        """Yields the flow graph's edges. A hunter that reaches a side stays there to fight."""
        floor, sides = set(_floor()) - {self.player}, neighbours(self.player)
        yield from (("hunters", (tile, 0, "in")) for tile in self.hunters)
        yield from (((side, beats, "out"), "sides") for side in sides)
        for beat, tile in product(range(beats + 1), floor):
            from_hunter = min(steps_to(hunter, 1, tile) for hunter in self.hunters)
            if from_hunter > beat or steps_to(tile, 1, self.player) - 1 > beats - beat:
                continue  # Nobody could be there so soon, or get to a side from there in time.
            yield (tile, beat, "in"), (tile, beat, "out")
            for step in [tile] if tile in sides else [tile, *neighbours(tile)]:
                if step in floor and beat < beats:
                    yield (tile, beat, "out"), (step, beat + 1, "in")


def _floor() -> list[Tile]:
    return list(product(range(_ROOM_TILES), range(_ROOM_TILES)))


@cache
def _library() -> Library:
    return Library(Packs())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=500)
    cases = parser.parse_args().cases
    late = 0
    for seed in range(cases):
        surround = Surround.at_random(seed)
        taken = surround.beats_taken()
        if taken and surround.can_be_done_in(taken - 1):
            late += 1
            print(f"seed {seed}: took {taken} beats, which is not the fewest: {surround}")
    print(f"{cases - late} of {cases} surrounds took the fewest beats possible")
    return 1 if late else 0


if __name__ == "__main__":
    raise SystemExit(main())
