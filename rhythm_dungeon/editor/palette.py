"""The palette is a tileset of objects to stamp in Tiled: the start, enemies, doors and loot."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from rhythm_dungeon.content.files import is_file, write_bytes
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.object_classes import CLASSES, ObjectClass, with_terrain
from rhythm_dungeon.content.levels.object_settings import EnemyKindSettings
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.documents import read_document, tiled_file_errors
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.tiled_project import xml_bytes
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.level_art import DEGREES
from rhythm_dungeon.picture.level_picture import first_strip_frame, scale_image
from rhythm_dungeon.picture.sprite_sheets import portrait

_DEFAULT_TILE_PIXELS = 16
_GROUPS: Mapping[str, tuple[str, ...]] = {
    "basics": ("player", "exit", "door", "chest", "sign", "speaker", "shop", "light"),
    "wiring": ("lever", "plate", "trigger", "gate", "teleporter", "conveyor", "block", "trap"),
    "ground": (
        "cracked_wall",
        "pit",
        "high_ground",
        "water",
        "ice",
        "crumbling_floor",
        "rhythm_floor",
    ),
    "areas": ("spawner", "spawn_point", "barrier", "group", "boundary", "detection_area"),
    "enemies": ("enemy",),
    "props": ("prop", "barrel", "rack", "seat", "bed"),
    "items": ("item",),
    "weapons": ("weapon",),
}
"""Tiled shows the stamps of these classes under each heading. Any other class's come last."""
_WASH_OPACITY = 70


class _PaletteTile(NamedTuple):
    """A palette tile stamps one object, with a class, properties and a picture.

    A heading is a tile without a class.
    """

    class_name: str
    properties: Mapping[str, str]
    sprite: str
    size: int = 1
    facing: Direction = Direction.RIGHT

    @property
    def name(self) -> str:
        """Returns the name of the tile's picture, which also identifies it in a later update."""
        if not self.class_name:
            return Path(self.sprite).name
        marks = {name: value for name, value in self.properties.items() if name != "text"}
        words = (name if value == "true" else value for name, value in marks.items())
        return "-".join(
            "".join(c if c.isalnum() else "_" for c in p) for p in (self.class_name, *words)
        )


def write_palette(path: Path, library: Library, tile_pixels: int | None = None) -> None:
    """Writes the palette and its pictures, or brings an existing one up to date.

    Maps store tiles by number, so existing tiles keep their numbers, and none is removed.
    Tiled shows them in the order of the file, which is free to change.
    """
    root = read_document(path, "tileset") if is_file(path) else _empty_tileset()
    with tiled_file_errors(path):
        grid = root.find("grid")
        if grid is None:
            grid = SubElement(root, "grid", orientation="orthogonal")
        side = tile_pixels or int(grid.get("width", _DEFAULT_TILE_PIXELS))
        grid.attrib.update(width=str(side), height=str(side))
        sprites = library.packs.sprites()
        tiles = {
            image.get("source"): tile
            for tile in root.findall("tile")
            for image in tile.iter("image")
        }
        ours = []
        for stamp in _palette_tiles(library):
            source, picture = f"{path.stem}/{stamp.name}.png", _tile_picture(stamp, sprites, side)
            ours.append(tiles[source] if source in tiles else _add_tile(root, stamp, source))
            for image in ours[-1].iter("image"):
                image.attrib.update(width=str(picture.width), height=str(picture.height))
            _save_if_changed(picture, path.parent / source)
        _put_first(root, ours)
        for name in ("width", "height"):
            root.set(f"tile{name}", str(max(int(each.get(name, 0)) for each in root.iter("image"))))
    root.set("tilecount", str(len(root.findall("tile"))))
    write_bytes(path, xml_bytes(root))


def _put_first(root: Element, tiles: Sequence[Element]) -> None:
    """Puts these tiles in the given order, ahead of any that the author has added."""
    places = [place for place, child in enumerate(root) if child.tag == "tile"]
    for place, tile in zip(places, dict.fromkeys((*tiles, *root.findall("tile"))), strict=True):
        root[place] = tile


