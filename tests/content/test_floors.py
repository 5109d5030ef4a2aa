"""These tests judge generated floors. tools/maps/sweep_floors.py does the same over thousands."""

from dataclasses import replace
from zlib import crc32

import pytest

from rhythm_dungeon.content.floors.assembly import floor_draft, floor_map, room_cache_of
from rhythm_dungeon.content.floors.campaigns import campaign_floors
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.furnishing import remaining_prisoners, wares_of
from rhythm_dungeon.content.floors.layout import RngStream, generate_plan
from rhythm_dungeon.content.floors.rooms import SIDE_ROOMS, RoomRole, setting
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.errors import InputError
from tests.helpers.room import library
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import at, tmx
from tools.maps import sweep_floors

NOBODY = frozenset()


def descent_specs():
    return campaign_floors(library(), "descent")


def load_floor(spec, seed):
    return build_level(floor_map(library(), spec, seed, NOBODY), library(), strictly=True)


def settings(draft, class_name, name):
    return [setting(entry, name) for entry in draft.objects if entry.class_name == class_name]


def test_the_descent_is_three_zones_of_three_floors_and_a_boss():
    assert [(s.zone, s.boss) for s in descent_specs()] == [
        (zone, floor == 4) for zone in ("crypt", "grotto", "forge") for floor in (1, 2, 3, 4)
    ]
    assert descent_specs()[1].title == "The Crypt 2"


@pytest.mark.parametrize("number", range(12))
def test_every_floor_of_the_descent_is_sound(number):
    spec = descent_specs()[number]
    built, zone = load_floor(spec, seed=number), library().zones[spec.zone]
    kinds = {placed.kind for placed in built.level.placements}
    assert sweep_floors.faults(built) == []
    assert (built.level.dark, built.level.grows) == (not spec.boss, True)
    assert built.music.stem == (zone.boss_music if spec.boss else zone.music)
    assert {trap.kind for trap in built.level.traps} <= {zone.hazard}
    if spec.boss:
        assert kinds == {zone.boss}
    else:
        assert kinds <= set(zone.mix)
        assert sweep_floors.enemies_of(built) == zone.enemies + zone.more_enemies * (spec.floor - 1)


@pytest.mark.parametrize(
    ("objects", "judge", "fault"),
    [
        ([at(3, "item", 8, 1, kind="key")], sweep_floors.cut_off, "out of reach"),
        ([], sweep_floors.run_past, "without a fight"),
        ([at(3, "cultist", 3, 1)], sweep_floors.unsafe, "not shut off"),
        ([at(3, "cultist", 3, 1)], sweep_floors.hurt_by_some_moves, "can lead to harm"),
        (
            [
                at(3, "item", 2, 1, kind="key"),
                at(4, "door", 4, 1, locked="true"),
                at(5, "chest", 1, 2, locked="true"),
            ],
            sweep_floors.stranded,
            "opening [5] leaves the player stuck",
        ),
    ],
)
def test_each_judge_finds_its_fault(write, objects, judge, fault):
    rows = ["##########", "#......#.#", "#.########", "##########"]
    path = write("a.tmx", tmx(at(2, "exit", 6, 1), *objects, rows=rows))
    assert fault in "\n".join(judge(build_level(read_map(path), library())))


def test_a_seed_gives_one_floor_and_other_seeds_others():
    def floor(seed):
        tiled = floor_map(library(), descent_specs()[0], seed, NOBODY)
        return tiled.object_layers[0].objects, [layer.cells.tolist() for layer in tiled.tile_layers]

    assert floor(7) == floor(7) != floor(8)


def test_plans_are_the_same_on_every_platform():
    zone = ZoneDefinition.model_construct(mix={})
    plans = [generate_plan(zone, SIDE_ROOMS, RngStream(Rng(seed, 1), "plan")) for seed in range(20)]
    text = repr(
        [([(cell, str(p)) for cell, p in plan.cells.items()], plan.links) for plan in plans]
    )
    assert crc32(text.encode()) == 436807333


