"""Which tiles the dark leaves to be seen."""

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.shadows import with_rim
from rhythm_dungeon.engine.world.frame import Sight


def seen_and_visible(sight: Sight | None, floor: Mask, view: Region) -> NDArray[np.bool_]:
    """By [y, x] in `view`. Both reach a tile further into solid rock, so that walls have bulk."""
    if sight is None:
        return np.ones((*floor.shape, 2), dtype=bool)
    deep_rock = ~with_rim(floor)
    masks = (sight.seen.cut_to(view), sight.visible.cut_to(view))
    return np.dstack([mask | (with_rim(mask) & deep_rock) for mask in masks])
