"""The tiles that pytmx found in use, as frozen data."""

import math
from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.tiled.colours import colour_of
from rhythm_dungeon.content.tiled.limits import FURTHEST_TILES
from rhythm_dungeon.content.tiled.maps import Cut, MapTile, Sheet
from rhythm_dungeon.content.tiled.mending.properties import OF_A_TILE
from rhythm_dungeon.content.tiled.objects import outline, properties_of, size_of, tile_box
from rhythm_dungeon.content.tiled.shapes import Form, Shape
from rhythm_dungeon.errors import InputError


class TileReader:
    def __init__(self, source: Any, path: Path, faults: Problems) -> None:
        self._source, self._path, self._faults = source, path, faults
        self._grid_sheet = cache(_grid_sheet)
        self._count = cache(_count)
        self._image_size = cache(image_size)

    def tile(self, key: int) -> MapTile:
        """A blank one, and a fault, if no tileset has it."""
        with self._faults.noting():
            return self._tile(key)
        return MapTile()

    def _tile(self, key: int) -> MapTile:
        source, cut = self._source, self._cut(key)
        tileset, facts = source.get_tileset_from_gid(key), source.tile_properties.get(key, {})
        flips = next(flips for each, flips in source.gidmap[source.tiledgidmap[key]] if each == key)
        frames = ((self._cut(frame.gid), frame.duration) for frame in facts.get("frames", ()))
        # Tiled shows an animated tile with the shapes of its frames.
        shown_facts = (source.tile_properties.get(f.gid, {}) for f in facts.get("frames", ()))
        collision = next(filter(None, map(_collision, (facts, *shown_facts))), ())
        size = size_of(facts, tileset)
        if cut and not (cut.box or cut.sheet.tile_size) and (collision or any(tileset.offset)):
            with suppress(InputError):  # Tiled goes by the image, whatever size the tileset notes.
                size = self._image_size(cut.sheet.image, cut.sheet.embedded)
        return MapTile(
            cut=cut,
            frames=tuple((cut, max(duration, 0)) for cut, duration in frames if cut),
            flips=(bool(flips[0]), bool(flips[1]), bool(flips[2])),
            offset=(int(tileset.offset[0]), int(tileset.offset[1])),
            fits_grid=vars(tileset).get("tilerendersize") == "grid",
            keeps_aspect=vars(tileset).get("fillmode") == "preserve-aspect-fit",
            class_name=facts.get("type", ""),
            properties=properties_of(facts, OF_A_TILE),
            size=size,
            collision=collision if min(size) > 0 else (),
        )

    def _cut(self, key: int) -> Cut | None:
        number = self._source.tiledgidmap[key]
        if not any(tileset.firstgid <= number for tileset in self._source.tilesets):
            raise self._stray(number)
        tileset = self._source.get_tileset_from_gid(key)
        facts, index = self._source.tile_properties.get(key, {}), number - tileset.firstgid
        if "picture" in facts:
            sheet = sheet_of(facts, facts["trans"])
            return Cut(sheet, box=tile_box(facts)) if sheet else None
        if "blank" in vars(tileset) or vars(tileset).get("picture") == "":
            return None
        sheet = self._grid_sheet(tileset)
        # Tiled goes by the image, which may have grown since the tileset was saved.
        if sheet is None or (index >= tileset.tilecount and index >= self._count(sheet)):
            raise self._stray(number)
        return Cut(sheet, index)

    def _stray(self, number: int) -> InputError:
        cause = f"uses tile number {number}, which none of its tilesets has"
        return InputError(f"{shown(self._path)}: {cause}")


def _collision(facts: Mapping[str, Any]) -> tuple[Shape, ...]:
    """Returns a tile's collision shapes. A point only marks a place, and is left out."""
    entries = facts.get("colliders") or ()
    shapes = [Shape(Form(entry.form), outline(entry)) for entry in entries]
    if not all(
        abs(value) < FURTHEST_TILES for shape in shapes for p in shape.points for value in p
    ):
        raise ValueError("a collision shape lies far outside its tile")
    return tuple(shape.flattened() for shape in shapes if len(set(shape.points)) > 1)


def sheet_of(attributes: Mapping[str, Any], colour_key: str | None) -> Sheet | None:
    if not attributes.get("picture"):
        return None
    embedded = b64decode(attributes.get("embedded", ""))
    return Sheet(Path(attributes["picture"]), colour_of(colour_key), embedded=embedded)


def _grid_sheet(tileset: Any) -> Sheet | None:
    sheet, size = sheet_of(vars(tileset), tileset.trans), (tileset.tilewidth, tileset.tileheight)
    if sheet is None or min(size) <= 0 or min(tileset.margin, tileset.spacing) < 0:
        return None
    return replace(sheet, tile_size=size, margin=tileset.margin, spacing=tileset.spacing)


def _count(sheet: Sheet) -> int:
    return math.prod(sheet.grid(image_size(sheet.image, sheet.embedded)))
