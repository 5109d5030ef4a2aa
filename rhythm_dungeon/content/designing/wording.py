"""Settings in a few words, for the terminal, the templates and the reference."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from rhythm_dungeon.content.designing import shapes
from rhythm_dungeon.content.designing.shapes import Setting, Shape, plain, settings_of
from rhythm_dungeon.content.designing.yaml_writing import flow
from rhythm_dungeon.engine.definitions.action import ConsiderationSettings

_PLAIN = {"boolean": "true or false", "string": "text", "anything": "anything"}
_TYPES = ("action", "attack", "consideration", "idle", "detection", "movement")
"""The sorts whose plural would name a section of the data, or be no word."""


def accepted(shape: Shape, link: Callable[[str, Shape], str] = lambda words, _: words) -> str:
    """`link` may dress the words for a shape that is described elsewhere."""
    match shape:
        case shapes.Number():
            return _range(shape)
        case shapes.Plain(sort):
            return _PLAIN[sort]
        case shapes.Choice(names):
            return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        case shapes.Name(sort) | shapes.Typed(sort):
            return link(sort.replace("_", " ") + " name" * isinstance(shape, shapes.Name), shape)
        case shapes.Group():
            return link("settings", shape)
        case shapes.Row(items):
            return f"[{', '.join(accepted(item, link) for item in items)}]"
        case shapes.ListOf(item):
            return f"list: {accepted(item, link)}"
        case shapes.ByName(item):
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


def _range(number: shapes.Number) -> str:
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
