"""These tests check how a Tiled map becomes a level, and how its mistakes are reported."""

import base64
import zlib

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from tests.helpers.room import library
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import TILESET, YARD, at, layer, properties, tmx

INSIDE = {(x, y) for x in range(1, 7) for y in range(1, 4)}
FLOOR = layer("floor", YARD, ".#")
SHEET = (BUILT_IN / "maps/tiles/crypt.png").as_posix()


@pytest.fixture
def load(write):
    return lambda text: build_level(read_map(write("a.tmx", text)), library())


@pytest.fixture
def complaint(load):
    def complaint(text):
        with pytest.raises(InputError) as error:
            load(text)
        return str(error.value)

    return complaint


def tileset_with(tile):
    return (
        '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="48" columns="8">'
        f'<image source="{SHEET}" width="128" height="96"/>{tile}</tileset>'
    )


def shape_on_tile(box):
    return f'<tile id="1"><objectgroup><object id="1" {box}/></objectgroup></tile>'


@pytest.mark.parametrize(
    "layers",
    [
        FLOOR + layer("Walls", YARD, "#"),
        FLOOR + layer("collision", YARD, "#", attributes='visible="0"'),
        FLOOR + layer("rock", YARD, "#", properties({"Solid": "true"})),
        FLOOR + f'<group name="Walls">{layer("brick", YARD, "#")}</group>',
        layer("floor", YARD, "."),
    ],
    ids=["named", "hidden", "property", "group", "nothing drawn"],
)
def test_layers_make_tiles_solid(load, layers):
    assert set(load(tmx(layers=layers)).level.terrain.open_tiles) == INSIDE


@pytest.mark.parametrize(
    ("tile", "solid"),
    [
        ('<tile id="1" type="wall"/>', True),
        ('<tile id="1" class="Wall"/>', True),
        (f'<tile id="1">{properties({"solid": "true"})}</tile>', True),
        (shape_on_tile('x="4" y="4" width="8" height="8"'), True),
        (shape_on_tile('x="0" y="0" width="16" height="3"'), False),
    ],
)
def test_tilesets_make_tiles_solid(load, tile, solid):
    rocks = layer("rocks", YARD, "#").replace("1", "2")
    level = load(tmx(layers=FLOOR + rocks, tileset=tileset_with(tile))).level
    assert (set(level.terrain.open_tiles) == INSIDE) == solid


def test_a_layer_that_is_moved_by_whole_tiles_is_solid_where_it_is_seen(load):
    rock = layer(
        "walls", ["#" + "." * 7] + ["." * 8] * 4, "#", attributes='offsetx="50" offsety="25"'
    )
    assert INSIDE - set(
        load(tmx(layers=layer("f", YARD, ".") + rock)).level.terrain.open_tiles
    ) == {(3, 2)}


@pytest.mark.parametrize(
    ("floor", "name", "open_tiles"), [("", "a", 40), (".", "sky", 18), (".", "Floor", 40)]
)
def test_a_picture_is_floor_unless_it_is_a_backdrop(load, floor, name, open_tiles):
    picture = f'<imagelayer name="{name}"><image source="{SHEET}"/></imagelayer>'
    assert (
        len(load(tmx(layers=picture + layer("f", YARD, floor))).level.terrain.open_tiles)
        == open_tiles
    )


def test_an_object_that_is_only_named_player_gives_way_to_one_of_that_class(load):
    assert load(tmx(at(2, "", 3, 3, name="player"))).level.start == (1, 1)


