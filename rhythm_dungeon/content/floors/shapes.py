"""A zone's shape says which rooms its floors are made of, and how those are joined."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Shape(StrEnum):
    """These are the shapes that a zone can choose from, and that a room can be drawn for."""

    HALLS = "halls"
    CAVES = "caves"
    MACHINERY = "machinery"
    SALONS = "salons"


@dataclass(frozen=True, kw_only=True)
class ShapeRules:
    """These rules join a shape's rooms into a floor."""

    wall_tiles: int = 1
    """The wall between two rooms of the loop is at least this thick."""
    arch_tiles: int = 0
    """Ordinary rooms open into each other by an arch up to this wide. With 0, they have doors."""
    centred: bool = False
    """If true, a room of the loop lines up with the middle of the one before it, where it can."""
    mirrored: bool = False
    """If true, one half of the floor mirrors the other, as nearly as its rooms allow."""
    eroded: bool = False
    """If true, the rock round the rooms is worn into ragged bays."""


SHAPE_RULES: Mapping[Shape, ShapeRules] = {
    Shape.HALLS: ShapeRules(arch_tiles=3, centred=True),
    Shape.CAVES: ShapeRules(wall_tiles=2, arch_tiles=2, eroded=True),
    Shape.MACHINERY: ShapeRules(),
    Shape.SALONS: ShapeRules(centred=True, mirrored=True),
}
