"""`Command` is the table of the hero's moves, and `perform_command` carries one out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Self

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.hero import abilities, inventory, strikes
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


class MoveGroup(StrEnum):
    """A move's group says what sort of move it is. A bot's limits name the groups that it uses."""

    STEP = "step"
    USE = "use"
    HEAL = "heal"
    DODGE = "dodge"
    GUARD = "guard"
    ITEM = "item"
    ADVANCED = "advanced"


@dataclass(frozen=True)
class HeroMove:
    """A move is something that the hero can spend a beat on."""

    name: str
    """The window's control of the same name plays the move, and `--help` lists it."""
    perform: Callable[..., bool]
    """This takes the world and the command's direction, if any, and says whether it worked."""
    ready: Callable[[World], bool] = lambda _: True
    """The move is tried only when this holds."""
    fallback: "HeroMove | None" = None
    """The hero makes this move instead when the move is not ready or does not work."""
    group: MoveGroup = MoveGroup.ADVANCED


STEP = HeroMove("step_or_strike", strikes.step_or_strike, group=MoveGroup.STEP)
DODGE = HeroMove("dodge", abilities.dodge, abilities.dodge_is_ready, STEP, MoveGroup.DODGE)


class Command(StrEnum):
    """A command is what the player does on one beat. Its value is its letter in `--moves`.

    Each row gives the letter and the move. A move that takes a direction has a row for each.
    Saves and replays store the letters, so a letter never changes.
    """

    move: HeroMove
    direction: Direction | None

    def __new__(
        cls, letter: str, move: HeroMove = STEP, direction: Direction | None = None
    ) -> Self:
        command = str.__new__(cls, letter)
        command._value_, command.move, command.direction = letter, move, direction
        return command

    LEFT = "L", STEP, Direction.LEFT
    RIGHT = "R", STEP, Direction.RIGHT
    UP = "U", STEP, Direction.UP
    DOWN = "D", STEP, Direction.DOWN
    DODGE_LEFT = "W", DODGE, Direction.LEFT
    DODGE_RIGHT = "E", DODGE, Direction.RIGHT
    DODGE_UP = "N", DODGE, Direction.UP
    DODGE_DOWN = "S", DODGE, Direction.DOWN
    HEAVY = "H", HeroMove("heavy", strikes.heavy)
    GUARD = "G", HeroMove("guard", abilities.guard, group=MoveGroup.GUARD)
    HEAL = "Q", HeroMove("heal", abilities.drink, abilities.potion_is_ready, group=MoveGroup.HEAL)
    PICK_UP = "P", HeroMove("pick_up", inventory.pick_up, group=MoveGroup.USE)
    THROW = "T", HeroMove("throw", inventory.throw)
    DROP = "X", HeroMove("drop", inventory.drop)
    BUBBLE = "B", HeroMove("bubble", abilities.bubble, group=MoveGroup.ITEM)
    TORNADO = "O", HeroMove("tornado", abilities.tornado, group=MoveGroup.ITEM)
    BOMB = "K", HeroMove("bomb", abilities.set_bomb, abilities.bomb_is_ready, group=MoveGroup.ITEM)
    WAIT = "I", HeroMove("wait", lambda _: True)
    SKILL_1 = "1", HeroMove("skill_1", partial(items.take_skill, place=0), group=MoveGroup.USE)
    SKILL_2 = "2", HeroMove("skill_2", partial(items.take_skill, place=1), group=MoveGroup.USE)
    SKILL_3 = "3", HeroMove("skill_3", partial(items.take_skill, place=2), group=MoveGroup.USE)


def directions_of(move: HeroMove) -> dict[Command, Direction]:
    """Returns the commands of a move that takes a direction, in the order of `Direction`."""
    return {c: way for way in Direction for c in Command if c.move is move and c.direction is way}


STEPS = directions_of(STEP)
DODGES = directions_of(DODGE)
SKILLS = (Command.SKILL_1, Command.SKILL_2, Command.SKILL_3)
"""These commands take a skill, in the order of the offer."""


def perform_command(world: World, command: Command | None) -> None:
    """Carries out the beat's command. Any command keeps the groove, even one that does nothing."""
    if command is None:
        hits.lose_groove(world)
        return
    hits.keep_groove(world)
    if world.hero.bound_by is not None:
        hits.struggle(world)
    elif not _try(world, command.move, command.direction):
        world.events.append(Event(Moment.NOT_READY, HERO))


def _try(world: World, move: HeroMove, direction: Direction | None) -> bool:
    arguments = () if direction is None else (direction,)
    if move.ready(world) and move.perform(world, *arguments):
        return True
    return move.fallback is not None and _try(world, move.fallback, direction)
