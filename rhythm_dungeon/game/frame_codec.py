"""A floor's frames are stored as compressed lines of JSON, each with only what changed.

A field that a later version adds has a default, so old frames still load. Other long text in a
recording is compressed in the same way, and zlib's checksum notices any damage.
"""

import binascii
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.migration import upgrade_frame

MAX_UNPACKED_BYTES = 256 << 20
"""No more than this is unpacked, which stops a decompression bomb, and so no more is packed."""


_UNRECORDED: Mapping[str, Any] = {"minds": {}, "coming": ()}


class _Compressor:
    """Compresses text piece by piece. Asking for the result so far repeats none of the work."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj()
        self._size_bytes = 0
        self._encoded: list[str] = []
        self._unencoded = b""
        """Base64 takes three bytes at a time, and these are left over."""

    def add(self, text: str) -> bool:
        """Returns False, and adds nothing, if the whole would be too large to unpack."""
        data = text.encode()
        if self._size_bytes + len(data) > MAX_UNPACKED_BYTES:
            return False
        self._size_bytes += len(data)
        packed = self._unencoded + self._stream.compress(data)
        end = len(packed) - len(packed) % 3
        if end:
            self._encoded.append(b64encode(packed[:end]).decode())
        self._unencoded = packed[end:]
        return True

    def result(self) -> str:
        ending = b64encode(self._unencoded + self._stream.copy().flush()).decode()
        return "".join((*self._encoded, ending))


def compress(text: str) -> str:
    """Returns text compressed, as base64. Raises InputError if `decompress` would refuse it."""
    compressor = _Compressor()
    if not compressor.add(text):
        raise InputError(
            f"a floor's map or state is over the limit of {MAX_UNPACKED_BYTES >> 20} MB"
        )
    return compressor.result()


def decompress(text: str) -> str:
    """Returns the text that was compressed. Raises ValueError if it is damaged or too large."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text, validate=True), MAX_UNPACKED_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise ValueError("part of it fails its checksum") from error
    if not unpacker.eof:
        limit = f"the limit of {MAX_UNPACKED_BYTES >> 20} MB"
        raise ValueError(f"part of it is cut short, or is larger than {limit}")
    return data.decode()


class FrameEncoder:
    """Encodes and compresses each frame once. It stops at the last frame that can be read back."""

    def __init__(self, text: str = "", frames: Sequence[Frame] = ()) -> None:
        """An encoder that continues a save begins with the saved `text` and its `frames`."""
        self.frame_count = len(frames)
        self._last = frames[-1] if frames else None
        self._compressor = _Compressor()
        self.full = not self._compressor.add(text)

    def extend(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            if self.full:
                return
            separator = "\n" if self._last else ""
            if self._compressor.add(separator + _changes(self._last, frame)):
                self._last = frame
                self.frame_count += 1
            else:
                self.full = True

    def compressed(self) -> str:
        return self._compressor.result()


def encode_frames(frames: Sequence[Frame]) -> str:
    return "\n".join(map(_changes, [None, *frames], frames))


def decode_frames(text: str) -> Iterator[Frame]:
    """Yields the frames in uncompressed lines of JSON. Raises ValueError for a damaged one."""
    fields, adapters = dict(_UNRECORDED), _adapters()
    for line in text.splitlines():
        try:
            upgrade_frame(stored := json.loads(line))
            changes = stored.items()
            fields |= {name: adapters[name].validate_python(value) for name, value in changes}
            yield Frame(**fields)
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("a frame is not whole") from error


def _changes(before: Frame | None, frame: Frame) -> str:
    changes = {
        name: adapter.dump_python(getattr(frame, name), mode="json", exclude_defaults=True)
        for name, adapter in _adapters().items()
        if before is None or getattr(before, name) != getattr(frame, name)
    }
    return json.dumps(changes, separators=(",", ":"))


@cache
def _adapters() -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(Frame, include_extras=True)
    return {name: TypeAdapter(hint) for name, hint in hints.items() if name not in _UNRECORDED}
