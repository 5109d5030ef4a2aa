"""Names from data and from files, as the player reads them."""

from pathlib import Path

from rhythm_dungeon.content.packs import BUILT_IN

_GAMES_MUSIC = BUILT_IN / "music"


def titled(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def song_title(path: Path, with_suffix: bool = False) -> str:
    """One of the game's has a title. Any other keeps the name that its owner gave the file."""
    if path.parent == _GAMES_MUSIC:
        return titled(path.stem).title()
    return path.name if with_suffix else path.stem


def shortened(message: str, most_letters: int) -> str:
    """The cause comes last, so it is the start of a long path that goes."""
    return message if len(message) <= most_letters else f"…{message[-most_letters:]}"
