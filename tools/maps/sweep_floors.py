"""Builds floors by the thousand, and judges each from its loaded level alone.

    python -m tools.maps.sweep_floors [--seeds N] [--pack DIR]

Each seed of each zone builds one of its floors, in turn, and every tenth builds its arena too.
The floors take turns at the zone's forks, and at having one or two stairs.
Exits with 1 if any has a fault, or if building and loading take over a third of the zone's beat.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from time import process_time

from rhythm_dungeon.content.floors.assembly import floor_map, room_cache_of
from rhythm_dungeon.content.floors.campaigns import FloorSpec, floor_specs
from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.furnishing import remaining_prisoners
from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import load_song
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from tools.maps.floor_reach import FloorReach

SAFE_BEATS = 4
MAX_STAIRS_STEPS = 16
_FASTEST_STEPS = 5
"""The hero covers at most this many tiles in three beats: a dodge, a step and a dodge."""
_MAX_BEAT_SHARE = 1 / 3
_ARENA_EVERY_SEEDS = 10
_WANTED = (
    *(Role.DOOR, Role.CHEST, Role.ITEM, Role.SHOP, Role.RACK, Role.WEAPON),
    *(Role.LEVER, Role.SHRINE, Role.REROLL),
)


def faults(loaded: LoadedLevel) -> list[str]:
    """Returns the faults that the quick checks find in a floor."""
    checks = (cut_off, stranded, barred, locked_in, run_past, far_stairs, unsafe)
    return [fault for check in checks for fault in check(loaded)]


def cut_off(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault for any floor, door, chest or item that the player cannot reach."""
    level, reach = loaded.level, FloorReach(loaded.level)
    if not reach.is_one_piece():
        yield "rock cuts some of its floor off"
    reached = reach.by_any_means()
    for thing in (thing for thing in level.things if thing.role in _WANTED):
        if not _touches(thing, reached):
            yield f"{thing.role} {thing.id} is out of reach"


