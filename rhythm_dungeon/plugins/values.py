"""What the game and a plug-in hand to each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.world.events import Event
from rhythm_dungeon.plugins.fighters import Fighter


@dataclass(frozen=True)
class Step:
    """What an enemy's feet do on the next beat. `Step()` stands still."""

    to: Tile | None = None
    by: Literal["walk", "dash", "teleport"] = "walk"
    """A walk takes one step of the way, on the enemy's own beats. A dash needs a clear line."""


@dataclass(frozen=True)
class Aim:
    tiles: Iterable[Tile]
    """To mark, and then to hurt."""
    landings: Iterable[Tile] = ()
    """The attacker leaps, as the blow falls, to the first of these that it can have."""


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A blow as it arrives. Change its first four fields with `dataclasses.replace`."""

    damage: int
    poise: int
    knockback_tiles: int
    blocked: bool
    """Whether it is seen to be blocked, which makes a melee attacker recoil."""
    attacker: Fighter | None
    source: Tile
    style: str
    """`melee`, `area`, `shot`, `blast` or `touch`."""
    unblockable: bool


@dataclass(frozen=True, kw_only=True)
class Shot:
    """A projectile in flight."""

    id: int
    tile: Tile
    heading: Tile
    """Where it would end up if it flew straight on."""
    flown_tiles: int


@dataclass(frozen=True, kw_only=True)
class Cue:
    """An event, and one thing that the feedback data plays for it."""

    event: Event
    kind: str
    """Of the enemy that the event is about, or `hero`; otherwise empty."""
    settings: CueSettings
    """As they were resolved: `sound`, `shake_tiles`, `tag` and the rest."""
    strength: float
    """From 0 to 1. It falls with distance, and in the dark."""
