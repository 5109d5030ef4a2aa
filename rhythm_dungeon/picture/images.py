from pathlib import Path

from PIL import Image

from rhythm_dungeon.content.files import is_file, shown
from rhythm_dungeon.errors import InputError

_MOST_PIXELS = 8192 * 8192


def read_image(path: Path) -> Image.Image:
    """As RGBA."""
    if not is_file(path):
        raise InputError(f"{shown(path)}: no such file")
    too_large = InputError(f"{shown(path)}: has more than the limit of {_MOST_PIXELS:,} pixels")
    try:
        with Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            picture: Image.Image = image.convert("RGBA")
            return picture
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{shown(path)}: is not a whole picture; save it again as PNG") from error
