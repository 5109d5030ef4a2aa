"""The standard streams are wrapped here, so that users' text cannot control the terminal."""

import io
import sys
from typing import TextIO

from rhythm_dungeon.errors import printable


class GuardedStream(io.TextIOBase):
    """Escapes the control characters written to a stream.

    It has no `buffer` that could bypass that.
    """

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()

    def close(self) -> None:
        """Leaves the wrapped stream open, as this object does not own it."""

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self.stream.isatty()

    def fileno(self) -> int:
        return self.stream.fileno()

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self.stream.encoding


def guard_terminal() -> None:
    """Escapes all that this process prints from now on, even a plug-in's text or a traceback."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) and not isinstance(stream, GuardedStream):
            setattr(sys, name, GuardedStream(stream))


def unguarded_stderr() -> TextIO:
    """Returns the stream for a progress bar, which has to move the cursor."""
    return sys.stderr.stream if isinstance(sys.stderr, GuardedStream) else sys.stderr
