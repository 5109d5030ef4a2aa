"""A trial plays one set of conditions with one seed, and notes what came of it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.rules import NORMAL, definition_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.errors import InputError, Problems, suggestion
from rhythm_dungeon.game.attempt import Attempt, match_option
from rhythm_dungeon.game.bots import match_bot, new_bot, parse_miss_share, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.bots.wounds import WoundCause, WoundJudge
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import DESCENT, RunConfig
from rhythm_dungeon.game.soundtrack import Soundtrack, resolve_music

DEFAULT_MAX_BEATS = 1000
STALLED_BEATS = 2500
"""A whole run times out after this many beats on one floor."""


_MAX_SETTINGS = 100
_OPTIONS = ("bot", "difficulty", "hero", "miss", "music", "rung")
"""These options can be swept, as well as the settings in the data."""


class Ending(StrEnum):
    """A game is won, ends in death, or runs out of beats."""

    WON = "won"
    DEAD = "dead"
    TIMED_OUT = "timed out"


@dataclass(frozen=True)
class Conditions:
    """Holds all that decides a game but its seed, in a form that another process can be sent."""

    request: LevelRequest
    bot: str = "careful"
    miss: Decimal = Decimal(0)
    difficulty: str = NORMAL
    zone: str | None = None
    max_beats: int = DEFAULT_MAX_BEATS
    campaign: str = DESCENT
    first_floor: int = 1
    music: str | None = None
    """This song, or each song of this folder in turn, is played in place of each level's own."""
    first_stop: str = ""
    rung: int = 0


class Stall(NamedTuple):
    """Says where a game was when it ran out of beats, and what the bot was at."""

    level: str
    tile: Tile
    beat: int
    """The bot last came to a tile that was new to it on this beat of the level."""
    aim: str


@dataclass
class Playthrough:
    """Holds the results of one game that a bot played."""

    seed: int
    ending: Ending = Ending.TIMED_OUT
    beats: int = 0
    health_left: int = 0
    wounds: Counter[tuple[str, Tile]] = field(default_factory=Counter)
    """This is the health that the hero lost, by its source and its tile."""
    causes: Counter[WoundCause] = field(default_factory=Counter)
    """This is the same health, by why the bot did not avoid the blow."""
    actions: dict[str, dict[str, bool]] = field(default_factory=dict)
    """This says, for each kind that woke, whether each of its actions was ever chosen."""
    faults: set[str] = field(default_factory=set)
    """These are the failures of plug-ins and of a playlist's songs, which the game did without."""
    floor: tuple[int, str] | None = None
    """A whole run ended on the floor with this number and title."""
    course: bytes = b""
    """This is a digest of all that the hero did and suffered."""
    stall: Stall | None = None


@dataclass(frozen=True)
class SweepSetting:
    """Holds one combination of a sweep's values, and the conditions that it gives."""

    values: Mapping[str, str]
    """This maps each swept key to its value, both as they were typed."""
    conditions: Conditions


class _ActionUsage:
    """Notes which of their actions the enemies in a game ever chose."""

    def __init__(self, loaded: LoadedLevel) -> None:
        self._actions: dict[str, dict[str, ActionSettings]] = {}
        """The actions are listed by kind, with those that the map's objects add."""
        for name, definition in loaded.rules.enemies.items():
            self._actions.setdefault(name.partition("(")[0], {}).update(definition.actions)
        self._kinds = {placement.id: placement.kind for placement in loaded.level.placements}
        self._chosen: set[tuple[str, str | None]] = set()

    def add(self, frame: Frame) -> None:
        for body in frame.awake:
            self._kinds[body.id] = body.traits.kind
            self._chosen.add((body.traits.kind, body.action))
        for event in frame.events:
            if event.moment is Moment.MERGE:
                self._add_merge(event)

    def by_kind(self) -> dict[str, dict[str, bool]]:
        """Returns, for each kind that woke, whether each of its actions was chosen."""
        return {
            kind: {name: (kind, name) in self._chosen for name in self._actions.get(kind, ())}
            for kind, _ in self._chosen
        }

    def _add_merge(self, event: Event) -> None:
        """Notes a merge, which takes no time and so is in no frame. Its result may merge unseen."""
        kind = self._kinds.get(event.who, "")
        for name, action in self._actions.get(kind, {}).items():
            if action.type == "merge" and event.by is not None:
                self._chosen.add((kind, name))
                self._kinds.setdefault(event.by, action.offspring[0])


def add_choices(known: dict[str, dict[str, bool]], more: dict[str, dict[str, bool]]) -> None:
    """Merges `more` into `known`. An action counts as chosen if either says so."""
    for kind, actions in more.items():
        own = known.setdefault(kind, {})
        own |= {name: chosen or own.get(name, False) for name, chosen in actions.items()}


