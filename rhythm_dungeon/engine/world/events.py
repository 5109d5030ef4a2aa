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
    CHARGE = "charge"
    HEAVY_STRIKE = "heavy_strike"
    DODGE = "dodge"
    DRINK = "drink"
    THROW = "throw"
    POP = "pop"
    JUMP = "jump"
    # The hero's fortunes.
    COIN = "coin"
    BUY = "buy"
    CANNOT_AFFORD = "cannot_afford"
    EQUIP = "equip"
    LEVEL_UP = "level_up"
    SKILL = "skill"
    ABSORBED = "absorbed"
    REVIVED = "revived"
    # Either side.
    HURT = "hurt"
    PUSHED = "pushed"
    DIED = "died"
    GUARD = "guard"
    BLOCKED = "blocked"
    PARRIED = "parried"
    EVADED = "evaded"
    GUARD_BROKEN = "guard_broken"
    HEALED = "healed"
    DROP = "drop"
    # Enemies.
    ALERT = "alert"
    GAVE_UP = "gave_up"
    WINDUP = "windup"
    SWING = "swing"
    BOUND = "bound"
    MERGE = "merge"
    SUSPICIOUS = "suspicious"
    STAGGERED = "staggered"
    BUBBLED = "bubbled"
    TOUCH = "touch"
    DASH = "dash"
    TELEPORT = "teleport"
    TAUNT = "taunt"
    ALARM = "alarm"
    ROAR = "roar"
    CAST = "cast"
    HIDE = "hide"
    EMERGE = "emerge"
    APPEAR = "appear"
    # Shots, barrels, traps and spawners.
    SHOOT = "shoot"
    REFLECTED = "reflected"
    IMPACT = "impact"
    LIT = "lit"
    BLAST = "blast"
    TRAP = "trap"
    WAVE = "wave"
    CLEARED = "cleared"
    RESET = "reset"
    # Plug-ins. The event's name says what it is.
    CUSTOM = "custom"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Event:
    moment: Moment
    who: int
    tile: Tile | None = None
    by: int | None = None
    amount: int | None = None
    name: str | None = None
