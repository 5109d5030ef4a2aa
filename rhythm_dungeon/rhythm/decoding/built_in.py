"""The decoders that come with the game. They get open files, as they mangle names on Windows."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import miniaudio
import numpy as np
import soundfile

from rhythm_dungeon.rhythm.decoding.audio import Samples
from rhythm_dungeon.rhythm.decoding.stream import (
    BLOCK_FRAMES,
    LONGEST_MINUTES,
    Stream,
    TooLongError,
    UnreadError,
)

DECODERS = f"{soundfile.__libsndfile_version__} {miniaudio.__version__}"
"""Their versions. Two versions may start the same MP3 some 25 ms apart."""

# The longest song at MP3's highest bit rate, and room for cover art.
_MOST_MP3_BYTES = 256 << 20


@contextmanager
def container_stream(file: BinaryIO) -> Iterator[Stream]:
    """WAV, AIFF, FLAC, and Vorbis or Opus in Ogg."""
    try:
        file.seek(0)
        with soundfile.SoundFile(file) as sound:
            if sound.frames > LONGEST_MINUTES * 60 * sound.samplerate and _runs_past_limit(file):
                raise TooLongError
            yield Stream(_blocks(sound), sound.samplerate, sound.frames / sound.samplerate)
    except soundfile.LibsndfileError as error:
        detail = error.error_string.removeprefix("Error : ").rstrip(".")
        raise UnreadError(f"the audio is damaged ({detail})") from None


def _runs_past_limit(file: BinaryIO) -> bool:
    """Looks there, because the header of a file that was cut short still claims it all."""
    place = file.tell()
    file.seek(0)
    try:
        with soundfile.SoundFile(file) as sound:
            most_frames = LONGEST_MINUTES * 60 * sound.samplerate
            return bool(sound.seek(most_frames) == most_frames and len(sound.read(1)))
    except soundfile.LibsndfileError:
        return False
    finally:
        file.seek(place)


def _blocks(sound: soundfile.SoundFile) -> Iterator[Samples]:
    while True:
        block = np.full((BLOCK_FRAMES, sound.channels), np.nan, np.float32)
        try:
            block = sound.read(out=block)
        except soundfile.LibsndfileError:
            # The file breaks off here, and the error hides how much of the block was filled.
            yield block[~np.isnan(block[:, 0])]
            return
        if not len(block):
            return
        yield block


@contextmanager
def mp3_stream(file: BinaryIO) -> Iterator[Stream]:
    """soundfile reads MP3 too, but silently cuts short a variable-rate one without a header."""
    file.seek(0)
    data = file.read(_MOST_MP3_BYTES)
    try:
        info = miniaudio.mp3_get_info(data)
        if info.duration > LONGEST_MINUTES * 60:
            raise TooLongError
        chunks = miniaudio.stream_memory(
            data, miniaudio.SampleFormat.FLOAT32, 2, info.sample_rate, BLOCK_FRAMES
        )
    except miniaudio.DecodeError:
        raise UnreadError("not WAV, FLAC, OGG, Opus or MP3 audio") from None

    def blocks() -> Iterator[Samples]:
        with suppress(miniaudio.DecodeError):
            yield from (np.frombuffer(chunk, np.float32).reshape(-1, 2) for chunk in chunks)

    yield Stream(blocks(), info.sample_rate, info.duration)
