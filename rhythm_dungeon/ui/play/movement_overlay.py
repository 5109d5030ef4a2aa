"""The F2 overlay shows a level's author what governs movement and detection, and what is linked."""

import math
from collections.abc import Container, Sequence
from itertools import pairwise

from rhythm_dungeon.engine.basics import tiles
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile, offset_to, squared_distance
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.picture.links import SIGNAL_COLOUR, TELEPORT_COLOUR, Link
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.poses import lerp_spot

_LEGEND = (
    ("Solid", palette.RED),
    ("Route", palette.CYAN),
    ("Boundary", palette.GREEN),
    ("Detection", palette.GOLD),
    ("Reserved", palette.PINK),
)
_LINK_LEGEND = (("Signal", (*SIGNAL_COLOUR, 255)), ("Teleport", (*TELEPORT_COLOUR, 255)))
_IDLE_LINK_OPACITY = 0.7
_MAX_NOTES = 40


class MovementOverlay:
    """Draws the F2 overlay: solid tiles, routes, boundaries, detection, reservations and links."""

    def __init__(self, level: Level, links: Sequence[Link], tile_canvas: TileCanvas) -> None:
        self._level, self._links = level, links
        self._legend = (*_LEGEND, *(_LINK_LEGEND if links else ()))
        self._tile_canvas = tile_canvas
        self._route_segments = [
            segment
            for route in level.routes.values()
            for segment in pairwise(route.tiles + route.tiles[:1] if route.loops else route.tiles)
        ]

    def draw(self, frame: Frame, bodies: Sequence[Body]) -> None:
        level, canvas, camera = self._level, self._tile_canvas.canvas, self._tile_canvas.camera
        in_view = Region.of(camera.squares())
        blocked = Region.of(thing.tile for thing in frame.things if thing.blocks)
        solid = in_view - (
            (in_view & level.terrain.after(frame.terrain_changes).walkable) - blocked
        )
        for tile in solid:
            canvas.fill(camera.box(tile), faded(palette.RED, 0.22))
        for area in level.boundaries.values():
            self._draw_border(area & in_view, area, palette.GREEN, inset=0)
        for area in level.detection_areas.values():
            self._draw_border(area & in_view, area, palette.GOLD, inset=2)
        for start, end in self._route_segments:
            if start in in_view:
                self._draw_segment(start, end)
        for body in bodies:
            if body.awareness is not Awareness.ALERT and body.traits.detection != "area":
                reach = _detection_range(body, in_view)
                self._draw_border(reach, reach, faded(palette.GOLD, 0.6), inset=1)
            canvas.outline(camera.box(body.next, body.size), palette.PINK, camera.zoom)
        self._draw_links(frame, in_view)
        zoom = camera.small_zoom
        left, top = 2 * camera.zoom, 60 * camera.zoom
        canvas.fill((left, top, 56 * zoom, (12 * len(self._legend) + 4) * zoom), palette.INK)
        for row, (name, colour) in enumerate(self._legend):
            at = (left + 4 * zoom, top + (1 + 12 * row) * zoom)
            canvas.text.write(name, at, zoom, colour, anchor=0)

    def _draw_links(self, frame: Frame, in_view: Region) -> None:
        """Draws the triggers' areas and the links. A link is thick and white while it signals."""
        tile_canvas, view = self._tile_canvas, self._tile_canvas.camera.view(0)
        for trigger in self._level.wiring.of("trigger"):
            self._draw_border(trigger.area & in_view, trigger.area, (*SIGNAL_COLOUR, 255), inset=1)
        notes = 0
        for link in self._links:
            (left, right), (top, bottom) = map(sorted, zip(link.start, link.end, strict=True))
            if right < view.left or left > view.right or bottom < view.top or top > view.bottom:
                continue
            is_on = link.target is not None and frame.signals.source(link.source).on
            colour = palette.CREAM if is_on else faded((*link.colour, 255), _IDLE_LINK_OPACITY)
            self._draw_arrow(link, colour, tile_canvas.camera.zoom * (1 + is_on))
            if link.note and (notes := notes + 1) <= _MAX_NOTES:
                middle = lerp_spot(link.start, link.end, 0.5)
                tile_canvas.say(link.note, middle, (*link.colour, 255), small=True)

    def _draw_arrow(self, link: Link, colour: Colour, thickness: int) -> None:
        canvas, camera = self._tile_canvas.canvas, self._tile_canvas.camera
        across, down = link.end[0] - link.start[0], link.end[1] - link.start[1]
        if steps := math.hypot(across, down):
            degrees, length = math.degrees(math.atan2(down, across)), steps * camera.tile_pixels
            left, top, side, _ = camera.box(lerp_spot(link.start, link.end, 0.5))
            box = (left + (side - length) / 2, top + (side - thickness) / 2, length, thickness)
            canvas.fill(box, colour, degrees)
            x, y = lerp_spot(link.start, link.end, 1 - 0.3 / steps)
            head = camera.box((x + 0.25, y + 0.25), 0.5)
            canvas.put(self._tile_canvas.art.picture("signals/link_arrow"), head, colour, degrees)

    def _draw_border(
        self, visible: Region, whole: Container[Tile], colour: Colour, inset: int
    ) -> None:
        """Draws a line along each edge between a tile of `visible` and a tile outside `whole`."""
        canvas, camera = self._tile_canvas.canvas, self._tile_canvas.camera
        line, gap = camera.zoom, inset * camera.zoom
        for x, y in visible:
            left, top, side, _ = camera.box((x, y))
            for dx, dy in OFFSETS.values():
                if (x + dx, y + dy) not in whole:
                    along = gap if dx + dy < 0 else side - line - gap
                    box = (left + along, top, line, side) if dx else (left, top + along, side, line)
                    canvas.fill(box, colour)

    def _draw_segment(self, start: Tile, end: Tile) -> None:
        camera = self._tile_canvas.camera
        left, top, side, _ = camera.box(min(start, end))
        centre, line = (side - camera.zoom) / 2, camera.zoom
        width, height = abs(end[0] - start[0]) * side + line, abs(end[1] - start[1]) * side + line
        self._tile_canvas.canvas.fill((left + centre, top + centre, width, height), palette.CYAN)


def _detection_range(body: Body, in_view: Region) -> Region:
    """Returns the tiles on which an enemy would notice the player, if nothing were in the way."""
    radius = body.traits.detection_radius

    def notices(tile: Tile) -> bool:
        offset = offset_to(body.tile, body.size, tile)
        near = squared_distance(body.tile, body.size, tile) <= 4 * radius**2
        return near and tiles.in_view(body.facing, offset, body.traits.view_degrees)

    return Region.of(
        filter(notices, in_view.around(body.tile, min(math.ceil(radius) + body.size, 40)))
    )
