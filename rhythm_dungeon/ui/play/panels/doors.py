"""Where a panel's menu can lead."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Doors:
    go_on: Callable[[], None]
    start_again: Callable[[], None]
    songs: Callable[[], None]
    devices: Callable[[], None]
    timing: Callable[[], None]
    quit: Callable[[], None]
