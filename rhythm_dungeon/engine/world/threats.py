"""Harm that has been announced. Nothing else hurts the hero, and frames show all of it."""

from dataclasses import dataclass

from rhythm_dungeon.engine.basics.tiles import Direction, Tile


@dataclass(frozen=True, slots=True)
class Blow:
    damage: int
    direction: Direction
    knockback_tiles: int = 0
    bind_presses: int = 0


@dataclass(frozen=True, slots=True)
class Threat:
    owner: int
    tiles: tuple[Tile, ...]
    due_beat: int
    blow: Blow


@dataclass(frozen=True, slots=True)
class Push:
    """Knockback that combat has recorded and movement has yet to carry out."""

    who: int
    direction: Direction
    tiles: int
