"""One attempt at a level, as it is seen and heard."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rhythm_dungeon.game.conductor import Stepped
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.effects import draw_effects
from rhythm_dungeon.ui.play.figures import Figure
from rhythm_dungeon.ui.play.jolt import Jolt
from rhythm_dungeon.ui.play.sounds import Sounds
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at


class Performance:
    """The picture runs ahead by the video latency, to reach the eye as the sound reaches the ear.

    So `timeline` and `position` are the picture's. The rules and the sounds know nothing of them.
    """

    def __init__(self, programme: Programme[Stepped], now: float) -> None:
        self.timeline = Timeline()
        self.position = -math.inf
        self._programme = programme
        self._idle_beats = programme.conductor.idle_beats(now)
        self._sounds = Sounds(self.timeline, programme.conductor)
        self.catch_up(now)

    def draw_effects(self, brush: Brush, figures: Sequence[Figure]) -> None:
        draw_effects(brush, self.timeline, figures, self.position)

    @property
    def jolt(self) -> Jolt:
        return Jolt()

    def catch_up(self, now: float) -> None:
        conductor, metronome = self._programme.conductor, self._programme.conductor.metronome
        if (idled_beats := conductor.idle_beats(now) - self._idle_beats) > 0:
            self._idle_beats += idled_beats
            self.timeline.linger(idled_beats)
        lead_beats = metronome.beats_in(metronome.video_latency_seconds, now)
        for played in self._programme.news(now):
            self.timeline.add(replace(played, ran_at=played.ran_at + lead_beats))
            self._sounds.add(played)
        self.position = max(self.position, conductor.position(now) + lead_beats)
        if not conductor.paused:
            self._sounds.play_due(now)

    @property
    def age_beats(self) -> float:
        """Since the latest beat was heard."""
        return self.position - heard_at(self.timeline.latest)

    def ended_for(self, beats: float) -> bool:
        return self._programme.conductor.finished and self.age_beats > beats
