"""This module reads a map's doors, chests, loot, furniture, signs and traps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.action import Pattern, TrapDefinition
from rhythm_dungeon.engine.definitions.level import Role, Thing, Trap
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, Settings, name_in
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.errors import InputError

# MERGED things: Doors, chests, loot, furniture and signs.

_Item = Annotated[str, name_in("item")]
_Ware = Annotated[str, name_in("ware")]
_MADE_IN_PLAY = (Role.BARRIER, Role.GOLD, Role.BOMB)
PLAIN_KEY = "key"
PLAIN_PROP = "pillar"


class Lock(Settings):
    locked: bool = False
    """Whether it takes a plain key."""
    key: _Item = ""
    """The item that it takes instead."""

    @property
    def takes(self) -> str:
        return self.key or (PLAIN_KEY if self.locked else "")


class Door(Lock):
    prisoner: str = ""
    """Who waits behind it, which makes it a cell."""


class Chest(Lock):
    item: _Ware = ""
    """The item or weapon that it holds."""
    gold: Hits = 0
    """The gold that it holds."""


class Shop(Settings):
    kind: _Ware = ""
    """The item or weapon that it sells; by default, one drawn by chance."""
    price: Hits | None = None
    """By default, the ware's own."""


class Item(Settings):
    kind: _Item
    """The object's name, if this is left out."""
    gold: Hits = 0
    """Gold that comes with it."""


class Weapon(Settings):
    kind: Annotated[str, name_in("weapon")]


class Barrel(Settings):
    kind: Annotated[str, name_in("throwable")] = "barrel"


class Prop(Settings):
    kind: Annotated[str, name_in("prop")] = ""
    """A picture in data/sprites/things; by default the object's own tile, or else a pillar."""


class LightSettings(Settings):
    radius_tiles: Reach = 4
    """How far it lights a dark level."""


class Sign(Settings):
    text: str = ""


_OF_A_KIND: Mapping[Role, type[Item | Weapon | Barrel]] = {
    Role.ITEM: Item,
    Role.WEAPON: Weapon,
    Role.RACK: Weapon,
    Role.BARREL: Barrel,
}


def read_things(map_objects: MapObjects, terrain: Terrain) -> tuple[Thing, ...]:
    things: list[Thing] = []
    for role in (role for role in Role if role not in _MADE_IN_PLAY):
        for entry in map_objects.objects(role):
            with map_objects.problems.noting():
                for thing in _things(map_objects, terrain, role, entry):
                    things.append(thing)
                    if role not in (Role.PROP, Role.SIGN) and (fault := terrain.fault(thing.tile)):
                        map_objects.problems.add(
                            map_objects.origin(entry, thing.tile), f"is {fault}"
                        )
    return tuple(things)


def _things(
    map_objects: MapObjects, terrain: Terrain, role: Role, entry: MapObject
) -> Iterator[Thing]:
    origin, tile, properties = map_objects.origin(entry), entry.shape.tile(), entry.properties
    if role is Role.DOOR:
        door = map_objects.read(properties, Door, origin)
        _warn_of_key(map_objects, entry, door)
        # A door drawn a little too wide fills its doorway and leaves the wall be.
        for each in entry.shape.area(terrain.open_tiles) & terrain.open_tiles or [tile]:
            yield Thing(entry.id, role, each, key=door.takes, prisoner=door.prisoner)
    elif role is Role.CHEST:
        chest = map_objects.read(properties, Chest, origin)
        _warn_of_key(map_objects, entry, chest)
        yield Thing(entry.id, role, tile, key=chest.takes, item=chest.item, gold=chest.gold)
    elif role is Role.SHOP:
        shop = map_objects.read(properties, Shop, origin)
        yield Thing(entry.id, role, tile, item=shop.kind, price=shop.price)
    elif role in _OF_A_KIND:
        if role is not Role.BARREL and entry.name and not lookup(properties, "kind"):
            properties = {**properties, "kind": entry.name}
        found = map_objects.read(properties, _OF_A_KIND[role], origin)
        gold = found.gold if isinstance(found, Item) else 0
        yield Thing(entry.id, role, tile, item=found.kind, gold=gold)
    elif role in (Role.SEAT, Role.BED):
        yield Thing(entry.id, role, tile)
    elif role is Role.PROP:
        sprite = map_objects.read(properties, Prop, origin).kind
        yield Thing(entry.id, role, tile, sprite=sprite or ("" if entry.tile else PLAIN_PROP))
    else:
        written = entry.lettering.text if entry.lettering else ""
        yield Thing(
            entry.id, role, tile, text=map_objects.read(properties, Sign, origin).text or written
        )


