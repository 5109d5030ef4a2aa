"""The short-lived pictures that events leave."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.basics.tiles import Tile, ahead
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.frame import Mark, Missile
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.ui.drawing.palette import (
    CREAM,
    CYAN,
    GOLD,
    GREEN,
    MIST,
    ORANGE,
    WHITE,
    Colour,
    faded,
)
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
    Moment.COIN: ("spark", 0.4),
    Moment.BUY: ("poof", 0.5),
    Moment.EQUIP: ("spark", 0.5),
    Moment.LEVEL_UP: ("parry", 0.8),
    Moment.SKILL: ("heal", 1),
    Moment.ABSORBED: ("block", 0.5),
    Moment.REVIVED: ("blast", 0.8),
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
    Moment.DIED: ("+{amount}", CREAM),
    Moment.LOCKED: ("Needs a {name}", MIST),
    Moment.PICK_UP: ("{name}", GREEN),
    Moment.RESCUE: ("{name} is free!", GREEN),
    Moment.PARRIED: ("Parry!", CYAN),
    Moment.GUARD_BROKEN: ("Guard broken!", GOLD),
    Moment.JUMP: ("{name}", CREAM),
    Moment.WAVE: ("Wave {amount}", CREAM),
    Moment.CLEARED: ("Cleared!", GREEN),
    Moment.COIN: ("+{amount} gold", GOLD),
    Moment.CANNOT_AFFORD: ("Costs {amount} gold", ORANGE),
    Moment.EQUIP: ("{name}", GREEN),
    Moment.LEVEL_UP: ("Level {amount}!", CYAN),
    Moment.SKILL: ("{name}", CYAN),
    Moment.ABSORBED: ("Absorbed", MIST),
    Moment.REVIVED: ("Risen again!", ORANGE),
}
_BLOWS = {Style.MELEE: "signals/claw", Style.AREA: "signals/blast", Style.BLAST: "signals/blast"}
_AREA_BLOWS = {
    "bellringer": "signals/parry",
    "sporecap": "signals/poof",
    **dict.fromkeys(("toad", "broodmother"), "signals/dust"),
}
"""By the sprite of whoever deals them."""
_BEAMERS = ("sentry",)
_LINE_TILES = 0.65
WORD_BEATS = 2.0
_THROW_BEATS = 0.3


def draw_effects(
    brush: Brush, timeline: Timeline, figures: Sequence[Figure], position: float
) -> None:
    by_id, beat = {figure.id: figure for figure in figures}, math.floor(position)
    for mark in timeline.swings(beat) if position - beat < SWING_BEATS else ():
        if mark.style in _BLOWS:
            _draw_blow(brush, mark, by_id.get(mark.by), (position - beat) / SWING_BEATS)
    player, hero = timeline.latest.frame.player, by_id[HERO]
    if player.struggles_left and timeline.heard(position).frame.player.struggles_left:
        brush.stamp("signals/bind", hero.spot)
        brush.say(f"Struggle! {player.struggles_left}", (hero.spot[0], hero.spot[1] + 1), CREAM)
    cues = timeline.cues(position)
    thrown_to = {cue.event.who: cue.event.tile for cue in cues if cue.event.moment is Moment.PUSHED}
    said: list[Tile] = []
    for cue in reversed(cues):
        event, age = cue.event, position - cue.position
        name, beats = _OVERHEAD.get(event.moment, ("", 0))
        if age < beats and event.who in by_id:
            spring = 0.3 * max(0, 1 - age / 0.25) ** 2
            overhead(brush, f"signals/{name}", by_id[event.who], age % 1, spring)
        if event.moment in (Moment.STRIKE, Moment.HEAVY_STRIKE, Moment.THROW):
            _draw_heros_blow(brush, cue, cues, hero, age / strike_length(player.attack_beats))
        elif event.tile and age < WORD_BEATS:
            fell_on = (
                thrown_to.get(event.who) if event.moment is Moment.DIED and event.who else None
            )
            _draw_on_tile(brush, event, fell_on or event.tile, age, said)


def _draw_blow(brush: Brush, mark: Mark, dealer: Figure | None, progress: float) -> None:
    if dealer is None or mark.style is not Style.AREA:
        brush.stamp(_BLOWS[mark.style], mark.tile, progress=progress)
    elif dealer.sprite in _BEAMERS:
        left, top, side, _ = brush.camera.box(mark.tile)
        across = abs(mark.tile[0] - dealer.spot[0]) >= abs(mark.tile[1] - dealer.spot[1])
        for share, colour in ((0.7, ORANGE), (0.35, CREAM)):
            thick = side * share * (1 - progress)
            gap = (side - thick) / 2
            box = (left, top + gap, side, thick) if across else (left + gap, top, thick, side)
            brush.canvas.fill(box, colour)
    else:
        picture = _AREA_BLOWS.get(dealer.sprite, _BLOWS[mark.style])
        brush.stamp(picture, mark.tile, progress=progress)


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


def _draw_on_tile(brush: Brush, event: Event, tile: Tile, age: float, said: list[Tile]) -> None:
    """`said` is where there are newer words already, above which its own must go."""
    name, beats = _ON_TILE.get(event.moment, ("", 0))
    if age < beats:
        brush.stamp(f"signals/{name}", tile, progress=age / beats)
    rise, strength = 0.3 * age, 2 * (WORD_BEATS - age)
    if event.moment is Moment.RESCUE:
        brush.stamp("things/prisoner", (tile[0], tile[1] - rise), faded(WHITE, strength))
    unsaid = (event.moment is Moment.DIED and not event.amount) or (
        event.moment is Moment.PICK_UP and event.who != HERO
    )
    if event.moment in _WORDS and not unsaid:
        pattern, colour = _WORDS[event.moment]
        words = pattern.format(name=(event.name or "").replace("_", " "), amount=event.amount)
        lines = sum(abs(x - tile[0]) <= 2 and abs(y - tile[1]) <= 1 for x, y in said)
        said.append(tile)
        spot = (tile[0], tile[1] - 1.1 - rise - lines * _LINE_TILES)
        brush.say(words[:1].upper() + words[1:], spot, faded(colour, strength))
