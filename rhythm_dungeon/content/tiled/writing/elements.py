"""The pieces of XML that maps, tilesets and objects all have."""

import re
from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import read_bytes
from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.tiled.limits import MOST_MEGABYTES
from rhythm_dungeon.content.tiled.maps import Colour, Properties, Sheet

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""A JSON map can hold these."""
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpg", b"GIF": "gif", b"BM": "bmp", b"RIFF": "webp"}


def element(tag: str, **attributes: str | float | Colour | None) -> Element:
    """Without the attributes that are None."""
    given = {name: value for name, value in attributes.items() if value is not None}
    return Element(tag, {name: text_of(value) for name, value in given.items()})


def text_of(value: str | float | Colour) -> str:
    if isinstance(value, str):
        return _NOT_IN_XML.sub("", value)
    if isinstance(value, tuple):
        red, green, blue, alpha = value
        return "#" + bytes([alpha, red, green, blue][alpha == 255 :]).hex()
    return str(int(value)) if value == int(value) else repr(float(value))


def add_properties(holder: Element, properties: Properties) -> None:
    if properties:
        SubElement(holder, "properties").extend(
            element("property", name=name, value=value) for name, value in properties.items()
        )


def add_image(holder: Element, sheet: Sheet) -> None:
    data = sheet.embedded or read_bytes(sheet.image, MOST_MEGABYTES)
    width, height = image_size(sheet.image, data)
    image = element(
        "image",
        format=next((name for start, name in _SIGNATURES.items() if data.startswith(start)), None),
        trans=sheet.colour_key and bytes(sheet.colour_key[:3]).hex(),
        width=width,
        height=height,
    )
    SubElement(image, "data", encoding="base64").text = b64encode(data).decode()
    holder.append(image)
