"""The window extends arcade's with keys by their place, controllers, an icon and dropped files."""

import ctypes
import math
import sys
import time
from typing import TYPE_CHECKING, Any, cast

import arcade
import pyglet
from PIL import Image

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.sprite_sheets import read_sheet
from rhythm_dungeon.ui.display import FRAME_SECONDS
from rhythm_dungeon.ui.input.controllers import ButtonListener, Controllers, open_controller_manager
from rhythm_dungeon.ui.input.key_layout import KeyLayout
from rhythm_dungeon.ui.input.system_keyboards import open_keyboard

if TYPE_CHECKING:
    from pyglet.input.base import ControllerManager

_MIN_SIZE = (480, 320)
_ICON_ZOOMS = (1, 2)
_DEFAULT_DPI = 96
_LAYOUT_SECONDS = 1.0
"""The keyboard's layout is read this often, as pyglet does not report a change."""


class Window(arcade.Window):
    """This is the game's one window. It also works round several faults of pyglet and arcade."""

    def __init__(self, size: tuple[int, int], title: str) -> None:
        super().__init__(
            *size,
            title,
            resizable=True,
            antialiasing=False,
            update_rate=FRAME_SECONDS,
            draw_rate=FRAME_SECONDS,
        )
        self._controllers: Controllers | None = None
        """The window keeps the controllers alive, as pyglet holds its listeners only weakly."""
        self._shows_pointer = True
        self._keyboard = open_keyboard(self)
        self._key_layout, self._layout_read_at = KeyLayout(), -math.inf
        self._takes_text = True

    @property
    def key_layout(self) -> KeyLayout:
        """Returns the keyboard's layout, which stays the same object until it changes."""
        if (now := time.monotonic()) >= self._layout_read_at + _LAYOUT_SECONDS:
            self._layout_read_at = now
            if (layout := self._keyboard.read_layout()) != self._key_layout:
                self._key_layout = layout
        return self._key_layout

    def on_deactivate(self) -> None:
        self._keyboard.forget_held_keys()

    def take_text(self, wanted: bool) -> None:
        """Lets an input method work only where text is typed, so that it takes no move."""
        if wanted != self._takes_text:
            self._takes_text = wanted
            self._keyboard.allow_input_method(wanted)

    def run(self, view: arcade.View | None = None) -> None:
        arcade.schedule_once(self._finish_opening, 6 * FRAME_SECONDS)
        super().run(view)

    def attach_controllers(self, manager: "ControllerManager | None") -> None:
        """Sends the events of a manager's controllers to whichever screen is showing."""
        if manager is not None:
            self._controllers = Controllers(
                manager, lambda: cast(ButtonListener, self.current_view)
            )

    def fill_screen(self, wanted: bool) -> bool:
        """Enters or leaves full screen, and returns whether that changed anything."""
        if self.headless or wanted == self.fullscreen:
            return False
        self.set_fullscreen(wanted)
        self._apply_window_style()  # On X11 it is a new window.
        self._keyboard.forget_held_keys()
        return True

    def show_pointer(self, wanted: bool) -> None:
        if wanted != self._shows_pointer:
            self._shows_pointer = wanted
            self.set_mouse_visible(wanted)

    def flip(self) -> None:
        super().flip()
        if self.headless and pyglet.app.event_loop.has_exit:
            self.close()  # arcade's loop for a window without a display ignores `arcade.exit`.

    def _dispatch_frame(self, delta_time: float) -> None:
        """Draws even a slightly early frame. arcade would skip it, and a press would show late."""
        if self._draw_rate == FRAME_SECONDS:
            self._accumulated_draw_time = FRAME_SECONDS
        super()._dispatch_frame(delta_time)

    def _create(self) -> None:
        self._file_drops = True  # pyglet's own argument, which arcade does not pass on.
        if sys.platform.startswith("linux"):
            # pyglet's raises for an Xft.dpi such as 96.5, and the game scales by size alone.
            cast(Any, self.screen).get_dpi = lambda: _DEFAULT_DPI
        super()._create()

    def _finish_opening(self, _seconds: float) -> None:
        """Does the slow parts of opening, which can wait until the first frames are drawn."""
        self._apply_window_style()
        self.attach_controllers(open_controller_manager())

    def _apply_window_style(self) -> None:
        if not self.headless:
            self.set_icon(*_icons())
            self.set_mouse_visible(self._shows_pointer)
            if not self.fullscreen:
                self.set_minimum_size(*_MIN_SIZE)

    if sys.platform.startswith("linux"):

        def _event_drag_enter(self: Any, event: Any) -> None:
            """Replaces pyglet's handler, which fails on a drag with fewer than four formats."""
            source, flags, *formats = event.xclient.data.l
            if flags & 1:
                any_type = 0
                listed, count, _ = self.get_single_property(
                    source, self._xdnd_atoms["XdndTypeList"], any_type
                )
                formats = ctypes.cast(listed, ctypes.POINTER(ctypes.c_ulong))[:count]
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in formats else None


def _icons() -> list[pyglet.image.ImageData]:
    """Returns the hero's picture at each size that a desktop may want, so that none is blurred."""
    hero = read_sheet(BUILT_IN / "data/sprites/hero.png").frame("idle", Direction.DOWN, 0)
    flipped = hero.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    sizes = ((hero.width * zoom, hero.height * zoom) for zoom in _ICON_ZOOMS)
    pictures = (flipped.resize(size, Image.Resampling.NEAREST) for size in sizes)
    return [pyglet.image.ImageData(*each.size, "RGBA", each.tobytes()) for each in pictures]
