"""The picture of the song screen."""

from rhythm_dungeon.rhythm.song import UNSURE_BELOW
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet
from rhythm_dungeon.ui.songs.draft import Draft
from rhythm_dungeon.ui.songs.waveform import Waveform

_PAGE_SECONDS = 4.0
_WHOLE_HEIGHT = 16
_FLASH_BEATS = 0.2
_LEGEND = (
    (("H", "Half tempo"), ("D", "Double tempo"), ("O", "Off-beat")),
    (("Space", "Tap the beat"), ("Up, Down", "Nudge"), ("Z", "Undo")),
    (("Left, Right", "Seek"), ("P", "Play, stop"), ("C", "Click on, off")),
)
_KEY_WIDTHS = (14, 56, 62)
_COLUMN_SHARES = (0, 0.27, 0.655)


class SongPicture:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._whole, self._page = Waveform(draft.outline), Waveform(draft.outline)

    def draw(self, sheet: Sheet, audio_seconds: float) -> None:
        legend_top = sheet.foot - 3 * LINE - 6
        remark_top = legend_top - LINE - 5
        self._draw_title(sheet, audio_seconds)
        start = max(audio_seconds, 0) // _PAGE_SECONDS * _PAGE_SECONDS
        self._draw_whole(sheet, 47, (start, start + _PAGE_SECONDS))
        top = 47 + _WHOLE_HEIGHT + 3
        self._draw_page(sheet, top, remark_top - 4 - top, (start, start + _PAGE_SECONDS))
        for waveform in (self._whole, self._page):
            waveform.mark(sheet, [audio_seconds], palette.WHITE)
        words, colour = self._draft.remark
        sheet.write(words, sheet.middle, remark_top, colour, anchor=0.5, keep_end=True)
        _draw_legend(sheet, legend_top)
        sheet.keys("Enter: save and play to it     S: save     Esc: back")

    def _draw_title(self, sheet: Sheet, audio_seconds: float) -> None:
        draft, right = self._draft, sheet.width - MARGIN
        song, tempo, lit = draft.song, "? BPM", False
        if draft.has_beat:
            tempo = f"{song.grid.bpm:.1f} BPM"
            lit = song.grid.beat_at(audio_seconds) % 1 < _FLASH_BEATS
        taken = sheet.write(tempo, right, 7, palette.GOLD, anchor=1, scale=2)
        sheet.fill((right - taken - 14, 14, 8, 8), palette.GOLD if lit else palette.STONE)
        room = sheet.inner_width - round(taken) - 22
        sheet.write(song.path.stem, MARGIN, 7, palette.CREAM, room=room, scale=2)
        clock = f"{_minutes(audio_seconds)} of {_minutes(draft.outline.duration_seconds)}"
        sheet.write(clock, MARGIN, 33, palette.MIST)
        colour = palette.ORANGE if draft.changed else palette.MIST
        sheet.write(_origin(draft), right, 33, colour, anchor=1)

    def _draw_whole(self, sheet: Sheet, top: int, page: tuple[float, float]) -> None:
        box = (MARGIN, top, sheet.inner_width, _WHOLE_HEIGHT)
        self._whole.draw(sheet, box, (0, self._draft.outline.duration_seconds), palette.STONE)
        self._whole.shade(sheet, page, faded(palette.CYAN, 0.35))

    def _draw_page(self, sheet: Sheet, top: int, height: int, page: tuple[float, float]) -> None:
        draft, grid = self._draft, self._draft.song.grid
        box = (MARGIN, top, sheet.inner_width, height)
        self._page.draw(sheet, box, page, faded(palette.CYAN, 0.6))
        # The song never gets past the end of its loop.
        self._page.shade(sheet, (grid.loop_end_seconds, page[1]), faded(palette.NIGHT, 0.7))
        if draft.has_beat:
            self._page.mark(sheet, grid.times, faded(palette.GOLD, 0.3 if draft.taps else 1))
        self._page.mark(sheet, sorted(draft.taps), palette.PINK, share=0.5)


def _origin(draft: Draft) -> str:
    if draft.changed:
        return "Not saved"
    if not draft.has_beat:
        return "No beat yet"
    if draft.saved.beat_file is not None:
        return "From its beat file"
    return "Guessed" if draft.saved.confidence < UNSURE_BELOW else "Found by listening"


def _draw_legend(sheet: Sheet, top: int) -> None:
    for column, key_width, share in zip(_LEGEND, _KEY_WIDTHS, _COLUMN_SHARES, strict=True):
        left = MARGIN + round(sheet.inner_width * share)
        for row, (keys, does) in enumerate(column):
            sheet.write(keys, left, top + row * LINE, palette.CREAM)
            sheet.write(does, left + key_width, top + row * LINE, palette.MIST)


def _minutes(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"
