"""This module draws the hero, the enemies and the remains of the dead."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcade import Texture

from rhythm_dungeon.engine.basics.tiles import Direction, opposite
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.world.frame import FieldOfView, Frame, Player, Stance, Traits
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.metronome import Timing
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import CYAN, GOLD, ORANGE, RED, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Pose
from rhythm_dungeon.ui.play.badges import draw_guard, team_colour
from rhythm_dungeon.ui.play.feedback.cues import COLOURS
from rhythm_dungeon.ui.play.poses import FALL_BEATS, Figure, hop_height_tiles, lerp_spot
from rhythm_dungeon.ui.play.status_looks import Looks, status_tint, with_status_poses
from rhythm_dungeon.ui.play.telegraphs import missile_sprite
from rhythm_dungeon.ui.play.timeline import TimedEvent

_CELL_TILES = 1.5
"""A cell of a sprite sheet is half as large again as the body at the bottom of it."""
_UNLIT_COLOUR: Colour = (150, 150, 200, 255)
_HEADROOM = 0.3
"""A head rises above its body's tiles by this share of their height."""
_BLUR_PIXELS, _BLUR_OPACITY = 4, 0.6
_MAX_WASH_OPACITY = 0.75
"""A flash or tint is never more opaque than this, so that the pose shows through."""
_TINTS = {hue: faded(colour, 0.4) for hue, colour in COLOURS.items()}
_BOUNCE, _BOUNCE_BEATS = 0.13, 0.3
_FLUNG_HOPS = 6
"""A blow that slays throws its victim this many times as high as a hop."""
_FADE_FROM_BEATS, _GONE_BEATS = 1.5, 2.5
_OUTLINE_STEPS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_ECHO_PIXELS = 5
_WEAPON_BADGE_RISE = 0.625
_VERDICT_BEATS = 0.9


class Verdict(NamedTuple):
    """A verdict is the timing of the last press, and how many beats ago the press was."""

    timing: Timing
    age_beats: float


def draw_shadows(tile_canvas: TileCanvas, figures: Sequence[Figure]) -> None:
    shadow = tile_canvas.art.picture("signals/shadow")
    put, box = tile_canvas.canvas.put, tile_canvas.camera.box
    for figure in figures:
        put(shadow, box(figure.spot, figure.size))


def draw_enemies(
    tile_canvas: TileCanvas,
    figures: Sequence[Figure],
    sight: FieldOfView | None,
    difficulty_tints: Mapping[str | None, Hue | None],
    looks: Looks,
    beat_phase: float,
    flashes: Mapping[int, Colour],
    opacity: float = 1,
) -> None:
    """Draws the enemies back to front, with their teams' outlines and whatever they carry.

    `beat_phase` is how far the music is through its beat, from 0 to 1. Idle characters bounce to
    it.
    """
    lit, dark = faded(WHITE, opacity), faded(_UNLIT_COLOUR, opacity)
    step, bounce = _dance(beat_phase)
    for figure in sorted(figures, key=_depth):
        frame, stretch, light, wash = step, figure.stretch, lit, flashes.get(figure.id)
        if body := figure.body:
            figure = with_status_poses(looks, figure, body.statuses)
            if body.stance is Stance.HELD:
                frame = 0
            elif figure.pose is Pose.IDLE and not _has_named_pose(tile_canvas, figure):
                frame, stretch = enemy_dance(body.traits, figure.beat, step, bounce)
            if sight and body.tile not in sight.visible:
                light = dark
            passing = status_tint(looks, body.statuses) if body.statuses else None
            own = body.traits.tint or difficulty_tints.get(body.traits.difficulty)
            if not wash and (hue := passing or own):
                wash = faded(_TINTS[hue], opacity)
            if body.stance is Stance.EVASIVE:
                _draw_blur(tile_canvas, *_picture(tile_canvas, figure, frame, stretch), opacity)
            if colour := team_colour(body):
                picture = _picture(tile_canvas, figure, frame, stretch)
                _draw_outline(tile_canvas, *picture, faded(colour, opacity))
        _draw_figure(tile_canvas, figure, frame, stretch, light, wash)
        if figure.carrying:
            _draw_load(tile_canvas, figure)


