"""Splits an MP3 into the files that were joined to make it, by walking its frames.

A decoder takes the first frame's sample rate for the whole file, and stops at the length that the
first header states. Each part has one rate, one channel count and a header that is true.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rhythm_dungeon.rhythm.decoding.stream import LONGEST_MINUTES, TooLongError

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
_FEWEST_FRAMES = 10
"""Other bytes can look like a frame by chance, but not like this many in a row."""
_SLACK_FRAMES = 2
"""Encoders disagree on which frames a header should count."""


class Mp3Part(NamedTuple):
    data: bytes
    rate: int
    seconds: float


class _Format(NamedTuple):
    rate: int
    mono: bool
    samples: int
    """In each frame."""
    xing_offset: int
    """Where a frame holds its Xing or Info header, if it has one."""


class _Frame(NamedTuple):
    start: int
    end: int
    format: _Format


@dataclass
class _Run:
    """The frames of one part."""

    frames: list[_Frame] = field(default_factory=list)
    count_at: int | None = None
    """Where its Xing or Info header states how many frames follow the first."""
    stated_frames: int = 0
    stated_bytes: int = 0

    def is_complete(self) -> bool:
        """Whether both of its header's lengths say that it ends here."""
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

    def extracted(self, data: bytes) -> bytes:
        """Its frames without the tags between them, and with the header corrected."""
        joined = bytearray().join(data[frame.start : frame.end] for frame in self.frames)
        if self.count_at is not None and self.is_understated():
            at = self.count_at - self.frames[0].start
            joined[at : at + 4] = (len(self.frames) - 1).to_bytes(4, "big")
        return bytes(joined)


def mp3_parts(data: bytes) -> list[Mp3Part]:
    """An ordinary file is one part, byte for byte. A file in which no frame is found has none."""
    runs: list[_Run] = []
    seconds = 0.0
    for frame in _frames(data):
        headed = _headed_run(data, frame)
        if (
            headed
            or not runs
            or runs[-1].is_complete()
            or runs[-1].frames[0].format != frame.format
        ):
            runs.append(headed or _Run())
        runs[-1].frames.append(frame)
        seconds += frame.format.samples / frame.format.rate
        if seconds > LONGEST_MINUTES * 60 + 1:
            raise TooLongError
    runs = [run for run in runs if len(run.frames) > _SLACK_FRAMES]
    if len(runs) == 1 and runs[0].is_unbroken() and not runs[0].is_understated():
        return [runs[0].part(data)]
    return [run.part(run.extracted(data)) for run in runs]


def id3_length(header: bytes) -> int:
    """The length in bytes of the ID3v2 tag that starts with these ten."""
    return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:10])))


def _frames(data: bytes) -> Iterator[_Frame]:
    at = 0
    while found := _TAG_OR_SYNC.search(data, at):
        if found[0].startswith(b"ID3"):
            at = found.start() + id3_length(found[0])
            continue
        at, in_a_row = found.start(), []
        while (header := _header(data[at : at + 4])) and at + header[0] <= len(data):
            in_a_row.append(_Frame(at, at + header[0], header[1]))
            at += header[0]
        if len(in_a_row) >= _FEWEST_FRAMES:
            yield from in_a_row
        else:
            at = found.start() + 1


@lru_cache(maxsize=1024)
def _header(header: bytes) -> tuple[int, _Format] | None:
    """The length and format of the frame that starts with these four bytes."""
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
    return length, _Format(rate, mono, samples, 4 + side_info)


def _headed_run(data: bytes, frame: _Frame) -> _Run | None:
    """An empty run, if this frame is the Xing or Info header with which an encoder starts."""
    at = frame.start + frame.format.xing_offset
    if not data.startswith((b"Xing", b"Info"), at):
        at += 2  # A checksum may come first.
        if not data.startswith((b"Xing", b"Info"), at):
            return None
    flags, frames, size = (int.from_bytes(data[at + n : at + n + 4], "big") for n in (4, 8, 12))
    return _Run([], at + 8, frames, size if flags & 2 else 0) if flags & 1 else _Run()
