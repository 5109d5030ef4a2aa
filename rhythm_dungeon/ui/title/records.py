"""The records page lists the best scores and the replays."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from rhythm_dungeon.game.run_config import DESCENT
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.progress import FULL_TEMPO, Score
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import MARGIN, Panel, Tabs
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.title.saves import MODE_NAMES

_REPLAY_NAME = re.compile(r"([\d-]{10})_(\d\d)-(\d\d)-\d\d_([a-z_]*[a-z])(_\d+)?")


class RecordsPage(MenuPage):
    """This page has a tab of scores and a tab of replays. Choosing an entry plays its replay."""

    def __init__(self, scores: Iterable[Score], watch: Callable[[Path], None]) -> None:
        lists = (score_items(scores, watch), _replay_items(watch))
        self._tabs = Tabs(("Best scores", "Replays"))
        super().__init__(Menu(lambda: lists[self._tabs.shown]))

    def press(self, symbol: int) -> str | None:
        if self._tabs.press(symbol):
            self.menu.row = 0
            return MOVE_SOUND
        return super().press(symbol)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Records")
        self._tabs.draw(panel)
        self.menu.draw(panel, (MARGIN, 52, panel.inner_width, 9 * ROW))
        if self.menu.selected:
            panel.hint(self.menu.hint)
            panel.keys("{confirm}: watch   {back}: back")
        else:
            panel.write("None yet. Go and dance!", panel.middle, 112, palette.MIST, anchor=0.5)
            panel.keys("{back}: back")


def score_items(scores: Iterable[Score], watch: Callable[[Path], None]) -> list[MenuItem]:
    """Returns an item for each score, ranked within its own table."""
    ranks: Counter[object] = Counter()
    items = []
    for score in sorted(scores, key=lambda score: score.table):
        ranks[score.table] += 1
        title = score.campaign_title or readable_name(score.campaign)
        campaign = "" if score.campaign == DESCENT else f"{title}, "
        table = f"{campaign}{MODE_NAMES.get(score.mode, score.mode)}, {score.difficulty}"
        if score.rung:
            table += f", rung {score.rung}"
        if score.hero:
            table = f"{readable_name(score.hero)}: {table}"
        if score.packs:
            table = f"With {' + '.join(score.packs)}: {table}"
        end = f"Slain by {score.killer} in {score.floor}" if score.killer else "Won"
        if score.retries:
            end += f", with {score.retries} {'retry' if score.retries == 1 else 'retries'}"
        won = "" if score.killer else "  ·  won"
        slowed = score.tempo_percent < FULL_TEMPO
        assist = f"  ·  tempo assist {score.tempo_percent}%" if slowed else ""
        items.append(
            MenuItem(
                f"No. {ranks[score.table]}:  {score.points:,}{won}{assist}",
                partial(watch, run_files.replays_folder() / Path(score.replay).name),
                table,
                hint=f"{end.replace('_', ' ')}  ·  seed {score.seed}  ·  {score.day}",
                colour=palette.WHITE if score.killer else palette.GREEN,
            )
        )
    return items


def _replay_items(watch: Callable[[Path], None]) -> list[MenuItem]:
    """Returns an item for each replay, from its file's name alone, as there may be thousands."""
    items = []
    for path in sorted(run_files.replays_folder().glob("*.json"), reverse=True):
        found = _REPLAY_NAME.fullmatch(path.stem)
        label = f"{found[1]}  {found[2]}:{found[3]}" if found else path.stem
        mode = MODE_NAMES.get(found[4], "") if found else ""
        items.append(MenuItem(label, partial(watch, path), mode, hint=path.name))
    return items
