"""A beat draft holds a song's beats, bars and sections while the player corrects them."""

import math
from collections.abc import Callable
from dataclasses import replace

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.songs import beat_file_fault, save_beats
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm import grid_edits
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.grid_edits import MIN_TAPS, grid_from_taps
from rhythm_dungeon.rhythm.song import UNSURE_BELOW, Song, SongWaveform
from rhythm_dungeon.ui.drawing import palette

_MAX_TAP_GAP_SECONDS = 1.6


class BeatDraft:
    """Holds the edited song, its undo history and a message about the last edit."""

    def __init__(self, song: Song, outline: SongWaveform, has_beat: bool = True) -> None:
        self.song = self.saved = song
        self.outline = outline
        self.taps: list[float] = []
        """These are the times of the player's taps, in seconds of the audio."""
        self._placeholder = None if has_beat else song
        self._form = song.grid
        """The sections were last set on this grid. Each other edit takes them from here afresh, so
        that a series of edits does not carry them away from their places."""
        self._undo_stack: list[tuple[Song, BeatGrid]] = []
        self._tapped_at = 0.0
        self.remark = ("The click should fall where you would step.", palette.MIST)
        self.fault = None if has_beat else beat_file_fault(song.path, outline.duration_seconds)
        """This says why the song's beat file could not be used, if it has a faulty one."""
        if self.fault:
            self.remark = (
                "Its beat file or chart is faulty. Tap the beat in with {tap}.",
                palette.ORANGE,
            )
        elif not has_beat:
            self.remark = ("No beat was found. Tap it in with {tap}.", palette.ORANGE)
        elif song.confidence < UNSURE_BELOW:
            self.remark = ("This beat is a guess. Does the click fit the music?", palette.GOLD)

    @property
    def has_beat(self) -> bool:
        return self.song is not self._placeholder

    @property
    def changed(self) -> bool:
        return self.song.grid != self.saved.grid

    def edit(self, change: Callable[[BeatGrid, float], BeatGrid], done: str) -> None:
        """Replaces the grid with `change(grid, duration_seconds)`, and shows the message `done`."""
        if self.has_beat:
            self._apply_grid(lambda: change(self.song.grid, self.outline.duration_seconds), done)

    def move_bar_line(self, beats: int) -> None:
        way = "later" if beats > 0 else "earlier"
        done = f"Bars start a beat {way}. The high click should fall on one."
        self.edit(lambda grid, _: grid_edits.move_bar_line(grid, beats), done)

    def change_meter(self, step: int) -> None:
        self._edit_form(
            lambda grid: grid_edits.change_meter(grid, step),
            lambda grid: f"A bar has {grid.bar_beats} beats.",
        )

    def change_section(self, audio_seconds: float, step: int = 1) -> None:
        """Gives the next kind to the section that is playing at that time."""
        beat = math.floor(self.song.grid.beat_at(audio_seconds))
        self._edit_form(
            lambda grid: grid_edits.change_section(grid, beat, step),
            lambda grid: "The section from bar {} is a {}.".format(*grid.section_at(beat)),
        )

    def split_section(self, audio_seconds: float) -> None:
        """Starts a section on the bar that is playing, or removes one that starts there."""
        beat = math.floor(self.song.grid.beat_at(audio_seconds))

        def describe(grid: BeatGrid) -> str:
            start, kind = grid.section_at(beat)
            if start == grid.place_of(beat).bar:
                return f"A {kind} starts on bar {start}."
            return f"Joined to the {kind} from bar {start}."

        self._edit_form(lambda grid: grid_edits.split_section(grid, beat), describe)

    def undo(self) -> None:
        self.taps.clear()
        self.remark = ("Undone." if self._undo_stack else "There is nothing to undo.", palette.MIST)
        if self._undo_stack:
            self.song, self._form = self._undo_stack.pop()

    def tap(self, audio_seconds: float, now: float) -> None:
        self.taps.append(audio_seconds)
        self._tapped_at = now
        more = "keep going" if len(self.taps) < MIN_TAPS else "more are better; stop to use them"
        self.remark = (f"Tap {len(self.taps)}: {more}", palette.CYAN)

    def settle_taps(self, now: float) -> None:
        """Fits the grid to the taps, once the player has stopped tapping."""
        if self.taps and now > self._tapped_at + _MAX_TAP_GAP_SECONDS:
            taps, known = self.taps, self.song.grid if self.has_beat else None
            self.taps = []
            self._apply_grid(
                lambda: grid_from_taps(taps, self.outline, known), "Fitted to your taps."
            )

    def save(self) -> bool:
        """Writes the beat file, and returns whether that worked."""
        if not self.has_beat:
            return False
        try:
            path = save_beats(self.song.path, self.song.grid)
        except InputError as error:
            self.remark = (error.problems[0], palette.RED)
            return False
        self.song = self.saved = replace(self.song, confidence=1.0, beat_file=path)
        beside = path.parent == self.song.path.parent
        where = "beside the song" if beside else f"in {display_path(path.parent)}"
        self.remark = (f"Saved {where}.", palette.GREEN)
        return True

    def _edit_form(
        self, change: Callable[[BeatGrid], BeatGrid], describe: Callable[[BeatGrid], str]
    ) -> None:
        """Applies an edit whose message depends on its result."""
        before = self.song
        self.edit(lambda grid, _: change(grid), "")
        if self.song is not before:
            self.remark = (describe(self.song.grid), palette.WHITE)

    def _apply_grid(self, new_grid: Callable[[], BeatGrid], done: str) -> None:
        try:
            grid = new_grid()
        except ValueError as error:
            self.remark = (f"{str(error)[0].upper()}{str(error)[1:]}.", palette.ORANGE)
        else:
            self._undo_stack.append((self.song, self._form))
            if grid.bar_lines == self.song.grid.bar_lines:
                self._form = grid
            grid = grid_edits.with_sections_of(self._form, grid)
            self.song, self.remark = replace(self.song, grid=grid), (done, palette.WHITE)
