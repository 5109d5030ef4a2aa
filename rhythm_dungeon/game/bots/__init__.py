"""Bots and scripts play in place of a person. They know the rules, and what frames showed.

The bots in the data's `bots` section play within a person's limits. Those in `BOTS` have none.
The masher and the runner read no marks, so they show whether a level can be won without skill.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.songs import form_of
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import ahead
from rhythm_dungeon.engine.hero.commands import STEPS, Command, MoveGroup
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt, Autopilot, match_option
from rhythm_dungeon.game.bots.careful import Careful
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.bots.human import HumanBot
from rhythm_dungeon.game.bots.navigation import Heading, HeadingPurpose, Navigator
from rhythm_dungeon.game.bots.wounds import Intent
from rhythm_dungeon.game.conductor import TimedPilot, play_on_fake_clock
from rhythm_dungeon.game.soundtrack import level_grid
from rhythm_dungeon.rhythm.song import Song

Bot = Callable[[LoadedLevel], Autopilot]


_LETTERS: dict[str, Command | None] = {".": None} | {command.value: command for command in Command}


class _Walker:
    """Follows one heading after another, and reads no marks."""

    def __init__(self, loaded: LoadedLevel, fights: bool) -> None:
        self._navigator = Navigator(loaded, (MoveGroup.STEP, MoveGroup.ADVANCED), fights=fights)
        self._heading: Heading | None = None

    def aim(self, frame: Frame) -> str:
        """Says in words what the bot is trying to do, or what bars its way."""
        return self._navigator.aim(frame, self._heading)

    def _follow(self, heading: Heading | None, frame: Frame) -> Command | None:
        """Returns the press that takes the hero nearer to a heading's goal, if there is one."""
        self._heading, here = heading, frame.player.tile
        if heading and heading.advice:
            return heading.advice.move.command
        nearer = heading.field.downhill(here)[1] if heading and heading.field else []
        return next((c for c, direction in STEPS.items() if ahead(here, direction) in nearer), None)


class Masher(_Walker):
    """Walks to the exit, and hits whatever is in the way."""

    def __init__(self, loaded: LoadedLevel) -> None:
        super().__init__(loaded, fights=True)

    def __call__(self, frame: Frame) -> Command | None:
        navigator = self._navigator
        navigator.look(frame)
        if frame.player.struggles_left:
            return Command.UP
        if heading := navigator.toward_exit(frame):
            return self._follow(heading, frame)
        for command, direction in STEPS.items():
            if ahead(frame.player.tile, direction) in navigator.enemy_tracker.met:
                return command
        attack_tiles = [
            tile
            for body in navigator.enemy_tracker.known(frame)
            for tile in navigator.attack_tiles(body, 1, 1)
        ]
        heading = navigator.to_tiles(HeadingPurpose.HUNT, attack_tiles)
        return self._follow(
            navigator.steered(frame, heading or navigator.last_resort(frame)), frame
        )


class Runner(_Walker):
    """Only runs round enemies to the exit, and never strikes."""

    def __init__(self, loaded: LoadedLevel) -> None:
        super().__init__(loaded, fights=False)

    def __call__(self, frame: Frame) -> Command | None:
        navigator = self._navigator
        navigator.look(frame)
        if frame.player.struggles_left:
            return Command.UP
        met = navigator.enemy_tracker.met
        navigator.avoid(met)
        command = self._follow(navigator.toward_exit(frame), frame)
        way = command and command.direction
        return None if way and ahead(frame.player.tile, way) in met else command


BOTS: Mapping[str, Bot] = {"careful": Careful, "masher": Masher, "runner": Runner}


def bot_named(name: str) -> Bot:
    """Returns one of the bots that have no limits."""
    return BOTS[match_option("--bot", name, BOTS)]


