"""A file that is passed on holds no path and no outside picture, and still shows at home."""

import json
import re
import shutil
import zlib
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.privacy import ShareableFolders, json_without_paths, without_paths
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game import recording, replays
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.recording import RunTotals
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.replays import missing_packs
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.picture.map_picture import MapPicture, Plane
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave, save_attempt_replay
from rhythm_dungeon.storage.progress import pack_names
from tests.helpers.manual import run_command
from tests.helpers.required_programs import need
from tests.helpers.tmx import TILESET, YARD, at, layer, tmx

USER = "jo doe"
OUTSIDE, INSIDE, SPRITE = (201, 7, 77), (3, 202, 99), (9, 44, 203)
"""These are the colours of the pictures that must stay at home, and of those that must travel."""
LEVEL = f"{USER}/pack/maps/a.tmx"
OLD_HOME = Path(__file__).parent.parent / "formats/0.1.0/home"
FAULTY = """
from rhythm_dungeon.plugins import Consideration

class Moody(Consideration):
    def score(self, scene, enemy):
        open("/srv/jo doe/diary.txt")
"""


def png(colour, side=16):
    note = PngInfo()
    note.add_text("Author", USER)
    Image.new("RGB", (side, side), colour).save(data := BytesIO(), "PNG", pnginfo=note)
    return data.getvalue()


def sprite(colour):
    figure = Image.new("RGBA", (16, 16))
    figure.paste((*colour, 255), (3, 2, 13, 16))
    note = PngInfo()
    note.add_text("Author", USER)
    figure.save(data := BytesIO(), "PNG", pnginfo=note)
    return data.getvalue()


def picture_layer(source, attributes=""):
    return f'<imagelayer name="i" {attributes}><image source="{source}"/></imagelayer>'


def unpacked(data):
    """Yields bytes, and all that is nested in them: JSON, XML, base64, zlib and pictures."""
    yield data
    inner = []
    with suppress(ValueError):
        inner += strings_in([json.loads(data)])
    with suppress(ValueError):
        inner += strings_in([json.loads(line) for line in data.splitlines()[1:]])
        inner += strings_in([json.loads(line) for line in data.splitlines()[:1]])
    with suppress(ElementTree.ParseError, ValueError):
        for element in ElementTree.fromstring(data).iter():
            inner += [text.encode() for text in (element.text or "", *element.attrib.values())]
    with suppress(ValueError):
        inner += [b64decode(data, validate=True)] * (len(data) > 20)
    with suppress(zlib.error):
        inner.append(zlib.decompress(data))
    if data.startswith(b"\x89PNG"):
        yield (picture := Image.open(BytesIO(data))).convert("RGBA")
        inner.append(repr(picture.info).encode())
    for part in set(inner) - {data}:
        yield from unpacked(part)


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [text for each in value for text in strings_in(each)]
    return [value.encode()] if isinstance(value, str) else []


def contents(path):
    """Returns the colours of all the pictures in a file, and the private words in the rest."""
    parts = list(unpacked(Path(path).read_bytes()))
    pictures = [part for part in parts if isinstance(part, Image.Image)]
    counts = [each.getcolors(each.width * each.height) for each in pictures]
    colours = {colour[:3] for each in counts for _, colour in each}
    words = (USER, "jo%20doe", "Private", Path.cwd().name, f"{BUILT_IN}/", "../", "..\\")
    texts = [part for part in parts if isinstance(part, bytes) and part.isascii()]
    texts += [part for part in parts if isinstance(part, bytes) and part.startswith(b"\x89PNG")]
    return colours, {word for word in words for text in texts if word.encode() in text}


def assert_clean(path, *travelling):
    colours, private_words = contents(path)
    assert (colours & {OUTSIDE, INSIDE, SPRITE}, private_words) == (set(travelling), set())


def pixels(tiled):
    picture = MapPicture(tiled)
    return np.asarray(Plane(picture.painters).draw(picture.whole_box, 0)).tobytes()


def shown(path):
    return ReplaySession(run_files.read_run(Path(path)))


