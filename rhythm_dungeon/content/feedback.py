"""Feedback profiles decide which cues play for an event.

An entry that extends another also looks and sounds like it, until it has its own sprites and cues.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from rhythm_dungeon.content.settings.layers import ancestors
from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.definitions.feedback import Blend, CueSettings, FeedbackProfile, cue_key
from rhythm_dungeon.engine.definitions.settings import replaced_by

_DEFAULT_PROFILE = "default"
"""This profile is searched after every other."""
_NAMED_IN_EVENTS = ("kind", "item", "weapon", "throwable", "skill", "trap", "status")
_SPRITE_PATTERNS = {
    "item": ("things/{}",),
    "weapon": ("things/{}",),
    "throwable": ("things/{}", "things/{}_lit"),
    "skill": ("things/skill_{}",),
    "trap": ("things/trap_{}",),
}
"""These patterns give the names of the sprites for each sort of entry."""


class Feedback:
    """Finds the cues to play for a moment, from the profiles of the attack and the character."""

    def __init__(
        self, profiles: Mapping[str, FeedbackProfile], vocabulary: Vocabulary | None = None
    ) -> None:
        """With a `vocabulary`, an entry also gets the cues named for the entries it extends."""
        self.profiles = profiles
        self._entries = [vocabulary[sort] for sort in _NAMED_IN_EVENTS] if vocabulary else []
        cues = (each for profile in profiles.values() for each in profile.cues.items())
        self.looping = {key.partition("/")[0] for key, cue in cues if cue and cue.loop}
        """Some profile gives a loop to each of these moments."""
        self.cues = lru_cache(maxsize=2048)(self._resolve_cues)

    def _resolve_cues(self, moment: str, name: str, *profiles: str) -> tuple[CueSettings, ...]:
        """Returns an event's cues. The attack's profile is given before the character's."""
        chain = self._search_order(profiles)
        parents = (
            p for entries in self._entries if name in entries for p in ancestors(entries, name)
        )
        keys = dict.fromkeys(cue_key(moment, each) for each in (name, *parents, ""))
        found = [cue for each in chain for key in keys if (cue := each.cues.get(key))]
        placeholders = [each.placeholder for each in chain if each.placeholder]
        return _blend_cues(found or placeholders)

    def _search_order(self, names: Iterable[str]) -> list[FeedbackProfile]:
        """Returns the profiles and their parents in search order.

        A parent that two profiles share comes after both.
        """
        chain = [each for name in (*names, _DEFAULT_PROFILE) for each in self._ancestry(name)]
        return [self.profiles[name] for name in reversed(dict.fromkeys(reversed(chain)))]

    def _ancestry(self, name: str) -> Iterator[str]:
        """Yields a profile's name and its parents'. An old replay may name one that has gone."""
        while name in self.profiles:
            yield name
            name = self.profiles[name].extends


def _blend_cues(cues: Iterable[CueSettings]) -> tuple[CueSettings, ...]:
    given: dict[str, Any] = {}
    added = []
    for cue in cues:
        if cue.blend is Blend.ADD:
            added.append(cue)
            continue
        replaced = {rival for name in given for rival in replaced_by(name)}
        given = {name: getattr(cue, name) for name in cue.model_fields_set - replaced} | given
        if cue.blend is Blend.REPLACE:
            break
    return (CueSettings.model_construct(**given), *added) if given else tuple(added)


def with_inherited_sprites(sprites: Mapping[str, Path], vocabulary: Vocabulary) -> dict[str, Path]:
    """Returns the sprites, giving each entry that has none its nearest ancestor's."""
    inherited = {
        pattern.format(name): sprites[pattern.format(parent)]
        for sort, patterns in _SPRITE_PATTERNS.items()
        for name in vocabulary[sort]
        for parent in reversed(ancestors(vocabulary[sort], name))
        for pattern in patterns
        if pattern.format(parent) in sprites
    }
    return {**inherited, **sprites}
