"""The scene draws one picture of the level, back to front. Only the ground is affected by light."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

import arcade

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.picture.held_weapons import armed_sprite
from rhythm_dungeon.picture.map_picture import MapPicture
from rhythm_dungeon.storage.settings import PlayerSettings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas, TilePoint, TileRect
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import INK, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play import telegraphs
from rhythm_dungeon.ui.play.badges import draw_badges
from rhythm_dungeon.ui.play.characters import (
    Corpses,
    Verdict,
    draw_enemies,
    draw_hero,
    draw_hero_outline,
    draw_shadows,
    figure_box,
)
from rhythm_dungeon.ui.play.cones import Cones
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from rhythm_dungeon.ui.play.lighting import Lighting
from rhythm_dungeon.ui.play.link_looks import LinkLooks
from rhythm_dungeon.ui.play.machines import Machines
from rhythm_dungeon.ui.play.movement_overlay import MovementOverlay
from rhythm_dungeon.ui.play.poses import Figure, enemy_figures, hero_figure, lerp_spot
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scenery import AreaCache, Scenery
from rhythm_dungeon.ui.play.status_looks import draw_statuses, with_status_poses
from rhythm_dungeon.ui.play.terrain_view import TerrainView
from rhythm_dungeon.ui.play.timeline import Timeline

_IRIS_EDGE = 0.35
"""The iris's squares grow over this share of the way from the middle to the window's corner."""

_FIRING_BEATS = 0.5
_FIGHT_TILES = 8
_LEAN_SHARE, _LEAN_SECONDS = 0.4, 0.6
"""The camera goes this share of the way from the hero to the fight, and takes about this long."""
_MAX_LEAN_SHARE, _MAX_BOSS_LEAN_SHARE = 0.12, 0.2
"""It leans by at most this share of the window's height, so the hero stays clear of the HUD."""
_HERO_MARGIN_TILES = 0.25
_ELBOW_ROOM_TILES = 1.5
"""Notes keep this far from the hero's tile if they can, to leave the next steps in view."""
_NEAR_TRAP_STEPS = 4
"""A trap further off than this cannot be reached before it fires, so nothing gives way to it."""
_BODY_MARGIN_TILES = 2
_POINTER_STEPS, _ATTACKER_POINTER_STEPS = 12, 24
_UNDER_ROOF_OPACITY = 0.45
_GLARE_BANDS, _GLARE_BAND_PIXELS = 6, 4


