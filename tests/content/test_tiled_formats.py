"""One level, saved in every form that Tiled has, is one game."""

import base64
import gzip
import json
import re
import shutil
import zlib

import numpy as np
import pytest
import zstandard

from rhythm_dungeon.content.packs import BUILT_IN
from tests.helpers.manual import run_command
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import properties

ROWS = [
    "############",
    "#..........#",
    "#...##.....#",
    "#..........#",
    "#..........#",
    "#..........#",
    "############",
]
GIDS = np.array([[1 + (c == "#") for c in row] for row in ROWS], "<u4")
WALL = '<tile id="1" type="wall"/>'
SLOW = {"kind": "cultist", "move_per_beats": 2, "idle": "waypoint", "detection_radius": 1.5}
PLAIN_ENEMY = (
    f'<object id="2" type="enemy" x="112" y="16" width="16" height="16">{properties(SLOW)}</object>'
)
ROUTE = (
    '<object id="3" type="route" x="120" y="24"><polygon points="0,0 48,0 48,32 0,32"/></object>'
)
BOUNDARY = '<object id="4" type="boundary" x="112" y="64" width="64" height="32"/>'
ROAMER = properties({"idle": "boundary", "detection_radius": 0})
OTHERS = (
    '<object id="1" type="player" x="24" y="24"><point/></object>'
    f'<object id="5" type="slime" x="144" y="64" width="16" height="16">{ROAMER}</object>'
)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def sheet(tiles=WALL, more=""):
    return (
        f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" {more}>'
        f'<image source="crypt.png"/>{tiles}</tileset>'
    )


def csv(gids):
    return ",\n".join(",".join(map(str, row)) for row in gids)


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](gids.tobytes())).decode()


def level(data=None, tileset=None, enemy=PLAIN_ENEMY, boundary=BOUNDARY, wrap="{}", more=""):
    data = data or f'<data encoding="csv">{csv(GIDS)}</data>'
    objects = f'<objectgroup name="o">{OTHERS}{enemy}{ROUTE}{boundary}</objectgroup>'
    layers = wrap.format(f'<layer name="t" width="12" height="7">{data}</layer>{objects}')
    return (
        f'<map width="12" height="7" tilewidth="16" tileheight="16" {more} orientation="orthogonal"'
        f">{tileset or sheet()}{layers}</map>"
    )


def chunks(encode, left=0, top=0):
    return "".join(
        f'<chunk x="{left + x}" y="{top}" width="4" height="7">{encode(GIDS[:, x : x + 4])}</chunk>'
        for x in (8, 0, 4)
    )


def stamped(place, inside="", alignment="unspecified"):
    tile = f'<tile id="2" type="enemy">{properties(SLOW | {"move_per_beats": 5})}</tile>'
    return level(
        tileset=sheet(WALL + tile, f'objectalignment="{alignment}"'),
        enemy=f'<object id="2" {place}>{properties({"Move per Beats": 2})}{inside}</object>',
    )


def bare_enemy(attributes='type="enemy"', inside=""):
    return f'<object id="2" {attributes} x="112" y="16" width="16" height="16">{inside}</object>'


def project(*types, **more):
    return json.dumps({"propertyTypes": types, **more})


def members(values):
    return [{"name": name, "type": "string", "value": value} for name, value in values.items()]


