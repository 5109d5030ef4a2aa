"""Reading a user's picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings

from PIL import Image

from rhythm_dungeon.content.files import is_file, shown
from rhythm_dungeon.errors import InputError

_MOST_PIXELS = 8192 * 8192
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "TIFF")


def read_image(path: Path, embedded: bytes = b"") -> Image.Image:
    """As RGBA."""
    with _opened(path, embedded) as image:
        if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
            return image.point(lambda value: value / 257).convert("L").convert("RGBA")
        return image.convert("RGBA")


def image_size(path: Path, embedded: bytes = b"") -> tuple[int, int]:
    with _opened(path, embedded) as image:
        return image.size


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
