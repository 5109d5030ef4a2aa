"""A file may join several formats, such as a WAV and an MP3. This finds where each begins."""

import mmap
import re
from typing import BinaryIO

from rhythm_dungeon.rhythm.decoding.joined_files import (
    MAX_MP3_BYTES,
    Part,
    mp3_frames,
    ogg_pages,
)

_HEADER = re.compile(
    rb"OggS\x00\x02\x00{8}|fLaC[\x00\x80]\x00\x00\x22|RIFF....WAVE[ -~]{4}|RF64....WAVEds64"
    rb"|FORM....AIF[FC][ -~]{4}|ftyp(?<=\x00\x00\x00.ftyp)[ -~]{4}"
    rb"|\x30\x26\xb2\x75\x8e\x66\xcf\x11|\x1a\x45\xdf\xa3.{1,8}\x42[\x82\x86]",
    re.DOTALL,
)
"""This matches the start of each container. Its first four bytes serve as the format's name."""
_MP3, _MP4, _MATROSKA = b"", b"ftyp", b"\x1a\x45\xdf\xa3"
_UNSPLIT = re.compile(rb"RIFF....AVI |wvpk|MAC ", re.DOTALL)
"""These formats may hold another format's header, and where they end is not worked out."""
_BOX_NAME = re.compile(rb"moov|mdat|moof|mfra|free|skip|wide|uuid|meta|sidx|styp|udta")


def format_parts(file: BinaryIO, start: int) -> list[Part]:
    """Returns a part for each stretch in one format. The first header is at `start`."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        first = _HEADER.match(data, start) or _HEADER.match(data, start + 4)
        parts, at, name = list[Part](), start, first[0][:4] if first else _MP3
        while not _UNSPLIT.match(data, at) and (following := _next_file(data, at, name)):
            at = end = following[0]
            if name == _MP3:  # The next file's tags would confuse the decoder.
                end = max((frame.end for frame in mp3_frames(data, start, at)), default=at)
            # The decoders split a stretch of one format by themselves, but for Matroska.
            if following[1] != name or name == _MATROSKA:
                parts.append(Part(start, end))
                start = at
            name = following[1]
        return [*parts, Part(start, len(data))]


def _next_file(data: mmap.mmap, start: int, name: bytes) -> tuple[int, bytes] | None:
    """Returns the start and the format of the file after the one at `start`."""
    own_end = max(_own_end(data, start, name), start + 8)
    header = _HEADER.search(data, own_end, start + MAX_MP3_BYTES if name == _MP3 else len(data))
    end = header.start() if header else len(data)
    if header and header[0].startswith(_MP4):
        end -= 4  # A box's size comes before its name.
    if name != _MP3 and (frame := next(mp3_frames(data, own_end, end), None)):
        return frame.start, _MP3
    return (end, header[0][:4]) if header else None


def _own_end(data: mmap.mmap, start: int, name: bytes) -> int:
    """Returns how far a file surely reaches. Any header before that is only its content."""
    if name == b"OggS":  # Its last page may have been cut short.
        return max((page.start for page in ogg_pages(data, start, len(data))), default=start)
    if name in (b"RIFF", b"FORM"):
        size = int.from_bytes(data[start + 4 : start + 8], "big" if name == b"FORM" else "little")
        if start + 8 + size <= len(data):
            return start + 8 + size
        # It was cut short, and it may be a wrapper round an MP3.
        return len(data) if data[start + 20 : start + 22] == b"U\x00" else start
    at = start
    if name == _MP4:
        while at == start or _BOX_NAME.match(data, at + 4):
            size = int.from_bytes(data[at : at + 4], "big")
            if size == 1:
                size = int.from_bytes(data[at + 8 : at + 16], "big")
            at = min(at + size, len(data)) if size >= 8 else len(data)
    elif name == _MATROSKA:
        for _ in ("header", "segment"):  # The first set bit of a size says how many bytes it has.
            width = 9 - int.from_bytes(data[at + 4 : at + 5], "big").bit_length()
            size = int.from_bytes(data[at + 4 : at + 4 + width], "big") % (1 << 7 * width)
            unknown = size == (1 << 7 * width) - 1
            at = len(data) if unknown else min(at + 4 + width + size, len(data))
    return at
