"""Scores the beat tracker with mir_eval, beside librosa's, in the same run.

python -m tools.benchmarks.tracker FOLDER...

Each song in a folder has its true beats in NAME.beats, one time in seconds a line. Neither
tracker sees that file, or any cache. It needs the `bench` extra.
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
from rhythm_dungeon.rhythm.tracking.curves import FloatArray
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, track

PLAYABLE_F = 0.95
PLAYABLE_SECONDS = 0.02


@dataclass(frozen=True)
class TrackerScore:
    """A score says how well and how quickly one tracker found one song's beats."""

    song: str
    f_70_ms: float
    f_10_ms: float
    playable: bool
    """The beats are right at half, normal or double tempo. The off-beat does not count."""
    cpu_seconds_a_minute: float


def track_with_ours(audio: Audio) -> FloatArray:
    try:
        return np.array(track(audio).grid.sounding_beats(audio.duration_seconds))
    except NoPulseError:
        return np.array([])


def track_with_librosa(audio: Audio) -> FloatArray:
    """Returns the beats that librosa finds with its defaults, which include a 22,050 Hz rate."""
    import librosa  # Slow to load, and not always wanted.

    mono = audio.samples.mean(axis=1, dtype=np.float32)
    mono = librosa.resample(mono, orig_sr=audio.rate, target_sr=22_050)
    return np.asarray(librosa.beat.beat_track(y=mono, units="time")[1])


Tracker = Callable[[Audio], FloatArray]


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
    return TrackerScore(
        path.stem,
        f_measure(truth, found, 0.07),
        f_measure(truth, found, 0.01),
        any(f_measure(level, found, PLAYABLE_SECONDS) >= PLAYABLE_F for level in levels),
        cpu_seconds / audio.duration_seconds * 60,
    )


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

    print(f"{folder}\n  tracker  F, 70 ms  F, 10 ms  playable  CPU seconds a minute")
    for name, each in scores.items():
        playable = f"{sum(s.playable for s in each)} of {len(each)}"
        print(
            f"  {name:8} {mean(s.f_70_ms for s in each):8.3f} {mean(s.f_10_ms for s in each):9.3f}"
            f" {playable:>9} {mean(s.cpu_seconds_a_minute for s in each):9.2f}"
        )
    print("  not playable with ours:", *[s.song for s in scores["ours"] if not s.playable] or ["-"])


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
