"""The scene draws one picture of the level, back to front. Only the ground is affected by light."""

import math
from collections.abc import Container, Mapping, Sequence
from itertools import chain, pairwise

import arcade

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics import tiles
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile, offset_to, squared_distance
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.picture.map_picture import MapPicture
from rhythm_dungeon.storage.settings import PlayerSettings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas, TilePoint
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import INK, Colour, faded
from rhythm_dungeon.ui.drawing.quads import LightMap
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play import telegraphs
from rhythm_dungeon.ui.play.characters import Corpses, draw_figures, draw_status_icons
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.play.lighting import Lighting
from rhythm_dungeon.ui.play.poses import Figure, enemy_figures, hero_figure
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scenery import AreaCache, Scenery
from rhythm_dungeon.ui.play.timeline import Timeline

_IRIS_EDGE = 0.35
"""The iris's squares grow over this share of the way from the middle to the window's corner."""

_FIRING_BEATS = 0.5
_MAX_LEAN_TILES = 2.5
_UNDER_ROOF_OPACITY = 0.45
_GLARE_BANDS, _GLARE_BAND_PIXELS = 6, 4

_LEGEND = (
    ("Solid", palette.RED),
    ("Route", palette.CYAN),
    ("Boundary", palette.GREEN),
    ("Detection", palette.GOLD),
    ("Reserved", palette.PINK),
)


class LevelRenderer:
    """Draws a level's map, characters, telegraphs and effects through a camera on the hero."""

    def __init__(
        self, loaded: LoadedLevel, picture: MapPicture, art: Art, settings: Stored[PlayerSettings]
    ) -> None:
        self.camera = Camera(loaded.tiled.tile_size[0])
        self.figures: list[Figure] = []
        """These are the figures as they were last drawn."""
        self._settings, self._difficulties = settings, loaded.rules.difficulties
        self._tile_canvas = TileCanvas(Canvas(), self.camera, art)
        self._scenery = Scenery(loaded, picture, self._tile_canvas)
        self._lighting = Lighting(loaded, self.camera)
        self._overlay = _MovementOverlay(loaded.level, self._tile_canvas)
        self._awake, self._asleep = AreaCache[Body](), AreaCache[Body]()
        self._corpses = Corpses()
        self._marks = telegraphs.MarkSelector()
        self._drawn_at, self._roofed = 0.0, bool(picture.above)
        self._tile_canvas.canvas.prepare(art.textures_to_preload(_character_sprites(loaded)))

    def draw(
        self,
        presenter: Presenter,
        now: float,
        music_beat: float,
        covered_pixels: int,
        overlay: bool,
    ) -> None:
        """Draws one frame. A panel hides `covered_pixels` of the window's right side."""
        tile_canvas, timeline, position = self._tile_canvas, presenter.timeline, presenter.position
        heard, latest = timeline.heard(position).frame, timeline.latest.frame
        screen_shake, beat_phase = self._apply_settings(presenter.screen_shake), music_beat % 1
        hero = hero_figure(
            timeline, max(screen_shake.stopped_at.get(HERO, position), timeline.latest.ran_at)
        )
        self._move_camera(_camera_target(hero, self.figures), screen_shake, covered_pixels, now)
        bodies = self._bodies_in_view(heard, latest)
        figures = [hero, *_enemies_with_hit_stop(timeline, position, bodies, screen_shake)]
        marks = self._marks.select(heard, latest, bodies, figures, self.camera.area)

        things, flashing = self._scenery.things(latest), self._settings.value.flashing
        light = self._lighting.light_map(
            latest, hero.spot, things, now, music_beat if flashing else None
        )
        self._draw_ground(timeline, position, now, beat_phase, light)
        timed_events = timeline.events_begun(position)
        self._corpses.draw(tile_canvas, timed_events, position, self.figures, screen_shake.flashes)
        telegraphs.draw_portals(tile_canvas, heard, beat_phase)
        telegraphs.draw_marks(tile_canvas, marks, beat_phase)
        self._draw_characters(latest, figures, beat_phase, screen_shake.flashes)
        tile_canvas.canvas.draw_pictures()
        self._scenery.draw_above(now)
        tile_canvas.canvas.draw_pictures(light)
        if self._roofed:  # A second, faint copy shows the characters through a roof.
            self._draw_characters(latest, figures, beat_phase, {}, _UNDER_ROOF_OPACITY)

        if overlay:
            self._overlay.draw(heard, bodies)
        presenter.draw_effects(tile_canvas, figures)
        telegraphs.draw_marks_over(tile_canvas, marks, figures)
        self._draw_intents(heard, figures, heard.beat + 1 - position, beat_phase)
        if screen_shake.glare:
            self._draw_glare(screen_shake.glare)
        tile_canvas.canvas.draw()
        self.figures = figures

    def draw_transition(self, canvas: Canvas, share: float) -> None:
        _draw_iris(canvas, self.camera, share)

    def _apply_settings(self, screen_shake: ScreenShake) -> ScreenShake:
        """Returns the screen shake without the shaking or flashing that the player turned off."""
        settings = self._settings.value
        shake = screen_shake.shake_tiles if settings.shake else (0, 0)
        glare, flashes = (
            (screen_shake.glare, screen_shake.flashes) if settings.flashing else (None, {})
        )
        return ScreenShake(shake, glare, flashes, screen_shake.stopped_at)

    def _move_camera(
        self, focus: TilePoint, screen_shake: ScreenShake, covered_pixels: int, now: float
    ) -> None:
        (x, y), size = focus, arcade.get_window().get_size()
        target = (x + covered_pixels / 2 / self.camera.tile_pixels, y)
        self.camera.follow(target, size, now - self._drawn_at, screen_shake.shake_tiles)
        self._drawn_at = now

    def _bodies_in_view(self, heard: Frame, latest: Frame) -> list[Body]:
        area = self.camera.area
        bodies = self._awake.within(area, heard.awake) + self._asleep.within(area, heard.asleep)
        if heard.sight and latest.sight:
            visible = {*heard.sight.shown, *latest.sight.shown}
            return [body for body in bodies if body.id in visible]
        return bodies

    def _draw_ground(
        self, timeline: Timeline, position: float, now: float, beat_phase: float, light: LightMap
    ) -> None:
        self._scenery.draw_below(timeline.latest.frame, now, beat_phase)
        falling = timeline.swings(math.floor(position)) if position % 1 < _FIRING_BEATS else ()
        firing = {mark.tile for mark in falling if mark.style is Style.TRAP}
        self._scenery.draw_traps(timeline.heard(position).frame, firing)
        self._tile_canvas.canvas.draw_pictures(light)

    def _draw_characters(
        self,
        frame: Frame,
        figures: Sequence[Figure],
        beat_phase: float,
        flashes: Mapping[int, Colour],
        opacity: float = 1,
    ) -> None:
        difficulty = self._difficulties.get(
            frame.difficulty
        )  # A replay may name one that has gone.
        tint = difficulty.tint if difficulty else None
        draw_figures(self._tile_canvas, figures, frame.sight, tint, beat_phase, flashes, opacity)

    def _draw_intents(
        self, heard: Frame, figures: Sequence[Figure], beats_to_go: float, beat_phase: float
    ) -> None:
        for figure in figures:
            if figure.body is not None:
                draw_status_icons(self._tile_canvas, figure, figure.body, beat_phase)
        if beats_to_go > 0:
            telegraphs.draw_arrows(
                self._tile_canvas, [figure.body for figure in figures if figure.body]
            )
        for missile in heard.missiles:
            telegraphs.draw_missile(self._tile_canvas, missile, beats_to_go)

    def _draw_glare(self, colour: Colour) -> None:
        (width, height), band = self.camera.window_size, _GLARE_BAND_PIXELS * self.camera.zoom
        for step in range(_GLARE_BANDS):
            box = (step * band, step * band, width - 2 * step * band, height - 2 * step * band)
            self._tile_canvas.canvas.outline(
                box, faded(colour, (1 - step / _GLARE_BANDS) ** 2), band
            )


