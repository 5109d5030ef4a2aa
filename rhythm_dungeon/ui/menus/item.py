"""One choice in a menu: plain, a switch or a slider."""

from collections.abc import Callable
from dataclasses import dataclass

from arcade import Texture

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour


@dataclass(frozen=True)
class Slider:
    value: int
    steps: range
    change: Callable[[int], None]

    @property
    def share(self) -> float:
        return (self.value - self.steps[0]) / (self.steps[-1] - self.steps[0])

    def nudge(self, way: int) -> None:
        """A value that was typed between two steps goes to one of them."""
        beyond = (step for step in self.steps[::way] if (step - self.value) * way > 0)
        self._set(next(beyond, self.value))

    def slide_to(self, share: float) -> None:
        self._set(self.steps[round(min(max(share, 0), 1) * (len(self.steps) - 1))])

    def _set(self, value: int) -> None:
        if value != self.value:
            self.change(value)


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], None] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None
    """Is given -1 for left and 1 for right."""
    shortcut: int | None = None
    hint: str = ""
    colour: Colour = palette.WHITE
    icon: Texture | None = None
    slider: Slider | None = None
    on: bool | None = None
    """For a switch."""


def slider_item(label: str, percent: Slider, hint: str) -> Item:
    return Item(label, None, f"{percent.value}%", percent.nudge, hint=hint, slider=percent)


def switch_item(label: str, on: bool, change: Callable[[bool], None], hint: str) -> Item:
    words = "On" if on else "Off"
    return Item(label, lambda: change(not on), words, lambda way: change(way > 0), hint=hint, on=on)
