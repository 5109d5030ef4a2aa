"""Times a warm start to the title screen against an empty arcade window, in turns.

    python -m tools.benchmarks.startup [STARTS]

Each is timed from outside, from the start of its process until its picture is on a private display.
There is a saved run, for the title to offer. It must take under twice as long, in the median, both
on the clock and in CPU time. Other work on the machine stretches the first.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

from tools.harness.virtual_display import Display, virtual_display

_MAX_RATIO = 2
_STARTS = 9
_POLL_SECONDS = 0.01
_TIMEOUT_SECONDS = 60
_EMPTY_WINDOW = """
import pyglet
pyglet.options.audio = ("silent",)
import arcade

class Empty(arcade.Window):
    def on_draw(self):
        self.clear(arcade.color.GRAY)

Empty(1280, 720, antialiasing=False).run()
"""


class Program(NamedTuple):
    """A program is one of the two commands whose start is timed."""

    name: str
    arguments: tuple[str, ...]
    min_colours: int
    """It has appeared once it shows this many colours besides black.

    A line of text on a plain background is not yet the title screen.
    """


class StartTime(NamedTuple):
    """A start time is how long a program took to appear, in CPU time and on the clock."""

    cpu_seconds: float
    clock_seconds: float


_PROGRAMS = (
    Program("An empty window", ("-c", _EMPTY_WINDOW), 1),
    Program("The title screen", ("-m", "rhythm_dungeon"), 12),
)


def time_start(program: Program, display: Display, home: str) -> StartTime:
    """Starts a program, and returns the time until its picture is on the display."""
    while colours_on(display):  # The window before it is still closing.
        sleep(_POLL_SECONDS)
    environment = os.environ | display.variables | {"RHYTHM_DUNGEON_HOME": home}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A warm start needs cached bytecode.
    began = perf_counter()
    with subprocess.Popen([sys.executable, *program.arguments], env=environment) as process:
        try:
            while process.poll() is None and perf_counter() < began + _TIMEOUT_SECONDS:
                if colours_on(display) >= program.min_colours:
                    return StartTime(cpu_seconds_of(process.pid), perf_counter() - began)
                sleep(_POLL_SECONDS)
        finally:
            process.terminate()
    sys.exit(f"{program.name} did not appear")


def colours_on(display: Display) -> int:
    picture = display.screenshot().resize((160, 90), resample=0)
    return sum(colour != (0, 0, 0) for _, colour in picture.getcolors(160 * 90) or ())


def cpu_seconds_of(pid: int) -> float:
    """Returns the CPU time that all the threads of a process have used."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def save_a_run(path: Path) -> None:
    path.parent.mkdir()
    played = ("simulate", "--bot", "careful", "--beats", "500", "--record", str(path))
    subprocess.run(
        [sys.executable, "-m", "rhythm_dungeon", *played], check=True, capture_output=True
    )


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else _STARTS
    with virtual_display() as display, TemporaryDirectory() as home:
        save_a_run(Path(home, "saves", "run.json"))
        turns = [[time_start(each, display, home) for each in _PROGRAMS] for _ in range(1 + count)]
    warm = zip(*turns[1:], strict=True)
    empty, title = (StartTime(*map(median, zip(*starts, strict=True))) for starts in warm)
    for program, start in zip(_PROGRAMS, (empty, title), strict=True):
        print(f"{program.name}: {start.cpu_seconds:.2f} s of CPU, in {start.clock_seconds:.2f} s")
    ratio, on_the_clock = (ours / theirs for ours, theirs in zip(title, empty, strict=True))
    print(f"{ratio:.2f} times the CPU time, and {on_the_clock:.2f} times as long")
    sys.exit(
        0 if max(ratio, on_the_clock) < _MAX_RATIO else f"the target is under {_MAX_RATIO} times"
    )


if __name__ == "__main__":
    main()
