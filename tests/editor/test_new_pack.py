"""`new pack` writes a pack that plays, with a Tiled project and a palette that match the game."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from rhythm_dungeon.content.floors.transforms import tile_rectangle
from rhythm_dungeon.content.levels.level_lint import unread_settings
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.tiled.model import LayerStyle, MapObject, ObjectLayer
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.picture.level_picture import tiles_picture
from tests.helpers.manual import follow, run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import TILESET, at, tmx
from tools.maps import build_project

NAME = "mon paquet é"
PALETTE = TILESET + '<tileset firstgid="99" source="tiles/palette.tsx"/>'


@pytest.fixture(scope="module")
def original_pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / NAME
    assert run_command("new", "pack", folder).code == 0
    return folder


@pytest.fixture
def pack(original_pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(original_pack, NAME))


def project_in(pack):
    return json.loads(next(pack.glob("*.tiled-project")).read_text())


def types_in(pack):
    return {entry["name"]: entry for entry in project_in(pack)["propertyTypes"]}


def stamps_in(pack):
    tiles = ElementTree.parse(pack / "maps/tiles/palette.tsx").findall("tile")
    return {Path(tile.find("image").get("source")).stem: int(tile.get("id")) for tile in tiles}


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_new_pack_is_clean_and_a_bot_wins_its_level(pack):
    assert run_command("check", pack)[::2] == (0, "")
    last = run_command(
        "simulate", pack / "maps/starter.tmx", "--bot", "careful", "--json"
    ).out.splitlines()[-1]
    assert json.loads(last)["outcome"] == "won"


def test_its_first_yaml_works_once_its_example_is_uncommented(pack):
    path = pack / "data/enemies.yaml"
    path.write_text(path.read_text().replace("#slime", "slime").replace("#  move", "  move"))
    assert LevelRequest(f"{pack}/maps/starter.tmx").library().kinds["slime"].move_per_beats == 3


def test_what_a_plug_in_prints_stays_out_of_the_json(pack, write):
    write(pack / "plugins/chatty.py", "print('hello')")
    assert run_command("allow", pack).code == 0
    for command in (["simulate", "--beats", 2], ["balance", "--runs", 1, "--workers", 1]):
        result = run_command(*command, pack / "maps/starter.tmx", "--json")
        assert [json.loads(line) for line in result.out.splitlines()]
        assert "hello" in result.err


def test_every_class_reaches_the_project_and_the_palette(pack):
    types, stamped = types_in(pack), {name.partition("-")[0] for name in stamps_in(pack)}
    for name, row in CLASSES.items():
        members = {member["name"] for member in types[name]["members"]}
        assert types[name]["color"] == f"#ff{row.colour}"
        assert members >= set(row.links)
        assert bool(members) == bool(row.property_names)
        assert (name in stamped) == bool(row.stamps or name == "enemy")


@pytest.mark.parametrize("name", CLASSES)
def test_every_class_reaches_the_loader_and_the_lint(name):
    row, starter = CLASSES[name], read_map(BUILT_IN / "maps/starter.tmx")
    tile = build_level(starter, library()).level.exits[0]

    def with_object(properties):
        entry = MapObject(999, "", name, tile_rectangle(tile), properties)
        layer = ObjectLayer(("more",), {}, LayerStyle(), (entry,))
        return replace(starter, layers=(*starter.layers, layer))

    objects = MapObjects(with_object(dict.fromkeys((*row.property_names, "dark"), "1")), library())
    assert objects.objects(name)[-1].id == 999
    unread = [
        line.split("warning: ")[1].split()[0] for line in unread_settings(objects, ("music",))
    ]
    assert unread == ["dark"]
    if row.thing_fields:
        kind = {"item": "key", "weapon": "sword", "rack": "sword"}.get(name, "")
        things = build_level(with_object({"kind": kind}), library()).level.things
        assert [(each.role, each.tile) for each in things if each.id == 999] == [(name, tile)]


def test_its_project_has_the_whole_vocabulary(pack):
    types = types_in(pack)
    assert set(CLASSES) <= set(types)
    members = {member["name"]: member for member in types["enemy"]["members"]}
    assert set(EnemyDefinition.model_fields) - set(members) == {"actions", "contact", "during"}
    assert "stand_ground" in types[members["movement"]["propertyType"]]["values"]
    assert types[members["kind"]["propertyType"]]["values"] == ["", *sorted(library().kinds)]
    assert {f"enemy-{kind}" for kind in library().kinds} <= set(stamps_in(pack))


def test_its_defaults_never_override_a_kind_even_when_tiled_writes_them_out(pack, write):
    write(pack / "data/enemies.yaml", "enemies: {slime: {move_per_beats: 7, flies: true}}")
    level = pack / "maps/starter.tmx"
    members = types_in(pack)["enemy"]["members"]
    written = {member["name"]: member["value"] for member in members} | {"kind": "slime"}
    other = write(pack / "maps/b.tmx", tmx(at(3, "enemy", 3, 2, values=written)))
    for path in (level, other):
        loaded = LevelRequest(str(path)).load()
        assert [placement.variant for placement in loaded.level.placements] == [""]
        assert loaded.rules.enemies["slime"].move_per_beats == 7


def test_every_stamp_of_the_palette_is_a_valid_object_on_the_tile_that_it_is_snapped_to(
    pack, write
):
    # An author must add a spawner's arena, which the next test draws.
    unfinished = ("heading_", "spawn", "barrier")
    stamps = {name: n for name, n in stamps_in(pack).items() if not name.startswith(unfinished)}
    rows = ["." * 3 * (max(stamps.values()) + 1)] * 5
    objects = [
        f'<object id="{n + 1}" gid="{99 + n}" x="{48 * n}" y="48"/>' for n in stamps.values()
    ]
    path = write(pack / "maps/all.tmx", tmx(*objects, rows=rows, tileset=PALETTE, start=None))
    loaded = LevelRequest(str(path)).load()
    sizes = {name: kind.size for name, kind in library().kinds.items()}
    assert len(loaded.actors) == len(stamps)
    assert [p.tile for p in loaded.level.placements] == sorted(
        (3 * stamps[f"enemy-{kind}"], 3 - size) for kind, size in sizes.items()
    )
    assert {tile: belt.facing for tile, belt in loaded.level.conveyors.items()} == {
        (3 * stamps[f"conveyor-{way}"], 2): way for way in ("left", "right", "up", "down")
    }


@pytest.mark.parametrize(
    ("stamp", "area_of"),
    [
        ("gate", lambda level: [thing.tile for thing in level.things]),
        ("trigger", lambda level: level.wiring.nodes[2].area),
        ("conveyor-up", lambda level: level.conveyors),
        ("trap-spikes", lambda level: [trap.tile for trap in level.traps]),
        ("spawner-2_slime", lambda level: level.spawners[2].arena),
        ("boundary", lambda level: level.boundaries[2]),
        ("detection_area", lambda level: level.detection_areas[2]),
        ("water", lambda level: level.terrain.areas["water"]),
        ("pit", lambda level: level.terrain.gaps),
    ],
)
def test_a_stretched_stamp_covers_the_tiles_that_tiled_shows_it_on(
    original_pack, write, stamp, area_of
):
    # It is a little off the grid, and Tiled measures a stamp from its bottom left.
    gid = 99 + stamps_in(original_pack)[stamp]
    stretched = f'<object id="2" gid="{gid}" x="46.9" y="65.2" width="50.3" height="31"/>'
    tilesets = PALETTE.replace("tiles/palette", f"{original_pack.as_posix()}/maps/tiles/palette")
    tiled = read_map(write("a.tmx", tmx(stretched, tileset=tilesets)))
    area = area_of(build_level(tiled, library()).level)
    assert sorted(area) == [(x, y) for x in (3, 4, 5) for y in (2, 3)]


def test_a_source_offers_its_targets_as_objects_so_that_tiled_draws_arrows(original_pack):
    types = types_in(original_pack)

    def members(name):
        return {member["name"]: member for member in types[name]["members"]}

    for name, row in CLASSES.items():
        assert (members(name).get("targets", {}).get("type") == "object") == row.sends
        assert set(row.wiring_properties) <= set(members(name))
    assert members("teleporter")["to"]["type"] == "object"
    assert "cleared" in types[members("trigger")["when"]["propertyType"]]["values"]
    assert "up" in types[members("conveyor")["facing"]["propertyType"]]["values"]


def test_a_packs_own_terrain_gets_a_class_and_a_stamp_among_the_ground(pack, write):
    write(pack / "data/terrain.yaml", "terrain: {hedge: {extends: cracked_wall}}")
    assert run_command("new", "project", pack).code == 0
    order = list(stamps_in(pack))
    assert order[order.index("heading_areas") - 1] == "hedge"
    assert "targets" in {member["name"] for member in types_in(pack)["hedge"]["members"]}


def test_renewing_an_older_palette_groups_it_and_changes_no_tile_of_a_map(pack, write):
    palette = pack / "maps/tiles/palette.tsx"
    tree = ElementTree.parse(palette)
    tiles = sorted(tree.findall("tile"), key=lambda tile: int(tile.get("id")))
    tree.getroot()[:] = [tree.find("grid"), *tiles[:60]]
    tree.write(palette)
    before = stamps_in(pack)
    # The map's next tileset begins at the numbers that the new stamps take.
    tilesets = '<tileset firstgid="2" source="tiles/palette.tsx"/>'
    tilesets = TILESET + tilesets.replace('"2"', '"200"') + TILESET.replace('"1"', '"260"')
    rubble = '<object id="2" gid="265" x="48" y="48"/>'
    chest = f'<object id="3" gid="{200 + before["chest"]}" x="64" y="48"/>'
    path = write(pack / "maps/old.tmx", tmx(rubble, chest, tileset=tilesets))
    objects = read_map(path).object_layers[0].objects
    assert run_command("new", "project", pack).code == 0
    after = stamps_in(pack)
    assert read_map(path).object_layers[0].objects == objects
    assert before.items() <= after.items()
    order = list(after)
    assert order[order.index("heading_wiring") + 1] == "lever"


def test_its_commands_work_without_the_game_on_the_path(pack):
    play, check = project_in(pack)["commands"]
    assert (play["shortcut"], play["arguments"].split()[-2:]) == ("F5", ["play", "%mapfile"])
    level = str(pack.absolute() / "maps/starter.tmx")
    line = [
        check["command"],
        *(w.replace("%mapfile", level) for w in shlex.split(check["arguments"])),
    ]
    (pack / "maps/numpy.py").write_text("raise SystemExit(9)")
    result = subprocess.run(
        line, cwd=pack / "maps", env=os.environ | {"PATH": ""}, capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_renewing_it_adds_new_kinds_and_keeps_what_the_author_added(pack, write):
    project, before = project_in(pack), stamps_in(pack)
    project["commands"].append({"name": "Mine"})
    project["propertyTypes"].append({"type": "class", "name": "torch", "members": []})
    enemy = next(entry for entry in project["propertyTypes"] if entry["name"] == "enemy")
    next(member for member in enemy["members"] if member["name"] == "health")["value"] = "9"
    write(pack / f"{NAME}.tiled-project", json.dumps(project))
    assert run_command("new", "enemy", "mite", "--like", "slime", "--pack", pack).code == 0
    assert stamps_in(pack) == before | {"enemy-mite": len(before)}
    assert "mite" in types_in(pack)["kind_choice"]["values"]
    assert run_command("new", "project", pack).code == 0
    assert "torch" in types_in(pack)
    assert [command["name"] for command in project_in(pack)["commands"]][2:] == ["Mine"]
    assert (
        '"health": "9"'
        in LevelRequest(f"{pack}/maps/starter.tmx").load().level.placements[0].variant
    )


def test_a_level_finds_its_packs_music_and_a_named_pack_goes_over_it(pack, write):
    write(pack / "music/mine.ogg", b"")
    write(pack / "data/enemies.yaml", "enemies: {slime: {health: 7, poise: 7}}")
    write("other/data/a.yaml", "enemies: {slime: {health: 8}}")
    write(pack / "maps/deep/a.tmx", tmx(music="mine"))
    loaded = LevelRequest(f"{NAME}\\maps\\deep\\a.tmx", (Path("other"),)).load()
    slime = loaded.rules.enemies["slime"]
    assert (loaded.music.name, slime.health, slime.poise) == ("mine.ogg", 8, 7)


def test_a_pack_is_never_made_over_anything_or_left_half_made(pack, write, tmp_path):
    write("bad.tmx", tmx(tileset='<tileset firstgid="1" source="gone.tsx"/>'))
    before = files_in(tmp_path), sorted(tmp_path.iterdir())
    for arguments in ([pack], ["bad.tmx"], ["bad.tmx/a"], ["b", "--from", "bad.tmx"]):
        result = run_command("new", "pack", *arguments)
        assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert (files_in(tmp_path), sorted(tmp_path.iterdir())) == before


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_an_imported_map_brings_all_that_it_needs_and_gets_a_start(write, tmp_path, suffix):
    for name in ("crypt.tsx", "crypt.png"):
        write(f"old/art/{name}", (BUILT_IN / "maps/tiles" / name).read_bytes())
    write("old/art/e.tx", '<template><object type="golem" width="16" height="16"/></template>')
    write("old/song.ogg", (BUILT_IN / "music/crypt_steps.ogg").read_bytes())
    write("old/song.beats.yaml", "bpm: 99")
    mine = {
        "type": "class",
        "name": "golem",
        "members": [{"name": "health", "type": "int", "value": 9}],
    }
    write("old/p.tiled-project", json.dumps({"propertyTypes": [mine]}))
    golem = '<object id="5" template="../art/e.tx" x="48" y="32"/>'
    tiles = '<tileset firstgid="1" source="../art/crypt.tsx"/>'
    source = write("old/levels/a.tmx", tmx(golem, tileset=tiles, start=None, music="../song.ogg"))
    source = export_map(source, source.with_suffix(suffix)) if suffix == ".tmj" else source
    look, before = tiles_picture(read_map(source)), files_in(tmp_path / "old")
    result = run_command("new", "pack", "mine", "--from", source)
    assert (result.code, "Still to do" in result.out) == (0, False)
    assert files_in(tmp_path / "old") == before
    shutil.rmtree("old")
    loaded = LevelRequest(f"mine/maps/a{suffix}").load()
    assert tiles_picture(loaded.tiled).tobytes() == look.tobytes()
    assert (loaded.level.start, Attempt(loaded).frame.enemies[0].health) == ((4, 2), 9)
    assert loaded.music.with_suffix(".beats.yaml").read_text() == "bpm: 99"
    assert (
        export_map(loaded.tiled.path, tmp_path / "again.tmx").read_text().count("palette.tsx") == 1
    )


def test_the_games_own_project_is_current(tmp_path):
    maps = Path(shutil.copytree(BUILT_IN / "maps", tmp_path / "maps"))
    before = files_in(maps)
    build_project.build(maps)
    assert files_in(maps) == before, "run python -m tools.maps.build_project"


def test_the_terrain_brush_has_a_tile_for_every_corner_and_only_floor_is_open():
    tileset = ElementTree.parse(BUILT_IN / "maps/tiles/crypt.tsx")
    walls = {tile.get("id") for tile in tileset.findall("tile") if tile.get("type") == "wall"}
    corners = {tile.get("tileid"): tile.get("wangid") for tile in tileset.iter("wangtile")}
    assert len(set(corners.values())) == 16
    assert all((id_ in walls) == ("2" in wang_id) for id_, wang_id in corners.items())


def test_the_authors_page(tmp_path):
    follow("authoring.md", tmp_path, adapt=without_a_window)
    assert Image.open(tmp_path / "level.png").width == 1024


def test_the_designers_page(tmp_path):
    results = follow("tuning.md", tmp_path, adapt=without_a_window)
    assert "hurl" in results["library zealot"].out
    assert "move_per_beats" in list(results.values())[-1].out


def without_a_window(arguments):
    return ["simulate", *arguments[1:]] if arguments[0] == "play" else arguments
