"""Measures whole built tracks, and fails if one misses a limit. Too slow for the test suite."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import yaml

from rhythm_dungeon.content.songs import stated_grid
from rhythm_dungeon.rhythm.decoding import Audio, decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.loudness import integrated_lufs
from rhythm_dungeon.rhythm.song import find_layer, song_of
from rhythm_dungeon.rhythm.tracking.sections import find_sections, measure_texture
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, track
from tools.music.synth.dsp import RATE_HZ, Samples, to_frames

MUSIC = Path(__file__).resolve().parents[2] / "music"
# Half a unit either side of the target keeps any two tracks within 1 LU.
TARGET_LUFS = -16
ALERT_TARGET_LUFS = -15.5
LOUDNESS_SPREAD_LU = 0.5
MAX_PEAK_DB = -1
MAX_SEAM_SHARE = 0.5
MAX_ONSET_ERROR_MS = 2
MIN_ACCENT_DB = 2
MAX_TRACKER_ERROR_MS = 10
MIN_SECTIONS_SHARE = 0.75


@dataclass(frozen=True)
class Beats:
    """Measures the beats of a loop that starts on a beat and lasts a whole number of them."""

    mono: Samples
    bpm: float

    @property
    def grid_seconds(self) -> Samples:
        count = round(len(self.mono) / RATE_HZ * self.bpm / 60)
        return np.arange(count, dtype=np.float64) * 60 / self.bpm

    def onset_errors_ms(self) -> Samples:
        """Returns how far from the grid the sharpest rise around each beat lies."""
        energy = self._powers(-0.05, 0.05).cumsum(axis=1)
        window = to_frames(0.005)
        sums = energy[:, window:] - energy[:, :-window]
        rises = sums[:, window:] / (sums[:, :-window] + window * 0.001)
        return np.asarray(1000 * np.abs((rises.argmax(axis=1) + window + 1) / RATE_HZ - 0.05))

    def accents_db(self) -> Samples:
        """Returns the power of each beat's first 30 ms over the loudest 30 ms before the next."""
        on_beat = self._powers(0, 0.03).mean(axis=1)
        starts_seconds = np.arange(0.1, 60 / self.bpm - 0.03, 0.015)
        between = [self._powers(at, at + 0.03).mean(axis=1) for at in starts_seconds]
        return np.asarray(10 * np.log10(on_beat / np.max(between, axis=0)))

    def _powers(self, start_seconds: float, end_seconds: float) -> Samples:
        """Returns a row for each beat, with the power of each frame in that span around it."""
        grid = np.round(self.grid_seconds * RATE_HZ).astype(int)
        span = np.arange(to_frames(start_seconds), to_frames(end_seconds))
        return np.asarray(self.mono.take(grid[:, None] + span, mode="wrap") ** 2)


def read_bpm(path: Path) -> float:
    return float(yaml.safe_load(path.with_suffix(".beats.yaml").read_bytes())["bpm"])


def seam_share(last_frame: Samples, opening: Samples) -> float:
    """Returns the step across the loop point, over the steepest in the attack that hides it."""
    attack_steps = np.abs(np.diff(opening[: to_frames(0.002)], axis=0))
    return float(np.abs(opening[0] - last_frame).max() / attack_steps.max())


def tracker_error_ms(stereo: Samples, grid_seconds: Samples) -> float:
    """Returns the furthest that a true beat lies from a tracked one, or the reverse."""
    audio = Audio(stereo.astype(np.float32), RATE_HZ)
    try:
        found = np.array(track(audio).grid.sounding_beats(audio.duration_seconds))
    except NoPulseError:
        return np.inf
    # The loop's end is a beat too, which the tracker may or may not list.
    gaps = np.abs(found[:, None] - np.append(grid_seconds, audio.duration_seconds))
    return 1000 * float(max(gaps.min(axis=1).max(), gaps.min(axis=0)[:-1].max()))


