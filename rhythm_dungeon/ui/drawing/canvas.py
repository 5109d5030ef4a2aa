"""Draw calls that are as simple as immediate mode, and as fast as one batch."""

from functools import cache

import arcade
from arcade import Sprite, SpriteList, Texture
from PIL import Image

from rhythm_dungeon.ui.drawing.art import texture_of
from rhythm_dungeon.ui.drawing.lettering import Lettering
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour

Box = tuple[float, float, float, float]
"""Left, top, width and height, in window pixels from the top left."""


class Canvas:
    """Whatever is put on it is drawn once, in order, with its text on top."""

    def __init__(self) -> None:
        self.text = Lettering()
        self._window = arcade.get_window()
        self._sprites: SpriteList[Sprite] = SpriteList()
        self._used = 0

    def put(self, texture: Texture, box: Box, colour: Colour = WHITE, degrees: float = 0) -> None:
        """It snaps to whole pixels, or seams would show between tiles."""
        if self._used == len(self._sprites):
            self._sprites.append(Sprite(texture))
        sprite = self._sprites[self._used]
        self._used += 1
        left, top, width, height = map(round, box)
        sprite.texture = texture
        sprite.size = (width, height)
        sprite.position = (left + width / 2, self._window.height - top - height / 2)
        sprite.angle = degrees
        sprite.color = colour
        sprite.visible = True

    def fill(self, box: Box, colour: Colour) -> None:
        self.put(_blank(), box, colour)

    def outline(self, box: Box, colour: Colour, thickness: int) -> None:
        left, top, width, height = box
        for edge in (0, 1):
            self.fill((left, top + edge * (height - thickness), width, thickness), colour)
            self.fill((left + edge * (width - thickness), top, thickness, height), colour)

    def draw(self) -> None:
        for sprite in self._sprites.sprite_list[self._used :]:
            sprite.visible = False
        self._sprites.draw(pixelated=True)
        self._used = 0
        self.text.draw()


@cache
def _blank() -> Texture:
    return texture_of(Image.new("RGBA", (4, 4), "white"))
