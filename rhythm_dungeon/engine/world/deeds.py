"""Deeds are what the hero has done in a run, for conditions to ask about on any later floor.

They are counted among the hero's tallies, which a kit carries down the stairs.
"""

from collections import Counter

from rhythm_dungeon.engine.world.world import World

BARGAIN = "deed bargain"


def slaying(kind: str) -> str:
    """Returns the deed of slaying a boss of that kind."""
    return f"deed slew {kind}"


def note_deed(world: World, deed: str) -> None:
    world.hero.tallies[deed] = times_done(world, deed) + 1


def times_done(world: World, deed: str) -> int:
    return world.hero.tallies.get(deed, 0)


def freed_prisoners(world: World) -> set[str]:
    """Returns the prisoners whom this run or an earlier one has freed."""
    return {*world.hero.rescued, *world.level.unlocked}


def favourite_family(world: World) -> str:
    """Returns the family of which the hero has most relics, or "". The oldest relic breaks ties."""
    items = (world.rules.items[name] for name in world.hero.items if name in world.rules.items)
    counts = Counter(item.family for item in items if item.is_relic)
    return max(counts, key=counts.__getitem__, default="")
