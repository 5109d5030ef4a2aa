"""A cue varies from one time to the next, and a strike's cue follows the speed of the strike."""

import math

from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.definitions.feedback import CueSettings

_STEPS = 1000
_SLOWEST, _FASTEST = 0.75, 2.0
_SEMITONES_PER_DOUBLING = 4


def varied(cue: CueSettings, moment: str, beat: int) -> CueSettings:
    """Returns a cue with its sound, volume and pitch drawn for one beat.

    The draws depend only on the beat and the moment, so a replay sounds the same, and a crowd
    still shares one sound.
    """
    if not (cue.sounds or cue.volume_spread or cue.pitch_spread_semitones):
        return cue
    rng = Rng(0, beat)

    def draw(purpose: str) -> float:
        return rng.below(_STEPS, 0, f"{moment} {purpose}") / _STEPS

    return cue.changed(
        sound=cue.sounds[int(draw("sound") * len(cue.sounds))] if cue.sounds else cue.sound,
        volume=cue.volume * (1 - cue.volume_spread * draw("volume")),
        pitch_semitones=cue.pitch_semitones + cue.pitch_spread_semitones * (2 * draw("pitch") - 1),
    )


def at_speed(cue: CueSettings, speed: float) -> CueSettings:
    """Returns a cue whose pictures play `speed` times as fast, and whose sound rises with them."""
    speed = min(max(speed, _SLOWEST), _FASTEST)
    if speed == 1:
        return cue
    return cue.changed(
        picture_beats=cue.picture_beats / speed,
        particles=tuple(p.model_copy(update={"beats": p.beats / speed}) for p in cue.particles),
        pitch_semitones=cue.pitch_semitones + _SEMITONES_PER_DOUBLING * math.log2(speed),
    )
