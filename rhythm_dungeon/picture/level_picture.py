"""This module draws a whole level as one picture, with or without its routes and areas."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from rhythm_dungeon.content.feedback import with_inherited_sprites
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.tiled.model import MapTile, TiledMap, TileLayer
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role, Route
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.layers import keys_in, lay, plain_font
from rhythm_dungeon.picture.level_art import ground_sprites, thing_sprite, trap_sprite, ware_sprite
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from rhythm_dungeon.picture.sprite_sheets import read_sheet

# MERGED portrait: A whole map or level in one picture.

MOST_PIXELS = 16384 * 16384
NIGHT = (23, 20, 37, 255)


def tiles_picture(tiled: TiledMap) -> Image.Image:
    """The visible tile layers alone, as Tiled exports them."""
    if any(tile.cut is None for tile in _tiles_shown(tiled)) and tiled.faults:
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
    """As it stands before the first beat. Its top-left tile is the map's."""
    tiled, picture = loaded.tiled, MapPicture(loaded.tiled, loaded.actors)
    size = tiled.size[0] * tile_pixels, tiled.size[1] * tile_pixels
    check_size(tiled, *size)
    whole = Image.new("RGBA", size, (*(tiled.background or NIGHT)[:3], 255))
    _lay_planes(whole, picture, picture.below, tile_pixels)
    _Cast(whole, loaded, tile_pixels).draw()
    _lay_planes(whole, picture, picture.above, tile_pixels)
    return whole


