"""The mix controller sets the music's mix from the player's settings and from the fight."""

from typing import TYPE_CHECKING

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.rhythm.audio_output import AudioOutput, MixSettings
from rhythm_dungeon.storage.settings import PlayerSettings

if TYPE_CHECKING:
    from rhythm_dungeon.engine.world.frame import Frame
    from rhythm_dungeon.game.conductor import Conductor, Steppable


NEAR_STEPS = 12
LINGER_BEATS = 8
"""The alert layer plays on for this long, so that it does not stop between two enemies."""


class MusicIntensity:
    """Decides when the song's alert layer plays."""

    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._beats_left = 0

    def is_high(self, frame: "Frame") -> bool:
        """Returns whether an alert enemy is near, or lately was. Each frame counts only once."""
        if frame is not self._frame:
            same_floor = self._frame is not None and frame.beat > self._frame.beat
            lingering = max(self._beats_left - 1, 0) if same_floor else 0
            self._frame, self._beats_left = frame, LINGER_BEATS if _is_hunted(frame) else lingering
        return self._beats_left > 0 and frame.outcome is None


def _is_hunted(frame: "Frame") -> bool:
    return any(
        body.awareness == "alert"
        and not body.is_friend
        and steps_to(body.tile, body.size, frame.player.tile) <= NEAR_STEPS
        for body in frame.awake
    )


class MixController:
    """Sets the volumes, the speed, the metronome's click, the alert layer and the groove's mix.

    The last three apply only while a floor calls `follow` before each `update`.
    """

    def __init__(self, audio_output: AudioOutput) -> None:
        self._audio_output = audio_output
        self._intensity = MusicIntensity()
        self._keeping_time = self._alert = False
        self._openness = 1.0
        self._applied: tuple[PlayerSettings, bool, bool, float] | None = None

    def follow(self, conductor: "Conductor[Steppable]", groove_steps: int) -> None:
        """Follows a floor whose hero's groove can rise `groove_steps` times."""
        risen = conductor.attempt.frame.player.multiplier - 1
        self._openness = min(risen / groove_steps, 1) if groove_steps else 1
        self._keeping_time = conductor.judges and not conductor.finished
        self._alert = self._intensity.is_high(conductor.attempt.frame)

    def update(self, settings: PlayerSettings) -> None:
        wanted = (settings, self._keeping_time, self._alert, self._openness)
        if wanted != self._applied:
            self._applied = wanted
            self._audio_output.set_mix_settings(
                MixSettings(
                    master_volume=settings.master_percent / 100,
                    music_volume=settings.music_percent / 100,
                    effects_volume=settings.effects_percent / 100,
                    speed=settings.tempo_percent / 100,
                    clicking=settings.metronome and self._keeping_time,
                    alert=self._alert,
                    openness=self._openness,
                )
            )
        self._keeping_time = self._alert = False
        self._openness = 1.0
