"""These adapters run plug-ins' interceptors, weapons and throwables."""

from collections.abc import Callable
from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat import interceptors
from rhythm_dungeon.engine.combat.blows import ThrowablePower, WeaponPower
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES
from rhythm_dungeon.engine.world.threats import Blow
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter, P
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import view_of
from rhythm_dungeon.plugins.seams import Hit


class _HitAdapter(Adapter[P]):
    """Wraps a plug-in that can change a hit before it lands."""

    def modify_hit(
        self,
        world: World,
        method: Callable[..., Hit],
        hit: interceptors.Hit,
        *fighters: bodies.Fighter,
    ) -> None:
        director, blow, blocked = (
            Director(world, self.name),
            hit.blow,
            hit.verdict is Verdict.BLOCKED,
        )
        view = Hit(
            damage=blow.damage,
            poise=blow.poise,
            knockback_tiles=blow.knockback_tiles,
            blocked=blocked,
            attacker=director.fighter(blow.by),
            source=blow.source,
            style=blow.style,
            unblockable=blow.unblockable,
        )

        def check(answer: object) -> tuple[Blow, Verdict]:
            new = checks.instance(answer, Hit, "a Hit")
            knockback_tiles = min(checks.whole(new.knockback_tiles), MAX_LINE_TILES)
            damage, poise = checks.whole(new.damage), checks.whole(new.poise)
            verdict = Verdict.BLOCKED if checks.truth(new.blocked) else Verdict.LANDS
            return (
                replace(blow, damage=damage, poise=poise, knockback_tiles=knockback_tiles),
                hit.verdict if new.blocked == blocked else verdict,
            )

        views = [view_of(world, fighter) for fighter in fighters]
        hit.blow, hit.verdict = self.ask(
            world, method, director, *views, view, check=check, otherwise=(blow, hit.verdict)
        )


class PluggedInterceptor(
    _HitAdapter[seams.Interceptor], interceptors.Interceptor[seams.Interceptor]
):
    """Runs an `Interceptor` plug-in."""

    def intercept(self, world: World, hit: interceptors.Hit, settings: seams.Interceptor) -> None:
        self.modify_hit(world, settings.intercept, hit, hit.victim)


class PluggedWeapon(_HitAdapter[seams.Weapon], WeaponPower):
    """Runs a `Weapon` plug-in."""

    def strike(
        self, world: World, wielder: bodies.Fighter, hit: interceptors.Hit, settings: seams.Weapon
    ) -> None:
        self.modify_hit(world, settings.strike, hit, wielder, hit.victim)


class PluggedThrowable(Adapter[seams.Throwable], ThrowablePower):
    """Runs a `Throwable` plug-in."""

    def land(self, world: World, tile: Tile, settings: seams.Throwable) -> None:
        self.tell(world, settings.land, Director(world, self.name), tile)
