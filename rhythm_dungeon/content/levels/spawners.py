"""A map's groups, spawners, waves, spawn points and barriers are read here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, NoReturn

from rhythm_dungeon.content.data_warnings import NO_TOKENS
from rhythm_dungeon.content.levels.enemies import LinkResolver, warn_of_overrides
from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.object_classes import LINKS
from rhythm_dungeon.content.levels.object_settings import (
    WAVE_SETTINGS,
    GroupSettings,
    SpawnerSettings,
    SpawnPointSettings,
)
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import (
    Group,
    Role,
    Spawner,
    SpawnPoint,
    Thing,
    WaveHeading,
)
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.movement.spawning import needed_links
from rhythm_dungeon.errors import InputError, suggestion

_ENTRY = re.compile(r"(?:(\d{1,9})\s*[x*]?\s+)?(.*?)(?:\s*(?:\*|\sx)\s*(\d{1,9}))?")
_DELAY = re.compile(r"([^()]*)\(\s*(?:after\s+)?(\d{1,9})\s*(?:beats?)?\s*\)\s*", re.IGNORECASE)
_MAX_DELAY_BEATS = 1000
MAX_WAVE_ENTRY_COUNT = 100
"""One entry of a wave, such as `2 soldier`, may ask for at most this many enemies."""

_Enemies = Sequence[tuple[str, EnemyDefinition]]


class WrittenWave(NamedTuple):
    """This is one wave as it is written: the text before its colon, and its names and counts."""

    heading: str
    counts: list[tuple[str, int]]


class SpawnerReader:
    """Reads and checks a map's groups, spawners and barriers."""

    def __init__(
        self,
        map_objects: MapObjects,
        terrain: Terrain,
        linker: LinkResolver,
        definitions: dict[str, EnemyDefinition],
    ) -> None:
        self._map_objects = map_objects
        self._terrain = terrain
        self._linker = linker
        self._definitions = definitions
        self.groups: dict[int, Group] = {}
        self.spawners: dict[int, Spawner] = {}
        default = Group(map_objects.library.combat.max_attackers, GroupSettings().alert_tiles)
        for entry in map_objects.objects("group"):
            with map_objects.problems.collect():
                settings = map_objects.read(
                    entry.properties, GroupSettings, map_objects.origin(entry)
                )
                self._add_group(entry, settings, default)
        for entry in map_objects.objects("spawner"):
            with map_objects.problems.collect():
                self._add_spawner(entry, default)
        for entry in map_objects.objects("spawn_point"):
            with map_objects.problems.collect():
                self._add_spawn_point(entry)

    def _add_spawner(self, entry: MapObject, default: Group) -> None:
        """Adds a spawner, and a group for its waves that inherits from any group around it."""
        map_objects, origin, centre = (
            self._map_objects,
            self._map_objects.origin(entry),
            entry.shape.tile(),
        )
        settings = map_objects.read(entry.properties, SpawnerSettings, origin)
        outer = self._linker.links(entry, centre).group
        self._add_group(entry, settings, self.groups.get(outer or 0, default))
        own = tuple(SpawnerSettings.model_fields)
        others = {name: text for name, text in entry.properties.items() if not match(name, own)}
        overrides = map_objects.overrides(others, (*WAVE_SETTINGS, *LINKS), origin).without(*LINKS)
        written = parse_waves(settings.waves) or _refuse(origin, "waves names no enemy")
        spawner = self.spawners[entry.id] = Spawner(
            id=entry.id,
            arena=entry.shape.area(self._terrain.open_tiles),
            centre=centre,
            waves=tuple(tuple(self._wave(wave, overrides)) for wave in written),
            headings=tuple(_read_heading(wave.heading, origin) for wave in written),
            name=entry.name,
            automatic=settings.automatic,
            waits_for_placed=settings.waits_for_placed,
            trigger_tiles=settings.trigger_tiles,
            delay_beats=settings.delay_beats,
            rearm_beats=settings.rearm_beats,
            alert=settings.alert,
            rule=settings.rule,
            links=replace(self._linker.named(entry), group=entry.id),
        )
        enemies = [
            (kind, self._definitions[definition_name(kind, variant)])
            for kind, variant in dict.fromkeys(each for wave in spawner.waves for each in wave)
        ]
        if cause := self._size_fault(spawner, enemies):
            map_objects.add_problem(entry, cause)
        warn_of_overrides(map_objects, overrides, enemies)
        map_objects.warnings += (
            f"{origin}: warning: {c}" for c in self._missing_links(spawner, enemies)
        )

    def _add_spawn_point(self, entry: MapObject) -> None:
        map_objects, origin = self._map_objects, self._map_objects.origin(entry)
        settings = map_objects.read(entry.properties, SpawnPointSettings, origin)
        if (owner := spawner_of(entry, map_objects)) is None:
            _refuse(origin, f"has no spawner {lookup(entry.properties, 'spawner') or 'to use it'}")
        if (spawner := self.spawners.get(owner.id)) is None:
            return  # The spawner's own fault has been reported.
        area = entry.shape.area(self._terrain.open_tiles) & spawner.arena & self._terrain.walkable
        if not len(area):
            _refuse(origin, f"is not on the floor of its spawner's arena (object {owner.id})")
        names = filter(None, map(str.strip, re.split(r"[,;\n]", settings.waves)))
        waves = frozenset(n for name in names for n in _wave_numbers(spawner, name, origin))
        points = (*spawner.points, SpawnPoint(area, waves))
        self.spawners[owner.id] = replace(spawner, points=points)

    def barriers(self) -> Iterator[Thing]:
        """Yields an open barrier for each floor tile that a `barrier` object covers."""
        tiles = self._terrain.open_tiles
        for entry in self._map_objects.objects("barrier"):
            if (spawner := spawner_of(entry, self._map_objects)) is None:
                named = lookup(entry.properties, "spawner")
                self._map_objects.add_problem(entry, f"has no spawner {named or 'to raise it'}")
                continue
            for tile in entry.shape.area(tiles) & tiles:
                yield Thing(entry.id, Role.BARRIER, tile, opened=True, spawner=spawner.id)

    def _size_fault(self, spawner: Spawner, enemies: _Enemies) -> str | None:
        if len(spawner.arena) == 1:
            return "is only one tile; draw it over the whole arena"
        floor = spawner.arena & self._terrain.walkable
        for kind, definition in enemies:
            if not len(floor.fitting(definition.size)):
                return f"has no floor on which a {kind} would fit"
        return None

    def _missing_links(self, spawner: Spawner, enemies: _Enemies) -> Iterator[str]:
        """Names each setting of its enemies that needs a link which no tile of the arena gives."""
        linker, arena = self._linker, spawner.arena
        drawn: Mapping[str, Iterable[Iterable[Tile]]] = {
            "route": [route.tiles for route in linker.routes.values()],
            "boundary": linker.boundaries.values(),
            "detection_area": linker.detection_areas.values(),
        }
        for kind, definition in enemies:
            for link, setting in needed_links(
                self._map_objects.library.vocabulary, definition
            ).items():
                tiles = (tile for each in drawn.get(link, ()) for tile in each)
                if getattr(spawner.links, link) is None and not any(t in arena for t in tiles):
                    yield (
                        f"the {setting} of its {kind} needs a {link}, but the arena has none; "
                        f"draw one, or give the spawner a `{link}` property"
                    )

    def _add_group(self, entry: MapObject, settings: GroupSettings, default: Group) -> None:
        tokens = default.max_attackers if settings.max_attackers is None else settings.max_attackers
        alert = settings if "alert_tiles" in settings.model_fields_set else default
        self.groups[entry.id] = Group(tokens, alert.alert_tiles)
        if settings.max_attackers == 0:
            self._map_objects.warnings.append(f"{self._map_objects.origin(entry)}: {NO_TOKENS}")

    def _wave(self, wave: WrittenWave, overrides: Node) -> Iterator[tuple[str, str]]:
        library, origin = self._map_objects.library, overrides.origin
        if not wave.counts:
            _refuse(origin, f'the wave "{wave.heading}" names no enemy after its colon')
        for name, count in wave.counts:
            kind = match(name, library.kinds) or match(name.removesuffix("s"), library.kinds)
            if kind is None:
                _refuse(
                    origin, f'kind "{name}" in waves is unknown; {suggestion(name, library.kinds)}'
                )
            if count > MAX_WAVE_ENTRY_COUNT:
                _refuse(
                    origin, f"waves has more than the limit of {MAX_WAVE_ENTRY_COUNT} of one kind"
                )
            variant = library.add_variant(self._definitions, kind, overrides)
            yield from [(kind, variant)] * count


