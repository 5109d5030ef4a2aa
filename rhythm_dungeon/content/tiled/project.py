"""The Tiled project that a map belongs to. A map never saves the defaults of its classes."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.files import located
from rhythm_dungeon.content.tiled.documents import blamed_on, parsed_json, read_document, read_text
from rhythm_dungeon.content.tiled.json_form import property_element
from rhythm_dungeon.content.watching import note

SUFFIX = ".tiled-project"
_MOST_MEMBERS = 2000


class Project:
    """Its custom types, which turn property elements into plain text by dotted name."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._members: dict[str, list[Element]] = {}
        self._enums: dict[str, Mapping[str, Any]] = {}
        self._defaults: dict[str, dict[str, str]] = {}
        if path is not None:
            with blamed_on(path):
                self._read(path)
                for name in self._members:
                    self.defaults(name)

    def defaults(self, class_name: str) -> dict[str, str]:
        """Without the empty ones, which say nothing."""
        if class_name not in self._defaults:
            self._defaults[class_name] = {}  # A class that holds itself ends there.
            members = self.texts(self._members.get(class_name, ()))
            if len(members) > _MOST_MEMBERS:
                raise ValueError(f'class "{class_name}" has over {_MOST_MEMBERS:,} members')
            self._defaults[class_name] = {name: text for name, text in members.items() if text}
        return self._defaults[class_name]

    def texts(self, properties: Iterable[Element]) -> dict[str, str]:
        """A class's members get dotted names, and a list has an item a line."""
        found = {}
        for entry in properties:
            name = entry.get("name", "")
            if entry.get("type") == "class":
                members = self.texts(entry.findall("properties/property"))
                whole = self.defaults(entry.get("propertytype", "")) | members
                found.update({f"{name}.{member}": text for member, text in whole.items()})
            else:
                found[name] = self._text(entry)
        return found

    def _text(self, entry: Element) -> str:
        if entry.get("type") == "list":
            return "\n".join(filter(None, map(self._text, entry.findall("item"))))
        text = entry.get("value", entry.get("default", entry.text or ""))
        enum = self._enums.get(entry.get("propertytype", ""))
        if enum and entry.get("type") == "int" and text.isdecimal():
            return ", ".join(_chosen(enum, int(text)))
        return text

    def _read(self, path: Path) -> None:
        document = parsed_json(read_text(path), path, "project")
        # Before Tiled 1.9, the classes of objects are in a file of their own.
        if older := located(path.parent, document.get("objectTypesFile") or ""):
            for entry in read_document(older, "objecttypes"):
                self._members[entry.get("name", "")] = entry.findall("property")
        for entry in document.get("propertyTypes", ()):
            if entry.get("type") == "class":
                listed = entry.get("members", ())
                if entry["name"] == "layer":  # An unticked `solid` leaves it to the layer's name.
                    listed = [member for member in listed if member.get("value") is not False]
                members = list(map(property_element, listed))
                # Tiled 1.8 edits only that file, and later ones merge it in and forget it.
                self._members[entry["name"]] = members + self._members.get(entry["name"], [])
            else:
                self._enums[entry["name"]] = entry


def project_of(map_path: Path) -> Project:
    """The nearest one, in the map's folder or any above it."""
    for folder in Path(os.path.abspath(map_path)).parents:  # noqa: PTH100 - as the user sees it
        note((folder, SUFFIX), partial(projects_in, folder))
        if found := projects_in(folder):
            return Project(found[0])
    return Project()


def projects_in(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.name.endswith(SUFFIX)]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if not name.startswith(".")]


def _chosen(enum: Mapping[str, Any], number: int) -> Iterator[str]:
    for index, value in enumerate(enum.get("values", ())):
        if number >> index & 1 if enum.get("valuesAsFlags") else number == index:
            yield str(value)
