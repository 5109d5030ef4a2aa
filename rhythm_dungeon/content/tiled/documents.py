"""One of Tiled's files, XML or JSON, as an element tree."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from rhythm_dungeon.content.files import decoded, located, read_bytes, shown
from rhythm_dungeon.content.tiled.json_form import element_of
from rhythm_dungeon.content.tiled.limits import MOST_MEGABYTES, MOST_OBJECTS
from rhythm_dungeon.errors import InputError

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
_ANY = "file"


def read_document(path: Path, tag: str = _ANY) -> Element:
    return document_of(read_text(path), path, tag)


def document_of(text: str, path: Path, tag: str = _ANY) -> Element:
    """Goes by what the file holds, not by its name."""
    with blamed_on(path):
        is_json = text.lstrip().startswith(("{", "["))
        root = element_of(parsed_json(text, path, tag)) if is_json else _xml(text, path, tag)
    if tag not in (root.tag, _ANY):
        raise InputError(f"{shown(path)}: holds a <{root.tag[:40]}>, not a Tiled {tag}")
    return root


def read_text(path: Path) -> str:
    text = decoded(read_bytes(path, MOST_MEGABYTES))
    if not text.strip():
        raise InputError(f"{shown(path)}: is empty")
    return text


def parsed_json(text: str, path: Path, what: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"is not a whole Tiled {what}: {error.msg.removesuffix(' at').lower()}"
        raise InputError(f"{shown(path)}:{error.lineno}: {cause}") from error


def referred(source: str, by: Path, what: str) -> Path:
    """A file that another names, relative to itself."""
    path = located(by.parent, source)
    if path is None:
        looked = shown(by.parent / source.replace("\\", "/"))
        raise InputError(f'{shown(by)}: its {what} "{source}" is missing; looked for {looked}')
    return path


@contextmanager
def blamed_on(place: Path | str) -> Iterator[None]:
    """Neither ElementTree nor pytmx has an error of its own for a damaged attribute."""
    name = shown(place) if isinstance(place, Path) else place
    try:
        yield
    except KeyError as error:
        raise InputError(f"{name}: is damaged: {error} is missing") from error
    except RecursionError as error:
        raise InputError(f"{name}: is nested too deeply") from error
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError) as error:
        raise InputError(f"{name}: is damaged: {str(error)[:200]}") from error


def _xml(text: str, path: Path, tag: str) -> Element:
    body = text.lstrip()
    if "<!ENTITY" in body:
        raise InputError(f"{shown(path)}: declares XML entities, which Tiled never writes")
    if body.count("<object ") > 2 * MOST_OBJECTS:  # Too many to be worth parsing.
        raise InputError(f"{shown(path)}: has more than the limit of {MOST_OBJECTS:,} objects")
    try:
        return ElementTree.fromstring(re.sub(r"^<\?xml[^>\n]*\?>", "", body))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        cause = f"is not a whole Tiled {tag}: {ErrorString(error.code)}"
        raise InputError(f"{shown(path)}:{line}: {cause}") from error
