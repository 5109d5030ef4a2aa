"""Splits an Ogg, FLAC, WAV, AIFF, MP4 or WMA file into the files that were joined to make it.

A decoder stops at the end of the first, or at the length that a header states.
"""

import io
import mmap
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, BinaryIO, Literal

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_OGG_FIRST_PAGE = re.compile(rb"OggS\x00\x02\x00{8}")
_FLAC_START = re.compile(rb"fLaC[\x00\x80]\x00\x00\x22")
_WMA_START = re.compile(re.escape(bytes.fromhex("3026b2758e66cf11a6d900aa0062ce6c")))
_CHUNKED_START = {
    b"RIFF": re.compile(rb"RIFF....WAVE[ -~]{4}", re.DOTALL),
    b"RF64": re.compile(rb"RF64....WAVEds64", re.DOTALL),
    b"FORM": re.compile(rb"FORM....AIF[FC][ -~]{4}", re.DOTALL),
}
_CHUNK_NAME = re.compile(rb"[ -~]{4}")
_TAG = re.compile(rb"\x00?(?:ID3|id3 |TAG|APETAGEX|LIST|LYRICS)")
_SOUND = re.compile(rb"[^\x00]")
_MOST_STRAY_BYTES = 4096
_MOST_CHUNKS = 1000
_FLAC_LENGTH_AT = 21


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    patches: tuple[tuple[int, bytes], ...] = ()
    """Corrections to its header, each with its offset from `start`."""


class PartReader(io.RawIOBase):
    """Reads one part as if it were a whole file."""

    def __init__(self, file: BinaryIO, part: Part) -> None:
        self._file, self._part, self._at = file, part, 0

    def tell(self) -> int:
        return self._at

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._part.end - self._part.start)[whence])
        return self._at

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view, start = memoryview(buffer), min(self._part.start + self._at, self._part.end)
        self._file.seek(start)
        data = self._file.read(min(len(view), self._part.end - start))
        view[: len(data)] = data
        for offset, patch in self._part.patches:
            for at, byte in enumerate(patch, offset - self._at):
                if 0 <= at < len(data):
                    view[at] = byte
        self._at += len(data)
        return len(data)


def container_parts(file: BinaryIO, start: int) -> list[Part]:
    """`start` is where the first header is, after any tag. An ordinary file is one part."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        sign = data[start : start + 4]
        if sign in _CHUNKED_START:
            return list(_chunked_parts(data, start))
        if sign == b"OggS":
            starts = list(_ogg_links(data, start))
        elif sign == b"fLaC":
            starts = [found.start() for found in _FLAC_START.finditer(data, start)]
        elif _WMA_START.match(data, start):
            starts = [found.start() for found in _WMA_START.finditer(data, start)]
        elif data[start + 4 : start + 8] == b"ftyp":
            starts = list(_mp4_files(data, start))
        else:
            starts = []
        return [Part(*ends) for ends in pairwise(sorted({start, *starts, len(data)}))]


def with_unknown_length(file: BinaryIO, part: Part) -> Part | None:
    """A FLAC part whose header says that its length is unknown, or None for another format."""
    header = PartReader(file, part).read(_FLAC_LENGTH_AT + 1) or b""
    if not _FLAC_START.match(header):
        return None
    return replace(part, patches=((_FLAC_LENGTH_AT, bytes([header[-1] & 0xF0, 0, 0, 0, 0])),))


def _ogg_links(data: mmap.mmap, start: int) -> Iterator[int]:
    """Streams whose first pages are side by side play together, and so are one link."""
    page_end = -1
    for at in [found.start() for found in _OGG_FIRST_PAGE.finditer(data, start)]:
        if at != page_end:
            yield at
        segments = int.from_bytes(data[at + 26 : at + 27], "big")
        page_end = at + 27 + segments + sum(data[at + 27 : at + 27 + segments])


def _mp4_files(data: mmap.mmap, at: int) -> Iterator[int]:
    """Each starts with an `ftyp` box."""
    while at + 8 <= len(data):
        if data[at + 4 : at + 8] == b"ftyp":
            yield at
        size = int.from_bytes(data[at : at + 4], "big")
        if size == 1:
            size = int.from_bytes(data[at + 8 : at + 16], "big")
        if size < 8:
            return
        at += size


def _chunked_parts(data: mmap.mmap, start: int) -> Iterator[Part]:
    """WAV and AIFF are lists of chunks, each with a name and a size, and one holds the samples."""
    sign = data[start : start + 4]
    order: Literal["big", "little"] = "big" if sign == b"FORM" else "little"

    def end_of(chunk: int) -> int:
        return chunk + 8 + int.from_bytes(data[chunk + 4 : chunk + 8], order)

    def is_chunk(at: int, end: int) -> bool:
        return bool(_CHUNK_NAME.match(data, at)) and end_of(at) <= end + 1

    while start < len(data):
        samples = start + 12
        for _ in range(_MOST_CHUNKS):
            if data[samples : samples + 4] in (b"data", b"SSND", b""):
                break
            samples = end_of(samples) + (end_of(samples) - samples) % 2
        stated = end_of(samples)
        following = _CHUNKED_START[sign].search(data, samples)
        inside = following and stated + 8 <= following.start() < end_of(start) <= len(data)
        if inside and is_chunk(stated + (stated - samples) % 2, end_of(start)):
            # Another of its own chunks holds a whole file, such as a sampler's instrument.
            following = _CHUNKED_START[sign].search(data, end_of(start))
        end = following.start() if following else len(data)
        # A recorder that is interrupted leaves the sizes that it last wrote, often zero.
        runs_on = (
            end - stated > _MOST_STRAY_BYTES
            and not (is_chunk(stated, end) or is_chunk(stated + (stated - samples) % 2, end))
            and not _TAG.match(data, stated)
            and _SOUND.search(data, stated, end)
        )
        sizes = ((at - start + 4, min(end - at - 8, 2**32 - 1)) for at in (start, samples))
        patches = tuple((at, size.to_bytes(4, order)) for at, size in sizes) if runs_on else ()
        yield Part(start, end, patches)
        start = end
