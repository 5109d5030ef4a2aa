"""Times every frame of a fight with 60 awake enemies, on a small map and on a vast one.

    python -m tools.benchmarks.frames [--beats N]

It needs Linux and Xvfb, and exits with 1 if it misses a target. docs/performance.md has the method.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count, cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, thread_time
from xml.etree import ElementTree

import numpy as np

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import finish_loading
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.ui.display import FRAME_SECONDS
from tools.harness.scripted_window import BOT, ScriptedWindow, library, scripted_window

_WINDOW = (1280, 720)
_SIDES = (64, 512)
_HALL = (34, 22)
_ENEMIES = 60
_DISABLED_ACTIONS = ("merge", "summon_swarm")
"""These actions are turned off, because they would change the number of enemies."""
_MAX_P99_MS = 8
_MAX_GROWTH = 1.2
_TILESET = BUILT_IN / "maps/tiles/crypt.tsx"


@dataclass
class Timings:
    """These lists hold one measurement for each drawn frame."""

    own_ms: list[float] = field(default_factory=list)
    raster_ms: list[float] = field(default_factory=list)
    with_a_beat: list[bool] = field(default_factory=list)
    awake: list[int] = field(default_factory=list)

    @property
    def p99_ms(self) -> float:
        return float(np.percentile(self.own_ms, 99))


class DrawCalls:
    """Times OpenGL's draw calls, in which software OpenGL rasterises on the game's thread."""

    def __init__(self) -> None:
        from pyglet import gl

        self.seconds = 0.0
        for name in ("glClear", "glDrawArraysInstanced"):
            setattr(gl, name, partial(self._timed, getattr(gl, name)))

    def _timed(self, call: Callable[..., None], *arguments: object) -> None:
        began = thread_time()
        call(*arguments)
        self.seconds += thread_time() - began


def map_text(side: int) -> str:
    """Returns a map with a torch-lit hall in a corner.

    The rest is cells, each with a sleeping enemy, a chest and coins.
    """
    tiles = ElementTree.parse(_TILESET).iterfind("tile")
    gid = {p.attrib["value"]: int(t.attrib["id"]) + 1 for t in tiles for p in t.iter("property")}
    cells, (wide, high) = np.full((side, side), gid["top_0"]), _HALL
    cells[2 : high + 2, 1 : wide + 1] = gid["floor_0"]
    cells[1, 1 : wide + 1], cells[1, 2:wide:4] = gid["face_0"], gid["face_torch"]
    cells[6:high:8, 6:wide:8] = gid["face_torch"]
    ids, objects = count(1), list[str]()

    def place(class_name: str, tile: Tile, **values: object) -> None:
        given = "".join(f'<property name="{name}" value="{v}"/>' for name, v in values.items())
        at = f'x="{16 * tile[0] + 8}" y="{16 * tile[1] + 8}"'
        objects.append(
            f'<object id="{next(ids)}" type="{class_name}" {at}>'
            f"<properties>{given}</properties></object>"
        )

    place("player", (wide // 2, high // 2 + 1))
    for tile in product(range(4, wide, 8), range(5, high, 8)):
        place("light", tile, radius_tiles=7)
    kinds = (
        name for name, kind in library().kinds.items() if kind.actions and not kind.phase_percents
    )
    places = product(range(3, wide - 1, 3), (3, 7, 10, 15, 18, 21))
    for kind, tile in zip(islice(cycle(kinds), _ENEMIES), places, strict=False):
        barred = {
            f"actions.{a}.weight": 0
            for a in _DISABLED_ACTIONS
            if a in library().kinds[kind].actions
        }
        place(kind, tile, health=99, detection="radial", detection_radius=24, **barred)
    for x, y in product(range(2, side - 8, 8), range(high + 36, side - 5, 8)):
        cells[y : y + 4, x : x + 4] = gid["floor_0"]
        for step, class_name in enumerate(("cultist", "chest", "gold")):
            place(class_name, (x + step, y + step))
    return (
        f'<map width="{side}" height="{side}" tilewidth="16" tileheight="16">'
        '<properties><property name="dark" value="true"/></properties>'
        f'<tileset firstgid="1" source="{_TILESET.as_posix()}"/><layer name="rooms">'
        f'<data encoding="csv">{",".join(map(str, cells.ravel().tolist()))}</data></layer>'
        f"<objectgroup>{''.join(objects)}</objectgroup></map>"
    )


def measure(
    game: ScriptedWindow,
    draw_calls: DrawCalls,
    path: Path,
    beats: int,
    frame_seconds: float = FRAME_SECONDS,
) -> Timings:
    """Plays a bot's moves on the map in the window, and times every frame."""
    live_editor = LiveEditor(LevelRequest(str(path)))
    loaded = finish_loading(live_editor.reloader.first.loaded)
    attempt, bot = Attempt(loaded, god=True), options.load_pilot(loaded, None, BOT, "0", 0)
    assert bot is not None
    for _ in range(beats):  # The bot plays first, so that its thinking is not timed.
        attempt.step(bot(attempt.frame))
    moves = iter(attempt.commands)
    new_session = partial(
        LevelSession, loaded, god=True, new_pilot=lambda _: lambda _: next(moves, None)
    )
    game.music_player.cue(loaded.music, game.now)
    game.router.levels.play(live_editor, RunConfig(Mode.LEVEL), new_session)
    while (session := game.router.levels.session) is None or session.loaded is not loaded:
        game.advance()
    timings = Timings()
    while (beat := session.conductor.attempt.frame.beat) < beats:
        draw_calls.seconds, began = 0, thread_time()
        game.advance(frame_seconds)
        timings.own_ms.append(1000 * (thread_time() - began - draw_calls.seconds))
        began = perf_counter()
        game.present()
        timings.raster_ms.append(1000 * (perf_counter() - began + draw_calls.seconds))
        timings.with_a_beat.append(session.conductor.attempt.frame.beat > beat)
        timings.awake.append(len(session.conductor.attempt.frame.awake))
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beats", type=int, default=100)
    beats, p99s = parser.parse_args().beats, []
    print("map      awake  frames  median    p99  longest  with a beat  raster (all in ms)")
    with TemporaryDirectory() as folder, scripted_window(_WINDOW) as game:
        draw_calls = DrawCalls()
        for side in _SIDES:
            path = Path(folder, f"hall_{side}.tmx")
            path.write_text(map_text(side), "utf-8")
            timings = measure(game, draw_calls, path, beats)
            own = np.array(timings.own_ms)
            print(
                f"{side:3}x{side:<3} {min(timings.awake):3}-{max(timings.awake):<3} {len(own):6} "
                f"{np.median(own):7.1f} {timings.p99_ms:6.1f} {own.max():8.1f} "
                f"{np.median(own[timings.with_a_beat]):12.1f} {np.median(timings.raster_ms):7.1f}"
            )
            p99s.append(timings.p99_ms)
    growth = p99s[-1] / p99s[0]
    print(f"p99: at most {max(p99s):.1f} ms (target {_MAX_P99_MS})")
    print(f"the vast map's against the small one's: {growth:.2f} (target {_MAX_GROWTH})")
    sys.exit(max(p99s) >= _MAX_P99_MS or growth > _MAX_GROWTH)


if __name__ == "__main__":
    main()
