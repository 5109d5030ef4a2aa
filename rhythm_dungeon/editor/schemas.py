"""A pack gets JSON Schemas, so that text editors can complete and check its YAML.

They use draft 7, which editors support best. No setting in a data file is required, as any entry
may only change another. A name that data defines is offered but never demanded, as the designer may
define it a minute later.
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.files import write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.plugin_loader import PackCode
from rhythm_dungeon.content.settings import layers
from rhythm_dungeon.content.songs import beat_files
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.catalogue import PART_SECTIONS, SECTIONS, LibraryCatalogue, Section
from rhythm_dungeon.editor.setting_types import SettingInfo, SettingShape, settings_of
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.story import ShorthandSettings

_SCHEMA_FOLDER = "schemas"
_BEATS = "beats"

_DEFINITIONS_FILE = "definitions.json"

Schema = dict[str, Any]

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_NULL = {"type": "null"}
_TEXT = {"type": "string"}


def write_schemas(pack_folder: Path, library: Library) -> None:
    """Replaces the pack's schemas, which nobody edits, but never its editor settings."""
    # Its code may register names at any time, which the schemas could not know.
    has_code = bool(PackCode.read(pack_folder).sources)
    schemas = _SchemaBuilder(LibraryCatalogue(library), any_type=has_code)
    documents = {f"{name}.json": schemas.data_file(name) for name in SECTIONS}
    documents[f"{_BEATS}.json"] = schemas.beat_file()
    documents[_DEFINITIONS_FILE] = schemas.shared()
    for name, document in documents.items():
        _write_json(pack_folder / _SCHEMA_FOLDER / name, document)
    settings = pack_folder / ".vscode" / "settings.json"
    if not os.path.lexists(settings):
        _write_json(settings, {"yaml.schemas": _file_patterns()})


def schema_line(yaml_path: Path, pack_folder: Path) -> str:
    """Returns the comment that points an editor at a YAML file's schema, with no line ending."""
    if yaml_path.stem.lower().endswith(f".{_BEATS}"):
        name = _BEATS
    else:
        name = (
            match(yaml_path.stem, SECTIONS) or match(yaml_path.parent.name, SECTIONS) or "enemies"
        )
    schema = os.path.relpath(pack_folder / _SCHEMA_FOLDER / f"{name}.json", yaml_path.parent)
    return f"# yaml-language-server: $schema={Path(schema).as_posix()}"


def data_file_header(yaml_path: Path, pack_folder: Path) -> str:
    """Returns the lines that a new data file starts with: its schema and its format."""
    line = f"{schema_line(yaml_path, pack_folder)}\n" if has_schemas(pack_folder) else ""
    return f"{line}format: {layers.FORMAT}\n\n"


def has_schemas(pack_folder: Path) -> bool:
    return (pack_folder / _SCHEMA_FOLDER / _DEFINITIONS_FILE).is_file()


def _file_patterns() -> dict[str, list[str]]:
    """Returns the file patterns of each schema, for YAML files that lack a schema line."""
    places = {name: [f"data/{name}", f"data/{name}/*"] for name in SECTIONS}
    places[_BEATS] = [f"*.{_BEATS}"]
    return {
        f"./{_SCHEMA_FOLDER}/{name}.json": [
            stem + end for stem in stems for end in (".yaml", ".yml")
        ]
        for name, stems in places.items()
    }


def _write_json(path: Path, document: Any) -> None:
    write_bytes(path, json.dumps(document, indent=2).encode() + b"\n")


