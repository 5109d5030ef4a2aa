"""Messages between the game and a process that it has started."""

import os
import pickle
import signal
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any


def write_message(pipe: IO[bytes], message: object) -> None:
    # Pickle is safe here: both ends of the pipe are this program.
    pipe.write(pickle.dumps(message))
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message in turn, until the other end goes away, even in mid-sentence."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def answer_to_the_game() -> tuple[Iterator[Any], IO[bytes]]:
    """A child's first call. Returns the game's messages, and the pipe for its own reports."""
    # Ctrl-C reaches both processes. What it means is for the game to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return read_messages(_take_over(0, "rb")), _take_over(1, "wb")


def _take_over(descriptor: int, mode: str) -> IO[bytes]:
    """Move a standard stream to where no audio library can print into it or wait on it."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe
