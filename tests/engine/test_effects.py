"""Triggers and uses do their effects at their moment, under their conditions, in a fixed order."""

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.effects.triggers import MAX_ROUND_EVENTS, MAX_ROUNDS
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.items import appraise
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import Script, new_bot, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.ui.play.item_labels import item_label
from tests.helpers.manual import follow
from tests.helpers.room import BLIND, Room, area, enemy, library

DATA = """
items:
  refund: {triggers: {on: parried, do: {ready: dodge}}}
  spurs: {triggers: {on: leap_over, do: {type: strike, to: other}}}
  drum: {triggers: {on: kill, when: downbeat, do: {ready: weapon}}}
  third: {triggers: {on: hit, every: 3, do: {hurt: 2, to: other}}}
  purse: {triggers: {on: step, cooldown_beats: 3, do: {gold: 1}}}
  ambush: {triggers: {on: hit, when: {type: unaware, of: other}, do: {hurt: 5, to: other}}}
  picky: {triggers: {on: hit, unless: {kind: dummy, of: other}, do: {gold: 1}}}
  lightning:
    triggers:
      - {on: hurt, whose: foe, do: {hurt: 1, to: foes, around: other, within_tiles: 1}}
  echo: {triggers: [{on: step, do: {announce: a}}, {on: custom, do: [{announce: b}, {gold: 1}]}]}
  first: {triggers: {on: step, do: {announce: first}}}
  second: {triggers: {on: step, do: {announce: second}}}
  rations: {triggers: {on: level_start, do: {gain: bomb}}}
  curse: {triggers: {on: step, do: {hurt: 1, to: self}}}
  gust: {use: {do: {push: 2, to: foes, within_tiles: 1}, cooldown_beats: 4}}
  bolt: {use: {do: {hurt: 9, to: nearest_foe, within_tiles: 3}, charges: 2}}
  salve: {use: {do: {heal: 3}, charges: 1}}
  bounty: {triggers: {on: wave_cleared, do: {gold: 7}}}
  second_wind: {use: {do: {ready: dodge}, charges: 1}}
  crate: {charges: {bomb: 3}}
  gust_2: {extends: gust}
  gust_3: {extends: gust}
  gust_4: {extends: gust}
  gust_5: {extends: gust}
  gust_6: {extends: gust}
skills:
  toll: {ranks: 2, triggers: {on: step, do: {gold: 1}}}
  luck: {ranks: 2, triggers: {on: beat, when: {chance: 0.5}, do: {announce: lucky}}}
weapons:
  icicle: {triggers: {on: hit, do: {give: freeze, to: other, beats: 2}}}
enemies:
  keg: {extends: dummy, health: 1, respawn_beats: 0, triggers: {on: died, do: {blast: 1}}}
  splitter: {extends: keg, triggers: {on: died, do: {type: summon, kind: slime}}}
  mourner: {extends: dummy, triggers: {on: died, whose: ally, do: {give: haste, to: self}}}
  gossip:
    extends: dummy
    triggers: {on: status, whose: anyone, do: {give: haste, to: allies, within_tiles: 20}}
  drummer:
    actions:
      cheer: {effect: {give: haste, to: allies}, cooldown_beats: 99}
"""


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("relics")
    (folder / "data").mkdir()
    (folder / "data/relics.yaml").write_text(DATA)
    return (folder,)


@pytest.fixture
def play(packs):
    def play(picture, moves, *items, kit=None, **options):
        room = Room(picture, packs=packs, kit=kit or Kit(items=items), **options)
        room.play(moves)
        return room

    return play


def post(**settings):
    return enemy(**{"movement": "static", "health": 20, "actions__strike": "null"} | settings)


def test_a_parry_refunds_the_dodge(play):
    for items, dodge_tiles in ((("refund",), 2), ((), 0)):
        room = play("@..a", "EIG", *items, a=enemy(movement="static", health=9))
        assert (room.beats_of("parried"), room.player.dodge_tiles) == ([3], dodge_tiles)


def test_a_leap_over_an_enemy_strikes_it(play):
    room = play("@a.", "E", "spurs", a=post())
    assert (room.player.tile, room["a"].health, room.player.cooldown_beats) == ((2, 0), 19, 0)


@pytest.mark.parametrize(("waits", "cooldown_beats"), [("III", 0), ("II", 1)])
def test_a_kill_on_the_downbeat_readies_the_weapon(play, waits, cooldown_beats):
    room = play("@a", waits + "R", "drum", a=post(health=1))
    assert (room.frame.enemies, room.player.cooldown_beats) == ([], cooldown_beats)


def test_a_trigger_can_count_and_its_count_goes_to_the_next_floor(play):
    room = play("@a", "R.R.R.R", "third", a=post())
    assert room["a"].health == 20 - 4 - 2
    below = play("@a", "R.R", kit=kit_of(room.attempt.world), a=post())
    assert below["a"].health == 20 - 2 - 2


