"""This module draws the cues that are playing: strips, signs, particles and floating words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, ahead
from rhythm_dungeon.engine.definitions.feedback import ParticlesSettings
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Missile
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.ui.drawing.camera import TileCanvas, TilePoint
from rhythm_dungeon.ui.drawing.palette import CREAM, WHITE, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS
from rhythm_dungeon.ui.drawing.text import replace_unprintable
from rhythm_dungeon.ui.play.characters import draw_overhead
from rhythm_dungeon.ui.play.feedback.cues import COLOURS, Effect
from rhythm_dungeon.ui.play.feedback.screen_shake import (
    JOLT_BEATS,
    ScreenShake,
    jolts,
    screen_shake_of,
)
from rhythm_dungeon.ui.play.poses import Figure
from rhythm_dungeon.ui.play.telegraphs import DEGREES, draw_missile
from rhythm_dungeon.ui.play.timeline import Timeline

# MERGED particles: A particle is nowhere but in its burst's age, so a pause or a replay needs no more.  # noqa: E501

_VARIANTS = 8
_FLOWN = 0.75
"""Of its reach. It is never nearer the middle than the rest, or a burst would hide a face."""
_GOLDEN, _SILVER = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1
"""Their multiples scatter more evenly than chance does."""


def draw_burst(
    tile_canvas: TileCanvas, burst: ParticlesSettings, strip: str, effect: Effect, age_beats: float
) -> None:
    variant = (effect.event.who + round(effect.position)) % _VARIANTS
    flights = _flights(burst.count, burst.spread_degrees, effect.direction, variant)
    origins: Sequence[TilePoint] = effect.tiles or (effect.spot,)
    stride = max(1, len(origins) / burst.count)
    picture, put, colour = tile_canvas.art.picture, tile_canvas.canvas.put, COLOURS[burst.colour]
    (left, top, side, _), zoom = tile_canvas.camera.box((0, 0)), tile_canvas.camera.zoom
    reach, rise, hop, gather = burst.reach_tiles, burst.rise_tiles, burst.hop_tiles, burst.gather
    elapsed, top = age_beats / burst.beats, top - round(burst.height_tiles * ART_PIXELS) * zoom
    for number, (across, down, life) in enumerate(flights):
        if (progress := elapsed / life) < 1:
            x, y = origins[int(number * stride) % len(origins)]
            out = reach * (1 - _FLOWN * (progress if gather else (1 - progress) ** 3))
            x += across * out
            y += down * out - progress * (rise + 4 * hop * (1 - progress))
            x, y = left + round(x * ART_PIXELS) * zoom, top + round(y * ART_PIXELS) * zoom
            put(picture(strip, progress), (x, y, side, side), colour)


@lru_cache(maxsize=1024)
def _flights(
    count: int, spread_degrees: int, direction: Direction, variant: int
) -> tuple[tuple[float, float, float], ...]:
    """Where each ends, as a share of the reach, and its share of the burst's life."""
    heading = math.atan2(*reversed(OFFSETS[direction]))
    flights = []
    for number in range(count):
        far, late = ((number + 1) * (variant + 1) * step % 1 for step in (_GOLDEN, _SILVER))
        radians = heading + math.radians(spread_degrees) * ((number + late) / count - 0.5)
        reach = 0.5 + 0.5 * far
        flights.append((reach * math.cos(radians), reach * math.sin(radians), 0.6 + 0.4 * late))
    return tuple(flights)


# MERGED pictures: A cue's strip, and the sign over its character's head.

_SPRING_TILES, _SPRING_BEATS = 0.3, 0.25
_TURN_DEGREES = 45
"""Pixel art survives no finer turn."""


def strip_named(picture: str) -> str:
    return picture if picture.startswith("things/") else f"signals/{picture}"


