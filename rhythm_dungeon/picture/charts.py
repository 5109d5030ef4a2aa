"""These charts show a balance report's results, and where on a level the damage fell."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.picture.layers import plain_font
from rhythm_dungeon.picture.level_picture import level_picture

_Edges = tuple[float, float, float, float]
"""A box is given as its left, top, right and bottom edges."""

_BACKGROUND, _PANEL_COLOUR, _GRID_COLOUR = "#171425", "#211d35", "#3b3455"
_MUTED_TEXT, _BRIGHT_TEXT = "#a6a1be", "#f4f1ff"
_PAGE_MARGIN = 48
_TITLE_HEIGHT = 132
"""This is the height of a page's title, with the space below it."""

_WON = "#3f9e58"
_SOURCE_COLOURS = ("#f9862c", "#56b4e9", "#ffd95a", "#cc79c7", "#35c4a0", "#f2555f", "#7f7fff")
_OTHERS = ("others", "#77708f")
_PANEL_WIDTH, _PANEL_GAP, _RESULT_HEIGHT, _BAR_HEIGHT = 460, 110, 52, 28
_MAX_LABEL_WIDTH = 420

_HEAT_COLOURS = np.array([(120, 50, 170), (215, 50, 110), (250, 130, 40), (255, 245, 150)])
"""The heat map's colours only get lighter, so it can be read without colour too."""
_PAGE_PIXELS = 2000
_MAX_TILE_PIXELS, _MAX_MAP_PIXELS = 32, 16_000_000
_WHOLE_MAP_TILES, _BORDER_TILES = 64, 8
_HEAT_MAP_GAP, _CAPTION_HEIGHT, _LEGEND_WIDTH = 24, 40, 420


class _ChartPage:
    """A page is a titled picture in the game's colours, on which a chart is drawn."""

    def __init__(self, width: int, height: int, title: str, subtitle: str) -> None:
        self.image = Image.new("RGB", (width, height), _BACKGROUND)
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self.write(title, (_PAGE_MARGIN, 56), 34, max_width=width - 2 * _PAGE_MARGIN)
        self.write(
            subtitle, (_PAGE_MARGIN, 96), 20, _MUTED_TEXT, max_width=width - 2 * _PAGE_MARGIN
        )

    def fill(self, box: _Edges, colour: str | tuple[int, ...]) -> None:
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            self._draw.rectangle((left, top, right - 1, bottom - 1), colour)

    def write(
        self,
        text: str,
        at: tuple[float, float],
        size: int = 20,
        colour: str = _BRIGHT_TEXT,
        align: str = "l",
        max_width: float = math.inf,
    ) -> None:
        """Draws one line of text, and cuts off its end if it is wider than `max_width`.

        `at` is halfway up the text, at its left, middle or right according to `align`.
        """
        text = " ".join(text.split())[:200]
        while len(text) > 4 and _text_width(text, size) > max_width:
            text = f"{text[:-4]}..."
        self._draw.text(at, text, colour, plain_font(size), anchor=f"{align}m")


def _text_width(text: str, size: int = 20) -> int:
    return math.ceil(plain_font(size).getlength(text))


def _round_step(maximum: float, steps: int = 5) -> float:
    """Returns the least 1, 2 or 5 times a power of ten that reaches `maximum` in `steps`."""
    power = 10.0 ** math.floor(math.log10(maximum / steps))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * steps >= maximum)


@dataclass(frozen=True)
class Result:
    """Holds one row of a results chart: a win rate with its interval, and damage by source."""

    label: str
    win_rate: float
    interval: tuple[float, float] | None
    damage: Mapping[str, float]


@dataclass(frozen=True)
class _Axis:
    """Maps values from zero to a maximum onto a panel's width."""

    left: int
    maximum: float

    def x(self, value: float) -> float:
        return self.left + _PANEL_WIDTH * value / self.maximum


