"""This harness presents a room on a fake clock, and records what is played and drawn."""

from math import inf
from types import SimpleNamespace
from typing import NamedTuple

from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from rhythm_dungeon.ui.drawing.camera import Camera, TileCanvas
from rhythm_dungeon.ui.play.characters import figure_box
from rhythm_dungeon.ui.play.poses import enemy_figures, hero_figure
from rhythm_dungeon.ui.play.presenter import Presenter

BEAT_SECONDS = 0.5
_FRAME_BEATS = 1 / 16
_LETTER_PIXELS, _LINE_PIXELS = 5, 10


class Sound(NamedTuple):
    """Records one sound that the presenter played."""

    name: str
    sent_at: float
    """The sound was sent at this position, in beats."""
    beat: float | None
    """The sound was scheduled for this beat, or played at once if this is None."""
    gain: float
    pan: float
    semitones: float
    max_seconds: float


class PresenterHarness:
    """Drives a presenter over a room, without a window or a sound device."""

    def __init__(self, room):
        self.now, self.sounds, playback = 0.0, [], SilentPlayback(0)
        playback.play = self._hear
        metronome = Metronome(BeatGrid.steady(60 / BEAT_SECONDS, 0, 100), playback)
        self.session = LevelSession(room.loaded, metronome, god=True)
        self.session.start_attempt(0)
        self.conductor = self.session.conductor
        self.presenter = Presenter(self.session, 0)

    def until(self, position):
        end = self.conductor.song_seconds(position)
        while self.now < end:
            self.now = min(self.now + _FRAME_BEATS * BEAT_SECONDS, end)
            self.presenter.catch_up(self.now)
        return self

    def press(self, letter, position):
        self.until(position)
        assert self.conductor.press(Script(letter).commands[0], self.now)
        self.presenter.catch_up(self.now)
        return self

    def heard(self, name):
        return [sound for sound in self.sounds if sound.name == name]

    def drawn(self):
        """Returns the name of each picture and each text that is drawn, with its box in tiles."""
        camera, drawn = Camera(16), []
        camera.follow((0, 0), (1280, 720), 0)

        def note(name, box, *_):
            side = camera.tile_pixels
            drawn.append((name, (*camera.spot_at(*box[:2]), box[2] / side, box[3] / side)))

        def measure(text, zoom):
            return len(text) * _LETTER_PIXELS * zoom, _LINE_PIXELS * zoom

        def write(text, at, zoom, *_, **__):
            width, height = measure(text, zoom)
            note(text, (at[0] - width / 2, at[1], width, height))

        text = SimpleNamespace(measure=measure, write=write)
        canvas = SimpleNamespace(put=note, text=text, frames=[])
        art = SimpleNamespace(picture=lambda name, progress=0: name.removeprefix("signals/"))
        timeline, position = self.presenter.timeline, self.presenter.position
        enemies = enemy_figures(timeline, position, timeline.heard(position).frame.awake)
        figures = [hero_figure(timeline, position), *enemies]
        canvas.keep_clear = [figure_box(camera, figures[0])]
        self.presenter.draw_effects(TileCanvas(canvas, camera, art), figures)
        return drawn

    def tiles_of(self, picture):
        return sorted((round(x), round(y)) for name, (x, y, *_) in self.drawn() if name == picture)

    def _hear(self, name, at_seconds=None, *, gain=1.0, pan=0.0, semitones=0.0, max_seconds=inf):
        start = self.conductor.song_seconds(0)
        beat = None if at_seconds is None else (at_seconds - start) / BEAT_SECONDS
        sent_at = self.conductor.position(self.now)
        self.sounds.append(Sound(name, sent_at, beat, gain, pan, semitones, max_seconds))
