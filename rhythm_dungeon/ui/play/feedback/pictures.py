"""A cue's strip, and the sign over its character's head."""

import math

from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.drawing.palette import WHITE, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import overhead
from rhythm_dungeon.ui.play.feedback.effect import Effect
from rhythm_dungeon.ui.play.figures import Figure
from rhythm_dungeon.ui.play.signals import DEGREES

_SPRING_TILES, _SPRING_BEATS = 0.3, 0.25
_TURN_DEGREES = 45
"""Pixel art survives no finer turn."""


def strip_named(picture: str) -> str:
    return picture if picture.startswith("things/") else f"signals/{picture}"


def draw_picture(brush: Brush, strip: str, effect: Effect, progress: float) -> None:
    cue, put, box = effect.cue, brush.canvas.put, brush.camera.box
    texture, size, turned = brush.art.picture(strip, progress), cue.picture_tiles, cue.turned
    colour = faded(WHITE, 3 * (1 - progress)) if cue.rise_tiles else WHITE
    left = (size - 1) / 2
    up = left + cue.rise_tiles * progress
    for spot in effect.tiles or (effect.spot,):
        degrees = _outward_degrees(effect, spot) if turned else 0
        put(texture, box((spot[0] - left, spot[1] - up), size), colour, degrees)


def draw_sign(brush: Brush, strip: str, figure: Figure, age_beats: float) -> None:
    spring = _SPRING_TILES * max(0, 1 - age_beats / _SPRING_BEATS) ** 2
    overhead(brush, strip, figure, age_beats % 1, spring)


def _outward_degrees(effect: Effect, spot: Spot) -> float:
    """Away from its character, so that the arcs of a wide blow make one curve."""
    across, down = spot[0] - effect.origin[0], spot[1] - effect.origin[1]
    if not (across or down):
        return DEGREES[effect.direction]
    return _TURN_DEGREES * round(math.degrees(math.atan2(down, across)) / _TURN_DEGREES)