def _isolate_zone(loaded: LoadedLevel, name: str) -> LoadedLevel:
    """Returns a level cut down to one fight, so that it is measured without the walk to it.

    The hero starts on the zone, walled in at its doors with whatever is there, and has no exit.
    """
    level = loaded.level
    starts = {zone.name: zone.tile for zone in level.zones}
    found = match(name, starts)
    if found is None:
        raise InputError(f'--zone: "{name}" is unknown; {suggestion(name, starts)}')
    room = _room(level, starts[found])
    placements = tuple(placement for placement in level.placements if placement.tile in room)
    bodies = (
        (each.tile, loaded.rules.enemies[definition_name(each.kind, each.variant)].size)
        for each in placements
    )
    if any(starts[found] in footprint(tile, size) for tile, size in bodies):
        raise InputError(f"--zone {found}: an enemy stands where the hero would start; move one")
    spawners = {id_: each for id_, each in level.spawners.items() if each.centre in room}
    alone = replace(
        level,
        start=starts[found],
        exits=(),
        placements=placements,
        spawners=spawners,
        things=tuple(thing for thing in level.things if thing.spawner in (None, *spawners)),
        terrain=level.terrain.walled_in(room),
    )
    return replace(loaded, level=alone)


def _room(level: Level, start: Tile) -> Region:
    """Returns the room round a tile.

    For a tile in front of an arena's barrier, that is the arena.
    """
    near = (start, *neighbours(start))
    for thing in level.things:
        if thing.spawner is not None and thing.tile in near:
            return Region.of([start, thing.tile, *level.spawners[thing.spawner].arena])
    shut = Region.of(t.tile for t in level.things if t.role in (Role.DOOR, Role.BARRIER))
    rings = DistanceField(level.terrain.open_tiles - shut, [start]).rings()
    return Region.of(tile for _, ring in rings for tile in ring)


class Trial:
    """Loads one set of conditions, and plays it with any seed."""

    def __init__(self, conditions: Conditions) -> None:
        """Loads the conditions, and raises InputError if no game could be played with them."""
        self.conditions = conditions
        self._loaded = None if conditions.request.level is None else _load_level(conditions)
        self._library = self._loaded.library if self._loaded else conditions.request.library()
        match_bot(conditions.bot, self._library)
        self._soundtrack = None
        if conditions.music:
            self._soundtrack = Soundtrack(resolve_music(conditions.music, self._library.packs))
        self._config = RunConfig(
            difficulty=match_option(
                "--difficulty", conditions.difficulty, self._library.own_rules.difficulties
            ),
            campaign=match_option("--campaign", conditions.campaign, self._library.campaigns),
            first_floor=conditions.first_floor,
            first_stop=conditions.first_stop,
            hero=conditions.request.hero,
            rung=conditions.rung,
        )
        if conditions.rung and self._loaded:
            raise InputError("--rung: it is for a whole run; leave out the level")
        if self._loaded is None:
            Run(self._library, self._config, recorded=False)

    def play(self, seed: int) -> Playthrough:
        game, sightings = Playthrough(seed), Sightings()
        if self._loaded is not None:
            self._play_floor(
                Attempt(self._loaded, seed, difficulty=self._config.difficulty), game, sightings
            )
            return game
        run = Run(self._library, replace(self._config, seed=seed), recorded=False)
        while (
            self._play_floor(run.attempt, game, sightings, run.floors_gone) is Ending.WON
            and run.at_stairs
        ):
            run.descend()
        game.floor = run.floor, run.floor_spec.title
        return game

    def _play_floor(
        self, attempt: Attempt, game: Playthrough, sightings: Sightings, floors_gone: int = 0
    ) -> Ending:
        song = None
        if self._soundtrack:
            song = self._soundtrack.song(floors_gone)
            game.faults.update(self._soundtrack.warnings)
        level, course = attempt.loaded.level, blake2b(game.course, digest_size=8)
        bot, miss = self.conditions.bot, self.conditions.miss
        pilot = new_bot(bot, attempt.loaded, attempt.world.seed, miss, sightings)
        judge = WoundJudge(Predictor(level, attempt.loaded.rules))
        choices, uncleared = _ActionUsage(attempt.loaded), set(level.spawners)
        game.ending = Ending.TIMED_OUT
        beats_left = self.conditions.max_beats - game.beats
        last_beat = beats_left if self._loaded else min(beats_left, STALLED_BEATS)
        first_visits = {attempt.frame.player.tile: 0}
        for frame in play_out(attempt, pilot, last_beat, song):
            hero = frame.player
            first_visits.setdefault(hero.tile, frame.beat)
            course.update(repr((hero.tile, hero.health, attempt.commands[-1:])).encode())
            choices.add(frame)
            judge.add(frame, pilot.intent, attempt.commands[-1] if frame.beat else None)
            game.faults.update(frame.faults)
            for event in frame.events:
                if event.moment is Moment.HURT and event.who == HERO and event.tile:
                    game.wounds[event.name or "other", event.tile] += event.amount or 0
                    game.causes[judge.cause()] += event.amount or 0
                elif event.moment is Moment.CLEARED:
                    uncleared.discard(event.who)
            if frame.outcome is Outcome.DEAD:
                game.ending = Ending.DEAD
            elif frame.outcome or not (level.exits or uncleared or _has_enemies(frame)):
                game.ending = Ending.WON
                break
        game.beats, game.health_left = game.beats + attempt.frame.beat, attempt.frame.player.health
        game.course = course.digest()
        if game.ending is Ending.TIMED_OUT:
            last, since = attempt.frame, max(first_visits.values())
            game.stall = Stall(level.title, last.player.tile, since, pilot.aim(last))
        add_choices(game.actions, choices.by_kind())
        return game.ending


