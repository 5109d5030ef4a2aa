"""Detection, movement and idle types. The prioritiser still grants every step."""

from collections.abc import Collection

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.movement.wishes import IdleType, MovementType, Wish
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES, DetectionType
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import NamedAdapter
from rhythm_dungeon.plugins.fighters import Enemy
from rhythm_dungeon.plugins.scene import Scene


class PluggedSenses(NamedAdapter[seams.Senses], DetectionType):
    def __init__(self, name: str, plugin: type[seams.Senses]) -> None:
        super().__init__(name, plugin)
        self._like = DETECTION_TYPES[checks.name(plugin.like, dict.fromkeys(["sight", "radial"]))]
        self.keen = self._like.keen

    def gain(self, world: World, enemy: bodies.Enemy) -> int:
        usual = min(ONE, self._like.gain(world, enemy))
        view = Scene(world), Enemy(world, enemy), usual / ONE
        return self.ask(world, self.plugin.notice, *view, check=checks.share, otherwise=usual)


class PluggedMovement(NamedAdapter[seams.Movement], MovementType):
    def chases(self, world: World, enemy: bodies.Enemy) -> bool:
        return True

    def wish(self, world: World, enemy: bodies.Enemy) -> Wish | None:
        return self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: None if answer is None else _wish(enemy, answer),
            otherwise=None,
        )


class PluggedIdle(NamedAdapter[seams.Idle], IdleType):
    def post(self, world: World, enemy: bodies.Enemy) -> Collection[Tile]:
        return (enemy.spawn if enemy.returning else enemy.tile,)

    def wish(self, world: World, enemy: bodies.Enemy) -> Wish | None:
        wish = self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: _wish(enemy, answer),
            otherwise=None,
        )
        return wish if wish and wish.tiles else None


def _wish(enemy: bodies.Enemy, answer: object) -> Wish:
    tiles = checks.tiles(answer)
    for tile in tiles:
        if tile not in neighbours(enemy.tile):
            raise checks.NonsenseError(tile, f"one step from {enemy.tile}")
    return Wish(enemy, tiles)
