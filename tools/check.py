"""Runs every check, after setting up whatever they need: python tools/check.py [PYTEST ARGS]"""

# Any Python from 2.7 up must be able to read this file, so that it can switch to a suitable one.
# ruff: noqa: PTH120, RUF005, UP031
import os
import subprocess
import sys
import time

CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports", "pytest")


def check(pytest_arguments):
    # type: (list[str]) -> int
    """Runs all the checks even if one fails, so that one run shows everything that is wrong."""
    from tools.bootstrap.environment import Environment

    environment = Environment(".venv-check", extra="dev")
    environment.prepare(["window", "tests"], "for every test to run")
    env = dict(os.environ, PATH=os.pathsep.join([str(environment.scripts)] + os.get_exec_path()))
    codes, summary = [], ""
    for name in CHECKS:
        words = name.split() + (pytest_arguments if name == "pytest" else [])
        sys.stderr.write("\n$ %s\n" % " ".join(words))
        started = time.perf_counter()
        command = [str(environment.program(words[0]))] + words[1:]
        codes.append(subprocess.call(command, cwd=environment.checkout, env=env))
        verdict = "FAILED" if codes[-1] else "ok"
        summary += "%-8s%-21s%6.1f s\n" % (verdict, name, time.perf_counter() - started)
    sys.stderr.write("\n" + summary)
    return 1 if any(codes) else 0


if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Python 2 would leave it among the sources.
    sys.path[0] = os.path.dirname(sys.path[0])  # `tools` is imported from the checkout.
    from tools.bootstrap.launcher import main

    main(check)
