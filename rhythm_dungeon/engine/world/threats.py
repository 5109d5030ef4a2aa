"""Threats and shots are announced harm. Nothing else hurts the hero, and frames show them all."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rhythm_dungeon.engine.basics.tiles import Direction, Tile

NEUTRAL = "neutral"
"""Explosions and traps belong to this team."""


class Style(StrEnum):
    """A blow's style says how it is delivered."""

    MELEE = "melee"
    AREA = "area"
    SHOT = "shot"
    BLAST = "blast"
    TOUCH = "touch"
    TRAP = "trap"
    FALL = "fall"
    """This is the harm of floor that gives way."""
    EFFECT = "effect"
    """This is the harm of a status or a trigger, such as burning."""


@dataclass(frozen=True, slots=True)
class Blow:
    """A blow is what an attack, a shot or a trap does to whoever it hits."""

    by: int
    name: str
    """This names the attacker or the object that is blamed for the blow."""
    team: str
    style: Style
    source: Tile
    """The blow comes from this tile, which decides what a guard stops and where knockback goes."""
    damage: int = 0
    poise: int = 0
    guard_damage: int = 0
    knockback_tiles: int = 0
    unblockable: bool = False
    noise_tiles: int = 0
    ability: str | None = None
    """If this is set, the blow passes by each enemy that does not list it in `accepts`."""
    hero_damage: int | None = None
    """The blow deals no more than this to the hero, if it is set."""
    status: str | None = None
    status_beats: int | None = None
    slays: bool = False
    heavy: bool = False
    """Nobody evades a heavy strike."""
    hooks: tuple[str, str] | None = None
    """This holds the kind of attack that follows the blow, if one does, and its settings."""


@dataclass(frozen=True, slots=True)
class Threat:
    """A threat is a blow that will fall on marked tiles on a later beat."""

    owner: int
    tiles: tuple[Tile, ...]
    due_beat: int
    blow: Blow
    lobbed: str = ""
    """This names the throwable that is in the air, if the blow was lobbed."""


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot is a projectile, which carries a blow along its path by some tiles each beat."""

    id: int
    owner: int
    """The owner is the shooter until the shot leaves, and then the shot itself."""
    sprite: str
    tile: Tile
    path: tuple[Tile, ...]
    speed_tiles: int
    due_beat: int
    blow: Blow
    reflect_damage: int = 0
    """The shot deals this once a guard has sent it back. With 0, a guard just stops it."""
    blast_tiles: int = 0
    fuse_beats: int = 2
    weapon: str = ""
    """This weapon is left lying where the shot ends."""
    throwable: str = ""
    flown_tiles: int = 0
    steering: tuple[str, str] | None = None
    """A guided shot holds the kind of attack that steers it, and that attack's settings."""
    pierces: bool = False
    """A piercing shot flies on through those that it hits."""
    bursts_on_hit: bool = False
    """If this is set, the shot marks its blast round whoever it hits, as well as on a miss."""

    @property
    def stretch(self) -> tuple[Tile, ...]:
        """Returns the tiles that the shot crosses on its next beat."""
        return self.path[: self.speed_tiles]

    @property
    def second_stretch(self) -> tuple[Tile, ...]:
        """Returns the tiles that the shot crosses on the beat after its next."""
        return self.path[self.speed_tiles : 2 * self.speed_tiles]

    def after_stretch(self) -> "Shot | None":
        """Returns the shot as it is once it has crossed its stretch, or None if it ends there."""
        rest, flown = self.path[self.speed_tiles :], self.flown_tiles + self.speed_tiles
        return replace(self, tile=self.stretch[-1], path=rest, flown_tiles=flown) if rest else None


@dataclass(frozen=True, slots=True)
class Push:
    """A push is knockback that combat has recorded and movement has yet to carry out."""

    who: int
    direction: Direction
    tiles: int


@dataclass(frozen=True, slots=True)
class Noise:
    """A noise can be heard by enemies within its radius."""

    tile: Tile
    radius_tiles: int
