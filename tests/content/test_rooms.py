"""These tests check what an author's room becomes, and what they are told about a bad one."""

from dataclasses import replace
from pathlib import Path

import pytest

from rhythm_dungeon.content.floors.assembly import floor_draft, floor_map, room_cache_of, room_map
from rhythm_dungeon.content.floors.autotile import autotile_floor
from rhythm_dungeon.content.floors.campaigns import campaign_floors
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.floors.floor_plan import plan_floor
from rhythm_dungeon.content.floors.furnishing import furnish
from rhythm_dungeon.content.floors.passages import lay_out
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import SIDE_ROOMS, flood_fill
from rhythm_dungeon.content.floors.shapes import SHAPE_RULES
from rhythm_dungeon.content.floors.transforms import ORIENTATIONS, Transform
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import Direction, ahead, footprint
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import follow, run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import at, layer, tmx
from tools.maps import sweep_floors

HALL = ["###########", *["#.........#"] * 6, "#......####", "###########"]
POINT = "<point/>"


@pytest.fixture
def room(write):
    def room(*objects, rows=HALL, **values):
        path = write("maps/rooms/mine.tmx", tmx(*objects, rows=rows, start=None, **values))
        return read_room(path, library())

    return room


def load_copies(room, *transforms, zone="crypt", seed=0):
    draft, rng = FloorDraft(), RngStream(Rng(seed, 0), "test")
    placed_rooms = [draft.add_room(room, transform) for transform in transforms]
    draft.add(placed_rooms[0], "player", placed_rooms[0].free_tiles[-1])
    furnish(draft, library(), library().zones[zone], frozenset(), "", rng)
    return build_level(
        autotile_floor(draft, room_cache_of(library()).tiles(zone), Path("a"), {}, rng), library()
    )


def definition(loaded, placed):
    return loaded.rules.enemies[definition_name(placed.kind, placed.variant)]


def link_tiles(loaded, placed):
    """Returns the tiles of an enemy's body, and of all that it is linked to."""
    level, links = loaded.level, placed.links
    return [
        footprint(placed.tile, definition(loaded, placed).size),
        level.routes[links.route].tiles if links.route else (),
        level.boundaries.get(links.boundary, ()),
        level.detection_areas.get(links.detection_area, ()),
    ]


def test_each_copy_of_a_room_keeps_its_own_links_however_it_is_turned(room):
    mine = room(
        at(2, "route", 1, 1, shape='<polyline points="0,0 64,32"/>'),
        at(3, "cultist", 2, 1, idle="waypoint", facing="left"),
        *(at(4 + n, "waypoint", 6 + n, 1 + n % 2, shape=POINT, name=str(3 - n)) for n in range(3)),
        at(7, "cultist", 1, 6, idle="waypoint", route="5", facing="up"),
        at(8, "boundary", 1, 4, size=(4, 3), shape="<ellipse/>", name="pen"),
        at(9, "detection_area", 5, 4, shape='<polygon points="0.5,0.5 60,-3 -3,50"/>'),
        at(10, "giant_slime", 8, 4, boundary="pen", detection_area="9", facing="down"),
        at(11, "player", 5, 7),
    )
    original = build_level(read_map(mine.path), library())
    transforms = [
        replace(transform, shift=(30 * n + 15, 15)) for n, transform in enumerate(ORIENTATIONS)
    ]
    copies = load_copies(mine, *transforms)
    placements = iter(copies.level.placements)
    for transform in transforms:
        for theirs in original.level.placements:
            ours = next(placements)
            expected = [
                [transform.tile(tile) for tile in tiles] for tiles in link_tiles(original, theirs)
            ]
            assert list(link_tiles(copies, ours)[1]) == expected[1]
            assert list(map(set, link_tiles(copies, ours))) == list(map(set, expected))
            facing = definition(original, theirs).facing
            assert definition(copies, ours).facing is transform.direction(facing)


def test_a_barrier_stays_with_the_spawner_that_it_names(room):
    mine = room(
        at(2, "spawner", 1, 1, size=(3, 3), name="far", waves="2 small; slime"),
        at(3, "spawner", 6, 1, size=(3, 3), waves="any"),
        at(4, "barrier", 9, 1, spawner="Far"),
    )
    level = load_copies(mine, Transform(), Transform(shift=(20, 0))).level
    owners = [level.spawners[thing.spawner] for thing in level.things if thing.spawner]
    assert [spawner.centre for spawner in owners] == [(2, 2), (22, 2)]
    assert all([len(wave) for wave in spawner.waves] == [2, 1] for spawner in owners)


