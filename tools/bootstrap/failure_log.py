"""Remembers an optional step that failed, so that every start does not wait for it again."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_HEADING = "Failed while lacking: "


@dataclass(frozen=True)
class FailureLog:
    """The step's output, under a line that lists what was lacking at the time."""

    path: Path

    def write(self, lacking: Iterable[str], output: str) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(f"{_HEADING}{', '.join(lacking)}\n\n{output}", encoding="utf-8")

    def lacking(self) -> set[str] | None:
        """None unless the step has failed."""
        try:
            text = self.path.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return set(text.partition("\n")[0].removeprefix(_HEADING).split(", ")) - {""}

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)
