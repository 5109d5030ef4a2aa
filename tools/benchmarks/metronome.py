"""Compare the metronome with a recording of what was really played, while the game keeps stalling.

Every frame of the test song spells out its own number, so the recording says exactly which
frame played when. Its time base is the arrival of its own chunks, in a process that never
stalls, and owes nothing to the metronome. Needs Linux, pulseaudio and parec.
"""

import argparse
import ctypes
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import soundfile

from rhythm_dungeon.rhythm.audio_output import AudioOutput
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import MixerPlayback
from rhythm_dungeon.rhythm.song import Song
from tools.harness.sound_server import RATE, Recording, record, sound_server

Floats = npt.NDArray[np.float64]

MAX_BIAS_MS = 5.0
MAX_JITTER_MS = 1.0

_SONG_SECONDS = 16
_FRAME_SECONDS = 1 / 60
_STALL_MICROSECONDS = 100_000
_FRAMES_BETWEEN_STALLS = 24
_DIGIT_BASE = 1 << 14


@dataclass(frozen=True)
class Accuracy:
    """These figures say how closely the metronome followed the sound."""

    bias_ms: float
    """The bias is the median error. It is positive when the metronome is ahead of the sound."""
    jitter_ms: float
    """The jitter is the 99th percentile of the error's distance from the bias."""
    gaps: int

    @property
    def on_target(self) -> bool:
        return (
            abs(self.bias_ms) <= MAX_BIAS_MS and self.jitter_ms <= MAX_JITTER_MS and not self.gaps
        )


def write_counting_song(path: Path, seconds: int) -> Song:
    """Writes a song at 120 BPM whose two channels spell each frame's number, from 1."""
    digits = np.divmod(np.arange(seconds * RATE) + 1, _DIGIT_BASE)
    soundfile.write(path, np.column_stack(digits).astype(np.int16), RATE)
    return Song(path, BeatGrid.steady(120, 0, seconds))


def song_frames_in(samples: npt.NDArray[np.float32]) -> npt.NDArray[np.int64]:
    """Returns which frame of the counting song each recorded frame is, or -1 for silence."""
    digits = np.rint(samples * 32768).astype(np.int64)
    return digits[:, 0] * _DIGIT_BASE + digits[:, 1] - 1


def start_song(song: Song, sounds: Mapping[str, Path], device: str | None = None) -> AudioOutput:
    """Starts a song, aloud or not, and returns the audio output once it has begun."""
    audio_output = AudioOutput(sounds, device)
    audio_output.load(song, time.perf_counter())
    while audio_output.song is None:
        time.sleep(0.01)
        audio_output.update(time.perf_counter())
    audio_output.playback.resume(time.perf_counter())
    return audio_output


def play_with_stalls(song: Song, seconds: float, variables: dict[str, str]) -> tuple[str, Floats]:
    """Plays as a stalling game. Returns the output's name, and each frame's time and beat."""
    os.environ.update(variables)
    # Unlike CDLL, PyDLL keeps the GIL during a call, as a slow draw or a collection would.
    stall = ctypes.PyDLL(None).usleep
    readings: list[tuple[float, float]] = []
    with closing(start_song(song, {})) as audio_output:
        playback = audio_output.playback
        if not isinstance(playback, MixerPlayback):
            raise SystemExit(audio_output.trouble)
        metronome = Metronome(song.grid, playback)
        time.sleep(max(-playback.seconds_at(time.perf_counter()), 0) + _FRAME_SECONDS)
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            readings.append((now, metronome.beat_at(now)))
            if len(readings) % _FRAMES_BETWEEN_STALLS:
                time.sleep(_FRAME_SECONDS)
            else:
                stall(_STALL_MICROSECONDS)
        # Let the recording catch up with the last reading.
        time.sleep(0.2)
        return playback.output, np.array(readings)


def compare(song: Song, readings: Floats, recording: Recording) -> Accuracy:
    """Measures the metronome's readings against the recording of what was played."""
    times, beats = readings.T
    loop_frames = round(song.grid.loop_seconds * RATE)
    recorded_frames = recording.frames_at(times)
    song_frames = song_frames_in(recording.samples)[: recorded_frames[-1] + 1]

    # Through a silence, the last frame to have been heard stays the same.
    sounding = np.flatnonzero(song_frames >= 0)
    unrolled = np.unwrap(song_frames[sounding], period=loop_frames)
    heard_seconds = np.interp(recorded_frames, sounding, unrolled) / RATE
    errors_ms = 1000 * (np.array([song.grid.seconds_at(beat) for beat in beats]) - heard_seconds)
    bias_ms = float(np.median(errors_ms))

    breaks = (np.diff(sounding) != 1) | (np.diff(unrolled) != 1)
    fell_silent = song_frames[-1] < 0
    return Accuracy(
        bias_ms,
        jitter_ms=float(np.percentile(np.abs(errors_ms - bias_ms), 99)),
        gaps=int(breaks.sum() + fell_silent),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="how long to play (default: 60)")
    seconds = parser.parse_args().seconds
    if seconds < 2:
        parser.error("--seconds must be at least 2")

    with (
        tempfile.TemporaryDirectory() as folder,
        sound_server() as server,
        record(server) as recording,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as game,
    ):
        song = write_counting_song(Path(folder, "counting.wav"), _SONG_SECONDS)
        output, readings = game.submit(play_with_stalls, song, seconds, server.variables).result()
    figures = compare(song, readings, recording)

    stalls = len(readings) // _FRAMES_BETWEEN_STALLS
    print(f"{output}, {seconds} s, {stalls} stalls, {seconds // _SONG_SECONDS} loop points")
    print(f"bias        {figures.bias_ms:+6.2f} ms  (target: within {MAX_BIAS_MS:g})")
    print(f"p99 jitter  {figures.jitter_ms:6.2f} ms  (target: within {MAX_JITTER_MS:g})")
    print(f"gaps        {figures.gaps:6}     (target: none)")
    print("on target" if figures.on_target else "MISSED")
    return 0 if figures.on_target else 1


if __name__ == "__main__":
    sys.exit(main())
