"""These attacks mark patterns on the floor, which the player steps through in time."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, AttackAim, AttackKind
from rhythm_dungeon.engine.basics.tiles import Tile, disc, steps_to
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Reach
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import open_ground
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World


class FigureSettings(AttackDefinition):
    unused_settings: ClassVar[tuple[str, ...]] = ("lead", "lead_tiles")

    unblockable: bool = True
    radius_tiles: Annotated[Reach, Field(ge=1)] = 2
    """How far the figure spreads."""

    @property
    def min_windup_beats(self) -> int:
        return 2


F = TypeVar("F", bound=FigureSettings)


class _Figure(AttackKind[F]):
    """A figure need not cover the player, but must leave a way through it."""

    style = Style.AREA
    must_cover_target = False
    must_leave_escape = True


class RippleSettings(FigureSettings):
    inward: bool = False
    """Whether the widest ring comes first."""


@ATTACK_KINDS.add_class("ripple")
class Ripple(_Figure[RippleSettings]):
    """A ring round the attacker that travels a step on each beat. Step through it."""

    settings = RippleSettings

    def aim(self, world: World, enemy: Enemy, attack: RippleSettings) -> AttackAim | None:
        ground = _steps_by_tile(enemy, attack.radius_tiles)
        radii = sorted(range(1, attack.radius_tiles + 1), reverse=attack.inward)
        return _aim_in_sequence(
            world, ([t for t in ground if ground[t] == radius] for radius in radii)
        )


class ChequerSettings(FigureSettings):
    turns: Annotated[int, Field(ge=1, le=16)] = 4
    """How many times a colour falls."""


@ATTACK_KINDS.add_class("chequer")
class Chequer(_Figure[ChequerSettings]):
    """The two colours of a chessboard hurt by turns, the player's first. Step on every beat."""

    settings = ChequerSettings

    def aim(self, world: World, enemy: Enemy, attack: ChequerSettings) -> AttackAim | None:
        ground, first = _steps_by_tile(enemy, attack.radius_tiles), sum(world.target_tile(enemy))
        colours = ((first + turn) % 2 for turn in range(attack.turns))
        return _aim_in_sequence(
            world, ([t for t in ground if sum(t) % 2 == colour] for colour in colours)
        )


class HushSettings(FigureSettings):
    @property
    def min_windup_beats(self) -> int:
        return 1

    def fixed_aim_beats(self, min_warning_beats: int) -> int:
        return 1  # What follows the player is the one safe tile.


@ATTACK_KINDS.add_class("hush")
class Hush(_Figure[HushSettings]):
    """Every tile round the player but their own. Stand still."""

    settings = HushSettings

    def aim(self, world: World, enemy: Enemy, attack: HushSettings) -> AttackAim | None:
        target = world.target_tile(enemy)
        others = (tile for tile in disc(target, 1, attack.radius_tiles) if tile != target)
        tiles = open_ground(world, (t for t in others if steps_to(enemy.tile, enemy.size, t)))
        return AttackAim(tiles) if tiles else None


def _steps_by_tile(enemy: Enemy, radius_tiles: int) -> dict[Tile, int]:
    """Maps each nearby tile to its steps from the enemy, so that one step changes ring."""
    tiles = disc(enemy.tile, enemy.size, radius_tiles)
    steps = {tile: steps_to(enemy.tile, enemy.size, tile) for tile in tiles}
    return {tile: away for tile, away in steps.items() if 0 < away <= radius_tiles}


def _aim_in_sequence(world: World, shapes: Iterable[list[Tile]]) -> AttackAim:
    first, *later = (open_ground(world, tiles) for tiles in shapes)
    return AttackAim(first, later=tuple(later))
