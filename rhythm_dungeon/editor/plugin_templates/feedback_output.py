"""This plug-in is on whenever the window plays with its pack."""

from rhythm_dungeon.plugins import Cue, FeedbackOutput


class Example(FeedbackOutput):
    """Prints a line for each cue that shakes the view, where a controller might rumble."""

    def play(self, cue: Cue) -> None:
        # The window calls this as it draws, so it must not block.
        if strength := cue.settings.shake_tiles * cue.strength:
            print(f"{cue.event.moment}: rumble at {strength:.2f}")
