"""A bot remembers the floor and the enemies that it has seen, and chooses where to head."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    ahead,
    footprint,
    neighbours,
    ray,
    steps_to,
)
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing, Trap
from rhythm_dungeon.engine.hero.commands import MoveGroup
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.bots.guide import Advice, Guide

_NEAR_TILES = 10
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


class KnownMap:
    """Holds the floor as far as the player has seen it.

    It is rebuilt only when more is seen, a thing changes, or a key comes or goes.
    """

    air: Region
    """A blow or a dodge can cross these tiles."""
    floor: Region
    passable: Region
    """Paths may use floor that is there or will be back, and doors that open, but no exit."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._terrain = level.terrain
        self._built_from: tuple[Region | None, tuple[Thing, ...], tuple[str, ...]] | None = None
        self.revision = 0
        self.discoveries = 0
        """This counts the revisions that were new, unlike those of a floor that comes and goes."""
        self._states: set[int] = set()
        self.hidden: frozenset[Tile] = frozenset()
        """These tiles lie behind the cracked walls and the like that have yet to go."""
        self.seen = Region(
            np.ones_like(level.terrain.open_tiles.mask), level.terrain.open_tiles.corner
        )
        self.things: dict[Tile, list[Thing]] = {}
        self.exits: list[Tile] = []
        self.traps: dict[Tile, Trap] = {}

    def update(self, frame: Frame) -> None:
        seen, keys = frame.sight.seen if frame.sight else None, frame.player.items
        before, terrain = self._built_from, self._terrain.after(frame.terrain_changes)
        if (
            before
            and before[0] is seen
            and before[1:] == (frame.things, keys)
            and terrain is self._terrain
        ):
            return
        self._terrain = terrain
        self._built_from = seen, frame.things, keys
        self.revision += 1
        level, self.hidden = self._level, terrain.hidden
        lasting = tuple(change for change in frame.terrain_changes if not change.return_beat)
        self._states.add(hash((seen and len(seen), frozenset(frame.things), keys, lasting)))
        self.discoveries = len(self._states)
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
        self.air = _without_tiles(terrain.flyable & self.seen, (thing.tile for thing in blocking))
        self.floor = self.air & terrain.walkable
        doors = (t.tile for t in blocking if t.role is Role.DOOR and can_open(t, keys))
        gone = (t for t, _, back in frame.terrain_changes if back and t in self.seen)
        self.passable = _without_tiles(_with_tiles(self.floor, (*doors, *gone)), self.exits)

    def frontier(self) -> Region:
        """Returns the tiles on which the hero could stand beside one that it has never seen."""
        unseen = ~self.seen.mask
        beside = np.zeros_like(unseen)
        beside[1:] |= unseen[:-1]
        beside[:-1] |= unseen[1:]
        beside[:, 1:] |= unseen[:, :-1]
        beside[:, :-1] |= unseen[:, 1:]
        return Region(beside & self.passable.mask, self.passable.corner)

    def can_return(self, start: Tile, end: Tile) -> bool:
        """Says whether the hero could walk back after a move, which may have crossed a pit."""
        length = steps_to(start, 1, end)
        if length == 1 or all(tile in self.floor for tile in ray(start, end, length)):
            return True
        return DistanceField(self.floor, [end]).steps(start) is not None

    def all_things(self) -> Iterable[Thing]:
        return (thing for things in self.things.values() for thing in things)


def _with_tiles(region: Region, tiles: Iterable[Tile]) -> Region:
    return _set_tiles(region, tiles, True)


def _without_tiles(region: Region, tiles: Iterable[Tile]) -> Region:
    return _set_tiles(region, tiles, False)


def _set_tiles(region: Region, tiles: Iterable[Tile], inside: bool) -> Region:
    """Returns a region with tiles added or removed.

    For a few, this beats making a region of them.
    """
    mask = region.mask.copy()
    for x, y in filter(region.spans, tiles):
        mask[y - region.top, x - region.left] = inside
    return Region(mask, region.corner)


class EnemyTracker:
    """Tracks the enemies that the player can see, and where the others were last seen."""

    def __init__(self) -> None:
        self.near: list[Body] = []
        """These enemies are visible, and close enough to matter on this beat."""
        self.met: dict[Tile, Body] = {}
        """This maps a tile to the enemy that a press toward it would meet.

        Of two, the arriving one counts.
        """
        self.taken: set[Tile] = set()
        """The near enemies will stand on these tiles when the next beat falls."""
        self._last_seen: dict[int, Body] = {}

    def update(self, frame: Frame) -> None:
        shown = frame.awake if frame.sight is None else self._remember(frame)
        here = frame.player.tile
        near = (b for b in shown if steps_to(b.next, b.size, here) <= _NEAR_TILES)
        self.near = [body for body in near if not body.is_friend]  # A friend makes way.
        arriving = {tile: body for body in self.near for tile in footprint(body.next, body.size)}
        walkers = (body for body in self.near if body.gait == "walk")
        self.met = {tile: b for b in walkers for tile in footprint(b.tile, b.size)} | arriving
        self.taken = set(arriving)

    def known(self, frame: Frame) -> Iterable[Body]:
        known = frame.enemies if frame.sight is None else self._last_seen.values()
        return [body for body in known if not body.is_friend]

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
                field = DistanceField(_with_tiles(known_map.passable, [*narrow, *goals]), goals)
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
            (_without_tiles(passable, self.enemy_tracker.taken), passable) if attack_tiles else ()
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
        ground = _without_tiles(_with_tiles(self.known_map.passable, goals), self._obstacles)
        fields = [DistanceField(ground, goals)]
        if self._wary and self.known_map.traps:
            fields.append(DistanceField(_without_tiles(ground, self.known_map.traps), goals))
        return fields
