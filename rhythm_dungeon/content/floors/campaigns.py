"""A campaign is expanded here into floor specs, with the ways that lead from one to another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from rhythm_dungeon.content.floors.definitions import (
    ENDING,
    CampaignDefinition,
    StopDefinition,
    ZoneDefinition,
)
from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError, Problems, suggestion


@dataclass(frozen=True)
class Way:
    """A way leads from a floor to another floor, or to one of the campaign's endings."""

    to: int | None = None
    """This is the index of the next floor's spec, or None if the campaign ends."""
    ending: str = ENDING
    exit: str = ""
    """Only the exits of this name lead this way. Without a name, any other exit may."""
    fork: str = ""
    """The next floor is built with this one of its zone's `forks`."""


@dataclass(frozen=True)
class FloorSpec:
    """A spec names one floor of a campaign: a generated floor, a boss's arena or a fixed level."""

    title: str
    zone: str = ""
    boss: bool = False
    floor: int = 0
    """This is the floor's number within its zone, from 1."""
    level: str = ""
    """This is a fixed level's name under maps/, and is empty for a generated floor."""
    place: int = 0
    """This is the index in the campaign's `stops`, so that a repeated zone gets new floors."""
    ways: tuple[Way, ...] = ()
    """With no ways, the floor leads to the next spec, and the last spec leads to the ending."""
    stairs: int = 1
    """A generated floor has this many exits."""
    fork: str = ""
    """A generated floor is built with this one of its zone's `forks`."""

    def settings(self, zones: Mapping[str, ZoneDefinition]) -> ZoneDefinition:
        """Returns the settings of the floor's zone, as its fork changes them."""
        return zones[self.zone].forked.get(self.fork, zones[self.zone])


def campaign_floors(library: Library, campaign: str) -> tuple[FloorSpec, ...]:
    """Returns the spec of every floor of a campaign, on whatever branch, in the stops' order."""
    known = match(campaign, library.campaigns)
    if known is None:
        hint = suggestion(campaign, library.campaigns)
        raise InputError(f'campaign "{campaign}" is unknown; {hint}')
    return _CampaignReader(library, known).specs()


def floor_specs(library: Library, zone: str, place: int = 0) -> Iterator[FloorSpec]:
    """Yields the specs of a zone's floors, and then of its arena if it has a boss."""
    definition = library.zones[zone]
    for floor in range(1, definition.floors + 1):
        title = f"{definition.title or title_case(zone)} {floor}"
        yield FloorSpec(title, zone, False, floor, place=place)
    if definition.boss:
        title = definition.boss_title or title_case(definition.boss)
        yield FloorSpec(title, zone, True, definition.floors + 1, place=place)


def title_case(name: str) -> str:
    return name.replace("_", " ").title()


def ways_from(specs: Sequence[FloorSpec], index: int) -> tuple[Way, ...]:
    """Returns the ways on from the spec at an index, of which there is always at least one."""
    return specs[index].ways or (Way(index + 1 if index + 1 < len(specs) else None),)


def floors_left(specs: Sequence[FloorSpec]) -> dict[int, int]:
    """Counts the floors of the longest route from each spec's index on, including its own.

    Raises CycleError, which is a ValueError, if the ways form a loop.
    """
    onward = {
        index: [way.to for way in ways_from(specs, index) if way.to is not None]
        for index in range(len(specs))
    }
    counts: dict[int, int] = {}
    for index in TopologicalSorter(onward).static_order():
        counts[index] = 1 + max((counts[each] for each in onward[index]), default=0)
    return counts


def find_floor(specs: Sequence[FloorSpec], number: int, stop: str = "") -> tuple[int, int]:
    """Returns the index and the number of the floor on which a run is asked to start.

    That is the first floor of the `stop`, if one is named. Otherwise it is the floor of that
    number on the first route that is long enough.
    """
    stops = {spec.zone or spec.level: None for spec in specs}
    wanted = stop and match(stop, stops)
    if wanted is None:
        raise InputError(f'--floor: "{stop}" is no number and no stop; {suggestion(stop, stops)}')
    reached, depth = [0], 1
    while reached:
        for index in reached:
            if (specs[index].zone or specs[index].level) == wanted if stop else depth == number:
                return index, depth
        onward = (way.to for index in reached for way in ways_from(specs, index))
        reached, depth = [each for each in dict.fromkeys(onward) if each is not None], depth + 1
    raise InputError(f"--floor: should be from 1 to {depth - 1}")


