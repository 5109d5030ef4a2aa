"""Keeps a virtual environment in the checkout ready to use, with the game installed as editable."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from tools.bootstrap import system
from tools.bootstrap.launcher import RUNNING, SetupError, say

CHECKOUT = Path(__file__).resolve().parents[2]


class Environment:
    """Installs the system packages, the Python packages and PyAudio for one `.venv-*` folder."""

    def __init__(self, name: str, extra: str = "", checkout: Path = CHECKOUT) -> None:
        self.name = name
        self.extra = extra
        self.checkout = checkout
        self.folder = checkout / name
        self.scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(self.folder)}))
        self.site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(self.folder)}))
        self.python = self.program("python")
        self.records = self.folder / "setup"  # The stamp, lock and logs here outlast a rebuild.

    def program(self, name: str) -> Path:
        return self.scripts / (f"{name}.exe" if sys.platform == "win32" else name)

    def prepare(self, needs: list[str], purpose: str) -> None:
        """Does whatever set-up is left to do. `needs` are groups in system_parts.csv."""
        current = hashlib.sha256((self.checkout / "pyproject.toml").read_bytes()).hexdigest()
        installed = self._installed_hash()
        # A ready environment takes no lock, so it also starts from a read-only checkout.
        with nullcontext() if installed == current else locked(self.records / "lock"):
            if installed != current:  # Another start may have done the work while this one waited.
                installed = self._installed_hash()
            wanted = needs if installed and self._has_pyaudio() else [*needs, "pyaudio"]
            self._install_with_apt(wanted if installed else [*wanted, "venv"])
            if installed != current:
                self._install_game(current, rebuild=not installed)
        if not self._has_pyaudio():
            self._install_pyaudio()
        if parts := system.missing(*needs):
            say(f"{purpose}, {system.advice(parts)}")

    def _installed_hash(self) -> str | None:
        """Returns the hash of the installed pyproject.toml, or None if a rebuild is needed."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            stamp = json.loads((self.records / "stamp.json").read_bytes())
            is_whole = self.python.exists() and set(stamp["contents"]) <= set(self._contents())
            if is_whole and stamp["origin"] == self._origin():
                return str(stamp["pyproject"])
        return None

    def _origin(self) -> list[str]:
        """Lists what the environment was made with. A change in any of it calls for a rebuild."""
        return [sys.version, str(Path(sys.base_prefix).resolve()), str(self.checkout), self.extra]

    def _contents(self) -> list[str]:
        """Lists the top-level packages and programs, but not pip's version, which may change."""
        folders = (self.folder, self.scripts, self.site_packages)
        names = (f"{folder.name}/{path.name}" for folder in folders for path in folder.iterdir())
        return sorted(name for name in names if not ("__pycache__" in name or "/pip-" in name))

    def _install_game(self, pyproject_hash: str, rebuild: bool) -> None:
        """Writes the stamp last, so that the next start rebuilds an install that was cut short."""
        (self.records / "stamp.json").unlink(missing_ok=True)
        if rebuild:
            if parts := system.missing("venv"):
                raise SetupError(f"this Python cannot make an environment; {system.advice(parts)}")
            say(f"making {self.name} with Python {RUNNING}; this takes a minute, once")
            for path in set(self.folder.iterdir()) - {self.records}:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
        else:
            say(f"refreshing {self.name}, as pyproject.toml has changed")
        # This process may be running on the environment's own Python, which has just been removed.
        python = getattr(sys, "_base_executable", sys.executable)
        errors = run_quietly(python, "-I", "-m", "venv", self.folder) if rebuild else ""
        errors = errors or self._pip("--editable", f".[{self.extra}]" if self.extra else ".")
        if errors:
            problem = f"could not make {self.name}, which takes a connection to PyPI."
            remedy = "Mend the cause below, and run this command again."
            raise SetupError("\n    ".join([f"{problem} {remedy}", *errors.splitlines()[-15:]]))
        # Python 3.11 misreads accents in a .pth file, and a relative path has none.
        for link in self.site_packages.glob("*rhythm_dungeon*.pth"):
            link.write_text(os.path.relpath(self.checkout, self.site_packages) + "\n", "ascii")
        stamp = {"origin": self._origin(), "pyproject": pyproject_hash}
        (self.records / "stamp.json").write_text(json.dumps(stamp | {"contents": self._contents()}))

    def _pip(self, *requirements: str) -> str:
        # -I keeps pip from counting packages on PYTHONPATH as installed.
        pip = ("-I", "-m", "pip", "--disable-pip-version-check", "--no-input", "install")
        return run_quietly(self.python, *pip, "--no-user", *requirements, cwd=self.checkout)

    def _has_pyaudio(self) -> bool:
        return (self.site_packages / "pyaudio").is_dir()

    def _install_pyaudio(self) -> None:
        """Tries even if parts seem to be missing, as the compiler may know where they are."""
        parts = system.missing("pyaudio")
        log = self.records / "pyaudio.log"
        with nullcontext() if _failed_before(log, parts) else locked(self.records / "lock"):
            if not (self._has_pyaudio() or _failed_before(log, parts)):
                say("adding PyAudio")
                project = tomllib.loads((self.checkout / "pyproject.toml").read_text("utf-8"))
                errors = self._pip(*project["project"]["optional-dependencies"]["pyaudio"])
                _log_errors(log, parts, errors)
        if not self._has_pyaudio():
            remedy = system.advice(parts) if parts else f"see {log}, and delete it to try again"
            say(f"PyAudio did not build, so miniaudio plays instead; for truer timing, {remedy}")

    def _install_with_apt(self, needs: list[str]) -> None:
        """Installs what it can if this is root on Debian or Ubuntu, and never stops the set-up."""
        parts = system.missing(*needs)
        log = self.records / "apt.log"
        may_install = parts and system.is_root() and "apt" in system.installers()
        if not may_install or _failed_before(log, parts):
            return
        say(f"installing {system.names(parts)} with apt-get: {system.packages(parts, 'apt')}")
        apt = ("apt-get", "-o", "DPkg::Lock::Timeout=120")  # A new machine may still be upgrading.
        errors = run_quietly(*apt, "update")  # One dead source fails this, yet others may serve.
        # Without --no-remove, PulseAudio would push out a desktop's PipeWire.
        install = (*apt, "install", "--yes", "--no-install-recommends", "--no-remove")
        if run_quietly(*install, *system.packages(parts, "apt").split()):
            # One package that this release lacks must not keep out the rest.
            errors += "".join(run_quietly(*install, *part["apt"].split()) for part in parts)
        if left := system.missing(*needs):
            errors += f"apt-get did not provide {system.names(left)}"
            say(f"apt-get did not provide {system.names(left)}; see {log}, and delete it to retry")
        _log_errors(log, left, errors if left else "")


def _failed_before(log: Path, parts: list[system.Part]) -> bool:
    """Says whether a step has failed with just these parts missing, and so would fail again."""
    heading = f"Failed while lacking: {system.names(parts)}\n"
    return log.exists() and log.read_text("utf-8", "replace").startswith(heading)


def _log_errors(log: Path, parts: list[system.Part], errors: str) -> None:
    log.unlink(missing_ok=True)
    if errors:
        log.write_text(f"Failed while lacking: {system.names(parts)}\n\n{errors}", "utf-8")


def run_quietly(*command: str | Path, cwd: Path | None = None) -> str:
    """Runs an installer. Returns "" if it succeeds, and all that it printed if it fails."""
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        subprocess.check_output(command, cwd=cwd, env=env, input=b"", stderr=subprocess.STDOUT)
    except subprocess.CalledProcessError as error:
        return f"{error.output.decode(errors='replace')}(exit code {error.returncode})\n"
    except OSError as error:
        return f"{error}\n"
    return ""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes a second start wait for the first. The system frees the lock if its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if not _try_lock(file.fileno()):
            say("waiting for another start to finish setting up")
            while not _try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError, PermissionError):
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
