"""A Tiled map is built into a `LoadedLevel`, which has everything that it takes to play it."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.content.floors.definitions import ParBars
from rhythm_dungeon.content.levels.carriers import read_conveyors, read_teleporters
from rhythm_dungeon.content.levels.enemies import EnemyPlacer, LinkResolver, PlacementChecker
from rhythm_dungeon.content.levels.exits import Exit, read_exits
from rhythm_dungeon.content.levels.level_lint import (
    left_alone,
    lint_objects,
    lint_terrain,
    unread_settings,
)
from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.migration import without_classes
from rhythm_dungeon.content.levels.object_settings import LightSettings
from rhythm_dungeon.content.levels.reachability import ReachabilityLint
from rhythm_dungeon.content.levels.spawners import SpawnerReader
from rhythm_dungeon.content.levels.speakers import read_speakers
from rhythm_dungeon.content.levels.terrain import MapTerrain, read_terrain
from rhythm_dungeon.content.levels.terrain_areas import read_changing_terrain, switched_layers
from rhythm_dungeon.content.levels.things import read_things, read_traps
from rhythm_dungeon.content.levels.wiring import read_wiring, wiring_settings
from rhythm_dungeon.content.levels.wiring_lint import wiring_warnings
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, resolve_file
from rhythm_dungeon.content.privacy import is_reference
from rhythm_dungeon.content.settings.migration import OLD_HERO_SETTINGS
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.songs import (
    arranged_form,
    planned_arrangement,
    stated_arrangement,
    stated_form,
    why_not_arranged,
)
from rhythm_dungeon.content.tiled.export import export_warnings, exported_song
from rhythm_dungeon.content.tiled.model import MapObject, TiledMap
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.level import JumpZone, Level, Light, Role, Thing
from rhythm_dungeon.engine.definitions.rules import Pressure, Rules, definition_name
from rhythm_dungeon.engine.definitions.settings import Settings, Tiles
from rhythm_dungeon.engine.definitions.song import SectionDefinition, SongEnd
from rhythm_dungeon.engine.definitions.wiring import When, Wiring
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.rhythm.arrangement import Arrangement
from rhythm_dungeon.rhythm.song_plan import SongPlan

_MAX_RETRIES = 3
_DEFAULT_SONG = "crypt_steps"
_DEFAULT_WAKE_TILES = 24
"""By default, enemies wake at a distance that is beyond the edge of any window."""


class MapSettings(Settings):
    """These settings are the properties of a level's map itself."""

    title: str = ""
    music: str = ""
    """The music is a file, relative to the map, or the name of a song in music/."""
    wake_tiles: Tiles = 0
    """Idle enemies wake this near the player. The default is 24, or the widest detection radius."""
    sleep_tiles: Tiles = 0
    """Idle enemies sleep again beyond this distance, by default a quarter more than they wake at.
    """
    dark: bool = False
    """If true, the player sees only what is near or lit, and remembers the rest."""
    pressure: Pressure = Pressure()
    """Pressure makes the level's enemies harder, on top of the difficulty."""
    grows: bool = False
    """If true, kills give experience, and each level gained gives a skill."""
    loot_tier: Annotated[int, Field(ge=0, le=100)] = 0
    """Wares that are drawn by chance go up to this tier, and prices rise with it; 0 is any tier."""
    unlocked: str = ""
    """They may be the wares that these prisoners unlock, as in `bard, smith`."""
    par_bars: ParBars = 0
    """The level's song ends after this many bars; 0 is never."""
    song_plan: SongPlan = ""
    """The song is cut to these sections, which repeat, as in `verse 6, chorus 4, break 2`."""
    song_end: SongEnd = SongEnd()
    """This gives the prize for leaving before the par, and the pursuer that comes after it."""
    follows_song: bool = False
    """If true, breaks and choruses change the whole level, as the `sections` data says."""
    patrols: bool = True
    """If true, an enemy that stands on a route patrols it, unless it has an `idle` property."""


