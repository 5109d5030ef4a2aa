"""The longer a bot gets nowhere, the more it will risk. This is why it never stalls."""

from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.game.bots.wayfinding import Heading, Purpose

_DOUBLING_BEATS = 12
_WATCHING_BEATS = 6
"""Enough to have seen all that a trap or a rooted enemy does."""
_RESOLVE_BEATS = 8
_RESOLVE = 15
"""Makes a step worth the chance of one missed beat."""


class Patience:
    def __init__(self) -> None:
        self.idle_beats = 0
        self._resolve_beats = 0
        self._edition = 0
        self._nearest: dict[Purpose, int] = {}
        self._weakest: dict[int, int] = {}

    @property
    def boldness(self) -> float:
        """What progress is multiplied by."""
        idle = self.idle_beats / _DOUBLING_BEATS
        return 1 + idle * idle * idle

    @property
    def haste(self) -> float:
        """The same for a step."""
        return max(self.boldness, _RESOLVE if self._resolve_beats else 1)

    def note(self, edition: int, bodies: list[Body], heading: Heading | None, still: bool) -> None:
        """Only records count, so going to and fro, or wounding one who is healed, is idling.

        If all that is near keeps `still`, waiting will bring no better chance.
        """
        self.idle_beats += 1
        if still and self.idle_beats >= _WATCHING_BEATS:
            self._resolve_beats = _RESOLVE_BEATS
        else:
            self._resolve_beats = max(0, self._resolve_beats - 1) * still
        if edition != self._edition:
            self._edition = edition
            self.renew()
        for body in bodies:
            if body.health < self._weakest.setdefault(body.id, body.full_health):
                self._weakest[body.id] = body.health
                self._resolve_beats = self._resolve_beats and _RESOLVE_BEATS
                self.renew()
        if heading and heading.steps < self._nearest.get(heading.purpose, heading.steps + 1):
            self._nearest[heading.purpose], self.idle_beats = heading.steps, 0

    def renew(self) -> None:
        self.idle_beats, self._nearest = 0, {}
