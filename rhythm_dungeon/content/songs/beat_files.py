"""A beat file, `NAME.beats.yaml`, gives a song's tempo and offset, or every beat, and its form."""

import re
import zlib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, TypeAdapter

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.settings.layers import without_format
from rhythm_dungeon.content.settings.nodes import Node, Origin, parse_yaml
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.content.songs.beat_lists import (
    BeatMark,
    grid_from_marks,
    read_beat_text,
    with_decimal_points,
)
from rhythm_dungeon.content.store import check_format
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError, Problems
from rhythm_dungeon.rhythm.grid import (
    MAX_BEATS_PER_BAR,
    MAX_BPM,
    MIN_BPM,
    MIN_LOOP_BEATS,
    SECTION_KINDS,
    USUAL_BEATS_PER_BAR,
    BeatGrid,
    Section,
    SectionKind,
)

_NAME = (
    r"format|bpm|tempo|offset(?:[ _-]?seconds)?|times|beats[ _-]?per[ _-]?bar"
    r"|meter|time[ _-]?signature|pick[ _-]?up(?:[ _-]?beats)?|(?:ending|overtime)[ _-]?bar"
)
_SETTING = re.compile(rf"( *)({_NAME})(?:\s*[:=]\s*|\s+(?=\d))(.*)", re.I)
_BARE_TEMPO = re.compile(r"\s*([\d.,]+)\s*bpm\s*(#.*)?", re.I)
_WITH_UNIT = re.compile(r"(\d{1,9}(?:[.,]\d{1,20})?)\s*(bpm|s|ms)\s*(?:#.*)?", re.I)
_MINUTES = re.compile(r"(\d{1,3}):(\d\d(?:[.,]\d{1,20})?)\s*(?:#.*)?")
_NUMBER = re.compile(r"\s*\d[\d.,]*\s*(?:#.*)?")
_OTHER_NAMES = {
    "tempo": "bpm",
    "offset": "offset_seconds",
    "pickup": "pickup_beats",
    "meter": "beats_per_bar",
    "timesignature": "beats_per_bar",
}
_TIME_SIGNATURE = re.compile(r"(\d{1,2}) */ *(?:2|4|8|16)\s*(?:#.*)?")
_SECTIONS_HEADING = re.compile(r"\s*sections?(?:\s*[:=]|\s+(?=[\d{\[])|\s*$)(.*)", re.I)
_SECTIONS_ROW = re.compile(r"""$|[\s\d{}\[\]#"'-]|bar\W*\d|break|verse|chorus""", re.I)
_SECTION_WORD = re.compile(r"""-?\d+(?:[.:-]\d+)*|[^\s\d.:=,;{}\[\]()"'>-]+""")
_SECTIONS_EXAMPLE = "as in `sections: {0: verse, 16: chorus}`"

_ROUNDING_SECONDS = 0.001

FORMAT = 3


class _Word(NamedTuple):
    """Holds one bar or kind of a `sections` setting, and where it was written."""

    text: str
    origin: Origin


def is_setting(line: str) -> bool:
    """Returns whether a line gives a beat file's setting, even in a form that is not YAML."""
    return any(form.fullmatch(line) for form in (_SETTING, _BARE_TEMPO, _SECTIONS_HEADING))


def without_section_rows(lines: dict[int, str]) -> dict[int, str]:
    """Returns numbered lines without those that continue a `sections` setting."""
    rows = list(_section_rows(lines))[1:]
    return {number: lines[number] for number in sorted(lines.keys() - rows)}


def _section_rows(lines: dict[int, str]) -> dict[int, str]:
    """Returns the text of the first `sections` setting by line, however loosely it is typed."""
    rows: dict[int, str] = {}
    for number, line in lines.items():
        if not rows:
            if heading := _SECTIONS_HEADING.fullmatch(line):
                rows[number] = heading[1]
        elif _SECTIONS_ROW.match(line) and not is_setting(line):
            rows[number] = line
        else:
            break
    return rows


def _as_yaml(text: str) -> str:
    """Rewrites loosely typed settings as YAML, line for line so that errors keep their place."""
    lines, listing = [], False
    for line in map(_line_as_yaml, text.splitlines()):
        lacks_dash = listing and _NUMBER.fullmatch(line) is not None
        lines.append(f"- {line}" if lacks_dash else line)
        listing = lacks_dash or line.strip().lower() == "times:"
    return "\n".join(lines)


def _line_as_yaml(line: str) -> str:
    if tempo := _BARE_TEMPO.fullmatch(line):
        return f"bpm: {tempo[1]}"
    if not (setting := _SETTING.fullmatch(line)):
        return line
    indent, name, value = setting.groups()
    name = _OTHER_NAMES.get(re.sub("[ _-]", "", name.lower()), name)
    if name.lower().startswith("beats") and (signature := _TIME_SIGNATURE.fullmatch(value)):
        value = signature[1]
    elif measure := _WITH_UNIT.fullmatch(value):
        value = f"{measure[1]}e-3" if measure[2].lower() == "ms" else measure[1]
    elif clock := _MINUTES.fullmatch(value):
        value = str(60 * int(clock[1]) + float(clock[2].replace(",", ".")))
    elif value.startswith("[") and "." not in value:
        value = with_decimal_points(value)
    return f"{indent}{name}: {value}"


