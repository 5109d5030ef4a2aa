"""What the marks on a frame promise for the next few beats."""

from collections import defaultdict
from collections.abc import Container

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, footprint, neighbours
from rhythm_dungeon.engine.world.frame import Frame, Mark

_BEATS_AHEAD = 4


class Foresight:
    """It supposes that enemies stay where they are about to land."""

    def __init__(self, frame: Frame, floor: Container[Tile], air: Container[Tile]) -> None:
        self._floor, self._air = floor, air
        self._taken = {tile for body in frame.awake for tile in footprint(body.next, body.size)}
        self._marks: defaultdict[tuple[Tile, int], list[Mark]] = defaultdict(list)
        for mark in frame.marks:
            self._marks[mark.tile, mark.in_beats].append(mark)

    def due(self, tile: Tile, in_beats: int = 1) -> list[Mark]:
        return self._marks.get((tile, in_beats), [])

    def is_free(self, tile: Tile) -> bool:
        return tile in self._floor and tile not in self._taken

    def landing(self, start: Tile, direction: Direction, tiles: int) -> Tile | None:
        """Where a dodge would end, if it can be made."""
        way = [ahead(start, direction, steps + 1) for steps in range(tiles)]
        clear = way and all(tile in self._air for tile in way) and self.is_free(way[-1])
        return way[-1] if clear else None

    def can_walk_clear(self, tile: Tile, in_beats: int = 2) -> bool:
        """Whether someone on `tile` can step round every mark from that beat on."""
        if in_beats > _BEATS_AHEAD:
            return True
        steps = [tile, *filter(self.is_free, neighbours(tile))]
        return any(
            not self.due(t, in_beats) and self.can_walk_clear(t, in_beats + 1) for t in steps
        )

    def ways_out(self, tile: Tile) -> int:
        return sum(self.is_free(side) and not self.due(side, 2) for side in neighbours(tile))
