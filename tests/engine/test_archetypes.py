"""Every action of every enemy archetype wins the scoring somewhere, and has its effect."""

from dataclasses import dataclass, field
from itertools import pairwise

import pytest

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.sight import sees_target
from tests.helpers.room import BLIND, Room, area, enemy, library, route, thing

ARCHETYPES = ["soldier", "heavy", "duelist", "archer", "mage", "popup_shooter", "swarm", "boss"]
LEGEND = {
    "f": enemy("dummy", health=4, **BLIND),
    "o": thing("barrel"),
    "w": thing("rack", kind="cleaver"),
    "z": thing("bed"),
    "^": thing("high_ground"),
}


def hall(middle, above="", below=""):
    rows = ["", "", above, middle, below, "", ""]
    return "\n".join(f"....{row}".ljust(20, ".") for row in rows)


def gap(room):
    return steps_to(room["a"].tile, room["a"].size, room.player.tile)


def me(room):
    return room.attempt.world.enemies[room.ids["a"][0]]


@dataclass
class Scene:
    picture: str
    effect: object
    """This is checked on each beat from the action's start to its end."""
    moves: str = ""
    settings: dict = field(default_factory=dict)
    state: dict = field(default_factory=dict)
    """These values are set on the enemy after beat 0."""
    drawn: tuple = ()
    changes: tuple = ()
    friend_health: int = 4
    hero_health: int = 6


def happens(moment, who="a"):
    return lambda room: room.frame.beat in room.beats_of(moment, who)


def hurts(room):
    return any(
        e.moment == "hurt" and e.who == 0 and e.by in room.ids["a"] for e in room.frame.events
    )


def stands_off(room):
    return gap(room) == 2 and room.frame.beat in room.step_beats("a")


def closes_in(room):
    return room.frame.beat > 0 and room["a"].tile[0] < room.trail("a")[0][0]


def fires(count):
    return lambda room: len(room.frame.missiles) == count


def summons(room):
    return sum(body.traits.kind == "swarm" for body in room.frame.enemies) == 2


