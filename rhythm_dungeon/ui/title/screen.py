"""The title screen."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import arcade
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.definitions.difficulty import NORMAL
from rhythm_dungeon.game.journey.terms import DESCENT, Mode, Terms, daily_seed, fresh_seed
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.ribbons import Ribbons
from rhythm_dungeon.ui.play.panels.panel import Panel
from rhythm_dungeon.ui.play.wares import titled
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.title import records
from rhythm_dungeon.ui.title.hall import draw_hall
from rhythm_dungeon.ui.title.pages import FrontPage, ListPage, SeedPage

_FIRST_LEVEL = "first_steps"


@dataclass(frozen=True)
class Ways:
    """Where the title screen leads."""

    run: Callable[[Terms], None]
    resume: Callable[[Path], None]
    level: Callable[[Path, Terms], None]
    replay: Callable[[Path], None]
    unsaved: Callable[[], None] | None = None
    """Goes on with a run for which the disk had no room."""


class TitleScreen(Screen):
    def __init__(
        self, jukebox: Jukebox, clock: Callable[[], float], library: Library, art: Art, ways: Ways
    ) -> None:
        super().__init__(jukebox, clock)
        self._library, self._art, self._ways = library, art, ways
        self._progress = stored_progress(jukebox.notices.warn).value
        self._saves, self._save_shown = records.readable_saves(jukebox.notices.warn), 0
        self._newcomer = not (self._saves or self._progress.scores or runs.latest_replay())
        self._pages: list[Panel] = [FrontPage(self._front_items)]
        self._hall_canvas = Canvas()

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol != key.ESCAPE:
            self.jukebox.chime(self._pages[-1].press(symbol))
        elif len(self._pages) > 1:
            self._pages.pop()
            self.jukebox.chime("menu_move")

    def on_text(self, text: str) -> None:
        if isinstance(page := self._pages[-1], SeedPage):
            page.type(text)

    def menu_in_view(self) -> Menu:
        return self._pages[-1].menu

    def tick(self, now: float) -> None:
        self.jukebox.keep_playing(now)
        self.draw_slowly(self.jukebox.speaker.song is None)

    def paint(self, now: float) -> None:
        size, jukebox = self.window.get_size(), self.jukebox
        beat = max(jukebox.metronome.seen_beat_at(now), 0) if jukebox.speaker.song else 0.99
        draw_hall(self._hall_canvas, self._art, size, beat)
        self._hall_canvas.draw()
        self._pages[-1].draw(self.canvas, size)

    def paint_ribbons(self, ribbons: Ribbons, now: float) -> None:
        ribbons.bottom = self.window.height - 2
        super().paint_ribbons(ribbons, now)

    def drop(self, path: Path) -> None:
        if path.suffix == ".json":
            self._ways.replay(path)
        elif self.jukebox.speaker.song is not None:
            super().drop(path)

    def _front_items(self) -> list[Item]:
        today, packs_campaigns = date.today(), self._library.campaigns.keys() - {DESCENT}
        daily = partial(self._ask_shared, Mode.DAILY, daily_seed(today))
        seeded = partial(self._open, SeedPage(partial(self._ask_shared, Mode.SEEDED)))
        rows: tuple[tuple[str, Callable[[], None], str], ...] = (
            ("New run", partial(self._ask_own, Mode.NORMAL), "A new dungeon, and one life"),
            ("Seeded run", seeded, "Type a number, and share the dungeon with a friend"),
            ("Daily run", daily, f"The same dungeon for everyone on {today.isoformat()}"),
            ("No-beat run", partial(self._ask_own, Mode.NO_BEAT), "The world waits for you"),
            ("Single level", self._levels, "One map, as often as you like"),
            *[("Campaigns", self._campaigns, "From your packs")] * bool(packs_campaigns),
            ("Best scores", self._scores, "And their replays"),
            ("Replays", self._replays, "Every run and every attempt is recorded"),
        )
        return [
            *self._first_items(),
            *(Item(label, choose, hint=hint) for label, choose, hint in rows),
            Item("Quit", arcade.exit, shortcut=key.Q, hint="Until the next dance"),
        ]

    def _first_items(self) -> list[Item]:
        if self._ways.unsaved:
            hint = "It could not be saved, so it lasts only until you quit"
            return [Item("Continue", self._ways.unsaved, "not saved", hint=hint)]
        if self._saves:
            save, several = self._saves[self._save_shown], len(self._saves) > 1
            resume, turn = partial(self._ways.resume, save.path), self._turn if several else None
            return [Item("Continue", resume, save.where, turn, hint=save.details)]
        if not self._newcomer:
            return []
        hint = "A short level that teaches the moves"
        return [
            Item("First Steps", self._first_steps, "start here", hint=hint, colour=palette.GREEN)
        ]

    def _first_steps(self) -> None:
        self._ways.level(self._library.packs.level(_FIRST_LEVEL), Terms(Mode.LEVEL))

    def _turn(self, way: int) -> None:
        self._save_shown = (self._save_shown + way) % len(self._saves)

    def _open(self, page: Panel) -> None:
        self._pages.append(page)

    def _ask_own(self, mode: Mode, campaign: str = DESCENT) -> None:
        terms = partial(
            Terms, mode, fresh_seed(), campaign=campaign, unlocked=self._progress.rescued
        )
        line = records.MODE_NAMES[mode] if campaign == DESCENT else titled(campaign)
        self._ask_difficulty(line, lambda name: self._ways.run(terms(difficulty=name)))

    def _ask_shared(self, mode: Mode, seed: int) -> None:
        line = f"{records.MODE_NAMES[mode]}, seed {seed}"
        self._ask_difficulty(line, lambda name: self._ways.run(Terms(mode, seed, name)))

    def _ask_level(self, name: str, path: Path) -> None:
        self._ask_difficulty(name, lambda hard: self._ways.level(path, Terms(Mode.LEVEL, 0, hard)))

    def _ask_difficulty(self, line: str, start: Callable[[str], None]) -> None:
        known = self._library.own_rules.difficulties
        items = [Item(titled(n), partial(start, n), hint=d.description) for n, d in known.items()]
        self._open(page := ListPage("Difficulty", line, items, "start"))
        page.menu.row = list(known).index(NORMAL)

    def _levels(self) -> None:
        levels = sorted(self._library.packs.levels().items(), key=lambda e: e[0] != _FIRST_LEVEL)
        named = ((name.replace("_", " ").title(), path) for name, path in levels)
        items = [Item(name, partial(self._ask_level, name, path)) for name, path in named]
        self._open(ListPage("Single level", "The game's own, and your packs'", items, "choose"))

    def _campaigns(self) -> None:
        items = [
            Item(titled(name), partial(self._ask_own, Mode.NORMAL, name), hint=each.description)
            for name, each in self._library.campaigns.items()
            if name != DESCENT
        ]
        self._open(ListPage("Campaigns", "Whole runs from your packs", items, "choose"))

    def _scores(self) -> None:
        items = records.score_items(self._progress.scores, self._ways.replay)
        self._open(ListPage("Best scores", "For each mode and difficulty", items, "watch", 380))

    def _replays(self) -> None:
        items = records.replay_items(self._ways.replay)
        self._open(ListPage("Replays", "The newest first", items, "watch"))
