"""A pack's Tiled project offers the game's classes, and keeps what its author has added.

The classes and enums come from the definitions that validate them. Every default is blank or false,
so none can override a kind's YAML, even when Tiled writes it into the map on export.
"""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import find_file, is_file, write_bytes
from rhythm_dungeon.content.floors.room_reader import RoomSettings
from rhythm_dungeon.content.floors.rooms import BOSS, ROLES
from rhythm_dungeon.content.levels.loader import MapSettings
from rhythm_dungeon.content.levels.map_objects import with_wares
from rhythm_dungeon.content.levels.object_classes import ObjectClass, with_terrain
from rhythm_dungeon.content.levels.object_settings import EnemyKindSettings, WiringSettings
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.documents import (
    parse_tiled_json,
    read_document,
    read_tiled_text,
    tiled_file_errors,
)
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary, one_of

_JsonObject = dict[str, Any]


class Launcher(NamedTuple):
    """A launcher is a way to run the game, which gives the project its two commands."""

    program: str
    arguments: str
    suffix: str = ""
    """This follows each command's name."""
    modifier: str = ""
    """This goes before each command's key, as `Shift+` does."""


_DEFAULT_LAUNCHER = Launcher(sys.executable, "-P -m rhythm_dungeon")
"""This command runs the game even if it is not on PATH.

-P keeps a pack's files from being imported.
"""
_OBJECT_TYPES_FILE = "objecttypes.xml"
_COMMANDS = (
    ("Play in Rhythm Dungeon", "play %mapfile", "F5"),
    ("Check with Rhythm Dungeon", "check %mapfile", "F6"),
)


class _LayerSettings(Settings):
    """Tiled offers these properties on a layer."""

    solid: bool = False
    above: bool = False
    needs_all: bool = False


class _RoleSettings(Settings):
    """Tiled offers this property on an enemy in a room, to have it chosen by its role."""

    role: Annotated[str, one_of((*ROLES, BOSS))] = ""


_OTHER_CLASSES: Mapping[str, ObjectClass] = {
    "level": ObjectClass(settings=MapSettings),
    "room": ObjectClass(settings=RoomSettings),
    "doorway": ObjectClass(),
    "layer": ObjectClass(settings=_LayerSettings),
}
"""Tiled offers these classes too, though no object of a level has them."""
_TARGET_LINKS = ("targets", "targets_2", "targets_3")
"""Tiled draws an arrow only for a property that holds one object, so a source has several."""
_USED_AS = {"level": ("map",), "room": ("map",), "layer": ("layer",)}
_DEFAULTS_IN_YAML = (HeroDefinition, EnemyDefinition)
"""These classes get their defaults from YAML, so even a boolean can be left blank."""


def _custom_types(library: Library) -> list[_JsonObject]:
    """Returns the game's classes and enums as a Tiled project stores them, but without ids."""
    enums: dict[str, list[str]] = {}
    vocabulary = with_wares(library.vocabulary)
    classes = [
        {
            "type": "class",
            "name": name,
            "color": f"#ff{entry.colour}",
            "useAs": list(_USED_AS.get(name, ("object", "tile"))),
            "members": sorted(_members(entry, vocabulary, enums), key=lambda each: each["name"]),
        }
        for name, entry in {**with_terrain(library.own_rules.terrain), **_OTHER_CLASSES}.items()
    ]
    stored = {"type": "enum", "storageType": "string", "valuesAsFlags": False}
    return [
        {"name": name, "values": ["", *enums[name]]} | stored for name in sorted(enums)
    ] + classes


