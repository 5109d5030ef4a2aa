"""An object in Tiled can have any of these classes, each with its own settings.

`CLASSES` has a row for each class. The level loader, the room reader, the warnings of `check`, the
Tiled project and the palette all work from it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Facing,
    Hits,
    Reach,
    RhythmText,
    Settings,
    Tiles,
    name_in,
    one_of,
)
from rhythm_dungeon.engine.definitions.story import PortraitName, StoryText
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition, TerrainTiming
from rhythm_dungeon.engine.definitions.wiring import When

_Item = Annotated[str, name_in("item")]
_Ware = Annotated[str, name_in("ware")]
LINKS = ("route", "boundary", "detection_area", "group")
PLAIN_KEY = "key"
PLAIN_PROP = "pillar"
PLAIN_SPEAKER = "bell_keeper"
_FIGURES = (PLAIN_SPEAKER, "ghost_child", "guard", "lectern", "rune_stone")
IN_ROOM = "in_room"
"""A generated floor gives its named objects this property, which holds the box of their room."""
FIRST_CLASSES = (
    *("player", "exit", "enemy", "wall", "pit"),
    *("route", "waypoint", "boundary", "detection_area"),
    *("door", "chest", "item", "prop", "sign"),
    *("weapon", "rack", "barrel", "seat", "bed", "high_ground"),
    *("group", "spawner", "barrier", "zone"),
    *("shop", "trap", "light"),
)
"""Version 0.1.0 knew these classes, so this list never grows."""


def is_targets_property(name: str) -> bool:
    """Says whether a property lists targets, as `targets`, `targets_2` and `targets_named` do.

    So do the members of one that has a class as its type.
    """
    return bool(re.fullmatch(r"targets(\d*|named)", normalise_name(name.partition(".")[0])))


class WiringSettings(Settings):
    """These properties say how an object sends signals to its `targets`, or answers them."""

    once: bool = False
    """If true, the source signals only the first time, and stays as it is after that."""
    delay_beats: Beats = 0
    """The signal takes this many beats to reach its targets. A spawner's is between its waves."""
    for_beats: Beats = 0
    """The signal goes off again after this many beats. A plate's count from when it is left."""
    needs_all: bool = False
    """If true, the target waits until all of its sources are on, and not just one."""
    open: bool = False
    """If true, a gate starts open, and shuts while it is signalled."""
    off: bool = False
    """If true, a trap, light or conveyor starts off, and runs while it is signalled."""
    hidden: bool = False
    """If true, an enemy is not there until it is signalled, and then comes through a portal."""


def is_wiring_property(name: str) -> bool:
    return is_targets_property(name) or match(name, WiringSettings.model_fields) is not None


class TriggerSettings(Settings):
    """These are the properties of a `trigger` object."""

    when: Annotated[When, one_of(When)] = When.ENTER
    """The trigger signals on this occasion."""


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
    """By default, the price is the item's or the weapon's own, or nothing if it costs hearts."""
    hearts: Hits = 0
    """The ware costs this much health, but never the hero's last heart."""


class RerollSettings(Settings):
    """These are the properties of a `reroll` object, which restocks the shops round it."""

    price: Hits | None = None
    """The first reroll costs this, and each further one this much more. `hero` has the default."""


class ShrineSettings(Settings):
    """These are the properties of a `shrine` object, which offers a bargain."""

    kind: Annotated[str, name_in("shrine")] = ""
    """The shrine offers this bargain. By default, one is chosen at random."""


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


class ConveyorSettings(Settings):
    """These are the properties of a `conveyor` object."""

    facing: Facing = Direction.RIGHT
    """It carries what stands on it a tile this way."""
    rhythm: RhythmText = "x"
    """This has a letter for each beat, and repeats: `x` carries and `.` rests."""
    offset_beats: Beats = 0
    """This delays its rhythm."""


class SpeakerSettings(Settings):
    """These are the properties of a `speaker` object."""

    text: StoryText = ""
    """A blank line begins a new page, and so does a page that is full."""
    name: str = ""
    """This is shown over the text. The default is the object's name, unless it is hidden."""
    figure: Annotated[str, name_in("prop")] = ""
    """It stands as this picture in data/sprites/things. The default is the object's tile."""
    portrait: PortraitName = ""
    """This picture or character is shown beside the text. The default is the figure."""
    hidden: bool = False
    """If true, it has no body, and speaks only on a signal."""


