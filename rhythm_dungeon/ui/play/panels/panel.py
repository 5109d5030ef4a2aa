from rhythm_dungeon.ui.menus.page import Page


class Panel(Page):
    """A page that covers a floor."""
