"""The search tries errands in the sandbox until a walk reaches a goal, or its budget is spent.

It first tries what is new, such as a block on a tile where none has been. That solves puzzles that
take one block at a time quickly. The rest is tried later, so a small level is searched whole.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.hero.strikes import ready_beat
from rhythm_dungeon.engine.solver.errands import Errand, Leg, Move, Task
from rhythm_dungeon.engine.solver.fights import fights_in_reach
from rhythm_dungeon.engine.solver.guesses import (
    TELEPORT_STEPS,
    GoalDistances,
    PushDistances,
    obstacle_name,
)
from rhythm_dungeon.engine.solver.sandbox import Sandbox
from rhythm_dungeon.engine.solver.walking import Chance, Walk
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

MAX_WORK = 600_000
"""A search gives up after this much work. A tile that a walk visits counts as 1."""
_FAR_STEPS = 1 << 40
_ROOM_STEPS = 20
_MAX_ROOMS = 2
"""An errand is put off for each room's length that it lies behind the front, up to so many."""
_WORLD_WORK = 60
"""Copying a world and playing a beat in it costs about as much as visiting this many tiles."""


class Verdict(StrEnum):
    """A verdict says what came of a search."""

    SOLVED = "solved"
    NEARER = "nearer"
    """The legs lead nearer to a goal, and the search was allowed to stop at that."""
    IMPOSSIBLE = "impossible"
    """Every order of errands was tried."""
    TOO_HARD = "too hard"
    """The search gave up, so there may well be a way."""


@dataclass(frozen=True)
class Solution:
    """Holds the result of a search."""

    verdict: Verdict
    legs: tuple[Leg, ...] = ()
    """These lead to a goal if the level is solved. They need not be the fewest."""
    reached: frozenset[Tile] = frozenset()
    """The search found a way to each of these tiles."""
    obstacle: str = ""
    """If it is not solved, this names what bars the way, as in "the gate at 4,7"."""
    pushed_blocks: bool = False
    work: int = 0
    obstacle_tile: Tile | None = None


class _Branch(NamedTuple):
    """A branch is a world that the search has come to, by the legs of its forebears."""

    world: World
    parent: "_Branch | None" = None
    leg: Leg | None = None
    pulled: Tile | None = None
    """The last lever pulled is here. It may have recalled blocks, which makes old pushes new."""
    followed: int = 0
    """The way here has done this many of an earlier solution's errands, in their order."""

    def legs(self) -> list[Leg]:
        legs, branch = [], self
        while branch.parent and branch.leg:
            legs.append(branch.leg)
            branch = branch.parent
        return legs[::-1]


class Solver:
    """Finds ways through one level. The same question always gets the same answer.

    It takes every fight to be won once the hero gets to it, and pays no heed to traps.
    """

    def __init__(
        self, level: Level, rules: Rules, dodges: bool = True, fights: bool = True
    ) -> None:
        """Without `fights`, the hero kills nobody and breaks no wall."""
        self.sandbox, self.fights = Sandbox(level, rules), fights
        self.dodge_tiles = rules.hero.dodge_tiles if dodges else 0
        self.only_leaps = rules.hero.directions_only
        """A hero who has no buttons dodges only into a pit."""
        self.uneven = uneven_tiles(level)
        self.push_distances = PushDistances(self.sandbox.level)

    def from_start(
        self,
        goals: Collection[Tile] | None = None,
        song: SongForm | None = None,
        max_work: int = MAX_WORK,
        first_moves: Sequence[Command] = (),
    ) -> Solution:
        """Searches from the level's beginning for a way to any of the goals, or else to an exit.

        It plays any `first_moves` before it searches. They are not among the solution's legs.
        """
        world = self.sandbox.first_world(song)
        for command in first_moves:
            if world.outcome is None:
                self.sandbox.play(world, command)
        goals = self.sandbox.level.exits if goals is None else goals
        return _Search(self, goals, {}, ()).run(world, max_work, max_work)

    def from_frame(
        self,
        frame: Frame,
        goals: Collection[Tile],
        beaten: Sequence[int] = (),
        earlier: Sequence[Leg] = (),
        max_work: int = MAX_WORK,
        enough_work: int = MAX_WORK,
    ) -> Solution:
        """Searches from a frame, in which the `beaten` fights are over.

        It first tries the errands that are left of an `earlier` solution, so a mended plan goes on.
        After `enough_work` it settles for getting nearer, so a long level goes a room at a time.
        """
        search = _Search(self, goals, self._crumbled(frame), earlier)
        return search.run(self.sandbox.world_of(frame, beaten), max_work, enough_work)

    def _crumbled(self, frame: Frame) -> dict[Tile, range]:
        """Returns the beats for which each tile that has crumbled, or is about to, is gone."""
        level = self.sandbox.level
        gone = {t: range(frame.beat, back) for t, _, back in frame.terrain_changes if back}
        areas = level.changing_terrain.area_at
        for mark in (m for m in frame.marks if m.style is Style.FALL and m.tile in areas):
            due = frame.beat + mark.in_beats
            back = due + level.terrain.kinds[areas[mark.tile].kind].return_beats
            gone[mark.tile] = range(due, back)
        return {tile: beats for tile, beats in gone.items() if not areas[tile].rhythm}


