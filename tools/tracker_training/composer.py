"""Composes random pieces, in the styles of styles.yaml or to the accompaniments of MMA."""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import yaml
from numpy.random import Generator

from tools.tracker_training.scores import DRUMS, LEAD, Note, Score, read_midi

T = TypeVar("T")

_SECONDS = 44
_BASS, _CHORDS, _SECOND_CHORDS, _PAD, _COUNTER_TUNE = range(5)
_SCALES = ((0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10), (0, 2, 4, 5, 7, 9, 10))
_NOTE_NAMES = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
# These are the General MIDI programs of each band's bass, chords and tune.
_BANDS = {
    "rock": ((33, 34), (0, 18, 25, 27, 29, 30), (27, 29, 30, 66)),
    "metal": ((33, 34), (29, 30), (29, 30)),
    "pop": ((33, 36, 38, 39), (0, 4, 5, 7, 27, 28, 50, 61, 81, 90), (48, 61, 65, 80, 81)),
    "hip_hop": ((32, 33, 38, 39, 79), (0, 4, 11, 26, 45, 48, 55, 89), (0, 56, 73, 80)),
    "reggae": ((33, 35), (0, 16, 17, 27, 28), (22, 57, 61)),
    "folk": ((32, 33, 0), (0, 0, 4, 24, 25, 25, 46, 105), (0, 21, 22, 25, 40, 48, 73)),
    "blues": ((32, 33, 0, 25), (0, 16, 25, 26, 27, 29), (0, 22, 25, 27, 29, 66)),
    "jazz": ((32,), (0, 0, 0, 4, 11, 16, 26, 61), (0, 0, 11, 26, 56, 59, 65, 66, 71)),
    "latin": ((32, 33), (0, 24, 61), (0, 56, 73)),
    "orchestra": ((42, 43, 45, 48, 58, 70), (0, 6, 21, 41, 45, 46, 48, 60), (40, 48, 68, 71, 73)),
}
_DRUM_KEYS = {
    "kick": (35, 36),
    "snare": (38, 38, 40, 37, 39),
    "hat": (42, 42, 42, 44, 46, 51, 54, 69, 70),
    "ride": (51, 51, 59, 42),
}
_MMA_LIBRARY = Path("/usr/share/mma/lib")
# MMA's styles have no tempo, so it goes by the first of these that a style's name matches.
_MMA_TEMPOS = {
    "vien|fast.*waltz|french": (150, 195),
    "jazzwaltz": (110, 190),
    "waltz|34": (80, 150),
    "128|slowrock|oldie|slowblues": (48, 80),
    "slow|bal[ld]|lullaby|hymn|ambient|serenade|trip": (60, 100),
    "quick|bebop|fast|dixie|charles|gypsy|grass|jive|salsa|mambo|polka|samba|dnb|punk": (140, 215),
    "16|hop|funk|reggae|r.?b|soul": (78, 118),
    "house|dance|trance|techno|rave|disco|tango|cha|march": (112, 140),
    "swing|jazz|band|twist|ska|boogie": (105, 190),
    "": (88, 150),
}


