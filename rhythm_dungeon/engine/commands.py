"""What the player can do on a beat."""

from enum import StrEnum

from rhythm_dungeon.engine import things
from rhythm_dungeon.engine.basics.tiles import Direction, ahead
from rhythm_dungeon.engine.combat import binding, groove
from rhythm_dungeon.engine.combat.strike import strike, target_on
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


class Command(StrEnum):
    """By its letter in `--moves`."""

    LEFT = "L"
    RIGHT = "R"
    UP = "U"
    DOWN = "D"

    @property
    def direction(self) -> Direction:
        return Direction[self.name]


def obey(world: World, command: Command | None) -> None:
    """Any command keeps the groove, even one that comes to nothing."""
    if command is None:
        groove.lose(world)
        return
    groove.keep(world)
    hero = world.hero
    if hero.bound_by is not None:
        binding.struggle(world)
        return
    hero.facing = command.direction
    tile = ahead(hero.tile, hero.facing)
    if enemy := target_on(world, tile):
        strike(world, enemy)
    elif put_hero(world, tile):
        world.events.append(Event(Moment.STEP, HERO, tile))
    elif not things.try_to_open(world, tile):
        world.events.append(Event(Moment.BUMP, HERO, tile))