def _with_a_point(number: Any) -> Any:
    return number.replace(",", ".") if isinstance(number, str) else number


Seconds = Annotated[Decimal, Field(ge=0, le=100_000), BeforeValidator(_with_a_point)]
Bpm = Annotated[Decimal, Field(ge=MIN_BPM, le=MAX_BPM), BeforeValidator(_with_a_point)]


class BeatFile(Settings):
    bpm: Bpm | None = None
    offset_seconds: Seconds = Decimal(0)
    """When the first downbeat falls."""
    times: tuple[Seconds, ...] | None = None
    """Every beat, for a song that does not keep one tempo."""
    beats_per_bar: Annotated[int, Field(ge=1, le=MAX_BEATS_PER_BAR)] = 1
    """The length of a bar. The loop closes on a whole one. With 1, bars have four beats, and the
    loop closes on any beat. A file that gives `sections` or `format: 3` defaults to 4."""
    pickup_beats: Annotated[int, Field(ge=0, le=MAX_BEATS_PER_BAR)] = 0
    """How many beats come before the first downbeat: before `offset_seconds`, or among `times`."""
    sections: dict[int, SectionKind] | None = None
    """The kind of section that starts on each of these bars, counted from 0. Without this, the
    sections are found by listening."""
    ending_bar: Annotated[int, Field(ge=0)] = 0
    """The bar on which the song's closing bars start. A level with a par plays them last. Without
    this, they are the last four."""
    overtime_bar: Annotated[int, Field(ge=0)] = 0
    """The bars from this one on repeat after a level's par. Without this, a verse repeats."""


def read_beat_file(path: Path, duration_seconds: float) -> BeatGrid:
    """Returns the beat grid that a file of settings describes, or raises InputError."""
    problems = Problems()
    with problems.collect():
        whole, section_words = _read_settings(path, problems)
        root = without_format(whole, FORMAT).without("sections")
        stated = validate_node(root, TypeAdapter(BeatFile), {}) if root.children else BeatFile()
    problems.raise_any()

    grid = _stated_beats(path, root, stated, duration_seconds)
    version = whole.get("format")
    in_bars = section_words or (version and version.value == "3")
    meter = USUAL_BEATS_PER_BAR if in_bars and not root.get("beats_per_bar") else None
    grid = grid.in_bars(meter or stated.beats_per_bar, pickup_beats=stated.pickup_beats)
    if (pickup := root.get("pickup_beats")) and len(grid.pickup) != stated.pickup_beats:
        raise InputError(
            f"{pickup.origin}: at least {MIN_LOOP_BEATS} whole beats must follow the pickup"
        )
    grid = grid.with_ending(stated.ending_bar, stated.overtime_bar)
    for name, limit in (("overtime_bar", "the song's end"), ("ending_bar", "any overtime_bar")):
        if (node := root.get(name)) and getattr(grid, name) != getattr(stated, name):
            raise InputError(
                f"{node.origin}: {name} must be one of the song's bars, which are 0 to "
                f"{grid.loop_beats // grid.bar_beats - 1}, and come before {limit}"
            )
    return grid.with_sections(_read_sections(section_words, grid))


def _stated_beats(path: Path, root: Node, stated: BeatFile, duration_seconds: float) -> BeatGrid:
    if listed := root.get("times"):
        if clash := root.get("bpm") or root.get("offset_seconds"):
            raise InputError(f"{clash.origin}: give either bpm and offset_seconds, or times")
        nodes = listed.value if isinstance(listed.value, tuple) else ()
        marks = [
            BeatMark(float(t), n.origin) for t, n in zip(stated.times or (), nodes, strict=True)
        ]
        return grid_from_marks(marks, display_path(path), duration_seconds)
    if stated.bpm is None:
        raise InputError(
            f"{display_path(path)}: needs a line such as `bpm: 120`, or a list of `times`"
        )
    offset_seconds = float(stated.offset_seconds)
    first_seconds = offset_seconds - stated.pickup_beats * 60 / float(stated.bpm)
    if (pickup := root.get("pickup_beats")) and first_seconds < -_ROUNDING_SECONDS:
        raise InputError(
            f"{pickup.origin}: {stated.pickup_beats} beats do not fit before the first downbeat, "
            f"which offset_seconds puts at {offset_seconds:g} s"
        )
    try:
        return BeatGrid.steady(float(stated.bpm), max(first_seconds, 0), duration_seconds)
    except ValueError as error:
        offset = root.get("offset_seconds")
        if offset and duration_seconds * float(stated.bpm) / 60 >= MIN_LOOP_BEATS:
            cause = _late_offset_message(offset_seconds, duration_seconds)
            raise InputError(f"{offset.origin}: {cause}") from error
        raise InputError(f"{display_path(path)}: at {stated.bpm} BPM, {error}") from error


