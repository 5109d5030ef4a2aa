"""Sorts the tiles that a map uses back into tilesets."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.tiled.maps import Cut, MapTile, Sheet, TiledMap
from rhythm_dungeon.content.tiled.writing.elements import add_image, add_properties, element

_FLIP_BITS = (1 << 31, 1 << 30, 1 << 29)


@dataclass
class _Tileset:
    """One sheet with a grid, or else a collection of separate pictures."""

    sample: MapTile
    """For what Tiled keeps by the tileset."""
    tiles: dict[int, MapTile] = field(default_factory=dict)
    pictures: dict[Cut | None, int] = field(default_factory=dict)
    """A collection's, with the number of each."""
    first_gid: int = 0

    @property
    def sheet(self) -> Sheet | None:
        return _grid_sheet(self.sample)

    def number(self, cut: Cut | None) -> int:
        if self.sheet and cut:
            return cut.index
        return self.pictures.setdefault(cut, len(self.pictures))

    def take(self, tile: MapTile) -> int | None:
        """Its number here, unless that picture is here already as another sort of tile."""
        if _family(tile) != _family(self.sample):
            return None
        number = self.number(tile.cut)
        for cut, _ in tile.frames:
            self.number(cut)
        return number if self.tiles.setdefault(number, tile) == tile else None

    def grid(self) -> tuple[int, int]:
        if sheet := self.sheet:
            return sheet.grid(image_size(sheet.image, sheet.embedded))
        return 0, 0

    def count(self) -> int:
        return max(math.prod(self.grid()), len(self.pictures), max(self.tiles) + 1)


class Tilesets:
    def __init__(self, tiled: TiledMap) -> None:
        self._tile_size = tiled.tile_size
        self._tilesets: list[_Tileset] = []
        stamps = (entry.tile for layer in tiled.object_layers for entry in layer.objects)
        for tile in (*tiled.tiles.values(), *filter(None, stamps)):
            self._place(tile)
        first_gid = 1
        for tileset in self._tilesets:
            tileset.first_gid, first_gid = first_gid, first_gid + tileset.count()

    def gid(self, tile: MapTile) -> int:
        tileset, number = self._place(tile)
        flips = sum(bit for bit, flip in zip(_FLIP_BITS, tile.flips, strict=True) if flip)
        return tileset.first_gid + number + flips

    def elements(self) -> Iterator[Element]:
        for place, tileset in enumerate(self._tilesets, 1):
            yield _tileset_element(tileset, f"tiles {place}", self._tile_size)

    def _place(self, tile: MapTile) -> tuple[_Tileset, int]:
        upright = replace(tile, flips=(False, False, False))
        for tileset in self._tilesets:
            if (number := tileset.take(upright)) is not None:
                return tileset, number
        self._tilesets.append(_Tileset(upright))
        return self._place(upright)


def _grid_sheet(tile: MapTile) -> Sheet | None:
    return tile.cut.sheet if tile.cut and tile.cut.sheet.tile_size else None


def _family(tile: MapTile) -> Hashable:
    return _grid_sheet(tile), tile.cut is None, tile.offset, tile.fits_grid, tile.keeps_aspect


def _tileset_element(tileset: _Tileset, name: str, map_tile_size: tuple[int, int]) -> Element:
    sample, sheet = tileset.sample, tileset.sheet
    sizes = [_size(cut) for cut in tileset.pictures or [sample.cut] if cut] or [map_tile_size]
    written = element(
        "tileset",
        firstgid=tileset.first_gid,
        name=name,
        tilewidth=max(width for width, _ in sizes),
        tileheight=max(height for _, height in sizes),
        spacing=(sheet and sheet.spacing) or None,
        margin=(sheet and sheet.margin) or None,
        tilecount=tileset.count(),
        columns=tileset.grid()[0],
        tilerendersize="grid" if sample.fits_grid else None,
        fillmode="preserve-aspect-fit" if sample.keeps_aspect else None,
    )
    if any(sample.offset):
        written.append(element("tileoffset", x=sample.offset[0], y=sample.offset[1]))
    if sheet:
        add_image(written, sheet)
    elif sample.cut is None:
        SubElement(written, "image", source="")
    frames = {number: MapTile(cut) for cut, number in tileset.pictures.items()}
    for number, tile in sorted((frames | tileset.tiles).items()):
        written.append(_tile_element(tileset, number, tile))
    return written


def _tile_element(tileset: _Tileset, number: int, tile: MapTile) -> Element:
    cut = tile.cut
    box = zip(("x", "y", "width", "height"), cut.box, strict=True) if cut and cut.box else ()
    written = element("tile", id=number, type=tile.class_name or None, **dict(box))
    add_properties(written, tile.properties)
    if cut and not tileset.sheet:
        add_image(written, cut.sheet)
    if cut and tile.collides:
        width, height = _size(cut)
        whole = element("object", id=1, x=0, y=0, width=width, height=height)
        SubElement(written, "objectgroup").append(whole)
    if tile.frames:
        SubElement(written, "animation").extend(
            element("frame", tileid=tileset.number(frame), duration=ms) for frame, ms in tile.frames
        )
    return written


def _size(cut: Cut) -> tuple[int, int]:
    sheet = cut.sheet
    return sheet.tile_size or (cut.box[2:] if cut.box else image_size(sheet.image, sheet.embedded))
