"""The song strip shows the sections to come and the song's end, and announces each change."""

from functools import lru_cache
from itertools import pairwise

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.song import ENDING_BARS
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.picture.level_art import prize_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.play.hud.layout import GAP, HudLayout

_MAX_WIDTH, _HEIGHT, _PAD = 230, 20, 5
_BARS_AHEAD = 32
"""A song with no end in sight scrolls past, and shows this many bars."""
_COLOURS = {Section.BREAK: palette.CYAN, Section.VERSE: palette.MIST, Section.CHORUS: palette.GOLD}
_HEIGHTS = {Section.BREAK: 2, Section.VERSE: 5, Section.CHORUS: 9}
"""Sections differ in height as well as in colour. These are in art pixels."""
_MAX_PIPS = 8
_OVER_BARS = 2
"""The song's end is still announced for this many bars after it."""
_ANNOUNCEMENT_RISE = 34
"""An announcement ends this many art pixels over the beat bar's middle, clear of the verdict."""


def matters(level: Level) -> bool:
    """Says whether the song's sections or its end change how a level plays."""
    return bool(level.sections or level.par_beats)


def draw_song_strip(layout: HudLayout, frame: Frame, level: Level) -> int:
    """Draws the strip at the top of the window, and returns its bottom in window pixels."""
    zoom, small, text = layout.zoom, layout.small_zoom, layout.canvas.text
    width = min(_MAX_WIDTH * zoom, layout.between_corners)
    height = max(_HEIGHT * zoom, 11 * small + 12 * zoom)
    left, top, colour = (layout.width - width) // 2, GAP * zoom, _COLOURS[frame.section]
    trim = colour if level.sections and frame.section is not Section.VERSE else palette.STONE
    draw_frame(
        layout.canvas,
        (left, top, width, height),
        zoom,
        palette.PINK if frame.song_is_over else trim,
    )
    start, end = left + _PAD * zoom, left + width - _PAD * zoom
    name_width = text.measure(Section.CHORUS.title(), small)[0]
    text.write(frame.section.title(), (start, top + 3 * zoom), small, colour, anchor=0)
    _draw_bar_pips(layout, frame, start, top + height - 7 * zoom, name_width)
    if frame.end_beat is not None:
        end -= _draw_end(layout, frame, level, end, top + height // 2)
    start += name_width + 4 * zoom
    if end > start:
        _draw_sections(layout, frame, start, end - start, top + height - 5 * zoom)
    return top + height


def _draw_bar_pips(layout: HudLayout, frame: Frame, left: int, top: int, width: int) -> None:
    """Draws a pip for each beat of the bar, so that it can be counted without the music."""
    zoom, beats = layout.zoom, frame.song.beats_per_bar
    step = width // beats
    for beat in range(beats) if beats <= _MAX_PIPS else ():
        lit = palette.WHITE if beat else palette.GOLD
        colour = lit if beat == frame.bar_beat else palette.STONE
        layout.canvas.fill((left + beat * step, top, step - zoom, 2 * zoom), colour)


def _draw_end(layout: HudLayout, frame: Frame, level: Level, right: int, middle: int) -> int:
    """Draws the bars that are left and the prize, or what follows them. Returns the width used."""
    zoom, small, text = layout.zoom, layout.small_zoom, layout.canvas.text
    bars, prize = _bars_left(frame), prize_sprite(level, layout.art.first)
    words = f"{bars}" if bars else "Over"
    colour = palette.CREAM if bars > ENDING_BARS else palette.PINK
    width = max(text.measure(each, small)[0] for each in (words, "00"))
    text.write(words, (right, middle - 6 * small), small, colour, anchor=1)
    layout.icon(prize if bars and prize else "signals/song_end", right - width - 9 * zoom, middle)
    return width + 19 * zoom


def _bars_left(frame: Frame) -> int:
    return max(0, -((frame.beat - (frame.end_beat or 0)) // frame.song.beats_per_bar))


def _draw_sections(layout: HudLayout, frame: Frame, left: int, width: int, bottom: int) -> None:
    """Draws the whole song up to its end or, if it has none ahead, the bars that come next."""
    zoom, fill, now = layout.zoom, layout.canvas.fill, frame.beat
    first, last = now, now + _BARS_AHEAD * frame.song.beats_per_bar
    if frame.end_beat and not frame.song_is_over:
        first, last = 0, frame.end_beat

    def x_of(beat: int) -> int:
        return left + width * (beat - first) // (last - first)

    for begin, end, section in _spans(frame.song, first, last):
        height, colour = _HEIGHTS[section] * zoom, _COLOURS[section]
        x, here, right = x_of(begin), x_of(min(max(now, begin), end)), x_of(end)
        fill((x, bottom - height, here - x, height), faded(colour, 0.3))
        fill((here, bottom - height, right - here, height), colour)
    if last == frame.end_beat:
        fill((left + width, bottom - 11 * zoom, zoom, 11 * zoom), palette.PINK)
    fill((x_of(now) - zoom, bottom - 11 * zoom, 3 * zoom, 12 * zoom), palette.INK)
    fill((x_of(now), bottom - 11 * zoom, zoom, 12 * zoom), palette.WHITE)


@lru_cache(maxsize=4)
def _spans(song: SongForm, first: int, last: int) -> list[tuple[int, int, Section]]:
    """Returns the first beat, the end and the kind of each section between two beats."""
    starts = [(first, song.section(first)), *song.changes(first, last - 1), (last, Section.VERSE)]
    return [(begin, end, section) for (begin, section), (end, _) in pairwise(starts)]


def announcement(frame: Frame, level: Level) -> tuple[str, Colour] | None:
    """Returns what the song is about to do, or has just done, if the player should be told."""
    song, bar = frame.song, frame.song.beats_per_bar
    lines, colour = [], palette.PINK
    downbeat = song.next_downbeat(frame.beat + 1)
    coming, ends_first = song.section(downbeat), downbeat == frame.end_beat
    just_began = frame.beat < bar or song.section(frame.beat - bar) is not frame.section
    if level.sections and coming is not frame.section:
        title = f"{coming.title()} in {downbeat - frame.beat}"
        lines, colour = [_with_effects(title, level, coming, frame.section)], _COLOURS[coming]
    elif just_began and any(level.effects_of(frame.section).effects()):
        lines = [_with_effects(frame.section.title(), level, frame.section, frame.section)]
        colour = _COLOURS[frame.section]
    then = ": then a pursuer comes" if level.song_end.pursuer else ""
    if ends_first:
        lines.append(f"Last bar! The song ends in {downbeat - frame.beat}")
    elif frame.end_beat and _bars_left(frame) == ENDING_BARS:
        lines.append(f"The song ends in {ENDING_BARS} bars{then}")
    elif frame.end_beat and 0 <= frame.beat - frame.end_beat < _OVER_BARS * bar:
        lines.append("The song is over: find the stairs" if level.exits else "The song is over")
        colour = palette.PINK
    return ("\n".join(lines), colour) if lines and not frame.outcome else None


def _with_effects(title: str, level: Level, section: Section, before: Section) -> str:
    effects = ", ".join(level.effects_of(section).effects())
    left = level.effects_of(before)
    if not effects:
        undone = (
            "guards wake" if left.guards_doze else "",
            "traps fire" if left.traps_rest else "",
        )
        effects = ", ".join(filter(None, undone)) or (
            "back to normal" if any(left.effects()) else ""
        )
    return f"{title}: {effects}" if effects else title


def draw_announcement(layout: HudLayout, words: str, colour: Colour) -> None:
    """Draws an announcement over the beat bar, or wherever it hides nothing."""
    zoom, small, text = layout.zoom, layout.small_zoom, layout.canvas.text
    room = layout.between_corners - 2 * _PAD * zoom
    wide, high = text.measure(words, small, room)
    width, height = wide + 2 * _PAD * zoom, high + 7 * zoom
    top = layout.bar_y - _ANNOUNCEMENT_RISE * zoom - height
    box = layout.place(((layout.width - width) // 2, top, width, height))
    draw_frame(layout.canvas, box, zoom, colour)
    text.write(words, (box[0] + width // 2, box[1] + 4 * zoom), small, colour, wrap_pixels=room)
