"""The tracker finds the true beats of music, and makes up none where there are none."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.rhythm.decoding import Audio, decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import UNSURE_BELOW
from rhythm_dungeon.rhythm.tracking import network
from rhythm_dungeon.rhythm.tracking.curves import smooth_beats
from rhythm_dungeon.rhythm.tracking.features import measure_spectra
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, track
from tools.benchmarks.synthetic_songs import GROOVES, RATE, ROCK, Groove

CHANGING = {"tempo_change", "speeding_up", "live_band"}


def audio_of(mono, rate=RATE):
    return Audio(np.column_stack([mono, mono]).astype(np.float32), rate)


def misses(beats, grid):
    """Returns how far each of the beats is from the grid's nearest, in seconds."""
    return np.abs(np.subtract.outer(beats, grid.beats)).min(axis=1)


@pytest.mark.parametrize("name", sorted(GROOVES.keys() - CHANGING))
def test_steady_music_gets_a_rigid_grid_on_the_beat(name):
    groove = GROOVES[name]
    samples, beats = groove.render(24)
    grid, stride = track(audio_of(samples)).grid, 2 if name == "breakbeat" else 1
    assert grid.is_steady
    assert grid.bpm == pytest.approx(groove.bpm / stride, abs=0.03)
    assert misses(beats[::stride], grid).max() < 0.005
    assert grid.loop_beats * stride % groove.beats_per_bar == 0
    downbeats = np.array(grid.sounding_downbeats(beats[-1]))
    assert np.abs(downbeats[:, None] - beats[:: groove.beats_per_bar]).min(axis=1).max() < 0.005


@pytest.mark.parametrize("name", sorted(CHANGING))
def test_changing_tempo_is_followed_beat_for_beat(name):
    samples, beats = GROOVES[name].render(36)
    tracked = track(audio_of(samples))
    assert not tracked.grid.is_steady
    assert len(tracked.grid.sounding_beats(len(samples) / RATE)) == len(beats)
    assert np.quantile(misses(beats, tracked.grid), 0.95) < 0.01
    assert misses(beats, tracked.grid).max() < 0.03
    assert np.median(np.abs(np.diff(tracked.grid.beats, 2))) < 0.003


@pytest.mark.parametrize(("name", "beats_cut"), [("rock", 1), ("swing", 2), ("slow_waltz", 1)])
def test_a_clip_that_starts_within_a_bar_gets_a_pickup(name, beats_cut):
    groove = GROOVES[name]
    samples, beats = groove.render(14)
    start_seconds = beats[beats_cut] - 0.1
    grid = track(audio_of(samples[round(start_seconds * RATE) :])).grid
    assert grid.beats_per_bar == groove.beats_per_bar
    assert len(grid.pickup) == groove.beats_per_bar - beats_cut
    assert grid.times[0] + start_seconds == pytest.approx(beats[groove.beats_per_bar], abs=0.005)


@pytest.mark.parametrize("bpm", [48, 56, 66, 76])
def test_a_slow_shuffle_keeps_its_own_tempo(bpm):
    parts = {"kick": "X....xX.....", "snare": ".X.X", "hat": "xoo" * 4, "bass": "x-x" * 4}
    samples, beats = Groove(bpm, parts | {"keys": "x-"}).render(20)
    grid = track(audio_of(samples)).grid
    assert grid.bpm == pytest.approx(bpm, abs=0.03)
    assert misses(beats, grid).max() < 0.005


def test_drums_alone_have_no_harmony_to_outvote_their_accents():
    samples, beats = Groove(150, {"kick": "X..", "hat": "XoXoXo"}, beats_per_bar=3).render(20)
    assert misses(beats, track(audio_of(samples)).grid).max() < 0.005


def test_built_in_music_gets_its_true_grid_unaided():
    tracked = track(decode(Packs().songs()["crypt_steps"]))
    assert tracked.grid == BeatGrid.steady(120, 0, 128).in_bars(4)
    assert tracked.confidence > 0.9


@pytest.mark.parametrize(
    ("bpm", "played"), [(60, 120), (75, 75), (156, 156), (180, 90), (220, 110)]
)
def test_tempo_is_halved_or_doubled_only_to_make_it_playable(bpm, played):
    samples, beats = Groove(bpm, {"click": "XXXX"}).render(12)
    grid = track(audio_of(samples)).grid
    assert grid.bpm == pytest.approx(played, abs=1e-9)
    assert np.quantile(misses(beats, grid), 0.4) < 0.002


