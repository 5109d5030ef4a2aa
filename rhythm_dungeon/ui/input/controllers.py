"""This module turns whatever controllers are plugged in into one set of named buttons."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pyglet
from pyglet.math import Vec2

from rhythm_dungeon.ui.input.controls import BUTTON_NAMES, STICK_NAMES

if TYPE_CHECKING:
    from pyglet.input import Controller
    from pyglet.input.base import ControllerManager


_STICK_PRESS = 0.55
_STICK_RELEASE = 0.3
"""A stick is pressed and released at these shares of its travel. The gap absorbs trembling."""
_MIN_AXIS_RATIO = 1.2
"""A stick must go this many times further along than across, which leaves 10 degrees undecided."""
_TRIGGER_PRESS = 0.4
_TRIGGER_RELEASE = 0.2

_LINUX_NEEDS = (Path("/dev/input"), Path("/proc/bus/input/devices"))


def _travels(x: float, y: float) -> dict[str, float]:
    return {"right": x, "left": -x, "up": y, "down": -y}


def _stick_direction(x: float, y: float, before: str | None) -> str | None:
    """Returns the one direction in which a stick is pushed, if any. The y axis points up.

    The direction `before` holds until the stick has come back from it.
    """
    travel = _travels(x, y)
    if before is not None and travel[before] > _STICK_RELEASE:
        return before
    direction = max(travel, key=travel.__getitem__)
    return (
        direction
        if travel[direction] >= max(_STICK_PRESS, _MIN_AXIS_RATIO * min(abs(x), abs(y)))
        else None
    )


def _is_trigger_pressed(travel: float, before: bool) -> bool:
    """Returns whether a trigger counts as pressed, given whether it did `before`."""
    return travel > (_TRIGGER_RELEASE if before else _TRIGGER_PRESS)


class ButtonListener(Protocol):
    """A listener receives every controller's presses. Each screen is one."""

    def on_button_down(self, name: str) -> None: ...

    def on_button_up(self, name: str) -> None: ...

    def on_controller_unplugged(self) -> None:
        """Handles the loss of the controller that was pressed last."""


def open_controller_manager() -> "ControllerManager | None":
    """Returns pyglet's controller manager, or None in a container or without a display."""
    on_linux = sys.platform.startswith("linux")
    if pyglet.options.headless or (on_linux and not all(path.exists() for path in _LINUX_NEEDS)):
        return None
    try:
        from pyglet import input as pyglet_input

        return pyglet_input.ControllerManager()
    except Exception:  # Each platform's driver has exceptions of its own, and the keys still work.
        return None


class Controllers:
    """Opens controllers as they come and go, and passes their presses to the listener.

    pyglet calls the `on_` methods.
    """

    def __init__(
        self, manager: "ControllerManager", listener: Callable[[], ButtonListener]
    ) -> None:
        self._manager, self._listener = manager, listener
        self._pads: dict[Controller, _Pad] = {}
        self._in_use: Controller | None = None
        manager.push_handlers(self)
        for controller in manager.get_controllers():
            self.on_connect(controller)

    def on_connect(self, controller: "Controller") -> None:
        if controller in self._pads:
            return
        # One that fails may be gone already, or may only have refused to set up its rumble.
        with suppress(OSError, pyglet.input.DeviceException):
            controller.open()
        self._pads[controller] = pad = _Pad(self._report)
        controller.push_handlers(pad)

    def on_disconnect(self, controller: "Controller") -> None:
        if (pad := self._pads.pop(controller, None)) is None:
            return
        controller.remove_handlers(pad)
        with suppress(OSError, pyglet.input.DeviceException):
            controller.close()
        for name in pad.down:
            self._listener().on_button_up(name)
        if controller is self._in_use:
            self._in_use = None
            self._listener().on_controller_unplugged()

    def _report(self, controller: "Controller", name: str, down: bool) -> None:
        if down:
            self._in_use = controller
            self._listener().on_button_down(name)
        else:
            self._listener().on_button_up(name)


class _Pad:
    """Turns pyglet's events for one controller into presses and releases of named buttons."""

    def __init__(self, report: Callable[["Controller", str, bool], None]) -> None:
        self.down: set[str] = set()
        self._directions: dict[str, str | None] = {}
        self._report = report

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._set(controller, BUTTON_NAMES.get(button), True)

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._set(controller, BUTTON_NAMES.get(button), False)

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        name = BUTTON_NAMES[trigger]
        self._set(controller, name, _is_trigger_pressed(value, name in self.down))

    def on_dpad_motion(self, controller: "Controller", vector: Vec2) -> None:
        """Treats each arrow as a button of its own, as a dancer stands on one to step on another.

        pyglet gives an axis to the arrow that changed last, so an opposite arrow counts too.
        """
        travels = sorted(_travels(vector.x, vector.y).items(), key=lambda each: each[1])
        for direction, travel in travels:
            self._set(controller, f"{STICK_NAMES['dpad']} {direction}", travel > _STICK_PRESS)

    def on_stick_motion(self, controller: "Controller", stick: str, vector: Vec2) -> None:
        before = self._directions.get(stick)
        self._directions[stick] = direction = _stick_direction(vector.x, vector.y, before)
        if direction != before:
            self._set(controller, before and f"{STICK_NAMES[stick]} {before}", False)
            self._set(controller, direction and f"{STICK_NAMES[stick]} {direction}", True)

    def _set(self, controller: "Controller", name: str | None, down: bool) -> None:
        if name and down != (name in self.down):
            self.down ^= {name}
            self._report(controller, name, down)
