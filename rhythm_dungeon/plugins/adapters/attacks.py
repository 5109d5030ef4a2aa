"""A plug-in says only where. The engine marks those tiles and hurts those alone."""

from dataclasses import replace

from rhythm_dungeon.engine.actions.attack_kinds import kind
from rhythm_dungeon.engine.actions.attack_kinds.ranged import Projectile, ProjectileSettings
from rhythm_dungeon.engine.movement.wishes import Motion, movement_type
from rhythm_dungeon.engine.world import bodies, threats
from rhythm_dungeon.engine.world.ground import open_ground
from rhythm_dungeon.engine.world.sight import flight
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import Adapter
from rhythm_dungeon.plugins.fighters import Enemy
from rhythm_dungeon.plugins.scene import Scene
from rhythm_dungeon.plugins.values import Aim, Shot


class PluggedAttack(Adapter[seams.Attack], kind.AttackKind[seams.Attack]):
    def __init__(self, name: str, plugin: type[seams.Attack]) -> None:
        super().__init__(name, plugin)
        self.style = Style(checks.name(plugin.style, dict.fromkeys([Style.MELEE, Style.AREA])))

    def aim(self, world: World, enemy: bodies.Enemy, attack: seams.Attack) -> kind.Aim | None:
        def check(answer: object) -> kind.Aim | None:
            if answer is None:
                return None
            aim = checks.instance(answer, Aim, "an Aim or None")
            landings = tuple(checks.tiles(aim.landings))
            if landings and Motion.CLOSING not in movement_type(world, enemy).permits:
                return None
            return kind.Aim(open_ground(world, checks.tiles(aim.tiles)), landings=landings)

        view = Scene(world), Enemy(world, enemy)
        return self.ask(world, attack.aim, *view, check=check, otherwise=None)


class PluggedProjectile(Adapter[seams.Projectile], Projectile):  # type: ignore[misc]
    """A shot carries its settings as text, as it may outlast both its shooter and a tuning."""

    def announce(
        self,
        world: World,
        enemy: bodies.Enemy,
        attack: ProjectileSettings,
        aim: kind.Aim,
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
            path = open_ground(world, flight(world, shot.tile, target, left))
            return replace(shot, path=path or shot.path[:left])

        return self.ask(world, steered, Scene(world), check=lambda new: new, otherwise=shot)
