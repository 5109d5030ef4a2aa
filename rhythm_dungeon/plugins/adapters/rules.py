"""These adapters run plug-ins that act on a whole level: rules, spawners, listeners and outputs."""

from rhythm_dungeon.engine.combat.tokens import attackers, take_turns, token_count
from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.definitions.level import Spawner
from rhythm_dungeon.engine.encounters import Wave, drawn_waves
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.state import Event
from rhythm_dungeon.engine.world.teams import sides
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import NamedAdapter
from rhythm_dungeon.plugins.checks import PLUGIN_ERRORS, describe_fault, fault_prefix
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Enemy, Scene, enemies_of
from rhythm_dungeon.plugins.seams import Cue

_MAX_WAVE_SIZE = 200


_REPLACEABLE_PARTS = dict.fromkeys(("sound", "picture", "jolt"))


class PluggedTeamRule(NamedAdapter[seams.TeamRule]):
    """Runs a `TeamRule` plug-in."""

    def __call__(self, world: World, attacker: str, victim: str) -> bool:
        """Keeps the first answer for two teams, as a change could let an unmarked blow land."""
        key = f"{self.name}: {attacker!r} on {victim!r}"
        if key not in world.notes:
            usual = sides(world, attacker, victim)
            world.notes[key] = self.ask(
                world, self.plugin.can_hurt, attacker, victim, check=checks.truth, otherwise=usual
            )
        return bool(world.notes[key])


class PluggedGroupRule(NamedAdapter[seams.GroupRule]):
    """Runs a `GroupRule` plug-in."""

    def __call__(self, world: World, enemy: bodies.Enemy) -> bool:
        group = enemy.links.group
        return self.ask(
            world,
            self.plugin.may_attack,
            *(Scene(world), Enemy(world, enemy)),
            *(enemies_of(world, attackers(world, enemy)), token_count(world, group)),
            check=checks.truth,
            otherwise=take_turns(world, enemy),
        )


class PluggedSpawner(NamedAdapter[seams.Spawner]):
    """Runs a `Spawner` plug-in."""

    def __call__(self, world: World, spawner: Spawner, number: int) -> Wave:
        variants = dict(entry for wave in spawner.waves for entry in wave)

        def check(answer: object) -> Wave:
            names = checks.several(answer, "kinds")
            if len(names) > _MAX_WAVE_SIZE:
                raise checks.BadValueError(names, f"at most {_MAX_WAVE_SIZE} kinds")
            kinds = (checks.name(name, world.vocabulary["kind"]) for name in names)
            return [(kind, variants.get(kind, "")) for kind in kinds]

        drawn = drawn_waves(world, spawner, number)
        view = Scene(world), number, [kind for kind, _ in drawn]
        return self.ask(world, self.plugin.wave, *view, check=check, otherwise=drawn)


class PluggedListener(NamedAdapter[seams.Listener]):
    """Runs a `Listener` plug-in."""

    def __call__(self, world: World, event: Event) -> None:
        self.tell(world, self.plugin.hear, Director(world, self.name), event)


class PluggedOutput(NamedAdapter[seams.FeedbackOutput]):
    """Runs a `FeedbackOutput` plug-in."""

    def __init__(self, name: str, plugin: type[seams.FeedbackOutput]) -> None:
        super().__init__(name, plugin)
        parts = [plugin.replaces] if isinstance(plugin.replaces, str) else plugin.replaces
        self.replaces = {checks.name(part, _REPLACEABLE_PARTS) for part in parts}

    def play(self, event: Event, kind: str, cue: CueSettings, strength: float) -> str | None:
        """Plays a cue and returns any fault. It raises no event, as play must not depend on it."""
        try:
            self.plugin.play(Cue(event=event, kind=kind, settings=cue, strength=strength))
        except PLUGIN_ERRORS as error:
            return f"{fault_prefix(self.name, self.plugin.play, error)}: {describe_fault(error)}"
        return None
