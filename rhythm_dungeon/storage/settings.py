"""The player's settings. To add one, give `Settings` a field with a default."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.store import Document
from rhythm_dungeon.rhythm.calibration import LEAST_LATENCY_MS, MOST_LATENCY_MS
from rhythm_dungeon.storage.stored import Stored

Milliseconds = Annotated[int, Field(ge=LEAST_LATENCY_MS, le=MOST_LATENCY_MS)]
Percent = Annotated[int, Field(ge=0, le=100)]


def _as_names(typed: object) -> list[str]:
    """By hand, one name may well be given without a list, and a digit without quotes."""
    return [str(name) for name in (typed if isinstance(typed, list) else [typed])]


Names = Annotated[list[str], BeforeValidator(_as_names)]


class Latency(BaseModel):
    model_config = ConfigDict(frozen=True)

    audio_ms: Milliseconds = 0
    video_ms: Milliseconds = 0


class Settings(Document):
    device: str | None = None
    """None is the system's default."""
    latencies: dict[str, Latency] = Field(default_factory=dict)
    """By sound device. The player is offered calibration for one that is not here."""
    song_folder: str | None = None
    """Where the song screen last looked."""
    master_percent: Percent = 100
    music_percent: Percent = 100
    effects_percent: Percent = 100
    metronome: bool = False
    """A click on every beat."""
    window_percent: Annotated[int, Field(ge=20, le=100)] = 100
    """How much of a beat takes a press."""
    tempo_percent: Annotated[int, Field(ge=50, le=100)] = 100
    """Tempo assist: the speed of the music, and so of the game."""
    full_screen: bool = False
    shake: bool = True
    flashing: bool = True
    keys: dict[str, Names] = Field(default_factory=dict)
    """By control, for those that the player has changed."""
    buttons: dict[str, Names] = Field(default_factory=dict)
    """The same, on a controller."""

    def changed(self, **values: object) -> Self:
        return self.model_copy(update=values)

    def with_latency(self, device: str, latency: Latency) -> Self:
        return self.changed(latencies={**self.latencies, device: latency})


def settings_path() -> Path:
    return home.data_folder() / "settings.json"


def stored_settings(report_error: Callable[[str], None]) -> Stored[Settings]:
    return Stored(settings_path(), Settings, report_error)