def test_an_area_holds_the_tiles_whose_centres_it_covers(load):
    level = load(
        tmx(
            at(2, "boundary", 1.6, 1.4, size=(2, 1.2)),
            at(3, "boundary", 1, 0, size=(5, 5), shape="<ellipse/>"),
            at(4, "boundary", 1, 1, shape='<polygon points="-8,-8 44,-8 -8,44"/>'),
            at(5, "boundary", 4, 1, size=(2, 1)).replace("<object", '<object rotation="90"'),
        )
    ).level
    assert set(level.boundaries[2]) == {(2, 1), (3, 1), (2, 2), (3, 2)}
    assert len(level.boundaries[3]) == 21
    assert set(level.boundaries[4]) == {(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (1, 3)}
    assert set(level.boundaries[5]) == {(3, 1), (3, 2)}


def test_an_enemy_may_be_named_in_any_of_these_ways(load, write):
    write(
        "e.tx",
        f"<template>{at(0, 'enemy', 0, 0, kind='golem', health=9)}</template>",
    )
    loaded = load(
        tmx(
            at(2, "enemy", 2, 1, kind="Golem"),
            at(3, "GOLEM", 3, 1),
            at(4, "golem", 4, 1, shape="<point/>").replace("type=", "class="),
            at(5, "enemy", 5, 1, name="golem"),
            '<object id="6" type="golem" gid="1" x="96" y="32" width="16" height="16"/>',
            f'<object id="7" template="e.tx" x="32" y="32">{properties({"health": 7})}</object>',
            at(8, "camera", 3, 3, zoom=2),
        )
    )
    bodies = [(b.id, b.traits.kind, b.tile, b.health) for b in Attempt(loaded).frame.enemies]
    assert bodies == [*((n, "golem", (n, 1), 4) for n in range(2, 7)), (7, "golem", (2, 2), 7)]


def test_a_large_body_drawn_to_size_stands_where_it_is_drawn(load):
    loaded = load(tmx(at(2, "giant_slime", 2, 1, size=(2, 2)), at(3, "giant_slime", 5, 2)))
    assert [placement.tile for placement in loaded.level.placements] == [(2, 1), (5, 2)]


def test_names_and_values_ignore_case_spaces_and_hyphens(load):
    values = {
        "Move per Beats": "3.0",
        "MOVEMENT": "Stand-Ground",
        "detectionRadius": " 2.5",
        "idle": "",
    }
    loaded = load(tmx(at(2, "Enemy", 3, 2, kind="big slime", values=values, note="mine")))
    world = Attempt(loaded).world
    settings = world.definition(world.enemies[2])
    assert (settings.move_per_beats, settings.movement, settings.idle) == (
        3,
        "stand_ground",
        "static",
    )
    assert settings.detection_radius == 2.5


def test_waypoints_loop_in_numeric_order(load):
    points = [("10", 2, 3), ("2", 4, 1), ("1", 2, 1), ("9", 4, 3)]
    objects = [
        at(5 + n, "waypoint", x, y, shape="<point/>", name=name)
        for n, (name, x, y) in enumerate(points)
    ]
    (route,) = load(tmx(*objects)).level.routes.values()
    assert route.tiles == ((2, 1), (3, 1), (4, 1), (4, 2), (4, 3), (3, 3), (2, 3), (2, 2))


def test_a_slanting_route_is_filled_in_with_steps(load):
    level = load(tmx(at(2, "route", 2, 1, shape='<polyline points="0,0 64,32"/>'))).level
    assert level.routes[2].tiles == ((2, 1), (3, 1), (3, 2), (4, 2), (5, 2), (5, 3), (6, 3))


@pytest.mark.parametrize("link", ["4", "Far corner"])
def test_a_property_links_an_enemy_to_another_area(load, link):
    objects = at(3, "boundary", 2, 1), at(4, "boundary", 6, 3, name="far_corner")
    (placement,) = load(tmx(at(2, "slime", 2, 1, boundary=link), *objects)).level.placements
    assert placement.links.boundary == 4


def test_the_player_object_sets_the_heros_health(load):
    assert load(tmx(at(9, "player", 2, 2, health=3), start=None)).rules.hero.health == 3


def test_sleep_tiles_follows_wake_tiles(load):
    level = load(tmx(wake_tiles=40)).level
    assert (level.wake_tiles, level.sleep_tiles) == (40, 50)


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        (
            [at(7, "route", 2, 2, shape='<polyline points="0,0 0,32"/>')],
            "object 7 (route, tile 2,2): the route runs through a wall at tile 2,4",
        ),
        (
            [at(7, "slime", 3, 2, idle="waypoint")],
            'object 7 (slime, tile 3,2): idle "waypoint" needs a route, but no route passes '
            "through its tile; draw one, or give it a `route` property",
        ),
        (
            [at(7, "slime", 3, 2, detection="area")],
            'object 7 (slime, tile 3,2): detection "area" needs a detection_area, but it stands in '
            "no detection_area; draw one, or give it a `detection_area` property",
        ),
        (
            [at(7, "slime", 3, 2), at(8, "enemy", 3, 2, kind="golem")],
            "object 8 (golem, tile 3,2): shares tile 3,2 with object 7 (slime)",
        ),
        (
            [at(7, "slime", 1, 1)],
            "object 7 (slime, tile 1,1): shares tile 1,1 with object 1 (player)",
        ),
        (
            [at(7, "slime", 3, 2, move_per_beats=0)],
            'object 7 (slime, tile 3,2): move_per_beats "0" should be at least 1',
        ),
        (
            [at(7, "slime", 3, 2, movement="hunts")],
            'object 7 (slime, tile 3,2): movement "hunts" is unknown; did you mean "hunt"?',
        ),
        (
            [at(7, "slime", 3, 2, move_per_beat=2)],
            'object 7 (slime, tile 3,2): the setting "move_per_beat" is unknown; '
            'did you mean "move_per_beats"?',
        ),
        (
            [at(7, "enemmy", 3, 2)],
            'object 7 (enemmy, tile 3,2): class "enemmy" is unknown; did you mean "enemy"?',
        ),
        (
            [at(7, "enemy", 3, 2, kind="slim")],
            'object 7 (slim, tile 3,2): kind "slim" is unknown; did you mean "slime"?',
        ),
        (
            [at(7, "giant_slime", 6, 2)],
            'object 7 (giant_slime, tile 6,2): stands in a wall (layer "walls") at tile 7,2',
        ),
        ([at(7, "slime", -4, 2)], "object 7 (slime, tile -4,2): stands outside the map"),
        (
            [at(7, "slime", 3, 2, route=9)],
            'object 7 (slime, tile 3,2): there is no route "9"; there are none to choose from',
        ),
        (
            [at(7, "door", 3, 2, key="gold_ky")],
            'object 7 (door, tile 3,2): key "gold_ky" is unknown; did you mean "gold_key"?',
        ),
        ([at(7, "exit", 0, 2)], 'object 7 (exit, tile 0,2): is in a wall (layer "walls")'),
        (
            [
                at(6, "route", 2, 2, shape='<polyline points="0,0 48,0"/>'),
                at(7, "slime", 2, 2, idle="waypoint"),
                at(8, "prop", 4, 2),
            ],
            "object 7 (slime, tile 2,2): its route (object 6) would take it "
            "through a prop at tile 4,2 (object 8)",
        ),
    ],
)
def test_a_mistake_names_its_object_and_tile(complaint, objects, message):
    assert complaint(tmx(*objects)) == f"a.tmx: {message}"


