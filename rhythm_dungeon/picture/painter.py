"""What it takes to draw one layer."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from PIL import Image

from rhythm_dungeon.content.tiled.maps import Layer, MapTile


class Box(NamedTuple):
    """In the map's own pixels, from Tiled's origin."""

    left: int
    top: int
    width: int
    height: int


class Painter(Protocol):
    @property
    def layer(self) -> Layer: ...

    def paint(self, picture: Image.Image, box: Box, at_ms: int) -> None:
        """Draws over a picture of that box."""

    def animated(self, box: Box) -> Iterable[MapTile]:
        """The animated tiles that may show in it."""


def whole_pixels(place: float) -> int:
    """Rounds as Tiled does."""
    return math.floor(place + 0.5)


def lay(picture: Image.Image, image: Image.Image, left: int, top: int) -> None:
    """Draws as much of `image` as falls on the picture."""
    x, y = max(0, -left), max(0, -top)
    right = min(image.width, picture.width - left)
    bottom = min(image.height, picture.height - top)
    if x < right and y < bottom:
        picture.alpha_composite(image, (left + x, top + y), (x, y, right, bottom))
