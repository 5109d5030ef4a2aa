"""An edit changes one setting, and no other byte."""

import codecs
import random
import re

import pytest
import yaml

from rhythm_dungeon.editor.yaml_edit import with_setting
from rhythm_dungeon.errors import InputError


def edited(text, change):
    keys, _, value = change.partition("=")
    return with_setting(text.encode(), keys.split("."), value).decode()


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("a:\n  b:   1  # é 𝄞\n\n# c\n", "a.b=3", "a:\n  b:   3  # é 𝄞\n\n# c\n"),
        ("A:\n  Move per-Beats: '1'\n", "a.move_per_beats=3", "A:\n  Move per-Beats: '3'\n"),
        ("a: {b: 1 , c: 2}", "a.b=3", "a: {b: 3 , c: 2}"),
        ("a: { b: 1, }\n", "a.c.d=3", "a: { b: 1, c: {d: 3}, }\n"),
        ("a: {}\n", "a.b=x, y", 'a: {b: "x, y"}\n'),
        ("a: {b, c: }\n", "a.b=1", "a: {b: 1, c: }\n"),
        (
            "a:\n    b: 1 # x\n\n# z\nz: 1\n",
            "a.c.d=2",
            "a:\n    b: 1 # x\n    c:\n        d: 2\n\n# z\nz: 1\n",
        ),
        ("a:\r\n  b: 1", "a.c=2", "a:\r\n  b: 1\r\n  c: 2"),
        ("a:\n  b:\n  - 1\n  -\nz: 1\n", "a.c=2", "a:\n  b:\n  - 1\n  -\n  c: 2\nz: 1\n"),
        ("a:\n  b: |\n    x\n\nz: 1\n", "a.c=2", "a:\n  b: |\n    x\n  c: 2\n\nz: 1\n"),
        ("a:\n  - x\n  - y\nz: 1\n", "a=[x]", "a: [x]\nz: 1\n"),
        ("", "a.b=1", "a:\n  b: 1\n"),
        ("# only", "a=1", "# only\na: 1"),
        ("---\r\n# only\r\n", "a=1", "---\r\n# only\r\na: 1\r\n"),
        ("a:  # soon\nz: 1\n", "a.b=1", "a:  # soon\n  b: 1\nz: 1\n"),
        ("a: null # soon\n", "a.b=1", "a: # soon\n  b: 1\n"),
        ("a:  # soon\n", "a=1", "a: 1  # soon\n"),
        ("a:\n\xa0\xa0b:\xa01\n", "a.b=2", "a:\n\xa0\xa0b:\xa02\n"),
        (
            "a: {b: 1}\n---\na: {b: 2}\n---\nz: 1\n",
            "a.b=3",
            "a: {b: 1}\n---\na: {b: 3}\n---\nz: 1\n",
        ),
        ("attack: bite # x\n", "attack.damage=2", "attack: {extends: bite, damage: 2} # x\n"),
        ("effect: summon\n", "effect.count=2", "effect: {type: summon, count: 2}\n"),
        (
            "actions: {a: b}",
            "actions.a.attack.damage=2",
            "actions: {a: {extends: b, attack: {damage: 2}}}",
        ),
        ("a: &x {b: 1}\n", "a.b=2", "a: &x {b: 2}\n"),
        ("a: &x 1\nz: *x\n", "z=2", "a: &x 1\nz: 2\n"),
        ("a: &x {b: 1}\nz: *x\n", "z.b=2", "a: &x {b: 1}\nz: {<<: *x, b: 2}\n"),
        ("a:\n  <<: &x {b: 1}\nz: *x\n", "a.b=2", "a:\n  <<: &x {b: 1}\n  b: 2\nz: *x\n"),
        (
            "a: &x {b: {c: 1, d: 2}}\nz:\n  <<: *x\n",
            "z.b.c=3",
            "a: &x {b: {c: 1, d: 2}}\nz:\n  <<: *x\n  b: {c: 3, d: 2}\n",
        ),
    ],
)
def test_an_edit(before, change, after):
    assert edited(before, change) == after


@pytest.mark.parametrize(
    ("text", "change", "cause"),
    [
        ("a: &x {b: 1}\nz: *x\n", "a.b=2", "other entries share it through the anchor &x"),
        ("a: &x 1\nz: *x\n", "a=2", "other entries share it through the anchor &x"),
        ("a: 1\n", "a.b=2", "a is a plain value"),
        ("a: [1]\n", "a.b=2", "a is a list"),
        ("a:\n  - x  # why\n  - y\n", "a=[]", "a comment in it, which would be lost"),
        ("a: 1\nA: 2\n", "a=3", "given twice"),
        ("a: [\n", "a=3", "is not valid YAML"),
        ("a: 1\n", "a=[", "cannot set a: is not valid YAML"),
    ],
)
def test_a_refusal(text, change, cause):
    with pytest.raises(InputError, match=cause):
        edited(text, change)


SAVED_AS = [
    *((b"", codec) for codec in ("utf-8", "cp1252", "utf-16-le")),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


def some_settings(rng, depth=0):
    names = rng.sample("abcde", rng.randint(1, 3))
    leaves = ["1", "café", "two words", None, ["x", "y"]]
    return {
        name: some_settings(rng, depth + 1) if depth < rng.randint(0, 3) else rng.choice(leaves)
        for name in names
    }


def some_lines(rng, settings, step, column=0):
    for name, value in settings.items():
        yield from rng.choice([[], [], [""], ["# déjà: vu"]])
        start, comment = f"{' ' * column}{name}:", rng.choice(["", "  # {why}"])
        if isinstance(value, dict) and rng.random() < 0.7:
            yield start + comment
            yield from some_lines(rng, value, step, column + step)
        else:
            text = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=999)
            yield f"{start} {text.strip()[1:-1]}{comment}"


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_of_any_file_is_one_splice_that_another_parser_agrees_with(seed):
    rng = random.Random(seed)
    for _ in range(60):
        settings, (mark, codec) = some_settings(rng), rng.choice(SAVED_AS)
        ending = rng.choice(["\n", "\r\n"])
        lines = some_lines(rng, settings, rng.choice([2, 3, 4]))
        before = ending.join(lines) + rng.choice(["", ending])
        keys, inner = [rng.choice("abcde")], settings
        while isinstance(inner.get(keys[-1]), dict) or (
            inner.get(keys[-1]) is None and rng.random() < 0.5
        ):
            inner[keys[-1]] = inner = inner.get(keys[-1]) or {}
            keys.append(rng.choice("abcde"))
        inner[keys[-1]] = "new"

        data = with_setting(mark + before.encode(codec), keys, "new")

        after = data.removeprefix(mark).decode(codec)
        assert data.startswith(mark)
        assert yaml.safe_load(after) == settings
        assert re.findall("#[^\r\n]*", after) == re.findall("#[^\r\n]*", before)
        assert "\n" not in after.replace(ending, "") or ending not in before
        assert len([line for line in before.splitlines() if line not in after.splitlines()]) <= 1
