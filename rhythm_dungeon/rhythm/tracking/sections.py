"""This module divides a song into breaks, verses and choruses, on the bar lines of any grid.

It measures the song's texture once, cuts the bars into passages where the texture changes, and
ranks the passages by how loud, full, bright and busy they are.
"""

import base64
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import SECTION_KINDS, BeatGrid, Section
from rhythm_dungeon.rhythm.progress import OnProgress

VERSION = 1
"""Raise this with any change to `measure_texture`, so that cached textures are measured again."""

_Floats = npt.NDArray[np.float64]
_Ints = npt.NDArray[np.intp]

_BAND_HERTZ = np.array([30, 130, 260, 520, 1000, 2000, 4000, 7000, 11_000])
_BANDS = len(_BAND_HERTZ) - 1
_LOUDNESS, _DENSITY = _BANDS, _BANDS + 1
"""A texture has a column for each band's level, and then these two."""
_HEARD_GAINS = np.array([0.4, 0.9, 1, 1, 1.3, 2.2, 2.5, 2.5], np.float32)
"""These weight the bands' powers much as BS.1770 does."""
_FRAME_SECONDS = 0.023
_FRAMES_PER_STEP = 5
_STEPS_PER_BLOCK = 64
_FLOOR_DB = -120
_UNITS_PER_DB = 2
_DENSITY_UNITS_PER_DB = 16
_RANGE_DB = 50
"""A band counts as silent this far under the song's loud passages."""

_BREAK, _VERSE, _CHORUS = range(3)
_PHRASE_BARS = 4
_MAX_PASSAGE_PHRASES = 4
_MAX_SECTION_PHRASES = 8
_CUT_COST = 1.5
_ODD_LENGTH_COST = 3.0
"""These costs are in the bars' own variance: a cut must explain this many bars' worth."""
_MIN_CONTRAST_DB = 0.7
_BREAK_DB = 10.0
"""Of just two levels, the lower is a break and not a verse if it is this far down."""
_QUIET_DB = 3.0
_MAX_DEPTH_DB = 10.0
_USUAL_SHARES = np.array([0.18, 0.45, 0.37])
_SHARE_WEIGHT = 0.5
_MAX_CHORUS_SHARE = 0.7
_PLAIN_FORM = (_VERSE, _VERSE, _CHORUS, _CHORUS, _VERSE, _VERSE, _CHORUS, _CHORUS, _BREAK)
_SHORT_FORM = (_VERSE, _CHORUS, _BREAK, _CHORUS)
"""Music with no contrast takes one of these forms, with a kind for each phrase."""


@dataclass(frozen=True)
class Texture:
    """Holds how a song sounds about nine times a second, in a form small enough to cache."""

    step_seconds: float
    packed: str
    """This is base 64, with a byte for each column of each step."""

    def by_bar(self, bar_lines: tuple[float, ...]) -> _Floats:
        """Returns a row for each bar: each band's level, the loudness and the density, in dB."""
        steps = np.frombuffer(base64.b64decode(self.packed), np.uint8).reshape(-1, _DENSITY + 1)
        levels = steps[:, :_DENSITY] / _UNITS_PER_DB + _FLOOR_DB
        levels = levels.clip(np.quantile(levels[:, _LOUDNESS], 0.9) - _RANGE_DB)
        # A mean of amplitudes hears both the hits and what is held between them.
        values = np.column_stack([10 ** (levels / 20), steps[:, _DENSITY] / _DENSITY_UNITS_PER_DB])
        totals = np.vstack([np.zeros(values.shape[1]), values.cumsum(axis=0)])
        edges = np.rint(np.array(bar_lines) / self.step_seconds).astype(np.intp)
        starts = edges[:-1].clip(0, len(steps) - 1)
        ends = edges[1:].clip(starts + 1, len(steps))
        bars: _Floats = (totals[ends] - totals[starts]) / (ends - starts)[:, None]
        bars[:, :_DENSITY] = 20 * np.log10(bars[:, :_DENSITY])
        return bars


