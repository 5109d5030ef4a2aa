"""Counts what happens in whole runs: the enemies' systems, the lulls, the gold and the builds.

The bot cannot die, so that every run is whole. A system counts only when it happens in the
player's sight, and not when an enemy that has it is merely placed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from statistics import mean

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.world.bodies import Awareness, Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Stance
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.game.attempt import Attempt, Autopilot
from rhythm_dungeon.game.bots import new_bot
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run import MAX_RUN_BEATS, Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.soundtrack import level_grid

SYSTEMS = (
    *(f"idle: {name}" for name in ("static", "roam", "waypoint", "boundary")),
    *(f"detection: {name}" for name in ("radial", "area", "sight")),
    *(f"movement: {name}" for name in ("static", "hunt", "wander", "repelled", "stand_ground")),
    *(f"steps: {name}" for name in ("orthogonal", "diagonal", "king", "knight")),
    *("a speed of its own", "merging", "giving up", "contact damage", "a fight between gangs"),
    *("a room wakes as one", "a sleeper in bed", "a shot from high ground"),
)
_ENEMY_STEPS = 6
_MARK_STEPS = 3
_STALL_BEATS = 1000
"""A bot that is still on one floor after this many beats has stalled."""
_EVENTS = {Moment.MERGE: "merging", Moment.GAVE_UP: "giving up"}


def is_lull(frame: Frame) -> bool:
    """Says whether no enemy is within six steps of the hero, and no mark within three."""
    hero = frame.player.tile
    foes = (body for body in frame.enemies if not body.is_friend)
    return not (
        any(steps_to(body.tile, body.size, hero) <= _ENEMY_STEPS for body in foes)
        or any(steps_to(mark.tile, 1, hero) <= _MARK_STEPS for mark in frame.marks)
    )


def _in_sight(frame: Frame, tile: Tile | None) -> bool:
    return frame.sight is None or (tile is not None and tile in frame.sight.visible)


def systems_in(frame: Frame, world: World) -> Iterator[str]:
    """Yields the systems that are at work in a frame. The world only supplies the settings."""
    seen = {body.id: body for body in frame.awake if _in_sight(frame, body.tile)}
    for body in seen.values():
        yield from _systems_of(body, frame, world)
    yield from _systems_in_events(frame, world, seen)
    if any(mark.style is Style.TOUCH and mark.tile == frame.player.tile for mark in frame.marks):
        yield "contact damage"  # It is about to fall on the hero, who may yet step off.


def _systems_in_events(frame: Frame, world: World, seen: dict[int, Body]) -> Iterator[str]:
    # An enemy that is hit, summoned or sent in a wave has detected nothing.
    roused = {e.who for e in frame.events if e.moment in (Moment.HURT, Moment.APPEAR)}
    woken = Counter[str]()
    for event in frame.events:
        who, by = seen.get(event.who), seen.get(event.by or 0)
        if event.moment in _EVENTS and (who or by):
            yield _EVENTS[event.moment]
        elif event.moment is Moment.ALERT and who and event.who not in roused:
            woken[who.traits.detection] += 1
        elif event.moment is Moment.HURT and by and not by.is_friend:
            if who and not who.is_friend and who.traits.team != by.traits.team:
                yield "a fight between gangs"
        elif event.moment is Moment.SHOOT and who and who.tile in world.terrain.raised:
            yield "a shot from high ground"
    yield from (f"detection: {name}" for name in woken)
    if woken["area"] > 1:
        yield "a room wakes as one"


def _systems_of(body: Body, frame: Frame, world: World) -> Iterator[str]:
    kind, hero = world.definition(world.enemies[body.id]), frame.player.tile
    walks = body.next != body.tile and body.gait is Gait.WALK
    if body.awareness is Awareness.IDLE and walks == (kind.idle != "static"):
        yield f"idle: {kind.idle}"
    if body.stance is Stance.DOZING and world.thing_on(body.tile, Role.BED):
        yield "a sleeper in bed"
    if body.hunts_player and walks:
        yield f"steps: {kind.steps}"
        if kind.timing.rests:
            yield "a speed of its own"
        goes_away = steps_to(body.next, body.size, hero) > steps_to(body.tile, body.size, hero)
        if goes_away or kind.movement not in ("wander", "repelled"):
            yield f"movement: {kind.movement}"
    if kind.movement == "static" and any(mark.by == body.id for mark in frame.marks):
        yield "movement: static"


@dataclass
class Contents:
    """Holds what was counted in one run."""

    systems: set[str] = field(default_factory=set)
    zones: dict[str, None] = field(default_factory=dict)
    relics_seen: set[str] = field(default_factory=set)
    build: set[str] = field(default_factory=set)
    """These are the relics, the skills and the weapon with which the run ended."""
    beats: int = 0
    lull_beats: int = 0
    longest_lull_beats: int = 0
    gold_found: int = 0
    gold_left: int = 0
    seconds: float = 0
    stall: str = ""
    """This says where the bot stalled, if it did."""


def play(library: Library, bot: str, seed: int) -> Contents:
    """Plays one run, and returns what it contained."""
    run, sightings = Run(library, RunConfig(seed=seed, god=True), recorded=False), Sightings()
    relics = {name for name, item in library.own_rules.items.items() if item.is_relic}
    found, lull_beats, beat_seconds = Contents(), 0, 0.0

    def new_pilot(attempt: Attempt, _: int) -> Autopilot:
        return new_bot(bot, attempt.loaded, seed, Decimal(0), sightings)

    for frame in run.play_out(new_pilot, MAX_RUN_BEATS):
        if frame.beat >= _STALL_BEATS:
            found.stall = f"seed {seed}, floor {run.floor}, tile {frame.player.tile}"
            break
        found.systems.update(systems_in(frame, run.attempt.world))
        if not frame.beat:
            found.zones[run.floor_spec.zone] = None
            beat_seconds = 60 / level_grid(run.attempt.loaded).bpm
            continue
        lull_beats = lull_beats + 1 if is_lull(frame) else 0
        found.beats += 1
        found.seconds += beat_seconds
        found.lull_beats += bool(lull_beats)
        found.longest_lull_beats = max(found.longest_lull_beats, lull_beats)
        found.gold_found += sum(e.amount or 0 for e in frame.events if e.moment is Moment.COIN)
        lying = (thing for thing in frame.things if thing.role is not Role.CHEST)
        found.relics_seen |= {
            t.item for t in lying if t.item in relics and _in_sight(frame, t.tile)
        }
    player = run.attempt.frame.player
    found.relics_seen |= relics.intersection(player.items)
    found.build = {*relics.intersection(player.items), *player.skills, player.weapon}
    found.gold_left = player.gold
    return found


def shared_share(first: set[str], second: set[str]) -> float:
    """Returns how much of a build, on average of the two, is also in the other."""
    return 2 * len(first & second) / (len(first) + len(second))


def report(runs: Sequence[Contents]) -> Iterator[str]:
    """Yields a table of the systems, with a column for each route, and then the other figures."""
    routes: dict[str, list[Contents]] = {}
    for run in runs:
        routes.setdefault(" > ".join(run.zones), []).append(run)
    for number, (route, own) in enumerate(routes.items(), 1):
        yield f"route {number}: {route}, {len(own)} runs"
    yield f"{'runs in which it occurs':26}  all" + "".join(f"{n + 1:5}" for n in range(len(routes)))
    for system in SYSTEMS:
        shares = (mean(system in run.systems for run in own) for own in (runs, *routes.values()))
        yield f"{system:26}" + "".join(f"{share:5.0%}" for share in shares)
    beats, lulls = sum(run.beats for run in runs), [run.longest_lull_beats for run in runs]
    yield f"beats in a lull: {sum(run.lull_beats for run in runs) / beats:.0%}"
    yield f"longest lull of a run: {mean(lulls):.0f} beats on average, {max(lulls)} at most"
    gold = sum(run.gold_found for run in runs)
    yield f"gold left: {sum(r.gold_left for r in runs) / max(gold, 1):.0%} of {gold // len(runs)}"
    if pairs := list(combinations((run.build for run in runs), 2)):
        yield f"build shared by two runs: {mean(shared_share(*pair) for pair in pairs):.0%}"
    yield f"relics seen in a run: {mean(len(run.relics_seen) for run in runs):.1f}"
    minutes = sorted(run.seconds / 60 for run in runs)
    span = f"{minutes[0]:.1f} to {minutes[-1]:.1f}"
    yield f"length: {mean(minutes):.1f} minutes ({span}), {beats // len(runs)} beats"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0, help="that of the first run")
    parser.add_argument("--bot", default="careful")
    parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs should be at least 1")
    library = Library(Packs.including(()), tuple(options.set))
    seeds = range(options.seed, options.seed + options.runs)
    runs = [play(library, options.bot, seed) for seed in seeds]
    for stall in filter(None, (run.stall for run in runs)):
        print(f"left out, as the bot stalled: {stall}")
    if whole := [run for run in runs if not run.stall]:
        print("\n".join(report(whole)))


if __name__ == "__main__":
    main()
