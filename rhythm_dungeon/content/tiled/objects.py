"""The objects that pytmx read, as frozen data."""

from collections.abc import Mapping
from typing import Any

from rhythm_dungeon.content.tiled.colours import colour_of
from rhythm_dungeon.content.tiled.limits import FURTHEST_TILES
from rhythm_dungeon.content.tiled.maps import Lettering, Look, MapObject, MapTile, Properties
from rhythm_dungeon.content.tiled.mending.properties import OWN
from rhythm_dungeon.content.tiled.quiet_pytmx import pytmx
from rhythm_dungeon.content.tiled.shapes import Form, Point, Shape


def read_object(source: Any, entry: Any, look: Look, tiles: Mapping[int, MapTile]) -> MapObject:
    anchor, tile = (0.0, 0.0), tiles.get(entry.gid)
    if tile is not None:
        tileset = source.get_tileset_from_gid(entry.gid) if tile.cut else None
        anchor = _shares(tileset and vars(tileset).get("objectalignment"), "bottomleft")
        width, height = size_of(source.tile_properties.get(entry.gid, {}), tileset or source)
        entry.width, entry.height = entry.width or width, entry.height or height
    points = tuple(
        ((x + look.offset[0]) / source.tilewidth, (y + look.offset[1]) / source.tileheight)
        for x, y in outline(entry, anchor)
    )
    if not all(abs(value) < FURTHEST_TILES for point in points for value in point):
        raise ValueError(f"object {entry.id} lies far outside any map")
    return MapObject(
        id=entry.id,
        name=entry.name or "",
        class_name=entry.type,
        shape=Shape(Form(entry.form), points),
        properties=properties_of(entry.properties),
        tile=tile,
        lettering=_lettering(vars(entry)),
        opacity=min(1, max(0, vars(entry).get("opacity", 1))) if entry.visible else 0,
    )


def properties_of(found: Mapping[str, Any], prefix: str = OWN) -> Properties:
    return {
        name.removeprefix(prefix): value or ""
        for name, value in found.items()
        if name.startswith(prefix)
    }


def outline(entry: Any, anchor: Point = (0, 0)) -> tuple[Point, ...]:
    """In pixels. Rounded, so that a quarter turn lands on the same tiles on every machine."""
    points = vars(entry).get("points") or [
        pytmx.Point(x - anchor[0] * entry.width, y - anchor[1] * entry.height)
        for x, y in entry.as_points
    ]
    if entry.rotation:
        points = pytmx.rotate(points, entry, entry.rotation)
    return tuple((round(x, 4), round(y, 4)) for x, y in points)


def tile_box(facts: Mapping[str, Any]) -> tuple[int, int, int, int] | None:
    """The part of its image that a collection's tile shows."""
    if "box" not in facts:
        return None
    left, top, width, height = map(int, facts["box"].split())
    return (left, top, width, height) if min(width, height) > 0 else None


def size_of(facts: Mapping[str, Any], tileset: Any) -> tuple[int, int]:
    """A tile's, in pixels."""
    _, _, width, height = tile_box(facts) or (0, 0, facts.get("width", 0), facts.get("height", 0))
    return int(width) or tileset.tilewidth, int(height) or tileset.tileheight


def _lettering(attributes: Mapping[str, Any]) -> Lettering | None:
    if "words" not in attributes:
        return None
    alignment = attributes.get("text_valign", "top") + attributes.get("text_halign", "left")
    return Lettering(
        text=attributes["words"],
        pixels=round(float(attributes.get("text_pixelsize", Lettering.pixels))),
        colour=colour_of(attributes.get("text_color")) or Lettering.colour,
        wraps=attributes.get("text_wrap") == "1",
        alignment=_shares(alignment.replace("justify", "left"), "topleft"),
    )


def _shares(alignment: str | None, otherwise: str) -> Point:
    """How far across and down its box an alignment is."""
    name = otherwise if alignment in (None, "unspecified") else str(alignment)
    across = 0.0 if "left" in name else 1.0 if "right" in name else 0.5
    down = 0.0 if "top" in name else 1.0 if "bottom" in name else 0.5
    return across, down
