"""These classes describe a press of a key or a button, and track those that are still held."""

import math
from dataclasses import dataclass

from rhythm_dungeon.ui.input.bindings import Bindings, InputState
from rhythm_dungeon.ui.input.controls import (
    CONTROLLER,
    KEYBOARD,
    MENU_SYMBOLS,
    Control,
    InputDevice,
    key_name,
    modifier_names,
)

_DELAY_SECONDS = 0.35
_REPEAT_SECONDS = 0.05


@dataclass(frozen=True)
class Press:
    """A press is a key or a button that has gone down."""

    bindings: Bindings
    """These are the bindings that its device had when it went down."""
    name: str | None
    """This is the key's or the button's name, or None for a key that cannot be bound."""
    symbol: int
    """This is the symbol of the key's place. A button has that of its key in menus, or else 0."""
    modifiers: int = 0

    @classmethod
    def of_key(cls, state: InputState, symbol: int, modifiers: int = 0) -> "Press":
        return cls(state.bindings[KEYBOARD], key_name(symbol), symbol, modifiers)

    @classmethod
    def of_button(cls, state: InputState, name: str) -> "Press":
        return cls(state.bindings[CONTROLLER], name, MENU_SYMBOLS.get(name, 0))

    @property
    def device(self) -> InputDevice:
        return self.bindings.device

    @property
    def control(self) -> Control | None:
        return self.bindings.controls.get(self.name or "")

    def is_modified_by(self, control: Control) -> bool:
        """Returns whether a Shift, Ctrl or Alt that is bound to `control` was down at the press."""
        return not modifier_names(self.modifiers).isdisjoint(self.bindings.names[control])


@dataclass
class _Held:
    """This is a press that is still down, with the times when it began and next repeats."""

    press: Press
    since: float
    repeats_at: float


class HeldPresses:
    """Tracks held keys and buttons. Each counts once, however often the system repeats it."""

    def __init__(self) -> None:
        self._down: dict[int | str, _Held] = {}
        """The held presses are kept by their key's symbol or their button's name."""

    def press(self, press: Press, now: float) -> bool:
        """Notes that a key or a button is down, and returns whether that is new."""
        new = _identity(press) not in self._down
        if new:
            # As on any keyboard, only the latest press repeats. So a direction that was held in
            # play does not run on in a menu that has opened since.
            for held in self._down.values():
                held.repeats_at = math.inf
            self._down[_identity(press)] = _Held(press, now, now + _DELAY_SECONDS)
        return new

    def holds(self, control: Control) -> bool:
        return self.held_since(control) < math.inf

    def held_since(self, control: Control) -> float:
        """Returns when a control went down, or infinity if it is up."""
        times = (held.since for held in self._down.values() if held.press.control is control)
        return min(times, default=math.inf)

    def repeats(self, now: float) -> list[Press]:
        """Returns the held press that is due to repeat, if any, for menus that want repeats."""
        due = [held for held in self._down.values() if held.repeats_at <= now]
        for held in due:
            held.repeats_at = now + _REPEAT_SECONDS
        return [held.press for held in due]

    def release(self, press: Press) -> None:
        self._down.pop(_identity(press), None)

    def release_all(self) -> None:
        """Forgets every held press, as a window that loses the focus is told of no releases."""
        self._down.clear()


def _identity(press: Press) -> int | str:
    return press.symbol if press.device is KEYBOARD else press.name or ""