SIGHT = {"detection": "sight", "detection_radius": 9, "notice_beats": 50, "facing": "left"}
NO_TOKENS = ("combat.max_attackers=0",)
IDLE = Scene(hall("@......a"), lambda room: room["a"].awareness == "idle", settings=BLIND)
INVESTIGATE = Scene(hall("@.....a"), lambda room: gap(room) <= 3, settings=SIGHT)
PURSUE = Scene(hall("@..........a"), closes_in)
CIRCLE = Scene(hall("@a"), stands_off, changes=NO_TOKENS)
GUARD = Scene(
    hall("@.a"),
    happens("blocked"),
    moves="R" * 30,
    changes=NO_TOKENS,
    settings={"health": 40, "movement": "static"},
)
COUNTER = Scene(
    hall("@.a"), hurts, moves="R" * 60, settings={"health": 60, "poise": 0, "movement": "static"}
)
MELEE = Scene(hall("@a"), hurts)
UNARMED = Scene(hall("@a"), hurts, state={"weapon": ""})
REARM = Scene(hall("@.......a.w"), lambda room: not room["a"].disarmed, state={"weapon": ""})
FETCH = Scene(hall("@...a.o"), lambda room: not room.frame.things, changes=NO_TOKENS)
THROW = Scene(hall("@...a.o"), hurts, changes=NO_TOKENS)
TAUNT = Scene(hall("@...a"), happens("taunt"), settings={"movement": "static"})
ALARM = Scene(hall("@....a.....f"), happens("alert", "f"))
FLANK = Scene(
    hall("@..a.f"),
    lambda room: room["a"].tile[0] <= room.player.tile[0],
    moves="R",
    changes=NO_TOKENS,
)
BACK_OFF = Scene(hall("@.a"), lambda room: gap(room) >= 3)
CLEAR_SHOT = Scene(
    hall("@..#..a"),
    lambda room: sees_target(room.attempt.world, room.attempt.world.enemies[room["a"].id]),
)
COVER = Scene(
    hall("@....a", above=".......#.", below=".......#."),
    happens("healed"),
    state={"health": 1, "hit_beat": 4},
)
SCENES = {
    "soldier": {
        "idle": IDLE,
        "patrol": Scene(
            hall("@......a"),
            closes_in,
            settings={"idle": "waypoint", **BLIND},
            drawn=(route((11, 3), (9, 3)),),
        ),
        "rest": Scene(
            hall("@......a..z"), lambda room: room["a"].stance == "dozing", settings=BLIND
        ),
        "investigate": INVESTIGATE,
        "alert_allies": ALARM,
        "pick_up_weapon": REARM,
        "pursue": PURSUE,
        "circle": CIRCLE,
        "flank": FLANK,
        "slash": MELEE,
        "punch": UNARMED,
        "pick_up_barrel": FETCH,
        "throw_barrel": THROW,
        "flee": Scene(hall("@..a"), lambda room: gap(room) >= 6, state={"health": 1}),
        "guard": GUARD,
        "counter": COUNTER,
        "taunt": TAUNT,
    },
    "heavy": {
        "idle": IDLE,
        "investigate": INVESTIGATE,
        "pursue": PURSUE,
        "circle": CIRCLE,
        "smash": MELEE,
        "pick_up_weapon": REARM,
        "ground_slam": Scene(hall("@a"), hurts, moves="G" * 20),
        "charge": Scene(hall("@....a"), lambda room: hurts(room) and room["a"].tile[0] < 4),
        "pick_up_barrel": FETCH,
        "throw_barrel": THROW,
        "beat_chest": TAUNT,
        "guard": GUARD,
        "counter": COUNTER,
    },
    "duelist": {
        "idle": IDLE,
        "investigate": INVESTIGATE,
        "pursue": PURSUE,
        "circle": CIRCLE,
        "quick_slash": MELEE,
        "lunge": Scene(hall("@..a"), lambda room: hurts(room) and happens("dash")(room)),
        "punch": UNARMED,
        "pick_up_weapon": REARM,
        "flank": FLANK,
        "guard": GUARD,
        "counter": COUNTER,
        "dodge": Scene(hall("@a"), happens("dash"), moves="H.H.H.H.H.H.H.", changes=NO_TOKENS),
        "taunt": TAUNT,
    },
    "archer": {
        "idle": IDLE,
        "alert_allies": ALARM,
        "arrow_shot": Scene(hall("@....a"), hurts),
        "triple_shot": Scene(hall("@....a"), fires(3)),
        "kick": Scene(hall("@a"), happens("pushed", "@")),
        "find_clear_shot": CLEAR_SHOT,
        "seek_high_ground": Scene(hall("@....a..^"), lambda room: room["a"].tile == (12, 3)),
        "take_cover": COVER,
        "back_off": BACK_OFF,
        "pursue": PURSUE,
    },
    "mage": {
        "idle": IDLE,
        "investigate": INVESTIGATE,
        "fireball": Scene(hall("@.a"), hurts, settings={"movement": "static"}),
        "fire_circle": Scene(hall("@....a"), lambda room: len(room.frame.danger) == 9),
        "jab": Scene("@a", hurts, settings={"actions.summon_swarm.weight": 0}),
        "teleport": Scene(hall("@a"), lambda room: happens("teleport")(room) and gap(room) >= 4),
        "summon_swarm": Scene(hall("@......a"), summons),
        "heal_ally": Scene(hall("@......a.f"), happens("healed", "f"), friend_health=1),
        "take_cover": COVER,
        "keep_distance": Scene(
            hall("@a"),
            lambda room: gap(room) >= 3,
            settings={"actions.teleport.weight": 0, "actions.summon_swarm.weight": 0},
        ),
        "find_clear_shot": CLEAR_SHOT,
        "pursue": PURSUE,
    },
    "popup_shooter": {
        "back_off": Scene(hall("@a"), lambda room: gap(room) > 2, settings={"movement": "hunt"}),
        "idle": IDLE,
        "cannon_shot": Scene(hall("@..a"), hurts),
        "hide": Scene(hall("@.a"), lambda room: room["a"].stance == "hidden"),
        "emerge": Scene(hall("@.a"), lambda room: room["a"].stance == "open", moves="LL"),
        "pursue": Scene(hall("@..........a"), closes_in, settings={"movement": "hunt"}),
    },
    "swarm": {
        "idle": IDLE,
        "investigate": INVESTIGATE,
        "pursue": PURSUE,
        "circle": CIRCLE,
        "nip": Scene(hall("@a"), hurts, settings={"movement": "static"}),
        "dive": Scene(hall("@_.a"), lambda room: hurts(room) and room["a"].tile == (3, 3)),
    },
    "boss": {
        "idle": IDLE,
        "pursue": Scene(hall("@............a"), closes_in),
        "circle": CIRCLE,
        "swipe": MELEE,
        "slam": Scene(hall("@a"), hurts, moves="G" * 20),
        "charge": Scene(hall("@............a"), hurts, moves="....Q", hero_health=3),
        "delayed_smash": Scene(
            hall("@.a"),
            hurts,
            moves="N...S...N...S...",
            settings={"movement": "static", "actions.slam.weight": 0},
        ),
        "boulder_throw": Scene(hall("@...a"), hurts, settings={"movement": "static"}),
        "roar": Scene(
            hall("@a"),
            lambda room: room["a"].phase == 2 and happens("pushed", "@")(room),
            state={"health": 12},
        ),
        "guard": GUARD,
        "counter": COUNTER,
        "fire_ring": Scene(
            hall("@.a"),
            lambda room: len(room.frame.danger) == 28,
            state={"health": 12},
            settings={"movement": "static", "actions.roar.effect.attack.knockback_tiles": 0},
        ),
        "summon_swarm": Scene(hall("@......a"), summons, state={"health": 12}),
    },
}


