"""Each flag and value that a designer can ask for follows the state of the world."""

import pytest

from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch
from tests.helpers.room import BLIND, Room, area, enemy, route, thing

LEGEND = {
    "f": enemy("dummy", health=4, **BLIND),
    "g": enemy("golem"),
    "o": thing("barrel"),
    "r": thing("rack", kind="spear"),
    "w": thing("weapon", kind="spear"),
    "s": thing("seat"),
}
STILL = {"movement": "static", "health": 10}
WARY = {"detection": "sight", "detection_radius": 4, "facing": "left", "notice_beats": 4}
FAR = "@......a"
SONG = SongForm(3, 9, ((1, Section.CHORUS), (2, Section.BREAK)))


def asked(name, picture, moves="", *drawn, kind="cultist", state=None, packs=(), **settings):
    level = {key: settings.pop(key) for key in ("song", "properties") if key in settings}
    room = Room(
        picture,
        *drawn,
        god=False,
        packs=packs,
        a=enemy(kind, **STILL | settings),
        **level,
        **LEGEND,
    )
    room.attempt.world.hero.health = 3 if "Q" in moves else 6
    room.play(moves)
    world = room.attempt.world
    own = world.enemies[room["a"].id]
    for key, value in (state or {}).items():
        setattr(own, key, value)
    return Batch(world, world.definition(own), [own]).answers((FLAGS | VALUES)[name])[0]


def case(*arguments, **settings):
    return lambda name: asked(name, *arguments, **settings)


# For each flag, a case in which it holds and one in which it does not.
YES_AND_NO = {
    "is_unaware": (case(FAR, **BLIND), case(FAR)),
    "is_suspicious": (case("@.a", **WARY), case("@.a")),
    "is_alert": (case(FAR), case("@.a", **WARY)),
    "has_last_known_position": (case("@.a", **WARY), case(FAR, **WARY)),
    "has_route": (case(FAR, "", route((7, 0), (5, 0)), idle="waypoint"), case(FAR)),
    "is_repelled": (case(FAR, movement="repelled"), case(FAR)),
    "has_weapon": (case(FAR, weapon="spear"), case(FAR)),
    "is_carrying": (case(FAR, state={"carrying": "barrel"}), case(FAR)),
    "is_hidden": (case("@.a", "..", kind="popup_shooter"), case(FAR, "..", kind="popup_shooter")),
    "on_high_ground": (case(FAR, "", area("high_ground", 7, 0, 1, 1)), case(FAR)),
    "recently_hit": (case("@a", "R.."), case("@a", "R...")),
    "may_counter": (
        case(FAR, state={"counter_beat": 0}),
        case(FAR, ".", state={"counter_beat": 0}),
    ),
    "can_take_token": (case(FAR), case(FAR, "", area("group", 5, 0, 3, 1, max_attackers=0))),
    "pending_roar": (
        case(FAR, phase_percents="[50]", state={"health": 5}),
        case(FAR, phase_percents="[50]", state={"health": 6}),
    ),
    "can_see_target": (case("@_a"), case("@oa")),
    "has_lost_target": (
        case("@.a\n.#.\n.#.", "IIDD", **WARY, forget_beats=9),
        case("@.a", **WARY, forget_beats=9),
    ),
    "target_is_player": (case("@a"), case("@..af", team="rebels")),
    "is_facing_target": (case(FAR, facing="left"), case(FAR, facing="up")),
    "target_facing_me": (case(FAR, "R"), case(FAR, "RL")),
    "target_is_attacking": (case(FAR, "H"), case(FAR, "H.")),
    "target_is_blocking": (case(FAR, "G."), case(FAR, "G..")),
    "target_is_dodging": (case(FAR, "E"), case(FAR, "E.")),
    "target_is_healing": (case(FAR, "Q"), case(FAR, "Q..")),
    "target_is_bound": (case("g@...a", "..."), case("g@...a")),
    "beside_own_kind": (case("@..af", kind="dummy"), case("@..af")),
    "allies_unaware": (case("@..a..f"), case("@..a" + "." * 13 + "f")),
    "weapon_nearby": (case("@a.....w"), case("@a......w")),
    "rack_nearby": (case("@a.....r"), case("@a......r")),
    "throwable_nearby": (case("@a.....o"), case("@a......o")),
    "idle_spot_nearby": (case("@a.....s"), case("@a......s")),
    "ally_needs_healing": (case("@f..a", "HH"), case("@f..a", "R")),
    "in_verse": (case(FAR, "..", song=SONG), case(FAR, "...", song=SONG)),
    "in_chorus": (case(FAR, "...", song=SONG), case(FAR, "..", song=SONG)),
    "in_break": (case(FAR, "......", song=SONG), case(FAR, ".....", song=SONG)),
    "song_is_over": (
        case(FAR, "....", properties={"par_bars": "1"}),
        case(FAR, "...", properties={"par_bars": "1"}),
    ),
}
AMOUNTS = {
    "awareness_percent": (case("@...a", ".", **WARY), 50),
    "health_percent": (case("@a", "R"), 90),
    "phase": (case(FAR, state={"phase": 3}), 3),
    "beats_since_hit": (case("@a", "R.."), 2),
    "beats_since_alert": (case(FAR, "R....", detection_radius=6), 4),
    "beats_since_attack": (case(".@a", "L....."), 3),
    "beats_hidden": (case("@.a", "....", kind="popup_shooter"), 3),
    "beats_exposed": (case(FAR, "..."), 3),
    "beats_since_seen": (case("@oa", "..."), 3),
    "distance_tiles": (case("@...\n..a.\n....", size=2), 3),
    "degrees_from_target_front": (case(FAR, "RL"), 180),
    "target_recent_dodges": (case(FAR, "E...W"), 2),
    "target_health_percent": (case(FAR, "Q"), 50),
    "allies_nearby": (case("@af.....f"), 1),
    "minions": (case(FAR, "....", kind="mage"), 2),
    "bar_beat": (case(FAR, "....", song=SONG), 1),
    "beats_to_downbeat": (case(FAR, "....", song=SONG), 2),
}


def test_every_fact_has_a_case():
    assert (YES_AND_NO.keys(), AMOUNTS.keys()) == (FLAGS.keys(), VALUES.keys())


@pytest.mark.parametrize("name", YES_AND_NO)
def test_each_flag_holds_when_it_says_and_not_otherwise(name):
    assert [ask(name) for ask in YES_AND_NO[name]] == [True, False]


@pytest.mark.parametrize("name", AMOUNTS)
def test_each_value_counts_what_it_says(name):
    ask, expected = AMOUNTS[name]
    assert ask(name) == expected


@pytest.mark.parametrize(
    ("limit", "name", "picture", "moves"),
    [
        ("nearby_tiles: 5", "weapon_nearby", "@a.....w", ""),
        ("nearby_tiles: 2", "allies_nearby", "@a..f", ""),
        ("earshot_tiles: 2", "allies_unaware", "@..a..f", ""),
        ("wounded_percent: 0", "ally_needs_healing", "@f..a", "HH"),
        ("recent_beats: 2", "recently_hit", "@a", "R.."),
    ],
)
def test_a_pack_sets_the_limits_in_facts(tmp_path, limit, name, picture, moves):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "combat.yaml").write_text(f"format: 1\n{limit}\n")
    assert asked(name, picture, moves)
    assert not asked(name, picture, moves, packs=(tmp_path,))
