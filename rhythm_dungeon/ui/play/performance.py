"""One attempt at a level, as it is seen and heard."""

import math
from dataclasses import replace

from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.ui.play.sounds import Sounds
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at


class Performance:
    """The picture runs ahead by the video latency, to reach the eye as the sound reaches the ear.

    So `timeline` and `position` are the picture's. The rules and the sounds know nothing of them.
    """

    def __init__(self, sitting: Sitting, now: float) -> None:
        self.timeline = Timeline()
        self.position = -math.inf
        self._sitting = sitting
        self._sounds = Sounds(self.timeline, sitting.conductor)
        self.catch_up(now)

    def catch_up(self, now: float) -> None:
        conductor, metronome = self._sitting.conductor, self._sitting.metronome
        lead_beats = metronome.beats_in(metronome.video_latency_seconds, now)
        for played in self._sitting.news(now):
            self.timeline.add(replace(played, ran_at=played.ran_at + lead_beats))
            self._sounds.add(played)
        self.position = max(self.position, conductor.position(now) + lead_beats)
        if not conductor.paused:
            self._sounds.play_due(now)

    def ended_for(self, beats: float) -> bool:
        ended_at = heard_at(self.timeline.latest)
        return self._sitting.conductor.finished and self.position > ended_at + beats
