"""A floor is assembled from its spec and a seed, and comes out the same on every platform.

A library's rooms are read and checked here too.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary, proxy

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.floors.autotile import autotile_floor, read_named_tiles, without_lamps
from rhythm_dungeon.content.floors.campaigns import FloorSpec
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.floors.enemy_selection import EnemySelector, fit_enemy_budget
from rhythm_dungeon.content.floors.floor_plan import plan_arena, plan_floor
from rhythm_dungeon.content.floors.furnishing import (
    furnish,
    remaining_prisoners,
    scatter_keys,
)
from rhythm_dungeon.content.floors.hazards import lay_hazards
from rhythm_dungeon.content.floors.passages import fit_stairs, lay_out
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import BOSS, Room, RoomRole, setting
from rhythm_dungeon.content.floors.shapes import SHAPE_RULES, Shape
from rhythm_dungeon.content.floors.transforms import Transform
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.object_classes import IN_ROOM
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.tiled.model import MapTile, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.content.tiled.tilesets import TilesetCache
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError, Problems, suggestion

_FIXED_ROOMS = 3
"""The main way has a start, an ambush and the stairs, besides its ordinary rooms."""


def floor_map(library: Library, spec: FloorSpec, seed: int, unlocked: frozenset[str]) -> TiledMap:
    """Generates or reads the map of a floor. `unlocked` names the prisoners already rescued."""
    if spec.level:
        if spec.level not in (levels := library.packs.levels()):
            raise InputError(f'the level "{spec.level}" is no longer in any pack')
        return read_map(levels[spec.level])
    properties = {"title": spec.title, "music": _music(library, spec)}
    properties |= {"grows": "true"} if spec.boss else {"grows": "true", "dark": "true"}
    zone = spec.settings(library.zones)
    properties |= {"loot_tier": str(zone.tier), "unlocked": ",".join(sorted(unlocked))}
    properties |= _dotted_properties("pressure", zone.pressure)
    if zone.follows_song and not spec.boss:
        properties["follows_song"] = "true"
    if spec.boss and zone.boss_song_plan:
        properties["song_plan"] = zone.boss_song_plan
    if par_bars := zone.par_bars_on(spec.floor):
        properties |= {"par_bars": str(par_bars)} | _dotted_properties("song_end", zone.song_end)
    tiles = room_cache_of(library).tiles(spec.zone)
    return autotile_floor(
        floor_draft(library, spec, seed, unlocked),
        tiles if zone.lamps or spec.boss else without_lamps(tiles),
        Path(f"{spec.zone}_{spec.floor}.tmx"),
        properties,
        _floor_rng(spec, seed).substream("tiles"),
    )


def _dotted_properties(name: str, settings: Settings) -> dict[str, str]:
    """Returns the map properties that give a group of settings."""
    given = settings.model_dump(exclude_defaults=True)
    return {f"{name}.{key}": str(value) for key, value in given.items()}


def floor_draft(
    library: Library, spec: FloorSpec, seed: int, unlocked: frozenset[str]
) -> FloorDraft:
    """Generates a floor's rooms, passages and objects, but not yet its tiles."""
    zone, draft, rng = spec.settings(library.zones), FloorDraft(), _floor_rng(spec, seed)
    rooms = room_cache_of(library).rooms_of(spec.zone, zone.shape)
    prisoner = _choose_prisoner(library, spec, unlocked)
    rules = SHAPE_RULES[zone.shape]
    if spec.boss:
        plan = plan_arena(rooms, spec.zone, rng.substream("plan"))
    else:
        side_roles = _side_rooms(zone, spec, rooms, prisoner, rng.substream("side rooms"))
        locked = rng.substream("lock").chance(zone.lock_chance)
        ordinary_rooms = zone.rooms - _FIXED_ROOMS
        plan = plan_floor(
            rooms, spec.zone, rules, ordinary_rooms, side_roles, locked, rng.substream("plan")
        )
    lay_out(draft, plan, rules, rng.substream("passages"))
    fit_stairs(draft, spec.stairs)
    scatter_keys(draft, rng.substream("keys"))
    if not spec.boss:
        lay_hazards(draft, zone.hazard_chance, rng.substream("hazards"))
        for placed in draft.placed_rooms:
            EnemySelector(library, zone, rng).remove_unfillable(placed)
            for light in () if zone.lamps else placed.unfilled("light", IN_ROOM):
                placed.remove(light)
        fit_enemy_budget(
            draft, zone.enemies + zone.more_enemies * (spec.floor - 1), rng.substream("muster")
        )
    furnish(draft, library, zone, unlocked, prisoner, rng)
    return draft


