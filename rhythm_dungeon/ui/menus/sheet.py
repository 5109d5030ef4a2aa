"""A framed page in the middle of the window."""

from collections.abc import Callable, Iterable

from arcade import Texture

from rhythm_dungeon.ui.drawing import palette, pixel_font
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.lettering import fitted, text_zoom
from rhythm_dungeon.ui.drawing.ornaments import draw_stretched, ornament
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.wrapping import wrapped
from rhythm_dungeon.ui.input.keyboard import KEYBOARD
from rhythm_dungeon.ui.input.scheme import SCHEME
from rhythm_dungeon.ui.menus.footer import Button, draw_footer
from rhythm_dungeon.ui.menus.motion import Motion, at_rest

MARGIN = 12
LINE = 12
WIDE = (412, 222)
"""The largest size that every window has room for."""
FULL = (464, 254)
"""For a list that is glad of more."""

_GAP = 4
_SLIDE = 10
_BANNER_TAIL = 26


class Sheet:
    """Its measures are in the font's pixels, from its own top left."""

    def __init__(
        self,
        canvas: Canvas,
        window_size: tuple[int, int],
        size: tuple[int, int],
        motion: Motion | None = None,
        framed: bool = True,
    ) -> None:
        """If `framed`, it dims the window and draws the frame."""
        self.canvas, self.motion = canvas, motion or at_rest()
        self.zoom = zoom = text_zoom(window_size)
        self.width = min(size[0], window_size[0] // zoom - 2 * _GAP)
        self.height = min(size[1], max(window_size[1] // zoom - 4 * _GAP, WIDE[1]))
        self.buttons: list[Button] = []
        below = round(_SLIDE * (1 - self.motion.arrival))
        self._left = (window_size[0] - self.width * zoom) // 2
        self._top = (window_size[1] - self.height * zoom) // 2 + below * zoom
        if framed:
            canvas.fill((0, 0, *window_size), self._faded(faded(palette.INK, 0.55)))
            self.fill((3, 5, self.width - 2, self.height - 2), faded(palette.INK, 0.45))
            self.stretch("page", (0, 0, self.width, self.height))

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def inner_width(self) -> int:
        return self.width - 2 * MARGIN

    @property
    def foot(self) -> int:
        """The top of the line that names the keys."""
        return self.height - 21

    def heading(self, text: str, subheading: str = "", cloth: Colour = palette.CRIMSON) -> None:
        """On a banner. It ends 28 down, or 44 with a subheading."""
        room = self.inner_width - 2 * _BANNER_TAIL
        scale, y = (2, -5) if pixel_font.covers(text) else (1, 3)  # Other scripts are taller.
        half = (
            self.write(text, self.middle, y, palette.CREAM, anchor=0.5, room=room, scale=scale) // 2
        )
        box = (self.middle - half - _BANNER_TAIL, -4, 2 * (half + _BANNER_TAIL), 30)
        self.stretch("banner", box, cloth)
        self.stretch("braid", box)
        self.write(subheading, self.middle, 29, palette.MIST, anchor=0.5)

    def hint(self, text: str, colour: Colour = palette.MIST) -> None:
        """The last line above the keys."""
        self.write(text, self.middle, self.foot - 18, colour, anchor=0.5)

    def keys(self, text: str, on_a_keyboard: str = "") -> None:
        """Such as "{confirm}: choose   {back}: back", and any that a controller lacks."""
        self.rule(MARGIN + 4, self.foot - 4, self.inner_width - 8)
        if SCHEME.device is KEYBOARD:
            text = f"{text}   {on_a_keyboard}"
        if self.motion.arrival > 0.5:  # Caps cannot fade.
            at = self.pixels((self.middle, self.foot, 0, 0))[:2]
            self.buttons += draw_footer(self.canvas, text, at, self.zoom)

    def rule(self, left: float, y: float, width: float) -> None:
        self.fill((left, y, width, 1), palette.INK)
        self.fill((left, y + 1, width, 1), faded(palette.STONE, 0.6))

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
        zoom, lettering = self.zoom * scale, self.canvas.text
        text = fitted(text, zoom, (room or self.inner_width) * self.zoom, keep_end)
        if not text:
            return 0
        width = lettering.measure(text, zoom)[0] / self.zoom
        at = self.pixels((round(x - anchor * width), y, 0, 0))[:2]
        lettering.write(text, at, zoom, self._faded(colour), anchor=0)
        return width

    def paragraph(self, text: str, box: Box, colour: Colour = WHITE, anchor: float = 0.5) -> float:
        """As much of it as `box` holds. Returns where it ends."""
        left, top, width, height = box
        lines = wrapped(text, self.zoom, int(width) * self.zoom, int(height // LINE))
        for row, line in enumerate(lines):
            x, y = left + anchor * width, top + row * LINE
            self.write(line, x, y, colour, anchor=anchor, room=int(width))
        return top + len(lines) * LINE

    def figures(self, figures: Iterable[tuple[str, str]], first_row: Box) -> None:
        """Names down the left, and their values down the right."""
        left, top, width, height = first_row
        for row, (name, value) in enumerate(figures):
            y = top + row * height
            taken = self.write(name, left, y, palette.MIST)
            self.write(value, left + width, y, anchor=1, room=int(width - taken - 4))
            if row % 2 == 0:
                self.fill((left - 3, y, width + 5, height), faded(palette.INK, 0.3))

    def button(self, box: Box, does: Callable[[], None]) -> None:
        """For the mouse."""
        self.buttons.append((self.pixels(box), does))

    def fill(self, box: Box, colour: Colour) -> None:
        self.canvas.fill(self.pixels(box), self._faded(colour))

    def put(self, texture: Texture, box: Box, colour: Colour = WHITE, wash: float = 0) -> None:
        self.canvas.put(texture, self.pixels(box), self._faded(colour), wash=wash)

    def ornament(self, name: str, left: float, top: float, colour: Colour = WHITE) -> None:
        texture = ornament(name)
        self.put(texture, (round(left), round(top), *texture.size), colour)

    def stretch(self, name: str, box: Box, colour: Colour = WHITE) -> None:
        draw_stretched(self.canvas, name, self.pixels(box), self.zoom, self._faded(colour))

    def pixels(self, box: Box) -> Box:
        left, top, width, height = (measure * self.zoom for measure in box)
        return self._left + left, self._top + top, width, height

    def _faded(self, colour: Colour) -> Colour:
        return colour if self.motion.arrival == 1 else faded(colour, self.motion.arrival)
