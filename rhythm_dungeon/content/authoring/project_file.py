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
        types = _merged(custom_types(vocabulary), _types_in(source) if source else [])
        names = [name for name, _, _ in _COMMANDS]
        own = [each for each in project.get("commands", ()) if each.get("name") not in names]
    # Tiled 1.8 looks for the classes of objects in a file of their own; later ones merge it in.
    older = maps / "tiles" / _OBJECT_TYPES
    project = {"folders": [_relative(maps, path)], "extensionsPath": "extensions"} | project
    project["commands"] = [*_commands(*launcher), *own]
    project["objectTypesFile"] = _relative(older, path)
    project["propertyTypes"] = types
    write_bytes(older, xml_bytes(_object_types(types)))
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


def _types_in(path: Path) -> list[Json]:
    project = _read(path)
    older = located(path.parent, project.get("objectTypesFile") or "")
    classes = map(_class_of, read_document(older, "objecttypes")) if older else ()
    return [*classes, *project.get("propertyTypes", ())]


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
    return {"type": "class", "name": name, "useAs": use_as, "members": members}


def _merged(generated: Sequence[Json], existing: Iterable[Json]) -> list[Json]:
    """Our enums and blank members are renewed. Every other type, member and default is kept."""
    types = {entry["name"]: entry for entry in generated}
    for entry in existing:
        known = types.setdefault(entry["name"], entry)
        if known is not entry and known["type"] == entry["type"] == "class":
            members = {member["name"]: member for member in known.get("members", ())}
            members |= {
                member["name"]: member
                for member in entry.get("members", ())
                if member.get("value") or member["name"] not in members
            }
            types[entry["name"]] = known | entry | {"members": list(members.values())}
    return [entry | {"id": number} for number, entry in enumerate(types.values(), 1)]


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