@pytest.fixture
def pack(write, tmp_path):
    """Writes a pack whose level reaches outside and names paths in every way that a map can."""
    private, pack = tmp_path / USER / "Private", tmp_path / USER / "pack"
    photo = write(private / "photo.png", png(OUTSIDE))
    song = write(private / "tune.ogg", Packs().sounds()["won"].read_bytes())
    sheet = '<tileset tilewidth="16" tileheight="16" tilecount="1"><image source="{}"/></tileset>'
    write(private / "set.tsx", sheet.format("photo.png"))
    stamp = '<tileset firstgid="1" source="set.tsx"/><object gid="1" width="16" height="16"/>'
    write(private / "stamp.tx", f"<template>{stamp}</template>")
    write(pack / "maps/own.png", png(INSIDE))
    write(pack / "data/sprites/gremlin.png", sprite(SPRITE))
    (pack / "maps/linked.png").symlink_to(photo)
    (pack / "maps/folder").symlink_to(private, target_is_directory=True)
    (pack / "data/sprites/nixie.png").symlink_to(write(private / "face.png", sprite(OUTSIDE)))
    write(
        pack / "data/a.yaml",
        f"enemies:\n  gremlin: {{extends: cultist, description: 'Drawn from {photo}'}}\n"
        "  nixie: {extends: cultist}\ncampaigns:\n  own: {stops: [a, a]}\n",
    )
    layers = layer("floor", YARD, ".#") + layer("walls", YARD, "#") + picture_layer("own.png")
    layers += picture_layer("../../Private/photo.png", 'visible="0"')
    for number, source in enumerate((photo, "linked.png", "folder/photo.png"), 1):
        layers += picture_layer(source, f'offsetx="{16 * number}"')
    level = tmx(
        at(2, "gremlin", 6, 3, name=str(photo), notes=rf"C:\Users\{USER}\notes.txt"),
        at(3, "sign", 4, 3, text=f"See {photo} for more"),
        '<object id="4" gid="5000" x="80" y="16" width="16" height="16"/>',
        '<object id="5" template="../../Private/stamp.tx" x="96" y="16"/>',
        at(6, "exit", 6, 1),
        layers=layers,
        tileset=f'{TILESET}<tileset firstgid="5000" source="../../Private/set.tsx"/>',
        music=song,
        title=f"Made in {private}",
        sketch="../../Private/sketch.kra",
    )
    write(LEVEL, level)
    return pack


@pytest.fixture
def go_elsewhere(monkeypatch, tmp_path):
    """Changes to a stranger's home. The files stay, but nothing may lead to them."""
    return lambda: monkeypatch.setenv("RHYTHM_DUNGEON_HOME", str(tmp_path / "stranger"))


def record(*more):
    result = run_command(
        "simulate", *more, "--moves=DU", "--beats=4", "--record=r.json", "--export=e.tmx"
    )
    assert result.code == 0, result.err


def test_the_search_finds_what_a_save_holds(pack):
    run = Run(Library(Packs.including([pack])), RunConfig(campaign="own"))
    run_files.write_run(save := run_files.saves_folder() / "a.json", run.recording())
    colours, private_words = contents(save)
    assert {OUTSIDE, INSIDE} <= colours
    assert {USER, "Private", "../"} <= private_words


@pytest.mark.parametrize("what", [[LEVEL], ["--campaign=own", f"--pack={USER}/pack"]])
def test_a_replay_and_an_exported_floor_hold_no_path_and_no_outside_picture(pack, what):
    record(*what, f"--set=enemies.gremlin.title={pack}")
    assert_clean("r.json", INSIDE, SPRITE)
    assert_clean("e.tmx", INSIDE)


def test_both_show_whole_at_home(pack):
    record(LEVEL)
    original, session = LevelRequest(LEVEL).load(), shown("r.json")
    exported = LevelRequest("e.tmx", (pack,)).load()
    for loaded in (session.loaded, exported):
        assert (pixels(loaded.tiled), loaded.music) == (pixels(original.tiled), original.music)
        assert (loaded.packs.folders[1:], loaded.warnings) == ((pack,), ())
    assert (session.take_notices(), sorted(session.sprites)) == ([], ["gremlin", "nixie"])
    assert run_command("replay", "r.json", "--verify")[::2] == (0, "")


