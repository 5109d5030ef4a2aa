"""This module loads a song that is ready to play, and writes a copy of one with clicks."""

import io
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.files import display_path, is_file, write_bytes
from rhythm_dungeon.content.songs.beat_file_store import find_beat_file, read_timing
from rhythm_dungeon.content.songs.beat_files import is_newer_format
from rhythm_dungeon.content.songs.cache import CacheEntry, SongAnalysis
from rhythm_dungeon.content.songs.chart_files import is_chart
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.loudness import measure_loudness
from rhythm_dungeon.rhythm.mixer.dsp import click
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.song import (
    Song,
    SongWaveform,
    check_layer_fits,
    find_layer,
    measure_waveform,
)
from rhythm_dungeon.rhythm.tracking.sections import add_breaks, find_sections, measure_texture
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, TrackerResult, track

# A shorter silence may be a rest that ends the last bar.
_LONG_TAIL_SECONDS = 2.0

SUFFIXES = (".wav", ".flac", ".ogg")

# Larger blocks can crash the Vorbis encoder.
_BLOCK_FRAMES = 8192
_MUSIC_GAIN = 0.5


class NoBeatError(InputError):
    """The song can be played, but needs tapping, as no beat file or tracker gives it a beat."""


def load_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """Loads a song with the grid from its beat file or its chart, or else from the tracker."""
    beat_file = find_beat_file(path)
    if beat_file is None:
        return tracked_song(path, on_progress)
    analysis = _cached_analysis(path, progress_step(on_progress, 0, 1), with_beat=False)
    try:
        grid = read_timing(beat_file, path, analysis.duration_seconds)
    except InputError as error:
        # A file that was set aside needs no repair, and a newer one must not get any.
        if is_chart(beat_file) or (is_file(beat_file) and not is_newer_format(beat_file)):
            raise NoBeatError(*error.problems) from error
        raise
    return _build_song(path, analysis, grid, 1.0, beat_file)


def beat_file_fault(path: Path, duration_seconds: float) -> str | None:
    """Returns what is wrong with a song's beat file, or None if it is valid or there is none."""
    try:
        if beat_file := find_beat_file(path):
            read_timing(beat_file, path, duration_seconds)
    except InputError as error:
        return error.problems[0]
    return None


def check_layer(song: Song) -> None:
    """Raises InputError if the song has an alert layer that cannot be played with it."""
    if song.layer:
        check_layer_fits(song.layer, decode(song.layer), decode(song.path))


def tracked_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """Loads a song with the tracker's grid, ignoring any beat file."""
    analysis = _cached_analysis(path, progress_step(on_progress, 0, 1), with_beat=True)
    if not isinstance(analysis.beat, TrackerResult):
        raise NoBeatError(
            f"{display_path(path)}: {analysis.beat}; "
            f"to play it anyway, tap its beat on the song screen, "
            f"or put a line such as `bpm: 120` in {display_path(path.with_suffix('.beats.yaml'))}"
        )
    return _build_song(path, analysis, analysis.beat.grid, analysis.beat.confidence, None)


def song_on_grid(path: Path, grid: BeatGrid) -> Song:
    """Loads a song with a grid that is only a guess, and finds its sections on that grid."""
    analysis = _cached_analysis(path, progress_step(None, 0, 1), with_beat=False)
    return _build_song(path, analysis, grid, 0.0, None)


def load_outline(path: Path, on_progress: OnProgress | None = None) -> SongWaveform:
    """Returns the waveform's outline of any song that can be decoded, with or without a beat."""
    audio = decode(path, progress_step(on_progress, 0, 0.9))
    return measure_waveform(audio, progress_step(on_progress, 0.9, 1))


def _cached_analysis(path: Path, on_progress: OnProgress, with_beat: bool) -> SongAnalysis:
    entry = CacheEntry(path)
    analysis = entry.read()
    if analysis is None or (with_beat and analysis.beat is None):
        analysis = _analyse(path, on_progress, with_beat)
        entry.write(analysis)
    on_progress(1)
    return analysis


def _analyse(path: Path, on_progress: OnProgress, with_beat: bool) -> SongAnalysis:
    decode_end, loudness_end, texture_end = (0.25, 0.33, 0.38) if with_beat else (0.6, 0.85, 1)
    audio = decode(path, progress_step(on_progress, 0, decode_end))
    loudness = measure_loudness(audio, progress_step(on_progress, decode_end, loudness_end))
    texture = measure_texture(audio, progress_step(on_progress, loudness_end, texture_end))
    beat: TrackerResult | str | None
    try:
        beat = track(audio, progress_step(on_progress, texture_end, 1)) if with_beat else None
    except NoPulseError as error:
        beat = str(error)
    return SongAnalysis(
        duration_seconds=audio.duration_seconds, loudness=loudness, beat=beat, texture=texture
    )


def _build_song(
    path: Path, analysis: SongAnalysis, grid: BeatGrid, confidence: float, beat_file: Path | None
) -> Song:
    duration_seconds, loudness = analysis.duration_seconds, analysis.loudness
    if duration_seconds - loudness.end_seconds > _LONG_TAIL_SECONDS:
        # The beat after the last sound may be the one that closes its bar.
        grid = grid.in_bars(grid.beats_per_bar, loudness.end_seconds + 60 / grid.bpm)
    if not grid.sections:
        grid = grid.with_sections(find_sections(analysis.texture, grid))
    elif beat_file and is_chart(beat_file):  # A chart marks only its choruses.
        grid = grid.with_sections(add_breaks(analysis.texture, grid))
    return Song(
        path, grid, loudness.gain, confidence, beat_file, duration_seconds, find_layer(path)
    )


def write_preview(song: Song, path: Path, on_progress: OnProgress | None = None) -> None:
    """Writes a copy of a song with a click on every beat, in the format that the suffix names."""
    audio = decode(song.path, progress_step(on_progress, 0, 0.5))
    plain, accent = click(audio.rate), click(audio.rate, downbeat=True)
    beats = np.array(song.grid.sounding_beats(audio.duration_seconds))
    starts = np.rint(beats * audio.rate).astype(np.intp)
    downbeats = np.isin(beats, song.grid.sounding_downbeats(audio.duration_seconds))

    data, first = io.BytesIO(), 0
    try:
        with soundfile.SoundFile(data, "w", audio.rate, 2, format=path.suffix[1:]) as sound:
            for block in audio.blocks(_BLOCK_FRAMES, progress_step(on_progress, 0.5, 1)):
                mix = block * song.gain * _MUSIC_GAIN
                due = (starts > first - len(plain)) & (starts < first + len(mix))
                for start, downbeat in zip(starts[due], downbeats[due], strict=True):
                    tick = accent if downbeat else plain
                    under = mix[max(start - first, 0) : start - first + len(tick)]
                    under += tick[max(first - start, 0) :][: len(under)]
                sound.write(mix.clip(-1, 1))
                first += len(block)
    except soundfile.LibsndfileError as error:
        raise InputError(
            f"{display_path(path)}: cannot be written: {error.error_string}"
        ) from error
    write_bytes(path, data.getvalue())
