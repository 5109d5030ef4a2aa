"""The end of a replay."""

from arcade import key

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.screening import Screening
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.wares import killer_name


class LastFramePanel(Page):
    size = (280, 122)

    def __init__(self, exits: Exits, screening: Screening) -> None:
        items = [Item("Watch again", exits.start_again, shortcut=key.R), *exits.items()]
        super().__init__(Menu(lambda: items))
        killer = killer_name(screening.recording.totals.killer, screening.stage.rules)
        endings = {Outcome.WON: "Won", Outcome.DEAD: f"Slain by: {killer}", None: "Left unfinished"}
        frame, leg = screening.conductor.run.frame, screening.recording.legs[screening.leg]
        cut_short = frame.beat < len(leg.moves)
        self._ending = "The rest was too long to keep" if cut_short else endings[frame.outcome]

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading("End of the replay", self._ending)
        self.menu.draw(sheet, (sheet.middle - 80, 48, 160, 3 * ROW), centred=True)
        sheet.keys("{confirm}: choose", "R: watch again   Q: quit")
