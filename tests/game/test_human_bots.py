"""These tests play the bots that have a person's limits, against the conductor on a fake clock."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from statistics import mean, pstdev

import pytest

from rhythm_dungeon.engine.hero.commands import Command, MoveGroup
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.bots.human import HumanBot
from rhythm_dungeon.game.bots.options import hits_on_hero
from rhythm_dungeon.game.bots.perception import Perception
from rhythm_dungeon.game.bots.wounds import Intent, WoundCause, WoundJudge
from rhythm_dungeon.game.conductor import Conductor, PlayedBeat, play_on_fake_clock
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from tests.helpers.room import Room, enemy, library, thing

BOTS = ("novice", "average", "expert")
STEADY = {"slip_chance": Decimal(0), "press_spread_ms": 0}
HALL = "@" + "." * 28 + ">"
BRAWL = """
    s......k
    ........
    ...@....
    ........
    k......s
"""


def limits(name, **changes):
    return library().bots[name].model_copy(update=changes)


def grid(bpm):
    return BeatGrid.steady(bpm, 0, 60)


def conduct(attempt, bot, bpm, beats, tick_seconds=0.25):
    """Plays to the last beat, and returns the conductor."""
    metronome = Metronome(grid(bpm), SilentPlayback(0))
    conductor, now = Conductor(attempt, metronome, 0, pilot=bot, last_beat=beats), 0
    while not conductor.finished:
        conductor.tick(now := now + tick_seconds)
    return conductor


def brawl(**settings):
    return Room(BRAWL, s="soldier", k="skeleton", **settings)


def mark(tile, by=90, in_beats=1):
    return Mark(tile, by, in_beats, Style.AREA, True, 0)


class Painted:
    """Steps an attempt, and paints marks on one of its frames."""

    def __init__(self, attempt, beat, marks):
        self.attempt, self.frame, self._painted = attempt, attempt.frame, {beat: tuple(marks)}

    def step(self, command):
        frame = self.attempt.step(command)
        self.frame = replace(frame, marks=self._painted.get(frame.beat, ()))
        return self.frame


def answer(bot_limits, bpm, marks):
    """Shows marks to a bot that is walking right from (3, 0), and returns its next press."""
    room = Room(HALL)
    bot = HumanBot(room.loaded, bot_limits, 0)
    conductor = conduct(Painted(room.attempt, 3, marks), bot, bpm, 4)
    late_ms = (conductor.news()[-1].ran_at - 4) * 60_000 / bpm
    return room.attempt.commands[-1], round(late_ms)


def test_the_built_in_limits_are_the_documented_ones():
    table = {
        "reaction_ms": [450, 350, 250],
        "doubling_ms": [150, 100, 60],
        "attended_threats": [2, 3, 6],
        "lookahead_beats": [1, 2, 4],
        "press_spread_ms": [70, 45, 25],
        "slip_chance": [Decimal("0.08"), Decimal("0.04"), Decimal("0.015")],
        "sightings_to_learn": [3, 1, 0],
    }
    assert {key: [getattr(limits(name), key) for name in BOTS] for key in table} == table
    assert set(limits("expert").moves) == set(MoveGroup)


@pytest.mark.parametrize(
    ("name", "bpm", "avoids", "late_ms"),
    [
        ("novice", 100, True, 0),
        ("novice", 150, True, 50),
        ("novice", 210, False, 0),
        ("average", 200, True, 50),
        ("average", 270, False, 0),
        ("expert", 200, True, 0),
        ("expert", 300, True, 50),
        ("expert", 380, False, 0),
    ],
)
def test_a_bot_walks_on_as_planned_unless_it_can_react_within_the_window(
    name, bpm, avoids, late_ms
):
    bot_limits = limits(name, **STEADY, moves=(MoveGroup.STEP,))
    command, pressed_ms = answer(bot_limits, bpm, [mark((4, 0))])
    assert (command is not Command.RIGHT) == avoids
    assert command is None or pressed_ms == late_ms


@pytest.mark.parametrize(("blows", "reaction_ms"), [(1, 450), (2, 600), (4, 750)])
def test_each_doubling_of_what_is_new_nearby_slows_the_reaction(blows, reaction_ms):
    room = Room(HALL)
    perception = watching(room, "novice")
    near = [mark((x, 0), by=90 + x) for x in range(blows)]
    frame = replace(room.step(None), marks=(*near, mark((8, 0), by=80)))
    perception.watch(PlayedBeat(frame, 1), None, beat_seconds=1)
    assert not perception.belief(1 + reaction_ms / 1000 - 0.001).frame.marks
    assert len(perception.belief(1 + reaction_ms / 1000 + 0.001).frame.marks) == blows + 1


def watching(room, name):
    loaded = room.loaded
    perception = Perception(loaded.level, Predictor(loaded.level, loaded.rules), limits(name))
    perception.watch(PlayedBeat(room.frame, 0), None, beat_seconds=1)
    return perception


@pytest.mark.parametrize(("ran_at", "known_at"), [(0.7, 1.25), (1.4, 1.65)])
def test_the_picture_waits_for_the_beat_and_a_late_press_shows_it_late(ran_at, known_at):
    room = Room(HALL)
    perception = watching(room, "expert")
    frame = replace(room.step(None), marks=(mark((1, 0)),))
    perception.watch(PlayedBeat(frame, ran_at), None, beat_seconds=1)
    assert perception.pending_marks(ran_at) == {mark((1, 0)): pytest.approx(known_at)}


def test_a_late_press_does_not_delay_what_was_certain_on_the_beat():
    room = Room(HALL)
    perception = watching(room, "expert")
    first = replace(room.step(None), coming=(mark((1, 0), in_beats=2),))
    perception.watch(PlayedBeat(first, 1), None, beat_seconds=1)
    second = replace(room.step(None), marks=(mark((1, 0)),))
    perception.watch(PlayedBeat(second, 2.2), None, beat_seconds=1)
    assert list(perception.pending_marks(2.2).values()) == [2.25]


@pytest.mark.parametrize(("dark", "seen"), [(False, [3, 9]), (True, [3])])
def test_a_bot_sees_nothing_off_the_screen_or_in_the_dark(dark, seen):
    still = enemy("cultist", detection_radius=1, movement="static")
    room = Room("@..c.....c..c", c=still, properties={"dark": dark})
    perception = watching(room, "expert")
    frame = replace(room.step(None), marks=tuple(mark((x, 0)) for x in (3, 9, 12)))
    perception.watch(PlayedBeat(frame, 1), None, beat_seconds=1)
    belief = perception.belief(2).frame
    assert [m.tile[0] for m in belief.marks] == [body.tile[0] for body in belief.enemies] == seen


class Blinkered:
    """Steps an attempt, but hides the enemies' choices and marks on the frame of one beat."""

    def __init__(self, attempt, beat):
        self.attempt, self.frame, self._beat = attempt, attempt.frame, beat

    def step(self, command):
        before, frame = self.frame, self.attempt.step(command)
        if frame.beat == self._beat:
            still = tuple(body._replace(next=body.tile, poised=False) for body in frame.awake)
            frame = replace(frame, awake=still, marks=(mark(before.player.tile, in_beats=2),))
        self.frame = frame
        return frame


