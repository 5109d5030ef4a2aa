"""The short-lived pictures that events leave."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.ui.drawing.palette import CREAM, GOLD, GREEN, MIST, WHITE, Colour, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import DEGREES
from rhythm_dungeon.ui.play.figures import SWING_BEATS, Figure, strike_length
from rhythm_dungeon.ui.play.timeline import Timeline

_STRIPS: Mapping[Moment, tuple[str, float]] = {
    Moment.HURT: ("signals/spark", 0.35),
    Moment.DIED: ("signals/poof", 0.7),
    Moment.MERGE: ("signals/poof", 0.5),
    Moment.FREED: ("signals/poof", 0.5),
    Moment.PICK_UP: ("signals/spark", 0.5),
}
_ALERT_BEATS = 1.5
_WORD_BEATS = 2.0


def draw_effects(
    brush: Brush, timeline: Timeline, figures: Sequence[Figure], position: float
) -> None:
    by_id = {figure.id: figure for figure in figures}
    beat = math.floor(position)
    if position - beat < SWING_BEATS:
        for mark in timeline.swings(beat):
            brush.stamp("signals/claw", mark.tile, progress=(position - beat) / SWING_BEATS)
    if (
        timeline.heard(position).frame.player.struggles_left
        and timeline.latest.frame.player.struggles_left
    ):
        x, y = by_id[HERO].spot
        brush.stamp("signals/bind", (x, y))
        brush.say(f"Struggle! {timeline.latest.frame.player.struggles_left}", (x, y + 1), CREAM)
    slash_beats = strike_length(timeline.latest.frame.player.attack_beats)
    for cue in timeline.cues(position):
        event, age = cue.event, position - cue.position
        if event.moment is Moment.ALERT and event.who in by_id and age < _ALERT_BEATS:
            _pop_up(brush, "signals/alert", by_id[event.who], age)
        elif event.moment is Moment.STRIKE and event.tile and age < slash_beats:
            degrees = DEGREES[by_id[HERO].facing]
            brush.stamp("signals/slash", event.tile, progress=age / slash_beats, degrees=degrees)
        elif event.tile:
            _draw_on_tile(brush, event, event.tile, age)


def _pop_up(brush: Brush, name: str, figure: Figure, age: float) -> None:
    spring = 0.3 * max(0, 1 - age / 0.25) ** 2
    x, y = figure.spot
    brush.stamp(name, (x + (figure.size - 1) / 2, y - 1.2 - figure.lift_tiles + spring))


def _draw_on_tile(brush: Brush, event: Event, tile: tuple[int, int], age: float) -> None:
    name, beats = _STRIPS.get(event.moment, ("", 0))
    if age < beats:
        brush.stamp(name, tile, progress=age / beats)
    if age < _WORD_BEATS:
        rise, strength = 0.3 * age, 2 * (_WORD_BEATS - age)
        if event.moment is Moment.RESCUE:
            brush.stamp("things/prisoner", (tile[0], tile[1] - rise), faded(WHITE, strength))
        if words := _words(event):
            brush.say(words[0], (tile[0], tile[1] - 0.9 - rise), faded(words[1], strength))


def _words(event: Event) -> tuple[str, Colour] | None:
    name = (event.name or "").replace("_", " ")
    if event.moment is Moment.DIED and event.amount:
        return f"+{event.amount}", GOLD
    if event.moment is Moment.LOCKED:
        return f"Needs a {name}", MIST
    if event.moment is Moment.PICK_UP:
        return name.capitalize(), GREEN
    if event.moment is Moment.RESCUE:
        return f"{name} is free!", GREEN
    return None
