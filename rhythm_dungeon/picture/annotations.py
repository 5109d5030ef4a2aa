"""Draws a level's routes, areas and ranges over its picture, with a legend."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Route
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.picture.fonts import plain_font
from rhythm_dungeon.picture.painter import lay
from rhythm_dungeon.picture.portrait import NIGHT, level_picture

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


def annotated_picture(stage: Stage) -> Image.Image:
    own = stage.tiled.tile_size[0]
    crisp = min(own * math.ceil(_TILE_PIXELS / own), 2 * _TILE_PIXELS)
    side = max(1, min(crisp, _LARGEST_SIDE_PIXELS // max(stage.tiled.size)))
    picture = level_picture(stage, side)
    _Annotator(picture, stage, side).draw()
    return _with_legend(picture)


class _Annotator:
    def __init__(self, picture: Image.Image, stage: Stage, tile_pixels: int) -> None:
        self._picture, self._stage, self._side = picture, stage, tile_pixels
        self._pen = ImageDraw.Draw(picture)
        self._line = max(1, tile_pixels // 16)

    def draw(self) -> None:
        level = self._stage.level
        self._area(level.open_tiles, COLOURS["Solid"], inset=0, fill=0)
        for inset, (name, area) in enumerate(self._areas()):
            self._area(area, COLOURS[name], inset=1 + inset % 3, fill=22)
        enemies = self._stage.rules.enemies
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
        level = self._stage.level
        yield from (("Boundary", area) for area in level.boundaries.values())
        yield from (("Detection", area) for area in level.detection_areas.values())
        yield from (("Group", area) for area in self._stage.group_areas)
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
        left, top = self._stage.tiled.corner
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
