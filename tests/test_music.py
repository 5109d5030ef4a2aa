"""The committed music and effects, and the tool that builds them."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import soundfile
import yaml

from build_music import build
from synth.fields import ScoreError
from synth.loudness import integrated_lufs
from synth.manifest import Manifest
from synth.mixer import render_track
from synth.notation import read_pattern
from synth.oscillators import oscillate
from synth.outputs import list_outputs
from synth.samples import RATE_HZ, frame_seconds, to_frames, to_gain
from synth.score import read_score

ROOT = Path(__file__).parent.parent
OUTPUTS = list_outputs(ROOT)
TRACKS = sorted(path.stem for path in (ROOT / "tools/scores/tracks").glob("*.yaml"))
EFFECTS = [output.path for output in OUTPUTS if output.path.startswith("data/sounds/")]

SMALL_SCORE = """
bpm: 120
instruments: {pip: {wave: sine}}
parts: {pip: {reverb: 0.5}}
patterns: {riff: . a4 . a4}
sections: {verse: {bars: 1, pip: riff}}
arrangement: verse
"""
SMALL_EFFECTS = """
low: {notes: d4, seconds: 0.1, loudness_lufs: -16, instrument: {wave: sine}}
high: {notes: d6, seconds: 0.1, loudness_lufs: -16, instrument: {wave: sine}}
"""


class Track:
    def __init__(self, name):
        self.path = ROOT / f"music/{name}.ogg"
        self.stereo, self.rate_hz = soundfile.read(self.path)
        self.mono = self.stereo.mean(axis=1)
        self.score = yaml.safe_load((ROOT / f"tools/scores/tracks/{name}.yaml").read_bytes())
        bpm = yaml.safe_load(self.path.with_suffix(".beats.yaml").read_bytes())["bpm"]
        self.beat_frames = RATE_HZ * 60 / bpm
        self.beats = round(len(self.mono) / self.beat_frames)

    def powers(self, start_seconds, end_seconds):
        """One row for each beat: the power of each frame in that span around it."""
        grid = np.round(np.arange(self.beats) * self.beat_frames).astype(int)
        span = np.arange(to_frames(start_seconds), to_frames(end_seconds))
        return self.mono.take(grid[:, None] + span, mode="wrap") ** 2


@pytest.fixture(scope="module", params=TRACKS)
def track(request):
    return Track(request.param)


def score_from(tmp_path, text):
    path = tmp_path / "small.yaml"
    path.write_text(text)
    return read_score(path, {})


def test_committed_files_match_their_sources():
    manifest = Manifest(ROOT)
    stale = [output.path for output in OUTPUTS if not manifest.is_current(output)]
    assert not stale, "run python tools/build_music.py"
    assert manifest.entries.keys() == {output.path for output in OUTPUTS}


def test_crypt_steps_is_64_bars_at_120_bpm():
    assert soundfile.info(ROOT / "music/crypt_steps.ogg").frames == 128 * RATE_HZ


def test_track_is_a_small_stereo_file_of_whole_bars(track):
    assert track.rate_hz == RATE_HZ
    assert track.stereo.shape == (round(track.beats * track.beat_frames), 2)
    assert track.beats % track.score.get("beats_per_bar", 4) == 0
    assert track.path.stat().st_size < 2_500_000


def test_track_leaves_room_for_effects(track):
    assert np.abs(track.stereo).max() < to_gain(-1)
    assert integrated_lufs(track.stereo) == pytest.approx(-16, abs=1)


def test_seam_is_no_rougher_than_the_beat_that_follows_it(track):
    jump = np.abs(track.stereo[0] - track.stereo[-1]).max()
    attack_steps = np.abs(np.diff(track.stereo[: to_frames(0.002)], axis=0))
    assert jump < min(0.05, attack_steps.max() / 2)


def test_every_beat_starts_within_2_ms_of_the_grid(track):
    energy = track.powers(-0.05, 0.05).cumsum(axis=1)
    window = to_frames(0.005)
    sums = energy[:, window:] - energy[:, :-window]
    rises = sums[:, window:] / (sums[:, :-window] + window * 0.001)
    onset_seconds = (rises.argmax(axis=1) + window + 1) / RATE_HZ - 0.05
    assert np.abs(onset_seconds).max() < 0.002


def test_every_beat_is_louder_than_all_that_lies_before_the_next(track):
    on_beat = track.powers(0, 0.03).mean(axis=1)
    starts_seconds = np.arange(0.1, track.beat_frames / RATE_HZ - 0.03, 0.015)
    between = np.max([track.powers(at, at + 0.03).mean(axis=1) for at in starts_seconds], axis=0)
    assert (10 * np.log10(on_beat / between)).min() > 2


@pytest.mark.parametrize("path", EFFECTS)
def test_effect_starts_at_once_and_ends_in_silence(path):
    levels = np.abs(soundfile.read(ROOT / path)[0]).max(axis=1)
    assert to_gain(-20) < levels.max() < to_gain(-1)
    assert levels[: to_frames(0.01)].max() > levels.max() / 4
    assert levels[-1] < to_gain(-50)


def test_steps_share_their_bar_and_holds_cross_bar_lines():
    pattern = read_pattern("c4! . Dm | - ~bb3?", {"Dm": (57, 62, 65)}, "riff")
    assert [
        (note.start_bars, note.length_bars, note.pitches, note.velocity, note.slide_semitones)
        for note in pattern.notes
    ] == [
        (0, Fraction(1, 3), (60,), 1.4, 0),
        (Fraction(2, 3), Fraction(5, 6), (57, 62, 65), 1, 0),
        (Fraction(3, 2), Fraction(1, 2), (58,), 0.5, -1),
    ]


def test_patterns_transpose_and_repeat_to_fill_a_section(tmp_path):
    text = SMALL_SCORE.replace("bars: 1, pip: riff", "bars: 6, pip: rest riff-12*2")
    notes = score_from(tmp_path, text).parts[0].notes
    assert {int(note.start_bars) for note in notes} == {1, 2, 4, 5}
    assert {note.pitches for note in notes} == {(57,)}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("pip: riff", "pip: rif", 'verse: pip: pattern "rif" is unknown; did you mean "riff"'),
        ("pip: riff", "pip: riff*2", "2 bars do not repeat to fill 1"),
        ("wave: sine", "wave: sine, sustian: 1", 'did you mean "sustain"'),
        (". a4 . a4", ". a4 | h4", 'riff, bar 2: "h4" is neither a note'),
        (". a4 . a4", "a4 . -", "no note to hold"),
        ("bpm: 120", "", "small.yaml: add bpm"),
    ],
)
def test_mistake_in_a_score_is_located(tmp_path, right, wrong, message):
    with pytest.raises(ScoreError, match=message):
        score_from(tmp_path, SMALL_SCORE.replace(right, wrong))


def test_tails_wrap_round_so_one_loop_sounds_like_half_of_two(tmp_path):
    once = render_track(score_from(tmp_path, SMALL_SCORE))
    twice = render_track(score_from(tmp_path, SMALL_SCORE.replace("bars: 1", "bars: 2")))
    second_half = twice[len(once) :]
    assert np.abs(once[:1000]).max() > 0.001
    assert np.allclose(once / once.max(), second_half / second_half.max(), atol=1e-6)


def test_high_saw_does_not_alias():
    spectrum = np.abs(np.fft.rfft(oscillate("saw", np.full(RATE_HZ, 2500.0))))
    assert np.delete(spectrum, np.s_[::2500]).max() < spectrum.max() * to_gain(-80)


def test_loudness_of_the_standard_test_tone():
    tone = to_gain(-23) * np.sin(2 * np.pi * 1000 * frame_seconds(RATE_HZ))
    assert integrated_lufs(np.column_stack([tone, tone])) == pytest.approx(-23, abs=0.1)


def test_build_rewrites_only_what_changed_or_was_damaged(tmp_path, capsys):
    scores = tmp_path / "tools/scores"
    (scores / "tracks").mkdir(parents=True)
    (scores / "tracks/small.yaml").write_text(SMALL_SCORE)
    (scores / "instruments.yaml").write_text("{}")
    (scores / "effects.yaml").write_text(SMALL_EFFECTS)

    def written():
        build(tmp_path)
        return [Path(line).name for line in capsys.readouterr().out.splitlines()]

    assert written() == ["small.ogg", "small.beats.yaml", "low.ogg", "high.ogg"]
    assert written() == []
    (scores / "effects.yaml").write_text(SMALL_EFFECTS.replace("d6", "f6"))
    assert written() == ["high.ogg"]
    (tmp_path / "data/sounds/low.ogg").write_bytes(b"damaged")
    assert written() == ["low.ogg"]
