"""Draws the characters, and the state that each is in."""

import math
from collections.abc import Sequence

from rhythm_dungeon.engine.basics.tiles import OFFSETS
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Stance
from rhythm_dungeon.ui.drawing.palette import INK, RED, STONE
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.figures import Figure, Pose
from rhythm_dungeon.ui.play.signals import missile_picture

_CELL_TILES = 1.5
"""A sheet's cell is half as large again as the body that stands at the bottom of it."""
_MOST_PIPS = 8
_OVERHEAD = {
    Stance.STAGGERED: "signals/stagger",
    Stance.DOZING: "signals/doze",
    Stance.INVULNERABLE: "signals/shield",
}


def draw_figures(brush: Brush, figures: Sequence[Figure], dance: float) -> None:
    """`dance` is how far through its beat the music is."""
    for figure in figures:
        brush.stamp("signals/shadow", figure.spot, tiles=figure.size)
    for figure in sorted(figures, key=lambda figure: (figure.spot[1] + figure.size, figure.id)):
        frame = 1 if figure.pose is Pose.DEATH else int(dance >= 0.5)
        sheet = _sheet(brush, figure)
        texture = brush.art.character(sheet, figure.pose, figure.facing, frame, figure.flash)
        (x, y), spare = figure.spot, figure.size * (_CELL_TILES - 1)
        corner = (x - spare / 2, y - spare - figure.lift_tiles)
        brush.canvas.put(texture, brush.camera.box(corner, figure.size * _CELL_TILES))
        if figure.carrying:
            overhead(brush, missile_picture(figure.carrying, brush), figure)


def draw_state(brush: Brush, figure: Figure, body: Body, dance: float) -> None:
    if body.health < body.full_health and not body.traits.boss:
        _draw_health(brush, figure, body)
    (x, y), middle = figure.spot, (figure.size - 1) / 2
    if body.stance is Stance.GUARDING:
        (dx, dy), out = OFFSETS[figure.facing], figure.size / 2
        brush.stamp("signals/shield", (x + middle + dx * out, y + middle + dy * out))
    elif body.stance is Stance.BUBBLED:
        brush.stamp(
            "signals/bubble", (x - figure.size / 2, y - figure.size * 0.6), tiles=2 * figure.size
        )
    elif body.stance in _OVERHEAD:
        overhead(brush, _OVERHEAD[body.stance], figure, dance)
    elif body.awareness is Awareness.SUSPICIOUS:
        overhead(brush, "signals/suspicious", figure)


def overhead(brush: Brush, name: str, figure: Figure, progress: float = 0, drop: float = 0) -> None:
    (x, y), height = figure.spot, 0.8 + 0.3 * figure.size + figure.lift_tiles
    brush.stamp(name, (x + (figure.size - 1) / 2, y - height + drop), progress=progress)


def _sheet(brush: Brush, figure: Figure) -> str:
    """A kind may have sheets for being disarmed, and for its later phases."""
    body, name = figure.body, figure.sprite
    if body is not None and body.disarmed:
        return brush.art.first(f"{name}_unarmed", name)
    if body is not None and body.phase > 1:
        return brush.art.first(f"{name}_enraged", name)
    return name


def _draw_health(brush: Brush, figure: Figure, body: Body) -> None:
    pips = min(body.full_health, _MOST_PIPS)
    full = math.ceil(pips * body.health / body.full_health)
    left, top, side, _ = brush.camera.box(figure.spot, figure.size)
    zoom = brush.camera.zoom
    left, top = left + (side - (3 * pips + 1) * zoom) / 2, top + side - 2 * zoom
    brush.canvas.fill((left, top, (3 * pips + 1) * zoom, 4 * zoom), INK)
    for pip in range(pips):
        box = (left + (3 * pip + 1) * zoom, top + zoom, 2 * zoom, 2 * zoom)
        brush.canvas.fill(box, RED if pip < full else STONE)
