"""Audio files to stereo samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import miniaudio
import numpy as np
import numpy.typing as npt
import soundfile

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.progress import OnProgress

Samples = npt.NDArray[np.float32]
"""A row a frame and a column a channel, left then right. Full scale is 1."""

SUFFIXES = (
    *(".ogg", ".flac", ".wav", ".mp3", ".opus", ".oga", ".aiff", ".aif"),
    *(".m4a", ".aac", ".wma", ".webm", ".mka", ".wv", ".ape"),
)
"""Of the files that are worth listing as songs. The second row needs ffmpeg."""

LONGEST_MINUTES = 20
"""Songs are held in memory whole, at about 21 MB a minute."""

_SOUNDFILE_SIGNATURES = (b"RIFF", b"RF64", b"fLaC", b"OggS")
_BLOCK_FRAMES = 1 << 16
# Over twice the longest song at MP3's highest bit rate, which leaves room for cover art.
_MOST_MP3_BYTES = 128 << 20


@dataclass(frozen=True, eq=False)
class Audio:
    samples: npt.NDArray[np.floating[Any]]
    """Laid out and scaled like `Samples`, but float16 for a long song, to halve its memory.

    So take the stretch that you need, then `.astype(np.float32)`; never convert or copy the whole.
    """
    rate: int
    """Frames a second."""

    @property
    def duration_seconds(self) -> float:
        return len(self.samples) / self.rate

    def blocks(self, frames: int, on_progress: OnProgress | None = None) -> Iterator[Samples]:
        """All of it as float32, so many frames at a time."""
        for start in range(0, len(self.samples), frames):
            if on_progress is not None:
                on_progress(start / len(self.samples))
            yield self.samples[start : start + frames].astype(np.float32, copy=False)


class _UnplayableError(Exception):
    """The cause, in words that follow the file's name."""


def decode(path: Path, on_progress: OnProgress | None = None) -> Audio:
    """Read a WAV, FLAC, OGG or MP3 file, going by its content and not its name."""
    try:
        # The decoders get an open file because they mangle non-ASCII names on Windows.
        with path.open("rb") as file:
            return _decode_file(file)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        cause = "is a folder, not an audio file" if path.is_dir() else error.strerror
        raise InputError(f"{path}: {cause}") from None
    except _UnplayableError as error:
        raise InputError(f"{path}: {error}") from None


def _decode_file(file: BinaryIO) -> Audio:
    signature = file.read(4)
    if not signature:
        raise _UnplayableError("the file is empty")
    file.seek(0)
    # MP3 has no signature to go by, so it is whatever the others are not.
    audio = _decode_container(file) if signature in _SOUNDFILE_SIGNATURES else _decode_mp3(file)
    if not len(audio.samples):
        raise _UnplayableError("the file holds no sound")
    if not np.isfinite(audio.samples).all():
        raise _UnplayableError("the audio is damaged (some samples are not numbers)")
    return audio


def _decode_container(file: BinaryIO) -> Audio:
    try:
        with soundfile.SoundFile(file) as sound:
            blocks = [np.empty((0, 2), np.float32)]
            frames = 0
            # Counted as it comes, because the header of a damaged file may claim any length.
            while len(block := sound.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
                frames += len(block)
                _check_length(frames / sound.samplerate)
                blocks.append(_stereo(block))
            return Audio(np.concatenate(blocks), sound.samplerate)
    except soundfile.LibsndfileError as error:
        detail = error.error_string.removeprefix("Error : ").rstrip(".")
        raise _UnplayableError(f"the audio is damaged ({detail})") from None


def _decode_mp3(file: BinaryIO) -> Audio:
    """soundfile reads MP3 too, but silently cuts short a variable-rate one without a header."""
    data = file.read(_MOST_MP3_BYTES)
    try:
        _check_length(miniaudio.mp3_get_info(data).duration)
        sound = miniaudio.mp3_read_f32(data)
    except miniaudio.DecodeError:
        raise _UnplayableError("not WAV, FLAC, OGG or MP3 audio") from None
    samples = np.frombuffer(sound.samples, np.float32).reshape(-1, sound.nchannels)
    return Audio(_stereo(samples), sound.sample_rate)


def _check_length(seconds: float) -> None:
    if seconds > LONGEST_MINUTES * 60:
        raise _UnplayableError(f"longer than the limit of {LONGEST_MINUTES} minutes")


def _stereo(samples: Samples) -> Samples:
    if samples.shape[1] == 2:
        return samples
    # Formats disagree on the order of surround channels; their mean at least drops none.
    return np.repeat(samples.mean(axis=1, keepdims=True), 2, axis=1)
