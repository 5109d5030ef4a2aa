"""Where the figures are in a picture that a designer has drawn."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_Mask = NDArray[np.bool_]

_FAINT = 32
"""Less alpha than this is not ink, and a smaller step in colour is not an edge."""
_MOST_SWEEPS = 8


def without_backdrop(image: Image.Image) -> Image.Image:
    """A picture with no transparency loses the plain colour that surrounds its figures."""
    pixels = np.array(image)
    if pixels[..., 3].min() < 255:
        return image
    colour = pixels[0, 0, :3].astype(np.int16)
    plain = (np.abs(pixels[..., :3] - colour) < _FAINT).all(axis=-1)
    rim = np.concatenate([plain[0], plain[-1], plain[:, 0], plain[:, -1]])
    if rim.mean() < 0.5 or plain.all():
        return image
    # Pure magenta or green is never part of the figure, where white may be its eyes.
    pixels[plain if np.ptp(colour) == 255 else _outside(plain)] = 0
    return Image.fromarray(pixels)


def is_cut_into(image: Image.Image, columns: int, rows: int) -> bool:
    """Whether the lines of that grid pass between the figures rather than through them."""
    ink = _ink(image)
    crossed = expected = 0.0
    for lines, parts in ((ink, rows), (ink.T, columns)):
        if parts > 1:
            joined, step = lines[:-1] & lines[1:], len(lines) // parts
            crossed += joined[step - 1 :: step].sum()
            expected += joined.sum() / step
    return crossed < expected / 4


def figures_across(image: Image.Image) -> int:
    """How many stand side by side. A spark or a sword beside a figure is too slight to count."""
    inked = np.pad(_ink(image).any(axis=0), 1)
    edges = np.flatnonzero(inked[1:] != inked[:-1])
    widths = edges[1::2] - edges[::2]
    return int((widths > 0.6 * widths.max(initial=0)).sum())


def _ink(image: Image.Image) -> _Mask:
    return np.asarray(image.getchannel("A")) >= _FAINT


def _outside(plain: _Mask) -> _Mask:
    """The part of `plain` that is joined to the picture's edge, by sweeps along and down."""
    ground = np.pad(plain, 1, constant_values=True)
    reached = np.pad(np.zeros_like(plain), 1, constant_values=True)
    for _ in range(_MOST_SWEEPS):
        runs = np.cumsum(~ground, dtype=np.int32).reshape(ground.shape)
        touched = np.zeros(runs[-1, -1] + 1, np.bool_)
        touched[runs[reached]] = True
        ground, reached = ground.T, (touched[runs] & ground).T
    return reached[1:-1, 1:-1]
