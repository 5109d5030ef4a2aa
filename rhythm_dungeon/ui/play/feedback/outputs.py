from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rhythm_dungeon.ui.play.feedback.effect import Effect

if TYPE_CHECKING:
    from rhythm_dungeon.plugins.adapters.feedback import PluggedOutput


class Outputs:
    """Plug-ins' feedback outputs. One that fails is dropped, and the game takes its parts back."""

    def __init__(self, plugged: "Mapping[str, PluggedOutput]", faults: list[str]) -> None:
        self._working = list(plugged.values())
        self._faults = faults

    def replace(self, part: str) -> bool:
        return any(part in output.replaces for output in self._working)

    def play(self, effects: Iterable[Effect]) -> None:
        for effect in effects if self._working else ():
            for output in tuple(self._working):
                if fault := output.play(effect.event, effect.kind, effect.cue, effect.strength):
                    self._faults.append(fault)
                    self._working.remove(output)
