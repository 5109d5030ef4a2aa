"""Times a beat, and a drawn frame, in which terrain changes against one in which it does not.

    python -m tools.benchmarks.terrain [--no-window]

The window needs Linux and Xvfb. It exits with 1 if it misses a target.
"""

import argparse
import gc
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

import numpy as np

from rhythm_dungeon.content.levels.loader import LoadedLevel, build_level
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.attempt import Attempt
from tools.benchmarks import frames
from tools.benchmarks.beats import (
    GUARD,
    HUNTER,
    Measurement,
    floor_from_the_middle,
    quickest,
    rooms,
)
from tools.harness.ascii_map import AsciiMap, Values
from tools.harness.scripted_window import library, scripted_window

_SIDE = 512
_ENEMIES = 200
_WINDOW = (1280, 720)
_WINDOW_BEATS = 24
_FRAME_SECONDS = 0.16
"""Only the frames that run a beat count, so few others are drawn."""
_RHYTHM_FLOOR = (
    '<object id="999999" type="rhythm_floor" x="192" y="176" width="160" height="32">'
    '<properties><property name="rhythm" value="x."/></properties></object></objectgroup>'
)


def _level(class_name: str, settings: Values) -> LoadedLevel:
    """Returns a dark level with an object of a class to the hero's right, amid alert enemies."""
    rows = rooms(_SIDE)
    sketch, (x, y) = AsciiMap(rows), (_SIDE // 2 + 4, _SIDE // 2 + 4)
    sketch.place("player", (x, y), {})
    sketch.place(class_name, (x + 1, y), {})
    near = [t for t in floor_from_the_middle(rows)[:700] if abs(t[0] - x) + abs(t[1] - y) > 5]
    for tile in random.Random(0).sample(near, _ENEMIES):
        sketch.place("cultist", tile, settings)
    return build_level(sketch.tiled({"dark": True, "wake_tiles": 2000}), library())


def _beat_seconds(loaded: LoadedLevel, command: Command) -> float:
    """Returns the time of the second beat, for which the hero has raised the weapon."""
    attempt = Attempt(loaded, god=True)
    attempt.step(Command.HEAVY)
    started = thread_time()
    attempt.step(command)
    return thread_time() - started


def beat_costs() -> Iterator[Measurement]:
    for who, settings in (("hunters", HUNTER), ("guards with wide grounds", GUARD)):
        for class_name in ("door", "cracked_wall"):
            timed = partial(_beat_seconds, _level(class_name, settings))
            step, change = quickest(partial(timed, Command.LEFT), partial(timed, Command.RIGHT))
            print(
                f"{_ENEMIES} {who}: a step {step * 1000:.1f} ms; {class_name} {change * 1000:.1f}"
            )
            yield Measurement(f"Cost of a {class_name} among {who}", change / step, at_most=2.5)


def frame_cost() -> Measurement:
    """Returns the cost of the frames that run a beat, if a floor comes or goes on every one."""
    medians = []
    with TemporaryDirectory() as folder, scripted_window(_WINDOW) as game:
        draw_calls, plain = frames.DrawCalls(), frames.map_text(_SIDE)
        for name, text in (
            ("plain", plain),
            ("changing", plain.replace("</objectgroup>", _RHYTHM_FLOOR)),
        ):
            path = Path(folder, f"{name}.tmx")
            path.write_text(text, "utf-8")
            timings = frames.measure(game, draw_calls, path, _WINDOW_BEATS, _FRAME_SECONDS)
            medians.append(float(np.median(np.array(timings.own_ms)[timings.with_a_beat])))
    print(f"a frame with a beat: {medians[0]:.1f} ms; with a change too: {medians[1]:.1f}")
    return Measurement("Cost of a change in a frame", medians[1] / medians[0], at_most=1.5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--no-window", action="store_true")
    no_window = parser.parse_args().no_window
    gc.freeze()
    measurements = [*beat_costs(), *(() if no_window else [frame_cost()])]
    print(*measurements, sep="\n")
    return 0 if all(measurement.on_target for measurement in measurements) else 1


if __name__ == "__main__":
    raise SystemExit(main())
