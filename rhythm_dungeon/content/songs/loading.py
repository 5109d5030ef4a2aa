"""This module loads a song that is ready to play, and writes a copy of one with clicks."""

import io
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.files import is_file, shown, write_bytes
from rhythm_dungeon.content.songs.beat_file_store import find_beat_file, read_beats
from rhythm_dungeon.content.songs.beat_files import is_newer_format
from rhythm_dungeon.content.songs.cache import CacheEntry, Findings
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.loudness import measure_loudness
from rhythm_dungeon.rhythm.mixer.dsp import click
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.song import Outline, Song, check_fit, find_layer, outline_of
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, Tracked, track

# MERGED loading: From a path to a song that is ready to play.

# A shorter silence may be a rest that ends the last bar.
_LONG_TAIL_SECONDS = 2.0


class NoBeatError(InputError):
    """The song can be played, but neither beat file nor tracker gives a beat. Tapping will."""


def load_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """With the grid from its beat file, or else from the tracker."""
    beat_file = find_beat_file(path)
    if beat_file is None:
        return tracked_song(path, on_progress)
    findings = _findings(path, progress_step(on_progress, 0, 1), with_beat=False)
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
    findings = _findings(path, progress_step(on_progress, 0, 1), with_beat=True)
    if not isinstance(findings.beat, Tracked):
        raise NoBeatError(
            f"{shown(path)}: {findings.beat}; to play it anyway, tap its beat on the song screen, "
            f"or put a line such as `bpm: 120` in {shown(path.with_suffix('.beats.yaml'))}"
        )
    return _song(path, findings, findings.beat.grid, findings.beat.confidence, None)


def load_outline(path: Path, on_progress: OnProgress | None = None) -> Outline:
    """For any song that can be decoded, with or without a beat."""
    audio = decode(path, progress_step(on_progress, 0, 0.9))
    return outline_of(audio, progress_step(on_progress, 0.9, 1))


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
    audio = decode(path, progress_step(on_progress, 0, decoded))
    loudness = measure_loudness(audio, progress_step(on_progress, decoded, measured))
    beat: Tracked | str | None
    try:
        beat = track(audio, progress_step(on_progress, measured, 1)) if with_beat else None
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


# MERGED preview: A copy of a song with a click on every beat, for checking a grid by ear.

SUFFIXES = (".wav", ".flac", ".ogg")

# Larger blocks can crash the Vorbis encoder.
_BLOCK_FRAMES = 8192
_MUSIC_GAIN = 0.5


def write_preview(song: Song, path: Path, on_progress: OnProgress | None = None) -> None:
    """In the format that the suffix of `path` names."""
    audio = decode(song.path, progress_step(on_progress, 0, 0.5))
    tick = click(audio.rate)
    beats = np.array(song.grid.sounding_beats(audio.duration_seconds))
    starts = np.rint(beats * audio.rate).astype(np.intp)

    data, first = io.BytesIO(), 0
    try:
        with soundfile.SoundFile(data, "w", audio.rate, 2, format=path.suffix[1:]) as sound:
            for block in audio.blocks(_BLOCK_FRAMES, progress_step(on_progress, 0.5, 1)):
                mix = block * song.gain * _MUSIC_GAIN
                for start in starts[(starts > first - len(tick)) & (starts < first + len(mix))]:
                    under = mix[max(start - first, 0) : start - first + len(tick)]
                    under += tick[max(first - start, 0) :][: len(under)]
                sound.write(mix.clip(-1, 1))
                first += len(block)
    except soundfile.LibsndfileError as error:
        raise InputError(f"{shown(path)}: cannot be written: {error.error_string}") from error
    write_bytes(path, data.getvalue())
