"""What each released version wrote still opens, and what it offered is still there.

tools.release.freeze_formats wrote the samples. When one fails, it is the game that needs fixing.
"""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from rhythm_dungeon.content.songs.beat_file_store import read_beats
from rhythm_dungeon.engine.basics.rhythm import EVERY_BEAT
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.storage.settings import stored_settings
from tests.helpers.manual import run_command
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tools.release import public_interface
from tools.release.freeze_formats import FORMATS, GRIDS, PACK, PACK_PLACE, SONG_SECONDS

RELEASES = sorted(FORMATS.glob("[0-9]*"))
assert RELEASES, "run python -m tools.release.freeze_formats"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, home):
    shutil.copytree(request.param / "home", home, dirs_exist_ok=True)
    return request.param


def lost(stored, read, place=""):
    """Finds the places of the stored values that the game did not read back unchanged."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [p for key in stored for p in lost(stored[key], read.get(key), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [p for pair in zip(stored, read, strict=True) for p in lost(*pair, f"{place}[]")]
    return [] if stored == read else [place]


def assert_whole(path, document):
    stored = json.loads(path.read_bytes())
    assert stored.pop("format") <= document.FORMAT
    assert (lost(stored, document.model_dump(mode="json")), document.model_extra) == ([], {})


def test_no_command_flag_or_public_name_has_gone(release):
    offered = set(public_interface.offered())
    lines = (release / "promises.txt").read_text("utf-8").splitlines()
    assert "rhythm-dungeon simulate --moves VALUE" in lines
    assert [line for line in lines if line not in offered] == []


def test_settings_and_progress(release, home):
    assert_whole(home / "settings.json", stored_settings(pytest.fail).value)
    assert_whole(home / "progress.json", progress := stored_progress(pytest.fail).value)
    assert not any(score.model_extra for score in progress.scores)
    assert (run_files.replays_folder() / progress.scores[0].replay).is_file()


def as_stored(body, release):
    """Returns a body as a release would have stored it. The frames of 0.1.0 have no rhythms."""
    if release.name != "0.1.0":
        return body
    return body._replace(traits=replace(body.traits, rhythm=EVERY_BEAT))


def test_a_save_goes_on_from_its_last_frame(release):
    [save] = run_files.saved_runs()
    assert_whole(save, file := run_files.read_run_file(save))
    *_, last = file.recording.floor_records[-1].frames()
    run = run_files.resume(save, pytest.fail)
    assert (run.floor, run.attempt.frame.player) == (2, last.player)
    assert [as_stored(body, release) for body in run.attempt.frame.enemies] == last.enemies
    paces = {body.traits.kind: body.traits.rhythm.pattern for body in run.attempt.frame.enemies}
    assert paces["skeleton"] == "x."
    assert run.attempt.step(None).beat == last.beat + 1


def test_every_floor_and_frame_of_a_replay_can_be_shown(release):
    modes = set()
    for path in run_files.replays_folder().iterdir():
        assert_whole(path, file := run_files.read_run_file(path))
        session = ReplaySession(file.recording)
        for number, floor_record in enumerate(file.recording.floor_records):
            session.go_to_floor(number)
            frames = list(floor_record.frames())
            assert (len(frames), frames[-1].outcome is None) == (len(floor_record.moves) + 1, False)
            assert all(
                frame.player.tile in session.loaded.level.terrain.open_tiles for frame in frames
            )
        modes.add(file.recording.config.mode)
    assert modes == {"normal", "level"}


@pytest.mark.parametrize("name", GRIDS)
def test_a_beat_file(release, tmp_path, name):
    grid = read_beats(Path(shutil.copy(release / f"{name}.beats.yaml", tmp_path)), SONG_SECONDS)
    expected = GRIDS[name].sounding_beats(SONG_SECONDS)
    assert grid.sounding_beats(SONG_SECONDS) == pytest.approx(expected, abs=1e-3)


def test_a_pack_is_still_allowed_and_clean_and_its_level_is_won(release, home, tmp_path):
    shutil.unpack_archive(release / f"{PACK}.zip", tmp_path)
    pack, allowed = (tmp_path / PACK).resolve(), home / "allowed_packs.json"
    here = json.dumps(os.path.normcase(pack))
    allowed.write_text(allowed.read_text().replace(json.dumps(PACK_PLACE), here))
    assert run_command("check", pack)[::2] == (0, "")
    uses = "--set=enemies.zealot.actions.poke={extends: poke, when: [close_by, eager]}"
    assert "won on" in run_command("simulate", pack / "maps/starter.tmx", "--bot=careful", uses).out
