"""How a whole run ended."""

from textwrap import shorten

from arcade import Texture, key

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.outing import Outing
from rhythm_dungeon.storage.keeper import Keeper
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.panels.panel import Panel
from rhythm_dungeon.ui.play.panels.timekeeping import HISTOGRAM_WIDTH, DelayOffer, draw_histogram
from rhythm_dungeon.ui.play.wares import titled

_SIZE = (412, 222)
_TOP = 50
_PORTRAIT = 60
_MOST_LETTERS = 140


class SummaryPanel(Panel):
    def __init__(
        self, jukebox: Jukebox, exits: Exits, outing: Outing, keeper: Keeper, art: Art
    ) -> None:
        offer = DelayOffer(jukebox, outing.conductor.fresh_timings)
        again = Item("Another run", exits.start_again, shortcut=key.R)
        self.menu = Menu(lambda: [again, *offer.items(), *exits.items()])
        journey, rules = outing.journey, outing.stage.rules
        totals, self._won = journey.totals, journey.outcome is Outcome.WON
        self._timings = outing.timings if outing.conductor.judges else None
        self._picture = art.portrait("hero") if self._won else _likeness(totals.killer, rules, art)
        where = f"{outing.stage.level.title}, floor {journey.floor} of {len(journey.stops)}"
        slain = f"Slain by: {totals.killer.replace('_', ' ')}  ·  "
        self._subheading = where if self._won else slain + where
        rank = f"No. {keeper.rank}" if keeper.rank else "none" if keeper.counts else "practice"
        self._figures = (
            ("Kills", str(sum(totals.kills.values()))),
            ("Gold", str(journey.run.frame.player.gold)),
            ("Score", f"{journey.score:,}"),
            ("Rank", rank),
            ("Seed", str(journey.terms.seed)),
        )
        self._news = _rescues(keeper.journey.freed, rules)
        self._record = (
            f"{titled(journey.terms.difficulty)}, {totals.beats:,} beats, longest groove "
            f"{totals.best_streak}, timing bonus +{totals.on_beat_percent}%"
        )

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, _SIZE)
        heading, colour = ("Victory!", palette.GOLD) if self._won else ("You died", palette.RED)
        sheet.heading(heading, self._subheading, colour)
        sheet.fill(box := (MARGIN, _TOP, _PORTRAIT, _PORTRAIT), palette.INK)
        sheet.outline(box, colour)
        sheet.put(self._picture, (MARGIN + 6, _TOP + 6, 48, 48))
        left, right = MARGIN + _PORTRAIT + 10, sheet.width - MARGIN - HISTOGRAM_WIDTH
        sheet.figures(self._figures, (left, _TOP, right - left - 12, 12))
        draw_histogram(sheet, (right, _TOP, HISTOGRAM_WIDTH, 45), self._timings)
        if self._news:
            sheet.paragraph(self._news, 114, palette.GREEN)
        else:
            sheet.write(self._record, sheet.middle, 120, palette.MIST, anchor=0.5)
        self.menu.draw(sheet, (sheet.middle - 125, 142, 250, 4 * ROW))
        sheet.keys("Enter: choose     R: another run     Q: quit")


def _likeness(killer: str, rules: Rules, art: Art) -> Texture:
    if killer in rules.enemies:
        return art.portrait(rules.enemies[killer].sprite)
    if killer in rules.traps:
        return art.picture(f"things/trap_{killer}", progress=1)
    return art.picture(art.first(f"things/{killer}", "signals/heart_empty"))


def _rescues(prisoners: tuple[str, ...], rules: Rules) -> str:
    if not prisoners:
        return ""
    wares = [name for name, ware in rules.wares.items() if ware.unlocked_by in prisoners]
    unlocked = f" Later runs may have: {', '.join(wares)}." if wares else ""
    words = f"Rescued: {', '.join(prisoners)}.{unlocked}".replace("_", " ")
    return shorten(words, _MOST_LETTERS, placeholder="…")
