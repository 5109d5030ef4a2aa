"""Where the game keeps a user's files. `RHYTHM_DUNGEON_HOME` moves them all."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_USUAL = PlatformDirs("rhythm-dungeon", appauthor=False)


def data_folder() -> Path:
    """For what a user would miss. It may not exist yet."""
    return _moved() or _USUAL.user_data_path


def cache_folder() -> Path:
    """For what can be worked out again. It may not exist yet."""
    home = _moved()
    return home / "cache" if home else _USUAL.user_cache_path


def _moved() -> Path | None:
    folder = os.environ.get("RHYTHM_DUNGEON_HOME", "").strip()
    return Path(folder).expanduser() if folder else None
