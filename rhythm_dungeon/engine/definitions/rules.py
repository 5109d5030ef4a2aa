"""The rules are the whole set of definitions that a world refers to by name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.definitions.action import (
    AttackDefinition,
    ContactDefinition,
    TrapDefinition,
)
from rhythm_dungeon.engine.definitions.effects import Shortcut, Trigger
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.feedback import ColourName
from rhythm_dungeon.engine.definitions.hero import DEFAULT_SPRITE, HeroDefinition, PlayableHero
from rhythm_dungeon.engine.definitions.items import (
    Boons,
    ItemDefinition,
    SkillDefinition,
    ThrowableDefinition,
    Ware,
    WeaponDefinition,
)
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Reach, Settings, Share, name_in
from rhythm_dungeon.engine.definitions.shrine import ShrineDefinition
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.definitions.team import TeamDefinition
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition

NORMAL = "normal"


class Difficulty(Settings):
    """It never changes `move_per_beats` or a rhythm."""

    description: str = ""
    tint: ColourName | None = None
    """A colour washed over every enemy's sprite."""
    health_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of each enemy's health."""
    damage_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of enemies' damage."""
    awareness_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of the speed at which `sight` enemies notice."""
    dodge_percent: Annotated[int, Field(ge=0, le=100)] = 100
    """Of each dodge's skill."""
    guard_percent: Annotated[int, Field(ge=0, le=100)] = 100
    """Of each guard's skill."""
    reaction_beats: Annotated[Beats, Field(ge=1)] = 1
    """How often an enemy questions the action in hand, unless it is hit or threatened."""
    extra_windup_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to wind-ups, which still leave time to walk off the marks."""
    min_warning_beats: Annotated[int, Field(ge=1, le=2)] = 1
    """How far ahead every blow shows, by its mark or by a poised enemy. It overrides shorter
    wind-ups, fuses and warnings."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to attacks' cooldowns."""
    extra_combo_hits: Hits = 0
    """Added to each `max_combo`."""
    extra_attackers: Hits = 0
    """Added to each group's attack tokens."""

    def windup_beats(self, attack: AttackDefinition, poised: bool = False) -> int:
        """Returns the beats for which an attack is marked, before any wait for its bar.

        A poised attacker has already shown one beat of its sign.
        """
        own = self.own_windup_beats(attack)
        if attack.tracking and attack.bar_beats == 1 and own > attack.min_windup_beats:
            return max(own, attack.fixed_aim_beats(self.min_warning_beats) + 1)
        return max(own, self.min_warning_beats - poised)

    def own_windup_beats(self, attack: AttackDefinition) -> int:
        """Returns the wind-up that an attack would have without `min_warning_beats`."""
        if attack.bar_beats > 1:
            return attack.windup_beats
        minimum = min(attack.windup_beats, max(1, attack.min_windup_beats))
        return max(minimum, attack.windup_beats + self.extra_windup_beats)


