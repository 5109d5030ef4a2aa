"""Floor gives way after it is stepped on, or to a rhythm, and always comes back.

It is marked first, like any blow. Whoever is on it then is hurt, and scrambles to the nearest free
floor. A tile stays if it bears a solid thing, or a body that has nowhere to go.
"""

from collections.abc import Container, Iterator, Sequence

from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.combat.resolution import SAFE_BEATS
from rhythm_dungeon.engine.definitions.terrain_areas import TerrainArea
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.reservation import put_enemy, put_hero
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy, Fighter
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.marks import marks
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style, Threat
from rhythm_dungeon.engine.world.world import World

_ACTIVE_TILES = 16
"""All floors keep time, but only those this near the hero give way to their rhythm."""
_SCRAMBLE_TILES = 16


def mark_falls(world: World) -> None:
    """Marks the floor that a walker has set crumbling, and that which its rhythm takes next."""
    area_at = world.level.changing_terrain.area_at
    if not area_at:
        return
    marked = {(t, each.due_beat) for each in _falls(world) for t in each.tiles}
    doomed = {tile for tile, _ in marked}
    due = list(_timed_falls(world, world.beat))
    for tile in _trodden_tiles(world):
        area = area_at.get(tile)
        beats = world.terrain.kinds[area.kind].crumble_beats if area else 0
        if area and beats and tile not in doomed:
            due.append((area, tile, world.beat + max(beats, world.profile.min_warning_beats)))
            if _can_give_way(world, area, tile):
                world.events.append(Event(Moment.FLOOR_CRACKS, area.id, tile, name=area.kind))
    falls: dict[tuple[int, str, int], list[Tile]] = {}
    for area, tile, beat in due:
        if (tile, beat) not in marked and _can_give_way(world, area, tile):
            falls.setdefault((area.id, area.kind, beat), []).append(tile)
    for (id_, kind, beat), tiles in falls.items():
        damage = world.terrain.kinds[kind].fall_damage
        blow = Blow(id_, kind, NEUTRAL, Style.FALL, tiles[0], damage, unblockable=True)
        world.threats.append(Threat(id_, tuple(tiles), beat, blow))


def coming_fall_marks(world: World) -> Iterator[Mark]:
    """Yields the marks that the floors' rhythms will add on the next beat."""
    if world.level.changing_terrain.areas and world.outcome is None:
        for area, tile, beat in _timed_falls(world, world.beat + 1):
            if _can_give_way(world, area, tile):
                yield Mark(tile, area.id, beat - world.beat, Style.FALL, True, 0)


def _falls(world: World) -> list[Threat]:
    return [threat for threat in world.threats if threat.blow.style is Style.FALL]


def _timed_falls(world: World, beat: int) -> Iterator[tuple[TerrainArea, Tile, int]]:
    """Yields each tile near the hero that is marked on `beat`, with the beat on which it goes."""
    changing, due_beat = world.level.changing_terrain, beat + world.profile.min_warning_beats
    goes: dict[int, bool] = {}
    for tile in changing.timed_tiles.near(world.hero.tile, _ACTIVE_TILES):
        area = changing.area_at[tile]
        if area.rhythm and area.id not in goes:
            goes[area.id] = area.rhythm.acts_on(due_beat - 1) and not area.rhythm.acts_on(due_beat)
        if goes[area.id] and due_beat > SAFE_BEATS:
            yield area, tile, due_beat


def _trodden_tiles(world: World) -> Iterator[Tile]:
    yield world.hero.tile
    for enemy in world.awake.values():
        if not world.definition(enemy).flies:
            yield from footprint(enemy.tile, enemy.size)


def _can_give_way(world: World, area: TerrainArea, tile: Tile) -> bool:
    """Tells whether a tile is still of its area's kind, and nothing solid holds it in place."""
    bears_thing = any(thing.blocks for thing in world.things_at.get(tile, ()))
    is_open = tile in world.terrain.open_tiles
    return is_open and not bears_thing and area.kind in world.terrain.kinds_at(tile)


