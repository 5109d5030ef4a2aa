"""Writes a tileset's terrain brush for Tiled, which digs rooms in rock and draws their walls."""

from collections.abc import Iterator, Mapping, Sequence

_FACES = {"face_low_0": 1, "face_low_1": 0.2, "face_low_torch": 0.14, "face_low_banner": 0.07}
_FLOORS = {"floor_0": 1, "floor_1": 1, **{f"floor_{n}": 0.06 for n in range(2, 8)}}
LIKELIHOODS: Mapping[str, float] = _FACES | _FLOORS

TILES: Mapping[str, Sequence[str]] = {
    "####": ["top_0"],
    ".###": ["top_nw"],
    "#.##": ["top_ne"],
    "..##": ["top_1"],
    "##.#": ["top_8_head"],
    ".#.#": ["top_8"],
    "#..#": ["top_8_ne"],
    "...#": ["top_9"],
    "###.": ["top_2_head"],
    ".##.": ["top_2_nw"],
    "#.#.": ["top_2"],
    "..#.": ["top_3"],
    "##..": list(_FACES),
    ".#..": ["face_w"],
    "#...": ["face_e"],
    "....": list(_FLOORS),
}
"""Each key has `.` for floor at these corners: top left, top right, bottom left, bottom right."""


def wang_set(names: Sequence[str]) -> Iterator[str]:
    """Yields the lines of XML that define the brush, given the tileset's names in order."""
    yield " <wangsets>"
    yield f'  <wangset name="Rooms" type="corner" tile="{names.index("face_low_0")}">'
    for name, colour, tile in (("Floor", "70da54", "floor_0"), ("Rock", "f2353f", "top_15")):
        look = f'color="#{colour}" tile="{names.index(tile)}"'
        yield f'   <wangcolor name="{name}" {look} probability="1"/>'
    for corners, tiles in TILES.items():
        top_left, top_right, bottom_left, bottom_right = (1 + (c == "#") for c in corners)
        wang_id = f"0,{top_right},0,{bottom_right},0,{bottom_left},0,{top_left}"
        yield from (f'   <wangtile tileid="{names.index(t)}" wangid="{wang_id}"/>' for t in tiles)
    yield "  </wangset>"
    yield " </wangsets>"
