"""`Command` is the table of the hero's moves, and `perform_command` carries one out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Self

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.combat import hits, statuses
from rhythm_dungeon.engine.definitions.effects import Shortcut
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.hero import (
    abilities,
    four_directions,
    inventory,
    item_uses,
    missed_beats,
    strikes,
)
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Noise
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


def _item_move(slot: str, group: MoveGroup = MoveGroup.ITEM) -> HeroMove:
    """Returns the move that uses whichever item is in a slot."""
    use, ready = partial(item_uses.use_item, slot=slot), partial(item_uses.is_ready, slot=slot)
    return HeroMove(str(slot), use, ready, group=group)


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
    HEAL = "Q", _item_move(Shortcut.HEAL, MoveGroup.HEAL)
    PICK_UP = "P", HeroMove("pick_up", inventory.pick_up, group=MoveGroup.USE)
    THROW = "T", HeroMove("throw", inventory.throw)
    DROP = "X", HeroMove("drop", inventory.drop)
    BUBBLE = "B", _item_move(Shortcut.BUBBLE)
    TORNADO = "O", _item_move(Shortcut.TORNADO)
    BOMB = "K", _item_move(Shortcut.BOMB)
    WAIT = "I", HeroMove("wait", lambda _: True)
    SKILL_1 = "1", HeroMove("skill_1", partial(items.take_skill, place=0), group=MoveGroup.USE)
    SKILL_2 = "2", HeroMove("skill_2", partial(items.take_skill, place=1), group=MoveGroup.USE)
    SKILL_3 = "3", HeroMove("skill_3", partial(items.take_skill, place=2), group=MoveGroup.USE)
    ITEM_1 = "4", _item_move(items.ITEM_SLOTS[0])
    ITEM_2 = "5", _item_move(items.ITEM_SLOTS[1])
    ITEM_3 = "6", _item_move(items.ITEM_SLOTS[2])
    ITEM_4 = "7", _item_move(items.ITEM_SLOTS[3])
    ITEM_5 = "8", _item_move(items.ITEM_SLOTS[4])
    ITEM_6 = "9", _item_move(items.ITEM_SLOTS[5])


def directions_of(move: HeroMove) -> dict[Command, Direction]:
    """Returns the commands of a move that takes a direction, in the order of `Direction`."""
    return {c: way for way in Direction for c in Command if c.move is move and c.direction is way}


STEPS = directions_of(STEP)
DODGES = directions_of(DODGE)
SKILLS = (Command.SKILL_1, Command.SKILL_2, Command.SKILL_3)
"""These commands take a skill, in the order of the offer."""
ITEM_COMMANDS = {c.move.name: c for c in Command if c.move.name in (*Shortcut, *items.ITEM_SLOTS)}
"""This gives the command that uses the item in each slot."""


def has_command(hero: HeroDefinition, command: Command) -> bool:
    """Says whether a hero can play a command. All can take a skill, which a panel does for them."""
    return not hero.directions_only or command.move is STEP or command in SKILLS


def perform_command(world: World, command: Command | None) -> None:
    """Carries out the beat's command. Any command keeps the groove, even one that does nothing.

    A command that the hero does not have counts as none.
    """
    if command is not None and has_command(world.rules.hero, command):
        _perform(world, command)
    else:
        hits.lose_groove(world)
        missed_beats.pay_for_miss(world)
    if world.rules.hero.directions_only and world.outcome is None:
        four_directions.heal_unasked(world)


def _perform(world: World, command: Command) -> None:
    missed_last_beat = world.beat > 1 and world.hero.pressed_beat < world.beat - 1
    hits.keep_groove(world)
    if world.hero.struggles_left:
        statuses.struggle(world)
    elif command.direction is not None and world.rules.hero.directions_only:
        four_directions.press(world, command.direction)
    elif not _try(world, command.move, command.direction):
        world.events.append(Event(Moment.NOT_READY, HERO))
    if missed_last_beat:
        _sound_footstep(world)


def _sound_footstep(world: World) -> None:
    """Makes this beat's step heard, if the hero took one."""
    tiles, here = world.rules.hero.footstep_tiles, world.hero.tile
    if tiles and any(event.moment is Moment.STEP for event in world.events):
        world.noises.append(Noise(here, tiles))
        world.events.append(Event(Moment.LOUD_STEP, HERO, here, amount=tiles))


def _try(world: World, move: HeroMove, direction: Direction | None) -> bool:
    arguments = () if direction is None else (direction,)
    if move.ready(world) and move.perform(world, *arguments):
        return True
    return move.fallback is not None and _try(world, move.fallback, direction)
