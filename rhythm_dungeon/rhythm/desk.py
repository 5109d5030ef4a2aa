"""How the player and the screen in view want a song played."""

from dataclasses import dataclass

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import Mix

_LOUDNESS_EXPONENT = 5 / 3
"""Half the volume is then 10 dB down, which is heard as half as loud."""


@dataclass(frozen=True)
class Desk:
    """Volumes run from 0 to 1, as they are heard."""

    master_volume: float = 1.0
    music_volume: float = 1.0
    effects_volume: float = 1.0
    speed: float = 1.0
    """From 0.5 to 1."""
    clicking: bool = False
    alert: bool = False


@dataclass(frozen=True)
class Study:
    """What a screen that measures or mends timing needs: true speed, and clicks of its own."""

    music_gain: float
    clicks: BeatGrid | None


def mix_of(grid: BeatGrid, desk: Desk, study: Study | None) -> Mix:
    """Clicks follow the master volume alone, so that they can be heard with all else off."""
    master, music, effects = (
        float(volume**_LOUDNESS_EXPONENT)
        for volume in (desk.master_volume, desk.music_volume, desk.effects_volume)
    )
    return Mix(
        grid,
        music_gain=master * music * (study.music_gain if study else 1),
        effects_gain=master * effects,
        click_gain=master,
        clicks=study.clicks if study else grid if desk.clicking else None,
        alert=desk.alert and not study,
    )