@dataclass(frozen=True)
class _Harmony:
    """Holds a scale, and the degree of it that is the root of the chord on each beat."""

    key: int
    scale: Sequence[int]
    roots: list[int]
    push: float
    """Chords come in this many beats early, as they do in much pop and jazz."""

    def root(self, beat: float) -> int:
        return self.roots[int(beat + self.push + 0.01) % len(self.roots)]

    def pitch(self, degree: int) -> int:
        return self.key + 12 * (degree // 7) + self.scale[degree % 7]


def pick(random: Generator, choices: Sequence[T]) -> T:
    return choices[int(random.integers(len(choices)))]


def compose(random: Generator) -> Score:
    """Returns a piece in one of the styles of styles.yaml."""
    styles = _styles()
    name = pick(random, [name for name, style in styles.items() for _ in range(style["share"])])
    style = styles[name]
    band, beats = style["band"], style.get("beats", 4)
    score = _empty_score(random, name, style["bpm"], beats)
    harmony = _harmony(random, score, band)
    basses, chords, tunes = _BANDS[band]
    players = (basses, chords, chords, (16, 48, 49, 52, 89), tunes)
    score.programs = {channel: pick(random, each) for channel, each in enumerate(players)}
    score.programs[LEAD] = pick(random, tunes)
    if band == "orchestra" and random.random() < 0.6:
        score.programs = dict.fromkeys(score.programs, pick(random, (0, 0, 0, 6, 24, 40, 48, 48)))
    kits = {"jazz": (0, 32, 40), "hip_hop": (0, 16, 24, 25), "pop": (0, 8, 16, 24, 25)}
    score.programs[DRUMS] = pick(random, kits.get(band, (0, 8, 16, 32)))

    cut = pick(random, score.downbeats[2:]) if random.random() < 0.5 else 0
    for span in (range(cut), range(cut, score.downbeats[-1])):
        parts = [_drums(random, style, span), _bass(random, style, span, harmony)]
        parts += [_chords(random, style, span, harmony, channel) for channel in (1, 2, 3)]
        for part, chance in zip(parts, (0.9, 0.92, 0.92, 0.45, 0.3), strict=True):
            score.notes += part if random.random() < chance else []
    swing = max(0.5, random.uniform(*style.get("swing", (0.5, 0.5))))
    swing_16 = max(0.5, random.uniform(*style.get("swing_16", (0.5, 0.5))))
    steps = 3 if name in ("slow_shuffle", "six_eight") else 2 if swing > 0.5 else 0
    for channel, chance in ((LEAD, 0.9), (_COUNTER_TUNE, 0.6 if band == "orchestra" else 0.3)):
        if random.random() < chance:
            score.notes += _tune(random, score, harmony, channel, steps, band == "orchestra")
    swung = [0, swing * swing_16, swing, swing + (1 - swing) * swing_16, 1]
    score.notes = [_swung(note, swung) for note in score.notes]
    return score


def accompany(random: Generator) -> Score:
    """Returns a tune over one of MMA's accompaniments, with no notes if MMA cannot play it."""
    path, beats, grooves = pick(random, _mma_styles())
    bpms = next(bpms for words, bpms in _MMA_TEMPOS.items() if re.search(words, path.stem.lower()))
    score = _empty_score(random, f"mma_{path.stem}", bpms, beats)
    harmony = _harmony(random, score, "")
    lines, sevenths = [f"Use {path}", f"RndSeed {random.integers(1, 9999)}"], random.random() < 0.4
    for bar, first in enumerate(score.downbeats[:-1]):
        if bar == 0 or (bar % 4 == 0 and random.random() < 0.3):
            lines.append(f"Groove {pick(random, grooves)}")
        names = []
        for root in map(harmony.root, range(first, first + beats)):
            minor = harmony.pitch(root + 2) - harmony.pitch(root) == 3
            kind = ("m" if minor else "") + ("7" if sevenths else "")
            names.append(_NOTE_NAMES[harmony.pitch(root) % 12] + kind)
        changes = zip(names, ["", *names], strict=False)
        lines.append(" ".join("/" if name == last else name for name, last in changes))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "piece.mma").write_text("\n".join(lines) + "\n")
        if subprocess.run(["mma", "piece.mma"], cwd=folder, capture_output=True).returncode:
            return score
        played = read_midi(score.name, Path(folder, "piece.mid").read_bytes())
    score.notes = [note for note in played.notes if note.channel != LEAD]
    score.programs = played.programs | {LEAD: pick(random, pick(random, [*_BANDS.values()])[2])}
    places = np.bincount([round(note.start * 12) % 12 for note in score.notes], minlength=12)
    in_triplets = places[8] > places[6]
    if random.random() < 0.85:
        tune = _tune(random, score, harmony, LEAD, 2 if in_triplets else 0, random.random() < 0.3)
        score.notes += [_swung(n, [0, 1 / 3, 2 / 3, 5 / 6, 1]) if in_triplets else n for n in tune]
    return score


@cache
def _styles() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load(Path(__file__).with_name("styles.yaml").read_text()))


@cache
def _mma_styles() -> list[tuple[Path, int, list[str]]]:
    """Returns each of MMA's style files in 3/4 or 4/4, with its bar's length and its grooves."""
    styles = []
    for path in sorted(_MMA_LIBRARY.glob("*/*.mma")):
        text = path.read_text("latin-1").lower()
        metres = set(re.findall(r"^\s*time\s+(\d+)", text, re.M))
        grooves = re.findall(r"^\s*defgroove\s+(\S+)", text, re.M)
        grooves = [name for name in grooves if not re.search("end|intro|fill", name)]
        unfit = re.search("68|metronome|none|count|ending|intro", path.stem.replace("country", ""))
        if metres in ({"3"}, {"4"}) and grooves and not unfit:
            copies = 3 if path.parent.name in ("stdlib", "kara", "yamaha") else 1
            styles += [(path, int(metres.pop()), grooves)] * copies
    return styles


def _empty_score(random: Generator, name: str, bpms: Sequence[float], beats: int) -> Score:
    bpm = float(np.exp(random.uniform(*np.log(bpms))))
    return Score(name, bpm, list(range(0, round(_SECONDS * bpm / 60) + beats, beats)))


