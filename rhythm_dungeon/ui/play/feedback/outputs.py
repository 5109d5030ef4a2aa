"""This module sends cues to the mixer, and to plug-ins' feedback outputs."""

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.ui.play.feedback.cues import Effect

if TYPE_CHECKING:
    from rhythm_dungeon.plugins.adapters.rules import PluggedOutput

# MERGED sounds: Sends each effect's sound to the mixer: ahead of its beat if it can, and otherwise at once.  # noqa: E501

LEAD_BEATS = 0.3
"""Time for a slow frame and the output's buffer. No more, as a sound cannot be called back."""

_MOST_AT_ONCE = 6
_STALE_BEATS = 1


class Sounds:
    def __init__(self, conductor: Conductor[Steppable]) -> None:
        self._conductor = conductor
        self._waiting: list[Effect] = []
        self._sent: dict[str | None, Effect] = {}
        """By sound: those of the latest beat to have any."""
        self._sent_beat, self._sent_seconds = -1, 0.0

    def add(self, effects: Iterable[Effect]) -> None:
        self._waiting += (effect for effect in effects if effect.cue.sound and _gain(effect))

    def play_due(self, now: float, position: float) -> None:
        """`position` is where the level will be when what is played now is heard."""
        conductor = self._conductor
        if self._sent and self._sent_beat > position and self._were_dropped():
            self._waiting += self._sent.values()
            self._sent = {}
        if conductor.paused or not self._waiting:
            return
        # In a count-in, a first press may yet move the beat.
        beat = math.floor(position if conductor.count_in(now) else position + LEAD_BEATS)
        if not (due := [e for e in self._waiting if e.beat is None or e.beat <= beat]):
            return
        self._waiting = [e for e in self._waiting if e.beat is not None and e.beat > beat]
        self._play(_loudest(effect for effect in due if effect.beat is None), None)
        for on in sorted({effect.beat for effect in due if effect.beat is not None}):
            if on > position - _STALE_BEATS:
                self._send([effect for effect in due if effect.beat == on], on, position)

    def _were_dropped(self) -> bool:
        """By a pause, which a change of song also makes and ends."""
        conductor = self._conductor
        return conductor.paused or conductor.song_seconds(self._sent_beat) != self._sent_seconds

    def _send(self, effects: list[Effect], beat: int, position: float) -> None:
        """A crowd is no louder than one: its sounds share the power of one between them."""
        if beat != self._sent_beat:
            self._sent = {}
        self._sent_beat, self._sent_seconds = beat, self._conductor.song_seconds(beat)
        fresh = _loudest(effect for effect in effects if effect.cue.sound not in self._sent)
        self._sent |= {effect.cue.sound: effect for effect in fresh}
        seconds = self._sent_seconds if beat > position else None
        others = [effect for effect in fresh if effect.event.who != HERO][:_MOST_AT_ONCE]
        self._play([effect for effect in fresh if effect.event.who == HERO], seconds)
        self._play(others, seconds, _share(others))

    def _play(self, effects: list[Effect], seconds: float | None, share: float = 1) -> None:
        play = self._conductor.metronome.playback.play
        for effect in effects:
            play(str(effect.cue.sound), seconds, gain=_gain(effect) * share, pan=effect.pan)


def _gain(effect: Effect) -> float:
    return effect.cue.volume * effect.strength


def _loudest(effects: Iterable[Effect]) -> list[Effect]:
    """One of each sound, from the loudest down."""
    by_sound: dict[str | None, Effect] = {}
    for effect in sorted(effects, key=_gain, reverse=True):
        by_sound.setdefault(effect.cue.sound, effect)
    return list(by_sound.values())


def _share(effects: list[Effect]) -> float:
    """Of their gains, at which they have together the power of the loudest character's."""
    powers: dict[int, float] = {}
    for effect in effects:
        powers[effect.event.who] = powers.get(effect.event.who, 0) + _gain(effect) ** 2
    return math.sqrt(max(powers.values()) / sum(powers.values())) if powers else 1


# MERGED outputs:


class Outputs:
    """Plug-ins' feedback outputs. One that fails is dropped, and the game takes its parts back."""

    def __init__(self, plugged: "Mapping[str, PluggedOutput]", faults: list[str]) -> None:
        self._working = list(plugged.values())
        self._faults = faults

    def replace(self, part: str) -> bool:
        return any(part in output.replaces for output in self._working)

    def play(self, effects: Iterable[Effect]) -> None:
        for effect in effects if self._working else ():
            for output in tuple(self._working):
                if fault := output.play(effect.event, effect.kind, effect.cue, effect.strength):
                    self._faults.append(fault)
                    self._working.remove(output)
