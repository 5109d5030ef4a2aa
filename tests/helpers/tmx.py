"""These functions write small maps as Tiled writes them."""

from rhythm_dungeon.content.packs import BUILT_IN

TILESET = f'<tileset firstgid="1" source="{(BUILT_IN / "maps/tiles/crypt.tsx").as_posix()}"/>'
YARD = ["########", "#......#", "#......#", "#......#", "########"]


def properties(values):
    entries = "".join(
        f'<property name="{name}" value="{value}"/>' for name, value in values.items()
    )
    return f"<properties>{entries}</properties>" if entries else ""


def at(id_, class_name, x, y, size=(1, 1), shape="", name="", values=(), **more):
    """Returns an object with its top left on a tile.

    A point or line starts at the tile's centre.
    """
    where = f'x="{x * 16}" y="{y * 16}" width="{size[0] * 16}" height="{size[1] * 16}"'
    if "<po" in shape:
        where = f'x="{x * 16 + 8}" y="{y * 16 + 8}"'
    inside = properties(dict(values, **more)) + shape
    return f'<object id="{id_}" name="{name}" type="{class_name}" {where}>{inside}</object>'


def layer(name, rows, letters, inside="", attributes=""):
    cells = ",\n".join(",".join(str(int(c in letters)) for c in row) for row in rows)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = f'<data encoding="csv">{cells}</data>'
    return f'<layer name="{name}" {size} {attributes}>{inside}{data}</layer>'


def tmx(*objects, rows=YARD, layers=None, tileset=TILESET, start=(1, 1), **values):
    layers = layers or layer("floor", rows, ".#") + layer("walls", rows, "#")
    player = at(1, "player", *start) if start else ""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" width="{len(rows[0])}" height="{len(rows)}" '
        f'tilewidth="16" tileheight="16" infinite="0">\n{properties(values)}{tileset}\n{layers}\n'
        f'<objectgroup name="things">{player}{"".join(objects)}</objectgroup>\n</map>\n'
    )
