"""These helpers find the commands and examples on a page of the manual, and run them.

A fenced block whose first line is a comment with a path, as `# my_pack/data/enemies.yaml`, is a
file. In an `sh` block, each line that starts with `rhythm-dungeon` or `cd` is a command.
"""

import io
import os
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from rhythm_dungeon.cli import main

DOCS = Path(__file__).parents[2] / "docs"


class Block(NamedTuple):
    """This is one fenced code block of the manual."""

    language: str
    text: str

    @property
    def path(self):
        found = re.match(r"# (\S+\.\w+)\n", self.text)
        return found and found[1]

    @property
    def commands(self):
        """Returns each command as a list of words, without its comment."""
        lines = self.text.replace("\\\n", " ").splitlines() if self.language == "sh" else []
        words = (shlex.split(line, comments=True) for line in lines)
        return [line for line in words if line[:1] in (["rhythm-dungeon"], ["cd"])]


class Result(NamedTuple):
    """Holds a command's exit code and what it printed."""

    code: int
    out: str
    err: str


def blocks(page, heading=None):
    """Returns the code blocks of a page in docs/, or of the part under one `##` heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    if heading:
        text = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [Block(*found) for found in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)]


def run_command(*arguments):
    """Runs `rhythm-dungeon` in this process."""
    out, err, code = io.StringIO(), io.StringIO(), 0
    line = ["rhythm-dungeon", *map(str, arguments)]
    with mock.patch("sys.argv", line), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return Result(code, out.getvalue(), err.getvalue())


def follow(page, folder, heading=None, adapt=lambda arguments: arguments):
    """Follows a page's steps in `folder`, and returns each command's result by its arguments.

    `adapt` may change a command's arguments, or return None to skip it.
    """
    results = {}
    with chdir(folder):
        for block in blocks(page, heading):
            if block.path:
                Path(block.path).parent.mkdir(parents=True, exist_ok=True)
                Path(block.path).write_text(block.text, encoding="utf-8")
            for program, *arguments in block.commands:
                if program == "cd":
                    os.chdir(*arguments)
                elif (adapted := adapt(arguments)) is not None:
                    result = results[" ".join(arguments)] = run_command(*adapted)
                    assert result.code == 0, f"{page}: {' '.join(arguments)}: {result.err}"
    return results
