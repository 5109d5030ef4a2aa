from dataclasses import dataclass

from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.lettering import text_zoom
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour


@dataclass(frozen=True)
class Layout:
    """Measures are in the art's pixels, at the largest whole zoom that fits the window."""

    canvas: Canvas
    art: Art
    width: int
    height: int

    @property
    def zoom(self) -> int:
        return max(1, min(self.width // 320, self.height // 230))

    @property
    def text_zoom(self) -> int:
        return text_zoom((self.width, self.height))

    @property
    def small_zoom(self) -> int:
        return max(1, round(self.text_zoom * 0.7))

    @property
    def bar_y(self) -> float:
        return self.height - 14 * self.zoom

    def icon(
        self, name: str, x: float, y: float, colour: Colour = WHITE, progress: float = 0
    ) -> None:
        side = ART_PIXELS * self.zoom
        box = (x - side / 2, y - side / 2, side, side)
        self.canvas.put(self.art.picture(name, progress), box, colour)
