"""These tests judge generated floors. tools/maps/sweep_floors.py does the same over thousands."""

from dataclasses import replace
from zlib import crc32

import pytest

from rhythm_dungeon.content.floors.assembly import floor_draft, floor_map, room_cache_of
from rhythm_dungeon.content.floors.campaigns import campaign_floors, floor_specs
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.floors.floor_plan import plan_floor
from rhythm_dungeon.content.floors.furnishing import remaining_prisoners, wares_of
from rhythm_dungeon.content.floors.passages import lay_out
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import RoomRole, flood_fill, setting
from rhythm_dungeon.content.floors.shapes import SHAPE_RULES, Shape
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import neighbours, steps_to
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from tests.helpers.room import library
from tests.helpers.tiled_cli import export_map
from tests.helpers.tmx import at, tmx
from tools.maps import sweep_floors
from tools.maps.floor_reach import FloorReach

NOBODY = frozenset()
ZONES = ("crypt", "grotto", "ballroom", "forge")


def descent_specs():
    return campaign_floors(library(), "descent")


def first_floor(zone):
    return next(floor_specs(library(), zone))


def load_floor(spec, seed):
    return build_level(floor_map(library(), spec, seed, NOBODY), library(), strictly=True)


def settings(draft, class_name, name):
    return [setting(entry, name) for entry in draft.objects if entry.class_name == class_name]


def test_the_descent_has_four_zones_of_three_floors_and_a_boss():
    assert [(s.zone, s.boss) for s in descent_specs()] == [
        (zone, floor == 4) for zone in ZONES for floor in (1, 2, 3, 4)
    ]
    assert descent_specs()[1].title == "The Crypt 2"


