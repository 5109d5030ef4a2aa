"""The committed music and effects match their scores, and the tool that builds them works.

What needs a whole track decoded is in tools/music/check_music.py.
"""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import stated_grid
from rhythm_dungeon.rhythm.loudness import integrated_lufs
from tools.music.build_music import build
from tools.music.check_music import (
    MAX_ONSET_ERROR_MS,
    MAX_SEAM_SHARE,
    MIN_ACCENT_DB,
    Beats,
    read_bpm,
    seam_share,
)
from tools.music.synth.dsp import RATE_HZ, frame_seconds, oscillate, to_frames, to_gain
from tools.music.synth.fields import ScoreError
from tools.music.synth.mixer import render_alert_layer, render_track
from tools.music.synth.notation import read_pattern
from tools.music.synth.outputs import KINDS, Manifest, _synthesiser, list_outputs
from tools.music.synth.score import read_score

ROOT = Path(__file__).parents[2]
OUTPUTS = [output for kind in KINDS for output in list_outputs(ROOT, kind)]
TRACKS = sorted(path.stem for path in (ROOT / "tools/music/scores/tracks").glob("*.yaml"))
LAYERED = ["crypt_steps", "grotto_drip", "thin_ice", "forge_fire", "last_dance"]
BPMS = {
    "crypt_steps": 120,
    "grotto_drip": 128,
    "thin_ice": 132,
    "forge_fire": 138,
    "last_dance": 132,
}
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


class Seam:
    """A seam is a track's last bar and its first, as they sound when it loops."""

    def __init__(self, *names):
        paths = [ROOT / f"music/{name}.ogg" for name in names]
        bpm = read_bpm(paths[0])
        bar_frames = to_frames(4 * 60 / bpm)
        self.first_bar = sum(soundfile.read(path, stop=bar_frames)[0] for path in paths)
        self.last_bar = sum(soundfile.read(path, start=-bar_frames)[0] for path in paths)
        self.beats = Beats(np.concatenate([self.last_bar, self.first_bar]).mean(axis=1), bpm)


@pytest.fixture(scope="module", params=[*TRACKS, *(f"{name}+{name}.alert" for name in LAYERED)])
def seam(request):
    return Seam(*request.param.split("+"))


def score_from(tmp_path, text):
    path = tmp_path / "small.yaml"
    path.write_text(text)
    return read_score(path, {})


@pytest.mark.parametrize("kind", KINDS)
def test_committed_files_match_their_sources(kind):
    manifest, outputs = Manifest(ROOT, kind), list_outputs(ROOT, kind)
    stale = [output.path for output in outputs if not manifest.is_current(output)]
    assert not stale, "run python -m tools.music.build_music"
    assert manifest.entries.keys() == {output.path for output in outputs}


def test_tracks_keep_their_tempos():
    assert {name: read_bpm(ROOT / f"music/{name}.ogg") for name in BPMS} == BPMS


@pytest.mark.parametrize("name", TRACKS)
def test_track_is_a_small_stereo_file_of_at_least_64_whole_bars(name):
    path = ROOT / f"music/{name}.ogg"
    info, bar_seconds = soundfile.info(path), stated_grid(path).bar_beats * 60 / read_bpm(path)
    bars = round(info.duration / bar_seconds)
    assert bars >= 64
    assert (info.samplerate, info.channels) == (RATE_HZ, 2)
    assert info.frames == to_frames(bars * bar_seconds)
    assert path.stat().st_size < 2_500_000


@pytest.mark.parametrize("name", LAYERED)
def test_layer_is_as_long_as_its_track(name):
    track, layer = (soundfile.info(ROOT / f"music/{name}{end}") for end in (".ogg", ".alert.ogg"))
    assert (layer.frames, layer.samplerate) == (track.frames, track.samplerate)


def test_music_leaves_room_in_the_wheel():
    assert sum(path.stat().st_size for path in (ROOT / "music").iterdir()) < 19_000_000


def test_seam_is_no_rougher_than_the_beat_that_follows_it(seam):
    assert np.abs(seam.first_bar[0] - seam.last_bar[-1]).max() < 0.05
    assert seam_share(seam.last_bar[-1], seam.first_bar) < MAX_SEAM_SHARE


def test_beats_stay_plain_and_on_the_grid_across_the_seam(seam):
    assert seam.beats.onset_errors_ms().max() < MAX_ONSET_ERROR_MS
    assert seam.beats.accents_db().min() > MIN_ACCENT_DB


def test_late_beat_and_drowned_beat_are_measured():
    mono = np.full(2 * RATE_HZ, 0.001)
    for start_seconds, level in [(0, 0.5), (0.505, 0.5), (1, 0.5), (1.25, 1), (1.5, 0.5)]:
        mono[to_frames(start_seconds) : to_frames(start_seconds + 0.06)] = level
    beats = Beats(mono, bpm=120)
    assert beats.onset_errors_ms() == pytest.approx([0, 5, 0, 0], abs=0.1)
    assert beats.accents_db()[2] == pytest.approx(-6, abs=0.1)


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


def test_no_share_of_a_layer_makes_its_track_clip(tmp_path):
    text = SMALL_SCORE.replace("pip: riff", "pip: riff, echo: riff+12")
    score = score_from(tmp_path, text + "loudness_lufs: -6\nalert_parts: {echo: {instrument: pip}}")
    track, layer = render_track(score), render_alert_layer(score)
    assert integrated_lufs(layer, RATE_HZ) > -20
    assert max(np.abs(track + share * layer).max() for share in (0.5, 1)) < to_gain(-2.4)


def test_high_saw_does_not_alias():
    spectrum = np.abs(np.fft.rfft(oscillate("saw", np.full(RATE_HZ, 2500.0))))
    assert np.delete(spectrum, np.s_[::2500]).max() < spectrum.max() * to_gain(-80)


def test_loudness_of_the_standard_test_tone():
    tone = to_gain(-23) * np.sin(2 * np.pi * 1000 * frame_seconds(RATE_HZ))
    assert integrated_lufs(np.column_stack([tone, tone]), RATE_HZ) == pytest.approx(-23, abs=0.1)


def test_a_meter_that_reads_differently_makes_the_built_files_stale(monkeypatch):
    monkeypatch.setattr(
        "tools.music.synth.outputs.integrated_lufs", lambda *sound: integrated_lufs(*sound) + 1
    )
    monkeypatch.setattr("tools.music.synth.outputs._synthesiser", _synthesiser.__wrapped__)
    assert not Manifest(ROOT, "sounds").is_current(list_outputs(ROOT, "sounds")[0])


def test_build_rewrites_only_what_changed_or_was_damaged(tmp_path, capsys):
    scores = tmp_path / "tools/music/scores"
    (scores / "tracks").mkdir(parents=True)
    (scores / "tracks/small.yaml").write_text(SMALL_SCORE)
    (scores / "instruments.yaml").write_text("{}")
    (scores / "effects.yaml").write_text(SMALL_EFFECTS)

    def written():
        for kind in KINDS:
            build(tmp_path, kind)
        return [Path(line).name for line in capsys.readouterr().out.splitlines()]

    assert written() == ["small.ogg", "small.beats.yaml", "low.ogg", "high.ogg"]
    assert written() == []
    (scores / "effects.yaml").write_text(SMALL_EFFECTS.replace("d6", "f6"))
    assert written() == ["high.ogg"]
    (tmp_path / "data/sounds/low.ogg").write_bytes(b"damaged")
    assert written() == ["low.ogg"]
