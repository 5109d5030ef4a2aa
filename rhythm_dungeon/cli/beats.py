"""The `beats` command shows where the beats of songs fall, and can plot or save them."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from rhythm_dungeon.content.files import display_path, is_file, write_bytes
from rhythm_dungeon.content.packs import Packs, resolve_file
from rhythm_dungeon.errors import InputError, one_line
from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.song import UNSURE_BELOW, Song
from rhythm_dungeon.terminal import unguarded_stderr

_BEATS_SHOWN = 8

_SongNames = Annotated[
    list[str], Argument(metavar="SONG...", help="Audio files, or names under music/.")
]
_BeatsAsJson = Annotated[bool, Option("--json", help="Print every beat, a line of JSON a song.")]
_Track = Annotated[bool, Option("--track", help="Ignore any beat file, and ask the tracker.")]
_Write = Annotated[bool, Option("--write", help="Save the grid as the song's beat file.")]
_WaveformPath = Annotated[
    Path | None,
    Option(metavar="PNG", help="Draw the waveform and its beats. For several songs, a folder."),
]
_PreviewPath = Annotated[
    Path | None,
    Option(
        metavar="AUDIO",
        help="Write the song with clicks, as WAV, FLAC or OGG. For several songs, a folder.",
    ),
]


def beats(
    names: _SongNames,
    as_json: _BeatsAsJson = False,
    track: _Track = False,
    write: _Write = False,
    plot: _WaveformPath = None,
    preview: _PreviewPath = None,
) -> None:
    """Print where the beats, bars and sections of songs fall, in seconds of the decoded audio.

    A beat file beside a song wins over the tracker.
    """
    from rhythm_dungeon.content.songs import load_outline, load_song, save_beats, tracked_song
    from rhythm_dungeon.content.songs.loading import SUFFIXES, write_preview
    from rhythm_dungeon.picture.beat_plot import plot_beats

    plots = _output_paths("--plot", plot, names, (".png",))
    previews = _output_paths("--preview", preview, names, SUFFIXES)
    failed = False
    for name, plot_path, preview_path in zip(names, plots, previews, strict=True):
        try:
            with _progress_bar(name) as on_progress:
                song = (tracked_song if track else load_song)(_song_path(name), on_progress)
            print(_json_line(name, song) if as_json else _report(name, song), flush=True)
            if write:
                _print_written(save_beats(song.path, song.grid))
            if plot_path:
                with _progress_bar(name) as on_progress:
                    outline = load_outline(song.path, on_progress)
                headline = _headline(Path(name).name, song)  # A picture shows no folder.
                write_bytes(plot_path, plot_beats(outline, song.grid, headline))
                _print_written(plot_path)
            if preview_path:
                with _progress_bar(name) as on_progress:
                    write_preview(song, preview_path, on_progress)
                _print_written(preview_path)
        except InputError as error:
            print(*map(one_line, error.problems), sep="\n", file=sys.stderr)
            failed = True
    if failed:
        raise Exit(2)


def _song_path(name: str) -> Path:
    """Finds a song. A name with a suffix is a file, even if a built-in song has its stem."""
    path = Path(name)
    return (
        path
        if path.suffix or os.path.lexists(name)
        else resolve_file(name, Path(), Packs().songs(), "song")
    )


def _output_paths(
    option: str, target: Path | None, names: list[str], suffixes: tuple[str, ...]
) -> list[Path] | list[None]:
    """Returns the output file for each song: `target` itself, or a file inside that folder."""
    if target is None:
        return [None] * len(names)
    if os.path.isdir(target) or not target.suffix:  # noqa: PTH112 - never raises
        paths = [target / f"{Path(name).name}.beats{suffixes[0]}" for name in names]
    elif target.suffix.lower() not in suffixes:
        raise InputError(
            f"{option} {target}: should be a folder, or end in {' or '.join(suffixes)}"
        )
    else:
        paths = [target] * len(names)
    if len(set(paths)) < len(set(names)):
        raise InputError(
            f"{option} {target}: several songs would share a file; give a folder, and songs "
            "with different names"
        )
    songs = [Path(name) for name in names if is_file(Path(name))]
    if any(path.samefile(song) for path in filter(is_file, paths) for song in songs):
        raise InputError(f"{option} {target}: would replace the song itself; give another name")
    return paths


@contextmanager
def _progress_bar(name: str) -> Iterator[OnProgress | None]:
    """Shows a progress bar if stderr is a terminal, and yields the callback that moves it."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(file=unguarded_stderr(), emoji=False)
    with Progress(
        console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as bar:
        task = bar.add_task(escape(one_line(name)), total=1)
        yield lambda share: bar.update(task, completed=share)


def _json_line(name: str, song: Song) -> str:
    grid = song.grid

    def rounded(times: tuple[float, ...]) -> list[float]:
        return [round(seconds, 4) for seconds in times]

    return json.dumps(
        {
            "song": name,
            "bpm": round(grid.bpm, 3),
            "beats": rounded(grid.sounding_beats(song.duration_seconds)),
            "downbeats": rounded(grid.sounding_downbeats(song.duration_seconds)),
            "beats_per_bar": grid.bar_beats,
            "confidence": song.confidence,
            "sections": [
                {"start": round(grid.bar_lines[bar], 4), "kind": kind}
                for bar, kind in grid.sections
            ],
        }
    )


def _headline(name: str, song: Song) -> str:
    pace = "steady" if song.grid.is_steady else "on average"
    return f"{one_line(name)}: {round(song.grid.bpm, 2):g} BPM, {pace}"


def _report(name: str, song: Song) -> str:
    grid = song.grid
    times = grid.sounding_beats(song.duration_seconds)
    first = " ".join(f"{seconds:.3f}" for seconds in times[:_BEATS_SHOWN])
    rest = f" ... {times[-1]:.3f}" if len(times) > _BEATS_SHOWN else ""
    if song.beat_file:
        source = one_line(display_path(song.beat_file))
    else:
        advice = "; check it by ear, with --preview" if song.confidence < UNSURE_BELOW else ""
        source = f"the tracker, with confidence {song.confidence:.2f}{advice}"
    pickup = f", after a pickup of {len(grid.pickup)}" if grid.pickup else ""
    ends = [*(section.bar for section in grid.sections[1:]), grid.loop_bars]
    sections = "".join(
        f"\n  {kind:6} bars {bar} to {end - 1}, from {grid.bar_lines[bar]:.3f} s"
        for (bar, kind), end in zip(grid.sections, ends, strict=True)
    )
    return (
        f"{_headline(name, song)}\n"
        f"  from   {source}\n"
        f"  beats  {len(times)}, at {first}{rest} s\n"
        f"  bars   {grid.loop_bars} of {grid.bar_beats} beats, from {grid.times[0]:.3f} s{pickup}\n"
        f"  loop   {grid.loop_beats} beats, to {grid.loop_end_seconds:.3f} s "
        f"of {song.duration_seconds:.3f}{sections}"
    )


def _print_written(path: Path) -> None:
    print(f"wrote {one_line(display_path(path))}", file=sys.stderr)
