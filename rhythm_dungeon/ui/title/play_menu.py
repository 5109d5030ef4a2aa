"""These pages lead from "Play" to a game: its mode, its seed or level, and its difficulty."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.definitions.rules import NORMAL, Difficulty
from rhythm_dungeon.game.run_config import DESCENT, Mode, RunConfig, daily_seed, fresh_seed
from rhythm_dungeon.storage.progress import FIRST_STEPS
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.menu import Item, Menu, draw_button
from rhythm_dungeon.ui.menus.pages import (
    Exhibit,
    ListPage,
    Page,
    Pile,
    QuestionPage,
    ShowcasePage,
    face_of,
)
from rhythm_dungeon.ui.menus.panel import Panel
from rhythm_dungeon.ui.notices import titled
from rhythm_dungeon.ui.router import Router
from rhythm_dungeon.ui.title.saves import MODE_NAMES, Save


_MOST_DIGITS = 12
_COLUMNS, _KEY = 6, (40, 22)

_MASCOTS = ((99, "slime"), (119, "skeleton"), (169, "heavy"))
"""Each sprite stands for the difficulties up to that percentage of enemy health."""
_HARDEST_MASCOT = "boss"


class SeedPage(Page):
    """This page asks for a seed. It has a number pad for players without a keyboard."""

    size = (300, 162)

    def __init__(self, then: Callable[[int], None]) -> None:
        digits = [Item(digit, partial(self._add, digit)) for digit in "1234567890"]
        erase, go = Item("Erase", self._erase), Item("Go", self._go, colour=palette.GREEN)
        self._keys = [*digits[:5], erase, *digits[5:], go]
        super().__init__(Menu(lambda: self._keys, _COLUMNS))
        self._then, self._digits = then, ""

    def type(self, text: str) -> None:
        for digit in filter(str.isdecimal, text):
            self._add(str(int(digit)))
            self.menu.row = len(self._keys) - 1

    def press(self, symbol: int) -> str | None:
        if symbol in (key.BACKSPACE, key.DELETE):
            self._erase()
        return super().press(symbol)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Seeded run", "The same number gives everyone the same dungeon")
        width = _COLUMNS * _KEY[0]
        left = panel.middle - width // 2
        panel.stretch("well", (left + 1, 47, width - 2, 32))
        typed = panel.write(self._digits, panel.middle, 49, palette.GOLD, anchor=0.5, scale=2)
        if not (panel.motion.step and panel.motion.flashing):
            panel.fill((panel.middle + typed // 2 + 1, 54, 2, 17), palette.CREAM)
        for place, item, box in self.menu.lay_out(panel, (left, 85, width, 2 * _KEY[1]), _KEY[1]):
            draw_button(panel, item, box, place == self.menu.row)
        panel.keys("{confirm}: choose   {clear}: erase   {back}: back")

    def _add(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:_MOST_DIGITS]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _go(self) -> None:
        if self._digits:
            self._then(int(self._digits))


class Modes:
    """Opens each page on the way to a game, and has the router start what was chosen."""

    def __init__(
        self, pile: Pile, library: Library, art: Art, router: Router, unlocked: tuple[str, ...]
    ) -> None:
        self._pile, self._library, self._art = pile, library, art
        self._router, self._unlocked = router, unlocked

    def offer(
        self, saves: Sequence[Save], abandon: Callable[[Path], None], songs: Callable[[], None]
    ) -> None:
        """Opens the first page, which lists the modes."""
        today = date.today()
        exhibits = [
            self._exhibit(
                Item("New run", partial(self._ask_own, Mode.NORMAL)),
                "things/sword",
                "A new dungeon, and one life. Free a prisoner, and later runs have more wares.",
            ),
            self._exhibit(
                Item("Daily run", partial(self._ask_shared, Mode.DAILY, daily_seed(today))),
                "things/lantern",
                f"The same dungeon for everyone on {today.isoformat()}.",
            ),
            self._exhibit(
                Item("Seeded run", self._ask_seed),
                "things/key",
                "Give a number, and share its dungeon with a friend.",
            ),
            self._exhibit(
                Item("No-beat run", partial(self._ask_own, Mode.NO_BEAT)),
                "things/campfire",
                "The world waits for you. Think for as long as you like.",
            ),
            self._exhibit(
                Item("Single level", self._levels), "things/map", "One map, as often as you like."
            ),
            self._exhibit(
                Item("Songs", songs), "signals/beat", "Dance to your own music, in any mode."
            ),
        ]
        if self._library.campaigns.keys() - {DESCENT}:
            item = Item("Campaigns", self._campaigns)
            exhibits.append(self._exhibit(item, "things/sign", "Whole runs from your packs."))
        if saves:
            item = Item("Saved runs", partial(self._saves, saves, abandon), str(len(saves)))
            exhibits.append(self._exhibit(item, "things/chest", "Go on with one, or abandon it."))
        self._pile.open(ShowcasePage("Play", "How will you dance?", exhibits))

    def _exhibit(self, item: Item, sprite: str, words: str) -> Exhibit:
        shown = Item(
            item.label, item.choose, item.value, hint=words, icon=self._art.picture(sprite)
        )
        return Exhibit(shown, lambda step: self._art.picture(sprite, step / 2))

    def _ask_seed(self) -> None:
        self._pile.open(SeedPage(partial(self._ask_shared, Mode.SEEDED)))

    def _ask_own(self, mode: Mode, campaign: str = DESCENT) -> None:
        config = partial(RunConfig, mode, fresh_seed(), campaign=campaign, unlocked=self._unlocked)
        line = MODE_NAMES[mode] if campaign == DESCENT else titled(campaign)
        self._ask_difficulty(line, lambda name: self._router.start_run(config(difficulty=name)))

    def _ask_shared(self, mode: Mode, seed: int) -> None:
        line = f"{MODE_NAMES[mode]}, seed {seed}"
        self._ask_difficulty(line, lambda name: self._router.start_run(RunConfig(mode, seed, name)))

    def _ask_level(self, name: str, path: Path) -> None:
        self._ask_difficulty(
            name, lambda hard: self._router.start_level(path, RunConfig(Mode.LEVEL, 0, hard))
        )

    def _ask_difficulty(self, line: str, start: Callable[[str], None]) -> None:
        known = self._library.own_rules.difficulties
        exhibits = []
        for name, difficulty in known.items():
            mascot = partial(self._art.portrait, _mascot_of(difficulty))
            choose, face = partial(start, name), face_of(mascot(0))
            item = Item(titled(name), choose, hint=difficulty.description, icon=face)
            exhibits.append(Exhibit(item, mascot, _figures_of(difficulty)))
        self._pile.open(page := ShowcasePage("Difficulty", line, exhibits))
        page.menu.row = list(known).index(NORMAL)

    def _levels(self) -> None:
        levels = sorted(self._library.packs.levels().items(), key=lambda e: e[0] != FIRST_STEPS)
        named = ((name.replace("_", " ").title(), path) for name, path in levels)
        items = [Item(name, partial(self._ask_level, name, path)) for name, path in named]
        self._pile.open(ListPage("Single level", "The game's own, and your packs'", items))

    def _campaigns(self) -> None:
        items = [
            Item(titled(name), partial(self._ask_own, Mode.NORMAL, name), hint=each.description)
            for name, each in self._library.campaigns.items()
            if name != DESCENT
        ]
        self._pile.open(ListPage("Campaigns", "Whole runs from your packs", items))

    def _saves(self, saves: Sequence[Save], abandon: Callable[[Path], None]) -> None:
        items = [Item(s.where, partial(self._save, s, abandon), hint=s.config) for s in saves]
        self._pile.open(ListPage("Saved runs", "The latest first", items))

    def _save(self, save: Save, abandon: Callable[[Path], None]) -> None:
        question = QuestionPage(
            "Abandon it?",
            f"It scores nothing, and cannot be taken up again.\nIts replay is kept.\n{save.where}",
            no=("Keep it", self._pile.close),
            yes=("Abandon it", partial(abandon, save.path)),
        )
        items = [
            Item("Continue", partial(self._router.continue_run, save.path), hint=save.config),
            Item("Abandon", partial(self._pile.open, question), colour=palette.ORANGE),
        ]
        self._pile.open(ListPage("Saved run", save.where, items))


def _mascot_of(difficulty: Difficulty) -> str:
    fitting = (sprite for most, sprite in _MASCOTS if difficulty.health_percent <= most)
    return next(fitting, _HARDEST_MASCOT)


def _figures_of(difficulty: Difficulty) -> list[tuple[str, str]]:
    extra = difficulty.extra_windup_beats
    return [
        ("Enemy health", f"{difficulty.health_percent}%"),
        ("Enemy damage", f"{difficulty.damage_percent}%"),
        ("Warning", f"{extra:+} beat{'s' * (abs(extra) > 1)}" if extra else "as usual"),
    ]
