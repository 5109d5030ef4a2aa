"""A private PulseAudio server gives real audio without a sound card, and can be recorded."""

import os
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

import numpy as np
import numpy.typing as npt

RATE = 44100
DEVICE = "Speakers"

_FRAME_BYTES = 4
_SINK_LATENCY_MS = 4
_TIMEOUT_SECONDS = 15.0


@dataclass
class SoundSystem:
    """These environment variables tell a process where to look for sound devices on Linux."""

    variables: dict[str, str]

    @property
    def env(self) -> dict[str, str]:
        """Returns the whole environment for a child process."""
        return {**os.environ, **self.variables}


class SoundServer(SoundSystem):
    """Runs PulseAudio with devices that play silently in real time. `env` sees no others."""

    def __init__(self, folder: Path, devices: Sequence[str]) -> None:
        self._address = folder / "socket"
        self._devices = devices
        super().__init__(_confine_to(self._address))
        self.start()

    def start(self) -> None:
        """Starts the server. It may be called again after `kill`."""
        folder = str(self._address.parent)
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1"),
            *("--use-pid-file=no", "--disable-shm=yes"),
        ]
        for device in self._devices:
            # Without rewinds, what the monitor has heard is never taken back.
            sink = f"sink_name={device} sink_properties=device.description={device} norewinds=1"
            command += ["-L", f"module-null-sink {sink} rate={RATE} format=s16le"]
        command += ["-L", f"module-native-protocol-unix socket={self._address} auth-anonymous=1"]
        env = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        }
        self.process = subprocess.Popen(
            command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            _wait_until_listening(self.process, self._address)
        except RuntimeError:
            self.kill()
            raise

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Recording:
    """A recording holds what the server has played. It grows until its `record` block ends."""

    def __init__(self) -> None:
        self._chunks: list[tuple[float, bytes]] = []

    @property
    def samples(self) -> npt.NDArray[np.float32]:
        """Returns a row of left and right for each frame at `RATE`. Full scale is 1."""
        data = b"".join(chunk for _, chunk in self._chunks)
        levels = np.frombuffer(data, "<i2", count=len(data) // _FRAME_BYTES * 2)
        return levels.reshape(-1, 2).astype(np.float32) / np.float32(32768)

    def frames_at(self, times: npt.NDArray[np.float64]) -> npt.NDArray[np.int64]:
        """Returns the frame playing at each `perf_counter` time. It needs two seconds of recording.

        The sink hands over each chunk its own latency before it has played it out. A chunk
        may arrive late but never early, so a line through the promptest of each second gives
        the sink's start and its true rate, which is some parts in 10,000 off `RATE`.
        """
        arrived_at, sizes = np.array([(at, len(chunk)) for at, chunk in self._chunks]).T
        end_frames = np.cumsum(sizes) / _FRAME_BYTES
        ended_at = arrived_at + _SINK_LATENCY_MS / 1000
        delays = ended_at - end_frames / RATE
        seconds = np.array_split(np.arange(len(sizes)), round(end_frames[-1] / RATE))
        promptest = [chunks[delays[chunks].argmin()] for chunks in seconds]
        line = np.polynomial.Polynomial.fit(ended_at[promptest], end_frames[promptest], deg=1)
        return np.asarray(np.rint(line(times)), np.int64)

    def read_from(self, pipe: IO[bytes], started: threading.Event) -> None:
        while chunk := pipe.read(1 << 16):
            self._chunks.append((time.perf_counter(), chunk))
            started.set()


@contextmanager
def no_sound_device() -> Iterator[SoundSystem]:
    """Hides the machine's own devices and servers."""
    with tempfile.TemporaryDirectory() as name:
        yield SoundSystem(_confine_to(Path(name, "socket")))


@contextmanager
def sound_server(devices: Sequence[str] = (DEVICE,)) -> Iterator[SoundServer]:
    """Runs a private sound server for the block. The first device is the default."""
    with tempfile.TemporaryDirectory() as name:
        server = SoundServer(Path(name), devices)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def record(server: SoundServer, device: str = DEVICE) -> Iterator[Recording]:
    """Records all that `server` plays from the start of the block to its end."""
    command = [
        *("parec", f"--device={device}.monitor", "--format=s16le", "--channels=2"),
        *(f"--rate={RATE}", f"--latency-msec={_SINK_LATENCY_MS}"),
    ]
    recording = Recording()
    started = threading.Event()
    with _child_process(command, server.env) as process:
        pipe = cast(IO[bytes], process.stdout)
        reader = threading.Thread(target=recording.read_from, args=(pipe, started))
        reader.start()
        try:
            if not started.wait(_TIMEOUT_SECONDS):
                raise RuntimeError("parec recorded nothing")
            yield recording
        finally:
            process.kill()
            reader.join()


def _confine_to(address: Path) -> dict[str, str]:
    """Returns variables under which every sound library is led to the socket at `address`."""
    alsa_config = address.with_name("asound.conf")
    alsa_config.write_text(f'pcm.!default {{ type pulse server "unix:{address}" }}\n')
    return {
        "ALSA_CONFIG_PATH": str(alsa_config),
        "PULSE_SERVER": f"unix:{address}",
        "PULSE_COOKIE": str(address.with_name("cookie")),
        # PortAudio and miniaudio both look for JACK too.
        "JACK_NO_START_SERVER": "1",
        "JACK_DEFAULT_SERVER": "none",
    }


@contextmanager
def _child_process(command: list[str], env: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=env, bufsize=0, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _wait_until_listening(server: subprocess.Popen[bytes], address: Path) -> None:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(address)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("the private PulseAudio server did not start")
