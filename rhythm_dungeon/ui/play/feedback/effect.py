from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.feedback import CueSettings, Hue
from rhythm_dungeon.engine.world.events import Event
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Spot

COLOURS: Mapping[Hue, palette.Colour] = {hue: getattr(palette, hue.name) for hue in Hue}


class Effect(NamedTuple):
    """A resolved cue, with its place and its time."""

    cue: CueSettings
    event: Event
    kind: str
    position: float
    """When it begins to show."""
    beat: int | None
    """On which it sounds. What the hero does has none, and sounds at once."""
    spot: Spot
    """Of a tile at its middle."""
    origin: Spot
    """The same, of its character."""
    tiles: Sequence[Tile]
    """Those that its blow covers, if its cue is drawn on them."""
    direction: Direction
    strength: float
    """From 0 to 1: what distance and the dark leave of its sound and its shake."""
    pan: float
    seen: bool