def test_all_of_a_maps_mistakes_come_at_once(complaint):
    text = tmx(
        at(7, "slime", 0, 0), at(8, "slime", 3, 2, health="lots"), start=None, music="crypt_step"
    )
    assert len(complaint(text).splitlines()) == 4


ZEROS = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()
BOMB = f'<data encoding="base64" compression="zlib">{ZEROS}</data>'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a.tmx: is empty"),
        (tmx()[:-40], "is not a whole Tiled map"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not text in UTF-8"),
        ("<tileset/>", "holds a <tileset>, not a Tiled map"),
        (tmx(start=None), "has no start"),
        (
            tmx().replace(TILESET, '<tileset firstgid="1" source="gone.tsx"/>'),
            '"gone.tsx" is missing',
        ),
        (tmx().replace("orthogonal", "isometric"), "is isometric"),
        (tmx().replace('width="8" height="5" tile', 'width="90000" height="90000" tile'), "limit"),
        (tmx().replace('tilewidth="16"', 'tilewidth="0"'), "tilewidth should be a whole number"),
        (tmx().replace('x="16"', 'x="abc"'), "is damaged"),
        (tmx().replace('x="16"', 'x="nan"'), "object 1 lies far outside"),
        (tmx().replace("1,1,1,1,1,1,1,1,\n", "", 1), "fewer tiles"),
        (tmx().replace('"csv">1,', '"csv">999,', 1), "tile number 999"),
        (
            tmx(layers=f'<layer name="f">{BOMB}</layer>'),
            "more tiles",
        ),
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "XML entities"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "",
)
def test_a_broken_map_gets_one_line(complaint, text, cause):
    message = complaint(text)
    assert message.startswith("a.tmx")
    assert cause in message
    assert "\n" not in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_is_read_however_an_editor_saved_it(load, encoding):
    text = ("\n" + tmx(title="Crypte dorée")).replace("\n", "\r\n")
    assert load(text.encode(encoding)).level.title == "Crypte dorée"


@pytest.mark.parametrize("name", Packs().levels())
def test_tiled_opens_our_maps_and_saves_the_same_level(name, tmp_path):
    original = Packs().level(name)
    saved = export_map(original, tmp_path / "saved.tmx")
    ours, tileds = (build_level(read_map(path), library()).level for path in (original, saved))
    assert (ours.placements, ours.things, ours.routes) == (
        tileds.placements,
        tileds.things,
        tileds.routes,
    )
    assert list(ours.terrain.open_tiles) == list(tileds.terrain.open_tiles)


def test_plain_shapes_on_a_collision_layer_and_wall_lines_are_solid(load):
    shapes = f'<objectgroup name="Collision">{at(5, "", 3, 1, size=(2, 1))}</objectgroup>'
    fence = at(6, "wall", 2, 3, shape='<polyline points="0,0 32,0"/>')
    level = load(tmx(fence, layers=layer("floor", YARD, ".") + shapes)).level
    assert INSIDE - set(level.terrain.open_tiles) == {(3, 1), (4, 1), (2, 3), (3, 3), (4, 3)}


@pytest.mark.parametrize(
    ("name", "meant"), [("Idle Type", "idle"), ("detection_range", "detection_radius")]
)
def test_another_games_name_for_a_setting_is_not_passed_over(complaint, name, meant):
    assert f'did you mean "{meant}"?' in complaint(tmx(at(7, "slime", 3, 2, values={name: "2"})))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (at(7, "spawner", 2, 1, size=(3, 3), waves="2 solder"), 'did you mean "soldier"?'),
        (at(7, "spawner", 2, 1, size=(3, 3), waves="slime*5000"), "limit of 100"),
        (at(7, "spawner", 2, 1, size=(3, 3)), "needs waves"),
        (at(7, "spawner", 2, 1, waves="slime"), "draw it over the whole arena"),
        (at(7, "barrier", 2, 1), "has no spawner"),
        (at(7, "rack", 2, 1, kind="sord"), 'did you mean "sword"?'),
    ],
    ids=["kind", "count", "no waves", "no arena", "barrier", "rack"],
)
def test_a_mistake_in_an_arena_names_its_object(complaint, entry, cause):
    message = complaint(tmx(entry))
    assert message.startswith("a.tmx: object 7 (")
    assert cause in message
