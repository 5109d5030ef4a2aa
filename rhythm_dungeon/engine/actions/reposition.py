from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.actions.positions import PositionQuery, best_place
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.settings import Beats, Reach, Share, one_of
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.movement.wishes import Motion
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.world import World

_MOST_REFUSALS = 2
_CLOSE_TILES = 3


class RepositionSettings(ActionSettings):
    to: PositionQuery
    """How it picks a place."""
    by: Annotated[Gait, one_of(Gait)] = Gait.WALK
    """A dash or a teleport takes one beat, and any beat."""
    hold_beats: Beats = 0
    """How long it stays once it is there."""
    heal_every_beats: Beats = 0
    """While it stays; 0 is never."""
    break_hold_tiles: Reach = 0
    """It leaves if the player comes this near."""
    invulnerable: bool = False
    """Whether blows pass through it until it is done."""
    interruptible: bool = False
    cooldown_on_abort: bool = True


@dataclass
class Move:
    place: Tile
    give_up_beat: int
    arrived_beat: int | None = None


@ACTIONS.add_class("reposition")
class Reposition(Action[RepositionSettings, Move]):
    """Goes to the best place that a query finds: circling, flanking, fleeing and taking cover."""

    settings = RepositionSettings
    memory = Move

    def motion(self, settings: RepositionSettings) -> Motion:
        return Motion.CLOSING if settings.to.max_tiles <= _CLOSE_TILES else Motion.OTHER

    def prepare(self, world: World, enemy: Enemy, settings: RepositionSettings) -> Move | None:
        place = best_place(world, enemy, settings.to)
        walk_beats = (settings.to.travel_tiles + 1) * world.definition(enemy).move_per_beats
        return place and Move(place, world.beat + (walk_beats if settings.by is Gait.WALK else 1))

    def start(self, world: World, enemy: Enemy, settings: RepositionSettings, memory: Move) -> None:
        enemy.invulnerable = settings.invulnerable

    def carry_on(
        self, world: World, enemy: Enemy, settings: RepositionSettings, memory: Move
    ) -> Status:
        if enemy.tile != memory.place:
            stuck = enemy.refusals >= _MOST_REFUSALS or world.beat >= memory.give_up_beat
            return Status.FAILED if stuck else Status.RUNNING
        if memory.arrived_beat is None:
            memory.arrived_beat, enemy.busy = world.beat, True
        held_beats = world.beat - memory.arrived_beat
        if held_beats and settings.heal_every_beats and held_beats % settings.heal_every_beats == 0:
            heal(world, enemy, 1)
        found = steps_to(enemy.tile, enemy.size, world.hero.tile) <= settings.break_hold_tiles
        return Status.DONE if found or held_beats >= settings.hold_beats else Status.RUNNING

    def walk(self, steps: Steps, enemies: list[Enemy], settings: RepositionSettings) -> None:
        for enemy in enemies:
            move: Move = enemy.memory
            if settings.by is Gait.WALK:
                steps.toward(enemy, (move.place,))
            elif move.arrived_beat is None:
                steps.leap(enemy, (move.place,), settings.by)


class DodgeSettings(RepositionSettings):
    skill: Share = Decimal(1)
    """The chance that it gets away, times the difficulty's."""
    by: Annotated[Gait, one_of(Gait)] = Gait.DASH


@ACTIONS.add_class("dodge")
class Dodge(Reposition):
    """A dash that takes skill."""

    settings = DodgeSettings

    def skill_percent(self, world: World, settings: RepositionSettings) -> int:
        assert isinstance(settings, DodgeSettings)
        return int(settings.skill * world.profile.dodge_percent)
