_DELAY_SECONDS = 0.35
_REPEAT_SECONDS = 0.05


class HeldKeys:
    """A held key counts once, however often the system repeats it. A menu may ask for repeats."""

    def __init__(self) -> None:
        self._repeats_at: dict[int, float] = {}

    def press(self, key: int, now: float) -> bool:
        """Whether this is a new press."""
        new = key not in self._repeats_at
        self._repeats_at.setdefault(key, now + _DELAY_SECONDS)
        return new

    def repeats(self, now: float) -> list[int]:
        due = [key for key, at in self._repeats_at.items() if at <= now]
        self._repeats_at.update(dict.fromkeys(due, now + _REPEAT_SECONDS))
        return due

    def release(self, key: int) -> None:
        self._repeats_at.pop(key, None)

    def release_all(self) -> None:
        """A window without the focus hears of no releases."""
        self._repeats_at.clear()
