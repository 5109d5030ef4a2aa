"""Where a bot is heading."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, footprint
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.bots.chart import Chart, can_open, including, without
from rhythm_dungeon.game.bots.lookout import Lookout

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
