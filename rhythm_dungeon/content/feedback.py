"""From a moment, and the profiles of those in it, to the cues that play."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from rhythm_dungeon.engine.definitions.feedback import Blend, CueSettings, FeedbackProfile, cue_key

_DEFAULT = "default"
"""The profile that comes after every other."""


class Feedback:
    def __init__(self, profiles: Mapping[str, FeedbackProfile]) -> None:
        self.profiles = profiles
        self.cues = lru_cache(maxsize=2048)(self._resolved)

    def _resolved(self, moment: str, name: str, *profiles: str) -> tuple[CueSettings, ...]:
        """`profiles` go from the most particular: the attack's, and then the character's."""
        line = self._line_of(profiles)
        keys = dict.fromkeys((cue_key(moment, name), cue_key(moment)))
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
