"""This module stores a floor's frames as compressed lines of JSON, each with only what changed."""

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

# MERGED squeezing: Long text, made short enough for a JSON file. zlib's checksum notices any damage.  # noqa: E501

MOST_BYTES = 256 << 20
"""No more than this is unpacked, which stops a decompression bomb, and so no more is packed."""


class Compressor:
    """Squeezes text piece by piece. Asking for the result so far does not squeeze it again."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj()
        self._size_bytes = 0
        self._encoded: list[str] = []
        self._unencoded = b""
        """Base64 takes three bytes at a time, and these are left over."""

    def add(self, text: str) -> bool:
        """Returns False, and adds nothing, if the whole would be too large to unpack."""
        data = text.encode()
        if self._size_bytes + len(data) > MOST_BYTES:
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
    """Raises InputError for text that `unsqueezed` would refuse."""
    compressor = Compressor()
    if not compressor.add(text):
        raise InputError(f"a floor's map or state is over the limit of {MOST_BYTES >> 20} MB")
    return compressor.result()


def decompress(text: str) -> str:
    """Raises ValueError."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text, validate=True), MOST_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise ValueError("part of it fails its checksum") from error
    if not unpacker.eof:
        limit = f"the limit of {MOST_BYTES >> 20} MB"
        raise ValueError(f"part of it is cut short, or is larger than {limit}")
    return data.decode()


# MERGED film: A floor's frames as text: a line of JSON each, with only what changed since the one before. A field that a later version adds has a default, so an old film still shows.  # noqa: E501

_UNRECORDED: Mapping[str, Any] = {"minds": {}}


class Film:
    """Encodes and squeezes each frame once. It ends at the last frame that can be read back."""

    def __init__(self, text: str = "", frames: Sequence[Frame] = ()) -> None:
        """A film that goes on from a save begins with the saved `text` and its `frames`."""
        self.frame_count = len(frames)
        self._last = frames[-1] if frames else None
        self._compressor = Compressor()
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

    def squeezed(self) -> str:
        return self._compressor.result()


def encode_frames(frames: Sequence[Frame]) -> str:
    return "\n".join(map(_changes, [None, *frames], frames))


def decode_frames(film: str) -> Iterator[Frame]:
    """Raises ValueError."""
    fields, adapters = dict(_UNRECORDED), _adapters()
    for line in film.splitlines():
        try:
            changes = json.loads(line).items()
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
