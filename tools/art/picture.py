"""A picture is a grid of palette letters, which can be transformed and combined with others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

CLEAR = "."
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True)
class Picture:
    """A picture holds letters by (x, y), and the box within which they flip and turn."""

    pixels: Mapping[tuple[int, int], str]
    width: int
    height: int
    left: int = 0
    top: int = 0

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        pixels = {
            (x, y): letter
            for y, row in enumerate(rows)
            for x, letter in enumerate(row)
            if letter != CLEAR
        }
        return cls(pixels, len(rows[0]), len(rows))

    def under(self, other: "Picture") -> "Picture":
        """Returns this picture with `other` drawn over it."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Picture({**self.pixels, **other.pixels}, right - left, bottom - top, left, top)

    def moved(self, dx: int, dy: int) -> "Picture":
        pixels = {(x + dx, y + dy): letter for (x, y), letter in self.pixels.items()}
        return replace(self, pixels=pixels, left=self.left + dx, top=self.top + dy)

    def flipped(self) -> "Picture":
        edge = 2 * self.left + self.width - 1
        return replace(self, pixels={(edge - x, y): c for (x, y), c in self.pixels.items()})

    def upended(self) -> "Picture":
        edge = 2 * self.top + self.height - 1
        return replace(self, pixels={(x, edge - y): c for (x, y), c in self.pixels.items()})

    def mirrored(self) -> "Picture":
        """Returns the picture with its mirror image joined to its right."""
        return self.under(self.flipped().moved(self.width, 0))

    def turned(self) -> "Picture":
        """Returns the picture turned a quarter clockwise, keeping its box's top left corner."""
        pixels = {
            (self.left + self.height - 1 - (y - self.top), self.top + x - self.left): letter
            for (x, y), letter in self.pixels.items()
        }
        return replace(self, pixels=pixels, width=self.height, height=self.width)

    def recoloured(self, swaps: Mapping[str, str]) -> "Picture":
        swapped = {at: swaps.get(letter, letter) for at, letter in self.pixels.items()}
        return replace(self, pixels={at: c for at, c in swapped.items() if c != CLEAR})

    def outlined(self, letter: str) -> "Picture":
        halo = {(x + dx, y + dy): letter for x, y in self.pixels for dx, dy in SIDES}
        return replace(self, pixels={**halo, **self.pixels})

    def cropped(self, width: int, height: int) -> "Picture":
        xs, ys = range(width), range(height)
        pixels = {(x, y): c for (x, y), c in self.pixels.items() if x in xs and y in ys}
        return Picture(pixels, width, height)

    def doubled(self) -> "Picture":
        """Returns the picture at twice the size, by Scale2x, which keeps curves one pixel fine."""
        pixels = {}
        for (x, y), letter in self.outlined(CLEAR).pixels.items():
            for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                beside = self.pixels.get((x + dx, y), CLEAR)
                on_corner = (
                    beside == self.pixels.get((x, y + dy), CLEAR)
                    and beside != self.pixels.get((x - dx, y), CLEAR)
                    and beside != self.pixels.get((x, y - dy), CLEAR)
                )
                quarter = beside if on_corner else letter
                if quarter != CLEAR:
                    pixels[2 * x + (dx > 0), 2 * y + (dy > 0)] = quarter
        return Picture(pixels, 2 * self.width, 2 * self.height, 2 * self.left, 2 * self.top)
