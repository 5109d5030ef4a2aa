"""A floor's stairs may lead different ways: to other stops, or to forks of the next floor."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from rhythm_dungeon.content.floors.campaigns import FloorSpec, Way, title_case, ways_from
from rhythm_dungeon.content.levels.exits import read_exits, with_labels
from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.model import TiledMap
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.rng import Rng


class Stairs:
    """Decides where each exit of one floor leads. The seed alone says whether the floor forks."""

    def __init__(self, library: Library, specs: Sequence[FloorSpec], index: int, rng: Rng) -> None:
        self._library, self._specs, self._rng = library, specs, rng
        self._ways = self._forks(index) or ways_from(specs, index)

    @property
    def count(self) -> int:
        """Returns how many exits a generated floor needs."""
        return len(self._ways)

    def ways(self, exit_names: Sequence[str]) -> list[Way]:
        """Returns the way of each of a floor's exits, which are given by name and in order."""
        named = {way.exit: way for way in self._ways if way.exit}
        others = [way for way in self._ways if not way.exit] or [self._ways[0]]
        if len(exit_names) < len(others):  # A room may have no space for more stairs.
            others = [replace(way, fork="") for way in self._rng.shuffled(others, 0, "ways")]
        turns = cycle(others)
        return [named[key] if (key := match(name, named)) else next(turns) for name in exit_names]

    def labelled(self, tiled: TiledMap) -> TiledMap:
        """Returns the floor's map, with what each exit leads to written on it if they differ."""
        exits = read_exits(MapObjects(tiled, self._library)) if self.count > 1 else ()
        ways = self.ways([each.name for each in exits])
        if len(set(ways)) < 2:
            return tiled
        pairs = zip(exits, ways, strict=True)
        return with_labels(tiled, {each.id: self._label(way) for each, way in pairs})

    def _forks(self, index: int) -> tuple[Way, ...]:
        """Returns the ways to two variants of the next floor, or none if the stairs do not fork."""
        spec, to = self._specs[index], ways_from(self._specs, index)[0].to
        if to is None or self._specs[to].place != spec.place or self._specs[to].boss:
            return ()
        zone = self._library.zones[spec.zone]
        if not (zone.forked and self._rng.chance(zone.fork_chance, 0, "fork")):
            return ()
        names = sorted(zone.forked, key=lambda name: self._rng.below(1 << 32, 0, f"fork {name}"))
        return tuple(Way(to, fork=name) for name in (*names, "")[:2])

    def _label(self, way: Way) -> dict[str, str]:
        if way.to is None:  # An ending is not given away.
            return {}
        spec = self._specs[way.to]
        zone = self._library.zones.get(spec.zone)
        if zone is None or (spec.floor > 1 and not way.fork):
            return {"title": spec.title}
        shown = zone.forks.get(way.fork) or zone
        title = shown.title or title_case(way.fork or spec.zone)
        return {"title": title, "description": shown.description, "icon": shown.icon}
