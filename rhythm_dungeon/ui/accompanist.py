"""Sets the speaker's desk by the player's settings, and by what is happening on a floor."""

from typing import TYPE_CHECKING

from rhythm_dungeon.game.tension import Tension
from rhythm_dungeon.rhythm.desk import Desk
from rhythm_dungeon.rhythm.speaker import Speaker
from rhythm_dungeon.storage.settings import Settings

if TYPE_CHECKING:
    from rhythm_dungeon.game.conductor import Conductor, Stepped


class Accompanist:
    """A floor is in view for as long as `follow` is called between one `update` and the next."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._tension = Tension()
        self._keeping_time = self._alert = False
        self._in_force: tuple[Settings, bool, bool] | None = None

    def follow(self, conductor: "Conductor[Stepped]", settings: Settings) -> None:
        conductor.window_beats = settings.window_percent / 200
        self._keeping_time = conductor.judges and not conductor.finished
        self._alert = self._tension.is_high(conductor.run.frame)

    def update(self, settings: Settings) -> None:
        wanted = (settings, self._keeping_time, self._alert)
        if wanted != self._in_force:
            self._in_force = wanted
            self._speaker.set_desk(
                Desk(
                    master_volume=settings.master_percent / 100,
                    music_volume=settings.music_percent / 100,
                    effects_volume=settings.effects_percent / 100,
                    speed=settings.tempo_percent / 100,
                    clicking=settings.metronome and self._keeping_time,
                    alert=self._alert,
                )
            )
        self._keeping_time = self._alert = False