@dataclass(frozen=True)
class LoadedLevel:
    """This holds a level and its rules for the engine, and its map and song for the window."""

    level: Level
    rules: Rules
    tiled: TiledMap
    stamped_terrain: dict[str, Region]
    """By kind, these are the tiles whose terrain the game draws, as the map has no tile for it."""
    drawn_solid: Region
    """The map's lasting layers show a wall, or nothing, on these tiles."""
    music: Path
    library: Library
    actors: frozenset[int]
    """These are the ids of the objects whose look in Tiled the game replaces or hides."""
    group_areas: tuple[Region, ...]
    warnings: tuple[str, ...] = ()
    """The warnings name what is valid in the map, but is unlikely to be meant."""
    arrangement: Arrangement | None = None
    """The level's own song is played in this arrangement, so that it ends on the par."""
    forgiven: tuple[str, ...] = ()
    """The level plays without whatever has these faults. They are among the warnings too."""
    exits: tuple[Exit, ...] = ()
    """These are the level's exits with their names and labels, which no rule reads."""
    unproven: tuple[str, ...] = ()
    """A strict build found no way to these exits, but there may be one. They are warnings too."""
    notes: tuple[str, ...] = ()
    """A strict build says here what it has left alone."""

    @property
    def packs(self) -> Packs:
        return self.library.packs

    @cached_property
    def song_form(self) -> SongForm:
        """Returns the form of the level's own song, from its first downbeat."""
        return arranged_form(self.arrangement) if self.arrangement else stated_form(self.music)


def build_level(tiled: TiledMap, library: Library, strictly: bool = False) -> LoadedLevel:
    """Builds a level from a map, and raises all of its problems at once.

    With `strictly`, it also refuses a level that plays but cannot be what its author meant.
    Without it, a faulty object whose class is newer than 0.1.0 is read as that version read it,
    with a warning, since the class may be the author's own.
    """
    plain: set[int] = set()
    errors: list[InputError] = []
    while True:
        map_objects = MapObjects(tiled, library, plain)
        map_objects.forgiven.extend(line for error in errors for line in error.problems)
        try:
            return _build_level(map_objects, strictly)
        except InputError as error:
            errors.append(error)
            if strictly or not (map_objects.newer or plain):
                raise errors[0] from None
            # Even as a wall, a `block` may be in somebody's way.
            if in_the_way := _walls_at_fault(map_objects, error) & plain:
                tiled, plain = without_classes(tiled, in_the_way), plain - in_the_way
                errors.pop()
                continue
            if not map_objects.newer:
                tiled, plain = without_classes(tiled, plain), set()
            named = {int(n) for line in error.problems for n in re.findall(r"object (\d+)", line)}
            blamed = named.intersection(map_objects.newer) if len(errors) < _MAX_RETRIES else None
            plain.update(blamed or map_objects.newer)


def _walls_at_fault(map_objects: MapObjects, error: InputError) -> set[int]:
    """Returns the ids of the wall objects that stand on the tiles that an error names."""
    found = re.findall(r"tile (-?\d+),(-?\d+)", "\n".join(error.problems))
    tiles = {(int(x), int(y)) for x, y in found}
    return {wall.id for wall in map_objects.objects("wall") if wall.shape.tile() in tiles}


