"""The whole set of definitions that a world refers to by name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.definitions.difficulty import Difficulty
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.gear import (
    Ability,
    ItemDefinition,
    ThrowableDefinition,
    Ware,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.growth import Boons, SkillDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, Settings, name_in
from rhythm_dungeon.engine.definitions.trap import TrapDefinition


class CombatDefinition(Settings):
    team_rule: Annotated[str, name_in("team_rule")] = "sides"
    """Who can hurt whom."""
    group_rule: Annotated[str, name_in("group_rule")] = "take_turns"
    """Whose turn it is to attack."""
    max_attackers: Hits = 2
    """The attack tokens of a group that does not say, and of all enemies in no group."""
    poise_regain_beats: Beats = 8
    """Beats without a hit after which an enemy's poise is whole again."""
    high_ground_tiles: Reach = 2
    """Added to the range of shots from high ground."""
    portal_beats: Beats = 2
    """The warning before an enemy appears."""
    rising_beats: Beats = 0
    """After that, for how long it neither acts nor can be hurt."""
    nearby_tiles: Reach = 6
    """How far an enemy looks for allies, and for things to use."""
    earshot_tiles: Reach = 12
    """How far an alarm carries outside a group, and how far an enemy looks for one to join."""
    wounded_percent: Annotated[int, Field(ge=0, le=100)] = 70
    """An ally with less of its health than this needs healing."""
    recent_beats: Beats = 3
    """How long `recently_hit` holds after a blow."""


@dataclass(frozen=True)
class Rules:
    hero: HeroDefinition
    combat: CombatDefinition
    enemies: Mapping[str, EnemyDefinition]
    """By `definition_name`."""
    items: Mapping[str, ItemDefinition]
    weapons: Mapping[str, WeaponDefinition]
    throwables: Mapping[str, ThrowableDefinition]
    skills: Mapping[str, SkillDefinition]
    traps: Mapping[str, TrapDefinition]
    difficulties: Mapping[str, Difficulty]
    vocabulary: Vocabulary
    """The code that the definitions name."""
    placed_traps: Mapping[int, TrapDefinition] = field(default_factory=dict)
    """The settings of each of a level's traps, by its Tiled object."""

    @property
    def wares(self) -> Mapping[str, Ware]:
        """Weapons and items. A name that is both stands for the item."""
        return {**self.weapons, **self.items}

    def boons_of(self, items: Iterable[str], skills: Iterable[str]) -> list[Boons]:
        """The boons of a hero with these items and skills."""
        worn = (self.items[name].boons for name in items if name in self.items)
        learned = (self.skills[name].boons for name in skills if name in self.skills)
        return [boons for boons in (*worn, *learned) if boons]

    def abilities_of(self, items: Iterable[str]) -> dict[Ability, str]:
        """The abilities of a hero with these items, each with the last item that gives it."""
        known = ((self.items[name].ability, name) for name in items if name in self.items)
        return {ability: name for ability, name in known if ability}


def definition_name(kind: str, variant: str) -> str:
    """Enemies of one kind with the same overrides share a definition, and so a scoring batch."""
    return f"{kind}({variant})" if variant else kind
