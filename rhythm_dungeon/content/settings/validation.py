"""Validation turns nodes into definitions, and traces each error to where it was written."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.errors import InputError

T = TypeVar("T")

_MAX_QUOTE_LETTERS = 60
_SHOULD_BE = {
    "int": "a whole number",
    "decimal": "a number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list, such as [a, b]",
    "dict": "a mapping of `name: value` lines",
    "model": "a mapping of `name: value` lines",
}


def validate_node(node: Node, adapter: TypeAdapter[T], vocabulary: Vocabulary) -> T:
    """Returns the definition that a node describes, or raises InputError with all its mistakes."""
    faults = list(node.faults())
    try:
        definition = adapter.validate_python(node.plain(), context=vocabulary)
    except ValidationError as error:
        # A list whose items were all refused is also "too short", which is no news.
        details = [d for d in error.errors() if d["type"] != "too_short"] or error.errors()
        raise InputError(
            *faults, *filter(None, (_error_message(node, d) for d in details))
        ) from None
    if faults:
        raise InputError(*faults)
    return definition


def is_user_written(node: Node) -> bool:
    """Returns whether a node was written anywhere but in the game's own data."""
    return not node.origin.place.startswith(display_path(BUILT_IN / "data"))


def users_origin(entry: Node) -> Origin:
    """Returns where an entry was written or, for a built-in one, where a user first changed it."""
    pending = [entry]
    while pending and not is_user_written(pending[0]):
        pending[:1] = pending[0].parts
    return (pending[0] if pending else entry).origin


def _error_message(root: Node, detail: ErrorDetails) -> str | None:
    # An error about several settings at once names the one at whose line it is reported.
    blamed = detail.get("ctx", {}).get("setting")
    node, name = _find_node(root, (*detail["loc"], blamed) if blamed else detail["loc"])
    if node.fault and detail["type"] in ("missing", "unknown_type"):
        return None  # It would have come with the name that could not be followed.
    if detail["type"] == "extra_forbidden":
        typed = _find_node(root, detail["loc"][:-1])[0].get("type")
        if typed and not is_user_written(node):
            # The game's own setting is right for its own type, so the new type is at fault.
            cause = (
                f'type "{typed.value}" has no setting "{node.key}", inherited from {node.origin}'
            )
            return f"{typed.origin}: {cause}"
        cause = f'the setting "{node.key}" is unknown; {detail["input"]}'
    elif detail["type"] == "missing":
        lacking = detail["loc"][-1]
        cause = f"{name} needs {'more values' if isinstance(lacking, int) else lacking}"
    elif node.value is None:
        cause = f"{name} has no value"
    else:
        value = f' "{_shorten(node.value)}"' if isinstance(node.value, str) else ""
        cause = f"{name}{value} {_requirement(detail)}"
    return f"{node.origin}: {cause}"


def _find_node(node: Node, path: tuple[int | str, ...]) -> tuple[Node, str]:
    name = node.key or node.origin.subject
    for step in path:
        if isinstance(node.value, tuple) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
        elif child := node.get(str(step)):
            node = child
        name = node.key or name
    return node, name


def _requirement(detail: ErrorDetails) -> str:
    limits: dict[str, Any] = detail.get("ctx", {})
    if "ge" in limits:
        return f"should be at least {limits['ge']}"
    if "le" in limits:
        return f"should be at most {limits['le']:,}"
    if "error" in limits:
        return str(limits["error"])
    if expected := _SHOULD_BE.get(detail["type"].split("_")[0]):
        return f"should be {expected}"
    return detail["msg"].removeprefix("Input ").removeprefix("Tuple ")


def _shorten(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _MAX_QUOTE_LETTERS else f"{line[:_MAX_QUOTE_LETTERS]}..."