def _build_level(map_objects: MapObjects, strictly: bool) -> LoadedLevel:
    tiled, library = map_objects.tiled, map_objects.library
    wiring = Wiring()
    with map_objects.problems.collect():
        wiring = read_wiring(map_objects)
    problems = map_objects.problems
    terrain = read_terrain(map_objects, switched_layers(map_objects, wiring))
    settings, music = MapSettings(), Path()
    with problems.collect():
        settings = map_objects.read(
            tiled.properties, MapSettings, Origin(f"{map_objects.file}: map")
        )
    with problems.collect():
        music = _music(map_objects, lookup(tiled.properties, "music") or "")
    things, linker = read_things(map_objects, terrain), LinkResolver(map_objects, terrain)
    speakers, speeches = read_speakers(map_objects)
    things = (*_with_open_gates(things, wiring), *speakers)
    named_exits = read_exits(map_objects)
    checker = PlacementChecker(map_objects, terrain, things)
    start, rules = None, library.own_rules
    with problems.collect():
        start = _start(map_objects, checker)
        rules = _rules_with_hero(map_objects)
    exits = _exits(map_objects, terrain)
    enemies = EnemyPlacer(map_objects, linker, checker, settings.patrols)
    spawner_reader = SpawnerReader(map_objects, terrain, linker, enemies.definitions)
    placed = _placed_definitions(enemies, spawner_reader)
    wake_tiles, sleep_tiles = _wake_and_sleep_tiles(map_objects, settings, placed)
    things, zones = (*things, *spawner_reader.barriers()), _zones(map_objects, terrain)
    sections = library.sections if settings.follows_song else {}
    resting = [section for section, effects in sections.items() if effects.traps_rest]
    (traps, placed_traps), lights = read_traps(map_objects, terrain, resting), _lights(map_objects)
    conveyors = read_conveyors(map_objects, terrain)
    teleporters = read_teleporters(map_objects, terrain)
    entrances = [start or (0, 0), *(pad.to for pad in teleporters.values())]
    changing_terrain = read_changing_terrain(map_objects, terrain, entrances)
    differs = any(each.differs_by_section for each in (*placed, *placed_traps.values()))
    whens = {trigger.when for trigger in wiring.of("trigger")}
    if not sections and (differs or whens & {When.VERSE, When.CHORUS, When.BREAK}):
        sections = dict.fromkeys(Section, SectionDefinition())  # They are still announced.
    if settings.song_end.model_fields_set and not settings.par_bars:
        cause = "song_end does nothing without par_bars"
        map_objects.warnings.append(f"{map_objects.file}: map: warning: {cause}")
    if settings.song_plan and (obstacle := why_not_arranged(music)):
        cause = f"song_plan does nothing, as its song cannot be arranged ({obstacle})"
        map_objects.warnings.append(f"{map_objects.file}: map: warning: {cause}")
    map_objects.warnings += unread_settings(map_objects, MapSettings.model_fields)
    map_objects.warnings += wiring_warnings(map_objects, wiring)
    hidden = _hidden_enemies(map_objects, wiring)
    unlocked = frozenset(filter(None, map(str.strip, settings.unlocked.split(","))))
    if strictly:
        map_objects.warnings += _unknown_prisoners(map_objects, unlocked)
        problems.extend(map_objects.forgiven.lines())
        lint_terrain(map_objects, terrain)
        lint_objects(map_objects)
        map_objects.notes += left_alone(map_objects)
    if start is None:
        problems.raise_any()
    assert start is not None, "its lack is a problem"
    beats_per_bar = stated_form(music).beats_per_bar if settings.par_bars and music.name else 0
    level = Level(
        title=settings.title or tiled.path.stem.replace("_", " ").title(),
        terrain=terrain,
        start=start,
        exits=exits,
        placements=tuple(each for each in enemies.placements if each.id not in hidden),
        hidden=tuple(replace(e, source=e.id) for e in enemies.placements if e.id in hidden),
        wiring=wiring,
        speeches=speeches,
        things=things,
        routes=linker.routes,
        boundaries=linker.boundaries,
        detection_areas=linker.detection_areas,
        groups=spawner_reader.groups,
        link_map=linker.map,
        spawners=spawner_reader.spawners,
        zones=zones,
        wake_tiles=wake_tiles,
        sleep_tiles=sleep_tiles,
        first_free_id=map_objects.first_free_id,
        traps=traps,
        lights=lights,
        changing_terrain=changing_terrain,
        conveyors=conveyors,
        teleporters=teleporters,
        dark=settings.dark,
        grows=settings.grows,
        loot_tier=settings.loot_tier,
        unlocked=unlocked,
        pressure=settings.pressure,
        song_end=settings.song_end,
        sections=sections,
        par_beats=settings.par_bars * beats_per_bar,
    )
    rules = replace(rules, enemies=enemies.definitions, placed_traps=placed_traps)
    if settings.song_plan:
        arrangement = planned_arrangement(music, settings.song_plan)
    else:
        arrangement = stated_arrangement(music, settings.par_bars)
    reachability = ReachabilityLint(map_objects, level, rules) if strictly else None
    unsettled = reachability.report_plain_faults() if reachability else []
    problems.raise_any()
    loaded = LoadedLevel(
        level,
        rules,
        tiled,
        terrain.stamped,
        terrain.drawn_solid,
        music,
        library,
        map_objects.actors,
        tuple(linker.groups.values()),
        (
            *map_objects.forgiven.lines(),
            *map_objects.warnings,
            *export_warnings(tiled, library.packs),
        ),
        arrangement,
        map_objects.forgiven.lines(),
        named_exits,
    )
    earlier = len(map_objects.warnings)
    if reachability:
        for entry in unsettled:
            reachability.solve(entry, loaded.song_form)
        problems.raise_any()
    unproven, notes = tuple(map_objects.unproven), tuple(map_objects.notes)
    warnings = (*loaded.warnings, *map_objects.warnings[earlier:], *unproven)
    return replace(loaded, warnings=warnings, unproven=unproven, notes=notes)


def _with_open_gates(things: tuple[Thing, ...], wiring: Wiring) -> tuple[Thing, ...]:
    ids = {gate.id for gate in wiring.of(Role.GATE) if gate.reversed}
    return tuple(replace(thing, opened=True) if thing.id in ids else thing for thing in things)


