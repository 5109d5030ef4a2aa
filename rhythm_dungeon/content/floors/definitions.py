"""These settings classes define zones and campaigns, as a designer writes them."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from rhythm_dungeon.content.floors.shapes import Shape
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.rules import Pressure
from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Hits,
    Settings,
    Share,
    name_in,
    one_of,
)
from rhythm_dungeon.engine.definitions.song import SongEnd
from rhythm_dungeon.engine.definitions.story import ShorthandSettings, Story
from rhythm_dungeon.rhythm.arrangement import MAX_TEMPO_PERCENT, MIN_TEMPO_PERCENT
from rhythm_dungeon.rhythm.song_plan import SongPlan

_Kind = Annotated[str, name_in("kind")]
_Count = Annotated[int, Field(ge=0, le=100)]
_TempoPercent = Annotated[int, Field(ge=MIN_TEMPO_PERCENT, le=MAX_TEMPO_PERCENT)]
ParBars = Annotated[int, Field(ge=0, le=10_000)]
Weight = Annotated[int, Field(ge=0, le=1_000_000)]
IconName = Annotated[str, name_in("prop")]

ENDING = "ending"
"""A stop leads to the campaign's usual ending by this name."""
_MAX_STAIRS = 3
_UNFORKED = (
    *("title", "description", "icon", "tileset", "floors", "forks", "fork_chance"),
    *("boss", "boss_title", "boss_music", "boss_song_plan", "boss_prize", "boss_par_bars"),
)
"""These settings belong to a whole zone, so a fork of one floor cannot change them."""


class ForkDefinition(Settings):
    """A variant of a zone's floor, to which one of two stairs may lead."""

    title: str = ""
    """Shown at its stairs; by default, its name."""
    description: str = ""
    """One plain line, shown at its stairs, that says how the floor differs."""
    icon: IconName = "stairs"
    """A picture in data/sprites/things, shown at its stairs."""
    settings: dict[str, Any] = Field(default_factory=dict)
    """The zone's settings that differ on that floor."""

    @field_validator("settings")
    @classmethod
    def _changes_one_floor(cls, settings: dict[str, Any]) -> dict[str, Any]:
        if fixed := next((key for key in settings if match(key, _UNFORKED)), None):
            raise ValueError(f"cannot change {fixed}, which belongs to the whole zone")
        return settings


