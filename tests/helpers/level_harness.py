"""This harness plays a level with its music and pauses as the window does, but on a fake clock."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.rhythm.mixer.messages import Mix
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.pause_controller import Pauses
from rhythm_dungeon.ui.play.poses import enemy_figures
from rhythm_dungeon.ui.play.presenter import Presenter
from tests.helpers.fake_mixer import Machine, song
from tests.helpers.room import Room

HALL = "#@.......a.......#"
SONGS = {
    "a.ogg": song("a.ogg"),
    "fast.ogg": song("fast.ogg", bpm=171, offset_seconds=1.3),
    "vague.ogg": song("vague.ogg", confidence=0.2),
    "layered.ogg": song("layered.ogg", layer=Path("layered.alert.ogg")),
}


def read(path):
    def result():
        if path.name not in SONGS:
            raise InputError(f"{path}: the file is empty")
        return SongResult(SONGS[path.name])

    return SimpleNamespace(path=path, share=0, result=result, close=lambda: None)


class LevelHarness(Machine):
    """Joins a session, a music player and a presenter to the fake audio devices."""

    def __init__(self, *devices, picture=HALL, moves=None, video_ms=None, **options):
        super().__init__(*devices)
        self.context = AppContext({}, read=read, start=self.start, **options)
        self.music_player = self.context.music_player
        self.music_player.request(Path("a.ogg"))
        self.run(1, self.music_player.update)
        if video_ms:
            self.context.delays.set_video(video_ms)
        self.beats, self.pauses = [], Pauses()
        self.session = LevelSession(
            Room(picture, a="cultist").loaded,
            self.context.metronome,
            god=True,
            new_pilot=lambda _: moves and Script(moves),
            on_frame=lambda frame: self.beats.append((frame.beat, self.now)),
        )
        self.session.start_attempt(self.now)
        self.conductor = self.session.conductor
        self.presenter = Presenter(self.session, self.now)
        self.music_player.audio_output.playback.resume(self.now)

    def wait(self, seconds):
        self.run(seconds, self._frame)

    def wait_for(self, position, late_seconds=0.0):
        """Waits until `late_seconds` after the mixer has played the level's beat at `position`."""
        seconds = self.conductor.song_seconds(position) + late_seconds + 1e-9
        playback = self.music_player.audio_output.playback
        due_at = self.now + (seconds - playback.seconds_at(self.now)) / playback.speed
        self.wait(due_at - self.now - 0.02)
        self.now = due_at
        self._frame(self.now)

    def press(self, command=Command.GUARD):
        timing = self.conductor.press(command, self.now)
        self.context.delays.watch(self.conductor.fresh_timings, 120)
        self._frame(self.now)
        return timing

    def enemy(self):
        timeline, position = self.presenter.timeline, self.presenter.position
        return enemy_figures(timeline, position, timeline.heard(position).frame.awake)[0]

    def change(self, **settings):
        self.context.settings.change(lambda old: old.changed(**settings))
        self.wait(0.04)

    def mix(self):
        """Returns the last mix that was sent to the running mixer."""
        return [each for each in self.running[0].sent if isinstance(each, Mix)][-1]

    def notice(self):
        return self.context.notices.showing(self.now)[0]

    def _frame(self, now):
        self.music_player.update(now)
        self.session.follow(self.context.metronome, now)
        self.pauses.apply(self.conductor, self.music_player.waiting_for_sound, now)
        self.presenter.catch_up(now)
        self.session.set_timing_window(self.context.settings.value.window_percent)
        self.music_player.follow_floor(self.session, now)


def assert_no_beat_skipped_or_repeated(game, beat_seconds):
    beats, times = zip(*game.beats, strict=True)
    assert list(beats) == list(range(len(beats)))
    assert np.diff(times).min() > beat_seconds - 0.021
