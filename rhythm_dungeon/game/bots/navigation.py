"""A bot remembers the floor and the enemies that it has seen, and chooses where to head."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, footprint, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing, Trap
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.state import Moment

# MERGED chart: The floor as far as the player has seen it.


class Chart:
    """It is drawn again only when more is seen, a thing changes, or a key comes or goes."""

    air: Region
    """What a blow or a dodge can cross."""
    floor: Region
    passable: Region
    """The floor, and the doors that the hero can open. An exit is a goal, and no thoroughfare."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._solid_ground = level.terrain.walkable
        self._drawn_from: tuple[Region | None, tuple[Thing, ...], tuple[str, ...]] | None = None
        self.edition = 0
        self.seen = Region(
            np.ones_like(level.terrain.open_tiles.mask), level.terrain.open_tiles.corner
        )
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
            self.seen = Region(
                seen.cut_to(level.terrain.open_tiles), level.terrain.open_tiles.corner
            )
        things = [thing for thing in frame.things if thing.tile in self.seen]
        self.things = {}
        for thing in things:
            self.things.setdefault(thing.tile, []).append(thing)
        self.exits = [tile for tile in level.exits if tile in self.seen]
        self.traps = {trap.tile: trap for trap in level.traps if trap.tile in self.seen}
        blocking = [thing for thing in things if thing.blocks]
        self.air = without(level.terrain.flyable & self.seen, (thing.tile for thing in blocking))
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

    def can_return(self, start: Tile, path: list[Tile]) -> bool:
        """Says whether the hero could walk back after a dodge, which may have crossed a pit."""
        if all(tile in self.floor for tile in path):
            return True
        return DistanceField(self.floor, path[-1:]).steps(start) is not None

    def all_things(self) -> Iterable[Thing]:
        return (thing for things in self.things.values() for thing in things)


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


# MERGED lookout: The enemies that the player can see, and where the others were last seen.

_NEAR_TILES = 10


class Lookout:
    def __init__(self) -> None:
        self.near: list[Body] = []
        """Those that are shown, and close enough to matter on this beat."""
        self.met: dict[Tile, Body] = {}
        """Whom a press toward each tile would meet. Of two, that is the one that arrives."""
        self.taken: set[Tile] = set()
        """Where they will stand when the next beat falls."""
        self._last_seen: dict[int, Body] = {}

    def update(self, frame: Frame) -> None:
        shown = frame.awake if frame.sight is None else self._remember(frame)
        here = frame.player.tile
        self.near = [b for b in shown if steps_to(b.next, b.size, here) <= _NEAR_TILES]
        arriving = {tile: body for body in self.near for tile in footprint(body.next, body.size)}
        walkers = (body for body in self.near if body.gait == "walk")
        self.met = {tile: b for b in walkers for tile in footprint(b.tile, b.size)} | arriving
        self.taken = set(arriving)

    def known(self, frame: Frame) -> Iterable[Body]:
        return frame.enemies if frame.sight is None else self._last_seen.values()

    def _remember(self, frame: Frame) -> list[Body]:
        assert frame.sight is not None
        ids, visible = set(frame.sight.shown), frame.sight.visible
        shown = [body for body in (*frame.awake, *frame.asleep) if body.id in ids] if ids else []
        dead = [event.who for event in frame.events if event.moment is Moment.DIED]
        self._last_seen = {
            id_: body
            for id_, body in self._last_seen.items()
            if body.next not in visible and id_ not in dead
        } | {body.id: body for body in shown}
        return shown


# MERGED wayfinding: Where a bot is heading.

_ROUND_TRAPS_STEPS = 8
"""The longest detour that is worth taking to keep off traps."""


class Purpose(Enum):
    LEAVE = auto()
    SEARCH = auto()
    """For a way on."""
    HUNT = auto()
    """Because there is no way on."""
    BROWSE = auto()
    """This and the next are by choice, and can be given up."""
    FIGHT = auto()


class Heading(NamedTuple):
    purpose: Purpose
    field: DistanceField
    steps: int


Goals = Callable[[], Iterable[Tile]]


