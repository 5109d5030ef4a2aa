"""Sends each press on a floor to a panel, to a pause or into play."""

import math
from collections.abc import Callable

from arcade import key

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.conductor import Stepped
from rhythm_dungeon.game.patience import PatientConductor
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.ui.input.controls import DIRECTIONS, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.keyboard import KEYBOARD
from rhythm_dungeon.ui.input.presses import Held, Press
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.play.controls import command_of, panel_key
from rhythm_dungeon.ui.play.interlude import Interlude
from rhythm_dungeon.ui.play.pauses import Reason
from rhythm_dungeon.ui.screen import REPEATING_KEYS

_FOLLOW_THROUGH_SECONDS = 0.7
"""A hand on the beat presses once more before it sees that a panel has opened."""
_REPEATING_WITHOUT_A_BEAT = (*DIRECTIONS, Control.WAIT)
"""Nobody means to drink every potion."""


class Switchboard:
    def __init__(
        self,
        programme: Programme[Stepped],
        interlude: Interlude,
        held: Held,
        play: Callable[[Press, float], bool],
    ) -> None:
        """`play` returns whether the press means anything in play."""
        self._programme, self._interlude, self._held, self._play = programme, interlude, held, play
        self._panel_pressed: Page | None = None
        self._in_play_at = -math.inf

    def command(self, press: Press) -> Command | None:
        dodging = self._held.holds(Control.DODGE) or press.is_modified_by(Control.DODGE)
        return command_of(press.control, dodging, self._programme.conductor.run.frame.player)

    def tick(self, now: float) -> None:
        if self._interlude.panel(now) is None:
            self._in_play_at = now

    def take(self, press: Press, now: float) -> None:
        interlude, control = self._interlude, press.control
        interlude.pauses.gain_focus()
        self._panel_pressed = interlude.panel(now)
        if self._panel_pressed is not None:
            if not self._follows_through(press, now):
                interlude.press(panel_key(press), now)
        elif control is Control.PAUSE:
            interlude.press(key.ESCAPE, now)
        elif Reason.AWAY in interlude.pauses.reasons:
            interlude.press(key.ENTER if self.command(press) else press.symbol, now)
        elif not self._play(press, now) and control is None and press.device is KEYBOARD:
            interlude.press(press.symbol, now)

    def take_again(self, press: Press, now: float) -> None:
        """On the beat, a held key counts once. Nor does it go on into a panel that opens."""
        conductor, panel = self._programme.conductor, self._interlude.panel(now)
        if panel is not self._panel_pressed:
            return
        patient = isinstance(conductor, PatientConductor) and conductor.ready(now)
        if panel is not None and (symbol := panel_key(press)) in REPEATING_KEYS:
            self._interlude.press(symbol, now)
        elif panel is None and patient and press.control in _REPEATING_WITHOUT_A_BEAT:
            self._play(press, now)

    def pause(self, now: float) -> None:
        if Reason.MENU not in self._interlude.pauses.reasons:
            self._interlude.pauses.go_on()  # Or Esc would be taken for the player's return.
            self._interlude.press(key.ESCAPE, now)

    def _follows_through(self, press: Press, now: float) -> bool:
        """A controller's guard is also its way to choose, and must not choose a skill unread."""
        unasked = Reason.MENU not in self._interlude.pauses.reasons
        is_move = self.command(press) is not None and press.control not in SKILL_CONTROLS
        return unasked and is_move and now < self._in_play_at + _FOLLOW_THROUGH_SECONDS
