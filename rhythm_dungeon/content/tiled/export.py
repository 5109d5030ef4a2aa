"""A map is exported without private paths or pictures, and its reader is told what it lacks."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from PIL import Image

from rhythm_dungeon.content import privacy
from rhythm_dungeon.content.files import display_path, find_file
from rhythm_dungeon.content.images import make_stand_ins, missing_original, read_image
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.privacy import ShareableFolders, without_paths
from rhythm_dungeon.content.tiled.documents import parse_tiled_document
from rhythm_dungeon.content.tiled.model import ImageLayer, TiledMap
from rhythm_dungeon.content.tiled.writer import OUTSIDE, OUTSIDE_MARKED, document_text, tmx_text
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError

_RECORDED_MAP_PATH = Path("the recorded map")
_MISSING_TILE_ALPHA = 70
"""A missing tile is translucent grey, so that a wall on a floor still shows.

A missing image layer is fully transparent.
"""


def shareable_tmx(text: str, boundary: ShareableFolders) -> str:
    """Returns the output of `tmx_text` without any path, and with stand-ins for outside pictures.

    Version 0.1.0 did not mark those, so its pictures travel only if `boundary` has them too.
    """
    root = parse_tiled_document(text, _RECORDED_MAP_PATH, "map")
    images = [image for image in root.iter("image") if image.findtext("data")]
    if OUTSIDE_MARKED not in root.attrib:
        _mark_unknown(images, boundary)
        root.set(OUTSIDE_MARKED, "1")
    layer_images = set(root.iterfind(".//imagelayer/image"))
    outside = [image for image in images if OUTSIDE in image.attrib]
    originals = [
        (
            image.attrib.pop(OUTSIDE),
            _png(image),
            0 if image in layer_images else _MISSING_TILE_ALPHA,
        )
        for image in outside
    ]
    for image, png in zip(outside, make_stand_ins(originals), strict=True):
        image[0].text = b64encode(png).decode()
    for element in root.iter():
        element.attrib.update({key: without_paths(value) for key, value in element.items()})
        if element.tag == "text":
            element.text = without_paths(element.text or "")
    return document_text(root)


def exported_tmx(tiled: TiledMap, boundary: ShareableFolders, song: Path) -> str:
    """Returns a map as one TMX to pass on. Any song but the game's own is named by a reference."""
    properties = dict(tiled.properties)
    key = match("music", properties)
    names = [name for name, path in Packs().songs().items() if path.resolve() == song.resolve()]
    if key or not names:
        properties[key or "music"] = names[0] if names else privacy.reference_to(song)
    return shareable_tmx(tmx_text(replace(tiled, properties=properties), boundary), boundary)


def exported_song(reference: str, tiled: TiledMap, packs: Packs) -> Path | None:
    """Finds the song of an exported map.

    It is the referenced file if this computer has it, or else one of the same name beside the map
    or in a pack.
    """
    name = privacy.name_of(reference)
    same_name = (path for path in packs.songs().values() if path.name == name)
    return privacy.song_at(reference) or find_file(tiled.path.parent, name) or next(same_name, None)


def export_warnings(tiled: TiledMap, packs: Packs) -> Iterator[str]:
    """Yields a line for what an exported map left on the computer where it was written."""
    warning = f"{display_path(tiled.path)}: warning:"
    if names := missing_pictures(tiled):
        yield f"{warning} {privacy.missing_files_message('picture', names)}, so the map has blanks"
    music = tiled.properties.get(match("music", tiled.properties) or "music", "")
    if privacy.is_reference(music) and not exported_song(music, tiled, packs):
        missing = privacy.missing_files_message("song", [privacy.name_of(music)])
        yield f"{warning} {missing}, so the usual one plays"


def missing_pictures(tiled: TiledMap) -> list[str]:
    """Returns the names of the pictures that stayed on the computer where a map was written."""
    object_tiles = (entry.tile for layer in tiled.object_layers for entry in layer.objects)
    tiles = [*tiled.tiles.values(), *filter(None, object_tiles)]
    cuts = [cut for tile in tiles for cut in (tile.cut, *(cut for cut, _ in tile.frames)) if cut]
    sheets = [layer.sheet for layer in tiled.layers if isinstance(layer, ImageLayer)]
    sheets += [cut.sheet for cut in cuts]
    embedded = {sheet.embedded for sheet in sheets if sheet}
    return sorted(set(filter(None, map(missing_original, embedded))))


def _png(image: Element) -> bytes:
    return b64decode(image.findtext("data", ""))


def _mark_unknown(images: list[Element], boundary: ShareableFolders) -> None:
    """Marks as outside each image that is not cut from any picture within `boundary`."""
    unknown = {image: read_image(_RECORDED_MAP_PATH, _png(image)) for image in images}
    for sheet in _readable_images(boundary.pictures()):
        pixels = sheet.tobytes()
        unknown = {
            image: part for image, part in unknown.items() if not _is_cut_from(part, sheet, pixels)
        }
        if not unknown:
            return
    for image in unknown:
        image.set(OUTSIDE, "unnamed")


def _readable_images(paths: Iterable[Path]) -> Iterator[Image.Image]:
    for path in paths:
        with suppress(InputError):
            yield read_image(path)


def _is_cut_from(part: Image.Image, sheet: Image.Image, pixels: bytes) -> bool:
    """Returns whether `part` occurs in `sheet`, by searching for its most varied row first."""
    if part.width > sheet.width or part.height > sheet.height:
        return False
    wanted, stride = part.tobytes(), 4 * part.width
    rows = [wanted[start : start + stride] for start in range(0, len(wanted), stride)]
    row = max(rows, key=lambda each: len(set(each)))
    at = -1
    while (at := pixels.find(row, at + 1)) >= 0:
        first = at - rows.index(row) * 4 * sheet.width
        if first >= 0 and all(
            pixels.startswith(each, first + y * 4 * sheet.width) for y, each in enumerate(rows)
        ):
            return True
    return False
