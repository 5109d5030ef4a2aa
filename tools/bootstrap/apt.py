"""Installs system packages, as root on Debian and Ubuntu."""

from collections.abc import Sequence

from bootstrap.console import say
from bootstrap.failure_log import FailureLog
from bootstrap.parts import Part
from bootstrap.quiet import CommandError, run_quietly
from bootstrap.system import System, listed, packages_of

# A new machine's own upgrade may hold the lock for a while.
_APT_GET = ("apt-get", "-o", "DPkg::Lock::Timeout=120")
# Without --no-remove, PulseAudio would push out a desktop's PipeWire.
_INSTALL = ("install", "--yes", "--no-install-recommends", "--no-remove")


def install_lacking(system: System, parts: Sequence[Part], log: FailureLog) -> None:
    """Does what it can. Whatever is still lacking afterwards is the caller's to report."""
    lacking = system.lacking(parts)
    if not lacking or not system.may_use_apt:
        return
    if {part.name for part in lacking} <= (log.lacking() or set()):
        return
    say(f"installing {listed(lacking)} with apt-get: {' '.join(packages_of(lacking, 'apt'))}")
    complaints = _apt_get("update")  # One dead source fails this, yet the others may serve.
    if _install(lacking):
        # One package that this release lacks must not keep out the rest.
        complaints += "".join(_install([part]) for part in lacking)
    if left := system.lacking(lacking):
        log.write((part.name for part in left), complaints)
        say(f"apt-get did not provide {listed(left)}; see {log.path}, and delete it to try again")
    else:
        log.forget()


def _install(parts: Sequence[Part]) -> str:
    return _apt_get(*_INSTALL, *packages_of(parts, "apt"))


def _apt_get(*arguments: str) -> str:
    """What went wrong, if anything did."""
    try:
        run_quietly([*_APT_GET, *arguments], DEBIAN_FRONTEND="noninteractive")
    except CommandError as error:
        return f"apt-get {' '.join(arguments)}\n{error.output}\n"
    except OSError as error:
        return f"{error}\n"
    return ""
