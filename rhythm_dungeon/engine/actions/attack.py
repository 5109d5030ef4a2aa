from dataclasses import dataclass

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.basics.tiles import steps_to, toward
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.threats import Blow, Threat
from rhythm_dungeon.engine.world.world import World


class AttackSettings(ActionSettings):
    attack: AttackDefinition

    @property
    def rest_beats(self) -> int:
        return self.cooldown_beats + self.attack.cooldown_beats

    @property
    def range_tiles(self) -> int:
        return self.attack.range_tiles


@dataclass(frozen=True)
class Swing:
    recovered_beat: int


@ACTIONS.add_class("attack")
class Attack(Action[AttackSettings]):
    """Marks the player's tile, winds up, swings and recovers."""

    settings = AttackSettings
    memory = Swing

    def start(self, world: World, enemy: Enemy, settings: AttackSettings) -> bool:
        attack, target = settings.attack, world.hero.tile
        if steps_to(enemy.tile, enemy.size, target) > attack.range_tiles:
            return False
        enemy.facing = toward(enemy.tile, enemy.size, target)
        due_beat = world.beat + attack.windup_beats
        blow = Blow(attack.damage, enemy.facing, attack.knockback_tiles, attack.bind_presses)
        world.threats.append(Threat(enemy.id, (target,), due_beat, blow))
        world.events.append(Event(Moment.WINDUP, enemy.id, target, amount=attack.windup_beats))
        enemy.busy, enemy.memory = True, Swing(due_beat + attack.recovery_beats)
        return True

    def goes_on(self, world: World, enemy: Enemy, settings: AttackSettings) -> bool:
        swing: Swing = enemy.memory
        return world.beat < swing.recovered_beat
