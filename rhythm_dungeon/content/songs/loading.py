"""From a path to a song that is ready to play."""

from pathlib import Path

from rhythm_dungeon.content.files import is_file, shown
from rhythm_dungeon.content.songs.beat_files import is_newer_format
from rhythm_dungeon.content.songs.cache import CacheEntry, Findings
from rhythm_dungeon.content.songs.shelf import find_beat_file, read_beats
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.layer_files import check_fit, find_layer
from rhythm_dungeon.rhythm.loudness import measure_loudness
from rhythm_dungeon.rhythm.outline import Outline, outline_of
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.song import Song
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, Tracked, track

# A shorter silence may be a rest that ends the last bar.
_LONG_TAIL_SECONDS = 2.0


class NoBeatError(InputError):
    """The song can be played, but neither beat file nor tracker gives a beat. Tapping will."""


def load_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """With the grid from its beat file, or else from the tracker."""
    beat_file = find_beat_file(path)
    if beat_file is None:
        return tracked_song(path, on_progress)
    findings = _findings(path, stage(on_progress, 0, 1), with_beat=False)
    try:
        grid = read_beats(beat_file, findings.duration_seconds)
    except InputError as error:
        # A file that was set aside needs no mending, and a newer one must not get any.
        if is_file(beat_file) and not is_newer_format(beat_file):
            raise NoBeatError(*error.problems) from error
        raise
    return _song(path, findings, grid, 1.0, beat_file)


def beat_file_fault(path: Path, duration_seconds: float) -> str | None:
    """What is wrong with the song's beat file, if it has one."""
    try:
        if beat_file := find_beat_file(path):
            read_beats(beat_file, duration_seconds)
    except InputError as error:
        return error.problems[0]
    return None


def check_layer(song: Song) -> None:
    """Raises InputError if the song has an alert layer that cannot be played with it."""
    if song.layer:
        check_fit(song.layer, decode(song.layer), decode(song.path))


def tracked_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """With the tracker's grid, whatever beat file it has."""
    findings = _findings(path, stage(on_progress, 0, 1), with_beat=True)
    if not isinstance(findings.beat, Tracked):
        raise NoBeatError(
            f"{shown(path)}: {findings.beat}; to play it anyway, tap its beat on the song screen, "
            f"or put a line such as `bpm: 120` in {shown(path.with_suffix('.beats.yaml'))}"
        )
    return _song(path, findings, findings.beat.grid, findings.beat.confidence, None)


def load_outline(path: Path, on_progress: OnProgress | None = None) -> Outline:
    """For any song that can be decoded, with or without a beat."""
    audio = decode(path, stage(on_progress, 0, 0.9))
    return outline_of(audio, stage(on_progress, 0.9, 1))


def _findings(path: Path, on_progress: OnProgress, with_beat: bool) -> Findings:
    entry = CacheEntry(path)
    findings = entry.read()
    if findings is None or (with_beat and findings.beat is None):
        findings = _analyse(path, on_progress, with_beat)
        entry.write(findings)
    on_progress(1)
    return findings


def _analyse(path: Path, on_progress: OnProgress, with_beat: bool) -> Findings:
    decoded, measured = (0.25, 0.35) if with_beat else (0.7, 1)
    audio = decode(path, stage(on_progress, 0, decoded))
    loudness = measure_loudness(audio, stage(on_progress, decoded, measured))
    beat: Tracked | str | None
    try:
        beat = track(audio, stage(on_progress, measured, 1)) if with_beat else None
    except NoPulseError as error:
        beat = str(error)
    return Findings(duration_seconds=audio.duration_seconds, loudness=loudness, beat=beat)


def _song(
    path: Path, findings: Findings, grid: BeatGrid, confidence: float, beat_file: Path | None
) -> Song:
    duration_seconds, loudness = findings.duration_seconds, findings.loudness
    if duration_seconds - loudness.end_seconds > _LONG_TAIL_SECONDS:
        # The beat after the last sound may be the one that closes its bar.
        grid = grid.in_bars(grid.beats_per_bar, loudness.end_seconds + 60 / grid.bpm)
    return Song(
        path, grid, loudness.gain, confidence, beat_file, duration_seconds, find_layer(path)
    )