@dataclass
class MissingBeats:
    """Drops a share of a pilot's commands, as a person would.

    The seed alone says which beats, so every setting of a sweep meets the same ones, and a higher
    share only adds to them.
    """

    pilot: Autopilot
    share: Decimal
    seed: int
    intent: Intent = field(default=Intent(None), init=False)
    """This is what the pilot meant to do on the latest beat."""

    def __call__(self, frame: Frame) -> Command | None:
        command = self.pilot(frame)  # It still sees the beats that it misses.
        self.intent = Intent(
            command, noticed=() if isinstance(self.pilot, Masher | Runner) else None
        )
        missed = Rng(self.seed, frame.beat + 1).chance(self.share, HERO, "miss")
        return None if missed else command

    def aim(self, frame: Frame) -> str:
        """Says in words what the pilot is trying to do, or what bars its way."""
        return self.pilot.aim(frame) if isinstance(self.pilot, Careful | _Walker) else ""


def match_bot(name: str, library: Library) -> str:
    """Returns the known spelling of a bot's name, or raises InputError."""
    return match_option("--bot", name, [*library.bots, *BOTS])


def new_bot(
    name: str, loaded: LoadedLevel, seed: int, miss: Decimal, sightings: Sightings
) -> HumanBot | MissingBeats:
    """Returns a bot for one level or floor. The floors of a run share their `sightings`."""
    name = match_bot(name, loaded.library)
    if len(exits := loaded.level.exits) > 1:  # A bot prefers the first, so the seed chooses it.
        first = Rng(seed, 0).below(len(exits), HERO, "exit")
        loaded = replace(loaded, level=replace(loaded.level, exits=exits[first:] + exits[:first]))
    if name in loaded.library.bots:
        return HumanBot(loaded, loaded.library.bots[name], seed, sightings, miss)
    return MissingBeats(BOTS[name](loaded), miss, seed)


def play_out(
    attempt: Attempt, pilot: Autopilot, last_beat: int, song: Song | None = None
) -> Iterator[Frame]:
    """Plays without a window, to `song` or else to the level's own. A timed pilot keeps time."""
    is_timed = isinstance(pilot, TimedPilot)
    if not (song or is_timed or attempt.loaded.level.sections):
        return attempt.play_out(pilot, last_beat)
    grid = song.grid if song else level_grid(attempt.loaded)
    if song or not attempt.frame.beat:
        attempt.start_to(form_of(grid))
    if is_timed:
        return play_on_fake_clock(attempt, pilot, last_beat, grid)
    return attempt.play_out(pilot, last_beat)


def parse_miss_share(text: str) -> Decimal:
    """Parses the share of beats to miss, written like `0.1`, `0,1` or `10%`."""
    if found := re.fullmatch(r"\s*(\d{1,9}|\d{0,9}[.,]\d{1,9})\s*(%?)\s*", text):
        share = Decimal(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if share <= 1:
            return share
    raise InputError(f'--miss: "{text}" should be a share from 0 to 1, such as 0.1 or 10%')


def script_letters() -> str:
    """Lists each move after its letters, for the help of `--moves`."""
    letters: dict[str, list[str]] = {}
    for command in Command:
        letters.setdefault(command.move.name.replace("_", " "), []).append(command)
    return ", ".join(f"{' '.join(each)} {name}" for name, each in letters.items())


class Script:
    """Plays a letter of `--moves` on each beat, from beat 1, and then stands still."""

    def __init__(self, moves: str, beats_gone: int = 0) -> None:
        letters = "".join(moves.replace(",", " ").split()).upper()
        for beat, letter in enumerate(letters, start=1):
            if letter not in _LETTERS:
                raise InputError(
                    f'--moves: "{letter}" (beat {beat}) is not a command; use {" ".join(_LETTERS)}'
                )
        self.commands = [_LETTERS[letter] for letter in letters[beats_gone:]]

    def __call__(self, frame: Frame) -> Command | None:
        return self.commands[frame.beat] if frame.beat < len(self.commands) else None
