"""What every action, consideration and interceptor has, whatever its type."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.definitions.attack import AttackDefinition
from rhythm_dungeon.engine.definitions.settings import Beats, ProfileName, Settings, settings_in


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
    cooldown_on_abort: bool = False
    """Whether the cooldown also starts when it is interrupted, or its skill fails."""
    interruptible: bool = True
    """Whether a better action may take over before it ends."""
    feedback: ProfileName = ""
    """The profile of what its enemy does meanwhile, unless its attack has one."""

    @cached_property
    def fixed_weight(self) -> int:
        return fixed(self.weight)

    @property
    def waits(self) -> bool:
        """Whether it can have a cooldown."""
        return bool(self.cooldown_beats or self.own_attack)

    @property
    def own_attack(self) -> AttackDefinition | None:
        return None

    @property
    def offspring(self) -> tuple[str, ...]:
        """The kinds of enemy that this action can bring into the world."""
        return ()


AnyAction = Annotated[ActionSettings, settings_in("action")]
