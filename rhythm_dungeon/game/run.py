from collections.abc import Callable, Iterator

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.beat import advance, begin
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.framing import Framer
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import Order
from rhythm_dungeon.engine.world.frame import Frame

Pilot = Callable[[Frame], Command | None]
"""Whatever chooses the next beat's command without a keyboard."""


class Run:
    """One attempt at a level. How it starts, its commands and its orders decide all of it."""

    def __init__(
        self, stage: Stage, seed: int = 0, god: bool = False, difficulty: str = NORMAL
    ) -> None:
        self.stage = stage
        self.world = begin(stage.level, stage.rules, seed, god, difficulty)
        self.commands: list[Command | None] = []
        self.orders: dict[int, list[Order]] = {}
        """By the beat on which each takes effect."""
        self._framer = Framer(self.world)
        self.frame = self._framer.frame()

    def order(self, order: Order) -> None:
        self.orders.setdefault(self.frame.beat + 1, []).append(order)

    def step(self, command: Command | None) -> Frame:
        self.commands.append(command)
        advance(self.world, command, self.orders.get(self.frame.beat + 1, ()))
        self.frame = self._framer.frame()
        return self.frame

    def play_out(self, pilot: Pilot, last_beat: int) -> Iterator[Frame]:
        """The present frame and each one after it, to the level's end or to `last_beat`."""
        yield self.frame
        while self.frame.outcome is None and self.frame.beat < last_beat:
            yield self.step(pilot(self.frame))
