"""Cones show where an enemy that has not noticed the hero would do so."""

from collections.abc import Iterator, Sequence

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.senses.detection import watched_tiles
from rhythm_dungeon.engine.world.bodies import Awareness, Side
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import CREAM, faded

_EDGE = faded(CREAM, 0.55)
_LINE_TILES = 1 / 16
_DASH_TILES = 6 / 16
_MAX_NEW_CONES = 2
"""A drawn frame works out no more cones than this, so that a crowd which turns costs no frame."""

_Line = tuple[float, float, float, float]
"""A line is a thin rectangle, in tiles."""


class Cones:
    """Draws a pale hatching on the tiles that unaware enemies see, inside a thin edge.

    An enemy that senses by radius or by area needs no line of sight. Its tiles have only a dot, and
    a dashed edge.
    """

    def __init__(self, level: Level, tile_canvas: TileCanvas) -> None:
        self._terrain, self._tile_canvas = level.terrain, tile_canvas
        self._areas = {
            each.id: level.detection_areas[area]
            for each in level.placements
            if (area := each.links.detection_area) is not None
        }
        self._made_for: tuple[object, ...] = ()
        self._surroundings: tuple[object, ...] = ()
        self._air: set[Tile] = set()
        self._watched: dict[int, tuple[tuple[object, ...], set[Tile]]] = {}
        """This maps an enemy's id to what its cone was worked out from, and the cone's tiles."""
        self._seen: set[Tile] = set()
        self._sensed: set[Tile] = set()
        self._lines: list[_Line] = []

    def draw(self, frame: Frame, bodies: Sequence[Body], things: list[Thing]) -> None:
        """Draws the cones of `bodies`. `things` are those in the camera's area."""
        unaware = (body for body in bodies if body.awareness is not Awareness.ALERT)
        watchers = [body for body in unaware if body.traits.side is Side.FOE]
        if not watchers:
            return
        self._terrain = self._terrain.after(frame.terrain_changes)
        key = (watchers, things, self._tile_canvas.camera.area, self._terrain.transparent)
        if key != self._made_for and self._update(watchers, things):
            self._made_for = key
            self._join(watchers)
        canvas, art = self._tile_canvas.canvas, self._tile_canvas.art
        left, top, side, _ = self._tile_canvas.camera.box((0, 0))
        for name, tiles in (("signals/cone", self._seen), ("signals/sensed", self._sensed)):
            texture = art.picture(name)
            for x, y in tiles:
                canvas.put(texture, (left + x * side, top + y * side, side, side))
        for across, down, width, height in self._lines:
            box = (left + across * side, top + down * side, width * side, height * side)
            canvas.fill(box, _EDGE)

    def _update(self, watchers: Sequence[Body], things: Sequence[Thing]) -> bool:
        """Works out some of the cones that have changed, and returns whether none is left."""
        area = self._tile_canvas.camera.area
        blocked = {thing.tile for thing in things if thing.blocks and thing.role is not Role.GATE}
        if (area, blocked, self._terrain.transparent) != self._surroundings:
            self._surroundings, self._watched = (area, blocked, self._terrain.transparent), {}
            self._air = set(area.region() & self._terrain.transparent) - blocked
        made = 0
        for body in watchers:
            key = (body.tile, body.facing, body.size, body.traits)
            if body.id not in self._watched or self._watched[body.id][0] != key:
                if made == _MAX_NEW_CONES:
                    return False
                made += 1
                self._watched[body.id] = (key, self._tiles_watched_by(body))
        return True

    def _tiles_watched_by(self, body: Body) -> set[Tile]:
        if body.traits.detection == "area" and body.id in self._areas:
            return {tile for tile in self._air if tile in self._areas[body.id]}
        return self._air.intersection(watched_tiles(body, self._air))

    def _join(self, watchers: Sequence[Body]) -> None:
        """Joins the cones into one shape, so that those which overlap are no bolder."""
        seen, sensed = set[Tile](), set[Tile]()
        for body in watchers:
            (seen if body.traits.detection == "sight" else sensed).update(self._watched[body.id][1])
        self._seen, self._sensed = seen, sensed - seen
        dashes = self._edges(self._sensed, sensed | seen, _DASH_TILES)
        self._lines = [*self._edges(seen, seen, 1), *dashes]

    def _edges(self, tiles: set[Tile], whole: set[Tile], length: float) -> Iterator[_Line]:
        """Yields a line on each side of `tiles` where `whole` gives way to open floor."""
        outside, gap = self._air - whole, (1 - length) / 2
        for dx, dy in OFFSETS.values():
            far = (1 - _LINE_TILES) * (dx + dy > 0)
            for x, y in tiles:
                if (x + dx, y + dy) not in outside:
                    continue
                if dx:
                    yield x + far, y + gap, _LINE_TILES, length
                else:
                    yield x + gap, y + far, length, _LINE_TILES
