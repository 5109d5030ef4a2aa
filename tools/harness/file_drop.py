"""Drops a file on an X window as a file manager does, by the XDND protocol."""

import ctypes
import time
from pathlib import Path
from typing import Any

_VERSION = 5
_TIMEOUT_SECONDS = 10.0
_ATOM_TYPE = 4


def drop(display_name: str, target: int, path: Path, other_formats: int = 0) -> None:
    """Drops a file on the window `target`, offering `other_formats` decoy formats first.

    With more than two of those, the formats no longer fit in the first message.
    """
    from pyglet.libs.x11 import xlib as bindings  # It loads libX11, which only Linux has.

    xlib: Any = bindings
    display = xlib.XOpenDisplay(display_name.encode())

    def atom(name: str) -> int:
        return int(xlib.XInternAtom(display, name.encode(), False))

    def put(window: int, name: int, kind: int, bits: int, data: Any) -> None:
        pointer = ctypes.cast(data, ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(display, window, name, kind, bits, 0, pointer, len(data))

    def tell(message: str, *words: int) -> None:
        event = xlib.XEvent()
        client = event.xclient
        client.type, client.window, client.format = xlib.ClientMessage, target, 32
        client.message_type = atom(message)
        client.data.l[: len(words) + 1] = [source, *words]
        xlib.XSendEvent(display, target, False, 0, ctypes.byref(event))

    try:
        root = xlib.XDefaultRootWindow(display)
        source = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)
        formats = [*(atom(f"text/other-{n}") for n in range(other_formats)), atom("text/uri-list")]
        put(source, atom("XdndTypeList"), _ATOM_TYPE, 32, (ctypes.c_ulong * len(formats))(*formats))
        xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
        tell("XdndEnter", _VERSION << 24 | (len(formats) > 3), *formats[:3])
        tell("XdndPosition", 0, 100 << 16 | 100, 0, atom("XdndActionCopy"))
        tell("XdndDrop")
        request = _selection_request(xlib, display)
        uris = f"{path.absolute().as_uri()}\r\n".encode()
        put(request.requestor, request.property, request.target, 8, uris)
        answer = xlib.XEvent()
        answer.xselection.type = xlib.SelectionNotify
        for field in ("requestor", "selection", "target", "property", "time"):
            setattr(answer.xselection, field, getattr(request, field))
        xlib.XSendEvent(display, request.requestor, False, 0, ctypes.byref(answer))
    finally:
        xlib.XCloseDisplay(display)


def _selection_request(xlib: Any, display: Any) -> Any:
    event, deadline = xlib.XEvent(), time.monotonic() + _TIMEOUT_SECONDS
    while not xlib.XCheckTypedEvent(display, xlib.SelectionRequest, ctypes.byref(event)):
        if time.monotonic() > deadline:
            raise RuntimeError("the window did not take the drop")
        time.sleep(0.01)
    return event.xselectionrequest
