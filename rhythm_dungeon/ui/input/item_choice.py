"""The item choice remembers which item the Item button fires. No rule of the game reads it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The title screen shows before the rules are imported.
    from rhythm_dungeon.engine.hero.options import UsableItem


class ItemChoice:
    """Holds the chosen item, from one floor of a run to the next.

    A find never takes the choice from an item that the hero still has. When the chosen item runs
    out, the choice goes to the first in the list, but not until a beat has passed without a press
    of Item. So one press too many for the last potion sets no bomb.
    """

    def __init__(self) -> None:
        self.chosen: UsableItem | None = None
        self.items: Sequence[UsableItem] = ()
        self._beat = 0
        self._fired_beat: int | None = None

    def reset(self) -> None:
        """Forgets the choice, for a new hero."""
        self.chosen, self._fired_beat = None, None

    def follow(self, items: Sequence[UsableItem], beat: int) -> None:
        """Takes note of what the hero has after a beat."""
        self.items, self._beat = items, beat
        chosen = self.chosen
        if chosen and (same := self._find(chosen)):
            self.chosen = same
        elif chosen and beat == self._fired_beat:
            self.chosen = chosen._replace(ready=False, amount=0)
        else:
            self.chosen, self._fired_beat = next(iter(items), None), None

    def note_press(self) -> None:
        """Notes that Item has been pressed for the coming beat."""
        self._fired_beat = self._beat + 1

    def choose_next(self) -> None:
        if self.items:
            place = self.items.index(self.chosen) if self.chosen in self.items else -1
            self.chosen = self.items[(place + 1) % len(self.items)]

    def choose(self, item: UsableItem | None) -> None:
        """Chooses an item again, if the hero still has it."""
        self.chosen = (item and self._find(item)) or self.chosen

    def _find(self, item: UsableItem) -> UsableItem | None:
        return next((each for each in self.items if each.name == item.name), None)
