"""A bot's guide asks the solver for the next errand, and for the way over ground that moves."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.wiring import When, WiringNode
from rhythm_dungeon.engine.hero.commands import STEPS, Command, MoveGroup
from rhythm_dungeon.engine.hero.options import usable_items
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.solver.errands import Errand, Leg, Move, Task
from rhythm_dungeon.engine.solver.search import MAX_WORK, Solution, Solver, Verdict, uneven_tiles
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.engine.world.threats import Style

_OPTIONAL_WORK = 12_000
"""A bot thinks this long about a way that it does not need."""
_ENOUGH_WORK = 20_000
"""After this much, it sets off on a plan that only gets it nearer."""
_RETRY_BEATS = 16
_STUCK_BEATS = 200
"""A bot that has found no way thinks again after this long, even if nothing has changed."""
_FIGHT_BEATS = 40
_MAX_FIGHT_SPELLS = 4
"""A bot that has come to a fight hunts for a spell. After this many, it takes the fight as won."""
_FUSE_BEATS = 5
_SHOWN_BY_TILE = (Task.PUSH, Task.TREAD, Task.ENTER, Task.WAIT)


class Advice(NamedTuple):
    """Holds the next move toward an errand, and how many moves are left to the goal."""

    move: Move
    errand: Errand
    steps: int
    goal: Tile


@dataclass
class _Plan:
    """Holds a solution that a bot is following, or the beat until which it has none."""

    goals: Collection[Tile]
    frame: Frame
    """The plan was made from this frame."""
    revision: int
    legs: tuple[Leg, ...] = ()
    retry_beat: int = 0
    was_hard: bool = False
    """A hard plan is kept while the hero is where it says, though blocks ride and gates move."""
    advised: int = 0
    """The bot was last told to make the move at this index."""

    @cached_property
    def moves(self) -> list[tuple[Move, Leg]]:
        return [(move, leg) for leg in self.legs for move in leg.moves]

    def legs_left(self, frame: Frame) -> tuple[Leg, ...]:
        """Returns the legs, without the one that the latest move has finished and those before."""
        if self.retry_beat or not self.moves:
            return self.legs
        move, leg = self.moves[self.advised]
        is_last = self.advised + 1 == len(self.moves) or self.moves[self.advised + 1][1] is not leg
        was_made = frame.beat > self.frame.beat + self.advised and frame.player.tile == move.end
        at = next(place for place, each in enumerate(self.legs) if each is leg)
        return self.legs[at + (is_last and was_made) :]

    def holds(self, frame: Frame, revision: int) -> bool:
        """Tells whether all has gone to plan. Only a push shows by the hero's tile that it did."""
        done = frame.beat - self.frame.beat
        if not 0 <= done < len(self.moves):
            return False
        if not done:
            return (frame.player.tile, revision) == (self.frame.player.tile, self.revision)
        (move, leg), (_, coming) = self.moves[done - 1 : done + 1]
        if self.was_hard and (leg is coming or leg.errand.task in _SHOWN_BY_TILE):
            return frame.player.tile == move.end
        if leg is not coming and leg.errand.task is Task.PUSH:
            self.revision = revision
        elif leg is not coming:
            return False
        return (frame.player.tile, revision) == (move.end, self.revision)


