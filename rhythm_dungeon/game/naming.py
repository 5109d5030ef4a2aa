from collections.abc import Collection

from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion


def named(option: str, name: str, known: Collection[str]) -> str:
    """The known spelling of what was typed after an option."""
    found = match(name, known)
    if found is None:
        raise InputError(f'{option}: "{name}" is unknown; {suggestion(name, known)}')
    return found