def uneven_tiles(level: Level) -> frozenset[Tile]:
    """Returns the tiles that can move, slow or drop the hero, or that can change."""
    terrain, changing = level.terrain, level.changing_terrain
    kinds = (
        name for name in terrain.areas if terrain.kinds[name].slows or terrain.kinds[name].slides
    )
    return frozenset((*level.conveyors, *level.teleporters, *changing.area_at)).union(
        *(terrain.areas[name] for name in kinds),
        *(tiles for layer in changing.layers for tiles in layer.tiles.values()),
    )


class _Search:
    """Holds one search's queue of errands, and what it has already tried."""

    def __init__(
        self,
        solver: Solver,
        goals: Collection[Tile],
        gone: Mapping[Tile, range],
        earlier: Sequence[Leg],
    ) -> None:
        self._solver, self._sandbox, self._goals, self._gone = solver, solver.sandbox, goals, gone
        self._earlier = [leg.errand for leg in earlier]
        self._queue: list[tuple[tuple[int, ...], int, _Branch, Walk, Chance]] = []
        self._order = count()
        self._covered: dict[Hashable, set[Tile]] = {}
        """This maps each state to the hero's tiles from which it has been searched."""
        self._tried: set[Hashable] = set()
        self._reached: set[Tile] = set()
        self._nearest: _Branch | None = None
        self._furthest: World | None = None
        self._work, self._pushed = 0, False

    def run(self, world: World, max_work: int, enough_work: int) -> Solution:
        branch, left = _Branch(world), _FAR_STEPS
        while (legs := self._expand(branch, left)) is None:
            is_led = self._queue and self._queue[0][0][0] and self._work <= max_work
            if self._nearest and enough_work < min(self._work, max_work) and not is_led:
                return Solution(Verdict.NEARER, tuple(self._nearest.legs()), work=self._work)
            if not self._queue or self._work > max_work:
                verdict = Verdict.TOO_HARD if self._queue else Verdict.IMPOSSIBLE
                reached = frozenset(self._reached)
                tile = self._distances.obstacle(reached.difference(world.level.exits))
                obstacle = obstacle_name(self._furthest or world, tile)
                return Solution(verdict, (), reached, obstacle, self._pushed, self._work, tile)
            rank, _, parent, walk, chance = heappop(self._queue)
            branch, left = self._perform(parent, walk, chance), rank[1]
        reached = frozenset(self._reached)
        return Solution(Verdict.SOLVED, tuple(legs), reached, "", self._pushed, self._work)

    @cached_property
    def _distances(self) -> GoalDistances:
        return GoalDistances(self._sandbox.level, self._goals)

    def _expand(self, branch: _Branch, left: int) -> list[Leg] | None:
        """Returns the legs to a goal if a walk reaches one, and otherwise queues the errands.

        The branch's forebears have come within `left` steps of a goal. The nearest go first.
        """
        world, solver, sandbox = branch.world, self._solver, self._sandbox
        here, state = world.hero.tile, sandbox.state_of(world)
        if world.outcome:
            self._reached.add(here)
            return branch.legs() if here in self._goals else None
        timed_state = state, sandbox.timers_of(world)
        if here in self._covered.get(timed_state, ()):
            return None
        forecast = sandbox.forecast(world)
        self._work += _WORLD_WORK * len(forecast)
        if len(forecast) > 1 or here in solver.uneven:
            moment = timed_state, here, world.beat % sandbox.period_beats
            if moment in self._tried:
                return None
            self._tried.add(moment)
        walk = Walk(
            forecast,
            self._goals,
            solver.uneven,
            sandbox.period_beats,
            solver.dodge_tiles,
            solver.only_leaps,
            self._gone,
        )
        self._work += walk.work
        if len(forecast) == 1:
            self._covered.setdefault(timed_state, set()).update(walk.resting)
        fresh = walk.visits.keys() - self._reached
        self._reached |= fresh
        if walk.arrival:
            errand = Errand(Task.REACH, walk.arrival.footing.tile)
            return [*branch.legs(), Leg(errand, tuple(walk.arrival.moves()))]
        if (nearest := self._distances.nearest(fresh)) and nearest[0] < left:
            left, self._furthest = nearest[0], forecast[-1]
            if branch.parent:
                onward = Leg(Errand(Task.REACH, nearest[1]), tuple(walk.visits[nearest[1]].moves()))
                self._nearest = _Branch(world, branch, onward) if onward.moves else branch
        self._queue_errands(branch, walk, forecast[-1], left)
        return None

    def _queue_errands(self, branch: _Branch, walk: Walk, settled: World, left: int) -> None:
        """Ranks the errands. Those that are new, and near what bars the way, come first."""
        pushes, sandbox = self._solver.push_distances, self._sandbox
        blocks = (block.tile for block in settled.thing_index.of(Role.BLOCK))
        # A block that has stopped on ice can stop another, so it makes old pushes new.
        milestone = sandbox.milestone_of(settled), frozenset(filter(settled.terrain.slides, blocks))

        def remoteness(tile: Tile) -> int:
            steps = self._distances.steps(tile)
            if steps is None or steps // TELEPORT_STEPS != left // TELEPORT_STEPS:
                return 0
            return min(max(steps - left, 0) // _ROOM_STEPS, _MAX_ROOMS)

        def riding(world: World, beside: Tile) -> frozenset[Tile]:
            """Returns the blocks on belts by a tile, since when a block joins them matters."""
            tiles = (block.tile for block in world.thing_index.near(Role.BLOCK, beside, 3))
            belts = sandbox.level.conveyors
            return frozenset(t for t in tiles if t in belts and steps_to(t, 1, beside) <= 5)

        plates = (node.tile for node in sandbox.level.wiring.of("plate") if node.tile)
        near = {tile for tile in plates if not remoteness(tile)}
        for chance in self._distinct_chances(walk):
            errand, moved = chance.errand, None
            if errand.task is Task.PUSH and errand.direction:
                moved = errand.tile, ahead(errand.tile, errand.direction)
            novelty = (
                milestone,
                branch.pulled,
                left,
                errand,
                riding(walk.stage_at(chance.beat), errand.tile),
            )
            doubt = (novelty in self._tried) + remoteness(errand.tile)
            self._tried.add(novelty)
            lead = branch.followed + 1 if self._is_next(branch, errand) else 0
            rank = -lead, left, doubt, pushes.total(settled, moved, near), chance.beat
            heappush(self._queue, (rank, next(self._order), branch, walk, chance))

    def _is_next(self, branch: _Branch, errand: Errand) -> bool:
        return [errand] == self._earlier[branch.followed : branch.followed + 1]

    def _distinct_chances(self, walk: Walk) -> Iterator[Chance]:
        """Yields the first chance of each errand, and later ones whose timing could matter."""
        seen: set[Hashable] = set()
        fights = fights_in_reach(self._sandbox, walk) if self._solver.fights else ()
        for chance in sorted((*walk.chances, *fights), key=lambda each: each.beat):
            errand, world = chance.errand, walk.stage_at(chance.beat)
            if errand.task is Task.BREAK and not self._solver.fights:
                continue
            if errand.task is Task.PUSH and not _may_move(world, errand):
                continue
            phase = chance.beat % self._sandbox.period_beats if _starts_timer(world, errand) else 0
            key = errand, world.beat, phase, errand.task is Task.TREAD and chance.command
            if key not in seen:
                seen.add(key)
                yield chance

    def _perform(self, parent: _Branch, walk: Walk, chance: Chance) -> _Branch:
        """Plays an errand by the real rules, with the hero put where the walk to it ends."""
        sandbox, (errand, visit, beat, command) = self._sandbox, chance
        footing, moves = visit.footing, visit.moves()
        moves += [Move(Command.WAIT, footing.tile)] * (beat - visit.beat)
        if moves:
            world = sandbox.resumed(walk.stage_at(beat), beat, footing.tile)
            world.hero.stepped_beat = beat if footing.wading else world.hero.stepped_beat
            world.slides = {id_: way for id_, way in world.slides.items() if id_ != HERO}
            world.slides |= {HERO: footing.slide} if footing.slide else {}
            world.teleported.pop(HERO, None)
            world.teleported |= {HERO: footing.tile} if footing.teleported else {}
            world.hero.dodge_beats = [visit.dodge_beat - world.rules.hero.dodge_beats]
            _clear_way(world, moves)
        else:
            world = sandbox.copy(parent.world)
        if errand.task is Task.FIGHT:
            sandbox.win_fight(world, errand.id)
        else:
            rests = [Command.WAIT] * (ready_beat(world) - world.beat - 2)
            charges = errand.task is Task.BREAK and world.hero.charged_beat != world.beat
            readying = [*rests, Command.HEAVY] if charges else []
            for each in (*readying, command):
                if world.outcome is None:
                    sandbox.play(world, each)
                    moves.append(Move(each, world.hero.tile))
        self._work += _WORLD_WORK
        self._pushed |= errand.task is Task.PUSH
        followed = parent.followed + self._is_next(parent, errand)
        pulled = errand.tile if errand.task is Task.PULL else parent.pulled
        return _Branch(world, parent, Leg(errand, tuple(moves)), pulled, followed)


def _clear_way(world: World, moves: Sequence[Move]) -> None:
    """Opens the doors that a walk has come through, and takes away the barrels."""
    for move in moves:
        if door := world.thing_on(move.end, Role.DOOR):
            world.open_thing(door.id)
        elif barrel := world.thing_on(move.end, Role.BARREL):
            world.swap_thing(barrel, None)


def _may_move(world: World, push: Errand) -> bool:
    """Rules out a push into a wall, which saves playing it."""
    return push.direction is not None and ahead(push.tile, push.direction) in world.floor(
        flies=True
    )


def _starts_timer(world: World, errand: Errand) -> bool:
    nodes = world.level.wiring.nodes.values()
    return any(node.for_beats and errand.tile in node.area for node in nodes)
