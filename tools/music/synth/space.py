"""Echo and reverb. Both are circular: a tail that passes the end comes in at the start."""

import numpy as np

from tools.music.synth.oscillators import noise
from tools.music.synth.samples import RATE_HZ, Samples, frame_seconds, to_frames

ECHO_REPEATS = 5
ECHO_FEEDBACK = 0.45
PREDELAY_SECONDS = 0.02


def echo(send: Samples, delay_seconds: float) -> Samples:
    """Stereo repeats of a mono send, left and right in turn."""
    wet = np.zeros((len(send), 2))
    for repeat in range(ECHO_REPEATS):
        delay_frames = to_frames(delay_seconds * (repeat + 1))
        wet[:, repeat % 2] += np.roll(send, delay_frames) * ECHO_FEEDBACK**repeat
    return wet


def reverb(send: Samples, decay_seconds: float) -> Samples:
    """A mono send in a stone room, where it falls 60 dB in `decay_seconds`."""
    spectrum = np.fft.rfft(send)
    rooms = (np.fft.rfft(_impulse(decay_seconds, seed), len(send)) for seed in (1, 2))
    return np.column_stack([np.fft.irfft(spectrum * room, len(send)) for room in rooms])


def _impulse(decay_seconds: float, seed: int) -> Samples:
    """Decaying noise. Its treble dies first, and it has no bass to blur the kick."""
    frames = to_frames(decay_seconds)
    spectrum = np.fft.rfft(noise(frames, seed))
    hz = np.fft.rfftfreq(frames, 1 / RATE_HZ)
    spectrum *= hz**2 / (hz**2 + 250**2)
    dark = np.fft.irfft(spectrum / (1 + (hz / 2500) ** 2), frames)
    bright = np.fft.irfft(spectrum / (1 + (hz / 7000) ** 2), frames)
    fade = 0.001 ** (frame_seconds(frames) / decay_seconds)
    tail = dark * fade + 0.5 * bright * fade**3
    return np.pad(tail / np.linalg.norm(tail), (to_frames(PREDELAY_SECONDS), 0))
