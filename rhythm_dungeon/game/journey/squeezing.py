"""Long text, made short enough for a JSON file. zlib's checksum notices any damage."""

import binascii
import zlib
from base64 import b64decode, b64encode

_MOST_BYTES = 256 << 20


def squeezed(text: str) -> str:
    return b64encode(zlib.compress(text.encode())).decode()


def unsqueezed(text: str) -> str:
    """Raises ValueError."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text, validate=True), _MOST_BYTES)
    except (binascii.Error, zlib.error) as error:
        raise ValueError("part of it fails its checksum") from error
    if not unpacker.eof:
        raise ValueError("part of it is cut short, or is larger than the limit of 256 MB")
    return data.decode()