def check_size(tiled: TiledMap, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise InputError(
            f"{shown(tiled.path)}: its picture would be {width:,} by {height:,} pixels, "
            f"more than the limit of {MOST_PIXELS:,}"
        )


def _tiles_shown(tiled: TiledMap) -> Iterator[MapTile]:
    for layer in tiled.tile_layers:
        if layer.look.visible:
            yield from (tiled.tiles[key] for key in keys_in(layer.cells))


def scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    smaller = size[0] < image.width
    return image.resize(size, Image.Resampling.BOX if smaller else Image.Resampling.NEAREST)


def still_of(strip_file: Path, side: int) -> Image.Image:
    """The first frame of a strip."""
    strip = read_image(strip_file)
    return scaled(strip.crop((0, 0, min(strip.size), min(strip.size))), (side, side))


def _lay_planes(
    whole: Image.Image, picture: MapPicture, planes: Sequence[Plane], tile_pixels: int
) -> None:
    if not planes:
        return
    own_pixels = picture.tiled.tile_size[1]
    together = Plane([painter for plane in planes for painter in plane.painters])
    for down, band in together.bands(picture.grid_box, own_pixels):
        size = whole.width, band.height // own_pixels * tile_pixels
        whole.alpha_composite(scaled(band, size), (0, down // own_pixels * tile_pixels))


class _Cast:
    """The things and the characters."""

    def __init__(self, whole: Image.Image, loaded: LoadedLevel, tile_pixels: int) -> None:
        self._whole, self._loaded, self._side = whole, loaded, tile_pixels
        self._sprites = with_inherited_sprites(loaded.packs.sprites(), loaded.library.vocabulary)
        self._still, self._figure = cache(self._cut_still), cache(self._cut_figure)

    def draw(self) -> None:
        loaded, level = self._loaded, self._loaded.level
        stamped = (tile for area in loaded.stamped_terrain.values() for tile in area)
        for tile in dict.fromkeys((*stamped, *level.exits)):
            for name in ground_sprites(loaded, tile):
                self._stand(self._still(name), tile, 1)
        for trap in level.traps:
            self._stand(self._still(trap_sprite(trap.kind, self._first)), trap.tile, 1)
        for thing in (t for t in level.things if t.role is not Role.PROP or t.sprite):
            self._stand(self._still(thing_sprite(thing, self._first)), thing.tile, 1)
            if thing.role is Role.SHOP and thing.item:
                self._stand(self._still(ware_sprite(thing.item, self._first)), thing.tile, 1)
        bodies = [(level.start, "hero", Direction.DOWN, 1)]
        for placed in level.placements:
            kind = loaded.rules.enemies[definition_name(placed.kind, placed.variant)]
            bodies.append((placed.tile, kind.sprite, kind.facing, kind.size))
        for tile, sprite, facing, size in sorted(bodies, key=lambda body: body[0][1] + body[3]):
            self._stand(self._figure(self._first(sprite, "cultist"), facing, size), tile, size)

    def _stand(self, image: Image.Image, tile: Tile, size: int) -> None:
        (left, top), side = self._loaded.tiled.corner, self._side
        x = (tile[0] - left) * side + (size * side - image.width) // 2
        lay(self._whole, image, x, (tile[1] - top + size) * side - image.height)

    def _first(self, name: str, otherwise: str) -> str:
        return name if name in self._sprites else otherwise

    def _cut_still(self, name: str) -> Image.Image:
        return still_of(self._sprites[name], self._side)

    def _cut_figure(self, name: str, facing: Direction, size: int) -> Image.Image:
        side = max(1, self._side * size * 3 // 2)
        return scaled(read_sheet(self._sprites[name]).frame("idle", facing), (side, side))


# MERGED annotations: Draws a level's routes, areas and ranges over its picture, with a legend.

Rgb = tuple[int, int, int]

COLOURS: Mapping[str, Rgb] = {
    "Solid": (242, 53, 63),
    "Route": (111, 227, 245),
    "Boundary": (112, 218, 84),
    "Detection": (255, 203, 61),
    "Group": (166, 161, 255),
    "Spawner": (224, 102, 212),
}
_TILE_PIXELS = 32
_LARGEST_SIDE_PIXELS = 4096
_LEGEND_PIXELS = (600, 28)
_SMALLEST_LABELLED_PIXELS = 24


def annotated_picture(loaded: LoadedLevel) -> Image.Image:
    own = loaded.tiled.tile_size[0]
    crisp = min(own * math.ceil(_TILE_PIXELS / own), 2 * _TILE_PIXELS)
    side = max(1, min(crisp, _LARGEST_SIDE_PIXELS // max(loaded.tiled.size)))
    picture = level_picture(loaded, side)
    _Annotator(picture, loaded, side).draw()
    return _with_legend(picture)


class _Annotator:
    def __init__(self, picture: Image.Image, loaded: LoadedLevel, tile_pixels: int) -> None:
        self._picture, self._loaded, self._side = picture, loaded, tile_pixels
        self._pen = ImageDraw.Draw(picture)
        self._line = max(1, tile_pixels // 16)

    def draw(self) -> None:
        level = self._loaded.level
        self._area(level.terrain.open_tiles, COLOURS["Solid"], inset=0, fill=0)
        for inset, (name, area) in enumerate(self._areas()):
            self._area(area, COLOURS[name], inset=1 + inset % 3, fill=22)
        enemies = self._loaded.rules.enemies
        placed = [(p, enemies[definition_name(p.kind, p.variant)]) for p in level.placements]
        for placement, kind in placed:
            if kind.detection != "area":
                self._range(placement, kind)
        for route in level.routes.values():
            self._route(route)
        if self._side >= _SMALLEST_LABELLED_PIXELS:
            font = plain_font(max(10, self._side // 3))
            for placement, kind in placed:
                x, y = self._middle(placement.tile, kind.size)
                at, label = (x, y + kind.size * self._side / 2), f"{placement.id} {placement.kind}"
                self._pen.text(at, label, "white", font, "ma", stroke_width=2, stroke_fill=NIGHT)

    def _areas(self) -> Iterator[tuple[str, Region]]:
        level = self._loaded.level
        yield from (("Boundary", area) for area in level.boundaries.values())
        yield from (("Detection", area) for area in level.detection_areas.values())
        yield from (("Group", area) for area in self._loaded.group_areas)
        yield from (("Spawner", spawner.arena) for spawner in level.spawners.values())

    def _area(self, area: Region, colour: Rgb, inset: int, fill: int) -> None:
        """A wash, and a line that runs `inset` lines inside its edge."""
        inside = area.mask.repeat(self._side, axis=0).repeat(self._side, axis=1)
        outer = _shrunk(inside, inset * self._line if self._side >= 8 else 0)
        alpha = np.where(outer & ~_shrunk(outer, self._line), np.uint8(220), outer * np.uint8(fill))
        wash = Image.new("RGBA", inside.shape[::-1], colour)
        wash.putalpha(Image.fromarray(alpha))
        left, top = self._middle(area.corner, 0)
        lay(self._picture, wash, int(left), int(top))

    def _range(self, placement: Placement, kind: EnemyDefinition) -> None:
        """How far it notices the player if nothing is in the way: a circle, or a cone."""
        (x, y), pen, colour = (
            self._middle(placement.tile, kind.size),
            self._pen,
            COLOURS["Detection"],
        )
        radius = float(kind.detection_radius) * self._side
        if not 0 < radius < sum(self._picture.size):
            return
        box = (x - radius, y - radius, x + radius, y + radius)
        if kind.detection == "sight" and kind.view_degrees <= 270:
            dx, dy = OFFSETS[kind.facing]
            ahead, half = math.degrees(math.atan2(dy, dx)), 45 * math.ceil(kind.view_degrees / 90)
            pen.pieslice(box, ahead - half, ahead + half, outline=colour)
        else:
            pen.ellipse(box, outline=colour)

    def _route(self, route: Route) -> None:
        colour, dot = COLOURS["Route"], 2 * self._line
        points = [self._middle(tile) for tile in route.tiles + route.tiles[:1] * route.loops]
        self._pen.line(points, colour, self._line)
        for x, y in (points[0], points[-1]):
            self._pen.ellipse((x - dot, y - dot, x + dot, y + dot), colour)
        for (x0, y0), (x1, y1) in list(pairwise(points))[1::4] if route.loops else ():
            dx, dy = (x1 - x0) / 6, (y1 - y0) / 6
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            arrow = [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]
            self._pen.polygon(arrow, colour)

    def _middle(self, tile: Tile, size: int = 1) -> tuple[float, float]:
        left, top = self._loaded.tiled.corner
        return (tile[0] - left + size / 2) * self._side, (tile[1] - top + size / 2) * self._side


def _shrunk(mask: Mask, pixels: int) -> Mask:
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
