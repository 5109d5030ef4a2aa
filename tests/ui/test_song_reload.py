"""A level's sections and par follow its files as they are saved, with or without a beat."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.songs import is_form_of, load_song
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.hud.song_strip import announcement
from rhythm_dungeon.ui.play.level_view import LevelView
from tests.helpers.fake_mixer import Machine
from tests.helpers.tmx import at, tmx

BEATS = "bpm: 120\nsections: {0: verse, 4: chorus}"
level_text = partial(tmx, at(2, "exit", 5, 1), music="mine.wav", follows_song="true")


def read(path):
    result = SongResult(load_song(path))
    return SimpleNamespace(path=path, share=0, result=lambda: result, close=lambda: None)


class Author(Machine):
    """Has a level open in the window, and saves its files."""

    def __init__(self, window, write, no_beat=False, beats=BEATS, **properties):
        super().__init__("Speakers")
        self.window, self.write = window, write
        soundfile.write(write("mine.wav", b""), np.sin(np.arange(8000 * 24) / 9), 8000)
        write("mine.beats.yaml", beats)
        self.editor = LiveEditor(LevelRequest(str(write("a.tmx", level_text(**properties)))))
        loaded = self.editor.reloader.first.loaded
        context = AppContext({}, clock=lambda: self.now, read=read, start=self.start)
        self.music_player = context.music_player
        self.music_player.cue(loaded.music, self.now, None if no_beat else loaded.arrangement)
        self.run(0.5, self.music_player.update)
        self.session = LevelSession(loaded, context.metronome, no_beat=no_beat)
        view = LevelView(context, self.editor)
        view.begin(self.session)
        window.show_view(view)

    @property
    def frame(self):
        return self.session.conductor.attempt.frame

    def wait(self, seconds):
        self.run(seconds, lambda _: self.window.dispatch_event("on_update", 0.02))

    def save(self, name, text):
        self.write(name, text)
        for _ in range(2):  # A reload waits for the file to stop changing.
            self.editor.reloader.poll()
        self.wait(0.1)

    def assert_locked(self):
        self.wait(4)
        grid = self.music_player.song.grid
        heard = grid.beat_at(self.session.conductor.song_seconds(self.frame.beat))
        assert self.frame.beat
        assert is_form_of(self.frame.song, grid)
        assert (round(heard) - self.frame.beat - self.frame.song.start_beat) % grid.lap_beats == 0


@pytest.mark.parametrize("par_bars", [0, 16])
def test_a_saved_beat_file_changes_the_song_and_its_sections(window, write, par_bars):
    author = Author(window, write, par_bars=par_bars)
    author.save("mine.beats.yaml", "bpm: 100\nbeats_per_bar: 3\nsections: {0: break, 12: verse}")
    author.assert_locked()
    assert author.music_player.song.grid.bpm == pytest.approx(100)
    assert {kind for _, kind in author.frame.song.sections} <= {"break", "verse"}
    assert author.frame.song.beats_per_bar == 3


def test_a_saved_par_arranges_the_song_again(window, write):
    author = Author(window, write, par_bars=16)
    author.save("a.tmx", level_text(par_bars=9))
    author.assert_locked()
    assert author.frame.end_beat == author.music_player.song.grid.repeat_beat == 36


def test_no_beat_play_meets_the_sections_and_the_end_on_its_presses(window, write):
    author, told = Author(window, write, no_beat=True, par_bars=16), []
    author.save("a.tmx", level_text(par_bars=12))
    author.wait(5)
    assert (author.frame.beat, author.music_player.song.arrangement) == (0, None)
    for _ in range(56):
        author.session.conductor.press(None, author.now)
        told.append((announcement(author.frame, author.session.loaded.level) or ("",))[0])
    assert any(line.startswith("Chorus in 4") for line in told)
    over = [beat for beat, line in enumerate(told, 1) if "The song is over" in line]
    assert over == [*range(48, 56)]


def test_no_beat_play_has_the_sections_that_were_found_by_listening(window, write):
    author = Author(window, write, no_beat=True, beats="bpm: 120")
    assert len(author.frame.song.sections) > 1
