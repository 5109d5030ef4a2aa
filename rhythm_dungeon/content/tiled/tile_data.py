"""Tile data in any encoding, whole or in chunks, checked and bounded before it is unpacked.

pytmx takes a cell at a time in Python, so it is given each layer's distinct tiles alone, and a
grid of indexes into them is kept here.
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

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.tiled.model import FURTHEST_TILES, MOST_CELLS, MOST_TILES
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import InputError

FLIP_BITS = 0xE000_0000
NUMBER_BITS = 0x0FFF_FFFF
"""The bit between these two turns hexagons, and means nothing on a square grid."""
KEEPS_SIZE = "keepssize"
"""An attribute of our own, for an infinite map that ends exactly where its one chunk does."""

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_CHUNK_TILES = 16
"""An infinite map ends where Tiled's own chunks do."""
_NOT_A_NUMBER = re.compile(r"[^0-9,\s][^,\s]{0,19}", re.ASCII)

Gids = NDArray[np.uint32]
Piece = tuple[Tile, Gids]


@dataclass(frozen=True)
class Grids:
    corner: Tile
    size: tuple[int, int]
    indexes: list[NDArray[np.int32]]
    """For each tile layer, by [y, x], into the one row that pytmx reads."""
    gids: set[int]
    """All that its layers hold."""


def read_grids(root: Element, layers: Sequence[Element], path: Path) -> Grids:
    corner, size = (0, 0), (int(root.attrib["width"]), int(root.attrib["height"]))
    infinite = root.get("infinite") == "1"
    _check_cells(len(layers) * size[0] * size[1], path)
    pieces, cells = [], 0
    for layer in layers:
        with _blamed_on(layer, path):
            blocks = list(_blocks(layer, size))
            cells += sum(width * height for _, _, (width, height) in blocks)
            _check_cells(cells, path)
            pieces.append([(at, _gids(layer, block, extent)) for block, at, extent in blocks])
    if infinite:
        everything = [piece for each in pieces for piece in each]
        kept = _first_box(everything) if root.get(KEEPS_SIZE) == "1" else None
        corner, size = kept or _extent(everything, path)
        _check_cells(len(layers) * size[0] * size[1], path)
    grids = Grids(corner, size, [], set())
    for layer in layers:
        _index(layer, _laid(pieces.pop(0), corner, size), grids)
    return grids


@contextmanager
def _blamed_on(layer: Element, path: Path) -> Iterator[None]:
    place = f'{shown(path)}: layer "{layer.get("name", "")}"'
    try:
        yield
    except (binascii.Error, zlib.error, zstandard.ZstdError, KeyError, OverflowError) as error:
        raise InputError(f"{place}: its tile data is damaged") from error
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error


def _check_cells(cells: int, path: Path) -> None:
    if cells > MOST_CELLS:
        cause = f"has more than the limit of {MOST_CELLS:,} tiles over all of its layers"
        raise InputError(f"{shown(path)}: {cause}")


def _blocks(layer: Element, size: Tile) -> Iterator[tuple[Element, Tile, tuple[int, int]]]:
    """Each element that holds tiles, with its corner and its size."""
    for data in layer.findall("data")[:1]:
        whole = bool((data.text or "").strip()) or data.find("tile") is not None
        for block in data.findall("chunk") or [data] * whole:
            box = layer if block is data else block
            x, y = int(box.get("x", 0)), int(box.get("y", 0))
            width, height = int(box.get("width", size[0])), int(box.get("height", size[1]))
            if min(width, height) < 0 or max(abs(x), abs(y)) > FURTHEST_TILES:
                raise ValueError(f"its tiles at {x},{y} lie far outside any map")
            yield block, (x, y), (width, height)


