"""Long work reports how far it has come through a callback."""

from collections.abc import Callable

OnProgress = Callable[[float], None]
"""This callback is given the share that is done, from 0 to 1. It may raise to cancel the work."""


def progress_step(on_progress: OnProgress | None, start: float, end: float) -> OnProgress:
    """Returns the callback for one step, which takes the whole work from `start` to `end`."""

    def report(share: float) -> None:
        if on_progress is not None:
            on_progress(start + (end - start) * min(share, 1))

    return report
