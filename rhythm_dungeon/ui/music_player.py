"""The music player owns the song and its playback. It outlives every screen and every level."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongJob
from rhythm_dungeon.rhythm.arrangement import Arrangement
from rhythm_dungeon.rhythm.audio_output import AudioOutput, StartMixer, start_mixer
from rhythm_dungeon.rhythm.mixer.messages import DEFAULT_DEVICE
from rhythm_dungeon.rhythm.playlist import Playlist, is_folder
from rhythm_dungeon.rhythm.song import UNSURE_BELOW, Song, song_of
from rhythm_dungeon.storage.settings import PlayerSettings
from rhythm_dungeon.storage.stored import Stored
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.mix_controller import MixController
from rhythm_dungeon.ui.notices import Notices, song_title
from rhythm_dungeon.ui.song_queue import SongQueue

if TYPE_CHECKING:
    from rhythm_dungeon.game.conductor import Steppable
    from rhythm_dungeon.game.sessions import Session

TITLE_SONG = "down_we_go"
_READING_SHARE = 0.8
"""Reading a song fills this share of its progress bar. The mixer's loading fills the rest."""


class _SongAnnouncer:
    """Tells the player about a song as it begins."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._layer_faults: set[str] = set()

    def announce(self, song: Song, asked_for: bool) -> None:
        """Warns that a song's beat is a guess, or else names a song that the player asked for."""
        if asked_for:
            self._notices.clear()
        if song.confidence < UNSURE_BELOW:
            self._notices.say(
                f"The beat of {song_title(song.path)} is a guess ({song.grid.bpm:.0f} BPM). "
                'If it feels wrong, press Esc and adjust it under "Songs".',
                palette.GOLD,
            )
        elif asked_for:
            self._notices.say(f"Now playing {song_title(song.path)}, at {song.grid.bpm:.0f} BPM")

    def report_layer_fault(self, fault: str | None) -> None:
        """Reports a faulty alert layer once, though each mixer that loads it finds the fault."""
        if fault and fault not in self._layer_faults:
            self._layer_faults.add(fault)
            self._notices.warn(f"{fault}; the song plays without this layer")


@dataclass(frozen=True)
class SongProgress:
    """This names the song that is loading, and says what share of the work is done."""

    path: Path
    share: float


