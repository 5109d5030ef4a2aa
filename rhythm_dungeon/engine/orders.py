"""Orders are the recorded inputs other than the hero's command, such as a designer's tuning."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rhythm_dungeon.engine.actions.runner import stop
from rhythm_dungeon.engine.basics.tiles import neighbours
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.tokens import attackers, token_count
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import definition_name, scaled
from rhythm_dungeon.engine.definitions.settings import flattened
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.world import World

# MERGED tuning: Swaps enemies' definitions in the middle of a fight.


@dataclass(frozen=True)
class Tuning:
    """What a designer asked for, which is all that a recording need keep."""

    setting: str
    """Dotted, such as `actions.strike.weight`."""
    value: str
    scope: int | str
    """An enemy's id, or a kind."""


@dataclass(frozen=True)
class Tune:
    """It waits for its beat's blows, so that those which were marked fall as announced."""

    tuning: Tuning
    definitions: Mapping[str, EnemyDefinition] = field(compare=False)
    """Those that are new or changed."""
    variants: Mapping[int, str] = field(compare=False)
    """The enemies that change their variant, by id."""

    def carry_out(self, world: World) -> None:
        rules = replace(world.rules, enemies={**world.rules.enemies, **self.definitions})
        for enemy in world.enemies.values():
            variant = self.variants.get(enemy.id, enemy.variant)
            name = definition_name(enemy.kind, variant)
            if name in self.definitions or name != enemy.definition:
                _adapt(world, enemy, rules.enemies[name])
                enemy.variant, enemy.definition = variant, name
        world.arrivals = [self._changed(arrival) for arrival in world.arrivals]
        world.rules = rules
        world.regions.clear()
        world.plans.clear()

    def _changed(self, arrival: Arrival) -> Arrival:
        """One that fell on this very beat comes back as it was tuned."""
        placed = arrival.placement
        variant = self.variants.get(placed.id, placed.variant)
        return replace(arrival, placement=replace(placed, variant=variant))


def keep_share_of_health(world: World, enemy: Enemy, definition: EnemyDefinition) -> None:
    full = scaled(definition.health, world.profile.health_percent)
    enemy.health = -(-enemy.health * full // enemy.full_health)
    enemy.full_health = full
    world.refresh(enemy)


def _adapt(world: World, enemy: Enemy, new: EnemyDefinition) -> None:
    old = world.definition(enemy)
    if enemy.action and _conduct(old, enemy.action) != _conduct(new, enemy.action):
        stop(world, enemy)
        enemy.path = []
    if new.weapon != old.weapon:
        enemy.weapon = new.weapon
    enemy.retuned = True
    keep_share_of_health(world, enemy, new)


def _conduct(definition: EnemyDefinition, name: str) -> dict[str, Any] | None:
    """All that an action in hand relies on. How it is scored can change under it."""
    if name not in definition.actions:
        return None
    settings = flattened(definition.actions[name])
    own = {key: v for key, v in settings.items() if key.split(".")[0] not in ("weight", "when")}
    return own | {"footing": (definition.idle, definition.movement, definition.ground_tiles)}


# MERGED orders: Inputs other than the hero's command. Like it they are recorded, and take effect on a beat.  # noqa: E501


@dataclass(frozen=True)
class SetDifficulty:
    name: str

    def carry_out(self, world: World) -> None:
        """Wounds keep their share, and blows already marked fall as they were announced."""
        world.difficulty = self.name
        for enemy in world.enemies.values():
            keep_share_of_health(world, enemy, world.definition(enemy))
        for group in (None, *world.level.groups):
            for enemy in attackers(world, group)[token_count(world, group) :]:
                stop(world, enemy)


@dataclass(frozen=True)
class SetGod:
    on: bool

    def carry_out(self, world: World) -> None:
        world.god = self.on
        if self.on:
            world.hero.health = world.full_health


@dataclass(frozen=True)
class JumpToZone:
    index: int

    def carry_out(self, world: World) -> None:
        zone = world.level.zones[self.index]
        if any(put_hero(world, tile) for tile in (zone.tile, *neighbours(zone.tile))):
            world.events.append(Event(Moment.JUMP, HERO, world.hero.tile, name=zone.name))
            if world.hero.bound_by is not None:
                hits.release(world)


Order = SetDifficulty | SetGod | JumpToZone | Tune
