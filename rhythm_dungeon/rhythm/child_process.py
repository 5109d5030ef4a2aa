"""A child process does work that the window must not wait for, and talks to it through pipes."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Protocol, cast


def write_message(pipe: IO[bytes], message: object) -> None:
    # Pickle is safe here: both ends of the pipe are this program.
    pipe.write(pickle.dumps(message))
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Yields each message in turn until the other end goes away, even in mid-message."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def connect_to_parent() -> tuple[Iterator[Any], IO[bytes]]:
    """Sets up a child process, first of all. Returns the game's messages and a pipe for reports."""
    # Ctrl-C reaches both processes. What it means is for the game to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return read_messages(_detach_stream(0, "rb")), _detach_stream(1, "wb")


def _detach_stream(descriptor: int, mode: str) -> IO[bytes]:
    """Moves a standard stream to where no audio library can print into it or wait on it."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe


class ProcessLink(Protocol):
    """This is the game's end of the pipes to a child process. No call on it blocks."""

    @property
    def running(self) -> bool:
        """Says whether the process still runs. Once it does not, its last report has arrived."""

    @property
    def report(self) -> object:
        """Returns the newest report from the process, or None."""

    def send(self, message: object) -> None:
        """Queues a message for the process, or does nothing if it has gone."""

    def close(self) -> None:
        """Ends the process, even if it is stuck."""


class ChildProcess:
    """Runs `python -m module`. A thread serves each pipe, so the game waits on neither."""

    def __init__(self, module: str, first_message: object) -> None:
        self.running = True
        self.report: object = None
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put(first_message)
        self._process = subprocess.Popen(
            # -P keeps the current directory, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # ALSA and JACK complain there about every device that they fail to find.
            stderr=subprocess.DEVNULL,
            env=_environment_with_this_package(),
        )
        self._reader = threading.Thread(target=self._read_reports, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write_messages, daemon=True).start()

    def send(self, message: object) -> None:
        if self.running:
            self._outbox.put(message)

    def wait(self, timeout_seconds: float) -> None:
        """Blocks until the process ends or the time is up. Use it only before there is a window."""
        self._reader.join(timeout_seconds)

    def close(self) -> None:
        self.running = False
        self._outbox.put(None)
        # It has nothing to save, and one that is stuck would not notice its input closing.
        self._process.kill()

    def _write_messages(self) -> None:
        # A broken pipe means a dead child, which the other thread notices too.
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while (message := self._outbox.get()) is not None:
                write_message(pipe, message)

    def _read_reports(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            for report in read_messages(pipe):
                self.report = report
        self.close()
        self._process.wait()


def _environment_with_this_package() -> dict[str, str]:
    """Lets the child import the package from where the game did, even if it is not installed."""
    folders = [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