def parse_waves(text: str) -> list[WrittenWave]:
    """Parses text such as `2 soldier, archer; Chief: heavy x 2`, and leaves out blank waves."""
    waves = []
    for line in re.split(r"[;\n]", text):
        heading, _, entries = line.rpartition(":")
        found = (_ENTRY.fullmatch(entry) for entry in map(str.strip, entries.split(",")) if entry)
        counts = [(each[2], int(each[1] or each[3] or 1)) for each in found if each]
        if any(count for _, count in counts) or heading.strip():
            waves.append(WrittenWave(heading.strip(), [each for each in counts if each[1]]))
    return waves


def _read_heading(text: str, origin: Origin) -> WaveHeading:
    """Reads a wave's name and delay from text such as `The Chief (8 beats)`."""
    if "(" not in text and ")" not in text:
        return WaveHeading(text)
    if not (found := _DELAY.fullmatch(text)):
        _refuse(origin, f'the wave "{text}" should give its delay as in "Name (8 beats): heavy"')
    if int(found[2]) > _MAX_DELAY_BEATS:
        _refuse(
            origin, f'the wave "{text}" waits longer than the limit of {_MAX_DELAY_BEATS} beats'
        )
    return WaveHeading(found[1].strip(), int(found[2]))


def _wave_numbers(spawner: Spawner, text: str, origin: Origin) -> list[int]:
    """Returns the numbers of the waves that a name or a number stands for."""
    names = [heading.name for heading in spawner.headings]
    if named := [number for number, name in enumerate(names, 1) if name and match(text, [name])]:
        return named
    # A plug-in's rule may send more waves than the map lists.
    most = len(names) if spawner.rule == SpawnerSettings.model_fields["rule"].default else 999
    if re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= most:
        return [int(text)]
    hint = suggestion(text, [name or str(number) for number, name in enumerate(names, 1)])
    raise InputError(f'{origin}: its spawner has no wave "{text}"; {hint}')


def spawner_of(entry: MapObject, map_objects: MapObjects) -> MapObject | None:
    """Returns the spawner that a barrier or a spawn point names, or else the nearest one.

    For a spawn point, one whose arena it lies in comes first.
    """
    named, tile = lookup(entry.properties, "spawner") or "0", entry.shape.tile()
    own = [
        s
        for s in map_objects.objects("spawner")
        if named == "0" or match(named, [s.name, str(s.id)])
    ]
    if entry in map_objects.objects("spawn_point"):
        own = [each for each in own if tile in each.shape.area(Region.of([tile]))] or own
    return min(own, key=lambda spawner: steps_to(spawner.shape.tile(), 1, tile), default=None)


def _refuse(origin: Origin, cause: str) -> NoReturn:
    raise InputError(f"{origin}: {cause}")
