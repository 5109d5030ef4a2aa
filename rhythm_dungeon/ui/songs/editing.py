"""One song, heard with a click, and the keys that mend its beats."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_reading import SongReading
from rhythm_dungeon.rhythm import mending
from rhythm_dungeon.rhythm.speaker import first_lap_seconds
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Jukebox, Wait
from rhythm_dungeon.ui.menus.hall_screen import HallScreen
from rhythm_dungeon.ui.menus.ribbons import Ribbons
from rhythm_dungeon.ui.menus.sheet import FULL
from rhythm_dungeon.ui.songs.draft import Draft
from rhythm_dungeon.ui.songs.picture import SongPicture
from rhythm_dungeon.ui.songs.toolbar import PLAY_TO_IT, Toolbar
from rhythm_dungeon.ui.songs.waiting import WAITING_SIZE, draw_waiting

_EDITS = {
    key.H: (mending.halve, "Halved. If the click is on the weak beats, try Off-beat."),
    key.D: (mending.double, "Doubled."),
    key.O: (mending.shift_half_beat, "Moved by half a beat."),
}
_NUDGE_MS = (5, 1)
_SEEK_SECONDS = (4, 32)
"""Each without Shift, and with it."""
_VOLUME_UNDER_CLICK = 0.7
_UNSAVED = ("Not saved. Save it, or go back again to let the changes go.", palette.ORANGE)


class SongScreen(HallScreen):
    def __init__(
        self, jukebox: Jukebox, path: Path, back: Callable[[], None], go_on: Callable[[], None]
    ) -> None:
        super().__init__(jukebox, back)
        self._go_on = go_on
        self._reading = SongReading(path, to_mend=True)
        self._draft: Draft | None = None
        self._picture: SongPicture | None = None
        """There is one once the song is playing."""
        self._clicking = True
        self._nudged_ms = 0
        self._tools = Toolbar(lambda symbol: self._work(symbol, False, self.clock()))
        self.menu = self._tools.menu

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._reading.close()

    def drop(self, path: Path) -> None:
        self.jukebox.notices.say("Go back to the list to open another song.", palette.ORANGE)

    def tick(self, now: float) -> None:
        speaker = self.jukebox.speaker
        if self._draft is None:
            self._take_reading(now)
        elif self._picture is not None:
            if self._draft.taps:
                self._draft.settle_taps(now)
                if not self._draft.taps:
                    self._sound_draft(self._draft, now)
        elif speaker.song is self._draft.song:
            self._picture = SongPicture(self._draft)
            if self._draft.fault:
                self.jukebox.notices.warn(self._draft.fault)
            self._sound_draft(self._draft, now)
            speaker.playback.resume(now)
        elif speaker.next_song is None:
            self.back()  # The jukebox has said why.

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self._leave(now)
        elif self._picture is not None and not self._tools.press(symbol):
            self._work(symbol, bool(modifiers & key.MOD_SHIFT), now)

    def _work(self, symbol: int, shifted: bool, now: float) -> None:
        draft = self._draft
        assert draft is not None, "the tools come with the picture"
        if symbol == PLAY_TO_IT:
            if draft.save() if draft.changed else draft.has_beat:
                self.jukebox.play(draft.song, now)
                self._go_on()
        elif symbol in (key.LEFT, key.RIGHT):
            self._seek(draft, _SEEK_SECONDS[shifted] * (1 if symbol == key.RIGHT else -1), now)
        else:
            self._mend(draft, symbol, shifted, now)
            self._sound_draft(draft, now)

    def paint(self, now: float) -> None:
        if self._picture is None:
            reading = Wait(self._reading.path, self._reading.share)
            draw_waiting(self.sheet(WAITING_SIZE, now), reading, "{back}: back")
            return
        metronome, sheet = self.jukebox.metronome, self.sheet(FULL, now)
        seconds = metronome.seconds_at(now) + metronome.video_latency_seconds
        bottom = self._tools.draw(sheet)
        self._picture.draw(sheet, bottom, first_lap_seconds(metronome.grid, seconds))

    def paint_ribbons(self, ribbons: Ribbons, now: float) -> None:
        if self._picture is not None:
            super().paint_ribbons(ribbons, now)

    def _take_reading(self, now: float) -> None:
        try:
            read = self._reading.result()
        except InputError as error:
            self.jukebox.notices.warn("\n".join(error.problems))
            self.back()
            return
        if read is not None and read.outline is not None:
            self._draft = Draft(read.song, read.outline, read.has_beat)
            self.jukebox.play(read.song, now)

    def _mend(self, draft: Draft, symbol: int, shifted: bool, now: float) -> None:
        playback, nudged_ms, self._nudged_ms = self.jukebox.speaker.playback, self._nudged_ms, 0
        if symbol in _EDITS:
            draft.edit(*_EDITS[symbol])
        elif symbol in (key.UP, key.DOWN):
            step_ms = _NUDGE_MS[shifted] * (1 if symbol == key.UP else -1)
            self._nudged_ms = total_ms = nudged_ms + step_ms
            done = f"Nudged {abs(total_ms)} ms {'earlier' if total_ms < 0 else 'later'}."
            draft.edit(partial(mending.nudge, milliseconds=step_ms), done)
        elif symbol == key.SPACE and not playback.paused:
            heard_seconds = self.jukebox.metronome.seconds_at(now)
            draft.tap(first_lap_seconds(draft.song.grid, heard_seconds), now)
        elif symbol == key.Z:
            draft.undo()
        elif symbol == key.S:
            draft.save()
        elif symbol == key.C:
            self._clicking = not self._clicking
        elif symbol in (key.P, key.SPACE):
            (playback.resume if playback.paused else playback.pause)(now)

    def _sound_draft(self, draft: Draft, now: float) -> None:
        self.jukebox.play(draft.song, now)
        # The old click would lead the taps astray.
        if self._clicking and draft.has_beat and not draft.taps:
            self.jukebox.speaker.mix(_VOLUME_UNDER_CLICK, clicks=draft.song.grid)
        else:
            self.jukebox.speaker.mix(_VOLUME_UNDER_CLICK)

    def _seek(self, draft: Draft, by_seconds: float, now: float) -> None:
        playback, grid = self.jukebox.speaker.playback, draft.song.grid
        seconds = first_lap_seconds(grid, playback.seconds_at(now)) + by_seconds
        playback.seek(max(seconds, 0), now)

    def _leave(self, now: float) -> None:
        draft = self._draft
        if draft is not None and draft.changed and draft.remark != _UNSAVED:
            draft.remark = _UNSAVED
            return
        if draft is not None and self._picture is not None:
            self.jukebox.play(draft.saved, now)
        self.back()
