"""The pause controller tracks why a level is paused, and shows the panel for that reason."""

import math
from collections.abc import Callable
from enum import Enum, auto

from arcade import key

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor, Stepped
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.menus.menu import CONFIRM
from rhythm_dungeon.ui.menus.pages import Page
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.play.panels.pause import (
    Exits,
    NoSoundPanel,
    Occasion,
    PauseActions,
    PausePanel,
)
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.settings.screen import SettingsScreen
from rhythm_dungeon.ui.settings.sound import DeviceScreen, TimingScreen
from rhythm_dungeon.ui.songs.song_list import SongListScreen

# MERGED pauses: Why a level stands still. It goes on when no reason is left.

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


# MERGED interlude: All that happens round a level: its pauses, their panels, and the screens that they lead to.  # noqa: E501

_ANSWERS = "F6: calibrate     F7: no, thanks"
_ANSWERS_ON_A_CONTROLLER = "{pause}: calibrate, or say no, from the menu"


class PauseController:
    def __init__(
        self,
        level: Screen,
        session: Session[Stepped],
        art: Callable[[], Art],
        exits: Exits,
        occasion: Occasion,
    ) -> None:
        self.pauses = Pauses()
        self.choice: Page | None = None
        self.ending: Page | None = None
        self._level = level
        self._context, self._music_player = level.context, level.music_player
        self._session = session
        self._art = art
        self._exits = exits
        doors = PauseActions(
            self._go_on, self._songs, self._devices, self._settings, self._calibrate, exits
        )
        self._pause = PausePanel(level.context, doors, session, art, occasion)
        self._no_sound = NoSoundPanel(level.context, doors)

    def update(self, now: float) -> None:
        """Brings the level into step with the music, and pauses or resumes it."""
        self._session.follow(self._context.metronome, now)
        self.pauses.apply(self._session.conductor, self._music_player.waiting_for_sound, now)

    def panel(self, now: float) -> Page | None:
        """The one in view, as it is at `now`."""
        if panel := self._panel_due(now):
            panel.motion.follow(self._context, now)
        return panel

    def _panel_due(self, now: float) -> Page | None:
        reasons = self.pauses.reasons
        if Reason.MENU in reasons:
            # An author who has gone to Tiled wants to see what each save does to the level.
            return None if self.pauses.unfocused(now) else self._pause
        if Reason.NO_SOUND in reasons:
            return self._no_sound
        return self.ending or self.choice

    def press(self, symbol: int, now: float) -> bool:
        """Returns whether it took the key."""
        self.pauses.gain_focus()
        reasons, panel, offer = (
            self.pauses.reasons,
            self.panel(now),
            self._context.delays.offer,
        )
        if symbol == key.F6:
            self._calibrate()
        elif symbol == key.F7 and offer:
            self._context.delays.decline()
        elif panel is None and Reason.AWAY in reasons:
            self._press_when_back(symbol)
        elif symbol == key.ESCAPE and Reason.MENU in reasons:
            self.pauses.go_on()
        elif symbol == key.ESCAPE:
            self._pause.open()
            self.pauses.open_menu()
        elif panel is not None:
            reasons.discard(Reason.AWAY)
            self._music_player.chime(panel.press(symbol))
        elif way_out := self._way_out(symbol):
            way_out()
        else:
            return False
        if self._level.window.current_view is self._level:
            self.update(self._level.clock())
        return True

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        if self.panel(now) is not None:
            return
        conductor, bindings = self._session.conductor, self._level.bindings
        if self.pauses.unfocused(now) and self.pauses.reasons:
            toasts.add("Paused while the window is in the background", palette.CREAM)
        elif self.pauses.reasons == {Reason.HELD}:
            each_move = ": each move takes one beat" * isinstance(conductor.attempt, Attempt)
            toasts.add(f"Held{each_move}", palette.CREAM)
        elif self.pauses.reasons:
            words = worded("Paused. Press a direction or {pause} to go on", bindings)
            toasts.add(words, palette.CREAM)
        elif (offer := self._context.delays.offer) and conductor.judges and not conductor.piloted:
            answers = _ANSWERS if bindings.device is KEYBOARD else _ANSWERS_ON_A_CONTROLLER
            toasts.add(f"{offer}\n{worded(answers, bindings)}", palette.GOLD)

    def _way_out(self, symbol: int) -> Callable[[], None] | None:
        """An ending need not be watched before it is left."""
        again = self._exits.start_again
        if not (again and self._session.conductor.finished):
            return None
        won = self._session.conductor.attempt.frame.outcome is Outcome.WON
        if symbol == key.R or (symbol in CONFIRM and not won):
            return again
        return self._exits.quit if symbol == key.Q else None

    def _press_when_back(self, symbol: int) -> None:
        """Not any key, as Alt and Tab may be what brought the player back."""
        if symbol in (key.ESCAPE, *CONFIRM):
            self.pauses.go_on()
        else:
            self._pause.press(symbol)

    def _come_back(self) -> None:
        self.pauses.gain_focus()
        self._pause.motion.start_again()
        self._level.window.show_view(self._level)

    def _go_on(self) -> None:
        self.pauses.go_on()
        if self._level.window.current_view is not self._level:
            self._come_back()

    def _songs(self) -> None:
        packs = self._session.loaded.packs
        self._leave_for(SongListScreen(self._context, packs, self._come_back, self._go_on))

    def _devices(self) -> None:
        self._leave_for(DeviceScreen(self._context, self._come_back))

    def _settings(self) -> None:
        packs, art = self._session.loaded.packs, self._art()
        self._leave_for(SettingsScreen(self._context, packs, art, self._come_back, self._go_on))

    def _calibrate(self) -> None:
        self._leave_for(screen := TimingScreen(self._context, self._art(), self._come_back))
        screen.calibrate()

    def _leave_for(self, screen: Screen) -> None:
        self.pauses.open_menu()
        self.update(self._level.clock())
        self._level.window.show_view(screen)
