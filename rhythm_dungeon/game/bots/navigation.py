"""A bot chooses where to head, from what it has seen of the floor."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    ahead,
    footprint,
    neighbours,
)
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.commands import MoveGroup
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.bots.guide import Advice, Guide
from rhythm_dungeon.game.bots.known_map import EnemyTracker, KnownMap, with_tiles, without_tiles

_MAX_EXITS = 4
"""A bot tries this many exits in turn, and then the nearest of the rest."""
_AXES = ((1, 0), (0, 1))


_TRAP_DETOUR_STEPS = 8
"""This is the longest detour that is worth taking to keep off traps."""


_MAX_STEERED_STEPS = 60
"""An optional way over ground that moves may take this many beats."""


_Goals = Callable[[], Iterable[Tile]]


class HeadingPurpose(Enum):
    """A purpose says why a bot is heading somewhere."""

    LEAVE = auto()
    SEARCH = auto()
    """The bot is looking for a way to the exit."""
    HUNT = auto()
    """The bot is looking for enemies, because it has found no way to the exit."""
    EXPLORE = auto()
    """The bot is exploring or collecting. This and `FIGHT` are optional, and can be given up."""
    FIGHT = auto()


_AIMS = {
    HeadingPurpose.LEAVE: "heading for the exit",
    HeadingPurpose.SEARCH: "looking for a key or a way on",
    HeadingPurpose.HUNT: "hunting for enemies",
    HeadingPurpose.EXPLORE: "exploring",
    HeadingPurpose.FIGHT: "fighting",
}


class Heading(NamedTuple):
    """Holds a bot's purpose, the distance field to its goal, and the steps that are left."""

    purpose: HeadingPurpose
    field: DistanceField | None
    steps: int
    leaps: bool = False
    """The way leads over a pit."""
    advice: Advice | None = None
    """A way that takes a plan has its next move here, in place of a field."""


