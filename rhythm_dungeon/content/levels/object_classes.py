"""An object in Tiled can have any of these classes, each with its own settings.

`CLASSES` has a row for each class. The level loader, the room reader, the warnings of `check`, the
Tiled project and the palette all work from it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rhythm_dungeon.content.levels.object_settings import (
    WAVE_SETTINGS,
    BarrelSettings,
    ChestSettings,
    ConveyorSettings,
    DoorSettings,
    EnemyKindSettings,
    ExitSettings,
    GroupSettings,
    ItemSettings,
    LightSettings,
    PropSettings,
    RerollSettings,
    ShopSettings,
    ShrineSettings,
    SignSettings,
    SpawnerSettings,
    SpawnPointSettings,
    SpeakerSettings,
    TrapSettings,
    TriggerSettings,
    WeaponSettings,
)
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import (
    Settings,
)
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition, TerrainTiming

LINKS = ("route", "boundary", "detection_area", "group")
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
