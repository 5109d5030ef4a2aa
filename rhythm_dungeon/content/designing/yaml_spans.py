"""Where in a YAML text each value stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Form(Enum):
    SCALAR = auto()
    ALIAS = auto()
    LIST = auto()
    MAPPING = auto()


@dataclass(frozen=True)
class Span:
    form: Form
    start: int
    end: int
    """After its last character, and so before any comment."""
    column: int
    block: bool = False
    """Whether its indentation is what holds it together."""
    text: str = ""
    """A scalar's."""
    anchor: str | None = None
    pairs: "tuple[tuple[Span, Span], ...]" = ()


def documents(text: str) -> list[Span]:
    """`text` must be valid, and without a byte order mark."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    events = yaml.parse(text, _LOADER)
    starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
    return [_span(next(events), events, text) for _ in starts]


def _span(event: Any, events: Iterator[Any], text: str) -> Span:
    start, end, column = event.start_mark.index, event.end_mark.index, event.start_mark.column
    if isinstance(event, yaml.AliasEvent):
        return Span(Form.ALIAS, start, end, column)
    if isinstance(event, yaml.ScalarEvent):
        end = start + len(text[start:end].rstrip())
        return Span(
            Form.SCALAR, start, end, column, event.style in ("|", ">"), event.value, event.anchor
        )
    parts, last = [], next(events)
    while not isinstance(last, yaml.CollectionEndEvent):
        parts.append(_span(last, events, text))
        last = next(events)
    closer: Any = last
    block = text[closer.start_mark.index : closer.end_mark.index] not in ("]", "}")
    end = parts[-1].end if block else closer.end_mark.index
    if isinstance(event, yaml.SequenceStartEvent):
        return Span(Form.LIST, start, end, column, block, anchor=event.anchor)
    pairs = tuple(zip(parts[::2], parts[1::2], strict=True))
    return Span(Form.MAPPING, start, end, column, block, anchor=event.anchor, pairs=pairs)
