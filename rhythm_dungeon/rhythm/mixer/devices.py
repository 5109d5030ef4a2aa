"""Sound devices are listed and opened through PyAudio, or else through miniaudio.

The game knows a device only by its name.
"""

import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

import miniaudio

from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.rhythm.mixer.mixer import Mixer

# The null backend always opens, and would pass for a device.
BACKENDS = [backend for backend in miniaudio.Backend if backend != miniaudio.Backend.NULL]

_MME_LETTERS = 31
"""Windows' oldest interface, which PortAudio prefers, cuts a name short here."""


# 1,024 frames at 44.1 kHz. With half as many, a busy machine lets the device run dry.
_BLOCK_SECONDS = 1024 / 44100
_MINIAUDIO_BLOCKS = 3


@dataclass(frozen=True)
class OutputDevice:
    """Describes an open sound device, and the library that plays on it."""

    name: str
    device: str
    latency_seconds: float
    """This is the time from a punctual callback until the first of its frames is heard."""
    stream: object
    """The library's stream plays for as long as this reference keeps it alive."""


def device_names(try_pyaudio: bool) -> tuple[str, ...]:
    """Returns the devices' names. miniaudio's come first, as the system's settings show those."""
    names = list(_miniaudio_devices())
    if try_pyaudio:
        with suppress(ImportError, OSError):
            import pyaudio  # optional, because outside Windows it needs a compiler

            own = _pyaudio_devices(pyaudio.PyAudio())
            names += [short for short in own if not any(is_same_device(n, short) for n in names)]
    return tuple(name for name in names if name != DEFAULT_DEVICE)


def is_same_device(name: str, pyaudio_name: str) -> bool:
    """Says whether PyAudio's name, which Windows may have cut short, means the same device."""
    return pyaudio_name in (name, name[:_MME_LETTERS])


def _pyaudio_devices(audio: Any) -> dict[str, int]:
    """Returns PyAudio's output devices by name, from one host API, as each lists the same ones."""
    host = audio.get_default_host_api_info()
    devices = (
        audio.get_device_info_by_host_api_device_index(host["index"], index)
        for index in range(host["deviceCount"])
    )
    return {device["name"]: device["index"] for device in devices if device["maxOutputChannels"]}


def _miniaudio_devices() -> dict[str, Any]:
    with suppress(miniaudio.MiniaudioError, UnicodeDecodeError):
        return {each["name"]: each["id"] for each in miniaudio.Devices(BACKENDS).get_playbacks()}
    return {}


def _default_device_name() -> str:
    """Returns the real name of the default device, so that headphones get their own calibration."""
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


def open_output(mixer: Mixer, device: str | None, try_pyaudio: bool) -> OutputDevice | None:
    """Starts playing `mixer` on that device or the default. Returns None if it cannot be opened."""
    if try_pyaudio:
        with suppress(ImportError, OSError, LookupError):
            return _open_pyaudio(mixer, device)
    with suppress(miniaudio.MiniaudioError, LookupError):
        return _open_miniaudio(mixer, device)
    return None


def _open_pyaudio(mixer: Mixer, device: str | None) -> OutputDevice:
    import pyaudio  # optional, because outside Windows it needs a compiler

    def callback(_input: None, frames: int, _times: object, status: int) -> tuple[bytes, int]:
        # PortAudio's own time stamps are zero on some hosts, so they go unused.
        block = mixer.fill(frames, time.perf_counter(), bool(status & pyaudio.paOutputUnderflow))
        return block.tobytes(), pyaudio.paContinue

    audio, index = pyaudio.PyAudio(), None
    with ExitStack() as on_failure:
        # PortAudio looks for devices only as it starts, so the next try needs it stopped.
        on_failure.callback(audio.terminate)
        if device is not None:
            known = _pyaudio_devices(audio)
            index = known[next((n for n in known if is_same_device(device, n)), device)]
        stream = audio.open(
            rate=mixer.rate,
            channels=2,
            format=pyaudio.paFloat32,
            output=True,
            output_device_index=index,
            frames_per_buffer=round(_BLOCK_SECONDS * mixer.rate),
            stream_callback=callback,
        )
        on_failure.pop_all()
    return OutputDevice(
        "PyAudio", device or _default_device_name(), stream.get_output_latency(), stream
    )


def _open_miniaudio(mixer: Mixer, device: str | None) -> OutputDevice:
    def blocks() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            # miniaudio keeps underruns to itself; the clock's short memory gets over them.
            frames = yield mixer.fill(frames, time.perf_counter(), underrun=False).tobytes()

    block_milliseconds = round(_BLOCK_SECONDS * 1000)
    device_id = None if device is None else _miniaudio_devices()[device]
    stream = miniaudio.PlaybackDevice(
        output_format=miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=mixer.rate,
        buffersize_msec=block_milliseconds,
        device_id=device_id,
        callback_periods=_MINIAUDIO_BLOCKS,
        backends=BACKENDS,
        app_name="Rhythm Dungeon",
    )
    source = blocks()
    next(source)
    stream.start(source)
    # It reports no latency either, so this counts the blocks queued ahead of the one in hand.
    # PulseAudio was measured to hold just one, however many are asked for.
    queued_blocks = 1 if stream.backend == "PulseAudio" else _MINIAUDIO_BLOCKS - 1
    latency_seconds = queued_blocks * block_milliseconds / 1000
    return OutputDevice("miniaudio", device or _default_device_name(), latency_seconds, stream)
