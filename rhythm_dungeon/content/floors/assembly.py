"""One floor, from a stop and a seed. The same two give the same map on every platform."""

from collections.abc import Sequence
from pathlib import Path

from rhythm_dungeon.content.floors.casting import Casting
from rhythm_dungeon.content.floors.catalogue import catalogue_of
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.draft import Draft
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.furnishing import furnish
from rhythm_dungeon.content.floors.gates import hang_doors, hide_gold_key, strew_keys
from rhythm_dungeon.content.floors.layout import choose_rooms, lay_out
from rhythm_dungeon.content.floors.loot import captives
from rhythm_dungeon.content.floors.masonry import drawn
from rhythm_dungeon.content.floors.muster import muster
from rhythm_dungeon.content.floors.plan import Plan, draw_plan
from rhythm_dungeon.content.floors.rooms import Purpose, Room
from rhythm_dungeon.content.floors.stops import Stop
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.maps import TiledMap
from rhythm_dungeon.content.tiled.reading import read_map
from rhythm_dungeon.engine.basics.dice import Dice
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion


def floor_map(library: Library, stop: Stop, seed: int, unlocked: frozenset[str]) -> TiledMap:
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


def floor_draft(library: Library, stop: Stop, seed: int, unlocked: frozenset[str]) -> Draft:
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
            Casting(library, zone, draws).dismiss_misfits(wing)
        muster(draft, zone.enemies + zone.more_enemies * (stop.floor - 1), draws.apart("muster"))
    furnish(draft, library, zone, unlocked, captive, draws)
    return draft


def _draws(stop: Stop, seed: int) -> Draws:
    return Draws(Dice(seed, stop.floor), f"{stop.place} {stop.zone}")


def _music(library: Library, stop: Stop) -> str:
    zone, songs = library.zones[stop.zone], library.packs.songs()
    name = zone.boss_music if stop.boss else zone.music
    if song := match(name, songs):
        return song
    raise InputError(f'zone "{stop.zone}": music "{name}" is unknown; {suggestion(name, songs)}')


def _captive(library: Library, stop: Stop, unlocked: frozenset[str]) -> str:
    """They take turns by the floor, so that a run seldom meets one whom it has just rescued."""
    waiting = captives(library.own_rules, unlocked)
    depth = stop.place * library.zones[stop.zone].floors + stop.floor
    return waiting[depth % len(waiting)] if waiting else ""


def _side_rooms(
    zone: ZoneDefinition, stop: Stop, rooms: Sequence[Room], captive: str, draws: Draws
) -> list[Purpose]:
    wanted = {
        Purpose.SHOP: stop.floor == zone.shop_floor,
        Purpose.CELL: draws.chance(zone.prisoner_chance) and bool(captive),
        Purpose.VAULT: draws.chance(zone.vault_chance),
    }
    drawn_up = {room.purpose for room in rooms}
    return [purpose for purpose, there in wanted.items() if there and purpose in drawn_up]
