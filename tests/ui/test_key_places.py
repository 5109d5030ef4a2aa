"""Keys work by their place on every system and layout, are labelled as printed, and never stick."""

import ctypes
import json
import math
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from arcade import key

from rhythm_dungeon.storage.settings import PlayerSettings, stored_settings
from rhythm_dungeon.ui.drawing.fonts import covers
from rhythm_dungeon.ui.input import system_keyboards
from rhythm_dungeon.ui.input.bindings import InputState
from rhythm_dungeon.ui.input.controls import Control, key_name
from rhythm_dungeon.ui.input.key_layout import CHARACTER_KEYS, KeyLayout, Legend
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.input.system_keyboards import MacKeyboard, WindowsKeyboard
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.settings.rebinding import RebindingScreen
from tests.helpers.required_programs import need
from tests.ui.test_input_screens import app, live_editor  # noqa: F401  They are fixtures.
from tools.harness.virtual_display import Display
from tools.screens.layout_checks import text_boxes_of

# ruff: noqa: F811
W, A, S, D, Z, X, ONE, STOP, SHIFT, NUM_LOCK, NUM_6 = 25, 38, 39, 40, 52, 53, 10, 60, 50, 77, 85
"""These are X11's key codes."""


class RealKeys:
    """Presses keys by their codes on the test window's display."""

    def __init__(self, window):
        from pyglet.libs.x11.xlib import XDisplayString

        self.window, self.display = window, Display(XDisplayString(window._x_display).decode())

    def set_layout(self, *arguments):
        subprocess.run(
            ["setxkbmap", *arguments], env=os.environ | self.display.variables, check=True
        )
        self.settle()
        self.window._layout_read_at = -math.inf

    def send(self, script):
        """Runs xdotool's commands, such as "key 25"."""
        self.display.xdotool(*script.split())
        self.settle()

    def settle(self):
        for _ in range(3):
            time.sleep(0.01)
            self.window.dispatch_events()


@pytest.fixture
def keys(window):
    need("xdotool", "setxkbmap")
    keys = RealKeys(window)
    keys.send(f"windowfocus --sync {window._window} key {SHIFT}")
    yield keys
    keys.set_layout("us")


@pytest.mark.parametrize(
    ("layout", "prompt", "typed"),
    [("us", "WASD L 1", "w1"), ("fr", "ZQSD L 1", "z&"), ("ru", "ЦФЫВ Д 1", "ц1")],
)
def test_real_keys_play_by_place_and_are_labelled_and_type_by_layout(
    app, keys, layout, prompt, typed
):
    keys.set_layout(layout)
    conductor, text = app.play(no_beat=True), []
    keys.send(f"key {D} {S} {A} {W} {Z} {X} keydown {SHIFT} key {D} keyup {SHIFT}")
    assert "".join(conductor.attempt.commands) == "RDLUPHE"
    assert expand_prompt("{move} {use} {skill_1}", app.view.bindings) == prompt
    labels = [app.view.bindings.label(key_name(symbol)) for symbol in CHARACTER_KEYS.values()]
    assert all(map(covers, labels))
    app.type(key.ESCAPE)
    app.wait(0.5)
    quit_key = {"us": "Q", "fr": "A", "ru": "Й"}[layout]
    assert quit_key in [each.text for each in text_boxes_of(app.view.on_draw)]

    class TextScreen(Screen):
        def on_text(self, typed):
            text.append(typed)

    app.show(TextScreen(app.context))
    keys.send(f"key {W} {ONE}")
    assert "".join(text) == typed


def test_labels_follow_a_switch_between_two_installed_layouts(keys):
    from pyglet.libs.x11.xlib import _lib

    keys.set_layout("us,ru")
    labels, core_keyboard = [], 0x100
    for group in (1, 0):
        _lib.XkbLockGroup(keys.window._x_display, core_keyboard, group)
        labels.append(keys.window._keyboard.read_layout().label("W"))
    assert labels == ["Ц", "W"]


def test_the_number_pad_moves_with_num_lock_on_or_off_and_dodges_under_shift(app, keys):
    conductor = app.play(no_beat=True)
    keys.send(f"key {NUM_6} keydown {SHIFT} key {NUM_6} keyup {SHIFT} key {NUM_LOCK} " * 2)
    assert "".join(conductor.attempt.commands) == "RERE"


@pytest.mark.parametrize("interruption", ["shift", "layout", "focus", "pause"])
def test_no_key_sticks(app, keys, interruption):
    conductor = app.play(no_beat=True)
    keys.send(f"keydown {STOP}")
    if interruption == "layout":
        keys.set_layout("ru")
    during, after = {
        "shift": (f"keydown {SHIFT}", f"keyup {SHIFT}"),
        "focus": ("windowfocus 0", f"windowfocus --sync {app.window._window}"),
        "pause": ("key Escape", "key Escape"),
    }.get(interruption, ("", ""))
    keys.send(f"{during} keyup {STOP} {after}")
    beat = conductor.attempt.frame.beat
    app.wait(2)
    assert conductor.attempt.frame.beat == beat
    keys.send(f"key {STOP}")
    assert conductor.attempt.frame.beat == beat + 1


def test_a_direction_held_in_play_does_not_run_on_in_the_pause_menu(app):
    app.play()
    app.window.dispatch_event("on_key_press", key.DOWN, 0)
    app.type(key.ESCAPE, key.NUM_2)
    app.wait(0.5)
    assert app.view.menu_in_view().row == 1


