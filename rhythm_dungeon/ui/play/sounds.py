"""Which sound each moment makes, and when."""

import math
from collections.abc import Mapping

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import Conductor, Played, Stepped
from rhythm_dungeon.ui.play.timeline import Cue, Timeline, cues_of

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
    Moment.HEAVY_STRIKE: "heavy_strike",
    Moment.CHARGE: "windup",
    Moment.DODGE: "dodge",
    Moment.THROW: "throw",
    Moment.DROP: "blocked",
    Moment.DRINK: "pickup",
    Moment.JUMP: "teleport",
    Moment.COIN: "coin",
    Moment.BUY: "buy",
    Moment.CANNOT_AFFORD: "cannot_afford",
    Moment.EQUIP: "equip",
    Moment.LEVEL_UP: "level_up",
    Moment.SKILL: "equip",
    Moment.ABSORBED: "block",
    Moment.REVIVED: "level_up",
}
_ENEMY_SOUNDS: Mapping[Moment, str] = {
    Moment.ALERT: "alert",
    Moment.WINDUP: "windup",
    Moment.MERGE: "merge",
    Moment.DIED: "kill",
    Moment.SUSPICIOUS: "suspicious",
    Moment.STAGGERED: "stagger",
    Moment.DASH: "dodge",
    Moment.TELEPORT: "teleport",
    Moment.APPEAR: "summon",
    Moment.ALARM: "horn",
    Moment.WAVE: "horn",
    Moment.CLEARED: "groove",
    Moment.ROAR: "roar",
    Moment.BUBBLED: "merge",
    Moment.POP: "pop",
}
_ANYONES_SOUNDS: Mapping[Moment, str] = {
    Moment.BLOCKED: "block",
    Moment.PARRIED: "parry",
    Moment.GUARD_BROKEN: "guard_break",
    Moment.HEALED: "heal",
    Moment.LIT: "fuse",
}
_BLOWS = {Style.SHOT: "shoot", Style.BLAST: "blast", Style.AREA: "blast"}
_VOICES = {"bellringer": "bell", "sentry": "shoot", "sporecap": "pop"}
"""How a blow over an area sounds, by the sprite of whoever deals it."""
_TRAP_HEARD_STEPS = 5
_LEAD_BEATS = 0.2
"""A swing goes to the mixer this far ahead, so that it sounds on its beat."""


class Sounds:
    def __init__(self, timeline: Timeline, conductor: Conductor[Stepped]) -> None:
        self._timeline = timeline
        self._conductor = conductor
        self._waiting: list[Cue] = []
        self._swung_beat, self._swung_seconds = 0, 0.0

    def add(self, played: Played) -> None:
        self._waiting += cues_of(played)

    def play_due(self, now: float) -> None:
        metronome = self._conductor.metronome
        playback = metronome.playback
        # What is played now is heard this much later.
        late_beats = metronome.beats_in(max(metronome.latency_seconds, 0), now)
        position = self._conductor.position(now) + late_beats
        names = [_sound_of(cue.event) for cue in self._waiting if cue.position <= position]
        self._waiting = [cue for cue in self._waiting if cue.position > position]
        for name in filter(None, dict.fromkeys(names)):  # A crowd is no louder than one.
            playback.play(name)
        beat = min(math.floor(position + _LEAD_BEATS), self._timeline.latest.frame.beat + 1)
        seconds = self._conductor.song_seconds(beat)
        put_off = beat > position and seconds != self._swung_seconds  # By a pause.
        if beat > self._swung_beat or put_off:
            self._swung_beat, self._swung_seconds = beat, seconds
            for name in filter(None, dict.fromkeys(map(self._blow, self._timeline.swings(beat)))):
                playback.play(name, seconds)

    def _blow(self, mark: Mark) -> str | None:
        if mark.style is Style.TRAP:
            steps = steps_to(mark.tile, 1, self._timeline.latest.frame.player.tile)
            return "trap" if steps <= _TRAP_HEARD_STEPS else None
        voice = _VOICES.get(self._timeline.sprite_of(mark.by)) if mark.style is Style.AREA else None
        return voice or _BLOWS.get(mark.style, "swing")


def _sound_of(event: Event) -> str | None:
    own = _HERO_SOUNDS if event.who == HERO else _ENEMY_SOUNDS
    return own.get(event.moment) or _ANYONES_SOUNDS.get(event.moment)
