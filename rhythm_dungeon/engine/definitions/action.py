"""What every action and every consideration has, whatever its type."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.definitions.settings import Beats, Settings, settings_in


class ConsiderationSettings(Settings):
    type: str
    """The registered consideration that scores it."""
    name: str = ""
    description: str = ""


AnyConsideration = Annotated[ConsiderationSettings, settings_in("consideration")]


class ActionSettings(Settings):
    type: str
    """The registered action that carries it out."""
    description: str = ""
    weight: Annotated[Decimal, Field(ge=0, le=100)] = Decimal("0.5")
    """Its score when every consideration gives 1."""
    when: tuple[AnyConsideration, ...] = ()
    """Considerations, each from 0 to 1, that multiply the weight. A 0 is a veto."""
    cooldown_beats: Beats = 0
    """Beats from its end until it can be chosen again."""

    @cached_property
    def fixed_weight(self) -> int:
        return fixed(self.weight)

    @property
    def rest_beats(self) -> int:
        """The whole cooldown, to which a type of action may add."""
        return self.cooldown_beats

    @property
    def range_tiles(self) -> int:
        """How near the player must be for it to have an effect."""
        return 1

    @property
    def offspring(self) -> tuple[str, ...]:
        """The kinds of enemy that this action can bring into the world."""
        return ()


AnyAction = Annotated[ActionSettings, settings_in("action")]
