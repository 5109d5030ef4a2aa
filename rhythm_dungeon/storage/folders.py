"""Where runs are kept. Looking there needs none of the code that reads one."""

from contextlib import suppress
from pathlib import Path

from rhythm_dungeon import home


def saves_folder() -> Path:
    return home.data_folder() / "saves"


def replays_folder() -> Path:
    return home.data_folder() / "replays"


def saved_runs() -> list[Path]:
    """The one that was saved last comes first. A run that has ended has no way back."""
    with suppress(OSError):
        paths = (
            p for p in saves_folder().glob("*.json") if not (replays_folder() / p.name).exists()
        )
        return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    return []
