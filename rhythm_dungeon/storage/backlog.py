"""The backlog writes the player's files, at once or in the background, and retries failures."""

import atexit
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock, RLock, Thread
from time import monotonic

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.errors import InputError, printable

_ReportError = Callable[[str], None]

_RETRY_SECONDS = (1, 2, 4, 8)
"""These are the pauses after each failure in a row. The last one repeats."""
_POLL_SECONDS = 0.25


@dataclass
class _Job:
    """Holds one pending write, and when to try it next."""

    write: Callable[[], None]
    report_error: _ReportError
    failures: int = 0
    due: float = 0


class Backlog:
    """Holds the latest unfinished write of each file. A write fails by raising InputError."""

    def __init__(self) -> None:
        self.write_lock = RLock()
        """Whoever holds this lock knows that no write is under way on another thread."""
        self._jobs: dict[Path, _Job] = {}
        self._jobs_lock = Lock()
        self._wake = Event()
        self._thread: Thread | None = None

    @property
    def waiting(self) -> list[Path]:
        with self._jobs_lock:
            return list(self._jobs)

    def write_now(self, path: Path, write: Callable[[], None], report_error: _ReportError) -> bool:
        """Writes a file, and returns whether it could.

        A failure is reported, and retried in the background.
        """
        with self.write_lock:
            with self._jobs_lock:
                self._jobs[path] = _Job(write, report_error)
            return self._try_write(path)

    def write_soon(self, path: Path, write: Callable[[], None], report_error: _ReportError) -> None:
        """Writes a file in the background. Only the first failure in a row is reported."""
        with self._jobs_lock:
            earlier = self._jobs.get(path)
            self._jobs[path] = _Job(write, report_error, earlier.failures if earlier else 0)
        self._wake_thread()

    def cancel(self, path: Path) -> None:
        """Drops a file's pending write, and waits for any write that is under way."""
        with self.write_lock, self._jobs_lock:
            self._jobs.pop(path, None)

    def flush(self) -> bool:
        """Tries every pending write, due or not. Returns whether none is left."""
        with self.write_lock:
            for path in self.waiting:
                self._try_write(path)
            return not self.waiting

    def retry_due(self, now: float) -> None:
        for path in self.waiting:
            with self.write_lock:
                if (job := self._jobs.get(path)) and job.due <= now:
                    self._try_write(path)

    def close(self) -> None:
        """Tries every write a last time.

        It keeps the lock, so that Python never ends in mid-write.
        """
        self.write_lock.acquire()
        self.flush()
        for path in self.waiting:
            print(printable(f"{display_path(path)}: is left as it was"), file=sys.stderr)

    def _try_write(self, path: Path) -> bool:
        job = self._jobs.get(path)
        if job is None:
            return True
        try:
            job.write()
        except InputError as error:
            job.due = monotonic() + _RETRY_SECONDS[min(job.failures, len(_RETRY_SECONDS) - 1)]
            job.failures += 1
            self._wake_thread()
            if job.failures == 1:
                with suppress(OSError):  # The terminal may have been closed.
                    job.report_error(str(error))
            return False
        with self._jobs_lock:
            if self._jobs.get(path) is job:
                del self._jobs[path]
        return True

    def _wake_thread(self) -> None:
        self._wake.set()
        with self._jobs_lock, suppress(RuntimeError):  # No thread starts once Python is ending.
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._work, name="backlog", daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            self._wake.wait(_POLL_SECONDS if self._jobs else None)
            self._wake.clear()
            self.retry_due(monotonic())


BACKLOG = Backlog()
atexit.register(BACKLOG.close)