@pytest.mark.parametrize("number", range(16))
def test_every_floor_of_the_descent_is_sound(number):
    spec = descent_specs()[number]
    built, zone = load_floor(spec, seed=number), library().zones[spec.zone]
    kinds = {placed.kind for placed in (*built.level.placements, *built.level.hidden)}
    assert sweep_floors.faults(built) == []
    assert [*sweep_floors.lacking(built, spec, zone), *sweep_floors.plain_shop(built)] == []
    assert (built.level.dark, built.level.grows) == (not spec.boss, True)
    assert built.music.stem == (zone.boss_music if spec.boss else zone.music)
    assert {trap.kind for trap in built.level.traps} <= {zone.hazard}
    if spec.boss:
        assert kinds == {zone.boss}
    else:
        draft = floor_draft(library(), spec, number, NOBODY)
        named = [
            setting(entry, "kind")
            for placed in draft.placed_rooms
            for entry in placed.room.objects
            if entry.class_name == "enemy" and setting(entry, "kind")
        ]
        wanted = zone.enemies + zone.more_enemies * (spec.floor - 1)
        assert kinds <= {*zone.mix, *named}
        # Rooms keep the enemies whose kinds they name, even beyond the zone's number.
        assert wanted <= sweep_floors.enemies_of(built) <= wanted + max(0, len(named) - wanted // 3)


@pytest.mark.parametrize(
    ("objects", "judge", "fault"),
    [
        ([at(3, "item", 8, 1, kind="key")], sweep_floors.cut_off, "out of reach"),
        ([at(3, "block", 3, 1)], sweep_floors.barred, "may not reach the stairs"),
        ([at(3, "shop", 3, 1)], sweep_floors.plain_shop, "no ware that costs hearts"),
        (
            [at(3, "teleporter", 1, 2, to="4"), at(4, "teleporter", 8, 1)],
            sweep_floors.locked_in,
            "shut in at (8, 1)",
        ),
        (
            [at(3, "lever", 1, 2, targets="4", for_beats="8"), at(4, "gate", 4, 1)],
            sweep_floors.locked_in,
            "shut in at (5, 1)",
        ),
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


def main_way(draft):
    roles = (RoomRole.ORDINARY, RoomRole.AMBUSH)
    return [placed for placed in draft.placed_rooms if placed.room.role in roles]


def with_changes(*changes):
    return Library(Packs(), changes)


def test_floors_are_the_same_on_every_platform(write, tmp_path):
    rows = ["#########", *["#.......#"] * 5, "#########"]
    needs = {
        "ordinary": [],
        "ambush": [at(2, "spawner", 1, 1, size=(7, 5))],
        "start": [at(2, "player", 1, 3)],
        "exit": [at(2, "exit", 4, 3)],
    }
    rooms = [
        read_room(write(f"{role}.tmx", tmx(*objects, rows=rows, start=None, role=role)), library())
        for role, objects in needs.items()
    ]
    floors = []
    for seed, rules in enumerate(SHAPE_RULES.values()):
        draft, rng = FloorDraft(), RngStream(Rng(seed, 1), "plan")
        lay_out(draft, plan_floor(rooms, "test", rules, 3, (), True, rng), rules, rng)
        floors.append(draft.floor)
    assert crc32(repr(floors).encode()) == 3100566151


@pytest.mark.parametrize("zone", ZONES)
def test_the_main_way_is_a_loop_whose_gate_opens_when_the_ambush_is_cleared(zone):
    for seed in range(3):
        level = load_floor(first_floor(zone), seed).level
        (ambush,) = (node for node in level.wiring.of("spawner") if node.targets)
        gate = level.wiring.nodes[ambush.targets[0]]
        barriers = [thing.tile for thing in level.things if thing.role is Role.BARRIER]
        assert gate.class_name == "gate"
        assert set(neighbours(gate.tile)) & FloorReach(level).on_foot(shut=barriers).keys()


@pytest.mark.parametrize("rooms", [7, 30])
def test_a_zone_sets_the_length_of_the_main_way(rooms):
    longer = with_changes(f"zones.crypt.rooms={rooms}")
    spec = first_floor("crypt")
    assert len(main_way(floor_draft(longer, spec, 0, NOBODY))) == rooms - 2
    assert sweep_floors.faults(build_level(floor_map(longer, spec, 0, NOBODY), longer)) == []


def test_each_zone_is_built_of_rooms_of_its_own_shape():
    assert {library().zones[zone].shape for zone in ZONES} == set(Shape)
    for zone in ZONES:
        for placed in floor_draft(library(), first_floor(zone), 0, NOBODY).placed_rooms:
            assert library().zones[zone].shape in (placed.room.shapes or Shape)


def test_halls_open_into_each_other_and_salons_mirror_each_other():
    first, second, *_ = main_way(floor_draft(library(), first_floor("crypt"), 0, NOBODY))
    arch = [t for t in first.entrances if any(steps_to(t, 1, e) == 2 for e in second.entrances)]
    assert len(arch) == 3
    for seed in range(8):
        rooms = main_way(floor_draft(library(), first_floor("ballroom"), seed, NOBODY))
        boxes = Region.of(t for r in rooms for t in Region(r.box.mask | True, r.box.corner)).mask
        assert (boxes == boxes[::-1]).all() or (boxes == boxes[:, ::-1]).all()


def test_caves_are_worn_beyond_their_rooms_but_never_round_an_ambush():
    worn = []
    for seed in range(3):
        *ordinary, ambush = main_way(floor_draft(library(), first_floor("grotto"), seed, NOBODY))
        worn.append(sum(len(placed.floor) - len(placed.room.floor) for placed in ordinary))
        assert len(ambush.floor) == len(ambush.room.floor)
    assert sum(worn) / len(worn) > 10


@pytest.mark.parametrize("stairs", [2, 3])
def test_a_floor_or_an_arena_has_as_many_stairs_as_its_spec_asks_for(stairs):
    for spec in descent_specs()[2:4]:
        built = load_floor(replace(spec, stairs=stairs), 0)
        assert len(built.level.exits) == stairs
        assert sweep_floors.faults(built) == []


@pytest.mark.parametrize("zone", ZONES)
def test_laid_traps_leave_a_way_round_and_a_bargain_is_offered_at_the_start(zone):
    draft = floor_draft(library(), first_floor(zone), 1, NOBODY)
    for placed in main_way(draft):
        if not any(entry.class_name == "trap" for entry in placed.room.objects):
            traps = {t for e in placed.objects_of_class("trap") for t in e.shape.area(placed.box)}
            clear = flood_fill(placed.entrances[0], Region.of(placed.main_area - traps))
            assert traps or placed.objects_of_class("rhythm_floor", "conveyor", "ice")
            assert all(entrance in clear for entrance in placed.entrances)
    (alcove,) = (placed for placed in draft.placed_rooms if placed.room.is_alcove)
    assert len(alcove.entrances) == 3
    level = load_floor(first_floor(zone), 1).level
    start_room = FloorReach(level).on_foot(t.tile for t in level.things if t.role is Role.DOOR)
    assert [t.tile in start_room for t in level.things if t.role is Role.SHRINE] == [True]


def test_a_floor_without_lamps_has_no_light():
    spec, unlit = first_floor("crypt"), with_changes("zones.crypt.lamps=false")
    assert load_floor(spec, 0).level.lights
    assert not build_level(floor_map(unlit, spec, 0, NOBODY), unlit).level.lights


def wares_on_sale(spec, seed, unlocked=NOBODY):
    loaded = build_level(floor_map(library(), spec, seed, unlocked), library())
    return [thing for thing in Attempt(loaded).frame.things if thing.role is Role.SHOP]


def test_each_floor_has_a_shop_with_cheap_food_and_nothing_that_is_locked_away():
    wares = wares_of(library().own_rules)
    for seed, spec in enumerate(descent_specs()):
        draft, zone = floor_draft(library(), spec, seed, NOBODY), library().zones[spec.zone]
        on_sale = wares_on_sale(spec, seed)
        hidden = [wares[name] for name in settings(draft, "chest", "item") if name]
        assert len(on_sale) == (0 if spec.boss else 5)
        assert spec.boss or any(
            wares[ware.item].heals and ware.price <= zone.food_price
            for ware in on_sale
            if ware.item in library().own_rules.items
        )
        found = [wares[ware.item] for ware in on_sale] + [
            ware for ware in hidden if not getattr(ware, "draws", None)
        ]
        assert all(0 < ware.tier <= zone.tier and not ware.unlocked_by for ware in found)


def test_a_zone_may_have_its_shop_on_one_floor():
    thrifty = with_changes("zones.crypt.shop_floor=2")
    drafts = [floor_draft(thrifty, spec, 0, NOBODY) for spec in descent_specs()[:3]]
    assert [bool(settings(draft, "shop", "kind")) for draft in drafts] == [False, True, False]


def test_a_rescue_empties_a_cell_and_unlocks_wares():
    wares, everyone = (
        wares_of(library().own_rules),
        remaining_prisoners(library().own_rules, NOBODY),
    )
    spec = descent_specs()[5]
    waiting = remaining_prisoners(library().own_rules, NOBODY, spec.zone)[0]
    rescued = frozenset(everyone) - {waiting}
    drafts = [floor_draft(library(), spec, seed, rescued) for seed in range(12)]
    sold = {wares[w.item].unlocked_by for n in range(12) for w in wares_on_sale(spec, n, rescued)}
    assert {name for d in drafts for name in settings(d, "door", "prisoner")} == {"", waiting}
    assert sold - {""}
    assert waiting not in sold


def test_every_room_of_ours_passes_and_there_are_enough():
    catalogue = room_cache_of(library())
    for room in catalogue.rooms:
        # The catalogue would quietly drop a faulty room's newer classes, so it is read again.
        assert catalogue.check_room(read_room(room.path, library())) == []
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


def test_only_the_bosses_death_opens_the_way_to_the_stairs():
    built = load_floor(descent_specs()[3], 0)
    (boss,), (gate,) = built.level.hidden, built.level.wiring.of("gate")
    assert gate.sources == (boss.id,)
    assert list(sweep_floors.stranded(built)) == list(sweep_floors.run_past(built)) == []


def test_an_arenas_song_repeats_its_plan_and_its_boss_leaves_the_prize():
    built = load_floor(descent_specs()[3], 0)
    lap = [(24, "chorus"), (40, "break"), (48, "verse")]
    laps = [(48 * number + beat, kind) for number in range(9) for beat, kind in lap]
    assert list(built.song_form.changes(0, 9 * 48)) == laps
    (boss,) = built.level.hidden
    assert built.rules.enemies[f"{boss.kind}({boss.variant})"].drops == "relic_choice"


@pytest.mark.parametrize("plan", ["verse", "bridge 4", "verse 0", "verse 100, chorus 100"])
def test_a_faulty_song_plan_is_refused(plan):
    with pytest.raises(InputError, match=r"boss_song_plan .*(as in verse 6|limit of 128 bars)"):
        library(f"zones.crypt.boss_song_plan={plan}")
