"""One table lists the kinds of terrain, and `Terrain` derives what the rules ask from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile


@dataclass(frozen=True, slots=True)
class TerrainKind:
    """Says how a tile differs from plain floor, which is what the defaults describe."""

    name: str
    """This is its class in Tiled, and the name of its art."""
    where: str
    """An error message ends with this, as in "stands over a pit"."""
    walkable: bool = True
    flyable: bool = True
    stops_sight: bool = False
    stops_shots: bool = False
    raised: bool = False
    """Shots that are fired from raised ground go further."""
    replaces_floor: bool = False
    """Such a kind needs no floor under it, and a map can paint it as a tile."""


WALL = TerrainKind(
    "wall", "in a wall", walkable=False, flyable=False, stops_sight=True, stops_shots=True
)
PIT = TerrainKind("pit", "over a pit", walkable=False, replaces_floor=True)
HIGH_GROUND = TerrainKind("high_ground", "on high ground", raised=True)

TERRAIN_KINDS = (WALL, PIT, HIGH_GROUND)


class Terrain:
    """Holds the tiles of each kind, and the regions that follow from the table. It never changes.

    Kinds can overlap, and a tile then allows only what all of them allow. Every region here has
    a mask as large as the map.
    """

    def __init__(self, areas: Mapping[TerrainKind, Region]) -> None:
        """Takes the tiles of each kind. The mask of the walls sets the bounds of the map."""
        walls = areas[WALL]
        self.areas = {
            kind: area if kind is WALL else Region(area.cut_to(walls) & ~walls.mask, walls.corner)
            for kind, area in areas.items()
        }
        self._present = [kind for kind, area in self.areas.items() if area]
        self._regions: dict[tuple[TerrainKind, ...], Region] = {}
        self.open_tiles = self._where(lambda kind: kind.walkable or kind.flyable)
        """These are the tiles that are not solid, so some body could be there."""
        self.walkable = self._where(lambda kind: kind.walkable)
        self.flyable = self._where(lambda kind: kind.flyable)
        self.transparent = self._where(lambda kind: not kind.stops_sight)
        self.open_to_shots = self._where(lambda kind: not kind.stops_shots)
        self.plain_floor = self._where(lambda _: False)
        self.raised = self.open_tiles - self._where(lambda kind: not kind.raised)
        self.gaps = self.flyable - self.walkable
        """These tiles can be flown or leapt over, but not walked on."""

    def passable(self, flies: bool) -> Region:
        """Returns the tiles on which a flyer, or a walker, can be."""
        return self.flyable if flies else self.walkable

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Says why a body cannot stand on a tile, or returns None if it can."""
        if tile in self.passable(flies):
            return None
        for kind in self._present:
            if tile in self.areas[kind] and not (kind.flyable if flies else kind.walkable):
                return kind.where
        return "outside the map"

    def walled_in(self, room: Region) -> "Terrain":
        """Returns a copy in which every tile outside `room` is a wall."""
        walls = self.areas[WALL]
        return Terrain(self.areas | {WALL: Region(walls.mask | ~room.cut_to(walls), walls.corner)})

    def _where(self, allows: Callable[[TerrainKind], bool]) -> Region:
        """Returns the tiles that have no kind that fails a test.

        Tests that fail the same kinds get the same object, so whatever is cached by region is
        shared. On a map without pits, for example, flyers share the walkers' searches.
        """
        barred = tuple(kind for kind in self._present if not allows(kind))
        if barred not in self._regions:
            walls = self.areas[WALL]
            mask = np.ones_like(walls.mask)
            for kind in barred:
                mask &= ~self.areas[kind].mask
            self._regions[barred] = Region(mask, walls.corner)
        return self._regions[barred]