def test_what_a_bot_presses_never_depends_on_a_picture_that_is_younger_than_its_reaction():
    def press_after(beat, bpm, altered):
        room = brawl()
        bot = HumanBot(room.loaded, limits("novice"), 1)
        conduct(Blinkered(room.attempt, beat if altered else -1), bot, bpm, beat + 1)
        return room.attempt.commands[-1]

    def changes(bpm):
        return (press_after(b, bpm, True) != press_after(b, bpm, False) for b in range(2, 7))

    assert not any(changes(210))  # A beat and a half lasts 429 ms.
    assert any(changes(60))


def test_a_bot_attends_only_to_its_nearest_threats():
    underfoot = [mark((3, 0), by=id_, in_beats=5) for id_ in (91, 92)]
    marks = [*underfoot, mark((4, 0))]
    assert answer(limits("novice", **STEADY), 40, marks)[0] is Command.RIGHT
    assert answer(limits("novice", **STEADY, attended_threats=3), 40, marks)[0] is not Command.RIGHT


@pytest.mark.parametrize(("lookahead_beats", "walks_in"), [(1, True), (2, False)])
def test_a_bot_looks_only_so_many_beats_ahead(lookahead_beats, walks_in):
    trap = [mark((x, 0), in_beats=2) for x in (3, 4, 5)]
    command, _ = answer(limits("novice", **STEADY, lookahead_beats=lookahead_beats), 40, trap)
    assert (command is Command.RIGHT) == walks_in


class Treadmill:
    """Stands for an attempt in which the hero always has a step to take."""

    def __init__(self, frame):
        self.frame = frame

    def step(self, command):
        self.frame = replace(self.frame, beat=self.frame.beat + 1)


class Walker(HumanBot):
    """This bot has real fingers, but always means to step right, which keeps a long test quick."""

    def watch(self, played, beat_seconds):
        self._perception.watch = self._perception.pending_marks = lambda *_: {}
        super().watch(played, beat_seconds)

    def _decide(self, position):
        self.intent = Intent(Command.RIGHT)
        return self._watched, None


