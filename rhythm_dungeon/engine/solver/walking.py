"""A walk finds the soonest way to every tile and errand, over ground that moves and keeps time.

It changes nothing in the level. Whatever would do so is an errand, which the sandbox plays.
"""

from bisect import bisect_right
from collections.abc import Container, Hashable, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile, ahead, disc, toward
from rhythm_dungeon.engine.combat.resolution import SAFE_BEATS
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.wiring import When
from rhythm_dungeon.engine.hero.abilities import dodge_path, dodge_ready_beat
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.movement.footing import hero_wades
from rhythm_dungeon.engine.movement.riders import block_on
from rhythm_dungeon.engine.solver.errands import Errand, Move, Task
from rhythm_dungeon.engine.solver.sandbox import is_near_block
from rhythm_dungeon.engine.things import can_open
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.signals import is_active
from rhythm_dungeon.engine.world.walls import breakable_wall
from rhythm_dungeon.engine.world.world import World

_WAYS = tuple((command, way, *OFFSETS[way]) for command, way in STEPS.items())
_BARREL_BEATS = 8
"""It takes about this long to get a barrel out of the way."""
_EXACT_BEATS = 48
"""For this long, a rider who is in the same place on another beat may meet another forecast."""


class Footing(NamedTuple):
    """Says where the hero is, and what the ground will do about the next press."""

    tile: Tile
    slide: Direction | None = None
    wading: bool = False
    teleported: bool = False


class Visit(NamedTuple):
    """A visit is the hero's footing after a beat, with the way there."""

    beat: int
    footing: Footing
    dodge_beat: int
    """The hero can next dodge on this beat."""
    before: "Visit | None" = None
    commands: tuple[Command, ...] = ()
    """These lead here from the visit before, after as much waiting as it takes."""

    def moves(self) -> list[Move]:
        """Returns a move for each beat since the walk began."""
        moves, visit = [], self
        while before := visit.before:
            *standing, last = visit.commands
            waits = [Command.WAIT] * (visit.beat - before.beat - len(visit.commands))
            moves.append(Move(last, visit.footing.tile))
            moves += (Move(each, before.footing.tile) for each in reversed(waits + standing))
            visit = before
        return moves[::-1]


class Chance(NamedTuple):
    """A chance is an errand that a command begins, at a visit or after waiting there."""

    errand: Errand
    visit: Visit
    beat: int
    """The command is played on the beat after this one."""
    command: Command


class _Stage:
    """Holds what a walk asks about one world of a forecast."""

    def __init__(self, world: World) -> None:
        self.world, self.floor = world, world.floor()

    @cached_property
    def tasks(self) -> Mapping[Tile, Task]:
        """Returns the task that coming onto each of some tiles does."""
        world, nodes = self.world, self.world.level.wiring.nodes
        tasks = {thing.tile: Task.TAKE for thing in world.thing_index.of(Role.ITEM)}
        for node in (node for node in nodes.values() if node.targets):
            source = world.signals.source(node.id)
            if node.once and source.sent_beat is not None:
                continue
            if node.class_name == Role.PLATE:
                tasks |= dict.fromkeys(node.area, Task.TREAD)
            elif node.when is When.ENTER and (node.for_beats or not source.on):
                tasks |= dict.fromkeys(node.area, Task.ENTER)
        return tasks


