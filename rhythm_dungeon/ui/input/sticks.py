"""Turns a stick, a d-pad or a trigger into presses."""

_PUSHED = 0.55
_LET_GO = 0.3
"""Of the whole travel. Between the two nothing changes, so a trembling thumb presses once."""
_LEAD = 1.2
"""How many times further it must go one way than across. That leaves 10 degrees undecided."""
_PULLED = 0.4
_EASED = 0.2


def way_pushed(x: float, y: float, before: str | None) -> str | None:
    """One way at most, with y upward. It holds until the stick has come back from that way."""
    travel = {"right": x, "left": -x, "up": y, "down": -y}
    if before is not None and travel[before] > _LET_GO:
        return before
    way = max(travel, key=travel.__getitem__)
    return way if travel[way] >= max(_PUSHED, _LEAD * min(abs(x), abs(y))) else None


def is_pulled(travel: float, before: bool) -> bool:
    return travel > (_EASED if before else _PULLED)
