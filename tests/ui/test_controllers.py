"""From pyglet's events to named presses."""

import math

import pyglet
import pytest

from rhythm_dungeon.ui.input import controllers
from rhythm_dungeon.ui.input.controllers import Controllers, system_sockets
from rhythm_dungeon.ui.input.controls import CONTROLLER
from tests.helpers.fake_gamepad import BUTTONS, Gamepad, Sockets


class Ear:
    def __init__(self):
        self.pad, self.presses, self.down, self.unplugged = Gamepad(), [], set(), 0
        self.sockets = Sockets(self.pad)
        self.controllers = Controllers(self.sockets, lambda: self)

    def on_button_down(self, name):
        self.presses.append(name)
        self.down.add(name)

    def on_button_up(self, name):
        self.down.remove(name)

    def on_controller_unplugged(self):
        self.unplugged += 1


@pytest.fixture
def ear():
    return Ear()


def test_every_button_that_can_be_bound_can_be_pressed(ear):
    ear.pad.tap(*BUTTONS, "lefttrigger", "righttrigger")
    for stick in ("left", "right"):
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)):
            ear.pad.push(x, y, stick)
    assert (sorted(ear.presses), ear.down) == (sorted(CONTROLLER.names), set())
    assert ear.presses[-4:] == ["R-stick right", "R-stick up", "R-stick left", "R-stick down"]


def test_a_flick_is_one_press_however_the_thumb_trembles_and_drift_is_none(ear):
    for x in (0.1, -0.4, 0.5, 0):
        ear.pad.push(x, 0.2)
    assert ear.presses == []
    for x in (0.3, 0.6, 0.5, 0.6, 0.35, 1, 0.1, 0.7):
        ear.pad.push(x, 0)
    assert ear.presses == ["Stick right"] * 2


@pytest.mark.parametrize(
    ("degrees", "presses"), [(35, ["Stick right"]), (45, []), (55, ["Stick up"])]
)
def test_a_slanting_flick_goes_one_way_at_most(ear, degrees, presses):
    for step in (*range(21), *range(20, -1, -1)):
        angle = math.radians(degrees)
        ear.pad.push(math.cos(angle) * step / 20, math.sin(angle) * step / 20)
    assert (ear.presses, ear.down) == (presses, set())


def test_a_thumb_that_brushes_a_second_arm_of_the_d_pad_presses_nothing_more(ear):
    ear.pad.hold("dpright")
    ear.pad.tap("dpup")
    assert ear.presses == ["D-pad right"]
    ear.pad.hold("dpdown")
    ear.pad.hold("dpright", 0)
    assert ear.presses == ["D-pad right", "D-pad down"]


def test_a_trigger_is_a_button(ear):
    for share in (0.3, 0.5, 0.3, 0.5, 1, 0.1, 0.6):
        ear.pad.hold("righttrigger", share)
    assert ear.presses == ["RT"] * 2


def test_controllers_come_and_go_and_only_the_one_in_use_is_missed(ear):
    second = ear.sockets.plug(Gamepad())
    ear.sockets.plug(second)
    second.hold("a")
    ear.sockets.unplug(ear.pad)
    assert (second.device.is_open, ear.pad.device.is_open, ear.unplugged) == (True, False, 0)
    ear.sockets.unplug(second)
    ear.sockets.unplug(second)
    assert (ear.down, ear.unplugged) == (set(), 1)
    ear.sockets.plug(second).tap("b")
    assert ear.presses == ["A", "B"]


def test_a_controller_that_is_gone_before_it_is_opened_or_closed_does_no_harm(ear):
    def fail(*_):
        raise OSError(19, "No such device")

    ghost = Gamepad()
    ghost.device.open = ghost.device.close = fail
    ear.sockets.unplug(ear.sockets.plug(ghost))
    ear.pad.tap("x")
    assert (ear.presses, ear.unplugged) == (["X"], 0)


def test_there_are_no_controllers_without_a_display_a_device_folder_or_a_driver(monkeypatch, home):
    def no_driver():
        raise OSError

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("pyglet.input.ControllerManager", Sockets)
    monkeypatch.setattr(controllers, "_LINUX_NEEDS", [home])
    monkeypatch.setattr(pyglet.options, "headless", False)
    assert isinstance(system_sockets(), Sockets)
    for change in (
        (pyglet.options, "headless", True),
        (controllers, "_LINUX_NEEDS", [home / "input"]),
        (pyglet.input, "ControllerManager", no_driver),
    ):
        with monkeypatch.context() as changed:
            changed.setattr(*change)
            assert system_sockets() is None
