"""What only a song's samples can tell, worked out once and then cached by its content."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rhythm_dungeon import home
from rhythm_dungeon.content.files import read_bytes, write_bytes
from rhythm_dungeon.content.songs.fingerprint import fingerprint
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.loudness import Loudness, measure_loudness
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.tracking import tracker
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError, Tracked

_MOST_MEGABYTES = 4


class _Findings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    duration_seconds: Annotated[float, Field(gt=0)]
    loudness: Loudness
    beat: Tracked | str | None
    """Text says why there is none; None is that the tracker has not been asked."""


class Analysis:
    def __init__(self, path: Path, on_progress: OnProgress | None) -> None:
        self._path = path
        self._on_progress = stage(on_progress, 0, 1)
        name = f"{fingerprint(path)}-{tracker.VERSION}.json"
        self._cache = home.cache_folder() / "songs" / name
        self._findings: _Findings | None = None
        with suppress(InputError, ValidationError):
            self._findings = _Findings.model_validate_json(read_bytes(self._cache, _MOST_MEGABYTES))

    def measures(self) -> tuple[float, Loudness]:
        findings = self._findings or self._analyse(with_beat=False)
        self._on_progress(1)
        return findings.duration_seconds, findings.loudness

    def tracked(self) -> Tracked:
        beat = (self._findings and self._findings.beat) or self._analyse(with_beat=True).beat
        if not isinstance(beat, Tracked):
            raise NoPulseError(beat)
        return beat

    def _analyse(self, with_beat: bool) -> _Findings:
        decoded, measured = (0.3, 0.4) if with_beat else (0.75, 1)
        audio = decode(self._path, stage(self._on_progress, 0, decoded))
        loudness = measure_loudness(audio, stage(self._on_progress, decoded, measured))
        beat: Tracked | str | None = None
        if with_beat:
            try:
                beat = tracker.track(audio, stage(self._on_progress, measured, 1))
            except NoPulseError as error:
                beat = str(error)
        self._findings = _Findings(
            duration_seconds=audio.duration_seconds, loudness=loudness, beat=beat
        )
        with suppress(InputError):
            write_bytes(self._cache, self._findings.model_dump_json().encode())
        return self._findings
