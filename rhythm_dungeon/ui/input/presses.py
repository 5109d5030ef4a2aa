"""A key or a button that has gone down, and those that are still held."""

from dataclasses import dataclass

from rhythm_dungeon.ui.input.bindings import Bindings, InputState
from rhythm_dungeon.ui.input.controls import (
    CONTROLLER,
    KEYBOARD,
    MENU_SYMBOLS,
    Control,
    Device,
    key_name,
    modifier_names,
)

_DELAY_SECONDS = 0.35
_REPEAT_SECONDS = 0.05


@dataclass(frozen=True)
class Press:
    bindings: Bindings
    """These are the bindings that its device had when it went down."""
    name: str | None
    """None for a key that cannot be bound."""
    symbol: int
    """The key that it is, or that a menu takes the button for; 0 if there is none."""
    modifiers: int = 0

    @classmethod
    def of_key(cls, state: InputState, symbol: int, modifiers: int = 0) -> "Press":
        return cls(state.bindings[KEYBOARD], key_name(symbol), symbol, modifiers)

    @classmethod
    def of_button(cls, state: InputState, name: str) -> "Press":
        return cls(state.bindings[CONTROLLER], name, MENU_SYMBOLS.get(name, 0))

    @property
    def device(self) -> Device:
        return self.bindings.device

    @property
    def control(self) -> Control | None:
        return self.bindings.controls.get(self.name or "")

    def is_modified_by(self, control: Control) -> bool:
        """Whether the system says that a Shift, Ctrl or Alt which works that control is down."""
        return not modifier_names(self.modifiers).isdisjoint(self.bindings.names[control])


class Held:
    """A held key counts once, however often the system repeats it. A menu may ask for repeats."""

    def __init__(self) -> None:
        self._down: dict[int | str, tuple[Press, float]] = {}
        """By a key's symbol or a button's name, with when it next repeats."""

    def press(self, press: Press, now: float) -> bool:
        """Whether this is a new press."""
        new = _identity(press) not in self._down
        self._down.setdefault(_identity(press), (press, now + _DELAY_SECONDS))
        return new

    def holds(self, control: Control) -> bool:
        return any(press.control is control for press, _ in self._down.values())

    def repeats(self, now: float) -> list[Press]:
        due = [press for press, at in self._down.values() if at <= now]
        self._down.update({_identity(press): (press, now + _REPEAT_SECONDS) for press in due})
        return due

    def release(self, press: Press) -> None:
        self._down.pop(_identity(press), None)

    def release_all(self) -> None:
        """A window without the focus hears of no releases."""
        self._down.clear()


def _identity(press: Press) -> int | str:
    return press.symbol if press.device is KEYBOARD else press.name or ""
