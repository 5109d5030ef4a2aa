"""A drawn attack takes its tiles from a small picture, which is turned to face the target."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, AttackAim, AttackKind
from rhythm_dungeon.engine.basics.tiles import (
    OFFSETS,
    Direction,
    Tile,
    footprint,
    neighbours,
    offset_to,
    steps_to,
    toward,
)
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import exposed_ground, open_ground
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

_MAX_SIDE_TILES = 15
_BODY, _HIT, _SPARED, _BEATS = "@", "x", ".", "123456789"


@dataclass(frozen=True)
class Drawing:
    """A drawing holds the tiles of a picture, counted from the top left corner of its `@`s."""

    size: int
    """The square of `@`s has this many tiles a side."""
    by_beat: tuple[tuple[Tile, ...], ...]

    @classmethod
    def read(cls, text: str) -> Self:
        """Reads rows with a slash between them, or raises ValueError that says what is wrong."""
        rows = text.split("/")
        if max(len(rows), *map(len, rows)) > _MAX_SIDE_TILES:
            raise ValueError(f"is larger than the limit of {_MAX_SIDE_TILES} tiles a side")
        for number, row in enumerate(rows, 1):
            if wrong := next((c for c in row if c not in _BODY + _HIT + _SPARED + _BEATS), None):
                raise ValueError(
                    f'has "{wrong}" in row {number}; write @ for the attacker, x for a tile that '
                    "is hit, 2 to 9 for one that is hit on a later beat, and . for any other"
                )
            if len(row) != len(rows[0]):
                cause = f"has {len(rows[0])} tiles in row 1, but {len(row)} in row {number}"
                raise ValueError(f"{cause}; fill the rows out with dots")
        letters = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
        body = [tile for tile, letter in letters.items() if letter == _BODY]
        if not body:
            raise ValueError("has no @; put one where the attacker stands, facing up")
        (left, top), size = body[0], body[-1][1] - body[0][1] + 1
        if body != list(footprint(body[0], size)):
            raise ValueError("should have one @, or a square of them for a large attacker")
        beats = {
            (x - left, y - top): 1 if letter == _HIT else int(letter)
            for (x, y), letter in letters.items()
            if letter in _HIT + _BEATS
        }
        if not beats:
            raise ValueError("hits nothing; put an x on each tile that it hits")
        if min(beats.values()) > 1:
            raise ValueError("hits nothing on its first beat; begin with x or 1")
        order = range(1, max(beats.values()) + 1)
        return cls(size, tuple(tuple(t for t in beats if beats[t] == beat) for beat in order))

    @property
    def reach_tiles(self) -> int:
        return max(steps_to((0, 0), self.size, tile) for tiles in self.by_beat for tile in tiles)

    def placed(self, corner: Tile, size: int, facing: Direction) -> list[list[Tile]]:
        """Returns each beat's tiles round a body. The rows and columns of the `@` fit its size."""
        (dx, dy), last = OFFSETS[facing], size - 1
        # The picture's top left corner goes to the body's front left one.
        left = corner[0] + (last if facing in (Direction.RIGHT, Direction.DOWN) else 0)
        top = corner[1] + (last if facing in (Direction.DOWN, Direction.LEFT) else 0)
        return [
            [
                (left - dy * right - dx * back, top + dx * right - dy * back)
                for x, y in tiles
                for right in self._stretched(x, size)
                for back in self._stretched(y, size)
            ]
            for tiles in self.by_beat
        ]

    def _stretched(self, place: int, size: int) -> list[int]:
        if 0 <= place < self.size:
            return [each for each in range(size) if each * self.size // size == place]
        return [place if place < 0 else place - self.size + size]


def _read_picture(given: Any) -> str:
    """Returns a picture as one line with slashes between its rows, however it was typed."""
    if isinstance(given, list) and all(isinstance(row, str) for row in given):
        given = "\n".join(given)
    if not isinstance(given, str):
        raise ValueError("should be rows of letters under `tiles: |`, as in xxx and then .@.")
    rows = re.split(r"[\n/]", given.strip().lower().replace("\N{HORIZONTAL ELLIPSIS}", "..."))
    if len(rows) == 1 and all(len(word) > 1 for word in rows[0].split()):
        rows = rows[0].split()  # YAML joins the lines of a text that has no `|` with spaces.
    text = "/".join("".join(row.split()) for row in rows if row.strip())
    Drawing.read(text)
    return text


Picture = Annotated[str, BeforeValidator(_read_picture)]


class DrawnSettings(AttackDefinition):
    unused_settings: ClassVar[tuple[str, ...]] = ("lead", "lead_tiles")

    tiles: Picture
    """`@` is the attacker, facing up; `x` is hit; `2` to `9` are hit on later beats; `.` is not.

    Unless `range_tiles` is given, the attack reaches as far as its picture does.
    """
    on_target: bool = False
    """Whether the `@` is the player's tile instead, which is then hit on the first beat."""

    @model_validator(mode="after")
    def _settle_range(self) -> Self:
        if self.on_target and self.drawing.size > 1:
            raise ValueError("is on_target, so its tiles should have just one @")
        if "range_tiles" not in self.model_fields_set:
            vars(self)["range_tiles"] = self.drawing.reach_tiles
        return self

    @cached_property
    def drawing(self) -> Drawing:
        drawn = Drawing.read(self.tiles)
        first, *later = drawn.by_beat
        return Drawing(drawn.size, (((0, 0), *first), *later)) if self.on_target else drawn

    @cached_property
    def _escape_steps(self) -> int:
        """Returns the most steps that it takes to leave the tiles of the first beat."""
        inside = set(self.drawing.by_beat[0])
        closed = set() if self.on_target else set(footprint((0, 0), self.drawing.size))
        steps = 0
        while inside:
            blocked = inside | closed
            inside = {tile for tile in inside if blocked.issuperset(neighbours(tile))}
            steps += 1
        return steps

    @property
    def min_windup_beats(self) -> int:
        return self._escape_steps

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        size, tiles = self.drawing.size, (t for each in self.drawing.by_beat for t in each)
        ahead = (steps_to((0, 0), size, tile) for tile in tiles if tile[1] < 0)
        if not (
            self.on_target or any(self.min_range_tiles <= n <= self.range_tiles for n in ahead)
        ):
            yield "can never connect: it hits no tile in its range above the @, which faces up"


@ATTACK_KINDS.add_class("drawn")
class DrawnAttack(AttackKind[DrawnSettings]):
    """Hits the tiles of a picture, turned toward the player. It starts if that covers them."""

    settings = DrawnSettings
    must_leave_escape = True

    def style_of(self, attack: DrawnSettings) -> Style:
        return Style.AREA if attack.on_target else Style.MELEE

    def covers(self, aim: AttackAim, target: Tile) -> bool:
        return any(target in tiles for tiles in aim.by_beat(1))

    def aim(self, world: World, enemy: Enemy, attack: DrawnSettings) -> AttackAim | None:
        target, own = world.target_tile(enemy), footprint(enemy.tile, enemy.size)
        centre = (target, 1) if attack.on_target else (enemy.tile, enemy.size)
        ground = (
            partial(open_ground, world)
            if attack.on_target
            else partial(exposed_ground, world, enemy.tile, enemy.size)
        )
        aims = []
        for facing in _facings(enemy, target):
            first, *later = (
                ground(tile for tile in tiles if tile not in own)
                for tiles in attack.drawing.placed(*centre, facing)
            )
            aims.append(AttackAim(first, later=tuple(later)))
        return next((aim for aim in aims if self.covers(aim, target)), aims[0])


def _facings(enemy: Enemy, target: Tile) -> list[Direction]:
    """Returns the way to the target, and then the other way that also leads toward it, if any."""
    best, (x, y) = toward(enemy.tile, enemy.size, target), offset_to(enemy.tile, enemy.size, target)
    others = (way for way, (dx, dy) in OFFSETS.items() if dx * x + dy * y > 0 and way is not best)
    return [best, *others]
