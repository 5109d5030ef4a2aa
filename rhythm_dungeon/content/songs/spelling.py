"""A beat file's settings as people type them, which is not always YAML."""

import re

from rhythm_dungeon.content.songs.beat_lists import with_decimal_points

_NAME = r"format|bpm|tempo|offset(?:[ _-]?seconds)?|times|beats[ _-]?per[ _-]?bar"
_SETTING = re.compile(rf"( *)({_NAME})(?:\s*[:=]\s*|\s+(?=\d))(.*)", re.I)
_BARE_TEMPO = re.compile(r"\s*([\d.,]+)\s*bpm\s*(#.*)?", re.I)
_WITH_UNIT = re.compile(r"(\d{1,9}(?:[.,]\d{1,20})?)\s*(bpm|s|ms)\s*(?:#.*)?", re.I)
_MINUTES = re.compile(r"(\d{1,3}):(\d\d(?:[.,]\d{1,20})?)\s*(?:#.*)?")
_NUMBER = re.compile(r"\s*\d[\d.,]*\s*(?:#.*)?")
_OTHER_NAMES = {"tempo": "bpm", "offset": "offset_seconds"}


def is_setting(line: str) -> bool:
    return bool(_SETTING.fullmatch(line) or _BARE_TEMPO.fullmatch(line))


def as_yaml(text: str) -> str:
    """Line for line, so that a mistake is still reported where it was made."""
    lines, listing = [], False
    for line in map(_respelt, text.splitlines()):
        lacks_dash = listing and _NUMBER.fullmatch(line) is not None
        lines.append(f"- {line}" if lacks_dash else line)
        listing = lacks_dash or line.strip().lower() == "times:"
    return "\n".join(lines)


def _respelt(line: str) -> str:
    if tempo := _BARE_TEMPO.fullmatch(line):
        return f"bpm: {tempo[1]}"
    if not (setting := _SETTING.fullmatch(line)):
        return line
    indent, name, value = setting.groups()
    if measure := _WITH_UNIT.fullmatch(value):
        value = measure[1] + "e-3" * (measure[2].lower() == "ms")
    elif clock := _MINUTES.fullmatch(value):
        value = str(60 * int(clock[1]) + float(clock[2].replace(",", ".")))
    elif value.startswith("[") and "." not in value:
        value = with_decimal_points(value)
    return f"{indent}{_OTHER_NAMES.get(name.lower(), name)}: {value}"
