"""The pack that a designer is working in."""

from pathlib import Path

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.packs import BUILT_IN, pack_of
from rhythm_dungeon.errors import InputError

_FOLDERS = ("data", "maps", "music")
_GAME = Path(__file__).resolve().parents[2]


def pack_around(folder: Path) -> Path | None:
    """The pack that `folder` is, or is inside. Many a project has a data folder, so one that is
    no more than that must hold nothing, sprites or YAML.
    """
    inner = (pack_of(folder / "file", under) for under in (*_FOLDERS, "schemas", "plugins"))
    for candidate in filter(None, (folder.resolve(), *inner)):
        if (
            candidate != Path.home().resolve()
            and not _is_the_game(candidate)
            and _is_pack(candidate)
        ):
            return candidate
    return None


def check_writable(pack: Path) -> None:
    if _is_the_game(pack.resolve()):
        raise InputError(
            f"{shown(pack)}: is the game's own data, which is never changed; make a pack with "
            "`rhythm-dungeon new pack NAME`"
        )


def _is_the_game(folder: Path) -> bool:
    own = BUILT_IN.resolve()
    inside = (_GAME, *(own / name for name in _FOLDERS))
    return folder == own or any(folder.is_relative_to(each) for each in inside)


def _is_pack(folder: Path) -> bool:
    data = folder / "data"
    if not data.is_dir():
        return any((folder / "maps").rglob("*.tmx"))
    signs = ("*.yaml", "*.yml", "*/*.yaml", "*/*.yml", "sprites")
    return (
        (folder / "maps").is_dir()
        or not any(data.glob("*"))
        or any(any(data.glob(s)) for s in signs)
    )
