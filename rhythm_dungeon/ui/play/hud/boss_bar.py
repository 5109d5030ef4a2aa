from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.play.hud.layout import GAP, Layout

_MOST_STEPS = 18
_MOST_WIDTH = 170


def boss_at_hand(frame: Frame) -> Body | None:
    bosses = (b for b in frame.awake if b.traits.boss and b.awareness is Awareness.ALERT)
    near = (b for b in bosses if steps_to(b.tile, b.size, frame.player.tile) <= _MOST_STEPS)
    return next(near, None)


def draw_boss_bar(hud: Layout, boss: Body) -> None:
    """It takes the place of a sign."""
    zoom, small = hud.zoom, hud.small_zoom
    width = min(_MOST_WIDTH, hud.between_corners // zoom)
    left, line = (hud.width / zoom - width) / 2, 12 * small / zoom
    colour = palette.RED if boss.phase == 1 else palette.ORANGE
    hud.frame((left, GAP, width, line + 14), colour)
    hud.gauge((left + 5, GAP + line + 4, width - 10, 5), boss.health / boss.full_health, colour)
    words = fitted(boss.traits.title, small, (width - 10) * zoom)
    hud.canvas.text.write(words, (hud.width / 2, (GAP + 3) * zoom), small, palette.CREAM)
