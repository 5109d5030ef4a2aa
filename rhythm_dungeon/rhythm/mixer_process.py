"""The game's end of the pipes to the mixer."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Protocol, cast

from rhythm_dungeon.rhythm.mixer.messages import (
    Command,
    Load,
    Report,
    read_messages,
    write_message,
)

_EXIT_TIMEOUT_SECONDS = 0.25


class MixerLink(Protocol):
    @property
    def running(self) -> bool:
        """False once the mixer has died or been closed."""

    @property
    def report(self) -> Report | None:
        """The newest one."""

    def send(self, command: Command) -> None:
        """Never blocks, and does nothing once the mixer is gone."""

    def close(self) -> None:
        """End the mixer, even if it is stuck."""


class MixerProcess:
    """A link to a child process. A thread serves each pipe, so that the game waits on neither."""

    def __init__(self, load: Load) -> None:
        self.running = True
        self.report: Report | None = None
        self._answered = threading.Event()
        self._outbox: SimpleQueue[Load | Command | None] = SimpleQueue()
        self._outbox.put(load)
        self._process = subprocess.Popen(
            # -P keeps the current directory, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", "rhythm_dungeon.rhythm.mixer"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # ALSA and JACK complain there about every device that they fail to find.
            stderr=subprocess.DEVNULL,
            env=_environment_with_this_package(),
        )
        threading.Thread(target=self._write_commands, daemon=True).start()
        threading.Thread(target=self._read_reports, daemon=True).start()

    def first_report(self, timeout_seconds: float) -> Report | None:
        """Wait for the mixer to speak. None if it dies first, or takes too long."""
        self._answered.wait(timeout_seconds)
        return self.report

    def send(self, command: Command) -> None:
        if self.running:
            self._outbox.put(command)

    def close(self) -> None:
        self.running = False
        self._outbox.put(None)
        # It has nothing to save, and one that is stuck would not notice its input closing.
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_TIMEOUT_SECONDS)

    def _write_commands(self) -> None:
        # A broken pipe means a dead mixer, which the other thread notices too.
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while (message := self._outbox.get()) is not None:
                write_message(pipe, message)

    def _read_reports(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            for report in read_messages(pipe):
                self.report = report
                self._answered.set()
        self.close()
        self._answered.set()


def _environment_with_this_package() -> dict[str, str]:
    """Lets the mixer import the package from where the game did, even if it is not installed."""
    folders = [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
