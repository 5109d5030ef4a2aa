import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.windowed import windowed
from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.local_files import missing_line
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.journey.sharing import missing_packs
from rhythm_dungeon.game.journey.verifying import first_divergence
from rhythm_dungeon.game.screening import Screening
from rhythm_dungeon.storage import runs

File = Annotated[
    Path | None, Argument(metavar="FILE", help="A replay or a save; by default, the latest replay.")
]
Verify = Annotated[
    bool,
    Option(
        "--verify",
        help="Without a window, play its inputs again under today's data, and name the beat at "
        "which they diverge. Exits with 1 if they do.",
    ),
]
RecordedData = Annotated[
    bool, Option("--recorded-data", help="Verify under the data that it was played with.")
]


def replay(
    file: File = None,
    verify: Verify = False,
    recorded_data: RecordedData = False,
    beats: options.Beats = None,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Play a recorded run back, with its music."""
    path = file or runs.latest_replay()
    if path is None:
        raise InputError(f"{shown(runs.replays_folder())}: holds no replay yet")
    recording = runs.read_run(path)
    if recorded_data and (packs or changes):
        raise InputError("--recorded-data leaves no room for --pack or --set")
    if verify or recorded_data:
        if beats is not None:
            raise InputError("--beats is for watching; a replay is verified whole")
        if not (packs or recorded_data) and (gone := missing_packs(recording)):
            advice = "; name it with --pack, or verify with --recorded-data"
            print(f"{shown(path)}: {missing_line('pack', gone)}{advice}", file=sys.stderr)
        with runs.blamed_on(path):
            library = recording.library_then(alone=recorded_data)
            if not recorded_data:
                today = recording.packs_now(tuple(packs or ()))
                library = Library(today, (*library.changes, *(changes or ())))
            _verify(recording, library, path)
        return
    if packs or changes:
        raise InputError("--pack and --set are for --verify; a replay is shown as it was recorded")
    with runs.blamed_on(path):
        screening = Screening(recording, beats)
    with windowed("Replay", screening.stage.packs, screening.stage.music) as usher:
        usher.watch(screening, path)


def _verify(recording: Recording, library: Library, path: Path) -> None:
    if divergence := first_divergence(recording, library):
        print(one_line(f"{shown(path)}: {divergence}"))
        raise Exit(1)
    beats = sum(len(leg.moves) for leg in recording.legs)
    print(f"{shown(path)}: all {beats:,} beats play as they were recorded")
