"""Writes what this version promises to go on reading and offering, into tests/formats/VERSION.

    python -m tools.release.freeze_formats

Run it just before a release, and leave that folder alone from then on:
tests/storage/test_released_formats.py opens every one. The game itself writes each sample, with
bots standing in for the player.
"""

import json
import os
import shutil
import sys
import tomllib
import wave
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rhythm_dungeon.content import plugin_loader
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.plugin_loader import PackCode
from rhythm_dungeon.content.songs import save_beats
from rhythm_dungeon.editor.new_pack import make_pack
from rhythm_dungeon.editor.templates import add_entry
from rhythm_dungeon.engine.orders import SetDifficulty, SetGod
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import BOTS
from rhythm_dungeon.game.frame_codec import decompress
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave, save_attempt_replay
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.storage.settings import Latency, stored_settings
from tools.release.public_interface import promised

CHECKOUT = Path(__file__).resolve().parents[2]
FORMATS = CHECKOUT / "tests" / "formats"
PACK = "my_pack"
PACK_PLACE = "/packs/my_pack"
"""The sample list of allowed packs gives this path, in place of the real one."""
SONG_SECONDS = 10
GRIDS = {
    "steady": BeatGrid.steady(120, 0.25, SONG_SECONDS),
    "uneven": BeatGrid.from_times((0.2 + 0.5 * n + 0.004 * n * n for n in range(17)), SONG_SECONDS),
}
_SAVED_ON_BEAT = 25
_PLUGIN = '''\
from rhythm_dungeon.plugins import Consideration


class Eager(Consideration):
    """Always."""

    def score(self, scene, enemy):
        return 1
'''


def write_settings() -> None:
    settings = stored_settings(_fail)
    settings.change(lambda old: old.changed(device="Speakers", song_folder="/music"))
    settings.change(lambda old: old.with_latency("Speakers", Latency(audio_ms=80, video_ms=15)))
    settings.change(lambda old: old.changed(music_percent=60, tempo_percent=80, shake=False))
    settings.change(lambda old: old.changed(keys={"up": ["I"]}, buttons={"up": ["Y"]}))


def write_runs() -> None:
    """Writes a run that ends on its second floor, and a copy of its save from shortly before."""
    run = Run(Library(Packs()), RunConfig(Mode.NORMAL, seed=1))
    autosave = Autosave(run, _fail)
    for frame in run.play_out(lambda attempt, _: BOTS["careful"](attempt.loaded), MAX_RUN_BEATS):
        if (run.floor, frame.beat) == (2, _SAVED_ON_BEAT):
            break
    autosave.save_now()
    [save] = run_files.saved_runs()
    shutil.copy(save, save.with_name("save.json"))
    list(run.play_out(lambda attempt, _: BOTS["masher"](attempt.loaded), MAX_RUN_BEATS))
    if run.outcome is None:
        _fail("the run has not ended, so there is no replay of it")
    autosave.save_now()
    stored_progress(_fail).change(lambda old: old.with_rescued(["smith"]))


def write_level_replay() -> None:
    attempt = Attempt(LevelRequest("starter").load(), recorded=True)
    attempt.tune("move_per_beats", "3", "slime")
    attempt.order(SetDifficulty("hard"))
    attempt.order(SetGod(True))
    totals = RunTotals().with_frames(attempt.play_out(BOTS["careful"](attempt.loaded), 100))
    save_attempt_replay(
        level_recording(attempt, RunConfig(Mode.LEVEL, bot="careful"), totals), _fail
    )


def write_beat_files() -> None:
    for number, (name, grid) in enumerate(GRIDS.items()):
        with wave.open(f"{name}.wav", "wb") as song:
            song.setparams((1, 1, 8000, 0, "NONE", ""))
            song.writeframes(bytes([number]) * 8000 * SONG_SECONDS)
        save_beats(Path(f"{name}.wav").absolute(), grid)
        Path(f"{name}.wav").unlink()


def write_pack() -> None:
    """Writes a sample pack as one archive, since it has over a hundred files."""
    make_pack(pack := Path(PACK))
    for section, name, like in (
        ("enemies", "zealot", "cultist"),
        ("actions", "poke", None),
        ("considerations", "close_by", None),
    ):
        add_entry(pack, Library(Packs.including([pack])), section, name, like)
    (pack / "plugins").mkdir()
    (pack / "plugins" / "eager.py").write_bytes(_PLUGIN.encode())
    plugin_loader.allow_code(PackCode.read(pack))
    _replace_json_string(
        Path("home/allowed_packs.json"), os.path.normcase(pack.resolve()), PACK_PLACE
    )
    _replace_json_string(next(pack.glob("*.tiled-project")), sys.executable, "python")
    with ZipFile(f"{PACK}.zip", "w") as archive:
        for path in sorted(filter(Path.is_file, pack.rglob("*"))):
            archive.writestr(ZipInfo(path.as_posix()), path.read_bytes(), ZIP_DEFLATED)
    shutil.rmtree(pack)


def contents_of(path: Path) -> list[bytes]:
    """Returns the bytes of a file, and of everything that is compressed inside it."""
    if path.suffix == ".zip":
        with ZipFile(path) as archive:
            return list(map(archive.read, archive.namelist()))
    if path.parent.name in ("saves", "replays"):
        run = run_files.read_run(path)
        packed = [
            run.data,
            run.state,
            *(part for floor in run.floor_records for part in (floor.map, floor.encoded_frames)),
        ]
        return [path.read_bytes(), *(decompress(part).encode() for part in packed if part)]
    return [path.read_bytes()]


def _replace_json_string(path: Path, old: str, new: str) -> None:
    path.write_bytes(path.read_bytes().replace(json.dumps(old).encode(), json.dumps(new).encode()))


def _fail(message: str) -> NoReturn:
    sys.exit(message)


def _refuse_own_paths(folder: Path) -> None:
    places = (folder, CHECKOUT, Path(sys.prefix), Path.home())
    spellings = [f"{place}{os.sep}" for place in places]
    spellings += [json.dumps(spelling)[1:-1] for spelling in spellings]
    for path in filter(Path.is_file, folder.rglob("*")):
        if any(spelt.encode() in data for data in contents_of(path) for spelt in spellings):
            _fail(f"{path.name} holds a path of this machine")


def main() -> None:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    target = FORMATS / project["version"]
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["RHYTHM_DUNGEON_HOME"] = str(Path("home").absolute())
        for write in (write_settings, write_runs, write_level_replay, write_beat_files, write_pack):
            write()
        Path("promises.txt").write_bytes("".join(f"{line}\n" for line in promised()).encode())
        _refuse_own_paths(Path.cwd())
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(".", target)
    print(f"Wrote {target.relative_to(CHECKOUT)}")


if __name__ == "__main__":
    main()
