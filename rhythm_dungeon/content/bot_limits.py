"""The `bots` section of the data gives the limits of the bots that play like people."""

from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Settings, Share, one_of
from rhythm_dungeon.engine.hero.commands import MoveGroup

_Milliseconds = Annotated[int, Field(ge=0, le=2000)]


class BotLimits(Settings):
    """The limits of a bot that plays like a person. They are assumptions, not measurements."""

    description: str = ""
    reaction_ms: _Milliseconds
    """From when a mark, an arrow or an enemy is first drawn until the bot can act on it."""
    doubling_ms: _Milliseconds
    """Added to the reaction for each doubling of what is new within 3 tiles."""
    attended_threats: Annotated[int, Field(ge=1, le=100)]
    """How many threats it attends to, nearest first."""
    lookahead_beats: Annotated[int, Field(ge=1, le=8)]
    """How many beats it looks ahead."""
    press_spread_ms: _Milliseconds
    """The standard deviation of its presses about the beat."""
    slip_chance: Share
    """The share of its presses that are wrong or missing, in equal parts."""
    moves: Annotated[tuple[Annotated[MoveGroup, one_of(MoveGroup)], ...], Field(min_length=1)]
    """The groups of moves that it uses."""
    sightings_to_learn: Annotated[int, Field(ge=0, le=1000)]
    """How often it must see a kind's attack, or a kind of trap fire, before it foresees that."""