def _members(
    entry: ObjectClass, vocabulary: Vocabulary, enums: dict[str, list[str]]
) -> Iterator[_JsonObject]:
    links = (*entry.links, *(_TARGET_LINKS if entry.sends else ()))
    yield from ({"name": link, "type": "object", "value": 0} for link in links)
    if entry.sends:
        yield {"name": "targets_named", "type": "string", "value": ""}
    choosers = (EnemyKindSettings, _RoleSettings) if entry.settings is EnemyDefinition else ()
    for model in (*choosers, entry.settings, WiringSettings):
        for setting in setting_types.settings_of(model):
            if setting.name in entry.links or (
                model is WiringSettings and setting.name not in entry.wiring_properties
            ):
                continue
            member: _JsonObject = {"name": setting.name, "type": "string", "value": ""}
            match setting.shape:
                case setting_types.NameShape(sort):
                    yield member | _add_enum(sort, sorted(vocabulary[sort]), enums)
                case setting_types.ChoiceShape(names):
                    prefix = "room_" if model is RoomSettings else ""  # An enemy has a `role` too.
                    yield member | _add_enum(prefix + setting.name, list(names), enums)
                case setting_types.PlainShape("boolean") if (
                    setting.default or model in _DEFAULTS_IN_YAML
                ):
                    yield member | _add_enum("switch", ["true", "false"], enums)
                case setting_types.PlainShape("boolean"):
                    yield member | {"type": "bool", "value": False}
                case (
                    setting_types.PlainShape()
                    | setting_types.NumberShape()
                    | setting_types.ListShape()
                ):
                    yield member


def _add_enum(sort: str, values: list[str], enums: dict[str, list[str]]) -> _JsonObject:
    """Adds an enum to `enums`, and returns the field that makes a member use it.

    Its name gets a suffix, as Tiled's classes and enums share one set of names.
    """
    name = f"{sort}_choice"
    enums[name] = values
    return {"propertyType": name}


def write_project(
    path: Path,
    maps: Path,
    library: Library,
    launchers: Sequence[Launcher] = (_DEFAULT_LAUNCHER,),
    source_project: Path | None = None,
) -> None:
    """Writes a Tiled project, or updates one without losing what its author added.

    A new project takes over the types of `source_project`.
    """
    project = _read_project(path) if is_file(path) else {}
    source = path if project else source_project
    with tiled_file_errors(source or path):
        types, object_types = _update_types(_custom_types(library), source)
        commands = [command for launcher in launchers for command in _commands(launcher)]
        names = [command["name"] for command in commands]
        own = [each for each in project.get("commands", ()) if each.get("name") not in names]
    types_file = maps / "tiles" / _OBJECT_TYPES_FILE
    project = {"folders": [relative_path(maps, path)], "extensionsPath": "extensions"} | project
    project["commands"] = [*commands, *own]
    project["objectTypesFile"] = relative_path(types_file, path)
    project["propertyTypes"] = types
    write_bytes(types_file, xml_bytes(_object_types(object_types)))
    write_bytes(path, json.dumps(project, indent=1, sort_keys=True).encode() + b"\n")


def write_session(project: Path, level: Path) -> None:
    """Writes a Tiled session file, so that opening the project opens the level."""
    name = relative_path(level, project)
    session = {"activeFile": name, "openFiles": [name], "project": project.name}
    write_bytes(project.with_suffix(".tiled-session"), json.dumps(session, indent=1).encode())


def _read_project(path: Path) -> _JsonObject:
    with tiled_file_errors(path):
        return dict(parse_tiled_json(read_tiled_text(path), path, "project"))


def relative_path(path: Path, named_in: Path) -> str:
    """Returns a path relative to the folder of the file that names it, with forward slashes."""
    return Path(os.path.relpath(path, named_in.parent)).as_posix()


def xml_bytes(root: Element) -> bytes:
    """Returns an XML document's bytes, laid out as Tiled writes them."""
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, "unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def _commands(launcher: Launcher) -> Iterator[_JsonObject]:
    for name, command, shortcut in _COMMANDS:
        yield {
            "name": name + launcher.suffix,
            "command": launcher.program,
            "arguments": f"{launcher.arguments} {command}",
            "shortcut": launcher.modifier + shortcut,
            "workingDirectory": "%mappath",
            **dict.fromkeys(("enabled", "saveBeforeExecute", "showOutput"), True),
        }


