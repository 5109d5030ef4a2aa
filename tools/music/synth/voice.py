"""Plays one note on an instrument."""

from functools import lru_cache

import numpy as np

from tools.music.synth.filters import filtered
from tools.music.synth.instrument import Curve, Instrument, Layer
from tools.music.synth.notation import Note
from tools.music.synth.oscillators import noise, oscillate
from tools.music.synth.samples import Samples, frame_seconds, pan_gains, to_frames, to_gain

SLIDE_SECONDS = 0.045


def play(instrument: Instrument, note: Note, held_seconds: float) -> Samples:
    """The note in stereo, with its release."""
    held_frames = to_frames(held_seconds)
    tones = [_tone(instrument, pitch, note.slide_semitones, held_frames) for pitch in note.pitches]
    return np.asarray(note.velocity * np.sum(tones, axis=0))


@lru_cache(maxsize=256)
def _tone(instrument: Instrument, pitch: int, slide_semitones: int, held_frames: int) -> Samples:
    envelopes = [_envelope(layer, held_frames) for layer in instrument]
    starts = [to_frames(layer.delay_seconds) for layer in instrument]
    frames = max(start + len(envelope) for start, envelope in zip(starts, envelopes, strict=True))
    tone = np.zeros((frames, 2))
    for index, (layer, start, envelope) in enumerate(
        zip(instrument, starts, envelopes, strict=True)
    ):
        seconds = frame_seconds(len(envelope))
        if layer.wave == "noise":
            wave = noise(len(seconds), seed=pitch * 100 + index)
        else:
            wave = oscillate(layer.wave, _frequency_hz(layer, pitch, slide_semitones, seconds))
        if layer.cutoff_hz:
            octaves = tuple((at, float(np.log2(hz))) for at, hz in layer.cutoff_hz)
            wave = filtered(wave, layer.filter, 2 ** _follow(octaves, seconds), layer.resonance)
        gains = pan_gains(layer.pan) * to_gain(layer.level_db)
        tone[start : start + len(wave)] += np.outer(wave * envelope, gains)
    return tone


def _frequency_hz(layer: Layer, pitch: int, slide_semitones: int, seconds: Samples) -> Samples:
    vibrato = np.sin(2 * np.pi * layer.vibrato_hz * seconds)
    semitones = (
        _follow(layer.bend_semitones, seconds)
        + _follow(layer.vibrato_semitones, seconds) * vibrato
        + slide_semitones * np.exp(-seconds / SLIDE_SECONDS)
    )
    base_hz = layer.hz or 440 * 2 ** ((pitch - 69) / 12)
    return np.asarray(base_hz * layer.ratio * 2 ** (semitones / 12))


def _envelope(layer: Layer, held_frames: int) -> Samples:
    """A linear attack, a decay that falls 60 dB towards the sustain, and a release to zero."""
    release_frames = to_frames(layer.release_seconds)
    frames = held_frames + release_frames
    seconds = frame_seconds(frames)
    attack = np.minimum(seconds / layer.attack_seconds, 1)
    decays = np.maximum(seconds - layer.attack_seconds, 0) / layer.decay_seconds
    level = layer.sustain + (1 - layer.sustain) * 0.001**decays
    release = np.minimum(np.arange(frames)[::-1] / release_frames, 1) ** 2
    envelope = attack * level * release
    return np.asarray(envelope[: np.count_nonzero(level > 0.0003)])


def _follow(curve: Curve, seconds: Samples) -> Samples:
    times, values = zip(*curve, strict=True)
    return np.asarray(np.interp(seconds, times, values))
