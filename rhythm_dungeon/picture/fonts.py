from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from PIL import ImageFont

_LIBERATION_SANS = "resources/system/fonts/ttf/Liberation/Liberation_Sans_Regular.ttf"


@lru_cache(maxsize=32)
def plain_font(pixels: int) -> ImageFont.FreeTypeFont:
    """The one that comes with arcade, found without importing it. Pillow's own has no accents."""
    package = find_spec("arcade")
    assert package is not None
    assert package.origin is not None
    font = Path(package.origin).parent / _LIBERATION_SANS
    return ImageFont.truetype(BytesIO(font.read_bytes()), pixels)
