"""Writes a pack whose names are long and in other scripts, and whose games end in a few beats."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import soundfile

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.music_player import TITLE_SONG

CYRILLIC = "Склеп забытого барабанщика и прочих весёлых гостей"
JAPANESE = "忘れられた太鼓叩きの地下墓地と終わらない夜の踊り"

_STORY = "The bell had not rung for a hundred years, and nobody below could keep time. " * 3

_DATA = f"""
campaigns:
  short_and_sweet: {{description: {CYRILLIC}, stops: [first_steps]}}
  sudden_end: {{description: {JAPANESE}, stops: [first_steps, no_way]}}
  tale:
    title: The Silent Bell
    description: {JAPANESE * 3}
    icon: bell_keeper
    retry: true
    opening:
      - {_STORY}
      - {{name: {CYRILLIC}, portrait: wraith, text: {JAPANESE * 3}}}
    stops: [{{name: crossroads, exits: {{low: no_way, high: ending}}}}, no_way]
    ending: {{name: Wren, portrait: ghost_child, text: The bell rang at last.}}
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
  warden:
    extends: skeleton
    title: {CYRILLIC}
    movement: static
    health: 20
    phase_percents: [50]
    detection_radius: 7
"""
_SONGS = (CYRILLIC, JAPANESE, TITLE_SONG)
"""The pack has its own short versions of these songs, which are quick to load."""
_WIDTH = 9
SHOP_X, _BOSS_X = 10, 22
"""The shop and the boss stand in these columns of the bazaar's map."""
_SIGN = "Walk with {move}, and hold {dodge} to dodge. " + CYRILLIC
_SAMPLE_RATE, _SONG_SECONDS = 8000, 12


def write_pack(folder: Path) -> None:
    files = {
        "data/odd.yaml": _DATA,
        "maps/first_steps.tmx": _corridor(CYRILLIC, "tutor"),
        "maps/no_way.tmx": _corridor(JAPANESE, "reaper"),
        "maps/crossroads.tmx": _crossroads(),
        "maps/bazaar.tmx": _bazaar(),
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
    """Returns a map with one enemy between the hero and the stairs."""
    things = (_thing("player", 1, 1), _thing(enemy, 3, 1), _thing("exit", _WIDTH - 2, 1))
    return _map(title, (_WIDTH, 3), things)


def _bazaar() -> str:
    """Returns a map that leads past all that has a HUD card, to a level-up in view of a boss."""
    things = (
        _thing("player", 1, 2),
        _thing("zone", 1, 2),
        _thing("sign", 1, 1, text=_SIGN),
        _thing("shop", SHOP_X, 1, kind="chain_mail", price=1250),
        _thing("tutor", _BOSS_X - 3, 2),
        _thing("warden", _BOSS_X, 1),
        _thing("exit", _BOSS_X + 2, 2),
    )
    return _map(JAPANESE, (_BOSS_X + 4, 4), things, dark="true")


def _crossroads() -> str:
    """Returns a map with a speaker just ahead of the hero, and two labelled stairs beyond."""
    text = f"Press {{use}} to lift a barrel. {_STORY}&#10;&#10;{JAPANESE * 2}"
    label = {"description": "More gold, and more guards.", "icon": "chest"}
    things = (
        _thing("player", 1, 2),
        _thing("speaker", 2, 2, name="Old Tam", text=text),
        _thing("speaker", 2, 1, figure="ghost_child", text="Boo."),
        'name="low" ' + _thing("exit", 5, 3, **label),
        'name="high" ' + _thing("exit", 7, 1, title=CYRILLIC, description=JAPANESE * 3),
    )
    return _map("Crossroads", (_WIDTH, 5), things)


def _thing(kind: str, x: int, y: int, /, **values: object) -> str:
    place = f'x="{16 * x}" y="{16 * y}" width="16" height="16"'
    return f'type="{kind}" {place}>{_properties(values)}'


def _properties(values: Mapping[str, object]) -> str:
    entries = (f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{''.join(entries)}</properties>"


def _map(title: str, size: tuple[int, int], things: Sequence[str], **more: str) -> str:
    """Returns a map of one room, with a wall all round."""
    width, height = size
    wall, floor = ["7"] * width, ["7", *["1"] * (width - 2), "7"]
    objects = "".join(f'<object id="{id_}" {each}</object>' for id_, each in enumerate(things, 1))
    settings = {"title": title, "music": f"../music/{CYRILLIC}.wav", "grows": "true", **more}
    return (
        f'<map orientation="orthogonal" width="{width}" height="{height}" '
        'tilewidth="16" tileheight="16">'
        f"{_properties(settings)}"
        f'<tileset firstgid="1" source="{(BUILT_IN / "maps/tiles/crypt.tsx").as_posix()}"/>'
        f'<layer name="ground" width="{width}" height="{height}">'
        f'<data encoding="csv">{",".join(wall + floor * (height - 2) + wall)}</data></layer>'
        f'<objectgroup name="things">{objects}</objectgroup></map>'
    )
