"""The bot that reads the marks."""

from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Tile, ahead, footprint, neighbours, steps_to
from rhythm_dungeon.engine.commands import Command
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.bots.wayfinding import Wayfinder

_LOST = 1_000_000
_PATIENCE_BEATS = 40


class _Prospect(NamedTuple):
    """What a command would come to. The smallest is the best."""

    wounds: int
    no_strike: bool
    cornered: bool
    steps_to_go: int
    breaks_groove: bool


class Careful:
    """Never ends a beat on a mark if it can help it, strikes when that is safe, and walks on."""

    def __init__(self, level: Level) -> None:
        self._way = Wayfinder(level)
        self._progress: object = None
        self._nearest = _LOST
        self._progress_beat = 0

    def __call__(self, frame: Frame) -> Command | None:
        if frame.player.struggles_left:
            return Command.UP
        field = self._way.field(frame)
        reckless = self._stuck(frame, field.steps(frame.player.tile) or 0)
        # Of two enemies on a tile, a press meets the one that arrives.
        bodies = {tile: body for body in frame.awake for tile in footprint(body.tile, body.size)}
        bodies |= {tile: body for body in frame.awake for tile in footprint(body.next, body.size)}

        def prospect(command: Command | None) -> _Prospect:
            here = frame.player.tile
            tile = ahead(here, command.direction) if command else here
            struck = None if frame.player.cooldown_beats else bodies.get(tile)
            end = tile if tile in self._way.floor and tile not in bodies else here
            steps = field.steps(here if tile in bodies else tile)
            if steps is None:
                steps = field.steps(here)
            return _Prospect(
                wounds=0 if reckless and struck else _wounds(frame, end, struck),
                no_strike=struck is None,
                cornered=not reckless and self._cornered(frame, end),
                steps_to_go=_LOST if steps is None else steps,
                breaks_groove=command is None,
            )

        return min([*Command, None], key=prospect)

    def _cornered(self, frame: Frame, tile: Tile) -> bool:
        """Whether it would stand by an enemy, or on a later mark, with no side to step to."""
        taken = [tile for body in frame.awake for tile in footprint(body.next, body.size)]
        threatened = any(steps_to(body.next, body.size, tile) == 1 for body in frame.awake)
        free = [side for side in neighbours(tile) if side in self._way.floor and side not in taken]
        return (threatened or any(mark.tile == tile for mark in frame.marks)) and not free

    def _stuck(self, frame: Frame, steps_to_go: int) -> bool:
        """After long without getting nearer or landing a blow, it will trade one."""
        progress = (sum(body.health for body in frame.awake), frame.things)
        if progress != self._progress or steps_to_go < self._nearest:
            self._progress, self._nearest, self._progress_beat = progress, steps_to_go, frame.beat
        return frame.beat - self._progress_beat > _PATIENCE_BEATS


def _wounds(frame: Frame, tile: Tile, struck: Body | None) -> int:
    killed = struck.id if struck and struck.health == 1 else None
    return sum(m.tile == tile and m.in_beats == 1 and m.by != killed for m in frame.marks)
