"""A framed page in the middle of the window."""

from collections.abc import Iterable

from arcade import Texture

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.lettering import fitted, legible, text_zoom
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour, faded

MARGIN = 12
LINE = 13
FULL = (480, 290)
"""The size of a sheet that is a whole screen. It may get as little as 412 by 222."""

_GAP = 4


class Sheet:
    """Its measures are in the font's pixels, from its own top left."""

    def __init__(
        self,
        canvas: Canvas,
        window_size: tuple[int, int],
        size: tuple[int, int],
        framed: bool = True,
    ) -> None:
        """If `framed`, it dims the window and draws the frame."""
        self.canvas = canvas
        self.zoom = zoom = text_zoom(window_size)
        self.width = min(size[0], window_size[0] // zoom - 2 * _GAP)
        self.height = min(size[1], window_size[1] // zoom - 2 * _GAP)
        self._left = (window_size[0] - self.width * zoom) // 2
        self._top = (window_size[1] - self.height * zoom) // 2
        if framed:
            canvas.fill((0, 0, *window_size), faded(palette.INK, 0.6))
            self.fill((0, 0, self.width, self.height), palette.NIGHT)
            self.outline((0, 0, self.width, self.height), palette.STONE, 2)

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def inner_width(self) -> int:
        return self.width - 2 * MARGIN

    @property
    def foot(self) -> int:
        """The top of the line that names the keys."""
        return self.height - 20

    def heading(self, text: str, subheading: str = "", colour: Colour = palette.CREAM) -> None:
        """It ends 48 down."""
        self.write(text, self.middle, 7, colour, anchor=0.5, scale=2)
        self.write(subheading, self.middle, 32, palette.MIST, anchor=0.5)

    def keys(self, text: str) -> None:
        self.fill((2, self.foot - 2, self.width - 4, self.height - self.foot), palette.INK)
        self.write(text, self.middle, self.foot + 2, palette.CREAM, anchor=0.5)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        *,
        anchor: float = 0,
        room: int | None = None,
        scale: int = 1,
        keep_end: bool = False,
    ) -> float:
        """One line, cut short to fit `room`. Returns its width."""
        zoom = self.zoom * scale
        text = fitted(text, zoom, (room or self.inner_width) * self.zoom, keep_end)
        if not text:
            return 0
        self.canvas.text.write(text, self.pixels((x, y, 0, 0))[:2], zoom, colour, anchor=anchor)
        return self.canvas.text.measure(text, zoom)[0] / self.zoom

    def paragraph(
        self, text: str, y: float, colour: Colour = WHITE, column: tuple[int, int] | None = None
    ) -> None:
        """Centred in a `column`, which is a left edge and a width, or else on the sheet."""
        left, width = column or (MARGIN, self.inner_width)
        at, wrap = self.pixels((left + width / 2, y, 0, 0))[:2], width * self.zoom
        lines = "\n".join(map(legible, text.splitlines()))
        self.canvas.text.write(lines, at, self.zoom, colour, wrap_pixels=wrap)

    def figures(self, figures: Iterable[tuple[str, str]], first_row: Box) -> None:
        """Names down the left, and their values down the right."""
        left, top, width, height = first_row
        for row, (name, value) in enumerate(figures):
            taken = self.write(name, left, top + row * height, palette.MIST)
            self.write(value, left + width, top + row * height, anchor=1, room=int(width - taken))

    def fill(self, box: Box, colour: Colour) -> None:
        self.canvas.fill(self.pixels(box), colour)

    def outline(self, box: Box, colour: Colour, thickness: int = 1) -> None:
        self.canvas.outline(self.pixels(box), colour, thickness * self.zoom)

    def put(self, texture: Texture, box: Box, colour: Colour = WHITE) -> None:
        self.canvas.put(texture, self.pixels(box), colour)

    def pixels(self, box: Box) -> Box:
        left, top, width, height = (measure * self.zoom for measure in box)
        return self._left + left, self._top + top, width, height