def _load_level(conditions: Conditions) -> LoadedLevel:
    whole = conditions.request.load()
    loaded = whole if conditions.zone is None else _isolate_zone(whole, conditions.zone)
    if not (loaded.level.exits or loaded.level.placements or loaded.level.spawners):
        place = f"--zone {conditions.zone}" if conditions.zone else display_path(loaded.tiled.path)
        raise InputError(f"{place}: has no exit and no enemies, so there is nothing to win")
    return loaded


def _has_enemies(frame: Frame) -> bool:
    return bool(frame.portals) or not all(body.is_friend for body in (*frame.awake, *frame.asleep))


def expand_sweeps(base: Conditions, sweeps: Sequence[str]) -> list[SweepSetting]:
    """Returns every combination of the `--sweep KEY=V1,V2` values, varying the last fastest.

    Each is loaded here, so that a bad value is refused before any game is played.
    """
    axes = _parse_axes(sweeps)
    count = math.prod(map(len, axes.values()))
    if count > _MAX_SETTINGS:
        raise InputError(f"--sweep: gives {count:,} settings; the limit is {_MAX_SETTINGS}")
    settings, problems = [], Problems()
    for combination in product(*axes.values()):
        values = dict(zip(axes, combination, strict=True))
        with problems.collect():
            settings.append(_build_setting(base, values))
    problems.raise_any()
    return settings


def _parse_axes(sweeps: Sequence[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, _, text = (part.strip() for part in sweep.partition("="))
        values = [value for value in dict.fromkeys(_split_values(text)) if value]
        if not key or not values:
            example = "enemies.slime.move_per_beats=1,2,3"
            raise InputError(f"--sweep {sweep}: should look like {example}")
        if match(key, axes):
            raise InputError(f"--sweep {sweep}: {key} is swept twice; give its values together")
        path, dot, name = key.rpartition(".")
        for replaced in replaced_by(name):
            if rival := match(path + dot + replaced, axes):
                raise InputError(f"--sweep {sweep}: it replaces {rival}; sweep one of the two")
        axes[key] = values
    return axes


def _split_values(text: str) -> Iterator[str]:
    """Splits text at the commas outside brackets, as a value may be a list."""
    depth = start = 0
    for found in re.finditer(r"[\[\]{},]", text):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "," and depth <= 0:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _build_setting(base: Conditions, values: Mapping[str, str]) -> SweepSetting:
    options = {name: value for key, value in values.items() if (name := match(key, _OPTIONS))}
    changes = [f"{key}={value}" for key, value in values.items() if not match(key, _OPTIONS)]
    try:
        conditions = replace(
            base,
            request=replace(
                base.request,
                changes=(*base.request.changes, *changes),
                hero=options.get("hero", base.request.hero),
            ),
            rung=_parse_rung(options["rung"]) if "rung" in options else base.rung,
            bot=options.get("bot", base.bot),
            music=options.get("music", base.music),
            difficulty=options.get("difficulty", base.difficulty),
            miss=parse_miss_share(options["miss"]) if "miss" in options else base.miss,
        )
        Trial(conditions)
    except InputError as error:
        places = {f"--set {change}:": f"--sweep {change}:" for change in changes}
        places |= {f"--{name}:": f"--sweep {name}:" for name in options}
        raise InputError(
            *(_rename_option(problem, places) for problem in error.problems)
        ) from error
    return SweepSetting(values, conditions)


def _parse_rung(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise InputError(f'--rung: "{text}" should be a whole number, such as 3')
    return int(text)


def _rename_option(problem: str, places: Mapping[str, str]) -> str:
    """Rewords a problem to name the option that the user typed, not the one that it stands for."""
    wrong = next((place for place in places if problem.startswith(place)), None)
    return places[wrong] + problem.removeprefix(wrong) if wrong else problem
