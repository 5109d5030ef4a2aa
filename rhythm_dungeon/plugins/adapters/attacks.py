"""These adapters run plug-ins' attacks and projectiles, with their hooks."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.actions.attack_kinds import kind
from rhythm_dungeon.engine.actions.attack_kinds.ranged import ProjectileAttack
from rhythm_dungeon.engine.combat.hooks import NO_HOOKS, BlowHooks
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.movement.move_requests import MotionKind, movement_type
from rhythm_dungeon.engine.world import bodies, threats
from rhythm_dungeon.engine.world.sight import open_ground, shot_path
from rhythm_dungeon.engine.world.threats import Blow, Style
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Enemy, Scene, view_of
from rhythm_dungeon.plugins.seams import Aim, Shot

A = TypeVar("A", bound=seams.Attack | seams.Projectile)

_BLOW_HOOKS = ("damage_to", "on_hit", "on_impact", "can_reflect", "on_reflect")
_RESULTS = {
    Verdict.LANDS: "landed",
    Verdict.BREAKS_GUARD: "guard_broken",
    Verdict.BLOCKED: "blocked",
    Verdict.PARRIED: "parried",
    Verdict.IGNORED: "evaded",
}


class _AttackAdapter(Adapter[A], kind.AttackKind[A]):
    """Wraps a plug-in that has an attack's hooks.

    Each blow carries its settings as text, because it may outlast its attacker or a tuning.
    """

    def announce(
        self, world: World, enemy: bodies.Enemy, attack: A, aim: kind.AttackAim, due_beat: int
    ) -> None:
        threats_before, shots_before = len(world.threats), len(world.shots)
        super().announce(world, enemy, attack, aim, due_beat)
        if not _overrides_a_blow_hook(attack):
            return
        hooks = self.carried(attack)
        world.threats[threats_before:] = [
            replace(threat, blow=replace(threat.blow, hooks=hooks))
            for threat in world.threats[threats_before:]
        ]
        world.shots[shots_before:] = [
            replace(shot, blow=replace(shot.blow, hooks=hooks))
            for shot in world.shots[shots_before:]
        ]

    def carried(self, attack: A) -> tuple[str, str]:
        """Returns the plug-in's name and an attack's settings, as a snapshot can hold them."""
        return self.name, attack.model_dump_json(exclude={"follow_ups"}, exclude_unset=True)

    def unpack(self, world: World, settings: str) -> A | None:
        """Returns the attack that was carried, or reports that the plug-in now refuses it."""

        def validated() -> Any:
            return self.settings.model_validate_json(settings, context=world.vocabulary)

        return self.ask(world, validated, check=lambda attack: attack, otherwise=None)

    def blow_hooks(self, world: World, settings: str) -> BlowHooks:
        plugin = self.unpack(world, settings)
        return NO_HOOKS if plugin is None else _HitHooks(self, world, plugin)

    def on_windup(self, world: World, enemy: bodies.Enemy, attack: A) -> None:
        self.tell(world, attack.on_windup, Director(world, self.name), Enemy(world, enemy))

    def on_active(self, world: World, enemy: bodies.Enemy, attack: A, beats: int) -> None:
        self.tell(world, attack.on_active, Director(world, self.name), Enemy(world, enemy), beats)

    def on_recovery(self, world: World, enemy: bodies.Enemy, attack: A) -> None:
        self.tell(world, attack.on_recovery, Director(world, self.name), Enemy(world, enemy))

    def can_follow_up(self, world: World, enemy: bodies.Enemy, attack: A) -> bool:
        view = Scene(world), Enemy(world, enemy)
        return self.ask(world, attack.can_follow_up, *view, check=checks.truth, otherwise=True)


def _overrides_a_blow_hook(attack: seams.Attack | seams.Projectile) -> bool:
    seam = seams.Attack if isinstance(attack, seams.Attack) else seams.Projectile
    hooks = (name for name in _BLOW_HOOKS if hasattr(seam, name))
    return any(getattr(type(attack), name, None) is not getattr(seam, name) for name in hooks)


class PluggedAttack(_AttackAdapter[seams.Attack]):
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


class PluggedProjectile(_AttackAdapter[seams.Projectile], ProjectileAttack):  # type: ignore[misc]
    """Runs a `Projectile` plug-in."""

    def announce(
        self, world: World, enemy: bodies.Enemy, attack: Any, aim: kind.AttackAim, due_beat: int
    ) -> None:
        first = len(world.shots)
        super().announce(world, enemy, attack, aim, due_beat)
        steering = self.carried(attack)
        world.shots[first:] = [replace(shot, steering=steering) for shot in world.shots[first:]]

    def steer(self, world: World, shot: threats.Shot, settings: str) -> threats.Shot:
        if (plugin := self.unpack(world, settings)) is None:
            return shot
        view = _shot_view(shot)
        target = self.ask(
            world, plugin.steer, Scene(world), view, check=checks.tile, otherwise=view.heading
        )
        left = max(1, plugin.flight_tiles - shot.flown_tiles)
        path = open_ground(world, shot_path(world, shot.tile, target, left))
        return replace(shot, path=path or shot.path[:left])

    def blow_hooks(self, world: World, settings: str) -> BlowHooks:
        plugin = self.unpack(world, settings)
        return NO_HOOKS if plugin is None else _ShotHooks(self, world, plugin)


class _HitHooks(BlowHooks, Generic[A]):
    """Passes what becomes of one blow to its plug-in."""

    def __init__(self, adapter: Adapter[Any], world: World, plugin: A) -> None:
        self._adapter, self._world, self._plugin = adapter, world, plugin
        self._director = Director(world, adapter.name)

    def damage_to(self, victim: bodies.Fighter, blow: Blow) -> int:
        view = Scene(self._world), view_of(self._world, victim), blow.damage
        return self._adapter.ask(
            self._world, self._plugin.damage_to, *view, check=checks.whole, otherwise=blow.damage
        )

    def after_hit(self, victim: bodies.Fighter, blow: Blow, verdict: Verdict) -> None:
        fighters = self._director.fighter(blow.by), view_of(self._world, victim)
        self._adapter.tell(
            self._world, self._plugin.on_hit, self._director, *fighters, _RESULTS[verdict]
        )


class _ShotHooks(_HitHooks[seams.Projectile]):
    """Also passes a shot's reflection and impact to its plug-in."""

    def can_reflect(self, shot: threats.Shot) -> bool:
        view = Scene(self._world), _shot_view(shot)
        return self._adapter.ask(
            self._world, self._plugin.can_reflect, *view, check=checks.truth, otherwise=True
        )

    def after_reflect(self, shot: threats.Shot) -> None:
        self._adapter.tell(self._world, self._plugin.on_reflect, self._director, _shot_view(shot))

    def after_impact(
        self, shot: threats.Shot, victim: bodies.Fighter | None
    ) -> threats.Shot | None:
        world = self._world
        target = self._adapter.ask(
            world,
            self._plugin.on_impact,
            *(self._director, _shot_view(shot), victim and view_of(world, victim)),
            check=lambda answer: None if answer is None else checks.tile(answer),
            otherwise=None,
        )
        left = self._plugin.flight_tiles - shot.flown_tiles
        if target is None or left <= 0:
            return None
        path = open_ground(world, shot_path(world, shot.tile, target, left))
        return replace(shot, path=path) if path else None


def _shot_view(shot: threats.Shot) -> Shot:
    return Shot(id=shot.id, tile=shot.tile, heading=shot.path[-1], flown_tiles=shot.flown_tiles)
