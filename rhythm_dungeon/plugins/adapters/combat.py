"""These adapters run plug-ins' attacks, projectiles, interceptors, weapons and throwables."""

from collections.abc import Callable
from dataclasses import replace

from rhythm_dungeon.engine.actions.attack_kinds import kind
from rhythm_dungeon.engine.actions.attack_kinds.ranged import ProjectileAttack, ProjectileSettings
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat import interceptors
from rhythm_dungeon.engine.combat.blows import ThrowablePower, WeaponPower
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.movement.move_requests import MotionKind, movement_type
from rhythm_dungeon.engine.world import bodies, threats
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, open_ground, shot_path
from rhythm_dungeon.engine.world.threats import Blow, Style
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter, P
from rhythm_dungeon.plugins.scene import Director, Enemy, Scene, view_of
from rhythm_dungeon.plugins.seams import Aim, Hit, Shot


class PluggedAttack(Adapter[seams.Attack], kind.AttackKind[seams.Attack]):
    """Runs an `Attack` plug-in, which only picks tiles. The engine marks and hurts them."""

    def __init__(self, name: str, plugin: type[seams.Attack]) -> None:
        super().__init__(name, plugin)
        self.style = Style(checks.name(plugin.style, dict.fromkeys([Style.MELEE, Style.AREA])))

    def aim(self, world: World, enemy: bodies.Enemy, attack: seams.Attack) -> kind.AttackAim | None:
        def check(answer: object) -> kind.AttackAim | None:
            if answer is None:
                return None
            aim = checks.instance(answer, Aim, "an Aim or None")
            landings = tuple(checks.tiles(aim.landings))
            if landings and MotionKind.CLOSING not in movement_type(world, enemy).permits:
                return None
            return kind.AttackAim(open_ground(world, checks.tiles(aim.tiles)), landings=landings)

        view = Scene(world), Enemy(world, enemy)
        return self.ask(world, attack.aim, *view, check=check, otherwise=None)


class PluggedProjectile(Adapter[seams.Projectile], ProjectileAttack):  # type: ignore[misc]
    """Runs a `Projectile` plug-in.

    Each shot carries its settings as text, because it may outlast its shooter or a tuning.
    """

    def announce(
        self,
        world: World,
        enemy: bodies.Enemy,
        attack: ProjectileSettings,
        aim: kind.AttackAim,
        due_beat: int,
    ) -> None:
        first = len(world.shots)
        super().announce(world, enemy, attack, aim, due_beat)
        steering = self.name, attack.model_dump_json(exclude={"follow_ups"}, exclude_unset=True)
        world.shots[first:] = [replace(shot, steering=steering) for shot in world.shots[first:]]

    def steer(self, world: World, shot: threats.Shot, settings: str) -> threats.Shot:
        view = Shot(id=shot.id, tile=shot.tile, heading=shot.path[-1], flown_tiles=shot.flown_tiles)

        def steered(scene: Scene) -> threats.Shot:
            plugin = self.settings.model_validate_json(settings, context=world.vocabulary)
            target = self.ask(
                world, plugin.steer, scene, view, check=checks.tile, otherwise=view.heading
            )
            left = max(1, plugin.flight_tiles - shot.flown_tiles)
            path = open_ground(world, shot_path(world, shot.tile, target, left))
            return replace(shot, path=path or shot.path[:left])

        return self.ask(world, steered, Scene(world), check=lambda new: new, otherwise=shot)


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
