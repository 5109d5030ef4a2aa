"""Random crowds and moves play on random maps, and the referee judges each beat."""

from contextlib import suppress
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.teams import set_team
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.reports import json_line
from tests.helpers.random_effects import write_random_pack
from tests.helpers.referee_geometry import around, cells, manhattan_distance
from tests.helpers.room import Room, area, enemy, library, route, thing

WIDTH, HEIGHT = 12, 9
SCENERY = {
    "p": thing("prop"),
    "%": thing("barrel"),
    "&": thing("rack", kind="spear"),
    "=": thing("bed"),
}
SIZES = {kind: definition.size for kind, definition in library().kinds.items()}
FIGHTERS = [kind for kind in SIZES if kind not in ("dummy", "sneak_thief")]
STALL_BEATS = 16
TEAMS = ["enemy", "rebels", "vermin", "player"]
DANCERS = ["cultist", "slime", "big_slime", "golem", "giant_slime"]
CHANGES = [(), ("hero.knockback_tiles=2",), ("combat.team_rule=friendly_fire",)]
quick = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def random_room(draw, kinds, teams=(), **options):
    clutter = draw.choice([0, 0.1, 0.25])
    rows = [
        [draw.choice("###_+p%&=") if draw.random() < clutter else "." for _ in range(WIDTH)]
        for _ in range(HEIGHT)
    ]
    rows[draw.randrange(HEIGHT)][draw.randrange(WIDTH)] = "@"
    legend, drawn, taken = dict(SCENERY), [], set()
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"[: draw.randint(1, 24)]:
        kind = draw.choice(kinds)
        size = SIZES[kind]
        x, y = draw.randrange(WIDTH - size + 1), draw.randrange(HEIGHT - size + 1)
        body = {(x + dx, y + dy) for dx in range(size) for dy in range(size)}
        if body & taken or any(rows[row][column] != "." for column, row in body):
            continue
        taken |= body
        rows[y][x] = letter
        legend[letter] = random_enemy(draw, kind, (x, y), rows, drawn)
        if teams:
            legend[letter][1]["team"] = draw.choice(teams)
    objects = sum(letter not in ".#" for row in rows for letter in row)
    for _, values in legend.values():
        values.update(
            {link: values[link] + objects for link in ("boundary", "route") if link in values}
        )
    return Room(
        "\n".join(map("".join, rows)),
        *drawn,
        area("detection_area", 0, 0, WIDTH, HEIGHT),
        area("group", 0, 0, WIDTH // 2, HEIGHT, max_attackers=1),
        difficulty=draw.choice(["easy", "normal", "normal", "hard", "elite"]),
        seed=draw.randrange(1000),
        **{"changes": draw.choice(CHANGES), **options},
        properties={"wake_tiles": draw.choice([4, 30])},
        **legend,
    )


def random_rhythm(draw, most_beats):
    letters = ["x", *draw.choices("x.", k=draw.randrange(most_beats))]
    return "".join(draw.sample(letters, len(letters)))


def random_enemy(draw, kind, tile, rows, drawn):
    (x, y), size = tile, SIZES[kind]
    values = {
        "idle": draw.choice(["static", "roam", "waypoint", "boundary"]),
        "detection": draw.choice(["radial", "radial", "area", "sight"]),
        "movement": draw.choice(["static", "hunt", "hunt", "wander", "repelled", "stand_ground"]),
        "detection_radius": draw.choice([2, 4, 20]),
        "disengage_tiles": draw.choice([0, 0, 4]),
        "leash_tiles": draw.choice([0, 0, 3]),
        "flies": draw.random() < 0.2,
    }
    if draw.random() < 0.5:
        values["move_per_beats"] = draw.randint(1, 4)
    else:
        values["rhythm"], values["offset_beats"] = random_rhythm(draw, 6), draw.randrange(4)
        values["steps"] = draw.choice(["orthogonal", "diagonal", "king", "knight"])
    if draw.random() < 0.2:
        action = draw.choice(list(library().kinds[kind].actions))
        values[f"actions.{action}.rhythm"] = random_rhythm(draw, 4)
    if draw.random() < 0.1:
        values["contact.knockback_tiles"] = draw.randint(0, 1)
    if draw.random() < 0.15:
        values["difficulty"] = draw.choice(["easy", "hard", "elite"])
    if draw.random() < 0.15:
        values["evade_beats"] = draw.randint(1, 4)
    end = x
    while end + size < WIDTH and all(rows[y + dy][end + size] not in "#_p%&" for dy in range(size)):
        end += 1
    if values["idle"] == "waypoint" and end == x:
        values["idle"] = "static"
    if values["idle"] == "waypoint":
        drawn.append(route(tile, (end, y)))
        values["route"] = len(drawn)
    if values["idle"] == "boundary" or values["movement"] == "stand_ground":
        left, top = draw.randint(0, 2), draw.randint(0, 2)
        drawn.append(area("boundary", x - left, y - top, left + size + 1, top + size + 1))
        values["boundary"] = len(drawn)
    return enemy(kind, **values)


draws = st.randoms(use_true_random=True)
crowds = draws.map(lambda draw: random_room(draw, DANCERS))
fights = draws.map(lambda draw: random_room(draw, list(SIZES)))
wars = draws.map(lambda draw: random_room(draw, list(SIZES), TEAMS))
steps = draws.map(lambda draw: "".join(draw.choices("UDLR.", k=40)))
moves = draws.map(lambda draw: "".join(draw.choices("UDLR" * 4 + "..NSEWHHGGQPTXBO", k=50)))


@settings(quick, max_examples=80)
@given(crowds, steps)
def test_no_crowd_breaks_the_beat_rule(room, letters):
    room.play(letters)
    assert room.frame.beat == len(letters)


@settings(quick, max_examples=100)
@given(fights, moves)
def test_no_fight_breaks_the_beat_rule_or_hurts_unfairly(room, letters):
    room.attempt.world.hero.items += ["bubble", "tornado"]
    room.play(letters)
    assert room.frame.beat == len(letters)


@settings(quick, max_examples=80)
@given(draws, st.sampled_from(FIGHTERS), st.integers(1, 3), moves)
def test_an_alert_enemy_that_can_reach_the_player_never_stalls(draw, kind, speed, letters):
    rows = [["." for _ in range(WIDTH)] for _ in range(HEIGHT)]
    for x, y in ((3, 3), (7, 3), (3, 6), (7, 6)):
        rows[y][x] = draw.choice("#_p.")
    rows[0][0], rows[draw.choice([0, 7])][10] = "@", "a"
    a = enemy(kind, movement="hunt", leash_tiles=0, move_per_beats=speed, health=99)
    room = Room("\n".join(map("".join, rows)), a=a, seed=draw.randrange(1000), **SCENERY)
    room.play(letters + "." * 100)
    touches = room.beats_of("hurt", "@") if library().kinds[kind].contact else []
    assert max([*room.beats_of("windup", "a"), *touches], default=0) > len(letters) + 40


def mixed_crowd(draw):
    rows = [["." for _ in range(WIDTH)] for _ in range(HEIGHT)]
    for x, y in ((3, 3), (7, 3), (3, 6), (7, 6)):
        rows[y][x] = draw.choice("#_p.")
    rows[4][5], legend = "@", {}
    corners = [(x, y) for x in (0, 4, 8, 10) for y in (0, 7)]
    for letter, (x, y) in zip("abcdefgh", draw.sample(corners, draw.randint(3, 8)), strict=False):
        kind, speed = draw.choice(FIGHTERS), draw.randint(1, 3)
        rows[y][x], legend[letter] = (
            letter,
            enemy(kind, movement="hunt", leash_tiles=0, move_per_beats=speed, health=99),
        )
    return Room("\n".join(map("".join, rows)), seed=draw.randrange(1000), **legend, **SCENERY)


def has_a_way_in(room, frame, body):
    """Searches over free tiles alone for a path to a free side of the player."""
    taken = {tile for each in frame.enemies for tile in cells(each.tile, each.size)}
    free = set(room.attempt.world.floor()) - taken - {frame.player.tile}
    reached = [tile for tile in around(frame.player.tile) if tile in free]
    for tile in reached:
        reached += [each for each in around(tile) if each in free and each not in reached]
    return any(tile in reached for tile in around(body.tile))


@settings(quick, max_examples=12)
@given(draws, steps)
def test_in_a_mixed_crowd_the_fight_goes_on_and_nobody_with_a_way_in_stands_idle(draw, letters):
    room = mixed_crowd(draw)
    room.play(letters + "." * 60)
    assert (
        max([*room.beats_of("windup"), *room.beats_of("hurt", "@")]) > room.frame.beat - STALL_BEATS
    )
    last = room.frames[-STALL_BEATS:]
    for body in (body for body in room.frame.enemies if body.size == 1):
        own = [each for frame in last for each in frame.enemies if each.id == body.id]
        stood = len(own) == len(last) and {(e.tile, e.action) for e in own} == {
            (body.tile, "pursue")
        }
        if stood and manhattan_distance(body.tile, room.player.tile) > 1:
            assert not all(has_a_way_in(room, frame, body) for frame in last)


@settings(quick, max_examples=25)
@given(fights, moves)
def test_a_json_round_trip_on_every_beat_changes_nothing_that_follows(room, letters):
    saved = snapshot(room.attempt.world)
    for command in Script(letters).commands:
        twin = restore(saved, room.loaded.level, room.loaded.rules)
        advance(twin, command)
        assert json_line(FrameBuilder(twin).frame()) == json_line(room.step(command))
        saved = snapshot(twin)
        assert saved == snapshot(room.attempt.world)


def play_with_effects(draw, **options):
    """Plays a random fight, while a twin that is restored from each snapshot must keep in step."""
    room = random_room(draw, list(SIZES), TEAMS, changes=(), **options)
    for command in Script("".join(draw.choices("UDLR" * 4 + ".NSEWHGGQB456", k=40))).commands:
        twin = restore(snapshot(room.attempt.world), room.loaded.level, room.loaded.rules)
        advance(twin, command)
        room.step(command)
        assert snapshot(twin) == snapshot(room.attempt.world)
    return room


def test_no_war_with_random_statuses_and_triggers_breaks_a_rule(tmp_path):
    pack = write_random_pack(tmp_path / "pack", Random(1))
    rooms = [play_with_effects(Random(seed), packs=(pack,)) for seed in range(3)]
    events = [event for room in rooms for frame in room.frames for event in frame.events]
    assert len({event.name for event in events if event.moment == "status"}) >= 6


def test_no_war_breaks_a_rule_for_a_hero_with_every_relic_and_skill():
    rules = library().own_rules
    relics = tuple(name for name, item in rules.items.items() if item.is_relic)
    kit = Kit(items=relics, skills=tuple(rules.skills), gold=200, streak=40)
    rooms = [play_with_effects(Random(seed), kit=kit) for seed in range(4)]
    events = [event for room in rooms for frame in room.frames for event in frame.events]
    assert len({event.name for event in events if event.moment == "relic"}) >= 15


def play_with_turncoats(room, letters, draw):
    for command in Script(letters).commands:
        world = room.attempt.world
        if world.enemies and draw.random() < 0.2:
            set_team(world, draw.choice(list(world.enemies.values())), draw.choice(["", *TEAMS]))
        room.step(command)


@settings(quick, max_examples=12)
@given(wars, moves, draws)
def test_no_war_breaks_a_rule_while_enemies_change_sides(room, letters, draw):
    play_with_turncoats(room, letters, draw)
    assert room.frame.beat == len(letters)


TUNINGS = {
    "move_per_beats": [1, 2, 3],
    "rhythm": ["xx.", ".x"],
    "steps": ["orthogonal", "diagonal", "king", "knight"],
    "idle": ["static", "roam", "waypoint", "boundary"],
    "detection": ["radial", "area", "sight"],
    "movement": ["static", "hunt", "wander", "repelled", "stand_ground"],
    "ground_tiles": [0, 5],
    "health": [1, 9],
    "team": TEAMS,
    "contact.range_tiles": [1, 2],
    "actions.{}": ["null"],
    "actions.{}.weight": [0, 2],
    "actions.{}.attack": ["stab", "fireball", "heavy_charge", "quick_slash"],
    "actions.{}.attack.windup_beats": [1, 4],
    "actions.{}.attack.token": ["true", "false"],
    "actions.{}.attack.follow_ups": ["[]"],
}


def play_with_tuning(room, letters, draw):
    for command in Script(letters).commands:
        while room.frame.enemies and draw.random() < 0.3:
            body = draw.choice([b for b in room.frame.enemies if b.action] or room.frame.enemies)
            setting, values = draw.choice(list(TUNINGS.items()))
            scope = body.traits.kind if draw.random() < 0.05 else body.id
            with suppress(InputError):
                room.tune(setting.format(body.action), draw.choice(values), scope)
        room.step(command)


@settings(quick, max_examples=3)
@given(fights, moves, draws)
def test_no_tuning_breaks_the_rules_and_a_step_back_replays_it(room, letters, draw):
    play_with_tuning(room, letters, draw)
    assert room.attempt.tunings or not room.frame.enemies
    saved, frame = snapshot(room.attempt.world), room.frame
    room.step(None)
    room.step_back()
    assert (snapshot(room.attempt.world), json_line(room.frame)) == (saved, json_line(frame))
