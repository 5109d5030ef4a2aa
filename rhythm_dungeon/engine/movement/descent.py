"""The way toward the player for a chaser that has no side of its own to make for."""

from functools import cached_property

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.movement.distances import DistanceField


class Descent:
    """Over one footing. Many grounds on one floor can share the floor's search, and each needs
    its own only where every shortest way leaves it.
    """

    def __init__(self, footing: Region, goals: list[Tile], floor: "Descent | None" = None) -> None:
        self._footing, self._goals, self._floor = footing, goals, floor
        self._searched = False

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """As `DistanceField.downhill`."""
        if self._floor and tile in self._footing:
            steps, nearer = self._floor.downhill(tile)
            known: dict[Tile, bool] = {}
            if kept := [each for each in nearer if self._leads_down(self._floor, each, known)]:
                return steps, kept
        self._searched = True
        return self._field.downhill(tile)

    def all_reached(self) -> Region | None:
        return self._field.all_reached() if self._searched else None

    @cached_property
    def _field(self) -> DistanceField:
        return DistanceField(self._footing, self._goals)

    def _leads_down(self, floor: "Descent", start: Tile, known: dict[Tile, bool]) -> bool:
        """Whether one of the floor's shortest ways from there keeps to this footing."""
        way, downhill = [start], floor._field.downhill
        while way:
            tile = way[-1]
            if tile not in known and tile not in self._footing:
                known[tile] = False
            if known.get(tile) is False:
                way.pop()
                continue
            steps, nearer = downhill(tile)
            if not steps or tile in known:
                known.update(dict.fromkeys(way, True))
                return True
            if untried := [each for each in nearer if known.get(each, True)]:
                way.append(untried[0])
            else:
                known[tile] = False
        return False
