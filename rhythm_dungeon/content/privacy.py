"""These functions keep private pictures and paths out of shared files, such as replays.

What a replay or an exported floor leaves out is stored in the player's home, and the shared file
holds only a key. A key is a hash made with a secret of this home, so it tells a stranger nothing,
and a stranger cannot make one that leads anywhere.
"""

import hmac
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from rhythm_dungeon import home
from rhythm_dungeon.content.files import is_file, read_bytes, write_bytes
from rhythm_dungeon.content.packs import BUILT_IN, Packs, files_in
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.rhythm.decoding import SUFFIXES

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".tif", ".tiff")

_SLASH = r'[/\\]++(?!")'
_WORD = r'[^\s/\\"<>|*?]++'
_FOLDER = rf"{_WORD}(?:[ ]++{_WORD})*+{_SLASH}"
_PATH = re.compile(
    rf"""(?:
        (?<![\w./\\~<]) (?: (?:file:|[A-Za-z]:|~\w*+){_SLASH} | \\\\{_WORD}{_SLASH} )
        | (?<![\w./\\-]) (?:[\w.-]++{_SLASH})*? \.\.{_SLASH}
        | (?<![\w./\\~<)\]]) (?<!\w:(?=//)) /++{_WORD}{_SLASH}
        | ^/{_FOLDER}
    ) (?:{_FOLDER})*+ (?P<name>{_WORD}(?:(?:\ [^\s/\\"<>|*?.]++)++\.\w++$)?)?""",
    re.VERBOSE | re.MULTILINE,
)
"""This matches a path from a root, a drive, a share, a home or a parent folder, on any system."""
_PLUGIN_FOLDER = re.compile(r'^[^"\n]*[/\\](?=[^/\\"]+:\d+: the plug-in ")')
"""This matches the folder in a plug-in's fault, which names its file from the current folder."""

_KEY = "[0-9a-f]{32}"
_REFERENCE = re.compile(f"local:({_KEY}):(.*)", re.DOTALL)
_MAX_MEGABYTES = 256
_MAX_NAMES_LISTED = 8


@dataclass(frozen=True)
class ShareableFolders:
    """Holds the folders whose pictures may be shared. A link counts by where it leads."""

    folders: tuple[Path, ...]

    @classmethod
    def of(cls, packs: Packs, level: Path | None = None) -> Self:
        """Returns the game's own folders, the packs, and the folder of a lone `level`."""
        folders = [BUILT_IN / "maps", BUILT_IN / "data", *packs.folders[1:]]
        if level is not None:
            folders.append(_real_path(level).parent)
        return cls(tuple(map(_real_path, folders)))

    def holds(self, path: Path) -> bool:
        """Returns whether a file may be shared.

        A map that lies loose in the user's home folder does not own every folder below it.
        """
        real, home = _real_path(path), _real_path(Path.home())
        return any(
            real.parent == folder if home.is_relative_to(folder) else real.is_relative_to(folder)
            for folder in self.folders
        )

    def pictures(self) -> Iterator[Path]:
        for folder in self.folders:
            yield from filter(self.holds, files_in(folder, *_PICTURE_SUFFIXES))


def without_paths(text: str) -> str:
    """Returns text in which each path is cut down to its file's name, or to "..." for a folder."""
    if "/" not in text and "\\" not in text:
        return text
    text = _PLUGIN_FOLDER.sub("", text)
    if (home := Path.home()).name:
        text = re.sub(rf"(?<!\w){re.escape(str(home))}(?![\w.-])", "~", text)
    return _PATH.sub(lambda found: name if "." in (name := found["name"] or "") else "...", text)


def json_without_paths(value: Any) -> Any:
    """Applies `without_paths` to every key and string in a JSON value."""
    match value:
        case [[int(), int()], [int(), int()], str()]:
            return value  # This is a packed region, whose Base64 can look like a path.
        case dict():
            return {without_paths(key): json_without_paths(each) for key, each in value.items()}
        case list():
            return list(map(json_without_paths, value))
        case str():
            return without_paths(value)
    return value


