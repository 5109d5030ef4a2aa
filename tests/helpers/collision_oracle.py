"""This oracle makes random tiles with collision shapes, and works out which cells they block.

It imports nothing from the game. It paints each shape into a large bitmap, and reads the manual's
rule off the pixels.
"""

import math
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw

SIDE = 12
"""The map is this many cells wide and high."""
FINE = 129
"""A cell is this many pixels of the bitmap wide. It is odd, so one pixel is the cell's centre."""
ALIGNMENTS = {
    name: (column / 2, row / 2)
    for row, names in enumerate(
        ("topleft top topright", "left center right", "bottomleft bottom bottomright")
    )
    for column, name in enumerate(names.split())
} | {"unspecified": (0, 1)}


def move(x, y):
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def scale(x, y):
    return np.diag([x, y, 1.0])


def turn(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def applied(matrix, points):
    return [tuple((matrix @ (x, y, 1))[:2]) for x, y in points]


@dataclass
class Figure:
    """A figure is one collision shape of a tile."""

    form: str
    box: tuple
    degrees: float
    vertices: list

    @classmethod
    def random(cls, rng, size, forms):
        x, y = (round(rng.uniform(0, 0.7 * side), 2) for side in size)
        width, height = (round(rng.uniform(0.06, 0.8) * side, 2) for side in size)
        ends = [(round(rng.uniform(0, width)), round(rng.uniform(0, height))) for _ in "ab"]
        vertices = [(0, 0), (width, ends[0][1]), (ends[1][0], height), ends[0]]
        degrees = rng.choice([0, 0, 90, rng.randrange(360)])
        return cls(rng.choice(forms), (x, y, width, height), degrees, vertices)

    def xml(self):
        x, y, width, height = self.box
        start = f'<object x="{x}" y="{y}" rotation="{self.degrees}"'
        if self.form.startswith("poly"):
            points = " ".join(f"{x},{y}" for x, y in self.vertices)
            return f'{start}><{self.form} points="{points}"/></object>'
        inside = "<ellipse/>" if self.form == "ellipse" else ""
        return f'{start} width="{width}" height="{height}">{inside}</object>'

    def points(self):
        x, y, w, h = self.box
        points = self.vertices
        if self.form == "rectangle":
            points = [(0, 0), (w, 0), (w, h), (0, h)]
        elif self.form == "ellipse":
            angles = np.radians(range(0, 360, 2))
            points = zip(w / 2 * (1 + np.cos(angles)), h / 2 * (1 + np.sin(angles)), strict=True)
        return applied(move(x, y) @ turn(self.degrees), points)


class Scene:
    """A scene is a random map with one tile on its floor, in a layer or as an object."""

    def __init__(self, rng, forms=("rectangle", "ellipse", "polygon", "polyline"), modern=True):
        """Makes a random scene. With `modern`, it uses features of Tiled 1.9 and later."""
        self.cell = rng.choice([(16, 16), (32, 32), (24, 16)])
        self.size = self.cell if rng.random() < 0.25 else (rng.randint(12, 90), rng.randint(12, 90))
        self.figures = [Figure.random(rng, self.size, forms) for _ in range(rng.randint(1, 3))]
        self.tile_offset, self.layer_offset, self.group_offset = (
            rng.choice([(0, 0), (rng.randint(-20, 20), rng.randint(-20, 20))]) for _ in "abc"
        )
        self.flips = [rng.random() < 0.4 for _ in "hvd"]
        self.alignment = rng.choice(list(ALIGNMENTS))
        self.to_grid, self.keeps_aspect = (modern and rng.random() < 0.25 for _ in "ab")
        self.carrier = rng.choice(["layer", "object", "template"])
        self.place = rng.randint(3, 7), rng.randint(4, 8)
        self.position = [round(side * rng.uniform(4, 8), 2) for side in self.cell]
        self.stretched = [round(side * rng.choice([1, rng.uniform(0.6, 2)])) for side in self.size]
        self.degrees = rng.choice([0, 0, 90, 180, rng.randrange(360)])

    def files(self):
        """Returns the text of each file. They also need `tile.png` and a one-cell `floor.png`."""
        (w, h), (cell_w, cell_h) = self.size, self.cell
        flags = sum(bit << shift for bit, shift in zip(self.flips, (31, 30, 29), strict=True))
        options = f'objectalignment="{self.alignment}"'
        options += ' tilerendersize="grid"' if self.to_grid else ""
        options += ' fillmode="preserve-aspect-fit"' if self.keeps_aspect else ""
        tileset = (
            f'<tileset name="t" tilewidth="{w}" tileheight="{h}" tilecount="1" columns="0" '
            f'{options}><tileoffset x="{self.tile_offset[0]}" y="{self.tile_offset[1]}"/>'
            f'<tile id="0"><image source="tile.png" width="{w}" height="{h}"/><objectgroup>'
            f"{''.join(figure.xml() for figure in self.figures)}</objectgroup></tile></tileset>"
        )
        box = f'width="{self.stretched[0]}" height="{self.stretched[1]}" rotation="{self.degrees}"'
        template = (
            '<template><tileset firstgid="1" source="t.tsx"/>'
            f'<object gid="{1 + flags}" {box}/></template>'
        )
        moved = 'offsetx="{}" offsety="{}"'.format
        cells = [0] * SIDE**2
        cells[self.place[1] * SIDE + self.place[0]] = 2 + flags
        carried = _layer(cells, f'name="a" {moved(*self.layer_offset)}')
        if self.carrier != "layer":
            what = f'gid="{2 + flags}" {box}' if self.carrier == "object" else 'template="t.tx"'
            carried = (
                f'<objectgroup name="a" {moved(*self.layer_offset)}><object id="1" {what} '
                f'x="{self.position[0]}" y="{self.position[1]}"/></objectgroup>'
            )
        cell = f'tilewidth="{cell_w}" tileheight="{cell_h}"'
        level = (
            f'<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" {cell}>'
            f'<tileset firstgid="1" name="f" {cell} tilecount="1" columns="1">'
            '<image source="floor.png"/></tileset><tileset firstgid="2" source="t.tsx"/>'
            + _layer([1] * SIDE**2, 'name="floor"')
            + f'<group name="g" {moved(*self.group_offset)}>{carried}</group></map>'
        )
        return {"t.tsx": tileset, "t.tx": template, "a.tmx": level}

    def matrix(self):
        """Returns the transform from the tile's pixels to the map's."""
        if self.carrier == "layer":
            w, h = self.cell if self.to_grid else self.size
            foot = move(self.place[0] * self.cell[0], (self.place[1] + 1) * self.cell[1])
        else:
            (w, h), (across, down) = self.stretched, ALIGNMENTS[self.alignment]
            foot = move(*self.position) @ turn(self.degrees) @ move(-across * w, (1 - down) * h)
        zoom = w / self.size[0], h / self.size[1]
        zoom = (min(zoom),) * 2 if self.keeps_aspect else zoom
        horizontal, vertical, diagonal = self.flips
        return (
            move(*np.add(self.layer_offset, self.group_offset))
            @ foot
            @ move(*np.multiply(self.tile_offset, zoom))
            @ (move(h / 2, -w / 2) if diagonal else move(w / 2, -h / 2))
            @ scale(-1 if horizontal else 1, -1 if vertical else 1)
            @ (turn(90) @ scale(1, -1) if diagonal else scale(1, 1))
            @ scale(*zoom)
            @ move(-self.size[0] / 2, -self.size[1] / 2)
        )

    def blocked(self, nudge=(0, 0)):
        """Returns the blocked cells, with every shape moved by `nudge` pixels of the bitmap."""
        fine = move(*nudge) @ move(FINE - 0.5, FINE - 0.5) @ scale(*np.divide(FINE, self.cell))
        covered, between = set(), []
        for figure in self.figures:
            points = applied(fine @ self.matrix(), figure.points())
            pixels = painted([figure.form], [points], ((SIDE + 2) * FINE,) * 2)
            centres = pixels[FINE // 2 :: FINE, FINE // 2 :: FINE]
            covered |= {(x, y) for y, x in np.argwhere(centres).tolist()}
            between += _stretches_between(pixels, points)
        cells = {(x, y) for x in range(1, SIDE + 1) for y in range(1, SIDE + 1)}
        nearest = {cell for cell, around in between if around <= cells - covered}
        return {(x - 1, y - 1) for x, y in (covered | nearest) & cells}


def painted(forms, outlines, size):
    image = Image.new("1", size)
    for form, points in zip(forms, outlines, strict=True):
        points = [(round(x), round(y)) for x, y in points]
        pen = ImageDraw.Draw(image)
        if form != "polyline":
            pen.polygon(points, 1)
            points.append(points[0])
        pen.line(points, 1)  # Filling alone would lose a sliver that is thinner than a pixel.
    return np.asarray(image)


def _stretches_between(pixels, points):
    """Yields the cell nearest to each stretch that holds no centre, and the cells around it."""
    crossed = False
    for order, view in ((1, pixels), (-1, pixels.T)):
        for row, line in enumerate(view[FINE // 2 :: FINE]):
            for _, run in groupby(enumerate(np.flatnonzero(line)), lambda at: at[1] - at[0]):
                xs, crossed = [int(x) for _, x in run], True
                if all(x % FINE != FINE // 2 for x in xs):
                    middle = (xs[0] + xs[-1]) // 2
                    yield (
                        (middle // FINE, row)[::order],
                        {(x, row)[::order] for x in _sides(middle)},
                    )
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    if not crossed and (high - low).max() > FINE / 4:
        x, y = (int(each) for each in (low + high) / 2)
        yield (x // FINE, y // FINE), {(a, b) for a in _sides(x) for b in _sides(y)}


def _sides(pixel):
    before = (pixel - FINE // 2) // FINE
    return before, before + 1


def _layer(cells, attributes):
    data = f'<data encoding="csv">{",".join(map(str, cells))}</data>'
    return f'<layer {attributes} width="{SIDE}" height="{SIDE}">{data}</layer>'
