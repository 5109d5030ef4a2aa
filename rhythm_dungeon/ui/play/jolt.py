from collections.abc import Mapping
from dataclasses import dataclass, field

from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.drawing.palette import Colour


@dataclass(frozen=True)
class Jolt:
    """What the cues of the moment do to the rest of the picture."""

    shake_tiles: Spot = (0, 0)
    glare: Colour | None = None
    """Over the window's edges."""
    flashes: Mapping[int, Colour] = field(default_factory=dict)
    """By character."""
    stopped_at: Mapping[int, float] = field(default_factory=dict)
    """By character: the position at which a hit-stop holds its picture."""