class _CampaignReader:
    """Turns one campaign's stops into specs, and reports every name that leads nowhere."""

    def __init__(self, library: Library, name: str) -> None:
        self._library = library
        self._place = f'{library.origin_of("campaigns", name)}: campaign "{name}"'
        self._campaign: CampaignDefinition = library.campaigns[name]
        self._names = [_level_name(stop.name) for stop in self._campaign.stops]
        self._problems = Problems()
        self._first_indexes: list[int] = []

    def specs(self) -> tuple[FloorSpec, ...]:
        levels, specs = list(self._library.packs.levels()), list[FloorSpec]()
        for place in range(len(self._names)):
            self._first_indexes.append(len(specs))
            specs += self._floors_of(place, levels)
        self._problems.raise_any()
        if not specs:
            raise InputError(f"{self._place}: its zones have neither floors nor a boss")
        self._first_indexes.append(len(specs))
        for place, stop in enumerate(self._campaign.stops):
            first, end = self._first_indexes[place : place + 2]
            if (stop.next or stop.exits) and first == end:
                self._problems.add(self._place, f'"{stop.name}" has no floor from which to go on')
            elif stop.next or stop.exits:
                specs[end - 1] = self._with_ways(specs[end - 1], stop)
        self._problems.raise_any()
        self._check_routes(specs)
        return tuple(specs)

    def _floors_of(self, place: int, levels: Sequence[str]) -> list[FloorSpec]:
        name, zones = self._names[place], self._library.zones
        if zone := match(name, zones):
            return list(floor_specs(self._library, zone, place))
        if level := match(name, levels):
            return [FloorSpec(title_case(PurePosixPath(level).name), level=level, place=place)]
        hint = suggestion(name, [*zones, *levels])
        self._problems.add(self._place, f'"{name}" is no zone and no level; {hint}')
        return []

    def _with_ways(self, spec: FloorSpec, stop: StopDefinition) -> FloorSpec:
        if spec.zone and stop.exits:
            cause = "is a zone, whose stairs have no names; write `next: [one, another]`"
            self._problems.add(self._place, f'"{stop.name}" {cause}')
        if spec.level and len(stop.next) > 1:
            cause = "is a level, which branches by its exits' names; write `exits: {left: one}`"
            self._problems.add(self._place, f'"{stop.name}" {cause}')
        named = [replace(self._way(to, spec), exit=name) for name, to in stop.exits.items()]
        others = [self._way(to, spec) for to in stop.next] or [self._way_to(spec.place + 1)]
        if spec.level and stop.exits and not self._has_other_exits(spec.level, stop):
            others = []
        return replace(spec, ways=(*named, *others), stairs=max(len(others), 1))

    def _has_other_exits(self, level: str, stop: StopDefinition) -> bool:
        """Reports the exits that a stop names and its level lacks, and says if it has others."""
        tiled = read_map(self._library.packs.levels()[level])
        names = [entry.name for entry in MapObjects(tiled, self._library).objects("exit")]
        for name in stop.exits:
            if not match(name, names):
                hint = suggestion(name, names) if all(names) else "give one that name in Tiled"
                self._problems.add(self._place, f'"{level}" has no exit named "{name}"; {hint}')
        has_others = not all(match(name, stop.exits) for name in names)
        if stop.next and not has_others:
            cause = "has no exit that its `exits` leave out, so its `next` does nothing"
            self._problems.add(self._place, f'"{level}" {cause}')
        return has_others

    def _way(self, name: str, start: FloorSpec) -> Way:
        """Returns the way to a stop or an ending. Of two stops of one name, it takes the next."""
        endings = (ENDING, *self._campaign.endings)
        places = [*range(start.place + 1, len(self._names)), *range(start.place + 1)]
        for place in places:
            if match(_level_name(name), [self._names[place]]):
                return self._way_to(place)
        if ending := match(name, endings):
            return Way(ending=ending)
        hint = suggestion(name, {*self._names, *endings})
        cause = f'leads to "{name}", which is none of its stops or endings; {hint}'
        self._problems.add(self._place, f'"{self._names[start.place]}" {cause}')
        return Way()

    def _way_to(self, place: int) -> Way:
        index = self._first_indexes[place]
        return Way(index if index < self._first_indexes[-1] else None)

    def _check_routes(self, specs: Sequence[FloorSpec]) -> None:
        try:
            floors_left(specs)
        except CycleError as error:
            *places, _ = (specs[index].place for index in reversed(error.args[1]))
            names = [self._names[place] for place in sorted(set(places), key=places.index)]
            cause = f"goes round in a loop ({', '.join((*names, names[0]))}), and would never end"
            raise InputError(f"{self._place}: {cause}") from None
        ways = [way for index in range(len(specs)) for way in ways_from(specs, index)]
        for index in set(range(1, len(specs))) - {way.to for way in ways}:
            cause = f'nothing leads to "{self._names[specs[index].place]}"'
            self._problems.add(self._place, f"{cause}; name it in a stop's `next` or `exits`")
        for ending in self._campaign.endings.keys() - {way.ending for way in ways}:
            cause = f'nothing leads to the ending "{ending}"'
            self._problems.add(self._place, f"{cause}; name it in a stop's `next` or `exits`")
        self._problems.raise_any()


def _level_name(name: str) -> str:
    return name.replace("\\", "/").removesuffix(".tmx")
