"""These functions correct a beat grid, by a key's step or from a player's taps.

Each returns a new grid, or raises a ValueError that a player can read. Taps say which beat is
meant, but not exactly when it falls. Sections stay at their places in the music, on the nearest
bar line.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.grid import (
    MAX_BEATS_PER_BAR,
    MAX_BPM,
    MIN_BPM,
    MIN_LOOP_BEATS,
    SECTION_KINDS,
    BeatGrid,
    Section,
)
from rhythm_dungeon.rhythm.song import SongWaveform

# So that a nudge there and back brings back a first beat that it pushed off the start.
_NEAR_START_BEATS = 1.5
_ROUNDING_SECONDS = 1e-9

_METERS = (2, 3, 4, 5, 6, 7, 8)

_Float64s = npt.NDArray[np.float64]

MIN_TAPS = 6

# People tap with a spread of about this, and up to about twice as much ahead of the beat.
_JITTER_SECONDS = 0.03
_REACH_SECONDS = 0.07
_OUTLIER_BEATS = 0.25
_MIN_ALIGNMENT = 0.7
_CLIP_BEATS = 2 * MIN_TAPS
# How a tapped beat may relate to a tracked one: its length, and the finest step of its phase.
_RELATIONS = (
    *((1, 1 / 2), (2, 1 / 2), (1 / 2, 1 / 4), (3, 1), (1 / 3, 1 / 3), (4, 1), (1 / 4, 1 / 4)),
    *((3 / 2, 1 / 2), (2 / 3, 1 / 3), (4 / 3, 1 / 3), (3 / 4, 1 / 4)),
)
_ONSET_STEPS = 5
_MIN_SALIENCE = 5.0
_FIRST_REACH_BEATS = 16
_SETTLED_SECONDS = 0.01
"""The beats may still be this far out after they have been snapped to the onsets."""


@dataclass(frozen=True)
class _TapFit:
    """Describes evenly spaced taps, in whatever unit they came in."""

    middle: float
    """This is the tap nearest to the middle, where the fit is surest."""
    step: float
    step_error: float
    """Human jitter could have put `step` out by this share of itself."""


def halve(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    """Keeps the first downbeat and every other beat. `shift_half_beat` then gives the others."""
    return _respace(grid, duration_seconds, step_beats=2, first_beat=len(grid.pickup) % 2)


def double(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    return _respace(grid, duration_seconds, step_beats=0.5)


def shift_half_beat(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    """Moves every beat by half a beat. The bars move with the first beat, so twice undoes it."""
    shifted = _respace(grid, duration_seconds, first_beat=0.5)
    return with_sections_of(
        grid, shifted.in_bars(grid.beats_per_bar, pickup_beats=len(grid.pickup))
    )


def nudge(grid: BeatGrid, duration_seconds: float, milliseconds: float) -> BeatGrid:
    """Moves every beat later, or earlier if `milliseconds` is negative."""
    return _respace(grid, duration_seconds, later_seconds=milliseconds / 1000)


def move_bar_line(grid: BeatGrid, beats: int) -> BeatGrid:
    """Moves every bar line that many beats later, and leaves the beats where they are."""
    pickup_beats = (len(grid.pickup) + beats) % grid.bar_beats
    moved = grid.in_bars(grid.bar_beats, pickup_beats=pickup_beats)
    if len(moved.pickup) != pickup_beats:
        raise ValueError("this clip is too short to start its bars any later")
    return with_sections_of(grid, moved)


def change_meter(grid: BeatGrid, step: int) -> BeatGrid:
    """Makes the bars a beat longer, or shorter if `step` is negative, going round from 2 to 8."""
    meters = _METERS if step > 0 else _METERS[::-1]
    meter = next((each for each in meters if (each - grid.bar_beats) * step > 0), meters[0])
    return with_sections_of(grid, grid.in_bars(meter))


def change_section(grid: BeatGrid, beat: int, step: int = 1) -> BeatGrid:
    """Gives the section that holds `beat` the next kind: break, verse, chorus and round again."""
    section = grid.section_at(beat)
    return grid.with_sections([*grid.sections, _next_kind(section, step)])


def split_section(grid: BeatGrid, beat: int) -> BeatGrid:
    """Starts a section of the next kind on the bar of `beat`, or removes one that starts there."""
    bar, section = grid.place_of(beat).bar, grid.section_at(beat)
    if bar <= 0:
        raise ValueError("the first section always starts on the first bar")
    if section.bar == bar:
        return grid.with_sections(each for each in grid.sections if each != section)
    return grid.with_sections([*grid.sections, _next_kind(Section(bar, section.kind), 1)])


def _next_kind(section: Section, step: int) -> Section:
    index = SECTION_KINDS.index(section.kind) + step
    return Section(section.bar, SECTION_KINDS[index % len(SECTION_KINDS)])


def with_sections_of(old: BeatGrid, new: BeatGrid) -> BeatGrid:
    """Returns the new grid with the old one's sections, each on the bar line nearest its start."""
    old_lines, new_lines = old.bar_lines, np.array(new.bar_lines)

    def moved(bar: int) -> int:
        return bar and int(np.abs(old_lines[bar] - new_lines).argmin())

    new = new.with_sections(Section(moved(bar), kind) for bar, kind in old.sections)
    return new.with_ending(moved(old.ending_bar), moved(old.overtime_bar))