def plays_out(kind, action, scene, seed):
    room = Room(
        scene.picture,
        *scene.drawn,
        a=enemy(kind, **scene.settings),
        seed=seed,
        changes=scene.changes,
        **LEGEND,
    )
    world = room.attempt.world
    world.hero.health = scene.hero_health
    for name, value in scene.state.items():
        setattr(me(room), name, value)
    for id_ in room.ids.get("f", ()):
        world.enemies[id_].health = scene.friend_health
    in_hand = False
    for letter in scene.moves.ljust(40, "."):
        if not room.all("a"):
            return False
        was_in_hand, in_hand = in_hand, room["a"].action == action
        if (in_hand or was_in_hand) and scene.effect(room):
            return True
        room.play(letter)
    return False


@pytest.mark.parametrize(
    ("kind", "action"),
    [(kind, action) for kind in ARCHETYPES for action in library().kinds[kind].actions],
)
def test_no_action_is_dead_data(kind, action):
    """Some actions depend on chance, so any of a few seeds will do."""
    assert any(plays_out(kind, action, SCENES[kind][action], seed) for seed in range(6))


ARENA = "\n".join(["." * 13] * 4 + [".@.......a..."] + ["." * 13] * 5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", [*ARCHETYPES, "cultist", "golem", "giant_slime"])
def test_the_careful_bot_beats_each_alone_without_damage(kind, seed):
    room = Room(ARENA, a=kind, god=False, seed=seed)
    room.let("careful")
    assert (room.frame.enemies, room.beats_of("hurt", "@")) == ([], [])
    assert bool(room.beats_of("roar")) == (kind == "boss")


@pytest.mark.parametrize("movement", ["static", "hunt", "wander", "repelled", "stand_ground"])
@pytest.mark.parametrize("kind", ARCHETYPES)
def test_any_archetype_takes_any_movement_type_and_speed(kind, movement):
    """The enemy still fights while the referee holds it to its ground and its primary beat."""
    settings = {"movement": movement, "idle": "boundary", "move_per_beats": 3}
    room = Room(hall("@...a"), area("boundary", 3, 1, 9, 5), a=enemy(kind, **settings))
    room.play("......RRR" + "." * 40)
    assert room.beats_of("windup") or movement == "repelled"
    if movement == "repelled":
        assert not room.beats_of("dash") or kind == "duelist"
        assert max(steps_to(tile, 1, (4, 3)) for tile in room.trail("a")) > 4


@pytest.mark.parametrize("difficulty", ["easy", "normal", "elite"])
@pytest.mark.parametrize("kind", [kind for kind in ARCHETYPES if kind != "popup_shooter"])
def test_a_cornered_enemy_goes_on_fighting(kind, difficulty):
    room = Room("@a.\n#.." if kind == "boss" else "@a", a=kind, difficulty=difficulty)
    room.wait(beats=80)
    assert max(room.beats_of("windup", "a")) > 50


@pytest.mark.parametrize("speed", [1, 2, 3, 5])
@pytest.mark.parametrize("timing", [(1, 1, 0, 0), (2, 1, 1, 3), (1, 3, 2, 1), (3, 2, 0, 2)])
@pytest.mark.parametrize("min_warning_beats", [1, 2])
def test_a_swing_repeats_at_exactly_its_period(timing, speed, min_warning_beats):
    names = ("windup_beats", "active_beats", "recovery_beats", "cooldown_beats")
    attack = {
        f"actions.strike.attack.{name}": beats for name, beats in zip(names, timing, strict=True)
    }
    changes = (f"difficulties.normal.min_warning_beats={min_warning_beats}",)
    room = Room("#@a#", a=enemy(move_per_beats=speed, **attack), changes=changes)
    room.wait(beats=40)
    hits = room.beats_of("hurt", "@")
    windup = max(timing[0], min_warning_beats)
    assert hits[0] == windup
    # A longer wind-up comes out of the cooldown, if there is one.
    period = max(sum(timing) - 1, windup + timing[1] - 1 + timing[2])
    assert {later - earlier for earlier, later in pairwise(hits)} == {period}
