"""The bot that reads the marks."""

from collections.abc import Iterator
from typing import NamedTuple

from rhythm_dungeon.engine.basics.patterns import ray
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, opposite, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.foresight import Foresight
from rhythm_dungeon.game.bots.wayfinding import Wayfinder, bodies_by_tile

_LOST = 1_000_000
_PATIENCE_BEATS = 60
_THREAT_TILES = 2
_DUEL_TILES = 4
"""How far it stands from an enemy that hides when approached."""


class _Option(NamedTuple):
    command: Command | None
    end: Tile
    """Where it leaves the hero."""
    worth: int = 0
    """For what it does to the enemy or for the hero."""
    answered: tuple[Mark, ...] = ()
    """The marks that it stops or blocks."""
    toward: Tile | None = None
    """The door or chest that it opens."""


class Careful:
    """Never ends a beat on a mark if it can help it, fights when that is safe, and walks on."""

    def __init__(self, level: Level) -> None:
        self._way = Wayfinder(level)
        self._hiders: set[int] = set()
        self._progress: object = None
        self._nearest = _LOST
        self._progress_beat = 0

    def __call__(self, frame: Frame) -> Command | None:
        if frame.player.struggles_left:
            return Command.UP
        field = self._heading(frame)
        sight = Foresight(frame, self._way.floor, self._way.air)
        reckless = self._stuck(frame, field.steps(frame.player.tile) or 0)

        def cost(option: _Option) -> tuple[int, ...]:
            wounds = sum(mark not in option.answered for mark in sight.due(option.end))
            near = sum(_reaches(body, option.end) for body in frame.awake)
            steps = field.steps(option.toward or option.end)
            return (
                0 if reckless and option.worth > 0 else wounds,
                not sight.can_walk_clear(option.end),
                not reckless and sight.ways_out(option.end) < min(near, 2),
                -option.worth,
                _LOST if steps is None else steps,
                -sight.ways_out(option.end),
                option.command is None,
            )

        return min(self._options(frame, sight), key=cost).command

    def _options(self, frame: Frame, sight: Foresight) -> Iterator[_Option]:
        player, bodies = frame.player, bodies_by_tile(frame)
        here, due = player.tile, sight.due(player.tile)
        things = {thing.tile: thing for thing in frame.things if thing.blocks}
        for command, direction in STEPS.items():
            tile = ahead(here, direction)
            if target := self._target(frame, bodies, direction):
                yield _strike(frame, command, direction, target, due)
            elif tile in self._way.floor:
                yield _Option(command, tile)
            elif tile not in things or things[tile].role is not Role.BARREL:
                opens = tile in things and things[tile].shut
                yield _Option(command, here, toward=tile if opens else None)
        for command, direction in DODGES.items():
            if landing := sight.landing(here, direction, player.dodge_tiles):
                yield _Option(command, landing, worth=-1)
        yield from _standing_options(frame, due)

    def _target(self, frame: Frame, bodies: dict[Tile, Body], direction: Direction) -> Body | None:
        player = frame.player
        for steps in range(1 if player.cooldown_beats else player.reach_tiles):
            tile = ahead(player.tile, direction, steps + 1)
            if tile in bodies or tile not in self._way.air:
                return bodies.get(tile)
        return None

    def _heading(self, frame: Frame) -> DistanceField:
        """Its errand, or else the nearest enemy; one that hides is faced from a distance."""
        self._hiders.update(body.id for body in frame.awake if body.stance is Stance.HIDDEN)
        field, here = self._way.field(frame), frame.player.tile
        nearest = min(frame.awake, key=lambda b: steps_to(b.tile, b.size, here), default=None)
        if self._way.errand(frame) or nearest is None or nearest.id not in self._hiders:
            return field
        lines = (list(ray(nearest.tile, ahead(nearest.tile, d), _DUEL_TILES)) for d in Direction)
        return self._way.to([line[-1] for line in lines if all(t in self._way.air for t in line)])

    def _stuck(self, frame: Frame, steps_to_go: int) -> bool:
        """After long without getting nearer or landing a blow, it will trade one."""
        progress = (sum(body.health for body in frame.awake), frame.things)
        if progress != self._progress or steps_to_go < self._nearest:
            self._progress, self._nearest, self._progress_beat = progress, steps_to_go, frame.beat
        return frame.beat - self._progress_beat > _PATIENCE_BEATS


def _reaches(body: Body, tile: Tile) -> bool:
    return body.awareness == "alert" and steps_to(body.next, body.size, tile) <= _THREAT_TILES


def _strike(
    frame: Frame, command: Command, direction: Direction, target: Body, due: list[Mark]
) -> _Option:
    player = frame.player
    lands = not player.cooldown_beats and target.stance not in (Stance.HIDDEN, Stance.INVULNERABLE)
    if not lands:
        return _Option(command, player.tile)
    if target.stance is Stance.GUARDING and target.facing is opposite(direction):
        return _Option(command, player.tile, worth=3 if player.charged else -2)
    kills = target.health <= player.damage + player.charged
    stopped = tuple(mark for mark in due if kills and mark.by == target.id)
    return _Option(command, player.tile, 4 + kills, stopped)


def _standing_options(frame: Frame, due: list[Mark]) -> Iterator[_Option]:
    player, here = frame.player, frame.player.tile
    yield _Option(None, here)
    yield from _guard(frame, due)
    beside = [b for b in frame.awake if steps_to(b.next, b.size, here) <= player.reach_tiles]
    if not player.charged and player.cooldown_beats <= 1:
        worth = any(body.stance in (Stance.GUARDING, Stance.STAGGERED) for body in beside)
        yield _Option(Command.HEAVY, here, worth=2 * worth)
    calm = not any(steps_to(b.next, b.size, here) <= 2 * _THREAT_TILES for b in frame.awake)
    if player.potions and not player.healing and player.health <= player.full_health // 2 and calm:
        yield _Option(Command.HEAL, here, worth=1)


def _guard(frame: Frame, due: list[Mark]) -> Iterator[_Option]:
    """One blow at a time, as a second might come from behind."""
    player = frame.player
    if len(due) != 1 or due[0].unblockable:
        return
    cost = due[0].guard_damage if player.guarding else 1
    if cost <= player.guard_points:
        # A parry or a reflection is worth a point of guard, but the last is kept for need.
        useful = due[0].style is Style.SHOT or not player.guarding
        yield _Option(
            Command.GUARD, player.tile, 3 if useful and player.guard_points > 1 else -1, tuple(due)
        )
