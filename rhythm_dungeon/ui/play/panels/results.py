"""How a single level ended."""

from dataclasses import replace

from arcade import key

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.storage.attempts import is_lesson_won
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.panels.timekeeping import HISTOGRAM_WIDTH, DelayOffer, draw_histogram
from rhythm_dungeon.ui.play.wares import killer_name

_TOP = 50
_FIGURES_WIDTH = 130


class ResultsPanel(Page):
    """One is made for each ending."""

    size = (390, 214)

    def __init__(self, jukebox: Jukebox, exits: Exits, sitting: Sitting) -> None:
        offer = DelayOffer(jukebox, sitting.conductor.fresh_timings)
        again = Item("Play again", exits.start_again, shortcut=key.R)
        first, ways_out = [again], exits.items()
        if exits.title and is_lesson_won(sitting.conductor.run):
            first = [Item("On to the dungeon!", exits.title, colour=palette.GREEN), again]
            ways_out = replace(exits, title=None).items()
        super().__init__(Menu(lambda: [*first, *offer.items(), *ways_out]))
        self._sitting = sitting

    def fill_in(self, sheet: Sheet) -> None:
        sitting = self._sitting
        conductor, tally, frame = sitting.conductor, sitting.tally, sitting.conductor.run.frame
        if frame.outcome is Outcome.WON:
            sheet.heading("Stairs reached!", sitting.stage.level.title, palette.TEAL)
        else:
            killer = next(e.name for e in frame.events if e.moment is Moment.DIED and e.who == HERO)
            sheet.heading("You died", f"Slain by: {killer_name(killer or '', sitting.stage.rules)}")
        figures = (
            ("Beats", str(frame.beat)),
            ("Enemies beaten", str(tally.kills.total())),
            ("Longest groove", str(tally.best_streak)),
            ("Timing bonus", f"+{conductor.on_beat_percent}%"),
            ("Score", f"{conductor.score:,}"),
        )
        sheet.figures(figures, (2 * MARGIN, _TOP, _FIGURES_WIDTH, ROW))
        box = (sheet.width - 2 * MARGIN - HISTOGRAM_WIDTH, _TOP, HISTOGRAM_WIDTH, 54)
        draw_histogram(sheet, box, conductor.timings if conductor.judges else None)
        self.menu.draw(sheet, (sheet.middle - 110, 129, 220, 4 * ROW), centred=True)
        sheet.keys("{confirm}: choose", "R: play again   Q: quit")
