"""This module lists the classes that an object can have in Tiled, with the settings of each.

`CLASSES` has a row for each class. The level loader, the room reader, the warnings of `check`, the
Tiled project and the palette all work from it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, Settings, Tiles, name_in

_Item = Annotated[str, name_in("item")]
_Ware = Annotated[str, name_in("ware")]
LINKS = ("route", "boundary", "detection_area", "group")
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


class Kind(Settings):
    kind: Annotated[str, name_in("kind")]


class TrapSettings(TrapDefinition):
    """A trap in a map. Each setting that it gives goes over its kind's."""

    kind: Annotated[str, name_in("trap")]
    """The object's name, if this is left out."""
    offset_beats: Beats = 0
    """How much later it fires than its like."""


class GroupSettings(Settings):
    max_attackers: Hits | None = None
    """Its attack tokens; by default, as in the `combat` data."""
    alert_tiles: Tiles = 4
    """How far one member's alert spreads to the others."""


class SpawnerSettings(GroupSettings):
    waves: Annotated[str, Field(min_length=1)]
    """Such as `2 soldier, archer; heavy`: a semicolon or a new line ends a wave."""
    trigger_tiles: Tiles = 0
    """How near its centre the player must come; 0 is anywhere in it."""
    delay_beats: Beats = 2
    """Between waves."""
    rearm_beats: Beats = 0
    """From being cleared until it can begin again; 0 is never."""
    alert: bool = True
    """Whether its enemies arrive knowing where the player is."""
    rule: Annotated[str, name_in("spawn_rule")] = "waves"
    """What decides each wave: the `waves` setting, or a plug-in."""


WAVE_SETTINGS = tuple(
    name
    for name in EnemyDefinition.model_fields
    if name not in (*SpawnerSettings.model_fields, "title", "description")
)
"""The enemy settings that a spawner passes to its waves."""


@dataclass(frozen=True)
class Stamp:
    """A stamp is a tile of the palette, which places an object with these properties."""

    sprite: str
    properties: Mapping[str, str] = field(default_factory=dict)
    for_each_kind: bool = False
    """If true, every `kind` gets a stamp, and its name replaces the `{}` in the sprite's."""


@dataclass(frozen=True, kw_only=True)
class ObjectClass:
    """This is all that the game and its tools know about one class of object."""

    settings: type[Settings] = Settings
    """This model validates the object's properties, and gives Tiled their names and choices."""
    links: tuple[str, ...] = ()
    """These properties refer to other objects."""
    other_properties: tuple[str, ...] = ()
    """The loader reads these too, though they are not among its settings or links."""
    name_is_kind: bool = False
    """If true, an object that has no `kind` takes its name as one."""
    data_sections: tuple[str, ...] = ()
    """These sections of the data files define what it holds."""

    thing_fields: Callable[[Any, MapObject], Mapping[str, Any]] | None = None
    """This turns the settings and the object into the fields of a `Thing`, whose `Role` has the
    class's name. A class without it needs a reader of its own, which `build_level` calls.
    """
    is_area: bool = False
    """If true, it covers every tile that it is drawn over, and not only the one at its centre."""
    may_be_in_wall: bool = False

    copied_from_rooms: bool = True
    """If false, a generated floor draws it afresh or leaves it out."""
    takes_floor: bool = True
    """If true, a generated floor puts nothing else on its tiles."""
    blocks: bool = False
    """If true, no way through a room may lead over it."""
    dangerous: bool = False
    """If true, it is refused in the room where a floor starts."""

    colour: str = "a6a1be"
    """Tiled outlines it in this colour."""
    stamps: tuple[Stamp, ...] = ()
    fallback_sprite: str = ""
    """If set, it is drawn as its `kind`, and as this sprite when that kind has none."""

    @property
    def property_names(self) -> tuple[str, ...]:
        """Returns the name of every property that the loader reads."""
        return (*self.other_properties, *self.settings.model_fields, *self.links)


_EVERY_KIND = (Stamp("things/{}", for_each_kind=True),)

