"""An object's shape in tiles, back as Tiled's corner, size and rotation in pixels."""

import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.tiled.maps import Lettering, MapObject
from rhythm_dungeon.content.tiled.shapes import Form, Point
from rhythm_dungeon.content.tiled.writing.elements import add_properties, element, text_of
from rhythm_dungeon.content.tiled.writing.tilesets import Tilesets

_PLACES = 4
"""As many as the reader keeps."""


def object_element(
    entry: MapObject, tile_size: tuple[int, int], offset: Point, tilesets: Tilesets
) -> Element:
    form, (width, height) = entry.shape.form, tile_size
    points = [(x * width - offset[0], y * height - offset[1]) for x, y in entry.shape.points]
    is_line = form in (Form.POLYGON, Form.POLYLINE)
    x, y = points[1 if entry.tile and not is_line else 0]  # A tile hangs from its bottom left.
    across, down, degrees = (0, 0, 0) if is_line else _box(points)
    written = element(
        "object",
        id=entry.id,
        name=entry.name or None,
        type=entry.class_name or None,
        gid=tilesets.gid(entry.tile) if entry.tile else None,
        x=round(x, _PLACES),
        y=round(y, _PLACES),
        width=across or None,
        height=down or None,
        rotation=degrees or None,
        visible=None if entry.opacity else 0,
        opacity=entry.opacity if 0 < entry.opacity < 1 else None,
    )
    add_properties(written, entry.properties)
    if is_line:
        steps = ((round(px - x, _PLACES), round(py - y, _PLACES)) for px, py in points)
        SubElement(written, form, points=" ".join(",".join(map(text_of, s)) for s in steps))
    elif form is not Form.RECTANGLE:
        SubElement(written, form)
    if entry.lettering:
        written.append(_text(entry.lettering))
    return written


def _box(corners: Sequence[Point]) -> tuple[float, float, float]:
    """Its width, its height and how far it is turned. A box may be dragged inside out."""
    (x, y), (below_x, below_y), _, (beside_x, beside_y) = corners
    if beside_x != x or beside_y != y:
        angle = math.atan2(beside_y - y, beside_x - x)
    else:
        angle = math.atan2(x - below_x, below_y - y)
    down = (below_y - y) * math.cos(angle) - (below_x - x) * math.sin(angle)
    across = math.hypot(beside_x - x, beside_y - y)
    return round(across, _PLACES), round(down, _PLACES), round(math.degrees(angle), 2 * _PLACES)


def _text(lettering: Lettering) -> Element:
    across, down = (round(2 * share) for share in lettering.alignment)
    text = element(
        "text",
        pixelsize=lettering.pixels,
        color=lettering.colour,
        wrap=int(lettering.wraps),
        halign=("left", "center", "right")[across],
        valign=("top", "center", "bottom")[down],
    )
    text.text = text_of(lettering.text)
    return text
