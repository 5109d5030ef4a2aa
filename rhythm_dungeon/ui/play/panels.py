"""The pause, win and death screens."""

from collections.abc import Sequence
from dataclasses import dataclass

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.controls import HELP

_WIDTH_PIXELS = 270
_MOST_TITLE_LETTERS = 36


@dataclass(frozen=True)
class Panel:
    heading: str
    colour: Colour
    subheading: str
    rows: Sequence[tuple[str, str]]
    keys: str


def pause_panel(sitting: Sitting) -> Panel:
    title = sitting.stage.level.title
    return Panel("Paused", palette.CREAM, title, HELP, "Esc: go on     R: start again     Q: quit")


def ending_panel(sitting: Sitting) -> Panel:
    conductor, tally = sitting.conductor, sitting.tally
    frame, keys = conductor.run.frame, "R or Enter: play again     Q: quit"
    rows = (
        ("Beats", str(frame.beat)),
        ("Enemies beaten", str(tally.kills.total())),
        ("Longest groove", str(tally.best_streak)),
        ("Timing bonus", f"+{conductor.on_beat_percent}%"),
        ("Score", str(conductor.score)),
    )
    if frame.outcome is Outcome.WON:
        return Panel("Stairs reached!", palette.GOLD, sitting.stage.level.title, rows, keys)
    killer = next(e.name for e in frame.events if e.moment is Moment.DIED and e.who == HERO)
    return Panel("You died", palette.RED, f"Slain by: {killer}".replace("_", " "), rows, keys)


def draw_panel(canvas: Canvas, panel: Panel, window_size: tuple[int, int], zoom: int) -> None:
    width, height = _WIDTH_PIXELS * zoom, (88 + 14 * len(panel.rows)) * zoom
    middle, top = window_size[0] / 2, (window_size[1] - height) / 2
    box = (middle - width / 2, top, width, height)
    canvas.fill((0, 0, *window_size), faded(palette.INK, 0.6))
    canvas.fill(box, palette.NIGHT)
    canvas.outline(box, palette.STONE, 2 * zoom)
    canvas.text.write(panel.heading, (middle, top + 8 * zoom), 2 * zoom, panel.colour)
    subheading = panel.subheading[:_MOST_TITLE_LETTERS]
    canvas.text.write(subheading, (middle, top + 34 * zoom), zoom, palette.MIST)
    for row, (name, value) in enumerate(panel.rows):
        y, inset = top + (56 + 14 * row) * zoom, width / 2 - 30 * zoom
        canvas.text.write(name, (middle - inset, y), zoom, palette.MIST, anchor=0)
        canvas.text.write(value, (middle + inset, y), zoom, palette.WHITE, anchor=1)
    canvas.text.write(panel.keys, (middle, top + height - 22 * zoom), zoom, palette.CREAM)
