"""What the game is made of. Each licence is as its package's or its font's own metadata has it."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.pages import Page
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel

LIBRARIES = {
    "arcade": "MIT",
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


class CreditsPage(Page):
    def __init__(self) -> None:
        super().__init__(Menu(list))

    def fill_in(self, sheet: Panel) -> None:
        sheet.heading("Credits")
        sheet.paragraph(_OWN_WORK, (sheet.middle - 150, 32, 300, 2 * LINE), palette.CREAM)
        half = (
            sheet.write(
                "Built with Python and these libraries", sheet.middle, 63, palette.GOLD, anchor=0.5
            )
            // 2
        )
        for left in (sheet.middle - half - 16, sheet.middle + half + 4):
            sheet.ornament("gem", left, 64)
        libraries, width = list(LIBRARIES.items()), sheet.inner_width // 2
        rows = -(-len(libraries) // 2)
        for column, part in enumerate((libraries[:rows], libraries[rows:])):
            sheet.figures(part, (MARGIN + 10 + column * width, _TABLE_TOP, width - 20, LINE))
        sheet.hint(_FALLBACK_FONT)
        sheet.keys("{back}: back")