def draw_hero_outline(
    tile_canvas: TileCanvas,
    hero: Figure,
    frame: Frame,
    beat_phase: float,
    verdict: Verdict | None,
) -> None:
    """Draws the hero's outline, and what it carries, and shows a press that was off the beat.

    An early press leaves an echo on the hero's left, and a late one on its right, as on the beat
    bar.
    """
    put, zoom, player = tile_canvas.canvas.put, tile_canvas.camera.zoom, frame.player
    texture, (left, top, width, height) = _hero_picture(tile_canvas, hero, beat_phase)
    if hero.carrying:
        _draw_load(tile_canvas, hero)
    if player.health and verdict and (slip := _slip(verdict)):
        words, colour, side = slip
        put(texture, (left + side * _ECHO_PIXELS * zoom, top, width, height), colour, wash=1)
        under = (player.tile[0], player.tile[1] + 1)
        tile_canvas.say(words, under, colour, small=True, max_shift_tiles=1.5)
    outline = CYAN if player.guarding else GOLD if frame.next_strike_is_heavy else WHITE
    _draw_outline(tile_canvas, texture, (left, top, width, height), outline)


def _draw_outline(tile_canvas: TileCanvas, texture: Texture, box: Box, colour: Colour) -> None:
    put, zoom = tile_canvas.canvas.put, tile_canvas.camera.zoom
    left, top, width, height = box
    for dx, dy in _OUTLINE_STEPS:
        put(texture, (left + dx * zoom, top + dy * zoom, width, height), colour, wash=1)


def draw_hero(
    tile_canvas: TileCanvas,
    hero: Figure,
    player: Player,
    looks: Looks,
    beat_phase: float,
    flash: Colour | None,
) -> None:
    """Draws the hero, over the edges of its guard and the badge of its weapon's readiness."""
    put, camera = tile_canvas.canvas.put, tile_canvas.camera
    if player.guarding:
        draw_guard(tile_canvas, hero, set(Direction) - {opposite(player.facing)})
    if player.health:
        sign = "signals/weapon_resting" if player.cooldown_beats else "signals/weapon_ready"
        (left, top, side, _), small = camera.box(hero.spot), ART_PIXELS * camera.small_zoom
        corner = (left - small / 2, top + side - _WEAPON_BADGE_RISE * small)
        put(tile_canvas.art.picture(sign), (*corner, small, small))
    texture, box = _hero_picture(tile_canvas, hero, beat_phase)
    put(texture, box)
    hue = status_tint(looks, player.statuses)
    if wash := flash or (_TINTS[hue] if hue else None):
        put(texture, box, faded(wash, _MAX_WASH_OPACITY), wash=1)


def _hero_picture(tile_canvas: TileCanvas, hero: Figure, beat_phase: float) -> tuple[Texture, Box]:
    """Returns the hero's picture at this point of the beat, and its box in the window."""
    step, bounce = _dance(beat_phase)
    return _picture(tile_canvas, hero, step, bounce if hero.pose is Pose.IDLE else hero.stretch)


def enemy_dance(traits: Traits, beat: int, step: int, bounce: float) -> tuple[int, float]:
    """Returns the frame and stretch of a standing enemy, whose dance follows its rhythm.

    It sways into each beat on which it may step and bounces on it, and keeps still for a rest.
    """
    if not traits.animates_idle:
        return 0, 1
    acts_on = traits.rhythm.acts_on
    return step if acts_on(beat + 1) else 0, bounce if acts_on(beat) else 1


def figure_box(camera: Camera, figure: Figure) -> Box:
    """Returns the part of the window that a character takes up: its tiles and its head."""
    left, top, side, _ = camera.box(figure.spot, figure.size)
    head = side * _HEADROOM + figure.lift_tiles * camera.tile_pixels
    return left, top - head, side, side + head


def _slip(verdict: Verdict) -> tuple[str, Colour, int] | None:
    """Returns the words, the colour and the side that show a recent press that was off the beat."""
    timing, age = verdict
    if age >= _VERDICT_BEATS or (
        abs(timing.error_seconds) <= ON_BEAT_SECONDS and not timing.missed
    ):
        return None
    words, colour, side = ("Early", CYAN, -1) if timing.error_seconds < 0 else ("Late", ORANGE, 1)
    if timing.missed:
        words, colour = f"Too {words.lower()}", RED
    return words, faded(colour, 3 * (_VERDICT_BEATS - age)), side


def _dance(beat_phase: float) -> tuple[int, float]:
    """Returns the frame and the stretch of an idle character."""
    return int(beat_phase >= 0.5), 1 - _BOUNCE * max(0, 1 - beat_phase / _BOUNCE_BEATS) ** 2


