"""A gain that glides, since one that jumped would click."""

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples


class Fader:
    """Every frame here is one of the stream."""

    def __init__(self, gain: float) -> None:
        self.set(gain)

    @property
    def target(self) -> float:
        return self._gains[-1]

    def set(self, gain: float) -> None:
        """At once, for when nothing is sounding."""
        self._frames, self._gains = [0], [gain]

    def glide(self, gain: float, now_frame: int, start_frame: int, frames: int) -> None:
        """Until `start_frame`, it goes on as it was going."""
        if gain != self.target:
            leading = [now_frame, start_frame]
            self._gains = [*np.interp(leading, self._frames, self._gains).tolist(), gain]
            self._frames = [*leading, start_frame + frames]

    def is_shut(self, frame: int) -> bool:
        return self.target == 0 and frame >= self._frames[-1]

    def apply(self, block: Samples, first_frame: int) -> Samples:
        if first_frame >= self._frames[-1]:
            return block * np.float32(self.target)
        gains = np.interp(first_frame + np.arange(len(block)), self._frames, self._gains)
        return block * gains.astype(np.float32)[:, np.newaxis]
