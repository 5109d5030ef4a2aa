"""Nodes to definitions, with each error traced back to the place where it was written."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.engine.definitions.settings import Vocabulary
from rhythm_dungeon.errors import InputError

T = TypeVar("T")

_LONGEST_QUOTE = 60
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


def validated(node: Node, shape: TypeAdapter[T], vocabulary: Vocabulary) -> T:
    faults = list(node.faults())
    try:
        definition = shape.validate_python(node.plain(), context=vocabulary)
    except ValidationError as error:
        # A list whose items were all refused is also "too short", which is no news.
        details = [d for d in error.errors() if d["type"] != "too_short"] or error.errors()
        raise InputError(*faults, *filter(None, (_explained(node, d) for d in details))) from None
    if faults:
        raise InputError(*faults)
    return definition


def is_users(node: Node) -> bool:
    """Whether it was written anywhere but in the game's own data."""
    return not node.origin.place.startswith(shown(BUILT_IN / "data"))


def users_origin(entry: Node) -> Origin:
    """The place of an entry or, for one of the game's own, of a user's first change to it."""
    pending = [entry]
    while pending and not is_users(pending[0]):
        pending[:1] = pending[0].parts
    return (pending[0] if pending else entry).origin


def _explained(root: Node, detail: ErrorDetails) -> str | None:
    node, name = _traced(root, detail["loc"])
    if node.fault and detail["type"] in ("missing", "unknown_type"):
        return None  # It would have come with the name that could not be followed.
    if detail["type"] == "extra_forbidden":
        typed = _traced(root, detail["loc"][:-1])[0].get("type")
        if typed and not is_users(node):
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
        value = f' "{_shortened(node.value)}"' if isinstance(node.value, str) else ""
        cause = f"{name}{value} {_complaint(detail)}"
    return f"{node.origin}: {cause}"


def _traced(node: Node, path: tuple[int | str, ...]) -> tuple[Node, str]:
    name = node.key or "the file"
    for step in path:
        if isinstance(node.value, tuple) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
        elif child := node.get(str(step)):
            node = child
        name = node.key or name
    return node, name


def _complaint(detail: ErrorDetails) -> str:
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


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}..."
