"""This module draws the cues that are playing: strips, signs, particles and floating words.

It also draws the hero's struggle and thrown item, which come from the hero's state and are not
cues.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, ahead
from rhythm_dungeon.engine.definitions.feedback import ParticlesSettings, picture_sprite
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Missile
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.picture.level_art import DEGREES, item_sprite
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TilePoint
from rhythm_dungeon.ui.drawing.palette import CREAM, WHITE, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS
from rhythm_dungeon.ui.drawing.text import replace_unprintable
from rhythm_dungeon.ui.play.badges import draw_sign
from rhythm_dungeon.ui.play.feedback.cues import COLOURS, PlacedCue
from rhythm_dungeon.ui.play.feedback.screen_shake import (
    SHAKE_BEATS,
    ScreenShake,
    affects_screen,
    combine_screen_shake,
)
from rhythm_dungeon.ui.play.poses import Figure
from rhythm_dungeon.ui.play.telegraphs import draw_missile
from rhythm_dungeon.ui.play.timeline import Timeline

_BURST_VARIANTS = 8
_FLIGHT_SHARE = 0.75
"""A particle flies this share of its reach. It keeps off the centre, so as not to hide a face."""
_GOLDEN, _SILVER = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1
"""Multiples of these irrational numbers scatter more evenly than random numbers do."""

_TURN_DEGREES = 45
"""Pictures rotate in steps of this size, because finer steps spoil pixel art."""

_MAX_WORD_LETTERS = 40
_WORDS_ABOVE_TILES, _WORDS_RISE_TILES = 0.9, 0.25

_THROW_BEATS = 0.3
_DEFAULT_THROW_TILES = 4

WORD_BEATS = 2.0
MAX_PARTICLES = 40
_MAX_PICTURES = 64
_MAX_WORDS = 4
_ICON_OFFSETS = (0.7, -0.7, 1.4, -1.4)
"""Items that pop up together take these places across, in tiles, so that none hides the hero."""
_MARGIN_TILES = 3

_StartedCues = list[tuple[PlacedCue, float]]
"""Cues are listed with their start times, from the newest and strongest, which have priority."""


class ActiveCues:
    """Keeps the cues that have begun, and draws them until each has played out."""

    def __init__(self) -> None:
        self._with_pictures: _StartedCues = []
        self._with_words: _StartedCues = []
        self._with_shake: _StartedCues = []
        self._lingered_beats = 0.0

    def begin(self, cues: Iterable[PlacedCue], position: float) -> None:
        """Starts the cues that the hero can see, and forgets those that have ended."""
        now = position + self._lingered_beats
        strongest = sorted((e for e in cues if e.seen), key=lambda placed: -placed.strength)
        started = [(placed, placed.position + self._lingered_beats) for placed in strongest]
        self._with_pictures = [
            (e, at) for e, at in started + self._with_pictures if now - at < e.cue.shown_beats
        ]
        unique = {(words, e.spot): (e, at) for e, at in started if (words := _cue_words(e))}
        self._with_words = [
            (e, at) for e, at in (*unique.values(), *self._with_words) if now - at < WORD_BEATS
        ]
        self._with_shake = [
            (e, at)
            for e, at in started + self._with_shake
            if now - at < SHAKE_BEATS and affects_screen(e)
        ]

    def linger(self, beats: float) -> None:
        """Ages the cues by `beats`, so that they play out while the world waits."""
        self._lingered_beats += beats

    def screen_shake(self, position: float) -> ScreenShake:
        return combine_screen_shake(self._with_ages(self._with_shake, position))

    def draw(self, tile_canvas: TileCanvas, figures: Sequence[Figure], position: float) -> None:
        if not (self._with_pictures or self._with_words):
            return
        by_id = {figure.id: figure for figure in figures}
        pictures, particles, sees = _MAX_PICTURES, MAX_PARTICLES, tile_canvas.camera.sees
        icons = 0
        for placed, age in self._with_ages(self._with_pictures, position):
            cue = placed.cue
            if age >= cue.shown_beats or not (placed.tiles or sees(placed.spot, _MARGIN_TILES)):
                continue
            if cue.picture and age < cue.picture_beats and pictures > 0:
                pictures -= len(placed.tiles) or 1
                _draw_picture(
                    tile_canvas, picture_sprite(cue.picture), placed, age / cue.picture_beats
                )
            if cue.icon and age < cue.picture_beats and icons < len(_ICON_OFFSETS):
                _draw_icon(tile_canvas, placed, _ICON_OFFSETS[icons], age / cue.picture_beats)
                icons += 1
            if cue.sign and age < cue.sign_beats and (figure := by_id.get(placed.event.who)):
                draw_sign(tile_canvas, picture_sprite(cue.sign), figure, age % 1)
            for burst in cue.particles:
                if age < burst.beats and burst.count <= particles:
                    particles -= burst.count
                    _draw_burst(tile_canvas, burst, picture_sprite(burst.picture), placed, age)
        if self._with_words:
            aged = islice(self._with_ages(self._with_words, position), _MAX_WORDS)
            labels = ((_cue_words(e), e, age / WORD_BEATS) for e, age in aged if age < WORD_BEATS)
            _draw_words(tile_canvas, labels)

    def _with_ages(
        self, started: _StartedCues, position: float
    ) -> Iterator[tuple[PlacedCue, float]]:
        """Returns each cue with its age in beats."""
        now = position + self._lingered_beats
        return ((placed, max(now - start, 0)) for placed, start in started)


def _cue_words(placed: PlacedCue) -> str:
    words = placed.cue.words
    return format_words(words, placed.event.name, placed.event.amount) if words else ""


def _draw_picture(tile_canvas: TileCanvas, strip: str, placed: PlacedCue, progress: float) -> None:
    """Draws a cue's strip on each of its tiles. `progress` goes from 0 to 1."""
    cue, put, box = placed.cue, tile_canvas.canvas.put, tile_canvas.camera.box
    texture, size, turned = tile_canvas.art.picture(strip, progress), cue.picture_tiles, cue.turned
    colour = faded(WHITE, 3 * (1 - progress)) if cue.rise_tiles else WHITE
    left = (size - 1) / 2
    up = left + cue.rise_tiles * progress
    for spot in placed.tiles or (placed.spot,):
        degrees = _outward_degrees(placed, spot) if turned else 0
        put(texture, box((spot[0] - left, spot[1] - up), size), colour, degrees)