def results_chart(title: str, subtitle: str, keys: str, results: Sequence[Result]) -> Image.Image:
    """Draws a row of win rate and damage for each result. `keys` heads the column of labels."""
    labels = min(_MAX_LABEL_WIDTH, max(map(_text_width, [keys, *(each.label for each in results)])))
    worst = max(sum(each.damage.values()) for each in results) or 1
    step = _round_step(worst)
    wins = _Axis(_PAGE_MARGIN + labels + 28, 1)
    damage = _Axis(wins.left + _PANEL_WIDTH + _PANEL_GAP, step * math.ceil(worst / step))
    colours, top = _source_colours(results), _TITLE_HEIGHT + 48
    bottom = top + _RESULT_HEIGHT * len(results)
    height = bottom + 76 + 30 * max(2, math.ceil(len(colours) / 3)) + 12
    page = _ChartPage(damage.left + _PANEL_WIDTH + _PANEL_GAP, height, title, subtitle)
    page.write(
        keys, (_PAGE_MARGIN + labels, top - 24), colour=_MUTED_TEXT, align="r", max_width=labels
    )
    quarters = {share / 4: f"{share / 4:.0%}" for share in range(5)}
    _draw_axis(page, wins, "Games won", quarters, top, bottom)
    ticks = {n * step: f"{n * step:g}" for n in range(round(damage.maximum / step) + 1)}
    _draw_axis(page, damage, "Health lost in a game, by source", ticks, top, bottom)
    for row, result in enumerate(results):
        y = top + _RESULT_HEIGHT * (row + 0.5)
        page.write(result.label, (_PAGE_MARGIN + labels, y), align="r", max_width=labels)
        _draw_wins(page, wins, y, result)
        _draw_damage(page, damage, y, result, colours)
    _draw_wins_legend(page, wins.left, bottom + 72, results)
    for index, (source, colour) in enumerate(colours.items()):
        x, y = damage.left + index % 3 * 176, bottom + 72 + index // 3 * 30
        page.fill((x, y - 8, x + 16, y + 8), colour)
        page.write(source, (x + 24, y), 18, max_width=144)
    return page.image


def _source_colours(results: Sequence[Result]) -> dict[str, str]:
    totals: Counter[str] = Counter()
    for result in results:
        totals.update(result.damage)
    colours = dict(
        zip((source for source, _ in totals.most_common()), _SOURCE_COLOURS, strict=False)
    )
    return colours | dict([_OTHERS] if len(totals) > len(colours) else [])


def _draw_axis(
    page: _ChartPage, axis: _Axis, name: str, ticks: Mapping[float, str], top: int, bottom: int
) -> None:
    page.write(name, (axis.left, top - 24), 22)
    page.fill((axis.left, top, axis.left + _PANEL_WIDTH, bottom), _PANEL_COLOUR)
    for value, text in ticks.items():
        page.fill((axis.x(value), top, axis.x(value) + 1, bottom + 6), _GRID_COLOUR)
        page.write(text, (axis.x(value), bottom + 22), 18, _MUTED_TEXT, "m")


def _draw_wins(page: _ChartPage, axis: _Axis, y: float, result: Result) -> None:
    page.fill((axis.left, y - _BAR_HEIGHT / 2, axis.x(result.win_rate), y + _BAR_HEIGHT / 2), _WON)
    if result.interval:
        _draw_whisker(page, *map(axis.x, result.interval), y=y)
    star = "" if result.interval else " *"
    page.write(f"{result.win_rate:.0%}{star}", (axis.left + _PANEL_WIDTH + 14, y))


def _draw_damage(
    page: _ChartPage, axis: _Axis, y: float, result: Result, colours: Mapping[str, str]
) -> None:
    total, start = sum(result.damage.values()), 0.0
    for source, colour in colours.items():
        end = total if colour == _OTHERS[1] else start + result.damage.get(source, 0)
        page.fill((axis.x(start), y - _BAR_HEIGHT / 2, axis.x(end), y + _BAR_HEIGHT / 2), colour)
        start = end
    page.write(f"{total:.2f}", (axis.left + _PANEL_WIDTH + 14, y))


def _draw_wins_legend(page: _ChartPage, x: int, y: int, results: Sequence[Result]) -> None:
    if any(each.interval for each in results):
        _draw_whisker(page, x, x + 36, y=y)
        page.write("95% interval", (x + 48, y), 18)
        y += 30
    if not all(each.interval for each in results):
        page.write("* Every seed gave the same game", (x, y), 18)


def _draw_whisker(page: _ChartPage, *ends: float, y: float) -> None:
    page.fill((ends[0], y - 1, ends[1], y + 1), _BRIGHT_TEXT)
    for x in ends:
        page.fill((x - 1, y - 7, x + 1, y + 7), _BRIGHT_TEXT)


@dataclass(frozen=True)
class _View:
    """A view is the rectangle of a map that is drawn, measured in tiles."""

    left: int
    top: int
    width: int
    height: int