class Guide:
    """Plans a bot's errands, and mends the plan when a fight or a slip has upset it."""

    def __init__(self, loaded: LoadedLevel, moves: Collection[MoveGroup], fights: bool) -> None:
        """The bot uses only these groups of `moves`."""
        level = loaded.level
        self._loaded, self._moves, self._fights = loaded, moves, fights
        self.uneven = uneven_tiles(level)
        self.tricky = self.uneven.union(*(node.area for node in _tricky_nodes(level)))
        """A shortest walk over one of these tiles may not work, so it takes a plan."""
        has_blocks = any(thing.role is Role.BLOCK for thing in level.things)
        self.is_needed = bool(self.tricky or has_blocks or any(level.wiring.links()))
        self._plans: dict[Hashable, _Plan] = {}
        self._beaten: list[int] = []
        self._spells: dict[int, int] = {}
        self._failure: Solution | None = None

    @cached_property
    def _solver(self) -> Solver:
        dodges = MoveGroup.DODGE in self._moves
        return Solver(self._loaded.level, self._loaded.rules, dodges, self._fights)

    def look(self, frame: Frame) -> None:
        over = (e.who for e in frame.events if e.moment in (Moment.DIED, Moment.CLEARED))
        self._beaten += over if self.is_needed else ()

    def advise(
        self,
        frame: Frame,
        revision: int,
        topic: Hashable,
        goals: Collection[Tile],
        max_steps: int | None = None,
    ) -> Advice | None:
        """Returns the next move toward any of the goals. It keeps one plan for each `topic`.

        `revision` changes whenever the known map does. With `max_steps`, the way is optional.
        """
        plan = self._plans.get(topic)
        waits = plan and plan.goals == goals and frame.beat < plan.retry_beat
        if plan and waits and _progress(frame) == _progress(plan.frame):
            return None
        if not plan or plan.retry_beat or plan.goals != goals or not plan.holds(frame, revision):
            earlier = plan.legs_left(frame) if plan else ()
            plan = self._plans[topic] = _Plan(goals, frame, revision)
            self._solve(plan, goals, earlier, max_steps)
        if plan.retry_beat:
            return None
        done = plan.advised = frame.beat - plan.frame.beat
        move, leg = plan.moves[done]
        if self._loaded.rules.hero.directions_only:  # A direction also leaps a pit, and knocks.
            way = (leg.moves[-1] if move.command is Command.HEAVY else move).command.direction
            move = move._replace(command=next((c for c in STEPS if STEPS[c] is way), Command.WAIT))
        elif move.command is Command.HEAVY and MoveGroup.ADVANCED not in self._moves:
            move = self._without_heavy(frame, leg.moves[-1].command)
        return Advice(move, leg.errand, len(plan.moves) - done, plan.moves[-1][0].end)

    @property
    def is_stuck(self) -> bool:
        """Says whether the latest search for a way that the bot needs found none."""
        return self._failure is not None

    def can_break_walls(self, frame: Frame) -> bool:
        """Tells whether the bot could break a wall now, without first building up its groove."""
        knocks = self._loaded.rules.hero.directions_only
        return knocks or MoveGroup.ADVANCED in self._moves or frame.player.heavy_downbeats

    def obstacle(self, frame: Frame) -> str:
        """Says in words what keeps the bot from every exit, or returns "" if it has a way."""
        exits = self._loaded.level.exits
        found = self._failure or self._solver.from_frame(frame, exits, self._beaten)
        if not exits or found.legs:
            return ""
        if found.verdict is Verdict.TOO_HARD:
            return f"could not work out how to pass {found.obstacle}"
        return f"found no way past {found.obstacle}"

    def _solve(
        self, plan: _Plan, goals: Collection[Tile], earlier: tuple[Leg, ...], max_steps: int | None
    ) -> None:
        frame, work = plan.frame, MAX_WORK if max_steps is None else _OPTIONAL_WORK
        found = self._solver.from_frame(frame, goals, self._beaten, earlier, work, _ENOUGH_WORK)
        plan.legs, plan.was_hard = found.legs or earlier, found.work > _ENOUGH_WORK
        if max_steps is None and (found.legs or not self._failure):
            self._failure = None if found.legs else found
        if not found.legs:
            # A search that ends at once may have begun in mid-air, on floor that is about to go.
            unsteady = frame.player.tile in self.tricky and found.work < _OPTIONAL_WORK
            plan.retry_beat = frame.beat + (1 if unsteady else _STUCK_BEATS)
        elif max_steps is not None and (
            len(plan.moves) > max_steps or any(leg.errand.task is Task.FIGHT for leg in plan.legs)
        ):
            plan.retry_beat = frame.beat + _RETRY_BEATS
        elif not (first := plan.legs[0]).moves:
            is_fight = first.errand.task is Task.FIGHT
            plan.retry_beat = frame.beat + (_FIGHT_BEATS if is_fight else 1)
            spells = self._spells[first.errand.id] = self._spells.get(first.errand.id, 0) + 1
            self._beaten += [first.errand.id] if is_fight and spells == _MAX_FIGHT_SPELLS else []

    def _without_heavy(self, frame: Frame, toward_wall: Command) -> Move:
        """Returns a move toward breaking a wall, by a downbeat at the groove's top or by a blast.

        With neither to hand, the bot paces up and down to build its groove.
        """
        here, level = frame.player.tile, self._loaded.level
        if any(mark.style is Style.BLAST for mark in frame.marks):
            return Move(Command.WAIT, here)
        if frame.player.heavy_downbeats:
            return Move(toward_wall, here)
        predictor = Predictor(level, self._loaded.rules)
        for item in usable_items(frame.player) if MoveGroup.ITEM in self._moves else ():
            later = predictor.play(frame, [item.command, *[None] * _FUSE_BEATS])
            if any(e.moment is Moment.WALL_BROKEN for each in later for e in each.events):
                return Move(item.command, here)
        steps = (Move(command, ahead(here, way)) for command, way in STEPS.items())
        free = (
            step
            for step in steps
            if step.end not in self.tricky and step.end not in level.exits
            if predictor.after(frame, step.command).player.tile == step.end
        )
        return next(free, Move(Command.WAIT, here))


def _tricky_nodes(level: Level) -> list[WiringNode]:
    """Returns the wired plates, and the gates that could shut before a walker is through."""
    nodes = level.wiring.nodes

    def may_shut(gate: WiringNode, source: WiringNode) -> bool:
        if source.when is When.FIGHT:
            return False
        lasts = source.class_name != "plate" and source.when in (None, When.ENTER, When.CLEARED)
        return gate.reversed or bool(source.for_beats) or not lasts

    gates = level.wiring.of("gate")
    return [
        *(plate for plate in level.wiring.of("plate") if plate.targets),
        *(gate for gate in gates if any(may_shut(gate, nodes[id_]) for id_ in gate.sources)),
    ]


def _progress(frame: Frame) -> Hashable:
    """Returns all that could give a way to a bot that has found none."""
    lasting = tuple(change for change in frame.terrain_changes if change.return_beat is None)
    opened = tuple(t.id for t in frame.things if t.opened and t.role is Role.BARRIER)
    return frozenset(frame.signals.signalled), frame.player.items, lasting, opened
