"""Data defines the kinds of terrain, and `Terrain` derives from them what the rules ask."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Hits,
    Reach,
    RhythmText,
    Settings,
    name_in,
)

WALL = "wall"
"""All that a map makes solid is of this kind, whose tiles also set the bounds of the map."""
SEALED = "sealed room"
"""A secret room is filled with this until it is found. It has the settings of a wall."""
_REMEMBERED_TERRAINS = 4


class TerrainTiming(Settings):
    """These are the settings in which one area of terrain can differ from its kind."""

    rhythm: RhythmText | None = None
    """The floor is there on each `x`, and gone on each `.`. It needs `gives_way_to`."""
    offset_beats: Beats = 0
    """Delays the rhythm."""


class TerrainDefinition(TerrainTiming):
    """How a tile differs from plain floor, which the defaults describe: see terrain.md."""

    description: str = ""
    where: str = "on ground that bears nobody"
    """Ends the message about an object that cannot be there, as in "is over a pit"."""
    sprite: Annotated[str, name_in("prop")] | None = None
    """A picture in data/sprites/things, for an area of a kind that has none of its own name."""
    walkable: bool = True
    flyable: bool = True
    """If neither this nor `walkable` is true, the kind is solid."""
    stops_sight: bool = False
    stops_shots: bool = False
    raised: bool = False
    """Whether shots that are fired from it go further."""
    replaces_floor: bool = False
    """Whether it needs no floor tile under it."""
    breakable: bool = False
    """Whether a heavy strike, a blast or a signal removes its whole area. It replaces wall."""
    slows: bool = False
    """Whether a walker on it loses every other step."""
    noise_tiles: Reach = 0
    """How far enemies hear the hero step onto it."""
    slides: bool = False
    """Whether what moves onto it goes on a tile each beat, until it is off it or is stopped."""
    gives_way_to: Annotated[str, name_in("terrain")] | None = None
    """The kind that is there while this floor is gone. It needs `rhythm` or `crumble_beats`."""
    crumble_beats: Beats = 0
    """Each tile goes this long after a walker stands on it. With 0, it does not."""
    return_beats: Annotated[Beats, Field(ge=1)] = 8
    """For which a crumbled tile stays gone."""
    fall_damage: Hits = 1
    """Dealt to whoever is on the floor as it goes."""

    @model_validator(mode="after")
    def _check_giving_way(self) -> Self:
        if bool(self.rhythm or self.crumble_beats) != bool(self.gives_way_to):
            raise ValueError("needs gives_way_to together with a rhythm or crumble_beats")
        if self.gives_way_to and not self.walkable:
            raise ValueError("gives way, so it must be walkable")
        if self.breakable and not self.solid:
            raise ValueError("is breakable, so it needs walkable: false and flyable: false")
        return self

    @property
    def solid(self) -> bool:
        return not (self.walkable or self.flyable)

    @property
    def changes(self) -> bool:
        return self.breakable or self.gives_way_to is not None


class TerrainChange(NamedTuple):
    """A change gives all the kinds that a tile has now, in place of those that its map gave it."""

    tile: Tile
    kinds: tuple[str, ...] = ()
    return_beat: int | None = None
    """The tile's floor has given way, and is back on this beat."""


def _square_round(tile: Tile) -> Sequence[Tile]:
    return footprint((tile[0] - 1, tile[1] - 1), 3)


_Test = Callable[[TerrainDefinition], bool]
_TESTS: Mapping[str, _Test] = {
    "open_tiles": lambda kind: not kind.solid,
    "walkable": lambda kind: kind.walkable,
    "flyable": lambda kind: kind.flyable,
    "transparent": lambda kind: not kind.stops_sight,
    "open_to_shots": lambda kind: not kind.stops_shots,
    "plain_floor": lambda _: False,
}
"""A tile is in the region of each name if all of its kinds pass the test."""


