"""A spawner's `waves` as lists of names, each a kind or a role, and back."""

import re
from collections.abc import Sequence

from rhythm_dungeon.content.floors.rooms import setting
from rhythm_dungeon.content.tiled.maps import MapObject

_USUAL = "2 any; 2 any"
_ENTRY = re.compile(r"(?:(\d{1,2})\s*[x*]?\s+)?(.*?)(?:\s*(?:\*|\sx)\s*(\d{1,2}))?")
"""A larger count stays part of the name, for the level's own reader to judge."""


def waves_of(spawner: MapObject) -> list[list[str]]:
    waves = []
    for wave in re.split(r"[;\n]", setting(spawner, "waves") or _USUAL):
        entries = (_ENTRY.fullmatch(entry.strip()) for entry in wave.split(",") if entry.strip())
        waves.append([e[2] for e in entries if e for _ in range(int(e[1] or e[3] or 1))])
    return [wave for wave in waves if wave]


def waves_text(waves: Sequence[Sequence[str]]) -> str:
    return "; ".join(map(", ".join, waves))