class ExitSettings(Settings):
    """These are the properties of an `exit` object, most of which label it for the player."""

    title: str = ""
    """An exit with a title has a label. A campaign that branches gives one by default."""
    description: str = ""
    """This line goes under the title."""
    icon: Annotated[str, name_in("prop")] = ""
    """This picture in data/sprites/things goes beside the title."""
    solution: Annotated[str, Field(max_length=20_000)] = ""
    """`check` plays these moves, such as `R3 U2`, to get past a puzzle that is beyond it."""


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
    """If false, the player does not start the fight, and a signal or a plug-in must."""
    waits_for_placed: bool = False
    """If true, the enemies that the map places in its arena must die with its first wave."""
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

    sends: bool = False
    """If true, it may have `targets`, and its rule calls `signals.send` or is in `SOURCES`."""
    receives: bool = False
    """If true, it may be a target. Its row in `TARGETS`, or its rule, says what it then does."""
    switches: tuple[str, ...] = ()
    """It has these of the `WiringSettings` too, besides those of every source or target."""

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
    def wiring_properties(self) -> tuple[str, ...]:
        """Returns which of the `WiringSettings` it has. Its own setting of the same name wins."""
        names = (
            *(("once", "delay_beats", "for_beats") if self.sends else ()),
            *(("needs_all",) if self.receives else ()),
            *self.switches,
        )
        return tuple(name for name in names if name not in self.settings.model_fields)

    @property
    def property_names(self) -> tuple[str, ...]:
        """Returns the name of every property that the loader reads."""
        own = (*self.other_properties, *self.settings.model_fields, *self.links)
        return (*own, *self.wiring_properties)


_EVERY_KIND = (Stamp("things/{}", for_each_kind=True),)
GROUND = ObjectClass(is_area=True, colour="2f88e6")
UNSTEADY_FLOOR = replace(GROUND, settings=TerrainTiming, dangerous=True)
BREAKABLE_WALL = replace(GROUND, sends=True, receives=True, may_be_in_wall=True, colour="d4c4a0")
"""Every kind of terrain is a class like one of these three, whether or not it has a row below."""

