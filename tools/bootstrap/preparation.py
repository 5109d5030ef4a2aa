"""The whole set-up, in order: system packages, the environment, PyAudio."""

from collections.abc import Sequence

from bootstrap import apt, pyaudio_extra
from bootstrap.console import SetupError, say
from bootstrap.environment import Environment, State
from bootstrap.failure_log import FailureLog
from bootstrap.lock import locked
from bootstrap.parts import FOR_PYAUDIO, VENV, Part
from bootstrap.system import System


def prepare(environment: Environment, system: System, parts: Sequence[Part], purpose: str) -> None:
    """Only the lack of an environment stops it. `purpose` says what `parts` are for."""
    state = environment.state()
    wanted = [*parts, VENV] if state is State.UNUSABLE else [*parts]
    if state is State.UNUSABLE or not pyaudio_extra.has_pyaudio(environment):
        wanted += FOR_PYAUDIO
    apt.install_lacking(system, wanted, FailureLog(environment.records / "apt.log"))
    if state is State.UNUSABLE and system.lacking([VENV]):
        raise SetupError(f"this Python cannot make an environment; {system.advice([VENV])}")

    if state is not State.CURRENT or pyaudio_extra.is_worth_building(environment, system):
        _install(environment, system)

    if not pyaudio_extra.has_pyaudio(environment):
        way = pyaudio_extra.way_to_pyaudio(environment, system)
        say(f"PyAudio did not build, so miniaudio plays instead; for truer timing, {way}")
    if lacking := system.lacking(parts):
        say(f"{purpose}, {system.advice(lacking)}")


def _install(environment: Environment, system: System) -> None:
    with locked(environment.records / "lock"):
        # Both steps look again, as another start may have done the work meanwhile.
        environment.bring_up_to_date()
        if pyaudio_extra.is_worth_building(environment, system):
            pyaudio_extra.build(environment, system)
