"""A floor's frames as text: a line of JSON each, with only what changed since the one before.

A field that a later version adds has a default, so an old film still shows.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from rhythm_dungeon.engine.world.frame import Frame

_UNRECORDED: Mapping[str, Any] = {"minds": {}}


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