CLASSES: Mapping[str, ObjectClass] = {
    "player": ObjectClass(settings=HeroDefinition, colour="ffffff", stamps=(Stamp("hero"),)),
    "exit": ObjectClass(settings=ExitSettings, stamps=(Stamp("things/stairs"),)),
    "enemy": ObjectClass(
        settings=EnemyDefinition,
        links=LINKS,
        other_properties=tuple(EnemyKindSettings.model_fields),
        sends=True,
        receives=True,
        switches=("hidden",),
        dangerous=True,
        colour="f2353f",
    ),
    "wall": ObjectClass(copied_from_rooms=False),
    "pit": ObjectClass(copied_from_rooms=False, stamps=(Stamp("things/pit"),)),
    "cracked_wall": replace(BREAKABLE_WALL, stamps=(Stamp("things/cracked_wall"),)),
    "water": replace(GROUND, stamps=(Stamp("things/water"),)),
    "ice": replace(GROUND, stamps=(Stamp("things/ice"),)),
    "crumbling_floor": replace(UNSTEADY_FLOOR, stamps=(Stamp("things/crumbling_floor"),)),
    "rhythm_floor": replace(UNSTEADY_FLOOR, stamps=(Stamp("things/rhythm_floor"),)),
    "route": ObjectClass(copied_from_rooms=False, colour="6fe3f5"),
    "waypoint": ObjectClass(copied_from_rooms=False, colour="6fe3f5"),
    "boundary": ObjectClass(
        is_area=True, takes_floor=False, colour="70da54", stamps=(Stamp("signals/link_end"),)
    ),
    "detection_area": ObjectClass(
        is_area=True, takes_floor=False, colour="ffcb3d", stamps=(Stamp("signals/suspicious"),)
    ),
    "door": ObjectClass(
        settings=DoorSettings,
        thing_fields=lambda door, _: {"key": door.required_key, "prisoner": door.prisoner},
        sends=True,
        receives=True,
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
        sends=True,
        receives=True,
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
    "speaker": ObjectClass(
        settings=SpeakerSettings,
        sends=True,
        receives=True,
        may_be_in_wall=True,
        blocks=True,
        colour="fff3b0",
        stamps=(
            *(
                Stamp(f"things/{figure}", {"figure": figure, "text": "Hello."})
                for figure in _FIGURES
            ),
            Stamp("things/narrator", {"hidden": "true", "text": "Once upon a time."}),
        ),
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
    "high_ground": ObjectClass(
        is_area=True, takes_floor=False, stamps=(Stamp("things/high_ground"),)
    ),
    "group": ObjectClass(
        settings=GroupSettings,
        is_area=True,
        takes_floor=False,
        colour="a6a1ff",
        stamps=(Stamp("signals/team_flag"),),
    ),
    "spawner": ObjectClass(
        settings=SpawnerSettings,
        other_properties=(*WAVE_SETTINGS, *LINKS),
        sends=True,
        receives=True,
        is_area=True,
        takes_floor=False,
        dangerous=True,
        colour="e066d4",
        stamps=(Stamp("signals/horn", {"waves": "2 slime"}),),
    ),
    "spawn_point": ObjectClass(
        settings=SpawnPointSettings,
        links=("spawner",),
        is_area=True,
        colour="e066d4",
        stamps=(Stamp("signals/portal"),),
    ),
    "barrier": ObjectClass(
        links=("spawner",), is_area=True, colour="e066d4", stamps=(Stamp("things/barrier"),)
    ),
    "zone": ObjectClass(copied_from_rooms=False, takes_floor=False),
    "shop": ObjectClass(
        settings=ShopSettings,
        data_sections=("items", "weapons"),
        thing_fields=lambda shop, _: {
            "item": shop.kind,
            "price": shop.price,
            "hearts": shop.hearts,
        },
        blocks=True,
        colour="ffcb3d",
        stamps=(Stamp("things/pedestal"),),
    ),
    "reroll": ObjectClass(
        settings=RerollSettings,
        thing_fields=lambda reroll, _: {"price": reroll.price},
        blocks=True,
        colour="ffcb3d",
        stamps=(Stamp("things/reroll"),),
    ),
    "shrine": ObjectClass(
        settings=ShrineSettings,
        data_sections=("shrines",),
        thing_fields=lambda shrine, _: {"bargain": shrine.kind},
        blocks=True,
        colour="e066d4",
        stamps=(Stamp("things/shrine"),),
    ),
    "trap": ObjectClass(
        settings=TrapSettings,
        receives=True,
        switches=("off",),
        name_is_kind=True,
        is_area=True,
        dangerous=True,
        colour="f2353f",
        stamps=(Stamp("things/trap_{}", for_each_kind=True),),
    ),
    "teleporter": ObjectClass(
        links=("to",),
        thing_fields=lambda *_: {},
        colour="2fd0b8",
        stamps=(Stamp("things/teleporter"),),
    ),
    "conveyor": ObjectClass(
        settings=ConveyorSettings,
        is_area=True,
        receives=True,
        switches=("off",),
        colour="6fe3f5",
        stamps=tuple(Stamp("things/conveyor_ready", {"facing": way}) for way in Direction),
    ),
    "block": ObjectClass(
        thing_fields=lambda *_: {}, receives=True, blocks=True, stamps=(Stamp("things/block"),)
    ),
    "light": ObjectClass(
        settings=LightSettings,
        receives=True,
        switches=("off",),
        may_be_in_wall=True,
        takes_floor=False,
        colour="ffcb3d",
        stamps=(Stamp("things/lantern"),),
    ),
    "lever": ObjectClass(
        thing_fields=lambda *_: {},
        sends=True,
        may_be_in_wall=True,
        blocks=True,
        colour="ff9a3d",
        stamps=(Stamp("things/lever"),),
    ),
    "plate": ObjectClass(
        thing_fields=lambda *_: {}, sends=True, colour="ff9a3d", stamps=(Stamp("things/plate"),)
    ),
    "trigger": ObjectClass(
        settings=TriggerSettings,
        receives=True,
        sends=True,
        is_area=True,
        takes_floor=False,
        colour="ff9a3d",
        stamps=(Stamp("things/trigger"),),
    ),
    "gate": ObjectClass(
        thing_fields=lambda *_: {},
        receives=True,
        switches=("open",),
        is_area=True,
        colour="ff9a3d",
        stamps=(Stamp("things/gate"), Stamp("things/gate_open", {"open": "true"})),
    ),
}


def with_terrain(kinds: Mapping[str, TerrainDefinition]) -> dict[str, ObjectClass]:
    """Returns the table of classes, with a row for each kind of terrain that a pack has added."""
    classes = dict(CLASSES)
    for name, kind in kinds.items():
        row = BREAKABLE_WALL if kind.breakable else UNSTEADY_FLOOR if kind.changes else GROUND
        stamp = Stamp(f"things/{kind.sprite or name}")
        classes.setdefault(name, replace(row, stamps=(stamp,)))
    return classes


ALL_LINKS = tuple(dict.fromkeys(link for row in CLASSES.values() for link in row.links))
"""These properties refer to another object, on whichever class has them."""
