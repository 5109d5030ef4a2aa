"""The mixer adds the music and the sounds together, a block at a time."""

import heapq
import math
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import Samples, decode
from rhythm_dungeon.rhythm.mixer.dsp import Fader, Limiter, click, read_at_speed, resample
from rhythm_dungeon.rhythm.mixer.messages import Load, Mix, MixerCommand, Pause, Play, Resume
from rhythm_dungeon.rhythm.mixer.music import Loop, MusicTrack
from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.song import check_layer_fits

_CLOCK_WINDOW_SECONDS = 0.5


_GLIDE_SECONDS = 0.04
_CUT_FRAMES = 256
"""A sound that is cut short fades out over this many frames, so that it does not click."""
MAX_VOICES = 64
"""This limit bounds the work of a callback. The oldest voice makes way for a new one."""


_SPARE_THREADS = 2


@dataclass(frozen=True, eq=False)
class _Voice:
    """A voice is one sound that is playing."""

    samples: Samples
    start_frame: int
    """The sound starts on this frame of the stream."""
    fader: Fader
    gains: Samples | float = 1.0
    """These are the gains of the left and the right channel."""
    speed: float = 1.0
    """This many of the sound's frames pass in each frame of the stream."""
    max_frames: float = math.inf
    """The sound has faded out after this many frames of the stream."""

    def add_to(self, block: Samples, first_frame: int) -> None:
        played_frames = max(first_frame - self.start_frame, 0)
        room = block[max(self.start_frame - first_frame, 0) :]
        frames = min(len(room), max(self.end_frame - self.start_frame - played_frames, 0))
        part = read_at_speed(self.samples, played_frames, frames, self.speed)
        if (frames_left := self.max_frames - played_frames) < frames + _CUT_FRAMES:
            ramp = (frames_left - np.arange(frames, dtype=np.float32)) / _CUT_FRAMES
            part = part * np.minimum(ramp, 1)[:, np.newaxis]
        room[: len(part)] += part * self.gains

    @property
    def end_frame(self) -> int:
        return self.start_frame + int(min(len(self.samples) / self.speed, self.max_frames))


class _DeviceClock:
    """Measures how far the stream leads `perf_counter`.

    A callback can be late but never early, so the greatest lead among the recent ones is the
    truest. Forgetting older ones lets the clock follow a device whose crystal runs slow.
    """

    def __init__(self, rate: int) -> None:
        self.stream_frames = 0
        self.lead_seconds = 0.0
        self._rate = rate
        self._recent: deque[tuple[float, float]] = deque()

    def take(self, frames: int, now: float, underrun: bool) -> int:
        """Counts a callback for `frames` at `now`, and returns the stream frame that they start on.

        `underrun` says that the device ran dry, which put the stream behind for good.
        """
        late_seconds = self.lead_seconds - self._lead_at(now)
        if self._recent and late_seconds > _CLOCK_WINDOW_SECONDS:
            # The game has played on through this outage. Skipping the music to meet it is
            # kinder than freezing it for as long again.
            self.stream_frames += round(late_seconds * self._rate)
        while self._recent and (underrun or self._recent[0][0] < now - _CLOCK_WINDOW_SECONDS):
            self._recent.popleft()
        self._recent.append((now, self._lead_at(now)))
        self.lead_seconds = max(lead for _, lead in self._recent)
        first_frame = self.stream_frames
        self.stream_frames += frames
        return first_frame

    def _lead_at(self, now: float) -> float:
        return self.stream_frames / self._rate - now