@pytest.mark.parametrize("transform", ORIENTATIONS)
def test_each_copy_of_a_room_has_its_own_wiring(room, transform):
    mine = room(
        at(2, "lever", 2, 2, targets="Bars"),
        at(3, "gate", 4, 1, size=(2, 1), name="bars"),
        at(4, "plate", 6, 3, targets=3, targets_2=5, for_beats=3),
        at(5, "enemy", 8, 4, hidden="true"),
    )
    copies = [replace(transform, shift=(x, 40)) for x in (40, 80)]
    level = load_copies(mine, *copies).level
    links = {(source.tile, frozenset(target.area)) for source, target in level.wiring.links()}
    gate, lurker = [(4, 1), (5, 1)], [(8, 4)]
    assert links == {
        (each.tile(source), frozenset(map(each.tile, target)))
        for each in copies
        for source, target in (((2, 2), gate), ((6, 3), gate), ((6, 3), lurker))
    }
    assert [each.tile for each in level.hidden] == [each.tile((8, 4)) for each in copies]
    for each in copies:
        (named,) = level.wiring.named("bars", near=each.tile((9, 6)))
        assert set(named.area) == set(map(each.tile, gate))


@pytest.mark.parametrize("transform", ORIENTATIONS)
def test_terrain_and_secrets_turn_with_their_room(room, transform):
    rows = ["###########", "#ww....##.#", "#w.....##.#", *["#......####"] * 3, "###########"]
    image = f'<image source="{(BUILT_IN / "maps/tiles/crypt.png").as_posix()}"/>'
    tiles = f'{image}<tile id="1" type="water"/>'
    tileset = f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{tiles}</tileset>'
    head, data = layer("pool", rows, "w").split("<data")
    layers = layer("floor", rows, ".w") + layer("walls", rows, "#")
    mine = room(
        at(2, "cracked_wall", 7, 1, size=(2, 1)),
        at(3, "rhythm_floor", 4, 4, size=(2, 1), rhythm="x..", offset_beats=1),
        rows=rows,
        layers=f"{layers}{head}<data{data.replace('1', '2')}",
        tileset=tileset,
    )
    turned = replace(transform, shift=(40, 40))
    level = load_copies(mine, turned).level
    for name, tiles in (("water", [(1, 1), (2, 1), (1, 2)]), ("cracked_wall", [(7, 1), (8, 1)])):
        assert set(level.terrain.areas[name]) == set(map(turned.tile, tiles))
    changing = level.changing_terrain
    assert [set(each) for each in changing.secrets] == [{turned.tile((9, 1)), turned.tile((9, 2))}]
    assert changing.area_at[turned.tile((5, 4))].rhythm.next_beat(0) == 1


@pytest.mark.parametrize("transform", ORIENTATIONS)
def test_belts_and_teleporters_turn_with_their_room(room, transform):
    mine = room(
        at(2, "conveyor", 2, 2, size=(3, 1)),
        at(3, "teleporter", 6, 3, to="landing"),
        at(4, "marker", 8, 4, name="landing"),
        at(5, "teleporter", 2, 4, name="pair", to="pair"),
        at(6, "teleporter", 4, 4, name="pair", to="pair"),
    )
    copies = [replace(transform, shift=(x, 40)) for x in (40, 80)]
    level = load_copies(mine, *copies).level
    assert {(tile, ahead(tile, belt.facing)) for tile, belt in level.conveyors.items()} == {
        (each.tile((x, 2)), each.tile((x + 1, 2))) for each in copies for x in (2, 3, 4)
    }
    assert {(tile, pad.to) for tile, pad in level.teleporters.items()} == {
        (each.tile(start), each.tile(end))
        for each in copies
        for start, end in (((6, 3), (8, 4)), ((2, 4), (4, 4)), ((4, 4), (2, 4)))
    }


def test_a_room_whose_own_classes_now_have_a_meaning_still_plays(write):
    objects = at(2, "trigger", 2, 2, when="dusk"), at(3, "chest", 4, 4, targets="quest 3")
    path = write("old/maps/rooms/mine.tmx", tmx(*objects, rows=HALL, start=None))
    own = Library(Packs.including([path.parents[2]]))
    (mine,) = (each for each in room_cache_of(own).rooms if each.path.stem == "mine")
    assert [entry.class_name for entry in mine.objects] == ["chest"]
    assert 'when "dusk"' in run_command("check", path).err
    played = run_command("simulate", "--floor", 1, "--pack", path.parents[2], "--beats", 1)
    [warning] = played.err.splitlines()
    assert "mine.tmx: warning: runs use this room without its wiring" in warning
    assert 'object 2 (trigger, tile 2,2): when "dusk"' in warning


