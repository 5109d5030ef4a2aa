"""Data that is valid, but can hardly be what its designer meant."""

from collections.abc import Iterator

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import stacked

NO_TOKENS = (
    "warning: max_attackers 0 does not mean any number: no enemy that needs a token may attack"
)


def library_warnings(library: Library) -> Iterator[str]:
    yield from library.warnings()
    if not library.combat.max_attackers:
        combat = stacked(library.packs.data_files(), library.changes, Problems()).children["combat"]
        yield f"{(combat.get('max_attackers') or combat).origin}: {NO_TOKENS}"
