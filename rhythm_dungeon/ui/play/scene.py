"""One picture of the level, back to front."""

import math

import arcade

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.storage.settings import Settings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import INK, faded
from rhythm_dungeon.ui.play import signals
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import draw_figures, draw_state
from rhythm_dungeon.ui.play.darkness import Darkness, well_lit
from rhythm_dungeon.ui.play.figures import Figure, enemy_figures, hero_figure
from rhythm_dungeon.ui.play.overlay import Overlay
from rhythm_dungeon.ui.play.performance import Performance
from rhythm_dungeon.ui.play.scenery import Scenery

_MARGIN_TILES = 8
_FIRING_BEATS = 0.5


class Scene:
    def __init__(
        self, stage: Stage, picture: MapPicture, art: Art, settings: Stored[Settings]
    ) -> None:
        self._settings, self._drawn_at = settings, 0.0
        self.camera = Camera(stage.tiled.tile_size[0])
        self._brush = Brush(Canvas(), self.camera, art)
        self._scenery = Scenery(stage, picture, self._brush)
        self._overlay = Overlay(stage.level, self._brush)
        self._darkness = Darkness(self._brush)
        self._culled: tuple[Frame | None, tuple[int, int]] = (None, (0, 0))
        self._bodies: list[Body] = []
        self.figures: list[Figure] = []
        """As they were last drawn."""

    def draw_transition(self, canvas: Canvas, share: float) -> None:
        canvas.fill((0, 0, *self.camera.window_size), faded(INK, share))

    def draw(
        self,
        performance: Performance,
        now: float,
        music_beat: float,
        covered_pixels: int,
        overlay: bool,
    ) -> None:
        timeline, position, dance = performance.timeline, performance.position, music_beat % 1
        x, y = hero_figure(timeline, position).spot
        target = (x + covered_pixels / 2 / self.camera.tile_pixels, y)
        self.camera.follow(target, arcade.get_window().get_size(), now - self._drawn_at)
        self._drawn_at = now
        brush, heard = self._brush, timeline.heard(position).frame
        latest, bodies = timeline.latest.frame, self._near_the_view(heard)
        if heard.sight and latest.sight:
            shown = {*heard.sight.shown, *latest.sight.shown}
            bodies = [body for body in bodies if body.id in shown]
            marks = [m for m in heard.marks if m.style is not Style.TOUCH or m.by in shown]
        else:
            marks = list(heard.marks)
        figures = [hero_figure(timeline, position), *enemy_figures(timeline, position, bodies)]
        self.figures = figures
        present = {figure.id for figure in figures}
        stopped = {body.id for body in bodies} - present
        marks = [mark for mark in marks if mark.by not in stopped]
        self._scenery.below(latest, dance)
        falling = timeline.swings(math.floor(position)) if position % 1 < _FIRING_BEATS else ()
        self._scenery.traps(heard, {mark.tile for mark in falling if mark.style is Style.TRAP})
        signals.draw_portals(brush, heard, dance)
        self._draw_cast(latest, marks, figures, dance, lit=True)
        self._scenery.above()
        if latest.sight:
            self._darkness.draw(latest.sight)
            signals.draw_portals(brush, heard, dance)
            self._draw_cast(latest, marks, figures, dance, lit=False)
        signals.draw_mark_over(brush, marks, latest.player.tile)
        if overlay:
            self._overlay.draw(heard, bodies)
            zoom = self.camera.zoom
            self._overlay.legend(4 * zoom, 56 * zoom, max(1, zoom * 2 // 3))
        beats_to_go = heard.beat + 1 - position
        for figure in figures:
            if figure.body is not None:
                draw_state(brush, figure, figure.body, dance)
                if beats_to_go > 0:
                    signals.draw_arrow(brush, figure.body)
        for missile in heard.missiles:
            signals.draw_missile(brush, missile, beats_to_go)
        performance.draw_effects(brush, figures)
        brush.canvas.draw()

    def _draw_cast(
        self, frame: Frame, marks: list[Mark], figures: list[Figure], dance: float, lit: bool
    ) -> None:
        """Those that are in full light, or else those that the dark would cover."""
        sight = frame.sight
        marks = [mark for mark in marks if well_lit(sight, mark.tile) is lit]
        signals.draw_marks(self._brush, marks)
        figures = [each for each in figures if well_lit(sight, each.spot, each.size) is lit]
        draw_figures(self._brush, figures, dance)

    def _near_the_view(self, frame: Frame) -> list[Body]:
        """Sorted out once a beat, as a level may hold thousands."""
        if self._culled[0] is not frame or self._culled[1] != self.camera.window_size:
            self._culled = (frame, self.camera.window_size)
            (x, y), side = frame.player.tile, self.camera.tile_pixels
            wide, high = (pixels / side / 2 + _MARGIN_TILES for pixels in self.camera.window_size)
            self._bodies = [
                body
                for body in frame.awake + frame.asleep
                if abs(body.tile[0] - x) < wide and abs(body.tile[1] - y) < high
            ]
        return self._bodies
