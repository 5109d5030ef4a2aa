"""These tests check what the game's own cues cover, how cues resolve, and their limits."""

from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.editor.catalogue import LibraryCatalogue
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.replays import first_divergence
from rhythm_dungeon.game.run_config import RunConfig
from tests.helpers.manual import DOCS, blocks, run_command
from tests.helpers.room import Room, library

LAYERS = """
parent:
  cues:
    hurt: {sound: splat, flash: green}
    died: {sound: pop}
child:
  extends: parent
  placeholder: {sound: bell}
  cues:
    hurt: {flash: red}
    died: {blend: add, sound: bell}
    step: {blend: replace, volume: 2}
    custom/Big Win: {sound: won}
blow:
  cues:
    hurt: {sound: whip}
"""


def sounds(*what, feedback=None):
    return [cue.sound for cue in (feedback or library().feedback).cues(*what)]


@cache
def attacks():
    return {entry.name: entry for entry in LibraryCatalogue(library()).entries("attacks")}


def shape_of(sound):
    """Returns a sound's relative loudness by half octaves, over eight twentieths of a second."""
    samples, rate = soundfile.read(library().vocabulary["sound"][sound])
    frames = rate // 20
    spans = np.pad(samples.mean(axis=1), (0, 8 * frames))[: 8 * frames].reshape(8, frames)
    edges = np.searchsorted(np.fft.rfftfreq(frames, 1 / rate), 100 * 2 ** np.arange(0, 7, 0.5))
    shape = np.sqrt(np.add.reduceat(np.abs(np.fft.rfft(spans)) ** 2, edges, axis=1))
    return shape.ravel() / np.linalg.norm(shape)


def test_every_moment_has_a_sound_and_is_in_the_manual():
    page = (DOCS / "feedback.md").read_text(encoding="utf-8")
    assert [moment for moment in Moment if not any(sounds(moment, ""))] == []
    assert [moment for moment in Moment if f"`{moment}`" not in page] == []
    covered = library().feedback.profiles["default"].cues
    assert [moment for moment in Moment if moment not in covered] == [Moment.CUSTOM]


def test_every_attack_and_kind_is_described():
    assert [name for name, entry in attacks().items() if not entry.own.get("description")] == []
    assert len({kind.title for kind in library().kinds.values()}) == len(library().kinds)
    assert library().kinds["big_slime"].title == "Big Slime"


def test_attacks_of_different_shapes_never_wind_up_to_the_same_sound():
    shapes = {}
    for entry in attacks().values():
        attack = entry.definition
        shapes.setdefault(sounds("windup", "", attack.feedback)[0], set()).add(attack.type)
    shared = {sound: types for sound, types in shapes.items() if len(types) > 1}
    # A dive is a short charge that a guard stops; a bomb is thrown.
    assert shared == {"windup_lunge": {"melee", "charge"}, "windup_lob": {"throw", "bomb"}}


def test_wind_ups_differ_in_spectrum_or_envelope():
    names = {sounds("windup", "", entry.definition.feedback)[0] for entry in attacks().values()}
    shapes = {name: shape_of(name) for name in (*sorted(names), "warning", "alert")}
    likeness = {(a, b): shapes[a] @ shapes[b] for a, b in combinations(shapes, 2)}
    assert len(names) >= 20
    assert {pair: round(alike, 2) for pair, alike in likeness.items() if alike > 0.8} == {}


def test_a_cue_resolves_from_the_attack_to_the_character_to_its_parent_to_the_default(write):
    feedback = Library(Packs.including([write("p/data/feedback.yaml", LAYERS).parents[1]])).feedback
    (hurt,) = feedback.cues("hurt", "", "blow", "child")
    assert (hurt.sound, hurt.flash, hurt.picture) == ("whip", "red", "spark")
    assert sounds("hurt", "", "", "child", feedback=feedback) == ["splat"]
    assert sounds("died", "", "child", "parent", feedback=feedback) == ["pop", "bell"]
    (step,) = feedback.cues("step", "", "child")
    assert (step.sound, step.volume, step.particles) == (None, 2, ())
    assert sounds("custom", "big_win", "child", feedback=feedback) == ["won"]
    assert sounds("custom", "other", "child", feedback=feedback) == ["bell"]
    assert sounds("custom", "other", "gone", feedback=feedback) == ["blip"]


def test_each_mistake_is_told_with_its_line_and_the_nearest_name(write):
    write("p/data/enemies.yaml", "slime:\n  feedback: oose\n")
    write(
        "p/data/feedback.yaml",
        "a:\n  cues:\n    hurtt: {}\n    died:\n      sound: splatt\n      picture: pof\n"
        "      shake_tiles: nan\nb: {extends: boness}\nc: {extends: c}\n",
    )
    with pytest.raises(InputError) as raised:
        Library(Packs.including([Path("p")]))
    assert [problem.replace("\\", "/") for problem in raised.value.problems] == [
        'p/data/enemies.yaml:2: feedback "oose" is unknown; did you mean "ooze"?',
        'p/data/feedback.yaml:3: hurtt is unknown; did you mean "hurt"?',
        'p/data/feedback.yaml:5: sound "splatt" is unknown; did you mean "splat"?',
        'p/data/feedback.yaml:6: picture "pof" is unknown; did you mean "poof"?',
        'p/data/feedback.yaml:7: shake_tiles "nan" should be at most 1.0',
        'p/data/feedback.yaml:8: extends "boness" is unknown; did you mean "bones"?',
        "p/data/feedback.yaml:9: goes in a circle: c -> c",
    ]


def test_a_recording_outlives_its_cues_and_the_files_that_they_named(write):
    own = [
        write("p/data/sounds/own.ogg", Packs().sounds()["pop"].read_bytes()),
        write("p/data/sprites/signals/own.png", Packs().sprites()["signals/poof"].read_bytes()),
        write("p/data/feedback.yaml", "own: {cues: {hurt: {sound: own, picture: own}}}"),
        write("p/data/enemies.yaml", "cultist: {feedback: own}"),
    ]
    played = Attempt(Room("@a..a", a="cultist", packs=(own[2].parents[1],)).loaded, recorded=True)
    list(played.play_out(lambda _: None, last_beat=8))
    recording = level_recording(played, RunConfig(), RunTotals())
    for path in own:
        path.unlink()
    for data in (library(), recording.recorded_library()):
        assert first_divergence(recording, data) is None


def test_the_manuals_pack_is_sound(write):
    for block in blocks("feedback.md", "A first cue"):
        if block.path:
            write(block.path, block.text)
    result = run_command("library", "feedback.crystal", "--pack", "my_pack")
    assert (result.code, result.err, "cues.hurt" in result.out) == (0, "", True)