@pytest.mark.parametrize("max_rooms", [7, 8, 30])
def test_a_plan_has_its_rooms_a_loop_and_an_ambush_away_from_the_start(max_rooms):
    zone = ZoneDefinition.model_construct(mix={}, rooms=max_rooms)
    for seed in range(30):
        plan = generate_plan(zone, SIDE_ROOMS[: seed % 4], RngStream(Rng(seed, 1), "plan"))
        joined = [{plan.cells[cell] for cell in link} for link in plan.links]
        assert max(6, max_rooms - 2) <= len(plan.cells) <= max_rooms
        assert len(plan.links) >= len(plan.cells)
        assert {RoomRole.START, RoomRole.AMBUSH} not in joined
        assert (RoomRole.SHOP in plan.cells.values()) == (seed % 4 > 0)


def test_each_zone_has_one_shop_with_cheap_food_and_nothing_that_is_locked_away():
    wares = wares_of(library().own_rules)
    for seed, spec in enumerate(descent_specs() * 3):
        draft, zone = floor_draft(library(), spec, seed, NOBODY), library().zones[spec.zone]
        on_sale = [wares[name] for name in settings(draft, "shop", "kind")]
        hidden = [wares[name] for name in settings(draft, "chest", "item") if name]
        assert len(on_sale) in ((3, 4) if spec.floor == zone.shop_floor else (0,))
        for food, price in zip(on_sale[:1], settings(draft, "shop", "price"), strict=False):
            assert food.heals
            assert int(price or food.price) <= zone.food_price
        assert all(0 < ware.tier <= zone.tier and not ware.unlocked_by for ware in on_sale + hidden)


def test_a_rescue_empties_a_cell_and_unlocks_wares():
    wares, everyone = (
        wares_of(library().own_rules),
        remaining_prisoners(library().own_rules, NOBODY),
    )
    drafts = [
        floor_draft(library(), descent_specs()[5], n, frozenset(everyone[1:])) for n in range(25)
    ]
    sold = {wares[name].unlocked_by for draft in drafts for name in settings(draft, "shop", "kind")}
    assert {name for d in drafts for name in settings(d, "door", "prisoner")} == {"", everyone[0]}
    assert sold - {""}
    assert everyone[0] not in sold


def test_every_room_of_ours_passes_and_there_are_enough():
    catalogue = room_cache_of(library())
    for room in catalogue.rooms:
        catalogue.check_room(room)
    assert sum(room.role is RoomRole.ORDINARY for room in catalogue.rooms) >= 24
    assert not [name for name in Packs().levels() if name.startswith("rooms/")]


def test_tiled_opens_a_room_and_saves_the_same_objects(tmp_path):
    original = Packs().rooms()["rooms/figure_of_eight"]
    ours, tileds = (
        [[replace(e, tile=None) for e in layer.objects] for layer in read_map(path).object_layers]
        for path in (original, export_map(original, tmp_path / "saved.tmx"))
    )
    assert [[(e.id, e.class_name, e.shape) for e in layer] for layer in ours] == [
        [(e.id, e.class_name, e.shape) for e in layer] for layer in tileds
    ]


def test_a_campaign_mixes_zones_and_levels():
    override = "campaigns.descent.stops=[First Steps, forge, forge]"
    mixed = Library(Packs(), [override, "zones.forge.floors=1"])
    first, *rest = campaign_floors(mixed, "Descent")
    assert (first.title, first.zone, first.boss) == ("First Steps", "", False)
    assert floor_map(mixed, first, 0, NOBODY).path == Packs().level("first_steps")
    assert [spec.boss for spec in rest] == [False, True, False, True]
    assert len(set(rest)) == 4
    with pytest.raises(InputError, match='did you mean "descent"'):
        campaign_floors(mixed, "decent")


def test_a_zone_is_blamed_for_its_own_music():
    broken = Library(Packs(), ["zones.crypt.music=crypt_step"])
    with pytest.raises(InputError, match=r'zone "crypt": music .* did you mean "crypt_steps"'):
        floor_map(broken, descent_specs()[0], 0, NOBODY)


def test_the_boss_has_the_only_key_to_the_stairs():
    built = load_floor(descent_specs()[3], 0)
    (boss,) = built.level.placements
    assert [thing.key for thing in built.level.things if thing.key] == ["gold_key"]
    assert not [t for t in built.level.things if t.role is Role.ITEM and t.item == "gold_key"]
    assert boss.variant
    assert list(sweep_floors.stranded(built)) == list(sweep_floors.run_past(built)) == []