def _real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike `resolve`, it bears a loop of links.


def store(data: bytes, kind: str) -> str:
    """Stores data in the home and returns its key, which finds nothing if the write failed."""
    with suppress(InputError):
        key = hmac.new(_secret(), data, "sha256").hexdigest()[:32]
        if not os.path.isfile(path := _folder() / f"{key}.{kind}"):  # noqa: PTH113 - never raises
            write_bytes(path, data)
        return key
    return secrets.token_hex(16)


def fetch(key: str, kind: str) -> bytes | None:
    """Returns what this home stored under a key, if it stored anything."""
    if re.fullmatch(_KEY, key):
        with suppress(InputError):
            return read_bytes(_folder() / f"{key}.{kind}", _MAX_MEGABYTES)
    return None


def reference_to(path: Path) -> str:
    """Returns text that gives away only the file's own name, and leads to it from this home."""
    name = "home" if path == Path.home() else path.name
    return f"local:{store(os.fsencode(path.absolute()), 'path')}:{name}"


def seal_of(paths: Sequence[str]) -> str:
    """Returns proof that this home wrote these paths. It raises InputError if it cannot be made."""
    return hmac.new(_secret(), ascii(list(paths)).encode(), "sha256").hexdigest()


def dead_reference(path: str) -> str:
    """Returns a reference that keeps the file name of a stranger's path, and leads nowhere."""
    return f"local:{'0' * 32}:{name_of(path)}"


def is_bare_path(text: str) -> bool:
    """Returns whether text is a path from a root, a drive or a share, on any system."""
    return bool(re.match(r"[/\\]|[A-Za-z]:", text))


def is_network_path(text: str) -> bool:
    """Returns whether merely looking at a path might make Windows contact another computer."""
    return bool(re.match(r"[/\\][/\\?]", text))


def is_reference(text: str) -> bool:
    return bool(_REFERENCE.fullmatch(text))


def path_of(text: str) -> Path | None:
    """Returns where a reference leads, or the absolute path that a save holds in its place."""
    if found := _REFERENCE.fullmatch(text):
        stored = fetch(found[1], "path")
        return Path(os.fsdecode(stored)) if stored else None
    return Path(text) if Path(text).is_absolute() else None


def song_at(text: str) -> Path | None:
    """Returns the song's file that a reference or a path leads to, if there is one.

    A bare path may be a stranger's, so it must have an audio file's suffix.
    """
    path = path_of(text)
    trusted = path is not None and (is_reference(text) or path.suffix.lower() in SUFFIXES)
    return path if path and trusted and is_file(path) else None


def name_of(text: str) -> str:
    """Returns the file's own name, from a reference or from a path of any system."""
    found = _REFERENCE.fullmatch(text)
    return found[2] if found else re.split(r"[/\\]", text)[-1]


def missing_files_message(kind: str, names: Sequence[str]) -> str:
    """Returns a message that some packs, songs or pictures are not on this computer."""
    listed = ", ".join(f'"{one_line(name[:100])}"' for name in names[:_MAX_NAMES_LISTED])
    if len(names) == 1:
        return f"the {kind} {listed} is missing"
    more = f" and {len(names) - _MAX_NAMES_LISTED} more" if names[_MAX_NAMES_LISTED:] else ""
    return f"the {kind}s {listed}{more} are missing"


def _folder() -> Path:
    return home.data_folder() / "local_files"


def _secret() -> bytes:
    """Returns this home's secret, and creates it the first time.

    One that cannot be read just now is not replaced, as the saves' seals depend on it.
    """
    path = _folder() / "secret"
    if is_file(path) and (secret := read_bytes(path, 1)):
        return secret
    write_bytes(path, secret := secrets.token_bytes(32))
    return secret
