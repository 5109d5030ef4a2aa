"""Measures what each relic is worth, and says which are always or never right to take.

python -m tools.benchmarks.relics [--seeds N] [--first-seed N] [--relic NAME]...

A scripted player clears three rooms of each zone's enemies, with the relic and without it. It has
one of three styles, and holds either nothing else or two more of the relic's family. A fight costs
the hearts lost, a heart for every 25 beats, and a heart for every 100 gold not gained. A relic's
worth is what it saves of that. It is right to take in a build if it is worth more than the middle
relic there, and wrong if it is worth less. Within one standard error it counts as either.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from statistics import fmean, median, stdev
from typing import NamedTuple

from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, footprint, neighbours
from rhythm_dungeon.engine.beat import advance, create_world
from rhythm_dungeon.engine.hero.abilities import dodge_is_ready, dodge_path
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.hero.strikes import ready_beat
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.marks import marks
from rhythm_dungeon.engine.world.teams import is_friend
from rhythm_dungeon.engine.world.world import World
from tools.harness.ascii_map import AsciiMap

_ROOMS, _ROOM_TILES, _ROOM_ENEMIES = 3, 7, 3
_MAX_BEATS = 160
_FULL_HEALTH, _FIRST_HEALTH = 60, 50
_BEATS_PER_HEART, _GOLD_PER_HEART = 25, 100
_CONTAINER_HEARTS = 0.3
"""A heart container is worth this many hearts in each fight."""
_MISSED_PERCENT, _UNSEEN_PERCENT = 3, 8
"""The player misses this share of the beats, and overlooks this share of the marks."""
_SONG = SongForm(
    loop_beats=128,
    sections=((0, Section.VERSE), (6, Section.CHORUS), (14, Section.BREAK), (18, Section.VERSE)),
)


class Style(StrEnum):
    """A style is the player's answer to a marked blow."""

    STEPS = "steps"
    PARRIES = "parries"
    LEAPS = "leaps"


class Worth(NamedTuple):
    """This is the mean of the hearts that a relic saves in a fight, and its standard error."""

    hearts: float
    error: float


@cache
def _library() -> Library:
    return Library(Packs(), [f"hero.health={_FULL_HEALTH}"])


@cache
def _level(zone_name: str, seed: int) -> LoadedLevel:
    """Returns a row of rooms with wide doorways. A free bomb stands for a floor's shopping."""
    library, draw, step = _library(), random.Random(f"{zone_name} {seed}"), _ROOM_TILES + 1
    zone = library.zones[zone_name]
    rows = [
        ("." * _ROOM_TILES + ("." if 2 <= y <= 4 else "#")) * (_ROOMS + 1)
        for y in range(_ROOM_TILES)
    ]
    sketch = AsciiMap(rows)
    sketch.place("player", (4, 3), {})
    sketch.place("shop", (4, 3), {"kind": "bomb", "price": 0})
    kinds = [kind for kind in zone.mix if library.kinds[kind].movement != "repelled"]
    for room in range(1, _ROOMS + 1):
        spots = draw.sample(list(product((1, 3, 5), (0, 2, 5))), _ROOM_ENEMIES)
        drawn = draw.choices(kinds, [float(zone.mix[kind]) for kind in kinds], k=_ROOM_ENEMIES)
        for kind, (x, y) in zip(drawn, spots, strict=True):
            sketch.place("enemy", (room * step + x, y), {"kind": kind, "idle": "static"})
    return build_level(sketch.tiled({"follows_song": True}), library)


def _command(world: World, style: Style, foes: set[Tile]) -> Command:
    """Answers a blow in the player's style, or else strikes, or else walks to the nearest foe."""
    here, luck = world.hero.tile, Rng(world.seed, world.beat)
    seen = [] if luck.below(100, 0, "unseen") < _UNSEEN_PERCENT else marks(world)
    due, marked = {m.tile: m for m in seen if m.in_beats == 1}, {mark.tile for mark in seen}
    field = DistanceField(world.floor(flies=True), foes)

    def distance(tile: Tile) -> int:
        return field.steps(tile) or _MAX_BEATS

    def is_safe(tile: Tile) -> bool:
        return tile in world.floor() and tile not in foes and tile not in due

    def is_clear(tile: Tile) -> bool:
        return is_safe(tile) and tile not in marked

    ends = {command: ahead(here, way) for command, way in STEPS.items()}
    steps = sorted((c for c in ends if is_safe(ends[c])), key=lambda c: distance(ends[c]))
    clear = [command for command in steps if ends[command] not in marked]
    ways_out = [c for c in steps if any(map(is_clear, neighbours(ends[c])))]
    if here in marked and here not in due and ways_out and not clear:
        return ways_out[0]  # It will take two steps to get out.
    if here in due:
        if style is Style.PARRIES and world.hero.guard_points and not due[here].unblockable:
            return Command.GUARD
        if style is Style.LEAPS and (leap := _leap(world, foes, is_safe)):
            return leap
        if steps:
            return (clear or steps)[0]
    if strikes := [command for command, tile in ends.items() if tile in foes]:
        return strikes[0] if ready_beat(world) <= world.beat + 1 else Command.WAIT
    return steps[0] if steps and steps[0] in clear else Command.WAIT