@pytest.mark.parametrize("name", BOTS)
def test_a_bots_errors_match_its_limits(name):
    room, own, beats = Room(HALL), limits(name), 4000
    treadmill, pressed = Treadmill(room.frame), Counter()

    def step(command):
        pressed["missing" if command is None else command is Command.RIGHT] += 1
        Treadmill.step(treadmill, command)
        return treadmill.frame

    treadmill.step = step
    timings = conduct(treadmill, Walker(room.loaded, own, 7), 100, beats, tick_seconds=5).timings
    errors_ms = [timing.error_seconds * 1000 for timing in timings]
    assert pstdev(errors_ms) == pytest.approx(own.press_spread_ms, rel=0.05)
    assert abs(mean(errors_ms)) < own.press_spread_ms / 20
    expected = beats * float(own.slip_chance) / 2
    for slips in (pressed["missing"], pressed[False]):
        assert slips == pytest.approx(expected, abs=3 * expected**0.5)


def test_a_game_is_the_same_however_the_clock_ticks():
    def commands(tick_seconds):
        room = brawl()
        bot = HumanBot(room.loaded, limits("novice"), 3)
        if tick_seconds:
            conduct(room.attempt, bot, 138, 25, tick_seconds)
        else:
            list(play_on_fake_clock(room.attempt, bot, 25, grid(138)))
        return room.attempt.commands

    assert commands(None) == commands(1 / 60) == commands(1.7)


def test_a_faster_song_hurts_a_bot_more():
    def wounds(bpm):
        total = 0
        for seed in range(3):
            room = brawl(seed=seed, difficulty="hard")
            bot = HumanBot(room.loaded, limits("novice"), seed)
            frames = play_on_fake_clock(room.attempt, bot, 40, grid(bpm))
            total += sum(len(hits_on_hero(frame)) for frame in frames)
        return total

    assert wounds(70) < wounds(240)


@pytest.mark.parametrize(("name", "sightings"), [("novice", 3), ("average", 1), ("expert", 0)])
def test_a_bot_foresees_an_attack_after_seeing_it_often_enough(name, sightings):
    room, seen = Room("@k", k="skeleton"), Sightings()
    bot, swings = HumanBot(room.loaded, limits(name), 0, seen), 0
    while swings <= sightings:
        bot(room.frame)
        assert sum(seen.values()) == swings
        learned = any(bot._foresight.foresees(*attack) for attack in seen or [("skeleton", "")])
        assert learned == (swings >= sightings)
        swings += sum(event.moment == "swing" for event in room.step(None).events)


def test_a_bot_too_slow_for_the_mark_still_escapes_a_poised_enemy_by_its_sign():
    room = Room("....\n@..c\n....", c="cultist")
    room.wait_until(lambda: room.frame.awake[0].poised)
    bot = HumanBot(room.loaded, limits("novice", **STEADY, reaction_ms=900), 0)
    bot.watch(PlayedBeat(room.frame, room.frame.beat), 0.5)
    bot.watch(PlayedBeat(room.step(None), room.frame.beat), 0.5)
    assert room.player.tile in room.frame.danger
    assert not hits_on_hero(room.step(bot.act(room.frame.beat + 1.5)))


def moves_used(name, room, beats):
    bot = HumanBot(room.loaded, limits(name, **STEADY), 0)
    list(play_on_fake_clock(room.attempt, bot, beats, grid(100)))
    return {command for command in room.attempt.commands if command}


def test_each_bot_keeps_to_its_own_moves():
    used = {
        name: moves_used(name, brawl(kit=Kit(charges={"potion": 2, "bomb": 2})), 30)
        for name in BOTS
    }
    for name, commands in used.items():
        assert {command.move.group for command in commands} <= set(limits(name).moves)
    assert {Command.HEAVY, Command.GUARD} <= used["expert"]


@pytest.mark.parametrize(
    ("command", "picture", "kit", "legend"),
    [
        (Command.HEAL, "@...>", Kit(health=1), {}),
        (Command.PICK_UP, "@w..>", Kit(weapon=""), {"w": thing("weapon", kind="sword")}),
        (Command.THROW, "@\n.\n.\nc", Kit(carrying="pot"), {"c": enemy(movement="static")}),
        (Command.BUBBLE, "@\n.\n.\ns", Kit(items=("bubble",)), {"s": enemy("slime")}),
    ],
)
def test_the_expert_finds_out_from_the_engine_what_a_move_is_good_for(
    command, picture, kit, legend
):
    assert command in moves_used("expert", Room(picture, kit=kit, god=False, **legend), 5)


