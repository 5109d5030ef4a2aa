"""tools/play.py and tools/check.py pass on their arguments, exit codes and errors."""

import os
import subprocess
import sys

import pytest
import typer.main

from rhythm_dungeon.cli.commands import app
from tools.bootstrap.environment import CHECKOUT, Environment
from tools.bootstrap.launcher import SetupError, main
from tools.check import CHECKS, check
from tools.play import COMMANDS, with_command


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("", ""),
        ("dance_halls --god", "play dance_halls --god"),
        ("--music beats", "play --music beats"),
        ("play dance_halls", "play dance_halls"),
        ("--version", "--version"),
        ("simulate --json", "simulate --json"),
    ],
)
def test_arguments_without_a_command_go_to_play(typed, run):
    assert with_command(typed.split()) == run.split()


def test_every_command_of_the_game_is_passed_through():
    assert set(typer.main.get_command(app).commands) <= set(COMMANDS.split())


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_replacing_the_process_keeps_the_folder_arguments_and_exit_code(platform, tmp_path):
    (tmp_path / "my level.tmx").write_text("7")
    game = "import sys; sys.exit(int(open(sys.argv[1]).read()))"
    launcher = (
        "import sys; from tools.bootstrap.launcher import replace_process; "
        f"sys.platform = {platform!r}; "
        "sys.exit(replace_process([sys.executable, '-c', *sys.argv[1:]]))"
    )
    command = [sys.executable, "-c", launcher, game, "my level.tmx"]
    env = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    assert subprocess.call(command, cwd=tmp_path, env=env) == 7


def test_ctrl_c_while_the_game_imports_leaves_no_traceback(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    command = [sys.executable, "-m", "rhythm_dungeon", "library"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    ended = subprocess.run(command, env=env, capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


@pytest.mark.parametrize(
    ("trouble", "code", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (SetupError("do this"), 2, "set-up: do this\n"),
        (PermissionError("read-only checkout"), 2, "set-up: read-only checkout\n"),
    ],
)
def test_trouble_in_the_set_up_ends_without_a_traceback(trouble, code, message, capsys):
    def command(arguments):
        raise trouble

    with pytest.raises(SystemExit) as ending:
        main(command)
    assert (ending.value.code, *capsys.readouterr()) == (code, "", message)


@pytest.mark.parametrize(("failing", "code"), [(None, 0), ("mypy", 1)])
def test_every_check_runs_and_any_failure_counts(
    failing, code, shell_script, tmp_path, monkeypatch, capfd
):
    environment = Environment(".venv-check", checkout=tmp_path)
    monkeypatch.setattr(environment, "prepare", lambda needs, purpose: None)
    monkeypatch.setattr("tools.bootstrap.environment.Environment", lambda name, extra: environment)
    for name in ("ruff", "mypy", "lint-imports", "pytest"):
        shell_script(environment.program(name), f'echo {name} "$@"; exit {int(name == failing)}')
    assert check(["-k", "beat"]) == code
    printed = capfd.readouterr()
    assert printed.out.splitlines() == [*CHECKS[:-1], "pytest -k beat"]
    verdicts = [line.split()[0] for line in printed.err.splitlines()[-len(CHECKS) :]]
    assert verdicts == ["FAILED" if name == failing else "ok" for name in CHECKS]
