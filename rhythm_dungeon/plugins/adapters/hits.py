from collections.abc import Callable
from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat import interceptors
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.combat.powers import ThrowablePower, WeaponPower
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.sight import FURTHEST_TILES
from rhythm_dungeon.engine.world.threats import Blow
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import Adapter, P
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.fighters import view_of
from rhythm_dungeon.plugins.values import Hit


class _HitAdapter(Adapter[P]):
    def reshape(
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
            thrown = min(checks.whole(new.knockback_tiles), FURTHEST_TILES)
            damage, poise = checks.whole(new.damage), checks.whole(new.poise)
            turned = Verdict.BLOCKED if checks.truth(new.blocked) else Verdict.LANDS
            return (
                replace(blow, damage=damage, poise=poise, knockback_tiles=thrown),
                hit.verdict if new.blocked == blocked else turned,
            )

        views = [view_of(world, fighter) for fighter in fighters]
        hit.blow, hit.verdict = self.ask(
            world, method, director, *views, view, check=check, otherwise=(blow, hit.verdict)
        )


class PluggedInterceptor(
    _HitAdapter[seams.Interceptor], interceptors.Interceptor[seams.Interceptor]
):
    def intercept(self, world: World, hit: interceptors.Hit, settings: seams.Interceptor) -> None:
        self.reshape(world, settings.intercept, hit, hit.victim)


class PluggedWeapon(_HitAdapter[seams.Weapon], WeaponPower):
    def strike(
        self, world: World, wielder: bodies.Fighter, hit: interceptors.Hit, settings: seams.Weapon
    ) -> None:
        self.reshape(world, settings.strike, hit, wielder, hit.victim)


class PluggedThrowable(Adapter[seams.Throwable], ThrowablePower):
    def land(self, world: World, tile: Tile, settings: seams.Throwable) -> None:
        self.tell(world, settings.land, Director(world, self.name), tile)
