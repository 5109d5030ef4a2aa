"""An audio file is split here into the files that were joined to make it.

A decoder stops at the end of the first of them, or at the length that a header states. An MP3
decoder also takes the first frame's sample rate for the whole file. So an MP3 is split by walking
its frames, into parts that each have one rate, one channel count and a true header.
"""

import io
import mmap
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, BinaryIO, Literal, NamedTuple

from rhythm_dungeon.rhythm.decoding.stream import MAX_SONG_MINUTES, TooLongError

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
_MAX_TRAILING_BYTES = 4096
_MAX_CHUNKS = 1000
_FLAC_LENGTH_AT = 21
_MAX_PAGE_FRAMES = 255 * 8192
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


MAX_MP3_BYTES = 256 << 20
"""This holds the longest song at MP3's highest bit rate, and its cover art."""
ID3_HEADER = re.compile(rb"ID3[\x02-\x04][\x00-\x0f].[\x00-\x7f]{4}", re.DOTALL)
_SYNC = re.compile(rb"\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff][\x10-\xeb].", re.DOTALL)
_TAG_OR_SYNC = re.compile(ID3_HEADER.pattern + b"|" + _SYNC.pattern, re.DOTALL)
_MPEG_1_KILOBITS = {
    1: (32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448),
    2: (32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384),
    3: (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
}
_MPEG_2_KILOBITS = {
    1: (32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256),
    **dict.fromkeys((2, 3), (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)),
}
_MIN_FRAMES = 10
"""Other bytes can look like a frame by chance, but not like this many in a row."""
_SLACK_FRAMES = 2
"""A header's count may be out by this much, as encoders disagree on which frames to count."""


@dataclass(frozen=True)
class Part:
    """Locates one of the files within a joined file, by its byte offsets."""

    start: int
    end: int
    patches: tuple[tuple[int, bytes], ...] = ()
    """These bytes correct the part's header, each at its offset from `start`."""


class Mp3Part(NamedTuple):
    """Holds the bytes of one MP3 within a joined file, with its sample rate and its length."""

    data: bytes
    rate: int
    seconds: float


class _Mp3Format(NamedTuple):
    """Describes the sound in an MP3 frame."""

    rate: int
    mono: bool
    samples: int
    """Each frame holds this many samples."""
    xing_offset: int
    """A frame holds its Xing or Info header at this offset, if it has one."""


class _Mp3Frame(NamedTuple):
    """Locates one MP3 frame by its byte offsets."""

    start: int
    end: int
    format: _Mp3Format


@dataclass
class _FrameGroup:
    """Collects the frames of one part of an MP3."""

    frames: list[_Mp3Frame] = field(default_factory=list)
    count_at: int | None = None
    """At this offset, the Xing or Info header states how many frames follow the first."""
    stated_frames: int = 0
    stated_bytes: int = 0

    def is_complete(self) -> bool:
        """Says whether both lengths in the header agree that the part ends here."""
        return (
            len(self.frames) == self.stated_frames + 1
            and self.frames[-1].end - self.frames[0].start == self.stated_bytes
        )

    def is_understated(self) -> bool:
        return (
            self.count_at is not None and len(self.frames) - 1 > self.stated_frames + _SLACK_FRAMES
        )

    def is_unbroken(self) -> bool:
        return all(a.end == b.start for a, b in pairwise(self.frames))

    def part(self, data: bytes) -> Mp3Part:
        form = self.frames[0].format
        return Mp3Part(data, form.rate, len(self.frames) * form.samples / form.rate)

    def extract(self, data: bytes) -> bytes:
        """Returns the part's frames without the tags between them, and with a true header."""
        joined = bytearray().join(data[frame.start : frame.end] for frame in self.frames)
        if self.count_at is not None and self.is_understated():
            at = self.count_at - self.frames[0].start
            joined[at : at + 4] = (len(self.frames) - 1).to_bytes(4, "big")
        return bytes(joined)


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
    """Splits an Ogg, FLAC, WAV, AIFF, MP4 or WMA file into its parts.

    An ordinary file is one part. `start` is where the first header is, after any tag.
    """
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
    """Returns a FLAC part patched to say that its length is unknown, or None for another format."""
    header = PartReader(file, part).read(_FLAC_LENGTH_AT + 1) or b""
    if not _FLAC_START.match(header):
        return None
    return replace(part, patches=((_FLAC_LENGTH_AT, bytes([header[-1] & 0xF0, 0, 0, 0, 0])),))


def with_true_ogg_length(file: BinaryIO, part: Part) -> Part:
    """Corrects an Ogg whose last page says that it ends before an earlier page does."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        serial = data[part.start + 14 : part.start + 18]
        pages = [
            page
            for page in ogg_pages(data, part.start, part.end)
            if data[page.start + 14 : page.start + 18] == serial and page.end <= part.end
        ]
        positions = [
            int.from_bytes(data[page.start + 6 : page.start + 14], "little", signed=True)
            for page in pages
        ]
        if not pages or not positions[-1] <= max(positions[:-1], default=0) < 2**62:
            return part
        last = bytearray(data[pages[-1].start : pages[-1].end])
    last[6:14] = (max(0, *positions) + _MAX_PAGE_FRAMES).to_bytes(8, "little")
    last[22:26] = bytes(4)
    # Ogg's checksum is zlib's, with the bits in the other order and nothing inverted.
    checksum = zlib.crc32(last.translate(_REVERSED_BITS), 0xFFFFFFFF) ^ 0xFFFFFFFF
    last[22:26] = checksum.to_bytes(4, "big").translate(_REVERSED_BITS)
    return replace(part, patches=(*part.patches, (pages[-1].start - part.start, bytes(last[:26]))))


def ogg_pages(data: mmap.mmap, at: int, end: int) -> Iterator[Part]:
    """Yields the pages that follow each other without a gap from `at`."""
    while at + 27 <= end and data[at : at + 4] == b"OggS":
        segments = data[at + 26]
        yield (page := Part(at, at + 27 + segments + sum(data[at + 27 : at + 27 + segments])))
        at = page.end


def _ogg_links(data: mmap.mmap, start: int) -> Iterator[int]:
    """Yields where each link of an Ogg chain starts.

    Streams that start side by side are one link.
    """
    page_end = -1
    for at in [found.start() for found in _OGG_FIRST_PAGE.finditer(data, start)]:
        if at != page_end:
            yield at
        segments = int.from_bytes(data[at + 26 : at + 27], "big")
        page_end = at + 27 + segments + sum(data[at + 27 : at + 27 + segments])


def _mp4_files(data: mmap.mmap, at: int) -> Iterator[int]:
    """Yields where each MP4 file starts, which is at an `ftyp` box."""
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
    """Splits a WAV or AIFF file. Each is a list of named chunks, one of which holds the samples."""
    sign = data[start : start + 4]
    order: Literal["big", "little"] = "big" if sign == b"FORM" else "little"

    def end_of(chunk: int) -> int:
        return chunk + 8 + int.from_bytes(data[chunk + 4 : chunk + 8], order)

    def is_chunk(at: int, end: int) -> bool:
        return bool(_CHUNK_NAME.match(data, at)) and end_of(at) <= end + 1

    while start < len(data):
        samples = start + 12
        for _ in range(_MAX_CHUNKS):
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
            end - stated > _MAX_TRAILING_BYTES
            and not (is_chunk(stated, end) or is_chunk(stated + (stated - samples) % 2, end))
            and not _TAG.match(data, stated)
            and _SOUND.search(data, stated, end)
        )
        sizes = ((at - start + 4, min(end - at - 8, 2**32 - 1)) for at in (start, samples))
        patches = tuple((at, size.to_bytes(4, order)) for at, size in sizes) if runs_on else ()
        yield Part(start, end, patches)
        start = end


def mp3_parts(data: bytes) -> list[Mp3Part]:
    """Splits an MP3. An ordinary file is one part, byte for byte, and one without frames, none."""
    groups: list[_FrameGroup] = []
    seconds = 0.0
    for frame in mp3_frames(data, 0, len(data)):
        headed = _group_from_header(data, frame)
        if (
            headed
            or not groups
            or groups[-1].is_complete()
            or groups[-1].frames[0].format != frame.format
        ):
            groups.append(headed or _FrameGroup())
        groups[-1].frames.append(frame)
        seconds += frame.format.samples / frame.format.rate
        if seconds > MAX_SONG_MINUTES * 60 + 1:
            raise TooLongError
    groups = [group for group in groups if len(group.frames) > _SLACK_FRAMES]
    if len(groups) == 1 and groups[0].is_unbroken() and not groups[0].is_understated():
        return [groups[0].part(data)]
    return [group.part(group.extract(data)) for group in groups]


def id3_length(header: bytes) -> int:
    """Returns the length in bytes of the ID3v2 tag that starts with this ten-byte header."""
    return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:10])))


def mp3_frames(data: bytes | mmap.mmap, at: int, end: int) -> Iterator[_Mp3Frame]:
    """Yields the frames between two places, and passes over tags and other bytes."""
    while found := _TAG_OR_SYNC.search(data, at, end):
        if found[0].startswith(b"ID3"):
            at = found.start() + id3_length(found[0])
            continue
        at, in_a_row = found.start(), []
        while (header := _parse_frame_header(data[at : at + 4])) and at + header[0] <= end:
            in_a_row.append(_Mp3Frame(at, at + header[0], header[1]))
            at += header[0]
        if len(in_a_row) >= _MIN_FRAMES:
            yield from in_a_row
        else:
            at = found.start() + 1


@lru_cache(maxsize=1024)
def _parse_frame_header(header: bytes) -> tuple[int, _Mp3Format] | None:
    """Returns the length and format of the frame that starts with these four bytes."""
    if not _SYNC.match(header) or (rate_index := header[2] >> 2 & 3) == 3:
        return None
    halvings = {3: 0, 2: 1, 0: 2}[header[1] >> 3 & 3]  # MPEG 1, 2 and 2.5.
    layer, padding, mono = 4 - (header[1] >> 1 & 3), header[2] >> 1 & 1, header[3] >> 6 == 3
    rate = (44_100, 48_000, 32_000)[rate_index] >> halvings
    kilobits = (_MPEG_2_KILOBITS if halvings else _MPEG_1_KILOBITS)[layer][(header[2] >> 4) - 1]
    samples = 384 if layer == 1 else 576 if layer == 3 and halvings else 1152
    slot = 4 if layer == 1 else 1
    side_info = (9 if mono else 17) if halvings else (17 if mono else 32)
    length = (samples * kilobits * 125 // rate // slot + padding) * slot
    return length, _Mp3Format(rate, mono, samples, 4 + side_info)


def _group_from_header(data: bytes, frame: _Mp3Frame) -> _FrameGroup | None:
    """Returns an empty group if this frame is the Xing or Info header that starts a file."""
    at = frame.start + frame.format.xing_offset
    if not data.startswith((b"Xing", b"Info"), at):
        at += 2  # A checksum may come first.
        if not data.startswith((b"Xing", b"Info"), at):
            return None
    flags, frames, size = (int.from_bytes(data[at + n : at + n + 4], "big") for n in (4, 8, 12))
    return _FrameGroup([], at + 8, frames, size if flags & 2 else 0) if flags & 1 else _FrameGroup()
