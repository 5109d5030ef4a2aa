"""Every tileset is brought into its map's tree, and its images are found."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.tiled.documents import (
    read_document,
    resolve_reference,
    tiled_file_errors,
)
from rhythm_dungeon.content.tiled.project import (
    TILE_PROPERTY_PREFIX,
    Project,
    PropertyNormaliser,
    class_of,
    project_of,
)
from rhythm_dungeon.content.tiled.shapes import form_of
from rhythm_dungeon.content.tiled.tile_data import NUMBER_BITS
from rhythm_dungeon.errors import Problems

_TileDefaults = dict[int, tuple[str, dict[str, str]]]
"""This maps a gid to the class and the properties that its tile gives to an object."""

_TILED_RESOURCE_PREFIXES = (":/", "qrc:")
"""Paths with these prefixes are built into Tiled, as its automapping tiles are."""
_GIDS_PER_ADDED_TILESET = 1 << 20


class _NormalisedTileset(NamedTuple):
    """This is a tileset that is ready for pytmx, with the faults found in it."""

    element: Element
    defaults: _TileDefaults
    faults: tuple[str, ...]


@dataclass
class TilesetCache:
    """Caches projects and tilesets for maps that are read together.

    A change to their files goes unnoticed while the cache lasts.
    """

    tilesets: dict[tuple[Path | None, Path, int, int], _NormalisedTileset] = field(
        default_factory=dict
    )
    """The key is the project, the file, the first gid and how many gids there is room for."""
    _projects: dict[Path, Project] = field(default_factory=dict)

    def project_of(self, map_path: Path) -> Project:
        if map_path.parent not in self._projects:
            self._projects[map_path.parent] = project_of(map_path)
        return self._projects[map_path.parent]


class Tilesets:
    """Loads and normalises the tilesets of one map."""

    def __init__(
        self,
        references: Iterable[Element],
        referrer: Path,
        properties: PropertyNormaliser,
        faults: Problems,
        shared: TilesetCache,
    ) -> None:
        self._elements: list[Element] = []
        self._properties, self._faults, self._shared = properties, faults, shared
        self._first_gids: dict[Path, int] = {}
        self._defaults: _TileDefaults = {}
        references = sorted(references, key=_first_gid)
        self._starts = [_first_gid(reference) for reference in references]
        for reference in references:
            self._add(reference, referrer, _first_gid(reference))

    def first_gid(self, reference: Element, referrer: Path) -> int:
        """Returns the first gid of a template's tileset, adding the tileset if the map lacks it."""
        path = resolve_reference(reference.get("source", ""), referrer, "tileset").resolve()
        if path not in self._first_gids:
            self._starts.append(max(self._starts, default=0) + _GIDS_PER_ADDED_TILESET)
            self._add(reference, referrer, self._starts[-1])
        return self._first_gids[path]

    def tile_defaults(self, gid: int) -> tuple[str, dict[str, str]]:
        """Returns the class and the properties that a tile gives to an object."""
        return self._defaults.get(gid & NUMBER_BITS, ("", {}))

    @property
    def next_gid(self) -> int:
        """Returns the first gid at which another tileset could begin."""
        ends = (_first_gid(each) + max(1, int(each.get("tilecount", 0))) for each in self._elements)
        return max([1, *ends, *(gid + 1 for gid in self._defaults)])

    def trimmed_to(self, gids: Iterable[int]) -> Iterator[Element]:
        """Yields each tileset with only these tiles and their frames, as pytmx is slow on many."""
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

    def _add(self, reference: Element, referrer: Path, first_gid: int) -> None:
        tileset, source = (
            _NormalisedTileset(Element("tileset", blank="yes"), {}, ()),
            reference.get("source"),
        )
        with self._faults.collect():
            if source is None:
                tileset = self._normalise(reference, referrer, first_gid)
            elif not source.startswith(_TILED_RESOURCE_PREFIXES):
                tileset = self._read(resolve_reference(source, referrer, "tileset"), first_gid)
        tileset.element.set("firstgid", str(first_gid))
        self._elements.append(tileset.element)
        self._defaults |= tileset.defaults
        self._faults.extend(tileset.faults)

    def _read(self, path: Path, first_gid: int) -> _NormalisedTileset:
        self._first_gids.setdefault(path.resolve(), first_gid)
        key = self._properties.project.path, path, first_gid, self._gid_capacity(first_gid)
        if key not in self._shared.tilesets:
            with tiled_file_errors(path):
                normalised = self._normalise(read_document(path, "tileset"), path, first_gid)
            self._shared.tilesets[key] = normalised
        return self._shared.tilesets[key]

    def _gid_capacity(self, first_gid: int) -> int:
        """Returns how many gids a tileset may use before the next one's begin.

        A tileset may have grown since the map was saved.
        """
        following = self._starts[bisect_right(self._starts, first_gid) :]
        return following[0] - first_gid if following else NUMBER_BITS

    def _normalise(self, tileset: Element, path: Path, first_gid: int) -> _NormalisedTileset:
        capacity, defaults, faults = self._gid_capacity(first_gid), _TileDefaults(), Problems()
        tiles = [tile for tile in tileset.findall("tile") if int(tile.attrib["id"]) < capacity]
        tileset[:] = [*tileset.findall("image"), *tileset.findall("tileoffset"), *tiles]
        tileset.attrib.pop("source", None)
        resolve_image(tileset, path, faults)
        for tile in tiles:
            number = first_gid + int(tile.attrib["id"])
            defaults[number] = class_of(tile), self._properties.own(tile)
            self._properties.store(
                tile, self._properties.with_inherited(tile), TILE_PROPERTY_PREFIX
            )
            resolve_image(tile, path, faults)
            if "width" in tile.attrib:  # pytmx would put the whole image's size in its place.
                tile.set("box", " ".join(tile.get(n, "0") for n in ("x", "y", "width", "height")))
            for shapes in tile.findall("objectgroup"):
                shapes.attrib.clear()
                shapes[:] = [each for each in shapes.findall("object") if each.find("text") is None]
                for shape in shapes:
                    with faults.collect():
                        _apply_template(shape, path)
                    self._properties.store(shape, {})
                    shape.set("form", form_of(shape))
        return _NormalisedTileset(tileset, defaults, faults.lines())


def _apply_template(shape: Element, path: Path) -> None:
    """Gives a tile's collision shape the size and the form of its template, if it has one."""
    if source := shape.attrib.pop("template", ""):
        for original in read_document(resolve_reference(source, path, "template"), "template").iter(
            "object"
        ):
            kept = {name: original.get(name, "0") for name in ("width", "height", "rotation")}
            shape.attrib = kept | shape.attrib
            if all(child.tag == "properties" for child in shape):
                shape.extend(child for child in original if child.tag != "properties")


def resolve_image(holder: Element, path: Path, faults: Problems) -> None:
    """Sets an element's `picture` to the full path of its image, or to "" if that is missing."""
    image = holder.find("image")
    holder.attrib.pop("embedded", None)
    if image is None:
        holder.attrib.pop("picture", None)
        if holder.tag == "imagelayer":
            SubElement(holder, "image")
        return
    holder.set("picture", "")
    if embedded := image.findtext("data", "").strip():
        holder.attrib.update(picture=str(path), embedded=embedded)
    elif source := image.get("source"):
        with faults.collect():
            holder.set("picture", str(resolve_reference(source, path, "image").absolute()))
    for side in ("width", "height"):
        image.set(side, str(int(image.get(side, 0))))


def _first_gid(reference: Element) -> int:
    return int(reference.get("firstgid", 1))
