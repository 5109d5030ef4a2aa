"""An attempt is one try at one level. Its start, commands and orders decide all of it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.beat import advance, create_world
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import NORMAL, Rules
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import Order, SetSong, Tune, Tuning
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.reasoning import ReasoningLog
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.game.frame_codec import FrameEncoder, decode_frames
from rhythm_dungeon.game.migration import upgrade_state
from rhythm_dungeon.game.tuning import Tuner
from rhythm_dungeon.rhythm.arrangement import Arrangement

_CHECKPOINT_BEATS = 32
_ENEMIES_PER_BEAT = 4
"""A crowded level spaces its checkpoints further apart, so that their cost per beat stays small."""
_MAX_CHECKPOINTS = 64


Autopilot = Callable[[Frame], Command | None]
"""An autopilot chooses the next beat's command in place of the keyboard."""

_MAX_BODIES_RECORDED = 1_000_000
_RECALLED_BEATS = 16
"""Turning explanations on replays this many beats, to find each enemy's latest decision."""


@dataclass(frozen=True)
class HeardSong:
    """Says which song the window played from one beat on, so that a replay can play it too."""

    beat: int
    music: str
    """This is a name under music/, a path, or a `privacy` reference."""
    arrangement: Arrangement | None = None


@dataclass(frozen=True)
class _Checkpoint:
    """Holds a snapshot of the world on one beat, and the rules that applied then."""

    beat: int
    state: str
    rules: Rules