FORMS = {
    "xml tiles": level("<data>" + "".join(f'<tile gid="{g}"/>' for g in GIDS.flat) + "</data>"),
    **{
        f"base64 {c}": level(f'<data encoding="base64" compression="{c}">{packed(GIDS, c)}</data>')
        for c in PACKERS
    },
    "flipped": level(f'<data encoding="csv">{csv(GIDS | 0xF000_0000)}</data>'),
    "infinite": level(f'<data encoding="csv">{chunks(csv)}</data>', more='infinite="1"'),
    "infinite zstd": level(
        f'<data encoding="base64" compression="zstd">{chunks(lambda g: packed(g, "zstd"))}</data>',
        more='infinite="1"',
    ),
    "class": level().replace(" type=", " class="),
    "groups": level(
        wrap='<group name="a" offsetx="40.5" opacity="0.5"><imagelayer name="none"/>'
        '<group name="b" offsetx="-40.5" tintcolor="#80ff0000" visible="0">{}</group></group>'
    ),
    "animated": level(
        tileset=sheet(
            WALL + '<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>'
        )
    ),
    "collection": level(
        tileset='<tileset firstgid="1" name="c" tilewidth="16" tileheight="16" columns="0">'
        '<tile id="0" width="16" height="16"><image source="crypt.png"/></tile>'
        '<tile id="1" class="wall"><image source="crypt.png"/></tile></tileset>'
    ),
    "collision shape": level(
        tileset=sheet(
            '<tile id="1"><objectgroup><object x="2" y="2" width="12" height="12"><ellipse/>'
            "</object></objectgroup></tile>"
        )
    ),
    "external": {
        "a.tmx": level(tileset='<tileset firstgid="1" source="Jeux d\'été\\T.tsx"/>'),
        "jeux d'e\u0301te\u0301/t.tsx": sheet().replace("crypt.png", "..\\crypt.png"),
    },
    "1.0 tileset": {
        "a.tmx": level(tileset='<tileset firstgid="1" source="t.json"/>'),
        "t.json": json.dumps(
            {"tilewidth": 16, "tileheight": 16, "image": "crypt.png", "tiles": {}}
            | {"tileproperties": {"1": {"solid": True}}}
        ),
    },
    "tile object": stamped('gid="3" x="112" y="32"'),
    "flipped object": stamped(f'gid="{3 | 1 << 31}" x="112" y="32" width="16" height="16"'),
    "aligned": stamped('gid="3" x="128" y="16"', alignment="topright"),
    "rotated": stamped('gid="3" x="112" y="16" rotation="90"'),
    "rotated area": level(
        boundary='<object id="4" type="boundary" x="176" y="64" width="32" height="64" '
        'rotation="90"/>'
    ),
    "capsule": level(boundary=BOUNDARY.replace("/>", "><capsule/></object>")),
    "polygon area": level(
        boundary=BOUNDARY.replace("/>", '><polygon points="0,0 64,0 64,32 0,32"/></object>')
    ),
    "typed properties": level(
        enemy=bare_enemy(
            inside='<properties><property name="kind">cultist</property>'
            '<property name="move_per_beats" type="int" value="2"/>'
            '<property name="idle" value="waypoint" propertytype="Idle"/>'
            '<property name="detection_radius" type="float" value="1.5"/>'
            '<property name="route" type="object" value="3"/>'
            '<property name="flies" type="bool" value="false"/>'
            '<property name="accepts" type="list"><item value="bubble"/></property>'
            '<property name="type" type="color" value="#ff00ff00"/>'
            '<property name="script" type="file" value="gone.lua"/>'
            '<property name="mine" type="class" propertytype="Mine"><properties>'
            '<property name="health" value="99"/></properties></property></properties>'
        )
    ),
    "template": {
        "a.tmx": level(enemy=bare_enemy('template="e.tx"', properties({"move_per_beats": 2}))),
        "e.tx": f"<template>{PLAIN_ENEMY}</template>".replace('value="2"', 'value="9"'),
    },
    "JSON tile template": {
        "a.tmx": level(enemy='<object id="2" template="e.tj" x="112" y="32"/>'),
        "e.tj": json.dumps(
            {"type": "template", "tileset": {"firstgid": 1, "source": "e.tsx"}}
            | {"object": {"gid": 1, "width": 16, "height": 16, "type": ""}}
        ),
        "e.tsx": sheet(f'<tile id="0" type="enemy">{properties(SLOW)}</tile>'),
    },
    "project": {
        "a.tmx": level(enemy=bare_enemy()),
        "../p.tiled-project": project(
            {"type": "enum", "name": "Idle", "values": ["static", "waypoint"]},
            {
                "type": "class",
                "name": "enemy",
                "members": [
                    *members(SLOW | {"health": ""}),
                    {"name": "idle", "type": "int", "propertyType": "Idle", "value": 1},
                ],
            },
        ),
    },
    "object types": {
        "a.tmx": level(enemy=bare_enemy()),
        "p.tiled-project": project(objectTypesFile="types.xml"),
        "types.xml": '<objecttypes><objecttype name="enemy">'
        + "".join(f'<property name="{k}" default="{v}"/>' for k, v in SLOW.items())
        + "</objecttype></objecttypes>",
    },
}
RESAVED = ("base64 zstd", "infinite", "groups", "collision shape", "tile object", "template")


