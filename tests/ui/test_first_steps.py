"""Each lesson of First Steps is passed by doing what its sign says, and by nothing less."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import BOTS
from rhythm_dungeon.ui.input.bindings import InputState
from rhythm_dungeon.ui.input.controls import DIRECTIONS, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.play.hud.notes import Signs

ALL_MOVES = "LRUDWENSHGPQI"
DUMMY_X, CULTIST_X, ARCHER_X, PIT_X = 18, 30, 45, 52
LANE_Y, LOWER_LANE_Y = 15, 23


@pytest.fixture(scope="module")
def loaded():
    return LevelRequest("first_steps").load()


class Pupil:
    def __init__(self, loaded, start=None, difficulty="normal"):
        level = replace(loaded.level, start=start or loaded.level.start)
        self.attempt = Attempt(replace(loaded, level=level), 0, False, difficulty)
        self.signs, self.moments, self.wounds = Signs(level), [], 0
        self.read = [self.signs.read_from(level.start)] * 3  # During the count-in.

    @property
    def frame(self):
        return self.attempt.frame

    @property
    def x(self):
        return self.frame.player.tile[0]

    @property
    def marked(self):
        return any(mark.tile == self.frame.player.tile for mark in self.frame.marks)

    @property
    def unhurt(self):
        return self.frame.player.health == self.frame.player.full_health

    def play(self, moves):
        for letter in moves:
            self.attempt.step(None if letter == "." else Command(letter))
            self.moments += [event.moment for event in self.frame.events]
            self.wounds += not self.unhurt
            self.read.append(self.signs.read_from(self.frame.player.tile))

    def repeat(self, letter, until):
        for _ in range(40):
            if until():
                return
            self.play(letter)
        pytest.fail(f"{letter} got nowhere, at {self.frame.player.tile}")

    def reads(self, *words):
        assert all(word in self.read[-1] for word in words), self.read[-1]

    def strike_the_dummy(self):
        self.repeat("R", lambda: self.x == DUMMY_X - 1)
        self.reads("Step into the dummy", "sword then rests a beat")
        self.repeat("R", lambda: self.x > DUMMY_X)

    def step_off_the_mark(self, slowness=0):
        while any(body.tile[0] == CULTIST_X for body in self.frame.enemies):
            assert self.frame.beat < 500
            self.repeat("R", lambda: self.x == CULTIST_X - 1 and self.marked)
            self.reads("marks your tile", "step off", "After it misses, strike")
            self.play("." * slowness + "U")
            self.repeat(".", lambda: not self.frame.marks)
            self.play("." * slowness + "DR")
            self.repeat("R", lambda: self.marked or self.x >= CULTIST_X)

    def guard_the_arrow(self):
        self.repeat("R", lambda: self.marked)
        self.reads("bridge", "{guard}", "each beat")
        self.moments = []
        self.repeat("G", lambda: "died" in self.moments)
        self.repeat("R", lambda: self.x == ARCHER_X + 3)

    def dodge_the_pits(self):
        for pit in (PIT_X, PIT_X + 5):
            self.repeat("R", lambda pit=pit: self.x == pit - 1)
            self.reads("hold {dodge} and press {right}")
            self.repeat("E", lambda pit=pit: self.x > pit)

    def fight(self):
        self.repeat("R", lambda: self.frame.portals)
        self.reads("Step off each mark, then strike")
        while "cleared" not in self.moments:
            assert self.frame.beat < 500
            self.play(self._fighting_move())
        while (y := self.frame.player.tile[1]) != LOWER_LANE_Y:
            assert self.frame.beat < 500
            self.play("U" if y > LOWER_LANE_Y else "D")

    def _fighting_move(self):
        frame, (x, y) = self.frame, self.frame.player.tile
        beside = {(x - 1, y): "L", (x + 1, y): "R", (x, y - 1): "U", (x, y + 1): "D"}
        if self.marked:
            taken = {m.tile for m in frame.marks} | {b.next for b in frame.awake}
            taken |= {b.tile for b in frame.awake} | {t.tile for t in frame.things if t.blocks}
            floor = self.attempt.loaded.level.terrain.walkable
            return next((beside[t] for t in beside if t in floor and t not in taken), "G")
        return next((beside[b.next] for b in frame.awake if b.next in beside), "I")


@pytest.mark.parametrize(("difficulty", "slowness"), [("normal", 0), ("normal", 1), ("easy", 1)])
def test_a_pupil_who_obeys_each_sign_wins_unhurt_within_two_minutes(loaded, difficulty, slowness):
    pupil = Pupil(loaded, difficulty=difficulty)
    pupil.reads("{move}", "Follow the coins")
    pupil.play("R" * 7 + "D" * 8)
    pupil.strike_the_dummy()
    assert "not_ready" in pupil.moments
    pupil.step_off_the_mark(slowness)
    pupil.guard_the_arrow()
    pupil.play("D" * 8)
    pupil.dodge_the_pits()
    pupil.fight()
    pupil.repeat("R", lambda: pupil.frame.outcome)
    pupil.reads("Take the stairs")
    assert (pupil.frame.outcome, pupil.unhurt) == ("won", True)
    assert pupil.wounds == 0
    assert pupil.frame.beat <= 240
    texts = {thing.text for thing in loaded.level.things if thing.role is Role.SIGN}
    assert [text for text in texts if pupil.read.count(text) < 6] == []


def fumble(pupil, moves, beats=150):
    """Presses the moves at random, and mostly those that lead on. Returns the furthest x."""
    rng, furthest = random.Random(1), pupil.x
    for _ in range(beats):
        lane = LANE_Y if pupil.x <= ARCHER_X else LOWER_LANE_Y
        off = pupil.frame.player.tile[1] - lane
        onward = [m for m in moves if m in ("U" if off > 0 else "D" if off else "RE")]
        pupil.play(rng.choice(onward if onward and rng.random() < 0.8 else moves))
        furthest = max(furthest, pupil.x)
    return furthest


def test_the_careful_bot_finds_its_way_through_every_lesson(loaded):
    attempt, pilot = Attempt(loaded), BOTS["careful"](loaded)
    while not attempt.frame.outcome and attempt.frame.beat < 400:
        attempt.step(pilot(attempt.frame))
    assert attempt.frame.outcome == "won"


def test_the_dummy_cannot_be_leapt_or_walked_round(loaded):
    pupil = Pupil(loaded, (DUMMY_X - 1, LANE_Y))
    pupil.play("E")  # With nowhere to land, the dodge is a strike.
    assert (pupil.x, "strike" in pupil.moments) == (DUMMY_X - 1, True)
    walkable = loaded.level.terrain.walkable
    for x in (DUMMY_X, CULTIST_X, ARCHER_X):
        assert [y for y in range(LANE_Y - 4, LANE_Y + 5) if (x, y) in walkable] == [LANE_Y]
        assert any(t.shut and t.tile == (x + 1, LANE_Y) for t in pupil.frame.things)


@pytest.mark.parametrize("moves", ["R", "RH", "R."])
def test_a_pupil_who_stays_on_the_mark_loses_nothing_and_does_not_pass(loaded, moves):
    pupil = Pupil(loaded, (CULTIST_X - 6, LANE_Y))
    assert fumble(pupil, moves, 80) < CULTIST_X
    assert ("pushed" in pupil.moments, "hurt" in pupil.moments) == (True, False)
    pupil.repeat("R", lambda: pupil.x < CULTIST_X - 1)
    pupil.step_off_the_mark()


def test_a_pupil_who_never_guards_loses_nothing_and_does_not_pass(loaded):
    pupil = Pupil(loaded, (ARCHER_X - 10, LANE_Y))
    assert fumble(pupil, ALL_MOVES.replace("G", "")) < ARCHER_X
    assert ("pushed" in pupil.moments, "hurt" in pupil.moments) == (True, False)
    pupil.repeat("U", lambda: pupil.frame.player.tile[1] <= LANE_Y)
    pupil.repeat("D", lambda: pupil.frame.player.tile[1] == LANE_Y)
    pupil.guard_the_arrow()


def test_a_pupil_who_never_dodges_loses_nothing_and_does_not_pass(loaded):
    pupil = Pupil(loaded, (PIT_X - 4, LOWER_LANE_Y))
    assert (fumble(pupil, "LRUDHGPQI", 60), pupil.unhurt) == (PIT_X - 1, True)
    pupil.dodge_the_pits()


def test_every_default_control_is_taught_in_few_words_by_a_sign_or_a_hint(loaded):
    signs = [thing.text for thing in loaded.level.things if thing.role is Role.SIGN]
    texts = signs + [hint.words(loaded.rules) for hint in loaded.library.hints.values()]
    groups = dict.fromkeys(DIRECTIONS, "move") | dict.fromkeys(SKILL_CONTROLS, "skills")
    bound = [c for c in Control if c.default_keys or c.default_buttons]
    assert [c for c in bound if f"{{{groups.get(c, c)}}}" not in "".join(texts)] == []
    bindings = InputState().active
    assert [t for t in texts if "{" in expand_prompt(t, bindings) or len(t.split()) > 16] == []
    assert len(set(signs)) <= 7


def test_the_nearest_sign_is_read_and_lingers_for_seven_steps():
    things = [
        Thing(n, Role.SIGN, (x, 1), text=text) for n, (x, text) in enumerate([(3, "a"), (8, "b")])
    ]
    signs = Signs(SimpleNamespace(things=things))
    assert "".join(signs.read_from((x, 0)) or "." for x in range(17)) == ".aaaaabbbbbbbbb.."
