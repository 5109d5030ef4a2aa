"""A cue's strip, and the sign over its character's head."""

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile, toward
from rhythm_dungeon.ui.drawing.palette import WHITE, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import overhead
from rhythm_dungeon.ui.play.feedback.effect import Effect
from rhythm_dungeon.ui.play.figures import Figure
from rhythm_dungeon.ui.play.signals import DEGREES

_SPRING_TILES, _SPRING_BEATS = 0.3, 0.25


def strip_named(picture: str) -> str:
    return picture if picture.startswith("things/") else f"signals/{picture}"


def draw_picture(
    brush: Brush, strip: str, effect: Effect, progress: float, doer: Figure | None
) -> None:
    cue, put, box = effect.cue, brush.canvas.put, brush.camera.box
    texture, size = brush.art.picture(strip, progress), cue.picture_tiles
    colour = faded(WHITE, 3 * (1 - progress)) if cue.rise_tiles else WHITE
    back, lift = (size - 1) / 2, cue.rise_tiles * progress
    degrees = DEGREES[effect.direction] if cue.turned else 0
    if not effect.tiles:
        put(
            texture,
            box((effect.spot[0] - back, effect.spot[1] - back - lift), size),
            colour,
            degrees,
        )
    for tile in effect.tiles:
        if cue.turned and doer:
            degrees = DEGREES[_outward(doer, tile, effect.direction)]
        put(texture, box((tile[0] - back, tile[1] - back - lift), size), colour, degrees)


def draw_sign(brush: Brush, strip: str, figure: Figure, age_beats: float) -> None:
    spring = _SPRING_TILES * max(0, 1 - age_beats / _SPRING_BEATS) ** 2
    overhead(brush, strip, figure, age_beats % 1, spring)


def _outward(doer: Figure, tile: Tile, facing: Direction) -> Direction:
    """A blow that goes beside or behind its dealer points away from it."""
    (x, y), (dx, dy) = doer.spot, OFFSETS[facing]
    beside = (tile[0] - round(x)) * dx + (tile[1] - round(y)) * dy <= 0
    return toward((round(x), round(y)), doer.size, tile) if beside else facing
