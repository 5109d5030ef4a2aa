"""What check.py does."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

from bootstrap.environment import Environment
from bootstrap.parts import FOR_THE_TESTS, FOR_THE_WINDOW
from bootstrap.preparation import prepare
from bootstrap.system import System

CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports", "pytest")


@dataclass(frozen=True)
class Outcome:
    check: str
    passed: bool
    seconds: float

    def __str__(self) -> str:
        return f"{'ok' if self.passed else 'FAILED':8}{self.check:21}{self.seconds:6.1f} s"


def check(pytest_arguments: list[str]) -> int:
    environment = Environment(".venv-check", extra="dev")
    parts = [*FOR_THE_WINDOW, *FOR_THE_TESTS]
    prepare(environment, System.this_one(), parts, "for every test to run")
    return run_checks(environment, pytest_arguments)


def run_checks(environment: Environment, pytest_arguments: list[str]) -> int:
    """Runs them all, so that one run shows everything that is wrong."""
    outcomes = [
        _run(environment, check, pytest_arguments if check == "pytest" else []) for check in CHECKS
    ]
    print("", *outcomes, sep="\n", file=sys.stderr)
    return 0 if all(outcome.passed for outcome in outcomes) else 1


def _run(environment: Environment, check: str, arguments: list[str]) -> Outcome:
    print(f"\n$ {' '.join([check, *arguments])}", file=sys.stderr, flush=True)
    program, *options = check.split()
    search_path = os.pathsep.join([str(environment.scripts), *os.get_exec_path()])
    started = time.perf_counter()
    code = subprocess.call(
        [environment.program(program), *options, *arguments],
        cwd=environment.checkout,
        env=os.environ | {"PATH": search_path},
    )
    return Outcome(check, code == 0, time.perf_counter() - started)
