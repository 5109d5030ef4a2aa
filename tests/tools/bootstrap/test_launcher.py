"""The launcher switches to a supported Python, or says where to get one."""

import ast
import os
import sys
import tomllib

import pytest

from tools.bootstrap import launcher
from tools.bootstrap.environment import CHECKOUT
from tools.bootstrap.launcher import SetupError

READ_BY_ANY_PYTHON = ["play.py", "check.py", "bootstrap/__init__.py", "bootstrap/launcher.py"]


@pytest.fixture
def handed_over(monkeypatch):
    commands = []
    monkeypatch.setattr(launcher, "RUNNING", "3.14")
    monkeypatch.setattr(launcher, "replace_process", commands.append)
    monkeypatch.setattr(sys, "argv", ["tools/play.py"])
    return commands


def test_the_supported_versions_are_those_of_pyproject():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    minors = [int(version.removeprefix("3.")) for version in launcher.SUPPORTED]
    assert project["requires-python"] == f">=3.{min(minors)},<3.{max(minors) + 1}"


@pytest.mark.parametrize("name", READ_BY_ANY_PYTHON)
def test_the_way_in_has_no_syntax_that_python_2_lacks(name):
    tree = ast.parse((CHECKOUT / "tools" / name).read_text("ascii"), feature_version=(3, 4))
    for node in ast.walk(tree):
        assert not isinstance(node, ast.JoinedStr | ast.Starred)
        assert not (isinstance(node, ast.arg) and node.annotation)
        assert not (isinstance(node, ast.FunctionDef) and node.returns)
        assert not (isinstance(node, ast.Raise) and node.cause)


def test_the_newest_python_that_really_runs_takes_over(
    handed_over, shell_script, tmp_path, monkeypatch, capsys
):
    shell_script(tmp_path / "shims/python3.13", "exit 127")
    shell_script(tmp_path / "shims/python3.12", "exit 127")
    shell_script(tmp_path / "shims/python3.11", "echo 3.11")
    best = shell_script(tmp_path / "bin/python3.12", "echo 3.12")
    monkeypatch.setenv("PATH", f"{tmp_path / 'shims'}{os.pathsep}{tmp_path / 'bin'}")
    sys.argv.append("--god")
    with pytest.raises(SystemExit):
        launcher.main(lambda arguments: pytest.fail("it ran on an unsuitable Python"))
    assert handed_over == [[str(best), "tools/play.py", "--god"]]
    assert "this is 3.14; using 3.12" in capsys.readouterr().err


def test_windows_asks_its_launcher(handed_over, shell_script, tmp_path, monkeypatch):
    py = shell_script(tmp_path / "py.exe", '[ "$1" = -3.11 ] && echo 3.11')
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    launcher.restart_on_supported_python()
    assert handed_over == [[str(py), "-3.11", "tools/play.py"]]


def test_without_a_suitable_python_it_says_where_to_get_one(
    handed_over, shell_script, tmp_path, monkeypatch
):
    shell_script(tmp_path / "python3", "echo 3.10")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match=r"3\.11 to 3\.13, and this is 3\.14.*python\.org"):
        launcher.restart_on_supported_python()
    assert handed_over == []
