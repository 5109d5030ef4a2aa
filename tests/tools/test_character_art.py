"""The characters and signals can be told apart by shape, which is all that some players see."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.picture.held_weapons import with_weapon
from rhythm_dungeon.picture.sprite_sheets import read_sheet

SPRITES = BUILT_IN / "data" / "sprites"
SHEETS = sorted(path.stem for path in SPRITES.glob("*.png"))
KINDS = [name for name in SHEETS if not name.endswith(("_unarmed", "_enraged"))]
HEROES = {path.stem for path in SPRITES.glob("grips/*.png")}
FACINGS = (Direction.DOWN, Direction.UP, Direction.RIGHT)
REQUIRED = (
    *((pose, frame) for pose in ("idle", "death") for frame in (0, 1)),
    *((pose, 0) for pose in ("move", "windup", "strike", "hurt")),
)
MARKS = (
    ("mark_fill", "mark"),
    ("mark_fill_unblockable", "mark_unblockable"),
    ("mark_later",),
    ("mark_later_unblockable",),
)
ARCS = ("slash", "thrust", "smash", "sweep", "lash")
BLOWS = ("claw", "bite", "beam", "shockwave", "spores", "flames", "chime")
BITS = ("spark", "dust", "drop", "shard", "ember", "star", "note", "smoke")


@cache
def cells(name):
    """Returns a sheet's cells. A hero is judged as it is drawn, with a weapon in hand."""
    sheet = read_sheet(SPRITES / f"{name}.png")
    if name in HEROES:
        grips, sword = (
            picture(SPRITES / f"{n}.png") for n in (f"grips/{name}", "things/sword_held")
        )
        sheet = with_weapon(sheet, grips, sword)
    return sheet.cells


def silhouette(name, pose, facing, frame=0):
    return np.array(cells(name)[pose, facing, frame].getchannel("A")) > 0


def without_halo(shape):
    padded = np.pad(shape, 1)
    return shape & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]


def overlap(first, second):
    """Returns the pixels that both shapes cover, as a share of those that either does."""
    return (first & second).sum() / (first | second).sum()


def picture(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def frames(signal):
    strip = np.array(picture(SPRITES / "signals" / f"{signal}.png"))
    return np.hsplit(strip, strip.shape[1] // strip.shape[0])


def greys(zone, signals):
    """Returns the grey levels, from 0 to 255, of full-grown signals on a zone's first floor."""
    floor = picture(BUILT_IN / "maps" / "tiles" / f"{zone}.png").crop((0, 0, 16, 16))
    for signal in signals:
        floor.alpha_composite(Image.fromarray(frames(signal)[-1]))
    return np.array(floor.convert("L"), int)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_has_its_own_drawing_of_each_pose_in_each_facing(name):
    wanted = [(pose, facing, frame) for pose, frame in REQUIRED for facing in FACINGS]
    assert set(wanted) <= cells(name).keys()
    # Remains face nowhere.
    drawings = [cells(name)[cell].tobytes() for cell in wanted if cell[::2] != ("death", 1)]
    assert len(set(drawings)) == len(drawings)


def test_a_dance_changes_the_silhouette():
    stiff = [
        (name, facing)
        for name in SHEETS
        for facing in FACINGS
        if overlap(*(silhouette(name, "idle", facing, frame) for frame in (0, 1))) > 0.85
    ]
    assert not stiff


def test_a_wind_up_shows_without_its_halo():
    hidden = []
    for name in SHEETS:
        for facing in FACINGS:
            shape = silhouette(name, "windup", facing)
            shape = shape if name in HEROES else without_halo(shape)
            harmless = (("idle", 0), ("idle", 1), ("move", 0))
            if any(overlap(shape, silhouette(name, p, facing, at)) > 0.85 for p, at in harmless):
                hidden.append((name, facing))
    assert not hidden


def test_no_two_kinds_have_much_the_same_silhouette():
    dances = {
        name: np.stack([silhouette(name, "idle", Direction.DOWN, frame) for frame in (0, 1)])
        for name in KINDS
    }
    alike = [
        (first, second)
        for (first, one), (second, other) in combinations(dances.items(), 2)
        if one.shape == other.shape and overlap(one, other) > 0.8
        if not {first, second} <= HEROES  # Only one hero is ever in play.
    ]
    assert not alike


@pytest.mark.parametrize("zone", ["crypt", "grotto", "ballroom", "forge"])
def test_marks_differ_in_greyscale(zone):
    """A fifth of the tile differs by a fifth of the range from black to white."""
    for first, second in combinations(MARKS, 2):
        assert (abs(greys(zone, first) - greys(zone, second)) > 51).mean() > 0.2, (first, second)


@pytest.mark.parametrize("kind", ["", "_unblockable"])
def test_a_later_mark_grows_and_keeps_its_shape(kind):
    fills = [frame[..., 3] > 128 for frame in frames(f"mark_later{kind}")]
    areas = [fill.sum() for fill in fills]
    assert areas == sorted(set(areas))
    assert fills[-1][2, 2] == (not kind)


@pytest.mark.parametrize("mark", ["mark", "mark_unblockable", "mark_corners"])
def test_a_mark_leaves_its_middle_open(mark):
    assert frames(mark)[0][5:11, 5:11, 3].max() == 0


@pytest.mark.parametrize("signal", [*ARCS, *BLOWS, *(f"bit_{bit}" for bit in BITS)])
def test_a_blow_or_particle_has_four_different_frames(signal):
    drawn = [frame.tobytes() for frame in frames(signal) if frame.any()]
    assert len(drawn) == len(set(drawn)) == 4


def test_a_beam_joins_the_one_in_the_next_tile():
    assert all((frame[:, 0, 3] & frame[:, -1, 3]).any() for frame in frames("beam"))
