"""A kind of attack can follow its blow after it is marked, even when the attacker has gone."""

from dataclasses import replace

from rhythm_dungeon.engine.combat.hits import hit
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.world.bodies import Fighter
from rhythm_dungeon.engine.world.threats import Blow, Shot
from rhythm_dungeon.engine.world.world import World


class BlowHooks:
    """Hears what becomes of one blow. These defaults change nothing."""

    def damage_to(self, victim: Fighter, blow: Blow) -> int:
        """Returns the damage with which the blow reaches a victim's interceptors."""
        return blow.damage

    def after_hit(self, victim: Fighter, blow: Blow, verdict: Verdict) -> None:
        """Runs once the blow has landed on a victim, or has been stopped."""

    def can_reflect(self, shot: Shot) -> bool:
        """Tells whether the guard that has stopped a shot also sends it back."""
        return True

    def after_reflect(self, shot: Shot) -> None:
        """Runs once a shot has been sent back."""

    def after_impact(self, shot: Shot, victim: Fighter | None) -> Shot | None:
        """Takes a shot where it has stopped, and returns the shot that flies on, if it bounces."""
        return None


NO_HOOKS = BlowHooks()


def hooks_of(world: World, blow: Blow) -> BlowHooks:
    if blow.hooks is None:
        return NO_HOOKS
    kind, settings = blow.hooks
    hooks: BlowHooks = world.vocabulary["attack"][kind].blow_hooks(world, settings)
    return hooks


def hit_with_hooks(world: World, victim: Fighter, blow: Blow) -> Verdict:
    """Hits a victim, and lets the blow's kind of attack set the damage and hear the verdict."""
    if blow.hooks is None or world.outcome is not None:
        return hit(world, victim, blow)
    hooks = hooks_of(world, blow)
    verdict = hit(world, victim, replace(blow, damage=hooks.damage_to(victim, blow)))
    hooks.after_hit(victim, blow, verdict)
    return verdict