def _floor_rng(spec: FloorSpec, seed: int) -> RngStream:
    return RngStream(Rng(seed, spec.floor), f"{spec.place} {spec.zone}{spec.fork}")


def _music(library: Library, spec: FloorSpec) -> str:
    zone, songs = spec.settings(library.zones), library.packs.songs()
    name = zone.boss_music if spec.boss else zone.music
    if song := match(name, songs):
        return song
    raise InputError(f'zone "{spec.zone}": music "{name}" is unknown; {suggestion(name, songs)}')


def _choose_prisoner(library: Library, spec: FloorSpec, unlocked: frozenset[str]) -> str:
    """Returns the prisoner for a floor's cell, or "" if none is left.

    Prisoners take turns by the floor, so that a run seldom meets one whom it has just rescued.
    """
    waiting = remaining_prisoners(library.own_rules, unlocked, spec.zone)
    depth = spec.place * library.zones[spec.zone].floors + spec.floor
    return waiting[depth % len(waiting)] if waiting else ""


def _side_rooms(
    zone: ZoneDefinition, spec: FloorSpec, rooms: Sequence[Room], prisoner: str, rng: RngStream
) -> list[RoomRole]:
    wanted = {
        RoomRole.SHOP: zone.shop_floor in (spec.floor, "every"),
        RoomRole.BARGAIN: rng.chance(zone.bargain_chance),
        RoomRole.SECRET: rng.chance(zone.secret_chance),
        RoomRole.CELL: rng.chance(zone.prisoner_chance) and bool(prisoner),
        RoomRole.VAULT: rng.chance(zone.vault_chance),
    }
    available = {room.role for room in rooms}
    return [role for role, is_wanted in wanted.items() if is_wanted and role in available]


def _single_room_map(
    room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]
) -> TiledMap:
    """Returns a room as a floor by itself, unrotated, with the player in a doorway if it has none.

    Its faults are then reported with the room's own file, ids and tiles.
    """
    draft, rng, definition = FloorDraft(), RngStream(Rng(0, 0), "trial"), library.zones[zone]
    placed = draft.add_room(room, Transform())
    if not placed.objects_of_class("player"):
        doorways = [tile for tiles in room.doorways.values() for tile in tiles]
        placed.entrances.append(
            next((t for t in doorways if t in placed.free_tiles), placed.free_tiles[0])
        )
        draft.add(placed, "player", placed.entrances[0])
    scatter_keys(draft, rng)
    prisoner = next(iter(remaining_prisoners(library.own_rules, frozenset())), "")
    furnish(draft, library, definition, frozenset(), prisoner, rng)
    return autotile_floor(draft, tiles, room.path, {}, rng)


def _check_room(
    room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]
) -> tuple[str, ...]:
    """Builds a room as a level, raises its problems, and returns its warnings."""
    if room.forgiven:
        raise InputError(*room.forgiven)
    loaded = build_level(_single_room_map(room, library, zone, tiles), library, strictly=True)
    if room.role is RoomRole.ARENA:
        _check_arena(room)
    return (*room.warnings, *loaded.warnings)