def _with_downbeat_near(grid: BeatGrid, beats_per_bar: int, seconds: float) -> BeatGrid:
    """Returns the grid in bars, one of which starts on the beat that is nearest to `seconds`."""
    barred = grid.in_bars(beats_per_bar)
    beat = round(float(_beats_at(grid, np.array([seconds]))[0]))
    return grid.in_bars(beats_per_bar, pickup_beats=beat % barred.bar_beats)


def _respace(
    grid: BeatGrid,
    duration_seconds: float,
    step_beats: float = 1,
    first_beat: float = 0,
    later_seconds: float = 0,
) -> BeatGrid:
    """Returns a grid with a beat every `step_beats` of the old one, to the audio's end.

    It follows the old grid's drift.
    """
    bpm = grid.bpm / step_beats
    if not MIN_BPM <= round(bpm, 6) <= MAX_BPM:
        raise ValueError(f"the tempo must stay from {MIN_BPM} to {MAX_BPM} BPM")
    start, end = _beats_at(grid, np.array([0, duration_seconds]) - later_seconds)
    from_start = _beats_at(grid, np.zeros(1))[0] > -_NEAR_START_BEATS
    first_step = math.floor((start - first_beat) / step_beats) if from_start else 0
    steps = np.arange(first_step, math.ceil((end - first_beat) / step_beats) + 1)
    times = _extrapolate(first_beat + steps * step_beats, np.arange(len(grid.beats)), grid.beats)
    times += later_seconds
    times = times[times > -_ROUNDING_SECONDS].clip(0)
    # Where it can, a bar keeps its length, so that the bar lines and the sections do not move.
    bar_steps = grid.bar_beats / step_beats
    whole = math.isclose(bar_steps, round(bar_steps)) and 1 < bar_steps <= MAX_BEATS_PER_BAR
    meter = round(bar_steps) if whole and grid.has_bars else grid.beats_per_bar
    respaced = BeatGrid.from_times(times, duration_seconds)
    barred = _with_downbeat_near(respaced, meter, grid.times[0] + later_seconds)
    return with_sections_of(grid, barred)


