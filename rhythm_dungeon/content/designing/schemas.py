"""Puts JSON Schemas into a pack, with what makes an editor complete and check its YAML by them."""

import json
import os
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.designing.catalogue import Catalogue
from rhythm_dungeon.content.designing.json_schema import SHARED, Schemas
from rhythm_dungeon.content.designing.sections import SECTIONS
from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.files import write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.settings.layers import FORMAT
from rhythm_dungeon.engine.basics.names import match

FOLDER = "schemas"
_BEATS = "beats"


def write_schemas(pack_folder: Path, library: Library) -> None:
    """Replaces the pack's schemas, which nobody edits, but never its editor settings."""
    # Its code may register names at any time, which the schemas could not know.
    has_code = bool(PackCode.read(pack_folder).sources)
    schemas = Schemas(Catalogue(library), any_type=has_code)
    documents = {f"{name}.json": schemas.data_file(name) for name in SECTIONS}
    documents[f"{_BEATS}.json"] = schemas.beat_file()
    documents[SHARED] = schemas.shared()
    for name, document in documents.items():
        _write_json(pack_folder / FOLDER / name, document)
    settings = pack_folder / ".vscode" / "settings.json"
    if not os.path.lexists(settings):
        _write_json(settings, {"yaml.schemas": _patterns()})


def schema_line(yaml_path: Path, pack_folder: Path) -> str:
    """The first line for a data file or beat file in a pack, without a line ending."""
    if yaml_path.stem.lower().endswith(f".{_BEATS}"):
        name = _BEATS
    else:
        name = (
            match(yaml_path.stem, SECTIONS) or match(yaml_path.parent.name, SECTIONS) or "enemies"
        )
    schema = os.path.relpath(pack_folder / FOLDER / f"{name}.json", yaml_path.parent)
    return f"# yaml-language-server: $schema={Path(schema).as_posix()}"


def heading(yaml_path: Path, pack_folder: Path) -> str:
    """What a new data file starts with."""
    line = f"{schema_line(yaml_path, pack_folder)}\n" if has_schemas(pack_folder) else ""
    return f"{line}format: {FORMAT}\n\n"


def has_schemas(pack_folder: Path) -> bool:
    return (pack_folder / FOLDER / SHARED).is_file()


def _patterns() -> dict[str, list[str]]:
    """For files that lack a schema line."""
    places = {name: [f"data/{name}", f"data/{name}/*"] for name in SECTIONS}
    places[_BEATS] = [f"*.{_BEATS}"]
    return {
        f"./{FOLDER}/{name}.json": [stem + end for stem in stems for end in (".yaml", ".yml")]
        for name, stems in places.items()
    }


def _write_json(path: Path, document: Any) -> None:
    write_bytes(path, json.dumps(document, indent=2).encode() + b"\n")
