"""These effects let an enemy say a line, spread terrain round itself, and dismiss its minions."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.actions.attack_kinds.drawn import Drawing, Picture
from rhythm_dungeon.engine.actions.effects import EnemyEffect, EnemyEffectSettings
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.combat.hits import hit
from rhythm_dungeon.engine.definitions.settings import name_in
from rhythm_dungeon.engine.effects.effect import EFFECTS
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style
from rhythm_dungeon.engine.world.world import World


class SaySettings(EnemyEffectSettings):
    say: Annotated[str, Field(min_length=1, max_length=100)]
    """One short line."""


@EFFECTS.add_class("say")
class Say(EnemyEffect[SaySettings]):
    """Shows the player a line for two bars, while play goes on."""

    settings = SaySettings

    def perform(self, world: World, enemy: Enemy, settings: SaySettings) -> None:
        world.events.append(Event(Moment.SAY, enemy.id, enemy.tile, name=settings.say))


class SpreadSettings(EnemyEffectSettings):
    spread: Annotated[str, name_in("terrain")]
    """The kind of terrain, such as ice or water. A kind that bears no walker is not spread."""
    tiles: Picture | None = None
    """Where it goes, as an attack is drawn: `@` is the enemy, and `x` is covered."""
    ends: bool = False
    """If true, that kind goes instead, from every tile to which it has been spread."""

    @model_validator(mode="after")
    def _check_tiles(self) -> Self:
        if self.ends == bool(self.tiles):
            raise ValueError("needs either `tiles` or `ends: true`")
        return self


@EFFECTS.add_class("spread")
class Spread(EnemyEffect[SpreadSettings]):
    """Covers plain floor round it with a kind of terrain, or takes that away again."""

    settings = SpreadSettings

    def perform(self, world: World, enemy: Enemy, settings: SpreadSettings) -> None:
        kind, drawn = settings.spread, world.level.terrain
        if settings.tiles is None:
            now = world.terrain
            tiles = [t for t in now.changed if kind in now.kinds_at(t) and not drawn.kinds_at(t)]
            change_terrain(world, tiles, remove=[kind])
        elif drawn.kinds[kind].walkable:
            groups = Drawing.read(settings.tiles).placed(enemy.tile, enemy.size, Direction.UP)
            ground = open_ground(world, (tile for group in groups for tile in group))
            plain = (t for t in ground if not (drawn.kinds_at(t) or world.things_at.get(t)))
            change_terrain(world, [t for t in plain if t not in world.level.exits], add=[kind])


@EFFECTS.add_class("dismiss")
class Dismiss(EnemyEffect[EnemyEffectSettings]):
    """Its minions die, but for those that are the hero's friends."""

    settings = EnemyEffectSettings

    def perform(self, world: World, enemy: Enemy, settings: EnemyEffectSettings) -> None:
        for minion in [each for each in world.enemies.values() if each.master == enemy.id]:
            if world.is_alive(minion) and not is_friend(world, minion):
                blow = Blow(enemy.id, enemy.kind, NEUTRAL, Style.EFFECT, minion.tile, minion.health)
                hit(world, minion, blow)
