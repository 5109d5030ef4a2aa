"""Every holder of properties ends up with one flat set of texts, and with its class as `type`."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.tiled.limits import MOST_DETAILS
from rhythm_dungeon.content.tiled.project import Project
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.errors import InputError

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