def heat_map(
    loaded: LoadedLevel, title: str, subtitle: str, panels: Mapping[str, Mapping[Tile, float]]
) -> Image.Image:
    """Draws where on a level the hero was hurt, in panels that share one scale.

    `panels` gives, by caption, the health lost on each tile in the mean game.
    """
    tiles = loaded.level.terrain.open_tiles
    whole = _View(tiles.left, tiles.top, tiles.width, tiles.height)
    view = _crop_view(whole, {tile for heat in panels.values() for tile in heat})
    columns = min(len(panels), math.ceil(math.sqrt(len(panels) * view.height / view.width)))
    rows = math.ceil(len(panels) / columns)
    fitting = _PAGE_PIXELS // max(columns * view.width, rows * view.height)
    side = min(_MAX_TILE_PIXELS, fitting // 8 * 8 or max(1, fitting))
    ground = _grey_level(loaded, whole, view, side)
    caption = _CAPTION_HEIGHT if any(panels) else 0
    across, down = ground.width + _HEAT_MAP_GAP, ground.height + caption + _HEAT_MAP_GAP
    width = max(900, columns * across - _HEAT_MAP_GAP + 2 * _PAGE_MARGIN)
    page = _ChartPage(width, _TITLE_HEIGHT + rows * down + 116, f"{title}: where it hurt", subtitle)
    maximum = max((amount for heat in panels.values() for amount in heat.values()), default=0)
    for index, (name, heat) in enumerate(panels.items()):
        left, top = (
            _PAGE_MARGIN + index % columns * across,
            _TITLE_HEIGHT + index // columns * down + caption,
        )
        page.write(name, (left, top - caption / 2), max_width=ground.width)
        page.image.paste(ground, (left, top))
        for (column, row), amount in heat.items():
            x, y = left + (column - view.left) * side, top + (row - view.top) * side
            page.fill((x, y, x + side, y + side), (*_heat_colour(amount / maximum), 235))
    _draw_heat_legend(page, _TITLE_HEIGHT + rows * down + 12, maximum)
    return page.image


def _crop_view(whole: _View, tiles: Collection[Tile]) -> _View:
    """Returns the part of a large map that surrounds the tiles, or the whole of a small map."""
    if not tiles or max(whole.width, whole.height) <= _WHOLE_MAP_TILES:
        return whole
    xs, ys = zip(*tiles, strict=True)
    left, top = max(whole.left, min(xs) - _BORDER_TILES), max(whole.top, min(ys) - _BORDER_TILES)
    right = min(whole.left + whole.width, max(xs) + _BORDER_TILES + 1)
    bottom = min(whole.top + whole.height, max(ys) + _BORDER_TILES + 1)
    return _View(left, top, right - left, bottom - top)


def _grey_level(loaded: LoadedLevel, whole: _View, view: _View, side: int) -> Image.Image:
    """Draws the level in grey, so that the only colour is the heat."""
    rough = min(side, math.isqrt(_MAX_MAP_PIXELS // (whole.width * whole.height)) or 1)
    left, top = (view.left - whole.left) * rough, (view.top - whole.top) * rough
    box = (left, top, left + view.width * rough, top + view.height * rough)
    size = (view.width * side, view.height * side)
    drawn = level_picture(loaded, rough).crop(box).resize(size, Image.Resampling.NEAREST)
    return ImageEnhance.Color(drawn.convert("RGB")).enhance(0.15).point(lambda level: level * 0.8)


def _draw_heat_legend(page: _ChartPage, top: int, maximum: float) -> None:
    if not maximum:
        page.write("The hero was never hurt.", (_PAGE_MARGIN, top))
        return
    page.write("Health lost on a tile in a game", (_PAGE_MARGIN, top))
    for x in range(_LEGEND_WIDTH):
        page.fill(
            (_PAGE_MARGIN + x, top + 22, _PAGE_MARGIN + x + 1, top + 42),
            _heat_colour(x / _LEGEND_WIDTH),
        )
    for share, align in ((0, "l"), (0.5, "m"), (1, "r")):
        page.write(
            f"{maximum * share:.2g}",
            (_PAGE_MARGIN + _LEGEND_WIDTH * share, top + 60),
            18,
            _MUTED_TEXT,
            align,
        )


def _heat_colour(share: float) -> tuple[int, ...]:
    stops = np.linspace(0, 1, len(_HEAT_COLOURS))
    return tuple(round(float(np.interp(share, stops, channel))) for channel in _HEAT_COLOURS.T)
