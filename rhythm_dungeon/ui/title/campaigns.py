"""The campaigns page lists the game's own and those of packs, with how far the player has got."""

from collections.abc import Callable, Sequence
from functools import partial

from rhythm_dungeon.content.floors.campaigns import title_case
from rhythm_dungeon.content.floors.definitions import ENDING, CampaignDefinition
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.game.run_config import DESCENT, Mode
from rhythm_dungeon.storage.progress import Unlocks
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.menu import MenuItem
from rhythm_dungeon.ui.menus.pages import ListPage, PageStack, ShowcaseEntry, ShowcasePage
from rhythm_dungeon.ui.router import Router
from rhythm_dungeon.ui.title.saves import SaveSummary


class CampaignMenu:
    """Opens the list of campaigns, and for each a page on which to continue or begin it."""

    def __init__(
        self,
        stack: PageStack,
        art: Art,
        router: Router,
        saves: Sequence[SaveSummary],
        begin: Callable[[Mode, str, str], None],
    ) -> None:
        """`begin` starts a new run, given its mode and its campaign's name and title."""
        self._stack, self._art, self._router = stack, art, router
        self._saves, self._begin = saves, begin

    def offer(self, library: Library, unlocks: Unlocks) -> None:
        """Opens the list. The usual run comes last, as Play leads to it too."""
        names = sorted(library.campaigns, key=lambda name: name == DESCENT)
        entries = [self._entry(name, library.campaigns[name], unlocks) for name in names]
        self._stack.open(ShowcasePage("Campaigns", "The game's own, and your packs'", entries))

    def _entry(self, name: str, campaign: CampaignDefinition, unlocks: Unlocks) -> ShowcaseEntry:
        title, sprite = campaign.title or title_case(name), f"things/{campaign.icon}"
        save = next((each for each in self._saves if each.campaign == name), None)
        reached = unlocks.endings.get(name, ())
        progress = "Finished" if reached else "Not finished"
        endings = {*campaign.endings, *([ENDING] if campaign.ending else [])}
        if reached and len(endings) > 1:
            progress = f"{len(endings.intersection(reached))} of {len(endings)} endings"
        item = MenuItem(
            title,
            partial(self._open, name, title, save),
            "won" if reached else "saved" if save else "",
            hint=campaign.description,
            colour=palette.GREEN if reached else palette.WHITE,
            icon=self._art.picture(sprite),
        )
        figures = [
            ("Progress", f"On floor {save.floor}" if save else progress),
            ("Lives", "Retry a level" if campaign.retry else "One"),
        ]
        return ShowcaseEntry(item, lambda step: self._art.picture(sprite, step / 2), figures)

    def _open(self, name: str, title: str, save: SaveSummary | None) -> None:
        kept = "The saved run is kept, under Play" if save else "From the first level"
        items = [
            MenuItem("Begin", partial(self._begin, Mode.NORMAL, name, title), hint=kept),
            MenuItem(
                "Begin with no beat",
                partial(self._begin, Mode.NO_BEAT, name, title),
                hint="The world waits for you",
            ),
        ]
        if save:
            resume = partial(self._router.continue_run, save.path)
            items.insert(0, MenuItem("Continue", resume, save.where, hint=save.config))
        self._stack.open(ListPage("Campaign", title, items))
