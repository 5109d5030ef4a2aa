"""What an instrument is: layers, each an oscillator through a filter and an envelope."""

from dataclasses import dataclass, fields

from tools.music.synth.fields import Fields, ScoreError
from tools.music.synth.filters import FILTERS
from tools.music.synth.oscillators import WAVES

# (seconds since the note began, value), in order of time.
Curve = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Layer:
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
    """Fields beside `layers` are defaults for every layer."""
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
