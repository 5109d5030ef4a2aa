"""Tiled's layer modes, which are those of SVG. Each takes colours from 0 to 1."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours = NDArray[np.floating]

_TINY = 1e-6


def _hard_light(under: Colours, over: Colours) -> Colours:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Colours, over: Colours) -> Colours:
    lit = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lit - under)


MODES: Mapping[str, Callable[[Colours, Colours], Colours]] = {
    "add": lambda under, over: under + over,
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / np.maximum(1 - over, _TINY)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / np.maximum(over, _TINY)),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def blended(under: Image.Image, over: Image.Image, mode: str) -> Image.Image:
    below, above = (np.asarray(image, np.float32) / 255 for image in (under, over))
    (colour_below, alpha_below), (colour_above, alpha_above) = (
        (pixels[..., :3], pixels[..., 3:]) for pixels in (below, above)
    )
    both = alpha_below * alpha_above
    alpha = np.minimum(1, alpha_below + alpha_above - (0 if mode == "add" else both))
    colour = (
        both * MODES[mode](colour_below, colour_above)
        + (alpha_below - both) * colour_below
        + (alpha_above - both) * colour_above
    ) / np.maximum(alpha, _TINY)
    pixels = np.concatenate([colour, alpha], axis=-1).clip(0, 1)
    return Image.fromarray(np.rint(255 * pixels).astype(np.uint8))
