"""A folder is a playlist, which gives each floor of a run its next song."""

import json
import math
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.rhythm.playlist import Playlist
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.run_view import ReplayView, RunView
from rhythm_dungeon.ui.router import Router
from rhythm_dungeon.ui.songs.song_list import SongListScreen
from tests.helpers.fake_mixer import Machine, song
from tests.helpers.manual import run_command
from tests.helpers.tmx import at, tmx

ANALYSIS_SECONDS = 2
JUNK = ("cover.jpg", "notes.txt", "._1 one.mp3", ".trash/0.mp3", "1 one.alert.ogg", "live/0.mp3")


@pytest.fixture
def album(write):
    for name in ("10 ten.MP3", "2 bad.mp3", "1 one.mp3", "3 three.flac", *JUNK):
        write(f"album/{name}", b"")
    return Path("album")


@pytest.fixture
def pack(write):
    write("pack/data/a.yaml", "campaigns: {short: {stops: [one, one, one, one]}}")
    write("pack/maps/one.tmx", tmx(at(2, "exit", 2, 1)))
    return Path("pack")


class App(Machine):
    """Runs the real screens, with songs that take a while to analyse."""

    def __init__(self, window=None, pack=None):
        super().__init__("Speakers")
        self.window = window
        self.context = AppContext({}, clock=lambda: self.now, read=self.read, start=self.start)
        self.music_player = self.context.music_player
        if pack:
            library = Library(Packs.including([pack]))
            self.router = Router(self.context, lambda: library)

    def read(self, path):
        ready_at = self.now + ANALYSIS_SECONDS

        def result():
            if self.now >= ready_at and "bad" in path.name:
                raise InputError(f"{path.name}: the file is empty")
            return SongResult(song(path)) if self.now >= ready_at else None

        return SimpleNamespace(path=path, share=0, result=result, close=lambda: None)

    def wait(self, seconds):
        self.run(seconds, lambda _: self.window.dispatch_event("on_update", 0.02))

    def enter_floor(self, view=RunView):
        """Returns the song of the floor that is loading, and the seconds that it took to begin."""
        began_at = self.now
        while not isinstance(self.window.current_view, view):
            self.wait(0.1)
            self.window.current_view._fade_share = 1  # Nothing draws the loading screen here.
            assert self.now < began_at + 10
        return self.music_player.song.path.stem, self.now - began_at

    def listen(self, seconds):
        """Returns the song and its beat that were heard on each beat of the floor that ran."""
        session, heard = self.window.current_view._session, {}
        for _ in range(round(seconds * 50)):
            before = session.conductor.attempt.frame.beat
            self.wait(0.02)
            if (beat := session.conductor.attempt.frame.beat) != before:
                song_beat = math.floor(session.metronome.beat_at(self.now))
                heard[beat] = self.music_player.song.path.stem, song_beat
        return heard

    def leave_floor(self):
        view = self.window.current_view
        self.wait(2.5 * ANALYSIS_SECONDS)
        while self.window.current_view is view:
            view._session.conductor.press(Command.RIGHT, self.now)
            self.wait(0.1)


@pytest.fixture(autouse=True)
def no_signal_handlers(monkeypatch):
    monkeypatch.setattr("rhythm_dungeon.ui.router.call_before_termination", lambda _: None)


def test_a_playlist_has_the_songs_in_the_order_of_their_numbers_and_nothing_else(album, write):
    assert [path.stem for path in Playlist(album).songs] == ["1 one", "2 bad", "3 three", "10 ten"]
    songs = [write(f"set/{name}", b"") for name in ("CD 1/9.ogg", "CD 2/1.ogg", "CD 10/1.ogg")]
    assert Playlist(Path("set")).songs == songs


def test_each_floor_has_the_next_song_ready_and_continue_plays_on(window, album, pack, capsys):
    app = App(window, pack)
    app.music_player.request(album)
    app.router.runs.begin(RunConfig(campaign="short"))
    assert app.enter_floor()[0] == "1 one"
    app.leave_floor()
    assert app.enter_floor() == ("3 three", pytest.approx(1.3, abs=0.15))
    assert capsys.readouterr().err == "2 bad.mp3: the file is empty; the playlist skips it\n"
    app.router.close()

    later = App(window, pack)
    later.router.runs.resume(run_files.saved_runs()[0])
    heard = [later.enter_floor()[0]]
    for _ in range(2):
        later.leave_floor()
        heard.append(later.enter_floor()[0])
    later.router.close()
    assert heard == ["3 three", "10 ten", "1 one"]


def test_the_next_song_is_in_a_mixer_before_its_floor_begins(window, album, pack):
    app = App(window, pack)
    app.music_player.request(album)
    app.router.runs.begin(RunConfig(campaign="short"))
    app.enter_floor()
    app.leave_floor()
    app.wait(0.1)
    assert app.music_player.song.path.stem == "3 three"
    assert [mixer.load.standby for mixer in app.mixers] == [False, True]
    app.enter_floor()
    app.wait(ANALYSIS_SECONDS + 0.1)
    assert len(app.running) == 2
    app.router.close()
    app.music_player.close()
    assert not app.running


