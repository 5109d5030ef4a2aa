"""The pieces of XML that maps, tilesets and objects all have."""

import re
from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image

from rhythm_dungeon.content.images import original_name, png_of
from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.tiled.maps import Colour, Properties, Sheet

OUTSIDE = "outside"
"""On an image that may not be passed on, this attribute holds its file's name."""
MARKED = "outsidemarked"
"""On a map, this attribute says that every such image is marked."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""A JSON map can hold these."""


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


def document_text(root: Element) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def add_image(holder: Element, picture: Image.Image, sheet: Sheet, boundary: Boundary) -> None:
    """Embeds a picture that was cut from `sheet`."""
    image = element("image", format="png", width=picture.width, height=picture.height)
    if name := original_name(sheet.embedded):
        image.set(OUTSIDE, text_of(name))
    elif not boundary.holds(sheet.image):
        image.set(OUTSIDE, text_of(sheet.image.name))
    SubElement(image, "data", encoding="base64").text = b64encode(png_of(picture)).decode()
    holder.append(image)
