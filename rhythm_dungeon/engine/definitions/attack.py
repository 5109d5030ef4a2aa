from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Settings


class AttackDefinition(Settings):
    """A blow at the player's tile. It repeats every wind-up + recovery + cooldown beats."""

    description: str = ""
    range_tiles: Annotated[int, Field(ge=1, le=64)] = 1
    """Steps from the body's edge to the player; 1 is beside it."""
    windup_beats: Annotated[Beats, Field(ge=1)] = 1
    """Beats for which the tile is marked. The blow falls on the last."""
    recovery_beats: Beats = 1
    """Beats for which the attacker stands open afterwards."""
    cooldown_beats: Beats = 0
    """Further beats in which it may walk, but not use this attack."""
    damage: Hits = 1
    knockback_tiles: Annotated[int, Field(ge=0, le=16)] = 0
    bind_presses: Beats = 0
    """Presses that the player needs to struggle free; 0 does not bind."""
