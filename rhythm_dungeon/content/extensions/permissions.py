"""Which packs' code the user has allowed. It is kept with their own files, never in a pack."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from rhythm_dungeon import home
from rhythm_dungeon.content.extensions.pack_code import PackCode
from rhythm_dungeon.content.files import (
    decoded,
    locked,
    read_if_present,
    set_aside,
    shown,
    write_bytes,
)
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
    with locked(_path()):
        _write(_read() | {_key(code.pack): _ANY_CODE if always else code.digest})


def revoke(pack: Path) -> bool:
    """Returns whether it had been allowed."""
    with locked(_path()):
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
    if (data := read_if_present(path, _MOST_MEGABYTES)) is None:
        return {}
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(decoded(data))
        if stored["format"] > FORMAT:
            raise InputError(f"{shown(path)}: is from a newer version of the game")
        if isinstance(stored["packs"], dict):
            return dict(stored["packs"])
    print(set_aside(path, "it is not a list of packs"), file=sys.stderr)
    return {}


def _write(packs: dict[str, str]) -> None:
    text = json.dumps({"format": FORMAT, "packs": packs}, indent=2)
    write_bytes(_path(), f"{text}\n".encode(), _MOST_MEGABYTES)