@pytest.mark.parametrize("name", ["average", "expert"])
def test_a_bot_sends_back_the_shells_of_a_shooter_out_of_its_reach(name):
    room = Room("..___.\n@.___p\n..___.", p="popup_shooter", kit=Kit(weapon=""))
    while not any((m.tile, m.in_beats) == (room.player.tile, 1) for m in room.frame.marks):
        assert room.step(None).beat < 20
    assert HumanBot(room.loaded, limits(name, **STEADY), 0)(room.frame) is Command.GUARD


@pytest.mark.parametrize(("picture", "throws"), [("@\n_\nc", True), ("@\n_\nc\nc", False)])
def test_the_expert_throws_its_weapon_only_at_the_last_enemy(picture, throws):
    room = Room(picture, c=enemy(movement="static", health=1))
    assert (Command.THROW in moves_used("expert", room, 3)) == throws


def test_a_prediction_from_the_frame_alone_agrees_with_the_real_beat():
    room = brawl(kit=Kit(charges={"potion": 2, "bomb": 3}, items=("bubble",)))
    predictor, hits = Predictor(room.loaded.level, room.loaded.rules), 0
    for beat in range(120):
        command = [*Command, None][beat * 8 % (len(Command) + 1)]
        predicted, real = predictor.after(room.frame, command), room.step(command)
        assert bool(hits_on_hero(predicted)) == bool(hits_on_hero(real))
        hits += bool(hits_on_hero(real))
        if not any(event.moment == "pushed" for event in real.events):
            for part in ("tile", "facing", "weapon", "charges", "charged", "guarding"):
                assert getattr(predicted.player, part) == getattr(real.player, part)
    assert hits > 3


def test_a_plug_ins_listener_hears_nothing_of_a_prediction():
    room, heard = Room(HALL), []
    rules = room.loaded.rules
    listeners = {"spy": lambda world, event: heard.append(event)}
    rules = replace(rules, vocabulary={**rules.vocabulary, "listener": listeners})
    assert Predictor(room.loaded.level, rules).after(room.frame, Command.RIGHT).events
    assert not heard


STEPS_ONLY = (Command.LEFT, Command.RIGHT)
RIGHT = Intent(Command.RIGHT, STEPS_ONLY, noticed={90})


@pytest.mark.parametrize(
    ("marked", "intent", "played", "cause"),
    [
        ([3, 4], RIGHT._replace(command=Command.LEFT), Command.RIGHT, WoundCause.WRONG_PRESS),
        ([3], RIGHT, None, WoundCause.WRONG_PRESS),
        ([3], RIGHT._replace(overdue=True), None, WoundCause.TOO_LATE),
        ([4], RIGHT._replace(noticed=(), reacting_to={90}), Command.RIGHT, WoundCause.TOO_LATE),
        ([4], RIGHT._replace(noticed=()), Command.RIGHT, WoundCause.NOT_NOTICED),
        ([4], RIGHT._replace(accepted=True), Command.RIGHT, WoundCause.TAKEN_KNOWINGLY),
        ([2, 3, 4], RIGHT, None, WoundCause.NO_WAY_OUT),
        ([3, 4], RIGHT._replace(reacting_to={90}), None, WoundCause.TOO_LATE),
    ],
)
def test_a_wounds_cause_is_judged_by_what_would_have_worked(marked, intent, played, cause):
    room = Room("...@...")
    judge = WoundJudge(Predictor(room.loaded.level, room.loaded.rules))
    judge.add(replace(room.frame, marks=tuple(mark((x, 0)) for x in marked)), intent, None)
    judge.add(room.step(played), intent, played)
    assert judge.cause() is cause


@pytest.mark.parametrize(
    ("warned", "cause"), [(True, WoundCause.TOO_LATE), (False, WoundCause.NO_WAY_OUT)]
)
def test_being_cornered_is_blamed_on_the_beat_that_lost_the_way_out(warned, cause):
    room = Room("...@...")
    judge = WoundJudge(Predictor(room.loaded.level, room.loaded.rules))
    waits = Intent(None, STEPS_ONLY, noticed=(), reacting_to={90})
    for in_beats in (2, 1):
        marks = [mark((x, 0), in_beats=in_beats) for x in (2, 3, 4) if warned or in_beats == 1]
        judge.add(replace(room.frame, marks=tuple(marks)), waits, None)
        room.step(None)
    judge.add(room.frame, waits, None)
    assert judge.cause() is cause
