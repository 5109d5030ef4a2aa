"""Enemies that have been struck down: each is thrown back, and its remains fade on the floor."""

import math
from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.ui.drawing.art import Pose
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour, faded
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import draw_figure
from rhythm_dungeon.ui.play.figures import FALL_BEATS, Figure, arc_tiles, between
from rhythm_dungeon.ui.play.timeline import Happening

_FLUNG_HOPS = 6
"""How much higher than a hop the tornado throws what it kills."""
_FADE_FROM_BEATS, _GONE_BEATS = 1.5, 2.5


class Fallen:
    def __init__(self) -> None:
        self._last_seen: dict[int, Figure] = {}

    def draw(
        self,
        brush: Brush,
        happenings: Sequence[Happening],
        position: float,
        before: Sequence[Figure],
        flashes: Mapping[int, Colour],
    ) -> None:
        """`before` are the figures of the last picture. One that fell unseen leaves nothing."""
        deaths = (each for each in happenings if each.event.moment is Moment.DIED)
        ages = {each.event.who: position - each.position for each in deaths}
        if not ages:
            return
        known = (*self._last_seen.values(), *before)
        self._last_seen = {each.id: each for each in known if each.id in ages and each.body}
        events = [each.event for each in happenings]
        flung = {e.who for e in events if e.moment is Moment.HURT and e.name == Ability.TORNADO}
        thrown = {event.who: event.tile for event in events if event.moment is Moment.PUSHED}
        for who, figure in self._last_seen.items():
            height = _FLUNG_HOPS if who in flung else 1
            fall = min(ages[who] / FALL_BEATS / math.sqrt(height), 1)
            spot = between(figure.spot, thrown.get(who) or figure.spot, fall)
            lying = figure._replace(spot=spot, pose=Pose.DEATH, lift_tiles=height * arc_tiles(fall))
            opacity = (_GONE_BEATS - ages[who]) / (_GONE_BEATS - _FADE_FROM_BEATS)
            draw_figure(brush, lying, 0, 1, faded(WHITE, opacity), flashes.get(who))
