"""This module writes a Tiled project with the game's classes, and keeps what its author added."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import is_file, located, write_bytes
from rhythm_dungeon.content.floors.room_reader import RoomSettings
from rhythm_dungeon.content.floors.rooms import BOSS, ROLES
from rhythm_dungeon.content.levels.loader import MapSettings
from rhythm_dungeon.content.levels.map_objects import with_wares
from rhythm_dungeon.content.levels.object_classes import CLASSES, Kind, ObjectClass
from rhythm_dungeon.content.tiled.documents import blamed_on, parsed_json, read_document, read_text
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary, one_of

# MERGED xml_text:


def xml_bytes(root: Element) -> bytes:
    """Laid out as Tiled does it."""
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, "unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


# MERGED custom_types: The game's vocabulary as Tiled's classes and enums, from the definitions that validate it. Every default is blank or false, so none can override a kind's YAML: not even when Tiled writes it into the map, as it does on export.  # noqa: E501

Json = dict[str, Any]


class _LayerSettings(Settings):
    solid: bool = False
    above: bool = False


class _Casting(Settings):
    role: Annotated[str, one_of((*ROLES, BOSS))] = ""


_OTHER_CLASSES: Mapping[str, ObjectClass] = {
    "level": ObjectClass(settings=MapSettings),
    "room": ObjectClass(settings=RoomSettings),
    "doorway": ObjectClass(),
    "layer": ObjectClass(settings=_LayerSettings),
}
"""Tiled offers these too, though no object of a level has them."""
_USED_AS = {"level": ("map",), "room": ("map",), "layer": ("layer",)}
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
            "useAs": list(_USED_AS.get(name, ("object", "tile"))),
            "members": sorted(_members(entry, vocabulary, enums), key=lambda each: each["name"]),
        }
        for name, entry in {**CLASSES, **_OTHER_CLASSES}.items()
    ]
    stored = {"type": "enum", "storageType": "string", "valuesAsFlags": False}
    return [
        {"name": name, "values": ["", *enums[name]]} | stored for name in sorted(enums)
    ] + classes


def _members(
    entry: ObjectClass, vocabulary: Vocabulary, enums: dict[str, list[str]]
) -> Iterator[Json]:
    yield from ({"name": link, "type": "object", "value": 0} for link in entry.links)
    choosers = (Kind, _Casting) if entry.settings is EnemyDefinition else ()
    for model in (*choosers, entry.settings):
        for setting in setting_types.settings_of(model):
            member: Json = {"name": setting.name, "type": "string", "value": ""}
            match setting.shape:
                case setting_types.Name(sort):
                    yield member | _enum(sort, sorted(vocabulary[sort]), enums)
                case setting_types.Choice(names):
                    own = "room_" * (model is RoomSettings)  # An enemy has a `role` too.
                    yield member | _enum(own + setting.name, list(names), enums)
                case setting_types.Plain("boolean") if setting.default or model in _LAYERED:
                    yield member | _enum("switch", ["true", "false"], enums)
                case setting_types.Plain("boolean"):
                    yield member | {"type": "bool", "value": False}
                case setting_types.Plain() | setting_types.Number() | setting_types.ListOf():
                    yield member


def _enum(sort: str, values: list[str], enums: dict[str, list[str]]) -> Json:
    """Classes and enums share one set of names."""
    name = f"{sort}_choice"
    enums[name] = values
    return {"propertyType": name}


# MERGED project_file: Writes a Tiled project, and brings one up to date without losing what its author added.  # noqa: E501

THIS_PYTHON = (sys.executable, "-P -m rhythm_dungeon")
"""The game, whether or not it is on PATH. -P keeps a pack's files from being imported."""

_OBJECT_TYPES = "objecttypes.xml"
_COMMANDS = (
    ("Play in Rhythm Dungeon", "play %mapfile", "F5"),
    ("Check with Rhythm Dungeon", "check %mapfile", "F6"),
)


