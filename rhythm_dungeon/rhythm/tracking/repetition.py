"""How well the music round each second repeats itself after any delay."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import Curve, Floats, moving_mean

STEP_SECONDS = 1

_WINDOW_SECONDS = 10


@dataclass(frozen=True, eq=False)
class Repetition:
    correlations: Floats
    """A row a step of the song, and a column a delay."""
    delay_step_seconds: float

    def after(self, delays: Floats) -> Floats:
        """A column for each of `delays`: 1 for an exact repeat, and about 0 for none."""
        below, share = np.divmod(delays / self.delay_step_seconds, 1)
        columns = below.astype(np.intp)
        both = (
            self.correlations[:, columns] * (1 - share),
            self.correlations[:, columns + 1] * share,
        )
        return np.asarray(np.add(*both), np.float32)

    def about(self, delays: Floats, slack: float) -> Floats:
        """The best within that share of each delay."""
        best = self.after(delays)
        for stretch in np.linspace(1 - slack, 1 + slack, 12):
            np.maximum(best, self.after(delays * stretch), out=best)
        return best


def measure_repetition(
    voices: Curve, steps: int, longest_delay_seconds: float, on_progress: OnProgress
) -> Repetition:
    """The autocorrelation of the columns of `voices`, taken together."""
    reach, delays = voices.steps(_WINDOW_SECONDS / 2), voices.steps(longest_delay_seconds) + 2
    changes = (voices.values - moving_mean(voices.values, voices.steps(0.5))).astype(np.float32)
    # Keeps a near silence, which may well repeat, from counting as much as the music.
    floor = 0.1 * reach * np.mean(changes**2) * changes.shape[1] + 1e-9
    changes = np.pad(changes.T, ((0, 0), (reach + delays, 2 * reach + delays)))
    window = np.pad(np.hanning(2 * reach), delays).astype(np.float32)
    size = 1 << len(window).bit_length()
    rows = np.empty((steps, delays), np.float32)
    for step in range(steps):
        on_progress(step / steps)
        around = changes[:, int(step * STEP_SECONDS / voices.step_seconds) :][:, : len(window)]
        near, far = np.fft.rfft([around * window, around], size, norm="ortho")
        spectrum = size * near.conj() * far
        # The real part looks as far back as ahead, so a change of tempo is found where it is.
        row = np.fft.irfft(spectrum.real.sum(axis=0))[:delays]
        rows[step] = row / (row[0] + floor)
    return Repetition(rows, voices.step_seconds)