class MusicPlayer:
    """Loads and plays songs in the background. The present screen calls `update` every frame."""

    def __init__(
        self,
        sounds: Mapping[str, Path],
        settings: Stored[PlayerSettings],
        notices: Notices,
        device: str | None = None,
        read: Callable[[Path], SongJob] = SongJob,
        start: StartMixer = start_mixer,
    ) -> None:
        """Uses any `device` in place of the stored one, until the game is closed."""
        self._settings, self._notices = settings, notices
        device = device or self._settings.value.device
        self.audio_output = AudioOutput(sounds, None if device == DEFAULT_DEVICE else device, start)
        self.refused: Path | None = None
        """This is the last song that was asked for, if it could not be played."""
        self._mix_controller = MixController(self.audio_output)
        self._announcer = _SongAnnouncer(self._notices)
        self._read = read
        self._song_job: SongJob | None = None
        self._requested: Song | None = None
        self._silence_accepted = False
        self._cue: Path | None = None
        self._cue_arrangement: Arrangement | None = None
        self._cue_playing: Path | None = None
        self._queue: SongQueue | None = None

    @property
    def song(self) -> Song:
        assert self.audio_output.song is not None, (
            "only the loading screen comes before the first song"
        )
        return self.audio_output.song

    @property
    def wait(self) -> SongProgress | None:
        """Returns the progress of the song that is loading, if there is one."""
        if self._song_job is not None:
            return SongProgress(self._song_job.path, _READING_SHARE * self._song_job.share)
        if song := self.audio_output.next_song:
            share = _READING_SHARE + (1 - _READING_SHARE) * self.audio_output.loaded_share
            return SongProgress(song.path, share)
        return None

    @property
    def own_song(self) -> Path | None:
        """Returns the song that the player has put on in place of the game's, if any."""
        if (wait := self.wait) and not self._is_cue(wait.path):
            return wait.path
        song = self.audio_output.song
        if song is None or self._is_cue(song.path):
            return None
        return None if song.path == self._cue_playing and not self._listed(song.path) else song.path

    @property
    def playlist(self) -> Playlist | None:
        """Returns the playlist that the player's song belongs to, if any."""
        return self._queue.playlist if self._queue and self._listed(self.own_song) else None

    @property
    def is_loading_games_song(self) -> bool:
        """Returns whether the song that is loading was chosen by the game, not by the player."""
        return (wait := self.wait) is not None and self._is_cue(wait.path)

    @property
    def waiting_for_sound(self) -> bool:
        return self.audio_output.trouble is not None and not self._silence_accepted

    def continue_in_silence(self) -> None:
        """Lets the game go on without sound, until the sound comes back by itself."""
        self._silence_accepted = True

    def request(self, path: Path) -> None:
        """Starts to load a song, while the present one plays on. A layer's path loads its song.

        A folder is played as a playlist. If it holds no song, this raises InputError.
        """
        if is_folder(path):
            self.request_playlist(path)
        else:
            self._await(self._read(song_of(path) or path))

    def request_playlist(self, folder: Path, first: Path | None = None) -> None:
        """Starts a folder's songs, from `first` if that is one. It may raise InputError."""
        playlist = Playlist(folder)
        self._end_playlist()
        self._queue = SongQueue(playlist, self._read)
        self._await(self._read(first) if first and first in playlist else self._queue.take(None))

    def next_in_playlist(self) -> None:
        """Moves on to the playlist's next song, unless the player has put on something else."""
        if not (self._queue and self.playlist):
            self._end_playlist()
            return
        try:
            self._await(self._queue.take(self.own_song))
        except InputError as error:
            self._refuse(error)

    def cue(self, path: Path, now: float, arrangement: Arrangement | None = None) -> None:
        """Plays the song that the game has chosen, unless the player has put on their own.

        If that song is already playing in that arrangement, it keeps its place.
        """
        wait, song = self.wait, self.audio_output.song
        if self.own_song:
            return
        self._cue_arrangement = arrangement
        if wait and wait.path == path:
            return
        if song is not None:
            self._cue_playing = song.path
        self._cue = path
        if song is None or song.path != path:
            self.request(path)
        elif wait or song.arrangement != arrangement:
            self.play(song.arranged(arrangement), now)
            if song.arrangement != arrangement:
                self.audio_output.rewind(now)

    def keep_playing(self, now: float) -> None:
        """Resumes the music if it is paused. Screens that have no level to pause for call this."""
        if self.audio_output.song is not None and self.audio_output.playback.paused:
            self.audio_output.playback.resume(now)

    def follow_floor(self, session: "Session[Steppable]", now: float) -> None:
        """Keeps the mix in step with a floor, and reads a playlist ahead. Call it every frame."""
        self._mix_controller.follow(session.conductor, len(session.loaded.rules.hero.groove_beats))
        if self.wait is None:
            self._arrange(now)  # The song screen plays the floor's song as it was recorded.
            if self._queue and self.playlist:
                self._queue.read_ahead(self.song.path)

    def play_sound(self, sound: str | None) -> None:
        """Plays the named sound effect at once, if there is a name."""
        if sound:
            self.audio_output.playback.play(sound)

    def play(self, song: Song, now: float) -> None:
        self._cancel_song_job()
        if self._queue:
            self._queue.cancel()  # The song screen may be about to change the next song's beats.
        self.audio_output.load(song, now)

    def check_request(self, wait_seconds: float) -> None:
        """Waits briefly for the requested song, and raises InputError if it turns out bad."""
        if self._song_job is not None and not self.playlist:
            self._song_job.result(wait_seconds)

    def choose_device(self, device: str | None, now: float) -> None:
        self._settings.change(lambda settings: settings.changed(device=device))
        self.audio_output.choose_device(device, now)

    def update(self, now: float) -> None:
        """Advances loading and playback, and turns any trouble into notices.

        A bad first song raises InputError instead, as there is no other to go on with.
        """
        audio_output, wait = self.audio_output, self.wait
        first, wanted = audio_output.song is None, audio_output.device
        self._mix_controller.update(self._settings.value)
        try:
            if self._song_job is not None and (read := self._song_job.result()):
                cued = self._is_cue(read.song.path)
                self._requested = read.song.arranged(self._cue_arrangement if cued else None)
                self.play(self._requested, now)
            audio_output.update(now)
        except InputError as error:
            self._recover(wait.path if wait else None, error)
        if self._requested is not None and self._requested is audio_output.song:
            if cued := self._is_cue(self._requested.path):
                self._cue_playing = self._cue
                self._arrange(now)
            self._announcer.announce(self._requested, asked_for=not (first or cued))
            for line in self._queue.take_warnings() if self._queue else ():
                self._notices.warn(line)
            self._requested = None
        self._announcer.report_layer_fault(audio_output.layer_fault)
        if audio_output.device != wanted:
            self._notices.warn(f'"{wanted}" cannot be opened, so the default device plays.')
        if audio_output.trouble is None:
            self._silence_accepted = False
        elif first:
            self.continue_in_silence()
            self._notices.warn(f"{audio_output.trouble}, so the beat runs on a silent clock.")

    def close(self) -> None:
        self._cancel_song_job()
        self._end_playlist()
        self.audio_output.close()

    def _listed(self, path: Path | None) -> bool:
        return self._queue is not None and path in self._queue.playlist

    def _is_cue(self, path: Path) -> bool:
        return path == self._cue and not self._listed(path)

    def _await(self, job: SongJob) -> None:
        self._cancel_song_job()
        self._song_job, self.refused = job, None

    def _arrange(self, now: float) -> None:
        """Gives the game's song the arrangement that was cued with it."""
        if self._is_cue(self.song.path) and self.song.arrangement != self._cue_arrangement:
            self.audio_output.load(self.song.arranged(self._cue_arrangement), now)

    def _recover(self, path: Path | None, error: InputError) -> None:
        """Goes on to a playlist's next song after one that is bad, or else refuses that one."""
        was_requested = self._song_job is not None or self._requested is not None
        self._cancel_song_job()
        self._requested = None
        if self._queue and path and was_requested and self._listed(path):
            self._queue.skip(path, error)
            try:
                self._await(self._queue.take(path))
            except InputError as none_left:
                self._refuse(none_left)
        else:
            self.refused = path
            self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        if self.audio_output.song is None:
            raise error
        self._notices.clear()
        self._notices.warn("\n".join(error.problems))

    def _end_playlist(self) -> None:
        if self._queue:
            self._queue.cancel()
        self._queue = None

    def _cancel_song_job(self) -> None:
        if self._song_job is not None:
            self._song_job.close()
        self._song_job = None
