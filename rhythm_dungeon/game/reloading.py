"""Loads a level again when any file of it is saved, without holding up the window."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from rhythm_dungeon.content.watching import Watch
from rhythm_dungeon.errors import InputError

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.08
_STUCK_SECONDS = 30
"""A load that takes longer is held up by a plug-in, and is not waited for."""


class Reloader(Generic[T]):
    def __init__(self, load: Callable[[], T]) -> None:
        """Loads once, at once, and raises what that raises."""
        self._load = load
        self._news: SimpleQueue[T | InputError] = SimpleQueue()
        self._changes: dict[Hashable, object] = {}
        self._asked, self._turn = False, Lock()
        self._own: deque[T] = deque()
        self.first = self._watched_load()

    def look(self) -> None:
        """Loads if something changed before the last look, and has been left alone since."""
        with self._turn:
            earlier, self._changes = self._changes, self._watch.changes()
            if self._asked or (self._changes and self._changes == earlier):
                asked, self._asked, self._changes = self._asked, False, {}
                try:
                    loaded = self._watched_load()
                except InputError as error:
                    self._news.put(error)
                else:
                    self._own += [loaded] * asked
                    self._news.put(loaded)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """For the game's own saves. Nothing loads meanwhile, and the load after it `is_own`."""
        with self._turn:
            self._asked = True
            yield

    def is_own(self, loaded: T) -> bool:
        """Asked once for each, in order."""
        own = bool(self._own) and self._own[0] is loaded
        if own:
            self._own.popleft()
        return own

    def news(self) -> Iterator[T | InputError]:
        while not self._news.empty():
            yield self._news.get()

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Keeps looking, on a thread of its own. Leaving the block waits for a load in progress.

        If Python ended with that thread inside a native library, the process would abort.
        """
        done = Event()

        def keep_looking() -> None:
            while not done.wait(_LOOK_EVERY_SECONDS):
                self.look()

        thread = Thread(target=keep_looking, name="reloader", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(_STUCK_SECONDS)

    def _watched_load(self) -> T:
        self._watch = Watch()
        with self._watch.recording():
            return self._load()
