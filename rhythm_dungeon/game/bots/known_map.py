"""A bot remembers the floor and the enemies that it has seen."""

from collections.abc import Iterable

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    footprint,
    ray,
    steps_to,
)
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing, Trap
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.state import Moment

_NEAR_TILES = 10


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
        self.air = without_tiles(terrain.flyable & self.seen, (thing.tile for thing in blocking))
        self.floor = self.air & terrain.walkable
        doors = (t.tile for t in blocking if t.role is Role.DOOR and can_open(t, keys))
        gone = (t for t, _, back in frame.terrain_changes if back and t in self.seen)
        self.passable = without_tiles(with_tiles(self.floor, (*doors, *gone)), self.exits)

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


def with_tiles(region: Region, tiles: Iterable[Tile]) -> Region:
    return _set_tiles(region, tiles, True)


def without_tiles(region: Region, tiles: Iterable[Tile]) -> Region:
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
