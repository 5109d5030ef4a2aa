"""A particle is nowhere but in its burst's age, so a pause or a replay needs no more."""

import math
from collections.abc import Sequence
from functools import lru_cache

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction
from rhythm_dungeon.engine.definitions.feedback import ParticlesSettings
from rhythm_dungeon.ui.drawing.art import ART_PIXELS
from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.feedback.effect import COLOURS, Effect

_VARIANTS = 8
_FLOWN = 0.75
"""Of its reach. It is never nearer the middle than the rest, or a burst would hide a face."""
_GOLDEN, _SILVER = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1
"""Their multiples scatter more evenly than chance does."""


def draw_burst(
    brush: Brush, burst: ParticlesSettings, strip: str, effect: Effect, age_beats: float
) -> None:
    variant = (effect.event.who + round(effect.position)) % _VARIANTS
    flights = _flights(burst.count, burst.spread_degrees, effect.direction, variant)
    origins: Sequence[Spot] = effect.tiles or (effect.spot,)
    stride = max(1, len(origins) / burst.count)
    picture, put, colour = brush.art.picture, brush.canvas.put, COLOURS[burst.colour]
    (left, top, side, _), zoom = brush.camera.box((0, 0)), brush.camera.zoom
    reach, rise, hop, gather = burst.reach_tiles, burst.rise_tiles, burst.hop_tiles, burst.gather
    elapsed, top = age_beats / burst.beats, top - round(burst.height_tiles * ART_PIXELS) * zoom
    for number, (across, down, life) in enumerate(flights):
        if (progress := elapsed / life) < 1:
            x, y = origins[int(number * stride) % len(origins)]
            out = reach * (1 - _FLOWN * (progress if gather else (1 - progress) ** 3))
            x += across * out
            y += down * out - progress * (rise + 4 * hop * (1 - progress))
            x, y = left + round(x * ART_PIXELS) * zoom, top + round(y * ART_PIXELS) * zoom
            put(picture(strip, progress), (x, y, side, side), colour)


@lru_cache(maxsize=1024)
def _flights(
    count: int, spread_degrees: int, direction: Direction, variant: int
) -> tuple[tuple[float, float, float], ...]:
    """Where each ends, as a share of the reach, and its share of the burst's life."""
    heading = math.atan2(*reversed(OFFSETS[direction]))
    flights = []
    for number in range(count):
        far, late = ((number + 1) * (variant + 1) * step % 1 for step in (_GOLDEN, _SILVER))
        radians = heading + math.radians(spread_degrees) * ((number + late) / count - 0.5)
        reach = 0.5 + 0.5 * far
        flights.append((reach * math.cos(radians), reach * math.sin(radians), 0.6 + 0.4 * late))
    return tuple(flights)
