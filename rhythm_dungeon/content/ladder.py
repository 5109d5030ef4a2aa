"""The ladder is a list of harder rules. A run on a rung has that rule and all those below it."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from rhythm_dungeon.content.floors.definitions import IconName
from rhythm_dungeon.content.settings.layers import SECTIONS, SINGLE_SECTIONS
from rhythm_dungeon.content.settings.nodes import Node, nest_under
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError, suggestion

_EVERY_ENTRY = "all"
_CHANGEABLE = [name for name in SECTIONS if name not in ("ladder", "campaigns")]


class RungDefinition(Settings):
    """One harder rule, which a win on the rung before it opens: see bosses.md."""

    description: Annotated[str, Field(min_length=1)]
    """The rule, in one plain sentence."""
    icon: IconName = "stairs"
    """A picture in data/sprites/things."""
    settings: Annotated[dict[str, dict[str, Any]], Field(min_length=1)]
    """What it changes, written as in a data file. The name `all` stands for every entry."""


def rung_layers(rung: Node, tree: Node) -> Iterator[Node]:
    """Yields the layers that a rung's entry lays over the tree of all the data."""
    settings = rung.get("settings")
    for written in settings.children.values() if settings else ():
        if not (section := match(written.key, _CHANGEABLE)):
            cause = f'a rung cannot change "{written.key}"; {suggestion(written.key, _CHANGEABLE)}'
            raise InputError(f"{written.origin}: {cause}")
        if section in SINGLE_SECTIONS:
            yield nest_under([section], written)
            continue
        known = [each.key for each in tree.children[section].children.values()]
        for entry in written.children.values():
            name = match(entry.key, [*known, _EVERY_ENTRY])
            if name is None:
                cause = f'the name "{entry.key}" is unknown; {suggestion(entry.key, known)}'
                raise InputError(f"{entry.origin}: {cause}")
            for each in [name] if name in known else known:
                yield nest_under([section, each], entry)