class Navigator:
    """Finds a bot's way to the exit or, failing that, to keys and unseen tiles, or to a fight."""

    def __init__(
        self,
        loaded: LoadedLevel,
        moves: Collection[MoveGroup],
        wary: bool = False,
        fights: bool = True,
    ) -> None:
        """A `wary` bot goes round traps. Its plans use only these groups of `moves`."""
        level = self._level = loaded.level
        self.guide = Guide(loaded, moves, fights)
        self._cut_off: tuple[Hashable, frozenset[Tile]] = None, frozenset()
        self.known_map, self.enemy_tracker = KnownMap(level), EnemyTracker()
        self._wary = wary
        self._arenas = {id_: spawner.centre for id_, spawner in level.spawners.items()}
        """These are the centres of the arenas that the bot has yet to clear."""
        self._fields: dict[Hashable, list[DistanceField]] = {}
        self._fields_for: object = None
        self._obstacles: frozenset[Tile] = frozenset()
        self._unswept: Region | None = None
        self._here = level.start

    def look(self, frame: Frame) -> None:
        """Takes in a frame. It must be called on every beat, before any heading is asked for."""
        self.known_map.update(frame)
        self.enemy_tracker.update(frame)
        self.guide.look(frame)
        self._here = frame.player.tile
        for event in frame.events:
            if event.moment is Moment.CLEARED:
                self._arenas.pop(event.who, None)

    def avoid(self, tiles: Iterable[Tile]) -> None:
        self._obstacles = frozenset(tiles) - {self._here}

    def to_exit(self) -> Heading | None:
        """Heads for the first of the known exits that can be reached, in the level's order."""
        exits = self.known_map.exits
        headings = (self.to(HeadingPurpose.LEAVE, [tile].copy, tile) for tile in exits[:_MAX_EXITS])
        return next(filter(None, headings), None) or self.to(
            HeadingPurpose.LEAVE, exits[_MAX_EXITS:].copy
        )

    def toward_exit(self, frame: Frame) -> Heading | None:
        """Heads for the exit or, if no walk leads there, to keys, unseen tiles or an errand."""
        leaving = self.to_exit()
        if leaving and not self._is_tricky(leaving):
            return leaving
        if leaving is None:
            searching = self.to(HeadingPurpose.SEARCH, lambda: self._key_candidates(frame))
            if searching := self.steered(frame, searching):
                return searching
        return self._by_errands(frame) if self.guide.is_needed else None

    def steered(self, frame: Frame, heading: Heading | None) -> Heading | None:
        """Returns a heading as it is or, if its way is tricky, a plan to the same place."""
        if not (heading and heading.field and heading.steps and self._is_tricky(heading)):
            return heading
        path = heading.field.path(self._here)
        if path[-1] not in self.known_map.floor and path[-1] not in self.guide.uneven:
            path.pop()  # The hero opens a chest from beside it.
        if not path:
            return heading
        return self._planned(frame, heading.purpose, "steered", (path[-1],), _MAX_STEERED_STEPS)

    def to_cut_off(self, frame: Frame, tiles: Iterable[Tile], max_steps: int) -> Heading | None:
        """Returns a plan to a secret room, or to one of the tiles that no walk leads to."""
        if not self.guide.is_needed:
            return None
        known_map, tiles = self.known_map, tuple(tiles)
        key = known_map.revision, tiles, self.guide.can_break_walls(frame)
        if self._cut_off[0] != key:
            walk = DistanceField(known_map.passable, [self._here])
            places = ([tile] if tile in known_map.floor else neighbours(tile) for tile in tiles)
            goals = {t for each in places if all(walk.steps(t) is None for t in each) for t in each}
            goals |= self._secrets() if key[-1] else set()
            self._cut_off = key, frozenset(goals)
        return self._planned(frame, HeadingPurpose.EXPLORE, "cut off", self._cut_off[1], max_steps)

    def aim(self, frame: Frame, heading: Heading | None) -> str:
        """Says in words what a bot with a heading is trying to do, or what bars its way."""
        if heading and heading.advice:
            return f"trying to {heading.advice.errand}"
        leaves = heading and heading.purpose is HeadingPurpose.LEAVE and not heading.leaps
        if not leaves and (obstacle := self.guide.obstacle(frame)):
            return obstacle
        if not (heading and heading.field):
            return "found nowhere to go"
        x, y = [self._here, *heading.field.path(self._here)][-1]
        return f"{_AIMS[heading.purpose]} at {x},{y}"

    def _is_tricky(self, heading: Heading) -> bool:
        tricky, here = self.guide.tricky, self._here
        if not (tricky and heading.field):
            return False
        return here in tricky or not tricky.isdisjoint(heading.field.path(here))

    def _by_errands(self, frame: Frame) -> Heading | None:
        """Plans a way to an exit or to unseen floor, and failing that to a secret room."""
        known_map = self.known_map
        unseen = self._level.terrain.open_tiles - known_map.seen if self._level.dark else ()
        goals = frozenset((*known_map.exits, *unseen))
        return self._planned(frame, HeadingPurpose.LEAVE, "exit", goals) or (
            self._planned(frame, HeadingPurpose.SEARCH, "secret", self._secrets())
            if self.guide.is_stuck
            else None
        )

    def _secrets(self) -> frozenset[Tile]:
        return self.known_map.hidden.intersection(self._level.changing_terrain.secret_at)

    def _planned(
        self,
        frame: Frame,
        purpose: HeadingPurpose,
        topic: str,
        goals: Collection[Tile],
        max_steps: int | None = None,
    ) -> Heading | None:
        if not goals:
            return None
        revision = self.known_map.revision
        advice = self.guide.advise(frame, revision, (purpose, topic), goals, max_steps)
        return advice and Heading(purpose, None, advice.steps, advice=advice)

    def across_pits(self, frame: Frame) -> Heading | None:
        """Heads for the exit, or else for keys and unseen tiles, over pits a tile wide."""
        known_map = self.known_map
        floor, gaps = known_map.floor, known_map.air - known_map.floor
        narrow = [
            (x, y)
            for x, y in gaps
            if any((x - dx, y - dy) in floor and (x + dx, y + dy) in floor for dx, dy in _AXES)
        ]
        if not narrow:
            return None
        for purpose, goals in (
            (HeadingPurpose.LEAVE, known_map.exits),
            (HeadingPurpose.SEARCH, list(self._key_candidates(frame))),
        ):
            if goals:
                field = DistanceField(with_tiles(known_map.passable, [*narrow, *goals]), goals)
                if (steps := field.steps(self._here)) is not None:
                    return Heading(purpose, field, steps, leaps=True)
        return None

    def to(self, purpose: HeadingPurpose, goals: _Goals, given: Hashable = None) -> Heading | None:
        """Returns the heading to the nearest goal.

        `goals` is called again only when the map, the obstacles or `given` have changed.
        """
        if self._fields_for != (self.known_map.revision, self._obstacles):
            self._fields_for, self._fields = (self.known_map.revision, self._obstacles), {}
        if (purpose, given) not in self._fields:
            self._fields[purpose, given] = self._fields_to(list(goals()))
        best = None
        for field in self._fields[purpose, given]:
            steps = field.steps(self._here)
            if steps is None:
                break
            if best is None or steps <= best.steps + _TRAP_DETOUR_STEPS:
                best = Heading(purpose, field, steps)
        return best

    def to_tiles(self, purpose: HeadingPurpose, attack_tiles: list[Tile]) -> Heading | None:
        """Returns a heading to any of the tiles, round the enemies or else through them.

        Enemies move, so it is not cached.
        """
        passable = self.known_map.passable
        for ground in (
            (without_tiles(passable, self.enemy_tracker.taken), passable) if attack_tiles else ()
        ):
            field = DistanceField(ground, attack_tiles)
            if (steps := field.steps(self._here)) is not None:
                return Heading(purpose, field, steps)
        return None

    def attack_tiles(self, body: Body, nearest: int, furthest: int) -> Iterator[Tile]:
        """Yields the tiles in a clear line with an enemy, `nearest` to `furthest` steps off."""
        own, air = footprint(body.next, body.size), self.known_map.air
        for start in own:
            for direction in Direction:
                for steps in range(1, furthest + 1):
                    tile = ahead(start, direction, steps)
                    if tile in own or tile not in air:
                        break
                    if steps >= nearest:
                        yield tile

    def last_resort(self, frame: Frame) -> Heading | None:
        """Returns a heading to an arena not yet cleared, or over old ground for missed enemies."""
        arenas = tuple(tile for tile in self._arenas.values() if tile in self.known_map.floor)
        heading = self.to(HeadingPurpose.HUNT, lambda: arenas, arenas)
        if frame.sight is None or (heading and frame.portals):
            return heading
        self._unswept = (self._unswept or self.known_map.passable) - frame.sight.visible
        sweep = self.to_tiles(HeadingPurpose.HUNT, list(self._unswept))
        if sweep is None:
            self._unswept = None
        return sweep or heading

    def _key_candidates(self, frame: Frame) -> Iterator[Tile]:
        """Yields the tiles that might hold a key, or lead to one."""
        yield from self.known_map.frontier()
        locks = {thing.key for thing in self.known_map.all_things() if thing.shut and thing.key}
        for thing in self.known_map.all_things():
            lying = thing.role is Role.ITEM and thing.item in locks
            if lying or (
                locks and thing.role is Role.CHEST and can_open(thing, frame.player.items)
            ):
                yield thing.tile

    def _fields_to(self, goals: list[Tile]) -> list[DistanceField]:
        if not goals:
            return []
        ground = without_tiles(with_tiles(self.known_map.passable, goals), self._obstacles)
        fields = [DistanceField(ground, goals)]
        if self._wary and self.known_map.traps:
            fields.append(DistanceField(without_tiles(ground, self.known_map.traps), goals))
        return fields
