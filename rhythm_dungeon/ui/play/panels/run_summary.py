"""The run's summary puts the hero's build on show, with the score and what is next to unlock."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from arcade import Texture, key

from rhythm_dungeon.content.heroes import describe_rescues, next_unlock
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import DESCENT
from rhythm_dungeon.game.sessions import RunSession
from rhythm_dungeon.picture.held_weapons import armed_sprite
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import FULL_TEMPO, Progress, stored_progress
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import FACE_SIZE, MenuPage, face_of
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel, draw_portrait_box
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.play.item_labels import ItemLabel, inventory_labels, killer_name
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.panels.results import DelayOffer, draw_histogram, recap_items

_TOP, _LOWER_TOP = 45, 110
_PORTRAIT_SIZE, _LEFT_WIDTH = 62, 172
_CELL, _GRID_ROWS = 19, 3
_BUILD, _TIMING = "Your build", "Timing"


class Prospect(NamedTuple):
    """A prospect is a line about what the run has unlocked, or what a later one can."""

    words: str
    colour: Colour
    picture: Texture
    known: bool = True
    """Unless this is true, the picture is a silhouette."""


class RunSummaryPanel(MenuPage):
    """The selected item decides whether the lower right shows prospects, a piece or the timing."""

    def __init__(
        self,
        context: AppContext,
        exits: Exits,
        session: RunSession,
        autosave: Autosave,
        art: Art,
        recap: Callable[[], None] | None = None,
    ) -> None:
        run, rules = session.run, session.loaded.rules
        player, totals = run.attempt.frame.player, run.totals
        self._art, self._won, self._piece = art, run.outcome is Outcome.WON, 0
        self._build = build_labels(player, rules)
        self._offer = DelayOffer(context, session.conductor.fresh_timings)
        again = MenuItem("Another run", exits.start_again, shortcut=key.R)
        super().__init__(
            Menu(
                lambda: [
                    *(again, *recap_items(recap), *self._build_items(), MenuItem(_TIMING)),
                    *(*self._offer.items(), *exits.items()),
                ]
            )
        )
        self._hero = armed_sprite(rules.hero_sprite, player.weapon)
        self._timings = session.timings if session.conductor.judges else None
        where = f"{session.loaded.level.title}, floor {run.floor} of {run.floor_count}"
        slain = f"Slain by: {killer_name(totals.killer, rules)}  ·  "
        self._subheading = where if self._won else slain + where
        if autosave.rank and autosave.packs:
            self._subheading += f"  ·  with {' + '.join(autosave.packs)}"
        unranked = "none" if autosave.counts else "practice"
        self._figures = (
            ("Kills", str(sum(totals.kills.values()))),
            ("Gold", str(player.gold)),
            ("Score", f"{run.score:,}"),
            ("Rank", f"No. {autosave.rank}" if autosave.rank else unranked),
            ("Seed", str(run.config.seed)),
        )
        self._route = "Route: " + " > ".join(title.removeprefix("The ") for title in run.route)
        self._details = _describe_play(session, autosave)
        progress = stored_progress(context.notices.warn).value
        self._prospects = list(prospects(run, progress, autosave, art))

    def fill_in(self, panel: Panel) -> None:
        heading, colour = ("Victory!", palette.TEAL) if self._won else ("You died", palette.CRIMSON)
        panel.heading(heading, self._subheading, colour)
        picture = self._art.portrait(self._hero, panel.motion.step if self._won else 0)
        draw_portrait_box(panel, (MARGIN, _TOP, _PORTRAIT_SIZE, _PORTRAIT_SIZE), picture, colour)
        left = MARGIN + _PORTRAIT_SIZE + 6
        panel.figures(self._figures, (left, _TOP + 1, MARGIN + _LEFT_WIDTH - left - 2, LINE))
        self.menu.draw(panel, (MARGIN, _LOWER_TOP, _LEFT_WIDTH, panel.foot - 5 - _LOWER_TOP))
        left = MARGIN + _LEFT_WIDTH + 6
        width, selected = panel.width - MARGIN - left, self.menu.selected
        label = selected.label if selected else ""
        self._draw_build(panel, left, width, label == _BUILD)
        box = (left, _LOWER_TOP - 2, width, panel.foot - 3 - _LOWER_TOP)
        if label == _BUILD:
            self._draw_piece(panel, box)
        elif label in (_TIMING, *(item.label for item in self._offer.items())):
            draw_histogram(panel, (left + 2, _LOWER_TOP + 1, width - 4, 32), self._timings)
            panel.paragraph(self._details, (left, _LOWER_TOP + 50, width, 3 * LINE), palette.MIST)
        else:
            self._draw_prospects(panel, box)
        panel.keys("{confirm}: choose", "R: another run   Q: quit")

    def _build_items(self) -> list[MenuItem]:
        place = f"{self._piece + 1} of {len(self._build)}"
        item = MenuItem(_BUILD, partial(self._turn, 1), place, self._turn)
        return [item] if self._build else []

    def _turn(self, way: int) -> None:
        self._piece = (self._piece + way) % len(self._build)

    def _show_piece(self, piece: int) -> None:
        self._piece = piece
        while (item := self.menu.selected) and item.label != _BUILD:
            self.menu.press(key.DOWN)

    def _draw_build(self, panel: Panel, left: int, width: int, is_selected: bool) -> None:
        """Draws each piece's icon, which a click selects."""
        panel.stretch("well", (left, _TOP, width, _PORTRAIT_SIZE))
        columns = max(1, (width - 4) // _CELL)
        first = max(0, self._piece // columns + 1 - _GRID_ROWS) * columns
        left += (width - columns * _CELL + 1) // 2
        for place, label in enumerate(self._build[first : first + _GRID_ROWS * columns]):
            x, y = left + place % columns * _CELL, _TOP + 3 + place // columns * _CELL
            box = (x, y, _CELL - 1, _CELL - 1)
            if is_selected and first + place == self._piece:
                panel.fill((x - 1, y - 1, _CELL + 1, _CELL + 1), palette.WHITE)
                panel.fill(box, palette.INK)
            panel.fill(box, palette.faded(palette.STONE, 0.4))
            panel.put(self._art.picture(label.sprite), (x + 1, y + 1, ART_PIXELS, ART_PIXELS))
            panel.button(box, partial(self._show_piece, first + place))

    def _draw_piece(self, panel: Panel, box: Box) -> None:
        (left, top, width, height), label = box, self._build[self._piece]
        note = f"{readable_name(label.family)} relic" if label.family else label.note
        taken = panel.write(note, left + width, top, palette.MIST, anchor=1)
        panel.write(label.name, left, top, palette.GOLD, room=int(width - taken) - 4)
        words = (left, top + LINE + 2, width, height - LINE - 2)
        panel.paragraph(label.description, words, anchor=0)

    def _draw_prospects(self, panel: Panel, box: Box) -> None:
        left, top, width, height = box
        panel.write(self._route, left + width / 2, top, palette.CREAM, anchor=0.5, room=int(width))
        shown = self._prospects[:2]
        top, each_height = top + LINE + 2, (height - LINE - 2) // max(len(shown), 1)
        for words, colour, picture, known in shown:
            side = min(picture.width, FACE_SIZE)
            place = (left + (FACE_SIZE - side) // 2, top + (FACE_SIZE - side) // 2, side, side)
            panel.put(picture, place, palette.WHITE if known else palette.STONE, wash=not known)
            indent = FACE_SIZE + 3
            panel.paragraph(words, (left + indent, top, width - indent, each_height), colour, 0)
            top += each_height


def build_labels(player: Player, rules: Rules) -> list[ItemLabel]:
    """Returns the weapon, the relics by family with the largest first, and then gear and skills."""
    labels = inventory_labels(player, rules)
    weapon, rest = labels[: bool(player.weapon)], labels[bool(player.weapon) :]
    families = [label.family for label in rest if label.family]
    return [*weapon, *sorted(rest, key=lambda each: (-families.count(each.family), each.family))]


def prospects(run: Run, progress: Progress, autosave: Autosave, art: Art) -> Iterator[Prospect]:
    """Yields the rung that a win has opened, what rescues gave, and then what is still to earn."""
    rungs, top = list(run.library.ladder.values()), progress.open_rung(autosave.packs)
    has_ladder = run.config.campaign == DESCENT
    number = run.config.rung + 1
    has_opened = has_ladder and run.outcome is Outcome.WON and number == top <= len(rungs)
    if has_opened:
        words = f"Rung {top} of the ladder is open: {rungs[top - 1].description}"
        yield Prospect(words, palette.GOLD, art.picture(f"things/{rungs[top - 1].icon}"))
    if run.freed:
        freed = f"Rescued: {', '.join(run.freed)}.".replace("_", " ")
        gains = describe_rescues(run.library.own_rules, run.freed)
        yield Prospect(gains or freed, palette.GREEN, art.picture("things/prisoner"))
    if unlock := next_unlock(run.library, progress.unlocks(autosave.packs).rescued):
        face = face_of(art.portrait(unlock.sprite))
        yield Prospect(f"Next hero: {unlock.task}", palette.MIST, face, known=False)
    if has_ladder and top < len(rungs) and not has_opened:
        words = f"Rung {top + 1}, after a win{f' on rung {top}' if top else ''}:"
        icon = art.picture(f"things/{rungs[top].icon}")
        yield Prospect(f"{words} {rungs[top].description}", palette.MIST, icon, known=False)


def _describe_play(session: RunSession, autosave: Autosave) -> str:
    config, totals = session.run.config, session.run.totals
    parts = (
        readable_name(config.difficulty),
        f"rung {config.rung}" if config.rung else "",
        f"tempo assist {autosave.tempo_percent}%" if autosave.tempo_percent < FULL_TEMPO else "",
        f"{totals.beats:,} beats",
        f"longest groove {totals.best_streak}",
        f"timing +{totals.on_beat_percent}%" if session.conductor.judges else "",
        f"{totals.retries} {'retry' if totals.retries == 1 else 'retries'}"
        if totals.retries
        else "",
    )
    return ", ".join(filter(None, parts))
