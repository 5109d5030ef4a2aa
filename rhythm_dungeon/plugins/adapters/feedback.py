from rhythm_dungeon.engine.definitions.feedback import CueSettings
from rhythm_dungeon.engine.world.events import Event
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import NamedAdapter
from rhythm_dungeon.plugins.faults import MISTAKES, cause_of, culprit_of
from rhythm_dungeon.plugins.values import Cue

_PARTS = dict.fromkeys(("sound", "picture", "jolt"))


class PluggedOutput(NamedAdapter[seams.FeedbackOutput]):
    def __init__(self, name: str, plugin: type[seams.FeedbackOutput]) -> None:
        super().__init__(name, plugin)
        parts = [plugin.replaces] if isinstance(plugin.replaces, str) else plugin.replaces
        self.replaces = {checks.name(part, _PARTS) for part in parts}

    def play(self, event: Event, kind: str, cue: CueSettings, strength: float) -> str | None:
        """Returns its fault, if it fails. That is no event, as a run must not depend on it."""
        try:
            self.plugin.play(Cue(event=event, kind=kind, settings=cue, strength=strength))
        except MISTAKES as error:
            return f"{culprit_of(self.name, self.plugin.play, error)}: {cause_of(error)}"
        return None
