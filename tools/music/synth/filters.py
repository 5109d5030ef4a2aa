"""A resonant 12 dB/octave filter whose cutoff can move on every frame."""

import numpy as np

from tools.music.synth.samples import RATE_HZ, Samples

FILTERS = ("lowpass", "bandpass", "highpass")


def filtered(source: Samples, kind: str, cutoff_hz: Samples, resonance: float) -> Samples:
    """A trapezoidal state-variable filter, which stays stable under fast sweeps.

    `resonance` is Q. The loop is plain Python because each frame needs the one before.
    """
    damping = 1 / resonance
    slopes = np.tan(np.pi * cutoff_hz / RATE_HZ)
    band_state = low_state = 0.0
    bands, lows = [], []
    for sample, slope in zip(source.tolist(), slopes.tolist(), strict=True):
        band = (band_state + slope * (sample - low_state)) / (1 + slope * (slope + damping))
        low = low_state + slope * band
        band_state = 2 * band - band_state
        low_state = 2 * low - low_state
        bands.append(band)
        lows.append(low)
    lowpass, bandpass = np.array(lows), damping * np.array(bands)
    outputs = {"lowpass": lowpass, "bandpass": bandpass, "highpass": source - bandpass - lowpass}
    return np.asarray(outputs[kind])
