"""Shows that loading and checking a map grow linearly, and that refusals are quick.

    python -m tools.benchmarks.maps

Each size has four times the tiles and the objects of the last, so its time and memory may be at
most six times theirs. A refusal may take at most a quarter of the time of the largest load.
"""

import sys
import tracemalloc
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.map_picture import MapPicture

_SIZES = ((512, 5_000), (1024, 20_000), (2048, 80_000))
_MAX_GROWTH = 6
_MAX_REFUSAL_SHARE = 0.25
_OBJECTS = (
    'type="slime"/>',
    'type="boundary" width="48" height="48"><ellipse/></object>',
    'type="route"><polyline points="0,0 32,0"/></object>',
    'type="door" width="16" height="16"/>',
    'type="golem"><properties><property name="move_per_beats" value="3"/></properties></object>',
    'gid="33" width="16" height="16"/>',
)


def map_text(side: int, data: str, objects: str) -> str:
    tileset = (BUILT_IN / "maps/tiles/crypt.tsx").as_posix()
    return (
        f'<map width="{side}" height="{side}" tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" source="{tileset}"/><layer name="rooms">{data}</layer>'
        f'<objectgroup><object id="1" type="player" x="24" y="24"/>{objects}</objectgroup></map>'
    )


def level_text(side: int, count: int) -> str:
    gids = np.ones((side, side), int)
    gids[::6, ::6] = 7
    places = ((x, y) for y in range(2, side - 6, 6) for x in range(2, side - 6, 6))
    objects = "".join(
        f'<object id="{n}" x="{16 * x}" y="{16 * y}" {_OBJECTS[n % len(_OBJECTS)]}'
        for n, (x, y) in zip(range(2, count + 2), places, strict=False)
    )
    cells = ",".join(map(str, gids.ravel().tolist()))
    return map_text(side, f'<data encoding="csv">{cells}</data>', objects)


def refusals() -> Iterator[tuple[str, str]]:
    """Yields the name and text of each oversized map that the game must refuse."""
    zeros = b64encode(zlib.compress(bytes(1 << 29), 1)).decode()
    bomb = f'<data encoding="base64" compression="zlib">{zeros}</data>'
    yield "512 MB of compressed tiles", map_text(64, bomb, "")
    yield "100,000 tiles a side", map_text(100_000, "", "")
    yield "a million objects", map_text(64, "", '<object id="2" x="0" y="0"/>' * 1_000_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    yield "XML entities", f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e9;</map>'


def load(path: Path, library: Library) -> None:
    loaded = build_level(read_map(path), library, strictly=True)
    MapPicture(loaded.tiled, loaded.actors)


def refuse(path: Path, library: Library) -> None:
    with suppress(InputError):
        load(path, library)
        sys.exit(f"{path} was not refused")


def seconds_of(work: Callable[[], None]) -> float:
    started = process_time()
    work()
    return process_time() - started


def megabytes_of(work: Callable[[], None]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    library, met = Library(Packs()), True
    with TemporaryDirectory() as folder:
        path, last = Path(folder, "a.tmx"), None
        for side, count in _SIZES:
            path.write_text(level_text(side, count))
            work = partial(load, path, library)
            cost = np.array([min(seconds_of(work), seconds_of(work)), megabytes_of(work)])
            growth = "" if last is None else "  {:.1f}x, {:.1f}x".format(*cost / last)
            print(f"{side}x{side}, {count:,} objects: {cost[0]:.2f} s, {cost[1]:.0f} MB{growth}")
            met &= last is None or bool((cost <= _MAX_GROWTH * last).all())
            last = cost
        for what, text in refusals():
            path.write_text(text)
            seconds = seconds_of(partial(refuse, path, library))
            print(f"refusing {what}: {seconds:.2f} s")
            met &= seconds <= _MAX_REFUSAL_SHARE * cost[0]
    sys.exit(0 if met else "a target was missed")


if __name__ == "__main__":
    main()
