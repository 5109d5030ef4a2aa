"""These functions read a frame, and say what the Use and Item buttons can do on the next beat."""

from enum import Enum
from typing import NamedTuple

from rhythm_dungeon.engine import shops, shrines
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import ITEM_COMMANDS, Command
from rhythm_dungeon.engine.items import appraise, use_heals
from rhythm_dungeon.engine.world.frame import Frame, Player


class UseKind(Enum):
    """A kind of use is one of the things that the Use button does."""

    NOTHING = "nothing"
    TAKE = "take"
    SWAP = "swap"
    """The hero takes the thing, and leaves a weapon or a piece of gear in its place."""
    LIFT = "lift"
    BUY = "buy"
    REROLL = "reroll"
    BARGAIN = "bargain"
    THROW = "throw"
    STRUGGLE = "struggle"
    CHOOSE_SKILL = "choose_skill"
    """The player looks at the skills on offer. Only taking one spends a beat."""


class Use(NamedTuple):
    """A use is what the Use button would do where the hero stands."""

    kind: UseKind
    name: str = ""
    """This names the item, weapon or throwable that is used, if there is one."""
    ready: bool = True

    @property
    def command(self) -> Command:
        """Returns the command to play. A use with nothing to do still keeps the groove."""
        return Command.THROW if self.kind is UseKind.THROW else Command.PICK_UP


class UsableItem(NamedTuple):
    """A usable item is one of the things that the Item button can fire."""

    name: str
    """This is the name of the item, which gives its label and its picture."""
    command: Command
    ready: bool
    amount: int | None = None
    """The hero has this many. It is None for an item that is never used up."""


def suggested_use(frame: Frame, rules: Rules) -> Use:
    """Returns what the hero's place suggests. It is never to throw or drop the weapon."""
    player, thing = frame.player, frame.player.at_hand
    if player.struggles_left:
        return Use(UseKind.STRUGGLE)
    if player.carrying:
        return Use(UseKind.THROW, player.carrying)
    if thing is None:
        if player.offer and all(mark.tile != player.tile for mark in frame.marks):
            return Use(UseKind.CHOOSE_SKILL)
        return Use(UseKind.NOTHING, ready=False)
    if thing.role is Role.BARREL:
        return Use(UseKind.LIFT, thing.item)
    pays = shops.can_pay(thing, player.gold, player.health)
    if thing.role is Role.REROLL:
        return Use(UseKind.REROLL, ready=pays and bool(shops.restocked_by(thing, frame.things)))
    if thing.role is Role.SHRINE:
        return Use(UseKind.BARGAIN, ready=pays and not shrines.refusal(rules, thing, player))
    appraisal = appraise(rules, thing.item, player)
    if thing.role is Role.SHOP:
        return Use(UseKind.BUY, thing.item, ready=pays and not appraisal.refusal)
    return Use(UseKind.SWAP if appraisal.replaces else UseKind.TAKE, thing.item)


def usable_items(player: Player) -> list[UsableItem]:
    """Returns all that the hero could fire, in a steady order that starts with the safest."""
    return [
        UsableItem(item.name, ITEM_COMMANDS[item.slot], item.ready, item.charges)
        for item in player.usable
    ]


def healing_items(player: Player, rules: Rules) -> dict[Command, int]:
    """Maps the command of each item that is ready to heal the hero to the most that it restores."""
    ready = (item for item in usable_items(player) if item.ready)
    return {item.command: hits for item in ready if (hits := use_heals(rules, item.name, player))}
