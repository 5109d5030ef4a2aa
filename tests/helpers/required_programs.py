"""A test that needs a missing program is skipped, or fails under CI."""

import importlib.util
import os
import shutil

import pytest


def need(*programs):
    missing = [program for program in programs if shutil.which(program) is None]
    if missing:
        skip_or_fail(f"needs {', '.join(missing)}, which is not installed")


def need_pyaudio():
    if importlib.util.find_spec("pyaudio") is None:
        skip_or_fail("needs PyAudio, which builds only with the PortAudio headers")


def skip_or_fail(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