def _leap(world: World, foes: set[Tile], is_safe: Callable[[Tile], bool]) -> Command | None:
    """Returns a dodge that is ready, and goes over a foe or lands beside one."""
    with world.on_next_beat():
        ready = dodge_is_ready(world)
    tiles, air = world.rules.hero.dodge_tiles, world.floor(flies=True)
    for command, way in DODGES.items() if ready else ():
        path = dodge_path(world.hero.tile, way, tiles, air)
        if path and is_safe(path[-1]) and not foes.isdisjoint(neighbours(path[-1])):
            return command
    return None


@cache
def fight_cost(zone: str, seed: int, style: Style, items: tuple[str, ...]) -> float:
    """Plays one fight, and returns what it cost in hearts."""
    loaded, kit = _level(zone, seed), Kit(health=_FIRST_HEALTH, items=items, gold=100, streak=24)
    world = create_world(loaded.level, loaded.rules, seed, kit=kit, song_form=_SONG)
    advance(world, Command.PICK_UP)
    while world.beat < _MAX_BEATS and not world.outcome:
        foes = [enemy for enemy in world.enemies.values() if not is_friend(world, enemy)]
        if not world.enemies:
            break
        tiles = {tile for enemy in foes for tile in footprint(enemy.next, enemy.size)}
        command = _command(world, style, tiles) if tiles else Command.WAIT
        missed = world.rng.below(100, 0, "missed") < _MISSED_PERCENT
        advance(world, None if missed else command)
    hero = world.hero
    return (
        (_FIRST_HEALTH - hero.health)
        + (_FULL_HEALTH - world.full_health) * _CONTAINER_HEARTS
        + world.beat / _BEATS_PER_HEART
        - (hero.gold + sum(thing.gold for thing in world.things)) / _GOLD_PER_HEART
    )


def worth(relic: str, style: Style, with_kin: bool, seeds: Sequence[int]) -> Worth:
    items, saved = _library().own_rules.items, []
    family = [
        n for n, item in items.items() if item.is_relic and item.family == items[relic].family
    ]
    for zone, seed in product(_library().zones, seeds):
        order = random.Random(f"{zone} {seed}").sample(family, len(family))
        kin = tuple(name for name in order if name != relic)[:2] if with_kin else ()
        held = tuple(sorted((*kin, relic)))
        without = fight_cost(zone, seed, style, tuple(sorted(kin)))
        saved.append(without - fight_cost(zone, seed, style, held))
    return Worth(fmean(saved), stdev(saved) / len(saved) ** 0.5)


def verdict(worths: Sequence[Worth], middles: Sequence[float]) -> str:
    """Says whether a relic beats the middle one in every build or in none, and otherwise ""."""
    pairs = list(zip(worths, middles, strict=True))
    if all(each.hearts - each.error > middle for each, middle in pairs):
        return "always right"
    return "never right" if all(e.hearts + e.error < middle for e, middle in pairs) else ""


def main() -> int:
    relics = [name for name, item in _library().own_rules.items.items() if item.is_relic]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--relic", action="append", choices=relics, metavar="NAME")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    builds = list(product(Style, (False, True)))
    table = {
        relic: [worth(relic, style, with_kin, seeds) for style, with_kin in builds]
        for relic in arguments.relic or relics
    }
    middles = [
        median(each.hearts for each in column) for column in zip(*table.values(), strict=True)
    ]
    print(f"{'':16}", *(f"{style + '+' * kin:>9}" for style, kin in builds), "    error      mean")
    outliers = 0
    for relic, worths in sorted(table.items(), key=lambda row: -sum(e.hearts for e in row[1])):
        judged = "" if arguments.relic else verdict(worths, middles)
        outliers += bool(judged)
        error = fmean(each.error for each in worths)
        figures = (*(each.hearts for each in worths), error, fmean(each.hearts for each in worths))
        print(f"{relic:16}", *(f"{figure:9.2f}" for figure in figures), judged)
    print(f"{'the middle':16}", *(f"{middle:9.2f}" for middle in middles))
    print(f"A + is with two of the family. Always or never right: {outliers} of {len(table)}.")
    return 1 if outliers else 0


if __name__ == "__main__":
    raise SystemExit(main())
