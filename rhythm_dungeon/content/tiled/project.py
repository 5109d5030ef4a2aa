"""A map's Tiled project holds the defaults of its classes, which the map never saves itself.

Each element ends up with one flat set of text properties, and with its class as `type`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import display_path, find_file, watch_probe
from rhythm_dungeon.content.tiled.documents import (
    parse_tiled_json,
    property_element,
    read_document,
    read_tiled_text,
    tiled_file_errors,
)
from rhythm_dungeon.content.tiled.model import MAX_DETAILS
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.errors import InputError

PROJECT_SUFFIX = ".tiled-project"
_MAX_MEMBERS = 2000

PROPERTY_PREFIX = "property:"
"""This prefix goes before each property's name, so that none clashes with a pytmx attribute."""
TILE_PROPERTY_PREFIX = "tile:"
"""A tile's properties have their own prefix, or pytmx would mix them into an object's."""


class Project:
    """A project holds Tiled's custom classes and enums, and turns properties into plain text."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._members: dict[str, list[Element]] = {}
        self._enums: dict[str, Mapping[str, Any]] = {}
        self._defaults: dict[str, dict[str, str]] = {}
        if path is not None:
            with tiled_file_errors(path):
                self._read(path)
                for name in self._members:
                    self.defaults(name)

    def defaults(self, class_name: str) -> dict[str, str]:
        """Returns a class's default properties, leaving out the empty ones."""
        if class_name not in self._defaults:
            self._defaults[class_name] = {}  # This ends the recursion of a class in itself.
            members = self.texts(self._members.get(class_name, ()))
            if len(members) > _MAX_MEMBERS:
                raise ValueError(f'class "{class_name}" has over {_MAX_MEMBERS:,} members')
            self._defaults[class_name] = {name: text for name, text in members.items() if text}
        return self._defaults[class_name]

    def texts(self, properties: Iterable[Element]) -> dict[str, str]:
        """Returns properties as text.

        A class's members get dotted names; a list has an item a line.
        """
        found = {}
        for entry in properties:
            name = entry.get("name", "")
            if entry.get("type") == "class":
                members = self.texts(entry.findall("properties/property"))
                merged = self.defaults(entry.get("propertytype", "")) | members
                found.update({f"{name}.{member}": text for member, text in merged.items()})
            else:
                found[name] = self._text(entry)
        return found

    def _text(self, entry: Element) -> str:
        if entry.get("type") == "list":
            return "\n".join(filter(None, map(self._text, entry.findall("item"))))
        text = entry.get("value", entry.get("default", entry.text or ""))
        enum = self._enums.get(entry.get("propertytype", ""))
        if enum and entry.get("type") == "int" and text.isdecimal():
            return ", ".join(_enum_values(enum, int(text)))
        return text

    def _read(self, path: Path) -> None:
        document = parse_tiled_json(read_tiled_text(path), path, "project")
        # Before Tiled 1.9, the classes of objects are in a file of their own.
        if types_path := find_file(path.parent, document.get("objectTypesFile") or ""):
            for entry in read_document(types_path, "objecttypes"):
                self._members[entry.get("name", "")] = entry.findall("property")
        for entry in document.get("propertyTypes", ()):
            if entry.get("type") == "class":
                declared = entry.get("members", ())
                if entry["name"] == "layer":  # An unticked `solid` leaves it to the layer's name.
                    declared = [member for member in declared if member.get("value") is not False]
                members = list(map(property_element, declared))
                # Tiled 1.8 edits only that file, and later ones merge it in and forget it.
                self._members[entry["name"]] = members + self._members.get(entry["name"], [])
            else:
                self._enums[entry["name"]] = entry


def project_of(map_path: Path) -> Project:
    """Returns the nearest project in the map's folder or above it, or else an empty one."""
    for folder in Path(os.path.abspath(map_path)).parents:  # noqa: PTH100 - as the user sees it
        watch_probe((folder, PROJECT_SUFFIX), partial(projects_in, folder))
        if found := projects_in(folder):
            return Project(found[0])
    return Project()


def projects_in(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.name.endswith(PROJECT_SUFFIX)]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if not name.startswith(".")]


def _enum_values(enum: Mapping[str, Any], number: int) -> Iterator[str]:
    """Yields the values of an enum that a stored number stands for."""
    for index, value in enumerate(enum.get("values", ())):
        if number >> index & 1 if enum.get("valuesAsFlags") else number == index:
            yield str(value)


class PropertyNormaliser:
    """Flattens the properties of a map's elements, and enforces the limit on their number."""

    def __init__(self, project: Project, path: Path) -> None:
        self.project = project
        self._path = path
        self._details = 0

    def own(self, element: Element) -> dict[str, str]:
        """Returns the properties that an element sets itself."""
        return self.project.texts(element.findall("properties/property"))

    def with_inherited(self, element: Element, *inherited: Mapping[str, str]) -> dict[str, str]:
        """Returns an element's own properties, over `inherited`, over its class's defaults."""
        return merge_properties(
            self.project.defaults(class_of(element)), *inherited, self.own(element)
        )

    def store(
        self, element: Element, texts: Mapping[str, str], prefix: str = PROPERTY_PREFIX
    ) -> None:
        """Replaces an element's properties with `texts`, and stores its class as `type`."""
        self.count(len(texts))
        element.set("type", class_of(element))
        for properties in element.findall("properties"):
            element.remove(properties)
        if texts:
            plain = SubElement(element, "properties")
            for name, text in texts.items():
                SubElement(plain, "property", name=prefix + name, value=text)

    def count(self, details: int) -> None:
        """Counts properties or vertices towards the limit.

        A small file can pass it, by giving one large template to a great many objects.
        """
        self._details += details
        if self._details > MAX_DETAILS:
            cause = f"has more than the limit of {MAX_DETAILS:,} properties and vertices"
            raise InputError(f"{display_path(self._path)}: {cause}")


def class_of(element: Element) -> str:
    """Returns an element's class, which Tiled stores as `class` or `type`.

    For objects, only Tiled 1.9 uses `class`. Maps and layers always use it.
    """
    return element.get("class") or element.get("type", "")


def merge_properties(*layers: Mapping[str, str]) -> dict[str, str]:
    """Merges sets of properties. Later sets win, however they spell a name."""
    by_name: dict[str, tuple[str, str]] = {}
    for layer in layers:
        for name, text in layer.items() if by_name else ():
            for replaced in replaced_by(name) if text.strip() else ():
                by_name.pop(replaced, None)
        by_name |= {normalise_name(name): (name, text) for name, text in layer.items()}
    return dict(by_name.values())
