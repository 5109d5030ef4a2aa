"""Tunables are the enemy settings that the tuning panel offers to step up and down."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.basics.rhythm import REST
from rhythm_dungeon.engine.basics.tiles import StepShape
from rhythm_dungeon.engine.definitions.settings import Vocabulary

RHYTHM_LABELS = ("rhythm", "offset_beats")
_CHOICE_KEYS = ("idle", "detection", "movement")
_ENEMY_KEYS = (
    *("move_per_beats", *RHYTHM_LABELS, "steps", *_CHOICE_KEYS),
    *("health", "detection_radius", "view_degrees", "notice_beats"),
    *("alert_tiles", "disengage_tiles", "leash_tiles", "ground_tiles", "commitment"),
)
_ACTION_KEY = re.compile(
    r"actions\.([^.]+)\.(weight|rhythm|(?:attack\.)?(?:\w+_beats|\w+_tiles|damage))"
)
_STEP_SIZES = {
    "weight": "0.05",
    "commitment": "0.05",
    "detection_radius": "0.5",
    "view_degrees": "90",
}
_OTHER_SPELLINGS = ("wondering",)


@dataclass(frozen=True)
class Tunable:
    """A tunable is one setting of an enemy that the tuning panel can change."""

    key: str
    """The key is the setting's dotted path, such as `actions.flee.weight`."""
    action: str
    """This is the action that the setting belongs to, or "" if it is the enemy's own."""
    label: str
    setting: Setting
    choices: tuple[str, ...] = ()

    def next_values(self, direction: int) -> list[str]:
        """Returns the values to try, in order, for a step up (1) or down (-1)."""
        if self.label == "rhythm":  # It grows by a rest, or loses its last beat.
            text = self.setting.text
            return [text + REST if direction > 0 else text[:-1] or text]
        if self.choices:
            at = self.choices.index(self.setting.text)
            return list((self.choices[at + 1 :] + self.choices[:at])[::direction])
        value = Decimal(self.setting.text) + direction * Decimal(_STEP_SIZES.get(self.label, 1))
        return [f"{max(value, Decimal(0)).normalize():f}"]


def tunables_of(settings: Mapping[str, Setting], vocabulary: Vocabulary) -> Iterator[Tunable]:
    """Yields the tunables among an enemy's settings: its own first, then its actions'."""
    for key in _ENEMY_KEYS:
        names = vocabulary[key] if key in _CHOICE_KEYS else StepShape if key == "steps" else ()
        choices = (str(n) for n in names if n not in _OTHER_SPELLINGS or n == settings[key].text)
        yield Tunable(key, "", key, settings[key], tuple(choices))
    for key, setting in settings.items():
        if (found := _ACTION_KEY.fullmatch(key)) and _is_offered(settings, found[1], found[2]):
            yield Tunable(key, found[1], found[2], setting)


def _is_offered(settings: Mapping[str, Setting], action: str, label: str) -> bool:
    """Tells whether the panel offers a setting of an action.

    It offers every attack's rhythm. Other rhythms and all offsets appear once a rhythm is given.
    """
    prefix = f"actions.{action}."
    if label not in RHYTHM_LABELS:
        return type(settings[prefix + label].value) in (int, Decimal)
    attacks = f"{prefix}attack.type" in settings
    return bool(settings[f"{prefix}rhythm"].origin) or (attacks and label == "rhythm")
