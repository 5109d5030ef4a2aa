"""The song screen plays one song with a click, and lets the player correct its beats and form."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from arcade import Texture, key
from PIL import Image

from rhythm_dungeon.content.songs.chart_files import is_chart
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongJob
from rhythm_dungeon.rhythm import grid_edits
from rhythm_dungeon.rhythm.audio_output import first_lap_seconds
from rhythm_dungeon.rhythm.song import UNSURE_BELOW, SongWaveform
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.sprites import texture_of
from rhythm_dungeon.ui.input.bindings import InputState
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.loading_screen import SONG_PROGRESS_SIZE, draw_song_progress
from rhythm_dungeon.ui.menus.backdrop import HallScreen
from rhythm_dungeon.ui.menus.menu import CONFIRM, Menu, MenuItem, draw_button
from rhythm_dungeon.ui.menus.panel import FULL, LINE, MARGIN, Panel
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.music_player import SongProgress
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.songs.beat_draft import BeatDraft

_PAGE_SECONDS = 4.0
_OVERVIEW_HEIGHT = 16
_FLASH_BEATS = 0.2
_BEAT_LINE_SHARE = 0.75
_SECTION_COLOURS = {"break": palette.BLUE, "verse": palette.STONE, "chorus": palette.ORANGE}

_PLAY_KEY = key.ENTER

_TOOLS = (
    *(("Play to it", _PLAY_KEY, ""), ("Save", key.S, "S"), ("Undo", key.Z, "Z")),
    *(("Play, stop", key.P, "P"), ("Click", key.C, "C"), ("Half", key.H, "H")),
    *(("Double", key.D, "D"), ("Off-beat", key.O, "O"), ("Earlier", key.DOWN, "Down")),
    *(("Later", key.UP, "Up"), ("Rewind", key.LEFT, "Left"), ("Skip", key.RIGHT, "Right")),
    *(("Bar line", key.B, "B"), ("Bar length", key.M, "M"), ("Section kind", key.K, "K")),
    ("Split, join", key.N, "N"),
)
"""Each tool has a label, the key that does the same, and that key's name."""
_COLUMNS, _BUTTON_HEIGHT = 4, 16
_TOOLBAR_KEYS = {key.PAGEUP: key.LEFT, key.PAGEDOWN: key.RIGHT}
"""Page Up and Page Down move along the buttons, as the arrows nudge and seek."""

_EDITS = {
    key.H: (grid_edits.halve, "Halved. If the click is on the weak beats, try Off-beat."),
    key.D: (grid_edits.double, "Doubled."),
    key.O: (grid_edits.shift_half_beat, "Moved by half a beat."),
}
_NUDGE_MS = (5, 1)
_SEEK_SECONDS = (4, 32)
"""A nudge and a seek each have two sizes: without Shift, and with it."""
_VOLUME_UNDER_CLICK = 0.7
_UNSAVED = ("Not saved. Save it, or go back again to let the changes go.", palette.ORANGE)


class Waveform:
    """Draws a stretch of a song. Its picture is remade only when the stretch or its box changes."""

    def __init__(self, outline: SongWaveform) -> None:
        self._outline = outline
        self._box: Box = (0, 0, 0, 0)
        self._span = (0.0, 0.0)
        self._texture: Texture | None = None

    def draw(self, panel: Panel, box: Box, span: tuple[float, float], colour: Colour) -> None:
        """Draws the audio within `span`, in seconds. Later marks and shading go on this picture."""
        if self._texture is None or (box, span) != (self._box, self._span):
            self._box, self._span = box, span
            self._texture = self._picture(max(int(box[2]), 1), max(int(box[3]), 1))
        panel.fill(box, palette.INK)
        panel.put(self._texture, box, colour)

    def mark(self, panel: Panel, times: Sequence[float], colour: Colour, share: float = 1) -> None:
        """Draws a line at each of the sorted `times`, down `share` of the height."""
        first, last = (bisect_left(times, seconds) for seconds in self._span)
        for seconds in times[first:last]:
            panel.fill((self._x(seconds), self._box[1], 1, round(self._box[3] * share)), colour)

    def shade(
        self, panel: Panel, span: tuple[float, float], colour: Colour, height: int = 0
    ) -> None:
        """Tints a span, or only a band of that `height` along its bottom edge."""
        left, right = map(self._x, span)
        bottom, tall = self._box[1] + self._box[3], height or self._box[3]
        if right > left:
            panel.fill((left, bottom - tall, max(right - left, 1), tall), colour)

    def label(self, panel: Panel, span: tuple[float, float], *texts: str) -> None:
        """Writes the first of `texts` that fits inside the span, along the bottom edge."""
        left, right = map(self._x, span)
        for text in texts:
            if panel.canvas.text.measure(text, panel.zoom)[0] / panel.zoom + 5 <= right - left:
                panel.write(text, left + 4, self._box[1] + self._box[3] - LINE, palette.WHITE)
                return

    def _x(self, seconds: float) -> float:
        (start, end), (left, _, width, _) = self._span, self._box
        return left + width * min(max((seconds - start) / (end - start), 0), 1)

    def _picture(self, width: int, height: int) -> Texture:
        reaches = self._outline.columns(*self._span, width) * (height / 2 - 1)
        from_middle = np.abs(np.arange(height) - (height - 1) / 2)
        inked = from_middle[:, np.newaxis] <= np.maximum(reaches, 0.5)
        image = Image.new("RGBA", (width, height), "white")
        image.putalpha(Image.fromarray(inked.astype(np.uint8) * 255))
        return texture_of(image)


