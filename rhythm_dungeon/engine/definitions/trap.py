from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Beats, Hits, ProfileName, Settings, one_of


class Pattern(StrEnum):
    TOGETHER = "together"
    CHEQUERED = "chequered"
    WAVE = "wave"


class TrapDefinition(Settings):
    """Floor that hurts on the beat. No guard stops it."""

    description: str = ""
    damage: Annotated[Hits, Field(ge=1)] = 1
    """In hits, at every difficulty."""
    pattern: Annotated[Pattern, one_of(Pattern)] = Pattern.TOGETHER
    """Its tiles fire at once, as two halves of a chessboard in turn, or in a wave along it."""
    every_beats: Annotated[Beats, Field(ge=2)] = 4
    """From one firing of a tile to the next."""
    warning_beats: Annotated[Beats, Field(ge=1)] = 1
    """For which a tile is marked; longer where it takes longer to walk clear."""
    hurts_enemies: bool = True
    """Whether it hurts those that are after the player. Idle ones know where to step."""
    hurts_flyers: bool = True
    """Whether that includes those that fly."""
    feedback: ProfileName = ""
    """The profile of how it looks and sounds as it fires."""