def stranded(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault for each order of opening the locks that leaves the player stuck."""
    level, reach = loaded.level, FloorReach(loaded.level)
    locks = [thing for thing in level.things if thing.key]
    kinds = (
        (p, loaded.rules.enemies[definition_name(p.kind, p.variant)]) for p in level.placements
    )
    finds = [Thing(p.id, Role.ITEM, p.tile, item=k.drops) for p, k in kinds if k.drop_chance == 1]
    finds += [thing for thing in level.things if thing.role is Role.ITEM]
    pending = [frozenset[Thing]()]
    tried = set(pending)
    while pending:
        opened = pending.pop()
        shut = [lock for lock in locks if lock not in opened]
        reached = reach.by_any_means(lock.tile for lock in shut)
        keys = Counter(find.item for find in finds if find.tile in reached)
        keys.subtract(lock.key for lock in opened)
        further = {opened | {lock} for lock in shut if keys[lock.key] and _touches(lock, reached)}
        if not further and (shut or not reached.intersection(level.exits)):
            yield f"opening {sorted(lock.id for lock in opened)} leaves the player stuck"
        pending += further - tried
        tried |= further


def barred(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault for any stairs that need a puzzle, or that a block or other stairs can bar."""
    level, reach = loaded.level, FloorReach(loaded.level)
    for stairs in level.exits:
        if stairs not in reach.on_foot(shut=set(level.exits) - {stairs}):
            yield f"plain walking may not reach the stairs at {stairs}"


def locked_in(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault for each place beyond a gate, a pit or a teleporter that has no way back."""
    level, reach = loaded.level, FloorReach(loaded.level)
    beyond = reach.by_any_means().difference(reach.on_foot(), reach.obstacles)
    while beyond:
        tile = min(beyond)
        if level.start not in reach.by_any_means(start=tile):
            yield f"the player can be shut in at {tile}"
        beyond.difference_update(reach.on_foot(start=tile))


def far_stairs(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault if the last fight ends far from the stairs."""
    if (steps := steps_to_stairs(loaded)) > MAX_STAIRS_STEPS:
        yield f"its stairs are {steps} steps from the middle of the last fight"


def steps_to_stairs(loaded: LoadedLevel) -> int:
    """Returns the walk to the stairs from the middle of the nearest ambush, or 0 without one."""
    level = loaded.level
    steps = FloorReach(level).on_foot(start=level.exits[0])
    # A chest may stand in the very middle, so the walk starts from its side nearest the stairs.
    middles = (
        min(ground)
        for each in level.spawners.values()
        if (ground := [(steps_to(each.centre, 1, t), steps[t]) for t in each.arena if t in steps])
    )
    return min((walk for _, walk in middles), default=0)


def lacking(loaded: LoadedLevel, spec: FloorSpec, zone: ZoneDefinition) -> Iterator[str]:
    """Yields a fault for each thing that a zone promises every floor, and that this one lacks."""
    level, reach = loaded.level, FloorReach(loaded.level)
    if len(level.exits) != spec.stairs:
        yield f"it has {len(level.exits)} stairs and not {spec.stairs}"
    if spec.boss:
        return
    roles = {thing.role for thing in level.things}
    hidden = reach.by_any_means() - reach.by_any_means(shut=reach.cracks)
    prizes = (thing for thing in level.things if thing.role in _WANTED)
    if zone.secret_chance == 1 and not any(_touches(thing, hidden) for thing in prizes):
        yield "it has no secret with something in it"
    if zone.bargain_chance == 1 and Role.SHRINE not in roles:
        yield "it has no bargain"
    if zone.shop_floor in (spec.floor, "every") and Role.SHOP not in roles:
        yield "it has no shop"


def plain_shop(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault for a shop that lacks what the game's own have. A pack's shop need not."""
    things = loaded.level.things
    if wares := [thing for thing in things if thing.role is Role.SHOP]:
        if not any(thing.role is Role.REROLL for thing in things):
            yield "its shop has no reroll"
        if not any(ware.hearts for ware in wares):
            yield "its shop has no ware that costs hearts"


def run_past(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault if the stairs can be reached with no kill, and so past no barrier."""
    level, reach = loaded.level, FloorReach(loaded.level)
    barriers = [thing.tile for thing in level.things if thing.role is Role.BARRIER]
    locks = [thing.tile for thing in level.things if thing.key]
    reached = reach.by_any_means(barriers + locks, fights=False)
    keys = {
        thing.item for thing in level.things if thing.role is Role.ITEM and thing.tile in reached
    }
    shut = [thing.tile for thing in level.things if thing.key and thing.key not in keys]
    if reach.by_any_means(barriers + shut, fights=False).intersection(level.exits):
        yield "its stairs can be reached without a fight"


def unsafe(loaded: LoadedLevel) -> Iterator[str]:
    """Yields a fault if the start can be left in time to be hurt, or a rush draws a mark there."""
    level = loaded.level
    doors = [thing.tile for thing in level.things if thing.role is Role.DOOR]
    start_room = FloorReach(level).unaided(doors)
    stopped = {trap.id for trap in level.wiring.of("trap") if trap.reversed}
    dangers = [enemy.tile for enemy in level.placements]
    dangers += [trap.tile for trap in level.traps if trap.id not in stopped]
    if any(steps_to(level.start, 1, door) <= _FASTEST_STEPS for door in _beside(doors, start_room)):
        yield "a door can be opened in its first beats"
    if start_room.intersection(dangers) or any(
        set(s.arena) & start_room for s in level.spawners.values()
    ):
        yield "its start is not shut off from danger"
    for dodge, step in ((None, None), *zip(DODGES, STEPS, strict=True)):
        attempt = Attempt(loaded)
        frames = [attempt.frame, *(attempt.step(command) for command in (dodge, step, step))]
        if any(mark.tile in start_room for frame in frames for mark in frame.marks):
            yield f"its start is marked after {dodge}, {step}, {step}"


def hurt_by_some_moves(loaded: LoadedLevel) -> Iterator[str]:
    """Tries every command on each of the first beats, and yields a fault if any can hurt.

    Only a marked tile can hurt on the beat after.
    """
    level, rules = loaded.level, loaded.rules
    start_room = FloorReach(level).unaided(t.tile for t in level.things if t.role is Role.DOOR)
    states = {snapshot(Attempt(loaded).world)}
    for beat in range(1, SAFE_BEATS):
        earlier, states = states, set()
        for state in earlier:
            for command in (None, *Command):
                advance(world := restore(state, level, rules), command, ())
                frame = FrameBuilder(world).frame()
                if frame.player.tile not in start_room or any(
                    m.tile in start_room for m in frame.marks
                ):
                    yield f"{command} on beat {beat} can lead to harm"
                    return
                if beat + 1 < SAFE_BEATS:
                    states.add(snapshot(world))


def enemies_of(loaded: LoadedLevel) -> int:
    waves = (wave for spawner in loaded.level.spawners.values() for wave in spawner.waves)
    return len(loaded.level.placements) + sum(map(len, waves))


def _touches(thing: Thing, reached: set[Tile]) -> bool:
    return thing.tile in reached or (thing.blocks and any(_beside([thing.tile], reached)))


def _beside(tiles: Iterable[Tile], reached: set[Tile]) -> list[Tile]:
    return [tile for tile in tiles if reached.intersection(neighbours(tile))]


def _builds(library: Library, zone: str, seeds: int) -> Iterator[tuple[FloorSpec, int]]:
    specs = list(floor_specs(library, zone))
    floors = [spec for spec in specs if not spec.boss]
    forks = ["", *library.zones[zone].forked]
    for seed in range(seeds):
        chosen = [floors[seed % len(floors)]] if floors else []
        chosen += [spec for spec in specs if spec.boss and seed % _ARENA_EVERY_SEEDS == 0]
        for spec in chosen:
            fork = "" if spec.boss else forks[seed // len(floors) % len(forks)]
            yield replace(spec, stairs=1 + seed // _ARENA_EVERY_SEEDS % 2, fork=fork), seed


def _sweep(library: Library, zone: str, seeds: int, has_packs: bool) -> bool:
    waiting, found = remaining_prisoners(library.own_rules, frozenset()), 0
    seconds, enemies, walks = list[float](), list[int](), list[int]()
    for spec, seed in _builds(library, zone, seeds):
        began, unlocked = process_time(), frozenset(waiting[: seed % (len(waiting) + 1)])
        try:
            loaded = build_level(floor_map(library, spec, seed, unlocked), library, strictly=True)
            seconds.append(process_time() - began)
            enemies += [] if spec.boss else [enemies_of(loaded)]
            walks += [] if spec.boss else [steps_to_stairs(loaded)]
            wrong = [*faults(loaded), *lacking(loaded, spec, spec.settings(library.zones))]
            wrong += () if has_packs else plain_shop(loaded)
            wrong += hurt_by_some_moves(loaded) if seed == 0 else ()  # It takes seconds.
        except InputError as error:
            wrong = list(error.problems)
        for fault in wrong:
            print(f"{spec.title}, seed {seed}: {fault}")
        found += len(wrong)
    grid = load_song(library.packs.songs()[library.zones[zone].music]).grid
    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    share = slow * grid.bpm / 60
    print(
        f"{zone}: {len(seconds)} maps, {found} faults, {min(enemies, default=0)} to "
        f"{max(enemies, default=0)} enemies, stairs {min(walks, default=0)} to "
        f"{max(walks, default=0)} steps from the ambush; built and loaded in "
        f"{1000 * median(seconds):.0f} ms (median), "
        f"{1000 * slow:.0f} ms (99th percentile, {share:.0%} of a beat)",
        flush=True,
    )
    return not found and share <= _MAX_BEAT_SHARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--pack", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    library, began = Library(Packs.including(arguments.pack)), process_time()
    rooms = room_cache_of(library).rooms
    print(f"{len(rooms)} rooms, read once in {1000 * (process_time() - began):.0f} ms")
    seeds, has_packs = max(2, arguments.seeds), bool(arguments.pack)
    passes = [_sweep(library, zone, seeds, has_packs) for zone in library.zones]
    sys.exit(0 if all(passes) else 1)


if __name__ == "__main__":
    main()
