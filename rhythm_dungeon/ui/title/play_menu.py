"""These pages lead from "Play" to a game: its mode, its seed or level, and its difficulty."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from arcade import key

from rhythm_dungeon.content.heroes import fixed_hero, unlocked_heroes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.definitions.rules import NORMAL, Difficulty
from rhythm_dungeon.game.run_config import DESCENT, Mode, RunConfig, daily_seed, fresh_seed
from rhythm_dungeon.storage.progress import FIRST_STEPS, Progress, pack_names
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem, draw_button
from rhythm_dungeon.ui.menus.pages import (
    ListPage,
    MenuPage,
    PageStack,
    QuestionPage,
    ShowcaseEntry,
    ShowcasePage,
    face_of,
)
from rhythm_dungeon.ui.menus.panel import Panel
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.router import Router
from rhythm_dungeon.ui.title.hero_select import HeroPage
from rhythm_dungeon.ui.title.saves import MODE_NAMES, SaveSummary

_MAX_DIGITS = 12
_COLUMNS, _KEY_SIZE = 6, (40, 22)

_MASCOTS = ((99, "slime"), (119, "skeleton"), (169, "heavy"))
"""Each sprite stands for the difficulties up to that percentage of enemy health."""
_HARDEST_MASCOT = "boss"


class SeedPage(MenuPage):
    """This page asks for a seed. It has a number pad for players without a keyboard."""

    size = (300, 162)
    takes_text = True

    def __init__(self, then: Callable[[int], None]) -> None:
        digits = [MenuItem(digit, partial(self._add, digit)) for digit in "1234567890"]
        erase, go = MenuItem("Erase", self._erase), MenuItem("Go", self._go, colour=palette.GREEN)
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
        width = _COLUMNS * _KEY_SIZE[0]
        left = panel.middle - width // 2
        panel.stretch("well", (left + 1, 47, width - 2, 32))
        typed = panel.write(self._digits, panel.middle, 49, palette.GOLD, anchor=0.5, scale=2)
        if not (panel.motion.step and panel.motion.flashing):
            panel.fill((panel.middle + typed // 2 + 1, 54, 2, 17), palette.CREAM)
        for place, item, box in self.menu.lay_out(
            panel, (left, 85, width, 2 * _KEY_SIZE[1]), _KEY_SIZE[1]
        ):
            draw_button(panel, item, box, place == self.menu.row)
        panel.keys("{confirm}: choose   {clear}: erase   {back}: back")

    def _add(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:_MAX_DIGITS]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _go(self) -> None:
        if self._digits:
            self._then(int(self._digits))


class PlayMenu:
    """Opens each page on the way to a game, and has the router start what was chosen."""

    def __init__(
        self,
        stack: PageStack,
        library: Library,
        art: Art,
        router: Router,
        progress: Stored[Progress],
    ) -> None:
        self._stack, self._library, self._art = stack, library, art
        self._router, self._progress = router, progress
        self._unlocked = progress.value.unlocks(pack_names(library.packs.folders[1:])).rescued

    def offer(
        self,
        saves: Sequence[SaveSummary],
        abandon: Callable[[Path], None],
        songs: Callable[[], None],
    ) -> None:
        """Opens the first page, which lists the modes."""
        today = date.today()
        entries = [
            self._entry(
                MenuItem("New run", partial(self.ask_new_run, Mode.NORMAL)),
                "things/sword",
                "A new dungeon, and one life. Free a prisoner, to unlock a hero and more wares.",
            ),
            self._entry(
                MenuItem("Daily run", partial(self._ask_seeded_run, Mode.DAILY, daily_seed(today))),
                "things/lantern",
                f"The same dungeon for everyone on {today.isoformat()}.",
            ),
            self._entry(
                MenuItem("Seeded run", self._ask_seed),
                "things/key",
                "Give a number, and share its dungeon with a friend.",
            ),
            self._entry(
                MenuItem("No-beat run", partial(self.ask_new_run, Mode.NO_BEAT)),
                "things/campfire",
                "The world waits for you. Think for as long as you like.",
            ),
            self._entry(
                MenuItem("Single level", self._open_levels),
                "things/map",
                "One map, as often as you like.",
            ),
            self._entry(
                MenuItem("Songs", songs), "signals/beat", "Dance to your own music, in any mode."
            ),
        ]
        if saves:
            item = MenuItem(
                "Saved runs", partial(self._open_saves, saves, abandon), str(len(saves))
            )
            entries.append(self._entry(item, "things/chest", "Go on with one, or abandon it."))
        self._stack.open(ShowcasePage("Play", "How will you dance?", entries))

    def _entry(self, item: MenuItem, sprite: str, words: str) -> ShowcaseEntry:
        shown = MenuItem(
            item.label, item.choose, item.value, hint=words, icon=self._art.picture(sprite)
        )
        return ShowcaseEntry(shown, lambda step: self._art.picture(sprite, step / 2))

    def _ask_seed(self) -> None:
        self._stack.open(SeedPage(partial(self._ask_seeded_run, Mode.SEEDED)))

    def ask_new_run(self, mode: Mode, campaign: str = DESCENT, title: str = "") -> None:
        config = RunConfig(mode, fresh_seed(), campaign=campaign, unlocked=self._unlocked)
        self._ask_hero(title or MODE_NAMES[mode], config)

    def _ask_seeded_run(self, mode: Mode, seed: int) -> None:
        self._ask_hero(f"{MODE_NAMES[mode]}, seed {seed}", RunConfig(mode, seed))

    def _ask_hero(self, line: str, config: RunConfig) -> None:
        """Asks for a run's hero, if there is a choice, and then for its difficulty."""

        def ask_difficulty(hero: str) -> None:
            self._ask_difficulty(
                line, lambda name: self._ask_rung(replace(config, difficulty=name, hero=hero))
            )

        def choose(hero: str) -> None:
            self._progress.change(lambda old: old.with_last_hero(hero))
            ask_difficulty(hero)

        is_fixed = fixed_hero(self._library, config.campaign)
        if is_fixed or len(unlocked_heroes(self._library.own_rules, self._unlocked)) < 2:
            ask_difficulty("")
            return
        self._stack.open(page := HeroPage(self._library, self._art, self._unlocked, line, choose))
        page.select(self._progress.value.last_hero)

    def _ask_rung(self, config: RunConfig) -> None:
        """Starts a run. A player who has won the descent first chooses a rung of its ladder."""
        ladder, start = self._library.ladder, self._router.start_run
        top = self._progress.value.open_rung(pack_names(self._library.packs.folders[1:]))
        if not (top and ladder and config.campaign == DESCENT):
            start(config)
            return
        plain = MenuItem("No ladder", partial(start, config))
        entries = [self._entry(plain, "things/stairs", "The usual rules.")]
        for number, (name, rung) in enumerate(list(ladder.items())[: top + 1], 1):
            label, words = f"{number}. {readable_name(name)}", rung.description
            if number > top:
                item, sprite = MenuItem(label, value="locked"), "things/gold_key"
                words += f" Win on rung {top} to open it."
            else:
                item = MenuItem(label, partial(start, replace(config, rung=number)))
                sprite = f"things/{rung.icon}"
                words += " The rules before it hold too." if number > 1 else ""
            entries.append(self._entry(item, sprite, words))
        self._stack.open(ShowcasePage("The ladder", "Each rung adds a harder rule", entries))

    def _ask_level(self, name: str, path: Path) -> None:
        self._ask_difficulty(
            name,
            lambda difficulty: self._router.start_level(path, RunConfig(Mode.LEVEL, 0, difficulty)),
        )

    def _ask_difficulty(self, line: str, start: Callable[[str], None]) -> None:
        known = self._library.own_rules.difficulties
        entries = []
        for name, difficulty in known.items():
            mascot = partial(self._art.portrait, _mascot_of(difficulty))
            choose, face = partial(start, name), face_of(mascot(0))
            item = MenuItem(readable_name(name), choose, hint=difficulty.description, icon=face)
            entries.append(ShowcaseEntry(item, mascot, _figures_of(difficulty)))
        self._stack.open(page := ShowcasePage("Difficulty", line, entries))
        page.menu.row = list(known).index(NORMAL)

    def _open_levels(self) -> None:
        levels = sorted(self._library.packs.levels().items(), key=lambda e: e[0] != FIRST_STEPS)
        named = ((name.replace("_", " ").title(), path) for name, path in levels)
        items = [MenuItem(name, partial(self._ask_level, name, path)) for name, path in named]
        self._stack.open(ListPage("Single level", "The game's own, and your packs'", items))

    def _open_saves(self, saves: Sequence[SaveSummary], abandon: Callable[[Path], None]) -> None:
        items = [
            MenuItem(s.where, partial(self._open_save, s, abandon), hint=s.config) for s in saves
        ]
        self._stack.open(ListPage("Saved runs", "The latest first", items))

    def _open_save(self, save: SaveSummary, abandon: Callable[[Path], None]) -> None:
        question = QuestionPage(
            "Abandon it?",
            f"It scores nothing, and cannot be taken up again.\nIts replay is kept.\n{save.where}",
            no=("Keep it", self._stack.close),
            yes=("Abandon it", partial(abandon, save.path)),
        )
        items = [
            MenuItem("Continue", partial(self._router.continue_run, save.path), hint=save.config),
            MenuItem("Abandon", partial(self._stack.open, question), colour=palette.ORANGE),
        ]
        self._stack.open(ListPage("Saved run", save.where, items))


def _mascot_of(difficulty: Difficulty) -> str:
    fitting = (sprite for most, sprite in _MASCOTS if difficulty.health_percent <= most)
    return next(fitting, _HARDEST_MASCOT)


def _figures_of(difficulty: Difficulty) -> list[tuple[str, str]]:
    extra, least = difficulty.extra_windup_beats, difficulty.min_warning_beats
    return [
        ("Enemy health", f"{difficulty.health_percent}%"),
        ("Enemy damage", f"{difficulty.damage_percent}%"),
        ("Warning", f"{least}+ beats" + (", slow" if extra > 0 else ", quick" if extra else "")),
    ]