def test_continue_goes_on_with_the_next_song_if_its_own_has_gone(window, album, pack, capsys):
    app = App(window, pack)
    app.music_player.request_playlist(album, album / "3 three.flac")
    app.router.runs.begin(RunConfig(campaign="short"))
    app.enter_floor()
    app.router.close()
    (album / "3 three.flac").unlink()
    later = App(window, pack)
    later.router.runs.resume(run_files.saved_runs()[0])
    assert later.enter_floor()[0] == "10 ten"
    later.router.close()
    assert "3 three.flac is no longer in album; the playlist skips it" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "seconds"), [("1.ogg", 1), ("1.ogg", ANALYSIS_SECONDS + 0.1), ("bad.ogg", 4)]
)
def test_backing_out_of_a_second_folder_keeps_the_playlist(window, album, write, name, seconds):
    app, left = App(window), []
    app.music_player.request(album)
    app.run(3, app.music_player.update)
    screen = SongListScreen(app.context, Packs(), lambda: left.append(app.now), pytest.fail)
    window.show_view(screen)
    screen.drop(write(f"other/CD 1/{name}", b"").absolute().parents[1])
    screen.on_text("play")
    screen.press(key.ENTER, 0, app.now)
    app.wait(seconds)
    screen.press(key.ESCAPE, 0, app.now)
    app.music_player.next_in_playlist()
    app.run(6, app.music_player.update)
    assert left
    assert app.music_player.song.path.stem == "3 three"


def test_a_replay_plays_each_song_where_it_was_heard_and_then_the_album_is_back(
    window, album, pack, write
):
    app = App(window, pack)
    single = write("single.ogg", b"").absolute()
    app.router.runs.begin(RunConfig(campaign="short"))
    app.enter_floor()
    played = app.listen(4)
    for path in (single, album.absolute()):
        app.music_player.request(path)
        played |= app.listen(6.3)
    run_files.write_run(Path("a.json"), window.current_view._session.run.recording())
    assert "single.ogg" in Path("a.json").read_text()
    assert str(single.parent) not in Path("a.json").read_text()
    app.router.title()
    app.router.replays.open(Path("a.json"))
    app.enter_floor(ReplayView)
    assert app.listen(24) == played
    assert len({name for name, _ in played.values()}) == 3

    app.router.title()
    app.run(3, app.music_player.update)
    assert (app.music_player.own_song.stem, app.music_player.playlist.folder.name) == (
        "1 one",
        "album",
    )


def test_another_song_ends_the_playlist(album):
    app = App()
    for path in (album, Path("single.ogg")):
        app.music_player.request(path)
        app.run(3, app.music_player.update)
    app.music_player.next_in_playlist()
    assert (app.music_player.own_song.stem, app.music_player.playlist) == ("single", None)


def test_bad_first_songs_are_skipped_and_a_folder_of_them_is_refused(write):
    app = App()
    for name in ("mixed/1 bad.ogg", "mixed/2 gone.ogg", "mixed/3.ogg", "broken/bad.ogg"):
        write(name, b"")
    app.bad_files.add("2 gone.ogg")
    app.music_player.request(Path("mixed"))
    app.run(8, app.music_player.update)
    app.music_player.request(Path("broken"))
    app.run(3, app.music_player.update)
    assert app.music_player.song.path.name == "3.ogg"
    assert "broken: none of this folder's songs" in app.context.notices.showing(app.now)[0]
    first = App()
    first.music_player.request(Path("broken"))
    with pytest.raises(InputError, match="none of this folder's songs can be played"):
        first.run(3, first.music_player.update)


def test_the_song_list_plays_a_folder(window, album):
    app, left = App(window), []
    app.music_player.play(song(), app.now)
    app.run(1, app.music_player.update)
    screen = SongListScreen(app.context, Packs(), pytest.fail, lambda: left.append(app.now))
    window.show_view(screen)
    screen.drop(album.absolute())
    screen.on_text("play")
    screen.press(key.ENTER, 0, app.now)
    app.wait(1)
    assert not left
    app.wait(2)
    assert left
    assert (app.music_player.song.path.stem, app.music_player.playlist.folder.name) == (
        "1 one",
        "album",
    )


def test_simulate_takes_each_floors_form_from_the_folder_and_records_it(write, pack):
    for name, meter, kind in (("1", 3, "chorus"), ("3", 5, "break")):
        soundfile.write(write(f"lp/{name}.wav", b""), np.sin(np.arange(48000) / 9), 8000)
        write(f"lp/{name}.beats.yaml", f"bpm: 120\nbeats_per_bar: {meter}\nsections: {{0: {kind}}}")
    write("lp/2.mp3", b"not a song")
    game = ("--pack", pack, "--campaign", "short", "--music", "lp")
    result = run_command("simulate", *game, "--moves", "...R" * 4, "--json", "--record", "a.json")
    ends = [frame for frame in map(json.loads, result.out.splitlines()) if frame["beat"] == 4]
    assert [(end["bar_beat"], end["section"]) for end in ends] == [(1, "chorus"), (4, "break")] * 2
    assert result.err.count("the playlist skips it") == 1
    Path("lp").rename("gone")
    assert "play as they were recorded" in run_command("replay", "a.json", "--verify").out


@pytest.mark.parametrize("command", ["play", "simulate", "balance"])
def test_a_folder_with_no_song_is_refused_before_anything_starts(write, command):
    write("empty/cover.jpg", b"")
    result = run_command(command, "first_steps", "--music", "empty")
    assert result.code
    assert "empty: this folder holds no song" in result.err
