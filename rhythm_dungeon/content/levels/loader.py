"""A Tiled map, made into everything that it takes to play it."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from rhythm_dungeon.content.levels.enemies import Enemies, Linker, StandingRoom
from rhythm_dungeon.content.levels.level_lint import (
    finds_of,
    review_objects,
    review_terrain,
    review_the_way,
    unread_settings,
)
from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.reachability import FloorPlan
from rhythm_dungeon.content.levels.spawners import Arenas
from rhythm_dungeon.content.levels.terrain import Terrain, read_terrain
from rhythm_dungeon.content.levels.things import LightSettings as LightSettings
from rhythm_dungeon.content.levels.things import read_things, read_traps
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, find
from rhythm_dungeon.content.privacy import is_reference
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.content.tiled.export import export_warnings, exported_song
from rhythm_dungeon.content.tiled.model import MapObject, TiledMap
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.level import Level, Light, Zone
from rhythm_dungeon.engine.definitions.rules import Pressure, Rules, definition_name
from rhythm_dungeon.engine.definitions.settings import Settings, Tiles
from rhythm_dungeon.errors import InputError

_DEFAULT_SONG = "crypt_steps"
_DEFAULT_WAKE_TILES = 24
"""Beyond the edge of any window."""


class MapSettings(Settings):
    title: str = ""
    music: str = ""
    """A file, relative to the map, or the name of a song in music/."""
    wake_tiles: Tiles = 0
    """Idle enemies wake this near the player. By default 24, or the widest detection radius."""
    sleep_tiles: Tiles = 0
    """They sleep again beyond this. By default a quarter further."""
    dark: bool = False
    """Whether the player sees only what is near or lit, and remembers the rest."""
    pressure: Pressure = Pressure()
    """Makes its enemies harder, on top of the difficulty."""
    grows: bool = False
    """Whether kills give experience, and levels skills."""


@dataclass(frozen=True)
class LoadedLevel:
    level: Level
    rules: Rules
    tiled: TiledMap
    bare_pits: Region
    music: Path
    library: Library
    actors: frozenset[int]
    """The objects that the game draws, or hides, in place of their look in Tiled."""
    group_areas: tuple[Region, ...]
    warnings: tuple[str, ...] = ()
    """Of what is valid in the map, but can hardly be meant."""

    @property
    def packs(self) -> Packs:
        return self.library.packs


def build_level(tiled: TiledMap, library: Library, strictly: bool = False) -> LoadedLevel:
    """`strictly`, it also refuses a level that plays but cannot be what its author meant."""
    survey = MapObjects(tiled, library)
    problems, terrain = survey.problems, read_terrain(survey)
    settings, music = MapSettings(), Path()
    with problems.noting():
        settings = survey.read(tiled.properties, MapSettings, Origin(f"{survey.file}: map"))
    with problems.noting():
        music = _music(survey, lookup(tiled.properties, "music") or "")
    things, linker = read_things(survey, terrain), Linker(survey, terrain)
    room = StandingRoom(survey, terrain, things)
    start, hero = None, library.hero(Node({}, Origin(survey.file)))
    with problems.noting():
        start = _start(survey, room)
        hero = _hero(survey)
    exits, enemies = _exits(survey, terrain), Enemies(survey, linker, room)
    arenas = Arenas(survey, terrain, linker, enemies.definitions)
    wake_tiles, sleep_tiles = _waking(survey, settings, enemies, arenas)
    things, zones = (*things, *arenas.barriers()), _zones(survey, terrain)
    (traps, placed_traps), lights = read_traps(survey, terrain), _lights(survey)
    survey.warnings += unread_settings(survey, MapSettings.model_fields)
    if strictly:
        review_terrain(survey, terrain)
        review_objects(survey)
    if strictly and start and (plan := FloorPlan(terrain, things, start, hero.dodge_tiles)).start:
        spawners = list(arenas.spawners.values())
        finds = finds_of(plan, things, enemies.placements, spawners, enemies.definitions)
        review_the_way(survey, plan, things, list(finds))
    problems.raise_any()
    assert start is not None, "its lack is a problem"
    level = Level(
        title=settings.title or tiled.path.stem.replace("_", " ").title(),
        open_tiles=terrain.open_tiles,
        pits=terrain.pits,
        start=start,
        exits=exits,
        placements=tuple(enemies.placements),
        things=things,
        routes=linker.routes,
        boundaries=linker.boundaries,
        detection_areas=linker.detection_areas,
        groups=arenas.groups,
        link_map=linker.map,
        spawners=arenas.spawners,
        high_ground=terrain.high_ground,
        zones=zones,
        wake_tiles=wake_tiles,
        sleep_tiles=sleep_tiles,
        first_free_id=survey.first_free_id,
        traps=traps,
        lights=lights,
        dark=settings.dark,
        grows=settings.grows,
        pressure=settings.pressure,
    )
    rules = replace(library.rules(hero, enemies.definitions), placed_traps=placed_traps)
    return LoadedLevel(
        level,
        rules,
        tiled,
        terrain.bare_pits,
        music,
        library,
        survey.actors,
        tuple(linker.groups.values()),
        (*survey.warnings, *export_warnings(tiled, library.packs)),
    )


def _music(survey: MapObjects, name: str) -> Path:
    songs = survey.library.packs.songs()
    if is_reference(name):
        return exported_song(name, survey.tiled, survey.library.packs) or songs[_DEFAULT_SONG]
    try:
        return find(name or _DEFAULT_SONG, survey.tiled.path.parent, songs, "song")
    except InputError as error:
        raise InputError(f"{survey.file}: music {error}") from error


def _start(survey: MapObjects, room: StandingRoom) -> Tile:
    if not survey.objects("player"):
        raise InputError(f"{survey.file}: has no start; add an object of class `player`")
    entry, *others = survey.objects("player")
    for other in others:
        survey.blame(other, f"is a second start, after object {entry.id}")
    room.take(entry, entry.shape.tile())
    return entry.shape.tile()


def _hero(survey: MapObjects) -> HeroDefinition:
    entry = survey.objects("player")[0]
    overrides = survey.overrides(
        entry.properties, HeroDefinition.model_fields, survey.origin(entry)
    )
    return survey.library.hero(overrides)


def _exits(survey: MapObjects, terrain: Terrain) -> tuple[Tile, ...]:
    return tuple(entry.shape.tile() for entry in _on_the_floor(survey, terrain, "exit"))


def _zones(survey: MapObjects, terrain: Terrain) -> tuple[Zone, ...]:
    return tuple(Zone(e.name, e.shape.tile()) for e in _on_the_floor(survey, terrain, "zone"))


def _lights(survey: MapObjects) -> tuple[Light, ...]:
    lights = []
    for entry in survey.objects("light"):
        with survey.problems.noting():
            settings = survey.read(entry.properties, LightSettings, survey.origin(entry))
            lights.append(Light(entry.shape.tile(), settings.radius_tiles))
    return tuple(lights)


def _on_the_floor(survey: MapObjects, terrain: Terrain, class_name: str) -> list[MapObject]:
    for entry in survey.objects(class_name):
        if fault := terrain.fault(entry.shape.tile()):
            survey.blame(entry, f"is {fault}")
    return survey.objects(class_name)


def _waking(
    survey: MapObjects, settings: MapSettings, enemies: Enemies, arenas: Arenas
) -> tuple[int, int]:
    names = {(placement.kind, placement.variant) for placement in enemies.placements}
    names.update(*(wave for spawner in arenas.spawners.values() for wave in spawner.waves))
    placed = (enemies.definitions[definition_name(*name)] for name in names)
    widest = max((math.ceil(definition.detection_radius) for definition in placed), default=0)
    usual = max(_DEFAULT_WAKE_TILES, widest)
    wake = settings.wake_tiles or min(usual, settings.sleep_tiles or usual)
    sleep = settings.sleep_tiles or wake + max(2, wake // 4)
    if sleep < wake:
        cause = f"sleep_tiles ({sleep}) should be at least wake_tiles ({wake})"
        survey.problems.add(f"{survey.file}: map", cause)
    return wake, sleep
