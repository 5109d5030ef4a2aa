"""A layer's tile data, checked and bounded before pytmx sees it."""

import binascii
import zlib
from base64 import b64decode
from xml.etree.ElementTree import Element

import numpy as np

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def as_csv(data: Element, count: int) -> Element:
    """Raises ValueError unless it holds exactly `count` tiles."""
    try:
        tiles = _tiles(data, count)
    except (binascii.Error, zlib.error) as error:
        raise ValueError("its tile data is damaged") from error
    if len(tiles) != count:
        amount = "more" if len(tiles) > count else "fewer"
        raise ValueError(f"it holds {amount} tiles than the {count:,} of the map")
    plain = Element("data", encoding="csv")
    plain.text = ",".join(tiles)
    return plain


def _tiles(data: Element, count: int) -> list[str]:
    encoding, compression = data.get("encoding"), data.get("compression")
    if encoding is None:
        return [tile.get("gid", "0") for tile in data.iter("tile")]
    if encoding == "csv":
        tiles = (data.text or "").replace(",", " ").split()
        if wrong := next((tile for tile in tiles if not tile.isdecimal()), None):
            raise ValueError(f'"{wrong[:20]}" in its tile data is not a tile number')
        return tiles
    if encoding != "base64" or compression not in (None, "", "gzip", "zlib"):
        raise ValueError(
            f"its format, {compression or encoding}, is not read; in Tiled, set "
            "Map > Map Properties > Tile Layer Format to CSV"
        )
    packed = b64decode(data.text or "")
    if compression:
        packed = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, 4 * (count + 1))
    return list(map(str, np.frombuffer(packed, "<u4", len(packed) // 4).tolist()))
