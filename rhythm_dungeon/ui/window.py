"""arcade's window, made to accept dropped files."""

import ctypes
import sys
from typing import Any

import arcade
import pyglet


class Window(arcade.Window):
    def _create(self) -> None:
        self._file_drops = True  # pyglet's own argument, which arcade does not pass on.
        super()._create()

    def flip(self) -> None:
        super().flip()
        if self.headless and pyglet.app.event_loop.has_exit:
            self.close()  # arcade's loop for a window without a display ignores `arcade.exit`.

    if sys.platform.startswith("linux"):

        def _event_drag_enter(self: Any, event: Any) -> None:
            """pyglet's raises a TypeError for a drag that offers fewer than four formats."""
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
