"""Every screen derives from `Screen`, which receives input, updates the music and shows notices."""

from collections.abc import Callable
from pathlib import Path

import arcade
from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.display import FRAME_SECONDS
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.input.controls import KEYBOARD, NUMBER_PAD_ARROWS
from rhythm_dungeon.ui.input.presses import HeldPresses, Press
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.window import Window

_SLOW_FRAME_SECONDS = 0.1
_COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)
_UNPLUGGED = "The controller is unplugged. Plug it in again, or use the keys."
REPEATING_KEYS = (key.UP, key.DOWN, key.LEFT, key.RIGHT, key.PAGEUP, key.PAGEDOWN)


class Screen(arcade.View):
    """A screen overrides `press`, `tick` and `paint`. Each `now` is a reading of `clock`."""

    window: Window

    covers_the_window = False
    """A screen that paints every pixel sets this, so that the window need not be cleared."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(background_color=palette.NIGHT)
        self.context = context
        self.music_player, self.clock = context.music_player, context.clock
        self.canvas = Canvas()
        self._toast_canvas = Canvas()
        self.held = HeldPresses()
        self._slow = False
        self.follow_settings()

    @property
    def bindings(self) -> Bindings:
        """Prompts on this screen name these keys or buttons."""
        return self.context.input_state.active

    def take(self, press: Press, now: float) -> None:
        """Handles a new press. A screen overrides this if it needs more than the key's symbol."""
        if symbol := self._menu_symbol(press):
            self.press(symbol, press.modifiers, now)

    def take_repeat(self, press: Press, now: float) -> None:
        """Handles each repeat of a key or a button that is being held."""
        if (symbol := self._menu_symbol(press)) in REPEATING_KEYS:
            self.repeat(symbol, press.modifiers, now)

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        """Handles a key that has gone down, or a button that stands for that key."""

    def repeat(self, symbol: int, modifiers: int, now: float) -> None:
        """Handles a repeat of one of the `REPEATING_KEYS`, by default as a new press."""
        self.press(symbol, modifiers, now)

    def menu_in_view(self) -> Menu | None:
        """Returns the menu that receives the mouse's events, if there is one."""
        return None

    def wants_pointer(self) -> bool:
        return self.context.input_state.device is KEYBOARD

    def wants_text(self) -> bool:
        """Returns whether the player may type here, in which case the number pad types too."""
        return False

    def tick(self, now: float) -> None:
        """Updates the screen once a frame, after the music player has been updated."""

    def paint(self, now: float) -> None:
        """Puts the screen's picture on `canvas`, which is drawn afterwards."""

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        """Adds the present notice and any song's progress, which are drawn over all else."""
        if notice := self.context.notices.showing(now):
            toasts.add(*notice)
        if (wait := self.music_player.wait) and not self.music_player.is_loading_games_song:
            toasts.add(f"Listening to {song_title(wait.path)}", palette.CYAN, wait.share)

    def drop(self, path: Path) -> None:
        """Handles a file that was dropped on the window, by default as music to play."""
        try:
            self.music_player.request(path)
        except InputError as error:
            self.context.notices.warn(str(error))

    def follow_settings(self) -> None:
        """Applies the stored bindings and the full-screen setting."""
        settings = self.context.settings.value
        self.context.input_state.follow(settings, self.context.notices.warn, self.window.key_layout)
        if self.window.fill_screen(settings.full_screen):
            self.held.release_all()

    def draw_slowly(self, slow: bool) -> None:
        """Lowers or restores the frame rate.

        Without a graphics card, drawing at full rate would slow the loading of a song.
        """
        if slow != self._slow:
            self._slow = slow
            self.window.set_draw_rate(_SLOW_FRAME_SECONDS if slow else FRAME_SECONDS)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        """Handles a key by the symbol of its place. On macOS an unnamed key gives None."""
        now = self.clock()  # The clock is read first, as the press is judged by this time.
        if symbol is not None:
            self._receive(Press.of_key(self.context.input_state, symbol, modifiers), now)
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol in _COMMAND_KEYS:  # macOS reports no release of a key while Cmd is down.
            self.held.release_all()
        elif symbol is not None:
            self.held.release(Press.of_key(self.context.input_state, symbol))

    def on_button_down(self, name: str) -> None:
        now = self.clock()
        self._receive(Press.of_button(self.context.input_state, name), now)

    def on_button_up(self, name: str) -> None:
        self.held.release(Press.of_button(self.context.input_state, name))

    def on_controller_unplugged(self) -> None:
        if self.context.input_state.device is not KEYBOARD:
            self.context.input_state.device = KEYBOARD
            self.context.notices.clear()
            self.context.notices.say(_UNPLUGGED, palette.ORANGE)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if menu := self.menu_in_view():
            self.context.input_state.device = KEYBOARD
            self.music_player.play_sound(menu.point(x, self.window.height - y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_RIGHT:
            self.take(Press.of_key(self.context.input_state, key.ESCAPE), self.clock())
        elif button == arcade.MOUSE_BUTTON_LEFT and (menu := self.menu_in_view()):
            self.music_player.play_sound(menu.click(x, self.window.height - y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if buttons & arcade.MOUSE_BUTTON_LEFT and (menu := self.menu_in_view()):
            self.music_player.play_sound(menu.drag(x, self.window.height - y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if menu := self.menu_in_view():
            menu.scroll(-round(scroll_y))

    def on_deactivate(self) -> None:
        self.held.release_all()

    def on_hide_view(self) -> None:
        self.held.release_all()
        self.draw_slowly(False)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        # A song may well be dragged together with its beat file.
        songs = [path for path in map(Path, paths) if path.suffix not in (".yaml", ".txt")]
        if paths:
            self.window.activate()
            self.context.notices.clear()
            self.drop(songs[0] if songs else Path(paths[0]))

    def on_update(self, delta_time: float) -> None:
        now = self.clock()
        self.music_player.update(now)
        self.follow_settings()
        self.window.show_pointer(self.wants_pointer())
        self.window.take_text(self.wants_text())
        self.tick(now)
        for press in self.held.repeats(now):
            self.take_repeat(press, now)

    def on_draw(self) -> None:
        now = self.clock()
        if not self.covers_the_window:
            self.clear()
        self.paint(now)
        self._toast_canvas.avoid(self.canvas)
        self.canvas.draw()
        toasts = Toasts(self._toast_canvas, self.window.get_size())
        self.paint_toasts(toasts, now)
        self._toast_canvas.draw()

    def _menu_symbol(self, press: Press) -> int:
        symbol = press.symbol
        return symbol if self.wants_text() else NUMBER_PAD_ARROWS.get(symbol, symbol)

    def _receive(self, press: Press, now: float) -> None:
        if not self.held.press(press, now):
            return
        self.context.input_state.device = press.device
        if press.symbol == key.F11:
            full_screen = not self.context.settings.value.full_screen
            self.context.settings.change(lambda old: old.changed(full_screen=full_screen))
        else:
            self.take(press, now)


class SideScreen(Screen):
    """A side screen opens from a pause or the title. It may play music, and pauses it on exit."""

    def __init__(self, context: AppContext, back: Callable[[], None]) -> None:
        super().__init__(context)
        self.back = back

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.music_player.audio_output.playback.pause(self.clock())
        self.music_player.audio_output.mix()