def _draw_icon(tile_canvas: TileCanvas, placed: PlacedCue, across: float, progress: float) -> None:
    """Draws the item that an event names, small, rising beside the character's head."""
    if name := placed.event.name:
        camera, art, (x, y) = tile_canvas.camera, tile_canvas.art, placed.spot
        size = camera.small_zoom / camera.zoom
        spot = (x + across + (1 - size) / 2, y - 0.6 - 0.5 * progress)
        texture = art.picture(item_sprite(name, art.first))
        tile_canvas.canvas.put(texture, camera.box(spot, size), faded(WHITE, 3 * (1 - progress)))


def _outward_degrees(placed: PlacedCue, spot: TilePoint) -> float:
    """Returns the angle away from the character, so that a wide attack's arcs make one curve."""
    across, down = spot[0] - placed.origin[0], spot[1] - placed.origin[1]
    if not (across or down):
        return DEGREES[placed.direction]
    return _TURN_DEGREES * round(math.degrees(math.atan2(down, across)) / _TURN_DEGREES)


def _draw_burst(
    tile_canvas: TileCanvas,
    burst: ParticlesSettings,
    strip: str,
    placed: PlacedCue,
    age_beats: float,
) -> None:
    """Draws a burst of particles.

    A particle's place depends only on the burst's age, so pauses and replays need no more state.
    """
    variant = (placed.event.who + round(placed.position)) % _BURST_VARIANTS
    paths = _particle_paths(burst.count, burst.spread_degrees, placed.direction, variant)
    origins: Sequence[TilePoint] = placed.tiles or (placed.spot,)
    stride = max(1, len(origins) / burst.count)
    picture, put, colour = tile_canvas.art.picture, tile_canvas.canvas.put, COLOURS[burst.colour]
    (left, top, side, _), zoom = tile_canvas.camera.box((0, 0)), tile_canvas.camera.zoom
    reach, rise, hop, gather = burst.reach_tiles, burst.rise_tiles, burst.hop_tiles, burst.gather
    elapsed, top = age_beats / burst.beats, top - round(burst.height_tiles * ART_PIXELS) * zoom
    for number, (across, down, life) in enumerate(paths):
        if (progress := elapsed / life) < 1:
            x, y = origins[int(number * stride) % len(origins)]
            out = reach * (1 - _FLIGHT_SHARE * (progress if gather else (1 - progress) ** 3))
            x += across * out
            y += down * out - progress * (rise + 4 * hop * (1 - progress))
            x, y = left + round(x * ART_PIXELS) * zoom, top + round(y * ART_PIXELS) * zoom
            put(picture(strip, progress), (x, y, side, side), colour)