def test_a_trigger_can_cool_down(play):
    assert play("@.......", "R" * 7, "purse").beats_of("coin") == [1, 4, 7]


def test_conditions_can_ask_about_the_other_fighter(play):
    assert play("@a", "R.R", "ambush", a=post(**BLIND))["a"].health == 20 - 6 - 1
    assert play("a@b", "L.R", "picky", a="dummy", b=post()).beats_of("coin") == [3]


def test_each_rank_of_a_skill_fires(play):
    assert play("@.", "R", kit=Kit(skills=("toll", "toll"))).player.gold == 2


def test_each_rank_of_a_skill_has_its_own_luck(play):
    room = play("@.", "." * 24, kit=Kit(skills=("luck", "luck")))
    assert {room.beats_of("custom").count(beat) for beat in range(1, 25)} == {0, 1, 2}


def test_a_trigger_hears_that_a_wave_is_cleared(packs):
    arena = area("spawner", 0, 0, 6, 2, waves="cultist")
    room = Room("@.....\n......", arena, packs=packs, kit=Kit(items=("bounty",)))
    room.wait_until(lambda: room.foes)
    room.let("careful", 60)
    [cleared] = room.beats_of("wave_cleared")
    assert (cleared, 7) in [(f.beat, e.amount) for f in room.frames for e in f.events]


def test_a_use_that_readies_the_dodge_is_kept_until_the_dodge_is_spent(play):
    room = play("@....", "4E4", kit=Kit(charges={"second_wind": 1}))
    assert room.beats_of("use") == [3]


def test_a_weapons_trigger_works_for_whoever_holds_it(play):
    assert play("@a", "R", kit=Kit(weapon="icicle"), a=post())["a"].stance == "held"
    assert play("@a", "..", a=enemy(weapon="icicle")).player.struggles_left == 2


def test_a_trigger_on_a_strike_stops_the_swing_that_was_due(play):
    room = play("@a", ".R", kit=Kit(weapon="icicle"), a=enemy(health=9))
    assert (room.frames[1].danger, room.beats_of("hurt", "@")) == ([(0, 0)], [])


def test_a_trigger_can_fire_as_a_level_starts(play):
    assert play("@.", "", "rations").player.charges == {"potion": 2, "bomb": 1}


def test_triggers_fire_in_the_order_in_which_their_items_were_found(play):
    for items in (("first", "second"), ("second", "first")):
        events = play("@.", "R", *items).frame.events
        assert tuple(event.name for event in events if event.moment == "custom") == items


def test_a_trigger_that_sets_itself_off_fires_once_a_beat(play):
    assert play("@..", "RR", "echo").player.gold == 2


def test_a_chain_through_a_crowd_ends_after_its_last_round(play):
    room = play("@" + "a" * 14, "R", "lightning", a=post())
    assert sum(body.health < 20 for body in room.all("a")) == 1 + MAX_ROUNDS


def test_a_crowd_that_answers_itself_is_cut_short(play):
    room = play("@" + "a" * 16, "R", kit=Kit(weapon="icicle"), a="gossip")
    assert all(body.statuses for body in room.all("a"))
    assert len(room.frame.events) < 2 * MAX_ROUND_EVENTS + 16**2


def test_the_heros_own_trigger_hurts_only_by_a_mark(play):
    room = play("@.", "R..", "curse")
    assert ([m.in_beats for m in room.frames[1].marks], room.beats_of("hurt")) == ([2], [3])


def test_a_dying_enemys_blast_is_marked_first(play):
    room = play("@a", "R..", a="keg")
    assert (room.beats_of("died"), room.beats_of("hurt", "@")) == ([1], [3])


@pytest.mark.parametrize(
    "text",
    [
        "{on: died, do: {blast: 1, radius_tiles: 2}}",
        "[{on: hurt, do: {noise: 1}}, {on: died, do: {blast: 1}}]",
        "- on: died\n  do: {blast: 1}",
    ],
)
def test_a_map_can_give_one_enemy_triggers(play, text):
    room = play("@a", "R..", a=enemy(health=1, triggers=text))
    assert room.beats_of("blast") == [3]


def test_an_enemy_can_split_as_it_dies_and_another_can_mourn_it(play):
    room = play("@a...\n....b", "R", a="splitter", b="mourner")
    assert [body.traits.kind for body in room.frame.enemies] == ["mourner", "slime", "slime"]
    assert [status.name for status in room["b"].statuses] == ["haste"]


def test_a_perform_action_can_have_any_effect(play):
    room = play("@....ab", "..", a="drummer", b=post())
    assert (room.beats_of("status", "b"), room.beats_of("status", "@")) == ([2], [])


def test_a_use_cools_down_and_the_frame_says_for_how_long(play):
    room = play("@a.....", "4RR44", "gust", a=post())
    assert (room.beats_of("pushed"), room.beats_of("not_ready")) == ([1, 5], [4])
    assert [frame.player.usable[1].wait_beats for frame in room.frames] == [0, 3, 2, 1, 0, 3]