def _warn_of_key(map_objects: MapObjects, entry: MapObject, lock: Lock) -> None:
    key = map_objects.library.own_rules.items.get(lock.takes)
    if key and key.is_used_up:
        cause = f'can never be opened: its key "{lock.takes}" is used up as soon as it is found'
        map_objects.warnings.append(f"{map_objects.origin(entry)}: warning: {cause}")


# MERGED traps: Trap areas, made into tiles that each know their beat.

_MOST_TRAP_TILES = 20_000


class TrapSettings(TrapDefinition):
    """A trap in a map. Each setting that it gives goes over its kind's."""

    kind: Annotated[str, name_in("trap")]
    """The object's name, if this is left out."""
    offset_beats: Beats = 0
    """How much later it fires than its like."""


def read_traps(
    map_objects: MapObjects, terrain: Terrain
) -> tuple[tuple[Trap, ...], dict[int, TrapDefinition]]:
    """Returns every tile of every trap, and each trap's settings by its id."""
    traps: list[Trap] = []
    definitions: dict[int, TrapDefinition] = {}
    floor = terrain.walkable
    for entry in map_objects.objects("trap"):
        with map_objects.problems.noting():
            definitions[entry.id] = own = _settings(map_objects, entry)
            traps += _tiles(map_objects, floor, entry, own, _MOST_TRAP_TILES - len(traps))
    return tuple(traps), definitions


def _settings(map_objects: MapObjects, entry: MapObject) -> TrapSettings:
    properties = entry.properties
    if entry.name and not lookup(properties, "kind"):
        properties = {**properties, "kind": entry.name}
    own = map_objects.read(properties, TrapSettings, map_objects.origin(entry))
    kind = map_objects.library.own_rules.traps[own.kind]
    return own.model_copy(update={k: v for k, v in kind if k not in own.model_fields_set})


def _tiles(
    map_objects: MapObjects, floor: Region, entry: MapObject, own: TrapSettings, most: int
) -> Iterator[Trap]:
    origin = map_objects.origin(entry)
    area = (entry.shape.area(floor) or Region.of([entry.shape.tile()])) & floor
    if not area:
        raise InputError(f"{origin}: covers no floor")
    if len(area) > most:
        raise InputError(f"{origin}: traps cover more than the limit of {_MOST_TRAP_TILES:,} tiles")
    every_beats = own.every_beats
    delays = _delays(list(area), own.pattern, every_beats)
    warning_beats = max(own.warning_beats, _steps_to_safety(delays, floor))
    for tile, delay in delays.items():
        offset_beats = (own.offset_beats + delay) % every_beats
        yield Trap(entry.id, own.kind, tile, every_beats, offset_beats, warning_beats)


def _delays(tiles: Sequence[Tile], pattern: Pattern, every_beats: int) -> dict[Tile, int]:
    """Counted from its own corner, so that a room's traps are the same wherever it is put."""
    xs, ys = [x for x, _ in tiles], [y for _, y in tiles]
    left, top, wide = min(xs), min(ys), max(xs) - min(xs) >= max(ys) - min(ys)
    if pattern is Pattern.CHEQUERED:
        return {(x, y): (x - left + y - top) % 2 * (every_beats // 2) for x, y in tiles}
    if pattern is Pattern.WAVE:
        return {(x, y): (x - left if wide else y - top) % every_beats for x, y in tiles}
    return dict.fromkeys(tiles, 0)


def _steps_to_safety(delays: dict[Tile, int], floor: Region) -> int:
    """The longest walk from one of its tiles to floor that does not fire with that tile."""
    ring = [
        tile
        for tile, delay in delays.items()
        if any(side in floor and delays.get(side) != delay for side in neighbours(tile))
    ]
    left, steps = delays.keys() - ring, 0
    while ring:
        ring = [side for side in {s for tile in ring for s in neighbours(tile)} if side in left]
        left.difference_update(ring)
        steps += 1
    return steps
