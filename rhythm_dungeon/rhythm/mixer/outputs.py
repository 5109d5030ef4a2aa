"""The libraries that can reach a sound device, in order of preference."""

import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass

import miniaudio

from rhythm_dungeon.rhythm.mixer.mixer import Mixer

# 1,024 frames at 44.1 kHz. With half as many, a busy machine lets the device run dry.
_BLOCK_SECONDS = 1024 / 44100
_MINIAUDIO_BLOCKS = 3


@dataclass(frozen=True)
class Output:
    name: str
    latency_seconds: float
    """From a punctual callback until the first of its frames is heard."""
    device: object
    """Plays for as long as it is referred to."""


def open_output(mixer: Mixer, try_pyaudio: bool) -> Output | None:
    """Start playing `mixer` on the default device. None if there is no such thing."""
    if try_pyaudio:
        with suppress(ImportError, OSError):
            return _open_pyaudio(mixer)
    with suppress(miniaudio.MiniaudioError):
        return _open_miniaudio(mixer)
    return None


def _open_pyaudio(mixer: Mixer) -> Output:
    import pyaudio  # optional, because outside Windows it needs a compiler

    def callback(_input: None, frames: int, _times: object, status: int) -> tuple[bytes, int]:
        # PortAudio's own time stamps are zero on some hosts, so they go unused.
        block = mixer.fill(frames, time.perf_counter(), bool(status & pyaudio.paOutputUnderflow))
        return block.tobytes(), pyaudio.paContinue

    stream = pyaudio.PyAudio().open(
        rate=mixer.rate,
        channels=2,
        format=pyaudio.paFloat32,
        output=True,
        frames_per_buffer=round(_BLOCK_SECONDS * mixer.rate),
        stream_callback=callback,
    )
    return Output("PyAudio", stream.get_output_latency(), stream)


def _open_miniaudio(mixer: Mixer) -> Output:
    def blocks() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            # miniaudio keeps underruns to itself; the clock's short memory gets over them.
            frames = yield mixer.fill(frames, time.perf_counter(), underrun=False).tobytes()

    block_milliseconds = round(_BLOCK_SECONDS * 1000)
    device = miniaudio.PlaybackDevice(
        output_format=miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=mixer.rate,
        buffersize_msec=block_milliseconds,
        callback_periods=_MINIAUDIO_BLOCKS,
        # The null backend always opens, and would pass for a device.
        backends=[backend for backend in miniaudio.Backend if backend != miniaudio.Backend.NULL],
        app_name="Rhythm Dungeon",
    )
    source = blocks()
    next(source)
    device.start(source)
    # It reports no latency either, so this counts the blocks queued ahead of the one in hand.
    # PulseAudio was measured to hold just one, however many are asked for.
    queued_blocks = 1 if device.backend == "PulseAudio" else _MINIAUDIO_BLOCKS - 1
    return Output("miniaudio", queued_blocks * block_milliseconds / 1000, device)