def write_project(
    path: Path,
    maps: Path,
    vocabulary: Vocabulary,
    launcher: tuple[str, str] = THIS_PYTHON,
    adopted: Path | None = None,
) -> None:
    """`adopted` is another project, whose types this one takes over."""
    project = _read(path) if is_file(path) else {}
    source = path if project else adopted
    with blamed_on(source or path):
        types, object_types = _renewed(custom_types(vocabulary), source)
        names = [name for name, _, _ in _COMMANDS]
        own = [each for each in project.get("commands", ()) if each.get("name") not in names]
    older = maps / "tiles" / _OBJECT_TYPES
    project = {"folders": [_relative(maps, path)], "extensionsPath": "extensions"} | project
    project["commands"] = [*_commands(*launcher), *own]
    project["objectTypesFile"] = _relative(older, path)
    project["propertyTypes"] = types
    write_bytes(older, xml_bytes(_object_types(object_types)))
    write_bytes(path, json.dumps(project, indent=1, sort_keys=True).encode() + b"\n")


def write_session(project: Path, level: Path) -> None:
    """So that opening the project opens the level."""
    name = _relative(level, project)
    session = {"activeFile": name, "openFiles": [name], "project": project.name}
    write_bytes(project.with_suffix(".tiled-session"), json.dumps(session, indent=1).encode())


def _read(path: Path) -> Json:
    with blamed_on(path):
        return dict(parsed_json(read_text(path), path, "project"))


def _relative(path: Path, project: Path) -> str:
    return Path(os.path.relpath(path, project.parent)).as_posix()


def _commands(program: str, arguments: str) -> Iterator[Json]:
    for name, command, shortcut in _COMMANDS:
        yield {
            "name": name,
            "command": program,
            "arguments": f"{arguments} {command}",
            "shortcut": shortcut,
            "workingDirectory": "%mappath",
            **dict.fromkeys(("enabled", "saveBeforeExecute", "showOutput"), True),
        }


def _renewed(generated: Sequence[Json], source: Path | None) -> tuple[list[Json], list[Json]]:
    """Returns the types for the project, and the classes for its file of object types.

    Tiled 1.8 keeps the classes of objects in that file. Later versions replace the project's
    classes with the file's, which cannot hold all that a class has. So a class that the author has
    made or changed in the project stays out of the file, and one made in the file stays there.
    """
    project = _read(source) if source else {}
    older = source and located(source.parent, project.get("objectTypesFile") or "")
    filed = list(map(_class_of, read_document(older, "objecttypes"))) if older else []
    ours = {entry["name"]: entry for entry in generated if entry["type"] == "class"}
    types = _merged(generated, project.get("propertyTypes", ()))
    classes = {entry["name"]: entry for entry in types if entry["type"] == "class"}
    own = {name for name, entry in classes.items() if not _is_same(entry, ours.get(name))}
    for entry in filed:
        if entry["name"] in own:  # What was added to the file's copy moves into the project.
            known = classes[entry["name"]]
            known["members"] = _merged_members(
                known.get("members", ()), entry["members"], replace=False
            )
    object_types = [e for e in _merged(generated, filed) if e["name"] not in own]
    return [entry | {"id": number} for number, entry in enumerate(types, 1)], object_types


def _is_same(entry: Json, ours: Json | None) -> bool:
    """Tiled adds an id and `drawFill` to every class that it saves."""
    usual = {"id": 0, "drawFill": True}
    return ours is not None and usual | entry | {"id": 0} == usual | ours


def _class_of(object_type: Element) -> Json:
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


def _merged(generated: Sequence[Json], existing: Iterable[Json]) -> list[Json]:
    """Our enums and blank members are renewed. Every other type, member and default is kept."""
    types = {(entry["type"], entry["name"]): entry for entry in generated}
    for entry in existing:
        known = types.setdefault(key := (entry["type"], entry["name"]), entry)
        if known is not entry and entry["type"] == "class":
            members = _merged_members(
                known.get("members", ()), entry.get("members", ()), replace=True
            )
            types[key] = known | entry | {"members": members}
    return list(types.values())


def _merged_members(known: Iterable[Json], others: Iterable[Json], replace: bool) -> list[Json]:
    """Adds the other members. One with a value replaces a blank one or, if `replace`, any."""
    members = {member["name"]: member for member in known}
    for member in others:
        old = members.get(member["name"])
        if old is None or (member.get("value") and (replace or not old.get("value"))):
            members[member["name"]] = member
    return list(members.values())


def _object_types(types: Iterable[Json]) -> Element:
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
