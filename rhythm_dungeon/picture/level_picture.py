"""This module draws a whole level as one picture, with or without its routes and areas."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from rhythm_dungeon.content.feedback import with_inherited_sprites
from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.tiled.model import MapTile, TiledMap, TileLayer
from rhythm_dungeon.content.tiled.shapes import MapPoint
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role, Route
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.world.signal_state import Signals
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.picture.ground import ground_sprites, whole_map
from rhythm_dungeon.picture.layers import draw_clipped, keys_in, plain_font
from rhythm_dungeon.picture.level_art import (
    DEGREES,
    level_map_picture,
    thing_sprite,
    trap_sprite,
    ware_sprite,
)
from rhythm_dungeon.picture.links import SIGNAL_COLOUR, TELEPORT_COLOUR, Link, level_links
from rhythm_dungeon.picture.lookalikes import Lookalikes
from rhythm_dungeon.picture.machine_art import MACHINES, lamp_sprite, lamps, machine_sprite
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from rhythm_dungeon.picture.sprite_sheets import read_sheet

MAX_PICTURE_PIXELS = 16384 * 16384
NIGHT = (23, 20, 37, 255)

Rgb = tuple[int, int, int]

COLOURS: Mapping[str, Rgb] = {
    "Solid": (242, 53, 63),
    "Route": (111, 227, 245),
    "Boundary": (112, 218, 84),
    "Detection": (255, 203, 61),
    "Group": (166, 161, 255),
    "Spawner": (224, 102, 212),
    "Signal": SIGNAL_COLOUR,
    "Teleport": TELEPORT_COLOUR,
}
_TILE_PIXELS = 32
_MAX_SIDE_PIXELS = 4096
_LEGEND_PIXELS = (800, 28)
_MIN_LABELLED_PIXELS = 24
_NOTE_GAP_TILES = 1.5


def tiles_picture(tiled: TiledMap) -> Image.Image:
    """Draws only a map's visible tile layers, as Tiled exports them."""
    if any(tile.cut is None for tile in _visible_tiles(tiled)) and tiled.faults:
        raise InputError(*tiled.faults)
    picture = MapPicture(tiled)
    box = picture.whole_box
    check_size(tiled, box.width, box.height)
    whole = Image.new("RGBA", box[2:])
    plane = Plane([each for each in picture.painters if isinstance(each.layer, TileLayer)])
    for down, band in plane.bands(box):
        whole.paste(band, (0, down))
    return whole


def level_picture(loaded: LoadedLevel, tile_pixels: int) -> Image.Image:
    """Draws a level as it is before the first beat. The picture's top-left tile is the map's."""
    tiled, picture = loaded.tiled, level_map_picture(loaded)
    size = tiled.size[0] * tile_pixels, tiled.size[1] * tile_pixels
    check_size(tiled, *size)
    whole = Image.new("RGBA", size, (*(tiled.background or NIGHT)[:3], 255))
    _draw_planes(whole, picture, picture.below, tile_pixels)
    _draw_lookalikes(whole, loaded, picture, tile_pixels)
    _SpritePainter(whole, loaded, tile_pixels).draw()
    _draw_planes(whole, picture, picture.above, tile_pixels)
    return whole


def check_size(tiled: TiledMap, width: int, height: int) -> None:
    """Raises InputError if a map's picture would have too many pixels."""
    if width * height > MAX_PICTURE_PIXELS:
        raise InputError(
            f"{display_path(tiled.path)}: its picture would be {width:,} by {height:,} pixels, "
            f"more than the limit of {MAX_PICTURE_PIXELS:,}"
        )


def _visible_tiles(tiled: TiledMap) -> Iterator[MapTile]:
    for layer in tiled.tile_layers:
        if layer.look.visible:
            yield from (tiled.tiles[key] for key in keys_in(layer.cells))