def _harmony(random: Generator, score: Score, band: str) -> _Harmony:
    beats, roots = score.downbeats[1], [0]
    half = 2 if beats > 2 else 1
    bar_chance = pick(random, (0.1, 0.5, 0.9, 0.9, 1) if band != "hip_hop" else (0, 0, 0.5, 0.9))
    half_chance = pick(random, (0, 0, 0, 0.15, 0.4, 0.8)) * bar_chance * (0.3 if beats == 3 else 1)
    beat_chance = pick(random, (0, 0, 0.5)) * half_chance if band == "orchestra" else 0
    for beat in range(1, beats * pick(random, (2, 4, 4, 8, 8, 12, 32))):
        chance = {0: bar_chance, half: half_chance}.get(beat % beats, beat_chance)
        changes = random.random() < (chance**0.4 if beat % (2 * beats) == 0 else chance)
        others = [root for root in (0, 0, 0, 1, 2, 3, 3, 4, 4, 5, 6) if root != roots[-1]]
        roots.append(pick(random, others) if changes else roots[-1])
    push = 0.5 if band not in ("orchestra", "") and random.random() < 0.2 else 0
    return _Harmony(int(random.integers(-5, 7)), pick(random, _SCALES), roots, push)


def _rhythm(
    random: Generator, pattern: str, beats: int, span: range, variation: float
) -> list[tuple[float, float, int]]:
    """Returns the start, the length and the step in its loop of each note of a repeating figure."""
    chances = np.tile([int(digit) / 9 for digit in pattern], pick(random, (1, 1, 2)))
    loop, step_beats = random.random(len(chances)) < chances, beats / len(pattern)
    steps = np.arange(round(span.start / step_beats), round(span.stop / step_beats))
    fresh = random.random(len(steps)) < chances[steps % len(loop)]
    steps = steps[np.where(random.random(len(steps)) < variation, fresh, loop[steps % len(loop)])]
    lengths = np.diff(steps * step_beats, append=span.stop).clip(0, beats)
    return [
        (s * step_beats, n, s % len(loop)) for s, n in zip(steps.tolist(), lengths, strict=True)
    ]


def _variation(random: Generator, style: dict[str, Any]) -> float:
    return 0.8 if style["band"] == "jazz" else pick(random, (0, 0.1, 0.3, 0.6))


def _drums(random: Generator, style: dict[str, Any], span: range) -> list[Note]:
    notes, beats, jazz = [], style.get("beats", 4), style["band"] == "jazz"
    for part, keys in _DRUM_KEYS.items():
        pattern, key = pick(random, style.get(part, ["0"])), pick(random, keys)
        key = 44 if jazz and part == "hat" else key
        level = random.uniform(55, 105) if jazz or part == "hat" else random.uniform(90, 120)
        off_beat = pick(random, (0.6, 0.8, 1, 1.1))
        for start, _, step in _rhythm(random, pattern, beats, span, _variation(random, style)):
            ghost = part == "snare" and pattern[step % len(pattern)] < "5"
            velocity = level * (0.55 if ghost else off_beat if start % 1 > 0.01 else 1)
            notes.append(Note(start, 0.2, key, velocity, DRUMS))
    if not notes:
        return []
    in_threes = len(style["hat"][0]) == 3 * beats or "swing" in style
    fill_chance, step_beats = pick(random, (0, 0.3, 0.8)), 1 / 3 if in_threes else 1 / 4
    for bar in range(span.start + 4 * beats, span.stop, 4 * beats):
        if random.random() < fill_chance:
            start = bar - pick(random, (1, 1, 2, beats))
            notes = [note for note in notes if not start <= note.start < bar]
            for beat in np.arange(start, bar - 0.01, step_beats).tolist():
                if random.random() < 0.75:
                    notes.append(Note(beat, 0.2, pick(random, (38, 38, 41, 45, 47)), 90, DRUMS))
            notes.append(Note(bar, 1, pick(random, (49, 57)), 100, DRUMS))
    if random.random() < (0.9 if style["band"] == "latin" else 0.2):
        figure = _rhythm(random, ("545" if in_threes else "4344") * beats, beats, span, 0.2)
        notes += [Note(start, 0.2, 60 + step * 7 % 5, 75, DRUMS) for start, _, step in figure]
    return notes


def _bass(random: Generator, style: dict[str, Any], span: range, harmony: _Harmony) -> list[Note]:
    beats, notes = style.get("beats", 4), []
    walks = style["band"] in ("jazz", "blues") or random.random() < 0.2
    riff = random.choice(pick(random, ((0,), (0, 4, -3), (0, 0, 0, 2, 4, 6, 7, -1))), 32)
    held, degree = random.uniform(0.55, 1), 0
    pattern = pick(random, style["bass"])
    for start, length, step in _rhythm(random, pattern, beats, span, _variation(random, style)):
        root = harmony.root(start)
        changed = root != harmony.root(start - 1)
        if (changed or start % beats == 0) and random.random() < 0.8:
            degree = root
        elif walks:
            degree = int(np.clip(degree + pick(random, (-2, -1, -1, 1, 1, 2)), -2, 10))
        else:
            degree = root + riff[step] * (step > 0)
        low = 43 if style["band"] == "orchestra" else 33
        pitch = low + (harmony.pitch(degree) - low) % (24 if walks else 12)
        notes.append(Note(start, length * held, pitch, 95, _BASS))
    return notes


