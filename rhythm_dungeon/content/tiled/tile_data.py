"""Tile data in any encoding, whole or in chunks, is checked and bounded before it is unpacked.

pytmx takes a cell at a time in Python, so it is given only each layer's distinct tiles, and a grid
of indexes into them is kept here.
"""

import binascii
import re
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import zstandard
from numpy.typing import NDArray

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.tiled.model import MAX_CELLS, MAX_DISTANCE_TILES, MAX_TILES
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import InputError

FLIP_BITS = 0xE000_0000
NUMBER_BITS = 0x0FFF_FFFF
"""These bits of a gid are its tile's number.

The bit between them and `FLIP_BITS` rotates hexagons, and means nothing on a square grid.
"""
KEEPS_SIZE = "keepssize"
"""This attribute of our own marks an infinite map that ends exactly where its one chunk does."""

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_CHUNK_TILES = 16
"""An infinite map ends where Tiled's own chunks do."""
_NOT_A_NUMBER = re.compile(r"[^0-9,\s][^,\s]{0,19}", re.ASCII)

_Gids = NDArray[np.uint32]
_Chunk = tuple[Tile, _Gids]


@dataclass(frozen=True)
class LayerGrids:
    """This holds the extent of a map, and the cells of all its tile layers."""

    corner: Tile
    size: tuple[int, int]
    indexes: list[NDArray[np.int32]]
    """Each tile layer has a grid, by [y, x], of indexes into the one row that pytmx reads."""
    gids: set[int]
    """These are all the gids that the layers use."""


def read_grids(root: Element, layers: Sequence[Element], path: Path) -> LayerGrids:
    """Decodes the tile layers, and rewrites each element as one row of its distinct tiles."""
    corner, size = (0, 0), (int(root.attrib["width"]), int(root.attrib["height"]))
    infinite = root.get("infinite") == "1"
    _check_cells(len(layers) * size[0] * size[1], path)
    chunks, cells = [], 0
    for layer in layers:
        with _layer_errors(layer, path):
            blocks = list(_blocks(layer, size))
            cells += sum(width * height for _, _, (width, height) in blocks)
            _check_cells(cells, path)
            chunks.append(
                [(at, _decode_gids(layer, block, extent)) for block, at, extent in blocks]
            )
    if infinite:
        everything = [chunk for each in chunks for chunk in each]
        kept = _first_box(everything) if root.get(KEEPS_SIZE) == "1" else None
        corner, size = kept or _extent(everything, path)
        _check_cells(len(layers) * size[0] * size[1], path)
    grids = LayerGrids(corner, size, [], set())
    for layer in layers:
        _index_layer(layer, _join_chunks(chunks.pop(0), corner, size), grids)
    return grids


@contextmanager
def _layer_errors(layer: Element, path: Path) -> Iterator[None]:
    place = f'{display_path(path)}: layer "{layer.get("name", "")}"'
    try:
        yield
    except (binascii.Error, zlib.error, zstandard.ZstdError, KeyError, OverflowError) as error:
        raise InputError(f"{place}: its tile data is damaged") from error
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error


def _check_cells(cells: int, path: Path) -> None:
    if cells > MAX_CELLS:
        cause = f"has more than the limit of {MAX_CELLS:,} tiles over all of its layers"
        raise InputError(f"{display_path(path)}: {cause}")


def _blocks(layer: Element, size: Tile) -> Iterator[tuple[Element, Tile, tuple[int, int]]]:
    """Yields each element of a layer that holds tiles, with its corner and its size."""
    for data in layer.findall("data")[:1]:
        whole = bool((data.text or "").strip()) or data.find("tile") is not None
        for block in data.findall("chunk") or ([data] if whole else []):
            box = layer if block is data else block
            x, y = int(box.get("x", 0)), int(box.get("y", 0))
            width, height = int(box.get("width", size[0])), int(box.get("height", size[1]))
            if min(width, height) < 0 or max(abs(x), abs(y)) > MAX_DISTANCE_TILES:
                raise ValueError(f"its tiles at {x},{y} lie far outside any map")
            yield block, (x, y), (width, height)


