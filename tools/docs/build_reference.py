"""Writes docs/reference.md from the classes that validate the data.

python -m tools.docs.build_reference
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from inspect import cleandoc
from pathlib import Path

from pydantic import BaseModel

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs.beat_files import BeatFile
from rhythm_dungeon.editor import setting_types
from rhythm_dungeon.editor.catalogue import (
    PART_SECTIONS,
    SECTIONS,
    LibraryCatalogue,
    RegisteredCode,
)
from rhythm_dungeon.editor.descriptions import describe_default, describe_shape, sort_heading
from rhythm_dungeon.editor.setting_types import SettingInfo, SettingShape, settings_of

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"

_INTRODUCTION = """\
# Data reference

Every setting that a data file may hold. [Data](data.md) says how files combine, and
`rhythm-dungeon library` lists the entries that the game and your packs define. A range with
decimal points takes fractions. A default is what holds when no file gives the setting.

`python -m tools.docs.build_reference` writes this page from the definitions, so edit those."""


class Reference:
    """Builds the Markdown of the data reference from the catalogue of settings and types."""

    def __init__(self, catalogue: LibraryCatalogue) -> None:
        self._registered = {
            sort: [each for each in entries if not each.from_plugin]
            for sort, entries in catalogue.registered.items()
        }
        self._groups: dict[type[BaseModel], None] = {}
        """These are the nested settings classes that the tables so far have linked to."""

    def text(self) -> str:
        parts = [*self._sections(), *self._sorts(), "## Beat files"]
        parts += [self._table(settings_of(BeatFile)), *self._nested()]
        titles = (part.removeprefix("## ") for part in parts if part.startswith("## "))
        contents = " ·\n".join(_link(title, title) for title in titles)
        return "\n\n".join(filter(None, [_INTRODUCTION, contents, *parts])) + "\n"

    def _sections(self) -> Iterator[str]:
        for section in SECTIONS.values():
            if section.settings:
                yield f"## {section.name.capitalize()}"
                yield _summary(section.settings)
                yield self._table(settings_of(section.settings))

    def _sorts(self) -> Iterator[str]:
        for sort, entries in self._registered.items():
            yield f"## {sort_heading(sort)}"
            if not entries:
                yield "The game has none of its own; a plug-in may add some."
                continue
            if not any(each.settings for each in entries):
                yield _rows(["Name", "Meaning"], ([f"`{e.name}`", e.description] for e in entries))
                continue
            where = (
                f"These go in the section `{PART_SECTIONS[sort].name}`. "
                if sort in PART_SECTIONS
                else ""
            )
            shared = [each for each in entries[0].shared_settings if each.name != "type"]
            yield f"{where}`type` picks one.{' All have these settings.' if shared else ''}"
            yield self._table(shared)
            for entry in entries:
                yield from self._type(entry)

    def _type(self, entry: RegisteredCode) -> Iterator[str]:
        yield f"### `{entry.name}` {entry.sort.replace('_', ' ')}"
        yield entry.description
        yield self._table(entry.own_settings) or "It has no settings of its own."

    def _nested(self) -> Iterator[str]:
        done: set[type[BaseModel]] = set()
        while waiting := [group for group in self._groups if group not in done]:
            done.update(waiting)
            for group in waiting:
                yield from (f"## {_title(group)}", _summary(group), self._table(settings_of(group)))

    def _table(self, settings: Sequence[SettingInfo]) -> str:
        rows = (
            [
                f"`{each.name}`",
                describe_shape(each.shape, self._add_link),
                _default(each),
                each.description,
            ]
            for each in settings
        )
        return _rows(["Setting", "Accepts", "Default", "Meaning"], rows) if settings else ""

    def _add_link(self, words: str, shape: SettingShape) -> str:
        if isinstance(shape, setting_types.GroupShape):
            self._groups[shape.settings] = None
            return _link(_title(shape.settings).lower(), _title(shape.settings))
        if (
            isinstance(shape, setting_types.NameShape | setting_types.TypedShape)
            and shape.sort in self._registered
        ):
            return _link(words, sort_heading(shape.sort))
        return words


def _default(setting: SettingInfo) -> str:
    words = describe_default(setting)
    return f"`{words}`" if words and not setting.required else words


def _summary(settings: type[BaseModel]) -> str:
    return cleandoc(settings.__doc__ or "")


def _title(settings: type[BaseModel]) -> str:
    name = settings.__name__.removesuffix("Definition").removesuffix("Settings")
    return re.sub(r"(?<=.)([A-Z])", r" \1", name).capitalize()


def _link(words: str, heading: str) -> str:
    return f"[{words}](#{heading.lower().replace(' ', '-')})"


def _rows(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines])


def reference() -> str:
    """Returns the text that docs/reference.md should hold."""
    return Reference(LibraryCatalogue(Library(Packs()))).text()


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
