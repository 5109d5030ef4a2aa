from dataclasses import dataclass

from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.camera import Camera, Spot
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour


@dataclass(frozen=True)
class Brush:
    """Draws on a canvas by tiles."""

    canvas: Canvas
    camera: Camera
    art: Art

    def stamp(
        self,
        name: str,
        spot: Spot,
        colour: Colour = WHITE,
        *,
        progress: float = 0,
        degrees: float = 0,
        tiles: float = 1,
    ) -> None:
        texture = self.art.picture(name, progress)
        self.canvas.put(texture, self.camera.box(spot, tiles), colour, degrees)

    def say(self, text: str, spot: Spot, colour: Colour, small: bool = False) -> None:
        """Centred over a tile, with its top at `spot`."""
        left, top, side, _ = self.camera.box(spot)
        zoom = self.camera.small_zoom if small else self.camera.zoom
        self.canvas.text.write(text, (left + side / 2, top), zoom, colour, outlined=True)
