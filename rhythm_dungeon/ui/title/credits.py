"""The credits say what the game is made of. Each licence is as its own metadata gives it."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel

LIBRARIES = {
    "arcade": "MIT",
    "charset-normalizer": "MIT",
    "filelock": "MIT",
    "miniaudio": "MIT",
    "NumPy": "BSD-3-Clause, and more",
    "Pillow": "MIT-CMU",
    "platformdirs": "MIT",
    "PyAudio": "MIT",
    "pydantic": "MIT",
    "pyglet": "BSD",
    "PyTMX": "LGPLv3",
    "PyYAML": "MIT",
    "Rich": "MIT",
    "soundfile": "BSD 3-Clause",
    "Typer": "MIT",
    "zstandard": "BSD-3-Clause",
}
_OWN_WORK = (
    "The pictures, the music, the sounds and this lettering are the project's own, "
    "built from its text sources."
)
_FALLBACK_FONT = "Fallback font: Liberation Sans, under the SIL Open Font License 1.1"
_TABLE_TOP = 80


class CreditsPage(MenuPage):
    """This page names the libraries and the fallback font, with their licences."""

    def __init__(self) -> None:
        super().__init__(Menu(list))

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Credits")
        panel.paragraph(_OWN_WORK, (panel.middle - 150, 32, 300, 2 * LINE), palette.CREAM)
        half = (
            panel.write(
                "Built with Python and these libraries", panel.middle, 63, palette.GOLD, anchor=0.5
            )
            // 2
        )
        for left in (panel.middle - half - 16, panel.middle + half + 4):
            panel.ornament("gem", left, 64)
        libraries, width = list(LIBRARIES.items()), panel.inner_width // 2
        rows = -(-len(libraries) // 2)
        for column, part in enumerate((libraries[:rows], libraries[rows:])):
            panel.figures(part, (MARGIN + 10 + column * width, _TABLE_TOP, width - 20, LINE))
        panel.hint(_FALLBACK_FONT)
        panel.keys("{back}: back")
