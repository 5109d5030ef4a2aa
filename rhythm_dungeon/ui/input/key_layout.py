"""A key is known by its place on the keyboard, and is labelled as the player's layout prints it.

A place has the name and the pyglet symbol of the key that a US keyboard has there. So the place W
is the key that prints Z in France and Ц in Russia.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arcade import key

from rhythm_dungeon.ui.input.controls import KEYBOARD, key_name

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./", 86: "<"}
"""Each row of keys starts at a PC scan code. The last is the key beside an ISO left Shift."""
CHARACTER_KEYS = {
    first + place: ord(character)
    for first, row in _ROWS.items()
    for place, character in enumerate(row)
}
"""This maps the scan code of each key that a layout can change to the symbol of its place."""
_NUMBER_PAD = (
    *(key.NUM_7, key.NUM_8, key.NUM_9, key.NUM_SUBTRACT),
    *(key.NUM_4, key.NUM_5, key.NUM_6, key.NUM_ADD),
    *(key.NUM_1, key.NUM_2, key.NUM_3, key.NUM_0, key.NUM_DECIMAL),
)
PLACES = CHARACTER_KEYS | dict(enumerate(_NUMBER_PAD, 71))
"""These keys go by their scan code alone, whatever the layout, Shift and Num Lock make of them."""

_PLACE_NAMES = frozenset(map(key_name, CHARACTER_KEYS.values()))
_US_SHIFTED = dict(zip('!@#$%^&*()_+{}:"~|>?', "1234567890-=[];'`\\./", strict=True))
_SIGN_NAMES = {"-": "Minus", "_": "Underscore"}


class Legend(NamedTuple):
    """A legend is what a layout prints on one key."""

    plain: str
    shifted: str
    system_code: int = 0
    """Version 0.1.0 stored a key that it could not name as "Key" and this number."""


@dataclass(frozen=True)
class KeyLayout:
    """A layout gives the legend of each place, by the place's symbol. An empty one is US."""

    legends: Mapping[int, Legend] = field(default_factory=dict)

    def label(self, name: str) -> str:
        """Returns what the player reads on the key that has this name."""
        character = _character_of(name)
        legend = self.legends.get(ord(character.lower())) if name in _PLACE_NAMES else None
        if legend is None or not legend.plain.strip() or not legend.plain.isprintable():
            return name
        # A letter is printed as a capital, and AZERTY's digits are typed with Shift.
        capital = legend.plain.islower() and legend.shifted.isupper()
        printed = legend.shifted if capital or legend.shifted == name else legend.plain
        return _SIGN_NAMES.get(printed, printed)

    def place_of(self, typed: str) -> str:
        """Returns the name of the place that prints `typed`, or else `typed` as it is."""
        name = KEYBOARD.spelling(typed) or typed
        character, legends = _character_of(name).lower(), self.legends.items()
        symbols = [
            *(symbol for symbol, legend in legends if legend.plain == character),
            *(symbol for symbol, legend in legends if legend.shifted.lower() == character),
            *(symbol for symbol, legend in legends if name == f"Key {legend.system_code}"),
            *map(ord, _US_SHIFTED.get(character, "")),
        ]
        place = key_name(symbols[0]) if symbols else None
        return place if place and place != name else typed

    def stored_places(
        self, stored: Mapping[str, list[str]], by_place: bool
    ) -> dict[str, list[str]]:
        """Returns stored bindings with each key named by its place.

        Unless they are `by_place` already, they name keys by what is printed on them. So does any
        name that is not a place's, such as Ц.
        """
        return {
            control: [
                typed
                if by_place and KEYBOARD.spelling(typed) in _PLACE_NAMES
                else self.place_of(typed)
                for typed in names
            ]
            for control, names in stored.items()
        }


US_LAYOUT = KeyLayout()


def _character_of(name: str) -> str:
    return next((sign for sign, word in _SIGN_NAMES.items() if word == name), name)
