"""What `library` says of an entry or a type: as rows of text, and as JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.designing.catalogue import Entry, Registered
from rhythm_dungeon.content.designing.lookup import TYPES, Item
from rhythm_dungeon.content.designing.sections import SECTIONS
from rhythm_dungeon.content.designing.shapes import ByName, Setting, settings_of
from rhythm_dungeon.content.designing.wording import accepted, brief, default_of, heading_of
from rhythm_dungeon.content.designing.yaml_writing import flow
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Node, Origin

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
