"""Words that float up from an event, clear of each other and of the hero."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.drawing.lettering import legible
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.feedback.effect import COLOURS, Effect

_MOST_LETTERS = 40
_ABOVE_TILES, _RISE_TILES = 0.9, 0.5
_HEAD_TILES = 0.45
"""How far the hero stands out above its tile."""


class _Space(NamedTuple):
    """In tiles."""

    middle: float
    top: float
    width: float
    height: float

    def meets(self, other: "_Space") -> bool:
        beside = 2 * abs(self.middle - other.middle) >= self.width + other.width
        return not beside and -self.height < self.top - other.top < other.height


@lru_cache(maxsize=256)
def words_of(pattern: str, name: str | None, amount: int | None) -> str:
    """Nothing, if the event lacks what they ask for."""
    for field, value in (("{amount}", amount), ("{name}", name and name.replace("_", " "))):
        if field in pattern and not value:
            return ""
        pattern = pattern.replace(field, str(value))
    return legible(pattern[:1].upper() + pattern[1:_MOST_LETTERS])


def draw_words(brush: Brush, said: Iterable[tuple[str, Effect, float]], hero: Spot) -> None:
    """Each has its progress from 0 to 1. The first keep their places, and later ones go above."""
    taken = [_Space(hero[0], hero[1] - _HEAD_TILES, 1, 1 + _HEAD_TILES)]
    zoom, side = brush.camera.zoom, brush.camera.tile_pixels
    for words, effect, progress in said:
        (x, y), (width, height) = effect.spot, brush.canvas.text.measure(words, zoom)
        top = y - _ABOVE_TILES - _RISE_TILES * (1 - (1 - progress) ** 3)
        space = _Space(x, top, width / side, height / side)
        for other in sorted(taken, key=lambda each: -each.top):
            if space.meets(other):
                space = space._replace(top=other.top - space.height)
        taken.append(space)
        brush.say(words, (x, space.top), faded(COLOURS[effect.cue.colour], 4 * (1 - progress)))
