"""The pause controller tracks why a level is paused, and shows the panel for that reason."""

import math
from collections.abc import Callable
from enum import Enum, auto

from arcade import key

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.menus.menu import CONFIRM
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.play.panels.pause import (
    Exits,
    NoSoundPanel,
    PauseActions,
    PauseInfo,
    PausePanel,
)
from rhythm_dungeon.ui.play.panels.story import StoryPanel
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.settings.screen import SettingsScreen
from rhythm_dungeon.ui.settings.sound import DeviceScreen, TimingScreen
from rhythm_dungeon.ui.songs.song_list import SongListScreen

_CALIBRATION_KEYS = "F6: calibrate     F7: no, thanks"
_CALIBRATION_BUTTONS = "{pause}: calibrate, or say no, from the menu"

_FOCUS_GRACE_SECONDS = 0.15
"""A shorter loss of focus is ignored: a volume key or going full screen causes one."""


class PauseReason(Enum):
    """A pause reason says why a level is standing still."""

    MENU = auto()
    NO_SOUND = auto()
    HELD = auto()
    """The workbench, or the viewer of a replay, is holding the level still."""
    CHOICE = auto()
    """The player is choosing a skill. The music keeps playing."""
    READING = auto()
    """The player is reading a story's pages. The music keeps playing."""
    SONG = auto()
    """A replay waits for the song that the player changed to."""
    AWAY = auto()
    """The window has lost the focus, and no key has been pressed since."""


class Pauses:
    """Holds the reasons why a level is paused. Play resumes when none is left."""

    def __init__(self) -> None:
        self.reasons: set[PauseReason] = set()
        self._focus_lost_at = math.inf

    def lose_focus(self, now: float) -> None:
        self._focus_lost_at = min(self._focus_lost_at, now)

    def gain_focus(self) -> None:
        self._focus_lost_at = math.inf

    def unfocused(self, now: float) -> bool:
        return now > self._focus_lost_at + _FOCUS_GRACE_SECONDS

    def open_menu(self) -> None:
        self.reasons.add(PauseReason.MENU)

    def hold(self, holding: bool, reason: PauseReason = PauseReason.HELD) -> None:
        """Adds the reason if `holding` is true, and otherwise removes it."""
        if holding:
            self.reasons.add(reason)
        else:
            self.reasons.discard(reason)

    def resume(self) -> None:
        """Removes the reasons that wait for the player. The level may still wait for the sound."""
        self.reasons -= {PauseReason.MENU, PauseReason.AWAY}

    def apply(self, conductor: Conductor[Steppable], waiting_for_sound: bool, now: float) -> None:
        """Updates the reasons, and pauses or resumes the conductor and the music to match."""
        self.reasons.discard(PauseReason.NO_SOUND)
        if waiting_for_sound and not conductor.finished:
            self.reasons.add(PauseReason.NO_SOUND)
        needs_player = conductor.judges and not (conductor.finished or conductor.piloted)
        if self.unfocused(now) and needs_player:
            self.reasons.add(PauseReason.AWAY)
        if not self.reasons:
            conductor.resume(now)
            return
        conductor.pause(now)
        playback = conductor.metronome.playback
        quiet = not self.reasons <= {PauseReason.CHOICE, PauseReason.READING}
        if playback.paused != quiet:
            (playback.pause if quiet else playback.resume)(now)