def form_found(audio: Audio, stated: BeatGrid) -> tuple[float, float]:
    """Returns the shares of a track's bars whose downbeat, and whose kind, are found unaided."""
    try:
        found = track(audio).grid
    except NoPulseError:
        return 0, 0
    found = found.with_sections(find_sections(measure_texture(audio), found))
    lines = np.array(stated.bar_lines)
    errors_ms = 1000 * np.abs(lines[:-1, None] - found.bar_lines).min(axis=1)
    middles = (lines[:-1] + lines[1:]) / 2
    kinds = [found.section_at(round(found.beat_at(seconds))).kind for seconds in middles]
    return (
        float(np.mean(errors_ms < MAX_TRACKER_ERROR_MS)),
        float(np.mean(np.array(kinds) == stated.bar_kinds)),
    )


def check_form(path: Path) -> bool:
    """Prints how much of a track's form the game would find, and returns whether that is enough."""
    bars, kinds = form_found(decode(path), stated_grid(path))
    return _report(
        f"{path.stem}, form",
        {
            f"{bars:.0%} of its downbeats found unaided": bars == 1,
            f"{kinds:.0%} of its bars' sections found unaided": kinds >= MIN_SECTIONS_SHARE,
        },
    )


def check_track(path: Path) -> bool:
    """Checks a track alone, and with its alert layer if it has one. Returns whether it passed."""
    stereo, bpm = soundfile.read(path)[0], read_bpm(path)
    passed = check(path.stem, stereo, bpm, TARGET_LUFS)
    if layer := find_layer(path):
        both = stereo + soundfile.read(layer)[0]
        passed &= check(f"{path.stem}, alert", both, bpm, ALERT_TARGET_LUFS)
    return check_form(path) and passed


def check(name: str, stereo: Samples, bpm: float, target_lufs: float) -> bool:
    """Prints each measurement of the sound, and returns whether all are within their limits."""
    beats, seam = Beats(stereo.mean(axis=1), bpm), seam_share(stereo[-1], stereo)
    lufs, peak_db = integrated_lufs(stereo, RATE_HZ), 20 * np.log10(np.abs(stereo).max())
    onsets_ms, accents_db = beats.onset_errors_ms(), beats.accents_db()
    tracker_ms = tracker_error_ms(stereo, beats.grid_seconds)
    findings = {
        f"loudness {lufs:.2f} LUFS": abs(lufs - target_lufs) < LOUDNESS_SPREAD_LU,
        f"peak {peak_db:.2f} dBFS": peak_db < MAX_PEAK_DB,
        f"step at the loop point {seam:.0%} of the first beat's": seam < MAX_SEAM_SHARE,
        f"worst onset {onsets_ms.max():.1f} ms from the grid, on beat {onsets_ms.argmax()}": (
            onsets_ms.max() < MAX_ONSET_ERROR_MS
        ),
        f"weakest accent {accents_db.min():.1f} dB, on beat {accents_db.argmin()}": (
            accents_db.min() > MIN_ACCENT_DB
        ),
        f"tracker within {tracker_ms:.1f} ms of the grid": tracker_ms < MAX_TRACKER_ERROR_MS,
    }
    return _report(name, findings)


def _report(name: str, findings: dict[str, bool]) -> bool:
    print(name)
    for finding, passed in findings.items():
        print(f"  {'ok' if passed else 'FAILED':6}  {finding}")
    return all(findings.values())


def main() -> None:
    tracks = {path.stem: path for path in sorted(MUSIC.glob("*.ogg")) if not song_of(path)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TRACK", help="all of them by default")
    names = parser.parse_args().names or list(tracks)
    if unknown := [name for name in names if name not in tracks]:
        parser.error(f"{unknown[0]} is not one of {', '.join(tracks)}")
    failed = [name for name in names if not check_track(tracks[name])]
    if failed:
        sys.exit(f"past a limit: {', '.join(failed)}")


if __name__ == "__main__":
    main()
