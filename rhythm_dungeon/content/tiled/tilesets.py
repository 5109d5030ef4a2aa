"""This module brings every tileset into its map, and finds its images."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.tiled.documents import blamed_on, read_document, referred
from rhythm_dungeon.content.tiled.project import (
    OF_A_TILE,
    Project,
    PropertyMender,
    class_of,
    project_of,
)
from rhythm_dungeon.content.tiled.shapes import form_of
from rhythm_dungeon.content.tiled.tile_data import NUMBER_BITS
from rhythm_dungeon.errors import Problems

# MERGED sharing: What maps that are read together have in common.

Bequests = dict[int, tuple[str, dict[str, str]]]
"""By gid, the class and the properties that a tile gives to an object."""


class SettledTileset(NamedTuple):
    element: Element
    bequests: Bequests
    faults: tuple[str, ...]


@dataclass
class Shared:
    """Projects and tilesets, read once. A change to their files goes unnoticed while it lasts."""

    tilesets: dict[tuple[Path | None, Path, int, int], SettledTileset] = field(default_factory=dict)
    """By the project, the file, the first gid and how many gids there is room for."""
    _projects: dict[Path, Project] = field(default_factory=dict)

    def project_of(self, map_path: Path) -> Project:
        if map_path.parent not in self._projects:
            self._projects[map_path.parent] = project_of(map_path)
        return self._projects[map_path.parent]


# MERGED tilesets: Every tileset is brought into the map, with its images found.

_INSIDE_TILED = (":/", "qrc:")
"""Where its automapping tiles are."""
_ROOM_FOR_TILES = 1 << 20


class Tilesets:
    def __init__(
        self,
        references: Iterable[Element],
        by: Path,
        properties: PropertyMender,
        faults: Problems,
        shared: Shared,
    ) -> None:
        self._elements: list[Element] = []
        self._properties, self._faults, self._shared = properties, faults, shared
        self._first_gids: dict[Path, int] = {}
        self._bequests: Bequests = {}
        references = sorted(references, key=_first_gid)
        self._starts = [_first_gid(reference) for reference in references]
        for reference in references:
            self._add(reference, by, _first_gid(reference))

    def first_gid(self, reference: Element, by: Path) -> int:
        """Where a template's tileset begins in the map, which need not have named it."""
        home = referred(reference.get("source", ""), by, "tileset").resolve()
        if home not in self._first_gids:
            self._starts.append(max(self._starts, default=0) + _ROOM_FOR_TILES)
            self._add(reference, by, self._starts[-1])
        return self._first_gids[home]

    def bequest(self, gid: int) -> tuple[str, dict[str, str]]:
        """The class and the properties that a tile gives to an object."""
        return self._bequests.get(gid & NUMBER_BITS, ("", {}))

    @property
    def next_gid(self) -> int:
        """Where another tileset could begin."""
        ends = (_first_gid(each) + max(1, int(each.get("tilecount", 0))) for each in self._elements)
        return max([1, *ends, *(gid + 1 for gid in self._bequests)])

    def trimmed(self, gids: Iterable[int]) -> Iterator[Element]:
        """Each with only those tiles and their frames, as pytmx is slow over all the rest."""
        numbers = {gid & NUMBER_BITS for gid in gids}
        for whole in self._elements:
            first_gid, tiles = _first_gid(whole), whole.findall("tile")
            used = [tile for tile in tiles if first_gid + int(tile.attrib["id"]) in numbers]
            frames = {int(frame.attrib["tileid"]) for tile in used for frame in tile.iter("frame")}
            tileset = Element(whole.tag, whole.attrib)
            tileset.extend(
                child
                for child in whole
                if child.tag != "tile"
                or (id_ := int(child.attrib["id"])) in frames
                or first_gid + id_ in numbers
            )
            yield tileset

    def _add(self, reference: Element, by: Path, first_gid: int) -> None:
        tileset, source = (
            SettledTileset(Element("tileset", blank="yes"), {}, ()),
            reference.get("source"),
        )
        with self._faults.noting():
            if source is None:
                tileset = self._settled(reference, by, first_gid)
            elif not source.startswith(_INSIDE_TILED):
                tileset = self._read(referred(source, by, "tileset"), first_gid)
        tileset.element.set("firstgid", str(first_gid))
        self._elements.append(tileset.element)
        self._bequests |= tileset.bequests
        self._faults.extend(tileset.faults)

    def _read(self, home: Path, first_gid: int) -> SettledTileset:
        self._first_gids.setdefault(home.resolve(), first_gid)
        key = self._properties.project.path, home, first_gid, self._room(first_gid)
        if key not in self._shared.tilesets:
            with blamed_on(home):
                settled = self._settled(read_document(home, "tileset"), home, first_gid)
            self._shared.tilesets[key] = settled
        return self._shared.tilesets[key]

    def _room(self, first_gid: int) -> int:
        """A tileset may have grown since the map was saved; the next one's numbers stay its own."""
        following = self._starts[bisect_right(self._starts, first_gid) :]
        return following[0] - first_gid if following else NUMBER_BITS

    def _settled(self, tileset: Element, home: Path, first_gid: int) -> SettledTileset:
        room, bequests, faults = self._room(first_gid), Bequests(), Problems()
        tiles = [tile for tile in tileset.findall("tile") if int(tile.attrib["id"]) < room]
        tileset[:] = [*tileset.findall("image"), *tileset.findall("tileoffset"), *tiles]
        tileset.attrib.pop("source", None)
        settle_image(tileset, home, faults)
        for tile in tiles:
            number = first_gid + int(tile.attrib["id"])
            bequests[number] = class_of(tile), self._properties.own(tile)
            self._properties.settle(tile, self._properties.whole(tile), OF_A_TILE)
            settle_image(tile, home, faults)
            if "width" in tile.attrib:  # pytmx would put the whole image's size in its place.
                tile.set("box", " ".join(tile.get(n, "0") for n in ("x", "y", "width", "height")))
            for shapes in tile.findall("objectgroup"):
                shapes.attrib.clear()
                shapes[:] = [each for each in shapes.findall("object") if each.find("text") is None]
                for shape in shapes:
                    with faults.noting():
                        _apply_template(shape, home)
                    self._properties.settle(shape, {})
                    shape.set("form", form_of(shape))
        return SettledTileset(tileset, bequests, faults.lines())


def _apply_template(shape: Element, home: Path) -> None:
    """Gives a tile's collision shape the size and the form of its template, if it has one."""
    if source := shape.attrib.pop("template", ""):
        for original in read_document(referred(source, home, "template"), "template").iter(
            "object"
        ):
            kept = {name: original.get(name, "0") for name in ("width", "height", "rotation")}
            shape.attrib = kept | shape.attrib
            if all(child.tag == "properties" for child in shape):
                shape.extend(child for child in original if child.tag != "properties")


def settle_image(holder: Element, home: Path, faults: Problems) -> None:
    """Gives the holder a `picture`: its whole path, or nothing if it is missing."""
    image = holder.find("image")
    holder.attrib.pop("embedded", None)
    if image is None:
        holder.attrib.pop("picture", None)
        if holder.tag == "imagelayer":
            SubElement(holder, "image")
        return
    holder.set("picture", "")
    if embedded := image.findtext("data", "").strip():
        holder.attrib.update(picture=str(home), embedded=embedded)
    elif source := image.get("source"):
        with faults.noting():
            holder.set("picture", str(referred(source, home, "image").absolute()))
    for side in ("width", "height"):
        image.set(side, str(int(image.get(side, 0))))


def _first_gid(reference: Element) -> int:
    return int(reference.get("firstgid", 1))
