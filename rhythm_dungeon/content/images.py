"""This module reads users' pictures, and cuts tiles out of them."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote
from warnings import catch_warnings

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from rhythm_dungeon import home
from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.files import is_file, shown
from rhythm_dungeon.content.tiled.model import Cut, Sheet
from rhythm_dungeon.errors import InputError

# MERGED images: Reads a user's picture, and makes the stand-in for one that may not be passed on. A stand-in is a plain PNG of the same size, whose note holds a key into `privacy`. In the home that made it, it is read as the original.  # noqa: E501

_MOST_PIXELS = 8192 * 8192
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "TIFF")
_NOTE = "rhythm-dungeon stand-in"
_NOTED = re.compile(rb"tEXt%b\0(\w{32}) (\d{1,9}) ([\w%%.~-]*);" % _NOTE.encode())
_NOTE_WITHIN_BYTES = 4096


def read_image(path: Path, embedded: bytes = b"") -> Image.Image:
    """Returns it as RGBA."""
    with _opened(path, _original(embedded) or embedded) as image:
        if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
            return image.point(lambda value: value / 257).convert("L").convert("RGBA")
        return image.convert("RGBA")


def image_size(path: Path, embedded: bytes = b"") -> tuple[int, int]:
    with _opened(path, embedded) as image:
        return image.size


def png_of(picture: Image.Image) -> bytes:
    """Encodes the pixels alone, without anything that an editor or a camera noted beside them."""
    picture.save(png := BytesIO(), "PNG", icc_profile=None, exif=None)
    return png.getvalue()


def stand_ins(originals: Sequence[tuple[str, bytes, int]]) -> list[bytes]:
    """Takes each picture's name, its PNG, and the alpha of the grey that is to stand in for it."""
    if not originals:
        return []
    key = privacy.store(b"\n".join(b64encode(png) for _, png, _ in originals), "pictures")
    made = []
    for index, (name, png, alpha) in enumerate(originals):
        grey, note = Image.new("P", image_size(Path(name), png)), PngInfo()
        grey.putpalette((160, 160, 160, alpha), "RGBA")
        note.add_text(_NOTE, f"{key} {index} {quote(name[:200], '', errors='replace')};")
        grey.save(stand_in := BytesIO(), "PNG", pnginfo=note)
        made.append(stand_in.getvalue())
    return made


def original_name(embedded: bytes) -> str | None:
    """Returns the name of the picture that a stand-in replaces, and None for any other picture."""
    found = _NOTED.search(embedded, 0, _NOTE_WITHIN_BYTES)
    return (unquote(found[3].decode()) or "unnamed") if found else None


def missing_original(embedded: bytes) -> str | None:
    """Returns that name only if this home does not have the picture."""
    return None if _original(embedded) else original_name(embedded)


def _original(embedded: bytes) -> bytes | None:
    if found := _NOTED.search(embedded, 0, _NOTE_WITHIN_BYTES):
        with suppress(IndexError, ValueError):
            return b64decode(_originals(home.data_folder(), found[1].decode())[int(found[2])])
    return None


@lru_cache(maxsize=2)
def _originals(in_home: Path, key: str) -> list[bytes]:
    """All of a map's tiles share one key. `in_home` only keeps the homes apart in the cache."""
    return (privacy.fetch(key, "pictures") or b"").split()


@contextmanager
def _opened(path: Path, embedded: bytes) -> Iterator[Image.Image]:
    if not (embedded or is_file(path)):
        raise InputError(f"{shown(path)}: no such file")
    too_large = InputError(f"{shown(path)}: has more than the limit of {_MOST_PIXELS:,} pixels")
    try:
        with catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(BytesIO(embedded) if embedded else path, formats=_FORMATS)
        with opened as image:
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{shown(path)}: is not a whole picture; save it again as PNG") from error


# MERGED cutting: Cuts tiles from their sheets.


class Cutter:
    def __init__(self) -> None:
        self.sheet = cache(_keyed_out)

    def cut(self, cut: Cut) -> Image.Image:
        sheet, image, box = cut.sheet, self.sheet(cut.sheet), cut.box
        if sheet.tile_size is not None:
            width, height = sheet.tile_size
            row, column = divmod(cut.index, max(1, sheet.grid(image.size)[0]))
            left = sheet.margin + column * (width + sheet.spacing)
            box = (left, sheet.margin + row * (height + sheet.spacing), width, height)
        if box is None:
            return image
        left, top, width, height = box
        width, height = min(width, image.width), min(height, image.height)
        if not (0 <= left < image.width and 0 <= top < image.height):
            return Image.new("RGBA", (width, height))
        return image.crop((left, top, left + width, top + height))


def _keyed_out(sheet: Sheet) -> Image.Image:
    image = read_image(sheet.image, sheet.embedded)
    if sheet.colour_key is None:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == sheet.colour_key[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)
