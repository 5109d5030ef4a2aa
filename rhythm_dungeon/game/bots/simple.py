"""Bots that read no marks: yardsticks for whether a level can be won without skill."""

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.hero.commands import STEPS, Command
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.wayfinding import Wayfinder, bodies_by_tile


class Masher:
    """Walks to the exit, and hits whatever is in the way."""

    def __init__(self, level: Level) -> None:
        self._way = Wayfinder(level)

    def __call__(self, frame: Frame) -> Command | None:
        return _downhill(self._way.field(frame), frame)


class Runner:
    """Only runs round enemies to the exit, and never strikes."""

    def __init__(self, level: Level) -> None:
        self._way = Wayfinder(level)

    def __call__(self, frame: Frame) -> Command | None:
        bodies = bodies_by_tile(frame)
        if frame.player.struggles_left:
            return Command.UP
        return _downhill(self._way.round(frame, Region.of(bodies)), frame)


def _downhill(field: DistanceField, frame: Frame) -> Command | None:
    distances = {
        command: steps
        for command, direction in STEPS.items()
        if (steps := field.steps(ahead(frame.player.tile, direction))) is not None
    }
    return min(distances, key=distances.__getitem__, default=None)
