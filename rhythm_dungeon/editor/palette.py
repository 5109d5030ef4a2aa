"""A tileset of things to stamp in Tiled: the start, the stairs, every enemy, doors and loot."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from rhythm_dungeon.content.files import is_file, write_bytes
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.documents import blamed_on, read_document
from rhythm_dungeon.editor.tiled_project import xml_bytes
from rhythm_dungeon.picture.level_art import STAND_INS
from rhythm_dungeon.picture.level_picture import scaled, still_of
from rhythm_dungeon.picture.sprite_sheets import portrait

_PROPS = ("pillar", "statue", "crate", "campfire")
_USUAL_TILE_PIXELS = 16
_SORTS = {"enemy": "kind", "barrel": "throwable", "rack": "weapon"}
"""What the `kind` of each class names, where that is not the class itself."""


class Stamp(NamedTuple):
    class_name: str
    properties: Mapping[str, str]
    sprite: str
    size: int = 1

    @property
    def name(self) -> str:
        """Of its picture, and how it is known again."""
        said = (name if value == "true" else value for name, value in self.properties.items())
        return "-".join(
            "".join(c if c.isalnum() else "_" for c in p) for p in (self.class_name, *said)
        )


def write_palette(path: Path, library: Library, tile_pixels: int | None = None) -> None:
    """Maps store tiles by number, so those that it already has keep theirs, and none is removed."""
    root = read_document(path, "tileset") if is_file(path) else _empty()
    with blamed_on(path):
        grid = root.find("grid")
        if grid is None:
            grid = SubElement(root, "grid", orientation="orthogonal")
        side = tile_pixels or int(grid.get("width", _USUAL_TILE_PIXELS))
        grid.attrib.update(width=str(side), height=str(side))
        sprites = library.packs.sprites()
        images = {image.get("source"): image for image in root.iter("image")}
        for stamp in _stamps(library):
            source, picture = f"{path.stem}/{stamp.name}.png", _picture(stamp, sprites, side)
            image = images[source] if source in images else _add(root, stamp, source)
            image.attrib.update(width=str(picture.width), height=str(picture.height))
            _save(picture, path.parent / source)
        for name in ("width", "height"):
            root.set(f"tile{name}", str(max(int(each.get(name, 0)) for each in root.iter("image"))))
    root.set("tilecount", str(len(root.findall("tile"))))
    write_bytes(path, xml_bytes(root))


def _stamps(library: Library) -> Iterator[Stamp]:
    names = library.vocabulary
    yield Stamp("player", {}, "hero")
    yield Stamp("exit", {}, "things/stairs")
    for name, kind in library.kinds.items():
        yield Stamp("enemy", {"kind": name}, kind.sprite, kind.size)
    yield Stamp("door", {}, "things/door")
    yield Stamp("door", {"locked": "true"}, "things/door_locked")
    yield Stamp("door", {"key": "gold_key"}, "things/door_gold")
    for class_name, sort in (("item", "item"), ("weapon", "weapon"), ("barrel", "throwable")):
        yield from (Stamp(class_name, {"kind": name}, f"things/{name}") for name in names[sort])
    yield from (Stamp("prop", {"kind": name}, f"things/{name}") for name in _PROPS)
    yield from (Stamp("trap", {"kind": name}, f"things/trap_{name}") for name in names["trap"])
    yield Stamp("shop", {}, "things/pedestal")
    yield Stamp("light", {}, "things/lantern")
    yield Stamp("rack", {"kind": "sword"}, "things/rack")
    yield from (
        Stamp(name, {}, f"things/{name}") for name in ("chest", "sign", "seat", "bed", "pit")
    )


def _empty() -> Element:
    return Element("tileset", version="1.8", name="palette", columns="0")


def _add(root: Element, stamp: Stamp, source: str) -> Element:
    number = max((int(tile.attrib["id"]) for tile in root.findall("tile")), default=-1) + 1
    tile = SubElement(root, "tile", id=str(number), type=stamp.class_name)
    for name, value in stamp.properties.items():
        typed = {"type": "bool"} if value == "true" else {}
        if name == "kind":
            typed = {"propertytype": f"{_SORTS.get(stamp.class_name, stamp.class_name)}_choice"}
        SubElement(SubElement(tile, "properties"), "property", typed, name=name, value=value)
    return SubElement(tile, "image", source=source)


def _picture(stamp: Stamp, sprites: Mapping[str, Path], tile_pixels: int) -> Image.Image:
    """As wide as what it stands on, so that its centre is over the right tile."""
    side = tile_pixels * stamp.size
    if "/" in stamp.sprite:
        stand_in = STAND_INS.get(stamp.class_name, "things/key")
        return still_of(sprites.get(stamp.sprite, sprites[stand_in]), side)
    cell = scaled(portrait(sprites.get(stamp.sprite, sprites["cultist"])), (side * 3 // 2,) * 2)
    left, top = side // 4, max((cell.getbbox() or (0, 0))[1], side // 8)
    return cell.crop((left, min(top, cell.height - side), left + side, cell.height))


def _save(picture: Image.Image, path: Path) -> None:
    if not (is_file(path) and read_image(path).tobytes() == picture.tobytes()):
        data = BytesIO()
        picture.save(data, "PNG")
        write_bytes(path, data.getvalue())
