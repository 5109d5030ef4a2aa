"""Opens the window, or says why there cannot be one."""

import os
import sys
from typing import TYPE_CHECKING

from rhythm_dungeon.errors import InputError

if TYPE_CHECKING:
    from rhythm_dungeon.ui.window import Window

_SIZE = (1280, 720)
_SMALLEST = (480, 320)
FRAME_SECONDS = 1 / 60
_OTHERWISE = "`rhythm-dungeon simulate` plays without one"


def open_window(title: str) -> "Window":
    on_linux = sys.platform.startswith("linux")
    if on_linux and not (os.environ.get("DISPLAY") or os.environ.get("ARCADE_HEADLESS")):
        raise InputError(f"no display: DISPLAY is not set, and `play` needs a window; {_OTHERWISE}")
    try:
        import arcade
        import pyglet

        from rhythm_dungeon.ui.window import Window

        pyglet.options.dpi_scaling = "real"  # arcade's own choice blurs pixel art on HiDPI.
        window = Window(
            *_SIZE,
            title,
            resizable=True,
            antialiasing=False,
            update_rate=FRAME_SECONDS,
            draw_rate=FRAME_SECONDS,
        )
    except Exception as error:  # Each platform's driver has exceptions of its own.
        display = f' on display "{os.environ.get("DISPLAY")}"' if on_linux else ""
        cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise InputError(
            f"cannot open a window{display}: {cause}. `play` needs a display with OpenGL 3.3; "
            f"{_OTHERWISE}"
        ) from error
    if not arcade.headless:
        window.set_minimum_size(*_SMALLEST)
    return window
