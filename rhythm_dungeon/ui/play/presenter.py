"""The presenter turns the beats of one attempt into pictures and sounds at the right times."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.conductor import PlayedBeat, Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.play.feedback.cues import CueResolver, PlacedCue
from rhythm_dungeon.ui.play.feedback.effects import ActiveCues, draw_struggle, draw_throw
from rhythm_dungeon.ui.play.feedback.outputs import LEAD_BEATS, PluginOutputs, SoundScheduler
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.play.poses import Figure
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at

_STOPPABLE_ATTACKS = (Moment.SWING, Moment.SHOOT)
"""These attacks are scheduled before their beat runs, and the hero can still stop them."""


class Presenter:
    """Schedules the animations, effects and sounds of one attempt.

    The picture runs ahead by the video latency, to reach the eye as the sound reaches the ear.
    `timeline` and `position` are in the picture's time, which neither the rules nor the sounds use.
    """

    def __init__(self, session: Session[Steppable], now: float) -> None:
        self.timeline = Timeline()
        self.position = -math.inf
        self._session = session
        self._idle_beats = session.conductor.idle_beats(now)
        self._sounds = SoundScheduler(session.conductor)
        self._active_cues = ActiveCues()
        self._outputs = PluginOutputs(
            session.loaded.rules.vocabulary["feedback_output"], session.faults
        )
        self._pending: list[PlacedCue] = []
        self._scheduled_beat = 0
        self.catch_up(now)

    def draw_effects(self, tile_canvas: TileCanvas, figures: Sequence[Figure]) -> None:
        hero = next(figure for figure in figures if figure.id == HERO)
        draw_struggle(tile_canvas, self.timeline, hero, self.position)
        draw_throw(tile_canvas, self.timeline, hero, self.position)
        if not self._outputs.replaces("picture"):
            self._active_cues.draw(tile_canvas, figures, self.position)

    @property
    def screen_shake(self) -> ScreenShake:
        return (
            ScreenShake()
            if self._outputs.replaces("jolt")
            else self._active_cues.screen_shake(self.position)
        )

    def linger(self, beats: float) -> None:
        """Ages the running animations and effects by `beats` while the world stands still."""
        self.timeline.linger(beats)
        self._active_cues.linger(beats)

    def catch_up(self, now: float) -> None:
        """Takes in the beats that have run, and starts the sounds and effects that are due."""
        conductor, metronome = self._session.conductor, self._session.conductor.metronome
        if (idled_beats := conductor.idle_beats(now) - self._idle_beats) > 0:
            self._idle_beats += idled_beats
            self.linger(idled_beats)
        lead_beats = metronome.beats_in(metronome.video_latency_seconds, now)
        for played in self._session.news(now):
            self._add_beat(replace(played, ran_at=played.ran_at + lead_beats))
        heard = conductor.position(now)
        self.position = max(self.position, heard + lead_beats)
        sound_position = heard + metronome.beats_in(max(metronome.latency_seconds, 0), now)
        self._schedule_attacks(math.floor(max(self.position, sound_position + LEAD_BEATS)))
        self._sounds.play_due(now, sound_position)
        if due := [placed for placed in self._pending if placed.position <= self.position]:
            self._pending = [placed for placed in self._pending if placed.position > self.position]
            self._active_cues.begin(due, self.position)
            self._outputs.play(due)

    @property
    def age_beats(self) -> float:
        """Returns how many beats have passed since the latest beat was heard."""
        return self.position - heard_at(self.timeline.latest)

    def ended_for(self, beats: float) -> bool:
        """Returns whether the attempt ended more than `beats` ago."""
        return self._session.conductor.finished and self.age_beats > beats

    def _add_beat(self, played: PlayedBeat) -> None:
        self.timeline.add(played)
        swung = {mark.by for mark in self.timeline.swings(played.frame.beat)}
        self._pending = [
            placed
            for placed in self._pending
            if placed.event.moment not in _STOPPABLE_ATTACKS or placed.event.who in swung
        ]
        before = self.timeline.before(played).frame
        self._schedule(self._cue_resolver(played.frame, before).played_cues(played))

    def _schedule_attacks(self, beat: int) -> None:
        """Schedules the effects of the attacks that will land on `beat`, before it has run."""
        to_come = not self._session.conductor.finished
        beat = min(beat, self.timeline.latest.frame.beat + to_come)
        if beat > self._scheduled_beat and (before := self.timeline.frame(beat - 1)):
            self._scheduled_beat = beat
            self._schedule(
                self._cue_resolver(before, before).predicted_cues(self.timeline.swings(beat))
            )

    def _cue_resolver(self, frame: Frame, before: Frame) -> CueResolver:
        loaded = self._session.loaded
        return CueResolver(loaded.library.feedback, loaded.rules, frame, before)

    def _schedule(self, cues: list[PlacedCue]) -> None:
        self._pending += cues
        if not self._outputs.replaces("sound"):
            self._sounds.add(cues)
