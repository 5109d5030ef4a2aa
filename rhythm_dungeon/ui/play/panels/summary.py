"""How a whole run ended."""

from collections.abc import Callable
from functools import partial

from arcade import Texture, key

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.outing import Outing
from rhythm_dungeon.storage.keeper import Keeper
from rhythm_dungeon.storage.progress import FULL_TEMPO
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.niche import draw_niche
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.panels.timekeeping import HISTOGRAM_WIDTH, DelayOffer, draw_histogram
from rhythm_dungeon.ui.play.wares import killer_name
from rhythm_dungeon.ui.wording import titled

_TOP = 45
_NICHE = 62


class SummaryPanel(Page):
    def __init__(
        self, jukebox: Jukebox, exits: Exits, outing: Outing, keeper: Keeper, art: Art
    ) -> None:
        offer = DelayOffer(jukebox, outing.conductor.fresh_timings)
        again = Item("Another run", exits.start_again, shortcut=key.R)
        super().__init__(Menu(lambda: [again, *offer.items(), *exits.items()]))
        journey, rules = outing.journey, outing.stage.rules
        totals, self._won = journey.totals, journey.outcome is Outcome.WON
        self._timings = outing.timings if outing.conductor.judges else None
        hero = partial(art.portrait, "hero")
        self._picture = hero if self._won else _likeness(totals.killer, rules, art)
        where = f"{outing.stage.level.title}, floor {journey.floor} of {len(journey.stops)}"
        slain = f"Slain by: {killer_name(totals.killer, rules)}  ·  "
        self._subheading = where if self._won else slain + where
        rank = f"No. {keeper.rank}" if keeper.rank else "none" if keeper.counts else "practice"
        if keeper.rank and keeper.packs:
            self._subheading += f"  ·  with {' + '.join(keeper.packs)}"
        assist = f", tempo assist {keeper.tempo_percent}%" * (keeper.tempo_percent < FULL_TEMPO)
        self._figures = (
            ("Kills", str(sum(totals.kills.values()))),
            ("Gold", str(journey.run.frame.player.gold)),
            ("Score", f"{journey.score:,}"),
            ("Rank", rank),
            ("Seed", str(journey.terms.seed)),
        )
        self._news = _rescues(keeper.journey.freed, rules)
        bonus = f", timing +{totals.on_beat_percent}%" * outing.conductor.judges
        self._record = (
            f"{titled(journey.terms.difficulty)}{assist}, {totals.beats:,} beats, longest groove "
            f"{totals.best_streak}{bonus}"
        )

    def fill_in(self, sheet: Sheet) -> None:
        heading, cloth = ("Victory!", palette.TEAL) if self._won else ("You died", palette.CRIMSON)
        sheet.heading(heading, self._subheading, cloth)
        picture = self._picture(sheet.motion.step)
        draw_niche(sheet, (MARGIN, _TOP, _NICHE, _NICHE), picture, cloth)
        left, right = MARGIN + _NICHE + 9, sheet.width - MARGIN - 2 - HISTOGRAM_WIDTH
        sheet.figures(self._figures, (left, _TOP + 1, right - left - 12, LINE))
        draw_histogram(sheet, (right, _TOP + 1, HISTOGRAM_WIDTH, 45), self._timings)
        sheet.write(self._record, sheet.middle, 109, palette.MIST, anchor=0.5)
        end = sheet.paragraph(self._news, (MARGIN, 121, sheet.inner_width, 2 * LINE), palette.GREEN)
        top = max(end + 2, 135)
        self.menu.draw(sheet, (sheet.middle - 110, top, 220, sheet.foot - 5 - top), centred=True)
        sheet.keys("{confirm}: choose", "R: another run   Q: quit")


def _likeness(killer: str, rules: Rules, art: Art) -> Callable[[int], Texture]:
    """By the step of the dance."""
    if killer in rules.enemies:
        return partial(art.portrait, rules.enemies[killer].sprite)
    if killer in rules.traps:
        return lambda _: art.picture(f"things/trap_{killer}", progress=1)
    return lambda _: art.picture(art.first(f"things/{killer}", "signals/heart_empty"))


def _rescues(prisoners: tuple[str, ...], rules: Rules) -> str:
    if not prisoners:
        return ""
    wares = [name for name, ware in rules.wares.items() if ware.unlocked_by in prisoners]
    unlocked = f" Later runs may have: {', '.join(wares)}." if wares else ""
    return f"Rescued: {', '.join(prisoners)}.{unlocked}".replace("_", " ")
