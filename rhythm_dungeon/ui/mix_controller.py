"""The mix controller sets the music's mix from the player's settings and from the fight."""

from dataclasses import dataclass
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
OVERTIME_VOLUME = 0.55
"""A song that loops on past a floor's par drops to this share of its volume, and a clock ticks."""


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


@dataclass(frozen=True)
class _FloorMix:
    """Holds what a floor asks of the mix. The defaults are for a screen that has no floor."""

    keeping_time: bool = False
    alert: bool = False
    openness: float = 1.0
    overtime: bool = False
    """This is true once the par has passed, for a song that has no ending of its own."""


class MixController:
    """Sets the volumes, the speed, the metronome's click, the alert layer and the groove's mix.

    What depends on a floor applies only while the floor calls `follow` before each `update`.
    """

    def __init__(self, audio_output: AudioOutput) -> None:
        self._audio_output = audio_output
        self._intensity = MusicIntensity()
        self._floor = _FloorMix()
        self._applied: tuple[PlayerSettings, _FloorMix] | None = None

    def follow(self, conductor: "Conductor[Steppable]", groove_steps: int) -> None:
        """Follows a floor whose hero's groove can rise `groove_steps` times."""
        frame, song = conductor.attempt.frame, self._audio_output.song
        has_ending = song is not None and song.arrangement is not None
        self._floor = _FloorMix(
            keeping_time=conductor.judges and not conductor.finished,
            alert=self._intensity.is_high(frame),
            openness=min((frame.player.multiplier - 1) / groove_steps, 1) if groove_steps else 1,
            overtime=frame.song_is_over and not (has_ending or conductor.finished),
        )

    def update(self, settings: PlayerSettings) -> None:
        floor, self._floor = self._floor, _FloorMix()
        if (settings, floor) != self._applied:
            self._applied = settings, floor
            music_share = OVERTIME_VOLUME if floor.overtime else 1
            self._audio_output.set_mix_settings(
                MixSettings(
                    master_volume=settings.master_percent / 100,
                    music_volume=music_share * settings.music_percent / 100,
                    effects_volume=settings.effects_percent / 100,
                    speed=settings.tempo_percent / 100,
                    clicking=floor.keeping_time and (settings.metronome or floor.overtime),
                    alert=floor.alert,
                    openness=floor.openness,
                )
            )
