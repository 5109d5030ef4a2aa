"""Whether the music should be on its guard."""

from typing import TYPE_CHECKING

from rhythm_dungeon.engine.basics.tiles import steps_to

if TYPE_CHECKING:
    from rhythm_dungeon.engine.world.frame import Frame

NEAR_STEPS = 12
LINGER_BEATS = 8
"""So that the music does not come and go between one foe and the next."""


class Tension:
    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._beats_left = 0

    def is_high(self, frame: "Frame") -> bool:
        """It looks at each beat once, however often it is asked."""
        if frame is not self._frame:
            goes_on = self._frame is not None and frame.beat > self._frame.beat
            lingering = max(self._beats_left - 1, 0) if goes_on else 0
            self._frame, self._beats_left = frame, LINGER_BEATS if _is_hunted(frame) else lingering
        return self._beats_left > 0 and frame.outcome is None


def _is_hunted(frame: "Frame") -> bool:
    return any(
        body.awareness == "alert"
        and steps_to(body.tile, body.size, frame.player.tile) <= NEAR_STEPS
        for body in frame.awake
    )
