"""Cues can shake the view, flash a character, tint the window's edges and cause a hit-stop."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.feedback.cues import COLOURS, PlacedCue

SHAKE_BEATS = 0.6
"""A cue's shake and glare fade out over this many beats."""
_FLASH_BEATS = 0.25
_GLARE_STRENGTH = 0.55
_SHAKES_PER_BEAT = (7, 9.5)


@dataclass(frozen=True)
class ScreenShake:
    """A screen shake holds the shake, glare, flashes and hit-stops of the cues that are playing."""

    shake_tiles: TilePoint = (0, 0)
    glare: Colour | None = None
    """This colour is drawn over the window's edges."""
    flashes: Mapping[int, Colour] = field(default_factory=dict)
    """These are the colours that characters flash, keyed by character id."""
    stopped_at: Mapping[int, float] = field(default_factory=dict)
    """A hit-stop holds each of these characters, by id, at this time in beats."""


def affects_screen(placed: PlacedCue) -> bool:
    """Returns whether a cue has a shake, a flash, a glare or a hit-stop."""
    cue = placed.cue
    return bool(cue.shake_tiles or cue.flash or cue.glare or cue.hit_stop_beats)


def combine_screen_shake(cues_with_ages: Iterable[tuple[PlacedCue, float]]) -> ScreenShake:
    """Combines cues, given their ages in beats.

    The hardest shake wins. For a glare, a flash or a hit-stop, the first cue wins.
    """
    shake, shake_age, glare = 0.0, 0.0, None
    flashes: dict[int, Colour] = {}
    stopped_at: dict[int, float] = {}
    for placed, age in cues_with_ages:
        if age >= SHAKE_BEATS:
            continue
        cue, event, fade = placed.cue, placed.event, (1 - age / SHAKE_BEATS) ** 2
        if (tiles := cue.shake_tiles * placed.strength * fade) > shake:
            shake, shake_age = tiles, age
        if cue.glare and not glare:
            glare = faded(COLOURS[cue.glare], _GLARE_STRENGTH * placed.strength * fade)
        if cue.flash and age < _FLASH_BEATS:
            flashes.setdefault(event.who, faded(COLOURS[cue.flash], 2 - 2 * age / _FLASH_BEATS))
        if age < cue.hit_stop_beats:
            for who in (event.who, event.who if event.by is None else event.by):
                stopped_at.setdefault(who, placed.position)
    across, down = (shake * math.cos(math.tau * rate * shake_age) for rate in _SHAKES_PER_BEAT)
    return ScreenShake((across, down), glare, flashes, stopped_at)
