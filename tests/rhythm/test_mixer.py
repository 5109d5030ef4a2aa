"""The mixer loops, fades and limits music and sounds, exactly to the sample."""

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.dsp import Limiter
from rhythm_dungeon.rhythm.mixer.messages import Mix, Pause, Play, Resume
from rhythm_dungeon.rhythm.mixer.mixer import MAX_VOICES, Mixer
from rhythm_dungeon.rhythm.mixer.music import Loop, MusicTrack

RATE = 8000
GRID = BeatGrid.steady(120, 0, 2)


def stereo(levels):
    return np.column_stack([levels, levels]).astype(np.float32)


def loop_of(levels, bpm=120, offset_seconds=0.0):
    audio = Audio(stereo(levels), RATE)
    return Loop(audio, BeatGrid.steady(bpm, offset_seconds, audio.duration_seconds))


def started(mixer):
    mixer.submit(Resume(origin_seconds=0))
    return mixer


def numbered(frames):
    """Each frame holds its own number. So great a step near the start passes for a made loop."""
    levels = np.arange(frames)
    levels[[10, RATE + 10]] = -frames
    return levels


def mixer_of(music_level=0.0):
    sounds = {"tick": stereo([0.25, 0.125]), "hum": stereo(np.full(1000, 1 / 128))}
    return started(Mixer(MusicTrack(loop_of(np.full(2 * RATE, music_level))), sounds))


