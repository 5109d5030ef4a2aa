"""Finds the game's settings in a map where nothing reads them, such as `heals` on an item.

Each is only a warning, as an author's own property may happen to have such a name.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from rhythm_dungeon.content.levels import things
from rhythm_dungeon.content.levels.arenas import WAVE_SETTINGS, GroupSettings, SpawnerSettings
from rhythm_dungeon.content.levels.links import LINKS
from rhythm_dungeon.content.levels.slips import recognised
from rhythm_dungeon.content.levels.survey import CLASSES, Survey
from rhythm_dungeon.content.levels.traps import TrapSettings
from rhythm_dungeon.content.tiled.maps import Properties
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.difficulty import Pressure
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.gear import (
    ItemDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.rules import CombatDefinition
from rhythm_dungeon.engine.definitions.settings import Settings


def _names(*shapes: type[Settings]) -> tuple[str, ...]:
    return tuple(name for shape in shapes for name in shape.model_fields)


_READ_BY: Mapping[str, tuple[str, ...]] = {
    "player": _names(HeroDefinition),
    "enemy": ("kind", *_names(EnemyDefinition), *LINKS),
    "door": _names(things.Door),
    "chest": _names(things.Chest),
    "item": _names(things.Item),
    "prop": _names(things.Prop),
    "sign": _names(things.Sign),
    "weapon": _names(things.Weapon),
    "rack": _names(things.Weapon),
    "barrel": _names(things.Barrel),
    "shop": _names(things.Shop),
    "light": _names(things.LightSettings),
    "trap": _names(TrapSettings),
    "group": _names(GroupSettings),
    "spawner": (*_names(SpawnerSettings), *WAVE_SETTINGS, *LINKS),
    "barrier": ("spawner",),
}
"""The settings of each class of object that has any."""

_OF_ITS_KIND: Mapping[str, Mapping[str, type[Settings]]] = {
    "item": {"items": ItemDefinition},
    "weapon": {"weapons": WeaponDefinition},
    "rack": {"weapons": WeaponDefinition},
    "barrel": {"throwables": ThrowableDefinition},
    "shop": {"items": ItemDefinition, "weapons": WeaponDefinition},
    "chest": {"items": ItemDefinition, "weapons": WeaponDefinition},
}
"""The hero can carry these away, so their settings are in data files, by section."""

_OF_A_LEVEL = ("music", "dark", "grows", "pressure", "wake_tiles", "sleep_tiles")
_HINTS = {
    **dict.fromkeys(_OF_A_LEVEL, "it is a property of a level's map, or of a room's zone"),
    **dict.fromkeys(("role", "zones"), "it works only in a room, under maps/rooms"),
    **{name: f"name it pressure.{name}, on the map" for name in _names(Pressure)},
    "difficulty": "the player chooses it for the whole game; set `health`, or the map's `pressure`",
}
_NOTES = ("title", "description", "type")
"""Authors put these on anything."""
_SETTINGS = tuple(
    dict.fromkeys(
        name
        for names in (
            *_READ_BY.values(),
            _names(ItemDefinition, WeaponDefinition, ThrowableDefinition),
            _names(AttackDefinition, CombatDefinition),
            _HINTS,
        )
        for name in names
        if name not in _NOTES
    )
)
_LEFT_TO_CHECK = ("damage", "range_tiles", "windup_beats", "recovery_beats", "cooldown_beats")
"""On an enemy, `check` counts these as problems."""


def unread_settings(survey: Survey, map_settings: Collection[str]) -> Iterator[str]:
    """Yields a warning for each, on the map, on its layers and on its objects."""
    yield from unread_outside_objects(survey, map_settings)
    for class_name in (name for name in CLASSES if name != "wall"):
        read = (*_READ_BY.get(class_name, ()), *(_LEFT_TO_CHECK if class_name == "enemy" else ()))
        for entry in survey.objects(class_name):
            for name in _settings_in(entry.properties):
                if name not in read:
                    yield _warning(survey.origin(entry), name, _hint(name, class_name))


def unread_outside_objects(survey: Survey, map_settings: Collection[str]) -> Iterator[str]:
    """Yields the warnings for the map and its layers."""
    tiled = survey.tiled
    for name in _settings_in(tiled.properties):
        if name not in map_settings:
            yield _warning(f"{survey.file}: map", name, _hint(name, "map"))
    for layer in tiled.layers:
        for name in _settings_in(layer.properties):
            hint = "a layer passes no setting on; put it on each object, or on their template"
            yield _warning(f'{survey.file}: layer "{layer.names[-1]}"', name, hint)


def _settings_in(properties: Properties) -> Iterable[str]:
    """The game's settings among some properties, less those that are left unset."""
    found = (
        name
        for typed, text in properties.items()
        if (name := recognised(typed.partition(".")[0], _SETTINGS))
        and text.strip() not in (("", "0") if name in (*LINKS, "spawner") else ("",))
    )
    return dict.fromkeys(found)


@lru_cache(maxsize=256)
def _hint(name: str, class_name: str) -> str:
    for section, shape in _OF_ITS_KIND.get(class_name, {}).items():
        if name in shape.model_fields and name not in ("price", "gold"):
            return f"give it to a kind of your own in data/{section}.yaml"
    if name in _HINTS:
        return _HINTS[name]
    if class_name in ("enemy", "spawner") and name in AttackDefinition.model_fields:
        return f"name it actions.ACTION.attack.{name}"
    if class_name in _READ_BY and len(own := _READ_BY[class_name]) <= 4:
        return f"the class {class_name} takes only {', '.join(own)}"
    if owners := [owner for owner, names in _READ_BY.items() if name in names]:
        return f"it is a setting of the class {' or '.join(owners[:3])}"
    return "it is a setting of the data files"


def _warning(place: object, name: str, hint: str) -> str:
    return f"{place}: warning: {name} does nothing here; {hint}"
