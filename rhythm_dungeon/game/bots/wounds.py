"""The cause of a bot's wound is judged from what it knew and meant, and what would have worked."""

from collections import deque
from collections.abc import Collection, Hashable
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.bots.options import hits_on_hero

_TRACED_BEATS = 3
"""The cause of a wound is looked for this many beats before it."""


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
    lookahead_beats: int = _TRACED_BEATS


class _Turn(NamedTuple):
    """Holds a whole, true frame, and what the bot meant and did on the beat after it."""

    frame: Frame
    intent: Intent
    played: Command | None


class WoundJudge:
    """Finds the last beat on which a wound could have been avoided, and says what went wrong then.

    A way out is a series of the bot's own moves that the engine predicts to avoid every blow.
    """

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._turns: deque[_Turn] = deque(maxlen=_TRACED_BEATS)
        self._frame: Frame | None = None

    def add(self, frame: Frame, intent: Intent, played: Command | None) -> None:
        """Notes a frame, with the intent and the command that led to it."""
        if self._frame:
            self._turns.append(_Turn(self._frame, intent, played))
        self._frame = frame

    def cause(self) -> WoundCause:
        """Says why the hero was hurt on the latest frame."""
        for beats, turn in enumerate(reversed(self._turns), start=1):
            search = _EscapeSearch(self._predictor, turn.intent.commands)
            if beats > 1 and search.is_safe(turn.frame, turn.played, beats):
                break  # The bot kept a way open, and something new shut it.
            if search.has_way_out(turn.frame, beats):
                return self._mistake(turn, beats, search)
        return WoundCause.NO_WAY_OUT

    def _mistake(self, turn: _Turn, beats: int, search: "_EscapeSearch") -> WoundCause:
        """Says why the bot passed up a way out, `beats` before the blow."""
        intent = turn.intent
        if search.is_safe(turn.frame, intent.command, beats):
            return WoundCause.TOO_LATE if intent.overdue else WoundCause.WRONG_PRESS
        if intent.accepted or intent.noticed is None:
            return WoundCause.TAKEN_KNOWINGLY
        frames = self._predictor.play(turn.frame, [intent.command, *[None] * (beats - 1)])
        owners = {hit.by for frame in frames for hit in hits_on_hero(frame)}
        if beats > intent.lookahead_beats:
            return WoundCause.NOT_NOTICED
        if owners & {*intent.reacting_to}:
            return WoundCause.TOO_LATE
        if owners - {*intent.noticed}:
            return WoundCause.NOT_NOTICED
        if intent.reacting:
            return WoundCause.TOO_LATE
        return WoundCause.NOT_NOTICED if intent.overloaded else WoundCause.WRONG_PRESS


class _EscapeSearch:
    """Searches the predicted frames of one turn for a way to avoid every blow."""

    def __init__(self, predictor: Predictor, commands: Collection[Command]) -> None:
        self._predictor, self._commands = predictor, (*commands, None)
        self._found: dict[Hashable, bool] = {}

    def is_safe(self, frame: Frame, command: Command | None, beats: int) -> bool:
        """Says whether a command begins a way to stay unhurt for this many beats."""
        after = self._predictor.after(frame, command)
        if hits_on_hero(after):
            return False
        return beats == 1 or after.outcome is not None or self.has_way_out(after, beats - 1)

    def has_way_out(self, frame: Frame, beats: int) -> bool:
        key = beats, replace(frame.player, streak=0, multiplier=1), frame.awake, frame.marks
        if key not in self._found:
            self._found[key] = any(self.is_safe(frame, c, beats) for c in self._commands)
        return self._found[key]
