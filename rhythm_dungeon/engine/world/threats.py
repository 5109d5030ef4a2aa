"""Harm that has been announced. Nothing else hurts the hero, and frames show all of it."""

from dataclasses import dataclass
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.engine.definitions.hero import Ability

NEUTRAL = "neutral"
"""The team of explosions and traps."""


class Style(StrEnum):
    MELEE = "melee"
    AREA = "area"
    SHOT = "shot"
    BLAST = "blast"
    TOUCH = "touch"
    TRAP = "trap"


@dataclass(frozen=True, slots=True)
class Blow:
    by: int
    name: str
    """Whom or what to blame."""
    team: str
    style: Style
    source: Tile
    """Where it comes from, which decides what a guard stops and where knockback goes."""
    damage: int = 0
    poise: int = 0
    guard_damage: int = 0
    knockback_tiles: int = 0
    bind_presses: int = 0
    unblockable: bool = False
    noise_tiles: int = 0
    ability: Ability | None = None
    hero_damage: int | None = None
    """What it deals to the hero, if that differs."""


@dataclass(frozen=True, slots=True)
class Threat:
    owner: int
    tiles: tuple[Tile, ...]
    due_beat: int
    blow: Blow
    lobbed: str = ""
    """The throwable that is in the air."""


@dataclass(frozen=True, slots=True)
class Shot:
    id: int
    owner: int
    """Its shooter until it leaves, and then itself."""
    sprite: str
    tile: Tile
    path: tuple[Tile, ...]
    speed_tiles: int
    due_beat: int
    blow: Blow
    reflect_damage: int = 0
    """What it deals once a guard has sent it back; with 0 a guard just stops it."""
    blast_tiles: int = 0
    fuse_beats: int = 2
    weapon: str = ""
    """What is left lying where it ends."""
    throwable: str = ""
    flown_tiles: int = 0
    steering: tuple[str, str] | None = None
    """The kind of attack that steers it, and that attack's settings."""

    @property
    def stretch(self) -> tuple[Tile, ...]:
        """The tiles that it crosses on its next flight."""
        return self.path[: self.speed_tiles]


@dataclass(frozen=True, slots=True)
class Push:
    """Knockback that combat has recorded and movement has yet to carry out."""

    who: int
    direction: Direction
    tiles: int


@dataclass(frozen=True, slots=True)
class Noise:
    tile: Tile
    radius_tiles: int
