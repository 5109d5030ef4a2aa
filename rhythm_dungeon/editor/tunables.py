"""The settings that the tuning panel offers, and the values next to each."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.definitions.settings import Vocabulary

_TYPES = ("idle", "detection", "movement")
_OF_THE_BODY = (
    *("move_per_beats", *_TYPES, "health", "detection_radius", "view_degrees", "notice_beats"),
    *("alert_tiles", "disengage_tiles", "leash_tiles", "ground_tiles", "commitment"),
)
_OF_AN_ACTION = re.compile(
    r"actions\.([^.]+)\.(weight|(?:attack\.)?(?:\w+_beats|\w+_tiles|damage))"
)
_STEPS = {"weight": "0.05", "commitment": "0.05", "detection_radius": "0.5", "view_degrees": "90"}
_OTHER_SPELLINGS = ("wondering",)


@dataclass(frozen=True)
class Tunable:
    key: str
    """Dotted."""
    action: str
    """Whose it is, if it is not the enemy's own."""
    label: str
    setting: Setting
    choices: tuple[str, ...] = ()

    def turned(self, way: int) -> list[str]:
        """The values to try, in order, for a turn by 1 or -1."""
        if self.choices:
            at = self.choices.index(self.setting.text)
            return list((self.choices[at + 1 :] + self.choices[:at])[::way])
        value = Decimal(self.setting.text) + way * Decimal(_STEPS.get(self.label, 1))
        return [f"{max(value, Decimal(0)).normalize():f}"]


def tunables_of(settings: Mapping[str, Setting], vocabulary: Vocabulary) -> Iterator[Tunable]:
    for key in _OF_THE_BODY:
        names = vocabulary[key] if key in _TYPES else ()
        choices = (n for n in names if n not in _OTHER_SPELLINGS or n == settings[key].text)
        yield Tunable(key, "", key, settings[key], tuple(choices))
    for key, setting in settings.items():
        found = _OF_AN_ACTION.fullmatch(key)
        if found and type(setting.value) in (int, Decimal):
            yield Tunable(key, found[1], found[2], setting)
