"""Scores the beat tracker with mir_eval, beside librosa's, in the same run.

python -m tools.benchmarks.tracker FOLDER...

Each song in a folder has its true beats in NAME.beats, one time in seconds a line, and may have
its downbeats in NAME.downbeats. Neither tracker sees those files, or any cache.
It needs the `bench` extra.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from time import process_time

import mir_eval.beat
import numpy as np

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import SUFFIXES, Audio, decode
from rhythm_dungeon.rhythm.song import UNSURE_BELOW
from rhythm_dungeon.rhythm.tracking.curves import FloatArray
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, track

PLAYABLE_F = 0.95
PLAYABLE_SECONDS = 0.02
FOLLOWED_F = 0.8
USUAL_SECONDS = 0.07


@dataclass(frozen=True, eq=False)
class Found:
    """Holds what a tracker found in a song, and whether it warned that this may be wrong."""

    beats: FloatArray
    downbeats: FloatArray | None = None
    warned: bool = False


@dataclass(frozen=True)
class TrackerScore:
    """A score says how well and how quickly one tracker found one song's beats."""

    song: str
    f_70_ms: float
    f_10_ms: float
    f_any_tempo: float
    """This is the best F at 70 ms, at half, normal or double tempo."""
    playable: bool
    """The beats are right at half, normal or double tempo. The off-beat does not count."""
    downbeat_f: float | None
    warned: bool
    cpu_seconds_a_minute: float

    @property
    def followed(self) -> bool:
        """Says whether the beats are right about as nearly as people keep time."""
        return self.f_any_tempo >= FOLLOWED_F


def track_with_ours(audio: Audio) -> Found:
    try:
        result = track(audio)
    except NoPulseError:
        return Found(np.array([]), np.array([]), warned=True)
    return Found(
        np.array(result.grid.sounding_beats(audio.duration_seconds)),
        np.array(result.grid.sounding_downbeats(audio.duration_seconds)),
        result.confidence < UNSURE_BELOW,
    )


def track_with_librosa(audio: Audio) -> Found:
    """Returns the beats that librosa finds with its defaults, which include a 22,050 Hz rate."""
    import librosa  # Slow to load, and not always wanted.

    mono = audio.samples.mean(axis=1, dtype=np.float32)
    mono = librosa.resample(mono, orig_sr=audio.rate, target_sr=22_050)
    return Found(np.asarray(librosa.beat.beat_track(y=mono, units="time")[1]))


Tracker = Callable[[Audio], Found]


def f_measure(truth: FloatArray, found: FloatArray, window_seconds: float) -> float:
    """Returns the F-measure of the found beats, leaving out the first five seconds as is usual."""
    truth, found = mir_eval.beat.trim_beats(truth), mir_eval.beat.trim_beats(found)
    return float(mir_eval.beat.f_measure(truth, found, window_seconds)) if len(found) else 0


def score(path: Path, audio: Audio, tracker: Tracker) -> TrackerScore:
    truth = np.loadtxt(path.with_suffix(".beats"), usecols=0)
    started = process_time()
    found = tracker(audio)
    cpu_seconds = process_time() - started
    doubled = np.sort(np.concatenate([truth, (truth[1:] + truth[:-1]) / 2]))
    levels = (truth, truth[::2], truth[1::2], doubled)
    downbeat_f, bars_file = None, path.with_suffix(".downbeats")
    if found.downbeats is not None and bars_file.is_file():
        downbeat_f = f_measure(np.loadtxt(bars_file, ndmin=1), found.downbeats, USUAL_SECONDS)
    return TrackerScore(
        path.stem,
        f_measure(truth, found.beats, USUAL_SECONDS),
        f_measure(truth, found.beats, 0.01),
        max(f_measure(level, found.beats, USUAL_SECONDS) for level in levels),
        any(f_measure(level, found.beats, PLAYABLE_SECONDS) >= PLAYABLE_F for level in levels),
        downbeat_f,
        found.warned,
        cpu_seconds / audio.duration_seconds * 60,
    )


def summary(scores: list[TrackerScore]) -> dict[str, str]:
    """Returns the figures of one tracker on one folder, by their headings."""

    def count(answers: list[bool]) -> str:
        return f"{sum(answers)} of {len(answers)}"

    downbeat_fs = [s.downbeat_f for s in scores if s.downbeat_f is not None]
    return {
        "F, 70 ms": f"{mean(s.f_70_ms for s in scores):.3f}",
        "F, 10 ms": f"{mean(s.f_10_ms for s in scores):.3f}",
        "F, any tempo": f"{mean(s.f_any_tempo for s in scores):.3f}",
        "downbeat F": f"{mean(downbeat_fs):.3f}" if downbeat_fs else "-",
        "playable": count([s.playable for s in scores]),
        "followed": count([s.followed for s in scores]),
        "lost, warned": count([s.warned for s in scores if not s.followed]),
        "followed, warned": count([s.warned for s in scores if s.followed]),
        "CPU s a minute": f"{mean(s.cpu_seconds_a_minute for s in scores):.2f}",
    }


def report(folder: Path, trackers: dict[str, Tracker]) -> None:
    songs = [path for path in sorted(folder.glob("*")) if path.suffix.lower() in SUFFIXES]
    songs = [path for path in songs if path.with_suffix(".beats").is_file()]
    if not songs:
        raise InputError(f"{folder}: has no songs with a NAME.beats beside them")
    for tracker in trackers.values():
        tracker(decode(songs[0]))  # librosa compiles itself on first use.
    scores: dict[str, list[TrackerScore]] = {name: [] for name in trackers}
    for path in songs:
        audio = decode(path)
        for name, tracker in trackers.items():
            scores[name].append(score(path, audio, tracker))

    ours = scores["ours"]
    print(folder, "\n  tracker", *(f"{heading:>10}" for heading in summary(ours)), sep="  ")
    for name, each in scores.items():
        figures = (f"{text:>{max(len(heading), 10)}}" for heading, text in summary(each).items())
        print(f"  {name:7}", *figures, sep="  ")
    print("  not followed by ours:", *[s.song for s in ours if not s.followed] or ["-"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the beat tracker beside librosa's.")
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    parser.add_argument("--alone", action="store_true", help="Leave librosa out.")
    options = parser.parse_args()
    trackers: dict[str, Tracker] = {"ours": track_with_ours} | (
        {} if options.alone else {"librosa": track_with_librosa}
    )
    try:
        for folder in options.folders:
            report(folder, trackers)
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
