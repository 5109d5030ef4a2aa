"""These facts tell an enemy about itself, the things near it and the song."""

from collections.abc import Mapping

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.brain.batch import (
    FLAGS,
    VALUES,
    Batch,
    Fact,
    Numbers,
    Question,
    for_each,
    with_description,
)
from rhythm_dungeon.engine.combat import tokens
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.equipment import usable_near
from rhythm_dungeon.engine.world.world import World

STATE_FLAGS: dict[Fact, Awareness] = {}
"""This maps each awareness flag to the state that it tests for."""


def _register_state(name: str, state: Awareness) -> None:
    def fact(batch: Batch) -> Numbers:
        return [enemy.awareness is state for enemy in batch.enemies]

    FLAGS.add(name)(with_description(f"Whether its state is `{state}`.", fact))
    STATE_FLAGS[fact] = state


def _register_nearby(name: str, *roles: Role) -> None:
    @for_each
    def fact(world: World, enemy: Enemy) -> bool:
        return bool(usable_near(world, enemy, roles, world.rules.combat.nearby_tiles))

    things = " or a ".join(roles)
    FLAGS.add(name)(with_description(f"Whether a {things} to use is within `nearby_tiles`.", fact))


def _register_section(section: Section) -> None:
    def fact(batch: Batch) -> Numbers:
        return [batch.world.song.section(batch.world.beat) is section] * len(batch.enemies)

    FLAGS.add(f"in_{section}")(with_description(f"Whether the song is in a {section}.", fact))


for _section in Section:
    _register_section(_section)
_register_state("is_unaware", Awareness.IDLE)
_register_state("is_suspicious", Awareness.SUSPICIOUS)
_register_state("is_alert", Awareness.ALERT)
_register_nearby("weapon_nearby", Role.WEAPON)
_register_nearby("rack_nearby", Role.RACK)
_register_nearby("throwable_nearby", Role.BARREL)
_register_nearby("idle_spot_nearby", Role.SEAT, Role.BED)

_FLAGS: Mapping[str, tuple[str, Question]] = {
    "has_last_known_position": (
        "Whether it has somewhere to look for the player.",
        lambda world, enemy: enemy.last_known is not None,
    ),
    "has_route": (
        "Whether its idle type is `waypoint`.",
        lambda world, enemy: world.definition(enemy).idle == "waypoint",
    ),
    "is_repelled": (
        "Whether its movement type is `repelled`.",
        lambda world, enemy: world.definition(enemy).movement == "repelled",
    ),
    "has_weapon": ("Whether it holds a weapon.", lambda world, enemy: bool(enemy.weapon)),
    "is_carrying": (
        "Whether it carries something to throw.",
        lambda world, enemy: bool(enemy.carrying),
    ),
    "is_hidden": ("Whether it is in hiding.", lambda world, enemy: enemy.hidden),
    "on_high_ground": (
        "Whether it stands on high ground.",
        lambda world, enemy: enemy.tile in world.terrain.raised,
    ),
    "recently_hit": (
        "Whether it was hit in the last `recent_beats`.",
        lambda world, enemy: world.beat - enemy.hit_beat < world.rules.combat.recent_beats,
    ),
    "may_counter": (
        "Whether it has just dropped its guard to answer a blow.",
        lambda world, enemy: enemy.counter_beat == world.beat,
    ),
    "song_is_over": (
        "Whether the level's par has passed.",
        lambda world, enemy: world.ended_beat is not None,
    ),
    "can_take_token": (
        "Whether it holds an attack token, or could take one.",
        tokens.can_take_token,
    ),
}
_VALUES: Mapping[str, tuple[str, Question]] = {
    "awareness_percent": (
        "Its awareness meter. At 100 it is alert.",
        lambda world, enemy: min(enemy.suspicion, ONE) * 100 // ONE,
    ),
    "health_percent": (
        "Its health, from 0 to 100.",
        lambda world, enemy: enemy.health * 100 // enemy.full_health,
    ),
    "phase": ("Its phase, from 1.", lambda world, enemy: enemy.phase),
    "bar_beat": (
        "The beat's place in its bar, which is 0 on a downbeat.",
        lambda world, enemy: world.song.bar_beat(world.beat),
    ),
    "beats_to_downbeat": (
        "Until the next downbeat, which is 1 on the last beat of any bar.",
        lambda world, enemy: world.song.next_downbeat(world.beat + 1) - world.beat,
    ),
    "beats_since_hit": (
        "Since a blow last reached it.",
        lambda world, enemy: world.beat - enemy.hit_beat,
    ),
    "beats_since_alert": (
        "Since it last became alert.",
        lambda world, enemy: world.beat - enemy.alert_beat,
    ),
    "beats_since_attack": (
        "Since its last attack ended.",
        lambda world, enemy: world.beat - enemy.attack_beat,
    ),
    "beats_hidden": (
        "For which it has been in hiding; 0 if it is not.",
        lambda world, enemy: world.beat - enemy.cover_beat if enemy.hidden else 0,
    ),
    "beats_exposed": (
        "Since it came out of hiding or became alert; 0 while it hides.",
        lambda world, enemy: 0 if enemy.hidden else world.beat - enemy.cover_beat,
    ),
}
FLAGS.update(
    {name: with_description(text, for_each(question)) for name, (text, question) in _FLAGS.items()}
)
VALUES.update(
    {name: with_description(text, for_each(question)) for name, (text, question) in _VALUES.items()}
)


@FLAGS.add("pending_roar")
@for_each
def pending_roar(world: World, enemy: Enemy) -> bool:
    """Whether its health has fallen into a phase that it has not yet entered."""
    percents = world.definition(enemy).phase_percents
    return enemy.phase <= sum(100 * enemy.health <= p * enemy.full_health for p in percents)
