"""The bestiary shows how many enemies a player has seen and beaten, and they are counted here."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage.progress import Progress

_VIEW_TILES = 7
"""On a fully lit level, an enemy this near the hero is seen. The window shows about as far."""


class BestiaryCounts:
    """Counts one floor's enemies by kind. Each counts once, however often it comes into view."""

    def __init__(self, frames: Sequence[Frame] = (), counted: bool = False) -> None:
        """If `counted` is true, the bestiary already has the enemies in the `frames`."""
        self._kinds: dict[int, str] = {}
        self._seen: Counter[str] = Counter()
        self._beaten: Counter[str] = Counter()
        self._frame_count = 0
        self.catch_up(frames)
        if counted:
            self._seen, self._beaten = Counter(), Counter()

    def catch_up(self, frames: Sequence[Frame]) -> None:
        """Counts the enemies in the frames that are new. Pass all of the floor's frames so far."""
        kinds = self._kinds
        for frame in frames[self._frame_count :]:
            met = {body.id: body.traits.kind for body in _in_view(frame) if body.id not in kinds}
            kinds |= met
            self._seen.update(met.values())
            deaths = (e for e in frame.events if e.moment is Moment.DIED and e.who != HERO)
            won = (death for death in deaths if death.amount is not None)  # It was worth points.
            self._beaten.update(kinds[death.who] for death in won if death.who in kinds)
        self._frame_count = len(frames)

    def take_change(
        self, taught: bool, config: RunConfig, packs: tuple[str, ...]
    ) -> Callable[[Progress], Progress] | None:
        """Returns a function that adds the counts since the last call to the player's progress.

        It returns None if there is nothing to add, or if a bot or a script played.
        """
        seen, beaten, self._seen, self._beaten = self._seen, self._beaten, Counter(), Counter()
        if config.bot or config.scripted or not (taught or seen or beaten):
            return None
        return lambda old: old.with_play(seen, beaten, taught, packs)


def _in_view(frame: Frame) -> Iterator[Body]:
    x, y = frame.player.tile
    for body in frame.awake:
        near = max(abs(body.tile[0] - x), abs(body.tile[1] - y)) <= _VIEW_TILES
        if body.id in frame.sight.shown if frame.sight else near:
            yield body
