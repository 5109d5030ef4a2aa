"""This module opens the window, and handles a request to end between frames."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from threading import Event
from typing import TYPE_CHECKING

import arcade

from rhythm_dungeon.errors import InputError

if TYPE_CHECKING:
    from rhythm_dungeon.ui.window import Window


FRAME_SECONDS = 1 / 60
_SIZE_STEP = (640, 360)
_MIN_SIZE_STEPS = 2
_MAX_SCREEN_SHARE = 0.75
_NO_WINDOW_HINT = "`rhythm-dungeon simulate` plays without one"

_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_POLL_SECONDS = 0.05
_CONSOLE_CLOSE_EVENTS = (2, 5, 6)
"""These are Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT."""
_CONSOLE_GRACE_SECONDS = 5

_before_termination: list[Callable[[], None]] = []


def open_window(title: str) -> "Window":
    """Opens the window, or raises InputError to say why there cannot be one."""
    on_linux = sys.platform.startswith("linux")
    if on_linux and not (os.environ.get("DISPLAY") or os.environ.get("ARCADE_HEADLESS")):
        raise InputError(
            f"no display: DISPLAY is not set, and `play` needs a window; {_NO_WINDOW_HINT}"
        )
    try:
        import arcade
        import pyglet

        from rhythm_dungeon.ui.window import Window

        pyglet.options.dpi_scaling = "real"  # arcade's own choice blurs pixel art on HiDPI.
        screen = pyglet.display.get_display().get_default_screen()
        scale = screen.get_scale() if sys.platform == "darwin" else 1  # It measures in points.
        screen_size = (round(screen.width * scale), round(screen.height * scale))
        return Window(
            _size_for_steps(_MIN_SIZE_STEPS)
            if arcade.headless
            else initial_window_size(screen_size),
            title,
        )
    except Exception as error:  # Each platform's driver has exceptions of its own.
        display = f' on display "{os.environ.get("DISPLAY")}"' if on_linux else ""
        cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise InputError(
            f"cannot open a window{display}: {cause}. `play` needs a display with OpenGL 3.3; "
            f"{_NO_WINDOW_HINT}"
        ) from error


def initial_window_size(screen_size: tuple[int, int]) -> tuple[int, int]:
    """Returns the window's initial size in real pixels.

    A dense screen therefore gets a larger window, at a larger whole zoom.
    """
    room = min(side / step for side, step in zip(screen_size, _SIZE_STEP, strict=True))
    width, height = _size_for_steps(max(int(room * _MAX_SCREEN_SHARE), _MIN_SIZE_STEPS))
    return min(width, screen_size[0]), min(height, screen_size[1])


def _size_for_steps(steps: int) -> tuple[int, int]:
    return _SIZE_STEP[0] * steps, _SIZE_STEP[1] * steps


@contextmanager
def catch_interrupts() -> Iterator[list[int]]:
    """Catches Ctrl-C, signals and a closing console, and yields the list of caught signals.

    Each ends the window's loop between frames, so that no beat is left half run. The caller saves
    the game before it leaves the block.
    """
    caught: list[int] = []

    def exit_if_caught(_elapsed_seconds: float) -> None:
        if caught:
            arcade.exit()

    before = [signal.signal(each, lambda number, _: caught.append(number)) for each in _SIGNALS]
    arcade.schedule(exit_if_caught, _POLL_SECONDS)
    saved = Event()
    _listen_to_console(console_handler(caught, saved))
    try:
        yield caught
    finally:
        saved.set()
        arcade.unschedule(exit_if_caught)
        for each, handler in zip(_SIGNALS, before, strict=True):
            signal.signal(each, handler)


def console_handler(caught: list[int], saved: Event) -> Callable[[int], bool]:
    """Returns a handler that makes a closing Windows console wait until `saved` is set.

    Windows calls it on a thread of its own, and ends the process when it returns.
    """

    def handle(event: int) -> bool:
        if event not in _CONSOLE_CLOSE_EVENTS:
            return False
        caught.append(signal.SIGTERM)
        saved.wait(_CONSOLE_GRACE_SECONDS)
        return True

    return handle


@cache  # It keeps the callback alive, as Windows holds only its address.
def _listen_to_console(handler: Callable[[int], bool]) -> object:
    callback = None
    if sys.platform == "win32":
        callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, True)
    return callback


def call_before_termination(save: Callable[[], None]) -> None:
    """Has macOS call `save` on Cmd+Q, the Dock's Quit or a logout, which skip all clean-up."""
    if sys.platform == "darwin":
        _before_termination[:] = [save]
        _observe_termination()


@cache  # An Objective-C class can be defined only once.
def _observe_termination() -> object:
    cocoapy = import_module("pyglet.libs.darwin.cocoapy")
    subclass = cocoapy.ObjCSubclass("NSObject", "RhythmDungeonObserver")

    def terminating_(self: object, notification: object) -> None:
        for save in _before_termination:
            save()

    subclass.method("v@")(terminating_)
    observer = cocoapy.ObjCClass("RhythmDungeonObserver").alloc().init()
    cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoapy.get_selector("terminating:"),
        cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
    return subclass, observer
