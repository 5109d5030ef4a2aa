"""One picture of the level, back to front."""

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.play import signals
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.cast import draw_figures, draw_state
from rhythm_dungeon.ui.play.effects import draw_effects
from rhythm_dungeon.ui.play.figures import Figure, enemy_figures, hero_figure
from rhythm_dungeon.ui.play.overlay import Overlay
from rhythm_dungeon.ui.play.scenery import Scenery
from rhythm_dungeon.ui.play.timeline import Timeline

_MARGIN_TILES = 8


class Scene:
    def __init__(self, stage: Stage, picture: MapPicture, art: Art) -> None:
        self.camera = Camera(stage.tiled.tile_size[0])
        self._brush = Brush(Canvas(), self.camera, art)
        self._scenery = Scenery(stage, picture, self._brush)
        self._overlay = Overlay(stage.level, self._brush)
        self._culled: tuple[Frame | None, tuple[int, int]] = (None, (0, 0))
        self._bodies: list[Body] = []
        self.figures: list[Figure] = []
        """As they were last drawn."""

    def draw(self, timeline: Timeline, position: float, dance: float, overlay: bool) -> None:
        brush, heard = self._brush, timeline.heard(position).frame
        bodies = self._near_the_view(heard)
        figures = [hero_figure(timeline, position), *enemy_figures(timeline, position, bodies)]
        self.figures = figures
        present = {figure.id for figure in figures}
        stopped = {body.id for body in bodies} - present
        marks = [mark for mark in heard.marks if mark.by not in stopped]
        self._scenery.below(timeline.latest.frame.things, dance)
        signals.draw_portals(brush, heard, dance)
        signals.draw_marks(brush, marks)
        draw_figures(brush, figures, dance)
        self._scenery.above()
        signals.draw_mark_over(brush, marks, timeline.latest.frame.player.tile)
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
        draw_effects(brush, timeline, figures, position)
        brush.canvas.draw()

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