def _beats_at(grid: BeatGrid, seconds: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """Returns the beat at each time, counted from the first of `beats` and without looping."""
    return _extrapolate(seconds, grid.beats, np.arange(len(grid.beats)))


def _extrapolate(
    at: npt.NDArray[np.float64], known: npt.ArrayLike, values: npt.ArrayLike
) -> npt.NDArray[np.float64]:
    """Interpolates, and carries the first and last slopes on past the ends."""
    x, y = np.asarray(known, float), np.asarray(values, float)
    span = (np.searchsorted(x, at, "right") - 1).clip(0, len(x) - 2)
    fit: npt.NDArray[np.float64] = y[span] + (at - x[span]) * (np.diff(y) / np.diff(x))[span]
    return fit


def grid_from_taps(
    taps: Sequence[float],
    outline: SongWaveform,
    known: BeatGrid | None = None,
) -> BeatGrid:
    """Returns the grid that a player tapped. `taps` are seconds into the audio, in their order.

    If they agree with the `known` grid at some simple ratio, the result follows its drift. If not,
    it is steady, and snapped to the onsets in the waveform where those are clear. Its bars then
    start from the first tap.
    """
    seconds = _join_laps(np.array(taps, float))
    fit = _fit_taps(seconds, _JITTER_SECONDS)
    if known is not None and (grid := _follow_known_grid(known, seconds, fit, outline)):
        return grid
    middle, step = _snap_to_onsets(fit, outline)
    if middle % step + MIN_LOOP_BEATS * step > outline.duration_seconds:
        raise ValueError(
            f"this clip is too short for {MIN_LOOP_BEATS} such beats; tap twice as fast"
        )
    grid = BeatGrid.steady(60 / step, middle % step, outline.duration_seconds)
    grid = _with_downbeat_near(grid, known.beats_per_bar if known else 1, seconds[0])
    return with_sections_of(known, grid) if known else grid


def _join_laps(taps: _Float64s) -> _Float64s:
    """Returns the taps as one sequence, even if the song looped.

    That is the longest lap's taps or, for a short clip, those of every lap.
    """
    gaps = np.diff(taps)
    laps = np.split(taps, np.flatnonzero(gaps < 0) + 1)
    longest, gaps = max(laps, key=len), gaps[gaps > 0]
    if len(laps) == 1 or not len(gaps):
        return longest
    step = gaps.sum() / np.round(gaps / np.quantile(gaps, 0.5, method="lower")).sum()
    if np.ptp(taps) > _CLIP_BEATS * step:
        return longest

    def phase(seconds: _Float64s) -> complex:
        return complex(np.exp(2j * np.pi * seconds / step).mean())

    # A clip is seldom a whole number of beats, so each lap has a phase of its own to take out.
    joined: list[float] = []
    for lap in laps:
        beats = lap / step - np.angle(phase(lap)) / (2 * np.pi)
        joined += list(beats - round(beats[0]) + (round(joined[-1]) + 1 if joined else 0))
    # The laps agree if the player followed the music over the join, rather than tapping on.
    heard = taps if abs(phase(taps)) > _MIN_ALIGNMENT else longest
    first_beat = round(heard.mean() / step - np.mean(joined)) + np.angle(phase(heard)) / (2 * np.pi)
    return np.asarray((first_beat + np.array(joined)) * step)


def _fit_taps(taps: _Float64s, jitter: float) -> _TapFit:
    if len(taps) < MIN_TAPS:
        raise ValueError(f"tap at least {MIN_TAPS} beats in a row")
    uneven = ValueError("those taps are too uneven to give a tempo; try again")
    gaps = np.diff(taps)
    usual = float(np.quantile(gaps, 0.5, method="lower"))
    if usual <= 0:
        raise uneven
    # Taps at the right tempo line up in phase, whatever was missed or doubled between them.
    steps = usual * np.geomspace(0.8, 1.25, 2000)
    phases = np.exp(2j * np.pi * taps / steps[:, None]).mean(axis=1)
    best = np.abs(phases).argmax()
    beats = taps / steps[best] - np.angle(phases[best]) / (2 * np.pi)
    counts = np.round(beats)
    kept = np.abs(beats - counts) < _OUTLIER_BEATS
    if abs(phases[best]) < _MIN_ALIGNMENT or len(np.unique(counts[kept])) < MIN_TAPS - 1:
        raise uneven
    counts = counts[kept] - round(counts[kept].mean())
    step, middle = np.polyfit(counts, taps[kept], 1)
    return _TapFit(
        float(middle), float(step), 3 * jitter / step / math.sqrt(counts.var() * len(counts))
    )


def _follow_known_grid(
    known: BeatGrid, taps: _Float64s, fit: _TapFit, outline: SongWaveform
) -> BeatGrid | None:
    """Returns the known grid respaced to the taps, or None if no simple ratio relates them."""
    beats = _beats_at(known, taps)
    beat_seconds = (taps[-1] - taps[0]) / (beats[-1] - beats[0])
    tapped = _fit_taps(beats, _JITTER_SECONDS / beat_seconds)
    for step_beats, finest in _RELATIONS:
        if abs(tapped.step / step_beats - 1) < fit.step_error:
            places = (round(tapped.middle / part) * part for part in (finest, finest / 2))
            near = (p for p in places if abs(p - tapped.middle) * beat_seconds < _REACH_SECONDS)
            first_beat = next(near, tapped.middle) % step_beats
            return _respace(known, outline.duration_seconds, step_beats, first_beat)
    return None


def _snap_to_onsets(fit: _TapFit, outline: SongWaveform) -> tuple[float, float]:
    """Returns a beat's time and the beats' length, refined to fit the song's onsets.

    A few taps give a tempo to a hundredth, and a whole song needs it a hundred times finer. So each
    round looks at four times as many beats as the last, and knows the tempo better.
    """
    rises = _rises(outline.peaks)
    middle, step, error = fit.middle, fit.step, fit.step_error
    reach_beats, reach_seconds = _FIRST_REACH_BEATS, _REACH_SECONDS
    while True:
        counts = np.arange(-reach_beats, reach_beats + 1)
        middles = middle + np.arange(-reach_seconds, reach_seconds, outline.step_seconds)
        steps = step * (1 + np.linspace(-error, error, 201))
        places = ((middles[:, None] + counts * each) / outline.step_seconds for each in steps)
        scores = np.array(
            [_trimmed_sums(rises.take(p.astype(np.intp), mode="clip")) for p in places]
        )
        stands_out = scores.max() > scores.mean() + _MIN_SALIENCE * scores.std()
        if reach_beats == _FIRST_REACH_BEATS and not stands_out:
            return middle, step
        best_step, best_middle = np.unravel_index(scores.argmax(), scores.shape)
        middle, step = float(middles[best_middle]), float(steps[best_step])
        if reach_beats * step > outline.duration_seconds:
            return middle, step
        error, reach_seconds = _SETTLED_SECONDS / (reach_beats * step), _SETTLED_SECONDS
        reach_beats *= 4


def _trimmed_sums(rises: _Float64s) -> _Float64s:
    """Sums each row without its two greatest values, as any grid can be bent onto two onsets."""
    total: _Float64s = np.partition(rises, -2, axis=1)[:, :-2].sum(axis=1)
    return total


def _rises(peaks: npt.NDArray[np.float32]) -> _Float64s:
    """Returns how far each step of a waveform stands above those just before it."""
    before = np.zeros(len(peaks))
    for back in range(1, _ONSET_STEPS + 1):
        before[back:] = np.maximum(before[back:], peaks[:-back])
    rises = np.convolve(np.maximum(peaks - before, 0), [0.5, 1, 0.5], "same")
    rises[[0, -1]] = 0
    return rises
