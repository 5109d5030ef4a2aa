"""These classes make pyglet report keys by their place, and read each system's keyboard layout.

pyglet names a key for the character that it types, and has no public scan codes. So each class
changes one private step of pyglet's window for its system. Typed text is left alone.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import pyglet
from arcade import key

from rhythm_dungeon.ui.input.key_layout import CHARACTER_KEYS, PLACES, US_LAYOUT, KeyLayout, Legend


class SystemKeyboard:
    """This base class is the keyboard of a window without a display, which has nothing to do."""

    def __init__(self, window: Any) -> None:
        self._window = window

    def read_layout(self) -> KeyLayout:
        return US_LAYOUT

    def forget_held_keys(self) -> None:
        """Handles the loss of the focus, after which the window is told of no releases."""

    def allow_input_method(self, allowed: bool) -> None:
        """Lets an input method, as for Chinese, take the letter keys, or keeps it from them."""


def open_keyboard(window: Any) -> SystemKeyboard:
    """Makes a window report keys by their place, and returns its keyboard."""
    if pyglet.options.headless:
        return SystemKeyboard(window)
    return {"win32": WindowsKeyboard, "darwin": MacKeyboard}.get(sys.platform, X11Keyboard)(window)


_X11_CODE_OFFSET = 8
_X11_GROUP_MASK = 0x6000
"""These bits of the modifier state say which of the player's layouts is in use."""
_X11_FIRST_FUNCTION_KEY = 0xFF00
_X11_DEAD_KEYS = {0xFE50: "`", 0xFE51: "\xb4", 0xFE52: "^", 0xFE53: "~", 0xFE57: "\xa8"}
"""A dead key types nothing by itself, but has its accent printed on it."""


class X11Keyboard(SystemKeyboard):
    """On X11 a key code is the PC scan code plus 8."""

    def __init__(self, window: Any) -> None:
        from pyglet.libs.x11 import xlib

        super().__init__(window)
        self._xlib: Any = xlib
        window._event_text_symbol = partial(self._text_and_place, window._event_text_symbol)

    def read_layout(self) -> KeyLayout:
        window, xlib, state = self._window, self._xlib, ctypes.c_uint()
        unused = (xlib.Window(), xlib.Window(), *(ctypes.c_int() for _ in range(4)))
        xlib.XQueryPointer(window._x_display, window._window, *unused, state)
        group, legends = state.value & _X11_GROUP_MASK, {}
        for scan_code, symbol in CHARACTER_KEYS.items():
            code = scan_code + _X11_CODE_OFFSET
            plain, shifted = self._typed(code, group), self._typed(code, group | xlib.ShiftMask)
            legends[symbol] = Legend(plain, shifted, code)
        return KeyLayout(legends)

    def forget_held_keys(self) -> None:
        # pyglet would take the next press of any such key for a repeat, and drop it.
        self._window.pressed_keys.clear()

    def _text_and_place(
        self, look_up: Callable[[Any], tuple[str | None, int]], event: Any
    ) -> tuple[str | None, int]:
        """Returns an event's text, and a symbol that no modifier or layout changes."""
        (text, symbol), code = look_up(event), event.xkey.keycode
        if not code:  # An input method made the event up.
            return text, symbol
        if place := PLACES.get(code - _X11_CODE_OFFSET):
            return text, place
        # The other keys keep the desktop's own changes, such as Caps Lock for Esc.
        plain = self._xlib.XKeycodeToKeysym(self._window._x_display, code, 0)
        named = plain == key.SPACE or _X11_FIRST_FUNCTION_KEY <= plain <= key.DELETE
        return text, plain if named else pyglet.window.key.user_key(code)

    def _typed(self, code: int, state: int) -> str:
        window, xlib = self._window, self._xlib
        event = xlib.XKeyEvent(
            type=xlib.KeyPress, display=window._x_display, keycode=code, state=state
        )
        text, keysym = ctypes.create_string_buffer(16), xlib.KeySym()
        size = xlib.Xutf8LookupString(window._x_ic, event, text, len(text), keysym, ctypes.c_int())
        return _X11_DEAD_KEYS.get(keysym.value) or text.raw[:size].decode(errors="ignore")


_WM_KEY_DOWNS, _WM_KEY_UPS = (0x100, 0x104), (0x101, 0x105)
_EXTENDED_BIT, _WAS_DOWN_BIT = 1 << 24, 1 << 30
_VK_SHIFT = 0x10
_VK_NAVIGATION = {0x0C, *range(0x21, 0x29), 0x2D, 0x2E}
"""These are the virtual keys that the number pad sends without Num Lock, or under Shift."""
_MAPVK_VSC_TO_VK = 1
_KEEP_KEYBOARD_STATE = 4
_IACE_DEFAULT = 0x10


