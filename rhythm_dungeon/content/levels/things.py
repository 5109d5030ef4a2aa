"""Doors, chests, loot, furniture and signs."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.settings import Hits, Reach, Settings, name_in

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


def read_things(survey: Survey, terrain: Terrain) -> tuple[Thing, ...]:
    things: list[Thing] = []
    for role in (role for role in Role if role not in _MADE_IN_PLAY):
        for entry in survey.objects(role):
            with survey.problems.noting():
                for thing in _things(survey, terrain, role, entry):
                    things.append(thing)
                    if role not in (Role.PROP, Role.SIGN) and (fault := terrain.fault(thing.tile)):
                        survey.problems.add(survey.origin(entry, thing.tile), f"is {fault}")
    return tuple(things)


def _things(survey: Survey, terrain: Terrain, role: Role, entry: MapObject) -> Iterator[Thing]:
    origin, tile, properties = survey.origin(entry), entry.shape.tile(), entry.properties
    if role is Role.DOOR:
        door = survey.read(properties, Door, origin)
        _warn_of_key(survey, entry, door)
        # A door drawn a little too wide fills its doorway and leaves the wall be.
        for each in entry.shape.area(terrain.open_tiles) & terrain.open_tiles or [tile]:
            yield Thing(entry.id, role, each, key=door.takes, prisoner=door.prisoner)
    elif role is Role.CHEST:
        chest = survey.read(properties, Chest, origin)
        _warn_of_key(survey, entry, chest)
        yield Thing(entry.id, role, tile, key=chest.takes, item=chest.item, gold=chest.gold)
    elif role is Role.SHOP:
        shop = survey.read(properties, Shop, origin)
        yield Thing(entry.id, role, tile, item=shop.kind, price=shop.price)
    elif role in _OF_A_KIND:
        if role is not Role.BARREL and entry.name and not lookup(properties, "kind"):
            properties = {**properties, "kind": entry.name}
        found = survey.read(properties, _OF_A_KIND[role], origin)
        gold = found.gold if isinstance(found, Item) else 0
        yield Thing(entry.id, role, tile, item=found.kind, gold=gold)
    elif role in (Role.SEAT, Role.BED):
        yield Thing(entry.id, role, tile)
    elif role is Role.PROP:
        sprite = survey.read(properties, Prop, origin).kind
        yield Thing(entry.id, role, tile, sprite=sprite or ("" if entry.tile else PLAIN_PROP))
    else:
        written = entry.lettering.text if entry.lettering else ""
        yield Thing(
            entry.id, role, tile, text=survey.read(properties, Sign, origin).text or written
        )


def _warn_of_key(survey: Survey, entry: MapObject, lock: Lock) -> None:
    key = survey.library.own_rules.items.get(lock.takes)
    if key and key.is_used_up:
        cause = f'can never be opened: its key "{lock.takes}" is used up as soon as it is found'
        survey.warnings.append(f"{survey.origin(entry)}: warning: {cause}")
