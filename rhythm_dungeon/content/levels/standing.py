"""Checks that each body starts on floor of its own."""

from collections.abc import Iterable

from rhythm_dungeon.content.levels.survey import Survey
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.level import Role, Thing


class StandingRoom:
    def __init__(self, survey: Survey, terrain: Terrain, things: Iterable[Thing]) -> None:
        self._survey = survey
        self._terrain = terrain
        self._fixtures = {thing.tile: thing for thing in things if thing.blocks}
        self._taken = {tile: (thing.id, str(thing.role)) for tile, thing in self._fixtures.items()}

    def take(self, entry: MapObject, place: Tile, size: int = 1, flies: bool = False) -> None:
        for tile in footprint(place, size):
            other, what = self._taken.setdefault(tile, (entry.id, entry.class_name))
            if fault := self._terrain.fault(tile, flies):
                cause = f"stands {fault}" + (f" at tile {tile[0]},{tile[1]}" if size > 1 else "")
            elif other != entry.id:
                cause = f"shares tile {tile[0]},{tile[1]} with object {other} ({what})"
            else:
                continue
            self._survey.problems.add(self._survey.origin(entry, place), cause)
            return

    def route_fault(self, place: Tile, size: int, flies: bool) -> str | None:
        """What stops this body on a route that is clear of walls. A door may yet be opened."""
        if self._terrain.fault(place, flies=True):
            return None  # The route itself has been reported.
        for tile in footprint(place, size):
            fixture = self._fixtures.get(tile)
            fault = self._terrain.fault(tile, flies)
            if fixture is not None and fixture.role is not Role.DOOR:
                fault = f"through a {fixture.role}"
            if fault:
                return f"{fault} at tile {tile[0]},{tile[1]}"
        return None
