"""A setting in a map or a pack takes effect, and one that cannot is reported with its place."""

from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from rhythm_dungeon.content.data_warnings import event_names, library_warnings
from rhythm_dungeon.content.feedback import with_inherited_sprites
from rhythm_dungeon.content.floors.assembly import room_cache_of, room_map
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.floors.enemy_selection import fit_enemy_budget
from rhythm_dungeon.content.floors.furnishing import furnish
from rhythm_dungeon.content.floors.room_reader import read_room
from rhythm_dungeon.content.floors.rooms import setting
from rhythm_dungeon.content.floors.transforms import Transform
from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import bot_named
from tests.helpers.manual import run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import at, properties, tmx

HALL = ["###########", *["#.........#"] * 7, "###########"]


@pytest.fixture
def level(write):
    return lambda text: build_level(read_map(write("a.tmx", text)), library())


@pytest.fixture
def pack(write):
    def pack(text):
        write("p/data/a.yaml", text)
        return Library(Packs.including([Path("p")]))

    return pack


def arena(**values):
    return at(2, "spawner", 1, 1, (6, 3), **{"waves": "cultist", **values})


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (at(2, "item", 3, 2, kind="apple", heals=5), "heals does nothing here; give it to a kind"),
        (at(2, "barrel", 3, 2, damage=0), "data/throwables.yaml"),
        (at(2, "rack", 3, 2, kind="axe", Damage=4), "data/weapons.yaml"),
        (at(2, "shop", 3, 2, item="apple"), "the class shop takes only kind, price"),
        (at(2, "chest", 3, 2, kind="apple"), "kind does nothing here"),
        (at(2, "chest", 3, 2, difficulty="hard"), "difficulty does nothing here; give it to an"),
        (at(2, "slime", 3, 2, role="tough"), "it works only in a room"),
        (at(2, "slime", 3, 2, flee_tiles=4), "does nothing without `movement: repelled`"),
        (at(2, "slime", 3, 2, view_degrees=45), "does nothing without `detection: sight`"),
        (at(2, "cultist", 3, 2, values={"actions.strike.attack.damage": 0}), "has no damage"),
        (at(2, "pit", 3, 2, damage=3), "damage does nothing here"),
        (at(2, "trap", 3, 2, kind="spikes", knockback_tiles=1), "knockback_tiles does nothing"),
        (at(2, "door", 3, 2, key="apple"), 'its key "apple" is used up'),
        (arena(damage=3), "name it actions.ACTION.attack.damage"),
        (arena(idle="boundary"), 'the idle "boundary" of its cultist needs a boundary'),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_an_objects_setting_that_nothing_reads_gets_a_warning(level, entry, cause):
    [warning] = level(tmx(entry)).warnings
    assert warning.startswith("a.tmx: object 2 (")
    assert cause in warning


def test_so_does_one_on_the_map_or_on_a_layer(level):
    text = tmx(at(2, "trap", 3, 2, kind="spikes"), health_percent=200)
    text = text.replace('name="things">', f'name="things">{properties({"damage": 3})}')
    assert [warning.split(";")[0] for warning in level(text).warnings] == [
        "a.tmx: map: warning: health_percent does nothing here",
        'a.tmx: layer "things": warning: damage does nothing here',
    ]


def test_an_authors_own_properties_and_unset_ones_get_none(level):
    chest = at(2, "chest", 3, 2, description="Old", mood="grim", route=0, health="")
    assert level(tmx(chest, at(3, "camera", 4, 2, damage=2), author="me")).warnings == ()


