"""The arranger fits a song to a floor's par. It reads the beat file, and never the audio."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, pairwise
from pathlib import Path

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.songs.beat_file_store import stated_grid
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.arrangement import MAX_BEATS, MIN_TEMPO_PERCENT, Arrangement, Phrase
from rhythm_dungeon.rhythm.grid import SECTION_KINDS, BeatGrid, SectionKind
from rhythm_dungeon.rhythm.song_plan import read_song_plan

MAX_ARRANGED_BPM = 140
"""No song is sped up beyond this tempo."""
_PLAN_LAPS = 4
_PHRASE_BARS = 8
_SHORT_BARS = 4
_MIN_SONG_BARS = 8
_SHORT_SONG_BARS = 24
"""With fewer bars than this before its ending, an arrangement has only short phrases."""

_Step = tuple[SectionKind, int]
_OPENINGS: tuple[tuple[_Step, ...], ...] = (
    (("verse", 8), ("chorus", 8), ("break", 8)),
    (("verse", 4), ("break", 8), ("chorus", 8)),
    (("verse", 4), ("chorus", 8), ("verse", 4), ("break", 8)),
)
"""Floors take turns at these, so each differs from the last and has both kinds by bar 16."""
_CONTINUATIONS: tuple[tuple[_Step, ...], ...] = (
    (("verse", 8), ("chorus", 8)),
    (("verse", 8), ("verse", 8), ("chorus", 8)),
    (("verse", 8), ("break", 8), ("chorus", 8)),
    (("verse", 8), ("chorus", 8), ("break", 8)),
    (("verse", 8), ("chorus", 8), ("verse", 8), ("break", 4)),
)


def stated_arrangement(
    song: Path,
    par_bars: int,
    floor: int = 1,
    seed: int = 0,
    tempo_percents: Sequence[int] = (100,),
    zone_floor: int = 1,
) -> Arrangement | None:
    """Arranges a song by the beat file beside it. It returns None if there is no par or no file.

    A fault in that file is reported when the song is loaded to be played or checked.
    """
    if not par_bars:
        return None
    try:
        grid = stated_grid(song)
    except InputError:
        return None
    tempo_percent = floor_tempo_percent(grid.bpm, tempo_percents, zone_floor)
    return arrange(grid, par_bars, floor, seed, tempo_percent)


def planned_arrangement(song: Path, plan: str) -> Arrangement | None:
    """Cuts a song to a plan of sections, which repeats. It returns None if it cannot be cut.

    The phrases of each kind take turns, so the music differs from one lap of the plan to the next.
    """
    if why_not_arranged(song):
        return None
    grid = stated_grid(song)
    body = _phrases(grid, 0, grid.ending_bar or grid.loop_beats // grid.bar_beats)
    turns = {kind: cycle([p for p in body if p.kind == kind] or body) for kind in SECTION_KINDS}
    phrases: list[Phrase] = []
    for kind, bars in read_song_plan(plan) * _PLAN_LAPS:
        while bars:
            phrases += _last_bars([next(turns[kind])._replace(kind=kind)], bars)
            bars -= phrases[-1].bars
    return Arrangement(tuple(phrases[:-1]), phrases[-1], grid.bar_beats, loops=True)


def why_not_arranged(song: Path) -> str | None:
    """Returns what keeps a song from being arranged, with the name of its file, or else None."""
    try:
        grid = stated_grid(song)
    except InputError as error:
        return error.problems[0]
    obstacle = _obstacle(grid)
    return obstacle and f"{display_path(song)}: {obstacle}"


def arrange(
    grid: BeatGrid, par_bars: int, floor: int = 1, seed: int = 0, tempo_percent: int = 100
) -> Arrangement | None:
    """Returns a song's phrases in an order that lasts `par_bars` and closes with its ending.

    `floor` counts from the top of the run. It returns None for a song that is better played as it
    is, because it gives no sections or is too short to cut.
    """
    too_long = (par_bars + grid.loop_bars) * grid.bar_beats > MAX_BEATS
    if not par_bars or too_long or _obstacle(grid):
        return None
    whole_bars = grid.loop_beats // grid.bar_beats
    ending_bar = grid.ending_bar or whole_bars - _SHORT_BARS
    ending_end = grid.overtime_bar or whole_bars
    ending = _last_bars(_phrases(grid, ending_bar, ending_end), par_bars)
    body = _phrases(grid, 0, grid.ending_bar or ending_end)
    overtime = next((phrase for phrase in body if phrase.kind == "verse"), body[0])
    if grid.overtime_bar:
        overtime = Phrase(ending_end, whole_bars - ending_end, grid.bar_kinds[ending_end])
    body_bars = par_bars - sum(phrase.bars for phrase in ending)
    phrases = (*_fill(body, body_bars, floor, Rng(seed, floor)), *ending)
    return Arrangement(phrases, overtime, grid.bar_beats, tempo_percent)


def floor_tempo_percent(bpm: float, percents: Sequence[int], floor: int) -> int:
    """Returns the tempo of a zone's floor, counted from 1. The floors take turns at `percents`.

    If the fastest would be too fast, all are lowered alike, so that they still differ.
    """
    excess = max(max(percents) - max(int(100 * MAX_ARRANGED_BPM / round(bpm, 3)), 100), 0)
    return max(percents[(floor - 1) % len(percents)] - excess, MIN_TEMPO_PERCENT)


def _obstacle(grid: BeatGrid) -> str | None:
    if not grid.sections:
        return "has no `sections` in its beat file"
    if grid.loop_beats // grid.bar_beats < _MIN_SONG_BARS:
        return f"has under {_MIN_SONG_BARS} bars"
    return None


def _phrases(grid: BeatGrid, first_bar: int, end_bar: int) -> list[Phrase]:
    """Cuts some bars of a song where a section starts, and then every eight bars."""
    cuts = {first_bar, end_bar, *(bar for bar, _ in grid.sections if first_bar < bar < end_bar)}
    phrases = []
    for start, end in pairwise(sorted(cuts)):
        kind = grid.section_at(start * grid.bar_beats).kind
        # A few odd bars stay with the phrase before them.
        starts = range(start, max(end - _SHORT_BARS, start) + 1, _PHRASE_BARS)
        phrases += [Phrase(bar, after - bar, kind) for bar, after in pairwise([*starts, end])]
    return phrases


def _last_bars(phrases: Sequence[Phrase], bars: int) -> list[Phrase]:
    """Returns up to that many bars from the end of some phrases, where their fill or cadence is."""
    kept: list[Phrase] = []
    for first_bar, length, kind in reversed(phrases):
        if (taken := min(length, bars)) > 0:
            kept.insert(0, Phrase(first_bar + length - taken, taken, kind))
            bars -= taken
    return kept


def _fill(body: Sequence[Phrase], bars: int, floor: int, rng: Rng) -> list[Phrase]:
    """Returns exactly that many bars. The phrases of each kind take turns."""
    turns = {}
    for kind in SECTION_KINDS:
        choices = [phrase for phrase in body if phrase.kind == kind] or list(body)
        first = (floor - 1) % len(choices)
        turns[kind] = cycle(choices[first:] + choices[:first])
    is_short, steps, phrases = bars < _SHORT_SONG_BARS, _steps(floor, rng), list[Phrase]()
    while bars:
        kind, length = next(steps)
        if phrases and bars < _SHORT_BARS:  # So few bars make no section of their own.
            kind = phrases[-1].kind
        phrase = next(turns[kind])
        wanted = phrase.bars if length == _PHRASE_BARS else length
        phrases += _last_bars([phrase], min(length // 2 if is_short else wanted, bars))
        bars -= phrases[-1].bars
    return phrases


def _steps(floor: int, rng: Rng) -> Iterator[_Step]:
    yield from _OPENINGS[(floor - 1) % len(_OPENINGS)]
    for index in count():
        yield from _CONTINUATIONS[rng.below(len(_CONTINUATIONS), index, "arrangement")]
