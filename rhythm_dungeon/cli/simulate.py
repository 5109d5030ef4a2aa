from rhythm_dungeon.cli import options
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.game.reports import Tally, json_line
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.script import Script

_DEFAULT_BEATS = 1000


def simulate(
    level: options.LevelName = options.FIRST_LEVEL,
    moves: options.Moves = None,
    bot: options.BotName = None,
    beats: options.Beats = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Play a level without a window or sound.

    It stops when the level ends or, without --beats, after 1000 beats or the last of --moves,
    whichever is later.
    """
    stage = options.load_stage(options.recipe_of(level, packs, changes))
    pilot = options.load_pilot(stage, moves, bot) or Script("")
    if beats is None:
        beats = max(_DEFAULT_BEATS, len(pilot.commands) if isinstance(pilot, Script) else 0)
    run, tally = Run(stage, seed, god, options.difficulty_named(stage, difficulty)), Tally()
    for frame in run.play_out(pilot, beats):
        tally.add(frame)
        if as_json:
            print(json_line(frame))
    if not as_json:
        print(tally.summary(stage.level.title, run.frame))
