"""Commands print tables that fit the terminal. Whatever a pack has written stays plain text."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from rhythm_dungeon.errors import printable


def print_columns(
    rows: Iterable[Sequence[str]],
    *,
    has_header: bool = False,
    indent: int = 2,
    align_right: bool = False,
) -> None:
    """Prints rows as a table.

    `has_header` makes the first row its headings. `align_right` is for figures, which wrap only in
    their headings.
    """
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    cells = [[Text(printable(cell)) for cell in row] for row in rows]
    if not cells:
        return
    table = Table(box=None, pad_edge=False, show_header=has_header)
    for heading in cells[0]:
        table.add_column(heading, justify="right" if align_right else "left", overflow="fold")
    for row in cells[1:] if has_header else cells:
        table.add_row(*row)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100
    console = Console(width=max(width, 40), color_system=None)
    with console.capture() as captured:
        console.print(Padding(table, (0, 0, 0, indent), expand=False))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
