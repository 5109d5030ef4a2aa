import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.feedback.cues import COLOURS, Effect

JOLT_BEATS = 0.6
_FLASH_BEATS = 0.25
_GLARE_STRENGTH = 0.55
_SHAKES_PER_BEAT = (7, 9.5)


@dataclass(frozen=True)
class ScreenShake:
    """What the cues of the moment do to the rest of the picture."""

    shake_tiles: TilePoint = (0, 0)
    glare: Colour | None = None
    """Over the window's edges."""
    flashes: Mapping[int, Colour] = field(default_factory=dict)
    """By character."""
    stopped_at: Mapping[int, float] = field(default_factory=dict)
    """By character: the position at which a hit-stop holds its picture."""


def jolts(effect: Effect) -> bool:
    cue = effect.cue
    return bool(cue.shake_tiles or cue.flash or cue.glare or cue.hit_stop_beats)


def screen_shake_of(aged: Iterable[tuple[Effect, float]]) -> ScreenShake:
    """Each effect has its age in beats. The hardest shake wins, and otherwise the first."""
    shake, shake_age, glare = 0.0, 0.0, None
    flashes: dict[int, Colour] = {}
    stopped_at: dict[int, float] = {}
    for effect, age in aged:
        if age >= JOLT_BEATS:
            continue
        cue, event, left = effect.cue, effect.event, (1 - age / JOLT_BEATS) ** 2
        if (tiles := cue.shake_tiles * effect.strength * left) > shake:
            shake, shake_age = tiles, age
        if cue.glare and not glare:
            glare = faded(COLOURS[cue.glare], _GLARE_STRENGTH * effect.strength * left)
        if cue.flash and age < _FLASH_BEATS:
            flashes.setdefault(event.who, faded(COLOURS[cue.flash], 2 - 2 * age / _FLASH_BEATS))
        if age < cue.hit_stop_beats:
            for who in (event.who, event.who if event.by is None else event.by):
                stopped_at.setdefault(who, effect.position)
    across, down = (shake * math.cos(math.tau * rate * shake_age) for rate in _SHAKES_PER_BEAT)
    return ScreenShake((across, down), glare, flashes, stopped_at)
