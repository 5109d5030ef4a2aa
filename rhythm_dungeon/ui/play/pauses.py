"""Why a level stands still. It goes on when no reason is left."""

import math
from enum import Enum, auto

from rhythm_dungeon.game.conductor import Conductor, Stepped

_BLINK_SECONDS = 0.15
"""A volume key or a change to full screen takes the focus, but only for a moment."""


class Reason(Enum):
    MENU = auto()
    NO_SOUND = auto()
    HELD = auto()
    """By the workbench, or by whoever watches a replay."""
    CHOICE = auto()
    """Of a skill. The music goes on."""
    AWAY = auto()
    """The window has lost the focus, and no key has been pressed since."""


class Pauses:
    def __init__(self) -> None:
        self.reasons: set[Reason] = set()
        self._focus_lost_at = math.inf

    def lose_focus(self, now: float) -> None:
        self._focus_lost_at = min(self._focus_lost_at, now)

    def gain_focus(self) -> None:
        self._focus_lost_at = math.inf

    def unfocused(self, now: float) -> bool:
        return now > self._focus_lost_at + _BLINK_SECONDS

    def open_menu(self) -> None:
        self.reasons.add(Reason.MENU)

    def hold(self, holding: bool, reason: Reason = Reason.HELD) -> None:
        (self.reasons.add if holding else self.reasons.discard)(reason)

    def go_on(self) -> None:
        """The player is ready, though the sound may not be."""
        self.reasons -= {Reason.MENU, Reason.AWAY}

    def apply(self, conductor: Conductor[Stepped], waiting_for_sound: bool, now: float) -> None:
        self.reasons.discard(Reason.NO_SOUND)
        if waiting_for_sound and not conductor.finished:
            self.reasons.add(Reason.NO_SOUND)
        hurried = conductor.judges and not (conductor.finished or conductor.piloted)
        if self.unfocused(now) and hurried:
            self.reasons.add(Reason.AWAY)
        if not self.reasons:
            conductor.resume(now)
            return
        conductor.pause(now)
        playback, quiet = conductor.metronome.playback, self.reasons != {Reason.CHOICE}
        if playback.paused != quiet:
            (playback.pause if quiet else playback.resume)(now)
