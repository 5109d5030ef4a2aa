"""Reads the definitions of the sound effects, and renders them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rhythm_dungeon.rhythm.loudness import loudest_lufs
from tools.music.synth.dsp import (
    PREDELAY_SECONDS,
    RATE_HZ,
    Samples,
    limit_peaks,
    reverb,
    to_frames,
    to_gain,
)
from tools.music.synth.fields import Fields
from tools.music.synth.instrument import Instrument, play, read_instrument
from tools.music.synth.notation import Pattern, read_pattern

REVERB_SECONDS = 0.7
INAUDIBLE_DB = -50
FADE_SECONDS = 0.01


@dataclass(frozen=True)
class SoundEffect:
    """A sound effect is a few notes on an instrument of its own, played once."""

    instrument: Instrument
    pattern: Pattern
    seconds: float
    loudness_lufs: float
    reverb: float


def read_effects(path: Path) -> dict[str, SoundEffect]:
    source = Fields.load(path)
    return {name: _read_effect(source.child(name)) for name in source.values}


def _read_effect(source: Fields) -> SoundEffect:
    source.allow("instrument", "notes", "seconds", "loudness_lufs", "reverb")
    return SoundEffect(
        instrument=read_instrument(source.child("instrument")),
        pattern=read_pattern(source.text("notes", "x"), {}, f"{source.where}: notes"),
        seconds=source.number("seconds", None, 0.01, 10),
        loudness_lufs=source.number("loudness_lufs", high=0),
        reverb=source.number("reverb", 0, 0, 1),
    )


def render_effect(effect: SoundEffect) -> Samples:
    bar_seconds = effect.seconds / effect.pattern.bars
    # Room for the whole tail, so that the circular reverb has nothing to wrap round.
    ring_seconds = max(layer.delay_seconds + layer.release_seconds for layer in effect.instrument)
    tail_seconds = ring_seconds + PREDELAY_SECONDS + REVERB_SECONDS
    mix = np.zeros((to_frames(effect.seconds + tail_seconds), 2))
    for note in effect.pattern.notes:
        sound = play(effect.instrument, note, float(note.length_bars) * bar_seconds)
        start = to_frames(float(note.start_bars) * bar_seconds)
        mix[start : start + len(sound)] += sound
    mix += reverb(effect.reverb * mix.mean(axis=1), REVERB_SECONDS)
    return _trim_silence(
        limit_peaks(mix * to_gain(effect.loudness_lufs - loudest_lufs(mix, RATE_HZ)))
    )


def _trim_silence(stereo: Samples) -> Samples:
    levels = np.abs(stereo).max(axis=1)
    frames = np.flatnonzero(levels >= levels.max() * to_gain(INAUDIBLE_DB))[-1] + 1
    fade = np.minimum(np.arange(frames)[::-1] / to_frames(FADE_SECONDS), 1)
    return np.asarray(stereo[:frames] * fade[:, None])
