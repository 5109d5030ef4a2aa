"""A score is music in beats, before anyone plays it. This module reads scores from MIDI files."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import mido
import numpy as np

DRUMS = 9
LEAD = 15
"""This is the channel of a tune that was added to a score. A singer may take it over."""

_GAME_FOLDERS = (
    "/usr/share/games/openttd/baseset/openmsx",
    "/usr/share/games/simutrans/music",
    "/usr/share/planetblupi/music",
)
_DOOM_FOLDER = Path("/usr/share/games/doom")
# The steady and drifting benchmark songs were made from the pieces whose names start like this.
_BENCHMARK_PIECES = (
    *("chugga", "flying_scot", "linns", "modern_motion", "no_work", "say_what", "the_hobo"),
    *("ttsong_iv", "02-", "07-", "12-", "17-", "22-", "27-", "32-", "37-", "42-"),
)
_MIN_BEATS = 48


class Note(NamedTuple):
    """A note's start and length are in beats in a score, and in seconds in a performance."""

    start: float
    length: float
    pitch: int
    velocity: float
    channel: int


@dataclass
class Score:
    """Holds a piece's notes, with the General MIDI program of each channel."""

    name: str
    bpm: float
    downbeats: list[int]
    """These are the numbers of the beats that start bars. The last one ends the piece."""
    notes: list[Note] = field(default_factory=list)
    programs: dict[int, int] = field(default_factory=dict)


def read_midi(name: str, data: bytes) -> Score:
    """Reads a MIDI file at its usual tempo. In 6/8, 9/8 and 12/8 a beat is three eighths."""
    file = mido.MidiFile(file=io.BytesIO(data), clip=True)
    events: list[tuple[int, Any]] = []
    for track in file.tracks:
        ticks = np.cumsum([message.time for message in track]).tolist()
        events += zip(ticks, track, strict=True)
    events.sort(key=lambda event: event[0])
    metres = [
        (tick, m.numerator, m.denominator) for tick, m in events if m.type == "time_signature"
    ]
    metres.insert(0, (0, 4, 4))
    _, count, unit = [metre for metre in metres if metre[0] == 0][-1]
    beat_quarters = 1.5 if unit == 8 and count % 3 == 0 else 1
    beat_ticks = file.ticks_per_beat * beat_quarters

    score, tempo, tempos = Score(name, 0, []), 500_000, []
    sounding: dict[tuple[int, int], tuple[int, int]] = {}
    volumes = [100] * 16
    for tick, message in events:
        if message.type == "set_tempo":
            tempo = message.tempo
        elif message.type == "program_change":
            score.programs[message.channel] = message.program
        elif message.type == "control_change" and message.control == 7:
            volumes[message.channel] = message.value
        elif message.type in ("note_on", "note_off"):
            if began := sounding.pop((message.channel, message.note), None):
                start, length = began[0] / beat_ticks, (tick - began[0]) / beat_ticks
                velocity = began[1] * volumes[message.channel] / 100
                score.notes.append(Note(start, length, message.note, velocity, message.channel))
            if message.type == "note_on" and message.velocity:
                sounding[message.channel, message.note] = tick, message.velocity
                tempos.append(tempo)
    score.bpm = 60e6 / float(np.median(tempos or [tempo])) / beat_quarters
    end = max((note.start for note in score.notes), default=0)
    bars = [(tick / beat_ticks, count * 4 / unit / beat_quarters) for tick, count, unit in metres]
    score.downbeats = _downbeats(bars, end)
    return score


def _downbeats(bars: list[tuple[float, float]], end: float) -> list[int]:
    """Returns the beats that start bars, given the beat on which each length of bar begins.

    They stop at the first bar that is not a whole number of beats long.
    """
    downbeats = [0]
    while downbeats[-1] <= end:
        bar_beats = [length for start, length in bars if start <= downbeats[-1]][-1]
        if bar_beats % 1:
            break
        downbeats.append(downbeats[-1] + int(bar_beats))
    return downbeats


def game_scores() -> list[Score]:
    """Returns the music of Debian's games, less the pieces that do not keep to their own beats."""
    files = [path for folder in _GAME_FOLDERS for path in sorted(Path(folder).glob("*.mid"))]
    pieces = {
        path.read_bytes(): path.stem
        for path in files
        if not path.name.lower().startswith(_BENCHMARK_PIECES)
    }
    for wad in sorted(_DOOM_FOLDER.glob("freedoom?.wad")):
        pieces.update(_midi_lumps(wad))
    scores = []
    for data, name in pieces.items():
        with suppress(mido.KeySignatureError):
            scores.append(read_midi(name, data))
    return [score for score in scores if keeps_to_its_beats(score)]


def _midi_lumps(wad: Path) -> Iterator[tuple[bytes, str]]:
    data = wad.read_bytes()
    count, table = struct.unpack_from("<ii", data, 4)
    for start, size, name in struct.iter_unpack("<ii8s", data[table : table + 16 * count]):
        if data.startswith(b"MThd", start) and size:
            yield data[start : start + size], name.rstrip(b"\0").decode().lower()


def keeps_to_its_beats(score: Score) -> bool:
    """Says whether a score is long enough, and more of its notes start on beats than between."""
    if score.downbeats[-1] < _MIN_BEATS or not 50 <= score.bpm <= 220:
        return False
    places = np.rint([note.start * 12 for note in score.notes]).astype(int)
    counts = np.bincount(places % 12, minlength=12)
    on_bars = [
        np.isin(places, 12 * (np.array(score.downbeats) + beat)).sum() for beat in (0, 1, -1)
    ]
    return bool(counts[0] > max(0.25 * len(places), *counts[1:]) and on_bars[0] > max(on_bars[1:]))
