"""A virtual environment in the checkout, with the game installed in it as editable."""

import hashlib
import json
import os
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from bootstrap.console import SetupError, say
from bootstrap.interpreter import RUNNING
from bootstrap.quiet import CommandError, run_quietly

CHECKOUT = Path(__file__).resolve().parents[2]


class State(Enum):
    CURRENT = auto()
    OUTDATED = auto()
    """It is whole, but pyproject.toml has changed."""
    UNUSABLE = auto()
    """It is absent, half made or damaged, or was made by another Python or in another place."""


@dataclass(frozen=True)
class Environment:
    name: str
    extra: str = ""
    checkout: Path = CHECKOUT

    @property
    def folder(self) -> Path:
        return self.checkout / self.name

    @property
    def records(self) -> Path:
        """The set-up's own files, which outlast a rebuild."""
        return self.folder / "setup"

    @property
    def scripts(self) -> Path:
        return self._path("scripts")

    @property
    def site_packages(self) -> Path:
        return self._path("purelib")

    @property
    def python(self) -> Path:
        return self.program("python")

    def program(self, name: str) -> Path:
        return self.scripts / (f"{name}.exe" if sys.platform == "win32" else name)

    def state(self) -> State:
        try:
            stamp = json.loads(self._stamp.read_bytes())
            is_whole = self.python.exists() and set(stamp["contents"]) <= set(self._contents())
            if not is_whole or stamp["origin"] != self._origin():
                return State.UNUSABLE
            return State.CURRENT if stamp["pyproject"] == self._pyproject() else State.OUTDATED
        except (OSError, ValueError, KeyError, TypeError):
            return State.UNUSABLE

    def bring_up_to_date(self) -> None:
        state = self.state()
        if state is State.CURRENT:
            return
        pyproject = self._pyproject()
        self._stamp.unlink(missing_ok=True)  # An install that is cut short leaves no stamp.
        try:
            if state is State.UNUSABLE:
                say(f"making {self.name} with Python {RUNNING}; this takes a minute, once")
                self._make_empty()
            else:
                say(f"refreshing {self.name}, as pyproject.toml has changed")
            self.install("--editable", f".[{self.extra}]" if self.extra else ".")
        except CommandError as error:
            raise SetupError(
                f"could not make {self.name}, which takes a connection to PyPI. "
                f"Mend the cause below, and run this command again.\n{error}"
            ) from error
        self._link_checkout_relatively()
        stamp = {"origin": self._origin(), "pyproject": pyproject, "contents": self._contents()}
        self.records.mkdir(exist_ok=True)
        self._stamp.write_text(json.dumps(stamp, indent=2), encoding="ascii")

    def install(self, *requirements: str) -> None:
        # -I keeps pip from counting packages on PYTHONPATH as installed.
        pip = [str(self.python), "-I", "-m", "pip", "--disable-pip-version-check", "--no-input"]
        run_quietly([*pip, "install", "--no-user", *requirements], cwd=self.checkout)

    @property
    def _stamp(self) -> Path:
        return self.records / "stamp.json"

    def _path(self, kind: str) -> Path:
        return Path(sysconfig.get_path(kind, "venv", {"base": str(self.folder)}))

    def _origin(self) -> list[str]:
        return [sys.version, str(Path(sys.base_prefix).resolve()), str(self.checkout), self.extra]

    def _pyproject(self) -> str:
        return hashlib.sha256((self.checkout / "pyproject.toml").read_bytes()).hexdigest()

    def _contents(self) -> list[str]:
        """The top level only: quick, and enough to notice a package or program that has gone."""
        folders = (self.folder, self.scripts, self.site_packages)
        entries = (path for folder in folders for path in folder.iterdir() if path != self.records)
        names = (f"{path.parent.name}/{path.name}" for path in entries)
        # pip's own version is the user's to change.
        return sorted(name for name in names if not ("__pycache__" in name or "/pip-" in name))

    def _make_empty(self) -> None:
        # This very process may be running on the Python that is about to be removed.
        base_python = getattr(sys, "_base_executable", sys.executable)
        self.folder.mkdir(exist_ok=True)
        for path in set(self.folder.iterdir()) - {self.records}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        run_quietly([base_python, "-I", "-m", "venv", self.folder])

    def _link_checkout_relatively(self) -> None:
        """Keeps accents out of the editable install's .pth file.

        It is written in UTF-8, but Python 3.11 reads it in the locale's encoding.
        """
        relative = os.path.relpath(self.checkout, self.site_packages)
        for link in self.site_packages.glob("*rhythm_dungeon*.pth"):
            link.write_text(f"{relative}\n", encoding="ascii")
