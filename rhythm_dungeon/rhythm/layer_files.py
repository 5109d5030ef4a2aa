"""`NAME.alert.ogg`: more music, which joins the song `NAME` while enemies are alert."""

from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.siblings import Siblings

_MARK = ".alert"
_SLACK_SECONDS = 0.1
"""Encoders pad the end of a file, each by an amount of its own."""


def find_layer(song: Path) -> Path | None:
    """In any format, but in the song's own if there are several."""
    return next(Siblings(song.parent).audio(song.stem, _MARK, song.suffix), None)


def song_of(layer: Path) -> Path | None:
    """None if it is no song's layer: `red.alert.mp3` alone is a song like any other."""
    name = Path(layer.stem)
    if name.suffix.lower() != _MARK:
        return None
    return next(Siblings(layer.parent).audio(name.stem, first_suffix=layer.suffix), None)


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