class _SchemaBuilder:
    """Builds the schema of each sort of file, and collects the definitions that they share."""

    def __init__(self, catalogue: LibraryCatalogue, any_type: bool) -> None:
        """With `any_type`, the schemas allow names and settings that no code has registered."""
        self._catalogue = catalogue
        self._any_type = any_type
        self._definitions: dict[str, Schema] = {}

    def data_file(self, name: str) -> Schema:
        """Returns the schema of a file that holds the named section, or several under headings."""
        own = self._section(SECTIONS[name])
        sections = {section.name: self._section_reference(section) for section in SECTIONS.values()}
        headings = {"format": _format_schema(layers.FORMAT), **sections}
        self._definitions[f"{name}_file"] = own | {
            "properties": own["properties"] | headings,
            "if": {"anyOf": [{"required": [key]} for key in sections]},
            "then": {"propertyNames": {"enum": list(headings)}},
        }
        # The YAML language server takes seconds over each further reference to another file.
        return {**_DRAFT, "$ref": f"{_DEFINITIONS_FILE}#/definitions/{name}_file"}

    def beat_file(self) -> Schema:
        settings = settings_of(beat_files.BeatFile)
        schema = self._mapping(settings)
        schema["properties"]["format"] = _format_schema(beat_files.FORMAT)
        required = [each.name for each in settings if each.required]
        return {**_DRAFT, "title": "Rhythm Dungeon: beat file", **schema, "required": required}

    def shared(self) -> Schema:
        """Returns the definitions that the schemas built so far refer to."""
        return {**_DRAFT, "definitions": self._definitions}

    def _section_reference(self, section: Section) -> Schema:
        if self._reserve_definition(name := f"{section.name}_section"):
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
        if self._reserve_definition(name):
            own = self._any_of_type(section.singular) if section.settings is None else None
            schema = own or self._shape(section.shape)
            parent = {"description": f"The {section.singular} whose settings it starts from."}
            schema["properties"]["extends"] = parent | {"allOf": [self._entry_name(section)]}
            self._definitions[name] = schema | {"type": ["object", "null"]}
        return _reference(name)

    def _entry_name(self, section: Section) -> Schema:
        name = f"{section.singular}_name"
        if self._reserve_definition(name):
            entries = self._catalogue.entries(section.name)
            self._definitions[name] = _name_choices({e.name: e.description for e in entries}, True)
        return _reference(name)

    def _name(self, sort: str) -> Schema:
        if sort not in self._catalogue.registered:
            return _name_choices(dict.fromkeys(self._catalogue.library.vocabulary[sort], ""), True)
        described = {each.name: each.description for each in self._catalogue.registered[sort]}
        return _name_choices(described, self._any_type)

    def _typed(self, sort: str) -> Schema:
        """Returns the schema of a mapping with a `type`, or of a name that is short for one.

        The name is that of the entry that it extends, or else of its type.
        """
        if sort in PART_SECTIONS:
            return {
                "anyOf": [self._entry_name(PART_SECTIONS[sort]), self._entry(PART_SECTIONS[sort])]
            }
        if self._reserve_definition(sort):
            self._definitions[sort] = {"anyOf": [self._name(sort), self._any_of_type(sort)]}
        return _reference(sort)

    def _any_of_type(self, sort: str) -> Schema:
        """Returns a schema with the settings of every type of a sort.

        An editor cannot see an inherited type, so only a stated one narrows the settings.
        """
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

    def _mapping(self, settings: Iterable[SettingInfo]) -> Schema:
        same_name: dict[str, list[SettingInfo]] = {}
        for setting in settings:
            same_name.setdefault(setting.name, []).append(setting)
        properties = {name: self._setting(each) for name, each in same_name.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}

    def _setting(self, same_name: list[SettingInfo]) -> Schema:
        """Returns one schema for the settings that share a name, in one type or several."""
        first, options = (
            same_name[0],
            [self._shape(s) for s in dict.fromkeys(e.shape for e in same_name)],
        )
        if any(each.nullable for each in same_name):
            options.append(_NULL)
        # Draft 7 ignores whatever stands beside a reference.
        schema: Schema = (
            options[0] if len(options) == 1 and "$ref" not in options[0] else {"anyOf": options}
        )
        if description := " ".join(
            dict.fromkeys(each.description for each in same_name if each.description)
        ):
            schema["description"] = description
        simple = isinstance(first.default, int | float | str) and first.default != ""
        if simple and all(each.default == first.default for each in same_name):
            schema["default"] = first.default
        return schema

    def _shape(self, shape: SettingShape) -> Schema:
        match shape:
            case setting_types.NameShape(sort):
                return self._name(sort)
            case setting_types.TypedShape(sort):
                return self._typed(sort)
            case setting_types.GroupShape(settings):
                mapping = self._mapping(settings_of(settings))
                is_short = issubclass(settings, ShorthandSettings)
                return {"anyOf": [{"type": "string"}, mapping]} if is_short else mapping
            case setting_types.MappingShape(item):
                return {"type": "object", "additionalProperties": self._shape(item)}
            case setting_types.TupleShape(items):
                size = {"minItems": len(items), "maxItems": len(items)}
                return {"type": "array", "items": [self._shape(item) for item in items], **size}
            case setting_types.ListShape(item, minimum, or_one):
                many = {"type": "array", "items": self._shape(item), "minItems": minimum}
                if or_one:
                    return {"anyOf": [many, self._shape(item)]}
                part = (
                    PART_SECTIONS.get(item.sort)
                    if isinstance(item, setting_types.TypedShape)
                    else None
                )
                return {"anyOf": [many, self._entry_name(part)]} if part else many
        return _scalar(shape)

    def _reserve_definition(self, name: str) -> bool:
        """Returns whether a definition has still to be built, and reserves its name.

        The reservation ends the recursion of a definition that refers to itself.
        """
        new = name not in self._definitions
        self._definitions.setdefault(name, {})
        return new


def _scalar(
    shape: setting_types.NumberShape | setting_types.ChoiceShape | setting_types.PlainShape,
) -> Schema:
    if isinstance(shape, setting_types.ChoiceShape):
        return {"enum": list(shape.names)}
    if isinstance(shape, setting_types.PlainShape):
        return {} if shape.sort == "anything" else {"type": shape.sort}
    limits = {"minimum": shape.minimum, "maximum": shape.maximum}
    stated = {key: limit for key, limit in limits.items() if limit is not None}
    return {"type": "integer" if shape.whole else "number", **stated}


def _name_choices(described: dict[str, str], any_other: bool) -> Schema:
    """Returns a schema that offers the names and, with `any_other`, accepts any text too."""
    if not described:
        return dict(_TEXT)
    known = {**_TEXT, "enum": list(described), "enumDescriptions": list(described.values())}
    return {"anyOf": [known, _TEXT]} if any_other else known


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _format_schema(newest: int) -> Schema:
    return {"description": "The version of this file's format.", "enum": [*range(1, newest + 1)]}
