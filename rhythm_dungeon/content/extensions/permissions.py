"""Which packs' code the user has allowed. It is kept with their own files, never in a pack."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from rhythm_dungeon import home
from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.files import decoded, is_file, read_bytes, shown, write_bytes
from rhythm_dungeon.errors import InputError

FORMAT = 1
_ANY_CODE = "always"
_MOST_MEGABYTES = 2


def require_permission(code: PackCode) -> None:
    allowed = _read().get(_key(code.pack))
    if allowed not in (code.digest, _ANY_CODE):
        pack, names = shown(code.pack), ", ".join(f"plugins/{path.name}" for path in code.sources)
        state = "has changed since you allowed it" if allowed else "has not been allowed to run"
        quoted = f'"{pack}"' if os.name == "nt" else shlex.quote(pack)
        raise InputError(
            f"{pack}: its Python code ({names}) {state}. It can do anything that you can; "
            f"if you trust it, run: rhythm-dungeon allow {quoted}"
        )


def allow(code: PackCode, always: bool = False) -> None:
    _write(_read() | {_key(code.pack): _ANY_CODE if always else code.digest})


def revoke(pack: Path) -> bool:
    """Returns whether it had been allowed."""
    packs = _read()
    known = packs.pop(_key(pack), None) is not None
    if known:
        _write(packs)
    return known


def _key(pack: Path) -> str:
    return os.path.normcase(os.path.realpath(pack))


def _path() -> Path:
    return home.data_folder() / "allowed_packs.json"


def _read() -> dict[str, str]:
    path = _path()
    if not is_file(path):
        return {}
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(decoded(read_bytes(path, _MOST_MEGABYTES)))
        if stored["format"] > FORMAT:
            raise InputError(f"{shown(path)}: is from a newer version of the game")
        if isinstance(stored["packs"], dict):
            return dict(stored["packs"])
    aside = path.with_suffix(".damaged")
    with suppress(OSError):
        path.replace(aside)
    print(f"{shown(path)}: is damaged, and was set aside as {aside.name}", file=sys.stderr)
    return {}


def _write(packs: dict[str, str]) -> None:
    write_bytes(_path(), f"{json.dumps({'format': FORMAT, 'packs': packs}, indent=2)}\n".encode())
