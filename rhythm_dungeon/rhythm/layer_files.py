"""`NAME.alert.ogg`: more music, which joins the song `NAME` while enemies are alert."""

import os
from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import SUFFIXES, Audio

_MARK = ".alert"
_SLACK_SECONDS = 0.1
"""Encoders pad the end of a file, each by an amount of its own."""


def find_layer(song: Path) -> Path | None:
    """In any format, but in the song's own if there are several."""
    return _audio_called(song, song.stem + _MARK, song.stem + _MARK.title())


def song_of(layer: Path) -> Path | None:
    """None if it is no song's layer: `red.alert.mp3` alone is a song like any other."""
    name = Path(layer.stem)
    return _audio_called(layer, name.stem) if name.suffix in (_MARK, _MARK.title()) else None


def check_fit(path: Path, layer: Audio, song: Audio) -> None:
    """Raises InputError unless the layer from `path` can be played in step with the song."""
    if layer.rate != song.rate:
        raise InputError(
            f"{path}: an alert layer needs its song's sample rate of {song.rate} Hz, "
            f"and this has {layer.rate} Hz"
        )
    if abs(layer.duration_seconds - song.duration_seconds) > _SLACK_SECONDS:
        raise InputError(
            f"{path}: an alert layer must be as long as its song, {song.duration_seconds:.1f} s, "
            f"and this lasts {layer.duration_seconds:.1f} s"
        )


def _audio_called(beside: Path, *names: str) -> Path | None:
    suffixes = (beside.suffix, *SUFFIXES, *map(str.upper, SUFFIXES))
    paths = (beside.parent / (name + suffix) for name in names for suffix in suffixes)
    # Unlike Path.is_file, this takes a name that has grown too long for a missing file.
    return next(filter(os.path.isfile, paths), None)
