"""Reads the step notation of patterns, such as `d4 - . f4? | Dm - - -`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from tools.music.synth.fields import ScoreError

SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
VELOCITIES = {"!": 1.4, "?": 0.5}
HIT_PITCH = 60

Chords = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class Note:
    """A note is the sound of one step. Its pitches are MIDI numbers."""

    start_bars: Fraction
    length_bars: Fraction
    pitches: tuple[int, ...]
    velocity: float
    slide_semitones: int  # How far from its pitch the note begins.

    def moved(self, bars: int, semitones: int = 0) -> "Note":
        pitches = tuple(pitch + semitones for pitch in self.pitches)
        return replace(self, start_bars=self.start_bars + bars, pitches=pitches)


@dataclass(frozen=True)
class Pattern:
    """A pattern is a whole number of bars of notes."""

    bars: int
    notes: tuple[Note, ...]


def read_pitch(name: str, where: str) -> int:
    match = re.fullmatch(r"([a-g])([#b]?)([0-8])", name)
    if not match:
        raise ScoreError(f'{where}: "{name}" is neither a note like c#4 nor a listed chord')
    letter, accidental, octave = match.groups()
    return 12 * (int(octave) + 1) + SEMITONES[letter] + ACCIDENTALS[accidental]


def read_pattern(text: str, chords: Chords, where: str) -> Pattern:
    """Reads a pattern. A bar ends at `|` or a line's end, and its steps share it equally."""
    bars = [bar.split() for bar in re.split(r"[|\n]", text) if bar.strip()]
    if not bars:
        raise ScoreError(f"{where}: write at least one step")
    notes: list[Note] = []
    for bar, steps in enumerate(bars):
        place = f"{where}, bar {bar + 1}"
        step_bars = Fraction(1, len(steps))
        for index, step in enumerate(steps):
            start_bars = bar + index * step_bars
            last = notes[-1] if notes else None
            if step == "-":
                if last is None or last.start_bars + last.length_bars != start_bars:
                    raise ScoreError(f'{place}: "-" has no note to hold; a rest is "."')
                notes[-1] = replace(last, length_bars=last.length_bars + step_bars)
            elif step != ".":
                pitches = _read_pitches(step.removeprefix("~").rstrip("!?"), chords, place)
                slide = last.pitches[0] - pitches[0] if last and step[0] == "~" else 0
                velocity = VELOCITIES.get(step[-1], 1.0)
                notes.append(Note(start_bars, step_bars, pitches, velocity, slide))
    return Pattern(len(bars), tuple(notes))


def _read_pitches(name: str, chords: Chords, where: str) -> tuple[int, ...]:
    if name == "x":
        return (HIT_PITCH,)
    return chords.get(name) or tuple(read_pitch(part, where) for part in name.split("+"))
