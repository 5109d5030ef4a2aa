"""The one way out to the terminal: standard streams on which users' text stays text."""

import io
import sys
from typing import TextIO

from rhythm_dungeon.errors import printable


class GuardedStream(io.TextIOBase):
    """A standard stream that makes all text printable. It offers no `buffer` to go round it by."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()

    def close(self) -> None:
        """The stream itself stays open, as it is not this object's own."""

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
    """Guards all that this process prints from now on, be it a plug-in's text or a traceback."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) and not isinstance(stream, GuardedStream):
            setattr(sys, name, GuardedStream(stream))


def unguarded_stderr() -> TextIO:
    """Returns the stream for a progress bar, which has to move the cursor."""
    return sys.stderr.stream if isinstance(sys.stderr, GuardedStream) else sys.stderr