def _camera_target(hero: Figure, figures: Sequence[Figure]) -> TilePoint:
    """Returns the camera's target, which is the hero, moved a little toward an alert boss.

    Otherwise the boss would be under its own health bar as the fight opens.
    """
    bodies = (figure.body for figure in figures if figure.body and figure.body.traits.boss)
    boss = next((body for body in bodies if body.awareness is Awareness.ALERT), None)
    if boss is None:
        return hero.spot
    x, y = (
        at + max(-_MAX_LEAN_TILES, min((to + (boss.size - 1) / 2 - at) / 2.5, _MAX_LEAN_TILES))
        for at, to in zip(hero.spot, boss.tile, strict=True)
    )
    return x, y


def _character_sprites(loaded: LoadedLevel) -> set[str]:
    """Returns the names of the character sprites that a level's enemies and its hero use."""
    level = loaded.level
    waves = (wave for spawner in level.spawners.values() for wave in spawner.waves)
    kinds = {*((each.kind, each.variant) for each in level.placements), *chain.from_iterable(waves)}
    return {"hero", *(loaded.rules.enemies[definition_name(*kind)].sprite for kind in kinds)}


def _enemies_with_hit_stop(
    timeline: Timeline, position: float, bodies: list[Body], screen_shake: ScreenShake
) -> list[Figure]:
    """Returns the enemies' figures. A hit-stop freezes one, but never into the next beat."""
    if not screen_shake.stopped_at:
        return enemy_figures(timeline, position, bodies)
    figures = {figure.id: figure for figure in enemy_figures(timeline, position, bodies)}
    for at in set(screen_shake.stopped_at.values()):
        if math.floor(at) == math.floor(position):
            held = [
                b for b in bodies if b.id in figures and screen_shake.stopped_at.get(b.id) == at
            ]
            figures |= {figure.id: figure for figure in enemy_figures(timeline, at, held)}
    return list(figures.values())