def _check_arena(room: Room) -> None:
    if not any(match(setting(entry, "role"), [BOSS]) for entry in room.objects):
        raise InputError(f"{display_path(room.path)}: an arena needs an enemy whose `role` is boss")
    if any(e.shape.tile() in room.main_area for e in room.objects if e.class_name == "exit"):
        cause = "its exit is open before the boss is dead; put it behind a gate or a golden door"
        raise InputError(f"{display_path(room.path)}: {cause}")


class RoomCache:
    """Reads the rooms and the tilesets of a library, each only once."""

    def __init__(self, library: Library) -> None:
        self._library: Library = proxy(
            library
        )  # Otherwise this cache would keep its own key alive.
        self._tiles: dict[str, Mapping[str, MapTile]] = {}
        self._unwired: dict[Path, InputError] = {}

    def warnings(self) -> list[str]:
        """Returns a warning for each room of a pack that runs use without its faulty wiring."""
        if self._library.packs.rooms() != Packs().rooms():
            with suppress(InputError):  # A run reports such a room as it starts.
                _ = self.rooms
        return [
            f"{display_path(path)}: warning: runs use this room without its wiring, carriers and "
            f"changing terrain until `check` passes it: {error.problems[0].partition(': ')[2]}"
            for path, error in self._unwired.items()
        ]

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """Returns every room, checked, so that a bad one stops a run at its start, not midway."""
        rooms, problems, shared = [], Problems(), TilesetCache()
        for _, path in sorted(self._library.packs.rooms().items()):
            with problems.collect():
                rooms.append(self._playable_room(path, shared))
        problems.raise_any()
        return tuple(rooms)

    def _playable_room(self, path: Path, shared: TilesetCache) -> Room:
        """Returns a checked room. Its newer classes may be its author's own, and go if faulty."""
        errors = []
        for plain in (False, True):
            try:
                room = read_room(path, self._library, shared, plain)
                if room.weight and not path.is_relative_to(BUILT_IN / "maps"):
                    self.check_room(room)
            except InputError as error:
                errors.append(error)
            else:
                if errors and room.weight:
                    self._unwired[path] = errors[0]
                return room
        raise errors[0]

    def rooms_of(self, zone: str, shape: Shape) -> list[Room]:
        """Returns a zone's rooms.

        For a role of which it has none, it borrows other zones' rooms.
        """
        rooms = [room for room in self.rooms if room.weight]
        shaped = [room for room in rooms if not room.shapes or shape in room.shapes]
        own = [room for room in shaped if not room.zones or zone in room.zones]
        roles = {room.role for room in own}
        return own + [room for room in rooms if room.role not in roles]

    def tiles(self, zone: str) -> Mapping[str, MapTile]:
        """Returns the tiles of a zone's tileset, by name."""
        if zone not in self._tiles:
            self._tiles[zone] = read_named_tiles(self._library, zone)
        return self._tiles[zone]

    def check_room(self, room: Room) -> list[str]:
        """Raises whatever `check` would find in a room on a floor, or returns any warnings."""
        return [
            warning
            for zone in room.zones or [_first_zone(room, self._library)]
            for warning in _check_room(room, self._library, zone, self.tiles(zone))
        ]


_room_caches = WeakKeyDictionary[Library, RoomCache]()


def room_map(path: Path, library: Library) -> TiledMap:
    """Returns one room as a level to play or to render, in the first zone that it belongs to."""
    room = read_room(path, library)
    zone = _first_zone(room, library)
    return _single_room_map(room, library, zone, room_cache_of(library).tiles(zone))


def _first_zone(room: Room, library: Library) -> str:
    shaped = (name for name, zone in library.zones.items() if zone.shape in room.shapes)
    return (*room.zones, *shaped, *library.zones)[0]


def room_cache_of(library: Library) -> RoomCache:
    if library not in _room_caches:
        _room_caches[library] = RoomCache(library)
    return _room_caches[library]