def test_an_unwired_ambush_does_not_wait_for_an_enemy_that_only_its_wiring_led_to(write):
    rows = ["###########", *["#.......#.#"] * 5, "###########"]
    objects = (
        at(2, "spawner", 1, 1, (9, 5), waves="slime", waits_for_placed="true"),
        at(3, "teleporter", 2, 2, to="nowhere"),
        at(4, "skeleton", 9, 3),
    )
    path = write("old/maps/rooms/mine.tmx", tmx(*objects, rows=rows, start=None))
    own = Library(Packs.including([path.parents[2]]))
    (mine,) = (each for each in room_cache_of(own).rooms if each.path.stem == "mine")
    (spawner,) = (entry for entry in mine.objects if entry.class_name == "spawner")
    assert "waits_for_placed" not in spawner.properties
    assert len(room_cache_of(own).warnings()) == 1


def test_an_open_enemy_suits_its_place(room):
    mine = room(
        at(2, "pit", 1, 1, size=(2, 2)),
        at(3, "enemy", 1, 1),
        at(4, "route", 4, 1, shape='<polyline points="0,0 48,0"/>'),
        at(5, "enemy", 4, 1, role="turret"),
        at(6, "cultist", 5, 4, role="Ranged"),
    )
    for seed in range(4):
        loaded = load_copies(mine, Transform(), zone="grotto", seed=seed)
        flyer, walker, _ = (definition(loaded, placed) for placed in loaded.level.placements)
        assert flyer.flies
        assert (walker.idle, walker.movement == "static") == ("waypoint", False)
        assert loaded.level.placements[2].kind in ("spider", "archer", "popup_shooter", "sporecap")
    assert [placed.id for placed in load_copies(mine, Transform()).level.placements] == [5, 6]


def test_nothing_rooted_stands_in_the_mouth_of_a_passage(room):
    rows = ["########", "####...#", "#......#", "####...#", "########"]
    mine = room(*(at(x, "enemy", x, 2, role="turret") for x in (4, 6)), rows=rows)
    loaded = load_copies(mine, Transform(), zone="forge")
    rooted = [definition(loaded, placed).movement == "static" for placed in loaded.level.placements]
    assert rooted == [False, True]


def test_doorways_avoid_what_is_in_the_way_and_what_is_locked_away(room):
    rows = ["#########", "#.#.....#", "#.......#", "#.#.....#", "#########"]
    mine = room(at(2, "door", 2, 2, locked="true"), at(3, "prop", 5, 1), rows=rows)
    assert set(mine.doorways) == {Direction.RIGHT, Direction.UP, Direction.DOWN}
    assert set(mine.doorways[Direction.UP]) == {(3, 1), (4, 1), (6, 1)}
    assert room(at(2, "doorway", 4, 1), rows=rows).doorways == {Direction.UP: ((4, 1),)}


@pytest.mark.parametrize(
    ("objects", "values", "cause"),
    [
        ([], {"rows": ["###"] * 3}, "has no floor"),
        ([], {"rows": ["#" * 70, f"#{'.' * 68}#"]}, "limit of 64 tiles across"),
        ([], {"rows": ["####", "#..#", "####"]}, "at least 4 tiles of clear floor"),
        ([], {"role": "valt"}, 'did you mean "vault"?'),
        ([], {"zones": "crypt, forj"}, 'did you mean "forge"?'),
        ([], {"weight": "often"}, "should be a whole number"),
        ([at(2, "spawner", 1, 1, size=(3, 3))], {"role": "ambush"}, "covers all of its floor"),
        ([], {"role": "exit"}, "needs an object of class `exit`"),
        ([at(2, "player", 4, 4), at(3, "slime", 2, 2)], {"role": "start"}, "must be safe"),
        ([at(2, "door", 2, 2, key="Gold Key")], {}, "kept for the way to the stairs"),
        ([at(2, "doorway", 4, 4)], {}, "object 2 (doorway, tile 4,4): should be on clear floor"),
        ([at(2, "enemy", 4, 4, role="rangd")], {}, 'did you mean "ranged"?'),
        ([at(2, "enemy", 4, 4, kind="slim")], {}, "object 2 (slim, tile 4,4): kind"),
        ([at(2, "slime", 9, 7)], {}, "object 2 (slime, tile 9,7): is in a wall"),
        ([at(2, "slime", 4, 4, idle="waypoint")], {}, "needs a route"),
        ([at(2, "spawner", 1, 1, size=(9, 7), waves="101 slime")], {}, "the limit of 100"),
        ([at(2, "spawner", 1, 1, size=(9, 7), waves="2 smal")], {}, '"smal" in waves'),
        (
            [at(2, "player", 1, 1), at(3, "exit", 2, 1), at(4, "enemy", 5, 4, role="boss")],
            {"role": "arena"},
            "open before the boss is dead",
        ),
    ],
)
def test_a_bad_room_is_named_with_its_fault(room, objects, values, cause):
    with pytest.raises(InputError, match=r"mine\.tmx: ") as error:
        room_cache_of(library()).check_room(room(*objects, **values))
    assert cause in str(error.value)


