"""Tiled itself, without a window."""

from compare_with_tiled import run
from needs import need


def exported(source, target, *options):
    need("tiled")
    form = ["json"] if target.suffix == ".tmj" else []
    result = run("tiled", *options, "--export-map", *form, source, target, home=target.parent)
    assert result.returncode == 0, result.stderr
    return target
