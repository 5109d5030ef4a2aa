"""Adds the music and the sounds together, a block at a time."""

import heapq
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.clicks import beat_frames, click
from rhythm_dungeon.rhythm.mixer.device_clock import DeviceClock
from rhythm_dungeon.rhythm.mixer.limiter import Limiter
from rhythm_dungeon.rhythm.mixer.loop import Loop
from rhythm_dungeon.rhythm.mixer.messages import Command, Mix, Pause, Play, Resume

_FADE_SECONDS = 0.01
MOST_VOICES = 64
"""Bounds the work of a callback. The oldest voice makes way."""


@dataclass(frozen=True, eq=False)
class _Voice:
    samples: Samples
    start_frame: int
    """Of the stream."""

    def add_to(self, block: Samples, first_frame: int) -> None:
        played_frames = max(first_frame - self.start_frame, 0)
        room = block[max(self.start_frame - first_frame, 0) :]
        part = self.samples[played_frames : played_frames + len(room)]
        room[: len(part)] += part

    @property
    def end_frame(self) -> int:
        return self.start_frame + len(self.samples)


class Mixer:
    """It starts paused. `fill` belongs to the audio thread, and `submit` is for any other."""

    def __init__(self, loop: Loop, sounds: Mapping[str, Samples]) -> None:
        self.rate = loop.rate
        self.clock = DeviceClock(loop.rate)
        self._loop = loop
        self._sounds = sounds
        self._music_volume = 1.0
        self._click = click(loop.rate)
        self._clicks: BeatGrid | None = None
        self._limiter = Limiter(loop.rate)
        self._fade_frames = round(_FADE_SECONDS * loop.rate)
        self._inbox: deque[Command] = deque()
        self._voices: list[_Voice] = []
        self._cues: list[tuple[int, Play]] = []  # a heap of song frames and their sounds
        self._origin_frame = 0  # the stream frame of the song's frame 0
        self._resumed_frame = 0
        self._paused = True

    def submit(self, command: Command) -> None:
        self._inbox.append(command)

    def fill(self, frames: int, now: float, underrun: bool) -> Samples:
        """The next `frames` of the stream, which the device asked for at `now`."""
        first_frame = self.clock.take(frames, now, underrun)
        while self._inbox:
            self._obey(self._inbox.popleft(), first_frame)
        if not self._paused:
            self._start_due_cues(first_frame, frames)
            self._start_due_clicks(first_frame, frames)
        block = self._music(first_frame, frames)
        for voice in self._voices:
            voice.add_to(block, first_frame)
        self._voices = [voice for voice in self._voices if voice.end_frame > first_frame + frames]
        return self._limiter.apply(block)

    def _obey(self, command: Command, frame: int) -> None:
        match command:
            case Play(sound, at_seconds) if sound in self._sounds:
                if at_seconds is None:
                    self._start(_Voice(self._placed(command), frame))
                else:
                    heapq.heappush(self._cues, (round(at_seconds * self.rate), command))
            case Pause() if not self._paused:
                self._fade_out(frame)
                self._paused = True
                self._cues.clear()
            case Resume(origin_seconds):
                self._origin_frame = round(origin_seconds * self.rate)
                self._resumed_frame = frame
                self._paused = False
            case Mix(grid, music_volume, clicks):
                self._fade_out(frame)
                self._resumed_frame = frame
                self._loop = self._loop.on(grid)
                self._music_volume, self._clicks = music_volume, clicks

    def _fade_out(self, frame: int) -> None:
        """The music as it was going lives on briefly as a voice, so that no change clicks."""
        fade = np.linspace(1, 0, self._fade_frames, endpoint=False, dtype=np.float32)
        self._start(_Voice(self._music(frame, self._fade_frames) * fade[:, np.newaxis], frame))

    def _start_due_cues(self, first_frame: int, frames: int) -> None:
        while self._cues and self._origin_frame + self._cues[0][0] < first_frame + frames:
            song_frame, play = heapq.heappop(self._cues)
            start_frame = max(self._origin_frame + song_frame, first_frame)
            self._start(_Voice(self._placed(play), start_frame))

    def _start_due_clicks(self, first_frame: int, frames: int) -> None:
        if self._clicks is not None:
            song_frame = first_frame - self._origin_frame
            for frame in beat_frames(self._clicks, self.rate, song_frame, frames):
                self._start(_Voice(self._click, self._origin_frame + frame))

    def _placed(self, play: Play) -> Samples:
        """At constant power, so that a sound is as loud at the side as in the middle."""
        radians = (min(max(play.pan, -1), 1) + 1) * np.pi / 4
        gains = play.gain * np.sqrt(2) * np.array([np.cos(radians), np.sin(radians)])
        placed: Samples = self._sounds[play.sound] * gains.astype(np.float32)
        return placed

    def _start(self, voice: _Voice) -> None:
        self._voices.append(voice)
        del self._voices[:-MOST_VOICES]

    def _music(self, first_frame: int, frames: int) -> Samples:
        if self._paused:
            return np.zeros((frames, 2), np.float32)
        block = self._loop.read(first_frame - self._origin_frame, frames)
        faded_frames = first_frame - self._resumed_frame
        # A song that is heard from its very start keeps its own opening.
        if faded_frames < self._fade_frames and self._resumed_frame > self._origin_frame:
            fade_in = np.minimum((faded_frames + np.arange(frames)) / self._fade_frames, 1)
            block *= fade_in[:, np.newaxis]
        block *= self._music_volume
        return block
