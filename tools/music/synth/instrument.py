"""This module reads instruments and plays notes on them.

An instrument is a set of layers, each an oscillator through a filter and an envelope.
"""

from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np

from tools.music.synth.dsp import (
    FILTERS,
    WAVES,
    Samples,
    apply_filter,
    frame_seconds,
    noise,
    oscillate,
    pan_gains,
    to_frames,
    to_gain,
)
from tools.music.synth.fields import Fields, ScoreError
from tools.music.synth.notation import Note

SLIDE_SECONDS = 0.045


# A curve is pairs of the seconds since the note began and a value, in order of time.
Curve = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Layer:
    """A layer is one oscillator of an instrument, with its filter and its envelope."""

    wave: str
    level_db: float
    pan: float
    delay_seconds: float
    hz: float  # 0 follows the note.
    ratio: float
    bend_semitones: Curve
    vibrato_semitones: Curve
    vibrato_hz: float
    filter: str
    cutoff_hz: Curve
    resonance: float
    attack_seconds: float
    decay_seconds: float
    sustain: float
    release_seconds: float


Instrument = tuple[Layer, ...]


def read_instruments(source: Fields) -> dict[str, Instrument]:
    return {name: read_instrument(source.child(name)) for name in source.values}


def read_instrument(source: Fields) -> Instrument:
    """Reads an instrument. The fields beside `layers` are defaults for every layer."""
    if "layers" not in source.values:
        return (_read_layer(source),)
    shared = {key: value for key, value in source.values.items() if key != "layers"}
    return tuple(
        _read_layer(Fields(shared | layer.values, layer.where))
        for layer in source.children("layers")
    )


def _read_layer(source: Fields) -> Layer:
    source.allow(*(field.name for field in fields(Layer)))
    return Layer(
        wave=source.choice("wave", [*WAVES, "noise"]),
        level_db=source.number("level_db", 0),
        pan=source.number("pan", 0, -1, 1),
        delay_seconds=source.number("delay_seconds", 0, low=0),
        hz=source.number("hz", 0, low=0),
        ratio=source.number("ratio", 1, low=0.01),
        bend_semitones=_read_curve(source, "bend_semitones", 0, -96, 96),
        vibrato_semitones=_read_curve(source, "vibrato_semitones", 0, 0, 24),
        vibrato_hz=source.number("vibrato_hz", 5.5, low=0),
        filter=source.choice("filter", FILTERS, "lowpass"),
        cutoff_hz=(
            _read_curve(source, "cutoff_hz", None, 20, 20_000)
            if source.values.keys() & {"filter", "cutoff_hz"}
            else ()
        ),
        resonance=source.number("resonance", 0.707, low=0.1),
        attack_seconds=source.number("attack_seconds", 0.001, low=0.0001),
        decay_seconds=source.number("decay_seconds", 1, low=0.001),
        sustain=source.number("sustain", 0, 0, 1),
        release_seconds=source.number("release_seconds", 0.03, low=0.001),
    )


def _read_curve(source: Fields, key: str, default: float | None, low: float, high: float) -> Curve:
    if not isinstance(source.values.get(key), dict):
        return ((0.0, source.number(key, default, low, high)),)
    points = source.child(key)
    try:
        curve = sorted((float(at), points.number(at, None, low, high)) for at in points.values)
    except ValueError:
        curve = []
    if not curve:
        raise ScoreError(f"{points.where}: write a curve as {{seconds: value, ...}}")
    return tuple(curve)


def play(instrument: Instrument, note: Note, held_seconds: float) -> Samples:
    """Returns the note's stereo samples, including its release."""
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
            wave = apply_filter(
                wave, layer.filter, 2 ** _sample_curve(octaves, seconds), layer.resonance
            )
        gains = pan_gains(layer.pan) * to_gain(layer.level_db)
        tone[start : start + len(wave)] += np.outer(wave * envelope, gains)
    return tone


def _frequency_hz(layer: Layer, pitch: int, slide_semitones: int, seconds: Samples) -> Samples:
    vibrato = np.sin(2 * np.pi * layer.vibrato_hz * seconds)
    semitones = (
        _sample_curve(layer.bend_semitones, seconds)
        + _sample_curve(layer.vibrato_semitones, seconds) * vibrato
        + slide_semitones * np.exp(-seconds / SLIDE_SECONDS)
    )
    base_hz = layer.hz or 440 * 2 ** ((pitch - 69) / 12)
    return np.asarray(base_hz * layer.ratio * 2 ** (semitones / 12))


def _envelope(layer: Layer, held_frames: int) -> Samples:
    """Returns a linear attack, a decay of 60 dB towards the sustain, and a release to zero."""
    release_frames = to_frames(layer.release_seconds)
    frames = held_frames + release_frames
    seconds = frame_seconds(frames)
    attack = np.minimum(seconds / layer.attack_seconds, 1)
    decays = np.maximum(seconds - layer.attack_seconds, 0) / layer.decay_seconds
    level = layer.sustain + (1 - layer.sustain) * 0.001**decays
    release = np.minimum(np.arange(frames)[::-1] / release_frames, 1) ** 2
    envelope = attack * level * release
    return np.asarray(envelope[: np.count_nonzero(level > 0.0003)])


def _sample_curve(curve: Curve, seconds: Samples) -> Samples:
    times, values = zip(*curve, strict=True)
    return np.asarray(np.interp(seconds, times, values))
