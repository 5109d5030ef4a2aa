"""These settings classes define zones and campaigns, as a designer writes them."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field, field_validator

from rhythm_dungeon.engine.definitions.rules import Pressure
from rhythm_dungeon.engine.definitions.settings import Hits, Settings, Share, name_in
from rhythm_dungeon.engine.definitions.song import SongEnd
from rhythm_dungeon.rhythm.arrangement import MAX_TEMPO_PERCENT, MIN_TEMPO_PERCENT

_Kind = Annotated[str, name_in("kind")]
_Count = Annotated[int, Field(ge=0, le=100)]
_TempoPercent = Annotated[int, Field(ge=MIN_TEMPO_PERCENT, le=MAX_TEMPO_PERCENT)]
ParBars = Annotated[int, Field(ge=0, le=10_000)]
Weight = Annotated[int, Field(ge=0, le=1_000_000)]


class ZoneDefinition(Settings):
    """Some generated floors that look and fight alike, and then a boss."""

    description: str = ""
    title: str = ""
    """Shown with each floor's number; by default, its name."""
    tileset: str = "crypt"
    """A tileset in maps/tiles, whose tiles are named as the crypt's are."""
    music: str = "crypt_steps"
    """A song in music/, which sets the tempo."""
    tempo_percents: Annotated[tuple[_TempoPercent, ...], Field(min_length=1)] = (100,)
    """Its floors take turns at these shares of that tempo, if the song is arranged to a par."""
    par_bars: ParBars = 0
    """The bars after which the song of its first floor ends; 0 is never."""
    more_par_bars: ParBars = 0
    """Added on each floor after that."""
    song_end: SongEnd = SongEnd()
    """The prize for leaving a floor before its par, and the pursuer that comes after it."""
    follows_song: bool = False
    """Whether breaks and choruses change its floors. They never change its arena."""
    floors: _Count = 3
    """Before the boss."""
    rooms: Annotated[int, Field(ge=7, le=30)] = 8
    """The most on a floor. It has up to two fewer, and never under six."""
    mix: dict[_Kind, Weight]
    """How often each kind is drawn for an enemy that a room leaves open."""
    enemies: _Count = 13
    """On its first floor, counting those that come in waves."""
    more_enemies: _Count = 2
    """Added on each floor after that."""
    pressure: Pressure = Pressure()
    """Makes its enemies and its boss harder, on top of the difficulty."""
    hazard: Annotated[str, name_in("trap")] = ""
    """The kind of each trap that a room leaves open. Without one, those are left out."""
    prop: Annotated[str, name_in("prop")] = "pillar"
    """What a room's pillars become."""
    tier: Annotated[int, Field(ge=1, le=100)] = 1
    """Items and weapons up to this tier turn up, and those of this very tier most often."""
    food: _Count = 1
    """Things to eat that lie about on each floor."""
    chests: _Count = 1
    """With an item or a weapon, on each floor. Side rooms have their own; the rest hold gold."""
    gold_piles: _Count = 2
    """On each floor, besides those in side rooms."""
    pile_gold: Annotated[Hits, Field(ge=1)] = 5
    """In each pile."""
    chest_gold: Annotated[Hits, Field(ge=1)] = 15
    """In a chest that holds nothing else."""
    shop_floor: _Count = 2
    """The floor that has the shop; 0 is none."""
    food_price: Hits = 15
    """The most that the food in its shop costs."""
    lock_chance: Share = Decimal("0.7")
    """That a golden door bars the way to the stairs."""
    vault_chance: Share = Decimal("0.8")
    """That a floor has a vault."""
    prisoner_chance: Share = Decimal("0.2")
    """That a floor has a cell, while anyone is left to rescue."""
    boss: _Kind = ""
    """Who waits in the arena after its floors. Without one, there is no arena."""
    boss_title: str = ""
    """The arena's; by default, the boss's name."""
    boss_music: str = "last_dance"
    """The arena's song."""
    boss_par_bars: ParBars = 0
    """The arena's par; 0 is none."""

    def par_bars_on(self, floor: int) -> int:
        """Returns the par of a floor, counted from 1. The floor after the last is the arena."""
        if floor > self.floors:
            return self.boss_par_bars
        return self.par_bars and self.par_bars + self.more_par_bars * (floor - 1)

    @field_validator("mix")
    @classmethod
    def _has_someone(cls, mix: dict[str, int]) -> dict[str, int]:
        if not any(mix.values()):
            raise ValueError("needs a kind with a weight above 0")
        return mix


class CampaignDefinition(Settings):
    """What a run goes through."""

    description: str = ""
    stops: Annotated[tuple[str, ...], Field(min_length=1, max_length=1000)]
    """Zones, and levels by their names under maps/, in order."""
