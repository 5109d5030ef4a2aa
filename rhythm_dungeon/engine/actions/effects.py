"""Only an enemy can have these effects, such as an alarm or a summons."""

from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS
from rhythm_dungeon.engine.basics.tiles import disc, steps_to
from rhythm_dungeon.engine.brain.about_allies import wounded_allies
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.action import AnyAttack
from rhythm_dungeon.engine.definitions.effects import EffectSettings, Place
from rhythm_dungeon.engine.definitions.settings import Hits, name_in
from rhythm_dungeon.engine.effects.effect import EFFECTS, Cause, Effect
from rhythm_dungeon.engine.movement.reservation import add_enemy
from rhythm_dungeon.engine.movement.spawning import create_child
from rhythm_dungeon.engine.senses.awareness import alert_group, raise_alert, suspect
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.sight import shot_path
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend, team_of
from rhythm_dungeon.engine.world.world import World

_SUMMON_RADIUS_TILES = 2


class EnemyEffectSettings(EffectSettings):
    places = (Place.ACTION, Place.ENEMY)


class ActionEffectSettings(EffectSettings):
    places = (Place.ACTION,)


S = TypeVar("S", bound=EffectSettings)


class EnemyEffect(Effect[S]):
    """The owner of one of these effects is always an enemy."""

    def apply(self, world: World, cause: Cause, settings: S) -> None:
        assert isinstance(cause.owner, Enemy), "checked when the data is loaded"
        self.perform(world, cause.owner, settings)

    def perform(self, world: World, enemy: Enemy, settings: S) -> None:
        """Makes the effect happen."""


@EFFECTS.add_class("taunt")
class Taunt(EnemyEffect[EffectSettings]):
    """Nothing, which is the player's opening."""

    settings = ActionEffectSettings
    moment = Moment.TAUNT


@EFFECTS.add_class("alarm")
class Alarm(EnemyEffect[EffectSettings]):
    """Alerts its whole group at any distance, and makes others in earshot suspicious."""

    settings = EnemyEffectSettings
    moment = Moment.ALARM

    def perform(self, world: World, enemy: Enemy, settings: EffectSettings) -> None:
        sleepers, earshot_tiles = world.sleepers, world.rules.combat.earshot_tiles
        asleep = (
            *sleepers.near(enemy.tile, earshot_tiles + 1),
            *sleepers.in_group(enemy.links.group),
        )
        by_id = world.awake | {other.id: other for other in asleep}
        everyone = [by_id[id_] for id_ in sorted(by_id)]
        alert_group(world, enemy, everyone, earshot_tiles if enemy.links.group is None else None)
        outsiders = [
            other
            for other in everyone
            if other.awareness is not Awareness.ALERT
            and DETECTION_TYPES.of(world)[world.definition(other).detection].hears_and_forgets
            and not is_friend(world, other)
            and steps_to(other.tile, other.size, enemy.tile) <= earshot_tiles
        ]
        world.wake(outsiders)
        for other in outsiders:
            suspect(world, other, enemy.tile)


class SummonSettings(EnemyEffectSettings):
    kind: Annotated[str, name_in("kind")]
    """What it summons."""
    count: Annotated[int, Field(ge=1, le=24)] = 2
    """How many at a time."""
    max_alive: Annotated[int, Field(ge=1, le=100)] = 4
    """The most minions that it keeps."""

    @property
    def offspring(self) -> tuple[str, ...]:
        return (self.kind,)


@EFFECTS.add_class("summon")
class Summon(EnemyEffect[SummonSettings]):
    """Minions appear round it, alert and in its group, but never beside the player."""

    settings = SummonSettings

    def perform(self, world: World, enemy: Enemy, settings: SummonSettings) -> None:
        awake = sum(other.master == enemy.id for other in world.awake.values())
        alive = awake + world.sleepers.minions[enemy.id]
        near = disc(enemy.tile, enemy.size, _SUMMON_RADIUS_TILES)
        near.sort(key=lambda tile: steps_to(enemy.tile, enemy.size, tile))
        for _ in range(min(settings.count, settings.max_alive - alive)):
            minion = create_child(world, enemy, settings.kind)
            places = (
                place
                for place in near
                if steps_to(place, minion.size, world.hero.tile) > 1
                and enemy.tile
                in shot_path(world, place, enemy.tile, _SUMMON_RADIUS_TILES + enemy.size)
            )
            if add_enemy(world, minion, places):
                world.new_id()
                minion.master = enemy.id
                world.events.append(Event(Moment.APPEAR, minion.id, minion.tile, by=enemy.id))
                raise_alert(world, minion)


class HealAllySettings(EnemyEffectSettings):
    hits: Hits = 2
    """Health that it restores."""


@EFFECTS.add_class("heal_ally")
class HealAlly(EnemyEffect[HealAllySettings]):
    """Heals the worst-hurt ally nearby."""

    settings = HealAllySettings

    def perform(self, world: World, enemy: Enemy, settings: HealAllySettings) -> None:
        for ally in wounded_allies(world, enemy)[:1]:
            heal(world, ally, settings.hits)


@EFFECTS.add_class("join_group")
class JoinGroup(EnemyEffect[EffectSettings]):
    """Joins the group of the nearest ally in earshot that is in another."""

    settings = EnemyEffectSettings

    def perform(self, world: World, enemy: Enemy, settings: EffectSettings) -> None:
        def steps(other: Enemy) -> int:
            return steps_to(other.tile, other.size, enemy.tile)

        other_groups = (
            other
            for other in world.awake.values()
            if other.links.group not in (None, enemy.links.group)
            and team_of(world, other) == team_of(world, enemy)
            and steps(other) <= world.rules.combat.earshot_tiles
        )
        if nearest := min(other_groups, key=steps, default=None):
            enemy.links = replace(enemy.links, group=nearest.links.group)


@EFFECTS.add_class("hide")
class Hide(EnemyEffect[EffectSettings]):
    """Hidden, it cannot be hurt."""

    settings = ActionEffectSettings
    moment = Moment.HIDE

    def perform(self, world: World, enemy: Enemy, settings: EffectSettings) -> None:
        enemy.hidden, enemy.cover_beat = True, world.beat


@EFFECTS.add_class("emerge")
class Emerge(EnemyEffect[EffectSettings]):
    """Comes out of hiding as the performance begins."""

    settings = ActionEffectSettings
    moment = Moment.EMERGE

    def begin(self, world: World, enemy: Enemy, settings: EffectSettings, due_beat: int) -> None:
        enemy.hidden, enemy.cover_beat = False, world.beat


class RoarSettings(ActionEffectSettings):
    attack: AnyAttack
    """The shock wave, which falls as the roar ends."""


@EFFECTS.add_class("roar")
class Roar(EnemyEffect[RoarSettings]):
    """Enters its next phase."""

    settings = RoarSettings
    moment = Moment.ROAR
    hurts = True

    def begin(self, world: World, enemy: Enemy, settings: RoarSettings, due_beat: int) -> None:
        enemy.phase += 1
        kind = ATTACK_KINDS.of(world)[settings.attack.type]
        if aim := kind.aim(world, enemy, settings.attack):
            kind.announce(world, enemy, settings.attack, aim, due_beat)