class PauseController:
    """Runs a level's pauses, their panels, and the screens that those panels lead to."""

    def __init__(
        self,
        view: Screen,
        session: Session[Steppable],
        art: Callable[[], Art],
        exits: Exits,
        pause_info: PauseInfo,
    ) -> None:
        self.pauses = Pauses()
        self.story: StoryPanel | None = None
        self.choice: MenuPage | None = None
        self.ending: MenuPage | None = None
        self.question: MenuPage | None = None
        """This page covers the pause menu until it is answered, or Esc drops it."""
        self._view = view
        self._context, self._music_player = view.context, view.music_player
        self._session = session
        self._art = art
        self._exits = exits
        actions = PauseActions(
            self._resume,
            self._open_songs,
            self._open_devices,
            self._open_settings,
            self._calibrate,
            exits,
        )
        self._pause_panel = PausePanel(view.context, actions, session, art, pause_info)
        self._no_sound_panel = NoSoundPanel(view.context, actions)

    def update(self, now: float) -> None:
        """Brings the level into step with the music, and pauses or resumes it."""
        self._session.follow(self._context.metronome, now)
        self.pauses.apply(self._session.conductor, self._music_player.waiting_for_sound, now)

    def panel(self, now: float) -> MenuPage | None:
        """Returns the panel in view, if any, with its animation brought up to `now`."""
        if panel := self._current_panel(now):
            panel.motion.follow(self._context, now)
        return panel

    def drop_question(self) -> None:
        self.question = None

    def _current_panel(self, now: float) -> MenuPage | None:
        reasons = self.pauses.reasons
        if PauseReason.MENU in reasons:
            # An author who has gone to Tiled wants to see what each save does to the level.
            return None if self.pauses.unfocused(now) else self.question or self._pause_panel
        if PauseReason.NO_SOUND in reasons:
            return self._no_sound_panel
        if panel := self.story or self.ending or self.choice:
            panel.directions_only = self._session.loaded.rules.hero.directions_only
        return panel

    def press(self, symbol: int, now: float) -> bool:
        """Handles a key for the pause menu or the open panel, and returns whether it was used."""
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
        elif panel is None and PauseReason.AWAY in reasons:
            self._press_after_refocus(symbol)
        elif symbol == key.ESCAPE and panel is not None and panel is self.question:
            self.drop_question()
        elif symbol == key.ESCAPE and PauseReason.MENU in reasons:
            self.pauses.resume()
        elif symbol == key.ESCAPE:
            self.drop_question()
            self._pause_panel.open()
            self.pauses.open_menu()
        elif panel is not None:
            reasons.discard(PauseReason.AWAY)
            self._music_player.play_sound(panel.press(symbol))
        elif exit_action := self._exit_action(symbol):
            exit_action()
        else:
            return False
        if self._view.window.current_view is self._view:
            self.update(self._view.clock())
        return True

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        if self.panel(now) is not None:
            return
        conductor, bindings = self._session.conductor, self._view.bindings
        if self.pauses.unfocused(now) and self.pauses.reasons:
            toasts.add("Paused while the window is in the background", palette.CREAM)
        elif self.pauses.reasons == {PauseReason.HELD}:
            is_live = isinstance(conductor.attempt, Attempt)
            each_move = ": each move takes one beat" if is_live else ""
            toasts.add(f"Held{each_move}", palette.CREAM)
        elif PauseReason.SONG in self.pauses.reasons:
            toasts.add("Changing the song", palette.CREAM)
        elif self.pauses.reasons:
            words = expand_prompt("Paused. Press a direction or {pause} to go on", bindings)
            toasts.add(words, palette.CREAM)
        elif (offer := self._context.delays.offer) and conductor.judges and not conductor.piloted:
            answers = _CALIBRATION_KEYS if bindings.device is KEYBOARD else _CALIBRATION_BUTTONS
            toasts.add(f"{offer}\n{expand_prompt(answers, bindings)}", palette.GOLD)

    def _exit_action(self, symbol: int) -> Callable[[], None] | None:
        """Returns the restart or quit action for a key, so that an ending can be skipped."""
        again = self._exits.start_again
        if not (again and self._session.conductor.finished):
            return None
        won = self._session.conductor.attempt.frame.outcome is Outcome.WON
        if symbol == key.R or (symbol in CONFIRM and not won):
            return again
        return self._exits.quit if symbol == key.Q else None

    def _press_after_refocus(self, symbol: int) -> None:
        """Resumes only on Esc or a confirming key, as Alt and Tab may have restored the focus."""
        if symbol in (key.ESCAPE, *CONFIRM):
            self.pauses.resume()
        else:
            self._pause_panel.press(symbol)

    def _return_to_level(self) -> None:
        self.pauses.gain_focus()
        self._pause_panel.motion.start_again()
        self._view.window.show_view(self._view)

    def _resume(self) -> None:
        self.pauses.resume()
        if self._view.window.current_view is not self._view:
            self._return_to_level()

    def _open_songs(self) -> None:
        packs = self._session.loaded.packs
        self._open_screen(SongListScreen(self._context, packs, self._return_to_level, self._resume))

    def _open_devices(self) -> None:
        self._open_screen(DeviceScreen(self._context, self._return_to_level))

    def _open_settings(self) -> None:
        packs, art = self._session.loaded.packs, self._art()
        self._open_screen(
            SettingsScreen(self._context, packs, art, self._return_to_level, self._resume)
        )

    def _calibrate(self) -> None:
        self._open_screen(screen := TimingScreen(self._context, self._art(), self._return_to_level))
        screen.calibrate()

    def _open_screen(self, screen: Screen) -> None:
        self.pauses.open_menu()
        self.update(self._view.clock())
        self._view.window.show_view(screen)
