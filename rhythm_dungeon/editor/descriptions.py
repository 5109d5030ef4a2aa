"""These functions describe entries, types and settings, in words and as JSON.

The `library` command, the templates and the reference all use them.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.catalogue import SECTIONS, TYPES, CatalogueItem, Entry, RegisteredCode
from rhythm_dungeon.editor.setting_types import (
    MappingShape,
    SettingInfo,
    SettingShape,
    settings_of,
    to_plain_data,
)
from rhythm_dungeon.editor.yaml_edit import flow_yaml
from rhythm_dungeon.engine.definitions.action import ConsiderationSettings
from rhythm_dungeon.engine.definitions.settings import replaced_by

LEGEND = "* is from a pack or a plug-in, and + is changed by a pack."

_PLAIN_SHAPE_WORDS = {"boolean": "true or false", "string": "text", "anything": "anything"}
_SORTS_HEADED_AS_TYPES = ("action", "attack", "consideration", "idle", "detection", "movement")
"""These sorts are headed "... types", as their plural is a section's name or is no word."""


def describe_shape(
    shape: SettingShape, link: Callable[[str, SettingShape], str] = lambda words, _: words
) -> str:
    """Describes the values that a setting accepts, such as "1 to 9".

    `link` may turn the words into a link, for a shape that is described elsewhere.
    """
    match shape:
        case setting_types.NumberShape():
            return _describe_range(shape)
        case setting_types.PlainShape(sort):
            return _PLAIN_SHAPE_WORDS[sort]
        case setting_types.ChoiceShape(names):
            return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        case setting_types.NameShape(sort) | setting_types.TypedShape(sort):
            suffix = " name" if isinstance(shape, setting_types.NameShape) else ""
            return link(sort.replace("_", " ") + suffix, shape)
        case setting_types.GroupShape():
            return link("settings", shape)
        case setting_types.TupleShape(items):
            return f"[{', '.join(describe_shape(item, link) for item in items)}]"
        case setting_types.ListShape(item):
            return f"list: {describe_shape(item, link)}"
        case setting_types.MappingShape(item):
            return f"by name: {describe_shape(item, link)}"


def describe_default(setting: SettingInfo) -> str:
    """Returns a setting's default as YAML, "required" if it has none, or "" if it is empty."""
    if setting.required:
        return "required"
    empty = setting.default in ("", None, []) or isinstance(setting.default, dict)
    return "" if empty else flow_yaml(setting.default)


def sort_heading(sort: str) -> str:
    """Returns the heading for everything registered under a sort, such as "Action types"."""
    words = sort.replace("_", " ").capitalize()
    return f"{words} types" if sort in _SORTS_HEADED_AS_TYPES else f"{words}s"


def without_defaults(value: Any) -> Any:
    """Returns a validated value as plain data, with only the settings that some file gave."""
    if isinstance(value, ConsiderationSettings) and value.name:
        return value.name
    if isinstance(value, BaseModel):
        names = (each.name for each in settings_of(type(value)) if each.name != "description")
        given = {
            n: without_defaults(getattr(value, n)) for n in names if n in value.model_fields_set
        }
        return given["type"] if list(given) == ["type"] else given
    if isinstance(value, dict):
        return {name: without_defaults(part) for name, part in value.items()}
    return (
        [without_defaults(part) for part in value]
        if isinstance(value, tuple)
        else to_plain_data(value)
    )


def _describe_range(number: setting_types.NumberShape) -> str:
    """Describes a number's limits. A decimal point shows that the number need not be whole."""
    minimum, maximum = (
        None if limit is None else f"{limit if number.whole else float(limit):,}"
        for limit in (number.minimum, number.maximum)
    )
    if minimum and maximum:
        return f"{minimum} to {maximum}"
    if minimum or maximum:
        return f"{minimum} or more" if minimum else f"up to {maximum}"
    return "a whole number" if number.whole else "a number"


def group_heading(item: CatalogueItem) -> str:
    return item.section.capitalize() if isinstance(item, Entry) else sort_heading(item.sort)


def marked_name(item: CatalogueItem) -> str:
    """Returns an item's name, with the mark from `LEGEND` that applies to it."""
    if isinstance(item, RegisteredCode):
        return f"{item.name} *" if item.from_plugin else item.name
    if item.from_pack:
        return f"{item.name} *"
    return f"{item.name} +" if item.changed_at else item.name


