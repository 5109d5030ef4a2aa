"""The commands share these options, and the functions that interpret them."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rhythm_dungeon.content.heroes import fixed_hero, stored_name
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Autopilot, match_option
from rhythm_dungeon.game.bots import (
    BOTS,
    Script,
    new_bot,
    parse_miss_share,
    script_letters,
)
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run_config import DESCENT, Mode, RunConfig, daily_seed

FIRST_LEVEL = "first_steps"
BOT_NAMES = ", ".join(["novice", "average", "expert", *BOTS])

LevelOrRun = Annotated[
    str | None,
    Argument(metavar="LEVEL", help="A Tiled map, or a name under maps/. Without it, a whole run."),
]
Daily = Annotated[bool, Option("--daily", help="Today's run, which is the same for everyone.")]
Campaign = Annotated[
    str | None, Option(metavar="NAME", help="A pack's own list of floors, for a whole run.")
]
Floor = Annotated[
    str | None,
    Option(metavar="N", help="Start a whole run on this floor, or at the stop of this name."),
]
Moves = Annotated[
    str | None,
    Option(metavar="TEXT", help=f"A letter a beat: {script_letters()}, . for nothing."),
]
BotName = Annotated[str | None, Option(metavar="NAME", help=f"Let a bot play: {BOT_NAMES}.")]
SongName = Annotated[
    str | None,
    Option(metavar="SONG", help="Any song, a name under music/, or a folder: a song a floor."),
]
Miss = Annotated[str, Option(metavar="SHARE", help="The beats that the bot misses: 0.1 or 10%.")]
BeatLimit = Annotated[int | None, Option(metavar="N", min=0, help="Stop after this many beats.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed and moves give the same game.")]
God = Annotated[bool, Option("--god", help="Keep the player's health full.")]
DifficultyName = Annotated[str, Option(metavar="NAME", help="easy, normal, hard or elite.")]
HeroName = Annotated[
    str | None, Option(metavar="NAME", help="Play as this hero. `library heroes` lists them.")
]
Rung = Annotated[
    int,
    Option(metavar="N", min=0, help="Add this many harder rules. `library ladder` lists them."),
]
AsJson = Annotated[bool, Option("--json", help="Print each beat's frame as a line of JSON.")]
PackFolders = Annotated[
    list[Path] | None,
    Option("--pack", metavar="DIR", help="A folder of maps, music and data. Later ones win."),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Such as enemies.slime.move_per_beats=3."),
]


def level_request(
    level: str | None,
    folders: list[Path] | None,
    changes: list[str] | None,
    hero: str | None = None,
) -> LevelRequest:
    return LevelRequest(level, tuple(folders or ()), tuple(changes or ()), hero or "")


def run_config(
    library: Library,
    level: str | None,
    seed: int,
    difficulty: str,
    god: bool,
    bot: str | None,
    daily: bool = False,
    campaign: str | None = None,
    floor: str | None = None,
    rung: int = 0,
) -> RunConfig:
    """Returns the configuration that the options ask for: a level, or a seeded or daily run."""
    given = {"--daily": daily, "--campaign": campaign, "--floor": floor is not None, "--rung": rung}
    if level is not None and (option := next(filter(given.get, given), None)):
        raise InputError(f"{option} is for a whole run; leave out the level")
    if daily and seed:
        raise InputError("--daily takes its seed from the date; leave out --seed")
    campaign = match_option("--campaign", campaign, library.campaigns) if campaign else DESCENT
    hero, fixed = stored_name(library.own_rules), fixed_hero(library, campaign)
    if level is None and hero and fixed not in ("", hero):
        raise InputError(f'--hero: the campaign "{campaign}" is played as "{fixed}"; leave it out')
    if rung > len(library.ladder):
        raise InputError(f"--rung: there is no rung {rung}; choose from 0 to {len(library.ladder)}")
    start = (floor or "").strip() or "1"
    is_number = re.fullmatch(r"[-+]?[0-9]{1,9}", start)
    return RunConfig(
        mode=Mode.LEVEL if level is not None else Mode.DAILY if daily else Mode.SEEDED,
        seed=daily_seed(date.today()) if daily else seed,
        difficulty=match_option("--difficulty", difficulty, library.own_rules.difficulties),
        campaign=campaign,
        hero=hero,
        rung=rung,
        god=god,
        bot=bot or "",
        first_floor=int(start) if is_number else 1,
        first_stop="" if is_number else start,
    )


def load_pilot(
    loaded: LoadedLevel,
    moves: str | None,
    bot: str | None,
    miss: str,
    seed: int,
    beats_gone: int = 0,
    sightings: Sightings | None = None,
) -> Autopilot | None:
    """Returns the bot or script that the options ask for, or None if a person is to play.

    The pilots of one run's floors share `sightings`, so a bot remembers the attacks it has seen.
    """
    if moves is not None and bot is not None:
        raise InputError("--moves and --bot both say what the player does; give one of them")
    if bot is not None:
        known = Sightings() if sightings is None else sightings
        return new_bot(bot, loaded, seed, parse_miss_share(miss), known)
    if parse_miss_share(miss):
        raise InputError("--miss is for a bot; give --bot too")
    return None if moves is None else Script(moves, beats_gone)


def shell_quote(text: str) -> str:
    """Quotes a command's argument if it needs it, in the one way that every shell reads."""
    return text if all(c.isalnum() or c in "./_-" for c in text) else f'"{text}"'
