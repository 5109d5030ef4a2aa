"""Ranged attacks fire projectiles, or throw what the enemy carries."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rhythm_dungeon.engine.actions.attack_kinds.kind import (
    ATTACK_KINDS,
    AttackAim,
    AttackKind,
    lead_tiles_for,
    line_length,
)
from rhythm_dungeon.engine.basics.tiles import Tile, disc, edge_toward, to_the_right, toward
from rhythm_dungeon.engine.combat.blows import enemy_blow, range_tiles
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Hits, Reach, name_in
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground, shot_path
from rhythm_dungeon.engine.world.threats import NEUTRAL, Shot, Style, Threat
from rhythm_dungeon.engine.world.world import World


class ProjectileSettings(AttackDefinition):
    gains_from_height: ClassVar[bool] = True
    unused_settings: ClassVar[tuple[str, ...]] = ("active_beats",)

    token: bool = False
    sprite: Annotated[str, name_in("shot")] = "arrow"
    """`shot_NAME` in data/sprites/signals."""
    speed_tiles: Annotated[Reach, Field(ge=1)] = 4
    """On each beat."""
    count: Annotated[int, Field(ge=1, le=15)] = 1
    """Shots in a volley, which hits only once."""
    spread_tiles: Reach = 2
    """Between neighbouring shots, as they pass the player."""
    blast_tiles: Reach = 0
    """Above 0 it stops at the player's tile, and if it hit nobody marks a blast there."""
    bursts_on_hit: bool = False
    """Whether a direct hit marks the blast too, on the tiles round its victim."""
    reflect_damage: Hits = 2
    """What it deals once a guard has sent it back; with 0 a guard just stops it."""

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        if self.bursts_on_hit and not self.blast_tiles:
            yield "sets bursts_on_hit, which does nothing without blast_tiles"


@ATTACK_KINDS.add_class("projectile")
class ProjectileAttack(AttackKind[ProjectileSettings]):
    """Shots that fly straight, a marked stretch on each beat."""

    settings = ProjectileSettings
    style = Style.SHOT
    must_leave_escape = True

    def aim(self, world: World, enemy: Enemy, attack: ProjectileSettings) -> AttackAim | None:
        target = world.target_tile(enemy)
        edge = edge_toward(enemy.tile, enemy.size, target)
        facing = toward(enemy.tile, enemy.size, target)
        offsets = [(n + 1) // 2 * (-1) ** n * attack.spread_tiles for n in range(attack.count)]
        flights: list[tuple[Tile, ...]] = []
        for through in [
            *(to_the_right(target, facing, side) for side in offsets),
            *lead_tiles_for(world, enemy, attack),
        ]:
            length = (
                line_length(edge, through)
                if attack.blast_tiles
                else range_tiles(world, enemy, attack) + 2
            )
            path = open_ground(world, shot_path(world, edge, through, length))
            if path and not any(through in other for other in flights):
                flights.append(path)
        return AttackAim(flights=tuple(flights))

    def danger_by_beat(self, attack: ProjectileSettings, aim: AttackAim) -> list[tuple[Tile, ...]]:
        speed, longest = attack.speed_tiles, max(map(len, aim.flights), default=0)
        return [
            tuple(tile for path in aim.flights for tile in path[flown : flown + speed])
            for flown in range(0, longest, speed)
        ]

    def announce(
        self, world: World, enemy: Enemy, attack: ProjectileSettings, aim: AttackAim, due_beat: int
    ) -> None:
        blow = enemy_blow(world, enemy, attack, self.style, attack.noise_tiles)
        for path in aim.flights:
            shot = Shot(
                world.new_id(),
                enemy.id,
                attack.sprite,
                blow.source,
                path,
                attack.speed_tiles,
                due_beat,
                blow,
                attack.reflect_damage,
                attack.blast_tiles,
                bursts_on_hit=attack.bursts_on_hit,
            )
            world.shots.append(shot)


class ThrowSettings(AttackDefinition):
    unused_settings: ClassVar[tuple[str, ...]] = (
        *("damage", "poise", "guard_damage", "knockback_tiles", "status", "status_beats"),
        *("noise_tiles", "active_beats"),
    )

    token: bool = False

    @property
    def min_windup_beats(self) -> int:
        return min(2, self.windup_beats)


@ATTACK_KINDS.add_class("throw")
class Throw(AttackKind[ThrowSettings]):
    """Lobs what it carries onto the player's tile. The blow is the throwable's own."""

    settings = ThrowSettings

    def aim(self, world: World, enemy: Enemy, attack: ThrowSettings) -> AttackAim | None:
        if not enemy.carrying:
            return None
        radius = world.rules.throwables[enemy.carrying].blast_tiles
        blast = disc(world.target_tile(enemy), 1, radius)
        return AttackAim(open_ground(world, [*blast, *lead_tiles_for(world, enemy, attack)]))

    def announce(
        self, world: World, enemy: Enemy, attack: ThrowSettings, aim: AttackAim, due_beat: int
    ) -> None:
        thrown, enemy.carrying = enemy.carrying, ""
        kind = world.rules.throwables[thrown]
        blow = enemy_blow(world, enemy, kind, Style.BLAST if kind.blast_tiles else Style.AREA)
        blow = replace(
            blow, source=world.target_tile(enemy), noise_tiles=kind.noise_tiles, unblockable=True
        )
        blow = replace(blow, team=NEUTRAL) if kind.blast_tiles else blow
        world.threats.append(Threat(enemy.id, aim.tiles, due_beat, blow, lobbed=thrown))
