"""Sets one property of one object in a map's file, and changes nothing else in it."""

from pathlib import Path

from rhythm_dungeon.content.authoring.editing import in_json, in_xml
from rhythm_dungeon.content.files import decoded, encoded_like, read_bytes, shown, write_bytes
from rhythm_dungeon.content.tiled.documents import blamed_on, read_document
from rhythm_dungeon.content.tiled.limits import MOST_MEGABYTES
from rhythm_dungeon.errors import InputError


def set_property(path: Path, id_: int, name: str, value: str) -> None:
    read_document(path, "map")  # A half-written map is left alone.
    data = read_bytes(path, MOST_MEGABYTES)
    text = decoded(data)
    form = in_json if text.lstrip().startswith("{") else in_xml
    with blamed_on(path):
        edited = form.with_property(text, id_, name, value)
        if edited is None:
            raise InputError(f"{shown(path)}: has no object {id_}; save it again in Tiled")
        write_bytes(path, encoded_like(data, edited))
