"""These types describe the pieces of a level's terrain that can change in play."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rhythm_dungeon.engine.basics.region import SpatialHash
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.tiles import Tile

_BLOCK_TILES = 8


@dataclass(frozen=True, slots=True)
class TerrainArea:
    """An area is a wall that breaks as a whole, or a stretch of floor that gives way."""

    id: int
    kind: str
    tiles: tuple[Tile, ...]
    rhythm: Rhythm | None = None


@dataclass(frozen=True, slots=True)
class SwitchedLayer:
    """A switched layer is one that a signal shows or hides, with the terrain that it brings."""

    index: int
    """This is its place among the map's layers, which gives its `layer_id`."""
    shown: bool
    """The layer is shown while it has no signal."""
    tiles: Mapping[str, frozenset[Tile]]
    """These tiles have each kind of terrain from this layer, and from no layer that stays."""

    def is_shown(self, switched_layers: Container[int]) -> bool:
        """Tells whether the layer shows, given a world's or a frame's `switched_layers`."""
        return self.shown != (self.index in switched_layers)


@dataclass(frozen=True)
class ChangingTerrain:
    """Holds all that can change in a level's terrain, and finds it by place."""

    areas: Mapping[int, TerrainArea] = field(default_factory=dict)
    layers: tuple[SwitchedLayer, ...] = ()
    secrets: tuple[tuple[Tile, ...], ...] = ()
    """Each secret room has the tiles that only a wall which can go leads to."""
    begins_broken: frozenset[int] = frozenset()
    """The walls with these ids were broken before the level was reloaded."""
    begins_gone: Mapping[Tile, int] = field(default_factory=dict)
    """These tiles had crumbled before the level was reloaded. Each is back on its beat."""

    @cached_property
    def area_at(self) -> Mapping[Tile, TerrainArea]:
        return {tile: area for area in self.areas.values() for tile in area.tiles}

    @cached_property
    def secret_at(self) -> Mapping[Tile, tuple[Tile, ...]]:
        return {tile: secret for secret in self.secrets for tile in secret}

    @cached_property
    def timed_tiles(self) -> SpatialHash[Tile]:
        """Returns the tiles of the floors that have a rhythm."""
        index = SpatialHash[Tile](_BLOCK_TILES)
        for number, (tile, area) in enumerate(self.area_at.items()):
            if area.rhythm:
                index.add(tile, number, tile)
        return index