class Walk:
    """Searches outward from the hero through a forecast, in order of time, until a goal is met."""

    def __init__(
        self,
        forecast: Sequence[World],
        goals: Container[Tile],
        uneven: frozenset[Tile],
        period_beats: int,
        dodge_tiles: int,
        only_leaps: bool,
        gone: Mapping[Tile, range],
    ) -> None:
        """Only `uneven` tiles may move, slow or drop the hero, and `gone` gives when some do."""
        self.arrival: Visit | None = None
        """This is the first visit to a goal, if there is one."""
        self.chances: list[Chance] = []
        self.visits: dict[Tile, Visit] = {}
        """This holds the first visit to each tile."""
        self.resting: set[Tile] = set()
        """The hero can get to these tiles, and stay there for good."""
        self.work = 0
        self.first_world = forecast[0]
        self._stages = [_Stage(world) for world in forecast]
        self._beats = [world.beat for world in forecast]
        self._level, self._terrain = forecast[0].level, forecast[0].terrain
        self._goals, self._gone, self._only_leaps = goals, gone, only_leaps
        self._period_beats, self._dodge_tiles = period_beats, dodge_tiles
        first = self._stages[0]
        self._changing = {
            tile
            for stage in self._stages[1:]
            for region in (stage.floor - first.floor, first.floor - stage.floor)
            for tile in region
        }
        self._exits = frozenset(self._level.exits)
        tasks = (stage.tasks for stage in self._stages)
        self._uneven = uneven.union(self._changing, self._exits, *tasks)
        self._near_changes = {near for tile in self._changing for near in disc(tile, 1, 2)}
        ends = [self._beats[-1], *(each.stop for each in gone.values())]
        self._exact_until = min(max(ends), self._beats[0] + _EXACT_BEATS)
        self._queue: list[tuple[int, int, Visit]] = []
        self._order = count()
        self._queued: dict[Hashable, int] = {}
        self._search(forecast[0])

    def stage_at(self, beat: int) -> World:
        """Returns the forecast's world as it is after a beat."""
        return self._stage(beat).world

    def _stage(self, beat: int) -> _Stage:
        return self._stages[bisect_right(self._beats, beat) - 1]

    def _search(self, world: World) -> None:
        wading = hero_wades(world, world.beat + 1)
        start = Footing(world.hero.tile, world.slides.get(HERO), wading, HERO in world.teleported)
        self._add(Visit(world.beat, start, dodge_ready_beat(world)))
        queue, resting = self._queue, self.resting
        while queue:
            visit = heappop(queue)[2]
            tile = visit.footing.tile
            self.work += 1
            self.visits.setdefault(tile, visit)
            if tile in self._goals:
                self.arrival = visit
                return
            if tile in self._exits:
                continue  # The level would end here.
            if not self._can_rest(visit.footing):
                self._ride_on(visit)
            elif tile not in resting:
                resting.add(tile)
                self._walk_on(visit)

    def _can_rest(self, footing: Footing) -> bool:
        """Tells whether the hero could stand like this for any length of time."""
        tile = footing.tile
        if tile not in self._uneven:
            return True
        area = self._level.changing_terrain.area_at.get(tile)
        return not (
            footing.slide
            or footing.wading
            or tile in self._level.conveyors
            or (tile in self._level.teleporters and not footing.teleported)
            or (area and self._terrain.kinds[area.kind].gives_way_to)
            or tile in self._changing
            or any(stage.tasks.get(tile) is Task.TREAD for stage in self._stages)
        )

    def _add(self, visit: Visit) -> None:
        key: Hashable = visit.footing.tile
        if not self._can_rest(visit.footing):
            beat = visit.beat
            later = bisect_right(self._beats, beat), beat % self._period_beats
            key = visit.footing, beat if beat < self._exact_until else later
        if visit.beat < self._queued.get(key, visit.beat + 1):
            self._queued[key] = visit.beat
            heappush(self._queue, (visit.beat, next(self._order), visit))

    def _walk_on(self, visit: Visit) -> None:
        """Leaves a tile on which the hero can wait, at every time that could make a difference."""
        (x, y), beat, queued = visit.footing.tile, visit.beat + 1, self._queued
        floor = self._stages[0].floor
        for command, way, across, down in _WAYS:
            there = x + across, y + down
            if there not in self._uneven and there in floor:
                if beat < queued.get(there, beat + 1):  # Most steps are as plain as this.
                    queued[there] = beat
                    step = Visit(beat, Footing(there), visit.dodge_beat, visit, (command,))
                    heappush(self._queue, (beat, next(self._order), step))
            elif (
                there in self._terrain.open_tiles or there in self._uneven or self._has_thing(there)
            ):
                for start in self._departures(visit.beat, there):
                    self._press(visit, start, command, way, can_wait=True)
                for start in self._departures(max(visit.beat, visit.dodge_beat - 1), there):
                    self._dodge(visit, start, way)

    def _has_thing(self, tile: Tile) -> bool:
        return tile in self._stages[0].world.things_at

    def _departures(self, earliest: int, toward_tile: Tile) -> list[int]:
        """Returns the beats to wait for. Far from all that changes, only the last stage counts."""
        is_near = toward_tile in self._near_changes or toward_tile in self._level.conveyors
        stages = self._beats if is_near else self._beats[-1:]
        starts = [earliest, *(beat for beat in stages if beat > earliest)]
        starts += {each.stop - 1 for each in self._gone.values() if each.stop > earliest}
        return sorted({start + late for start in starts for late in range(self._period_beats)})

    def _ride_on(self, visit: Visit) -> None:
        """Tries each press on the very next beat, as the ground will not wait."""
        footing, beat = visit.footing, visit.beat
        if visit.before is None and self._stages[0].tasks.get(footing.tile) is Task.TREAD:
            self.chances.append(Chance(Errand(Task.WAIT, footing.tile), visit, beat, Command.WAIT))
        else:
            self._land(visit, beat, (Command.WAIT,), footing.tile)
        for command, way, _, _ in () if footing.slide else _WAYS:
            self._press(visit, beat, command, way, can_wait=False)
            if visit.dodge_beat <= beat + 1 and ahead(footing.tile, way) not in self.resting:
                self._dodge(visit, beat, way)

    def _press(
        self, visit: Visit, beat: int, command: Command, way: Direction, can_wait: bool
    ) -> None:
        """Follows a press after `beat`, which steps, clears the way or begins an errand."""
        stage, there = self._stage(beat), ahead(visit.footing.tile, way)
        self.work += 1
        if there in stage.floor:
            if not visit.footing.wading:
                self._land(visit, beat, (command,), there)
            return
        if not self._bears(visit.footing.tile, beat + 1):
            return
        world = stage.world
        thing = next((each for each in world.things_at.get(there, ()) if each.blocks), None)
        task = _task_at(world, thing) if thing else breakable_wall(world, there) and Task.BREAK
        if thing and thing.role is Role.BARREL and can_wait:
            waits = (Command.WAIT,) * _BARREL_BEATS
            self._land(visit, beat + _BARREL_BEATS + 1, (command, *waits, command), there)
        elif thing and thing.role is Role.DOOR and can_wait and _is_plain(world, thing):
            self._land(visit, beat + 1, (command, command), there)
            if is_near_block(world, there):
                self.chances.append(Chance(Errand(Task.OPEN, there, way), visit, beat, command))
        elif task:
            self.chances.append(Chance(Errand(task, there, way), visit, beat, command))

    def _dodge(self, visit: Visit, beat: int, way: Direction) -> None:
        stage = self._stage(beat)
        if self._only_leaps and ahead(visit.footing.tile, way) not in stage.world.terrain.gaps:
            return
        air = stage.world.floor(flies=True)
        path = dodge_path(visit.footing.tile, way, self._dodge_tiles, air)
        if path and path[-1] in stage.floor:
            command = next(each for each, own in DODGES.items() if own is way)
            self._land(visit, beat, (command,), path[-1])

    def _land(self, visit: Visit, beat: int, commands: tuple[Command, ...], tile: Tile) -> None:
        """Follows the rest of the beat after `beat`, whose command leaves the hero on `tile`."""
        stage, before, now = self._stage(beat), visit.footing, beat + 1
        if not self._bears(tile, now) or self._has_crumbled(visit, tile, now):
            return
        moved, sent = tile != before.tile, False
        if tile in self._uneven and tile not in self._level.exits:
            tile = self._carried(visit, tile, before.slide, now)
            belt = self._level.conveyors.get(tile)
            if belt and belt.rhythm.acts_on(now) and is_active(stage.world, belt.id):
                tile = self._carried(visit, tile, belt.facing, now)
            moved |= tile != before.tile
            pad = self._level.teleporters.get(tile)
            if pad and (moved or not before.teleported):
                if block_on(stage.world, pad.to) and commands[-1].direction:
                    errand = Errand(Task.PUSH, pad.to, commands[-1].direction)
                    self.chances.append(Chance(errand, visit, beat, commands[-1]))
                    return
                if pad.to in stage.floor or pad.to in self._terrain.hidden:
                    tile, moved, sent = pad.to, True, True
        task = stage.tasks.get(tile)
        is_new = moved and (task is not Task.ENTER or stage.tasks.get(before.tile) is not task)
        if (task and is_new) or (sent and tile in self._terrain.hidden):
            if len(commands) > 1:  # The door is opened first, so that the sandbox plays one beat.
                errand = Errand(Task.OPEN, ahead(before.tile, toward(before.tile, 1, tile)))
                self.chances.append(Chance(errand, visit, now - len(commands), commands[0]))
            else:
                errand = Errand(task or Task.REACH, tile)
                self.chances.append(Chance(errand, visit, beat, commands[0]))
            return
        footing = Footing(
            tile,
            None if sent else self._slide(stage, before.tile, tile),
            moved and self._terrain.slows(tile),
            sent or (before.teleported and not moved),
        )
        dodge_beat = visit.dodge_beat
        if commands[-1] in DODGES:
            dodge_beat = now + stage.world.rules.hero.dodge_beats
        self._add(Visit(now, footing, dodge_beat, visit, commands))

    def _carried(self, visit: Visit, tile: Tile, way: Direction | None, beat: int) -> Tile:
        onward = ahead(tile, way) if way else tile
        # A gate that the hero has just left is still open, whatever the forecast says.
        is_open = onward in self._stage(beat - 1).floor or onward == visit.footing.tile
        return onward if is_open and self._bears(onward, beat) else tile

    def _bears(self, tile: Tile, beat: int) -> bool:
        """Tells whether a tile's floor is there on a beat, if it is floor that gives way."""
        area = self._level.changing_terrain.area_at.get(tile)
        if area and area.rhythm and beat > SAFE_BEATS and not area.rhythm.acts_on(beat):
            return False
        return beat not in self._gone.get(tile, ())

    def _has_crumbled(self, visit: Visit | None, tile: Tile, beat: int) -> bool:
        """Tells whether the walk to a visit has itself set a tile crumbling, to be gone by now."""
        area = self._level.changing_terrain.area_at.get(tile)
        kind = area and self._terrain.kinds[area.kind]
        while kind and kind.crumble_beats and visit:
            gone_beats = beat - visit.beat - kind.crumble_beats
            if gone_beats >= kind.return_beats:
                break
            if gone_beats >= 0 and visit.footing.tile == tile:
                return True
            visit = visit.before
        return False

    def _slide(self, stage: _Stage, start: Tile, end: Tile) -> Direction | None:
        straight = (start[0] == end[0]) != (start[1] == end[1])
        if not (straight and stage.world.terrain.slides(end)):
            return None
        way = toward(start, 1, end)
        return way if ahead(end, way) in stage.floor else None


def _is_plain(world: World, door: Thing) -> bool:
    node = world.level.wiring.nodes.get(door.id)
    return not (door.key or (node and node.targets))


def _task_at(world: World, thing: Thing) -> Task | None:
    """Returns what pressing toward a solid thing would do that matters, if anything."""
    node = world.level.wiring.nodes.get(thing.id)
    is_wired = bool(node and node.targets)
    if thing.role is Role.BLOCK:
        return Task.PUSH
    if thing.role in (Role.LEVER, Role.SPEAKER):
        return (Task.PULL if thing.role is Role.LEVER else Task.READ) if is_wired else None
    holds_key = any(lock.key == thing.item for lock in world.things if lock.key)
    wanted = thing.role is Role.DOOR or is_wired or holds_key
    return Task.OPEN if wanted and can_open(thing, world.hero.items) else None
