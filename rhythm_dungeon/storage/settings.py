"""The player's settings are kept in settings.json. To add one, add a field with a default."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.store import Document
from rhythm_dungeon.rhythm.calibration import MAX_LATENCY_MS, MIN_LATENCY_MS
from rhythm_dungeon.storage.stored import Stored

Milliseconds = Annotated[int, Field(ge=MIN_LATENCY_MS, le=MAX_LATENCY_MS)]
Percent = Annotated[int, Field(ge=0, le=100)]


def _as_names(typed: object) -> list[str]:
    """Returns a list of names, even from one name without a list or a digit without quotes."""
    return [str(name) for name in (typed if isinstance(typed, list) else [typed])]


_InputNames = Annotated[list[str], BeforeValidator(_as_names)]


class Latency(BaseModel):
    """Holds the calibrated delays of sound and picture for one sound device."""

    model_config = ConfigDict(frozen=True)

    audio_ms: Milliseconds = 0
    video_ms: Milliseconds = 0


class PlayerSettings(Document):
    """Holds the content of settings.json."""

    device: str | None = None
    """This names the sound device. None means the system's default."""
    latencies: dict[str, Latency] = Field(default_factory=dict)
    """Latencies are kept by sound device. The player is offered calibration for a new one."""
    song_folder: str | None = None
    """The song screen last looked in this folder."""
    master_percent: Percent = 100
    music_percent: Percent = 100
    effects_percent: Percent = 100
    metronome: bool = False
    """The metronome plays a click on every beat."""
    window_percent: Annotated[int, Field(ge=20, le=100)] = 100
    """A press is accepted during this much of each beat."""
    tempo_percent: Annotated[int, Field(ge=50, le=100)] = 100
    """Tempo assist sets the speed of the music, and so of the game."""
    full_screen: bool = False
    shake: bool = True
    flashing: bool = True
    zoom_percent: Annotated[int, Field(ge=50, le=150)] = 100
    """At 100, the window shows about 20 tiles by 11."""
    mark_digits: bool = False
    """With digits, a later mark shows how many beats are left."""
    keys: dict[str, _InputNames] = Field(default_factory=dict)
    """These are the keys of each control that the player has rebound."""
    keys_by_place: bool = False
    """If this is set, `keys` names places on a US keyboard, and not what the layout prints."""
    buttons: dict[str, _InputNames] = Field(default_factory=dict)
    """These are the controller's buttons for each control that the player has rebound."""

    def changed(self, **values: object) -> Self:
        return self.model_copy(update=values)

    def with_latency(self, device: str, latency: Latency) -> Self:
        return self.changed(latencies={**self.latencies, device: latency})


def settings_path() -> Path:
    return home.data_folder() / "settings.json"


def stored_settings(report_error: Callable[[str], None]) -> Stored[PlayerSettings]:
    return Stored(settings_path(), PlayerSettings, report_error)