class LevelRenderer:
    """Draws a level's map, characters, telegraphs and effects through a camera on the hero."""

    def __init__(
        self, loaded: LoadedLevel, picture: MapPicture, art: Art, settings: Stored[PlayerSettings]
    ) -> None:
        self.camera = Camera(loaded.tiled.tile_size[0])
        self.figures: list[Figure] = []
        """These are the figures as they were last drawn."""
        self.best_clear: list[Box] = []
        """These boxes of the window hold the tiles round the hero, and the stairs."""
        self._exits = loaded.level.exits
        self.keep_clear: list[Box] = []
        """These boxes of the window hold the hero, the enemies and the marks, as last drawn."""
        self._settings, self._difficulties = settings, loaded.rules.difficulties
        self._hero_sprite = loaded.rules.hero_sprite
        self._looks = loaded.rules.statuses
        self._tile_canvas = TileCanvas(Canvas(), self.camera, art)
        self._scenery = Scenery(loaded, picture, self._tile_canvas)
        self._terrain = TerrainView(loaded, picture, self._tile_canvas)
        self._lighting = Lighting(loaded, self.camera)
        self._links = LinkLooks(loaded, self._tile_canvas)
        self._machines = Machines(loaded.level, self._links, self._tile_canvas)
        self._overlay = MovementOverlay(loaded.level, self._links.links, self._tile_canvas)
        self._awake, self._asleep = AreaCache[Body](), AreaCache[Body]()
        self._corpses = Corpses()
        self._marks, self._threats = telegraphs.MarkSelector(), _Threats()
        self._cones = Cones(loaded.level, self._tile_canvas)
        self._lean: TilePoint = (0, 0)
        self._drawn_at, self._roofed = 0.0, bool(picture.above)
        self._tile_canvas.canvas.prepare(art.textures_to_preload(_character_sprites(loaded)))

    def draw(
        self,
        presenter: Presenter,
        now: float,
        music_beat: float,
        covered_pixels: int,
        overlay: bool,
        verdict: Verdict | None = None,
    ) -> None:
        """Draws one frame. A panel hides `covered_pixels` of the window's right side."""
        tile_canvas, timeline, position = self._tile_canvas, presenter.timeline, presenter.position
        canvas, visible = tile_canvas.canvas, timeline.visible(position)
        heard, latest = timeline.heard(position).frame, timeline.latest.frame
        screen_shake, beat_phase = self._apply_settings(presenter.screen_shake), music_beat % 1
        hero = hero_figure(
            timeline,
            max(screen_shake.stopped_at.get(HERO, position), timeline.latest.ran_at),
            self._hero_sprite,
        )
        self._move_camera(hero, screen_shake, covered_pixels, now)
        nearby, view = self._bodies_nearby(heard, latest), self.camera.view(_BODY_MARGIN_TILES)
        bodies = self._in_view(view, nearby)
        enemies = _enemies_with_hit_stop(timeline, position, bodies, screen_shake)
        hero = with_status_poses(self._looks, hero, latest.player.statuses)
        figures = [hero, *enemies]
        marks = self._marks.select(visible, latest, bodies, figures, self.camera.view(0))
        under_hero = telegraphs.marks_under(hero, latest.player.tile, marks)
        portals = telegraphs.portal_tiles(heard)
        warnings = [*_pressing_tiles(marks, latest.player.tile), *portals]
        self.keep_clear = self._boxes_to_keep_clear(figures, warnings, under_hero)
        self.best_clear = self._boxes_best_left_clear(latest)
        canvas.keep_clear = self.keep_clear

        things, flashing = self._scenery.things(latest), self._settings.value.flashing
        self._terrain.update(latest)
        self._lighting.follow_terrain(latest, self._terrain.covered)
        light = self._lighting.light_map(
            latest, hero.spot, things, now, music_beat if flashing else None
        )
        self._scenery.draw_below(latest, now)
        self._terrain.draw(latest, beat_phase)
        self._machines.draw_flat(timeline, things, position)
        self._cones.draw(latest, nearby, things)
        if marks:
            canvas.draw_pictures(light)
            telegraphs.draw_mark_fills(tile_canvas, marks, min(max(position - visible.beat, 0), 1))
            canvas.draw_pictures()
        self._draw_things_and_traps(timeline, position, beat_phase)
        self._machines.draw_standing(timeline, position)
        self._terrain.draw_secrets()
        canvas.draw_pictures(light)

        timed_events = timeline.events_begun(position)
        self._corpses.draw(tile_canvas, timed_events, position, self.figures, screen_shake.flashes)
        width = self.camera.window_size[0] - covered_pixels
        self._links.draw_sparks(latest, timed_events, position, width)
        telegraphs.draw_portals(tile_canvas, portals, beat_phase)
        telegraphs.draw_mark_frames(tile_canvas, marks, "mark")
        telegraphs.draw_hero_marks(tile_canvas, under_hero)
        draw_shadows(tile_canvas, figures)
        self._draw_enemies(latest, enemies, beat_phase, screen_shake.flashes)
        if self._roofed:  # A second, faint copy shows the marks and the enemies through a roof.
            canvas.draw_pictures()
            self._scenery.draw_above(latest, now)
            canvas.draw_pictures(light)
            telegraphs.draw_mark_frames(tile_canvas, marks, "mark")
            telegraphs.draw_hero_marks(tile_canvas, under_hero)
            self._draw_enemies(latest, enemies, beat_phase, {}, _UNDER_ROOF_OPACITY)

        if overlay:
            self._overlay.draw(heard, nearby)
        self._draw_unread(latest, things, beat_phase)
        presenter.draw_effects(tile_canvas, figures)
        self._draw_statuses(figures, heard, beat_phase)
        draw_badges(tile_canvas, enemies, hero, beat_phase)
        self._draw_intents(heard, enemies, heard.beat + 1 - position)
        if self._settings.value.mark_digits:
            telegraphs.draw_mark_digits(tile_canvas, marks, figures)
        self._machines.draw_countdowns()
        self.keep_clear += telegraphs.draw_pointers(tile_canvas, self._threats.of(heard), width)
        if screen_shake.glare:
            self._draw_glare(screen_shake.glare)
        telegraphs.draw_mark_frames(tile_canvas, marks, "mark_corners")
        draw_hero_outline(tile_canvas, hero, latest, beat_phase, verdict)
        draw_hero(
            tile_canvas,
            hero,
            latest.player,
            self._looks,
            beat_phase,
            screen_shake.flashes.get(HERO),
        )
        canvas.draw()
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
        self, hero: Figure, screen_shake: ScreenShake, covered_pixels: int, now: float
    ) -> None:
        camera, size, elapsed = self.camera, arcade.get_window().get_size(), now - self._drawn_at
        if not camera.sees(hero.spot, -1):  # After a teleport, a glide would hide the hero.
            camera.cut()
        wanted = _lean(hero, self.figures, size[1] / camera.tile_pixels)
        self._lean = lerp_spot(wanted, self._lean, math.exp(-max(elapsed, 0) / _LEAN_SECONDS))
        x, y = hero.spot[0] + self._lean[0], hero.spot[1] + self._lean[1]
        target = (x + covered_pixels / 2 / camera.tile_pixels, y)
        zoom_percent = self._settings.value.zoom_percent
        camera.follow(target, size, elapsed, screen_shake.shake_tiles, zoom_percent)
        self._drawn_at = now

    def _boxes_to_keep_clear(
        self, figures: Sequence[Figure], warnings: Sequence[Tile], under_hero: Sequence[Mark]
    ) -> list[Box]:
        """Returns the boxes of the hero, the enemies, the marks and the portals in the window."""
        camera = self.camera
        left, top, wide, high = figure_box(camera, figures[0])
        margin = _HERO_MARGIN_TILES * camera.tile_pixels
        boxes = [
            (left - margin, top - margin, wide + 2 * margin, high + margin),
            *(telegraphs.hero_mark_box(camera, mark) for mark in under_hero),
            *map(camera.box, warnings),
            *(figure_box(camera, figure) for figure in figures[1:]),
        ]
        width, height = camera.window_size
        return [box for box in boxes if -box[2] < box[0] < width and -box[3] < box[1] < height]

    def _boxes_best_left_clear(self, frame: Frame) -> list[Box]:
        """Returns the boxes of the tiles round the hero, and of the stairs in sight."""
        (x, y), room = frame.player.tile, _ELBOW_ROOM_TILES
        stairs = (tile for tile in self._exits if not frame.sight or tile in frame.sight.visible)
        return [self.camera.box((x - room, y - room), 1 + 2 * room), *map(self.camera.box, stairs)]

    @staticmethod
    def _in_view(view: TileRect, bodies: Sequence[Body]) -> list[Body]:
        """Returns the bodies that are worth posing. A boss always is, as the camera leans to it."""
        columns, rows = range(view.left, view.right), range(view.top, view.bottom)
        return [
            body
            for body in bodies
            if (body.tile[0] in columns and body.tile[1] in rows)
            or (body.next[0] in columns and body.next[1] in rows)
            or body.traits.boss
        ]

    def _bodies_nearby(self, heard: Frame, latest: Frame) -> list[Body]:
        area = self.camera.area
        bodies = self._awake.within(area, heard.awake) + self._asleep.within(area, heard.asleep)
        if heard.sight and latest.sight:
            visible = {*heard.sight.shown, *latest.sight.shown}
            return [body for body in bodies if body.id in visible]
        return bodies

    def _draw_unread(self, frame: Frame, things: Sequence[Thing], beat_phase: float) -> None:
        """Draws a bubble over each speaker in sight that has yet to speak."""
        for thing in things:
            is_unread = thing.role is Role.SPEAKER and frame.is_unread(thing.id)
            if is_unread and (frame.sight is None or thing.tile in frame.sight.visible):
                lift_tiles = (15 if beat_phase < 0.5 else 14) / 16
                spot = (thing.tile[0], thing.tile[1] - lift_tiles)
                self._tile_canvas.stamp("signals/unread", spot)

    def _draw_things_and_traps(
        self, timeline: Timeline, position: float, beat_phase: float
    ) -> None:
        self._scenery.draw_things(timeline.latest.frame, beat_phase)
        falling = timeline.swings(math.floor(position)) if position % 1 < _FIRING_BEATS else ()
        firing = {mark.tile for mark in falling if mark.style is Style.TRAP}
        self._scenery.draw_traps(timeline.heard(position).frame, firing)

    def _draw_enemies(
        self,
        frame: Frame,
        enemies: Sequence[Figure],
        beat_phase: float,
        flashes: Mapping[int, Colour],
        opacity: float = 1,
    ) -> None:
        tints: dict[str | None, Hue | None] = {n: d.tint for n, d in self._difficulties.items()}
        tints[None] = tints.get(frame.difficulty)  # A replay's may have gone.
        draw_enemies(
            self._tile_canvas,
            enemies,
            frame.sight,
            tints,
            self._looks,
            beat_phase,
            flashes,
            opacity,
        )

    def _draw_statuses(self, figures: Sequence[Figure], heard: Frame, beat_phase: float) -> None:
        """Draws everyone's statuses. The hero is drawn later, so none of them can hide it."""
        for figure in figures:
            if statuses := (figure.body or heard.player).statuses:
                draw_statuses(
                    self._tile_canvas, self._looks, figure, statuses, heard.beat, beat_phase
                )

    def _draw_intents(self, heard: Frame, enemies: Sequence[Figure], beats_to_go: float) -> None:
        if beats_to_go > 0:
            telegraphs.draw_arrows(self._tile_canvas, [each.body for each in enemies if each.body])
        for missile in heard.missiles:
            telegraphs.draw_missile(self._tile_canvas, missile, beats_to_go)

    def _draw_glare(self, colour: Colour) -> None:
        (width, height), band = self.camera.window_size, _GLARE_BAND_PIXELS * self.camera.zoom
        for step in range(_GLARE_BANDS):
            box = (step * band, step * band, width - 2 * step * band, height - 2 * step * band)
            self._tile_canvas.canvas.outline(
                box, faded(colour, (1 - step / _GLARE_BANDS) ** 2), band
            )


