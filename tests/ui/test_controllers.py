"""pyglet's controller events become presses of named buttons."""

import math

import pyglet
import pytest

from rhythm_dungeon.ui.input import controllers
from rhythm_dungeon.ui.input.controllers import Controllers, open_controller_manager
from rhythm_dungeon.ui.input.controls import CONTROLLER
from tests.helpers.fake_gamepad import BUTTONS, FakeControllerManager, Gamepad


class FakeListener:
    def __init__(self):
        self.pad, self.presses, self.down, self.unplugged = Gamepad(), [], set(), 0
        self.sockets = FakeControllerManager(self.pad)
        self.controllers = Controllers(self.sockets, lambda: self)

    def on_button_down(self, name):
        self.presses.append(name)
        self.down.add(name)

    def on_button_up(self, name):
        self.down.remove(name)

    def on_controller_unplugged(self):
        self.unplugged += 1


@pytest.fixture
def listener():
    return FakeListener()


def test_every_button_that_can_be_bound_can_be_pressed(listener):
    listener.pad.tap(*BUTTONS, "lefttrigger", "righttrigger")
    for stick in ("left", "right"):
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)):
            listener.pad.push(x, y, stick)
    assert (sorted(listener.presses), listener.down) == (sorted(CONTROLLER.names), set())
    assert listener.presses[-4:] == ["R-stick right", "R-stick up", "R-stick left", "R-stick down"]


def test_a_flick_is_one_press_however_the_thumb_trembles_and_drift_is_none(listener):
    for x in (0.1, -0.4, 0.5, 0):
        listener.pad.push(x, 0.2)
    assert listener.presses == []
    for x in (0.3, 0.6, 0.5, 0.6, 0.35, 1, 0.1, 0.7):
        listener.pad.push(x, 0)
    assert listener.presses == ["Stick right"] * 2


@pytest.mark.parametrize(
    ("degrees", "presses"), [(35, ["Stick right"]), (45, []), (55, ["Stick up"])]
)
def test_a_slanting_flick_goes_one_way_at_most(listener, degrees, presses):
    for step in (*range(21), *range(20, -1, -1)):
        angle = math.radians(degrees)
        listener.pad.push(math.cos(angle) * step / 20, math.sin(angle) * step / 20)
    assert (listener.presses, listener.down) == (presses, set())


@pytest.mark.parametrize("second", ["up", "down", "left"])
def test_a_second_arrow_of_the_d_pad_counts_while_the_first_is_held(listener, second):
    listener.pad.hold("dpright")
    listener.pad.tap(f"dp{second}", f"dp{second}")
    listener.pad.hold(f"dp{second}")
    listener.pad.hold("dpright", 0)
    listener.pad.tap("dpright")
    listener.pad.hold(f"dp{second}", 0)
    assert listener.presses == ["D-pad right", *[f"D-pad {second}"] * 3, "D-pad right"]
    assert listener.down == set()


def test_a_trigger_is_a_button(listener):
    for share in (0.3, 0.5, 0.3, 0.5, 1, 0.1, 0.6):
        listener.pad.hold("righttrigger", share)
    assert listener.presses == ["RT"] * 2


def test_controllers_come_and_go_and_only_the_one_in_use_is_missed(listener):
    second = listener.sockets.plug(Gamepad())
    listener.sockets.plug(second)
    second.hold("a")
    listener.sockets.unplug(listener.pad)
    assert (second.device.is_open, listener.pad.device.is_open, listener.unplugged) == (
        True,
        False,
        0,
    )
    listener.sockets.unplug(second)
    listener.sockets.unplug(second)
    assert (listener.down, listener.unplugged) == (set(), 1)
    listener.sockets.plug(second).tap("b")
    assert listener.presses == ["A", "B"]


def test_a_controller_that_is_gone_before_it_is_opened_or_closed_does_no_harm(listener):
    def fail(*_):
        raise OSError(19, "No such device")

    ghost = Gamepad()
    ghost.device.open = ghost.device.close = fail
    listener.sockets.unplug(listener.sockets.plug(ghost))
    listener.pad.tap("x")
    assert (listener.presses, listener.unplugged) == (["X"], 0)


def test_there_are_no_controllers_without_a_display_a_device_folder_or_a_driver(monkeypatch, home):
    def no_driver():
        raise OSError

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("pyglet.input.ControllerManager", FakeControllerManager)
    monkeypatch.setattr(controllers, "_LINUX_NEEDS", [home])
    monkeypatch.setattr(pyglet.options, "headless", False)
    assert isinstance(open_controller_manager(), FakeControllerManager)
    for change in (
        (pyglet.options, "headless", True),
        (controllers, "_LINUX_NEEDS", [home / "input"]),
        (pyglet.input, "ControllerManager", no_driver),
    ):
        with monkeypatch.context() as changed:
            changed.setattr(*change)
            assert open_controller_manager() is None
