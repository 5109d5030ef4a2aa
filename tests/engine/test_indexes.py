"""The indexes and caches that keep a beat fast agree with a plain search."""

import random
from itertools import product

import numpy as np
import pytest

from rhythm_dungeon.engine.basics.region import Region, SpatialHash
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.definitions.terrain import Terrain, TerrainDefinition
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.movement.hunting import ChaseField
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.game.bots import Script
from tests.helpers.referee_geometry import around
from tests.helpers.room import BLIND, Room, area, enemy, thing


def cave(seed, width, height, walls):
    return Region(np.random.default_rng(seed).random((height, width)) > walls, (-7, 3))


def plain_steps(region, goals):
    tiles = set(region)
    steps, queue = dict.fromkeys(goals, 0), list(goals)
    for tile in queue:
        for beside in tiles.intersection(around(tile)).difference(steps):
            steps[beside] = steps[tile] + 1
            queue.append(beside)
    return steps


@pytest.mark.parametrize("seed", range(6))
def test_a_search_that_outgrows_its_window_or_meets_a_pocket_is_still_exact(seed):
    draw, region = (
        random.Random(seed),
        cave(seed, *[(200, 24), (24, 200), (80, 80)][seed % 3], 0.33),
    )
    tiles = list(region)
    goals = [tile for tile in draw.sample(tiles, 9) if len(plain_steps(region, [tile])) > 200][:1]
    expected = plain_steps(region, goals)
    assert max(expected.values()) > 64
    asked = draw.sample(tiles, 200)
    field = DistanceField(region, goals)
    assert [field.steps(tile) for tile in asked] == [expected.get(tile) for tile in asked]
    for some in (asked[:3], [tile for tile in asked if expected.get(tile, 99) > 40][:5]):
        reached = sorted(expected[tile] for tile in some if tile in expected)
        assert [steps for steps, _ in DistanceField(region, goals).nearest(some, 9)] == reached


def test_a_search_for_one_who_is_walled_in_does_not_flood_the_floor():
    floor = Region(np.ones((400, 400), bool)) - Region.of(around((205, 200)))
    for ask in (
        lambda field: field.steps((205, 200)),
        lambda field: field.nearest([(205, 200)], 1),
    ):
        field = DistanceField(floor, [(200, 200)])
        assert not ask(field)
        assert len(field.within(0)) < 1000


@pytest.mark.parametrize("seed", range(4))
def test_a_ground_that_shares_the_floors_search_finds_the_steps_of_its_own(seed):
    floor = cave(seed, 16, 16, 0.15)
    ground = floor & cave(seed + 9, 16, 16, 0.15)
    goals = random.Random(seed).sample(list(floor), 2)
    sharing, own = ChaseField(ground, goals, ChaseField(floor, goals)), DistanceField(ground, goals)
    assert [sharing.downhill(tile) for tile in floor] == [own.downhill(tile) for tile in floor]


@pytest.mark.parametrize("tiles", [0, 3, 9, 5000])
def test_blocks_find_all_that_is_near_in_the_same_order_however_far_they_look(tiles):
    blocks, places = SpatialHash(4), list(product(range(-20, 20, 3), repeat=2))
    for number, place in enumerate(places):
        blocks.add(place, number, place)
    found = list(blocks.near((1, -2), tiles))
    assert found == sorted(found, key=lambda place: (place[1] // 4, place[0] // 4, place))
    gaps = {(x, y): max(abs(x - 1), abs(y + 2)) for x, y in places}
    assert all(place in found for place in places if gaps[place] <= tiles)
    assert all(gaps[place] < tiles + 4 for place in found)


def test_a_long_detection_area_wakes_its_sleeper_from_the_far_end():
    sleeper = enemy(detection="area", **BLIND)
    room = Room("@" + "." * 99 + "a", area("detection_area", 1, 0, 100, 1), a=sleeper)
    assert len(room.frame.asleep) == 1
    room.play("R")
    assert room.beats_of("alert") == [1]


def test_a_restored_world_goes_on_alike_in_whatever_order_its_enemies_fell_asleep():
    caller = enemy(detection_radius=2, alert_tiles=40, movement="static")
    rows = ["c" + "." * 19 + "@...", "." * 21 + "aaa"]
    room = Room("\n".join(rows), a=enemy(**BLIND), c=caller, properties={"wake_tiles": 4})
    for command in Script("L" * 18).commands:
        twin = restore(snapshot(room.attempt.world), room.loaded.level, room.loaded.rules)
        advance(twin, command)
        assert FrameBuilder(twin).frame() == room.step(command)
    assert [body.id for body in room.frames[-2].asleep] == room.ids["a"]
    assert room.beats_of("alert", "a") == [18] * 3


def test_every_tile_of_a_wide_door_opens_and_things_keep_their_order():
    room = Room("@..\n..p", area("door", 1, 0, 1, 2), p=thing("prop"), properties={"dark": True})
    before = [(each.id, each.tile) for each in room.frame.things]
    room.play("RDR")
    assert [(each.id, each.tile) for each in room.frame.things] == before
    assert (room.player.tile, (2, 0) in room.frame.sight.visible) == ((1, 1), True)


def test_each_region_of_the_terrain_follows_from_the_table():
    glass = TerrainDefinition(where="in glass", walkable=False, flyable=False, stops_shots=True)
    fog = TerrainDefinition(where="in fog", stops_sight=True)
    kinds = {**Room("@").attempt.world.rules.terrain, "glass": glass, "fog": fog}
    columns = {"wall": [0], "pit": [0, 1, 2], "high_ground": [2, 3], "glass": [4], "fog": [5]}
    terrain = Terrain(
        kinds, {kind: Region(np.isin([range(7)], xs)) for kind, xs in columns.items()}
    )

    def xs(region):
        return [x for x, _ in region]

    assert xs(terrain.walkable) == [3, 5, 6]
    assert xs(terrain.flyable) == xs(terrain.open_tiles) == [1, 2, 3, 5, 6]
    assert xs(terrain.transparent) == [1, 2, 3, 4, 6]
    assert xs(terrain.open_to_shots) == [1, 2, 3, 5, 6]
    assert (xs(terrain.raised), xs(terrain.gaps), xs(terrain.plain_floor)) == ([2, 3], [1, 2], [6])
    faults = [terrain.fault((x, 0)) for x in (0, 1, 3, 4, 7)]
    assert faults == ["in a wall", "over a pit", None, "in glass", "outside the map"]
    assert terrain.fault((1, 0), flies=True) is None
    assert xs(terrain.walled_in(Region.of([(2, 0), (6, 0)])).open_tiles) == [2, 6]


@pytest.mark.parametrize(("picture", "shared"), [("@.#.", True), ("@._.", False)])
def test_flyers_share_the_walkers_floor_unless_there_is_a_pit(picture, shared):
    world = Room(picture).attempt.world
    assert (world.floor() is world.floor(flies=True)) == shared
