"""The tiles that a map uses, as collections of separate pictures.

Tiled 1.8 cannot draw from a whole sheet that is embedded, and a map uses little of most sheets.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.tiled.cutting import Cutter
from rhythm_dungeon.content.tiled.maps import Cut, MapTile, TiledMap
from rhythm_dungeon.content.tiled.writing.elements import add_image, add_properties, element

_FLIP_BITS = (1 << 31, 1 << 30, 1 << 29)


class Tilesets:
    def __init__(self, tiled: TiledMap, boundary: Boundary) -> None:
        self.boundary = boundary
        self._tile_size, self._cutter = tiled.tile_size, Cutter()
        stamps = (entry.tile for layer in tiled.object_layers for entry in layer.objects)
        used = [*tiled.tiles.values(), *filter(None, stamps)]
        frames = [_still(tile, cut) for tile in used for cut, _ in tile.frames]
        distinct = {_identity(tile): tile for tile in (*used, *frames)}
        self._tiles = sorted(distinct.values(), key=_family)
        self._gids = {_identity(tile): gid for gid, tile in enumerate(self._tiles, 1)}

    def gid(self, tile: MapTile) -> int:
        flips = sum(bit for bit, flip in zip(_FLIP_BITS, tile.flips, strict=True) if flip)
        return self._number(tile) + flips

    def elements(self) -> Iterator[Element]:
        for _, tiles in groupby(self._tiles, key=_family):
            yield self._tileset(list(tiles))

    def _number(self, tile: MapTile) -> int:
        return self._gids[_identity(tile)]

    def _tileset(self, tiles: list[MapTile]) -> Element:
        first, first_gid = tiles[0], self._number(tiles[0])
        sizes = [self._cutter.cut(t.cut).size if t.cut else self._tile_size for t in tiles]
        written = element(
            "tileset",
            firstgid=first_gid,
            name=f"from {first_gid}",
            tilewidth=max(width for width, _ in sizes),
            tileheight=max(height for _, height in sizes),
            tilecount=len(tiles),
            columns=0,
            tilerendersize="grid" if first.fits_grid else None,
            fillmode="preserve-aspect-fit" if first.keeps_aspect else None,
        )
        if any(first.offset):
            written.append(element("tileoffset", x=first.offset[0], y=first.offset[1]))
        if first.cut is None:
            SubElement(written, "image", source="")
        written.extend(self._tile(tile, first_gid) for tile in tiles)
        return written

    def _tile(self, tile: MapTile, first_gid: int) -> Element:
        written = element("tile", id=self._number(tile) - first_gid, type=tile.class_name or None)
        add_properties(written, tile.properties)
        if tile.cut:
            add_image(written, self._cutter.cut(tile.cut), tile.cut.sheet, self.boundary)
        if tile.collision:
            written.attrib.update(width=str(tile.size[0]), height=str(tile.size[1]))
            shapes = SubElement(written, "objectgroup")
            for number, shape in enumerate(tile.collision, 1):
                points = " ".join(f"{x},{y}" for x, y in shape.points)
                SubElement(SubElement(shapes, "object", id=str(number)), shape.form, points=points)
        if tile.frames:
            SubElement(written, "animation").extend(
                element("frame", tileid=self._number(_still(tile, cut)) - first_gid, duration=ms)
                for cut, ms in tile.frames
            )
        return written


def _still(tile: MapTile, cut: Cut) -> MapTile:
    """One frame of its animation, as a tile of the same tileset."""
    return replace(tile, cut=cut, frames=(), class_name="", properties={}, collision=())


def _family(tile: MapTile) -> tuple[bool, tuple[int, int], bool, bool]:
    """What Tiled keeps by the tileset."""
    return tile.cut is None, tile.offset, tile.fits_grid, tile.keeps_aspect


def _identity(tile: MapTile) -> tuple[object, ...]:
    """All but how it is flipped."""
    facts = tile.class_name, tile.collision, *tile.properties.items()
    return tile.cut, tile.frames, _family(tile), facts
