"""Each rung of the ladder takes effect, the rungs add up, and a win opens the next."""

from functools import cache

import pytest

from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage.progress import Progress, Score
from tests.helpers.room import library

SEED = 1
RUNGS = ["", *library().ladder]


@cache
def run_on(rung, floor):
    return Run(library(), RunConfig(seed=SEED, rung=rung, first_floor=floor))


def sells_food(attempt):
    wares = (thing.item for thing in attempt.frame.things if thing.role is Role.SHOP)
    items = attempt.loaded.rules.items
    return any(name in items and items[name].is_food for name in wares)


def break_effects(attempt):
    return list(attempt.loaded.level.effects_of(Section.BREAK).effects())


def pursuit(attempt):
    return attempt.loaded.level.song_end.every_bars, attempt.loaded.level.song_end.max_pursuers


def chorus_beats(attempt):
    return sum(attempt.frame.song.section(beat) is Section.CHORUS for beat in range(48))


def boss_prize(attempt):
    (boss,) = attempt.loaded.level.hidden
    return attempt.loaded.rules.enemies[f"{boss.kind}({boss.variant})"].drops


def par_percent(attempt):
    return round(100 * attempt.frame.end_beat / run_on(0, 1).attempt.frame.end_beat, -1)


def locked_floors(attempt):
    return {zone.lock_chance == 1 for zone in attempt.loaded.library.zones.values()}


EFFECTS = {
    "short_songs": (1, par_percent, 100, 80),
    "bare_shelves": (1, sells_food, True, False),
    "locked_doors": (1, locked_floors, {False}, {True}),
    "no_rest": (1, break_effects, ["guards doze", "traps rest"], []),
    "long_choruses": (4, chorus_beats, 16, 32),
    "hounded": (1, pursuit, (8, 2), (4, 4)),
    "crowds": (1, lambda attempt: attempt.loaded.rules.combat.max_attackers, 2, 3),
    "no_encore": (1, lambda attempt: attempt.loaded.level.song_end.prize, "encore", None),
    "no_choice": (4, boss_prize, "relic_choice", "any_relic"),
    "lights_out": (1, lambda attempt: bool(attempt.loaded.level.lights), True, False),
}


@pytest.mark.parametrize("name", RUNGS[1:])
def test_a_rung_takes_effect_and_still_holds_at_the_top(name):
    floor, measure, usual, harder = EFFECTS[name]
    measured = [measure(run_on(rung, floor).attempt) for rung in (0, len(RUNGS) - 1)]
    assert measured == [usual, harder]


def test_a_rung_has_no_rule_from_above_it():
    zone = library().on_rung(1).zones["forge"]
    assert (zone.par_percent, zone.shop_food) == (80, True)


def test_a_save_keeps_its_rung_on_later_floors():
    resumed = Run.resumed(run_on(len(RUNGS) - 1, 1).recording())
    resumed.descend()
    assert (resumed.config.rung, sells_food(resumed.attempt)) == (len(RUNGS) - 1, False)
    assert any(thing.key == "gold_key" for thing in resumed.attempt.frame.things)


def test_a_rung_that_is_missing_or_faulty_is_reported():
    with pytest.raises(InputError, match="there is no rung 99"):
        library().on_rung(99)
    faulty = library("ladder.crowds.settings.zones.cript.food=0")
    assert any('did you mean "crypt"' in line for line in library_warnings(faulty))


def score(points=1, **more):
    plain = {"mode": "normal", "difficulty": "normal", "campaign": "descent", "killer": ""}
    return Score(points=points, seed=0, day="", floor="", replay="", **plain | more)


def test_only_a_won_descent_opens_the_next_rung():
    progress = Progress().with_score(score(killer="slime")).with_score(score(campaign="other"))
    assert progress.open_rung() == 0
    assert progress.with_score(score(rung=2)).open_rung() == 3
    with_pack = progress.with_score(score(packs=("mine",)))
    assert (with_pack.open_rung(), with_pack.open_rung(("mine",))) == (0, 1)


def test_an_old_win_opens_the_first_rung_even_once_its_score_is_beaten():
    progress = Progress(scores=(score(),))
    assert progress.open_rung() == 1
    for points in range(2, 14):
        progress = progress.with_score(score(points, killer="slime"))
    assert (all(each.killer for each in progress.scores), progress.open_rung()) == (True, 1)