def _decode_gids(layer: Element, block: Element, size: tuple[int, int]) -> _Gids:
    data, count, text = layer.findall("data")[0], size[0] * size[1], block.text or ""
    encoding = data.get("encoding")
    if encoding == "base64":
        packed = _decompress(b64decode(text), data.get("compression"), 4 * (count + 1))
        gids = np.frombuffer(packed, "<u4", len(packed) // 4)
    elif encoding in (None, "csv"):
        text = text if encoding else " ".join(tile.get("gid", "0") for tile in block.iter("tile"))
        gids = _parse_numbers(text)
    else:
        raise ValueError(f'its encoding "{encoding}" is not one of Tiled\'s')
    if len(gids) != count:
        amount = "more" if len(gids) > count else "fewer"
        raise ValueError(f"it holds {amount} tiles than the {count:,} that it should")
    grid: _Gids = (gids & np.uint32(FLIP_BITS | NUMBER_BITS)).reshape(size[::-1])
    return grid


def _parse_numbers(text: str) -> _Gids:
    if wrong := _NOT_A_NUMBER.search(text):
        raise ValueError(f'"{wrong[0]}" in its tile data is not a tile number')
    spaced = text.replace(",", " ").strip()
    numbers = np.fromstring(spaced, np.uint64, sep=" ") if spaced else np.zeros(0, np.uint64)
    if numbers.max(initial=0) >> 32:
        raise ValueError("a number in its tile data is too large to be a tile")
    return numbers.astype(np.uint32)


def _decompress(packed: bytes, compression: str | None, max_bytes: int) -> bytes:
    if not compression:
        return packed
    if compression in ("gzip", "zlib"):
        return zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, max_bytes)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(max_bytes)
    raise ValueError(f'its compression "{compression}" is not one of Tiled\'s')


def _first_box(chunks: Sequence[_Chunk]) -> tuple[Tile, tuple[int, int]] | None:
    usable = ((corner, gids) for corner, gids in chunks if 0 < gids.size <= MAX_TILES)
    return next(((corner, (len(gids[0]), len(gids))) for corner, gids in usable), None)


def _extent(chunks: Sequence[_Chunk], path: Path) -> tuple[Tile, tuple[int, int]]:
    xs, ys = [], []
    for (x, y), gids in chunks:
        columns, rows = np.flatnonzero(gids.any(axis=0)), np.flatnonzero(gids.any(axis=1))
        if len(rows):
            xs += [x + int(columns[0]), x + int(columns[-1])]
            ys += [y + int(rows[0]), y + int(rows[-1])]
    if not xs:
        return (0, 0), (1, 1)
    left, top = (min(values) // _CHUNK_TILES * _CHUNK_TILES for values in (xs, ys))
    right, bottom = ((max(values) // _CHUNK_TILES + 1) * _CHUNK_TILES for values in (xs, ys))
    if (right - left) * (bottom - top) > MAX_TILES:
        raise InputError(
            f"{display_path(path)}: its tiles spread "
            f"from {min(xs)},{min(ys)} to {max(xs)},{max(ys)}, "
            f"over more than the limit of {MAX_TILES:,}; erase any strays"
        )
    return (left, top), (right - left, bottom - top)


def _join_chunks(chunks: Sequence[_Chunk], corner: Tile, size: tuple[int, int]) -> _Gids:
    whole = np.zeros(size[::-1], np.uint32)
    for (x, y), gids in chunks:
        left, top = x - corner[0], y - corner[1]
        inside = gids[max(0, -top) : max(0, size[1] - top), max(0, -left) : max(0, size[0] - left)]
        height, width = inside.shape
        whole[max(0, top) : max(0, top) + height, max(0, left) : max(0, left) + width] = inside
    return whole


def _index_layer(layer: Element, gids: _Gids, grids: LayerGrids) -> None:
    distinct = np.unique(gids)
    layer[:] = layer.findall("properties")
    layer.attrib.update(width=str(len(distinct)), height="1")
    SubElement(layer, "data", encoding="csv").text = ",".join(map(str, distinct.tolist()))
    grids.indexes.append(np.searchsorted(distinct, gids).astype(np.int32))
    grids.gids.update(distinct.tolist())
