"""Which sound each moment makes, and when."""

import math
from collections.abc import Mapping

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.ui.play.timeline import Timeline

_HERO_SOUNDS: Mapping[Moment, str] = {
    Moment.BUMP: "blocked",
    Moment.NOT_READY: "blocked",
    Moment.STRIKE: "strike",
    Moment.OPEN: "door",
    Moment.LOCKED: "locked",
    Moment.RESCUE: "groove",
    Moment.PICK_UP: "pickup",
    Moment.BOUND: "bind",
    Moment.STRUGGLE: "struggle",
    Moment.FREED: "free",
    Moment.GROOVE: "groove",
    Moment.GROOVE_LOST: "groove_lost",
    Moment.HURT: "hurt",
    Moment.DIED: "dead",
    Moment.WON: "won",
}
_ENEMY_SOUNDS: Mapping[Moment, str] = {
    Moment.ALERT: "alert",
    Moment.WINDUP: "windup",
    Moment.MERGE: "merge",
    Moment.DIED: "kill",
}
_LEAD_BEATS = 0.2
"""A swing goes to the mixer this far ahead, so that it sounds on its beat."""


class Sounds:
    def __init__(self, timeline: Timeline, conductor: Conductor) -> None:
        self._timeline = timeline
        self._conductor = conductor
        self._swung_beat = 0

    def play_due(self, position: float) -> None:
        playback = self._conductor.metronome.playback
        events = [cue.event for cue in self._timeline.fresh_cues(position)]
        names = ((_HERO_SOUNDS if e.who == HERO else _ENEMY_SOUNDS).get(e.moment) for e in events)
        for name in filter(None, dict.fromkeys(names)):  # A crowd is no louder than one.
            playback.play(name)
        beat = math.floor(position + _LEAD_BEATS)
        if beat > self._swung_beat:
            self._swung_beat = beat
            if self._timeline.swings(beat):
                playback.play("swing", self._conductor.song_seconds(beat))