def draw_picture(tile_canvas: TileCanvas, strip: str, effect: Effect, progress: float) -> None:
    cue, put, box = effect.cue, tile_canvas.canvas.put, tile_canvas.camera.box
    texture, size, turned = tile_canvas.art.picture(strip, progress), cue.picture_tiles, cue.turned
    colour = faded(WHITE, 3 * (1 - progress)) if cue.rise_tiles else WHITE
    left = (size - 1) / 2
    up = left + cue.rise_tiles * progress
    for spot in effect.tiles or (effect.spot,):
        degrees = _outward_degrees(effect, spot) if turned else 0
        put(texture, box((spot[0] - left, spot[1] - up), size), colour, degrees)


def draw_sign(tile_canvas: TileCanvas, strip: str, figure: Figure, age_beats: float) -> None:
    spring = _SPRING_TILES * max(0, 1 - age_beats / _SPRING_BEATS) ** 2
    draw_overhead(tile_canvas, strip, figure, age_beats % 1, spring)


def _outward_degrees(effect: Effect, spot: TilePoint) -> float:
    """Away from its character, so that the arcs of a wide blow make one curve."""
    across, down = spot[0] - effect.origin[0], spot[1] - effect.origin[1]
    if not (across or down):
        return DEGREES[effect.direction]
    return _TURN_DEGREES * round(math.degrees(math.atan2(down, across)) / _TURN_DEGREES)


# MERGED words: Words that float up from an event, clear of each other and of the hero.

_MOST_LETTERS = 40
_ABOVE_TILES, _RISE_TILES = 0.9, 0.5
_HEAD_TILES = 0.45
"""How far the hero stands out above its tile."""


class _Space(NamedTuple):
    """In tiles."""

    middle: float
    top: float
    width: float
    height: float

    def meets(self, other: "_Space") -> bool:
        beside = 2 * abs(self.middle - other.middle) >= self.width + other.width
        return not beside and -self.height < self.top - other.top < other.height


@lru_cache(maxsize=256)
def words_of(pattern: str, name: str | None, amount: int | None) -> str:
    """Nothing, if the event lacks what they ask for."""
    for field, value in (("{amount}", amount), ("{name}", name and name.replace("_", " "))):
        if field in pattern and not value:
            return ""
        pattern = pattern.replace(field, str(value))
    return replace_unprintable(pattern[:1].upper() + pattern[1:_MOST_LETTERS])


def draw_words(
    tile_canvas: TileCanvas, said: Iterable[tuple[str, Effect, float]], hero: TilePoint
) -> None:
    """Each has its progress from 0 to 1. The first keep their places, and later ones go above."""
    taken = [_Space(hero[0], hero[1] - _HEAD_TILES, 1, 1 + _HEAD_TILES)]
    zoom, side = tile_canvas.camera.zoom, tile_canvas.camera.tile_pixels
    for words, effect, progress in said:
        (x, y), (width, height) = effect.spot, tile_canvas.canvas.text.measure(words, zoom)
        top = y - _ABOVE_TILES - _RISE_TILES * (1 - (1 - progress) ** 3)
        space = _Space(x, top, width / side, height / side)
        for other in sorted(taken, key=lambda each: -each.top):
            if space.meets(other):
                space = space._replace(top=other.top - space.height)
        taken.append(space)
        tile_canvas.say(
            words, (x, space.top), faded(COLOURS[effect.cue.colour], 4 * (1 - progress))
        )


# MERGED hero: What is drawn from the hero's state, and so is no cue: its bonds, and what it has thrown.  # noqa: E501

_THROW_BEATS = 0.3
_UNENDED_THROW_TILES = 4


def draw_bonds(tile_canvas: TileCanvas, timeline: Timeline, hero: Figure, position: float) -> None:
    presses = timeline.latest.frame.player.struggles_left
    if presses and timeline.heard(position).frame.player.struggles_left:
        tile_canvas.stamp("signals/bind", hero.spot)
        tile_canvas.say(f"Struggle! {presses}", (hero.spot[0], hero.spot[1] + 1), CREAM)


