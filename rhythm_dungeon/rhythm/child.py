"""The game's end of the pipes to a process that does what the window must not wait for."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Protocol, cast

from rhythm_dungeon.rhythm.pipes import read_messages, write_message


class Link(Protocol):
    """No call blocks."""

    @property
    def running(self) -> bool:
        """False once the process has ended or been closed. Its last report is in by then."""

    @property
    def report(self) -> object:
        """The newest one, or None."""

    def send(self, message: object) -> None:
        """Does nothing once the process is gone."""

    def close(self) -> None:
        """End the process, even if it is stuck."""


class Child:
    """A link to `python -m module`. A thread serves each pipe, so the game waits on neither."""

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
        """Until it ends. For use before there is a window."""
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
