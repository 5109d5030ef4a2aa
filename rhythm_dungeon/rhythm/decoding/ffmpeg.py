"""M4A and other formats are decoded by the ffmpeg program, if the player has installed it."""

import shutil
import subprocess
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import numpy as np

from rhythm_dungeon.rhythm.decoding.joined_files import Part, PartReader
from rhythm_dungeon.rhythm.decoding.stream import (
    BLOCK_FRAMES,
    MAX_SONG_MINUTES,
    Samples,
    Stream,
    TooLongError,
    UnplayableError,
)

# Each of these holds its own sound. Playlists and the like, which name other files, are left out.
_FORMATS = (
    *("aac", "ac3", "aiff", "amr", "ape", "asf", "au", "avi", "caf", "dsf", "dts", "eac3", "flac"),
    *("flv", "matroska", "mov", "mp3", "mpc", "mpc8", "mpeg", "mpegts", "ogg", "tak", "tta"),
    *("w64", "wav", "wv"),
)
_RATE = 44_100
_FRAME_BYTES = 8
_TYPICAL_BYTES_PER_SECOND = 16_000


def find_ffmpeg() -> str | None:
    program = shutil.which("ffmpeg")
    # Windows looks in the working folder too, and a download could have left anything there.
    return program if program and Path(program).is_absolute() else None


@contextmanager
def ffmpeg_stream(program: str, path: Path, parts: Sequence[Part]) -> Iterator[Stream]:
    """Gives a file's sound as a stream, and stops ffmpeg when the context ends."""
    with _run_ffmpeg(program, path, MAX_SONG_MINUTES * 60) as past_limit:
        if past_limit.read(1):
            raise TooLongError
    with closing(_blocks_of_parts(program, path, parts)) as blocks:
        yield Stream(blocks, _RATE, path.stat().st_size / _TYPICAL_BYTES_PER_SECOND)


def _blocks_of_parts(
    program: str, path: Path, parts: Sequence[Part]
) -> Generator[Samples, None, None]:
    """Decodes a copy of each part in turn, as ffmpeg stops after a joined file's first."""
    if len(parts) <= 1:
        with _run_ffmpeg(program, path) as pipe:
            yield from _ffmpeg_blocks(pipe)
        return
    with TemporaryDirectory() as folder, path.open("rb") as file:
        for part in parts:
            with (copy := Path(folder, "part")).open("wb") as target:
                shutil.copyfileobj(PartReader(file, part), target)
            with _run_ffmpeg(program, copy) as pipe:
                yield from _ffmpeg_blocks(pipe)


@contextmanager
def _run_ffmpeg(program: str, path: Path, from_seconds: int = 0) -> Iterator[IO[bytes]]:
    command = [
        *(program, "-nostdin", "-loglevel", "quiet"),
        *("-protocol_whitelist", "file", "-format_whitelist", ",".join(_FORMATS)),
        # Without -copyts, a seek past the end of some files gives their last moments.
        *(("-copyts", "-ss", str(from_seconds)) if from_seconds else ()),
        # The prefix keeps a name such as "concat:a|b" or "-y" from meaning anything.
        *("-i", f"file:{path.absolute()}"),
        *("-map", "0:a:0", "-ac", "2", "-ar", str(_RATE), "-f", "f32le", "pipe:1"),
    ]
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    except OSError as error:
        raise UnplayableError(f"needs {program}, which will not run: {error.strerror}") from None
    with process:
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            process.kill()


def _ffmpeg_blocks(pipe: IO[bytes]) -> Iterator[Samples]:
    while data := pipe.read(BLOCK_FRAMES * _FRAME_BYTES):
        yield np.frombuffer(data, "<f4", len(data) // _FRAME_BYTES * 2).reshape(-1, 2)
