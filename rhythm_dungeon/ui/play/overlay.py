"""The movement overlay: solid tiles, routes, boundaries, detection ranges and reservations."""

import math
from collections.abc import Container, Sequence
from itertools import pairwise

from rhythm_dungeon.engine.basics import patterns
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile, offset_to, span
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.brush import Brush

_LEGEND = (
    ("Solid", palette.RED),
    ("Route", palette.CYAN),
    ("Boundary", palette.GREEN),
    ("Detection", palette.GOLD),
    ("Reserved", palette.PINK),
)


class Overlay:
    def __init__(self, level: Level, brush: Brush) -> None:
        self._level = level
        self._brush = brush
        self._legs = [
            leg
            for route in level.routes.values()
            for leg in pairwise(route.tiles + route.tiles[:1] * route.loops)
        ]

    def draw(self, frame: Frame, bodies: Sequence[Body]) -> None:
        level, canvas, camera = self._level, self._brush.canvas, self._brush.camera
        in_view = Region.of(camera.squares())
        blocked = Region.of(thing.tile for thing in frame.things if thing.blocks)
        solid = in_view - ((in_view & level.open_tiles) - level.pits - blocked)
        for tile in solid:
            canvas.fill(camera.box(tile), faded(palette.RED, 0.22))
        for area in level.boundaries.values():
            self._fence(area & in_view, area, palette.GREEN, inset=0)
        for area in level.detection_areas.values():
            self._fence(area & in_view, area, palette.GOLD, inset=2)
        for start, end in self._legs:
            if start in in_view:
                self._leg(start, end)
        for body in bodies:
            if body.awareness is not Awareness.ALERT and body.traits.detection != "area":
                reach = _reach(body, in_view)
                self._fence(reach, reach, faded(palette.GOLD, 0.6), inset=1)
            canvas.outline(camera.box(body.next, body.size), palette.PINK, camera.zoom)
        zoom = camera.small_zoom
        left, top = 2 * camera.zoom, 60 * camera.zoom
        canvas.fill((left, top, 56 * zoom, (12 * len(_LEGEND) + 4) * zoom), palette.INK)
        for row, (name, colour) in enumerate(_LEGEND):
            at = (left + 4 * zoom, top + (1 + 12 * row) * zoom)
            canvas.text.write(name, at, zoom, colour, anchor=0)

    def _fence(self, shown: Region, whole: Container[Tile], colour: Colour, inset: int) -> None:
        """A line along each edge between a tile of the region and one outside it."""
        canvas, camera = self._brush.canvas, self._brush.camera
        line, gap = camera.zoom, inset * camera.zoom
        for x, y in shown:
            left, top, side, _ = camera.box((x, y))
            for dx, dy in OFFSETS.values():
                if (x + dx, y + dy) not in whole:
                    along = gap if dx + dy < 0 else side - line - gap
                    box = (left + along, top, line, side) if dx else (left, top + along, side, line)
                    canvas.fill(box, colour)

    def _leg(self, start: Tile, end: Tile) -> None:
        camera = self._brush.camera
        left, top, side, _ = camera.box(min(start, end))
        centre, line = (side - camera.zoom) / 2, camera.zoom
        width, height = abs(end[0] - start[0]) * side + line, abs(end[1] - start[1]) * side + line
        self._brush.canvas.fill((left + centre, top + centre, width, height), palette.CYAN)


def _reach(body: Body, in_view: Region) -> Region:
    """The tiles on which it would notice the player, if nothing were in the way."""
    radius = body.traits.detection_radius

    def notices(tile: Tile) -> bool:
        offset = offset_to(body.tile, body.size, tile)
        near = span(body.tile, body.size, tile) <= 4 * radius**2
        return near and patterns.in_view(body.facing, offset, body.traits.view_degrees)

    return Region.of(
        filter(notices, in_view.around(body.tile, min(math.ceil(radius) + body.size, 40)))
    )
