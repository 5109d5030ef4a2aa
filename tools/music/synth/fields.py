"""Reads YAML mappings, with errors that say where the mistake is."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import yaml

T = TypeVar("T")


class ScoreError(Exception):
    """A score has a mistake. The message is worded for its author."""


def _unknown_name_error(where: str, what: str, name: str, known: Collection[str]) -> ScoreError:
    """Returns the error for an unknown name, with a suggestion or the list of choices."""
    close = get_close_matches(name, known, n=1)
    advice = f'did you mean "{close[0]}"?' if close else f"choose from: {', '.join(known)}"
    return ScoreError(f'{where}: {what} "{name}" is unknown; {advice}')


def look_up(where: str, what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise _unknown_name_error(where, what, name, known)
    return known[name]


class Fields:
    """Reads the fields of a mapping at some place in a file. One with no default is required."""

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise ScoreError(f"{where}: write this as `name: value` pairs")
        self.values: dict[str, Any] = {str(key): value for key, value in values.items()}
        self.where = where

    @classmethod
    def load(cls, path: Path) -> "Fields":
        try:
            return cls(yaml.safe_load(path.read_text(encoding="utf-8")), path.name)
        except yaml.YAMLError as error:
            raise ScoreError(f"{path.name}: {error}") from error

    def allow(self, *keys: str) -> None:
        """Raises ScoreError if the mapping has any key but these."""
        for key in self.values:
            if key not in keys:
                raise _unknown_name_error(self.where, "field", key, keys)

    def number(
        self, key: str, default: float | None = None, low: float = -inf, high: float = inf
    ) -> float:
        value = self._value(key, default)
        if not isinstance(value, int | float) or not low <= value <= high:
            raise ScoreError(f"{self.where}: {key} must be a number from {low} to {high}")
        return float(value)

    def count(self, key: str, default: int | None = None) -> int:
        value = self._value(key, default)
        if not isinstance(value, int) or value < 1:
            raise ScoreError(f"{self.where}: {key} must be a whole number from 1 up")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self._value(key, default)
        if not isinstance(value, str):
            raise ScoreError(f"{self.where}: {key} must be text")
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value not in choices:
            raise _unknown_name_error(self.where, key, value, choices)
        return value

    def child(self, key: str) -> "Fields":
        """Returns the mapping under `key`, which is empty if the key is absent."""
        return Fields(self.values.get(key, {}), f"{self.where}: {key}")

    def children(self, key: str) -> list["Fields"]:
        """Returns the list of mappings under `key`."""
        items = self._value(key, None)
        if not isinstance(items, list) or not items:
            raise ScoreError(f"{self.where}: {key} must be a list of one or more items")
        return [Fields(item, f"{self.where}: {key} {n}") for n, item in enumerate(items, 1)]

    def _value(self, key: str, default: object) -> object:
        value = self.values.get(key, default)
        if value is None:
            raise ScoreError(f"{self.where}: add {key}")
        return value
