"""What the player is told when a song begins."""

from rhythm_dungeon.rhythm.song import UNSURE_BELOW, Song
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.notices import Notices
from rhythm_dungeon.ui.wording import song_title


class Announcer:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._layer_faults: set[str] = set()

    def introduce(self, song: Song, asked_for: bool) -> None:
        if asked_for:
            self._notices.clear()
        if song.confidence < UNSURE_BELOW:
            self._notices.say(
                f"The beat of {song_title(song.path)} is a guess ({song.grid.bpm:.0f} BPM). "
                'If it feels wrong, press Esc and mend it under "Songs".',
                palette.GOLD,
            )
        elif asked_for:
            self._notices.say(f"Now playing {song_title(song.path)}, at {song.grid.bpm:.0f} BPM")

    def mention_layer(self, fault: str | None) -> None:
        """Once, though each mixer that loads the song finds the fault afresh."""
        if fault and fault not in self._layer_faults:
            self._layer_faults.add(fault)
            self._notices.warn(f"{fault}; the song plays without this layer")