@pytest.fixture
def save(write):
    def save(files):
        write("in/crypt.png", (BUILT_IN / "maps/tiles/crypt.png").read_bytes())
        files = {"a.tmx": files} if isinstance(files, str) else files
        return next(iter([write(f"in/{name}", text) for name, text in files.items()]))

    return save


def game(path):
    result = run_command("simulate", path, "--json", "--moves", "DDRRRRRR", "--beats", 24)
    assert (result.code, result.err) == (0, "")
    return result.out


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    shutil.copy(BUILT_IN / "maps/tiles/crypt.png", folder)
    (folder / "a.tmx").write_text(level())
    return game(folder / "a.tmx")


def test_the_plain_level_depends_on_its_walls_route_area_and_properties(expected):
    frames = [json.loads(line) for line in expected.splitlines()]
    patrol, roam = zip(*([tuple(e["tile"]) for e in f["enemies"]] for f in frames), strict=True)
    assert patrol[:8] == ((7, 1), (7, 1), (8, 1), (8, 1), (9, 1), (9, 1), (10, 1), (10, 1))
    assert len(set(roam)) > 2
    assert all(7 <= x <= 10 and 4 <= y <= 5 for x, y in roam)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_game(expected, save, form):
    assert game(save(FORMS[form])) == expected


@pytest.mark.parametrize("form", RESAVED)
def test_so_is_the_json_that_tiled_makes_of_it(expected, save, form):
    source = save(FORMS[form])
    assert game(export_map(source, source.with_suffix(".tmj"))) == expected


def test_an_infinite_map_keeps_tileds_negative_coordinates(save):
    def story(text, left, top):
        fighter = text.replace('value="1.5"', 'value="9"').replace("cultist", "soldier")
        frames = [json.loads(line) for line in game(save(fighter)).splitlines()]
        bodies = [
            body for f in frames for body in (f["player"], *f["enemies"]) if body.get("id") != 5
        ]
        places = [*(body["tile"] for body in bodies), *(m for f in frames for m in f["marks"])]
        return [(x - left, y - top) for x, y in places], frames[-1]["player"]["health"]

    moved = re.sub(
        r'(<object [^>]*?)x="(\d+)" y="(\d+)"',
        lambda m: f'{m[1]}x="{int(m[2]) - 37 * 16}" y="{int(m[3]) - 3 * 16}"',
        level(f'<data encoding="csv">{chunks(csv, -37, -3)}</data>', more='infinite="1"'),
    )
    assert story(moved, -37, -3) == story(level(), 0, 0)
    assert story(level(), 0, 0)[1] < 6


def test_tiles_of_32_pixels_with_collision_shapes_play_the_same(expected, save):
    box = '<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>'
    text = level(tileset=sheet(box)).replace('width="12" height="7"', "SIZE")
    doubled = re.sub(
        r'\b(x|y|(?:tile)?width|(?:tile)?height|points)="([^"]*)"',
        lambda m: f'{m[1]}="' + re.sub(r"\d+", lambda n: str(2 * int(n[0])), m[2]) + '"',
        text,
    )
    assert game(save(doubled.replace("SIZE", 'width="12" height="7"'))) == expected
