"""The longer a bot gets nowhere, the more it will risk. This is why it never stalls."""

from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.game.bots.wayfinding import Heading, Purpose

_DOUBLING_BEATS = 12


class Patience:
    def __init__(self) -> None:
        self.idle_beats = 0
        self._edition = 0
        self._nearest: dict[Purpose, int] = {}
        self._weakest: dict[int, int] = {}

    @property
    def boldness(self) -> float:
        idle = self.idle_beats / _DOUBLING_BEATS
        return 1 + idle * idle * idle

    def note(self, edition: int, bodies: list[Body], heading: Heading | None) -> None:
        """Only records count, so going to and fro, or wounding one who is healed, is idling."""
        self.idle_beats += 1
        if edition != self._edition:
            self._edition = edition
            self.renew()
        for body in bodies:
            if body.health < self._weakest.setdefault(body.id, body.full_health):
                self._weakest[body.id] = body.health
                self.renew()
        if heading and heading.steps < self._nearest.get(heading.purpose, heading.steps + 1):
            self._nearest[heading.purpose], self.idle_beats = heading.steps, 0

    def renew(self) -> None:
        self.idle_beats, self._nearest = 0, {}
