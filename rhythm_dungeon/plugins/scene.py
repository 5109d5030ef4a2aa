"""A plug-in reads the level through a scene, and views of its fighters."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, disc, steps_to, toward
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, shot_path
from rhythm_dungeon.engine.world.state import Encounter
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks

NoteValue = TypeVar("NoteValue", bool, int, str, tuple[int, ...])


class Fighter:
    """This is a live, read-only view of the player or an enemy. Views of one fighter are equal."""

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
        """Returns the fighter's tile, which is the top-left one of a large body."""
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
        return self._world.full_health_of(self._body)

    @property
    def weapon(self) -> str:
        return self._body.weapon

    @property
    def statuses(self) -> tuple[str, ...]:
        """Returns the names of the fighter's statuses, oldest first."""
        return tuple(status.name for status in self._body.statuses)

    def steps_to(self, tile: Tile) -> int:
        """Returns the steps from the body's edge to a tile, ignoring walls. A neighbour is 1."""
        return steps_to(self.tile, self.size, tile)

    def toward(self, tile: Tile) -> Direction:
        return toward(self.tile, self.size, tile)


class Player(Fighter):
    """This is a plug-in's view of the player."""

    __slots__ = ()

    @property
    def still_beats(self) -> int:
        """Returns the beats since the player's last step, which is 0 on the beat of a step."""
        return self._world.beat - self._world.hero.stepped_beat

    @property
    def streak(self) -> int:
        """Returns the number of beats in a row with a command and without a wound."""
        return self._world.hero.streak


class Enemy(Fighter):
    """This is a plug-in's view of an enemy."""

    __slots__ = ()
    _body: bodies.Enemy

    @property
    def kind(self) -> str:
        return self._body.kind

    @property
    def state(self) -> str:
        """Returns `idle`, `suspicious` or `alert`."""
        return self._body.awareness

    @property
    def action(self) -> str | None:
        return self._body.action

    @property
    def spawn(self) -> Tile:
        return self._body.spawn

    @property
    def settings(self) -> EnemyDefinition:
        """Returns the enemy's settings, under the names that data gives them."""
        return self._world.definition(self._body)

    @property
    def target(self) -> Fighter:
        """Returns whom the enemy fights or watches for: the player, or an enemy of another team."""
        return view_of(self._world, self._world.target(self._body))

    @property
    def target_tile(self) -> Tile:
        """Returns the tile of the enemy's target or, of a large target, the nearest one."""
        return self._world.target_tile(self._body)

    def fact(self, name: str) -> int:
        """Returns any flag or value that a consideration in data can ask for."""
        return int(Crowd(Batch(self._world, self.settings, [self._body])).facts(name)[0])


class Crowd:
    """Holds the enemies that share their settings and decide on this beat."""

    __slots__ = ("_batch",)

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def __len__(self) -> int:
        return len(self._batch.enemies)

    def __iter__(self) -> Iterator[Enemy]:
        return iter(enemies_of(self._batch.world, self._batch.enemies))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """Returns a row of (x, y) for each enemy."""
        return self._batch.tiles.copy()

    def facts(self, name: str) -> NDArray[np.int64]:
        """Returns the named flag or value for each enemy."""
        known = FLAGS | VALUES
        return self._batch.fact(known.get(name) or known[checks.name(name, known)]).copy()


def view_of(world: World, body: bodies.Fighter) -> Fighter:
    return Enemy(world, body) if isinstance(body, bodies.Enemy) else Player(world, body)


def enemies_of(world: World, enemies: Sequence[bodies.Enemy]) -> list[Enemy]:
    return [Enemy(world, enemy) for enemy in enemies]


class EncounterView(NamedTuple):
    """This shows a spawner's fight as it stands now."""

    id: int
    """This is the id of its spawner, which its events have as their `who`."""
    name: str
    wave: int
    """The number of the wave in hand counts from 1, and is 0 while no fight is on."""
    is_over: bool
    """It has been cleared, and will not begin again by itself."""


class Scene:
    """This is a read-only view of the level. Keep it, and its fighters, for one call only."""

    __slots__ = ("_world",)

    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def beat(self) -> int:
        return self._world.beat

    @property
    def bar_beat(self) -> int:
        """Returns the beat's place in its bar, which is 0 on a downbeat."""
        return self._world.song.bar_beat(self.beat)

    @property
    def section(self) -> str:
        """Returns the song's section: `break`, `verse` or `chorus`."""
        return self._world.song.section(self.beat).value

    @property
    def player(self) -> Player:
        return Player(self._world, self._world.hero)

    @property
    def enemies(self) -> list[Enemy]:
        """Returns the enemies that are awake, in order of id."""
        return enemies_of(self._world, list(self._world.awake.values()))

    def fighter(self, id_: int | None) -> Fighter | None:
        """Returns the living fighter with an id, such as an event's `who` or `by`, or None."""
        world = self._world
        body = None if id_ is None else world.fighter(id_)
        return view_of(world, body) if body else None

    def fighter_on(self, tile: Tile) -> Fighter | None:
        world = self._world
        body = world.fighter_on(tile)
        return view_of(world, body) if body else None

    def is_floor(self, tile: Tile) -> bool:
        """Tells whether a tile can be walked on, ignoring fighters."""
        return tile in self._world.floor()

    def is_signalled(self, name: str) -> bool:
        """Tells whether an object of this name has a signal now, or is a source that is on."""
        signals, nodes = self._world.signals, self._world.level.wiring.named(str(name))
        return any(each.id in signals.signalled or signals.source(each.id).on for each in nodes)

    def things_on(self, tile: Tile) -> list[str]:
        """Returns the Tiled classes of the things on a tile, such as `prop` or `barrel`."""
        return [thing.role for thing in self._world.things_at.get(tile, ())]

    def line(self, start: Tile, through: Tile, length_tiles: int = MAX_LINE_TILES) -> list[Tile]:
        """Returns a line of tiles from beside `start`, up to a wall, a shut door or a prop."""
        air = self._world.unblocked(self._world.terrain.open_to_shots)
        return [
            tile for tile in shot_path(self._world, start, through, length_tiles) if tile in air
        ]

    def disc(self, centre: Tile, radius_tiles: int) -> list[Tile]:
        """Returns a tile and those round it, without walls. A radius of 1 takes in the corners."""
        tiles = disc(centre, 1, checks.whole(radius_tiles, maximum=MAX_LINE_TILES))
        return [tile for tile in tiles if tile in self._world.terrain.open_tiles]

    @property
    def encounters(self) -> list[EncounterView]:
        """Returns the fight of each spawner on the level."""
        states = self._world.encounters
        return [
            EncounterView(s.id, s.name, state.wave, state.armed_beat is None and not state.wave)
            for s in self._world.level.spawners.values()
            for state in [states.get(s.id) or Encounter()]
        ]

    def roll(self, sides: int, purpose: str, who: Fighter | None = None) -> int:
        """Returns 0 to `sides` - 1, always the same for one seed, beat, purpose and fighter."""
        return self._world.rng.below(checks.whole(sides, 1), who.id if who else HERO, purpose)

    def recall(self, key: str, default: NoteValue, who: Fighter | None = None) -> NoteValue:
        """Returns the value that any plug-in stored with `Director.remember`, or the default."""
        return cast(NoteValue, self._world.notes.get(note_key(key, who), default))


def note_key(key: str, who: Fighter | None) -> str:
    return f"{who.id if who else ''}:{key}"
