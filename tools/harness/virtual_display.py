"""A private X display lets tests and tools press real keys and take screenshots."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageGrab


@dataclass(frozen=True)
class Display:
    """Controls the windows on one X display, through xdotool."""

    name: str

    @property
    def variables(self) -> dict[str, str]:
        return {"DISPLAY": self.name}

    def xdotool(self, *arguments: str) -> str:
        command, env = ["xdotool", *arguments], os.environ | self.variables
        return subprocess.check_output(command, env=env, text=True, timeout=30)

    def focus(self, title: str) -> str:
        """Waits for a window, gives it the keyboard, and returns its id."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def unfocus(self) -> None:
        """Takes the keyboard from every window, as when the player turns to another program."""
        self.xdotool("windowfocus", "0")

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.name)


@contextmanager
def virtual_display(width: int = 1280, height: int = 720) -> Iterator[Display]:
    """Runs Xvfb for the length of the block."""
    command = [
        *("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"),
        *("-screen", "0", f"{width}x{height}x24"),
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            number = server.stdout.readline().strip()
            if not number:
                raise RuntimeError("Xvfb did not start")
            yield Display(f":{number}")
        finally:
            server.terminate()
