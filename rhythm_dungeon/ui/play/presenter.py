"""One attempt at a level, as it is seen and heard."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.conductor import Played, Stepped
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.play.feedback.cues import Cueing, Effect
from rhythm_dungeon.ui.play.feedback.effects import Effects, draw_bonds, draw_throw
from rhythm_dungeon.ui.play.feedback.outputs import LEAD_BEATS, Outputs, Sounds
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.play.poses import Figure
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at

_BLOWS = (Moment.SWING, Moment.SHOOT)
"""Those that the hero can still stop after they have been foreseen."""


class Presenter:
    """The picture runs ahead by the video latency, to reach the eye as the sound reaches the ear.

    So `timeline` and `position` are the picture's. The rules and the sounds know nothing of them.
    """

    def __init__(self, session: Session[Stepped], now: float) -> None:
        self.timeline = Timeline()
        self.position = -math.inf
        self._session = session
        self._idle_beats = session.conductor.idle_beats(now)
        self._sounds = Sounds(session.conductor)
        self._effects = Effects()
        self._outputs = Outputs(session.loaded.rules.vocabulary["feedback_output"], session.faults)
        self._coming: list[Effect] = []
        self._foreseen_beat = 0
        self.catch_up(now)

    def draw_effects(self, tile_canvas: TileCanvas, figures: Sequence[Figure]) -> None:
        hero = next(figure for figure in figures if figure.id == HERO)
        draw_bonds(tile_canvas, self.timeline, hero, self.position)
        draw_throw(tile_canvas, self.timeline, hero, self.position)
        if not self._outputs.replace("picture"):
            self._effects.draw(tile_canvas, figures, self.position)

    @property
    def screen_shake(self) -> ScreenShake:
        return (
            ScreenShake()
            if self._outputs.replace("jolt")
            else self._effects.screen_shake(self.position)
        )

    def linger(self, beats: float) -> None:
        """Lets all that is showing play out while the world waits."""
        self.timeline.linger(beats)
        self._effects.linger(beats)

    def catch_up(self, now: float) -> None:
        conductor, metronome = self._session.conductor, self._session.conductor.metronome
        if (idled_beats := conductor.idle_beats(now) - self._idle_beats) > 0:
            self._idle_beats += idled_beats
            self.linger(idled_beats)
        lead_beats = metronome.beats_in(metronome.video_latency_seconds, now)
        for played in self._session.news(now):
            self._take(replace(played, ran_at=played.ran_at + lead_beats))
        heard = conductor.position(now)
        self.position = max(self.position, heard + lead_beats)
        sound_position = heard + metronome.beats_in(max(metronome.latency_seconds, 0), now)
        self._foresee(math.floor(max(self.position, sound_position + LEAD_BEATS)))
        self._sounds.play_due(now, sound_position)
        if begun := [effect for effect in self._coming if effect.position <= self.position]:
            self._coming = [effect for effect in self._coming if effect.position > self.position]
            self._effects.begin(begun, self.position)
            self._outputs.play(begun)

    @property
    def age_beats(self) -> float:
        """Since the latest beat was heard."""
        return self.position - heard_at(self.timeline.latest)

    def ended_for(self, beats: float) -> bool:
        return self._session.conductor.finished and self.age_beats > beats

    def _take(self, played: Played) -> None:
        self.timeline.add(played)
        swung = {mark.by for mark in self.timeline.swings(played.frame.beat)}
        self._coming = [
            effect
            for effect in self._coming
            if effect.event.moment not in _BLOWS or effect.event.who in swung
        ]
        before = self.timeline.before(played).frame
        self._expect(self._cueing(played.frame, before).happened(played))

    def _foresee(self, beat: int) -> None:
        to_come = not self._session.conductor.finished
        beat = min(beat, self.timeline.latest.frame.beat + to_come)
        if beat > self._foreseen_beat and (before := self.timeline.frame(beat - 1)):
            self._foreseen_beat = beat
            self._expect(self._cueing(before, before).foreseen(self.timeline.swings(beat)))

    def _cueing(self, frame: Frame, before: Frame) -> Cueing:
        loaded = self._session.loaded
        return Cueing(loaded.library.feedback, loaded.rules, frame, before)

    def _expect(self, effects: list[Effect]) -> None:
        self._coming += effects
        if not self._outputs.replace("sound"):
            self._sounds.add(effects)
