"""A row for each setting: its win rate with the interval, and its damage by source."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from rhythm_dungeon.picture.charts import page as paper
from rhythm_dungeon.picture.charts.page import MARGIN, MIST, Page, round_step, text_width

_WON = "#3f9e58"
_SOURCES = ("#f9862c", "#56b4e9", "#ffd95a", "#cc79c7", "#35c4a0", "#f2555f", "#7f7fff")
_OTHERS = ("others", "#77708f")
_PANEL, _GAP, _ROW, _BAR = 460, 110, 52, 28
_MOST_LABEL = 420


@dataclass(frozen=True)
class Result:
    label: str
    win_rate: float
    interval: tuple[float, float] | None
    damage: Mapping[str, float]


@dataclass(frozen=True)
class _Axis:
    left: int
    most: float

    def x(self, value: float) -> float:
        return self.left + _PANEL * value / self.most


def results_chart(title: str, subtitle: str, keys: str, results: Sequence[Result]) -> Image.Image:
    """`keys` heads the column of labels."""
    labels = min(_MOST_LABEL, max(map(text_width, [keys, *(each.label for each in results)])))
    worst = max(sum(each.damage.values()) for each in results) or 1
    step = round_step(worst)
    wins = _Axis(MARGIN + labels + 28, 1)
    damage = _Axis(wins.left + _PANEL + _GAP, step * math.ceil(worst / step))
    colours, top = _colours(results), paper.HEADING + 48
    bottom = top + _ROW * len(results)
    height = bottom + 76 + 30 * max(2, math.ceil(len(colours) / 3)) + 12
    page = Page(damage.left + _PANEL + _GAP, height, title, subtitle)
    page.write(keys, (MARGIN + labels, top - 24), colour=MIST, align="r", most=labels)
    quarters = {share / 4: f"{share / 4:.0%}" for share in range(5)}
    _draw_axis(page, wins, "Games won", quarters, top, bottom)
    ticks = {n * step: f"{n * step:g}" for n in range(round(damage.most / step) + 1)}
    _draw_axis(page, damage, "Health lost in a game, by source", ticks, top, bottom)
    for row, result in enumerate(results):
        y = top + _ROW * (row + 0.5)
        page.write(result.label, (MARGIN + labels, y), align="r", most=labels)
        _draw_wins(page, wins, y, result)
        _draw_damage(page, damage, y, result, colours)
    _draw_wins_key(page, wins.left, bottom + 72, results)
    for index, (source, colour) in enumerate(colours.items()):
        x, y = damage.left + index % 3 * 176, bottom + 72 + index // 3 * 30
        page.fill((x, y - 8, x + 16, y + 8), colour)
        page.write(source, (x + 24, y), 18, most=144)
    return page.image


def _colours(results: Sequence[Result]) -> dict[str, str]:
    totals: Counter[str] = Counter()
    for result in results:
        totals.update(result.damage)
    colours = dict(zip((source for source, _ in totals.most_common()), _SOURCES, strict=False))
    return colours | dict([_OTHERS] if len(totals) > len(colours) else [])


def _draw_axis(
    page: Page, axis: _Axis, name: str, ticks: Mapping[float, str], top: int, bottom: int
) -> None:
    page.write(name, (axis.left, top - 24), 22)
    page.fill((axis.left, top, axis.left + _PANEL, bottom), paper.PANEL)
    for value, text in ticks.items():
        page.fill((axis.x(value), top, axis.x(value) + 1, bottom + 6), paper.RULE)
        page.write(text, (axis.x(value), bottom + 22), 18, MIST, "m")


def _draw_wins(page: Page, axis: _Axis, y: float, result: Result) -> None:
    page.fill((axis.left, y - _BAR / 2, axis.x(result.win_rate), y + _BAR / 2), _WON)
    if result.interval:
        _draw_whisker(page, *map(axis.x, result.interval), y=y)
    star = "" if result.interval else " *"
    page.write(f"{result.win_rate:.0%}{star}", (axis.left + _PANEL + 14, y))


def _draw_damage(
    page: Page, axis: _Axis, y: float, result: Result, colours: Mapping[str, str]
) -> None:
    total, start = sum(result.damage.values()), 0.0
    for source, colour in colours.items():
        end = total if colour == _OTHERS[1] else start + result.damage.get(source, 0)
        page.fill((axis.x(start), y - _BAR / 2, axis.x(end), y + _BAR / 2), colour)
        start = end
    page.write(f"{total:.2f}", (axis.left + _PANEL + 14, y))


def _draw_wins_key(page: Page, x: int, y: int, results: Sequence[Result]) -> None:
    if any(each.interval for each in results):
        _draw_whisker(page, x, x + 36, y=y)
        page.write("95% interval", (x + 48, y), 18)
        y += 30
    if not all(each.interval for each in results):
        page.write("* Every seed gave the same game", (x, y), 18)


def _draw_whisker(page: Page, *ends: float, y: float) -> None:
    page.fill((ends[0], y - 1, ends[1], y + 1), paper.WHITE)
    for x in ends:
        page.fill((x - 1, y - 7, x + 1, y + 7), paper.WHITE)
