"""The sections of the data, as a designer meets them."""

from dataclasses import dataclass

from pydantic import BaseModel

from rhythm_dungeon.content.designing.shapes import Group, Typed
from rhythm_dungeon.content.floors.definitions import CampaignDefinition, ZoneDefinition
from rhythm_dungeon.content.settings.layers import SINGLE_SECTIONS
from rhythm_dungeon.engine.definitions.difficulty import Difficulty
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.feedback import FeedbackProfile
from rhythm_dungeon.engine.definitions.gear import (
    ItemDefinition,
    ThrowableDefinition,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.growth import SkillDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.rules import CombatDefinition
from rhythm_dungeon.engine.definitions.trap import TrapDefinition


@dataclass(frozen=True)
class Section:
    name: str
    singular: str
    settings: type[BaseModel] | None = None
    """None where each entry's `type` decides them."""

    @property
    def shape(self) -> Group | Typed:
        return Group(self.settings) if self.settings else Typed(self.singular)

    @property
    def has_entries(self) -> bool:
        return self.name not in SINGLE_SECTIONS


SECTIONS = {
    section.name: section
    for section in (
        Section("enemies", "enemy", EnemyDefinition),
        Section("actions", "action"),
        Section("attacks", "attack"),
        Section("considerations", "consideration"),
        Section("items", "item", ItemDefinition),
        Section("weapons", "weapon", WeaponDefinition),
        Section("throwables", "throwable", ThrowableDefinition),
        Section("skills", "skill", SkillDefinition),
        Section("traps", "trap", TrapDefinition),
        Section("zones", "zone", ZoneDefinition),
        Section("campaigns", "campaign", CampaignDefinition),
        Section("difficulties", "difficulty", Difficulty),
        Section("feedback", "profile", FeedbackProfile),
        Section("hero", "hero", HeroDefinition),
        Section("combat", "combat", CombatDefinition),
    )
}

PARTS = {section.singular: section for section in SECTIONS.values() if not section.settings}
"""By sort: those whose entries other entries name, and may change in passing."""