class _Threats:
    """Finds the enemies that need a pointer if they are outside the window."""

    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._bodies: list[Body] = []

    def of(self, frame: Frame) -> list[Body]:
        """Returns those that are attacking, then the alert ones near the hero, nearest first."""
        if frame is not self._frame:
            hero = frame.player.tile
            attackers = {mark.by for mark in frame.marks if mark.style is not Style.TOUCH}
            ranked = sorted(
                (
                    not (body.poised or body.id in attackers),
                    steps_to(body.tile, body.size, hero),
                    body,
                )
                for body in frame.awake
                if body.hunts_player or body.id in attackers
            )
            self._frame = frame
            self._bodies = [
                body
                for waiting, steps, body in ranked
                if steps <= (_POINTER_STEPS if waiting else _ATTACKER_POINTER_STEPS)
            ]
        return self._bodies


def _pressing_tiles(marks: Mapping[Tile, Mark], hero_tile: Tile) -> list[Tile]:
    """Returns the marked tiles, but for those of distant traps."""
    return [
        tile
        for tile, mark in marks.items()
        if mark.style is not Style.TRAP or steps_to(tile, 1, hero_tile) <= _NEAR_TRAP_STEPS
    ]


def _lean(hero: Figure, figures: Sequence[Figure], rows_in_view: float) -> TilePoint:
    """Returns how far the camera moves from the hero toward the fight, in tiles.

    The fight is an alert boss, or else the middle of the alert enemies near the hero.
    """
    alert = [each for each in figures if each.body and each.body.awareness is Awareness.ALERT]
    bosses = [each for each in alert if each.body and each.body.traits.boss]
    foes = bosses or [each for each in alert if math.dist(each.spot, hero.spot) <= _FIGHT_TILES]
    if not foes:
        return 0, 0
    most = (_MAX_BOSS_LEAN_SHARE if bosses else _MAX_LEAN_SHARE) * rows_in_view
    x, y = (
        sum(each.spot[axis] + (each.size - 1) / 2 for each in foes) / len(foes) - hero.spot[axis]
        for axis in (0, 1)
    )
    return max(-most, min(x * _LEAN_SHARE, most)), max(-most, min(y * _LEAN_SHARE, most))


def _character_sprites(loaded: LoadedLevel) -> set[str]:
    """Returns the names of the character sprites that a level's enemies and its hero use."""
    level = loaded.level
    waves = (wave for spawner in level.spawners.values() for wave in spawner.waves)
    kinds = {*((each.kind, each.variant) for each in level.placements), *chain.from_iterable(waves)}
    hero = armed_sprite(loaded.rules.hero_sprite, loaded.rules.hero.weapon)
    return {hero, *(loaded.rules.enemies[definition_name(*kind)].sprite for kind in kinds)}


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
