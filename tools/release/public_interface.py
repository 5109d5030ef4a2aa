"""Lists the commands' flags and the public names, one to a line, so additions change no line."""

import inspect
import re
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import Any

from typer.main import get_command

import rhythm_dungeon
from rhythm_dungeon import plugins
from rhythm_dungeon.cli.commands import app

_DOCS = Path(__file__).parents[2] / "docs"
_MANUALS = {rhythm_dungeon: "api.md", plugins: "extending.md"}


def offered() -> list[str]:
    """Returns a line for everything that the commands and the public modules offer today."""
    return _lines(lambda module, member: True)


def promised() -> list[str]:
    """Returns the lines that a release promises. A class promises only what its manual names."""
    code = {
        module: re.findall(r"```.*?```|`.*?`", (_DOCS / page).read_text("utf-8"), re.DOTALL)
        for module, page in _MANUALS.items()
    }
    words = {module: set(re.findall(r"\w+", " ".join(spans))) for module, spans in code.items()}
    return _lines(lambda module, member: member in words[module])


def _lines(counts: Callable[[ModuleType, str], bool]) -> list[str]:
    lines = [*_command(get_command(app), "rhythm-dungeon")]
    for module in _MANUALS:
        for name in module.__all__:
            value, place = getattr(module, name), f"{module.__name__}.{name}"
            lines += _value(value, place)
            for member, part in _members(value).items():
                if isinstance(part, Enum) or counts(module, member):
                    lines += _value(part, f"{place}.{member}")
    return lines


def _command(command: Any, place: str) -> Iterator[str]:
    needed = [each.metavar for each in command.params if each.required]
    yield f"{place} needs {' '.join(needed) or 'nothing'}"
    for each in command.params:
        if each.param_type_name == "argument":
            yield f"{place} {each.metavar}"
        else:
            repeats = "..." if each.multiple else ""
            value = "" if each.is_flag else f" VALUE{repeats}"
            yield from (f"{place} {flag}{value}" for flag in each.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(inner, f"{place} {name}")


def _members(value: object) -> dict[str, object]:
    """Returns a class's public members, including the fields that it only annotates."""
    if not isinstance(value, type):
        return {}
    ours = (
        each for each in reversed(value.__mro__) if each.__module__.startswith("rhythm_dungeon")
    )
    names = (name for each in ours for name in (*inspect.get_annotations(each), *vars(each)))
    return {name: getattr(value, name, None) for name in sorted(names) if name[0] != "_"}


def _value(value: Any, place: str) -> Iterator[str]:
    yield f"{place} = {value.value}" if isinstance(value, Enum) else place
    made_by_plugins = value is plugins.Aim or value is plugins.Step
    if inspect.isfunction(value) or made_by_plugins:
        parameters = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
        needed = [each.name for each in parameters if each.default is each.empty]
        yield f"{place}({', '.join(needed)})"
        for number, each in enumerate(parameters, 1):
            if each.default is not each.empty:
                position = "by keyword" if each.kind is each.KEYWORD_ONLY else f"in place {number}"
                yield f"{place} takes {each.name} {position}"
