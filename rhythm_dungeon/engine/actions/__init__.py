"""Actions are what an enemy can choose to do. Only here do movement and combat meet."""

from rhythm_dungeon.engine.actions import (  # noqa: F401 - each registers its actions or effects
    attack,
    boss_effects,
    conditional,
    effects,
    errands,
    guard,
    investigate,
    merge,
    perform,
    reposition,
    walk,
)
