"""A status is a state that a fighter is in for a while, such as being frozen."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.definitions.effects import (
    Effects,
    Place,
    Triggers,
    check_places,
    effects_of,
)
from rhythm_dungeon.engine.definitions.feedback import ColourName, Moment
from rhythm_dungeon.engine.definitions.items import Boons
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Hits,
    PoseNames,
    Settings,
    StatusNames,
    name_in,
    one_of,
)
from rhythm_dungeon.engine.definitions.team import TeamName

_MomentName = Annotated[Moment, one_of(Moment)]
_Picture = Annotated[str, name_in("picture")]


class StatusDefinition(Settings):
    """A state that the hero or an enemy is in for a while: see effects.md."""

    description: str = ""
    beats: Beats | None = 8
    """For which it lasts. With `null` it lasts until something ends it."""
    boss_beats: Beats | None = None
    """The most that it lasts on an enemy with a boss bar. With 0, bosses are immune."""
    holds: bool = False
    """Whether its bearer can do nothing. A held hero struggles, and only presses count as beats."""
    skipped_steps_percent: Annotated[int, Field(ge=0, le=90)] = 0
    """Of the steps in an enemy's rhythm. At 50, `xxxx` becomes `x.x.`."""
    skipped_rests_percent: Annotated[int, Field(ge=0, le=100)] = 0
    """Of the rests in an enemy's rhythm. At 100, it steps on every beat."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to an enemy's attacks' cooldowns. Wind-ups and signs stay as they are."""
    team: TeamName = ""
    """The side that an enemy takes meanwhile."""
    dazes: bool = False
    """Whether an enemy forgets its target, and notices nothing meanwhile."""
    boons: Boons | None = None
    """What the hero has meanwhile."""
    triggers: Triggers = ()
    """What it does meanwhile. Where a moment has no `other`, that is whoever gave the status."""
    then: Effects = ()
    """What happens when it has run its course."""
    cures: StatusNames = ()
    """The statuses that end as it is given."""
    ends_on_hit: bool = False
    """Whether a wound ends it."""
    break_damage: Hits = 0
    """The least that the wound which ends it deals to an enemy."""
    ends_with_giver: bool = False
    """Whether it ends when whoever gave it dies."""
    lingers: bool = False
    """Whether the hero takes it down the stairs. It needs `beats: null`."""
    sign: _Picture | None = None
    """A strip that loops in a corner of its bearer's tile, and stands for it on the HUD."""
    cover: _Picture | None = None
    """A see-through strip that fills its bearer's tile: over an enemy, and behind the hero."""
    tint: ColourName | None = None
    """A colour washed over its bearer."""
    pose: PoseNames = ()
    """Poses for its bearer, best first, except while it attacks: see art.md."""
    moment: _MomentName | None = None
    """A moment that is reported, as well as `status`, when it is given."""
    end_moment: _MomentName | None = None
    """One that is reported, as well as `status_ended`, unless it just runs out."""

    @model_validator(mode="after")
    def _check_effects(self) -> Self:
        check_places("triggers", effects_of(self.triggers), Place.ANYONE)
        check_places("then", self.then, Place.ANYONE)
        return self

    @model_validator(mode="after")
    def _check_lingering(self) -> Self:
        if self.lingers and (self.beats is not None or self.holds):
            raise ValueError("a status that lingers needs `beats: null`, and cannot hold")
        return self

    @property
    def stops_action(self) -> bool:
        """Says whether an enemy drops what it is doing when it is given this status."""
        return self.holds or self.dazes or bool(self.team)
