"""A level request turns the level and packs that a user names into a playable level."""

from dataclasses import dataclass, replace
from pathlib import Path

from rhythm_dungeon.content.floors.assembly import room_map
from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs, enclosing_folder, is_room, pack_of
from rhythm_dungeon.content.tiled.reader import read_map


@dataclass(frozen=True)
class LevelRequest:
    """Holds all that is needed to load a level, even again after an edit or in another process."""

    level: str | None
    """The level is a path, or a name under maps/. None means a whole run."""
    folders: tuple[Path, ...] = ()
    """These packs override the one that the level is in."""
    changes: tuple[str, ...] = ()
    """Each change is a KEY=VALUE from `--set`."""
    hero: str = ""
    """This names the hero in play, or is blank for the default one."""

    def path(self) -> Path:
        assert self.level is not None, "a whole run has no one map"
        return Packs.including(self.folders).level(self.level)

    def packs(self) -> Packs:
        return self.packs_with(None) if self.level is None else self.packs_for(self.path())

    def packs_for(self, level: Path) -> Packs:
        """Returns the requested packs, on top of the one that a level's file is in."""
        own, around = pack_of(level), enclosing_folder(level)
        packs = self.packs_with(own)
        if own or around is None or any(map(around.samefile, packs.folders)):
            return packs
        return replace(packs, foreign=(around,))

    def packs_with(self, own: Path | None) -> Packs:
        """Returns the requested packs, on top of the pack `own` if there is one."""
        named = Packs.including(self.folders)
        if own is None or any(map(own.samefile, named.folders)):
            return named
        return Packs.including((own, *self.folders))

    def library(self) -> Library:
        return Library(self.packs(), self.changes).for_hero(self.hero)

    def load(self) -> LoadedLevel:
        """Loads the level. A room is loaded by itself, as if it were a level."""
        path, library = self.path(), self.library()
        return build_level(room_map(path, library) if is_room(path) else read_map(path), library)
