"""From what a user asks for to a level that is ready to play."""

from dataclasses import dataclass, replace
from pathlib import Path

from rhythm_dungeon.content.floors.assembly import room_map
from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, folder_around, is_room, pack_of
from rhythm_dungeon.content.tiled.reader import read_map


@dataclass(frozen=True)
class LevelRequest:
    """All that it takes to load a level: again after a save, or in another process."""

    level: str | None
    """A path, or a name under maps/. None is a whole run."""
    folders: tuple[Path, ...] = ()
    """Packs, which go over the one that the level is in."""
    changes: tuple[str, ...] = ()
    """Each a KEY=VALUE."""

    def path(self) -> Path:
        assert self.level is not None, "a whole run has no one map"
        return Packs.including(self.folders).level(self.level)

    def packs(self) -> Packs:
        return self.packs_with(None) if self.level is None else self.packs_for(self.path())

    def packs_for(self, level: Path) -> Packs:
        """Those that are named, over the one that the level is in."""
        own, around = pack_of(level), folder_around(level)
        packs = self.packs_with(own)
        if own or around is None or any(map(around.samefile, packs.folders)):
            return packs
        return replace(packs, foreign=(around,))

    def packs_with(self, own: Path | None) -> Packs:
        named = Packs.including(self.folders)
        if own is None or any(map(own.samefile, named.folders)):
            return named
        return Packs.including((own, *self.folders))

    def library(self) -> Library:
        return Library(self.packs(), self.changes)

    def loaded(self) -> LoadedLevel:
        """A room is played by itself, as a level."""
        path, library = self.path(), self.library()
        return build_level(room_map(path, library) if is_room(path) else read_map(path), library)