class Wayfinder:
    """To the exit; while that is unknown or shut off, to keys and the dark; and then to a fight."""

    def __init__(self, level: Level, wary: bool = False) -> None:
        """A wary one goes round traps."""
        self.chart, self.lookout = Chart(level), Lookout()
        self._wary = wary
        self._arenas = {id_: spawner.centre for id_, spawner in level.spawners.items()}
        """Those that it has yet to clear."""
        self._fields: dict[Hashable, list[DistanceField]] = {}
        self._fields_for: object = None
        self._obstacles: frozenset[Tile] = frozenset()
        self._unswept: Region | None = None
        self._here = level.start

    def look(self, frame: Frame) -> None:
        """On every beat, before it is asked the way."""
        self.chart.update(frame)
        self.lookout.update(frame)
        self._here = frame.player.tile
        for event in frame.events:
            if event.moment is Moment.CLEARED:
                self._arenas.pop(event.who, None)

    def keep_off(self, tiles: Iterable[Tile]) -> None:
        self._obstacles = frozenset(tiles) - {self._here}

    def way_out(self) -> Heading | None:
        return self.to(Purpose.LEAVE, lambda: self.chart.exits)

    def way_on(self, frame: Frame) -> Heading | None:
        return self.way_out() or self.to(Purpose.SEARCH, lambda: self._leads(frame))

    def to(self, purpose: Purpose, goals: Goals, given: Hashable = None) -> Heading | None:
        """The goals are asked for again only when the chart or what is `given` has changed."""
        if self._fields_for != (self.chart.edition, self._obstacles):
            self._fields_for, self._fields = (self.chart.edition, self._obstacles), {}
        if (purpose, given) not in self._fields:
            self._fields[purpose, given] = self._fields_to(list(goals()))
        best = None
        for field in self._fields[purpose, given]:
            steps = field.steps(self._here)
            if steps is None:
                break
            if best is None or steps <= best.steps + _ROUND_TRAPS_STEPS:
                best = Heading(purpose, field, steps)
        return best

    def to_posts(self, purpose: Purpose, posts: list[Tile]) -> Heading | None:
        """Round the enemies, or failing that through them. They move, so this is not kept."""
        passable = self.chart.passable
        for ground in (without(passable, self.lookout.taken), passable) if posts else ():
            field = DistanceField(ground, posts)
            if (steps := field.steps(self._here)) is not None:
                return Heading(purpose, field, steps)
        return None

    def posts(self, body: Body, nearest: int, furthest: int) -> Iterator[Tile]:
        """The tiles in a clear line with an enemy, so many steps off."""
        own, air = footprint(body.next, body.size), self.chart.air
        for start in own:
            for direction in Direction:
                for steps in range(1, furthest + 1):
                    tile = ahead(start, direction, steps)
                    if tile in own or tile not in air:
                        break
                    if steps >= nearest:
                        yield tile

    def last_resort(self, frame: Frame) -> Heading | None:
        """To a fight that has yet to start, or over old ground for whoever has been missed."""
        arenas = tuple(tile for tile in self._arenas.values() if tile in self.chart.floor)
        heading = self.to(Purpose.HUNT, lambda: arenas, arenas)
        if frame.sight is None or (heading and frame.portals):
            return heading
        self._unswept = (self._unswept or self.chart.passable) - frame.sight.visible
        sweep = self.to_posts(Purpose.HUNT, list(self._unswept))
        if sweep is None:
            self._unswept = None
        return sweep or heading

    def _leads(self, frame: Frame) -> Iterator[Tile]:
        """Whatever might be a key, or have one behind it."""
        yield from self.chart.frontier()
        locks = {thing.key for thing in self.chart.all_things() if thing.shut and thing.key}
        for thing in self.chart.all_things():
            lying = thing.role is Role.ITEM and thing.item in locks
            if lying or (
                locks and thing.role is Role.CHEST and can_open(thing, frame.player.items)
            ):
                yield thing.tile

    def _fields_to(self, goals: list[Tile]) -> list[DistanceField]:
        if not goals:
            return []
        ground = without(including(self.chart.passable, goals), self._obstacles)
        fields = [DistanceField(ground, goals)]
        if self._wary and self.chart.traps:
            fields.append(DistanceField(without(ground, self.chart.traps), goals))
        return fields
