"""One set of conditions, and what comes of playing it with one seed."""

from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from hashlib import blake2b

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.balance.choices import Choices, add_choices
from rhythm_dungeon.game.balance.zones import zone_alone
from rhythm_dungeon.game.bots import bot_named
from rhythm_dungeon.game.bots.missing import MissingBeats
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.terms import DESCENT, Terms
from rhythm_dungeon.game.naming import named
from rhythm_dungeon.game.run import Run

USUAL_BEATS = 1000
STALLED_BEATS = 2500
"""On one floor of a whole run."""


class Ending(StrEnum):
    WON = "won"
    DEAD = "dead"
    TIMED_OUT = "timed out"


@dataclass(frozen=True)
class Conditions:
    """All that decides a game but its seed, in a form that another process can be sent."""

    recipe: Recipe
    bot: str = "careful"
    miss: Decimal = Decimal(0)
    difficulty: str = NORMAL
    zone: str | None = None
    most_beats: int = USUAL_BEATS
    campaign: str = DESCENT
    first_floor: int = 1


@dataclass
class Playthrough:
    seed: int
    ending: Ending = Ending.TIMED_OUT
    beats: int = 0
    health_left: int = 0
    wounds: Counter[tuple[str, Tile]] = field(default_factory=Counter)
    """Health lost, by what took it and where."""
    actions: dict[str, dict[str, bool]] = field(default_factory=dict)
    """For each kind that woke, whether each of its actions was ever chosen."""
    faults: set[str] = field(default_factory=set)
    """Of plug-ins, which the game went on without."""
    floor: tuple[int, str] | None = None
    """The number and the title of the one on which a whole run ended."""
    course: bytes = b""
    """A digest of all that the hero did and suffered."""


class Trial:
    def __init__(self, conditions: Conditions) -> None:
        """Raises InputError for whatever would stop a game from being played."""
        self.conditions = conditions
        self._stage = None if conditions.recipe.level is None else _stage(conditions)
        self._library = self._stage.library if self._stage else conditions.recipe.library()
        self._bot = bot_named(conditions.bot)
        self._terms = Terms(
            difficulty=named(
                "--difficulty", conditions.difficulty, self._library.own_rules.difficulties
            ),
            campaign=named("--campaign", conditions.campaign, self._library.campaigns),
            first_floor=conditions.first_floor,
        )
        if self._stage is None:
            Journey(self._library, self._terms, recorded=False)

    def play(self, seed: int) -> Playthrough:
        game = Playthrough(seed)
        if self._stage is not None:
            self._play_floor(Run(self._stage, seed, difficulty=self._terms.difficulty), game)
            return game
        journey = Journey(self._library, replace(self._terms, seed=seed), recorded=False)
        while self._play_floor(journey.run, game) is Ending.WON and journey.at_stairs:
            journey.descend()
        game.floor = journey.floor, journey.stop.title
        return game

    def _play_floor(self, run: Run, game: Playthrough) -> Ending:
        level, course = run.stage.level, blake2b(game.course, digest_size=8)
        pilot = MissingBeats(self._bot(run.stage), self.conditions.miss, run.world.seed)
        choices, uncleared = Choices(run.stage), set(level.spawners)
        game.ending = Ending.TIMED_OUT
        beats_left = self.conditions.most_beats - game.beats
        for frame in run.play_out(
            pilot, beats_left if self._stage else min(beats_left, STALLED_BEATS)
        ):
            hero = frame.player
            course.update(repr((hero.tile, hero.health, run.commands[-1:])).encode())
            choices.add(frame)
            game.faults.update(frame.faults)
            for event in frame.events:
                if event.moment is Moment.HURT and event.who == HERO and event.tile:
                    game.wounds[event.name or "other", event.tile] += event.amount or 0
                elif event.moment is Moment.CLEARED:
                    uncleared.discard(event.who)
            if frame.outcome is Outcome.DEAD:
                game.ending = Ending.DEAD
            elif frame.outcome or not (level.exits or uncleared or _has_enemies(frame)):
                game.ending = Ending.WON
                break
        game.beats, game.health_left = game.beats + run.frame.beat, run.frame.player.health
        game.course = course.digest()
        add_choices(game.actions, choices.by_kind())
        return game.ending


def _stage(conditions: Conditions) -> Stage:
    whole = conditions.recipe.stage()
    stage = whole if conditions.zone is None else zone_alone(whole, conditions.zone)
    if not (stage.level.exits or stage.level.placements or stage.level.spawners):
        place = f"--zone {conditions.zone}" if conditions.zone else shown(stage.tiled.path)
        raise InputError(f"{place}: has no exit and no enemies, so there is nothing to win")
    return stage


def _has_enemies(frame: Frame) -> bool:
    return bool(frame.awake or frame.asleep or frame.portals)
