"""This module writes JSON Schemas (draft 7) into a pack, so that editors can check its YAML."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.files import write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.plugin_loader import PackCode
from rhythm_dungeon.content.settings import layers
from rhythm_dungeon.content.settings.layers import FORMAT
from rhythm_dungeon.content.songs import beat_files
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.catalogue import PARTS, SECTIONS, Catalogue, Section
from rhythm_dungeon.editor.setting_types import Setting, Shape, settings_of
from rhythm_dungeon.engine.basics.registry import match

# MERGED json_schema: The shapes of settings as JSON Schema, in draft 7, which editors support best. Nothing in data is required, as any entry may only change another. A name that data defines is offered but never demanded, as the designer may define it a minute later.  # noqa: E501

SHARED = "definitions.json"

Schema = dict[str, Any]

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_NULL = {"type": "null"}
_TEXT = {"type": "string"}


class Schemas:
    def __init__(self, catalogue: Catalogue, any_type: bool) -> None:
        """With `any_type`, names and settings that no code has registered yet are let pass."""
        self._catalogue = catalogue
        self._any_type = any_type
        self._definitions: dict[str, Schema] = {}

    def data_file(self, name: str) -> Schema:
        """One that holds the section of that name, or else several under their names."""
        own = self._section(SECTIONS[name])
        sections = {section.name: self._section_reference(section) for section in SECTIONS.values()}
        headings = {"format": _format(layers.FORMAT), **sections}
        self._definitions[f"{name}_file"] = own | {
            "properties": own["properties"] | headings,
            "if": {"anyOf": [{"required": [heading]} for heading in sections]},
            "then": {"propertyNames": {"enum": list(headings)}},
        }
        # The YAML language server takes seconds over each further reference to another file.
        return {**_DRAFT, "$ref": f"{SHARED}#/definitions/{name}_file"}

    def beat_file(self) -> Schema:
        settings = settings_of(beat_files.BeatFile)
        schema = self._mapping(settings)
        schema["properties"]["format"] = _format(beat_files.FORMAT)
        required = [each.name for each in settings if each.required]
        return {**_DRAFT, "title": "Rhythm Dungeon: beat file", **schema, "required": required}

    def shared(self) -> Schema:
        """What the files so far refer to."""
        return {**_DRAFT, "definitions": self._definitions}

    def _section_reference(self, section: Section) -> Schema:
        if self._is_new(name := f"{section.name}_section"):
            self._definitions[name] = self._section(section)
        return _reference(name)

    def _section(self, section: Section) -> Schema:
        nullable = {"type": ["object", "null"]}
        if not section.has_entries and section.settings:
            return self._mapping(settings_of(section.settings)) | nullable
        entry = self._entry(section)
        known = dict.fromkeys(self._catalogue.names(section.name), entry)
        return {"properties": known, "additionalProperties": entry, **nullable}

    def _entry(self, section: Section) -> Schema:
        name = f"{section.singular}_entry"
        if self._is_new(name):
            own = self._any_of_type(section.singular) if section.settings is None else None
            schema = own or self._shape(section.shape)
            parent = {"description": f"The {section.singular} whose settings it starts from."}
            schema["properties"]["extends"] = parent | {"allOf": [self._entry_name(section)]}
            self._definitions[name] = schema | {"type": ["object", "null"]}
        return _reference(name)

    def _entry_name(self, section: Section) -> Schema:
        name = f"{section.singular}_name"
        if self._is_new(name):
            entries = self._catalogue.entries(section.name)
            self._definitions[name] = _offered({e.name: e.description for e in entries}, True)
        return _reference(name)

    def _name(self, sort: str) -> Schema:
        if sort not in self._catalogue.registered:
            return _offered(dict.fromkeys(self._catalogue.library.vocabulary[sort], ""), True)
        described = {each.name: each.description for each in self._catalogue.registered[sort]}
        return _offered(described, self._any_type)

    def _typed(self, sort: str) -> Schema:
        """A name is short for a mapping: of the entry that it extends, or else of its type."""
        if sort in PARTS:
            return {"anyOf": [self._entry_name(PARTS[sort]), self._entry(PARTS[sort])]}
        if self._is_new(sort):
            self._definitions[sort] = {"anyOf": [self._name(sort), self._any_of_type(sort)]}
        return _reference(sort)

    def _any_of_type(self, sort: str) -> Schema:
        """An inherited type cannot be seen, so only a stated one narrows the settings."""
        types = {name: settings_of(cls) for name, cls in self._catalogue.types(sort).items()}
        schema = self._mapping(setting for own in types.values() for setting in own)
        schema["properties"]["type"] = self._name(sort) | {"description": f"The type of {sort}."}
        schema["additionalProperties"] = self._any_type
        narrowed = [
            {
                "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
                "then": {"propertyNames": {"enum": ["extends", *(each.name for each in own)]}},
            }
            for name, own in types.items()
        ]
        return schema | {"allOf": narrowed} if narrowed else schema

    def _mapping(self, settings: Iterable[Setting]) -> Schema:
        alike: dict[str, list[Setting]] = {}
        for setting in settings:
            alike.setdefault(setting.name, []).append(setting)
        properties = {name: self._setting(each) for name, each in alike.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}

    def _setting(self, alike: list[Setting]) -> Schema:
        """Of one name, in one type or several."""
        first, options = alike[0], [self._shape(s) for s in dict.fromkeys(e.shape for e in alike)]
        options += [_NULL] * any(each.nullable for each in alike)
        # Draft 7 ignores whatever stands beside a reference.
        schema: Schema = (
            options[0] if len(options) == 1 and "$ref" not in options[0] else {"anyOf": options}
        )
        if told := " ".join(dict.fromkeys(each.description for each in alike if each.description)):
            schema["description"] = told
        simple = isinstance(first.default, int | float | str) and first.default != ""
        if simple and all(each.default == first.default for each in alike):
            schema["default"] = first.default
        return schema

    def _shape(self, shape: Shape) -> Schema:
        match shape:
            case setting_types.Name(sort):
                return self._name(sort)
            case setting_types.Typed(sort):
                return self._typed(sort)
            case setting_types.Group(settings):
                return self._mapping(settings_of(settings))
            case setting_types.ByName(item):
                return {"type": "object", "additionalProperties": self._shape(item)}
            case setting_types.Row(items):
                size = {"minItems": len(items), "maxItems": len(items)}
                return {"type": "array", "items": [self._shape(item) for item in items], **size}
            case setting_types.ListOf(item, least):
                many = {"type": "array", "items": self._shape(item), "minItems": least}
                part = PARTS.get(item.sort) if isinstance(item, setting_types.Typed) else None
                return {"anyOf": [many, self._entry_name(part)]} if part else many
        return _scalar(shape)

    def _is_new(self, name: str) -> bool:
        """It is then under way, so that one which refers to itself comes to an end."""
        new = name not in self._definitions
        self._definitions.setdefault(name, {})
        return new


def _scalar(shape: setting_types.Number | setting_types.Choice | setting_types.Plain) -> Schema:
    if isinstance(shape, setting_types.Choice):
        return {"enum": list(shape.names)}
    if isinstance(shape, setting_types.Plain):
        return {} if shape.sort == "anything" else {"type": shape.sort}
    limits = {"minimum": shape.least, "maximum": shape.most}
    stated = {key: limit for key, limit in limits.items() if limit is not None}
    return {"type": "integer" if shape.whole else "number", **stated}


def _offered(described: dict[str, str], any_other: bool) -> Schema:
    if not described:
        return dict(_TEXT)
    known = {**_TEXT, "enum": list(described), "enumDescriptions": list(described.values())}
    return {"anyOf": [known, _TEXT]} if any_other else known


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _format(newest: int) -> Schema:
    return {"description": "The version of this file's format.", "enum": [*range(1, newest + 1)]}


# MERGED schemas: Puts JSON Schemas into a pack, with what makes an editor complete and check its YAML by them.  # noqa: E501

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
