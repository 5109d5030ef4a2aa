"""The search for a way out tries real commands on copies of an attempt's earlier worlds."""

from collections import deque
from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from rhythm_dungeon.engine.basics.tiles import Direction, ahead
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.hero.options import usable_items
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.game.attempt import Attempt

_BEATS_AFTER = 2
"""A way out must last this long past the fatal beat, or it would only put the death off."""
_TRIALS_PER_BEAT = 150
"""The search from one beat gives up after running this many beats."""
_TRIALS_PER_TURN = 12


@dataclass(frozen=True)
class SavedBeat:
    """Holds one beat's frame, and all that is needed to play on from it."""

    frame: Frame
    state: str
    rules: Rules

    @classmethod
    def of(cls, world: World) -> "SavedBeat":
        return cls(FrameBuilder(world).frame(), snapshot(world), world.rules)


@dataclass(frozen=True)
class WayOut:
    """A way out is a series of commands with which the hero would have lived."""

    start: Frame
    """The first command follows this frame."""
    commands: tuple[Command | None, ...]
    frames: tuple[Frame, ...]
    """Each command leads to one of these."""


def last_beats(attempt: Attempt, beats: int) -> list[SavedBeat]:
    """Returns the present beat and up to `beats` before it, oldest first. The attempt is untouched.

    A save from another version may not play again as it did, so its beats can be missing.
    """
    end = attempt.frame
    for first in (max(0, end.beat - beats), attempt.resumed_beat):
        saved = [SavedBeat.of(world) for world in attempt.worlds_from(first)]
        if saved and (saved[-1].frame.beat, saved[-1].frame.player) == (end.beat, end.player):
            return saved[-beats - 1 :]
    return [SavedBeat.of(attempt.world)]


def find_way_out(attempt: Attempt, past: Sequence[SavedBeat]) -> WayOut | None:
    """Returns a way out from the latest beat of `past` that has one. Its last beat is the death."""
    return next(filter(None, search_way_out(attempt, past)), None)


def search_way_out(attempt: Attempt, past: Sequence[SavedBeat]) -> Iterator[WayOut | None]:
    """Yields None after each beat that it tries, and last the way out if it finds one.

    The window takes a few trials on each redraw, so that a long search never stalls it.
    """
    search = _Search(attempt, past[-1].frame.beat + _BEATS_AFTER)
    for start in reversed(past[:-1]):
        if way_out := (yield from search.start_from(start)):
            yield way_out
            return


_Move = tuple[Command | None, SavedBeat]


class _Search:
    """Searches depth first for commands that keep the hero alive until `last_beat`."""

    def __init__(self, attempt: Attempt, last_beat: int) -> None:
        self._attempt, self._last_beat = attempt, last_beat
        self._doomed: set[Hashable] = set()
        self._begun: set[Hashable] = set()

    def start_from(self, start: SavedBeat) -> Generator[None, None, WayOut | None]:
        """Tries every first command but the one that was played, the least costly first.

        They take turns, so that a hopeless one cannot use up the trials of a simple one.
        """
        self._begun, played = set(), self._attempt.commands[start.frame.beat]
        firsts: list[_Move] = []
        for command in _commands(start):
            if command != played:
                firsts.append((command, self._play(start, command)))
                yield None
        firsts.sort(key=lambda move: -move[1].frame.player.health - move[1].frame.player.armour)
        branches, trials = deque(map(self._go_on, firsts)), 0
        while branches and trials < _TRIALS_PER_BEAT:
            try:
                yield next(branches[0])
            except StopIteration as ended:
                if moves := ended.value:
                    commands, frames = [c for c, _ in moves], [saved.frame for _, saved in moves]
                    return WayOut(start.frame, tuple(commands), tuple(frames))
                branches.popleft()
            else:
                trials += 1
                if trials % _TRIALS_PER_TURN == 0:
                    branches.rotate(-1)
        return None

    def _go_on(self, move: _Move) -> Generator[None, None, list[_Move]]:
        """Returns a move and those that keep the hero alive after it, or [] if it finds none."""
        saved, frame = move[1], move[1].frame
        if frame.outcome or frame.beat >= self._last_beat:
            return [] if frame.outcome is Outcome.DEAD else [move]
        player = replace(frame.player, streak=0, multiplier=1, facing=Direction.DOWN)
        key = frame.beat, player, frame.awake, frame.marks
        if key in self._doomed or key in self._begun:
            return []
        self._begun.add(key)
        for command in _commands(saved):
            after = self._play(saved, command)
            yield None
            if rest := (yield from self._go_on((command, after))):
                return [move, *rest]
        self._doomed.add(key)
        return []

    def _play(self, saved: SavedBeat, command: Command | None) -> SavedBeat:
        world = restore(saved.state, self._attempt.loaded.level, saved.rules)
        advance(world, command, self._attempt.orders.get(world.beat + 1, ()))
        return SavedBeat.of(world)


def _commands(saved: SavedBeat) -> list[Command | None]:
    """Returns the commands that are worth trying, the simplest first."""
    frame, player = saved.frame, saved.frame.player
    if player.struggles_left:
        return [Command.UP]  # Every press struggles.
    marked = {mark.tile for mark in frame.marks}
    steps = sorted(STEPS, key=lambda step: ahead(player.tile, STEPS[step]) in marked)
    still = Command.WAIT if player.must_keep_beat else None
    plain: list[Command | None] = [*steps, still] if player.tile in marked else [still, *steps]
    if player.directions_only:
        return plain
    return [
        *plain,
        Command.GUARD,
        *(DODGES if player.dodge_tiles else ()),
        Command.HEAVY,
        *(item.command for item in usable_items(frame.player) if item.ready),
        *([Command.THROW] if player.carrying else []),
    ]
