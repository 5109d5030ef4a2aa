"""Text in columns that fit the terminal. Whatever a pack has written stays plain text."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from rhythm_dungeon.errors import printable


def print_columns(
    rows: Iterable[Sequence[str]], *, headed: bool = False, indent: int = 2, right: bool = False
) -> None:
    """Columns to the `right` are figures, which wrap only in their headings."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    cells = [[Text(printable(cell)) for cell in row] for row in rows]
    if not cells:
        return
    table = Table(box=None, pad_edge=False, show_header=headed)
    for heading in cells[0]:
        table.add_column(heading, justify="right" if right else "left", overflow="fold")
    for row in cells[headed:]:
        table.add_row(*row)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100
    console = Console(width=max(width, 40), color_system=None)
    with console.capture() as captured:
        console.print(Padding(table, (0, 0, 0, indent), expand=False))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
