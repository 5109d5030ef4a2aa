"""A map's wiring is read from Tiled's files, survives being stored, and never stops an old map."""

import random
from pathlib import Path

import pytest

from rhythm_dungeon.content.floors.assembly import room_map
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.migration import migrate_floor
from rhythm_dungeon.content.levels.object_classes import CLASSES, FIRST_CLASSES
from rhythm_dungeon.content.levels.object_settings import WiringSettings
from rhythm_dungeon.content.privacy import ShareableFolders
from rhythm_dungeon.content.tiled.export import exported_tmx
from rhythm_dungeon.content.tiled.reader import read_map, read_map_text
from rhythm_dungeon.content.tiled.writer import tmx_text
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.frame_codec import encode_frames
from tests.helpers.room import library
from tests.helpers.tmx import at, tmx

NEWER = [name for name in CLASSES if name not in FIRST_CLASSES]
GATES = at(3, "gate", 4, 1, name="West Gate"), at(4, "gate", 5, 1, name="west_gate")
ROUTE = at(20, "route", 1, 3, shape='<polyline points="0,0 80,0"/>')


@pytest.fixture
def tiled(write):
    return lambda *objects: read_map(write("mine.tmx", tmx(*objects)))


def links(loaded):
    return sorted((source.id, target.id) for source, target in loaded.level.wiring.links())


@pytest.mark.parametrize(
    "written",
    [
        '<property name="targets" value="west gate"/>',
        '<property name="Targets" value=" 3 ,4, "/>',
        '<property name="targets" type="object" value="3"/>'
        '<property name="targets_2" type="object" value="4"/>'
        '<property name="targets_3" type="object" value="0"/>',
        '<property name="targets" type="list"><item type="object" value="3"/>'
        '<item type="object" value="4"/></property>',
    ],
    ids=["a shared name", "ids", "references", "a list"],
)
def test_targets_are_read_however_they_are_written_and_survive_being_stored(tiled, written):
    mine = tiled(at(2, "lever", 2, 1, shape=f"<properties>{written}</properties>"), *GATES)
    for each in (mine, read_map_text(tmx_text(mine), Path("stored.tmx"))):
        assert links(build_level(each, library())) == [(2, 3), (2, 4)]


def test_an_exported_floor_keeps_the_wiring_of_its_rooms(write):
    objects = at(2, "lever", 2, 2, targets="box"), at(3, "chest", 5, 2, name="box", locked="true")
    path = write("maps/rooms/mine.tmx", tmx(*objects, start=None))
    floor = build_level(room_map(path, library()), library())
    text = exported_tmx(floor.tiled, ShareableFolders.of(floor.packs), floor.music)
    exported = build_level(read_map(write("out.tmx", text)), library())
    assert links(exported) == links(floor) == [(2, 3)]
    assert [each.id for each in exported.level.wiring.named("box", near=floor.level.start)] == [3]


def test_a_saved_attempt_goes_on_with_its_signals_in_flight(tiled):
    lever = at(2, "lever", 2, 1, targets="west gate", delay_beats=3, for_beats=4)
    loaded = build_level(tiled(lever, *GATES), library())
    first, second = Attempt(loaded, recorded=True), Attempt(loaded, recorded=True)
    for command in Script("R.").commands:
        first.step(command)
    second.resume(snapshot(first.world), list(first.commands), encode_frames(first.frames))
    assert second.frames == first.frames
    frames = [(first.step(None), second.step(None)) for _ in range(8)]
    assert all(ours == theirs for ours, theirs in frames)
    assert [f.beat for f, _ in frames if any(e.moment == "gate" for e in f.events)] == [4, 8]


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (at(5, "plate", 2, 2, targets="wets gate"), 'names no object or layer; did you mean "'),
        (at(5, "plate", 2, 2, targets=99), "its target, object 99, is not in the map"),
        (at(5, "plate", 2, 2, targets=1), "does nothing on a signal"),
        (at(5, "seat", 2, 2, targets=3), "has targets, but only these can signal"),
        (at(5, "door", 2, 2, name="x", for_beats="soon"), 'for_beats "soon" should be a whole'),
        (at(5, "trigger", 2, 2, when="dusk"), 'when "dusk"'),
        (at(5, "slime", 2, 2, hidden="true"), "is hidden, but nothing has it among its targets"),
        (at(5, "plate", 0, 0), "is in a wall"),
        (at(5, "gate", 1, 1), "shares tile 1,1 with object 5 (gate)"),
        (at(5, "levers", 2, 2), 'did you mean "lever"?'),
    ],
)
def test_a_fault_in_the_wiring_fails_the_check_but_the_rest_plays(tiled, faulty, cause):
    mine = tiled(at(2, "lever", 2, 1, targets=3), *GATES, faulty)
    with pytest.raises(InputError) as caught:
        build_level(mine, library(), strictly=True)
    assert cause in str(caught.value)
    loaded = build_level(mine, library())
    assert links(loaded) == [(2, 3)]
    assert [warning for warning in loaded.warnings if cause in warning]


def own_objects(seed):
    """Returns objects such as an author of 0.1.0 could have given classes of their own."""
    draw = random.Random(seed)
    names = ["targets", "to", "when", "text", "facing", "kind", *WiringSettings.model_fields]
    values = ["", "true", "-3", "2.5", "7", "walls", "x", "[a, {", "9" * 30, "left"]

    def properties():
        return {name: draw.choice(values) for name in draw.sample(names, 4)}

    def place():
        return draw.randint(-2, 8), draw.randint(-1, 5), (draw.choice([0, 1, 1, 3]),) * 2

    own = [at(n, name, *place(), name="x", values=properties()) for n, name in enumerate(NEWER, 30)]
    wiring = {name: draw.choice(values) for name in ("targets", *WiringSettings.model_fields)}
    guard = at(7, "skeleton", 1, 3, idle="waypoint", values=wiring)
    return [guard, ROUTE, at(8, "chest", 6, 1, values=wiring), *own]


@pytest.mark.parametrize("seed", range(8))
def test_a_map_with_classes_of_its_own_still_plays(tiled, seed):
    attempt = Attempt(build_level(tiled(*own_objects(seed)), library()), god=True)
    for command in Script("RDRRURRD").commands:
        attempt.step(command)
    assert attempt.frame.beat == 8


def test_a_floor_that_the_first_version_stored_has_no_wiring_and_no_new_patrols(tiled):
    stored = tiled(*own_objects(0)[1:], at(9, "skeleton", 2, 3, hidden="true", name="x"))
    loaded = build_level(migrate_floor(stored, library().kinds), library())
    assert [thing.role for thing in loaded.level.things] == ["chest"]
    assert [(each.id, each.variant) for each in loaded.level.placements] == [(9, "")]
    assert not links(loaded)
    assert not loaded.forgiven


def test_a_faulty_object_is_not_blamed_for_its_links_as_well(tiled):
    speaker = at(3, "speaker", 3, 1, text="Hello.", portrait="nobody", targets="4")
    pieces = at(2, "lever", 2, 2, targets="3"), speaker, at(4, "chest", 5, 1)
    warnings = "\n".join(build_level(tiled(*pieces), library()).warnings)
    assert 'portrait "nobody" is unknown' in warnings
    assert "does nothing on a signal" not in warnings
    assert "signals nothing" not in warnings
