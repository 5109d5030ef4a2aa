"""The game's vocabulary as Tiled's classes and enums, from the definitions that validate it.

Every default is blank or false, so none can override a kind's YAML: not even when Tiled writes it
into the map, as it does on export.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from rhythm_dungeon.content.designing import shapes
from rhythm_dungeon.content.floors.roles import BOSS, ROLES
from rhythm_dungeon.content.floors.room_reading import RoomSettings
from rhythm_dungeon.content.levels import things
from rhythm_dungeon.content.levels.arenas import GroupSettings, SpawnerSettings
from rhythm_dungeon.content.levels.enemies import Kind
from rhythm_dungeon.content.levels.links import LINKS
from rhythm_dungeon.content.levels.stage import LightSettings, MapSettings
from rhythm_dungeon.content.levels.survey import CLASSES, with_wares
from rhythm_dungeon.content.levels.traps import TrapSettings
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary, one_of

Json = dict[str, Any]


class _LayerSettings(Settings):
    solid: bool = False
    above: bool = False


class _Casting(Settings):
    role: Annotated[str, one_of((*ROLES, BOSS))] = ""


class _Class(NamedTuple):
    settings: tuple[type[Settings], ...] = ()
    colour: str = "a6a1be"
    links: tuple[str, ...] = ()
    use_as: tuple[str, ...] = ("object", "tile")


_CLASSES: Mapping[str, _Class] = {
    **dict.fromkeys(CLASSES, _Class()),
    "player": _Class((HeroDefinition,), "ffffff"),
    "enemy": _Class((Kind, _Casting, EnemyDefinition), "f2353f", LINKS),
    "route": _Class(colour="6fe3f5"),
    "waypoint": _Class(colour="6fe3f5"),
    "boundary": _Class(colour="70da54"),
    "detection_area": _Class(colour="ffcb3d"),
    "door": _Class((things.Door,)),
    "chest": _Class((things.Chest,)),
    "item": _Class((things.Item,)),
    "prop": _Class((things.Prop,)),
    "sign": _Class((things.Sign,)),
    "weapon": _Class((things.Weapon,)),
    "rack": _Class((things.Weapon,)),
    "barrel": _Class((things.Barrel,)),
    "shop": _Class((things.Shop,), "ffcb3d"),
    "trap": _Class((TrapSettings,), "f2353f"),
    "light": _Class((LightSettings,), "ffcb3d"),
    "group": _Class((GroupSettings,), "a6a1ff"),
    "spawner": _Class((SpawnerSettings,), "e066d4"),
    "barrier": _Class(colour="e066d4", links=("spawner",)),
    "level": _Class((MapSettings,), use_as=("map",)),
    "room": _Class((RoomSettings,), use_as=("map",)),
    "doorway": _Class(),
    "layer": _Class((_LayerSettings,), use_as=("layer",)),
}
_LAYERED = (HeroDefinition, EnemyDefinition)
"""Their defaults are in YAML, so even a switch must be able to say nothing."""


def custom_types(vocabulary: Vocabulary) -> list[Json]:
    """As a project stores them, but without their ids."""
    enums: dict[str, list[str]] = {}
    vocabulary = with_wares(vocabulary)
    classes = [
        {
            "type": "class",
            "name": name,
            "color": f"#ff{entry.colour}",
            "useAs": list(entry.use_as),
            "members": sorted(_members(entry, vocabulary, enums), key=lambda each: each["name"]),
        }
        for name, entry in _CLASSES.items()
    ]
    stored = {"type": "enum", "storageType": "string", "valuesAsFlags": False}
    return [
        {"name": name, "values": ["", *enums[name]]} | stored for name in sorted(enums)
    ] + classes


def _members(entry: _Class, vocabulary: Vocabulary, enums: dict[str, list[str]]) -> Iterator[Json]:
    yield from ({"name": link, "type": "object", "value": 0} for link in entry.links)
    for model in entry.settings:
        for setting in shapes.settings_of(model):
            member: Json = {"name": setting.name, "type": "string", "value": ""}
            match setting.shape:
                case shapes.Name(sort):
                    yield member | _enum(sort, sorted(vocabulary[sort]), enums)
                case shapes.Choice(names):
                    own = "room_" * (model is RoomSettings)  # An enemy has a `role` too.
                    yield member | _enum(own + setting.name, list(names), enums)
                case shapes.Plain("boolean") if setting.default or model in _LAYERED:
                    yield member | _enum("switch", ["true", "false"], enums)
                case shapes.Plain("boolean"):
                    yield member | {"type": "bool", "value": False}
                case shapes.Plain() | shapes.Number() | shapes.ListOf():
                    yield member


def _enum(sort: str, values: list[str], enums: dict[str, list[str]]) -> Json:
    """Classes and enums share one set of names."""
    name = f"{sort}_choice"
    enums[name] = values
    return {"propertyType": name}