def test_a_room_alone_is_a_level_in_its_own_tiles(room):
    mine = room(at(7, "enemy", 3, 4), at(8, "trap", 5, 5), zones="forge")
    level = build_level(room_map(mine.path, library()), library()).level
    assert [(placed.id, placed.tile) for placed in level.placements] == [(7, (3, 4))]
    assert [(trap.kind, trap.tile) for trap in level.traps] == [("flames", (5, 5))]


def test_a_plain_map_in_a_pack_turns_up_in_runs(write, tmp_path):
    stairs, lock = at(2, "exit", 2, 2), at(4, "chest", 9, 1, locked="true")
    path = write("maps/rooms/deep/mine.tmx", tmx(stairs, at(3, "dummy", 4, 4), lock, rows=HALL))
    packed = Library(Packs.including([tmp_path]))
    spec = campaign_floors(packed, "descent")[0]

    def has_it(seed):
        return any(
            w.room.path == path for w in floor_draft(packed, spec, seed, frozenset()).placed_rooms
        )

    seed = next(filter(has_it, range(100)))
    loaded = build_level(floor_map(packed, spec, seed, frozenset()), packed, strictly=True)
    assert "dummy" in [placed.kind for placed in loaded.level.placements]
    assert len(loaded.level.exits) == 1
    assert sweep_floors.faults(loaded) == []


def test_the_manuals_zone_and_campaign_pass_check(tmp_path):
    assert "no problems" in follow("rooms.md", tmp_path, "Zones and campaigns")["check my_pack"].out


def test_check_judges_rooms_zones_and_campaigns_as_such(write, tmp_path):
    write("maps/rooms/good.tmx", tmx(at(2, "enemy", 3, 2), start=None))
    write("maps/rooms/bad.tmx", tmx(role="shop"))
    write("data/a.yaml", "campaigns: {mine: {stops: [cript]}}\nzones: {forge: {tileset: forj}}")
    result = run_command("check", tmp_path)
    assert result.code == 2
    assert "bad.tmx: its role is shop" in result.err
    cause = '"cript" is no zone and no level; did you mean "crypt"?'
    assert f'a.yaml:1: campaign "mine": {cause}' in result.err
    assert 'zone "forge": tileset "forj" is unknown' in result.err
    assert "good.tmx" not in result.err


@pytest.mark.parametrize(
    ("size", "doorways"),
    [(64, []), (9, [(5, 1), (5, 9)]), (9, [(5, 1), (9, 5)]), (9, [(1, 5)])],
    ids=["huge", "through", "corner", "dead end"],
)
def test_any_room_is_joined_in_every_shape(write, tmp_path, size, doorways):
    rows = ["#" * (size + 2), *[f"#{'.' * size}#"] * size, "#" * (size + 2)]
    marks = (at(2 + n, "doorway", *tile) for n, tile in enumerate(doorways))
    path = write("mine.tmx", tmx(*marks, rows=rows, start=None, weight="1000000"))
    mine, cache = read_room(path, library()), room_cache_of(library())
    for shape, rules in SHAPE_RULES.items():
        rooms, rng = [mine, *cache.rooms_of("crypt", shape)], RngStream(Rng(0, 0), shape)
        plan = plan_floor(rooms, "crypt", rules, 3, SIDE_ROOMS[:3], False, rng)
        lay_out(draft := FloorDraft(), plan, rules, rng)
        (placed,) = (each for each in draft.placed_rooms if each.room is mine)
        assert len(draft.placed_rooms) >= 9
        assert len(flood_fill(draft.floor[0], Region.of(draft.floor))) == len(set(draft.floor))
        assert not doorways or set(placed.entrances) <= set(map(placed.transform.tile, doorways))


def test_check_does_not_say_that_a_doorway_does_nothing(write):
    objects = at(2, "doorway", 3, 1), at(3, "catapult", 3, 2)
    result = run_command("check", write("pack/maps/rooms/a.tmx", tmx(*objects)))
    assert 'does nothing with the class "catapult"\n' in result.out + result.err
