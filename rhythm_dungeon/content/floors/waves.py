"""A spawner's `waves` as lists of names, each a kind or a role, and back."""

from collections.abc import Sequence

from rhythm_dungeon.content.floors.rooms import setting
from rhythm_dungeon.content.levels.waves import MOST_IN_A_WAVE, parsed_waves
from rhythm_dungeon.content.tiled.maps import MapObject

_USUAL = "2 any; 2 any"


def waves_of(spawner: MapObject) -> list[list[str]]:
    waves = (
        [each for name, count in wave for each in _spelt_out(name, count)]
        for wave in parsed_waves(setting(spawner, "waves") or _USUAL)
    )
    return [wave for wave in waves if wave]


def waves_text(waves: Sequence[Sequence[str]]) -> str:
    return "; ".join(map(", ".join, waves))


def _spelt_out(name: str, count: int) -> list[str]:
    """Too many stay as one entry, for the level's own reader to refuse."""
    return [name] * count if count <= MOST_IN_A_WAVE else [f"{count} {name}"]
