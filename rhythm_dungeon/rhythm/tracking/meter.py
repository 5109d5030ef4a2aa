"""How many beats make a bar."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import Floats
from rhythm_dungeon.rhythm.tracking.hearing import Hearing

_ODDS_ON_FOUR = 0.05


def beats_per_bar(hearing: Hearing, beats: Floats) -> int:
    """3 or 4: whichever brings round the same drums and the same notes."""
    in_threes = 0.0
    for curve in (hearing.accents, hearing.notes):
        sounds = np.sqrt(curve.running_total().between(beats[:-1] - 0.03, beats[1:] - 0.03).clip(0))
        # Changes from beat to beat, which unlike the sounds themselves are not alike by nearness.
        changes = np.diff(sounds, axis=0)
        likeness = {lag: np.sum(changes[lag:] * changes[:-lag]) for lag in (3, 4, 6, 8)}
        lead = likeness[3] + likeness[6] - likeness[4] - likeness[8]
        in_threes += lead / (4 * np.sum(changes**2) + 1e-3)
    return 3 if in_threes > _ODDS_ON_FOUR else 4
