"""These fakes run pyglet's own controller classes over a made-up device, so every event is real."""

from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device
from pyglet.input.controller import Relation

BUTTONS = (
    *("a", "b", "x", "y", "back", "start", "guide", "leftshoulder", "rightshoulder"),
    *("leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright"),
)
STICKS = ("leftx", "lefty", "rightx", "righty")
TRIGGERS = ("lefttrigger", "righttrigger")
TRAVEL = 1000


class FakeDevice(Device):
    """This device has a gamepad's buttons, sticks and triggers, which a test sets by hand."""

    def __init__(self):
        super().__init__(None, "Test pad")
        self.parts = {
            **{name: Button(name) for name in BUTTONS},
            **{name: AbsoluteAxis(name, -TRAVEL, TRAVEL) for name in STICKS},
            **{name: AbsoluteAxis(name, 0, TRAVEL) for name in TRIGGERS},
        }

    def get_controls(self):
        return list(self.parts.values())


class Gamepad(Controller):
    """A test presses this controller's buttons and moves its sticks."""

    def __init__(self):
        buttons = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        axes = {name: Relation("axis", index) for index, name in enumerate(STICKS + TRIGGERS)}
        super().__init__(FakeDevice(), {"name": "Test pad", **buttons, **axes})

    def hold(self, part, share=1):
        self.device.parts[part].value = bool(share) if part in BUTTONS else round(share * TRAVEL)

    def tap(self, *parts):
        for part in parts:
            self.hold(part)
            self.hold(part, 0)

    def push(self, x, y, stick="left"):
        """Moves a stick, with y upward. As on a real one, the axes report one after the other."""
        self.hold(f"{stick}x", x)
        self.hold(f"{stick}y", -y)


class FakeControllerManager(ControllerManager):
    """A test plugs controllers into this manager, and unplugs them."""

    def __init__(self, *plugged):
        self.plugged = list(plugged)

    def get_controllers(self):
        return self.plugged

    def plug(self, controller):
        self.dispatch_event("on_connect", controller)
        return controller

    def unplug(self, controller):
        self.dispatch_event("on_disconnect", controller)