class Mixer:
    """Mixes the music, the sound effects and the clicks. It starts paused.

    `fill` belongs to the audio thread, and `submit` is for any other.
    """

    def __init__(self, music: MusicTrack, sounds: Mapping[str, Samples]) -> None:
        self.rate = music.rate
        self.clock = _DeviceClock(music.rate)
        self._music = music
        self._sounds = sounds
        self._mix: Mix | None = None
        self._music_fader, self._effects_fader, self._click_fader = Fader(1), Fader(1), Fader(1)
        self._click, self._downbeat_click = click(music.rate), click(music.rate, downbeat=True)
        self._limiter = Limiter(music.rate)
        self._inbox: deque[MixerCommand] = deque()
        self._voices: list[_Voice] = []
        self._scheduled_sounds: list[tuple[float, Play]] = []  # a heap, by song seconds

    def submit(self, command: MixerCommand) -> None:
        self._inbox.append(command)

    def fill(self, frames: int, now: float, underrun: bool) -> Samples:
        """Returns the next `frames` of the stream, which the device asked for at `now`."""
        first_frame = self.clock.take(frames, now, underrun)
        end_frame = first_frame + frames
        while self._inbox:
            self._run_command(self._inbox.popleft(), first_frame)
        if not self._music.paused:
            self._start_due_sounds(first_frame, end_frame)
            self._start_due_clicks(first_frame, end_frame)
        blocks = {self._music_fader: self._music.read(first_frame, frames)}
        for voice in self._voices:
            if voice.fader not in blocks:
                blocks[voice.fader] = np.zeros((frames, 2), np.float32)
            voice.add_to(blocks[voice.fader], first_frame)
        self._voices = [voice for voice in self._voices if voice.end_frame > end_frame]
        faded = [fader.apply(block, first_frame) for fader, block in blocks.items()]
        return self._limiter.apply(np.sum(faded, axis=0))

    def _run_command(self, command: MixerCommand, frame: int) -> None:
        match command:
            case Play(sound, at_seconds) if sound in self._sounds:
                if at_seconds is None:
                    self._start_sound(command, frame)
                else:
                    heapq.heappush(self._scheduled_sounds, (at_seconds, command))
            case Pause() if not self._music.paused:
                self._fade_music_out(frame)
                self._music.paused = True
                self._scheduled_sounds.clear()
            case Resume(origin_seconds, speed):
                self._fade_music_out(frame)
                self._music.resume(frame, origin_seconds, speed)
            case Mix():
                self._remix(command, frame)

    def _remix(self, mix: Mix, frame: int) -> None:
        if not self._music.plays(mix.grid, mix.spans):
            self._fade_music_out(frame)
            self._music.loop_on(mix.grid, frame, mix.spans)
        self._music.fade_layer(mix.alert, frame)
        self._music.open_to(mix.openness, frame)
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

    def _start_due_sounds(self, first_frame: int, end_frame: int) -> None:
        while (
            self._scheduled_sounds
            and (frame := self._music.frame_at(self._scheduled_sounds[0][0])) < end_frame
        ):
            self._start_sound(heapq.heappop(self._scheduled_sounds)[1], max(frame, first_frame))

    def _start_due_clicks(self, first_frame: int, end_frame: int) -> None:
        if self._mix and (grid := self._mix.clicks):
            beats = self._music.beat_frames(grid, first_frame)
            for beat, frame in takewhile(lambda due: due[1] < end_frame, beats):
                accented = grid.has_bars and grid.place_of(beat).bar_beat == 0
                sound = self._downbeat_click if accented else self._click
                self._start(_Voice(sound, frame, self._click_fader))

    def _start_sound(self, play: Play, frame: int) -> None:
        """Starts a sound, panned at constant power so that it is equally loud everywhere."""
        pan = min(max(play.pan, -1), 1)
        gains = np.array([play.gain * math.sqrt(1 + side * pan) for side in (-1, 1)], np.float32)
        speed, max_frames = 2 ** (play.semitones / 12), play.max_seconds * self.rate
        samples = self._sounds[play.sound]
        self._start(_Voice(samples, frame, self._effects_fader, gains, speed, max_frames))

    def _start(self, voice: _Voice) -> None:
        self._voices.append(voice)
        del self._voices[:-MAX_VOICES]


def load_mixer(load: Load, on_progress: OnProgress) -> tuple[Mixer, str | None]:
    """Decodes all that a mixer plays, and returns the mixer with any fault in the alert layer.

    Any other bad file raises InputError.
    """
    song, layer, layer_fault = load.song, None, None
    # The decoders let go of the GIL, so the other files add little to the wait for the song.
    with ThreadPoolExecutor(_SPARE_THREADS) as pool:
        layer_job = pool.submit(decode, song.layer) if song.layer else None
        sound_jobs = {name: pool.submit(decode, path) for name, path in load.sounds.items()}
        audio = decode(song.path, on_progress)
        sounds = {name: resample(job.result(), audio.rate) for name, job in sound_jobs.items()}
    if song.layer and layer_job:
        try:
            check_layer_fits(song.layer, layer_job.result(), audio)
            layer = Loop(layer_job.result(), song.grid, song.gain, song.spans)
        except InputError as error:
            layer_fault = error.problems[0]
    music = MusicTrack(Loop(audio, song.grid, song.gain, song.spans), layer)
    return Mixer(music, sounds), layer_fault
