"""A map's Tiled project holds the defaults of its classes, which its properties inherit."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import located, note, shown
from rhythm_dungeon.content.tiled.documents import (
    blamed_on,
    parsed_json,
    property_element,
    read_document,
    read_text,
)
from rhythm_dungeon.content.tiled.model import MOST_DETAILS
from rhythm_dungeon.engine.basics.registry import squashed
from rhythm_dungeon.errors import InputError

# MERGED project: The Tiled project that a map belongs to. A map never saves the defaults of its classes.  # noqa: E501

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


# MERGED properties: Every holder of properties ends up with one flat set of texts, and with its class as `type`.  # noqa: E501

OWN = "property:"
"""Before each name, so that none is one of pytmx's attributes."""
OF_A_TILE = "tile:"
"""The same for a tile's, which pytmx would otherwise mix into an object's."""


class PropertyMender:
    def __init__(self, project: Project, path: Path) -> None:
        self.project = project
        self._path = path
        self._details = 0

    def own(self, element: Element) -> dict[str, str]:
        return self.project.texts(element.findall("properties/property"))

    def whole(self, element: Element, *inherited: Mapping[str, str]) -> dict[str, str]:
        """Its class's defaults, under what it inherits, under its own."""
        return stacked(self.project.defaults(class_of(element)), *inherited, self.own(element))

    def settle(self, element: Element, texts: Mapping[str, str], prefix: str = OWN) -> None:
        self.count(len(texts))
        element.set("type", class_of(element))
        for properties in element.findall("properties"):
            element.remove(properties)
        if texts:
            plain = SubElement(element, "properties")
            for name, text in texts.items():
                SubElement(plain, "property", name=prefix + name, value=text)

    def count(self, details: int) -> None:
        """A small file can hand one large template to a great many objects."""
        self._details += details
        if self._details > MOST_DETAILS:
            cause = f"has more than the limit of {MOST_DETAILS:,} properties and vertices"
            raise InputError(f"{shown(self._path)}: {cause}")


def class_of(element: Element) -> str:
    """Tiled 1.9 alone calls an object's `class`; maps and layers have no other name for it."""
    return element.get("class") or element.get("type", "")


def stacked(*layers: Mapping[str, str]) -> dict[str, str]:
    """Later ones win, however they spell a name."""
    by_name = {squashed(name): (name, text) for layer in layers for name, text in layer.items()}
    return dict(by_name.values())
