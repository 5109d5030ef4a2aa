"""This module describes entries, types and settings in words and as JSON, for `library`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.catalogue import SECTIONS, TYPES, Entry, Item, Registered
from rhythm_dungeon.editor.setting_types import ByName, Setting, Shape, plain, settings_of
from rhythm_dungeon.editor.yaml_edit import flow
from rhythm_dungeon.engine.definitions.action import ConsiderationSettings

# MERGED wording: Settings in a few words, for the terminal, the templates and the reference.

_PLAIN = {"boolean": "true or false", "string": "text", "anything": "anything"}
_TYPES = ("action", "attack", "consideration", "idle", "detection", "movement")
"""The sorts whose plural would name a section of the data, or be no word."""


def accepted(shape: Shape, link: Callable[[str, Shape], str] = lambda words, _: words) -> str:
    """`link` may dress the words for a shape that is described elsewhere."""
    match shape:
        case setting_types.Number():
            return _range(shape)
        case setting_types.Plain(sort):
            return _PLAIN[sort]
        case setting_types.Choice(names):
            return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        case setting_types.Name(sort) | setting_types.Typed(sort):
            return link(
                sort.replace("_", " ") + " name" * isinstance(shape, setting_types.Name), shape
            )
        case setting_types.Group():
            return link("settings", shape)
        case setting_types.Row(items):
            return f"[{', '.join(accepted(item, link) for item in items)}]"
        case setting_types.ListOf(item):
            return f"list: {accepted(item, link)}"
        case setting_types.ByName(item):
            return f"by name: {accepted(item, link)}"


def default_of(setting: Setting) -> str:
    if setting.required:
        return "required"
    empty = setting.default in ("", None, []) or isinstance(setting.default, dict)
    return "" if empty else flow(setting.default)


def heading_of(sort: str) -> str:
    """For all that is registered of a sort."""
    words = sort.replace("_", " ").capitalize()
    return f"{words} types" if sort in _TYPES else f"{words}s"


def brief(value: Any) -> Any:
    """A validated value as plain data, with only the settings that some file gave."""
    if isinstance(value, ConsiderationSettings) and value.name:
        return value.name
    if isinstance(value, BaseModel):
        names = (each.name for each in settings_of(type(value)) if each.name != "description")
        given = {n: brief(getattr(value, n)) for n in names if n in value.model_fields_set}
        return given["type"] if list(given) == ["type"] else given
    if isinstance(value, dict):
        return {name: brief(part) for name, part in value.items()}
    return [brief(part) for part in value] if isinstance(value, tuple) else plain(value)


def _range(number: setting_types.Number) -> str:
    """Limits with a decimal point show that it need not be whole."""
    least, most = (
        None if limit is None else f"{limit if number.whole else float(limit):,}"
        for limit in (number.least, number.most)
    )
    if least and most:
        return f"{least} to {most}"
    if least or most:
        return f"{least} or more" if least else f"up to {most}"
    return "a whole number" if number.whole else "a number"


# MERGED descriptions: What `library` says of an entry or a type: as rows of text, and as JSON.

LEGEND = "* is from a pack or a plug-in, and + is changed by a pack."


def group_of(item: Item) -> str:
    return item.section.capitalize() if isinstance(item, Entry) else heading_of(item.sort)


def marked_name(item: Item) -> str:
    if isinstance(item, Registered):
        return item.name + " *" * item.from_plugin
    return item.name + (" *" if item.from_pack else " +" * bool(item.changed_at))


def summary(item: Item) -> str:
    """Its description, over a line of what it sets or, for a type, of what may be set."""
    if isinstance(item, Entry):
        given = item.written
        if isinstance(given.get("actions"), dict):
            given["actions"] = [name for name, kept in given["actions"].items() if kept]
        settings = flow(given)[1:-1]
    else:
        names = ", ".join(each.name for each in item.own_settings)
        settings = names and f"Settings: {names}"
    return "\n".join(filter(None, (item.description, settings)))


def introduction(item: Item) -> Iterator[str]:
    if isinstance(item, Registered):
        yield f"{item.name}: one of the {heading_of(item.sort).lower()}, defined in {item.module}"
    else:
        parent = item.own.get("extends")
        extends = f" that extends {parent.value}" if parent else ""
        what = SECTIONS[item.section].singular + extends
        yield f"{item.name}: {what}, defined at {item.origin}"
        yield from (f"Changed at {origin}" for origin in item.changed_at)
    if item.description:
        yield item.description


def in_full(item: Item) -> list[list[str]]:
    """A row of headings, and one for each setting."""
    if isinstance(item, Entry):
        return [["setting", "value", "from"], *_values(item)]
    rows = [[s.name, accepted(s.shape), default_of(s), s.description] for s in _settable(item)]
    return [["setting", "accepts", "default", "meaning"], *rows] if rows else []


def as_json(item: Item) -> dict[str, Any]:
    common = {"name": item.name, "description": item.description}
    if isinstance(item, Entry):
        source = {"source": str(item.origin), "changed_at": list(map(str, item.changed_at))}
        own = {"built_in": not item.from_pack, **source, "settings": item.settings}
        return {"section": item.section, **common, **own}
    settings = {
        each.name: {
            "accepts": accepted(each.shape),
            "required": each.required,
            "default": each.default,
            "description": each.description,
        }
        for each in _settable(item)
    }
    own = {"built_in": not item.from_plugin, "source": item.module, "settings": settings}
    return {"section": TYPES, "sort": item.sort, **common, **own}


def _settable(item: Registered) -> list[Setting]:
    given = {"type", "description", *(each.name for each in item.own_settings)}
    return [*item.own_settings, *(s for s in item.shared_settings if s.name not in given)]


def _values(entry: Entry) -> Iterator[list[str]]:
    for setting in settings_of(type(entry.definition)):
        name, node = setting.name, entry.whole.get(setting.name)
        value = brief(getattr(entry.definition, name))
        if isinstance(setting.shape, ByName) and node:
            for key, part in value.items():
                yield [f"{name}.{key}", flow(part), _source(entry.own.get(name), key, node)]
        elif name != "description":
            unset = "default" if value == setting.default or not value else "implied"
            yield [name, flow(value), _place(node.origin) if node else unset]


def _place(origin: Origin) -> str:
    """The game's own files lie wherever it was installed, which is too long for a column."""
    own = Path(origin.place).is_relative_to(shown(BUILT_IN / "data"))
    return f"built-in {Path(origin.place).name}:{origin.line}" if own else str(origin)


def _source(own: Node | None, key: str, whole: Node) -> str:
    """Where the entry lists a part, which says more than where that part was first defined."""
    return _place(((own and own.get(key)) or whole.get(key) or whole).origin)
