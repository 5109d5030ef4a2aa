"""The enemies that the player can see, and where the others were last seen."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.tiles import Tile, footprint, steps_to
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Body, Frame

_NEAR_TILES = 10


class Lookout:
    def __init__(self) -> None:
        self.near: list[Body] = []
        """Those that are shown, and close enough to matter on this beat."""
        self.met: dict[Tile, Body] = {}
        """Whom a press toward each tile would meet. Of two, that is the one that arrives."""
        self.taken: set[Tile] = set()
        """Where they will stand when the next beat falls."""
        self._last_seen: dict[int, Body] = {}

    def update(self, frame: Frame) -> None:
        shown = frame.awake if frame.sight is None else self._remember(frame)
        here = frame.player.tile
        self.near = [b for b in shown if steps_to(b.next, b.size, here) <= _NEAR_TILES]
        arriving = {tile: body for body in self.near for tile in footprint(body.next, body.size)}
        walkers = (body for body in self.near if body.gait == "walk")
        self.met = {tile: b for b in walkers for tile in footprint(b.tile, b.size)} | arriving
        self.taken = set(arriving)

    def known(self, frame: Frame) -> Iterable[Body]:
        return frame.enemies if frame.sight is None else self._last_seen.values()

    def _remember(self, frame: Frame) -> list[Body]:
        assert frame.sight is not None
        ids, visible = set(frame.sight.shown), frame.sight.visible
        shown = [body for body in (*frame.awake, *frame.asleep) if body.id in ids] if ids else []
        dead = [event.who for event in frame.events if event.moment is Moment.DIED]
        self._last_seen = {
            id_: body
            for id_, body in self._last_seen.items()
            if body.next not in visible and id_ not in dead
        } | {body.id: body for body in shown}
        return shown