@pytest.mark.parametrize(
    ("suffix", "subtype", "rate"),
    [
        ("wav", "PCM_U8", 11_025),
        ("flac", None, 88_200),
        ("ogg", "VORBIS", 44_100),
        ("ogg", "OPUS", 48_000),
        ("mp3", None, 32_000),
    ],
)
def test_every_format_gives_the_clicks_that_it_plays(tmp_path, suffix, subtype, rate):
    seconds = np.arange(6 * rate) / rate
    into_beat = (seconds - 0.2) % (60 / 128)
    path = tmp_path / f"clicks.{suffix}"
    soundfile.write(path, 0.8 * np.sin(6000 * into_beat) * np.exp(-into_beat / 0.01), rate, subtype)
    audio = decode(path)
    loud = np.flatnonzero(np.abs(audio.samples[:, 0]) > 0.3) / audio.rate
    clicks = loud[np.diff(loud, prepend=-1) > 0.1]
    assert len(clicks) == 13
    assert misses(clicks, track(audio).grid).max() < 0.002


def test_level_and_wiring_make_no_difference():
    samples, beats = ROCK.render(10)
    crossed = Audio(np.column_stack([samples, -samples]).astype(np.float32) / 100, RATE)
    assert misses(beats, track(crossed).grid).max() < 0.005


def test_grid_starts_with_the_music_and_not_in_the_silence_before_it():
    samples, beats = ROCK.render(10)
    grid = track(audio_of(np.pad(samples, (3 * RATE, 0)))).grid
    assert grid.times[0] == pytest.approx(3 + beats[0], abs=0.005)


def test_music_with_nothing_to_tell_beat_from_off_beat_is_marked_unsure():
    samples, _ = replace(ROCK, parts={"hat": "xxxxxxxx"}).render(12)
    assert track(audio_of(samples)).confidence < UNSURE_BELOW


def beatless(kind):
    seconds, random = np.arange(20 * RATE) / RATE, np.random.default_rng(0)
    noise = random.normal(0, 0.2, len(seconds))
    since_drop = seconds - np.maximum.accumulate(seconds * (random.random(len(seconds)) < 4 / RATE))
    return {
        "noise": noise,
        "chord": sum(np.sin(2 * np.pi * hertz * seconds) for hertz in (220, 261.6, 329.6)) / 4,
        "drips": noise * np.exp(-since_drop / 0.02),
        "one bang": noise * (np.abs(seconds - 5) < 0.05),
        "silence": 0 * seconds,
        "offset": 0 * seconds + 0.3,
        "clip": ROCK.render(2)[0],
    }[kind]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        *((kind, "has no beat") for kind in ("noise", "chord", "drips", "one bang")),
        *((kind, "is silent") for kind in ("silence", "offset")),
        ("clip", "is too short to find a beat in: 2.0 s"),
    ],
)
def test_no_grid_is_made_up(kind, cause):
    with pytest.raises(NoPulseError, match=cause):
        track(audio_of(beatless(kind)))


def test_no_beats_are_laid_over_sounds_that_come_before_the_music():
    samples, beats = ROCK.render(12)
    grid = track(audio_of(np.concatenate([beatless("drips")[: 6 * RATE], samples]))).grid
    assert grid.beats[0] == pytest.approx(6 + beats[0], abs=0.5)


def test_a_long_song_is_heard_in_passages_that_join_without_a_seam(monkeypatch):
    spectrograms = measure_spectra(audio_of(ROCK.render(30)[0]), lambda share: None)
    whole = network.listen(spectrograms, lambda share: None)
    monkeypatch.setattr(network, "_PASSAGE_STEPS", 800)
    joined = network.listen(spectrograms, lambda share: None)
    assert joined.beat.values == pytest.approx(whole.beat.values, abs=0.02)


def test_smoothing_bridges_a_gap_drops_a_stray_and_keeps_a_change_of_tempo():
    true = np.cumsum([0.5] * 40 + [0.4] * 40)
    heard, weights = true + np.random.default_rng(0).normal(0, 0.002, 80), np.ones(80)
    heard[60] += 0.03
    heard[10:20], weights[10:20] = heard[10:20] + 0.04, 1e-6
    assert np.abs(smooth_beats(heard, weights, 0.008) - true).max() < 0.005
