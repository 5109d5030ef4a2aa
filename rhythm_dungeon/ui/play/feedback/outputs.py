"""This module sends cues to the mixer, and to plug-ins' feedback outputs."""

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.ui.play.feedback.cues import PlacedCue

if TYPE_CHECKING:
    from rhythm_dungeon.plugins.adapters.rules import PluggedOutput

LEAD_BEATS = 0.3
"""SoundScheduler are sent this far ahead, to allow for a slow frame and the output's buffer.

The lead is no longer than that, because a sound that has been sent cannot be cancelled.
"""

_MAX_SOUNDS_AT_ONCE = 6
_STALE_BEATS = 1

_SoundKey = tuple[str | None, bool]
"""A sound plays once a beat, but a quiet loop of it never takes the place of an event's."""


class SoundScheduler:
    """Sends each cue's sound to the mixer, ahead of its beat if it can, and otherwise at once."""

    def __init__(self, conductor: Conductor[Steppable]) -> None:
        self._conductor = conductor
        self._waiting: list[PlacedCue] = []
        self._sent: dict[_SoundKey, PlacedCue] = {}
        """These are the cues sent for the latest beat that had any, keyed by sound."""
        self._sent_beat = -1

    def add(self, cues: Iterable[PlacedCue]) -> None:
        self._waiting += (placed for placed in cues if placed.cue.sound and _gain(placed))

    def play_due(self, now: float, position: float) -> None:
        """Sends the sounds that are due. A sound played now will be heard at `position`."""
        conductor = self._conductor
        if self._sent and self._sent_beat > position and self._were_dropped(now):
            self._waiting += self._sent.values()
            self._sent = {}
        if conductor.paused or not self._waiting:
            return
        # In a count-in, a first press may yet move the beat.
        beat = math.floor(position if conductor.count_in(now) else position + LEAD_BEATS)
        if not (due := [e for e in self._waiting if e.beat is None or e.beat <= beat]):
            return
        self._waiting = [e for e in self._waiting if e.beat is not None and e.beat > beat]
        self._play(_loudest(placed for placed in due if placed.beat is None), None)
        for due_beat in sorted({placed.beat for placed in due if placed.beat is not None}):
            if due_beat > position - _STALE_BEATS:
                self._send(
                    [placed for placed in due if placed.beat == due_beat], due_beat, position
                )

    def _were_dropped(self, now: float) -> bool:
        """Returns whether a pause dropped the sent sounds. A change of song pauses briefly too."""
        return self._conductor.paused or self._conductor.count_in(now) > 0

    def _send(self, cues: list[PlacedCue], beat: int, position: float) -> None:
        """Sends one beat's sounds, scaled so that a crowd is no louder than one enemy."""
        if beat != self._sent_beat:
            self._sent = {}
        self._sent_beat = beat
        fresh = _loudest(placed for placed in cues if _sound_key(placed) not in self._sent)
        self._sent |= {_sound_key(placed): placed for placed in fresh}
        seconds = self._conductor.song_seconds(beat) if beat > position else None
        others = [placed for placed in fresh if placed.event.who != HERO][:_MAX_SOUNDS_AT_ONCE]
        self._play([placed for placed in fresh if placed.event.who == HERO], seconds)
        self._play(others, seconds, _crowd_gain(others))

    def _play(self, cues: list[PlacedCue], seconds: float | None, scale: float = 1) -> None:
        metronome = self._conductor.metronome
        for placed in cues:
            metronome.playback.play(
                str(placed.cue.sound),
                seconds,
                gain=_gain(placed) * scale,
                pan=placed.pan,
                semitones=placed.cue.pitch_semitones,
                max_seconds=60 / metronome.bpm if placed.looped else math.inf,
            )


def _sound_key(placed: PlacedCue) -> _SoundKey:
    return placed.cue.sound, placed.looped


def _gain(placed: PlacedCue) -> float:
    return placed.cue.volume * placed.strength


def _loudest(cues: Iterable[PlacedCue]) -> list[PlacedCue]:
    """Returns the loudest cue for each sound, from the loudest down."""
    by_sound: dict[_SoundKey, PlacedCue] = {}
    for placed in sorted(cues, key=_gain, reverse=True):
        by_sound.setdefault(_sound_key(placed), placed)
    return list(by_sound.values())


def _crowd_gain(cues: list[PlacedCue]) -> float:
    """Returns the gain that gives all the sounds together the power of the loudest character's."""
    powers: dict[int, float] = {}
    for placed in cues:
        powers[placed.event.who] = powers.get(placed.event.who, 0) + _gain(placed) ** 2
    return math.sqrt(max(powers.values()) / sum(powers.values())) if powers else 1


class PluginOutputs:
    """Sends cues to plug-ins' feedback outputs.

    An output that fails is dropped, and the game again plays the parts that it replaced.
    """

    def __init__(self, plugged: "Mapping[str, PluggedOutput]", faults: list[str]) -> None:
        self._outputs = list(plugged.values())
        self._faults = faults

    def replaces(self, part: str) -> bool:
        """Returns whether an output takes over `part`: "sound", "picture" or "jolt"."""
        return any(part in output.replaces for output in self._outputs)

    def play(self, cues: Iterable[PlacedCue]) -> None:
        for placed in cues:
            for output in tuple(self._outputs):
                if fault := output.play(placed.event, placed.kind, placed.cue, placed.strength):
                    self._faults.append(fault)
                    self._outputs.remove(output)
