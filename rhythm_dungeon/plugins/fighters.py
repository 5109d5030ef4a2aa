"""The player and the enemies as a plug-in sees them: live, and read-only."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, steps_to, toward
from rhythm_dungeon.engine.brain.batch import Batch
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks


class Fighter:
    """Two views of the same fighter are equal."""

    __slots__ = ("_body", "_world")

    def __init__(self, world: World, body: bodies.Fighter) -> None:
        self._world = world
        self._body = body

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fighter) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    @property
    def id(self) -> int:
        return self._body.id

    @property
    def tile(self) -> Tile:
        """Its top-left one, if it is large."""
        return self._body.tile

    @property
    def size(self) -> int:
        return self._body.size

    @property
    def facing(self) -> Direction:
        return self._body.facing

    @property
    def team(self) -> str:
        return team_of(self._world, self._body)

    @property
    def health(self) -> int:
        return self._body.health

    @property
    def full_health(self) -> int:
        body = self._body
        return body.full_health if isinstance(body, bodies.Enemy) else self._world.full_health

    @property
    def weapon(self) -> str:
        return self._body.weapon

    def steps_to(self, tile: Tile) -> int:
        """From its edge, as if there were no walls: 1 is beside it."""
        return steps_to(self.tile, self.size, tile)

    def toward(self, tile: Tile) -> Direction:
        return toward(self.tile, self.size, tile)


class Player(Fighter):
    __slots__ = ()

    @property
    def still_beats(self) -> int:
        """Since its last step; 0 on the beat of one."""
        return self._world.beat - self._world.hero.stepped_beat

    @property
    def streak(self) -> int:
        """Beats in a row with a command and without a wound."""
        return self._world.hero.streak


class Enemy(Fighter):
    __slots__ = ()
    _body: bodies.Enemy

    @property
    def kind(self) -> str:
        return self._body.kind

    @property
    def state(self) -> str:
        """`idle`, `suspicious` or `alert`."""
        return self._body.awareness

    @property
    def action(self) -> str | None:
        return self._body.action

    @property
    def spawn(self) -> Tile:
        return self._body.spawn

    @property
    def settings(self) -> EnemyDefinition:
        """By the names that data gives them."""
        return self._world.definition(self._body)

    def fact(self, name: str) -> int:
        """Any flag or value that a consideration in data can ask for."""
        return int(Crowd(Batch(self._world, self.settings, [self._body])).facts(name)[0])


class Crowd:
    """The enemies that share their settings and decide on this beat."""

    __slots__ = ("_batch",)

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def __len__(self) -> int:
        return len(self._batch.enemies)

    def __iter__(self) -> Iterator[Enemy]:
        return iter(enemies_of(self._batch.world, self._batch.enemies))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """A row of (x, y) for each."""
        return self._batch.tiles.copy()

    def facts(self, name: str) -> NDArray[np.int64]:
        """A flag or a value for each."""
        known = FLAGS | VALUES
        return self._batch.fact(known.get(name) or known[checks.name(name, known)]).copy()


def view_of(world: World, body: bodies.Fighter) -> Fighter:
    return Enemy(world, body) if isinstance(body, bodies.Enemy) else Player(world, body)


def enemies_of(world: World, enemies: Sequence[bodies.Enemy]) -> list[Enemy]:
    return [Enemy(world, enemy) for enemy in enemies]
