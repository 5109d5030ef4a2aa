from functools import lru_cache

from arcade import Texture

from rhythm_dungeon.ui.drawing.art import texture_of

FACE = 24


@lru_cache(maxsize=128)
def face_of(portrait: Texture) -> Texture:
    """A small character whole, or the top of a large one, so that all keep one scale."""
    left, top, right, bottom = portrait.image.getbbox() or (0, 0, FACE, FACE)
    left, top = (left + right - FACE) // 2, min(top, (top + bottom - FACE) // 2)
    return texture_of(portrait.image.crop((left, top, left + FACE, top + FACE)))
