"""Adds the music and the sounds together, a block at a time."""

import heapq
import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples
from rhythm_dungeon.rhythm.mixer.click import click
from rhythm_dungeon.rhythm.mixer.device_clock import DeviceClock
from rhythm_dungeon.rhythm.mixer.fader import Fader
from rhythm_dungeon.rhythm.mixer.limiter import Limiter
from rhythm_dungeon.rhythm.mixer.messages import Command, Mix, Pause, Play, Resume
from rhythm_dungeon.rhythm.mixer.music import Music

_GLIDE_SECONDS = 0.04
MOST_VOICES = 64
"""Bounds the work of a callback. The oldest voice makes way."""


@dataclass(frozen=True, eq=False)
class _Voice:
    samples: Samples
    start_frame: int
    """Of the stream."""
    fader: Fader
    gains: Samples | float = 1.0
    """Left and right."""

    def add_to(self, block: Samples, first_frame: int) -> None:
        played_frames = max(first_frame - self.start_frame, 0)
        room = block[max(self.start_frame - first_frame, 0) :]
        part = self.samples[played_frames : played_frames + len(room)]
        room[: len(part)] += part * self.gains

    @property
    def end_frame(self) -> int:
        return self.start_frame + len(self.samples)


class Mixer:
    """It starts paused. `fill` belongs to the audio thread, and `submit` is for any other."""

    def __init__(self, music: Music, sounds: Mapping[str, Samples]) -> None:
        self.rate = music.rate
        self.clock = DeviceClock(music.rate)
        self._music = music
        self._sounds = sounds
        self._mix: Mix | None = None
        self._music_fader, self._effects_fader, self._click_fader = Fader(1), Fader(1), Fader(1)
        self._click = click(music.rate)
        self._limiter = Limiter(music.rate)
        self._inbox: deque[Command] = deque()
        self._voices: list[_Voice] = []
        self._cues: list[tuple[float, Play]] = []  # a heap, by song seconds

    def submit(self, command: Command) -> None:
        self._inbox.append(command)

    def fill(self, frames: int, now: float, underrun: bool) -> Samples:
        """The next `frames` of the stream, which the device asked for at `now`."""
        first_frame = self.clock.take(frames, now, underrun)
        end_frame = first_frame + frames
        while self._inbox:
            self._obey(self._inbox.popleft(), first_frame)
        if not self._music.paused:
            self._start_due_cues(first_frame, end_frame)
            self._start_due_clicks(first_frame, end_frame)
        blocks = {self._music_fader: self._music.read(first_frame, frames)}
        for voice in self._voices:
            if voice.fader not in blocks:
                blocks[voice.fader] = np.zeros((frames, 2), np.float32)
            voice.add_to(blocks[voice.fader], first_frame)
        self._voices = [voice for voice in self._voices if voice.end_frame > end_frame]
        faded = [fader.apply(block, first_frame) for fader, block in blocks.items()]
        return self._limiter.apply(np.sum(faded, axis=0))

    def _obey(self, command: Command, frame: int) -> None:
        match command:
            case Play(sound, at_seconds) if sound in self._sounds:
                if at_seconds is None:
                    self._start_sound(command, frame)
                else:
                    heapq.heappush(self._cues, (at_seconds, command))
            case Pause() if not self._music.paused:
                self._fade_music_out(frame)
                self._music.paused = True
                self._cues.clear()
            case Resume(origin_seconds, speed):
                self._fade_music_out(frame)
                self._music.resume(frame, origin_seconds, speed)
            case Mix():
                self._remix(command, frame)

    def _remix(self, mix: Mix, frame: int) -> None:
        if mix.grid != self._music.grid:
            self._fade_music_out(frame)
            self._music.loop_on(mix.grid, frame)
        self._music.bring_layer(mix.alert, frame)
        for fader, gain in (
            (self._music_fader, mix.music_gain),
            (self._effects_fader, mix.effects_gain),
            (self._click_fader, mix.click_gain),
        ):
            if self._mix is None:
                fader.set(gain)
            else:
                fader.glide(gain, frame, frame, round(_GLIDE_SECONDS * self.rate))
        self._mix = mix

    def _fade_music_out(self, frame: int) -> None:
        if not self._music.paused:
            self._start(_Voice(self._music.fade_out(frame), frame, self._music_fader))

    def _start_due_cues(self, first_frame: int, end_frame: int) -> None:
        while self._cues and (frame := self._music.frame_at(self._cues[0][0])) < end_frame:
            self._start_sound(heapq.heappop(self._cues)[1], max(frame, first_frame))

    def _start_due_clicks(self, first_frame: int, end_frame: int) -> None:
        if self._mix and self._mix.clicks:
            frames = self._music.beat_frames(self._mix.clicks, first_frame)
            for frame in takewhile(lambda frame: frame < end_frame, frames):
                self._start(_Voice(self._click, frame, self._click_fader))

    def _start_sound(self, play: Play, frame: int) -> None:
        """Panned at constant power, so that it is as loud at the side as in the middle."""
        pan = min(max(play.pan, -1), 1)
        gains = np.array([play.gain * math.sqrt(1 + side * pan) for side in (-1, 1)], np.float32)
        self._start(_Voice(self._sounds[play.sound], frame, self._effects_fader, gains))

    def _start(self, voice: _Voice) -> None:
        self._voices.append(voice)
        del self._voices[:-MOST_VOICES]
