"""A shape says what a setting accepts, and is read from the class that validates it.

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

from rhythm_dungeon.engine.definitions.settings import ONE_OR_MORE


@dataclass(frozen=True)
class NumberShape:
    """The setting accepts a number, within any limits that are given."""

    whole: bool
    minimum: float | None
    maximum: float | None


@dataclass(frozen=True)
class PlainShape:
    """The setting accepts any boolean, any text, or anything at all."""

    sort: Literal["boolean", "string", "anything"]


@dataclass(frozen=True)
class ChoiceShape:
    """The setting accepts one of a fixed list of names."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class NameShape:
    """The setting accepts the name of anything of one sort in the vocabulary."""

    sort: str


@dataclass(frozen=True)
class TypedShape:
    """The setting accepts the settings of any registered type of one sort."""

    sort: str


@dataclass(frozen=True)
class GroupShape:
    """The setting accepts a mapping of the settings that one class defines."""

    settings: type[BaseModel]


@dataclass(frozen=True)
class ListShape:
    """The setting accepts a list whose items all have one shape."""

    item: "SettingShape"
    minimum: int = 0
    or_one: bool = False
    """If this is set, a list of one may be written without its brackets."""


@dataclass(frozen=True)
class TupleShape:
    """The setting accepts a list of fixed length, with a shape for each position."""

    items: "tuple[SettingShape, ...]"


@dataclass(frozen=True)
class MappingShape:
    """The setting accepts a mapping from any names to values of one shape."""

    item: "SettingShape"


SettingShape = (
    NumberShape
    | PlainShape
    | ChoiceShape
    | NameShape
    | TypedShape
    | GroupShape
    | ListShape
    | TupleShape
    | MappingShape
)


@dataclass(frozen=True)
class SettingInfo:
    """Describes one field of a settings class: what it accepts, its meaning and its default."""

    name: str
    shape: SettingShape
    description: str
    required: bool
    default: Any
    """The default is held as plain data, and is None for a required setting."""
    nullable: bool


@cache
def settings_of(settings: type[BaseModel]) -> tuple[SettingInfo, ...]:
    """Describes a class's settings, but for a part's `name`, which is taken from its key."""
    fields = settings.model_fields
    return tuple(
        _setting(name, field, _description(settings, name))
        for name, field in fields.items()
        if not (name == "name" and "type" in fields)
    )


def to_plain_data(value: Any) -> Any:
    """Returns a validated value as the numbers, text, lists and mappings of YAML and JSON."""
    if isinstance(value, BaseModel):
        return {
            each.name: to_plain_data(getattr(value, each.name)) for each in settings_of(type(value))
        }
    if isinstance(value, dict):
        return {str(key): to_plain_data(part) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return [to_plain_data(part) for part in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, Enum):
        return value.value
    return value if isinstance(value, str | int | float | NoneType) else str(value)


def _description(settings: type[BaseModel], name: str) -> str:
    """Returns a setting's description from the nearest class, or ancestor, that gives one."""
    fields = (c.model_fields.get(name) for c in settings.__mro__ if issubclass(c, BaseModel))
    return " ".join(next((f.description for f in fields if f and f.description), "").split())


def _setting(name: str, field: FieldInfo, description: str) -> SettingInfo:
    required = field.is_required()
    return SettingInfo(
        name=name,
        shape=_shape(field.annotation, field.metadata),
        description=description,
        required=required,
        default=None if required else to_plain_data(field.get_default(call_default_factory=True)),
        nullable=NoneType in get_args(field.annotation),
    )


def _shape(annotation: Any, metadata: list[Any]) -> SettingShape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(parts[0], [*parts[1:], *metadata])
    if origin in (Union, UnionType):
        options = [part for part in parts if part is not NoneType]
        return _shape(options[0], metadata) if len(options) == 1 else PlainShape("anything")
    if named := next(_validator_shapes(metadata), None):
        return named
    if origin is list or (origin is tuple and parts[-1] is Ellipsis):
        minimum = _limit(metadata, "min_length") or 0
        return ListShape(_shape(parts[0], []), minimum, ONE_OR_MORE in metadata)
    if origin is tuple:
        return TupleShape(tuple(_shape(part, []) for part in parts))
    if origin is dict:
        return MappingShape(_shape(parts[1], []))
    if origin is Literal:
        return ChoiceShape(tuple(map(str, parts)))
    return _simple_shape(annotation, metadata)


def _simple_shape(annotation: Any, metadata: list[Any]) -> SettingShape:
    if annotation in (int, float, Decimal):
        return NumberShape(annotation is int, _limit(metadata, "ge"), _limit(metadata, "le"))
    if annotation in (bool, str):
        return PlainShape("boolean" if annotation is bool else "string")
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return ChoiceShape(tuple(str(member.value) for member in annotation))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return GroupShape(annotation)
    return PlainShape("anything")


def _validator_shapes(metadata: list[Any]) -> Iterator[SettingShape]:
    """Yields the shapes of `name_in`, `settings_in` and `one_of`, read from their closures."""
    for marker in metadata:
        if isfunction(validate := getattr(marker, "func", None)):
            closure = getclosurevars(validate).nonlocals
            if "sort" in closure:
                yield (TypedShape if isinstance(marker, PlainValidator) else NameShape)(
                    closure["sort"]
                )
            elif "choices" in closure:
                yield ChoiceShape(tuple(map(str, closure["choices"])))


def _limit(metadata: list[Any], name: str) -> Any:
    """Returns a limit such as `ge` from a field's metadata. The last wins, as in pydantic."""
    flat = (each for marker in metadata for each in getattr(marker, "metadata", [marker]))
    return to_plain_data(
        [None, *(getattr(marker, name) for marker in flat if hasattr(marker, name))][-1]
    )
