from typing import Annotated

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours, rim, steps_to
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.level import Placement
from rhythm_dungeon.engine.definitions.settings import name_in
from rhythm_dungeon.engine.movement.reservation import admit
from rhythm_dungeon.engine.movement.spawning import hatch
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World


class MergeSettings(ActionSettings):
    into: Annotated[str, name_in("kind")]
    """The kind that the two become."""

    @property
    def offspring(self) -> tuple[str, ...]:
        return (self.into,)


@ACTIONS.add_class("merge")
class Merge(Action[MergeSettings]):
    """Fuses with a neighbour of its own kind. It takes no time: the new enemy acts at once."""

    settings = MergeSettings

    def start(self, world: World, enemy: Enemy, settings: MergeSettings) -> bool:
        for tile in rim(enemy.tile, enemy.size):
            other = world.holders.get(tile)
            willing = other and other.kind == enemy.kind and other.awareness is enemy.awareness
            if other and willing and not other.busy and _fuse(world, enemy, other, settings.into):
                return True
        return False


def _fuse(world: World, first: Enemy, second: Enemy, kind: str) -> bool:
    """The whole takes after the first: its Tiled settings, its links and its chase."""
    placement = Placement(world.next_id, kind, first.spawn, first.variant, first.links)
    whole, parts = hatch(world, placement), (first, second)
    if not admit(world, whole, _places(world, parts, whole.size), instead=parts):
        return False
    world.next_id += 1
    wounds = sum(world.definition(part).health - part.health for part in parts)
    whole.health = max(1, whole.health - wounds)
    whole.awareness, whole.home, whole.facing = first.awareness, first.home, first.facing
    whole.steps, whole.route_index = first.steps, first.route_index
    world.events += [Event(Moment.MERGE, part.id, whole.tile, by=whole.id) for part in parts]
    return True


def _places(world: World, parts: tuple[Enemy, Enemy], size: int) -> list[Tile]:
    """Over a part, nearest the player first, but never taking a side that the player had free."""
    hero = world.hero.tile
    own = [tile for part in parts for tile in footprint(part.tile, part.size)]
    free_sides = [side for side in neighbours(hero) if side not in own]
    places = [(x - dx, y - dy) for x, y in own for dy in range(size) for dx in range(size)]

    def order(place: Tile) -> tuple[int, int]:
        return -sum(tile in own for tile in footprint(place, size)), steps_to(place, size, hero)

    fair = [p for p in places if not any(side in footprint(p, size) for side in free_sides)]
    return sorted(fair, key=order)