def _gids(layer: Element, block: Element, size: tuple[int, int]) -> Gids:
    data, count, text = layer.findall("data")[0], size[0] * size[1], block.text or ""
    encoding = data.get("encoding")
    if encoding == "base64":
        packed = _unpacked(b64decode(text), data.get("compression"), 4 * (count + 1))
        gids = np.frombuffer(packed, "<u4", len(packed) // 4)
    elif encoding in (None, "csv"):
        text = text if encoding else " ".join(tile.get("gid", "0") for tile in block.iter("tile"))
        gids = _numbers(text)
    else:
        raise ValueError(f'its encoding "{encoding}" is not one of Tiled\'s')
    if len(gids) != count:
        amount = "more" if len(gids) > count else "fewer"
        raise ValueError(f"it holds {amount} tiles than the {count:,} that it should")
    grid: Gids = (gids & np.uint32(FLIP_BITS | NUMBER_BITS)).reshape(size[::-1])
    return grid


def _numbers(text: str) -> Gids:
    if wrong := _NOT_A_NUMBER.search(text):
        raise ValueError(f'"{wrong[0]}" in its tile data is not a tile number')
    spaced = text.replace(",", " ").strip()
    numbers = np.fromstring(spaced, np.uint64, sep=" ") if spaced else np.zeros(0, np.uint64)
    if numbers.max(initial=0) >> 32:
        raise ValueError("a number in its tile data is too large to be a tile")
    return numbers.astype(np.uint32)


def _unpacked(packed: bytes, compression: str | None, most_bytes: int) -> bytes:
    if not compression:
        return packed
    if compression in ("gzip", "zlib"):
        return zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, most_bytes)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most_bytes)
    raise ValueError(f'its compression "{compression}" is not one of Tiled\'s')


def _first_box(pieces: Sequence[Piece]) -> tuple[Tile, tuple[int, int]] | None:
    sound = ((corner, gids) for corner, gids in pieces if 0 < gids.size <= MOST_TILES)
    return next(((corner, (len(gids[0]), len(gids))) for corner, gids in sound), None)


def _extent(pieces: Sequence[Piece], path: Path) -> tuple[Tile, tuple[int, int]]:
    xs, ys = [], []
    for (x, y), gids in pieces:
        columns, rows = np.flatnonzero(gids.any(axis=0)), np.flatnonzero(gids.any(axis=1))
        if len(rows):
            xs += [x + int(columns[0]), x + int(columns[-1])]
            ys += [y + int(rows[0]), y + int(rows[-1])]
    if not xs:
        return (0, 0), (1, 1)
    left, top = (min(values) // _CHUNK_TILES * _CHUNK_TILES for values in (xs, ys))
    right, bottom = ((max(values) // _CHUNK_TILES + 1) * _CHUNK_TILES for values in (xs, ys))
    if (right - left) * (bottom - top) > MOST_TILES:
        raise InputError(
            f"{shown(path)}: its tiles spread from {min(xs)},{min(ys)} to {max(xs)},{max(ys)}, "
            f"over more than the limit of {MOST_TILES:,}; erase any strays"
        )
    return (left, top), (right - left, bottom - top)


def _laid(pieces: Sequence[Piece], corner: Tile, size: tuple[int, int]) -> Gids:
    whole = np.zeros(size[::-1], np.uint32)
    for (x, y), gids in pieces:
        left, top = x - corner[0], y - corner[1]
        inside = gids[max(0, -top) : max(0, size[1] - top), max(0, -left) : max(0, size[0] - left)]
        height, width = inside.shape
        whole[max(0, top) : max(0, top) + height, max(0, left) : max(0, left) + width] = inside
    return whole


def _index(layer: Element, gids: Gids, grids: Grids) -> None:
    distinct = np.unique(gids)
    layer[:] = layer.findall("properties")
    layer.attrib.update(width=str(len(distinct)), height="1")
    SubElement(layer, "data", encoding="csv").text = ",".join(map(str, distinct.tolist()))
    grids.indexes.append(np.searchsorted(distinct, gids).astype(np.int32))
    grids.gids.update(distinct.tolist())
