"""The perform action makes an enemy stand still for some beats, and then applies an effect."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.basics.tiles import toward
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.effects import AnyEffect, Place, check_places
from rhythm_dungeon.engine.definitions.settings import Beats
from rhythm_dungeon.engine.effects.effect import EFFECTS, Cause, apply_effects
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.state import Event
from rhythm_dungeon.engine.world.world import World


class PerformSettings(ActionSettings):
    effect: AnyEffect
    """What comes of it. Its `other` is the enemy's target."""
    duration_beats: Annotated[Beats, Field(ge=1)] = 2
    """For which it stands first."""
    needs_sight: bool = False
    """Whether the player can cut it short by getting out of sight."""
    breaks_on_hit: bool = False
    """Whether any blow cuts it short."""
    invulnerable: bool = False
    """Whether it cannot be hurt meanwhile."""
    interruptible: bool = False

    @model_validator(mode="after")
    def _check_effect(self) -> Self:
        check_places("effect", [self.effect], Place.ACTION)
        return self

    @property
    def offspring(self) -> tuple[str, ...]:
        return self.effect.offspring


@dataclass(frozen=True)
class PendingEffect:
    """Holds the beat on which the effect is applied."""

    due_beat: int


@ACTIONS.add_class("perform")
class Perform(Action[PerformSettings, PendingEffect]):
    """Stands facing the player for some beats, and then something happens."""

    settings = PerformSettings
    memory = PendingEffect

    def acting_beat(self, world: World, enemy: Enemy, settings: PerformSettings) -> int:
        hurts = EFFECTS.of(world)[settings.effect.type].hurts
        least_beats = world.profile.min_warning_beats if hurts else 1
        return world.beat + max(settings.duration_beats, least_beats)

    def prepare(
        self, world: World, enemy: Enemy, settings: PerformSettings
    ) -> PendingEffect | None:
        possible = not _lost_sight(world, enemy, settings)
        return PendingEffect(self.acting_beat(world, enemy, settings)) if possible else None

    def start(
        self, world: World, enemy: Enemy, settings: PerformSettings, memory: PendingEffect
    ) -> None:
        effect, beats = EFFECTS.of(world)[settings.effect.type], memory.due_beat - world.beat
        enemy.busy, enemy.invulnerable = True, settings.invulnerable
        enemy.facing = toward(enemy.tile, enemy.size, world.known_tile(enemy))
        world.events.append(Event(effect.moment, enemy.id, enemy.tile, amount=beats))
        effect.begin(world, enemy, settings.effect, memory.due_beat)

    def update(
        self, world: World, enemy: Enemy, settings: PerformSettings, memory: PendingEffect
    ) -> Status:
        struck = settings.breaks_on_hit and enemy.hit_beat == world.beat
        if struck or _lost_sight(world, enemy, settings):
            return Status.FAILED
        if world.beat < memory.due_beat:
            return Status.RUNNING
        cause = Cause(enemy, enemy.kind, enemy.id, world.target(enemy))
        apply_effects(world, cause, [settings.effect])
        return Status.DONE


def _lost_sight(world: World, enemy: Enemy, settings: PerformSettings) -> bool:
    return settings.needs_sight and not sees_target(world, enemy)
