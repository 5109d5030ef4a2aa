"""This package decodes audio files to stereo samples. A file's content chooses its decoder."""

import re
import shutil
import stat
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding.ffmpeg import ffmpeg_stream, find_ffmpeg
from rhythm_dungeon.rhythm.decoding.joined_files import (
    ID3_HEADER,
    Part,
    PartReader,
    container_parts,
    id3_length,
)
from rhythm_dungeon.rhythm.decoding.mixed_files import format_parts
from rhythm_dungeon.rhythm.decoding.stream import (
    BLOCK_FRAMES,
    MAX_SONG_MINUTES,
    Audio,
    DecoderError,
    Samples,
    Stream,
    TooLongError,
    UnplayableError,
    gather,
    join_streams,
)
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step

SUFFIXES = (
    *(".ogg", ".flac", ".wav", ".mp3", ".opus", ".oga", ".aiff", ".aif"),
    *(".m4a", ".aac", ".wma", ".webm", ".mka", ".wv", ".ape"),
)
"""Files with these suffixes are listed as songs. The second row needs ffmpeg."""

# A WAV whose format tag is 0x55, or "U", is only a wrapper round an MP3.
_CONTAINER = re.compile(rb"RIFF(?!.{16}U\x00)|RF64|FORM|fLaC|OggS", re.DOTALL)
_SIGNATURE_BYTES = 22
_FFMPEG_SIGNATURES = {
    "M4A or MP4": rb"....ftyp",
    "AAC": rb"\xff[\xf0\xf1\xf8\xf9]",
    "WebM or Matroska": rb"\x1a\x45\xdf\xa3",
    "WMA": rb"\x30\x26\xb2\x75",
    "AVI": rb"RIFF....AVI ",
    "WavPack": rb"wvpk",
    "Monkey's Audio": rb"MAC ",
}


__all__ = ["MAX_SONG_MINUTES", "SUFFIXES", "Audio", "Samples", "decode"]


def decode(path: Path, on_progress: OnProgress | None = None) -> Audio:
    """Decodes an audio file, or raises InputError.

    A file that was cut short gives as much as it holds, and a joined one gives every part.
    """
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise UnplayableError(f"is {kind}, not an audio file")
        with path.open("rb") as file:
            return _decode_file(path, file, progress_step(on_progress, 0, 1))
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnplayableError as error:
        raise InputError(f"{path}: {error}") from None


def _decode_file(path: Path, file: BinaryIO, on_progress: OnProgress) -> Audio:
    # Every command lists songs, but few decode one, and these libraries are slow to import.
    from rhythm_dungeon.rhythm.decoding.decoders import refuse_if_too_long

    start, signature = _read_signature(file)
    if _CONTAINER.match(signature):
        refuse_if_too_long(file, start)
    if len(parts := format_parts(file, start)) > 1:
        return _decode_mixed(file, parts, on_progress)
    return _decode_one_format(path, file, on_progress)


def _decode_mixed(file: BinaryIO, parts: list[Part], on_progress: OnProgress) -> Audio:
    """Decodes a copy of each part as a file of its own, and joins the results."""
    from rhythm_dungeon.rhythm.decoding.decoders import MAX_STUB_BYTES

    streams: list[Stream] = []
    with TemporaryDirectory() as folder:
        for number, part in enumerate(parts, 1):
            step = progress_step(on_progress, (number - 1) / len(parts), number / len(parts))
            with (path := Path(folder, "part")).open("w+b") as copy:
                shutil.copyfileobj(PartReader(file, part), copy)
                copy.flush()
                try:
                    audio = _decode_one_format(path, copy, step)
                except UnplayableError as error:
                    if streams and part is parts[-1] and part.end - part.start <= MAX_STUB_BYTES:
                        break
                    where = f"part {number} of the {len(parts)} that were joined to make it"
                    raise UnplayableError(f"{where}: {error}") from None
            streams.append(Stream(audio.blocks(BLOCK_FRAMES), audio.rate, audio.duration_seconds))
            if sum(stream.expected_seconds for stream in streams) > MAX_SONG_MINUTES * 60:
                raise TooLongError
    return gather(join_streams(streams), lambda _: None)


def _decode_one_format(path: Path, file: BinaryIO, on_progress: OnProgress) -> Audio:
    from rhythm_dungeon.rhythm.decoding.decoders import container_stream, mp3_stream

    start, signature = _read_signature(file)
    kind = next(
        (k for k, sign in _FFMPEG_SIGNATURES.items() if re.match(sign, signature, re.DOTALL)), None
    )
    if kind is None:
        # MP3 has no signature to go by, so it is whatever the others are not.
        try:
            is_container = _CONTAINER.match(signature)
            stream = container_stream(file, start) if is_container else mp3_stream(file)
            return gather(stream, on_progress)
        except DecoderError as error:
            cause = str(error)
    elif find_ffmpeg() is None:
        cause = f"is {kind}, which needs ffmpeg; install that, or convert it to OGG, FLAC or MP3"
    else:
        cause = f"is {kind}, but ffmpeg finds no sound in it; it may be damaged or protected"
    if program := find_ffmpeg():
        parts = container_parts(file, start)
        with suppress(DecoderError), ffmpeg_stream(program, path, parts) as stream:
            return gather(stream, on_progress)
    raise UnplayableError(cause)


def _read_signature(file: BinaryIO) -> tuple[int, bytes]:
    """Returns the offset and the first bytes of the audio, after any ID3 tags before it."""
    start, signature = file.seek(0), file.read(_SIGNATURE_BYTES)
    if not signature:
        raise UnplayableError("the file is empty")
    while ID3_HEADER.match(signature):
        start = file.seek(start + id3_length(signature))
        signature = file.read(_SIGNATURE_BYTES)
    return start, signature