def _hidden_enemies(map_objects: MapObjects, wiring: Wiring) -> set[int]:
    """Returns the ids of the hidden enemies. One that nothing could signal is there all along."""
    hidden = set()
    for entry in map_objects.objects("enemy"):
        if not wiring_settings(map_objects, "enemy", entry).hidden:
            continue
        if wiring.is_target(entry.id) or (entry.name and entry.id in wiring.nodes):
            hidden.add(entry.id)
        else:
            map_objects.forgive(entry, "is hidden, but nothing has it among its targets")
    return hidden


def _unknown_prisoners(map_objects: MapObjects, unlocked: frozenset[str]) -> list[str]:
    """Returns a warning for each name in `unlocked` that unlocks no ware and no hero."""
    rules = map_objects.library.own_rules
    known = {ware.unlocked_by for ware in rules.wares.values()}
    known |= {hero.unlocked_by for hero in rules.heroes.values()}
    return [
        f'{map_objects.file}: map: warning: the prisoner "{name}" in unlocked unlocks nothing; '
        + suggestion(name, known - {""})
        for name in sorted(unlocked - known)
    ]


def _music(map_objects: MapObjects, name: str) -> Path:
    songs = map_objects.library.packs.songs()
    if is_reference(name):
        return (
            exported_song(name, map_objects.tiled, map_objects.library.packs)
            or songs[_DEFAULT_SONG]
        )
    try:
        return resolve_file(name or _DEFAULT_SONG, map_objects.tiled.path.parent, songs, "song")
    except InputError as error:
        raise InputError(f"{map_objects.file}: music {error}") from error


def _start(map_objects: MapObjects, checker: PlacementChecker) -> Tile:
    if not map_objects.objects("player"):
        raise InputError(f"{map_objects.file}: has no start; add an object of class `player`")
    entry, *others = map_objects.objects("player")
    for other in others:
        map_objects.add_problem(other, f"is a second start, after object {entry.id}")
    checker.occupy(entry, entry.shape.tile())
    return entry.shape.tile()


def _rules_with_hero(map_objects: MapObjects) -> Rules:
    entry = map_objects.objects("player")[0]
    overrides = map_objects.overrides(
        entry.properties,
        [*HeroDefinition.model_fields, *OLD_HERO_SETTINGS],
        map_objects.origin(entry),
    )
    return map_objects.library.rules_with_hero(overrides)


def _exits(map_objects: MapObjects, terrain: MapTerrain) -> tuple[Tile, ...]:
    return tuple(entry.shape.tile() for entry in _objects_on_floor(map_objects, terrain, "exit"))


def _zones(map_objects: MapObjects, terrain: MapTerrain) -> tuple[JumpZone, ...]:
    return tuple(
        JumpZone(e.name, e.shape.tile()) for e in _objects_on_floor(map_objects, terrain, "zone")
    )


def _lights(map_objects: MapObjects) -> tuple[Light, ...]:
    lights = []
    for entry in map_objects.objects("light"):
        with map_objects.problems.collect():
            settings = map_objects.settings(entry, LightSettings)
            lights.append(Light(entry.shape.tile(), settings.radius_tiles, entry.id))
    return tuple(lights)


def _objects_on_floor(
    map_objects: MapObjects, terrain: MapTerrain, class_name: str
) -> list[MapObject]:
    """Returns the objects of a class, and reports each one that is not on floor."""
    for entry in map_objects.objects(class_name):
        if fault := terrain.fault(entry.shape.tile()):
            map_objects.add_problem(entry, f"is {fault}")
    return map_objects.objects(class_name)


def _placed_definitions(
    enemies: EnemyPlacer, spawner_reader: SpawnerReader
) -> list[EnemyDefinition]:
    """Returns the definitions of the enemies that the map places, or brings in waves."""
    names = {(placement.kind, placement.variant) for placement in enemies.placements}
    names.update(*(wave for spawner in spawner_reader.spawners.values() for wave in spawner.waves))
    return [enemies.definitions[definition_name(*name)] for name in names]


def _wake_and_sleep_tiles(
    map_objects: MapObjects, settings: MapSettings, placed: list[EnemyDefinition]
) -> tuple[int, int]:
    """Returns the distances in tiles at which idle enemies wake, and at which they sleep."""
    every = (each for definition in placed for each in (definition, *definition.overlays.values()))
    widest = max((math.ceil(definition.detection_radius) for definition in every), default=0)
    usual = max(_DEFAULT_WAKE_TILES, widest)
    wake = settings.wake_tiles or min(usual, settings.sleep_tiles or usual)
    sleep = settings.sleep_tiles or wake + max(2, wake // 4)
    if sleep < wake:
        cause = f"sleep_tiles ({sleep}) should be at least wake_tiles ({wake})"
        map_objects.problems.add(f"{map_objects.file}: map", cause)
    return wake, sleep
