"""A pack whose names are long and in other scripts, and whose games end in a few beats."""

from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.jukebox import TITLE_SONG

CYRILLIC = "Склеп забытого барабанщика и прочих весёлых гостей"
JAPANESE = "忘れられた太鼓叩きの地下墓地と終わらない夜の踊り"

_DATA = f"""
campaigns:
  short_and_sweet: {{description: {CYRILLIC}, stops: [first_steps]}}
  sudden_end: {{description: {JAPANESE}, stops: [first_steps, no_way]}}
enemies:
  tutor:
    extends: dummy
    title: {CYRILLIC}
    description: {JAPANESE * 3}
    health: 1
    points: 1250
    experience: 12
    respawn_beats: 0
  reaper:
    extends: skeleton
    sprite: wraith
    health: 99
    actions: {{sweep: {{attack: {{extends: stab, damage: 99}}}}}}
"""
_SONGS = (CYRILLIC, JAPANESE, TITLE_SONG)
"""They are short, and so quick to load."""
_WIDTH = 9
_SAMPLE_RATE, _SONG_SECONDS = 8000, 12


def write_pack(folder: Path) -> None:
    files = {
        "data/odd.yaml": _DATA,
        "maps/first_steps.tmx": _corridor(CYRILLIC, "tutor"),
        "maps/no_way.tmx": _corridor(JAPANESE, "reaper"),
        **{f"music/{name}.beats.yaml": "bpm: 120\n" for name in _SONGS},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    seconds = np.arange(_SAMPLE_RATE * _SONG_SECONDS) / _SAMPLE_RATE
    drum = np.sin(700 * seconds) * np.exp(-14 * (seconds % 0.5)) * 0.7
    for name in _SONGS:
        soundfile.write(folder / "music" / f"{name}.wav", drum, _SAMPLE_RATE)


def _corridor(title: str, enemy: str) -> str:
    """With the enemy between the hero and the stairs."""
    wall, floor = ["7"] * _WIDTH, ["7", *["1"] * (_WIDTH - 2), "7"]
    objects = "".join(
        f'<object id="{x}" type="{kind}" x="{16 * x}" y="16" width="16" height="16"/>'
        for x, kind in ((1, "player"), (3, enemy), (_WIDTH - 2, "exit"))
    )
    return (
        f'<map orientation="orthogonal" width="{_WIDTH}" height="3" tilewidth="16" tileheight="16">'
        f'<properties><property name="title" value="{title}"/>'
        f'<property name="music" value="../music/{CYRILLIC}.wav"/>'
        '<property name="grows" type="bool" value="true"/></properties>'
        f'<tileset firstgid="1" source="{(BUILT_IN / "maps/tiles/crypt.tsx").as_posix()}"/>'
        f'<layer name="ground" width="{_WIDTH}" height="3">'
        f'<data encoding="csv">{",".join(wall + floor + wall)}</data></layer>'
        f'<objectgroup name="things">{objects}</objectgroup></map>'
    )
