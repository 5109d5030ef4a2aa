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

_MOST_RATIO = 2
_STARTS = 9
_LOOK_EVERY_SECONDS = 0.01
_PATIENCE_SECONDS = 60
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
    name: str
    arguments: tuple[str, ...]
    fewest_colours: int
    """Besides black, once it is there. A line of text on a plain ground is not yet the title."""


class Start(NamedTuple):
    cpu_seconds: float
    clock_seconds: float


_PROGRAMS = (
    Program("An empty window", ("-c", _EMPTY_WINDOW), 1),
    Program("The title screen", ("-m", "rhythm_dungeon"), 12),
)


def timed(program: Program, display: Display, home: str) -> Start:
    while colours_on(display):  # The window before it is still closing.
        sleep(_LOOK_EVERY_SECONDS)
    environment = os.environ | display.variables | {"RHYTHM_DUNGEON_HOME": home}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or no start would be warm.
    began = perf_counter()
    with subprocess.Popen([sys.executable, *program.arguments], env=environment) as process:
        try:
            while process.poll() is None and perf_counter() < began + _PATIENCE_SECONDS:
                if colours_on(display) >= program.fewest_colours:
                    return Start(cpu_seconds_of(process.pid), perf_counter() - began)
                sleep(_LOOK_EVERY_SECONDS)
        finally:
            process.terminate()
    sys.exit(f"{program.name} did not appear")


def colours_on(display: Display) -> int:
    picture = display.screenshot().resize((160, 90), resample=0)
    return sum(colour != (0, 0, 0) for _, colour in picture.getcolors(160 * 90) or ())


def cpu_seconds_of(pid: int) -> float:
    """Of all its threads."""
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
        turns = [[timed(each, display, home) for each in _PROGRAMS] for _ in range(1 + count)]
    warm = zip(*turns[1:], strict=True)
    empty, title = (Start(*map(median, zip(*starts, strict=True))) for starts in warm)
    for program, start in zip(_PROGRAMS, (empty, title), strict=True):
        print(f"{program.name}: {start.cpu_seconds:.2f} s of CPU, in {start.clock_seconds:.2f} s")
    ratio, on_the_clock = (ours / theirs for ours, theirs in zip(title, empty, strict=True))
    print(f"{ratio:.2f} times the CPU time, and {on_the_clock:.2f} times as long")
    sys.exit(
        0 if max(ratio, on_the_clock) < _MOST_RATIO else f"the target is under {_MOST_RATIO} times"
    )


if __name__ == "__main__":
    main()
