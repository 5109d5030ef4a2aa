"""What happened in a beat."""

from dataclasses import dataclass
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Tile


class Moment(StrEnum):
    # The hero's command.
    STEP = "step"
    BUMP = "bump"
    STRIKE = "strike"
    NOT_READY = "not_ready"
    OPEN = "open"
    LOCKED = "locked"
    RESCUE = "rescue"
    PICK_UP = "pick_up"
    STRUGGLE = "struggle"
    FREED = "freed"
    GROOVE = "groove"
    GROOVE_LOST = "groove_lost"
    WON = "won"
    # Either side.
    HURT = "hurt"
    PUSHED = "pushed"
    DIED = "died"
    # Enemies.
    ALERT = "alert"
    GAVE_UP = "gave_up"
    WINDUP = "windup"
    SWING = "swing"
    BOUND = "bound"
    MERGE = "merge"


@dataclass(frozen=True, slots=True)
class Event:
    moment: Moment
    who: int
    tile: Tile | None = None
    by: int | None = None
    amount: int | None = None
    name: str | None = None
