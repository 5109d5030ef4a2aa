"""These settings are common to all actions, attacks, traps, considerations and interceptors."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.basics.rhythm import ACT, Rhythm
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Beats,
    During,
    Hits,
    OverlaidSettings,
    PoseNames,
    ProfileName,
    Reach,
    RhythmText,
    Settings,
    Share,
    StatusName,
    one_of,
    settings_in,
    settle_rhythm,
)


class BlowSettings(Settings):
    description: str = ""
    damage: Hits = 1
    """In hits."""
    poise: Hits = 1
    """Taken from the victim's poise."""
    guard_damage: Hits = 1
    """Taken from a guard that blocks it. A guard with less than this breaks."""
    knockback_tiles: Reach = 0
    """How far it throws its victim."""
    status: StatusName | None = None
    """The status that it gives, unless a guard stops it."""
    status_beats: Beats | None = None
    """For which that lasts, if not for its own time. For a held hero, it counts presses."""
    unblockable: bool = False
    """Whether it goes through a guard."""

    def warnings(self) -> Iterator[str]:
        """Yields a warning for each setting that is valid but cannot be what its designer meant."""
        if not (self.damage or self.knockback_tiles or self.status):
            yield "does nothing: it has no damage, knockback or status"
        if self.status_beats and "status" not in self.model_fields_set:
            yield "sets status_beats, which does nothing without a status"


class AttackDefinition(BlowSettings):
    """It repeats every wind-up + recovery + cooldown beats, plus active beats beyond the first."""

    uses_weapon: ClassVar[bool] = False
    gains_from_height: ClassVar[bool] = False
    unused_settings: ClassVar[tuple[str, ...]] = ()
    """This kind of attack has no use for the settings that are named here."""

    type: str
    """The registered kind of attack."""
    feedback: ProfileName = ""
    """The profile of how its wind-up and its blow look and sound."""
    pose: PoseNames = ()
    """Poses for its blow, best first. `NAME_windup` is drawn for its wind-up: see art.md."""
    range_tiles: Reach = 1
    """Steps from the body's edge to the player; 1 is beside it, at any size."""
    min_range_tiles: Reach = 1
    """It is not used on a player who is nearer."""
    windup_beats: Annotated[Beats, Field(ge=1)] = 1
    """For which its tiles are marked, if `min_warning_beats` is no more. It falls on the last."""
    active_beats: Annotated[Beats, Field(ge=1, le=32)] = 1
    """Beats for which its tiles stay dangerous. It still hits only once."""
    recovery_beats: Beats = 1
    """Beats for which the attacker stands open afterwards."""
    cooldown_beats: Beats = 0
    """Further beats in which it may walk, but not use this attack."""
    recoil_beats: Beats = 1
    """Added to the recovery when it is blocked."""
    tracking: bool = False
    """Whether its marks follow the player during the wind-up."""
    lead: bool = False
    """Whether it also marks the tile ahead of a player who has just stepped."""
    lead_tiles: Annotated[Reach, Field(ge=1)] = 1
    """How far ahead it marks, if it leads."""
    straight: bool = False
    """Whether it is used only on a player who is in its row or column."""
    bar_beats: Annotated[Beats, Field(ge=1, le=32)] = 1
    """Above 1, it winds up until a beat that this divides, and no difficulty changes its timing."""
    invulnerable: bool = False
    """Whether the attacker cannot be hurt until its recovery."""
    guard_points: Hits = 0
    """Above 0 the attacker guards its front throughout, given the `guard` interceptor."""
    token: bool = True
    """Whether it waits for its group's attack token."""
    noise_tiles: Reach = 4
    """How far it is heard."""
    follow_ups: tuple[Annotated["AttackDefinition", settings_in("attack")], ...] = ()
    """After its recovery, one that is in range may follow at once, on this token and cooldown."""
    follow_up_chance: Share = Decimal("0.7")
    """The chance that one does."""

    @property
    def min_windup_beats(self) -> int:
        """Returns the wind-up that no difficulty shortens: the time to walk off the marks."""
        return 1

    def fixed_aim_beats(self, min_warning_beats: int) -> int:
        """Returns for how many of its last beats a tracking attack's marks stay where they are."""
        return max(self.min_windup_beats, min_warning_beats)

    def after(self, chain: Iterable[int]) -> "AttackDefinition":
        """Returns the attack that is reached by taking these follow-ups in turn."""
        attack = self
        for index in chain:
            attack = attack.follow_ups[index]
        return attack

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        if self.range_tiles < max(1, self.min_range_tiles):
            reach = f"{max(1, self.min_range_tiles)} to {self.range_tiles}"
            yield f"can never connect: its range is {reach} tiles"
        for name in self.unused_settings:
            if getattr(self, name) != type(self).model_fields[name].default:
                yield f"sets {name}, which does nothing in an attack of type {self.type}"
        for follow_up in self.follow_ups:
            yield from (f"has a follow-up that {warning}" for warning in follow_up.warnings())


AnyAttack = Annotated[AttackDefinition, settings_in("attack")]


