"""The music player owns the song and its playback. It outlives every screen and every level."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongReading
from rhythm_dungeon.rhythm.audio_output import AudioOutput, StartMixer, start_mixer
from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.rhythm.song import UNSURE_BELOW, Song, song_of
from rhythm_dungeon.storage.settings import Settings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.mix_controller import MixController
from rhythm_dungeon.ui.notices import Notices, song_title

if TYPE_CHECKING:
    from rhythm_dungeon.game.conductor import Conductor, Stepped

# MERGED announcer: What the player is told when a song begins.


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


# MERGED jukebox: The song and its playback. It outlives every screen and every level.

TITLE_SONG = "down_we_go"
_READING_SHARE = 0.8
"""Of the wait for a song. The rest is the mixer's."""


@dataclass(frozen=True)
class Wait:
    path: Path
    share: float


class MusicPlayer:
    """No call blocks. Whichever screen is showing calls `update` every frame."""

    def __init__(
        self,
        sounds: Mapping[str, Path],
        settings: Stored[Settings],
        notices: Notices,
        device: str | None = None,
        read: Callable[[Path], SongReading] = SongReading,
        start: StartMixer = start_mixer,
    ) -> None:
        """`device` is used instead of the stored one, until the game is closed."""
        self._settings, self._notices = settings, notices
        device = device or self._settings.value.device
        self.audio_output = AudioOutput(sounds, None if device == DEFAULT_DEVICE else device, start)
        self.refused: Path | None = None
        """The last song asked for, if it could not be played."""
        self._mix_controller = MixController(self.audio_output)
        self._announcer = Announcer(self._notices)
        self._read = read
        self._reading: SongReading | None = None
        self._requested: Song | None = None
        self._silence_accepted = False
        self._cue: Path | None = None
        self._cue_playing: Path | None = None

    @property
    def song(self) -> Song:
        assert self.audio_output.song is not None, (
            "only the opening screen comes before the first song"
        )
        return self.audio_output.song

    @property
    def wait(self) -> Wait | None:
        """For a song that has been asked for."""
        if self._reading is not None:
            return Wait(self._reading.path, _READING_SHARE * self._reading.share)
        if song := self.audio_output.next_song:
            share = _READING_SHARE + (1 - _READING_SHARE) * self.audio_output.loaded_share
            return Wait(song.path, share)
        return None

    @property
    def own_song(self) -> Path | None:
        """The one that the player has put on, in place of the game's."""
        if (wait := self.wait) and wait.path != self._cue:
            return wait.path
        song = self.audio_output.song
        return song.path if song and song.path not in (self._cue, self._cue_playing) else None

    @property
    def cueing(self) -> bool:
        """Whether the song that is waited for is the game's own choice."""
        return (wait := self.wait) is not None and wait.path == self._cue

    @property
    def waiting_for_sound(self) -> bool:
        return self.audio_output.trouble is not None and not self._silence_accepted

    def go_on_in_silence(self) -> None:
        """Until the sound comes back by itself."""
        self._silence_accepted = True

    def request(self, path: Path) -> None:
        """The present song goes on until this one is ready. A layer stands for its song."""
        self._stop_reading()
        self._reading, self.refused = self._read(song_of(path) or path), None

    def cue(self, path: Path, now: float) -> None:
        """The game's own choice. A song that is on keeps its place, and the player's own wins."""
        wait, song = self.wait, self.audio_output.song
        if self.own_song or (wait and wait.path == path):
            return
        if song is not None:
            self._cue_playing = song.path
        self._cue = path
        if song is None or song.path != path:
            self.request(path)
        elif wait:
            self.play(song, now)

    def keep_playing(self, now: float) -> None:
        """For a screen with no level to pause for."""
        if self.audio_output.song is not None and self.audio_output.playback.paused:
            self.audio_output.playback.resume(now)

    def accompany(self, conductor: "Conductor[Stepped]", now: float) -> None:
        """A floor calls this every frame, to keep the click and the alert layer in step."""
        self._mix_controller.follow(conductor)

    def chime(self, sound: str | None) -> None:
        if sound:
            self.audio_output.playback.play(sound)

    def play(self, song: Song, now: float) -> None:
        self._stop_reading()
        self.audio_output.load(song, now)

    def check_request(self, wait_seconds: float) -> None:
        """Raises if the song that was asked for turns out bad within that time."""
        if self._reading is not None:
            self._reading.result(wait_seconds)

    def choose_device(self, device: str | None, now: float) -> None:
        self._settings.change(lambda settings: settings.changed(device=device))
        self.audio_output.choose_device(device, now)

    def update(self, now: float) -> None:
        """Raises InputError if the first song is bad, as there is no other to go on with."""
        audio_output, wait = self.audio_output, self.wait
        first, wanted = audio_output.song is None, audio_output.device
        self._mix_controller.update(self._settings.value)
        try:
            if self._reading is not None and (read := self._reading.result()):
                self._requested = read.song
                self.play(read.song, now)
            audio_output.update(now)
        except InputError as error:
            self._stop_reading()
            if first:
                raise
            self.refused = wait.path if wait else None
            self._notices.clear()
            self._notices.warn("\n".join(error.problems))
        if self._requested is not None and self._requested is audio_output.song:
            if cued := self._requested.path == self._cue:
                self._cue_playing = self._cue
            self._announcer.introduce(self._requested, asked_for=not (first or cued))
            self._requested = None
        self._announcer.mention_layer(audio_output.layer_fault)
        if audio_output.device != wanted:
            self._notices.warn(f'"{wanted}" cannot be opened, so the default device plays.')
        if audio_output.trouble is None:
            self._silence_accepted = False
        elif first:
            self.go_on_in_silence()
            self._notices.warn(f"{audio_output.trouble}, so the beat runs on a silent clock.")

    def close(self) -> None:
        self._stop_reading()
        self.audio_output.close()

    def _stop_reading(self) -> None:
        if self._reading is not None:
            self._reading.close()
        self._reading = None
