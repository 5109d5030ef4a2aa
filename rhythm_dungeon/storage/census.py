"""Counts the enemies that a player has seen and beaten, for the bestiary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.storage.progress import stored_progress

_VIEW_TILES = 7
"""From the hero, where all is lit: about as far as the window shows."""


class Census(NamedTuple):
    """By kind. An enemy counts once, however often it comes into view."""

    seen: Counter[str]
    beaten: Counter[str]

    @classmethod
    def of(cls, frames: Iterable[Frame]) -> "Census":
        kinds: dict[int, str] = {}
        beaten: Counter[str] = Counter()
        for frame in frames:
            kinds |= {body.id: body.traits.kind for body in _in_view(frame)}
            deaths = (e for e in frame.events if e.moment is Moment.DIED and e.who != HERO)
            beaten.update(kinds[death.who] for death in deaths if death.who in kinds)
        return cls(Counter(kinds.values()), beaten)

    def since(self, earlier: "Census") -> "Census":
        return Census(self.seen - earlier.seen, self.beaten - earlier.beaten)


def note_play(census: Census, taught: bool, terms: Terms, complain: Callable[[str], None]) -> None:
    """Adds it to the player's progress, unless a bot or a script played."""
    if (taught or any(census)) and not (terms.bot or terms.scripted):
        stored_progress(complain).change(lambda old: old.with_play(*census, taught))


def _in_view(frame: Frame) -> Iterator[Body]:
    x, y = frame.player.tile
    for body in frame.awake:
        near = max(abs(body.tile[0] - x), abs(body.tile[1] - y)) <= _VIEW_TILES
        if body.id in frame.sight.shown if frame.sight else near:
            yield body