def _chords(
    random: Generator, style: dict[str, Any], span: range, harmony: _Harmony, channel: int
) -> list[Note]:
    beats, band, notes = style.get("beats", 4), style["band"], []
    pattern = "9" if channel == _PAD else pick(random, style["chords"])
    busy = pattern.count("9") > beats and band not in ("reggae", "metal")
    broken = busy and random.random() < (0.75 if band == "orchestra" else 0.4)
    tones = (0, 4, 7) if band == "metal" else pick(random, ((0, 2, 4), (0, 2, 4, 6)))
    tones = (2, 4, 6, 8) if band == "jazz" else tones
    figure = pick(random, ((0, 2, 1, 2), (0, 1, 2, 3), (0, 1, 2, 3, 2, 1), (0, 1, 2), (0, 2, 3, 2)))
    riff = random.choice((0, 0, 0, 0, 1, 2, 3, -1), 32) * (band in ("metal", "rock"))
    riff *= random.random() < 0.6
    longest = 0.25 if band == "reggae" else pick(random, (0.4, 1, 4, 4))
    low, strum = random.integers(40, 48) if band == "metal" else random.integers(48, 62), 0.0
    if band in ("folk", "rock", "blues"):
        strum = random.uniform(0, 0.02)
    accents = random.uniform(0.8, 1.1, 32)
    for start, length, step in _rhythm(random, pattern, beats, span, _variation(random, style)):
        root = harmony.root(start) + riff[step]
        pitches = sorted(low + (harmony.pitch(root + tone) - low) % 12 for tone in tones)
        pitches.append(pitches[0] + 12)
        length = length if channel == _PAD else min(length, longest) * 0.95
        if broken:
            place = round(start % beats * len(pattern) / beats)
            pitches, length = [pitches[figure[place % len(figure)]]], max(length, min(longest, 1))
        for string, pitch in enumerate(pitches):
            notes.append(
                Note(start + (string - 1) * strum, length, int(pitch), 75 * accents[step], channel)
            )
    return notes


def _tune(
    random: Generator, score: Score, harmony: _Harmony, channel: int, steps: int, plain: bool
) -> list[Note]:
    """Returns phrases with `steps` to a beat, or any if 0. A plain tune has no syncopation."""
    beats, notes = score.downbeats[1], []
    steps = steps or (4 if score.bpm < random.uniform(70, 150) else 2)
    places = np.arange(2 * beats * steps) / steps
    weights = np.select([places % beats == 0, places % 1 == 0, places % 0.5 == 0], [0, 1, 2], 3)
    busy = random.uniform(0.15, 1)
    chances = (0.95, 0.4 + 0.6 * busy, busy, busy**2) if plain else (0.55, 0.55, 0.55, 0.4 * busy)
    chances = chances if plain or random.random() < 0.7 else (0.8, 0.85, 0.9, busy)
    motifs = random.random((3, len(places))) < np.take(chances, weights)
    for motif in motifs:
        rest = random.integers(len(places) // 2, len(places))
        motif[rest:][: random.integers(beats * steps)] = False
        motif[: 0 if plain else pick(random, (0, 0, 1, 2, steps))] = False
    firsts = [first for first in score.downbeats[:-1:2] if random.random() < 0.88]
    starts = [first + place for first in firsts for place in places[pick(random, list(motifs))]]
    centre = degree = int(random.integers(33, 45) if channel == LEAD else random.integers(30, 38))
    held = pick(random, (0.6, 0.9, 1, 1))
    for start, length in zip(starts, np.diff(starts, append=score.downbeats[-1]), strict=False):
        degree += pick(random, (-2, -1, -1, 0, 1, 1, 2)) + round((centre - degree) / 8)
        if length >= 1 or (start % 1 == 0 and random.random() < 0.6):
            degree -= (0, 1, 0, 1, 0, 1, -1)[(degree - harmony.root(start)) % 7]
        velocity = random.normal(88, 7)
        notes.append(Note(start, min(length, 3) * held, harmony.pitch(degree), velocity, channel))
    return notes


def _swung(note: Note, sixteenths: Sequence[float]) -> Note:
    """Returns a note moved so that a beat's sixteenths fall at those shares of it."""
    if abs(note.start * 3 - round(note.start * 3)) < 0.001:
        return note
    start = note.start // 1 + float(np.interp(note.start % 1 * 4, range(5), sixteenths))
    return note._replace(start=start, length=max(0.1, note.length - (start - note.start)))
