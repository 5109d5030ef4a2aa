"""Runs installers, whose output matters only when they fail."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from bootstrap.console import SetupError

_LINES_SHOWN = 15


class CommandError(SetupError):
    def __init__(self, output: str) -> None:
        self.output = output
        super().__init__("\n".join(f"    {line}" for line in output.splitlines()[-_LINES_SHOWN:]))


def run_quietly(command: Sequence[str | Path], cwd: Path | None = None, **variables: str) -> None:
    finished = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if finished.returncode != 0:
        raise CommandError(finished.stdout)
