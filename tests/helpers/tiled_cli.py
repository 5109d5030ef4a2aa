"""This helper exports a map with Tiled's own command line, without a window."""

from tests.helpers.required_programs import need
from tools.maps.compare_with_tiled import run_tiled


def export_map(source, target, *options):
    need("tiled")
    form = ["json"] if target.suffix == ".tmj" else []
    result = run_tiled("tiled", *options, "--export-map", *form, source, target, home=target.parent)
    assert result.returncode == 0, result.stderr
    return target