CLASSES: Mapping[str, ObjectClass] = {
    "player": ObjectClass(settings=HeroDefinition, colour="ffffff", stamps=(Stamp("hero"),)),
    "exit": ObjectClass(stamps=(Stamp("things/stairs"),)),
    "enemy": ObjectClass(
        settings=EnemyDefinition,
        links=LINKS,
        other_properties=tuple(Kind.model_fields),
        dangerous=True,
        colour="f2353f",
    ),
    "wall": ObjectClass(copied_from_rooms=False),
    "pit": ObjectClass(copied_from_rooms=False, stamps=(Stamp("things/pit"),)),
    "route": ObjectClass(copied_from_rooms=False, colour="6fe3f5"),
    "waypoint": ObjectClass(copied_from_rooms=False, colour="6fe3f5"),
    "boundary": ObjectClass(is_area=True, takes_floor=False, colour="70da54"),
    "detection_area": ObjectClass(is_area=True, takes_floor=False, colour="ffcb3d"),
    "door": ObjectClass(
        settings=Door,
        thing_fields=lambda door, _: {"key": door.takes, "prisoner": door.prisoner},
        is_area=True,
        stamps=(
            Stamp("things/door"),
            Stamp("things/door_locked", {"locked": "true"}),
            Stamp("things/door_gold", {"key": "gold_key"}),
        ),
    ),
    "chest": ObjectClass(
        settings=Chest,
        data_sections=("items", "weapons"),
        thing_fields=lambda chest, _: {"key": chest.takes, "item": chest.item, "gold": chest.gold},
        blocks=True,
        stamps=(Stamp("things/chest"),),
    ),
    "item": ObjectClass(
        settings=Item,
        name_is_kind=True,
        data_sections=("items",),
        thing_fields=lambda item, _: {"item": item.kind, "gold": item.gold},
        stamps=_EVERY_KIND,
    ),
    "prop": ObjectClass(
        settings=Prop,
        thing_fields=lambda prop, entry: {
            "sprite": prop.kind or ("" if entry.tile else PLAIN_PROP)
        },
        may_be_in_wall=True,
        blocks=True,
        stamps=tuple(
            Stamp(f"things/{kind}", {"kind": kind})
            for kind in ("pillar", "statue", "crate", "campfire")
        ),
    ),
    "sign": ObjectClass(
        settings=Sign,
        thing_fields=lambda sign, entry: {
            "text": sign.text or (entry.lettering.text if entry.lettering else "")
        },
        may_be_in_wall=True,
        stamps=(Stamp("things/sign"),),
    ),
    "weapon": ObjectClass(
        settings=Weapon,
        name_is_kind=True,
        data_sections=("weapons",),
        thing_fields=lambda weapon, _: {"item": weapon.kind},
        stamps=_EVERY_KIND,
        fallback_sprite="things/sword",
    ),
    "rack": ObjectClass(
        settings=Weapon,
        name_is_kind=True,
        data_sections=("weapons",),
        thing_fields=lambda weapon, _: {"item": weapon.kind},
        blocks=True,
        stamps=(Stamp("things/rack", {"kind": "sword"}),),
    ),
    "barrel": ObjectClass(
        settings=Barrel,
        data_sections=("throwables",),
        thing_fields=lambda barrel, _: {"item": barrel.kind},
        blocks=True,
        dangerous=True,
        stamps=_EVERY_KIND,
        fallback_sprite="things/pot",
    ),
    "seat": ObjectClass(thing_fields=lambda *_: {}, stamps=(Stamp("things/seat"),)),
    "bed": ObjectClass(thing_fields=lambda *_: {}, stamps=(Stamp("things/bed"),)),
    "high_ground": ObjectClass(is_area=True, takes_floor=False),
    "group": ObjectClass(settings=GroupSettings, is_area=True, takes_floor=False, colour="a6a1ff"),
    "spawner": ObjectClass(
        settings=SpawnerSettings,
        other_properties=(*WAVE_SETTINGS, *LINKS),
        is_area=True,
        takes_floor=False,
        dangerous=True,
        colour="e066d4",
    ),
    "barrier": ObjectClass(links=("spawner",), is_area=True, colour="e066d4"),
    "zone": ObjectClass(copied_from_rooms=False, takes_floor=False),
    "shop": ObjectClass(
        settings=Shop,
        data_sections=("items", "weapons"),
        thing_fields=lambda shop, _: {"item": shop.kind, "price": shop.price},
        blocks=True,
        colour="ffcb3d",
        stamps=(Stamp("things/pedestal"),),
    ),
    "trap": ObjectClass(
        settings=TrapSettings,
        name_is_kind=True,
        is_area=True,
        dangerous=True,
        colour="f2353f",
        stamps=(Stamp("things/trap_{}", for_each_kind=True),),
    ),
    "light": ObjectClass(
        settings=LightSettings,
        may_be_in_wall=True,
        takes_floor=False,
        colour="ffcb3d",
        stamps=(Stamp("things/lantern"),),
    ),
}

ALL_LINKS = tuple(dict.fromkeys(link for row in CLASSES.values() for link in row.links))
"""These properties refer to another object, on whichever class has them."""