def test_macos_releases_keys_with_cmd_and_may_send_a_key_without_a_name(app):
    screen, symbols = app.show(Screen(app.context)), []
    screen.press = lambda symbol, *_: symbols.append(symbol)
    for _ in range(2):
        screen.on_key_press(key.S, key.MOD_COMMAND)
        screen.on_key_release(key.LCOMMAND, 0)
    app.type(None)
    assert symbols == [key.S, key.S]


AZERTY = KeyLayout(
    {
        key.Q: Legend("a", "A"),
        key.W: Legend("z", "Z"),
        key.A: Legend("q", "Q"),
        key.Z: Legend("w", "W"),
        key.KEY_1: Legend("&", "1"),
        key.KEY_2: Legend("é", "2", 11),
        key.APOSTROPHE: Legend("ù", "%"),
    }
)


def test_keys_stored_by_their_print_stay_on_the_same_keys_through_a_rebinding(app, monkeypatch):
    monkeypatch.setattr(app.window._keyboard, "read_layout", lambda: AZERTY)
    monkeypatch.setattr(app.window, "_layout_read_at", -math.inf)
    monkeypatch.setattr(app.window, "_key_layout", AZERTY)
    screen = app.show(RebindingScreen(app.context, lambda: None))
    app.change(keys={"left": ["q"], "heal": ["&"], "bomb": ["Key 11"], "drop": ["ù"]})
    places = {"left": ["A"], "heal": ["1"], "bomb": ["2"], "drop": ["'"]}
    assert expand_prompt("{left} {heal} {bomb} {drop}", screen.bindings) == "Q 1 2 ù"
    app.type(key.ENTER, key.Q)
    settings, state = stored_settings(pytest.fail).value, InputState()
    assert settings.keys == places | {"up": ["Q", "W", "Num 8"]}
    for layout in (AZERTY, KeyLayout()):
        state.follow(settings, pytest.fail, layout)
        assert state.active.names[Control.LEFT] == ("A",)


def test_the_bindings_of_the_first_release_win_over_new_defaults(request):
    sample = request.config.rootpath / "tests/formats/0.1.0/home/settings.json"
    state = InputState()
    state.follow(PlayerSettings.model_validate(json.loads(sample.read_text())), pytest.fail)
    keys, buttons = (each.names for each in state.bindings.values())
    assert (keys[Control.UP], keys[Control.NEXT_ITEM]) == (("I",), ("V",))
    assert (buttons[Control.UP], buttons[Control.ITEM]) == (("Y",), ("R3",))


def test_windows_keys_go_by_their_scan_codes(monkeypatch):
    events, passed_on = [], []
    window = SimpleNamespace(
        _event_handlers={},
        _get_modifiers=lambda _: key.MOD_NUMLOCK,
        _event_key=lambda _, virtual, __: passed_on.append(virtual),
        dispatch_event=lambda *event: events.append(event),
    )
    keyboard = WindowsKeyboard(window)
    down, up, was_down, extended, vk_z, vk_up, vk_input_method = (
        256,
        257,
        1 << 30,
        1 << 24,
        90,
        38,
        229,
    )
    for message, virtual, scan_code, flags in [
        (down, vk_z, 17, 0),
        (down, vk_z, 17, was_down),
        (up, vk_input_method, 17, was_down),
        (down, vk_up, 72, 0),
        (down, vk_up, 72, extended),
    ]:
        window._event_handlers[message](message, virtual, scan_code << 16 | flags)
    assert events == [
        ("on_key_press", key.W, key.MOD_NUMLOCK),
        ("on_key_release", key.W, key.MOD_NUMLOCK),
        ("on_key_press", key.NUM_8, key.MOD_NUMLOCK | key.MOD_SHIFT),
    ]
    assert passed_on == [vk_up]

    def to_unicode(virtual, _scan_code, state, text, *_):
        text.value = {17: "zZ", 2: "&1", 26: "^¨"}.get(virtual, "  ")[bool(state[16])]
        return -1 if virtual == 26 else 1

    user32 = SimpleNamespace(MapVirtualKeyW=lambda code, _: code, ToUnicode=to_unicode)
    monkeypatch.setattr(system_keyboards, "_windows_library", lambda _: user32)
    assert list(map(keyboard.read_layout().label, "W1[K")) == ["Z", "1", "^", "K"]


def test_macos_keys_go_by_their_key_codes(monkeypatch):
    table = SimpleNamespace(keymap={36: key.RETURN, 49: key.SPACE})
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", table)
    keyboard = MacKeyboard(None)
    codes = (13, 0, 1, 2, 18, 47, 50, 36, 49)
    assert [key_name(table.keymap[code]) for code in codes] == [*"WASD1.`", "Enter", "Space"]
    assert set(CHARACTER_KEYS.values()) <= set(table.keymap.values())

    def translate(_table, code, _action, shift, _type, _options, _dead, _room, size, text):
        text[0], size.contents.value = ord("цЦ"[bool(shift)]), int(code == 13)

    keyboard._carbon = SimpleNamespace(
        TISCopyCurrentKeyboardLayoutInputSource=lambda: 1,
        TISGetInputSourceProperty=lambda *_: 2,
        CFDataGetBytePtr=lambda _: 3,
        CFRelease=lambda _: None,
        LMGetKbdType=lambda: 0,
        UCKeyTranslate=translate,
    )
    monkeypatch.setattr(system_keyboards, "_mac_constant", lambda *_: ctypes.c_void_p())
    assert list(map(keyboard.read_layout().label, "WA")) == ["Ц", "A"]
