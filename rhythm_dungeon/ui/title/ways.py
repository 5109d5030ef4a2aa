from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.game.journey.terms import Terms


@dataclass(frozen=True)
class Ways:
    """The games to which the title screen leads."""

    run: Callable[[Terms], None]
    resume: Callable[[Path], None]
    level: Callable[[Path, Terms], None]
    replay: Callable[[Path], None]
    unsaved: Callable[[], None] | None = None
    """Goes on with a run for which the disk had no room."""
