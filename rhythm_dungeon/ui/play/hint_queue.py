"""The hint queue decides which hint is on screen, and remembers those that have been read."""

from collections.abc import Mapping
from dataclasses import dataclass

from rhythm_dungeon.content.hints import HintDefinition, Situation
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.storage.progress import Progress, pack_names
from rhythm_dungeon.storage.stored import Stored

_GLANCE_SECONDS, _WORD_SECONDS = 2.0, 0.3
_FIGHT_READING_SHARE = 0.5
"""A player in a fight reads this much of the time, so a hint stays up longer there."""
_GAP_SECONDS = 3.0
_STALE_BEATS, _URGENT_STALE_BEATS = 16, 4
"""A hint that has waited this long after its subject has gone waits for it to come up again."""


def reading_seconds(text: str) -> float:
    """Returns how long a player who is keeping the beat needs to read a text."""
    return _GLANCE_SECONDS + _WORD_SECONDS * len(text.split())


@dataclass
class ShownHint:
    """This is the hint on screen, with how much of it the player has had time to read."""

    name: str
    definition: HintDefinition
    words: str
    read_share: float = 0.0


class HintQueue:
    """Shows one floor's hints one at a time. It never pauses the game, and takes no key."""

    def __init__(self, loaded: LoadedLevel, progress: Stored[Progress], no_beat: bool) -> None:
        self.shown: ShownHint | None = None
        self._loaded, self._progress, self._no_beat = loaded, progress, no_beat
        self._hints: Mapping[str, HintDefinition] = loaded.library.hints
        self._beginner = not progress.value.unlocks(pack_names(loaded.packs.folders[1:])).taught
        self._due_beats: dict[str, int] = {}
        """This maps each hint that is waiting to the last beat on which its conditions held."""
        self._read = list(progress.value.hints_read)
        self._in_a_fight = False
        self._gap_seconds = 0.0

    def notice(self, frame: Frame) -> None:
        """Queues the unread hints that a beat brings up, and drops those that have gone stale."""
        level, rules = self._loaded.level, self._loaded.rules
        now = Situation(frame, level, rules, self._no_beat, self._beginner)
        self._in_a_fight = now.in_a_fight
        for name, hint in self._hints.items():
            if name not in self._read and hint.is_due(now):
                self._due_beats[name] = frame.beat
        self._due_beats = {
            name: beat
            for name, beat in self._due_beats.items()
            if frame.beat - beat
            < (_URGENT_STALE_BEATS if self._hints[name].urgent else _STALE_BEATS)
        }

    def advance(self, seconds: float, may_begin: bool = True) -> None:
        """Counts time for which the HUD was on screen, and then chooses the hint to show."""
        self._gap_seconds -= seconds
        if shown := self.shown:
            share = _FIGHT_READING_SHARE if self._in_a_fight else 1
            shown.read_share += share * seconds / reading_seconds(shown.words)
            if shown.read_share >= 1:
                self._remember(shown.name)
        if may_begin and (name := self._next()):
            self.shown = self._opened(name)

    def show_again(self) -> None:
        """Makes every hint unread."""
        self._read.clear()
        self._progress.change(lambda old: old.with_hints_unread())

    def history(self) -> list[ShownHint]:
        """Returns the hint on screen, if any, and then those that have been read, newest first."""
        read = [self._opened(name) for name in reversed(self._read) if name in self._hints]
        return [self.shown, *read] if self.shown else read

    def _opened(self, name: str) -> ShownHint:
        return ShownHint(name, self._hints[name], self._hints[name].words(self._loaded.rules))

    def _next(self) -> str | None:
        """Returns a hint to begin now. An urgent one interrupts all but an earlier urgent one."""
        shown = self.shown
        for name, hint in self._hints.items():
            if shown and name == shown.name and hint.urgent:
                return None
            if hint.urgent and name in self._due_beats:
                return name
        if shown or self._in_a_fight or self._gap_seconds > 0:
            return None
        return next((name for name in self._hints if name in self._due_beats), None)

    def _remember(self, name: str) -> None:
        self.shown, self._gap_seconds = None, _GAP_SECONDS
        self._read.append(name)
        self._due_beats.pop(name, None)
        self._progress.change_soon(lambda old: old.with_hint_read(name))