def _palette_tiles(library: Library) -> Iterator[_PaletteTile]:
    classes, groups = with_terrain(library.own_rules.terrain), dict(_GROUPS)
    groups["ground"] += tuple(name for name in classes if name not in CLASSES)
    grouped = set(chain.from_iterable(groups.values()))
    groups["other"] = tuple(name for name in classes if name not in grouped)
    for heading, names in groups.items():
        if stamps := [each for name in names for each in _stamps(name, classes[name], library)]:
            yield _PaletteTile("", {}, f"interface/heading_{heading}", size=2)
            yield from stamps


def _stamps(name: str, row: ObjectClass, library: Library) -> Iterator[_PaletteTile]:
    if name == "enemy":  # Each kind has a sprite sheet and a size of its own.
        for kind, enemy in library.kinds.items():
            yield _PaletteTile(name, {"kind": kind}, enemy.sprite, enemy.size)
    for stamp in row.stamps:
        if stamp.for_each_kind:
            for kind in library.vocabulary[_kind_sort(name)]:
                properties = {**stamp.properties, "kind": kind}
                yield _PaletteTile(name, properties, stamp.sprite.format(kind))
        else:
            facing = Direction(stamp.properties.get("facing", Direction.RIGHT))
            yield _PaletteTile(name, stamp.properties, stamp.sprite, facing=facing)


def _kind_sort(class_name: str) -> str:
    """Returns what the `kind` of a class names, such as "throwable" for a barrel."""
    model = EnemyKindSettings if class_name == "enemy" else CLASSES[class_name].settings
    shapes = {setting.name: setting.shape for setting in setting_types.settings_of(model)}
    return shape.sort if isinstance(shape := shapes["kind"], setting_types.NameShape) else "kind"


def _empty_tileset() -> Element:
    return Element("tileset", version="1.8", name="palette", columns="0")


def _add_tile(root: Element, stamp: _PaletteTile, source: str) -> Element:
    number = max((int(tile.attrib["id"]) for tile in root.findall("tile")), default=-1) + 1
    tile = SubElement(root, "tile", id=str(number))
    if stamp.class_name:
        tile.set("type", stamp.class_name)
    properties = SubElement(tile, "properties") if stamp.properties else tile
    for name, value in stamp.properties.items():
        typed = {"type": "bool"} if value == "true" else {}
        if name == "kind":
            typed = {"propertytype": f"{_kind_sort(stamp.class_name)}_choice"}
        elif name == "facing":
            typed = {"propertytype": "facing_choice"}
        SubElement(properties, "property", typed, name=name, value=value)
    SubElement(tile, "image", source=source)
    return tile


def _tile_picture(
    stamp: _PaletteTile, sprites: Mapping[str, Path], tile_pixels: int
) -> Image.Image:
    """Returns a tile's picture, as wide as the object so that its centre is on the right tile."""
    side = tile_pixels * stamp.size
    if "/" in stamp.sprite:
        row = CLASSES.get(stamp.class_name, ObjectClass())
        file = sprites.get(stamp.sprite, sprites[row.fallback_sprite or "things/key"])
        picture = first_strip_frame(file, side).rotate(-DEGREES[stamp.facing])
        return _on_wash(picture, row.colour) if row.is_area else picture
    cell = scale_image(
        portrait(sprites.get(stamp.sprite, sprites["cultist"])), (side * 3 // 2,) * 2
    )
    left, top = side // 4, max((cell.getbbox() or (0, 0))[1], side // 8)
    return cell.crop((left, min(top, cell.height - side), left + side, cell.height))


def _on_wash(picture: Image.Image, colour: str) -> Image.Image:
    """Fills the tile behind an area's picture, so that a stretched stamp shows its extent."""
    wash = Image.new("RGBA", picture.size, (*bytes.fromhex(colour), _WASH_OPACITY))
    return Image.alpha_composite(wash, picture)


def _save_if_changed(picture: Image.Image, path: Path) -> None:
    if not (is_file(path) and read_image(path).tobytes() == picture.tobytes()):
        data = BytesIO()
        picture.save(data, "PNG")
        write_bytes(path, data.getvalue())