class _History:
    """Keeps occasional snapshots of an attempt, from which its inputs lead to any of its beats."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._checkpoints: list[_Checkpoint] = []

    def note(self, world: World) -> None:
        """Takes a checkpoint if one is due."""
        last_beat = self._checkpoints[-1].beat if self._checkpoints else 0
        if world.beat - last_beat >= max(
            _CHECKPOINT_BEATS, len(world.enemies) // _ENEMIES_PER_BEAT
        ):
            self.add(_Checkpoint(world.beat, snapshot(world), world.rules))

    def add(self, checkpoint: _Checkpoint) -> None:
        self._checkpoints.append(checkpoint)
        if len(self._checkpoints) > _MAX_CHECKPOINTS:
            del self._checkpoints[: _MAX_CHECKPOINTS // 2 : 2]  # The distant past thins out.

    def latest(self, beat: int) -> World | None:
        """Returns a copy of the latest saved world from `beat` or before, if there is one."""
        saved = next((each for each in reversed(self._checkpoints) if each.beat <= beat), None)
        return restore(saved.state, self._level, saved.rules) if saved else None

    def rewind(self, beat: int) -> World | None:
        """Returns the latest saved world before `beat`, if any, and drops all later checkpoints."""
        while self._checkpoints and self._checkpoints[-1].beat >= beat:
            self._checkpoints.pop()
        return self.latest(beat)


class Attempt:
    """Plays one level, a beat at a time. It can also step back, and tune its enemies."""

    frame: Frame
    world: World

    def __init__(
        self,
        loaded: LoadedLevel,
        seed: int = 0,
        god: bool = False,
        difficulty: str = NORMAL,
        explain: bool = False,
        *,
        kit: Kit | None = None,
        recorded: bool = False,
        song: SongForm | None = None,
    ) -> None:
        self.loaded, self.kit = loaded, kit
        self.first_song = song or loaded.song_form
        """The attempt begins to a song of this form. The order `SetSong` changes it later."""
        self.heard_songs: list[HeardSong] = []
        self.commands: list[Command | None] = []
        self.orders: dict[int, list[Order]] = {}
        """The orders are keyed by the beat on which they take effect."""
        self._begin = partial(
            create_world,
            loaded.level,
            loaded.rules,
            seed,
            god,
            difficulty,
            kit=kit,
            song_form=self.first_song,
        )
        self._history = _History(loaded.level)
        self._is_resumed = False
        self._tuners = [(0, Tuner.of(loaded))]
        """Each tuner is paired with the beat from which it applies."""
        self._replay(explain)
        self.frames = [self.frame] if recorded else []
        """A recorded attempt keeps its frames from beat 0. A vast crowd would fill the memory, so
        past a limit they hold only the hero and the events, which are all that a run's totals need.
        """
        self.resumed_beat = 0
        """The attempt was continued from a save of this beat, or else this is 0."""
        self.mid_beat = False
        """This is true while a beat runs, and after one has raised.

        The world is then unfit to save.
        """
        self._whole_frames = len(self.frames)
        self._bodies_recorded = 0
        self._encoder = FrameEncoder()

    def resume(self, state: str, commands: list[Command | None], frames_text: str) -> None:
        """Continues from a snapshot and the commands that led to it. The frames may end sooner."""
        state = upgrade_state(state, self.loaded.rules)
        self.world = restore(state, self.loaded.level, self.loaded.rules)
        frames = list(decode_frames(frames_text))
        if self.world.beat != len(commands) or not 0 < len(frames) <= len(commands) + 1:
            raise ValueError("its moves do not lead to its beat")
        self.commands, self.frames, self._encoder = (
            commands,
            frames,
            FrameEncoder(frames_text, frames),
        )
        self.resumed_beat, self._is_resumed = self.world.beat, True
        self._history.add(_Checkpoint(self.world.beat, state, self.loaded.rules))
        self._whole_frames = len(frames)
        self._bodies_recorded = sum(len(frame.awake) for frame in frames)
        self._frame_builder = FrameBuilder(self.world)
        self.frame = self._frame_builder.frame()

    def order(self, order: Order) -> None:
        """Queues an order for the next beat."""
        self.orders.setdefault(self.frame.beat + 1, []).append(order)

    def start_to(self, song: SongForm) -> None:
        """Begins again to a song of another form or, once play has begun, changes to it."""
        if self.commands or self._is_resumed or song == self.first_song:
            self.change_song(song)
            return
        self.first_song, self._begin = song, partial(self._begin, song_form=song)
        self._replay(self.explaining)
        if self.frames:
            self.frames[0], self._encoder = self.frame, FrameEncoder()

    def change_song(self, song: SongForm) -> None:
        """Orders a song's form for the next beat, unless it would be in force then anyway."""
        queued = self.orders.get(self.frame.beat + 1, ())
        forms = (self.frame.song, *(each.song for each in queued if isinstance(each, SetSong)))
        if song != forms[-1]:
            self.order(SetSong(song))

    def note_heard_song(self, music: str, arrangement: Arrangement | None) -> None:
        """Notes the song to which the next beat is played. No rule reads it."""
        heard = [each for each in self.heard_songs if each.beat <= self.frame.beat]
        if not heard or (heard[-1].music, heard[-1].arrangement) != (music, arrangement):
            heard.append(HeardSong(self.frame.beat + 1, music, arrangement))
        self.heard_songs = heard

    def step(self, command: Command | None) -> Frame:
        self.mid_beat = True
        self._advance(command)
        self.commands.append(command)
        self.frame = self._frame_builder.frame()
        if self.frames:
            self._record(self.frame)
        self.mid_beat = False
        return self.frame

    def frame_encoder(self) -> FrameEncoder:
        """Returns the encoder of a recorded attempt, after giving it the frames that it lacks."""
        self._encoder.extend(self.frames[self._encoder.frame_count : self._whole_frames])
        return self._encoder

    def _record(self, frame: Frame) -> None:
        if self._whole_frames == frame.beat and self._bodies_recorded < _MAX_BODIES_RECORDED:
            self._whole_frames += 1
            self._bodies_recorded += len(frame.awake)
        else:
            frame = replace(frame, awake=(), asleep=(), marks=(), things=(), traps=(), sight=None)
        self.frames.append(frame)

    def play_out(self, pilot: Autopilot, last_beat: int) -> Iterator[Frame]:
        """Yields the present frame and each one after it, to the level's end or to `last_beat`."""
        yield self.frame
        while self.frame.outcome is None and self.frame.beat < last_beat:
            yield self.step(pilot(self.frame))

    def worlds_from(self, beat: int) -> Iterator[World]:
        """Plays the attempt again on a copy, and yields that copy on each beat from `beat` on."""
        world = self._history.latest(beat) or self._begin(None)
        while True:
            if world.beat >= beat:
                yield world
            if world.outcome or world.beat >= len(self.commands):
                return
            advance(world, self.commands[world.beat], self.orders.get(world.beat + 1, ()))

    def step_back(self, keep_tuning: bool = False) -> Frame:
        """Takes back the last beat, its orders and any that are waiting. Beat 0 stays.

        Tuning that is kept holds from the next beat, so that the beat can be tried again with it.
        """
        if self.commands:
            tunings = self.tunings
            self.commands.pop()
            beat = len(self.commands)
            del self.frames[beat + 1 :]
            self._whole_frames, self._encoder = min(self._whole_frames, beat + 1), FrameEncoder()
            self.orders = {due: orders for due, orders in self.orders.items() if due <= beat}
            self._tuners = [(due, tuner) for due, tuner in self._tuners if due <= beat]
            self._replay(self.explaining)
            for tuning in tunings[len(self.tunings) :] if keep_tuning else ():
                with suppress(InputError):  # Its enemy may not have been born yet.
                    self._tune(tuning)
        return self.frame

    @property
    def explaining(self) -> bool:
        return self.world.reasoning_log is not None

    def explain(self, on: bool = True) -> Frame:
        """Fills in `minds` from the present frame on, or leaves it empty from the next."""
        if not on:
            self.world.reasoning_log = None
        elif not self.explaining:
            self._replay(explain=True)
        return self.frame

    def tune(self, setting: str, value: str, scope: int | str) -> None:
        """Changes one enemy, or a kind, from the next beat.

        A refusal raises InputError and changes nothing.
        """
        self._tune(Tuning(setting, value, scope))

    def _tune(self, tuning: Tuning) -> None:
        tuner, order = self._tuners[-1][1].tuned(self.world, tuning)
        self._tuners.append((self.frame.beat + 1, tuner))
        self.order(order)

    @property
    def tunings(self) -> list[Tuning]:
        """Returns all the tunings that apply or are queued, oldest first."""
        orders = (order for due in sorted(self.orders) for order in self.orders[due])
        return [order.tuning for order in orders if isinstance(order, Tune)]

    def settings(self, scope: int | str) -> dict[str, Setting]:
        """Returns a living enemy's or a kind's settings by dotted key, with any queued tuning."""
        return self._tuners[-1][1].settings(self.world, scope)

    def _replay(self, explain: bool) -> None:
        """Rebuilds the world as of the last command, from a checkpoint or from the start."""
        reasoning_log = ReasoningLog() if explain else None
        recalled_beats = _RECALLED_BEATS if explain else 0
        beat = len(self.commands) - recalled_beats
        if self._is_resumed:  # Its earlier beats may have been played by other rules.
            beat = max(beat, min(self.resumed_beat, len(self.commands)) + 1)
        earlier = self._history.rewind(beat)
        self.world = earlier or self._begin(reasoning_log)
        self.world.reasoning_log = reasoning_log
        for command in self.commands[self.world.beat :]:
            self._advance(command)
        self._frame_builder = FrameBuilder(self.world)
        self.frame = self._frame_builder.frame()

    def _advance(self, command: Command | None) -> None:
        advance(self.world, command, self.orders.get(self.world.beat + 1, ()))
        self._history.note(self.world)


def match_option(option: str, name: str, known: Collection[str]) -> str:
    """Returns the known spelling of a name typed after an option, or raises InputError."""
    found = match(name, known)
    if found is None:
        raise InputError(f'{option}: "{name}" is unknown; {suggestion(name, known)}')
    return found
