"""A campaign branches by its exits, forks a zone's floors, and may let a floor be retried."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from rhythm_dungeon.content.floors.campaigns import campaign_floors
from rhythm_dungeon.content.floors.stairs import Stairs
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script, new_bot
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.replays import first_divergence
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.title.saves import readable_saves
from tests.helpers.manual import run_command
from tests.helpers.tmx import at, tmx

DATA = """
campaigns:
  tale:
    title: A Tale
    retry: true
    opening: "Once.\\n\\nUpon a time."
    ending: [{name: Tam, portrait: bell_keeper, text: Home.}]
    endings: {early: Gone.}
    stops:
      - {name: crossroads, exits: {Left: cellar, right: tower, out: early}}
      - {name: cellar, next: ending}
      - tower
      - cellar
  lost: {stops: [{name: crossroads, exits: {lefft: cellar, right: towr}}, cellar, tower]}
  round: {stops: [cellar, {name: tower, next: cellar}]}
  skip: {stops: [{name: cellar, next: ending}, tower], endings: {odd: Never.}}
  muddled: {stops: [{name: crypt, exits: {a: cellar}}, {name: cellar, next: [crypt, ending]}]}
zones:
  crypt:
    fork_chance: 1
    forks:
      treasury: null
      rich: {title: Riches, icon: chest, settings: {chests: 7, pressure: {health_percent: 150}}}
enemies:
  reaper:
    extends: skeleton
    movement: static
    actions: {sweep: {attack: {extends: stab, damage: 99}}}