class ContactDefinition(BlowSettings):
    """Harm from being near an enemy at all, apart from any attack that it makes."""

    range_tiles: Reach = 1
    """Steps from the body's edge; 1 is beside it."""
    interval_beats: Annotated[Beats, Field(ge=1)] = 2
    """From one touch to the next."""
    rhythm: RhythmText = ACT
    """The beats (`x`) on which it can hurt. With a rest in it, it is seen to pulse on each."""
    offset_beats: Beats = 0
    """Delays its rhythm."""
    animates: bool = False
    """Whether the enemy is seen to strike."""

    @cached_property
    def timing(self) -> Rhythm:
        """Returns the contact's rhythm, with its offset."""
        return Rhythm(self.rhythm, self.offset_beats)

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        if not self.range_tiles:
            yield "can never connect: its range_tiles is 0, and 1 is beside it"
        if self.offset_beats and not self.timing.rests:
            yield "sets offset_beats, which does nothing without a rhythm that has a rest"


class ConsiderationSettings(Settings):
    type: str
    """The registered consideration that scores it."""
    name: str = ""
    description: str = ""

    @property
    def label(self) -> str:
        return self.name or self.type


AnyConsideration = Annotated[ConsiderationSettings, settings_in("consideration")]


class InterceptorSettings(Settings):
    type: str
    """The registered interceptor."""


AnyInterceptor = Annotated[InterceptorSettings, settings_in("interceptor")]


class ActionSettings(Settings):
    type: str
    """The registered action that carries it out."""
    name: str = ""
    description: str = ""
    weight: Annotated[Decimal, Field(ge=0, le=100)] = Decimal("0.5")
    """Its score when every consideration gives 1."""
    when: tuple[AnyConsideration, ...] = ()
    """Considerations, each from 0 to 1, that multiply the weight. A 0 is a veto."""
    cooldown_beats: Beats = 0
    """Beats from its end until it can be chosen again."""
    rhythm: RhythmText = ACT
    """The beats (`x`) on which its blow, effect or dash falls, or it starts, or its steps fall."""
    offset_beats: Beats = 0
    """Delays its rhythm."""
    sections: Annotated[tuple[Annotated[Section, one_of(Section)], ...], ONE_OR_MORE] = ()
    """If any are given, it starts only when its blow or effect would fall in one of these."""
    cooldown_on_abort: bool = False
    """Whether the cooldown also starts when it is interrupted, or its skill fails."""
    interruptible: bool = True
    """Whether a better action may take over before it ends."""
    feedback: ProfileName = ""
    """The profile of what its enemy does meanwhile, unless its attack has one."""
    pose: PoseNames = ()
    """Poses for its enemy meanwhile, best first: see art.md. They follow its attack's."""

    @cached_property
    def fixed_weight(self) -> int:
        return fixed(self.weight)

    @cached_property
    def timing(self) -> Rhythm:
        """Returns the action's rhythm, with its offset."""
        return Rhythm(self.rhythm, self.offset_beats)

    @property
    def walks(self) -> bool:
        """Says whether the action's rhythm times its enemy's steps, rather than its own start."""
        return False

    @property
    def waits(self) -> bool:
        """Says whether the action can have a cooldown."""
        return bool(self.cooldown_beats or self.own_attack)

    @property
    def own_attack(self) -> AttackDefinition | None:
        return None

    @property
    def offspring(self) -> tuple[str, ...]:
        """Returns the kinds of enemy that this action can bring into the world."""
        return ()


class WalkSettings(ActionSettings):
    @property
    def walks(self) -> bool:
        return True


AnyAction = Annotated[ActionSettings, settings_in("action")]


class TrapPattern(StrEnum):
    """A trap's pattern says which of its tiles fire together."""

    TOGETHER = "together"
    CHEQUERED = "chequered"
    WAVE = "wave"


class TrapDefinition(OverlaidSettings):
    """Floor that hurts on the beat. No guard stops it."""

    description: str = ""
    damage: Annotated[Hits, Field(ge=1)] = 1
    """In hits, at every difficulty."""
    status: StatusName | None = None
    """The status that it gives."""
    pattern: Annotated[TrapPattern, one_of(TrapPattern)] = TrapPattern.TOGETHER
    """Its tiles fire at once, as two halves of a chessboard in turn, or in a wave along it."""
    every_beats: Annotated[Beats, Field(ge=2)] = 4
    """From one firing of a tile to the next: 3 means `rhythm: x..`."""
    rhythm: RhythmText = "x..."
    """A letter a beat, repeating: `x` fires and `.` rests. It replaces `every_beats`."""
    offset_beats: Beats = 0
    """Delays its rhythm."""
    warning_beats: Annotated[Beats, Field(ge=1)] = 1
    """For which a tile is marked; longer where it takes longer to walk clear."""
    hurts_enemies: bool = True
    """Whether it hurts those that are after the player. Idle ones know where to step."""
    hurts_flyers: bool = True
    """Whether that includes those that fly."""
    feedback: ProfileName = ""
    """The profile of how it looks and sounds as it fires."""
    rests: bool = False
    """Whether it holds its fire, which is of use with `during`."""
    during: During = None
    """Settings that differ in a `break`, a `verse` or a `chorus`: see sections.md."""

    @field_validator("rhythm")
    @classmethod
    def _check_rests(cls, rhythm: str) -> str:
        if not Rhythm(rhythm).rests:
            raise ValueError("never rests, so nobody could cross; it needs a dot, as in xx..")
        return rhythm

    @model_validator(mode="after")
    def _settle_rhythm(self) -> Self:
        settle_rhythm(self, "every_beats")
        return self
