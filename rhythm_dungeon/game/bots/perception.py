"""A bot with human limits sees only what the window draws, and takes time to react to it.

Its belief is the picture as far as it has reacted. In place of each part that is still new to it,
it has what it expected from its earlier belief and its own press. Times are positions, in beats.
"""

import math
from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.content.bot_limits import BotLimits
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, ray, steps_to
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.field_of_view import FieldOfView, StoredRegion
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Player
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.game.visible import VIEW_TILES, is_mark_seen, visible_frame

NEAR_TILES = 3
"""What is new within this many tiles of the hero slows a reaction."""
_ALWAYS = -math.inf


class Belief(NamedTuple):
    """Holds the world as a bot believes it to be."""

    frame: Frame
    stale: tuple[Body, ...] = ()
    """The bot has yet to react to these enemies. Each is as the bot had it a beat earlier."""
    flights: tuple[Mark, ...] = ()
    """The shots that the bot has yet to react to would cross these tiles if they flew on."""


@dataclass(frozen=True)
class _View:
    """Holds one beat's picture, and the position from which the bot can act on each part."""

    frame: Frame
    intended: Command | None
    """The bot meant this command to lead to the frame."""
    marks: dict[Mark, float]
    bodies: dict[int, float]
    hero: float
    things: float
    rest: float
    """This is for the field of view and the events, and for noticing that something has gone."""

    @property
    def whole(self) -> float:
        return max(self.hero, self.things, self.rest, *self.marks.values(), *self.bodies.values())


