"""A shrine offers a bargain: the hero gives one thing, and gets another."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Hits,
    Settings,
    StatusName,
    name_in,
)

_Kinds = Annotated[tuple[Annotated[str, name_in("kind")], ...], Field(min_length=1), ONE_OR_MORE]


class Challenge(Settings):
    """Enemies come through portals round the shrine, which gives its prize when all are dead."""

    count: Annotated[int, Field(ge=1, le=12)] = 3
    """This many enemies come."""
    kinds: _Kinds
    """Each is of one of these kinds, by chance."""
    local: bool = False
    """If true, they are of the level's own kinds instead, unless it has none that would do."""
    status: StatusName | None = None
    """They have this status, which tells them from the others."""


class ShrineCost(Settings):
    """The hero gives all of these."""

    gold: Hits = 0
    """It rises with the level's `loot_tier`, as a shop's prices do."""
    hearts: Hits = 0
    """This much health is taken at once. It is never the last heart."""
    burden: Annotated[str, name_in("item")] = ""
    """The hero must keep this gear for the rest of the run."""
    curse: StatusName | None = None
    """The hero is given this status. It ends at the stairs, unless it `lingers`."""
    relic: bool = False
    """If true, the hero gives up the relic that was found first."""
    fight: Challenge | None = None
    """The hero must win this fight."""


class ShrinePrize(Settings):
    """The hero gets all of these."""

    item: Annotated[str, name_in("item")] = ""
    """A stand-in such as `any_relic` is drawn as the level starts, so that the card names it."""
    gold: Hits = 0
    """It rises with the level's `loot_tier`."""
    hearts: Hits = 0
    """This much health is restored."""
    blessing: StatusName | None = None
    """The hero is given this status."""


class ShrineDefinition(Settings):
    """A bargain, which the hero accepts with Use. Its card is written from `give` and `get`."""

    description: str = ""
    sprite: Annotated[str, name_in("prop")] = "shrine"
    """A picture in data/sprites/things."""
    weight: Hits = 1
    """How often it is drawn for a shrine that names no kind; with 0, never."""
    give: ShrineCost = ShrineCost()
    """What it costs."""
    get: ShrinePrize
    """What it pays."""

    @model_validator(mode="after")
    def _check_prize(self) -> Self:
        if not any(value for _, value in self.get):
            raise ValueError("gives nothing; `get` needs an item, gold, hearts or a blessing")
        return self
