"""Writes a Tiled project, and brings one up to date without losing what its author added."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.authoring.custom_types import Json, custom_types
from rhythm_dungeon.content.authoring.xml_text import xml_bytes
from rhythm_dungeon.content.files import is_file, located, write_bytes
from rhythm_dungeon.content.tiled.documents import blamed_on, parsed_json, read_document, read_text
from rhythm_dungeon.engine.definitions.settings import Vocabulary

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
            known["members"] = _members(known.get("members", ()), entry["members"], replace=False)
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
            members = _members(known.get("members", ()), entry.get("members", ()), replace=True)
            types[key] = known | entry | {"members": members}
    return list(types.values())


def _members(known: Iterable[Json], others: Iterable[Json], replace: bool) -> list[Json]:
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
