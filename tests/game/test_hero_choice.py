"""A hero is data over the `hero` section, a recorded input of a run, and something to unlock."""

import pytest

import rhythm_dungeon
from rhythm_dungeon.content.floors.furnishing import remaining_prisoners
from rhythm_dungeon.content.heroes import describe_rescues, next_unlock, unlocked_heroes
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.replays import first_divergence
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.way_out import find_way_out, last_beats
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from rhythm_dungeon.storage.progress import Progress, Score
from rhythm_dungeon.ui.play.death_recap import explain_death
from tests.helpers.room import Room, library, thing


def test_a_hero_changes_the_hero_section_and_the_player_object():
    start = thing("player", guard_points=9)
    room = Room("P.", P=start, hero="scout", changes=("hero.health=10", "hero.items=lantern"))
    player = room.player
    assert (player.full_health, player.guard_points, player.weapon) == (9, 9, "dagger")
    assert player.items == ("lantern", "smoke_veil")


def test_a_pack_adds_a_hero_that_the_api_can_play(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "heroes.yaml").write_text("old_monk: {extends: smith, weapon: whip}")
    game = rhythm_dungeon.load("first_steps", packs=[tmp_path], hero="Old Monk")
    assert (game.frame.player.weapon, game.frame.player.armour) == ("whip", 2)
    with pytest.raises(InputError, match='"scuot" is unknown; did you mean "scout"'):
        library().for_hero("scuot")


def test_a_save_keeps_its_hero_and_every_hero_has_the_same_floor():
    usual, run = (Run(library(), RunConfig(seed=3, hero=hero)) for hero in ("adventurer", "Smith"))
    run.attempt.step(Command.UP)
    saved = run.recording()
    assert (usual.config.hero, saved.config.hero) == ("", "smith")
    assert saved.floor_records[0].map == usual.recording().floor_records[0].map
    assert Run.resumed(saved).attempt.frame.player == run.attempt.frame.player
    assert first_divergence(saved, library()) is None


def test_rescues_unlock_heroes_and_say_so():
    rules = library().own_rules
    assert unlocked_heroes(rules, ()) == ["adventurer"]
    assert unlocked_heroes(rules, ("smith", "sapper")) == ["adventurer", "smith"]
    assert next_unlock(library(), ["herbalist"]).task.startswith("Free the scout from a cell in")
    assert next_unlock(library(), [hero.unlocked_by for hero in rules.heroes.values()]) is None
    assert describe_rescues(rules, ["bard"]) == (
        "You can now play as the Bard. Later runs may have: tornado, ring of rhythm."
    )


def test_each_hero_has_a_table_of_scores_and_old_scores_are_the_default_heros():
    fields = dict.fromkeys(
        ("mode", "difficulty", "campaign", "day", "floor", "killer", "replay"), ""
    )
    old, new = Score(points=9, seed=0, **fields), Score(points=1, seed=0, hero="bard", **fields)
    progress = Progress().with_score(old).with_score(new)
    assert (progress.rank_of(old), progress.rank_of(new), old.hero) == (1, 1, "")


def test_the_first_beats_after_a_pause_are_forgiven_but_no_others():
    metronome = Metronome(BeatGrid.steady(120, 0, 8), SilentPlayback(0))
    attempt = Attempt(Room("@.", hero="jeweller").loaded)
    conductor = Conductor(attempt, metronome, 0, in_bars=False)
    conductor.press(Command.RIGHT, 2.0)
    conductor.pause(2.1)
    conductor.resume(now := 10.0)
    while attempt.frame.beat < 5:
        conductor.tick(now := now + 0.1)
    assert attempt.frame.player.health == 6
    conductor.tick(now + 5)
    assert attempt.frame.player.health == 5


def test_a_campaign_may_fix_its_hero():
    run = Run(library("campaigns.descent.hero=bard"), RunConfig(hero="scout", hero_is_locked=True))
    assert (run.config.hero, run.config.hero_is_locked) == ("bard", False)
    assert run.attempt.loaded.rules.hero_sprite == "bard"


def test_a_hero_waits_only_in_the_zone_that_the_hero_page_names():
    rules, freed = library().own_rules, frozenset(["sapper"])
    assert remaining_prisoners(rules, freed, "crypt") == ["herbalist", "scout"]
    assert remaining_prisoners(rules, freed, "forge") == ["smith"]
    assert len(remaining_prisoners(rules, freed, "a packs zone")) == 5


def test_the_recap_of_a_fatal_miss_says_so():
    room = Room("@.", hero="jeweller", god=False, kit=Kit(health=1))
    room.play("RL.")
    way_out = find_way_out(room.attempt, last_beats(room.attempt, 2))
    assert way_out.commands[0] is Command.WAIT
    assert explain_death(room.frames, way_out, room.loaded.rules).startswith("You missed a beat")