def measure_texture(audio: Audio, on_progress: OnProgress | None = None) -> Texture:
    """Measures a song's level in each band, its loudness, and how densely sounds start in it."""
    size = max(16, 2 ** round(np.log2(_FRAME_SECONDS * audio.rate)))
    step = size * _FRAMES_PER_STEP
    window = np.hanning(size).astype(np.float32)
    hertz = np.fft.rfftfreq(size, 1 / audio.rate)
    in_band = np.diff(hertz[hertz < _BAND_HERTZ[-1], None] < _BAND_HERTZ).astype(np.float32)
    blocks = []
    for block in audio.blocks(step * _STEPS_PER_BLOCK, on_progress):
        # The sides are measured apart, as wide or inverted ones would cancel in a mix.
        sides = np.pad(block.T, ((0, 0), (0, -len(block) % step))).reshape(2, -1, size)
        spectra = np.fft.rfft(sides * window, norm="forward")[..., : len(in_band)]
        blocks.append(np.einsum("fh,hb->fb", (np.abs(spectra) ** 2).sum(axis=0), in_band))
    powers = np.concatenate(blocks) + 10 ** (_FLOOR_DB / 10)
    powers = np.column_stack([powers, (powers * _HEARD_GAINS).sum(axis=1)])

    floor = np.quantile(powers[:, _LOUDNESS], 0.9) * 10 ** (-_RANGE_DB / 10)
    frames_db = 10 * np.log10(powers[:, :_BANDS] + floor)
    rises_db = np.diff(frames_db, axis=0, prepend=frames_db[:1]).clip(0).mean(axis=1)
    levels_db = 10 * np.log10(powers.reshape(-1, _FRAMES_PER_STEP, _BANDS + 1).mean(axis=1))
    density_db = rises_db.reshape(-1, _FRAMES_PER_STEP).mean(axis=1)
    units = np.column_stack(
        [(levels_db - _FLOOR_DB) * _UNITS_PER_DB, density_db * _DENSITY_UNITS_PER_DB]
    )
    packed = np.rint(units).clip(0, 255).astype(np.uint8).tobytes()
    return Texture(step / audio.rate, base64.b64encode(packed).decode())


def find_sections(texture: Texture, grid: BeatGrid) -> list[Section]:
    """Returns the sections of a song's loop. With four phrases or more, it has peaks and breaks."""
    phrase = _phrase_bars(grid)
    if grid.loop_bars < 2 * phrase:
        return [Section(0, "verse")]
    return _sections(_playable(*_heard_kinds(texture, grid), phrase))


def add_breaks(texture: Texture, grid: BeatGrid) -> list[Section]:
    """Returns a grid's own sections, with a break wherever a verse is plainly quiet."""
    phrase = _phrase_bars(grid)
    kinds = np.array([SECTION_KINDS.index(kind) for kind in grid.bar_kinds])
    if grid.loop_bars >= 2 * phrase:
        heard, intensity = _heard_kinds(texture, grid)
        for start, end, is_break in _runs((heard == _BREAK) & (kinds == _VERSE)):
            if is_break and end - start >= phrase and intensity[start:end].mean() < -_QUIET_DB:
                kinds[start:end] = _BREAK
    return _sections(kinds)


def _phrase_bars(grid: BeatGrid) -> int:
    return _PHRASE_BARS * (2 if grid.bar_beats == 2 else 1)


def _sections(kinds: _Ints) -> list[Section]:
    return [Section(start, SECTION_KINDS[kind]) for start, _, kind in _runs(kinds)]


def _heard_kinds(texture: Texture, grid: BeatGrid) -> tuple[_Ints, _Floats]:
    """Returns each bar's kind as far as the music tells it, and each bar's intensity."""
    bars = texture.by_bar(grid.bar_lines)
    intensity = _intensity(bars)
    cuts = _passages(bars, intensity, _phrase_bars(grid))
    lengths = np.diff(cuts)
    levels = np.array([np.median(intensity[start:end]) for start, end in pairwise(cuts)])
    return np.repeat(_rank(levels, lengths), lengths), intensity


def _intensity(bars: _Floats) -> _Floats:
    """Returns how intense each bar is, in dB from the song's median.

    A limiter evens out the loudness, but not the number of bands that are filled, the share of
    the treble or the density of the playing.
    """
    fullness, brightness = bars[:, :_BANDS].mean(axis=1), bars[:, 4:_BANDS].mean(axis=1)
    intensity = 0.5 * bars[:, _LOUDNESS] + 0.4 * fullness + 0.3 * brightness
    intensity += 0.5 * bars[:, _DENSITY]
    return np.asarray(intensity - np.median(intensity))


def _passages(bars: _Floats, intensity: _Floats, phrase: int) -> list[int]:
    """Returns the bar lines, from the first to the last, that best part the different textures.

    A passage lasts at least a phrase. It is a whole number of them unless the music insists,
    though the first and the last may more readily take up the odd bars.
    """
    # A silent bar or two must not outweigh every other change in the song.
    offsets = (bars - np.median(bars, axis=0)).clip(-_MAX_DEPTH_DB, _MAX_DEPTH_DB)
    values = np.column_stack([offsets / np.sqrt(_BANDS), intensity.clip(-_MAX_DEPTH_DB)])
    noise = np.median((np.diff(values, axis=0) ** 2).sum(axis=1))
    unit = noise + 0.1 * values.var(axis=0).sum() + _MIN_CONTRAST_DB**2
    sums = np.vstack([np.zeros(values.shape[1]), values.cumsum(axis=0)])
    costs, previous = np.full(len(bars) + 1, np.inf), np.zeros(len(bars) + 1, np.intp)
    costs[0] = 0
    for end in range(phrase, len(bars) + 1):
        starts = np.arange(max(end - (_MAX_PASSAGE_PHRASES + 1) * phrase, 0), end - phrase + 1)
        lengths = end - starts
        explained = ((sums[end] - sums[starts]) ** 2).sum(axis=1) / lengths / unit
        oddness = (lengths % phrase > 0) * np.where(lengths % 2, 1.5, 1)
        oddness *= np.where((starts == 0) | (end == len(bars)), 0.3, 1)
        totals = costs[starts] - explained + _CUT_COST + _ODD_LENGTH_COST * oddness
        costs[end], previous[end] = totals.min(), starts[totals.argmin()]
    cuts = [len(bars)]
    while cuts[-1]:
        cuts.append(int(previous[cuts[-1]]))
    return cuts[::-1]