def test_elsewhere_both_play_and_say_what_is_missing(pack, go_elsewhere):
    record(LEVEL)
    go_elsewhere()
    session = shown("r.json")
    assert session.take_notices() == [
        'Replay: the pack "pack" is missing, so its sounds and songs are not heard',
        'Replay: the sprite "nixie" is missing, so a question mark or the game\'s own is drawn',
        'Replay: the pictures "linked.png", "photo.png" are missing, so the map has blanks',
        'Replay: the song "tune.ogg" is missing, so crypt_steps plays instead',
    ]
    assert (session.take_notices(), list(session.sprites)) == ([], ["gremlin"])
    assert bytes(OUTSIDE) not in pixels(session.loaded.tiled)
    assert set(session.loaded.level.terrain.open_tiles) == set(
        LevelRequest(LEVEL).load().level.terrain.open_tiles
    )
    assert run_command("replay", "r.json", "--recorded-data").code == 0
    assert 'the pack "pack" is missing' in run_command("replay", "r.json", "--verify").err
    assert run_command("replay", "r.json", "--verify", "--pack", pack)[::2] == (0, "")
    for command in ("simulate", "check"):
        result = run_command(command, "e.tmx", "--pack", pack)
        assert '"photo.png" are missing' in result.err
        assert 'the song "tune.ogg" is missing' in result.err
    assert "are missing" in run_command("render", "e.tmx", "--tiles-only", "-o", "e.png").err


def test_a_packs_sprite_is_drawn_elsewhere_and_a_missing_one_is_no_cultist(pack, go_elsewhere):
    need("Xvfb")
    from rhythm_dungeon.ui.drawing.sprites import Art

    record(LEVEL)
    go_elsewhere()
    session = shown("r.json")
    art = Art(session.loaded.packs.sprites(), session.sprites)
    gremlin, nixie, cultist = (
        art.portrait(n).image.tobytes() for n in ("gremlin", "nixie", "cultist")
    )
    assert bytes(SPRITE) in gremlin
    assert nixie != cultist


def test_a_stand_in_stays_one_when_it_is_passed_on_again(pack):
    record(LEVEL)
    Path("e.tmx").rename("first.tmx")
    record("first.tmx", "--pack", pack)
    assert_clean("r.json", INSIDE, SPRITE)
    assert_clean("e.tmx", INSIDE)
    assert pixels(read_map(Path("e.tmx"))) == pixels(read_map(Path(LEVEL)))


def test_a_loose_map_takes_along_only_its_own_folder(write):
    write("loose/art/own.png", png(INSIDE))
    write("loose2/photo.png", png(OUTSIDE))
    layers = layer("floor", YARD, ".#") + picture_layer("art/own.png")
    record(write("loose/a.tmx", tmx(layers=layers + picture_layer("../loose2/photo.png"))))
    assert_clean("r.json", INSIDE)
    assert_clean("e.tmx", INSIDE)


