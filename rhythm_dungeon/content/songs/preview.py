"""A copy of a song with a click on every beat, for checking a grid by ear."""

import io
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.files import shown, write_bytes
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.mixer.click import click
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.song import Song

SUFFIXES = (".wav", ".flac", ".ogg")

# Larger blocks can crash the Vorbis encoder.
_BLOCK_FRAMES = 8192
_MUSIC_GAIN = 0.5


def write_preview(song: Song, path: Path, on_progress: OnProgress | None = None) -> None:
    """In the format that the suffix of `path` names."""
    audio = decode(song.path, stage(on_progress, 0, 0.5))
    tick = click(audio.rate)
    beats = np.array(song.grid.sounding_beats(audio.duration_seconds))
    starts = np.rint(beats * audio.rate).astype(np.intp)

    data, first = io.BytesIO(), 0
    try:
        with soundfile.SoundFile(data, "w", audio.rate, 2, format=path.suffix[1:]) as sound:
            for block in audio.blocks(_BLOCK_FRAMES, stage(on_progress, 0.5, 1)):
                mix = block * song.gain * _MUSIC_GAIN
                for start in starts[(starts > first - len(tick)) & (starts < first + len(mix))]:
                    under = mix[max(start - first, 0) : start - first + len(tick)]
                    under += tick[max(first - start, 0) :][: len(under)]
                sound.write(mix.clip(-1, 1))
                first += len(block)
    except soundfile.LibsndfileError as error:
        raise InputError(f"{shown(path)}: cannot be written: {error.error_string}") from error
    write_bytes(path, data.getvalue())
