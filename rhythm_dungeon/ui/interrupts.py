"""Ctrl-C and a request to end, taken between frames so that no beat is left half run."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import arcade

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_LOOK_EVERY_SECONDS = 0.05


@contextmanager
def interrupts_noted() -> Iterator[list[int]]:
    """Each ends the window's loop, and is added to the list."""
    caught: list[int] = []

    def look(_elapsed_seconds: float) -> None:
        if caught:
            arcade.exit()

    before = [signal.signal(each, lambda number, _: caught.append(number)) for each in _SIGNALS]
    arcade.schedule(look, _LOOK_EVERY_SECONDS)
    try:
        yield caught
    finally:
        arcade.unschedule(look)
        for each, handler in zip(_SIGNALS, before, strict=True):
            signal.signal(each, handler)
