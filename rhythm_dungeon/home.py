"""The home is where the game keeps a user's files. `RHYTHM_DUNGEON_HOME` moves them all."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM_FOLDERS = PlatformDirs("rhythm-dungeon", appauthor=False)


def data_folder() -> Path:
    """Returns the folder for saves, settings and all else that must last. It may not exist yet."""
    return _home_override() or _PLATFORM_FOLDERS.user_data_path


def cache_folder() -> Path:
    """Returns the folder for files that can be made again. It may not exist yet."""
    home = _home_override()
    return home / "cache" if home else _PLATFORM_FOLDERS.user_cache_path


def _home_override() -> Path | None:
    folder = os.environ.get("RHYTHM_DUNGEON_HOME", "").strip()
    return Path(folder).expanduser() if folder else None
