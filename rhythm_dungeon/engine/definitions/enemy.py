"""An enemy's definition holds every setting of one kind of enemy."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.basics.rhythm import ACT, Rhythm
from rhythm_dungeon.engine.basics.tiles import Direction, StepShape
from rhythm_dungeon.engine.definitions.action import AnyAction, AnyInterceptor, ContactDefinition
from rhythm_dungeon.engine.definitions.effects import Place, Triggers, check_places, effects_of
from rhythm_dungeon.engine.definitions.feedback import ColourName
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    DuringPhases,
    Facing,
    Hits,
    OverlaidSettings,
    ProfileName,
    RhythmText,
    Share,
    StatusNames,
    Tiles,
    name_in,
    one_of,
    overlay_name,
    phase_name,
    phase_number,
    settle_rhythm,
)
from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM, TeamName


class EnemyDefinition(OverlaidSettings):
    """A kind of enemy, or one Tiled object's variant of it."""

    fixed_settings: ClassVar[tuple[str, ...]] = (
        *("description", "size", "flies", "facing", "weapon", "phase_percents", "statuses"),
    )

    title: str = ""
    """What the player reads on its boss bar and in the bestiary; by default, its name."""
    epithet: Annotated[str, Field(max_length=60)] = ""
    """The line under its title, on the card of its entrance."""
    description: str = ""
    sprite: Annotated[str, name_in("sprite")] = ""
    """A sheet in data/sprites, without `.png`; by default its own, or else its parent's."""
    tint: ColourName | None = None
    """A colour washed over its sprite. It wins over the difficulty's."""
    feedback: ProfileName = ""
    """The profile of how it sounds, and what flies when it is hit."""
    health: Annotated[Hits, Field(ge=1)] = 1
    """In hits."""
    difficulty: Annotated[str, name_in("difficulty")] | None = None
    """Its own, in place of the game's, which still says how early blows are signed."""
    size: Annotated[int, Field(ge=1, le=4)] = 1
    """Tiles along each side of its body."""
    flies: bool = False
    """Whether it crosses pits."""
    facing: Facing = Direction.DOWN
    """At the start."""
    points: Hits = 10
    """Score for the kill, before the groove multiplies it."""
    gold: Hits = 0
    """What it drops, before the groove multiplies it."""
    experience: Hits = 1
    """Towards the hero's next level."""

    move_per_beats: Annotated[Beats, Field(ge=1)] = 1
    """Beats between steps. It steps on the beats that this divides: 3 means `rhythm: x..`."""
    rhythm: RhythmText = ACT
    """A letter a beat, repeating: `x` steps and `.` rests. It replaces `move_per_beats`."""
    offset_beats: Beats = 0
    """Delays its rhythm. With `move_per_beats: 2`, 1 makes it step on the odd beats."""
    steps: Annotated[StepShape, one_of(StepShape)] = StepShape.ORTHOGONAL
    """The shape of its steps. A diagonal step cuts no wall's corner, and a knight jumps."""
    hop_beats: Share = Decimal("0.35")
    """How long the hop between tiles lasts on screen."""
    animates_idle: bool = True
    """Whether it dances while it stands."""
    animates_detection: bool = True
    """Whether it is seen to start when it notices the player. Its sign shows either way."""
    animates_swing: bool = True
    """Whether it is seen to lunge as an attack lands. Its wind-up and marks show either way."""

    idle: Annotated[str, name_in("idle")] = "static"
    """How it moves until it notices the player."""
    roam_tiles: Annotated[int, Field(ge=0, le=100)] = 2
    """How far a `roam` idler goes from its spawn, and a static one from where it gave up."""
    pause_beats: Beats = 0
    """How long a `waypoint` idler waits at each corner and end of its route."""

    detection: Annotated[str, name_in("detection")] = "radial"
    """How it notices the player."""
    detection_radius: Annotated[Decimal, Field(ge=0, le=100_000)] = Decimal(5)
    """Tiles between centres, in a straight line."""
    view_degrees: Annotated[int, Field(ge=1, le=360)] = 90
    """The whole angle of a `sight` enemy's cone."""
    notice_beats: Annotated[Beats, Field(ge=1)] = 2
    """Beats that take a `sight` enemy from "?" to "!" at its radius. Nearer is faster."""
    hearing_percent: Annotated[int, Field(ge=0, le=1000)] = 100
    """Of the distance at which a `sight` enemy hears each noise."""
    forget_beats: Beats = 24
    """The longest that a `sight` enemy stays alert without a sign. With 0 it never loses track."""
    dozes: bool = True
    """Whether it dozes, while it is unaware, in a section that has `guards_doze`."""
    alert_tiles: Tiles = 0
    """How far its alert spreads to others that are in no group."""
    disengage_tiles: Tiles = 0
    """It gives up when this far from the player; 0 is never."""
    leash_tiles: Tiles = 0
    """It gives up, and walks back, when this far from where the chase began; 0 is never."""

    movement: Annotated[str, name_in("movement")] = "hunt"
    """How it moves once it has noticed the player."""
    ground_tiles: Annotated[int, Field(ge=0, le=1000)] = 3
    """Steps that a stand-ground enemy goes from its spawn when it has no boundary."""
    stray_every_steps: Annotated[int, Field(ge=3, le=1000)] = 4
    """One in so many of a wanderer's steps goes astray. Under 3 it would get nowhere."""
    flee_tiles: Annotated[int, Field(ge=1, le=100)] = 30
    """Steps from the player at which a repelled enemy feels safe."""

    team: TeamName = ENEMY_TEAM
    """Its side. It fights the other teams, and with `player` it is the hero's ally."""
    poise: Hits = 0
    """Poise damage that staggers it; with 0, only a parry or a broken guard does."""
    stagger_beats: Annotated[Beats, Field(ge=1)] = 2
    """For which a stagger stops it."""
    knockback_percent: Annotated[int, Field(ge=0, le=1000)] = 100
    """Of the distance that a blow would throw it."""
    weapon: Annotated[str, name_in("weapon")] = ""
    """The one that it starts with."""
    disarmable: bool = False
    """Whether a parry or its death makes it drop its weapon, as any stagger may."""
    evade_beats: Beats = 0
    """Above 0 it slips a plain strike, and rests this long at a `dodge_percent` of 100."""
    interceptors: tuple[AnyInterceptor, ...] = ()
    """What a blow passes through, in order, before it lands."""
    contact: ContactDefinition | None = None
    """Harm from being near it."""
    accepts: tuple[Annotated[str, name_in("item")], ...] = ()
    """The spells that work on it, of those that have `accepted_as`."""
    immune: StatusNames = ()
    """The statuses that it cannot be given."""
    statuses: StatusNames = ()
    """Those that it starts with. They do not run out."""
    triggers: Triggers = ()
    """On this moment, under these conditions, do these effects: see effects.md."""
    phase_percents: tuple[Annotated[int, Field(ge=1, le=99)], ...] = ()
    """The health at which each later phase is due. With any, it has a boss bar."""
    entrance_beats: Beats = 0
    """Above 0, it leaves a portal on a downbeat, with a name card, and poses this long unhurt."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100_000, le=1000)] = 0
    """Added to its attacks' cooldowns. If it is given nowhere, each later phase takes off 1."""
    drops: Annotated[str, name_in("item")] = ""
    """The item that it leaves."""
    drop_chance: Share = Decimal(1)
    """The chance that it does."""
    respawn_beats: Beats = 0
    """From its death until it is back on its spawn; 0 is never."""

    decider: Annotated[str, name_in("decider")] = "best"
    """How it picks among the actions that score above 0."""
    commitment: Share = Decimal("0.1")
    """Added to the score of the action in hand, so that near-ties do not flicker."""
    actions: dict[str, AnyAction] = Field(default_factory=dict)
    """What its brain chooses from. The first one listed wins a tie."""
    during: DuringPhases = None
    """Settings that differ in a `break`, `verse` or `chorus`, or from `phase_2` and so on."""

    @model_validator(mode="after")
    def _settle_rhythm(self) -> Self:
        settle_rhythm(self, "move_per_beats")
        return self

    @model_validator(mode="after")
    def _check_triggers(self) -> Self:
        check_places("triggers", effects_of(self.triggers), Place.ENEMY)
        return self

    @cached_property
    def timing(self) -> Rhythm:
        """Returns the enemy's own rhythm, with its offset."""
        return Rhythm(self.rhythm, self.offset_beats)

    @cached_property
    def step_timings(self) -> dict[str | None, Rhythm]:
        """Maps each action that gives the enemy's steps another rhythm to that rhythm."""
        return {
            name: action.timing
            if "rhythm" in action.model_fields_set
            else self.timing.delayed(action.offset_beats)
            for name, action in self.actions.items()
            if action.walks and ("rhythm" in action.model_fields_set or action.offset_beats)
        }

    @cached_property
    def has_timed_actions(self) -> bool:
        """Says whether any of the enemy's actions must wait for its own rhythm or section."""
        actions = self.actions.values()
        return any(each.sections or (each.timing.rests and not each.walks) for each in actions)

    @property
    def differs_by_section(self) -> bool:
        actions = (a for each in (self, *self.overlays.values()) for a in each.actions.values())
        return super().differs_by_section or any(action.sections for action in actions)

    def rhythm_warnings(self) -> Iterator[str]:
        """Yields a warning for each rhythm or offset that is valid but can have no effect."""
        useless = "does nothing without a rhythm that has a rest"
        if self.offset_beats and not self.timing.rests:
            yield f"offset_beats {useless}"
        for name, action in self.actions.items():
            timing, attack = self.step_timings.get(name, action.timing), action.own_attack
            if action.offset_beats and not timing.rests:
                yield f"actions.{name}.offset_beats {useless}"
            bars = range(timing.period_beats)
            if attack and not any(timing.acts_on(bar * attack.bar_beats) for bar in bars):
                yield f"actions.{name}.rhythm rests on every beat that its bar_beats divides"

    def overlay_warnings(self) -> Iterator[str]:
        """Yields the `rhythm_warnings` that only an overlay has, and phases that never come."""
        plain = set(self.rhythm_warnings())
        for name, overlay in self.overlays.items():
            causes = (cause for cause in overlay.rhythm_warnings() if cause not in plain)
            yield from (f"during.{name}.{cause}" for cause in causes)
            plain.update(overlay.rhythm_warnings())
        for phase in self.overlaid_phases:
            if not self._sets_phase(phase):
                continue
            if phase > len(self.phase_percents) + 1:
                yield f"during.{phase_name(phase)} never holds without {phase - 1} phase_percents"
            elif not self._roars():
                yield f"during.{phase_name(phase)} never holds without an action that has a `roar`"

    def _sets_phase(self, phase: int) -> bool:
        """Says whether a phase has settings besides the quickening that every boss is given."""
        return list((self.during or {})[phase_name(phase)] or ()) != ["extra_cooldown_beats"]

    def _roars(self) -> bool:
        actions = (a for each in (self, *self.overlays.values()) for a in each.actions.values())
        effects = (getattr(action, "effect", None) for action in actions)
        return any(getattr(effect, "type", "") == "roar" for effect in effects)

    @cached_property
    def overlaid_phases(self) -> list[int]:
        """Returns the phases that have settings of their own, in order."""
        return sorted(filter(None, map(phase_number, self.overlays)))

    def overlay_in(self, phase: int, section: str) -> str:
        """Returns the overlay that holds in a phase and a section, or "" if none does."""
        reached = [each for each in self.overlaid_phases if each <= phase]
        return overlay_name(
            phase_name(reached[-1]) if reached else "", section if section in self.overlays else ""
        )

    @cached_property
    def detection_span(self) -> int:
        """Returns the detection radius in the unit of `squared_distance`."""
        return int(4 * self.detection_radius**2)
