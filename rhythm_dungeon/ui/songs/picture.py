"""The picture of the song screen."""

from rhythm_dungeon.rhythm.song import UNSURE_BELOW
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet
from rhythm_dungeon.ui.songs.draft import Draft
from rhythm_dungeon.ui.songs.waveform import Waveform
from rhythm_dungeon.ui.wording import song_title

_PAGE_SECONDS = 4.0
_WHOLE_HEIGHT = 16
_FLASH_BEATS = 0.2


class SongPicture:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._whole, self._page = Waveform(draft.outline), Waveform(draft.outline)

    def draw(self, sheet: Sheet, bottom: int, audio_seconds: float) -> None:
        remark_top = bottom - LINE - 3
        self._draw_title(sheet, audio_seconds)
        start = max(audio_seconds, 0) // _PAGE_SECONDS * _PAGE_SECONDS
        self._draw_whole(sheet, 44, (start, start + _PAGE_SECONDS))
        top = 44 + _WHOLE_HEIGHT + 3
        self._draw_page(sheet, top, remark_top - 4 - top, (start, start + _PAGE_SECONDS))
        for waveform in (self._whole, self._page):
            waveform.mark(sheet, [audio_seconds], palette.WHITE)
        words, colour = self._draft.remark
        sheet.write(worded(words), sheet.middle, remark_top, colour, anchor=0.5, keep_end=True)

    def _draw_title(self, sheet: Sheet, audio_seconds: float) -> None:
        draft, right = self._draft, sheet.width - MARGIN
        song, tempo, lit = draft.song, "? BPM", False
        if draft.has_beat:
            tempo = f"{song.grid.bpm:.1f} BPM"
            lit = song.grid.beat_at(audio_seconds) % 1 < _FLASH_BEATS
        sheet.heading(song_title(song.path))
        taken = sheet.write(tempo, sheet.middle, 29, palette.GOLD, anchor=0.5)
        if lit:
            sheet.ornament("gem", sheet.middle - taken / 2 - 14, 30)
        clock = f"{_minutes(audio_seconds)} of {_minutes(draft.outline.duration_seconds)}"
        sheet.write(clock, MARGIN, 29, palette.MIST)
        colour = palette.ORANGE if draft.changed else palette.MIST
        sheet.write(_origin(draft), right, 29, colour, anchor=1)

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


def _minutes(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"