class Pressure(Settings):
    """How much harder one level is, on top of the difficulty. Wind-ups stay as learned."""

    health_percent: Annotated[int, Field(ge=1, le=1000)] = 100
    """Of each enemy's health."""
    damage_percent: Annotated[int, Field(ge=1, le=1000)] = 100
    """Of enemies' damage."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to attacks' cooldowns."""
    extra_attackers: Hits = 0
    """Added to each group's attack tokens."""

    def on(self, base: Difficulty) -> Difficulty:
        """Returns the difficulty `base` with this pressure added to it."""
        return base.model_copy(
            update={
                "health_percent": max(1, base.health_percent * self.health_percent // 100),
                "damage_percent": max(1, base.damage_percent * self.damage_percent // 100),
                "extra_cooldown_beats": base.extra_cooldown_beats + self.extra_cooldown_beats,
                "extra_attackers": base.extra_attackers + self.extra_attackers,
            }
        )


def scale_hits(hits: int, percent: int) -> int:
    """Returns a percentage of `hits`, rounded to the nearest whole hit but never down to none."""
    return max(min(hits, 1), (hits * percent + 50) // 100)


class CombatDefinition(Settings):
    team_rule: Annotated[str, name_in("team_rule")] = "sides"
    """Who can hurt whom."""
    group_rule: Annotated[str, name_in("group_rule")] = "take_turns"
    """Whose turn it is to attack."""
    max_attackers: Hits = 2
    """The attack tokens of a group that does not say, and of all enemies in no group."""
    poise_regain_beats: Beats = 8
    """Beats without a hit after which an enemy's poise is whole again."""
    guard_break_beats: Beats = 0
    """Added to an enemy's stagger when it is its guard that has broken."""
    disarm_chance: Share = Decimal(0)
    """The chance that a stagger makes a `disarmable` enemy drop its weapon. A parry always does."""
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
    near_notice_percent: Annotated[int, Field(ge=1, le=10_000)] = 100
    """Of the speed at which a `sight` enemy notices, a tile away. At its radius it is 100."""
    track_beats: Beats = 1000
    """Beats out of sight for which an enemy with `forget_beats` still knows where its target is."""
    dozing_hearing_percent: Annotated[int, Field(ge=0, le=100)] = 100
    """Of the distance at which an enemy hears, while it dozes."""


class TriggerIndex(NamedTuple):
    """This says where the rules have triggers, so that a beat looks for them nowhere else."""

    moments: frozenset[str]
    watched_moments: frozenset[str]
    """Some trigger hears these moments even when its owner has no part in them."""
    watching_definitions: frozenset[str]
    watching_weapons: frozenset[str]
    """These enemies' definitions and these weapons have such triggers."""


@dataclass(frozen=True)
class Rules:
    """The rules hold every definition that a world can refer to by name."""

    hero: HeroDefinition
    combat: CombatDefinition
    enemies: Mapping[str, EnemyDefinition]
    """The enemies' definitions are keyed by `definition_name`."""
    items: Mapping[str, ItemDefinition]
    weapons: Mapping[str, WeaponDefinition]
    throwables: Mapping[str, ThrowableDefinition]
    skills: Mapping[str, SkillDefinition]
    statuses: Mapping[str, StatusDefinition]
    traps: Mapping[str, TrapDefinition]
    difficulties: Mapping[str, Difficulty]
    vocabulary: Vocabulary
    """The vocabulary holds the code that the definitions name."""
    placed_traps: Mapping[int, TrapDefinition] = field(default_factory=dict)
    """This maps the id of each trap's Tiled object to that trap's settings."""
    teams: Mapping[str, TeamDefinition] = field(default_factory=dict)
    terrain: Mapping[str, TerrainDefinition] = field(default_factory=dict)
    shrines: Mapping[str, ShrineDefinition] = field(default_factory=dict)
    heroes: Mapping[str, PlayableHero] = field(default_factory=dict)
    """These heroes can be chosen, and the first is the default. `hero` is the one in play."""
    hero_name: str = ""

    @property
    def hero_sprite(self) -> str:
        return self.heroes[self.hero_name].sprite if self.hero_name else DEFAULT_SPRITE

    @cached_property
    def friendships(self) -> frozenset[tuple[str, str]]:
        """Returns each pair of teams that are friends, in both orders."""
        pairs = [(name, other) for name, team in self.teams.items() for other in team.friends]
        return frozenset([*pairs, *((other, name) for name, other in pairs)])

    @cached_property
    def contacts(self) -> Mapping[str, ContactDefinition]:
        """Maps each definition that has contact damage to that damage's settings."""
        return {name: kind.contact for name, kind in self.enemies.items() if kind.contact}

    @cached_property
    def own_difficulties(self) -> frozenset[str]:
        """Returns the difficulties that enemies have of their own."""
        return frozenset(filter(None, (each.difficulty for each in self.enemies.values())))

    @cached_property
    def overlaid(self) -> frozenset[str]:
        """Returns the definitions that have overlays."""
        return frozenset(name for name, each in self.enemies.items() if each.overlays)

    @cached_property
    def with_overlays(self) -> "Rules":
        """Returns the rules with each enemy's overlays listed as definitions of their own."""
        overlays = {
            definition_name(name, "", overlay): settings
            for name, definition in self.enemies.items()
            for overlay, settings in definition.overlays.items()
        }
        return replace(self, enemies={**self.enemies, **overlays}) if overlays else self

    @cached_property
    def wares(self) -> Mapping[str, Ware]:
        """Returns the weapons and items by name. A name that is both stands for the item."""
        return {**self.weapons, **self.items}

    def boons_of(
        self, items: Iterable[str], skills: Iterable[str], statuses: Iterable[str] = ()
    ) -> list[Boons]:
        """Returns the boons of a hero with these items, skills and statuses."""
        worn = (self.items[name].boons for name in items if name in self.items)
        learned = (self.skills[name].boons for name in skills if name in self.skills)
        passing = (self.statuses[name].boons for name in statuses)
        return [boons for boons in (self.hero.boons, *worn, *learned, *passing) if boons]

    def team_given(self, statuses: Iterable[str]) -> str:
        """Returns the team of the last of these statuses to give one, or "" if none does."""
        return next(filter(None, reversed([self.statuses[name].team for name in statuses])), "")

    @cached_property
    def usable_items(self) -> tuple[str, ...]:
        """Returns the items that have a use, in a steady order that starts with the safest."""
        ranked = (
            (use.shortcut is not Shortcut.HEAL, any(effect.risky for effect in use.do), name)
            for name, item in self.items.items()
            if (use := item.use)
        )
        return tuple(name for *_, name in sorted(ranked))

    def cooldown_key(self, item: str) -> str:
        """Returns the key under which the hero keeps the beat on which an item is ready again."""
        use = self.items[item].use
        return f"shared {use.shares_cooldown}" if use and use.shares_cooldown else f"use {item}"

    @cached_property
    def trigger_index(self) -> TriggerIndex:
        def watching(entries: Mapping[str, EnemyDefinition | WeaponDefinition]) -> frozenset[str]:
            return frozenset(
                name for name, each in entries.items() if any(t.watches for t in each.triggers)
            )

        triggers: list[Trigger] = [*self.hero.triggers]
        for entries in (self.enemies, self.items, self.weapons, self.skills, self.statuses):
            triggers += (trigger for entry in entries.values() for trigger in entry.triggers)
        return TriggerIndex(
            frozenset(trigger.moment for trigger in triggers),
            frozenset(trigger.moment for trigger in triggers if trigger.watches),
            watching(self.enemies),
            watching(self.weapons),
        )


def definition_name(kind: str, variant: str, overlay: str = "") -> str:
    """Returns the key of an enemy's definition. Enemies that share one are scored in one batch."""
    name = f"{kind}({variant})" if variant else kind
    return f"{name} during {overlay}" if overlay else name
