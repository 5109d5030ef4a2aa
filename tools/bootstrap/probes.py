"""Looks for parts of the system. These run on every start, so none of them starts a process."""

import importlib
import importlib.util
import os
import shutil
import sys
import sysconfig
from pathlib import Path

_LIBRARY_FOLDERS = ("/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64")
_HEADER_FOLDERS = ("/usr/include", "/usr/local/include", "/opt/homebrew/include")


def has_programs(*names: str) -> bool:
    return all(shutil.which(name) for name in names)


def has_libraries(*names: str) -> bool:
    folders = [*_folders_in("LD_LIBRARY_PATH"), *map(Path, _LIBRARY_FOLDERS)]
    if architecture := sysconfig.get_config_var("MULTIARCH"):
        folders.append(Path("/usr/lib", architecture))
    else:
        folders += Path("/usr/lib").glob("*-linux-*")
    return all(any(os.access(folder / name, os.R_OK) for folder in folders) for name in names)


def has_header(name: str) -> bool:
    folders = [*_folders_in("CPATH"), *_folders_in("C_INCLUDE_PATH"), *map(Path, _HEADER_FOLDERS)]
    return any(os.access(folder / name, os.R_OK) for folder in folders)


def has_python_headers() -> bool:
    return Path(sysconfig.get_path("include"), "Python.h").exists()


def has_compiler() -> bool:
    """The one that pip would call."""
    if sys.platform == "darwin":  # Its /usr/bin/cc is there even when no compiler is.
        command_line_tools = Path("/Library/Developer/CommandLineTools/usr/bin/clang")
        return command_line_tools.exists() or any(Path("/Applications").glob("Xcode*.app"))
    command = os.environ.get("CC", "").strip() or sysconfig.get_config_var("CC") or "cc"
    return has_programs(command.split()[0]) and has_header("stdio.h")


def has_modules(*names: str) -> bool:
    importlib.invalidate_caches()  # apt may have just added them.
    return all(importlib.util.find_spec(name) for name in names)


def _folders_in(variable: str) -> list[Path]:
    return [Path(folder) for folder in os.environ.get(variable, "").split(os.pathsep) if folder]