def test_a_trap_has_the_settings_of_its_template(level, write):
    inner = properties({"kind": "geyser", "damage": 3})
    write("t.tx", f'<template><object type="trap">{inner}</object></template>')
    loaded = level(tmx('<object id="2" template="t.tx" x="48" y="32"/>'))
    trap = loaded.rules.placed_traps[2]
    assert (trap.damage, trap.rhythm, trap.feedback) == (3, "xx......", "geyser")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (at(2, "trap", 3, 2, kind="spikes", damage=0), 'damage "0" should be at least 1'),
        (at(2, "trap", 3, 2, kind="spikes", damge=3), 'did you mean "damage"?'),
        (arena(movement="hunts"), 'did you mean "hunt"?'),
        (arena(boundary="yard"), 'there is no boundary "yard"'),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_a_bad_setting_of_a_trap_or_a_spawner_is_refused(level, entry, cause):
    with pytest.raises(InputError) as caught:
        level(tmx(entry))
    [problem] = caught.value.problems
    assert problem.startswith("a.tmx: object 2 (")
    assert cause in problem


@pytest.fixture
def room(write):
    def room(*objects, **values):
        return write("maps/rooms/mine.tmx", tmx(*objects, rows=HALL, start=None, **values))

    return room


def test_a_room_keeps_its_traps_settings_and_its_spawners_links(room):
    path = room(
        at(2, "spawner", 1, 1, (9, 7), waves="cultist", boundary="yard", health=7),
        at(3, "boundary", 3, 3, (3, 3), name="yard"),
        at(4, "trap", 7, 3, damage=3),
    )
    loaded = build_level(room_map(path, library()), library())
    [[(kind, variant)]] = loaded.level.spawners[2].waves
    assert loaded.rules.enemies[f"{kind}({variant})"].health == 7
    assert (loaded.level.spawners[2].links.boundary, loaded.rules.placed_traps[4].damage) == (3, 3)


def test_a_floor_keeps_a_rooms_prices_gold_named_waves_and_turns_their_facing(room):
    path = room(
        at(2, "shop", 4, 4, price=99),
        at(3, "item", 6, 4, gold=43),
        at(4, "spawner", 2, 2, (3, 3), waves="any, 2 golem", facing="left"),
        role="ordinary",
    )
    draft, rng = FloorDraft(), RngStream(Rng(0, 0), "test")
    placed_room = draft.add_room(read_room(path, library()), Transform(signs=(-1, 1)))
    fit_enemy_budget(draft, 0, rng)
    furnish(draft, library(), library().zones["crypt"], frozenset(), "", rng)
    shop, pile, spawner = (placed_room.objects[id_] for id_ in (2, 3, 4))
    assert setting(shop, "price") == "99"
    assert (setting(pile, "kind"), setting(pile, "gold")) == ("coins", "33")
    assert (setting(spawner, "waves"), setting(spawner, "facing")) == ("golem, golem", "right")


def test_a_levels_settings_on_a_room_get_a_warning(room):
    [warning] = room_cache_of(library()).check_room(read_room(room(dark="true"), library()))
    assert "mine.tmx: map: warning: dark does nothing here" in warning


def cue(key, settings="{sound: bell}"):
    return f"feedback: {{default: {{cues: {{{key}: {settings}}}}}}}"


def attack(settings):
    return f"enemies: {{imp: {{actions: {{hit: {{attack: {settings}}}}}}}}}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (cue("open/dor"), 'the cue "open/dor" never plays; did you mean "door"?'),
        (cue("impact/fierball"), 'did you mean "fireball"?'),
        (cue("died/slim"), 'did you mean "slime"?'),
        (cue("step/slime"), "no step event has a name"),
        (cue("coin", '{words: "+{amont}"}'), "{amont} is not filled in"),
        ("feedback: {playr: {cues: {step: {sound: bell}}}}", 'did you mean "player"?'),
        ("items: {apple: {slot: armour}}", "the slot of apple does nothing"),
        ("items: {key: {most: 3}}", "the most of key does nothing"),
        ("items: {charm: {unlocked_by: bard}}", "does nothing without a tier"),
        ("items: {axe: {heals: 1}}", "axe is also a weapon"),
        ("zones: {crypt: {par_bars: 0, tempo_percents: [95]}}", "does nothing without par_bars"),
        ("zones: {crypt: {par_bars: 0, more_par_bars: 2}}", "more_par_bars of crypt does nothing"),
        ("zones: {crypt: {par_bars: 0, song_end: {prize_gold: 1}}}", "song_end of crypt does"),
        ("hero: {charges: {apple: 2}}", "charges of apple do nothing"),
        ("statuses: {wet: {beats: 2}}", "nobody can see wet"),
        ("statuses: {burn: {break_damage: 2}}", "does nothing without `ends_on_hit: true`"),
        (
            "skills: {greed: {triggers: {on: status, when: {named: brun}, do: {gold: 1}}}}",
            'no status event is named "brun"; did you mean "burn"?',
        ),
        (attack("{type: projectile, active_beats: 3}"), "sets active_beats, which does nothing"),
        (attack("{type: throw, damage: 4}"), "sets damage, which does nothing"),
        (attack("{follow_ups: [{type: ripple, lead: true}]}"), "a follow-up that sets lead"),
        (attack("{guard_points: 2}"), "need `interceptors: [guard]`"),
    ],
)
def test_data_that_nothing_reads_gets_a_warning(pack, text, cause):
    [warning] = library_warnings(pack(text))
    assert "a.yaml:1: warning: " in warning
    assert cause in warning


