"""Songs are measured for their loudness, their silent tail and their waveform."""

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.loudness import integrated_lufs, loudest_lufs, measure_loudness
from rhythm_dungeon.rhythm.song import measure_waveform


def sine(level_db, hertz=1000, rate=48_000, seconds=3, silent_seconds=0):
    wave = 10 ** (level_db / 20) * np.sin(2 * np.pi * hertz * np.arange(seconds * rate) / rate)
    wave = np.pad(wave, (0, silent_seconds * rate)).astype(np.float32)
    return Audio(np.column_stack([wave, wave]), rate)


@pytest.mark.parametrize("rate", [8000, 44_100, 48_000])
def test_a_kilohertz_tone_on_both_sides_reads_its_own_level(rate):
    assert measure_loudness(sine(-23, rate=rate)).lufs == pytest.approx(-23, abs=0.1)


def test_treble_counts_for_more_and_deep_bass_for_less():
    assert measure_loudness(sine(-23, 8000)).lufs == pytest.approx(-19.7, abs=0.1)
    assert measure_loudness(sine(-23, 40)).lufs < -28


def test_bare_samples_read_as_their_song_does():
    song = sine(-23, 200, seconds=8, silent_seconds=2)
    assert integrated_lufs(song.samples, song.rate) == pytest.approx(measure_loudness(song).lufs)


def test_a_short_sound_reads_as_its_loudest_tenth_of_a_second():
    blip = sine(-23).samples
    blip[4800:] = 0
    assert loudest_lufs(blip, 48_000) == pytest.approx(-23, abs=0.1)
    assert loudest_lufs(0 * blip, 48_000) == integrated_lufs(0 * blip, 48_000) == -70


def test_silent_tail_is_found_and_does_not_count():
    loudness = measure_loudness(sine(-23, silent_seconds=6))
    assert (loudness.lufs, loudness.end_seconds) == (pytest.approx(-23, abs=0.3), 3)


@pytest.mark.parametrize(("level_db", "gain"), [(-4, 0.25), (-22, 2), (-60, 10), (-200, 1)])
def test_gain_evens_songs_out_within_reason(level_db, gain):
    assert measure_loudness(sine(level_db)).gain == pytest.approx(gain, rel=0.02)


def test_gain_leaves_peaks_that_the_limiter_can_hide():
    audio = sine(-40)
    audio.samples[100] = 0.8
    assert measure_loudness(audio).gain == pytest.approx(2.5)


def test_outline_shows_each_peak_in_its_column_at_any_zoom():
    samples = np.zeros((80_000, 2), np.float32)
    samples[20_000, 0], samples[-1, 1] = -0.5, 0.25
    outline = measure_waveform(Audio(samples, 8000))
    assert outline.columns(-4, 16, 5).tolist() == [0, 1, 0, 0.5, 0]
    assert outline.columns(0, 2, 2).tolist() == [0, 0]
    assert outline.columns(2.4981, 2.5041, 6).tolist() == [0, 0, 1, 1, 0, 0]
    assert not outline.columns(20, 30, 4).any()
