"""The cause of a bot's wound is judged from what it knew and meant, and what would have worked."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.options import hits_on_hero


class WoundCause(StrEnum):
    """A cause says why a bot did not avoid a blow."""

    TOO_LATE = "too late to react"
    NOT_NOTICED = "not noticed"
    WRONG_PRESS = "a wrong press"
    NO_WAY_OUT = "no way out"
    TAKEN_KNOWINGLY = "taken knowingly"


class Intent(NamedTuple):
    """Records what a bot meant to do on one beat, and what it knew as it decided."""

    command: Command | None
    commands: Collection[Command] = tuple(Command)
    """The bot can use these commands."""
    noticed: Collection[int] | None = None
    """The bot was acting on the marks of these owners. None stands for all of them."""
    reacting_to: Collection[int] = ()
    """These owners had marks on the screen that the bot had yet to react to."""
    reacting: bool = False
    """This says whether the hero, an enemy or a mark was not yet as the bot believed."""
    overloaded: bool = False
    """This says whether the bot had more threats than it could attend to."""
    accepted: bool = False
    """This says whether the bot expected to be hit, although it saw a way not to be."""
    overdue: bool = False
    """This says whether the bot waited to react, and so missed the timing window."""


def wound_cause(
    predictor: Predictor, before: Frame, intent: Intent, played: Command | None
) -> WoundCause:
    """Says why the hero was hurt on the beat after `before`, which is the whole, true frame."""

    def hit_by(command: Command | None) -> set[int | None]:
        return {hit.by for hit in hits_on_hero(predictor.after(before, command))}

    if all(hit_by(command) for command in (played, None, *intent.commands)):
        return WoundCause.NO_WAY_OUT
    owners = hit_by(intent.command)
    if not owners:
        return WoundCause.TOO_LATE if intent.overdue else WoundCause.WRONG_PRESS
    if intent.accepted or intent.noticed is None:
        return WoundCause.TAKEN_KNOWINGLY
    if owners & {*intent.reacting_to}:
        return WoundCause.TOO_LATE
    if owners - {*intent.noticed}:
        return WoundCause.NOT_NOTICED
    if intent.reacting:
        return WoundCause.TOO_LATE
    return WoundCause.NOT_NOTICED if intent.overloaded else WoundCause.WRONG_PRESS
