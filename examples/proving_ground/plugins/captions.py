from logging import getLogger

from rhythm_dungeon.plugins import Cue, FeedbackOutput


class Captions(FeedbackOutput):
    """Logs the tag of each cue that has one, for a player who cannot hear its sound."""

    def play(self, cue: Cue) -> None:
        if cue.settings.tag and cue.strength > 0:
            getLogger("captions").warning("[%s: %s]", cue.kind, cue.settings.tag)
