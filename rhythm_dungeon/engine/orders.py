"""Orders are the inputs other than the hero's command, such as a designer's tuning.

Like a command, an order is recorded and takes effect on a beat.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rhythm_dungeon.engine.actions.redefinition import (
    action_differs,
    apply_definition,
    rescale_health,
)
from rhythm_dungeon.engine.actions.runner import stop_action
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.basics.tiles import neighbours
from rhythm_dungeon.engine.combat.statuses import free_hero
from rhythm_dungeon.engine.combat.tokens import attackers, token_count
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.secrets import reveal_secret
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.world import World


@dataclass(frozen=True)
class Tuning:
    """A tuning is a designer's change to one enemy setting. A recording keeps only this."""

    setting: str
    """The setting's name is dotted, such as `actions.strike.weight`."""
    value: str
    scope: int | str
    """The scope is one enemy's id, or a kind of enemy."""


@dataclass(frozen=True)
class Tune:
    """Swaps enemies' definitions in play, after the beat's blows have fallen as marked."""

    tuning: Tuning
    definitions: Mapping[str, EnemyDefinition] = field(compare=False)
    """These are the enemy definitions that are new or changed."""
    variants: Mapping[int, str] = field(compare=False)
    """This maps the id of each enemy that changes its variant to the new one."""

    def carry_out(self, world: World) -> None:
        rules = replace(world.rules, enemies={**world.rules.enemies, **self.definitions})
        rules = rules.with_overlays
        for enemy in world.enemies.values():
            variant = self.variants.get(enemy.id, enemy.variant)
            name = definition_name(enemy.kind, variant)
            if name in self.definitions or variant != enemy.variant:
                overlay = world.due_overlay(rules.enemies[name], enemy.phase)
                new = rules.enemies[name].under(overlay)
                restarts = action_differs(world.definition(enemy), new, enemy.action)
                apply_definition(world, enemy, new, restarts)
                enemy.variant, enemy.overlay = variant, overlay
                enemy.definition = definition_name(enemy.kind, variant, overlay)
        world.arrivals = [self._retune_arrival(arrival) for arrival in world.arrivals]
        world.rules = rules
        world.regions.clear()
        world.plans.clear()

    def _retune_arrival(self, arrival: Arrival) -> Arrival:
        """Updates an arrival's variant, so an enemy that died on this beat respawns tuned."""
        placed = arrival.placement
        variant = self.variants.get(placed.id, placed.variant)
        return replace(arrival, placement=replace(placed, variant=variant))


@dataclass(frozen=True)
class SetDifficulty:
    """This order changes the difficulty in the middle of a level."""

    name: str

    def carry_out(self, world: World) -> None:
        """Rescales enemies' health and takes back spare attack tokens.

        Marked blows keep their damage.
        """
        world.difficulty = self.name
        for enemy in world.enemies.values():
            rescale_health(world, enemy, world.definition(enemy))
        for enemy in [world.enemies[id_] for id_ in world.tokens]:
            if enemy in attackers(world, enemy)[token_count(world, enemy.links.group) :]:
                stop_action(world, enemy)


@dataclass(frozen=True)
class SetGod:
    """This order turns god mode on or off. Turning it on also heals the hero."""

    on: bool

    def carry_out(self, world: World) -> None:
        world.god = self.on
        if self.on:
            world.hero.health = world.full_health


@dataclass(frozen=True)
class JumpToZone:
    """This order teleports the hero to one of the level's zones."""

    index: int

    def carry_out(self, world: World) -> None:
        zone = world.level.zones[self.index]
        reveal_secret(world, zone.tile)
        if any(put_hero(world, tile) for tile in (zone.tile, *neighbours(zone.tile))):
            world.events.append(Event(Moment.JUMP, HERO, world.hero.tile, name=zone.name))
            free_hero(world)


@dataclass(frozen=True)
class SetSong:
    """This order changes the song's form in the middle of a level. The par stays as it was."""

    song: SongForm

    def carry_out(self, world: World) -> None:
        world.song = self.song


Order = SetDifficulty | SetGod | SetSong | JumpToZone | Tune