class ZoneDefinition(Settings):
    """Some generated floors that look and fight alike, and then a boss."""

    description: str = ""
    title: str = ""
    """Shown with each floor's number; by default, its name."""
    icon: IconName = "stairs"
    """A picture in data/sprites/things, shown with its description at stairs that choose it."""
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
    par_percent: Annotated[int, Field(ge=10, le=1000)] = 100
    """Of those bars, on each floor."""
    song_end: SongEnd = SongEnd()
    """The prize for leaving a floor before its par, and the pursuer that comes after it."""
    follows_song: bool = False
    """Whether breaks and choruses change its floors. They never change its arena."""
    floors: _Count = 3
    """Before the boss."""
    shape: Annotated[Shape, one_of(Shape)] = Shape.HALLS
    """Which rooms its floors are made of, and how they are joined."""
    rooms: Annotated[int, Field(ge=6, le=30)] = 7
    """On the main way of each floor, counting the start, the ambush and the stairs but no shop."""
    lamps: bool = True
    """Whether torches and lights burn on its floors."""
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
    hazard_chance: Share = Decimal(0)
    """That an ordinary room or an ambush without traps of its own gets two strips of them."""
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
    shop_floor: _Count | Literal["every"] = 2
    """The floor that has the shop, or `every`; 0 is none."""
    shop_food: bool = True
    """Whether its shop's first ware is food."""
    food_price: Hits = 15
    """The most that the food in its shop costs."""
    lock_chance: Share = Decimal("0.7")
    """That a golden door bars the way to the stairs."""
    secret_chance: Share = Decimal(1)
    """That a floor has a secret room."""
    bargain_chance: Share = Decimal(1)
    """That a floor has a bargain."""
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
    boss_song_plan: SongPlan = ""
    """The sections, with their bars, to which that song is cut, as in `verse 6, break 2`."""
    boss_prize: Annotated[str, name_in("item")] = ""
    """The item that the boss leaves, unless the arena needs it to leave a golden key."""
    boss_par_bars: ParBars = 0
    """The arena's par; 0 is none."""
    forks: dict[str, ForkDefinition | None] = Field(default_factory=dict)
    """The variants of its floors, by name."""
    fork_chance: Share = Decimal("0.5")
    """That a floor has two stairs, each to another of the `forks`. None leads to an arena."""

    @cached_property
    def forked(self) -> dict[str, "ZoneDefinition"]:
        """Maps each fork's name to the zone's whole settings there. Validation fills it in."""
        return {}

    def par_bars_on(self, floor: int) -> int:
        """Returns the par of a floor, counted from 1. The floor after the last is the arena."""
        if floor > self.floors:
            return self.boss_par_bars
        bars = self.par_bars + self.more_par_bars * (floor - 1)
        return self.par_bars and max(1, bars * self.par_percent // 100)

    @field_validator("mix")
    @classmethod
    def _has_someone(cls, mix: dict[str, int]) -> dict[str, int]:
        if not any(mix.values()):
            raise ValueError("needs a kind with a weight above 0")
        return mix

    @model_validator(mode="wrap")
    @classmethod
    def _fill_forks(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        """Validates each fork as a whole zone, nested so that an error names the fork's line."""
        zone = validate(data)
        if isinstance(data, dict) and zone.forks:
            plain = {key: value for key, value in data.items() if not match(key, ["forks"])}
            forks = {
                name: {"settings": _merged(plain, fork.settings)}
                for name, fork in zone.forks.items()
                if fork
            }
            whole = _FORKS.validate_python({"forks": forks}, context=info.context)["forks"]
            zone.forked.update({name: each["settings"] for name, each in whole.items()})
        return zone


_FORKS = TypeAdapter(dict[str, dict[str, dict[str, ZoneDefinition]]])


def _merged(under: Any, over: Any) -> Any:
    """Lays one mapping of settings over another, as one pack's goes over an earlier pack's."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    respelt = {match(key, under) or key: value for key, value in over.items()}
    return under | {key: _merged(under.get(key), value) for key, value in respelt.items()}


class StopDefinition(ShorthandSettings):
    """A zone or a level of a campaign, and where it leads. Plain text stands for its `name`."""

    shorthand = "name"

    name: str
    """A zone, or a level by its name under maps/."""
    next: Annotated[tuple[str, ...], ONE_OR_MORE, Field(max_length=_MAX_STAIRS)] = ()
    """The stop or ending that follows; by default, the next stop. A zone may list up to three."""
    exits: dict[str, str] = Field(default_factory=dict)
    """For a level, the stop or ending to which the `exit` objects of each name lead."""


class CampaignDefinition(Settings):
    """What a run goes through."""

    title: str = ""
    """Shown on the title screen; by default, its name."""
    description: str = ""
    icon: IconName = "sign"
    """A picture in data/sprites/things, shown on the title screen."""
    stops: Annotated[tuple[StopDefinition, ...], Field(min_length=1, max_length=1000)]
    """Zones, and levels by their names under maps/. Each leads to the next, unless it says."""
    retry: bool = False
    """Whether a floor can be tried again, with all that the hero had on entering it."""
    hero: Annotated[str, name_in("hero")] | None = None
    """The hero as whom it is always played; by default, the player chooses."""
    opening: Story = ()
    """The pages before the first floor."""
    ending: Story = ()
    """The pages after the last floor. A stop leads to them early by the name `ending`."""
    endings: dict[str, Story] = Field(default_factory=dict)
    """Other endings, by the names with which stops lead to them."""