def _update_types(
    generated: Sequence[_JsonObject], source: Path | None
) -> tuple[list[_JsonObject], list[_JsonObject]]:
    """Returns the types for the project, and the classes for its file of object types.

    Tiled 1.8 keeps the classes of objects in that file. Later versions replace the project's
    classes with the file's, which cannot hold all that a class has. So a class that the author has
    made or changed in the project stays out of the file, and one made in the file stays there.
    """
    project = _read_project(source) if source else {}
    types_file = source and find_file(source.parent, project.get("objectTypesFile") or "")
    types_in_file = (
        list(map(_class_of, read_document(types_file, "objecttypes"))) if types_file else []
    )
    ours = {entry["name"]: entry for entry in generated if entry["type"] == "class"}
    types = _merge_types(generated, project.get("propertyTypes", ()))
    classes = {entry["name"]: entry for entry in types if entry["type"] == "class"}
    own = {name for name, entry in classes.items() if not _is_unchanged(entry, ours.get(name))}
    for entry in types_in_file:
        if entry["name"] in own:  # What was added to the file's copy moves into the project.
            known = classes[entry["name"]]
            known["members"] = _merge_members(
                known.get("members", ()), entry["members"], replace=False
            )
    object_types = [e for e in _merge_types(generated, types_in_file) if e["name"] not in own]
    return [entry | {"id": number} for number, entry in enumerate(types, 1)], object_types


def _is_unchanged(entry: _JsonObject, ours: _JsonObject | None) -> bool:
    """Returns whether a class is as generated, but for the id and `drawFill` that Tiled adds."""
    usual = {"id": 0, "drawFill": True}
    return ours is not None and usual | entry | {"id": 0} == usual | ours


def _class_of(object_type: Element) -> _JsonObject:
    """Converts an element of the object types file into a class as a project stores it."""
    members = []
    for entry in object_type.findall("property"):
        sort, text = entry.get("type", "string"), entry.get("default", entry.get("value", ""))
        plain = sort in ("bool", "int", "float", "object")
        member = {"name": entry.attrib["name"], "type": sort}
        member["value"] = (
            json.loads(text or ("false" if sort == "bool" else "0")) if plain else text
        )
        members.append(member | ({"propertyType": p} if (p := entry.get("propertytype")) else {}))
    name, use_as = object_type.attrib["name"], ["object", "tile"]
    colour = {"color": object_type.attrib["color"]} if "color" in object_type.attrib else {}
    return {"type": "class", "name": name, "useAs": use_as, "members": members} | colour


def _merge_types(
    generated: Sequence[_JsonObject], existing: Iterable[_JsonObject]
) -> list[_JsonObject]:
    """Merges the generated types with the existing ones.

    The game's enums and blank members are replaced. Every other type, member and default is kept.
    """
    types = {(entry["type"], entry["name"]): entry for entry in generated}
    for entry in existing:
        known = types.setdefault(key := (entry["type"], entry["name"]), entry)
        if known is not entry and entry["type"] == "class":
            members = _merge_members(
                known.get("members", ()), entry.get("members", ()), replace=True
            )
            types[key] = known | entry | {"members": members}
    return list(types.values())


def _merge_members(
    known: Iterable[_JsonObject], others: Iterable[_JsonObject], replace: bool
) -> list[_JsonObject]:
    """Returns the known members together with the others.

    Another member that has a value replaces a blank one or, with `replace`, any one of its name.
    """
    members = {member["name"]: member for member in known}
    for member in others:
        old = members.get(member["name"])
        if old is None or (member.get("value") and (replace or not old.get("value"))):
            members[member["name"]] = member
    return list(members.values())


def _object_types(types: Iterable[_JsonObject]) -> Element:
    root = Element("objecttypes")
    for entry in types:
        if entry["type"] == "class" and "object" in entry.get("useAs", ()):
            colour = "#" + entry.get("color", "a6a1be")[-6:]
            element = SubElement(root, "objecttype", name=entry["name"], color=colour)
            for member in entry.get("members", ()):
                if not isinstance(value := member.get("value", ""), dict | list):
                    text = value if isinstance(value, str) else json.dumps(value)
                    attributes = {"name": member["name"], "type": member["type"], "default": text}
                    if "propertyType" in member:
                        attributes["propertytype"] = member["propertyType"]
                    SubElement(element, "property", attributes)
    return root
