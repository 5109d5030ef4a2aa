"""The player's field of view on a dark level is data that can be compared and stored."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile

_Packed = tuple[Tile, Tile, str]
"""A packed region is its corner, its width and height, and a bit for each tile in Base64."""


class StoredRegion(Region):
    """This region compares by value, and pydantic can write and read it."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredRegion) and self.packed() == other.packed()

    def __hash__(self) -> int:
        return hash(self.packed())

    def packed(self) -> _Packed:
        bits = b64encode(np.packbits(self.mask).tobytes()).decode()
        return self.corner, (self.width, self.height), bits

    @classmethod
    def unpacked(cls, packed: _Packed) -> "StoredRegion":
        corner, (width, height), text = packed
        bits = np.unpackbits(np.frombuffer(b64decode(text), np.uint8))
        return cls(bits[: width * height].reshape(height, width).astype(bool), corner)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_wrap_validator_function(
            lambda value, read: value if isinstance(value, cls) else cls.unpacked(read(value)),
            handler.generate_schema(_Packed),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.packed),
        )


@dataclass(frozen=True, slots=True)
class FieldOfView:
    """Says what the player sees and remembers of a dark level."""

    visible: StoredRegion
    """These tiles are the floor in view, and the walls and shut doors that bound it."""
    seen: StoredRegion
    """These tiles have been visible at some time. Frames share the region until it grows."""
    shown: tuple[int, ...]
    """The enemies with these ids are drawn, as they are in view or threaten from the dark."""