class SongPicture:
    """Draws the song's title, its waveform with its sections, and a close-up with its bars."""

    def __init__(self, draft: BeatDraft) -> None:
        self._draft = draft
        self._overview, self._page = Waveform(draft.outline), Waveform(draft.outline)

    def draw(self, panel: Panel, bottom: int, audio_seconds: float) -> None:
        remark_top = bottom - LINE - 3
        self._draw_title(panel, audio_seconds)
        start = max(audio_seconds, 0) // _PAGE_SECONDS * _PAGE_SECONDS
        self._draw_overview(panel, 44, (start, start + _PAGE_SECONDS))
        top = 44 + _OVERVIEW_HEIGHT + 3
        self._draw_page(panel, top, remark_top - 4 - top, (start, start + _PAGE_SECONDS))
        for waveform in (self._overview, self._page):
            waveform.mark(panel, [audio_seconds], palette.WHITE)
        words, colour = self._draft.remark
        panel.write(
            expand_prompt(words, panel.bindings),
            panel.middle,
            remark_top,
            colour,
            anchor=0.5,
            keep_end=True,
        )

    def _draw_title(self, panel: Panel, audio_seconds: float) -> None:
        draft, right = self._draft, panel.width - MARGIN
        song, tempo, lit = draft.song, "? BPM", False
        if draft.has_beat:
            tempo = f"{song.grid.bpm:.1f} BPM in {song.grid.bar_beats}"
            lit = song.grid.beat_at(audio_seconds) % 1 < _FLASH_BEATS
        panel.heading(song_title(song.path))
        taken = panel.write(tempo, panel.middle, 29, palette.GOLD, anchor=0.5)
        if lit:
            panel.ornament("gem", panel.middle - taken / 2 - 14, 30)
        clock = f"{_format_time(audio_seconds)} of {_format_time(draft.outline.duration_seconds)}"
        panel.write(clock, MARGIN, 29, palette.MIST)
        colour = palette.ORANGE if draft.changed else palette.MIST
        panel.write(_beat_source_label(draft), right, 29, colour, anchor=1)

    def _draw_overview(self, panel: Panel, top: int, page: tuple[float, float]) -> None:
        box = (MARGIN, top, panel.inner_width, _OVERVIEW_HEIGHT)
        self._overview.draw(panel, box, (0, self._draft.outline.duration_seconds), palette.STONE)
        if self._draft.has_beat:
            grid = self._draft.song.grid
            lines = grid.bar_lines
            starts = [lines[section.bar] for section in grid.sections]
            for section, span in zip(grid.sections, pairwise([*starts, lines[-1]]), strict=True):
                self._overview.shade(panel, span, faded(_SECTION_COLOURS[section.kind], 0.5))
                self._overview.label(panel, span, section.kind, section.kind[0])
            self._overview.mark(panel, starts[1:], palette.INK)
        self._overview.shade(panel, page, faded(palette.WHITE, 0.3))

    def _draw_page(self, panel: Panel, top: int, height: int, page: tuple[float, float]) -> None:
        draft, grid = self._draft, self._draft.song.grid
        box = (MARGIN, top, panel.inner_width, height)
        self._page.draw(panel, box, page, faded(palette.CYAN, 0.6))
        # The song never gets past the end of its loop.
        self._page.shade(panel, (grid.loop_end_seconds, page[1]), faded(palette.NIGHT, 0.7))
        if draft.has_beat:
            strength = 0.3 if draft.taps else 1
            self._page.mark(
                panel, grid.pickup + grid.times, faded(palette.GOLD, strength), _BEAT_LINE_SHARE
            )
            self._draw_bars(panel, page, faded(palette.CREAM, strength))
        self._page.mark(panel, sorted(draft.taps), palette.PINK, share=0.5)

    def _draw_bars(self, panel: Panel, page: tuple[float, float], colour: Colour) -> None:
        """Draws a band with each bar's number and section, and a thick line on each downbeat."""
        grid = self._draft.song.grid
        lines, thickness = grid.bar_lines, 2 * _PAGE_SECONDS / panel.inner_width
        first, end = (bisect_left(lines, seconds) for seconds in page)
        for bar in range(max(first - 1, 0), min(end, grid.loop_bars)):
            kind, span = grid.section_at(bar * grid.bar_beats).kind, (lines[bar], lines[bar + 1])
            self._page.shade(panel, span, palette.INK, LINE)
            self._page.shade(panel, span, faded(_SECTION_COLOURS[kind], 0.6), LINE)
            self._page.shade(panel, (span[0], span[0] + thickness), colour)
            self._page.label(panel, span, f"Bar {bar}: {kind}", str(bar))