def test_a_map_in_the_users_home_folder_does_not_own_the_folders_below(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    boundary = ShareableFolders.of(Packs(), tmp_path / "a.tmx")
    assert [boundary.holds(tmp_path / name) for name in ("a.png", "Pictures/a.png")] == [
        True,
        False,
    ]


def test_an_attempt_with_a_tuning_and_the_players_own_song(pack):
    played, song = (
        Attempt(LevelRequest(LEVEL).load(), recorded=True),
        pack.parent / "Private/tune.ogg",
    )
    played.tune("title", str(song), "gremlin")
    list(played.play_out(lambda _: Command("D"), 2))
    kept = save_attempt_replay(
        recording.level_recording(played, RunConfig(), RunTotals(), song), pytest.fail
    )
    assert_clean(kept, INSIDE, SPRITE)
    assert shown(kept).loaded.music == song


def test_a_plug_ins_fault_names_no_folder_and_its_replay_plays_without_it(
    pack, write, go_elsewhere
):
    write(pack / "plugins/moody.py", FAULTY)
    write(pack / "data/b.yaml", "enemies:\n  gremlin: {actions: {pursue: {when: [moody]}}}\n")
    assert run_command("allow", pack).code == 0
    record(LEVEL)
    assert_clean("r.json", INSIDE, SPRITE)
    [fault] = [
        line
        for frame in run_files.read_run(Path("r.json")).floor_records[0].frames()
        for line in frame.faults
    ]
    assert fault.startswith("moody.py:")
    actors = shown("r.json").loaded.actors
    go_elsewhere()
    assert shown("r.json").loaded.actors == actors


def test_the_example_packs_replay_shows_without_its_plug_ins(write, go_elsewhere):
    example = BUILT_IN / "examples/proving_ground"
    assert run_command("allow", example).code == 0
    record(level := example / "maps/proving_ground.tmx")
    original = LevelRequest(str(level)).load()
    go_elsewhere()
    loaded = shown("r.json").loaded
    assert (loaded.actors, pixels(loaded.tiled)) == (original.actors, pixels(original.tiled))
    assert loaded.library.kinds["warlock"].sprite == "mage"


def as_0_1_0_wrote_it(saved):
    unmarked = (
        re.sub(r' outside\w*="[^"]*"', "", decompress(floor_record.map))
        for floor_record in saved.floor_records
    )
    floor_records = (
        replace(floor_record, map=compress(text))
        for floor_record, text in zip(saved.floor_records, unmarked, strict=True)
    )
    return replace(saved, floor_records=tuple(floor_records))


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("continued", [False, True])
def test_an_abandoned_save_becomes_a_clean_replay(pack, old, continued):
    run = Run(Library(Packs.including([pack])), RunConfig(campaign="own"))
    saved, save = run.recording(), run_files.saves_folder() / "a.json"
    run_files.write_run(save, as_0_1_0_wrote_it(saved) if old else saved)
    if continued:
        resumed = run_files.resume(save, pytest.fail)
        assert resumed.attempt.loaded.music == run.attempt.loaded.music
        run_files.write_run(save, resumed.recording())
    run_files.abandon(save, pytest.fail)
    assert (run_files.saved_runs(), save.exists()) == ([], False)
    assert_clean(run_files.latest_replay(), INSIDE, SPRITE)
    assert pixels(shown(run_files.latest_replay()).loaded.tiled) == pixels(run.attempt.loaded.tiled)


def test_a_damaged_run_is_refused_and_not_passed_on_as_it_is():
    saved = Run(Library(Packs()), RunConfig()).recording()
    with pytest.raises(InputError, match="is damaged"):
        run_files.write_run(
            run_files.replays_folder() / "a.json", replace(saved, state=compress("/jo/a"))
        )
    assert run_files.latest_replay() is None


def test_a_0_1_0_save_keeps_the_games_own_tiles(home, go_elsewhere):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    [save] = run_files.saved_runs()
    before = pixels(shown(save).loaded.tiled)
    run_files.abandon(save, pytest.fail)
    go_elsewhere()
    session = shown(home / "replays" / save.name)
    session.go_to_floor(1)
    session.go_to_floor(0)
    assert (pixels(session.loaded.tiled), session.take_notices()) == (before, [])


def test_a_replay_cannot_lead_to_a_file_by_its_title_its_song_or_a_key(pack, home):
    record(LEVEL)
    stored, photo = run_files.read_run(Path("r.json")), pack.parent / "Private/photo.png"
    (home / "x.path").write_bytes(bytes(photo))
    for song in (str(photo), "local:../x:a.ogg"):
        assert replace(stored.floor_records[0], music=song).song(Packs()) is None
    emptied = re.sub(
        r'(<data encoding="base64">)[^<]*', r"\1=", decompress(stored.floor_records[0].map)
    )
    floor_record = replace(stored.floor_records[0], title=str(photo), map=compress(emptied))
    with pytest.raises(InputError, match="no such file"):
        pixels(floor_record.load_level(stored.recorded_library()).tiled)


@pytest.mark.parametrize("continued", [False, True])
def test_a_strangers_save_leads_to_no_folder_here(pack, go_elsewhere, continued):
    run = Run(Library(Packs.including([pack])), RunConfig(campaign="own"))
    run_files.write_run(theirs := run_files.saves_folder() / "a.json", run.recording())
    go_elsewhere()
    run_files.saves_folder().mkdir(parents=True)
    save = Path(shutil.copy(theirs, run_files.saves_folder()))
    if continued:
        resumed = run_files.resume(save, pytest.fail)
        assert resumed.library.packs == Packs()
        assert pack_names(resumed.pack_folders) == ("pack",)
        run_files.write_run(save, resumed.recording())
    run_files.abandon(save, pytest.fail)
    assert_clean(run_files.latest_replay(), INSIDE)


@pytest.mark.parametrize("folder", ["saves", "replays", "downloads"])
def test_an_unsealed_path_is_followed_only_from_the_home_and_never_to_a_share(home, write, folder):
    file = json.loads(next(OLD_HOME.glob("saves/*.json")).read_text())
    local = [str(home / "mine"), "C:\\mine"]
    file["run"]["packs"] = [*local, "//server/share/a", "\\\\server\\share\\b"]
    stored = run_files.read_run(write(home / folder / "a.json", json.dumps(file)))
    assert stored.bare_paths() == ([] if folder == "downloads" else local)
    assert missing_packs(stored) == ["mine", "mine", "a", "b"]


def test_the_end_of_a_run_cleans_no_map_or_sprite_again(pack, monkeypatch):
    run = Run(Library(Packs.including([pack])), RunConfig(campaign="own"))
    Autosave(run, pytest.fail).close()
    for slow in ("shareable_tmx", "png_of"):
        monkeypatch.setattr(replays, slow, pytest.fail)
    run_files.write_replay("a.json", run.recording())
    assert_clean(run_files.latest_replay(), INSIDE, SPRITE)


def test_a_floors_map_is_written_once_however_often_it_is_saved(monkeypatch):
    run = Run(Library(Packs()), RunConfig())
    first = run.recording()
    monkeypatch.setattr(recording, "tmx_text", None)
    run.attempt.step(None)
    assert run.recording().floor_records[0].map is first.floor_records[0].map


def test_pictures_that_commands_draw_hold_no_notes(pack):
    assert run_command("render", LEVEL, "-o", "a.png").code == 0
    assert run_command("render", LEVEL, "--tiles-only", "-o", "b.png").code == 0
    assert run_command("balance", LEVEL, "--runs=1", "--plot=c.png", "--heat-map=d.png").code == 0
    assert [Image.open(f"{name}.png").info for name in "abcd"] == [{}] * 4


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("/home/jo doe/My Art/a b.png", "a b.png"),
        ("/My Files/jo/a.png", "a.png"),
        ("/Users/jo", "..."),
        (r"C:\Users\jo\a.png", "a.png"),
        ("D:/jo/a.png", "a.png"),
        (r"\\server\jo\a.png", "a.png"),
        ("~/Pictures/a.png", "a.png"),
        ("../../jo/a.png", "a.png"),
        ("art/../../jo/a.png", "a.png"),
        ("file:///home/jo/a.png", "a.png"),
        ("from /home/jo/a.png and /home/jo/b.png", "from a.png and b.png"),
        ("enemies.gremlin.title=/home/jo/a.png", "enemies.gremlin.title=a.png"),
        ('jo/pack/plugins/a.py:3: the plug-in "a" failed', 'a.py:3: the plug-in "a" failed'),
    ],
)
def test_a_path_is_cut_down_to_its_name(text, left):
    assert without_paths(text) == left


@pytest.mark.parametrize(
    "text",
    ["things/key", "left / right / up", "Type /help for yes/no", "https://example.org/a/b", r"\o/"],
)
def test_other_text_with_slashes_is_kept(text):
    assert without_paths(text) == text


def test_a_dark_floors_packed_tiles_are_not_mistaken_for_a_path():
    seen = [[0, 0], [12, 8], "AA+/4AA/v/3+AAP/"]
    assert without_paths(seen[2]) != seen[2]
    cleaned = json_without_paths({"sight": {"seen": seen}, "name": "/home/me/song.ogg"})
    assert cleaned == {"sight": {"seen": seen}, "name": "song.ogg"}
