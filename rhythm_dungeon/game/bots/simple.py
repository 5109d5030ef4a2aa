"""Bots that read no marks: yardsticks for whether a level can be won without skill."""

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.hero.commands import STEPS, Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.wayfinding import Heading, Purpose, Wayfinder


class Masher:
    """Walks to the exit, and hits whatever is in the way."""

    def __init__(self, stage: Stage) -> None:
        self._way = Wayfinder(stage.level)

    def __call__(self, frame: Frame) -> Command | None:
        way = self._way
        way.look(frame)
        if frame.player.struggles_left:
            return Command.UP
        if heading := way.way_on(frame):
            return _downhill(heading, frame)
        for command, direction in STEPS.items():
            if ahead(frame.player.tile, direction) in way.lookout.met:
                return command
        posts = [tile for body in way.lookout.known(frame) for tile in way.posts(body, 1, 1)]
        return _downhill(way.to_posts(Purpose.HUNT, posts) or way.last_resort(frame), frame)


class Runner:
    """Only runs round enemies to the exit, and never strikes."""

    def __init__(self, stage: Stage) -> None:
        self._way = Wayfinder(stage.level)

    def __call__(self, frame: Frame) -> Command | None:
        self._way.look(frame)
        if frame.player.struggles_left:
            return Command.UP
        self._way.keep_off(self._way.lookout.met)
        return _downhill(self._way.way_on(frame), frame)


def _downhill(heading: Heading | None, frame: Frame) -> Command | None:
    here = frame.player.tile
    nearer = heading.field.downhill(here)[1] if heading else []
    return next((c for c, direction in STEPS.items() if ahead(here, direction) in nearer), None)
