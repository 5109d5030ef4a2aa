"""Worker processes play a sweep's games on several cores.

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

_MAX_WORKERS = 60
"""Windows cannot wait on many more processes than this."""

_Job = tuple[Conditions, int]
"""A job is a set of conditions and a seed."""


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def play_all(
    jobs: Iterable[_Job], workers: int
) -> Generator[tuple[Conditions, Playthrough], None, None]:
    """Plays the jobs, and yields each game as it finishes. Closing it stops every worker."""
    if workers <= 1:
        runner = _TrialRunner()
        yield from ((conditions, runner.play(conditions, seed)) for conditions, seed in jobs)
        return
    waiting = iter(jobs)
    busy: dict[Any, _Job] = {}
    with _start_workers(min(workers, _MAX_WORKERS)) as idle:
        while True:
            for pipe, job in zip(idle, waiting, strict=False):
                busy[pipe] = job
                with suppress(OSError):  # A dead worker is noticed when it is read.
                    pipe.send(job)
            if not busy:
                return
            idle = wait(list(busy))
            for pipe in idle:
                conditions, seed = busy.pop(pipe)
                yield conditions, _receive(pipe, seed)


class _TrialRunner:
    """Plays games, and keeps the level loaded from one to the next."""

    def __init__(self) -> None:
        self._trial: Trial | None = None

    def play(self, conditions: Conditions, seed: int) -> Playthrough:
        with redirect_stdout(sys.stderr):  # A plug-in may print, and the output may be JSON.
            if self._trial is None or self._trial.conditions != conditions:
                self._trial = Trial(conditions)
            return self._trial.play(seed)


def _receive(pipe: Any, seed: int) -> Playthrough:
    try:
        answer: Playthrough | InputError = pipe.recv()
    except (EOFError, OSError) as error:
        raise InputError(
            f"the worker that was playing seed {seed} stopped; try again, or with --workers 1"
        ) from error
    if isinstance(answer, InputError):
        raise answer
    return answer


@contextmanager
def _start_workers(count: int) -> Iterator[list[Any]]:
    """Starts workers, and gives a pipe to each.

    They are spawned, as on Windows and macOS, so that all systems agree.
    """
    context = multiprocessing.get_context("spawn")
    processes: list[BaseProcess] = []
    pipes = []
    try:
        for _ in range(count):
            parent_end, child_end = context.Pipe()
            process = context.Process(target=_serve, args=(child_end,), daemon=True)
            with _ignore_ctrl_c():
                process.start()
                processes.append(process)
            child_end.close()
            pipes.append(parent_end)
        yield pipes
    finally:
        for each in processes:
            each.kill()
        for each in processes:
            each.join()


@contextmanager
def _ignore_ctrl_c() -> Iterator[None]:
    """Ignores Ctrl-C. A child inherits this, so it prints no traceback even while importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows passes no such thing on to a child.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    guard_terminal()
    gc.freeze()
    runner = _TrialRunner()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(runner.play(*pipe.recv()))
            except InputError as error:
                pipe.send(error)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
