"""Long text, made short enough for a JSON file. zlib's checksum notices any damage."""

import binascii
import zlib
from base64 import b64decode, b64encode

from rhythm_dungeon.errors import InputError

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


def squeezed(text: str) -> str:
    """Raises InputError for text that `unsqueezed` would refuse."""
    compressor = Compressor()
    if not compressor.add(text):
        raise InputError(f"a floor's map or state is over the limit of {MOST_BYTES >> 20} MB")
    return compressor.result()


def unsqueezed(text: str) -> str:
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
