"""These decoders come with the game. They are given open files, as they mangle Windows names."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import miniaudio
import numpy as np
import soundfile

from rhythm_dungeon.rhythm.decoding.joined_files import (
    MAX_MP3_BYTES,
    Mp3Part,
    Part,
    PartReader,
    container_parts,
    mp3_parts,
    with_true_ogg_length,
    with_unknown_length,
)
from rhythm_dungeon.rhythm.decoding.stream import (
    BLOCK_FRAMES,
    MAX_SONG_MINUTES,
    DecoderError,
    Samples,
    Stream,
    TooLongError,
    UnplayableError,
    join_streams,
)

_REVISION = 3
"""Raise this whenever a change here makes some file decode to other samples."""
DECODER_VERSIONS = f"{_REVISION} {soundfile.__libsndfile_version__} {miniaudio.__version__}"
"""This names the decoders' versions, as two versions may start the same MP3 some 25 ms apart."""

MAX_STUB_BYTES = 1 << 13
"""A last part that is this small, and cannot be opened, was cut off within its headers."""
_UNKNOWN_FRAMES = 2**63 - 1


def refuse_if_too_long(file: BinaryIO, start: int) -> None:
    """Refuses a huge container quickly, before it is searched for joins."""
    with suppress(DecoderError):
        _part_stream(file, Part(start, file.seek(0, 2)))


def container_stream(file: BinaryIO, start: int) -> Stream:
    """Decodes WAV, AIFF, FLAC, or Vorbis or Opus in Ogg. The first header is at `start`."""
    parts, streams = container_parts(file, start), list[Stream]()
    for number, part in enumerate(parts, 1):
        try:
            streams.append(_part_stream(file, with_true_ogg_length(file, part)))
        except DecoderError as error:
            if not streams:
                raise
            if number < len(parts) or part.end - part.start > MAX_STUB_BYTES:
                where = f"in part {number} of the {len(parts)} that were joined to make it"
                raise UnplayableError(f"{where}, {error}") from None
    return join_streams(streams)


def _part_stream(file: BinaryIO, part: Part) -> Stream:
    with _open_part(file, part) as sound:
        frames, rate = sound.frames, sound.samplerate
    if (open_ended := with_unknown_length(file, part)) and _runs_past(file, open_ended, frames):
        part, frames = open_ended, _UNKNOWN_FRAMES
    max_frames = MAX_SONG_MINUTES * 60 * rate
    if frames > max_frames and _runs_past(file, part, max_frames):
        raise TooLongError

    def blocks() -> Iterator[Samples]:
        with _open_part(file, part) as sound:
            yield from _blocks(sound)

    return Stream(blocks(), rate, min(frames, max_frames) / rate)


@contextmanager
def _open_part(file: BinaryIO, part: Part) -> Iterator[soundfile.SoundFile]:
    try:
        with soundfile.SoundFile(PartReader(file, part), "r") as sound:
            yield sound
    except soundfile.LibsndfileError as error:
        detail = error.error_string.removeprefix("Error : ").rstrip(".")
        raise DecoderError(f"the audio is damaged ({detail})") from None


def _runs_past(file: BinaryIO, part: Part, frames: int) -> bool:
    """Says whether a part has more than `frames` by reading there, as a header may be wrong."""
    with suppress(DecoderError), _open_part(file, part) as sound:
        return bool(sound.seek(frames) == frames and len(sound.read(1)))
    return False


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


def mp3_stream(file: BinaryIO) -> Stream:
    """Decodes an MP3 with miniaudio, as soundfile cuts short a variable-rate one with no header."""
    file.seek(0)
    data = file.read(MAX_MP3_BYTES)
    parts = mp3_parts(data) or [_whole_mp3(data)]
    return join_streams([Stream(_mp3_blocks(part), part.rate, part.seconds) for part in parts])


def _whole_mp3(data: bytes) -> Mp3Part:
    """Has the decoder measure an MP3 that cannot be split: a tiny one, or one of free bit rate."""
    try:
        info = miniaudio.mp3_get_info(data)
    except miniaudio.DecodeError:
        raise DecoderError("not WAV, FLAC, OGG, Opus or MP3 audio") from None
    if info.duration > MAX_SONG_MINUTES * 60:
        raise TooLongError
    return Mp3Part(data, info.sample_rate, info.duration)


def _mp3_blocks(part: Mp3Part) -> Iterator[Samples]:
    with suppress(miniaudio.DecodeError):
        for chunk in miniaudio.stream_memory(
            part.data, miniaudio.SampleFormat.FLOAT32, 2, part.rate, BLOCK_FRAMES
        ):
            yield np.frombuffer(chunk, np.float32).reshape(-1, 2)
