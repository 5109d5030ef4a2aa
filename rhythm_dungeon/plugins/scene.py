from typing import TypeVar, cast

from rhythm_dungeon.engine.basics.patterns import disc
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.sight import FURTHEST_TILES, flight
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks
from rhythm_dungeon.plugins.fighters import Enemy, Fighter, Player, enemies_of, view_of

Note = TypeVar("Note", bool, int, str, tuple[int, ...])


class Scene:
    """The level as it stands, to read. Keep it, and its fighters, for one call only."""

    __slots__ = ("_world",)

    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def beat(self) -> int:
        return self._world.beat

    @property
    def player(self) -> Player:
        return Player(self._world, self._world.hero)

    @property
    def enemies(self) -> list[Enemy]:
        """Those that are awake, by id."""
        return enemies_of(self._world, list(self._world.awake.values()))

    def fighter(self, id_: int | None) -> Fighter | None:
        """Such as an event's `who` or `by`, if that is a fighter and still lives."""
        world = self._world
        body = world.hero if id_ == HERO else None if id_ is None else world.enemies.get(id_)
        return view_of(world, body) if body else None

    def fighter_on(self, tile: Tile) -> Fighter | None:
        world = self._world
        body = world.hero if tile == world.hero.tile else world.holders.get(tile)
        return view_of(world, body) if body else None

    def is_floor(self, tile: Tile) -> bool:
        """Whether it can be walked on, fighters aside."""
        return tile in self._world.floor()

    def things_on(self, tile: Tile) -> list[str]:
        """By their Tiled classes, such as `prop` or `barrel`."""
        return [thing.role for thing in self._world.things_at.get(tile, ())]

    def line(self, start: Tile, through: Tile, length_tiles: int = FURTHEST_TILES) -> list[Tile]:
        """From beside `start`, through the air, until a wall, a shut door or a prop."""
        air = self._world.floor(flies=True)
        return [tile for tile in flight(self._world, start, through, length_tiles) if tile in air]

    def disc(self, centre: Tile, radius_tiles: int) -> list[Tile]:
        """A tile and those round it, but for walls. A radius of 1 takes in the corners."""
        tiles = disc(centre, 1, checks.whole(radius_tiles, most=FURTHEST_TILES))
        return [tile for tile in tiles if tile in self._world.level.open_tiles]

    def roll(self, sides: int, purpose: str, who: Fighter | None = None) -> int:
        """From 0 up to `sides` - 1, and the same for the same seed, beat, purpose and fighter."""
        return self._world.dice.below(checks.whole(sides, 1), who.id if who else HERO, purpose)

    def recall(self, key: str, default: Note, who: Fighter | None = None) -> Note:
        """What any plug-in had `Director.remember`."""
        return cast(Note, self._world.notes.get(note_key(key, who), default))


def note_key(key: str, who: Fighter | None) -> str:
    return f"{who.id if who else ''}:{key}"
