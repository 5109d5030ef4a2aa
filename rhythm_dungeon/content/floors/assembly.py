"""This module assembles a floor from its spec and a seed, the same on every platform."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from weakref import WeakKeyDictionary, proxy

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.autotile import drawn, read_named_tiles
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.enemy_selection import EnemySelector, fit_enemy_budget
from rhythm_dungeon.content.floors.furnishing import (
    captives,
    furnish,
    hang_doors,
    hide_gold_key,
    strew_keys,
)
from rhythm_dungeon.content.floors.layout import (
    Draft,
    Plan,
    RngStream,
    choose_rooms,
    draw_plan,
    lay_out,
)
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import BOSS, Purpose, Room, setting
from rhythm_dungeon.content.floors.transforms import Transform
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.tiled.model import MapTile, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.content.tiled.tilesets import Shared
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.errors import InputError, Problems, suggestion

# MERGED trial: A room as a floor of its own, so that its faults are told by its own file, ids and tiles.  # noqa: E501


def alone(room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]) -> TiledMap:
    """Unturned, and with the player in a doorway."""
    draft, draws, definition = Draft(), RngStream(Rng(0, 0), "trial"), library.zones[zone]
    wing = draft.add_room(room, Transform())
    if not wing.having("player"):
        doorways = [tile for tiles in room.doorways.values() for tile in tiles]
        wing.entrances.append(next((t for t in doorways if t in wing.spots), wing.spots[0]))
        draft.add(wing, "player", wing.entrances[0])
    strew_keys(draft, draws)
    captive = next(iter(captives(library.own_rules, frozenset())), "")
    furnish(draft, library, definition, frozenset(), captive, draws)
    return drawn(draft, tiles, room.path, {}, draws)


def try_out(
    room: Room, library: Library, zone: str, tiles: Mapping[str, MapTile]
) -> tuple[str, ...]:
    """Returns any warnings."""
    loaded = build_level(alone(room, library, zone, tiles), library, strictly=True)
    if room.purpose is Purpose.ARENA:
        _check_arena(room)
    return (*room.warnings, *loaded.warnings)


def _check_arena(room: Room) -> None:
    if not any(match(setting(entry, "role"), [BOSS]) for entry in room.objects):
        raise InputError(f"{shown(room.path)}: an arena needs an enemy whose `role` is boss")
    if any(e.shape.tile() in room.hall for e in room.objects if e.class_name == "exit"):
        cause = "its exit is open before the boss is dead; put it behind a golden door"
        raise InputError(f"{shown(room.path)}: {cause}")


# MERGED catalogue: The rooms and the tilesets of a library, each read once.


class Catalogue:
    def __init__(self, library: Library) -> None:
        self._library: Library = proxy(library)  # Or it would keep its own key alive.
        self._tiles: dict[str, Mapping[str, MapTile]] = {}

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """A bad room stops a run as it begins, and not on whichever floor first draws it."""
        rooms, problems, shared = [], Problems(), Shared()
        for _, path in sorted(self._library.packs.rooms().items()):
            with problems.noting():
                rooms.append(room := read_room(path, self._library, shared))
                if room.weight and not path.is_relative_to(BUILT_IN / "maps"):
                    self.try_out(room)
        problems.raise_any()
        return tuple(rooms)

    def rooms_of(self, zone: str) -> list[Room]:
        """A new zone borrows the rooms of a role of which it has none, such as an arena."""
        rooms = [room for room in self.rooms if room.weight]
        own = [room for room in rooms if not room.zones or zone in room.zones]
        purposes = {room.purpose for room in own}
        return own + [room for room in rooms if room.purpose not in purposes]

    def tiles(self, zone: str) -> Mapping[str, MapTile]:
        if zone not in self._tiles:
            self._tiles[zone] = read_named_tiles(self._library, zone)
        return self._tiles[zone]

    def try_out(self, room: Room) -> list[str]:
        """Raises whatever `check` would find in it on a floor, or returns any warnings."""
        return [
            warning
            for zone in room.zones or tuple(self._library.zones)[:1]
            for warning in try_out(room, self._library, zone, self.tiles(zone))
        ]


_catalogues = WeakKeyDictionary[Library, Catalogue]()


def room_map(path: Path, library: Library) -> TiledMap:
    """One room as a level, to play or to render, in the first zone that it turns up in."""
    room = read_room(path, library)
    zone = (*room.zones, *library.zones)[0]
    return alone(room, library, zone, catalogue_of(library).tiles(zone))


def catalogue_of(library: Library) -> Catalogue:
    if library not in _catalogues:
        _catalogues[library] = Catalogue(library)
    return _catalogues[library]


# MERGED stops: A campaign, spelt out floor by floor.


@dataclass(frozen=True)
class FloorSpec:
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


def campaign_floors(library: Library, campaign: str) -> tuple[FloorSpec, ...]:
    known = match(campaign, library.campaigns)
    if known is None:
        hint = suggestion(campaign, library.campaigns)
        raise InputError(f'campaign "{campaign}" is unknown; {hint}')
    levels, stops = library.packs.levels(), list[FloorSpec]()
    for place, name in enumerate(library.campaigns[known].stops):
        if zone := match(name, library.zones):
            stops += floor_specs(library, zone, place)
        elif level := match(name.replace("\\", "/").removesuffix(".tmx"), levels):
            stops.append(FloorSpec(_titled(PurePosixPath(level).name), level=level, place=place))
        else:
            hint = suggestion(name, [*library.zones, *levels])
            raise InputError(f'campaign "{known}": "{name}" is no zone and no level; {hint}')
    if not stops:
        raise InputError(f'campaign "{known}": its zones have neither floors nor a boss')
    return tuple(stops)


def floor_specs(library: Library, zone: str, place: int = 0) -> Iterator[FloorSpec]:
    definition = library.zones[zone]
    for floor in range(1, definition.floors + 1):
        yield FloorSpec(
            f"{definition.title or _titled(zone)} {floor}", zone, False, floor, place=place
        )
    if definition.boss:
        title = definition.boss_title or _titled(definition.boss)
        yield FloorSpec(title, zone, True, definition.floors + 1, place=place)


def _titled(name: str) -> str:
    return name.replace("_", " ").title()


# MERGED assembly: One floor, from a stop and a seed. The same two give the same map on every platform.  # noqa: E501


def floor_map(library: Library, stop: FloorSpec, seed: int, unlocked: frozenset[str]) -> TiledMap:
    """`unlocked` are the prisoners who have been rescued."""
    if stop.level:
        if stop.level not in (levels := library.packs.levels()):
            raise InputError(f'the level "{stop.level}" is no longer in any pack')
        return read_map(levels[stop.level])
    properties = {"title": stop.title, "music": _music(library, stop)}
    properties |= {"grows": "true"} if stop.boss else {"grows": "true", "dark": "true"}
    pressure = library.zones[stop.zone].pressure.model_dump(exclude_defaults=True)
    properties |= {f"pressure.{name}": str(value) for name, value in pressure.items()}
    return drawn(
        floor_draft(library, stop, seed, unlocked),
        catalogue_of(library).tiles(stop.zone),
        Path(f"{stop.zone}_{stop.floor}.tmx"),
        properties,
        _draws(stop, seed).apart("tiles"),
    )


def floor_draft(library: Library, stop: FloorSpec, seed: int, unlocked: frozenset[str]) -> Draft:
    """A generated floor in all but its tiles."""
    zone, draft, draws = library.zones[stop.zone], Draft(), _draws(stop, seed)
    rooms = catalogue_of(library).rooms_of(stop.zone)
    captive = _captive(library, stop, unlocked)
    if stop.boss:
        plan = Plan({(0, 0): Purpose.ARENA}, [])
    else:
        side_rooms = _side_rooms(zone, stop, rooms, captive, draws.apart("side rooms"))
        plan = draw_plan(zone, side_rooms, draws.apart("plan"))
    chosen = choose_rooms(plan, rooms, stop.zone, draws.apart("rooms"))
    wings, corridors = lay_out(draft, plan, chosen)
    hang_doors(draft, plan, wings, corridors)
    hide_gold_key(draft, plan, wings, corridors)
    strew_keys(draft, draws.apart("keys"))
    if not stop.boss:
        for wing in draft.wings:
            EnemySelector(library, zone, draws).dismiss_misfits(wing)
        fit_enemy_budget(
            draft, zone.enemies + zone.more_enemies * (stop.floor - 1), draws.apart("muster")
        )
    furnish(draft, library, zone, unlocked, captive, draws)
    return draft


def _draws(stop: FloorSpec, seed: int) -> RngStream:
    return RngStream(Rng(seed, stop.floor), f"{stop.place} {stop.zone}")


def _music(library: Library, stop: FloorSpec) -> str:
    zone, songs = library.zones[stop.zone], library.packs.songs()
    name = zone.boss_music if stop.boss else zone.music
    if song := match(name, songs):
        return song
    raise InputError(f'zone "{stop.zone}": music "{name}" is unknown; {suggestion(name, songs)}')


def _captive(library: Library, stop: FloorSpec, unlocked: frozenset[str]) -> str:
    """They take turns by the floor, so that a run seldom meets one whom it has just rescued."""
    waiting = captives(library.own_rules, unlocked)
    depth = stop.place * library.zones[stop.zone].floors + stop.floor
    return waiting[depth % len(waiting)] if waiting else ""


def _side_rooms(
    zone: ZoneDefinition, stop: FloorSpec, rooms: Sequence[Room], captive: str, draws: RngStream
) -> list[Purpose]:
    wanted = {
        Purpose.SHOP: stop.floor == zone.shop_floor,
        Purpose.CELL: draws.chance(zone.prisoner_chance) and bool(captive),
        Purpose.VAULT: draws.chance(zone.vault_chance),
    }
    drawn_up = {room.purpose for room in rooms}
    return [purpose for purpose, there in wanted.items() if there and purpose in drawn_up]
