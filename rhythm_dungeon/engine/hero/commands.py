from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial

from rhythm_dungeon.engine import items, things
from rhythm_dungeon.engine.basics.tiles import Direction, ahead
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.hero import abilities, inventory, strikes
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


class Command(StrEnum):
    """By its letter in `--moves`."""

    LEFT = "L"
    RIGHT = "R"
    UP = "U"
    DOWN = "D"
    DODGE_LEFT = "W"
    DODGE_RIGHT = "E"
    DODGE_UP = "N"
    DODGE_DOWN = "S"
    HEAVY = "H"
    GUARD = "G"
    HEAL = "Q"
    PICK_UP = "P"
    THROW = "T"
    DROP = "X"
    BUBBLE = "B"
    TORNADO = "O"
    BOMB = "K"
    SKILL_1 = "1"
    SKILL_2 = "2"
    SKILL_3 = "3"


STEPS = {Command[direction.name]: direction for direction in Direction}
DODGES = {Command[f"DODGE_{direction.name}"]: direction for direction in Direction}
SKILLS = (Command.SKILL_1, Command.SKILL_2, Command.SKILL_3)
"""In the order of the offer."""

_MOVES: Mapping[Command, Callable[[World], bool]] = {
    Command.HEAVY: strikes.heavy,
    Command.GUARD: abilities.guard,
    Command.HEAL: abilities.drink,
    Command.PICK_UP: inventory.pick_up,
    Command.THROW: inventory.throw,
    Command.DROP: inventory.drop,
    Command.BUBBLE: abilities.bubble,
    Command.TORNADO: abilities.tornado,
    Command.BOMB: abilities.set_bomb,
    **{command: partial(items.take_skill, place=place) for place, command in enumerate(SKILLS)},
}
"""Each returns whether it could be done."""


def obey(world: World, command: Command | None) -> None:
    """Any command keeps the groove, even one that comes to nothing."""
    if command is None:
        hits.lose(world)
        return
    hits.keep(world)
    if world.hero.bound_by is not None:
        hits.struggle(world)
    elif command in STEPS:
        _step(world, STEPS[command])
    elif command in DODGES:
        if not abilities.dodge(world, DODGES[command]):
            _step(world, DODGES[command])
    elif not _MOVES[command](world):
        world.events.append(Event(Moment.NOT_READY, HERO))


def _step(world: World, direction: Direction) -> None:
    world.hero.facing = direction
    tile = ahead(world.hero.tile, direction)
    if strikes.strike(world):
        return
    if put_hero(world, tile):
        world.events.append(Event(Moment.STEP, HERO, tile))
    elif not things.try_to_open(world, tile):
        world.events.append(Event(Moment.BUMP, HERO, tile))