def test_a_use_that_would_do_nothing_costs_no_charge(play):
    room = play("@...a", "4R4", kit=Kit(charges={"bolt": 1}), a=post())
    assert [[item.ready for item in f.player.usable] for f in room.frames] == [
        *([[False]] * 2),
        [True],
        [],
    ]
    assert (room.beats_of("not_ready"), room["a"].health) == ([1], 11)


def test_a_seventh_item_without_a_shortcut_is_refused(play):
    room = play("@", "", "gust", "gust_2", "gust_3", "gust_4", "gust_5", "gust_6")
    rules, player = room.loaded.rules, room.player
    refusals = [appraise(rules, name, player).refusal for name in ("bolt", "bomb", "crate")]
    assert refusals == ["has_enough", None, None]


def test_a_prediction_agrees_with_the_game_on_uses_and_triggers(play):
    kit = Kit(items=("third", "purse", "gust"), charges={"frost_wand": 2})
    room = play("@.a......", "", kit=kit, a=post())
    predictor = Predictor(room.loaded.level, room.loaded.rules)
    for command in Script("RR4R5RRR55RR").commands:
        expected, frame = predictor.after(room.frame, command), room.step(command)
        assert expected.player == frame.player
        assert [(b.tile, b.health, b.statuses) for b in expected.awake] == [
            (b.tile, b.health, b.statuses) for b in frame.awake
        ]


def test_a_prediction_forgets_the_touch_of_an_enemy_that_it_kills(play):
    room = play("@.a", "", kit=Kit(charges={"bolt": 1}), a=post(health=1, contact__range_tiles=2))
    frames = Predictor(room.loaded.level, room.loaded.rules).play(room.frame, [Command("4"), None])
    assert room.frame.marks
    assert [frame.marks for frame in frames] == [(), ()]


@pytest.mark.parametrize("bot", ["careful", "average"])
@pytest.mark.parametrize("name", ["bolt", "salve"])
def test_a_bot_uses_an_item_that_it_has_no_code_for(play, bot, name):
    kit = Kit(health=2, charges={name: 1})
    room = play("@.....a", "", kit=kit, a=enemy(health=9), properties={"grows": True})
    pilot = new_bot(bot, room.loaded, 0, 0, Sightings())
    list(play_out(room.attempt, pilot, 10))
    assert Command.ITEM_1 in room.attempt.commands


def test_a_card_reads_an_undescribed_item_aloud(packs):
    rules = library(packs=packs).own_rules
    assert item_label("drum", rules).description == "On kill when downbeat ready weapon"
    assert item_label("frost_wand", rules).description.endswith("the ice. 3 uses.")


def test_bad_triggers_are_refused_each_at_its_line(write):
    cases = {
        "{triggers: {on: parry, do: {gold: 1}}}": 'did you mean "parried"?',
        "{triggers: {on: hit, do: {giv: burn}}}": 'did you mean "give"?',
        "{triggers: {on: hit, do: {give: brun, to: other}}}": 'did you mean "burn"?',
        "{triggers: {on: hit, do: {give: burn}}}": "should say whom it acts on",
        "{triggers: {on: death, do: {gold: 1}}}": 'did you mean "died"?',
        "{triggers: {on: hit, do: {heal: 1, gold: 2}}}": "has both heal and gold; write each",
        "{triggers: {on: hit}}": "needs do",
        "{triggers: {on: hit, do: alarm}}": "works only in a perform action or an enemy's triggers",
        "{triggers: {on: hit, do: {hurt: 1, to: other, within_tiles: 2}}}": "try `to: foes`",
        "{triggers: {on: beat, whose: foe, do: {gold: 1}}}": "does nothing with `on: beat`",
        "{use: {do: {give: burn, to: other}}}": "a use has none",
    }
    path = write("p/data/items.yaml", "".join(f"i{n}: {c}\n" for n, c in enumerate(cases)))
    with pytest.raises(InputError) as caught:
        Library(Packs.including([path.parents[1]]))
    for line, (problem, cause) in enumerate(
        zip(caught.value.problems, cases.values(), strict=True)
    ):
        assert f"items.yaml:{line + 1}: " in problem
        assert cause in problem


def test_the_manuals_wand_ring_and_soldier_work(tmp_path):
    follow("effects.md", tmp_path, adapt=lambda _: None)
    room = Room("b@..aa", a=post(), b=enemy(health=9), packs=(tmp_path / "my_pack",))
    room.play("RL")
    room.wait_until(lambda: room.player.tile in room.frame.danger)
    room.play("GR4")
    statuses = [[status.name for status in body.statuses] for body in room.frame.enemies]
    assert statuses == [["burn"], ["freeze"], ["freeze"]]
    room = Room("@a", a="charmed_soldier", packs=(tmp_path / "my_pack",))
    room.wait(30)
    assert room.beats_of("hurt") == []
