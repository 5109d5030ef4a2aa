"""The real mixer and clocks keep in step when a simulated device on a fake clock joins them."""

import random
from bisect import bisect_right

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import ClockReport
from rhythm_dungeon.rhythm.mixer.mixer import Mixer
from rhythm_dungeon.rhythm.mixer.music import Loop, MusicTrack
from rhythm_dungeon.rhythm.playback import MixerPlayback

RATE = 4000
SONG_FRAMES = 1 << 15
GRID = BeatGrid.steady(16 * 60 * RATE / SONG_FRAMES, 0, SONG_FRAMES / RATE)
LATENCY_SECONDS = 0.04


class SimulatedDevice:
    """Stands in for the mixer's process and its sound card.

    The song's left channel rises with its frame number, so the samples themselves say what
    is being heard. The right channel is 1 unless the music is faded.
    """

    def __init__(self, skew=0.0, block_frames=100, max_lateness_seconds=0.004):
        music = np.column_stack([np.arange(SONG_FRAMES) / SONG_FRAMES, np.ones(SONG_FRAMES)])
        music[1] = -1  # So great a step passes for a song that was made to loop.
        self.mixer = Mixer(MusicTrack(Loop(Audio(music.astype(np.float32), RATE), GRID)), {})
        self.true_rate = RATE * (1 + skew)
        self.block_frames = block_frames
        self.max_lateness_seconds = max_lateness_seconds
        self.random = random.Random(1)
        self.running = True
        self.now = self.due_at = 5000.0
        self.underrun = False
        self.blocks, self.heard_at = [], []
        self.wait(0.5)
        self.playback = MixerPlayback(self, self.report)
        self.playback.resume(self.now)
        self.wait(0.5)

    def send(self, command):
        self.mixer.submit(command)

    def close(self):
        self.running = False

    def wait(self, seconds, skimming=False):
        """Skimming only counts the blocks that will be long gone by then, which is quicker."""
        self.now += seconds
        while self.running and self.due_at + self.max_lateness_seconds <= self.now:
            called_at = self.due_at + self.random.uniform(0, self.max_lateness_seconds)
            if skimming and self.due_at < self.now - 0.2:
                self.mixer.clock.take(self.block_frames, called_at, self.underrun)
            else:
                self.blocks.append(self.mixer.fill(self.block_frames, called_at, self.underrun))
                self.heard_at.append(self.due_at + LATENCY_SECONDS)
            self.due_at += self.block_frames / self.true_rate
            self.underrun = False
            clock = self.mixer.clock
            self.report = ClockReport(
                "", "", clock.stream_frames, clock.lead_seconds - LATENCY_SECONDS
            )

    def stall(self, seconds, admitted=True):
        self.due_at += seconds
        self.underrun = admitted

    def seconds(self):
        return self.playback.seconds_at(self.now)

    def play_frames(self, seconds):
        """Returns the song seconds that a game sees at 100 frames a second."""
        readings = []
        for _ in range(round(seconds * 100)):
            self.wait(0.01)
            readings.append(self.seconds())
        return np.array(readings)

    def error_seconds(self):
        """Returns how far the playback's clock is ahead of the sample now at the speaker."""
        index = bisect_right(self.heard_at, self.now) - 1
        left, right = self.blocks[index][int((self.now - self.heard_at[index]) * self.true_rate)]
        assert right == 1
        lap = GRID.loop_seconds
        return (self.seconds() - float(left) * lap + lap / 2) % lap - lap / 2


def test_clock_sees_through_late_callbacks():
    device = SimulatedDevice(max_lateness_seconds=0.012)
    errors = []
    for _ in range(1000):
        device.wait(0.0173)
        errors.append(device.error_seconds())
    assert abs(np.median(errors)) < 0.001
    assert np.percentile(np.abs(errors), 99) < 0.004


def test_a_hundred_pauses_leave_the_phase_unchanged():
    device = SimulatedDevice(max_lateness_seconds=0)
    rng = random.Random(2)
    expected_seconds = device.seconds()
    for _ in range(100):
        device.playback.pause(device.now)
        device.wait(rng.uniform(0, 0.7))
        assert device.seconds() == pytest.approx(expected_seconds, abs=1e-6)
        device.playback.resume(device.now)
        device.wait(played_seconds := rng.uniform(0.1, 0.4))
        expected_seconds += played_seconds
        assert device.seconds() == pytest.approx(expected_seconds, abs=1e-6)
        assert abs(device.error_seconds()) < 1.5 / RATE


