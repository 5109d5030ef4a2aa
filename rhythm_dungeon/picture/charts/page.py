"""A titled page to draw a chart on, in the game's colours."""

import math

from PIL import Image, ImageDraw

from rhythm_dungeon.picture.fonts import plain_font

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

NIGHT, PANEL, RULE, MIST, WHITE = "#171425", "#211d35", "#3b3455", "#a6a1be", "#f4f1ff"
MARGIN = 48
HEADING = 132
"""The height of the title, with the space below it."""


class Page:
    def __init__(self, width: int, height: int, title: str, subtitle: str) -> None:
        self.image = Image.new("RGB", (width, height), NIGHT)
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self.write(title, (MARGIN, 56), 34, most=width - 2 * MARGIN)
        self.write(subtitle, (MARGIN, 96), 20, MIST, most=width - 2 * MARGIN)

    def fill(self, box: Box, colour: str | tuple[int, ...]) -> None:
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            self._draw.rectangle((left, top, right - 1, bottom - 1), colour)

    def write(
        self,
        text: str,
        at: tuple[float, float],
        size: int = 20,
        colour: str = WHITE,
        align: str = "l",
        most: float = math.inf,
    ) -> None:
        """`at` is halfway up the text, at its left, middle or right by `align`. Text that is
        wider than `most` loses its end.
        """
        text = " ".join(text.split())[:200]
        while len(text) > 4 and text_width(text, size) > most:
            text = f"{text[:-4]}..."
        self._draw.text(at, text, colour, plain_font(size), anchor=f"{align}m")


def text_width(text: str, size: int = 20) -> int:
    return math.ceil(plain_font(size).getlength(text))


def round_step(most: float, steps: int = 5) -> float:
    """The least of 1, 2 or 5 times a power of ten that reaches `most` in so many steps."""
    power = 10.0 ** math.floor(math.log10(most / steps))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * steps >= most)
