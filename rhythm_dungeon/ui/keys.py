class HeldKeys:
    """A held key counts once, however often the system repeats it."""

    def __init__(self) -> None:
        self._held: set[int] = set()

    def press(self, key: int) -> bool:
        """Whether this is a new press."""
        new = key not in self._held
        self._held.add(key)
        return new

    def release(self, key: int) -> None:
        self._held.discard(key)

    def release_all(self) -> None:
        """A window without the focus hears of no releases."""
        self._held.clear()
