"""What version 0.1.0 said of potions, bombs, spells and binding means the same today."""

import json
from dataclasses import replace

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.frame_codec import decode_frames, encode_frames
from rhythm_dungeon.game.migration import upgrade_state
from tests.helpers.room import Room, enemy, thing

OLD_DATA = """
hero: {potions: 1, bombs: 1, potion_heals: 3, potion_beats: 1, bomb: barrel}
items:
  satchel: {extends: potion, potions: 2, bombs: 1}
  bomb: {bombs: 4}
skills:
  sapper: {boons: {bombs_per_floor: 2}}
enemies:
  netter: {actions: {net: {attack: net}}}
  limp_golem: {extends: golem, actions: {strike: {attack: {bind_presses: 0}}}}
"""
OLD_ITEMS = {"potion": {"potions": "1"}, "bomb": {"bombs": "1"}, "bubble": {}, "tornado": {}}
OLD_PLUGIN = """
from rhythm_dungeon import plugins

class Net(plugins.Attack):
    bind_presses: plugins.Beats = 3

    def aim(self, scene, enemy):
        return plugins.Aim([scene.player.tile] * self.bind_presses)
"""


def test_an_old_pack_plays_as_it_did(write):
    write("old/plugins/net.py", OLD_PLUGIN)
    folder = write("old/data/all.yaml", OLD_DATA).parents[1].resolve()
    allow_code(PackCode.read(folder))
    finds = {"s": thing("item", kind="satchel"), "b": thing("item", kind="bomb")}
    room = Room("@sb", packs=(folder,), kit=Kit(health=1, skills=("sapper",)), **finds)
    assert room.player.charges == {"potion": 1, "bomb": 3}
    room.play("RRQK")
    assert (room.player.health, room.player.charges) == (4, {"potion": 2, "bomb": 7})
    assert [each.item for each in room.frame.things] == ["barrel"]
    for kind, struggles in (("netter", 3), ("limp_golem", 0)):
        room = Room("@a", packs=(folder,), a=kind)
        room.wait_until(lambda room=room: room.beats_of("hurt"))
        assert room.player.struggles_left == struggles


def test_an_old_map_tunes_the_spells_and_a_bind():
    player = thing("player", bubble_beats=3, ability_beats=5, pop_damage=7, potions=4)
    target = enemy(health=20, movement="static")
    room = Room("P..a", P=player, a=target, kit=Kit(items=("bubble",)))
    room.play("RB...BBB")
    assert (room.beats_of("bubbled"), room.beats_of("status_ended")) == ([2, 7], [5, 8])
    assert (room["a"].health, room.player.potions) == (13, 4)
    room = Room("@a", a=enemy(actions__strike__attack__bind_presses=4))
    room.wait(2)
    assert room.player.struggles_left == 4


@pytest.mark.parametrize("alone", [False, True])
def test_old_recorded_settings_gain_what_the_old_rules_had_built_in(alone):
    today = Library(Packs())
    recorded = today.settings_snapshot()
    sections = recorded.sections
    sections["items"] = OLD_ITEMS
    sections["hero"] = {"potions": "2", "bomb": "bomb"}
    sections = {name: sections[name] for name in ("items", "hero", "throwables")}
    sections["enemies"] = {"rock": {"actions": {"idle": {}}}} if alone else {}
    rules = Library(Packs(), settings_snapshot=replace(recorded, sections=sections, alone=alone))
    for name in OLD_ITEMS:
        assert rules.own_rules.items[name].use == today.own_rules.items[name].use
    assert rules.own_rules.hero.charges == {"potion": 2}
    assert rules.own_rules.statuses["bubble"].break_damage == 3


def test_an_old_state_keeps_its_bind_bubble_potion_and_cooldown():
    room = Room("a@.b", a="golem", b="cultist", kit=Kit(items=("bubble",)))
    room.wait(1)
    state = json.loads(snapshot(room.attempt.world))
    golem, cultist = state["enemies"].values()
    state["hero"] |= {"potions": 1, "bombs": 0, "healed_beat": 3, "ability_beat": 1}
    state["hero"] |= {"bound_by": golem["id"], "struggles_left": 2}
    golem["bubbled"], cultist["bubbled"], cultist["stunned_until"] = False, True, 9
    for threat in state["threats"]:
        threat["blow"] |= {"bind_presses": 5, "status": None}
    level, rules = room.loaded.level, room.loaded.rules
    world = restore(upgrade_state(json.dumps(state), rules), level, rules)
    assert [(s.name, s.until_beat, s.presses) for s in world.hero.statuses] == [
        ("bind", None, 2),
        ("drinking", 3, 0),
    ]
    assert (world.hero.charges, world.hero.ready_beats) == ({"potion": 1}, {"shared spell": 17})
    assert [(s.name, s.until_beat) for s in world.afflicted[cultist["id"]].statuses] == [
        ("bubble", 9)
    ]
    assert {(each.blow.status, each.blow.status_beats) for each in world.threats} == {("bind", 5)}


def test_an_old_frame_shows_its_bind_bubble_and_supplies():
    stored = json.loads(encode_frames([Room("@.a", a="cultist").frame]))
    del stored["player"]["usable"]
    stored["player"] |= {"potions": 2, "bombs": 1, "items": ["tornado"], "struggles_left": 2}
    stored["player"] |= {"healing": False, "ability_ready": False}
    stored["awake"][0] = [*stored["awake"][0][:11], "bubbled", *stored["awake"][0][12:16]]
    (frame,) = decode_frames(json.dumps(stored))
    assert (frame.player.potions, frame.player.struggles_left) == (2, 2)
    assert [item.name for item in frame.player.usable] == ["potion", "tornado", "bomb"]
    assert (frame.awake[0].stance, frame.awake[0].statuses[0].name) == ("held", "bubble")


def test_a_boss_that_was_saved_in_its_second_phase_is_quick_at_once():
    room = Room("@...a.\n......", a="boss")
    state = json.loads(snapshot(room.attempt.world))
    state["hero"] |= {"potions": 0, "bombs": 0, "bound_by": None}
    state["hero"] |= {"healed_beat": 0, "ability_beat": -99}
    state["threats"] = state["shots"] = []
    for boss in state["enemies"].values():
        boss |= {"phase": 2, "bubbled": False}
    level, rules = room.loaded.level, room.loaded.rules
    world = restore(upgrade_state(json.dumps(state), rules), level, rules)
    assert [world.definition(boss).extra_cooldown_beats for boss in world.enemies.values()] == [-2]