@pytest.mark.parametrize(
    ("beats", "cause"),
    [
        (None, "has no beat file beside it"),
        ("bpm: 120", "has no `sections` in its beat file"),
        ("bpm: 60\nsections: {0: verse}", "has under 8 bars"),
        ("bpm: 120\nsections: {0: verse}", None),
    ],
)
def test_tempos_for_a_song_that_cannot_be_arranged_get_a_warning(pack, write, beats, cause):
    soundfile.write(write("p/music/mine.wav", b""), np.zeros(20_000), 1000)
    if beats:
        write("p/music/mine.beats.yaml", beats)
    warnings = list(library_warnings(pack("zones: {crypt: {music: mine}}")))
    assert len(warnings) == bool(cause)
    for warning in warnings:
        assert "a.yaml:1: warning: the tempo_percents of crypt does nothing" in warning
        assert f"mine.wav: {cause}" in warning
    assert not list(library_warnings(pack("zones: {crypt: {music: mine, tempo_percents: [100]}}")))


def test_the_games_own_data_and_names_from_maps_and_plug_ins_get_none(pack):
    names = ("custom/bounty", "rescue/anyone", "Open/Door", "hurt/tornado", "impact/urn")
    cues = ", ".join(f"{name}: {{sound: bell}}" for name in names)
    text = f"throwables: {{urn: {{extends: pot}}}}\nfeedback: {{default: {{cues: {{{cues}}}}}}}"
    assert list(library_warnings(pack(text))) == []


def test_every_name_that_an_event_has_in_play_may_be_given_to_a_cue():
    loaded = LevelRequest("showcase").load()
    frames = Attempt(loaded, god=True).play_out(bot_named("careful")(loaded), 300)
    named = {(e.moment, e.name) for frame in frames for e in frame.events if e.name}
    known = event_names(loaded.library)
    assert len(named) > 3
    assert [each for each in named if each[1] not in known.get(each[0], ())] == []


def test_check_reports_a_misspelt_cue_and_a_strip_that_is_not_of_squares(write):
    write("p/data/a.yaml", cue("open/dor"))
    for name, width in (("poof", 40), ("spark", 48)):
        Image.new("RGBA", (width, 16)).save(write(f"p/data/sprites/signals/{name}.png", b""))
    first, second = run_command("check", "p").err.splitlines()
    assert 'a.yaml:1: warning: the cue "open/dor" never plays' in first
    assert "poof.png: warning: a strip of 40 by 16 pixels is cut off" in second


def test_an_entry_looks_and_sounds_like_the_one_that_it_extends(pack):
    own = pack(
        "throwables: {urn: {extends: pot}, vase: {extends: urn}}\ntraps: {jet: {extends: flames}}"
    )
    cues = own.feedback.cues
    assert cues("impact", "vase") == cues("impact", "pot") != cues("impact", "")
    sprites = with_inherited_sprites(own.packs.sprites(), own.vocabulary)
    assert sprites["things/vase"].name == "pot.png"
    assert sprites["things/trap_jet"].name == "trap_flames.png"
