"""Which system this is, what it lacks, and what its user would type to get that."""

import os
import platform
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bootstrap.parts import Part

_INSTALLER_BY_FAMILY = {"debian": "apt", "ubuntu": "apt", "fedora": "dnf", "arch": "pacman"}
_COMMANDS = {
    "apt": "{sudo}apt-get update && {sudo}apt-get install",
    "dnf": "{sudo}dnf install",
    "pacman": "{sudo}pacman -S --needed",
    "xcode-select": "xcode-select",
    "brew": "brew install",
    "winget": "winget install",
}


@dataclass(frozen=True)
class System:
    platform: str
    installers: tuple[str, ...]
    is_root: bool = False

    @classmethod
    def this_one(cls) -> "System":
        if sys.platform == "win32":
            return cls("win32", ("winget",))
        if sys.platform == "darwin":
            return cls("darwin", ("xcode-select", "brew"))
        try:
            release = platform.freedesktop_os_release()
        except OSError:
            release = {}
        return cls.linux(release, is_root=os.geteuid() == 0)

    @classmethod
    def linux(cls, release: dict[str, str], is_root: bool) -> "System":
        """`release` is the content of os-release."""
        families = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
        known = [_INSTALLER_BY_FAMILY[name] for name in families if name in _INSTALLER_BY_FAMILY]
        return cls("linux", tuple(known[:1]), is_root)

    @property
    def may_use_apt(self) -> bool:
        return self.is_root and "apt" in self.installers

    def lacking(self, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if self.platform in part.platforms and not part.is_present()]

    def advice(self, parts: Sequence[Part]) -> str:
        """Names the parts, and ends with the line that installs them."""
        sudo = "" if self.is_root else "sudo "
        commands = [
            " ".join([_COMMANDS[installer].format(sudo=sudo), *packages])
            for installer in self.installers
            if (packages := packages_of(parts, installer))
        ]
        if commands:
            return f"install {listed(parts)} with: {' && '.join(commands)}"
        on_debian = " ".join(packages_of(parts, "apt"))
        return f"install {listed(parts)} (Debian's names: {on_debian})"


def packages_of(parts: Iterable[Part], installer: str) -> list[str]:
    return [name for part in parts for name in part.packages.get(installer, "").split()]


def listed(parts: Sequence[Part]) -> str:
    *others, last = (part.name for part in parts)
    return f"{', '.join(others)} and {last}" if others else last
