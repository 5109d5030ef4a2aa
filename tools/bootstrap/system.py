"""Finds which parts in system_parts.csv this machine lacks, and how its user can install them."""

import csv
import importlib.util
import os
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

from tools.bootstrap.launcher import RUNNING

# A part is a row of the table. Its apt names are those that Debian's and Ubuntu's releases share.
Part = dict[str, str]
_TABLE = Path(__file__).with_name("system_parts.csv").read_text("utf-8").replace("3.X", RUNNING)
PARTS: list[Part] = list(csv.DictReader(_TABLE.splitlines()))

_LINUX_INSTALLERS = {"debian": "apt", "ubuntu": "apt", "fedora": "dnf", "arch": "pacman"}
_INSTALL_COMMANDS = {
    "apt": "sudo apt-get update && sudo apt-get install",
    "dnf": "sudo dnf install",
    "pacman": "sudo pacman -S --needed",
    "xcode-select": "xcode-select",
    "brew": "brew install",
    "winget": "winget install",
}


def installers() -> list[str]:
    """Returns this system's package managers, or none on a Linux of an unknown family."""
    if sys.platform in ("win32", "darwin"):
        return ["winget"] if sys.platform == "win32" else ["xcode-select", "brew"]
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    families = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return [_LINUX_INSTALLERS[name] for name in families if name in _LINUX_INSTALLERS][:1]


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def missing(*needs: str) -> list[Part]:
    """Returns the absent parts for these needs. macOS and Windows need only those they package."""
    parts = [part for part in PARTS if part["needed for"] in needs]
    if sys.platform in ("win32", "darwin"):
        parts = [part for part in parts if any(part[installer] for installer in installers())]
    return [p for p in parts if not all(has(p["kind"], name) for name in p["look for"].split())]


def has(kind: str, name: str) -> bool:
    """Looks for one file or module. It runs on every start, so it never starts a process."""
    if kind == "program":
        return shutil.which(name) is not None
    if kind == "module":
        importlib.invalidate_caches()  # apt may have just added the module.
        return importlib.util.find_spec(name) is not None
    if kind == "compiler" and sys.platform == "darwin":  # Its /usr/bin/cc exists without one.
        clang = Path("/Library/Developer/CommandLineTools/usr/bin/clang")
        return clang.exists() or any(Path("/Applications").glob("Xcode*.app"))
    if kind == "compiler":
        compiler = os.environ.get("CC", "").strip() or sysconfig.get_config_var("CC") or "cc"
        return has("program", compiler.split()[0]) and has("header", name)
    if kind == "header":
        folders = [sysconfig.get_path("include"), *_search_path("CPATH", "C_INCLUDE_PATH")]
        folders += ["/usr/include", "/usr/local/include", "/opt/homebrew/include"]
    else:
        folders = [*_search_path("LD_LIBRARY_PATH"), "/usr/lib", "/usr/lib64", "/usr/local/lib"]
        multiarch = sysconfig.get_config_var("MULTIARCH") or f"{platform.machine()}-linux-gnu"
        folders += ["/lib", "/lib64", f"/usr/lib/{multiarch}"]
    return any(os.access(Path(folder, name), os.R_OK) for folder in folders if folder)


def _search_path(*variables: str) -> list[str]:
    return [folder for name in variables for folder in os.environ.get(name, "").split(os.pathsep)]


def names(parts: list[Part]) -> str:
    return ", ".join(part["name"] for part in parts)


def packages(parts: list[Part], installer: str) -> str:
    return " ".join(part[installer] for part in parts if part[installer])


def advice(parts: list[Part]) -> str:
    """Names the parts, and ends with the command line that installs them."""
    usable = [installer for installer in installers() if packages(parts, installer)]
    if not usable:
        return f"install {names(parts)} (Debian's names: {packages(parts, 'apt')})"
    line = " && ".join(f"{_INSTALL_COMMANDS[each]} {packages(parts, each)}" for each in usable)
    return f"install {names(parts)} with: {line.replace('sudo ', '') if is_root() else line}"
