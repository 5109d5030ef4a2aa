"""These functions find the pack that a designer is working in, and protect the game's own."""

from collections.abc import Sequence
from pathlib import Path

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.pack_faults import is_foreign
from rhythm_dungeon.content.packs import BUILT_IN, Packs, enclosing_folder, subfolder
from rhythm_dungeon.errors import InputError

_FOLDERS = ("data", "maps", "music")
_GAME_FOLDER = Path(__file__).resolve().parents[2]


def open_packs(folders: Sequence[Path], here: Path) -> Packs:
    """Returns the named packs, layered over the pack that the folder `here` is in."""
    packs, own = Packs.including(folders), pack_around(here)
    if own is None or any(own.samefile(folder) for folder in folders):
        return packs
    return Packs.including((own, *folders))


def pack_to_write(packs: Packs) -> Path:
    """Returns the last pack, whose settings override the others', or raises InputError."""
    if len(packs.folders) == 1:
        raise InputError(
            "there is no pack to write in; run this inside a pack's folder, or give --pack DIR. "
            "To make one: rhythm-dungeon new pack NAME"
        )
    check_writable(packs.folders[-1])
    return packs.folders[-1]


def pack_around(folder: Path) -> Path | None:
    """Returns the pack that `folder` is, or is inside, or None if there is none."""
    inner = (
        enclosing_folder(folder / "file", under) for under in (*_FOLDERS, "schemas", "plugins")
    )
    for candidate in filter(None, (folder.resolve(), *inner)):
        if (
            candidate != Path.home().resolve()
            and not is_built_in(candidate)
            and _looks_like_pack(candidate)
        ):
            return candidate
    return None


def check_writable(pack: Path) -> None:
    """Raises InputError if the folder is the game's own, which is never changed."""
    if is_built_in(pack.resolve()):
        raise InputError(
            f"{display_path(pack)}: is the game's own data, "
            f"which is never changed; make a pack with "
            "`rhythm-dungeon new pack NAME`"
        )


def is_built_in(folder: Path) -> bool:
    """Returns whether a resolved path belongs to the installed game, and not to a user's pack."""
    own = BUILT_IN.resolve()
    inside = (_GAME_FOLDER, *(own / name for name in _FOLDERS))
    return folder == own or any(folder.is_relative_to(each) for each in inside)


def _looks_like_pack(folder: Path) -> bool:
    """Returns whether a folder looks like a pack.

    Many projects have a data folder, so one that holds only other sorts of file does not count.
    """
    data, maps = subfolder(folder, "data"), subfolder(folder, "maps")
    if not data.is_dir():
        return any(maps.rglob("*.tmx")) and not is_foreign(folder)
    signs = ("*.yaml", "*.yml", "*/*.yaml", "*/*.yml", "sprites")
    return not is_foreign(folder) and (
        maps.is_dir() or not any(data.glob("*")) or any(any(data.glob(s)) for s in signs)
    )
