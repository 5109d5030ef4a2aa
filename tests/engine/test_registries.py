"""Code from outside the engine registers itself as the built-in kinds do, and data can name it."""

from dataclasses import dataclass, replace

import pytest

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, Aim, AttackKind
from rhythm_dungeon.engine.brain.facts import FLAGS, for_each
from rhythm_dungeon.engine.combat.interceptors import INTERCEPTORS, Interceptor
from rhythm_dungeon.engine.definitions.action import ActionSettings, InterceptorSettings
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.snapshot import restore, snapshot
from room import Room, enemy

PACK = """
newcomer:
  health: 9
  interceptors: [brittle]
  actions:
    beam: {attack: {type: beam, range_tiles: 9}, when: [{flag: is_whole}]}
    knit: {hits: 3, weight: 0.1}
"""


class Beam(AttackKind):
    settings = AttackDefinition

    def aim(self, world, enemy, attack):
        return Aim(tuple((x, enemy.tile[1]) for x in range(enemy.tile[0])))


class Brittle(Interceptor):
    settings = InterceptorSettings

    def intercept(self, world, hit, settings):
        hit.blow = replace(hit.blow, damage=5)


class KnitSettings(ActionSettings):
    hits: int


@dataclass
class Needles:
    began: int


class Knit(Action):
    settings, memory = KnitSettings, Needles

    def prepare(self, world, enemy, settings):
        return Needles(world.beat)

    def start(self, world, enemy, settings, memory):
        enemy.health += settings.hits


def test_an_action_a_consideration_an_attack_and_an_interceptor(monkeypatch, write):
    monkeypatch.setitem(ACTIONS, "knit", Knit())
    monkeypatch.setitem(ATTACK_KINDS, "beam", Beam())
    monkeypatch.setitem(INTERCEPTORS, "brittle", Brittle())
    monkeypatch.setitem(FLAGS, "is_whole", for_each(lambda world, enemy: enemy.health == 9))
    pack = write("pack/data/enemies.yaml", PACK).parent.parent
    room = Room("..@a", packs=(pack,), a=enemy("newcomer"))
    assert room.frame.danger == [(0, 0), (1, 0), (2, 0)]
    room.play("R.")
    assert [frame.enemies[0].health for frame in room.frames] == [9, 4, 7]
    twin = restore(snapshot(room.run.world), room.stage.level, room.stage.rules)
    assert twin.enemies[2].memory == Needles(began=2)


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match='"attack" is already registered'):
        ACTIONS.add("attack")(Knit())