class _MovementOverlay:
    """Draws the F2 overlay: solid tiles, routes, boundaries, detection ranges and reservations."""

    def __init__(self, level: Level, tile_canvas: TileCanvas) -> None:
        self._level = level
        self._tile_canvas = tile_canvas
        self._route_segments = [
            segment
            for route in level.routes.values()
            for segment in pairwise(route.tiles + route.tiles[:1] if route.loops else route.tiles)
        ]

    def draw(self, frame: Frame, bodies: Sequence[Body]) -> None:
        level, canvas, camera = self._level, self._tile_canvas.canvas, self._tile_canvas.camera
        in_view = Region.of(camera.squares())
        blocked = Region.of(thing.tile for thing in frame.things if thing.blocks)
        solid = in_view - ((in_view & level.terrain.walkable) - blocked)
        for tile in solid:
            canvas.fill(camera.box(tile), faded(palette.RED, 0.22))
        for area in level.boundaries.values():
            self._draw_border(area & in_view, area, palette.GREEN, inset=0)
        for area in level.detection_areas.values():
            self._draw_border(area & in_view, area, palette.GOLD, inset=2)
        for start, end in self._route_segments:
            if start in in_view:
                self._draw_segment(start, end)
        for body in bodies:
            if body.awareness is not Awareness.ALERT and body.traits.detection != "area":
                reach = _detection_range(body, in_view)
                self._draw_border(reach, reach, faded(palette.GOLD, 0.6), inset=1)
            canvas.outline(camera.box(body.next, body.size), palette.PINK, camera.zoom)
        zoom = camera.small_zoom
        left, top = 2 * camera.zoom, 60 * camera.zoom
        canvas.fill((left, top, 56 * zoom, (12 * len(_LEGEND) + 4) * zoom), palette.INK)
        for row, (name, colour) in enumerate(_LEGEND):
            at = (left + 4 * zoom, top + (1 + 12 * row) * zoom)
            canvas.text.write(name, at, zoom, colour, anchor=0)

    def _draw_border(
        self, visible: Region, whole: Container[Tile], colour: Colour, inset: int
    ) -> None:
        """Draws a line along each edge between a tile of `visible` and a tile outside `whole`."""
        canvas, camera = self._tile_canvas.canvas, self._tile_canvas.camera
        line, gap = camera.zoom, inset * camera.zoom
        for x, y in visible:
            left, top, side, _ = camera.box((x, y))
            for dx, dy in OFFSETS.values():
                if (x + dx, y + dy) not in whole:
                    along = gap if dx + dy < 0 else side - line - gap
                    box = (left + along, top, line, side) if dx else (left, top + along, side, line)
                    canvas.fill(box, colour)

    def _draw_segment(self, start: Tile, end: Tile) -> None:
        camera = self._tile_canvas.camera
        left, top, side, _ = camera.box(min(start, end))
        centre, line = (side - camera.zoom) / 2, camera.zoom
        width, height = abs(end[0] - start[0]) * side + line, abs(end[1] - start[1]) * side + line
        self._tile_canvas.canvas.fill((left + centre, top + centre, width, height), palette.CYAN)


def _detection_range(body: Body, in_view: Region) -> Region:
    """Returns the tiles on which an enemy would notice the player, if nothing were in the way."""
    radius = body.traits.detection_radius

    def notices(tile: Tile) -> bool:
        offset = offset_to(body.tile, body.size, tile)
        near = squared_distance(body.tile, body.size, tile) <= 4 * radius**2
        return near and tiles.in_view(body.facing, offset, body.traits.view_degrees)

    return Region.of(
        filter(notices, in_view.around(body.tile, min(math.ceil(radius) + body.size, 40)))
    )


def _draw_iris(canvas: Canvas, camera: Camera, closed: float) -> None:
    """Draws the darkness that closes on the hero at the stairs, and opens on the next floor."""
    (x, y), side, zoom = camera.middle, camera.tile_pixels, camera.zoom
    reach = math.hypot(*camera.window_size) / 2 / side + 1
    for tile in camera.squares():
        out = math.hypot(tile[0] + 0.5 - x, tile[1] + 0.5 - y) / reach
        grown = min((closed * (1 + _IRIS_EDGE) - (1 - out)) / _IRIS_EDGE, 1)
        if grown > 0:
            (left, top, _, _), gap = camera.box(tile), round(side * (1 - grown) / 2 / zoom) * zoom
            canvas.fill((left + gap, top + gap, side - 2 * gap, side - 2 * gap), INK)
