"""What is drawn from the hero's state, and so is no cue: its bonds, and what it has thrown."""

from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Missile
from rhythm_dungeon.ui.drawing.palette import CREAM
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.figures import Figure
from rhythm_dungeon.ui.play.signals import draw_missile
from rhythm_dungeon.ui.play.timeline import Timeline

_THROW_BEATS = 0.3
_UNENDED_THROW_TILES = 4


def draw_bonds(brush: Brush, timeline: Timeline, hero: Figure, position: float) -> None:
    presses = timeline.latest.frame.player.struggles_left
    if presses and timeline.heard(position).frame.player.struggles_left:
        brush.stamp("signals/bind", hero.spot)
        brush.say(f"Struggle! {presses}", (hero.spot[0], hero.spot[1] + 1), CREAM)


def draw_throw(brush: Brush, timeline: Timeline, hero: Figure, position: float) -> None:
    """It flies within the beat of its throw, so no frame shows it as a missile."""
    played = timeline.latest
    beats_to_go, events = played.ran_at + _THROW_BEATS - position, played.frame.events
    for event in events if beats_to_go > 0 else ():
        if event.moment is Moment.THROW and event.tile:
            ends = (each.tile for each in events if each.who == event.by and each.tile)
            end = next(ends, ahead(event.tile, hero.facing, _UNENDED_THROW_TILES))
            missile = Missile(HERO, event.name or "", event.tile, end, lobbed=False)
            draw_missile(brush, missile, beats_to_go)
