"""A campaign, spelt out floor by floor."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion


@dataclass(frozen=True)
class Stop:
    """A generated floor, a boss's arena or a fixed level."""

    title: str
    zone: str = ""
    boss: bool = False
    floor: int = 0
    """Of its zone, from 1."""
    level: str = ""
    """A fixed level's name under maps/."""
    place: int = 0
    """In its campaign, so that a zone that comes twice has other floors the second time."""


def itinerary(library: Library, campaign: str) -> tuple[Stop, ...]:
    known = match(campaign, library.campaigns)
    if known is None:
        hint = suggestion(campaign, library.campaigns)
        raise InputError(f'campaign "{campaign}" is unknown; {hint}')
    levels, stops = library.packs.levels(), list[Stop]()
    for place, name in enumerate(library.campaigns[known].stops):
        if zone := match(name, library.zones):
            stops += stops_of(library, zone, place)
        elif level := match(name.replace("\\", "/").removesuffix(".tmx"), levels):
            stops.append(Stop(_titled(PurePosixPath(level).name), level=level, place=place))
        else:
            hint = suggestion(name, [*library.zones, *levels])
            raise InputError(f'campaign "{known}": "{name}" is no zone and no level; {hint}')
    if not stops:
        raise InputError(f'campaign "{known}": its zones have neither floors nor a boss')
    return tuple(stops)


def stops_of(library: Library, zone: str, place: int = 0) -> Iterator[Stop]:
    definition = library.zones[zone]
    for floor in range(1, definition.floors + 1):
        yield Stop(f"{definition.title or _titled(zone)} {floor}", zone, False, floor, place=place)
    if definition.boss:
        title = definition.boss_title or _titled(definition.boss)
        yield Stop(title, zone, True, definition.floors + 1, place=place)


def _titled(name: str) -> str:
    return name.replace("_", " ").title()
