"""These settings say what a song's sections do to a level, and what happens when the song ends."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.definitions.settings import Hits, Reach, Settings, name_in


class SectionDefinition(Settings):
    """What a break, a verse or a chorus does to a whole level that has `follows_song`."""

    description: str = ""
    skipped_rests_percent: Annotated[int, Field(ge=0, le=100)] = 0
    """Of the rests in each enemy's walking rhythm. At 50, `x.x.` becomes `x.xx`."""
    extra_cooldown_beats: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to attacks' cooldowns. Wind-ups and signs stay as they are."""
    sight_tiles: Reach = 0
    """Added to the hero's sight in the dark."""
    gold_percent: Annotated[int, Field(ge=0, le=10_000)] = 100
    """Of all the gold that the hero collects."""
    traps_rest: bool = False
    """Whether no trap fires."""
    guards_doze: bool = False
    """Whether unaware enemies stand still, and notice the player only within `doze_tiles`."""
    doze_tiles: Reach = 1
    """The detection radius of a dozing enemy."""

    def effects(self) -> Iterator[str]:
        """Yields each thing that the section does, in a few words for the player."""
        if self.skipped_rests_percent or self.extra_cooldown_beats < 0:
            yield "quicker enemies"
        if self.extra_cooldown_beats > 0:
            yield "fewer attacks"
        if self.guards_doze:
            yield "guards doze"
        if self.traps_rest:
            yield "traps rest"
        if self.sight_tiles:
            yield "more light"
        if self.gold_percent != 100:
            yield "double gold" if self.gold_percent == 200 else f"{self.gold_percent}% gold"


class SongEnd(Settings):
    """What a level's par is worth: a prize for leaving in time, and pursuers for staying."""

    prize: Annotated[str, name_in("item")] | None = None
    """The item that waits at the stairs until the song ends."""
    prize_gold: Hits = 0
    """The gold that waits with it."""
    pursuer: Annotated[str, name_in("kind")] | None = None
    """The kind of enemy that then comes through a portal near the player. It leaves no reward."""
    every_bars: Annotated[int, Field(ge=1, le=1000)] = 8
    """From one pursuer's portal to the next."""
    max_pursuers: Annotated[int, Field(ge=1, le=20)] = 2
    """No portal opens while this many are alive."""

    @property
    def has_prize(self) -> bool:
        return bool(self.prize or self.prize_gold)
