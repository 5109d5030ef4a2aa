"""Plays games on several cores.

The standard pools either cannot stop a game in mid-play or hang when a worker is killed.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.balance.trials import Conditions, Playthrough, Trial
from rhythm_dungeon.terminal import guard_terminal

MOST_WORKERS = 60
"""Windows cannot wait on many more."""

Job = tuple[Conditions, int]
"""With its seed."""


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def play_all(
    jobs: Iterable[Job], workers: int
) -> Generator[tuple[Conditions, Playthrough], None, None]:
    """In the order that they finish. Closing the iterator stops every worker."""
    if workers <= 1:
        table = _Table()
        yield from ((conditions, table.play(conditions, seed)) for conditions, seed in jobs)
        return
    waiting = iter(jobs)
    in_hand: dict[Any, Job] = {}
    with _workers(min(workers, MOST_WORKERS)) as idle:
        while True:
            for line, job in zip(idle, waiting, strict=False):
                in_hand[line] = job
                with suppress(OSError):  # A dead worker is noticed when it is read.
                    line.send(job)
            if not in_hand:
                return
            idle = wait(list(in_hand))
            for line in idle:
                conditions, seed = in_hand.pop(line)
                yield conditions, _received(line, seed)


class _Table:
    """Keeps a level loaded from one game to the next."""

    def __init__(self) -> None:
        self._trial: Trial | None = None

    def play(self, conditions: Conditions, seed: int) -> Playthrough:
        with redirect_stdout(sys.stderr):  # A plug-in may print, and the output may be JSON.
            if self._trial is None or self._trial.conditions != conditions:
                self._trial = Trial(conditions)
            return self._trial.play(seed)


def _received(line: Any, seed: int) -> Playthrough:
    try:
        answer: Playthrough | InputError = line.recv()
    except (EOFError, OSError) as error:
        raise InputError(
            f"the worker that was playing seed {seed} stopped; try again, or with --workers 1"
        ) from error
    if isinstance(answer, InputError):
        raise answer
    return answer


@contextmanager
def _workers(count: int) -> Iterator[list[Any]]:
    """A line to each. They are spawned, as on Windows and macOS, so that all systems agree."""
    context = multiprocessing.get_context("spawn")
    processes: list[BaseProcess] = []
    lines = []
    try:
        for _ in range(count):
            near, far = context.Pipe()
            process = context.Process(target=_serve, args=(far,), daemon=True)
            with _deaf_to_ctrl_c():
                process.start()
                processes.append(process)
            far.close()
            lines.append(near)
        yield lines
    finally:
        for each in processes:
            each.kill()
        for each in processes:
            each.join()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits this, and so prints no traceback even while it is still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _serve(line: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows passes no such thing on to a child.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    guard_terminal()
    gc.freeze()
    table = _Table()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                line.send(table.play(*line.recv()))
            except InputError as error:
                line.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