def draw_throw(tile_canvas: TileCanvas, timeline: Timeline, hero: Figure, position: float) -> None:
    """It flies within the beat of its throw, so no frame shows it as a missile."""
    played = timeline.latest
    beats_to_go, events = played.ran_at + _THROW_BEATS - position, played.frame.events
    for event in events if beats_to_go > 0 else ():
        if event.moment is Moment.THROW and event.tile:
            ends = (each.tile for each in events if each.who == event.by and each.tile)
            end = next(ends, ahead(event.tile, hero.facing, _UNENDED_THROW_TILES))
            missile = Missile(HERO, event.name or "", event.tile, end, lobbed=False)
            draw_missile(tile_canvas, missile, beats_to_go)


# MERGED effects: The effects that have begun, until each has played out.

WORD_BEATS = 2.0
MOST_PARTICLES = 40
_MOST_PICTURES = 64
_MOST_WORDS = 4
_MARGIN_TILES = 3

_Begun = list[tuple[Effect, float]]
"""Each with its start, from the newest and strongest, which are drawn if not all can be."""


class Effects:
    def __init__(self) -> None:
        self._shown: _Begun = []
        self._said: _Begun = []
        self._felt: _Begun = []
        self._lingered_beats = 0.0

    def begin(self, effects: Iterable[Effect], position: float) -> None:
        now = position + self._lingered_beats
        strongest = sorted((e for e in effects if e.seen), key=lambda effect: -effect.strength)
        begun = [(effect, effect.position + self._lingered_beats) for effect in strongest]
        self._shown = [(e, at) for e, at in begun + self._shown if now - at < e.cue.shown_beats]
        once = {(words, e.spot): (e, at) for e, at in begun if (words := _says(e))}
        self._said = [(e, at) for e, at in (*once.values(), *self._said) if now - at < WORD_BEATS]
        self._felt = [(e, at) for e, at in begun + self._felt if now - at < JOLT_BEATS and jolts(e)]

    def linger(self, beats: float) -> None:
        """Lets them play out while the world waits."""
        self._lingered_beats += beats

    def screen_shake(self, position: float) -> ScreenShake:
        return screen_shake_of(self._aged(self._felt, position))

    def draw(self, tile_canvas: TileCanvas, figures: Sequence[Figure], position: float) -> None:
        if not (self._shown or self._said):
            return
        by_id = {figure.id: figure for figure in figures}
        pictures, particles, sees = _MOST_PICTURES, MOST_PARTICLES, tile_canvas.camera.sees
        for effect, age in self._aged(self._shown, position):
            cue = effect.cue
            if age >= cue.shown_beats or not (effect.tiles or sees(effect.spot, _MARGIN_TILES)):
                continue
            if cue.picture and age < cue.picture_beats and pictures > 0:
                pictures -= len(effect.tiles) or 1
                draw_picture(tile_canvas, strip_named(cue.picture), effect, age / cue.picture_beats)
            if cue.sign and age < cue.sign_beats and (figure := by_id.get(effect.event.who)):
                draw_sign(tile_canvas, strip_named(cue.sign), figure, age)
            for burst in cue.particles:
                if age < burst.beats and burst.count <= particles:
                    particles -= burst.count
                    draw_burst(tile_canvas, burst, strip_named(burst.picture), effect, age)
        if self._said:
            aged = islice(self._aged(self._said, position), _MOST_WORDS)
            said = ((_says(e), e, age / WORD_BEATS) for e, age in aged if age < WORD_BEATS)
            draw_words(tile_canvas, said, by_id[HERO].spot)

    def _aged(self, begun: _Begun, position: float) -> Iterator[tuple[Effect, float]]:
        now = position + self._lingered_beats
        return ((effect, max(now - start, 0)) for effect, start in begun)


def _says(effect: Effect) -> str:
    words = effect.cue.words
    return words_of(words, effect.event.name, effect.event.amount) if words else ""
