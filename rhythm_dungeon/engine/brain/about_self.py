"""Facts about the enemy itself, and what lies round it."""

from collections.abc import Mapping

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES, Question, for_each
from rhythm_dungeon.engine.combat import tokens
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.taking import within
from rhythm_dungeon.engine.world.world import World

NEARBY_TILES = 6
_RECENT_BEATS = 3


def _register_state(name: str, state: Awareness) -> None:
    FLAGS.add(name)(lambda batch: batch.column([e.awareness is state for e in batch.enemies]))


def _register_nearby(name: str, *roles: Role) -> None:
    FLAGS.add(name)(for_each(lambda world, enemy: bool(within(world, enemy, roles, NEARBY_TILES))))


_register_state("is_unaware", Awareness.IDLE)
_register_state("is_suspicious", Awareness.SUSPICIOUS)
_register_state("is_alert", Awareness.ALERT)
_register_nearby("weapon_nearby", Role.WEAPON)
_register_nearby("rack_nearby", Role.RACK)
_register_nearby("throwable_nearby", Role.BARREL)
_register_nearby("idle_spot_nearby", Role.SEAT, Role.BED)

_FLAGS: Mapping[str, Question] = {
    "has_last_known_position": lambda world, enemy: enemy.last_known is not None,
    "has_route": lambda world, enemy: world.definition(enemy).idle == "waypoint",
    "is_repelled": lambda world, enemy: world.definition(enemy).movement == "repelled",
    "has_weapon": lambda world, enemy: bool(enemy.weapon),
    "is_carrying": lambda world, enemy: bool(enemy.carrying),
    "is_hidden": lambda world, enemy: enemy.hidden,
    "on_high_ground": lambda world, enemy: enemy.tile in world.level.high_ground,
    "recently_hit": lambda world, enemy: world.beat - enemy.hit_beat < _RECENT_BEATS,
    "may_counter": lambda world, enemy: enemy.counter_beat == world.beat,
    "can_take_token": tokens.can_take_token,
}
_VALUES: Mapping[str, Question] = {
    "awareness_percent": lambda world, enemy: min(enemy.suspicion, ONE) * 100 // ONE,
    "health_percent": lambda world, enemy: enemy.health * 100 // enemy.full_health,
    "phase": lambda world, enemy: enemy.phase,
    "beats_since_hit": lambda world, enemy: world.beat - enemy.hit_beat,
    "beats_since_alert": lambda world, enemy: world.beat - enemy.alert_beat,
    "beats_since_attack": lambda world, enemy: world.beat - enemy.attack_beat,
    "beats_hidden": lambda world, enemy: (world.beat - enemy.cover_beat) * enemy.hidden,
    "beats_exposed": lambda world, enemy: (world.beat - enemy.cover_beat) * (not enemy.hidden),
}
FLAGS.update({name: for_each(question) for name, question in _FLAGS.items()})
VALUES.update({name: for_each(question) for name, question in _VALUES.items()})


@FLAGS.add("pending_roar")
@for_each
def pending_roar(world: World, enemy: Enemy) -> bool:
    """Whether its health has fallen into a phase that it has not yet entered."""
    percents = world.definition(enemy).phase_percents
    return enemy.phase <= sum(100 * enemy.health <= p * enemy.full_health for p in percents)
