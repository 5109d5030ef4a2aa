"""Opens the window, or says why there cannot be one."""

import os
import sys
from typing import TYPE_CHECKING

from rhythm_dungeon.errors import InputError

if TYPE_CHECKING:
    from rhythm_dungeon.ui.window import Window

FRAME_SECONDS = 1 / 60
_SIZE_STEP = (640, 360)
_USUAL_STEPS = 2
_MOST_OF_SCREEN = 0.75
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
        screen = pyglet.display.get_display().get_default_screen()
        scale = screen.get_scale() if sys.platform == "darwin" else 1  # It measures in points.
        screen_size = (round(screen.width * scale), round(screen.height * scale))
        return Window(_times(_USUAL_STEPS) if arcade.headless else first_size(screen_size), title)
    except Exception as error:  # Each platform's driver has exceptions of its own.
        display = f' on display "{os.environ.get("DISPLAY")}"' if on_linux else ""
        cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise InputError(
            f"cannot open a window{display}: {cause}. `play` needs a display with OpenGL 3.3; "
            f"{_OTHERWISE}"
        ) from error


def first_size(screen_size: tuple[int, int]) -> tuple[int, int]:
    """In real pixels, so a dense screen gets a larger window at a larger whole zoom."""
    room = min(side / step for side, step in zip(screen_size, _SIZE_STEP, strict=True))
    width, height = _times(max(int(room * _MOST_OF_SCREEN), _USUAL_STEPS))
    return min(width, screen_size[0]), min(height, screen_size[1])


def _times(steps: int) -> tuple[int, int]:
    return _SIZE_STEP[0] * steps, _SIZE_STEP[1] * steps