def run(mixer, frames, block_frames=100):
    """Returns the left channel of what a punctual device would be given next."""
    blocks = [
        mixer.fill(block_frames, mixer.clock.stream_frames / RATE, underrun=False)
        for _ in range(frames // block_frames)
    ]
    return np.concatenate(blocks)[:, 0]


def test_whole_track_loops_sample_for_sample():
    music = np.random.default_rng(1).uniform(-1, 1, 2 * RATE).astype(np.float32)
    played = run(started(Mixer(MusicTrack(loop_of(music)), {})), 7 * RATE, block_frames=333)
    assert np.array_equal(played, np.tile(music, 4)[: len(played)])


def test_intro_plays_once():
    music = numbered(3 * RATE)
    played = loop_of(music, offset_seconds=1).read(0, 7 * RATE)[:, 0]
    assert np.array_equal(played, np.concatenate([music, music[RATE:], music[RATE:]]))


def test_loop_of_a_fractional_length_is_on_its_sample_after_ten_hours():
    lap_frames = 4 * 60 / 133 * RATE
    loop = loop_of(numbered(int(lap_frames)), bpm=133)
    for lap in (1, 2, 3, 1000, 20_000):
        around_seam = loop.read(round(lap * lap_frames) - 1, 4)[:, 0]
        assert around_seam.tolist() == [int(lap_frames) - 1, 0, 1, 2]


@pytest.mark.parametrize("frames_past_the_loop", [2400, 3, 0])
def test_song_not_made_to_loop_has_no_click_at_the_seam(frames_past_the_loop):
    music = np.sin(2 * np.pi * 50.125 * np.arange(2 * RATE + frames_past_the_loop) / RATE)
    played = loop_of(music).read(0, 5 * RATE)[:, 0]
    assert abs(music[2 * RATE - 1] - music[0]) > 0.99
    assert np.abs(np.diff(played)).max() < 0.07


@pytest.mark.parametrize("frame", [0, 99, 100, 1234, 2 * RATE + 7])
def test_voice_starts_on_its_sample(frame):
    mixer = mixer_of()
    mixer.submit(Play("tick", at_seconds=frame / RATE))
    played = run(mixer, 3 * RATE)
    assert np.flatnonzero(played).tolist() == [frame, frame + 1]
    assert played[frame : frame + 2].tolist() == [0.25, 0.125]


@pytest.mark.parametrize("at_seconds", [None, 0.01])
def test_unscheduled_or_late_sound_plays_whole_at_once(at_seconds):
    mixer = mixer_of(music_level=0.5)
    run(mixer, 500)
    mixer.submit(Play("tick", at_seconds))
    assert run(mixer, 100)[:3].tolist() == [0.75, 0.625, 0.5]


def test_name_without_a_file_is_silent():
    mixer = mixer_of(music_level=0.5)
    mixer.submit(Play("unheard of", None))
    assert set(run(mixer, 100)) == {0.5}


def test_pause_drops_scheduled_sounds_holds_back_later_ones_and_plays_immediate_ones():
    mixer = mixer_of()
    mixer.submit(Play("tick", at_seconds=1200 / RATE))
    run(mixer, 1000)
    mixer.submit(Pause())
    mixer.submit(Play("tick", at_seconds=1500 / RATE))
    mixer.submit(Play("tick", None))
    assert np.flatnonzero(run(mixer, 3000)).tolist() == [0, 1]
    mixer.submit(Resume(origin_seconds=3000 / RATE))
    assert np.flatnonzero(run(mixer, 1000)).tolist() == [500, 501]


def test_pausing_and_resuming_never_click_even_in_mid_fade():
    mixer = mixer_of(music_level=0.5)
    played = [run(mixer, 200)]
    for frames in (200, 20, 60):
        mixer.submit(Pause())
        played.append(run(mixer, frames, block_frames=20))
        mixer.submit(Resume(origin_seconds=0))
        played.append(run(mixer, frames, block_frames=20))
    assert (played[1][-1], played[2][-1]) == (0, 0.5)
    assert np.abs(np.diff(np.concatenate(played))).max() < 0.01


def test_gain_evens_out_a_long_song_held_at_half_precision():
    audio = Audio(stereo(np.full(2 * RATE, 0.125)).astype(np.float16), RATE)
    block = Loop(audio, BeatGrid.steady(120, 0, 2), gain=3).read(-2, 3 * RATE)
    assert block.dtype == np.float32
    assert (block[:2].tolist(), set(block[2:, 0])) == ([[0, 0]] * 2, {0.375})


def test_clicks_fall_on_the_samples_of_their_beats_across_the_loop_point():
    mixer, clicks = mixer_of(music_level=0.5), BeatGrid.steady(133, 0.1, 2)
    mixer.submit(Mix(BeatGrid.steady(120, 0, 2), music_gain=0, clicks=clicks))
    played = run(mixer, 5 * RATE)[100:]
    starts = 101 + np.flatnonzero((played[:-1] == 0) & (played[1:] > 0.5))
    assert starts.tolist() == [round((0.1 + beat * 60 / 133) * RATE) for beat in range(11)]


def test_each_downbeat_of_a_song_has_a_louder_click_on_every_lap():
    mixer, clicks = mixer_of(), BeatGrid.steady(120, 0.25, 4).in_bars(3, pickup_beats=1)
    mixer.submit(Mix(clicks, clicks=clicks))
    played = run(mixer, 6 * RATE)[RATE // 4 :: RATE // 2]
    assert played == pytest.approx([0.6, 0.75, 0.6] * 4, abs=0.01)


def test_a_new_grid_moves_the_loop_point_without_a_click():
    music = 0.5 * np.sin(2 * np.pi * 50.125 * np.arange(4 * RATE) / RATE)
    mixer = started(Mixer(MusicTrack(loop_of(music)), {}))
    before = run(mixer, RATE)
    mixer.submit(Mix(BeatGrid.steady(120, 0.25, 2.3)))
    played = np.concatenate([before, run(mixer, 2 * RATE)])
    assert played[: 9 * RATE // 4] == pytest.approx(music[: 9 * RATE // 4], abs=1e-6)
    assert played[-RATE // 2 :] == pytest.approx(music[RATE // 2 : RATE], abs=1e-6)
    assert np.abs(np.diff(played)).max() < 0.04


def test_voices_are_bounded_in_number():
    mixer = mixer_of()
    for _ in range(3 * MAX_VOICES):
        mixer.submit(Play("hum", None))
    assert set(run(mixer, 100)) == {MAX_VOICES / 128}


def test_overloaded_mix_stays_within_full_scale():
    mixer = mixer_of(music_level=0.9)
    for _ in range(20):
        mixer.submit(Play("tick", at_seconds=0.01))
    played = run(mixer, RATE)
    assert played.max() == pytest.approx(1)
    assert played.min() > 0
    assert played[-1] == np.float32(0.9)


def test_limiter_turns_a_loud_tone_down_without_squaring_it_off():
    wave = np.sin(2 * np.pi * 200 * np.arange(RATE) / RATE)
    limiter = Limiter(RATE)
    limited = np.concatenate([limiter.apply(block) for block in np.split(stereo(3 * wave), 50)])
    assert np.abs(limited).max() <= 1
    assert np.abs(limited[:, 0] - wave)[100:].max() < 0.03


def test_a_sound_has_its_own_gain_and_keeps_its_power_as_it_is_panned():
    mixer = mixer_of()
    for place, pan in enumerate((-1, 0, 0.5)):
        mixer.submit(Play("tick", at_seconds=10 * place / RATE, gain=0.5, pan=pan))
    left, middle, right = mixer.fill(100, 0, underrun=False)[:30:10]
    assert (left[1], middle.tolist(), right[0] < right[1]) == (0, [0.125, 0.125], True)
    assert np.hypot(*left) == pytest.approx(np.hypot(*middle)) == np.hypot(*right)


def played(sound, **options):
    mixer = started(Mixer(MusicTrack(loop_of(np.zeros(2 * RATE))), {"it": stereo(sound)}))
    mixer.submit(Play("it", None, **options))
    return run(mixer, 2 * len(sound) + 100)


@pytest.mark.parametrize(("semitones", "speed"), [(12, 2), (-12, 0.5), (7, 1.4983)])
def test_a_sound_at_another_pitch_is_the_same_wave_at_another_speed(semitones, speed):
    heard, frames = played(0.5 * np.sin(np.arange(600) / 20), semitones=semitones), int(599 / speed)
    assert heard[:frames] == pytest.approx(0.5 * np.sin(np.arange(frames) * speed / 20), abs=0.002)
    assert not heard[frames + 3 :].any()


def test_a_sound_that_is_cut_short_fades_out_without_a_click():
    heard = played([0.5] * 2000, max_seconds=750 / RATE)
    assert (heard[400], heard[750:].any()) == (0.5, False)
    assert np.abs(np.diff(heard)).max() < 0.005


def test_music_and_effects_each_glide_to_a_new_gain():
    mixer = mixer_of(music_level=0.5)
    mixer.submit(Mix(GRID))
    mixer.submit(Play("hum", None))
    before = run(mixer, 200)
    mixer.submit(Mix(GRID, music_gain=0.1, effects_gain=0.5))
    played = np.concatenate([before, run(mixer, 700)])
    assert played[[0, -1]] == pytest.approx([0.5 + 1 / 128, 0.05 + 1 / 256])
    assert np.abs(np.diff(played)).max() < 0.002


def test_a_muted_game_makes_no_sound_as_it_starts():
    mixer = mixer_of(music_level=0.5)
    mixer.submit(Mix(GRID, music_gain=0, effects_gain=0, click_gain=0, clicks=GRID))
    mixer.submit(Play("hum", None))
    assert not run(mixer, RATE).any()


def test_the_layer_fades_in_from_a_beat_and_out_from_another():
    mixer = started(Mixer(MusicTrack(loop_of(np.zeros(2 * RATE)), loop_of(np.ones(2 * RATE))), {}))
    played = []
    for alert, frames in [(False, 1000), (True, 9000), (False, 20_000)]:
        mixer.submit(Mix(GRID, alert=alert))
        played += run(mixer, frames, block_frames=500).tolist()
    heard, full = np.flatnonzero(played), np.flatnonzero(np.equal(played, 1))
    assert (heard[0] - 1, full[-1]) == (RATE // 2, 3 * RATE // 2)
    assert played[-1] == 0
    assert np.abs(np.diff(played)).max() < 0.001


@pytest.mark.parametrize("speed", [1, 0.7])
def test_the_layer_keeps_in_sample_step_through_loops_pauses_and_new_grids(speed):
    noise = np.random.default_rng(2).uniform(-1, 1, 3 * RATE)
    mixer = Mixer(MusicTrack(loop_of(noise), loop_of(-noise)), {})
    mixer.submit(Mix(GRID, alert=True))
    regrid = Mix(BeatGrid.steady(133, 0.2, 3), alert=True)
    for command in (Resume(0, speed), Pause(), Resume(0.123, speed), regrid):
        mixer.submit(command)
        assert not run(mixer, 4 * RATE, block_frames=2000).any()
    mixer.submit(Mix(GRID))
    assert run(mixer, RATE, block_frames=2000).any()


def test_slowed_clicks_and_sounds_fall_on_the_samples_of_the_slowed_beats():
    mixer = mixer_of()
    mixer.submit(Resume(0, speed=0.5))
    mixer.submit(Mix(GRID, clicks=GRID))
    mixer.submit(Play("tick", at_seconds=0.75))
    played = run(mixer, 5 * RATE, block_frames=1000)
    starts = 1 + np.flatnonzero((played[:-1] == 0) & (played[1:] > 0.2))
    assert (starts / RATE).tolist() == [1, 1.5, 2, 3, 4]
