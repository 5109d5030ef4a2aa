"""The floor as far as the player has seen it."""

from collections.abc import Iterable

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing, Trap
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.frame import Frame


class Chart:
    """It is drawn again only when more is seen, a thing changes, or a key comes or goes."""

    air: Region
    """What a blow or a dodge can cross."""
    floor: Region
    passable: Region
    """The floor, and the doors that the hero can open. An exit is a goal, and no thoroughfare."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._solid_ground = level.open_tiles - level.pits
        self._drawn_from: tuple[Region | None, tuple[Thing, ...], tuple[str, ...]] | None = None
        self.edition = 0
        self.seen = Region(np.ones_like(level.open_tiles.mask), level.open_tiles.corner)
        self.things: dict[Tile, list[Thing]] = {}
        self.exits: list[Tile] = []
        self.traps: dict[Tile, Trap] = {}

    def update(self, frame: Frame) -> None:
        seen, keys = frame.sight.seen if frame.sight else None, frame.player.items
        before = self._drawn_from
        if before and before[0] is seen and before[1:] == (frame.things, keys):
            return
        self._drawn_from = seen, frame.things, keys
        self.edition += 1
        level = self._level
        if seen is not None:
            self.seen = Region(seen.cut_to(level.open_tiles), level.open_tiles.corner)
        things = [thing for thing in frame.things if thing.tile in self.seen]
        self.things = {}
        for thing in things:
            self.things.setdefault(thing.tile, []).append(thing)
        self.exits = [tile for tile in level.exits if tile in self.seen]
        self.traps = {trap.tile: trap for trap in level.traps if trap.tile in self.seen}
        blocking = [thing for thing in things if thing.blocks]
        self.air = without(level.open_tiles & self.seen, (thing.tile for thing in blocking))
        self.floor = self.air & self._solid_ground
        doors = (t.tile for t in blocking if t.role is Role.DOOR and can_open(t, keys))
        self.passable = without(including(self.floor, doors), self.exits)

    def frontier(self) -> Region:
        """Where the hero could stand beside a tile that it has never seen."""
        unseen = ~self.seen.mask
        beside = np.zeros_like(unseen)
        beside[1:] |= unseen[:-1]
        beside[:-1] |= unseen[1:]
        beside[:, 1:] |= unseen[:, :-1]
        beside[:, :-1] |= unseen[:, 1:]
        return Region(beside & self.passable.mask, self.passable.corner)

    def can_leap(self, start: Tile, over: list[Tile], end: Tile) -> bool:
        """Over a pit only if there is a way round it too, or it might be left on an island."""
        if all(tile in self.floor for tile in over):
            return True
        clear = all(tile in self.air for tile in over)
        return clear and DistanceField(self.floor, [end]).steps(start) is not None

    def all_things(self) -> Iterable[Thing]:
        return (thing for things in self.things.values() for thing in things)


def can_open(thing: Thing, items: tuple[str, ...]) -> bool:
    return thing.shut and (not thing.key or thing.key in items)


def including(region: Region, tiles: Iterable[Tile]) -> Region:
    return _painted(region, tiles, True)


def without(region: Region, tiles: Iterable[Tile]) -> Region:
    return _painted(region, tiles, False)


def _painted(region: Region, tiles: Iterable[Tile], inside: bool) -> Region:
    """For a few tiles this is far quicker than making a region of them."""
    mask = region.mask.copy()
    for x, y in filter(region.spans, tiles):
        mask[y - region.top, x - region.left] = inside
    return Region(mask, region.corner)