@pytest.mark.parametrize("paused", [False, True])
def test_the_music_follows_a_seek(paused):
    device = SimulatedDevice()
    if paused:
        device.playback.pause(device.now)
    device.playback.seek(5, device.now)
    assert device.playback.paused == paused
    device.playback.resume(device.now)
    device.wait(0.3)
    assert device.seconds() == pytest.approx(5.3, abs=0.002)
    assert abs(device.error_seconds()) < 0.002


def test_changes_of_speed_keep_the_place_and_the_clock_on_the_music():
    device = SimulatedDevice(max_lateness_seconds=0)
    for speed, paused in [(0.5, False), (0.85, True), (1, False), (0.6, True)]:
        before = device.seconds()
        if paused:
            device.playback.pause(device.now)
        device.playback.set_speed(speed, device.now)
        device.playback.resume(device.now)
        # Soon after a beat, the samples are those of the song at its true speed.
        beat_seconds = GRID.seconds_at(int(GRID.beat_at(before)) + 2)
        device.wait((beat_seconds + 0.002 - before) / speed)
        assert device.seconds() == pytest.approx(beat_seconds + 0.002)
        assert device.error_seconds() == pytest.approx(0.002 - 0.002 / speed, abs=2 / RATE)


def test_music_is_silent_while_paused():
    device = SimulatedDevice()
    device.playback.pause(device.now)
    device.wait(0.5)
    assert not np.any(device.blocks[-15:])


@pytest.mark.parametrize("skew", [0.001, -0.001])
def test_two_hours_of_clock_skew_stay_within_ten_milliseconds(skew):
    device = SimulatedDevice(skew, block_frames=500)
    worst_seconds = 0
    for _ in range(7200):
        device.wait(1, skimming=True)
        worst_seconds = max(worst_seconds, abs(device.error_seconds()))
    assert worst_seconds < 0.01
    assert device.seconds() == pytest.approx(7200.5 * (1 + skew), abs=0.01)


@pytest.mark.parametrize(("admitted", "recovery_seconds"), [(True, 0.3), (False, 0.7)])
def test_clock_waits_for_the_music_after_an_underrun(admitted, recovery_seconds):
    device = SimulatedDevice()
    before = device.seconds()
    device.stall(0.1, admitted)
    readings = device.play_frames(recovery_seconds)
    assert np.diff(readings).min() == 0
    assert readings[-1] == pytest.approx(before + recovery_seconds - 0.1, abs=0.002)
    assert abs(device.error_seconds()) < 0.002
    assert not device.playback.stalled(device.now)


def test_music_rejoins_the_clock_after_a_long_outage():
    device = SimulatedDevice()
    device.stall(1.0)
    during = device.play_frames(0.8)
    assert device.playback.stalled(device.now)
    assert np.diff([*during, *device.play_frames(1.2)]) == pytest.approx(0.01, abs=0.004)
    assert abs(device.error_seconds()) < 0.002
    assert not device.playback.stalled(device.now)


def test_device_that_stalls_for_good_leaves_a_silent_clock_in_phase():
    device = SimulatedDevice()
    before = device.seconds()
    device.stall(1e9)
    assert device.play_frames(3) == pytest.approx(before + np.arange(1, 301) / 100)
    assert device.playback.lost
    assert not device.running

    device.playback.pause(device.now)
    device.wait(5)
    device.playback.resume(device.now)
    assert device.play_frames(1)[-1] == pytest.approx(before + 4)


def test_game_that_stalls_does_not_blame_the_device():
    device = SimulatedDevice()
    device.seconds()
    unread = device.report
    device.wait(10)
    device.report = unread
    assert abs(device.error_seconds()) < 0.002
    assert not device.playback.stalled(device.now)


def test_stamp_from_the_past_gets_the_time_of_the_past():
    device = SimulatedDevice()
    assert device.seconds() - device.playback.seconds_at(device.now - 0.02) == pytest.approx(0.02)