def _picture(
    tile_canvas: TileCanvas, figure: Figure, frame: int, stretch: float
) -> tuple[Texture, Box]:
    """Returns a character's picture and box. Stretching keeps its area, and its feet in place."""
    if figure.pose is Pose.DEATH:
        frame = int(not figure.lift_tiles)  # It falls, and then it lies.
    texture = tile_canvas.art.character(*_sheet_and_row(tile_canvas, figure), figure.facing, frame)
    left, top, side, _ = tile_canvas.camera.box(figure.spot, figure.size)
    width, height = side * _CELL_TILES / stretch, side * _CELL_TILES * stretch
    feet = top + side - figure.lift_tiles * tile_canvas.camera.tile_pixels
    return texture, (left + (side - width) / 2, feet - height, width, height)


def _draw_figure(
    tile_canvas: TileCanvas,
    figure: Figure,
    frame: int,
    stretch: float,
    light: Colour = WHITE,
    wash: Colour | None = None,
) -> None:
    texture, box = _picture(tile_canvas, figure, frame, stretch)
    tile_canvas.canvas.put(texture, box, light)
    if wash:
        tile_canvas.canvas.put(texture, box, faded(wash, _MAX_WASH_OPACITY), wash=1)


def _draw_blur(tile_canvas: TileCanvas, texture: Texture, box: Box, opacity: float) -> None:
    """Draws a pale blue after-image to each side of a character."""
    left, top, width, height = box
    colour, shift = faded(CYAN, _BLUR_OPACITY * opacity), _BLUR_PIXELS * tile_canvas.camera.zoom
    for side in (-shift, shift):
        tile_canvas.canvas.put(texture, (left + side, top, width, height), colour, wash=1)


def _draw_load(tile_canvas: TileCanvas, figure: Figure) -> None:
    """Draws what a character carries, above its head."""
    (x, y), height = figure.spot, 0.8 + _HEADROOM * figure.size + figure.lift_tiles
    sprite = missile_sprite(figure.carrying, tile_canvas)
    tile_canvas.stamp(sprite, (x + (figure.size - 1) / 2, y - height))


def _depth(figure: Figure) -> tuple[float, int]:
    return figure.spot[1] + figure.size, -figure.id


def _sheet_and_row(tile_canvas: TileCanvas, figure: Figure) -> tuple[str, Pose]:
    return tile_canvas.art.find_pose(_sheet_name(tile_canvas, figure), figure.named, figure.pose)


def _has_named_pose(tile_canvas: TileCanvas, figure: Figure) -> bool:
    """Says whether a figure has a pose that it was asked for, which plays on every beat."""
    return bool(figure.named) and _sheet_and_row(tile_canvas, figure) != (
        _sheet_name(tile_canvas, figure),
        figure.pose,
    )


def _sheet_name(tile_canvas: TileCanvas, figure: Figure) -> str:
    """Returns the name of a figure's sprite sheet, which may differ when disarmed or enraged."""
    body, name = figure.body, figure.sprite
    if body is not None and body.disarmed:
        return tile_canvas.art.first(f"{name}_unarmed", name)
    if body is not None and body.phase > 1:
        return tile_canvas.art.first(f"{name}_enraged", name)
    return name


class Corpses:
    """Draws dead enemies: each is thrown back, and then its remains fade on the floor."""

    def __init__(self) -> None:
        self._last_seen: dict[int, Figure] = {}

    def draw(
        self,
        tile_canvas: TileCanvas,
        timed_events: Sequence[TimedEvent],
        position: float,
        before: Sequence[Figure],
        flashes: Mapping[int, Colour],
    ) -> None:
        """Draws the enemies that have just died.

        `before` holds the figures that were drawn last time. An enemy that died out of sight leaves
        no remains.
        """
        deaths = (each for each in timed_events if each.event.moment is Moment.DIED)
        ages = {each.event.who: position - each.position for each in deaths}
        if not ages:
            return
        known = (*self._last_seen.values(), *before)
        self._last_seen = {each.id: each for each in known if each.id in ages and each.body}
        events = [each.event for each in timed_events]
        flung = {e.who for e in events if e.moment is Moment.SLAIN}
        thrown = {event.who: event.tile for event in events if event.moment is Moment.PUSHED}
        for who, figure in self._last_seen.items():
            height = _FLUNG_HOPS if who in flung else 1
            fall = min(ages[who] / FALL_BEATS / math.sqrt(height), 1)
            spot = lerp_spot(figure.spot, thrown.get(who) or figure.spot, fall)
            lying = figure._replace(
                spot=spot, pose=Pose.DEATH, named=(), lift_tiles=height * hop_height_tiles(fall)
            )
            opacity = (_GONE_BEATS - ages[who]) / (_GONE_BEATS - _FADE_FROM_BEATS)
            _draw_figure(tile_canvas, lying, 0, 1, faded(WHITE, opacity), flashes.get(who))