def scale_image(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Resizes an image, averaging pixels when it shrinks and keeping them sharp when it grows."""
    smaller = size[0] < image.width
    return image.resize(size, Image.Resampling.BOX if smaller else Image.Resampling.NEAREST)


def first_strip_frame(strip_file: Path, side: int) -> Image.Image:
    """Returns the first frame of a strip, scaled to a square of `side` pixels."""
    strip = read_image(strip_file)
    return scale_image(strip.crop((0, 0, min(strip.size), min(strip.size))), (side, side))


def _draw_planes(
    whole: Image.Image, picture: MapPicture, planes: Sequence[Plane], tile_pixels: int
) -> None:
    if not planes:
        return
    own_pixels = picture.tiled.tile_size[1]
    together = Plane(
        [painter for plane in planes if plane.is_shown(()) for painter in plane.painters]
    )
    for down, band in together.bands(picture.grid_box, own_pixels):
        size = whole.width, band.height // own_pixels * tile_pixels
        whole.alpha_composite(scale_image(band, size), (0, down // own_pixels * tile_pixels))


def _draw_lookalikes(
    whole: Image.Image, loaded: LoadedLevel, picture: MapPicture, tile_pixels: int
) -> None:
    """Draws the cracked walls as walls. Secret rooms stay open, as this picture is the author's."""
    lookalikes, terrain, (left, top) = (
        Lookalikes(loaded, picture),
        loaded.level.terrain,
        loaded.tiled.corner,
    )
    for (x, y), source in lookalikes.within(whole_map(terrain), terrain, ()).items():
        image = lookalikes.picture_of(source, (loaded.tiled.background or NIGHT)[:3])
        image = scale_image(image, (tile_pixels, tile_pixels))
        draw_clipped(whole, image, (x - left) * tile_pixels, (y - top) * tile_pixels)


class _SpritePainter:
    """Draws a level's things and characters over its picture."""

    def __init__(self, whole: Image.Image, loaded: LoadedLevel, tile_pixels: int) -> None:
        self._whole, self._loaded, self._tile_pixels = whole, loaded, tile_pixels
        self._sprites = with_inherited_sprites(loaded.packs.sprites(), loaded.library.vocabulary)
        self._still, self._figure = cache(self._cut_still), cache(self._cut_figure)

    def draw(self) -> None:
        loaded, level = self._loaded, self._loaded.level
        for name, tile in ground_sprites(
            loaded, whole_map(level.terrain), level.terrain, 0, self._choose_sprite
        ):
            self._draw_sprite(self._still(name), tile, 1)
        self._draw_machines()
        for trap in level.traps:
            self._draw_sprite(
                self._still(trap_sprite(trap.kind, self._choose_sprite)), trap.tile, 1
            )
            if not Signals().is_active(level.wiring, trap.id):
                self._draw_sprite(self._still("things/trap_shutter"), trap.tile, 1)
        things = (thing for thing in level.things if thing.role not in MACHINES)
        for thing in (t for t in things if not t.is_in_picture):
            self._draw_sprite(self._still(thing_sprite(thing, self._choose_sprite)), thing.tile, 1)
            if thing.role is Role.SHOP and thing.item:
                self._draw_sprite(
                    self._still(ware_sprite(thing.item, self._choose_sprite)), thing.tile, 1
                )
        bodies = [(level.start, loaded.rules.hero_sprite, Direction.DOWN, 1)]
        for placed in (*level.placements, *level.hidden):
            kind = loaded.rules.enemies[definition_name(placed.kind, placed.variant)]
            bodies.append((placed.tile, kind.sprite, kind.facing, kind.size))
        for tile, sprite, facing, size in sorted(bodies, key=lambda body: body[0][1] + body[3]):
            self._draw_sprite(
                self._figure(self._choose_sprite(sprite, "cultist"), facing, size), tile, size
            )

    def _draw_machines(self) -> None:
        level, unsignalled = self._loaded.level, Signals()
        for tile, belt in level.conveyors.items():
            state = "ready" if unsignalled.is_active(level.wiring, belt.id) else "stopped"
            picture = self._still(f"things/conveyor_{state}").rotate(-DEGREES[belt.facing])
            self._draw_sprite(picture, tile, 1)
        machines = (thing for thing in level.things if thing.role in MACHINES)
        for thing in sorted(machines, key=lambda thing: thing.blocks):
            self._draw_sprite(self._still(machine_sprite(thing, level)), thing.tile, 1)
        for tile in level.teleporters:
            self._draw_sprite(self._still("things/teleporter_glow"), tile, 1)
        for lamp in lamps(level):
            is_lit = unsignalled.is_active(level.wiring, lamp.id)
            self._draw_sprite(self._still(lamp_sprite(is_lit)), lamp.tile, 1)

    def _draw_sprite(self, image: Image.Image, tile: Tile, size: int) -> None:
        (left, top), side = self._loaded.tiled.corner, self._tile_pixels
        x = (tile[0] - left) * side + (size * side - image.width) // 2
        draw_clipped(self._whole, image, x, (tile[1] - top + size) * side - image.height)

    def _choose_sprite(self, name: str, otherwise: str) -> str:
        return name if name in self._sprites else otherwise

    def _cut_still(self, name: str) -> Image.Image:
        return first_strip_frame(self._sprites[name], self._tile_pixels)

    def _cut_figure(self, name: str, facing: Direction, size: int) -> Image.Image:
        side = max(1, self._tile_pixels * size * 3 // 2)
        return scale_image(read_sheet(self._sprites[name]).frame("idle", facing), (side, side))


def annotated_picture(loaded: LoadedLevel) -> Image.Image:
    """Draws a level with its routes, areas, detection ranges and links, and a legend."""
    own = loaded.tiled.tile_size[0]
    crisp = min(own * math.ceil(_TILE_PIXELS / own), 2 * _TILE_PIXELS)
    side = max(1, min(crisp, _MAX_SIDE_PIXELS // max(loaded.tiled.size)))
    picture = level_picture(loaded, side)
    _Annotator(picture, loaded, side).draw()
    return _with_legend(picture)


class _Annotator:
    """Draws routes, areas, ranges, links and enemies' labels over a level's picture."""

    def __init__(self, picture: Image.Image, loaded: LoadedLevel, tile_pixels: int) -> None:
        self._picture, self._loaded, self._tile_pixels = picture, loaded, tile_pixels
        self._pen = ImageDraw.Draw(picture)
        self._line_pixels = max(1, tile_pixels // 16)

    def draw(self) -> None:
        level = self._loaded.level
        self._draw_area(level.terrain.open_tiles, COLOURS["Solid"], inset=0, fill=0)
        for inset, (name, area) in enumerate(self._areas()):
            self._draw_area(area, COLOURS[name], inset=1 + inset % 3, fill=22)
        enemies = self._loaded.rules.enemies
        placements = (*level.placements, *level.hidden)
        placed = [(p, enemies[definition_name(p.kind, p.variant)]) for p in placements]
        for placement, kind in placed:
            if kind.detection != "area":
                self._draw_range(placement, kind)
        for route in level.routes.values():
            self._draw_route(route)
        links = level_links(self._loaded)
        for link in links:
            self._draw_link(link)
        if self._tile_pixels >= _MIN_LABELLED_PIXELS:
            font = plain_font(max(10, self._tile_pixels // 3))
            hidden = {each.id for each in level.hidden}
            for placement, kind in placed:
                x, y = self._centre(placement.tile, kind.size)
                at = x, y + kind.size * self._tile_pixels / 2
                state = " (hidden)" if placement.id in hidden else ""
                label = f"{placement.id} {placement.kind}{state}"
                self._pen.text(at, label, "white", font, "ma", stroke_width=2, stroke_fill=NIGHT)
            for at, label, colour in self._wiring_labels(links):
                self._pen.text(at, label, colour, font, "mm", stroke_width=2, stroke_fill=NIGHT)

    def _wiring_labels(self, links: Sequence[Link]) -> Iterator[tuple[MapPoint, str, Rgb]]:
        """Yields each link's note at its middle, and each trigger's `when`.

        A note is left out where the same words would stand right beside it.
        """
        written: dict[str, MapPoint] = {}
        for link in (each for each in links if each.note):
            (x0, y0), (x1, y1) = self._centre(link.start), self._centre(link.end)
            at, last = ((x0 + x1) / 2, (y0 + y1) / 2), written.get(link.note)
            if last is None or math.dist(at, last) > _NOTE_GAP_TILES * self._tile_pixels:
                written[link.note] = at
                yield at, one_line(link.note), link.colour
        for trigger in self._loaded.level.wiring.of("trigger"):
            x, y = self._centre(trigger.tile or trigger.area.corner)
            yield (x, y - self._tile_pixels / 3), f"{trigger.id} {trigger.when}", SIGNAL_COLOUR

    def _draw_link(self, link: Link) -> None:
        """Draws an arrow from a dot on the source to the edge of the target's tile."""
        (x0, y0), (x1, y1) = self._centre(link.start), self._centre(link.end)
        if length := math.hypot(x1 - x0, y1 - y0):
            dx, dy = (self._tile_pixels / 6 * side / length for side in (x1 - x0, y1 - y0))
            x, y, dot = x1 - 2 * dx, y1 - 2 * dy, 1.5 * self._line_pixels
            self._pen.line((x0, y0, x, y), NIGHT, 2 * self._line_pixels)
            self._pen.line((x0, y0, x, y), link.colour, self._line_pixels)
            self._pen.ellipse((x0 - dot, y0 - dot, x0 + dot, y0 + dot), link.colour, NIGHT)
            head = [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]
            self._pen.polygon(head, link.colour, NIGHT)

    def _areas(self) -> Iterator[tuple[str, Region]]:
        level = self._loaded.level
        yield from (("Boundary", area) for area in level.boundaries.values())
        yield from (("Detection", area) for area in level.detection_areas.values())
        yield from (("Group", area) for area in self._loaded.group_areas)
        yield from (("Spawner", spawner.arena) for spawner in level.spawners.values())
        yield from (("Signal", trigger.area) for trigger in level.wiring.of("trigger"))

    def _draw_area(self, area: Region, colour: Rgb, inset: int, fill: int) -> None:
        """Tints an area, and outlines it `inset` line widths inside its edge."""
        inside = area.mask.repeat(self._tile_pixels, axis=0).repeat(self._tile_pixels, axis=1)
        outer = _erode(inside, inset * self._line_pixels if self._tile_pixels >= 8 else 0)
        alpha = np.where(
            outer & ~_erode(outer, self._line_pixels), np.uint8(220), outer * np.uint8(fill)
        )
        tint = Image.new("RGBA", inside.shape[::-1], colour)
        tint.putalpha(Image.fromarray(alpha))
        left, top = self._centre(area.corner, 0)
        draw_clipped(self._picture, tint, int(left), int(top))

    def _draw_range(self, placement: Placement, kind: EnemyDefinition) -> None:
        """Draws the circle or cone in which an enemy notices the player, ignoring walls."""
        (x, y), pen, colour = (
            self._centre(placement.tile, kind.size),
            self._pen,
            COLOURS["Detection"],
        )
        radius = float(kind.detection_radius) * self._tile_pixels
        if not 0 < radius < sum(self._picture.size):
            return
        box = (x - radius, y - radius, x + radius, y + radius)
        if kind.detection == "sight" and kind.view_degrees < 360:
            dx, dy = OFFSETS[kind.facing]
            ahead, half = math.degrees(math.atan2(dy, dx)), kind.view_degrees / 2
            pen.pieslice(box, ahead - half, ahead + half, outline=colour)
        else:
            pen.ellipse(box, outline=colour)

    def _draw_route(self, route: Route) -> None:
        colour, dot = COLOURS["Route"], 2 * self._line_pixels
        tiles = route.tiles + route.tiles[:1] if route.loops else route.tiles
        points = [self._centre(tile) for tile in tiles]
        self._pen.line(points, colour, self._line_pixels)
        for x, y in (points[0], points[-1]):
            self._pen.ellipse((x - dot, y - dot, x + dot, y + dot), colour)
        for (x0, y0), (x1, y1) in list(pairwise(points))[1::4] if route.loops else ():
            dx, dy = (x1 - x0) / 6, (y1 - y0) / 6
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            arrow = [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]
            self._pen.polygon(arrow, colour)

    def _centre(self, tile: Tile, size: int = 1) -> tuple[float, float]:
        left, top = self._loaded.tiled.corner
        return (tile[0] - left + size / 2) * self._tile_pixels, (
            tile[1] - top + size / 2
        ) * self._tile_pixels


def _erode(mask: Mask, pixels: int) -> Mask:
    for _ in range(pixels):
        mask = np.pad(mask, 1)
        mask = mask[:-2] & mask[1:-1] & mask[2:]
        mask = mask[:, :-2] & mask[:, 1:-1] & mask[:, 2:]
    return mask


def _with_legend(picture: Image.Image) -> Image.Image:
    width, height = _LEGEND_PIXELS
    whole = Image.new("RGBA", (max(width, picture.width), picture.height + height), NIGHT)
    whole.paste(picture)
    pen, font, y = ImageDraw.Draw(whole), plain_font(14), picture.height + height // 2
    for column, (name, colour) in enumerate(COLOURS.items()):
        x = 10 + column * width // len(COLOURS)
        pen.line((x, y, x + 14, y), colour, 3)
        pen.text((x + 20, y), name, colour, font, "lm")
    return whole
