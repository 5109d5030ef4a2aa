"""The effects that have begun, until each has played out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.ui.play.brush import Brush
from rhythm_dungeon.ui.play.feedback.effect import Effect
from rhythm_dungeon.ui.play.feedback.jolt import JOLT_BEATS, Jolt, jolt_of, jolts
from rhythm_dungeon.ui.play.feedback.particles import draw_burst
from rhythm_dungeon.ui.play.feedback.pictures import draw_picture, draw_sign, strip_named
from rhythm_dungeon.ui.play.feedback.words import draw_words, words_of
from rhythm_dungeon.ui.play.figures import Figure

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

    def jolt(self, position: float) -> Jolt:
        return jolt_of(self._aged(self._felt, position))

    def draw(self, brush: Brush, figures: Sequence[Figure], position: float) -> None:
        if not (self._shown or self._said):
            return
        by_id = {figure.id: figure for figure in figures}
        pictures, particles, sees = _MOST_PICTURES, MOST_PARTICLES, brush.camera.sees
        for effect, age in self._aged(self._shown, position):
            cue = effect.cue
            if age >= cue.shown_beats or not (effect.tiles or sees(effect.spot, _MARGIN_TILES)):
                continue
            if cue.picture and age < cue.picture_beats and pictures > 0:
                pictures -= len(effect.tiles) or 1
                draw_picture(brush, strip_named(cue.picture), effect, age / cue.picture_beats)
            if cue.sign and age < cue.sign_beats and (figure := by_id.get(effect.event.who)):
                draw_sign(brush, strip_named(cue.sign), figure, age)
            for burst in cue.particles:
                if age < burst.beats and burst.count <= particles:
                    particles -= burst.count
                    draw_burst(brush, burst, strip_named(burst.picture), effect, age)
        if self._said:
            aged = islice(self._aged(self._said, position), _MOST_WORDS)
            said = ((_says(e), e, age / WORD_BEATS) for e, age in aged if age < WORD_BEATS)
            draw_words(brush, said, by_id[HERO].spot)

    def _aged(self, begun: _Begun, position: float) -> Iterator[tuple[Effect, float]]:
        now = position + self._lingered_beats
        return ((effect, max(now - start, 0)) for effect, start in begun)


def _says(effect: Effect) -> str:
    words = effect.cue.words
    return words_of(words, effect.event.name, effect.event.amount) if words else ""
