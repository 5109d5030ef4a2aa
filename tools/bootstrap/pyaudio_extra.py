"""Adds PyAudio wherever it builds. It has wheels for Windows only, where it is a dependency."""

import tomllib

from bootstrap.console import say
from bootstrap.environment import Environment
from bootstrap.failure_log import FailureLog
from bootstrap.parts import FOR_PYAUDIO
from bootstrap.quiet import CommandError
from bootstrap.system import System


def has_pyaudio(environment: Environment) -> bool:
    return (environment.site_packages / "pyaudio").is_dir()


def is_worth_building(environment: Environment, system: System) -> bool:
    """Once in any case, since the compiler may know of headers that the probes do not."""
    if has_pyaudio(environment):
        return False
    lacked = failure_log(environment).lacking()
    return lacked is None or bool(lacked - {part.name for part in system.lacking(FOR_PYAUDIO)})


def build(environment: Environment, system: System) -> None:
    pyproject = tomllib.loads((environment.checkout / "pyproject.toml").read_text("utf-8"))
    log = failure_log(environment)
    say("adding PyAudio")
    try:
        environment.install(*pyproject["project"]["optional-dependencies"]["pyaudio"])
    except CommandError as error:
        log.write((part.name for part in system.lacking(FOR_PYAUDIO)), error.output)
    else:
        log.forget()


def way_to_pyaudio(environment: Environment, system: System) -> str:
    if lacking := system.lacking(FOR_PYAUDIO):
        return system.advice(lacking)
    return f"see {failure_log(environment).path}, and delete it to try again"


def failure_log(environment: Environment) -> FailureLog:
    return FailureLog(environment.records / "pyaudio.log")
