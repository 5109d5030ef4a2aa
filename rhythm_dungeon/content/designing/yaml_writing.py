"""Plain data as YAML text, in the manner of the game's own files."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_SAFE = re.compile(r"(?!(null|Null|NULL)$)-?\.?\w([\w .+-]*\w)?")
_WIDEST = 96


def flow(value: Any) -> str:
    """On one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str) and _SAFE.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def block(settings: Mapping[str, Any], indent: int = 0) -> Iterator[str]:
    """A line a setting, but for a mapping that is too long for one."""
    for key, value in settings.items():
        line = f"{' ' * indent}{flow(key)}: {flow(value)}"
        if isinstance(value, Mapping) and len(line) > _WIDEST:
            yield f"{' ' * indent}{flow(key)}:"
            yield from block(value, indent + 2)
        else:
            yield line
