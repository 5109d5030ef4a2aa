import arcade
from arcade import Texture
from PIL import Image

from rhythm_dungeon.ui.drawing.art import texture_of


class LiveTexture:
    """A picture that changes with each beat. A new texture each time would fill the atlas."""

    def __init__(self) -> None:
        self.texture: Texture = texture_of(Image.new("RGBA", (1, 1)))

    def show(self, image: Image.Image) -> None:
        atlas = arcade.get_window().ctx.default_atlas
        if image.size == self.texture.image.size and atlas.has_texture(self.texture):
            self.texture.image.paste(image)
            atlas.update_texture_image(self.texture)
        else:
            self.texture = texture_of(image)
