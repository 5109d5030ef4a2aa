"""What each setting accepts, read from the classes that validate it.

The schemas, the catalogue and the reference all start here, so none can drift from the game.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cache
from inspect import getclosurevars, isfunction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, PlainValidator
from pydantic.fields import FieldInfo


@dataclass(frozen=True)
class Number:
    whole: bool
    least: float | None
    most: float | None


@dataclass(frozen=True)
class Plain:
    sort: Literal["boolean", "string", "anything"]


@dataclass(frozen=True)
class Choice:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Name:
    """One of a sort in the vocabulary."""

    sort: str


@dataclass(frozen=True)
class Typed:
    """The settings of any registered type of a sort."""

    sort: str


@dataclass(frozen=True)
class Group:
    settings: type[BaseModel]


@dataclass(frozen=True)
class ListOf:
    item: "Shape"
    least: int = 0


@dataclass(frozen=True)
class Row:
    items: "tuple[Shape, ...]"


@dataclass(frozen=True)
class ByName:
    item: "Shape"


Shape = Number | Plain | Choice | Name | Typed | Group | ListOf | Row | ByName


@dataclass(frozen=True)
class Setting:
    name: str
    shape: Shape
    description: str
    required: bool
    default: Any
    """As plain data."""
    nullable: bool


@cache
def settings_of(settings: type[BaseModel]) -> tuple[Setting, ...]:
    """Without a part's `name`, which the loader takes from its key."""
    fields = settings.model_fields
    return tuple(
        _setting(name, field, _description(settings, name))
        for name, field in fields.items()
        if not (name == "name" and "type" in fields)
    )


def plain(value: Any) -> Any:
    """A validated value as the numbers, text, lists and mappings that YAML and JSON have."""
    if isinstance(value, BaseModel):
        return {each.name: plain(getattr(value, each.name)) for each in settings_of(type(value))}
    if isinstance(value, dict):
        return {str(key): plain(part) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return [plain(part) for part in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, Enum):
        return value.value
    return value if isinstance(value, str | int | float | NoneType) else str(value)


def _description(settings: type[BaseModel], name: str) -> str:
    """A class that only gives a setting another default does not describe it again."""
    fields = (c.model_fields.get(name) for c in settings.__mro__ if issubclass(c, BaseModel))
    return " ".join(next((f.description for f in fields if f and f.description), "").split())


def _setting(name: str, field: FieldInfo, description: str) -> Setting:
    required = field.is_required()
    return Setting(
        name=name,
        shape=_shape(field.annotation, field.metadata),
        description=description,
        required=required,
        default=None if required else plain(field.get_default(call_default_factory=True)),
        nullable=NoneType in get_args(field.annotation),
    )


def _shape(annotation: Any, notes: list[Any]) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(parts[0], [*parts[1:], *notes])
    if origin in (Union, UnionType):
        options = [part for part in parts if part is not NoneType]
        return _shape(options[0], notes) if len(options) == 1 else Plain("anything")
    if named := next(_names(notes), None):
        return named
    if origin is list or (origin is tuple and parts[-1] is Ellipsis):
        return ListOf(_shape(parts[0], []), _limit(notes, "min_length") or 0)
    if origin is tuple:
        return Row(tuple(_shape(part, []) for part in parts))
    if origin is dict:
        return ByName(_shape(parts[1], []))
    if origin is Literal:
        return Choice(tuple(map(str, parts)))
    return _single(annotation, notes)


def _single(annotation: Any, notes: list[Any]) -> Shape:
    if annotation in (int, float, Decimal):
        return Number(annotation is int, _limit(notes, "ge"), _limit(notes, "le"))
    if annotation in (bool, str):
        return Plain("boolean" if annotation is bool else "string")
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Choice(tuple(str(member.value) for member in annotation))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Group(annotation)
    return Plain("anything")


def _names(notes: list[Any]) -> Iterator[Shape]:
    """`name_in`, `settings_in` and `one_of` keep what they accept in their validators."""
    for note in notes:
        if isfunction(validate := getattr(note, "func", None)):
            kept = getclosurevars(validate).nonlocals
            if "sort" in kept:
                yield (Typed if isinstance(note, PlainValidator) else Name)(kept["sort"])
            elif "choices" in kept:
                yield Choice(tuple(map(str, kept["choices"])))


def _limit(notes: list[Any], name: str) -> Any:
    """The last one stated, as in pydantic."""
    flat = (each for note in notes for each in getattr(note, "metadata", [note]))
    return plain([None, *(getattr(note, name) for note in flat if hasattr(note, name))][-1])
