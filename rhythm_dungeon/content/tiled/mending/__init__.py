"""Rewrites a map into the plain form that pytmx reads rightly.

Alone, pytmx reads no JSON, zstd or infinite map, ignores templates, groups and `class`, reorders
layers, takes every shape for a rectangle, and refuses properties that share a name with one of its
own attributes. What it would drop or misread travels through it in attributes of our own.
"""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.tiled import limits
from rhythm_dungeon.content.tiled.maps import Look
from rhythm_dungeon.content.tiled.mending.groups import flattened
from rhythm_dungeon.content.tiled.mending.objects import ObjectMender
from rhythm_dungeon.content.tiled.mending.properties import PropertyMender
from rhythm_dungeon.content.tiled.mending.tile_data import Grids, read_grids
from rhythm_dungeon.content.tiled.mending.tilesets import Tilesets, settle_image
from rhythm_dungeon.content.tiled.project import Project
from rhythm_dungeon.content.tiled.sharing import Shared
from rhythm_dungeon.errors import InputError


@dataclass(frozen=True)
class Mended:
    root: Element
    layers: list[tuple[tuple[str, ...], Look]]
    """The names and look of each, by its `order`."""
    grids: Grids
    next_gid: int
    faults: Problems


def mended(root: Element, path: Path, shared: Shared | None) -> Mended:
    """Without `shared`, it stands alone, in no project."""
    faults, project = Problems(), Project()
    _check_map(root, path)
    with faults.noting():
        project = shared.project_of(path) if shared else project
    properties = PropertyMender(project, path)
    tilesets = Tilesets(root.findall("tileset"), path, properties, faults, shared or Shared())
    objects = ObjectMender(path, tilesets, properties, faults)
    layers = list(flattened(root, properties))
    for order, (layer, _, _) in enumerate(layers):
        layer.set("order", str(order))
        if layer.tag == "imagelayer":
            settle_image(layer, path, faults)
        objects.mend_all(layer)
    grids = read_grids(root, [layer for layer, _, _ in layers if layer.tag == "layer"], path)
    properties.settle(root, properties.whole(root))
    gids = [
        *grids.gids,
        *(int(e.attrib["gid"]) for each in layers for e in each[0].iterfind("object")),
    ]
    root[:] = [*root.findall("properties"), *tilesets.trimmed(gids), *(each[0] for each in layers)]
    return Mended(
        root, [(names, look) for _, names, look in layers], grids, tilesets.next_gid, faults
    )


def _check_map(root: Element, path: Path) -> None:
    orientation = root.get("orientation", "orthogonal")
    if root.get("infinite") == "1":
        root.attrib.update(width="1", height="1")  # Its tiles alone say how large it is.
    sizes = {name: root.get(name, "").strip() for name in ("width", "height")}
    sizes |= {name: root.get(name, "").strip() for name in ("tilewidth", "tileheight")}
    layers = sum(1 for tag in ("layer", "objectgroup", "imagelayer") for _ in root.iter(tag))
    if orientation != "orthogonal":
        cause = f"is {orientation}, and the game moves on a square grid; make an orthogonal map"
    elif wrong := [name for name, size in sizes.items() if not (size.isdecimal() and int(size))]:
        cause = f"the map's {wrong[0]} should be a whole number above 0"
    elif int(sizes["width"]) * int(sizes["height"]) > limits.MOST_TILES:
        cause = f"has more than the limit of {limits.MOST_TILES:,} tiles"
    elif max(int(sizes["tilewidth"]), int(sizes["tileheight"])) > limits.MOST_TILE_PIXELS:
        cause = f"its tiles are larger than the limit of {limits.MOST_TILE_PIXELS:,} pixels"
    elif layers - len(root.findall("tileset/tile/objectgroup")) > limits.MOST_LAYERS:
        cause = f"has more than the limit of {limits.MOST_LAYERS:,} layers"
    elif sum(1 for _ in root.iter("object")) > limits.MOST_OBJECTS:
        cause = f"has more than the limit of {limits.MOST_OBJECTS:,} objects"
    else:
        return
    raise InputError(f"{shown(path)}: {cause}")
