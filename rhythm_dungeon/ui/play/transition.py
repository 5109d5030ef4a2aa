"""The dark that closes on the hero at the stairs, and opens again on the next floor."""

import math

from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import INK

_EDGE = 0.35
"""The share of the way to the window's corner over which the squares grow."""


def draw_iris(canvas: Canvas, camera: Camera, closed: float) -> None:
    (x, y), side, zoom = camera.middle, camera.tile_pixels, camera.zoom
    reach = math.hypot(*camera.window_size) / 2 / side + 1
    for tile in camera.squares():
        out = math.hypot(tile[0] + 0.5 - x, tile[1] + 0.5 - y) / reach
        grown = min((closed * (1 + _EDGE) - (1 - out)) / _EDGE, 1)
        if grown > 0:
            (left, top, _, _), gap = camera.box(tile), round(side * (1 - grown) / 2 / zoom) * zoom
            canvas.fill((left + gap, top + gap, side - 2 * gap, side - 2 * gap), INK)
