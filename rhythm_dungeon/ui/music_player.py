"""The music player owns the song and its playback. It outlives every screen and every level."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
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
        """This is the song that the game chose last. Any other is the player's own."""
        self._cue_arrangement: Arrangement | None = None
        self._earlier_cue: Path | None = None
        """This song is the game's too. It plays on while `_cue` loads, or if that fails."""
        self._playing_queue: SongQueue | None = None
        self._requested_queue: SongQueue | None = None
        """This replaces `_playing_queue` once its first song has begun, and not before."""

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
        return None if song.path == self._earlier_cue and not self._listed(song.path) else song.path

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
            self._drop_requested_queue()
            self._await(self._read(song_of(path) or path))

    def request_playlist(self, folder: Path, first: Path | None = None) -> None:
        """Starts a folder's songs from `first` or, if that has gone, from the one after it.

        It raises InputError if the folder holds no song.
        """
        playlist = Playlist(folder)
        self._drop_requested_queue()
        self._requested_queue = queue = SongQueue(playlist, self._read)
        if first and first not in playlist:
            queue.skip(first, InputError(f"{first.name} is no longer in {folder.name}"))
        self._await(self._read(first) if first and first in playlist else queue.take(first))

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
            self._earlier_cue = song.path
        self._cue = path
        if song is None or song.path != path:
            self.request(path)
        elif wait or song.arrangement != arrangement:
            self.play(song.arranged(arrangement), now)
            if song.arrangement != arrangement:
                self.audio_output.rewind(now)

    @contextmanager
    def own_song_set_aside(self) -> Iterator[None]:
        """Lets the game's songs play for a while, and then puts the player's own back on."""
        own, queue, playing = self.own_song, self._queue, self.audio_output.song
        if own:
            self._end_playlist()
            self._cue, self._earlier_cue = own, playing.path if playing else None
        yield
        if own and self.audio_output.song and not self.own_song:
            self._cue, self._earlier_cue = None, None if self.song.path == own else self.song.path
            self.request(own)
            self._requested_queue = queue

    def keep_playing(self, now: float) -> None:
        """Resumes the music if it is paused. Screens that have no level to pause for call this."""
        if self.audio_output.song is not None and self.audio_output.playback.paused:
            self.audio_output.playback.resume(now)

    def follow_floor(self, session: "Session[Steppable]", now: float) -> None:
        """Keeps the mix in step with a floor, and reads a playlist ahead. Call it every frame."""
        session.note_song(self.song)
        groove_steps = len(session.loaded.rules.hero.groove_beats)
        self._mix_controller.follow(session.conductor, groove_steps)
        if self.wait is None:
            self._fit_playing_song(now)  # The song screen plays a song as it was recorded.
            queue = self._queue if self.playlist else None
            coming = queue.read_ahead(self.song.path) if queue else None
            self.audio_output.preload(coming and self._fitted(coming))

    def play_sound(self, sound: str | None) -> None:
        """Plays the named sound effect at once, if there is a name."""
        if sound:
            self.audio_output.playback.play(sound)

    def play(self, song: Song, now: float) -> None:
        """Plays a song that has been read, in place of any song or folder that was requested."""
        self._cancel_song_job()
        self._drop_requested_queue()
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
                self._cancel_song_job()
                self._requested = self._fitted(read.song)
                audio_output.load(self._requested, now)
            audio_output.update(now)
        except InputError as error:
            self._recover(wait.path if wait else None, error)
        if self._requested is not None and self._requested is audio_output.song:
            self._requested = None
            self._on_requested_song(first, now)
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

    @property
    def _queue(self) -> SongQueue | None:
        return self._requested_queue or self._playing_queue

    def _listed(self, path: Path | None) -> bool:
        return self._queue is not None and path in self._queue.playlist

    def _is_cue(self, path: Path) -> bool:
        return path == self._cue and not self._listed(path)

    def _await(self, job: SongJob) -> None:
        self._cancel_song_job()
        self._song_job, self.refused = job, None

    def _on_requested_song(self, is_first: bool, now: float) -> None:
        """Announces a requested song that has begun, and makes its playlist the one that plays."""
        if queue := self._requested_queue:
            self._end_playlist()
            self._playing_queue = queue
        if cued := self._is_cue(self.song.path):
            self._earlier_cue = self._cue
            self._fit_playing_song(now)
        self._announcer.announce(self.song, asked_for=not (is_first or cued))
        for line in self._queue.take_warnings() if self._queue else ():
            self._notices.warn(line)

    def _fitted(self, song: Song) -> Song:
        """Returns a song as a level plays it: in whole bars, and in any arrangement cued for it."""
        cued = song.arranged(self._cue_arrangement) if self._is_cue(song.path) else song
        return cued.in_whole_bars()

    def _fit_playing_song(self, now: float) -> None:
        if (song := self._fitted(self.song)) is not self.song:
            self.audio_output.load(song, now)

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
                self._drop_requested_queue()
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
        self._drop_requested_queue()
        if self._playing_queue:
            self._playing_queue.cancel()
        self._playing_queue = None

    def _drop_requested_queue(self) -> None:
        if self._requested_queue:
            self._requested_queue.cancel()
        self._requested_queue = None

    def _cancel_song_job(self) -> None:
        if self._song_job is not None:
            self._song_job.close()
        self._song_job = None