class _Viewport:
    """Cuts frames down to what the window draws, and remembers the things that it has drawn."""

    def __init__(self, level: Level) -> None:
        ground = level.terrain.open_tiles
        self._whole_map = StoredRegion(np.ones_like(ground.mask), ground.corner)
        self._keys = {thing.key for thing in level.things if thing.key}
        self._drawn: set[Tile] = set()

    def cut(self, frame: Frame) -> Frame:
        """Returns the frame with a field of view, which on a lit level is the window's."""
        (x, y), across, down = frame.player.tile, *(int(side - 1) // 2 for side in VIEW_TILES)
        screen = StoredRegion(np.ones((2 * down + 1, 2 * across + 1), bool), (x - across, y - down))
        sight = frame.sight
        bodies = tuple(
            body
            for body in (*frame.awake, *frame.asleep)
            if steps_to(body.tile, body.size, (x, y)) <= across + down
            and any(map(screen.spans, footprint(body.tile, body.size)))
            and (sight is None or body.id in sight.shown)
        )
        visible = StoredRegion(sight.visible.cut_to(screen), screen.corner) if sight else screen
        seen = sight.seen if sight else self._whole_map
        self._drawn.update(thing.tile for thing in frame.things if thing.tile in visible)
        marks = (m for m in frame.marks if screen.spans(m.tile) and is_mark_seen(m, frame, frame))
        return replace(
            frame,
            awake=bodies,
            asleep=(),
            marks=tuple(marks),
            coming=(),
            missiles=tuple(missile for missile in frame.missiles if missile.tile in visible),
            portals=tuple(tile for tile in frame.portals if tile in visible),
            things=tuple(t for t in frame.things if t.tile in seen and self._is_known(t)),
            sight=FieldOfView(visible, seen, tuple(body.id for body in bodies)),
        )

    def _is_known(self, thing: Thing) -> bool:
        """Says whether a thing has been on the screen, or is a landmark of the map."""
        is_landmark = thing.blocks or thing.role in (Role.PLATE, Role.GATE)
        return thing.tile in self._drawn or is_landmark or thing.item in self._keys


class Perception:
    """Watches the beats as the window shows them, and gives the bot's belief at any instant."""

    def __init__(self, level: Level, predictor: Predictor, limits: BotLimits) -> None:
        self._viewport, self._predictor, self._limits = _Viewport(level), predictor, limits
        self._views: list[_View] = []
        self._played: deque[PlayedBeat] = deque(maxlen=2)
        self._marks: dict[Hashable, float] = {}
        """This gives the position from which the bot can act on each mark that is showing."""
        self._unread: deque[_View] = deque()

    @property
    def shown(self) -> Frame:
        """Returns the latest picture, whether or not the bot has reacted to it."""
        return self._views[-1].frame

    def watch(self, played: PlayedBeat, intended: Command | None, beat_seconds: float) -> None:
        """Takes in a beat that has run. The first, or one stepped back to, is known at once."""
        beat = played.frame.beat
        if not self._views or self.shown.beat != beat - 1:
            self._begin(played)
            return
        if played.ran_at > beat:
            overdue = self._viewport.cut(visible_frame(self._played, beat))
            self._note_marks(overdue, beat + self._delay_beats(overdue, (), beat_seconds))
        self._played.append(played)
        shown_at, before = max(beat, played.ran_at), self._views[-1]
        frame = self._viewport.cut(visible_frame(self._played, shown_at))
        expected = self._expected(before.frame, intended)
        usual = {body.id: body for body in expected.awake}
        changed = [body for body in frame.awake if usual.get(body.id) != body]
        striking = (b for b in changed if b.id not in usual or b.next != b.tile or b.poised)
        ready = shown_at + self._delay_beats(frame, striking, beat_seconds)
        self._note_marks(frame, ready)
        bodies = {body.id: before.bodies.get(body.id, ready) for body in frame.awake}
        as_meant = _hero_state(frame.player) == _hero_state(expected.player)
        unchanged = frame.things == expected.things or {*frame.things} == {*expected.things}
        view = _View(
            frame,
            intended,
            {mark: self._marks[_mark_key(mark, beat)] for mark in frame.marks},
            bodies | {body.id: ready for body in changed},
            before.hero if as_meant else ready,
            before.things if unchanged else ready,
            ready,
        )
        self._views.append(view)
        self._unread.append(view)

    def belief(self, position: float) -> Belief:
        """Returns what the bot believes at a position, which must never go back."""
        while len(self._views) > 1 and self._views[1].whole <= position:
            del self._views[0]
        belief = Belief(self._views[0].frame)
        for view in self._views[1:]:
            belief = self._merged(belief, view, position)
        return belief

    def reacted_frames(self, position: float) -> list[Frame]:
        """Returns the pictures whose events the bot has taken in since the last call."""
        frames = []
        while self._unread and self._unread[0].rest <= position:
            frames.append(self._unread.popleft().frame)
        return frames

    def pending_marks(self, position: float) -> dict[Mark, float]:
        """Returns the marks that show but are still new, with when the bot can act on each."""
        return {mark: ready for mark, ready in self._views[-1].marks.items() if ready > position}

    def is_reacting(self, position: float) -> bool:
        """Says whether the hero, an enemy or a mark is other than the bot believes."""
        view = self._views[-1]
        return max((view.hero, *view.marks.values(), *view.bodies.values())) > position

    def _begin(self, played: PlayedBeat) -> None:
        frame, self._marks = self._viewport.cut(played.frame), {}
        self._note_marks(frame, _ALWAYS)
        marks = dict.fromkeys(frame.marks, _ALWAYS)
        bodies = {body.id: _ALWAYS for body in frame.awake}
        self._views = [_View(frame, None, marks, bodies, _ALWAYS, _ALWAYS, _ALWAYS)]
        self._played.clear()
        self._played.append(played)
        self._unread.clear()

    def _delay_beats(self, frame: Frame, bodies: Iterable[Body], beat_seconds: float) -> float:
        """Returns the reaction to a picture. All the marks of one blow count as one new thing."""
        here = frame.player.tile
        blows = {
            (mark.by, mark.in_beats)
            for mark in frame.marks
            if steps_to(mark.tile, 1, here) <= NEAR_TILES
            and _mark_key(mark, frame.beat) not in self._marks
        }
        count = len(blows) + sum(steps_to(b.next, b.size, here) <= NEAR_TILES for b in bodies)
        delay_ms = self._limits.reaction_ms + self._limits.doubling_ms * math.log2(max(1, count))
        return delay_ms / 1000 / beat_seconds

    def _note_marks(self, frame: Frame, ready: float) -> None:
        keys = (_mark_key(mark, frame.beat) for mark in frame.marks)
        self._marks = {key: self._marks.get(key, ready) for key in keys}

    def _expected(self, frame: Frame, command: Command | None) -> Frame:
        """Returns the frame that the bot would expect after a command, with all its enemies."""
        after = self._predictor.after(frame, command)
        near = {body.id: body for body in after.awake}
        gone = {event.who for event in after.events if event.moment is Moment.DIED}
        bodies = tuple(_carried_on(b, near.get(b.id)) for b in frame.awake if b.id not in gone)
        return replace(after, awake=bodies, portals=frame.portals, outcome=None)

    def _merged(self, before: Belief, view: _View, position: float) -> Belief:
        frame, settled = view.frame, view.rest <= position
        expected = self._expected(before.frame, view.intended)
        marks = [mark for mark, ready in view.marks.items() if ready <= position]
        bodies = {body.id: body for body in frame.awake if view.bodies[body.id] <= position}
        unreacted = [
            body
            for body in expected.awake
            if body.id not in bodies and (body.id in view.bodies or not settled)
        ]
        stale_ids = {body.id for body in unreacted}
        bodies |= {body.id: body for body in unreacted}
        flights: list[Mark] = []
        if not settled:
            known = {_mark_key(mark, 0) for mark in marks}
            marks += [mark for mark in expected.marks if _mark_key(mark, 0) not in known]
            known = {_mark_key(mark, 0) for mark in marks}
            flights = [mark for mark in _flights(before.frame) if _mark_key(mark, 0) not in known]
        source = frame if settled else expected
        assert source.sight is not None, "the viewport gives every frame one"
        believed = replace(
            source,
            player=frame.player if view.hero <= position else _alive(expected.player),
            awake=tuple(bodies.values()),
            marks=tuple(marks),
            things=(frame if view.things <= position else expected).things,
            sight=replace(source.sight, shown=tuple(bodies)),
        )
        stale = tuple(body for body in before.frame.awake if body.id in stale_ids)
        return Belief(believed, stale, tuple(flights))


def _mark_key(mark: Mark, beat: int) -> Hashable:
    """Returns what identifies a mark from beat to beat, as it counts down. It shows no owner."""
    return mark.tile, mark.unblockable, beat + mark.in_beats


def _hero_state(player: Player) -> Hashable:
    """Returns the parts of the hero that a bot must react to, if they are not as it meant."""
    kit = player.weapon, player.carrying, player.offer, tuple(player.charges.items())
    return player.tile, player.health, player.struggles_left, player.cooldown_beats, kit


def _alive(player: Player) -> Player:
    return player if player.health else replace(player, health=1)


def _carried_on(body: Body, predicted: Body | None) -> Body:
    """Returns an enemy a beat later, supposing that it decides nothing new."""
    if predicted is None:
        return body._replace(tile=body.next, poised=False)
    return body._replace(
        tile=predicted.tile,
        next=predicted.next,
        facing=predicted.facing,
        health=predicted.health,
        stance=predicted.stance,
        poised=False,
    )


def _flights(frame: Frame) -> list[Mark]:
    """Returns the marks that a frame's hostile shots would make on the next, by flying straight."""
    hostile = {m.tile: m for m in frame.marks if m.style is Style.SHOT and m.in_beats == 1}
    marks = []
    for missile in frame.missiles:
        if mark := hostile.get(missile.next):
            speed = max(abs(a - b) for a, b in zip(missile.tile, missile.next, strict=True))
            beyond = list(ray(missile.tile, missile.next, 2 * speed))[speed:]
            marks += [replace(mark, tile=tile, by=missile.id, in_beats=1) for tile in beyond]
    return marks
