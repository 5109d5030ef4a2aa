"""A bot with a person's sense of rhythm."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rhythm_dungeon.engine.basics.dice import Dice
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run import Pilot


@dataclass(frozen=True)
class MissingBeats:
    """Drops a share of a pilot's commands. The seed alone says which beats, so every setting of
    a sweep meets the same ones, and a higher share only adds to them.
    """

    pilot: Pilot
    share: Decimal
    seed: int

    def __call__(self, frame: Frame) -> Command | None:
        command = self.pilot(frame)  # It still sees the beats that it misses.
        missed = Dice(self.seed, frame.beat + 1).chance(self.share, HERO, "miss")
        return None if missed else command


def miss_share(text: str) -> Decimal:
    """From `0.1`, `0,1` or `10%`."""
    if found := re.fullmatch(r"\s*(\d{1,9}|\d{0,9}[.,]\d{1,9})\s*(%?)\s*", text):
        share = Decimal(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if share <= 1:
            return share
    raise InputError(f'--miss: "{text}" should be a share from 0 to 1, such as 0.1 or 10%')
