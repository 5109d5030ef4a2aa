"""The libraries that can reach a sound device, in order of preference."""

import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import miniaudio

from rhythm_dungeon.rhythm.mixer import devices
from rhythm_dungeon.rhythm.mixer.mixer import Mixer

# 1,024 frames at 44.1 kHz. With half as many, a busy machine lets the device run dry.
_BLOCK_SECONDS = 1024 / 44100
_MINIAUDIO_BLOCKS = 3


@dataclass(frozen=True)
class Output:
    name: str
    device: str
    latency_seconds: float
    """From a punctual callback until the first of its frames is heard."""
    stream: object
    """Plays for as long as it is referred to."""


def open_output(mixer: Mixer, device: str | None, try_pyaudio: bool) -> Output | None:
    """Start playing `mixer` on that device, or on the default. None if it cannot be opened."""
    if try_pyaudio:
        with suppress(ImportError, OSError, LookupError):
            return _open_pyaudio(mixer, device)
    with suppress(miniaudio.MiniaudioError, LookupError):
        return _open_miniaudio(mixer, device)
    return None


def _open_pyaudio(mixer: Mixer, device: str | None) -> Output:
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
            known = devices.pyaudio_devices(audio)
            index = known[next((n for n in known if devices.is_called(device, n)), device)]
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
    return Output("PyAudio", device or devices.default_name(), stream.get_output_latency(), stream)


def _open_miniaudio(mixer: Mixer, device: str | None) -> Output:
    def blocks() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            # miniaudio keeps underruns to itself; the clock's short memory gets over them.
            frames = yield mixer.fill(frames, time.perf_counter(), underrun=False).tobytes()

    block_milliseconds = round(_BLOCK_SECONDS * 1000)
    device_id = None if device is None else devices.miniaudio_devices()[device]
    stream = miniaudio.PlaybackDevice(
        output_format=miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=mixer.rate,
        buffersize_msec=block_milliseconds,
        device_id=device_id,
        callback_periods=_MINIAUDIO_BLOCKS,
        backends=devices.BACKENDS,
        app_name="Rhythm Dungeon",
    )
    source = blocks()
    next(source)
    stream.start(source)
    # It reports no latency either, so this counts the blocks queued ahead of the one in hand.
    # PulseAudio was measured to hold just one, however many are asked for.
    queued_blocks = 1 if stream.backend == "PulseAudio" else _MINIAUDIO_BLOCKS - 1
    latency_seconds = queued_blocks * block_milliseconds / 1000
    return Output("miniaudio", device or devices.default_name(), latency_seconds, stream)
