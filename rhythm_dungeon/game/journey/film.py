"""A floor's frames as text: a line of JSON each, with only what changed since the one before.

A field that a later version adds has a default, so an old film still shows.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.journey.squeezing import Compressor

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


def film_of(frames: Sequence[Frame]) -> str:
    return "\n".join(map(_changes, [None, *frames], frames))


def frames_of(film: str) -> Iterator[Frame]:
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
