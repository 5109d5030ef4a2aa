"""The pages for contributors name only files, links and code that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ("docs/architecture.md", "CONTRIBUTING.md")

pytestmark = pytest.mark.parametrize("page", PAGES)


def find_all(pattern, page):
    found = re.findall(pattern, (ROOT / page).read_text(encoding="utf-8"))
    assert found, f"nothing in {page} matches {pattern}"
    return found


def locate(path):
    """Returns a path from the top of the checkout or from the package, or None if it is missing."""
    places = (ROOT / path, ROOT / "rhythm_dungeon" / path)
    return next((place for place in places if place.exists()), None)


def test_every_link_leads_to_a_file(page):
    links = find_all(r"\]\(([^)#]+)", page)
    assert [link for link in links if not ((ROOT / page).parent / link).is_file()] == []


def test_every_path_exists(page):
    paths = find_all(r"[` ]((?:\w+/)+(?:\w+\.\w+)?|\w+\.(?:py|toml))(?=[`\s])", page)
    assert [path for path in paths if "NAME" not in path and not locate(path)] == []


def test_every_tool_exists(page):
    modules = find_all(r"python -m ([\w.]+)", page)
    assert [name for name in modules if not locate(name.replace(".", "/") + ".py")] == []


def test_every_name_is_defined_in_the_file_that_is_given_for_it(page):
    missing = [
        (name, path)
        for name, path in find_all(r"`([\w.]+)`\s+in\s+`([\w/]+\.py)`", page)
        for part in name.split(".")
        if not re.search(
            rf"(?m)\b(def|class) {part}\b|^{part}\b", locate(path).read_text(encoding="utf-8")
        )
    ]
    assert missing == []