class WindowsKeyboard(SystemKeyboard):
    """On Windows a key's message holds its PC scan code."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        for message in (*_WM_KEY_DOWNS, *_WM_KEY_UPS):
            window._event_handlers[message] = self._on_key_message

    def read_layout(self) -> KeyLayout:
        legends = {}
        for scan_code, symbol in CHARACTER_KEYS.items():
            virtual = self._user32.MapVirtualKeyW(scan_code, _MAPVK_VSC_TO_VK)
            plain, shifted = (self._typed(virtual, scan_code, shift) for shift in (False, True))
            legends[symbol] = Legend(plain, shifted, virtual)
        return KeyLayout(legends)

    def allow_input_method(self, allowed: bool) -> None:
        handle, flags = ctypes.c_void_p(self._window._hwnd), _IACE_DEFAULT if allowed else 0
        _windows_library("imm32").ImmAssociateContextEx(handle, None, flags)

    @cached_property
    def _user32(self) -> Any:
        return _windows_library("user32")

    def _on_key_message(self, message: int, virtual: int, details: int) -> int | None:
        window = self._window
        # The arrows share the number pad's scan codes, and differ only in the extended bit.
        symbol = None if details & _EXTENDED_BIT else PLACES.get(details >> 16 & 0xFF)
        if symbol is None:
            result: int | None = window._event_key(message, virtual, details)
            return result
        modifiers = window._get_modifiers(details)
        if modifiers & key.MOD_NUMLOCK and virtual in _VK_NAVIGATION:
            modifiers |= key.MOD_SHIFT  # Windows hides the Shift that undoes Num Lock.
        if message in _WM_KEY_UPS:
            window.dispatch_event("on_key_release", symbol, modifiers)
        elif not details & _WAS_DOWN_BIT:
            window.dispatch_event("on_key_press", symbol, modifiers)
        return None

    def _typed(self, virtual: int, scan_code: int, shift: bool) -> str:
        keys, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
        keys[_VK_SHIFT] = 0x80 if shift else 0
        size = self._user32.ToUnicode(
            virtual, scan_code, keys, text, len(text), _KEEP_KEYBOARD_STATE
        )
        return text.value[: abs(size)][-1:]  # A dead key gives its accent, and a size of -1.


def _windows_library(name: str) -> Any:
    return getattr(ctypes, "WinDLL")(name)  # noqa: B009  Only Windows has it, as mypy knows.


_MAC_KEYS = {
    code: ord(character)
    for code, character in enumerate("asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")
    if character != " "
}
"""This maps macOS's key codes to the symbols of their places. It leaves out Return, Tab, Space."""
_MAC_ACTION_DISPLAY, _MAC_SHIFT, _MAC_NO_DEAD_KEYS = 3, 2, 1


class MacKeyboard(SystemKeyboard):
    """On macOS a key code is a place already, but pyglet's table leaves the characters out."""

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        # The Cocoa window has imported the table, which cannot be imported on other systems.
        sys.modules["pyglet.libs.darwin.quartzkey"].keymap.update(_MAC_KEYS)

    def read_layout(self) -> KeyLayout:
        carbon = self._carbon
        source = carbon.TISCopyCurrentKeyboardLayoutInputSource()
        if not source:
            return US_LAYOUT
        name = _mac_constant(carbon, "kTISPropertyUnicodeKeyLayoutData")
        legends = {}
        if data := carbon.TISGetInputSourceProperty(ctypes.c_void_p(source), name):
            table = ctypes.c_void_p(carbon.CFDataGetBytePtr(ctypes.c_void_p(data)))
            for code, symbol in _MAC_KEYS.items():
                plain, shifted = self._typed(table, code, 0), self._typed(table, code, _MAC_SHIFT)
                legends[symbol] = Legend(plain, shifted)
        carbon.CFRelease(ctypes.c_void_p(source))
        return KeyLayout(legends)

    @cached_property
    def _carbon(self) -> Any:
        carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
        carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
        carbon.TISGetInputSourceProperty.restype = ctypes.c_void_p
        carbon.CFDataGetBytePtr.restype = ctypes.c_void_p
        carbon.LMGetKbdType.restype = ctypes.c_uint8
        return carbon

    def _typed(self, table: ctypes.c_void_p, code: int, modifiers: int) -> str:
        size, text = ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
        self._carbon.UCKeyTranslate(
            *(table, code, _MAC_ACTION_DISPLAY, modifiers, self._carbon.LMGetKbdType()),
            *(_MAC_NO_DEAD_KEYS, ctypes.pointer(ctypes.c_uint32())),
            *(ctypes.c_ulong(len(text)), ctypes.pointer(size), text),
        )
        return "".join(map(chr, text[: size.value]))


def _mac_constant(library: ctypes.CDLL, name: str) -> ctypes.c_void_p:
    return ctypes.c_void_p.in_dll(library, name)
