"""Reads a track's score, and lays its arrangement out as the notes of each part."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rhythm_dungeon.rhythm.grid import SECTION_KINDS
from tools.music.synth.fields import Fields, ScoreError, look_up
from tools.music.synth.instrument import Instrument, read_instruments
from tools.music.synth.notation import Note, Pattern, read_pattern, read_pitch


@dataclass(frozen=True)
class Part:
    """A part is the notes that one instrument plays in a track, with its place in the mix."""

    name: str
    instrument: Instrument
    level_db: float
    pan: float
    echo: float
    reverb: float
    duck: float
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Score:
    """A score is a whole track: its tempo, its effects and its parts."""

    bpm: float
    beats_per_bar: int
    bars: int
    swing: float
    loudness_lufs: float
    echo_beats: float
    reverb_seconds: float
    parts: tuple[Part, ...]
    alert_parts: tuple[Part, ...]  # The layer that joins in while enemies are alert.
    levels_db: tuple[float, ...]  # The whole mix has this level in each bar.
    form: tuple[tuple[int, str], ...] = field(default=((0, "verse"),), repr=False)
    """Each kind of section starts on its bar. It makes no sound, so the audio's hash omits it."""
    landmarks: tuple[tuple[str, int], ...] = field(default=(), repr=False)
    """The ending and the overtime start on these bars, if the track has them."""

    @property
    def beats(self) -> int:
        return self.bars * self.beats_per_bar

    @property
    def beat_seconds(self) -> float:
        return 60 / self.bpm


@dataclass(frozen=True)
class Section:
    """A section is a stretch of bars, such as a verse, that the arrangement can repeat."""

    bars: int
    lines: Mapping[str, str]  # For each part, the patterns it plays.
    where: str
    kind: str  # What the game makes of it: a break, a verse or a chorus.
    level_db: float
    name: str


def read_score(path: Path, shared_instruments: Mapping[str, Instrument]) -> Score:
    source = Fields.load(path)
    source.allow(
        *("bpm", "beats_per_bar", "swing", "loudness_lufs", "echo_beats", "reverb_seconds"),
        *("instruments", "parts", "alert_parts", "chords", "patterns", "sections", "arrangement"),
    )
    instruments = {**shared_instruments, **read_instruments(source.child("instruments"))}
    patterns = _read_patterns(source)
    arrangement = _read_arrangement(source)

    def parts(listed: Fields) -> tuple[Part, ...]:
        return tuple(
            _read_part(name, listed.child(name), instruments, _lay_out(name, arrangement, patterns))
            for name in listed.values
        )

    return Score(
        bpm=source.number("bpm", None, 30, 300),
        beats_per_bar=source.count("beats_per_bar", 4),
        bars=sum(section.bars for section in arrangement),
        swing=source.number("swing", 0.5, 0.5, 0.75),
        loudness_lufs=source.number("loudness_lufs", -16, high=0),
        echo_beats=source.number("echo_beats", 0.75, low=0),
        reverb_seconds=source.number("reverb_seconds", 1.8, 0.05, 10),
        parts=parts(source.child("parts")),
        alert_parts=parts(source.child("alert_parts")),
        levels_db=tuple(section.level_db for section in arrangement for _ in range(section.bars)),
        form=_form(arrangement),
        landmarks=_landmarks(arrangement),
    )


def _form(arrangement: list[Section]) -> tuple[tuple[int, str], ...]:
    """Returns each bar on which the kind of section changes, with the new kind."""
    kinds = [section.kind for section in arrangement for _ in range(section.bars)]
    return tuple((bar, kind) for bar, kind in enumerate(kinds) if not bar or kind != kinds[bar - 1])


def _landmarks(arrangement: list[Section]) -> tuple[tuple[str, int], ...]:
    """Returns the first bars of the sections called `ending` and `overtime`."""
    names = [section.name for section in arrangement for _ in range(section.bars)]
    return tuple((name, names.index(name)) for name in ("ending", "overtime") if name in names)


def _read_part(
    name: str, source: Fields, instruments: Mapping[str, Instrument], notes: tuple[Note, ...]
) -> Part:
    source.allow("instrument", "level_db", "pan", "echo", "reverb", "duck")
    return Part(
        name=name,
        instrument=instruments[source.choice("instrument", instruments, name)],
        level_db=source.number("level_db", 0),
        pan=source.number("pan", 0, -1, 1),
        echo=source.number("echo", 0, 0, 1),
        reverb=source.number("reverb", 0, 0, 1),
        duck=source.number("duck", 0, 0, 1),
        notes=notes,
    )


def _read_patterns(source: Fields) -> dict[str, Pattern]:
    voicings, texts = source.child("chords"), source.child("patterns")
    chords = {
        name: tuple(read_pitch(note, voicings.where) for note in voicings.text(name).split())
        for name in voicings.values
    }
    return {"rest": Pattern(1, ())} | {
        name: read_pattern(texts.text(name), chords, f"{texts.where}: {name}")
        for name in texts.values
    }


def _read_arrangement(source: Fields) -> list[Section]:
    listed = source.child("sections")
    part_names = [*source.child("parts").values, *source.child("alert_parts").values]
    sections: dict[str, Section] = {}
    for name in listed.values:
        section = listed.child(name)
        section.allow("bars", "kind", "level_db", "extends", *part_names)
        lines = {part: section.text(part) for part in part_names if part in section.values}
        bars, kind, level_db = None, "verse", 0.0
        if "extends" in section.values:
            base = look_up(section.where, "earlier section", section.text("extends"), sections)
            bars, kind, lines = base.bars, base.kind, {**base.lines, **lines}
            level_db = base.level_db
        kind = section.choice("kind", SECTION_KINDS, kind)
        bars, level_db = section.count("bars", bars), section.number("level_db", level_db, -30, 12)
        sections[name] = Section(bars, lines, section.where, kind, level_db, name)
    where = f"{source.where}: arrangement"
    names = source.text("arrangement").split()
    if not names:
        raise ScoreError(f"{where}: name at least one section")
    return [look_up(where, "section", name, sections) for name in names]


def _lay_out(
    part: str, arrangement: list[Section], patterns: Mapping[str, Pattern]
) -> tuple[Note, ...]:
    notes: list[Note] = []
    first_bar = 0
    for section in arrangement:
        where = f"{section.where}: {part}"
        line = _read_line(section.lines.get(part, "rest"), patterns, where)
        if not line.bars or section.bars % line.bars:
            raise ScoreError(f"{where}: {line.bars} bars do not repeat to fill {section.bars}")
        for bar in range(first_bar, first_bar + section.bars, line.bars):
            notes += (note.moved(bar) for note in line.notes)
        first_bar += section.bars
    return tuple(notes)


def _read_line(text: str, patterns: Mapping[str, Pattern], where: str) -> Pattern:
    """Joins patterns end to end. `riff+12*3` is riff, an octave up, three times."""
    notes: list[Note] = []
    bars = 0
    for word in text.split():
        match = re.fullmatch(r"(\w+)([+-]\d+)?(?:\*(\d+))?", word)
        if not match:
            raise ScoreError(f'{where}: write "{word}" like riff, riff+12, riff*3 or riff-5*2')
        name, semitones, times = match.groups()
        pattern = look_up(where, "pattern", name, patterns)
        for _ in range(int(times or 1)):
            notes += (note.moved(bars, int(semitones or 0)) for note in pattern.notes)
            bars += pattern.bars
    return Pattern(bars, tuple(notes))