def summary(item: CatalogueItem) -> str:
    """Returns an item's description, over a line of the settings that it gives or accepts."""
    if isinstance(item, Entry):
        given = item.given_settings
        if isinstance(given.get("actions"), dict):
            given["actions"] = [name for name, kept in given["actions"].items() if kept]
        settings = flow_yaml(given)[1:-1]
    else:
        names = ", ".join(each.name for each in item.own_settings)
        settings = f"Settings: {names}" if names else ""
    return "\n".join(filter(None, (item.description, settings)))


def introduction(item: CatalogueItem) -> Iterator[str]:
    """Yields the lines that say what an item is, and where it is defined and changed."""
    if isinstance(item, RegisteredCode):
        yield f"{item.name}: one of the {sort_heading(item.sort).lower()}, defined in {item.module}"
    else:
        parent = item.own.get("extends")
        extends = f" that extends {parent.value}" if parent else ""
        what = SECTIONS[item.section].singular + extends
        yield f"{item.name}: {what}, defined at {item.origin}"
        yield from (f"Changed at {origin}" for origin in item.changed_at)
    if item.description:
        yield item.description


def settings_table(item: CatalogueItem) -> list[list[str]]:
    """Returns a table of an item's settings: a row of headings, then a row for each setting."""
    if isinstance(item, Entry):
        return [["setting", "value", "from"], *_value_rows(item)]
    rows = [
        [s.name, describe_shape(s.shape), describe_default(s), s.description]
        for s in _accepted_settings(item)
    ]
    return [["setting", "accepts", "default", "meaning"], *rows] if rows else []


def as_json(item: CatalogueItem) -> dict[str, Any]:
    common = {"name": item.name, "description": item.description}
    if isinstance(item, Entry):
        source = {"source": str(item.origin), "changed_at": list(map(str, item.changed_at))}
        own = {"built_in": not item.from_pack, **source, "settings": item.settings}
        return {"section": item.section, **common, **own}
    settings = {
        each.name: {
            "accepts": describe_shape(each.shape),
            "required": each.required,
            "default": each.default,
            "description": each.description,
        }
        for each in _accepted_settings(item)
    }
    own = {"built_in": not item.from_plugin, "source": item.module, "settings": settings}
    return {"section": TYPES, "sort": item.sort, **common, **own}


def _accepted_settings(item: RegisteredCode) -> list[SettingInfo]:
    """Returns the settings that data may give a registered type, with its own ones first."""
    given = {"type", "description", *(each.name for each in item.own_settings)}
    return [*item.own_settings, *(s for s in item.shared_settings if s.name not in given)]


def _value_rows(entry: Entry) -> Iterator[list[str]]:
    """Yields a row for each setting of an entry: its name, its value and where it was set."""
    for setting in settings_of(type(entry.definition)):
        name, node = setting.name, entry.whole.get(setting.name)
        value = without_defaults(getattr(entry.definition, name))
        if isinstance(setting.shape, MappingShape) and node:
            for key, part in value.items():
                yield [
                    f"{name}.{key}",
                    flow_yaml(part),
                    _part_origin_text(entry.own.get(name), key, node),
                ]
        elif name != "description" and not _is_replaced(entry, name):
            unset = "default" if value == setting.default or not value else "implied"
            yield [name, flow_yaml(value), _origin_text(node.origin) if node else unset]


def _is_replaced(entry: Entry, name: str) -> bool:
    """Says whether a setting is an interval in whose place the entry has a rhythm."""
    return (
        "rhythm" in replaced_by(name)
        and not entry.whole.get(name)
        and bool(entry.whole.get("rhythm"))
    )


def _origin_text(origin: Origin) -> str:
    """Returns an origin as text, shortening a built-in file's path so that it fits a column."""
    own = Path(origin.place).is_relative_to(display_path(BUILT_IN / "data"))
    return f"built-in {Path(origin.place).name}:{origin.line}" if own else str(origin)


def _part_origin_text(own: Node | None, key: str, whole: Node) -> str:
    """Returns where an entry lists a part or, failing that, where the part was first defined."""
    return _origin_text(((own and own.get(key)) or whole.get(key) or whole).origin)
