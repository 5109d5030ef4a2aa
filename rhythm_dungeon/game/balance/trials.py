"""One set of conditions, and what comes of playing it with one seed."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from hashlib import blake2b

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.game.balance.choices import Choices
from rhythm_dungeon.game.balance.zones import zone_alone
from rhythm_dungeon.game.bots import bot_named
from rhythm_dungeon.game.bots.missing import MissingBeats
from rhythm_dungeon.game.run import Run

USUAL_BEATS = 1000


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


@dataclass
class Game:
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
    course: bytes = b""
    """A digest of all that the hero did and suffered."""


class Trial:
    def __init__(self, conditions: Conditions) -> None:
        """Raises InputError for whatever would stop a game from being played."""
        self.conditions = conditions
        stage = conditions.recipe.stage()
        self._stage = stage if conditions.zone is None else zone_alone(stage, conditions.zone)
        self._bot = bot_named(conditions.bot)
        self._difficulty = _difficulty(stage, conditions.difficulty)
        level = self._stage.level
        if not (level.exits or level.placements or level.spawners):
            place = f"--zone {conditions.zone}" if conditions.zone else shown(stage.tiled.path)
            raise InputError(f"{place}: has no exit and no enemies, so there is nothing to win")

    def play(self, seed: int) -> Game:
        level, game, course = self._stage.level, Game(seed), blake2b(digest_size=8)
        run = Run(self._stage, seed, difficulty=self._difficulty)
        pilot = MissingBeats(self._bot(level), self.conditions.miss, seed)
        choices, uncleared = Choices(self._stage), set(level.spawners)
        for frame in run.play_out(pilot, self.conditions.most_beats):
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
        game.beats, game.health_left = run.frame.beat, run.frame.player.health
        game.actions, game.course = choices.by_kind(), course.digest()
        return game


def _has_enemies(frame: Frame) -> bool:
    return bool(frame.awake or frame.asleep or frame.portals)


def _difficulty(stage: Stage, name: str) -> str:
    found = match(name, stage.rules.difficulties)
    if found is None:
        hint = suggestion(name, stage.rules.difficulties)
        raise InputError(f'--difficulty: "{name}" is unknown; {hint}')
    return found