class Terrain:
    """Holds each tile's kinds at one time, and the regions that follow. `after` gives a later one.

    Kinds can overlap, and a tile then allows only what all of them allow. Every region here has
    a mask as large as the map.
    """

    open_tiles: Region
    """These are the tiles that are not solid, so some body could be there."""
    walkable: Region
    flyable: Region
    transparent: Region
    open_to_shots: Region
    plain_floor: Region

    def __init__(self, kinds: Mapping[str, TerrainDefinition], areas: Mapping[str, Region]) -> None:
        """Takes every kind's definition, and the tiles of those that the map has."""
        walls = areas[WALL]
        self.kinds = {**kinds, SEALED: kinds[WALL]}
        self.areas = {name: area for name, area in areas.items() if name == WALL or area}
        """These are the tiles of each kind as the map draws them, before any change."""
        self.changes: tuple[TerrainChange, ...] = ()
        self.changed: Mapping[Tile, TerrainChange] = {}
        self.hidden: frozenset[Tile] = frozenset()
        """These tiles are the secret rooms that are not yet found, and the walls behind them."""
        self._recent: list[Terrain] = []
        self._origin = self

        def without(barred: Iterable[str], _: Region | None) -> Region:
            mask = np.ones_like(walls.mask)
            for name in barred:
                mask &= ~self.areas[name].mask
            return Region(mask, walls.corner)

        self._derive(self.areas, without)
        raised = (name for name in self.areas if self.kinds[name].raised)
        self.raised = self.open_tiles - without(raised, None)
        self.gaps = self.flyable - self.walkable
        """These tiles can be flown or leapt over, but not walked on."""

    def after(self, changes: tuple[TerrainChange, ...]) -> "Terrain":
        """Returns the map's terrain with a world's or a frame's `terrain_changes`.

        Asking again is free, and a new answer is worked out from the last one.
        """
        origin, recent = self._origin, self._origin._recent
        if not changes:
            return origin
        known = next((each for each in recent if each.changes is changes), None)
        known = known or next((each for each in recent if each.changes == changes), None)
        if known is None:
            known = (recent[0] if recent else origin)._with(changes)
            recent[:] = [known, *recent[: _REMEMBERED_TERRAINS - 1]]
        return known

    def kinds_at(self, tile: Tile) -> tuple[str, ...]:
        """Returns the names of a tile's kinds, in alphabetical order. Plain floor has none."""
        if change := self.changed.get(tile):
            return change.kinds
        if tile in self.plain_floor:
            return ()
        return tuple(sorted(name for name, area in self.areas.items() if tile in area))

    def definitions_at(self, tile: Tile) -> list[TerrainDefinition]:
        return [self.kinds[name] for name in self.kinds_at(tile)]

    def slows(self, tile: Tile) -> bool:
        return self.has_slow_tiles and any(kind.slows for kind in self.definitions_at(tile))

    def slides(self, tile: Tile) -> bool:
        return self.has_sliding_tiles and any(kind.slides for kind in self.definitions_at(tile))

    def is_exposed(self, tile: Tile) -> bool:
        """Tells whether a tile is open or touches one that is, so that it could be seen."""
        if (change := self.changed.get(tile)) and SEALED in change.kinds:
            return False
        return any(near in self.open_tiles for near in _square_round(tile))

    @cached_property
    def lasting_floor(self) -> Region:
        """Returns the walkable tiles, with the floor that has given way and will be back."""
        gone = (c.tile for c in self.changed.values() if c.return_beat and c.tile in self.gaps)
        return self.walkable.edited(dict.fromkeys(gone, True))

    def passable(self, flies: bool) -> Region:
        """Returns the tiles on which a flyer, or a walker, can be."""
        return self.flyable if flies else self.walkable

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Says why a body cannot stand on a tile, or returns None if it can."""
        if tile in self.passable(flies):
            return None
        barring = (k for k in self.definitions_at(tile) if not (k.flyable if flies else k.walkable))
        worst = max(barring, key=lambda kind: kind.solid, default=None)
        return worst.where if worst else "outside the map"

    def walled_in(self, room: Region) -> "Terrain":
        """Returns a copy in which every tile outside `room` is a wall."""
        walls = self.areas[WALL]
        outside = Region(walls.mask | ~room.cut_to(walls), walls.corner)
        return Terrain(self.kinds, self.areas | {WALL: outside})

    def _with(self, changes: tuple[TerrainChange, ...]) -> "Terrain":
        """Returns a copy that has other changes. It shares each region that stays the same."""
        # A save may name a kind that the data no longer has.
        changed = {c.tile: c for c in changes if all(name in self.kinds for name in c.kinds)}
        terrain = copy(self)
        vars(terrain).pop("lasting_floor", None)
        terrain.changes, terrain.changed = changes, changed
        kinds = {
            tile: changed[tile].kinds if tile in changed else self._origin.kinds_at(tile)
            for tile, _, _ in set(changes).symmetric_difference(self.changes)
        }

        def without(barred: Iterable[str], before: Region | None) -> Region:
            assert before is not None, "the copy has every region"
            bars = set(barred)
            return before.edited({tile: bars.isdisjoint(own) for tile, own in kinds.items()})

        terrain._derive({*self.areas, *(n for c in changed.values() for n in c.kinds)}, without)
        open_tiles, flyable, walkable = terrain.open_tiles, terrain.flyable, terrain.walkable
        terrain.raised = self.raised.edited(
            {t: t in open_tiles and any(self.kinds[n].raised for n in kinds[t]) for t in kinds}
        )
        terrain.gaps = self.gaps.edited({t: t in flyable and t not in walkable for t in kinds})
        if open_tiles is not self.open_tiles:
            sealed = (change.tile for change in changed.values() if SEALED in change.kinds)
            near = {tile for each in sealed for tile in _square_round(each)}
            terrain.hidden = frozenset(tile for tile in near if not terrain.is_exposed(tile))
        return terrain

    def _derive(
        self, present: Iterable[str], without: Callable[[Iterable[str], Region | None], Region]
    ) -> None:
        """Sets the regions, given a function that makes the one without the tiles of some kinds.

        Tests that fail the same kinds get the same object, so whatever is cached by region is
        shared. On a map without pits, for example, flyers share the walkers' searches.
        """
        kinds = {name: self.kinds[name] for name in present}
        regions: dict[frozenset[str], Region] = {}
        for attribute, allows in _TESTS.items():
            barred = frozenset(name for name, kind in kinds.items() if not allows(kind))
            if barred not in regions:
                regions[barred] = without(barred, getattr(self, attribute, None))
            setattr(self, attribute, regions[barred])
        self.has_slow_tiles = any(kind.slows for kind in kinds.values())
        self.has_sliding_tiles = any(kind.slides for kind in kinds.values())


def terrain_faults(kinds: Mapping[str, TerrainDefinition]) -> Iterator[tuple[str, str]]:
    """Yields the name of each kind that cannot work with the others, and the cause."""
    for name, kind in kinds.items():
        gap = kinds.get(kind.gives_way_to or "")
        if gap and (gap.walkable or not gap.flyable):
            yield name, "gives_way_to should be a kind that can be flown over but not walked on"
        if name == WALL and (kind.breakable or not kind.solid):
            yield name, "must stay solid and unbreakable; give other walls a kind of their own"
