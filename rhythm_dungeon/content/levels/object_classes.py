"""An object in Tiled can have any of these classes, each with its own settings.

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


class LockSettings(Settings):
    """Doors and chests share these settings for their lock."""

    locked: bool = False
    """If true, a plain key opens it."""
    key: _Item = ""
    """This item opens it, in place of a plain key."""

    @property
    def required_key(self) -> str:
        """Returns the item that opens the lock, or "" if it is not locked."""
        return self.key or (PLAIN_KEY if self.locked else "")


class DoorSettings(LockSettings):
    """These are the properties of a `door` object."""

    prisoner: str = ""
    """This prisoner waits behind the door, which makes it a cell's."""


class ChestSettings(LockSettings):
    """These are the properties of a `chest` object."""

    item: _Ware = ""
    """The chest holds this item or weapon."""
    gold: Hits = 0
    """The chest holds this much gold."""


class ShopSettings(Settings):
    """These are the properties of a `shop` object, which sells one thing."""

    kind: _Ware = ""
    """The shop sells this item or weapon. By default, one is chosen at random."""
    price: Hits | None = None
    """By default, the price is the item's or the weapon's own."""


class ItemSettings(Settings):
    """These are the properties of an `item` object."""

    kind: _Item
    """If the kind is left out, the object's name is used."""
    gold: Hits = 0
    """This much gold comes with the item."""


class WeaponSettings(Settings):
    """These are the properties of a `weapon` or a `rack` object."""

    kind: Annotated[str, name_in("weapon")]


class BarrelSettings(Settings):
    """These are the properties of a `barrel` object, which is anything that can be thrown."""

    kind: Annotated[str, name_in("throwable")] = "barrel"


class PropSettings(Settings):
    """These are the properties of a `prop` object."""

    kind: Annotated[str, name_in("prop")] = ""
    """The kind is a picture in data/sprites/things.

    The default is the object's tile, or a pillar.
    """


class LightSettings(Settings):
    """These are the properties of a `light` object."""

    radius_tiles: Reach = 4
    """The light reaches this far in a dark level."""


class SignSettings(Settings):
    """These are the properties of a `sign` object."""

    text: str = ""


class EnemyKindSettings(Settings):
    """This validates the `kind` property of an `enemy` object."""

    kind: Annotated[str, name_in("kind")]


class TrapSettings(TrapDefinition):
    """These are the properties of a `trap` object. Each that is given overrides its kind's."""

    kind: Annotated[str, name_in("trap")]
    """If the kind is left out, the object's name is used."""


class GroupSettings(Settings):
    """These are the properties of a `group` object."""

    max_attackers: Hits | None = None
    """The group has this many attack tokens. The default is in the `combat` data."""
    alert_tiles: Tiles = 4
    """One member's alert spreads this far to the others."""


class SpawnerSettings(GroupSettings):
    """These are the properties of a `spawner` object, whose enemies form a group."""

    waves: Annotated[str, Field(min_length=1)]
    """Waves are written like `2 soldier, archer; heavy`. A semicolon or a new line ends a wave.

    A wave may begin with its name and its own delay, as in `The Chief (8 beats): heavy`.
    """
    automatic: bool = True
    """If false, the player does not start the fight, and a plug-in must."""
    trigger_tiles: Tiles = 0
    """The player must come this near the spawner's centre. With 0, anywhere in it will do."""
    delay_beats: Beats = 2
    """This many beats pass between waves, unless a wave has a delay of its own."""
    rearm_beats: Beats = 0
    """The spawner can begin again this long after it is cleared. With 0, it never does."""
    alert: bool = True
    """If true, the enemies arrive knowing where the player is."""
    rule: Annotated[str, name_in("spawn_rule")] = "waves"
    """The rule decides each wave. It is the `waves` setting, or a plug-in's rule."""


class SpawnPointSettings(Settings):
    """These are the properties of a `spawn_point` object, where a spawner's portals open."""

    waves: str = ""
    """It serves these waves, by number or name, as in `1, The Chief`. By default, it serves all."""


WAVE_SETTINGS = tuple(
    name
    for name in EnemyDefinition.model_fields
    if name not in (*SpawnerSettings.model_fields, "title", "description")
)
"""A spawner passes these enemy settings on to its waves."""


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
        other_properties=tuple(EnemyKindSettings.model_fields),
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
        settings=DoorSettings,
        thing_fields=lambda door, _: {"key": door.required_key, "prisoner": door.prisoner},
        is_area=True,
        stamps=(
            Stamp("things/door"),
            Stamp("things/door_locked", {"locked": "true"}),
            Stamp("things/door_gold", {"key": "gold_key"}),
        ),
    ),
    "chest": ObjectClass(
        settings=ChestSettings,
        data_sections=("items", "weapons"),
        thing_fields=lambda chest, _: {
            "key": chest.required_key,
            "item": chest.item,
            "gold": chest.gold,
        },
        blocks=True,
        stamps=(Stamp("things/chest"),),
    ),
    "item": ObjectClass(
        settings=ItemSettings,
        name_is_kind=True,
        data_sections=("items",),
        thing_fields=lambda item, _: {"item": item.kind, "gold": item.gold},
        stamps=_EVERY_KIND,
    ),
    "prop": ObjectClass(
        settings=PropSettings,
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
        settings=SignSettings,
        thing_fields=lambda sign, entry: {
            "text": sign.text or (entry.lettering.text if entry.lettering else "")
        },
        may_be_in_wall=True,
        stamps=(Stamp("things/sign"),),
    ),
    "weapon": ObjectClass(
        settings=WeaponSettings,
        name_is_kind=True,
        data_sections=("weapons",),
        thing_fields=lambda weapon, _: {"item": weapon.kind},
        stamps=_EVERY_KIND,
        fallback_sprite="things/sword",
    ),
    "rack": ObjectClass(
        settings=WeaponSettings,
        name_is_kind=True,
        data_sections=("weapons",),
        thing_fields=lambda weapon, _: {"item": weapon.kind},
        blocks=True,
        stamps=(Stamp("things/rack", {"kind": "sword"}),),
    ),
    "barrel": ObjectClass(
        settings=BarrelSettings,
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
    "spawn_point": ObjectClass(
        settings=SpawnPointSettings,
        links=("spawner",),
        is_area=True,
        colour="e066d4",
    ),
    "barrier": ObjectClass(links=("spawner",), is_area=True, colour="e066d4"),
    "zone": ObjectClass(copied_from_rooms=False, takes_floor=False),
    "shop": ObjectClass(
        settings=ShopSettings,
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