def _rank(levels: _Floats, lengths: _Ints) -> _Ints:
    """Returns a kind for each passage, by the two thresholds that best part their levels.

    Kinds must differ audibly, so a song with two levels gets two kinds, and a flat one is a verse.
    """
    levels = levels.clip(np.quantile(np.repeat(levels, lengths), 0.7) - 1.5 * _MAX_DEPTH_DB)
    weights = lengths / lengths.sum()
    variance = weights @ (levels - weights @ levels) ** 2
    thresholds = np.unique(np.quantile(levels, np.linspace(0, 1, 40), method="nearest"))[1:]
    best_cost, best = np.inf, np.full(len(levels), _VERSE)
    for index, low in enumerate(thresholds):
        for high in thresholds[index:]:
            kinds = (levels >= low).astype(np.intp) + (levels >= high)
            shares = np.bincount(kinds, weights, 3)
            means = np.bincount(kinds, weights * levels, 3) / np.maximum(shares, 1e-9)
            if np.diff(means[shares > 0]).min() < _MIN_CONTRAST_DB:
                continue
            cost = weights @ (levels - means[kinds]) ** 2 / variance
            cost += _SHARE_WEIGHT * ((shares - _USUAL_SHARES) ** 2).sum()
            if low == high and shares[_CHORUS] > _MAX_CHORUS_SHARE:
                kinds = kinds.clip(max=_VERSE)
            elif low == high and means[_CHORUS] - means[_BREAK] < _BREAK_DB:
                kinds = kinds.clip(min=_VERSE)
            if cost < best_cost:
                best_cost, best = cost, kinds
    return best


def _playable(kinds: _Ints, intensity: _Floats, phrase: int) -> _Ints:
    """Returns each bar's kind, with a form laid over any long stretch that has none of its own."""
    kinds, has_chorus, has_break = kinds.copy(), _CHORUS in kinds, _BREAK in kinds
    for start, end, kind in _runs(kinds):
        too_long = end - start > _MAX_SECTION_PHRASES * phrase
        if kind == _BREAK or (has_chorus and not too_long):
            continue
        spans = _phrases(start, end, phrase)
        form = np.array(_PLAIN_FORM if len(spans) > len(_SHORT_FORM) + 1 else _SHORT_FORM)
        if kind == _CHORUS:  # Loud music stays a peak for the most part.
            form = np.array([_CHORUS] * 4 + [_VERSE] * 2)
        elif len(spans) < len(_SHORT_FORM) or (has_break and not too_long):
            form = np.array([_VERSE, _CHORUS] if len(spans) < 6 else _PLAIN_FORM[:4])
        laid = _best_turn(form, np.array([intensity[slice(*span)].mean() for span in spans]))
        kinds[start:end] = np.repeat(laid, [last - first for first, last in spans])
    # Whatever is still missing goes to the verse's phrase that suits it best, or else the latest.
    for wanted, sign in ((_CHORUS, -1), (_BREAK, 1)):
        verses = [run[:2] for run in _runs(kinds) if run[2] == _VERSE]
        spans = [span for verse in verses for span in _phrases(*verse, phrase)][::-1]
        if wanted not in kinds and spans and len(kinds) >= 3 * phrase:
            start, end = min(spans, key=lambda span: round(sign * intensity[slice(*span)].mean()))
            kinds[start:end] = wanted
    return kinds


def _best_turn(form: _Ints, levels: _Floats) -> _Ints:
    """Returns a kind for each phrase: the form repeated, from where it best follows the levels."""
    turns = np.array([np.resize(np.roll(form, -turn), len(levels)) for turn in range(len(form))])
    fits = (turns * (levels - levels.mean())).mean(axis=1)
    fits[0] += _MIN_CONTRAST_DB / 10  # Without a reason to turn, the form starts at its beginning.
    return np.asarray(turns[fits.argmax()])


def _phrases(start: int, end: int, phrase: int) -> list[tuple[int, int]]:
    """Returns the first bar and the end of each phrase of a run. The last takes the odd bars."""
    return list(pairwise([*range(start, end - phrase + 1, phrase), end]))


def _runs(kinds: _Ints | npt.NDArray[np.bool_]) -> list[tuple[int, int, int]]:
    """Returns the first bar, the end and the kind of each run of bars of one kind."""
    runs, start = [], 0
    for kind, bars in groupby(kinds.tolist()):
        runs.append((start, start := start + len(list(bars)), kind))
    return runs