"""
LEFT, RIGHT, OUT, ON = "RD", "RRR", "DD", "RR"
"""These moves leave the crossroads by each of its exits, and go on through any other level."""
DIE = "DD" + "." * 12


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tale")
    exits = at(2, "exit", 2, 2, name="left") + at(3, "exit", 4, 1, name="right", title="Mine")
    files = {
        "data/tale.yaml": DATA,
        "maps/crossroads.tmx": tmx(
            exits, at(4, "exit", 1, 3, name="out"), at(5, "item", 2, 1, kind="potion")
        ),
        "maps/cellar.tmx": tmx(at(2, "exit", 3, 1)),
        "maps/tower.tmx": tmx(
            at(2, "exit", 3, 1), at(3, "reaper", 2, 3), at(4, "item", 1, 2, kind="key")
        ),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return Library(Packs.including([folder]))


def play(run, moves):
    for command in Script(moves).commands:
        if run.attempt.frame.outcome is None:
            run.attempt.step(command)
    if run.at_stairs:
        run.descend()
    return run


def tale(pack, *floors, **config):
    run = Run(pack, RunConfig(campaign="tale", **config))
    for moves in floors:
        play(run, moves)
    return run


@pytest.mark.parametrize(
    ("floors", "count", "words"),
    [((LEFT, ON), 2, "Home."), ((RIGHT, ON, ON), 3, "Home."), ((OUT,), 1, "Gone.")],
)
def test_each_exit_leads_its_own_way_to_an_ending(pack, floors, count, words):
    run = tale(pack)
    assert (run.opening[0].pages, run.floor_count, run.ending) == (["Once.", "Upon a time."], 3, ())
    run = tale(pack, *floors)
    assert (run.outcome, run.floor, run.floor_count) == ("won", count, count)
    assert (run.ending[0].text, run.opening) == (words, ())
    assert first_divergence(run.recording(), pack) is None


def test_stairs_are_labelled_unless_their_author_has_or_they_end_the_story(pack):
    run = tale(pack)
    for loaded in (run.attempt.loaded, run.recording().floor_records[0].load_level(pack)):
        assert [each.label.title for each in loaded.exits] == ["Cellar", "Mine", ""]


@pytest.mark.parametrize(
    ("campaign", "causes"),
    [
        ("lost", ['no exit named "lefft"; did you mean "left"', '"towr", which is none of its']),
        ("round", ["loop (", "cellar, tower"]),
        ("skip", ['nothing leads to "tower"', 'nothing leads to the ending "odd"']),
        ("muddled", ['"crypt" is a zone', '"cellar" is a level']),
    ],
)
def test_a_way_to_nowhere_is_reported(pack, campaign, causes):
    with pytest.raises(InputError) as error:
        campaign_floors(pack, campaign)
    assert all(cause in str(error.value) for cause in causes), error.value


def test_a_run_can_start_on_any_branch(pack):
    assert tale(pack, first_floor=2).floor_spec.level == "cellar"
    assert tale(pack, first_floor=3).floor_spec.place == 3
    run = tale(pack, first_stop="Tower")
    assert (run.floor_spec.level, run.config.first_floor, run.floor_count) == ("tower", 2, 3)
    with pytest.raises(InputError, match="from 1 to 3"):
        tale(pack, first_floor=4)


def test_a_retry_has_the_kit_of_the_way_in_and_survives_a_save(pack):
    run = tale(pack, RIGHT)
    entered, autosave = run.attempt.frame.player, Autosave(run, pytest.fail)
    play(run, DIE)
    assert (run.awaits_retry, run.outcome) == (True, None)
    assert "key" in run.attempt.frame.player.items
    autosave.close()
    [save] = readable_saves(pytest.fail)
    assert (save.where, save.config) == ("Floor 2: Tower", "A Tale, seeded run, normal")
    run = run_files.resume(save.path, pytest.fail)
    run.retry()
    assert run.attempt.frame.player == entered
    autosave = Autosave(play(play(run, ON), ON), pytest.fail, save.path)
    autosave.close()
    progress, replay = stored_progress(pytest.fail).value, run_files.read_run(autosave.replay)
    assert [(s.killer, s.retries, s.campaign_title) for s in progress.scores] == [("", 1, "A Tale")]
    assert progress.unlocks(autosave.packs).endings == {"tale": ("ending",)}
    assert replay.floor_numbers == [1, 2, 2, 3]
    assert first_divergence(replay, pack) is None


def test_giving_up_makes_a_death_final(pack):
    run = tale(pack, RIGHT, DIE)
    run.give_up()
    assert (run.outcome, run.totals.killer, run.recording().state) == ("dead", "reaper", None)


def test_simulate_tries_three_times_and_only_its_last_line_has_an_outcome(pack):
    game = ("simulate", "--pack", pack.packs.folders[1], "--campaign", "tale", "--floor", "tower")
    result = run_command(*game, "--moves", "DD" * 40, "--json")
    lines = [json.loads(line) for line in result.out.splitlines()]
    assert [line["floor"] for line in lines if line["beat"] == 0] == [2, 2, 2]
    assert (
        [line["outcome"] for line in lines if line["outcome"]] == ["dead"] == [lines[-1]["outcome"]]
    )


@pytest.mark.parametrize("bot", ["careful", "runner"])
def test_bots_take_every_exit_over_a_few_seeds(pack, bot):
    loaded, taken = tale(pack).attempt.loaded, set()
    for seed in range(8):
        attempt = tale(pack).attempt
        *_, last = attempt.play_out(new_bot(bot, loaded, seed, Decimal(0), Sightings()), 40)
        taken.add(last.player.tile)
    assert taken == set(loaded.level.exits)


def test_a_fork_changes_only_what_it_names_and_never_leads_to_an_arena(pack):
    zone, specs = pack.zones["crypt"], campaign_floors(pack, "descent")
    rich = zone.forked["rich"]
    assert (rich.chests, rich.pressure.health_percent, rich.mix) == (7, 150, zone.mix)
    assert "treasury" not in zone.forked
    first, before_arena = (Stairs(pack, specs, i, Rng(0, 1)) for i in (0, zone.floors - 1))
    assert len({way.fork for way in first.ways(["", ""])}) == 2
    assert [way.fork for way in (*first.ways([""]), *before_arena.ways(["", ""]))] == [""] * 3


def leave(run, stairs):
    """Puts the hero on one of the stairs, takes them, and returns their label's title."""
    way = run.attempt.loaded.exits[stairs]
    run.attempt.world.hero.tile = way.tile
    play(run, "I")
    return way.label.title


def test_a_fork_leads_where_it_says_and_is_saved(pack):
    run = Run(pack, RunConfig(seed=1))
    title = leave(run, 1)
    assert title == run.fork_title == Run(pack, run.config, saved=run.recording()).fork_title != ""


@pytest.mark.parametrize("stairs", [0, 1])
def test_the_stairs_after_the_crypt_lead_where_they_say(pack, stairs):
    run = Run(pack, RunConfig(seed=1, first_floor=4), recorded=False)
    title = leave(run, stairs)
    assert (run.attempt.loaded.level.title, run.floor, run.floor_count) == (f"{title} 1", 5, 12)
    assert run.floor_spec.zone == ("grotto", "ballroom")[stairs]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("chets: 1", 'the setting "chets" is unknown'), ("floors: 9", "cannot change floors")],
)
def test_a_mistake_in_a_fork_names_its_line(write, setting, cause):
    write("p/data/zones.yaml", f"crypt:\n  forks:\n    odd:\n      settings: {{{setting}}}")
    with pytest.raises(InputError, match=f"zones.yaml:4: .*{cause}"):
        Library(Packs.including([Path("p")]))
