"""The short-lived pictures that events leave."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.frame import Missile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.ui.drawing.palette import CREAM, CYAN, GOLD, GREEN, MIST, WHITE, Colour, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import overhead
from rhythm_dungeon.ui.play.figures import SWING_BEATS, Figure, strike_length
from rhythm_dungeon.ui.play.signals import DEGREES, draw_missile
from rhythm_dungeon.ui.play.timeline import Cue, Timeline

_ON_TILE: Mapping[Moment, tuple[str, float]] = {
    Moment.HURT: ("spark", 0.35),
    Moment.DIED: ("poof", 0.7),
    Moment.MERGE: ("poof", 0.5),
    Moment.FREED: ("poof", 0.5),
    Moment.APPEAR: ("poof", 0.5),
    Moment.TELEPORT: ("poof", 0.5),
    Moment.POP: ("parry", 0.5),
    Moment.PICK_UP: ("spark", 0.5),
    Moment.IMPACT: ("dust", 0.4),
    Moment.DASH: ("dust", 0.5),
    Moment.DODGE: ("dust", 0.5),
    Moment.BLOCKED: ("block", 0.5),
    Moment.PARRIED: ("parry", 0.6),
    Moment.HEALED: ("heal", 1),
    Moment.DRINK: ("heal", 1),
}
"""A strip in data/sprites/signals, and the beats that it lasts."""
_OVERHEAD: Mapping[Moment, tuple[str, float]] = {
    Moment.ALERT: ("alert", 1.5),
    Moment.WINDUP: ("commit", 0.6),
    Moment.CHARGE: ("commit", 1),
    Moment.ALARM: ("horn", 3),
    Moment.TAUNT: ("taunt", 3),
    Moment.CAST: ("portal", 2),
    Moment.ROAR: ("roar", 3),
}
_WORDS: Mapping[Moment, tuple[str, Colour]] = {
    Moment.DIED: ("+{amount}", GOLD),
    Moment.LOCKED: ("Needs a {name}", MIST),
    Moment.PICK_UP: ("{name}", GREEN),
    Moment.RESCUE: ("{name} is free!", GREEN),
    Moment.PARRIED: ("Parry!", CYAN),
    Moment.GUARD_BROKEN: ("Guard broken!", GOLD),
    Moment.JUMP: ("{name}", CREAM),
    Moment.WAVE: ("Wave {amount}", CREAM),
    Moment.CLEARED: ("Cleared!", GREEN),
}
_BLOWS = {Style.MELEE: "signals/claw", Style.AREA: "signals/blast", Style.BLAST: "signals/blast"}
_WORD_BEATS = 2.0
_THROW_BEATS = 0.3


def draw_effects(
    brush: Brush, timeline: Timeline, figures: Sequence[Figure], position: float
) -> None:
    by_id, beat = {figure.id: figure for figure in figures}, math.floor(position)
    for mark in timeline.swings(beat) if position - beat < SWING_BEATS else ():
        if mark.style in _BLOWS:
            brush.stamp(_BLOWS[mark.style], mark.tile, progress=(position - beat) / SWING_BEATS)
    player, hero = timeline.latest.frame.player, by_id[HERO]
    if player.struggles_left and timeline.heard(position).frame.player.struggles_left:
        brush.stamp("signals/bind", hero.spot)
        brush.say(f"Struggle! {player.struggles_left}", (hero.spot[0], hero.spot[1] + 1), CREAM)
    cues = timeline.cues(position)
    thrown_to = {cue.event.who: cue.event.tile for cue in cues if cue.event.moment is Moment.PUSHED}
    for cue in cues:
        event, age = cue.event, position - cue.position
        name, beats = _OVERHEAD.get(event.moment, ("", 0))
        if age < beats and event.who in by_id:
            spring = 0.3 * max(0, 1 - age / 0.25) ** 2
            overhead(brush, f"signals/{name}", by_id[event.who], age % 1, spring)
        if event.moment in (Moment.STRIKE, Moment.HEAVY_STRIKE, Moment.THROW):
            _draw_heros_blow(brush, cue, cues, hero, age / strike_length(player.attack_beats))
        elif event.tile and age < _WORD_BEATS:
            fell_on = (
                thrown_to.get(event.who) if event.moment is Moment.DIED and event.who else None
            )
            _draw_on_tile(brush, event, fell_on or event.tile, age)


def _draw_heros_blow(
    brush: Brush, cue: Cue, cues: list[Cue], hero: Figure, progress: float
) -> None:
    event = cue.event
    if progress >= 1 or event.tile is None:
        return
    if event.moment is Moment.THROW:
        ends = (c.event.tile for c in cues if c.event.who == event.by and c.event.tile)
        end = next(ends, ahead(event.tile, hero.facing, 4))
        missile = Missile(HERO, event.name or "", event.tile, end, lobbed=False)
        draw_missile(brush, missile, (1 - progress) * _THROW_BEATS)
        return
    tiles = 2 if event.moment is Moment.HEAVY_STRIKE else 1
    spot = (event.tile[0] - (tiles - 1) / 2, event.tile[1] - (tiles - 1) / 2)
    brush.stamp("signals/slash", spot, progress=progress, degrees=DEGREES[hero.facing], tiles=tiles)


def _draw_on_tile(brush: Brush, event: Event, tile: Tile, age: float) -> None:
    name, beats = _ON_TILE.get(event.moment, ("", 0))
    if age < beats:
        brush.stamp(f"signals/{name}", tile, progress=age / beats)
    rise, strength = 0.3 * age, 2 * (_WORD_BEATS - age)
    if event.moment is Moment.RESCUE:
        brush.stamp("things/prisoner", (tile[0], tile[1] - rise), faded(WHITE, strength))
    unsaid = (event.moment is Moment.DIED and not event.amount) or (
        event.moment is Moment.PICK_UP and event.who != HERO
    )
    if event.moment in _WORDS and not unsaid:
        pattern, colour = _WORDS[event.moment]
        words = pattern.format(name=(event.name or "").replace("_", " "), amount=event.amount)
        spot = (tile[0], tile[1] - 1.1 - rise)
        brush.say(words[:1].upper() + words[1:], spot, faded(colour, strength))
