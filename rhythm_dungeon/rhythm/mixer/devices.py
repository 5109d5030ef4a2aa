"""The devices that each library can see. A name is all that the game knows of one."""

from contextlib import suppress
from typing import Any

import miniaudio

from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE

# The null backend always opens, and would pass for a device.
BACKENDS = [backend for backend in miniaudio.Backend if backend != miniaudio.Backend.NULL]

_MME_LETTERS = 31
"""Windows' oldest interface, which PortAudio prefers, cuts a name short here."""


def device_names(try_pyaudio: bool) -> tuple[str, ...]:
    """miniaudio's come first, as they are the names that the system's own settings show."""
    names = list(miniaudio_devices())
    if try_pyaudio:
        with suppress(ImportError, OSError):
            import pyaudio  # optional, because outside Windows it needs a compiler

            own = pyaudio_devices(pyaudio.PyAudio())
            names += [short for short in own if not any(is_called(n, short) for n in names)]
    return tuple(name for name in names if name != DEFAULT_DEVICE)


def is_called(name: str, pyaudio_name: str) -> bool:
    return pyaudio_name in (name, name[:_MME_LETTERS])


def pyaudio_devices(audio: Any) -> dict[str, int]:
    """Of one host API, as each lists the same devices again."""
    host = audio.get_default_host_api_info()
    devices = (
        audio.get_device_info_by_host_api_device_index(host["index"], index)
        for index in range(host["deviceCount"])
    )
    return {device["name"]: device["index"] for device in devices if device["maxOutputChannels"]}


def miniaudio_devices() -> dict[str, Any]:
    with suppress(miniaudio.MiniaudioError, UnicodeDecodeError):
        return {each["name"]: each["id"] for each in miniaudio.Devices(BACKENDS).get_playbacks()}
    return {}


def default_name() -> str:
    """Which device the default really is, so that headphones get a calibration of their own."""
    ffi = miniaudio.ffi
    # The package's own listing leaves out the flag that says so.
    with suppress(miniaudio.MiniaudioError):
        devices = miniaudio.Devices(BACKENDS)
        found, count = ffi.new("ma_device_info**"), ffi.new("ma_uint32*")
        miniaudio.lib.ma_context_get_devices(devices._context, found, count, ffi.NULL, ffi.NULL)
        for device in (found[0][index] for index in range(count[0])):
            if device.isDefault:
                return str(ffi.string(device.name).decode(errors="replace"))
    return DEFAULT_DEVICE
