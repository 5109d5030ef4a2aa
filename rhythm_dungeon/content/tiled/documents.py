"""One of Tiled's files as an element tree."""

import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from rhythm_dungeon.content.files import decoded, is_file, read_bytes, shown
from rhythm_dungeon.errors import InputError

_MOST_MEGABYTES = 128


def read_document(path: Path, tag: str) -> Element:
    text = decoded(read_bytes(path, _MOST_MEGABYTES))
    body = text.lstrip()
    if not body:
        raise InputError(f"{shown(path)}: is empty")
    if body.startswith("{"):
        raise InputError(f"{shown(path)}: is JSON; in Tiled, save it as XML (TMX, TSX or TX)")
    if "<!ENTITY" in body:
        raise InputError(f"{shown(path)}: declares XML entities, which Tiled never writes")
    try:
        root = ElementTree.fromstring(re.sub(r"^<\?xml[^>\n]*\?>", "", body))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        cause = f"is not a whole Tiled {tag}: {ErrorString(error.code)}"
        raise InputError(f"{shown(path)}:{line}: {cause}") from error
    if root.tag != tag:
        raise InputError(f"{shown(path)}: holds a <{root.tag}>, not a Tiled {tag}")
    return root


def referred(source: str, by: Path, what: str) -> Path:
    """A file that another names, relative to itself."""
    path = by.parent / source.replace("\\", "/")
    if not is_file(path):
        raise InputError(f'{shown(by)}: its {what} "{source}" is missing; looked for {shown(path)}')
    return path