def _read_sections(words: list[_Word], grid: BeatGrid) -> list[Section]:
    """Pairs each bar with its kind, which may come after it or before it."""
    sections: dict[int, Section] = {}
    last_bar = (len(grid.beats) - len(grid.pickup) - 1) // grid.bar_beats
    for index in range(0, len(words), 2):
        pair = words[index : index + 2]
        numbers = [word for word in pair if word.text[-1].isdigit()]
        if len(pair) != 2 or len(numbers) != 1:
            raise InputError(
                f'{pair[0].origin}: "{pair[0].text[:40]}" in sections needs '
                f"{'a kind' if numbers else 'the bar that it starts on'}, {_SECTIONS_EXAMPLE}"
            )
        number, name = pair if pair[0] is numbers[0] else pair[::-1]
        if not re.fullmatch(r"\d{1,9}", number.text):
            raise InputError(
                f'{number.origin}: "{number.text[:40]}" should be the whole number of the bar on '
                f"which the section starts, counted from 0, {_SECTIONS_EXAMPLE}"
            )
        bar = int(number.text)
        if bar > last_bar:
            raise InputError(
                f"{number.origin}: bar {bar} is past the end of the song, whose bars are 0 to "
                f"{grid.loop_bars - 1}; sections start on bars, not on beats or seconds"
            )
        if bar in sections:
            raise InputError(f"{number.origin}: two sections start on bar {bar}")
        kind = next((kind for kind in SECTION_KINDS if kind == name.text.lower()), None)
        if kind is None:
            raise InputError(
                f'{name.origin}: the section "{name.text[:40]}" is unknown; it should be break '
                "(quiet), verse or chorus (a peak)"
            )
        sections[bar] = Section(bar, kind)
    return list(sections.values())


def check_beat_format(path: Path) -> None:
    """Raises InputError only if the file is from a newer version of the game."""
    try:
        stated = _read_settings(path, Problems())[0].get("format")
    except InputError:
        return
    if stated and isinstance(stated.value, str) and stated.value.isdecimal():
        check_format(Decimal(stated.value), FORMAT, display_path(path))


def is_newer_format(path: Path) -> bool:
    try:
        check_beat_format(path)
    except InputError:
        return True
    return False


def beat_file_text(grid: BeatGrid) -> str:
    """Returns the text of a beat file for a grid, with a checksum in its first line."""
    lines = [f"format: {FORMAT}"]
    if grid.is_steady:
        lines += [f"bpm: {grid.bpm:.9g}", f"offset_seconds: {round(grid.times[0], 4):.9g}"]
    lines += [f"beats_per_bar: {min(grid.beats_per_bar, MAX_BEATS_PER_BAR)}"]
    if grid.pickup:
        lines += [f"pickup_beats: {len(grid.pickup)}"]
    if grid.ending_bar:
        lines += [f"ending_bar: {grid.ending_bar}"]
    if grid.overtime_bar:
        lines += [f"overtime_bar: {grid.overtime_bar}"]
    if grid.sections:
        lines += ["sections:", *(f"  {bar}: {kind}" for bar, kind in grid.sections)]
    if not grid.is_steady:
        times = grid.beats[:-1] if grid.last_is_guessed else grid.beats
        lines += ["times:", *(f"  - {seconds:.4f}" for seconds in times)]
    return _with_header("".join(f"{line}\n" for line in lines))


def is_as_saved(text: str) -> bool:
    """Returns whether a beat file's text is as the game saved it, and no person has changed it."""
    return text == _with_header(text.partition("\n")[2])


def _read_settings(path: Path, problems: Problems) -> tuple[Node, list[_Word]]:
    """Returns a file's settings, and the bars and kinds that its `sections` setting lists."""
    place, lines = display_path(path), dict(enumerate(read_beat_text(path).splitlines(), 1))
    rows = _section_rows(lines)
    # The key stays, so that YAML reports a second one.
    stub = dict.fromkeys(rows, "") | {
        number: re.sub(r"\S.*", "sections: {}", lines[number]) for number in list(rows)[:1]
    }
    root = parse_yaml(_as_yaml("\n".join((lines | stub).values())), place, problems)
    texts = [(text.partition("#")[0], Origin(place, number)) for number, text in rows.items()]
    if not rows and (node := root.get("sections")):  # Its name is quoted, as in JSON.
        entries = node.children.values() or [node.with_key("")]
        texts = [(f"{each.key} {each.value or ''}", each.origin) for each in entries]
    words = (_Word(word, origin) for text, origin in texts for word in _SECTION_WORD.findall(text))
    return root, [word for word in words if word.text.lower() not in ("bar", "kind", "null", "~")]


def _late_offset_message(offset_seconds: float, duration_seconds: float) -> str:
    cause = (
        f"offset_seconds is {offset_seconds:g}, but the song lasts {duration_seconds:.1f} s and "
        f"needs at least {MIN_LOOP_BEATS} whole beats after it"
    )
    if offset_seconds < duration_seconds:
        return cause
    return f"{cause}; if that is milliseconds, write {offset_seconds / 1000:g}"


def _with_header(body: str) -> str:
    checksum = zlib.crc32(body.encode())
    return (
        f"# Saved by Rhythm Dungeon ({checksum:08x}). Edit it freely; times are in seconds.\n{body}"
    )
