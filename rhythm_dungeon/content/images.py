"""These functions read users' pictures, cut tiles out of them, and make stand-ins for them.

A stand-in replaces a picture that may not be shared. It is a plain PNG of the same size, whose text
chunk holds a key into `privacy`. In the home that made it, it is read as the original.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote
from warnings import catch_warnings

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from rhythm_dungeon import home
from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.files import display_path, is_file
from rhythm_dungeon.errors import InputError

if TYPE_CHECKING:
    from rhythm_dungeon.content.tiled.model import Sheet, SheetRegion

_MAX_PIXELS = 8192 * 8192
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "TIFF")
_STAND_IN_KEYWORD = "rhythm-dungeon stand-in"
_STAND_IN_CHUNK = re.compile(
    rb"tEXt%b\0(\w{32}) (\d{1,9}) ([\w%%.~-]*);" % _STAND_IN_KEYWORD.encode()
)
_CHUNK_WITHIN_BYTES = 4096


def read_image(path: Path, embedded: bytes = b"") -> Image.Image:
    """Returns a picture as RGBA, from any `embedded` bytes or else from the file."""
    with _open_image(path, _original(embedded) or embedded) as image:
        if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
            return image.point(lambda value: value / 257).convert("L").convert("RGBA")
        return image.convert("RGBA")


def image_size(path: Path, embedded: bytes = b"") -> tuple[int, int]:
    with _open_image(path, embedded) as image:
        return image.size


def png_of(picture: Image.Image) -> bytes:
    """Encodes a picture as PNG, without any metadata from an editor or a camera."""
    picture.save(png := BytesIO(), "PNG", icc_profile=None, exif=None)
    return png.getvalue()


def make_stand_ins(originals: Sequence[tuple[str, bytes, int]]) -> list[bytes]:
    """Stores pictures in the home, and returns a grey stand-in PNG for each.

    Each original is given as its name, its PNG, and the alpha of its stand-in.
    """
    if not originals:
        return []
    key = privacy.store(b"\n".join(b64encode(png) for _, png, _ in originals), "pictures")
    made = []
    for index, (name, png, alpha) in enumerate(originals):
        grey, note = Image.new("P", image_size(Path(name), png)), PngInfo()
        grey.putpalette((160, 160, 160, alpha), "RGBA")
        note.add_text(
            _STAND_IN_KEYWORD, f"{key} {index} {quote(name[:200], '', errors='replace')};"
        )
        grey.save(stand_in := BytesIO(), "PNG", pnginfo=note)
        made.append(stand_in.getvalue())
    return made


def original_name(embedded: bytes) -> str | None:
    """Returns the name of the picture that a stand-in replaces, and None for any other picture."""
    found = _STAND_IN_CHUNK.search(embedded, 0, _CHUNK_WITHIN_BYTES)
    return (unquote(found[3].decode()) or "unnamed") if found else None


def missing_original(embedded: bytes) -> str | None:
    """Returns the name of the picture that a stand-in replaces, if this home does not have it."""
    return None if _original(embedded) else original_name(embedded)


def _original(embedded: bytes) -> bytes | None:
    if found := _STAND_IN_CHUNK.search(embedded, 0, _CHUNK_WITHIN_BYTES):
        with suppress(IndexError, ValueError):
            return b64decode(_originals(home.data_folder(), found[1].decode())[int(found[2])])
    return None


@lru_cache(maxsize=2)
def _originals(in_home: Path, key: str) -> list[bytes]:
    """Returns the pictures stored under a key, which all of a map's tiles share.

    `in_home` only keeps the homes apart in the cache.
    """
    return (privacy.fetch(key, "pictures") or b"").split()


@contextmanager
def _open_image(path: Path, embedded: bytes) -> Iterator[Image.Image]:
    if not (embedded or is_file(path)):
        raise InputError(f"{display_path(path)}: no such file")
    too_large = InputError(
        f"{display_path(path)}: has more than the limit of {_MAX_PIXELS:,} pixels"
    )
    try:
        with catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(BytesIO(embedded) if embedded else path, formats=_FORMATS)
        with opened as image:
            if image.width * image.height > _MAX_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(
            f"{display_path(path)}: is not a whole picture; save it again as PNG"
        ) from error


class TileCutter:
    """Cuts tiles out of tileset images, and reads each image only once."""

    def __init__(self) -> None:
        self.sheet = cache(_read_with_colour_key)

    def cut(self, cut: "SheetRegion") -> Image.Image:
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


def _read_with_colour_key(sheet: "Sheet") -> Image.Image:
    image = read_image(sheet.image, sheet.embedded)
    if sheet.colour_key is None:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == sheet.colour_key[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)
