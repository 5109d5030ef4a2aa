import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.content.settings.origins import Setting
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError, printable
from rhythm_dungeon.game.explaining import beat_lines, setting_lines
from rhythm_dungeon.game.reports import Tally, explanation, json_line
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.script import Script

_DEFAULT_BEATS = 1000
_MOST_IDS_LISTED = 20

Explained = Annotated[
    int | None,
    Option(metavar="ID", help="Say why this enemy acts, and where its settings came from."),
]


def simulate(
    level: options.LevelName = options.FIRST_LEVEL,
    moves: options.Moves = None,
    bot: options.BotName = None,
    miss: options.Miss = "0",
    beats: options.Beats = None,
    seed: options.Seed = 0,
    difficulty: options.DifficultyName = NORMAL,
    god: options.God = False,
    explain: Explained = None,
    as_json: options.AsJson = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Play a level without a window or sound.

    It stops when the level ends or, without --beats, after 1000 beats or the last of --moves,
    whichever is later.
    """
    stage = options.load_stage(options.recipe_of(level, packs, changes))
    pilot = options.load_pilot(stage, moves, bot, miss, seed) or Script("")
    if beats is None:
        beats = max(_DEFAULT_BEATS, len(pilot.commands) if isinstance(pilot, Script) else 0)
    difficulty = options.difficulty_named(stage, difficulty)
    run, tally = Run(stage, seed, god, difficulty, explain=explain is not None), Tally()
    subject = None if explain is None else _Subject(run, explain)
    for frame in run.play_out(pilot, beats):
        tally.add(frame)
        for fault in frame.faults:
            print(f"{fault} (beat {frame.beat})", file=sys.stderr)
        if as_json:
            print(json_line(frame, **(subject.fields(frame) if subject else {})))
        elif subject:
            for line in subject.lines(frame):
                print(printable(line))
    if subject and not subject.seen:
        raise subject.missing()
    if not as_json:
        print(tally.summary(stage.level.title, run.frame))


class _Subject:
    """The enemy that is being explained. It may not be born until later."""

    def __init__(self, run: Run, id_: int) -> None:
        self._run = run
        self._id = id_
        self.seen = False
        if id_ < run.stage.level.first_free_id and id_ not in run.world.enemies:
            raise self.missing()

    def fields(self, frame: Frame) -> dict[str, object]:
        return {"explain": explanation(frame.minds.get(self._id), self._settings_once())}

    def lines(self, frame: Frame) -> Iterator[str]:
        if settings := self._settings_once():
            yield f"settings of enemy {self._id}"
            yield from setting_lines(settings)
        for body in frame.enemies:
            if body.id == self._id:
                yield from beat_lines(frame.beat, body, frame.minds.get(self._id))
        for event in frame.events:
            if event.who == self._id and event.moment in ("died", "merge"):
                end = "died" if event.moment == "died" else f"merged into enemy {event.by}"
                yield f"beat {frame.beat}: enemy {self._id} {end}"

    def missing(self) -> InputError:
        placed = [f"{each.id} ({each.kind})" for each in self._run.stage.level.placements]
        more = ", ..." if len(placed) > _MOST_IDS_LISTED else ""
        known = ", ".join(placed[:_MOST_IDS_LISTED]) or "none"
        return InputError(f"--explain: there is no enemy {self._id}; the map has {known}{more}")

    def _settings_once(self) -> dict[str, Setting]:
        if self.seen or self._id not in self._run.world.enemies:
            return {}
        self.seen = True
        return self._run.settings(self._id)
