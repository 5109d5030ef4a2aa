"""A boss's name card shows as it enters and as it falls, and its lines show while play goes on."""

from typing import NamedTuple

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.play.hud.layout import HudLayout
from rhythm_dungeon.ui.play.timeline import Timeline

_CARD_BEATS = 6
_LINE_BARS = 2
_MAX_LINES = 3


class NameCard(NamedTuple):
    """A card has a boss's title, and a line under it."""

    title: str
    line: str
    colour: Colour
    until_beat: int


class BossWords:
    """Remembers the latest card, and the lines that enemies have lately said."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._noticed_beat = rules, -1
        self._said: list[tuple[int, str]] = []
        self.card: NameCard | None = None

    @property
    def lines(self) -> list[str]:
        return [line for _, line in self._said[-_MAX_LINES:]]

    def follow(self, timeline: Timeline) -> None:
        """Takes in the beats that have run since the last call."""
        latest = timeline.latest.frame.beat
        if latest < self._noticed_beat:  # The level has been started again, or stepped back.
            self._said, self.card = [], None
        for frame in filter(None, map(timeline.frame, range(self._noticed_beat + 1, latest + 1))):
            self.notice(frame)
        self._noticed_beat = latest

    def notice(self, frame: Frame) -> None:
        """Takes in one beat."""
        self._said = [each for each in self._said if each[0] > frame.beat]
        if self.card and self.card.until_beat <= frame.beat:
            self.card = None
        for event in frame.events:
            kind, until_beat = self._rules.enemies.get(event.name or ""), frame.beat + _CARD_BEATS
            if event.moment is Moment.ROAR:  # What it said of its last phase no longer holds.
                self._said = []
            elif event.moment is Moment.SAY and event.name and event.name not in self.lines:
                self._said.append((frame.beat + _LINE_BARS * frame.song.beats_per_bar, event.name))
            elif not (kind and kind.entrance_beats) or event.who == HERO:
                continue
            elif event.moment is Moment.ENTRANCE:
                self.card = NameCard(kind.title, kind.epithet, palette.RED, until_beat)
            elif event.moment is Moment.DIED:
                self.card, self._said = NameCard(kind.title, "falls", palette.GOLD, until_beat), []


def draw_name_card(layout: HudLayout, card: NameCard, top: int) -> int:
    """Draws a card in the boss bar's place, and returns its bottom. Both are in window pixels."""
    zoom, small, text = layout.zoom, layout.small_zoom, layout.canvas.text
    width, middle = layout.between_corners, layout.width // 2
    room = width - 10 * zoom
    fitting = (size for size in range(2 * small, small, -1))
    large = next((size for size in fitting if text.measure(card.title, size)[0] <= room), small)
    height = 12 * large + 12 * small * bool(card.line) + 8 * zoom
    draw_frame(layout.canvas, (middle - width // 2, top, width, height), zoom, card.colour)
    text.write(fit_text(card.title, large, room), (middle, top + 3 * zoom), large, palette.GOLD)
    at = (middle, top + 4 * zoom + 12 * large)
    text.write(fit_text(card.line, small, room), at, small, palette.CREAM)
    return top + height