def _beat_source_label(draft: BeatDraft) -> str:
    if draft.changed:
        return "Not saved"
    if not draft.has_beat:
        return "No beat yet"
    if draft.saved.beat_file is not None:
        return "From its chart" if is_chart(draft.saved.beat_file) else "From its beat file"
    return "Guessed" if draft.saved.confidence < UNSURE_BELOW else "Found by listening"


def _format_time(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


class Toolbar:
    """The toolbar has a button for each key of the song screen, for the mouse and controllers."""

    def __init__(self, input_state: InputState, use_tool: Callable[[int], None]) -> None:
        self._input_state, self._use_tool = input_state, use_tool
        self.menu = Menu(self._items, _COLUMNS)

    def press(self, symbol: int) -> bool:
        """Selects or uses a button, and returns whether the key was one of the toolbar's."""
        if taken := symbol in (*_TOOLBAR_KEYS, *CONFIRM):
            self.menu.press(_TOOLBAR_KEYS.get(symbol, symbol))
        return taken

    def draw(self, panel: Panel) -> int:
        """Draws the buttons and the footer, and returns the toolbar's top edge."""
        height = len(_TOOLS) // _COLUMNS * _BUTTON_HEIGHT
        top = panel.foot - 6 - height
        cells = self.menu.lay_out(panel, (MARGIN, top, panel.inner_width, height), _BUTTON_HEIGHT)
        for place, item, box in cells:
            draw_button(panel, item, box, place == self.menu.row)
        panel.keys("{confirm}: use   {page_down}: next tool   {tap}: tap the beat   {back}: back")
        return top

    def _items(self) -> list[MenuItem]:
        named = self._input_state.device is KEYBOARD
        return [
            MenuItem(
                label,
                partial(self._use_tool, k),
                self._input_state.active.label(name) if named else "",
            )
            for label, k, name in _TOOLS
        ]


class SongScreen(HallScreen):
    """This screen edits a song's beats, and calls `resume` if the player chooses to play to it."""

    def __init__(
        self,
        context: AppContext,
        path: Path,
        back: Callable[[], None],
        resume: Callable[[], None],
    ) -> None:
        super().__init__(context, back)
        self._resume = resume
        self._song_job = SongJob(path, for_editing=True)
        self._draft: BeatDraft | None = None
        self._picture: SongPicture | None = None
        """The picture is None until the song is playing."""
        self._clicking = True
        self._nudged_ms = 0
        self._toolbar = Toolbar(
            context.input_state, lambda symbol: self._use_tool(symbol, False, self.clock())
        )
        self.menu = self._toolbar.menu

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._song_job.close()

    def drop(self, path: Path) -> None:
        self.context.notices.say("Go back to the list to open another song.", palette.ORANGE)

    def tick(self, now: float) -> None:
        audio_output = self.music_player.audio_output
        if self._draft is None:
            self._poll_song_job(now)
        elif self._picture is not None:
            if self._draft.taps:
                self._draft.settle_taps(now)
                if not self._draft.taps:
                    self._play_draft(self._draft, now)
        elif audio_output.song is self._draft.song:
            self._picture = SongPicture(self._draft)
            if self._draft.fault:
                self.context.notices.warn(self._draft.fault)
            self._play_draft(self._draft, now)
            audio_output.playback.resume(now)
        elif audio_output.next_song is None:
            self.back()  # The music player has said why.

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self._leave(now)
        elif self._picture is not None and not self._toolbar.press(symbol):
            self._use_tool(symbol, bool(modifiers & key.MOD_SHIFT), now)

    def _use_tool(self, symbol: int, shifted: bool, now: float) -> None:
        draft = self._draft
        assert draft is not None, "the tools come with the picture"
        if symbol == _PLAY_KEY:
            if draft.save() if draft.changed else draft.has_beat:
                self.music_player.play(draft.song, now)
                self._resume()
        elif symbol in (key.LEFT, key.RIGHT):
            self._seek(draft, _SEEK_SECONDS[shifted] * (1 if symbol == key.RIGHT else -1), now)
        else:
            self._edit(draft, symbol, shifted, now)
            self._play_draft(draft, now)

    def paint(self, now: float) -> None:
        if self._picture is None:
            progress = SongProgress(self._song_job.path, self._song_job.share)
            draw_song_progress(self.panel(SONG_PROGRESS_SIZE, now), progress, "{back}: back")
            return
        metronome, panel = self.context.metronome, self.panel(FULL, now)
        seconds = metronome.seconds_at(now) + metronome.video_latency_seconds
        bottom = self._toolbar.draw(panel)
        self._picture.draw(panel, bottom, first_lap_seconds(metronome.grid, seconds))

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        if self._picture is not None:
            super().paint_toasts(toasts, now)

    def _poll_song_job(self, now: float) -> None:
        try:
            read = self._song_job.result()
        except InputError as error:
            self.context.notices.warn("\n".join(error.problems))
            self.back()
            return
        if read is not None and read.outline is not None:
            self._draft = BeatDraft(read.song, read.outline, read.has_beat)
            self.music_player.play(read.song, now)

    def _edit(self, draft: BeatDraft, symbol: int, shifted: bool, now: float) -> None:
        playback, nudged_ms, self._nudged_ms = (
            self.music_player.audio_output.playback,
            self._nudged_ms,
            0,
        )
        heard_seconds = first_lap_seconds(draft.song.grid, self.context.metronome.seconds_at(now))
        step = -1 if shifted else 1
        form_edits = {
            key.B: partial(draft.move_bar_line, step),
            key.M: partial(draft.change_meter, step),
            key.K: partial(draft.change_section, heard_seconds, step),
            key.N: partial(draft.split_section, heard_seconds),
        }
        if symbol in _EDITS:
            draft.edit(*_EDITS[symbol])
        elif symbol in (key.UP, key.DOWN):
            step_ms = _NUDGE_MS[shifted] * (1 if symbol == key.UP else -1)
            self._nudged_ms = total_ms = nudged_ms + step_ms
            done = f"Nudged {abs(total_ms)} ms {'earlier' if total_ms < 0 else 'later'}."
            draft.edit(partial(grid_edits.nudge, milliseconds=step_ms), done)
        elif symbol in form_edits:
            form_edits[symbol]()
        elif symbol == key.SPACE and not playback.paused:
            draft.tap(heard_seconds, now)
        elif symbol == key.Z:
            draft.undo()
        elif symbol == key.S:
            draft.save()
        elif symbol == key.C:
            self._clicking = not self._clicking
        elif symbol in (key.P, key.SPACE):
            (playback.resume if playback.paused else playback.pause)(now)

    def _play_draft(self, draft: BeatDraft, now: float) -> None:
        self.music_player.play(draft.song, now)
        # The old click would lead the taps astray.
        if self._clicking and draft.has_beat and not draft.taps:
            self.music_player.audio_output.mix(_VOLUME_UNDER_CLICK, clicks=draft.song.grid)
        else:
            self.music_player.audio_output.mix(_VOLUME_UNDER_CLICK)

    def _seek(self, draft: BeatDraft, by_seconds: float, now: float) -> None:
        playback, grid = self.music_player.audio_output.playback, draft.song.grid
        seconds = first_lap_seconds(grid, playback.seconds_at(now)) + by_seconds
        playback.seek(max(seconds, 0), now)

    def _leave(self, now: float) -> None:
        draft = self._draft
        if draft is not None and draft.changed and draft.remark != _UNSAVED:
            draft.remark = _UNSAVED
            return
        if draft is not None and self._picture is not None:
            self.music_player.play(draft.saved, now)
        self.back()
