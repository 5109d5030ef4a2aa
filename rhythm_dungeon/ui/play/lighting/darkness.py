"""Which tiles the dark leaves to be seen."""

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.shadows import with_rim
from rhythm_dungeon.engine.world.frame import Sight

_ROCK_TILES = 2


def seen_and_visible(sight: Sight | None, floor: Mask, view: Region) -> NDArray[np.bool_]:
    """By [y, x] in `view`. Both reach a little into solid rock, so that walls have bulk."""
    if sight is None:
        return np.ones((*floor.shape, 2), dtype=bool)
    deep_rock = ~with_rim(floor)
    masks = (sight.seen.cut_to(view), sight.visible.cut_to(view))
    both = np.dstack(masks)
    for _ in range(_ROCK_TILES):
        both |= with_rim(both) & deep_rock[..., np.newaxis]
    return both
