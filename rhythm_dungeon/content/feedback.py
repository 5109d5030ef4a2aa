"""From a moment, and the profiles of those in it, to the cues that play.

An entry that extends another also looks and sounds like it, until it has its own.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.settings.layers import ancestors
from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.definitions.feedback import Blend, CueSettings, FeedbackProfile, cue_key

_DEFAULT = "default"
"""The profile that comes after every other."""
_NAMED_IN_EVENTS = ("kind", "item", "weapon", "throwable", "skill", "trap")
_PICTURES = {
    "item": ("things/{}",),
    "weapon": ("things/{}",),
    "throwable": ("things/{}", "things/{}_lit"),
    "skill": ("things/skill_{}",),
    "trap": ("things/trap_{}",),
}
"""The sprites that are named for each sort of entry."""


class Feedback:
    def __init__(
        self, profiles: Mapping[str, FeedbackProfile], vocabulary: Vocabulary | None = None
    ) -> None:
        """An entry of the vocabulary has the cues that are named for the entries it extends."""
        self.profiles = profiles
        self._entries = [vocabulary[sort] for sort in _NAMED_IN_EVENTS] if vocabulary else []
        self.cues = lru_cache(maxsize=2048)(self._resolved)

    def _resolved(self, moment: str, name: str, *profiles: str) -> tuple[CueSettings, ...]:
        """`profiles` go from the most particular: the attack's, and then the character's."""
        line = self._line_of(profiles)
        parents = (
            p for entries in self._entries if name in entries for p in ancestors(entries, name)
        )
        keys = dict.fromkeys(cue_key(moment, each) for each in (name, *parents, ""))
        found = [cue for each in line for key in keys if (cue := each.cues.get(key))]
        placeholders = [each.placeholder for each in line if each.placeholder]
        return _blended(found or placeholders)

    def _line_of(self, names: Iterable[str]) -> list[FeedbackProfile]:
        """A parent that two of them share comes after both."""
        line = [each for name in (*names, _DEFAULT) for each in self._ancestry(name)]
        return [self.profiles[name] for name in reversed(dict.fromkeys(reversed(line)))]

    def _ancestry(self, name: str) -> Iterator[str]:
        """An old replay may name a profile that has gone."""
        while name in self.profiles:
            yield name
            name = self.profiles[name].extends


def _blended(cues: Iterable[CueSettings]) -> tuple[CueSettings, ...]:
    given: dict[str, Any] = {}
    added = []
    for cue in cues:
        if cue.blend is Blend.ADD:
            added.append(cue)
            continue
        given = {name: getattr(cue, name) for name in cue.model_fields_set} | given
        if cue.blend is Blend.REPLACE:
            break
    return (CueSettings.model_construct(**given), *added) if given else tuple(added)


def with_inherited_sprites(sprites: Mapping[str, Path], vocabulary: Vocabulary) -> dict[str, Path]:
    """Gives each entry that has no sprite that of the nearest entry which it extends."""
    inherited = {
        pattern.format(name): sprites[pattern.format(parent)]
        for sort, patterns in _PICTURES.items()
        for name in vocabulary[sort]
        for parent in reversed(ancestors(vocabulary[sort], name))
        for pattern in patterns
        if pattern.format(parent) in sprites
    }
    return {**inherited, **sprites}