def restore_floors(world: World) -> None:
    """Brings back the floor that is due. That comes first in a beat, so it can be stepped on."""
    due: dict[int, list[Tile]] = {}
    changing = world.level.changing_terrain
    for tile, _, return_beat in world.terrain_changes if changing.areas else ():
        if return_beat is not None and return_beat <= world.beat and tile in changing.area_at:
            due.setdefault(changing.area_at[tile].id, []).append(tile)
    for id_, tiles in due.items():
        kind = changing.areas[id_].kind
        change_terrain(world, tiles, remove=[world.terrain.kinds[kind].gives_way_to or ""])
        world.events.append(Event(Moment.FLOOR_BACK, id_, _nearest(world, tiles), name=kind))


def hurt_fallers(world: World) -> list[Threat]:
    """Hurts the walkers on the floor that goes on this beat, and returns that floor's threats."""
    if not world.level.changing_terrain.areas:
        return []
    falls = [threat for threat in _falls(world) if threat.due_beat == world.beat]
    for fall in falls:
        world.threats.remove(fall)
        for victim in victims_on(world, fall.tiles, fall.blow):
            # As with traps, an enemy that is minding its own business comes to no harm.
            if not isinstance(victim, Enemy) or (
                victim.awareness is Awareness.ALERT and not world.definition(victim).flies
            ):
                hit(world, victim, fall.blow)
    return falls


def drop_floors(world: World, falls: Sequence[Threat]) -> None:
    """Moves everybody off the floor that goes, once the beat's blows are over, and removes it."""
    areas = world.level.changing_terrain.areas
    going = {
        tile: areas[fall.owner]
        for fall in falls
        for tile in fall.tiles
        if fall.owner in areas and _can_give_way(world, areas[fall.owner], tile)
    }
    for tile in going:
        if (walker := _walker_on(world, tile)) and world.outcome is None:
            _scramble(world, walker, going)
    for area in {area.id: area for area in going.values()}.values():
        tiles = [t for t, own in going.items() if own is area and not _walker_on(world, t)]
        kind = world.terrain.kinds[area.kind]
        back = world.beat + kind.return_beats
        if area.rhythm:
            back = area.rhythm.next_beat(world.beat + 1)
        if tiles and kind.gives_way_to:
            change_terrain(world, tiles, add=[kind.gives_way_to], return_beat=back)
            nearest = _nearest(world, tiles)
            world.events.append(Event(Moment.FLOOR_GONE, area.id, nearest, name=area.kind))


def _walker_on(world: World, tile: Tile) -> Fighter | None:
    fighter = world.fighter_on(tile)
    return None if isinstance(fighter, Enemy) and world.definition(fighter).flies else fighter


def _scramble(world: World, walker: Fighter, going: Container[Tile]) -> None:
    """Moves a walker to the nearest free floor that stays, unmarked floor before any other.

    The way leads over no lasting pit, so nobody is left where they could not have walked.
    """
    start = walker.tile
    ways = world.unblocked(world.terrain.lasting_floor).around(start, _SCRAMBLE_TILES)
    marked = {mark.tile for mark in marks(world)}
    places = sorted(
        (place in marked, steps, place)
        for steps, ring in DistanceField(ways, [start]).rings()
        for place in ring
        if not any(tile in going for tile in footprint(place, walker.size))
    )
    for _, _, place in places:
        if isinstance(walker, Enemy):
            world.wake([walker])
            if not put_enemy(world, walker, place):
                continue
            world.stunned.append(walker)  # That ends its action, as any push does.
        elif place in world.holders or not put_hero(world, place):
            continue
        world.events.append(Event(Moment.FELL, walker.id, start))
        world.events.append(Event(Moment.PUSHED, walker.id, place))
        return


def _nearest(world: World, tiles: Sequence[Tile]) -> Tile:
    x, y = world.hero.tile
    return min(tiles, key=lambda tile: abs(tile[0] - x) + abs(tile[1] - y))