@lru_cache(maxsize=1024)
def _particle_paths(
    count: int, spread_degrees: int, direction: Direction, variant: int
) -> tuple[tuple[float, float, float], ...]:
    """Returns each particle's end x and y as shares of the reach, and its share of the lifetime."""
    heading = math.atan2(*reversed(OFFSETS[direction]))
    paths = []
    for number in range(count):
        far, late = ((number + 1) * (variant + 1) * step % 1 for step in (_GOLDEN, _SILVER))
        radians = heading + math.radians(spread_degrees) * ((number + late) / count - 0.5)
        reach = 0.5 + 0.5 * far
        paths.append((reach * math.cos(radians), reach * math.sin(radians), 0.6 + 0.4 * late))
    return tuple(paths)


@lru_cache(maxsize=256)
def format_words(pattern: str, name: str | None, amount: int | None) -> str:
    """Fills in a cue's `{name}` and `{amount}`. Returns "" if the event lacks one that it uses.

    Of several patterns with `||` between them, the first that can be filled in is used.
    """
    if "||" in pattern:
        choices = (format_words(each.strip(), name, amount) for each in pattern.split("||"))
        return next(filter(None, choices), "")
    for field, value in (("{amount}", amount), ("{name}", name and name.replace("_", " "))):
        if field in pattern and not value:
            return ""
        pattern = pattern.replace(field, str(value))
    return replace_unprintable(pattern[:1].upper() + pattern[1:_MAX_WORD_LETTERS])


def _draw_words(tile_canvas: TileCanvas, labels: Iterable[tuple[str, PlacedCue, float]]) -> None:
    """Draws floating words. Each label has its progress from 0 to 1."""
    for words, placed, progress in labels:
        tile_canvas.say(
            words,
            (placed.spot[0], placed.spot[1] - _WORDS_ABOVE_TILES),
            faded(COLOURS[placed.cue.colour], 4 * (1 - progress)),
            rise_tiles=_WORDS_RISE_TILES,
            risen=1 - (1 - progress) ** 3,
        )


def draw_struggle(
    tile_canvas: TileCanvas, timeline: Timeline, hero: Figure, position: float
) -> None:
    """Says how many presses it takes a held hero to get free."""
    presses = timeline.latest.frame.player.struggles_left
    if presses and timeline.heard(position).frame.player.struggles_left:
        tile_canvas.say(f"Struggle! {presses}", (hero.spot[0], hero.spot[1] + 1), CREAM)


def draw_throw(tile_canvas: TileCanvas, timeline: Timeline, hero: Figure, position: float) -> None:
    """Draws the item that the hero threw. It lands within the beat, so no frame has its missile."""
    played = timeline.latest
    beats_to_go, events = played.ran_at + _THROW_BEATS - position, played.frame.events
    if beats_to_go <= 0:
        return
    for event in events:
        if event.moment is Moment.THROW and event.tile:
            ends = (each.tile for each in events if each.who == event.by and each.tile)
            end = next(ends, ahead(event.tile, hero.facing, _DEFAULT_THROW_TILES))
            missile = Missile(HERO, event.name or "", event.tile, end, lobbed=False)
            draw_missile(tile_canvas, missile, beats_to_go)
