"""Draws the characters, and what they are about to do."""

import math
from collections.abc import Sequence

from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, Direction
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.ui.drawing.palette import CREAM, INK, ORANGE, RED, STONE, WHITE, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.figures import Figure, Pose

DEGREES = {Direction.RIGHT: 0, Direction.DOWN: 90, Direction.LEFT: 180, Direction.UP: 270}
_CELL_TILES = 1.5
"""A sheet's cell is half as large again as the body that stands at the bottom of it."""
_MOST_PIPS = 8


def draw_marks(brush: Brush, marks: Sequence[Mark], over_bodies: bool = False) -> None:
    """Each is drawn twice, as whoever stands on a mark would otherwise hide it."""
    soonest: dict[tuple[int, int], int] = {}
    for mark in marks:
        soonest[mark.tile] = min(mark.in_beats, soonest.get(mark.tile, mark.in_beats))
    for tile, in_beats in soonest.items():
        if brush.camera.sees(tile):
            name = "signals/mark" if in_beats == 1 else "signals/mark_later"
            colour = RED if in_beats == 1 else ORANGE
            if over_bodies:
                left, top, side, _ = brush.camera.box(tile)
                line = brush.camera.zoom
                box = (left - line, top - line, side + 2 * line, side + 2 * line)
                brush.canvas.outline(box, colour, line)
                brush.stamp(name, tile, faded(WHITE, 0.4))
            else:
                brush.canvas.fill(brush.camera.box(tile), faded(colour, 0.3))
                brush.stamp(name, tile)
            if over_bodies and in_beats > 1:
                brush.say(str(in_beats), (tile[0] + 0.38, tile[1] + 0.55), CREAM)


def draw_figures(brush: Brush, figures: Sequence[Figure], dance: float) -> None:
    """`dance` is how far through its beat the music is."""
    for figure in figures:
        brush.stamp("signals/shadow", figure.spot, tiles=figure.size)
    for figure in sorted(figures, key=lambda figure: (figure.spot[1] + figure.size, figure.id)):
        frame = 1 if figure.pose is Pose.DEATH else int(dance >= 0.5)
        texture = brush.art.character(
            figure.sprite, figure.pose, figure.facing, frame, figure.flash
        )
        (x, y), spare = figure.spot, figure.size * (_CELL_TILES - 1)
        corner = (x - spare / 2, y - spare - figure.lift_tiles)
        brush.canvas.put(texture, brush.camera.box(corner, figure.size * _CELL_TILES))


def draw_intents(brush: Brush, figures: Sequence[Figure], heard: Frame, position: float) -> None:
    """An arrow on the tile that each enemy has reserved, until it lands there."""
    for figure in figures:
        body = figure.body
        if body is None:
            continue
        if body.health < body.traits.full_health:
            _draw_health(brush, figure, body)
        if body.next != body.tile and position < heard.beat + 1:
            dx, dy = body.next[0] - body.tile[0], body.next[1] - body.tile[1]
            middle, out = (body.size - 1) / 2, body.size / 2 + 0.3
            spot = (body.tile[0] + middle + dx * out, body.tile[1] + middle + dy * out)
            brush.stamp("signals/arrow", spot, degrees=DEGREES[DIRECTIONS[dx, dy]])


def _draw_health(brush: Brush, figure: Figure, body: Body) -> None:
    pips = min(body.traits.full_health, _MOST_PIPS)
    full = math.ceil(pips * body.health / body.traits.full_health)
    left, top, side, _ = brush.camera.box(figure.spot, figure.size)
    zoom = brush.camera.zoom
    left, top = left + (side - (3 * pips + 1) * zoom) / 2, top + side - 2 * zoom
    brush.canvas.fill((left, top, (3 * pips + 1) * zoom, 4 * zoom), INK)
    for pip in range(pips):
        box = (left + (3 * pip + 1) * zoom, top + zoom, 2 * zoom, 2 * zoom)
        brush.canvas.fill(box, RED if pip < full else STONE)
