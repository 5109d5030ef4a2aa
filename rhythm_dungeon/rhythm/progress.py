"""How long work says how far it has come."""

from collections.abc import Callable

OnProgress = Callable[[float], None]
"""Is told the share that is done, rising from 0 to 1. It may raise, to cancel the work."""


def progress_step(on_progress: OnProgress | None, start: float, end: float) -> OnProgress:
    """For a step that takes the work from `start` to `end`."""

    def report(share: float) -> None:
        if on_progress is not None:
            on_progress(start + (end - start) * min(share, 1))

    return report
