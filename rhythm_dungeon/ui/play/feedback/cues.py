"""This module finds each event's cues, and decides where they play and how strongly."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from operator import attrgetter
from typing import NamedTuple

from rhythm_dungeon.content.feedback import Feedback
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    ahead,
    steps_to,
    to_the_right,
    toward,
)
from rhythm_dungeon.engine.definitions.feedback import Anchor, CueSettings, Hue
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import HERO, ActiveStatus, Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Stance
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.play.feedback.variation import at_speed, varied
from rhythm_dungeon.ui.play.timeline import REACTION_MOMENTS, heard_at, is_hero_action

COLOURS: Mapping[Hue, palette.Colour] = {hue: getattr(palette, hue.name) for hue in Hue}

_HERO_PROFILE = "player"
_MOMENT_BY_STYLE = {
    Style.MELEE: Moment.SWING,
    Style.AREA: Moment.SWING,
    Style.SHOT: Moment.SHOOT,
    Style.BLAST: Moment.BLAST,
    Style.TRAP: Moment.TRAP,
}
_ATTACK_MOMENTS = frozenset(_MOMENT_BY_STYLE.values())
_MOMENT_BY_GAIT = {Gait.WALK: Moment.STEP, Gait.DASH: Moment.DASH, Gait.TELEPORT: Moment.TELEPORT}
_STRIKES = (Moment.STRIKE, Moment.HEAVY_STRIKE)
_WARNINGS = (Moment.WINDUP, Moment.ROAR)
_MOMENTS_AT_BODY = (Moment.WINDUP, Moment.SUSPICIOUS)
"""These moments play at the enemy, because their event's tile is the one that it watches."""
_MAX_WALKERS = 3
_MAX_SHOWN_TILES = 20
_UNSEEN_STRENGTH = 0.5
_CENTRED_TILES, _PAN_PER_TILE, _MAX_PAN = 2, 0.08, 0.7


class PlacedCue(NamedTuple):
    """A placed cue is a cue for one event, with its place, its time and its strength."""

    cue: CueSettings
    event: Event
    kind: str
    """This is the kind of the event's character. It is empty if the event has no character."""
    position: float
    """The cue begins to show at this time, in beats."""
    beat: int | None
    """The cue sounds on this beat. The hero's actions have None, and sound at once."""
    spot: TilePoint
    """The cue is drawn as if on a tile at this point, which is centred on a large character."""
    origin: TilePoint
    """This is the same point for the event's character."""
    tiles: Sequence[Tile]
    """These are the tiles that the attack covers, if the cue is drawn on them."""
    direction: Direction
    strength: float
    """Distance and darkness scale the sound and the shake by this factor, from 0 to 1."""
    pan: float
    seen: bool
    """This is true if the hero can see the event. An unseen cue is not drawn."""
    looped: bool = False
    """This is true for one beat of a loop, whose sound ends with that beat."""


def _lasting_events(frame: Frame) -> Iterator[tuple[Event, str]]:
    """Yields an event, and its source's profile, for each thing that lasts into the next beat.

    Loops come from the frame alone, a beat at a time, so none can outlive its cause.
    """
    first_blows: dict[int, Mark] = {}
    for mark in sorted((*frame.marks, *frame.harmless), key=attrgetter("in_beats")):
        if mark.style is not Style.TOUCH:
            first_blows.setdefault(mark.by, mark)
    coming = {who: mark for who, mark in first_blows.items() if mark.in_beats > 1}
    yield from _status_events(HERO, frame.player.statuses, frame.beat)
    for body in frame.awake:
        if body.statuses:
            yield from _status_events(body.id, body.statuses, frame.beat)
        if body.stance is Stance.GUARDING:
            yield Event(Moment.GUARD, body.id), body.feedback
        blow = coming.get(body.id)
        if moment := body.traits.performing or (Moment.WINDUP if blow else None):
            name = "unblockable" if blow and blow.unblockable else None
            yield Event(moment, body.id, name=name), body.feedback
    fuses = {who for who, mark in coming.items() if mark.style is Style.BLAST}
    for thing in frame.things if fuses else ():
        if thing.id in fuses:
            yield Event(Moment.LIT, thing.id, thing.tile), ""
    yield from ((event, "") for event in _countdown_events(frame))


def _countdown_events(frame: Frame) -> Iterator[Event]:
    """Yields an event for each timed lever or plate that is still counting on the next beat."""
    counting = {
        id_
        for id_, source in frame.signals.sources.items()
        if not source.held and frame.signals.beats_left(id_, frame.beat) > 1
    }
    for thing in frame.things if counting else ():
        if thing.id in counting and thing.role in (Role.LEVER, Role.PLATE):
            yield Event(Moment(thing.role), thing.id, thing.tile)


def _status_events(
    who: int, statuses: Iterable[ActiveStatus], beat: int
) -> Iterator[tuple[Event, str]]:
    for status in statuses:
        if status.until_beat is None or status.until_beat > beat + 1:
            yield Event(Moment.STATUS, who, name=status.name), ""


class CueResolver:
    """Turns the events of one beat into placed cues.

    `frame` is the beat's own frame or, for a beat that is predicted, the frame before it.
    """

    def __init__(self, feedback: Feedback, rules: Rules, frame: Frame, before: Frame) -> None:
        self._feedback, self._rules = feedback, rules
        self._frame, self._before = frame, before
        self._bodies_before = {body.id: body for body in before.awake}
        self._bodies = self._bodies_before | {body.id: body for body in frame.awake}
        self._visible_ids = {
            who for each in (frame, before) if each.sight for who in each.sight.shown
        }
        self._cues: list[PlacedCue] = []
        self._varied: dict[Hashable, list[CueSettings]] = {}

    def played_cues(self, played: PlayedBeat) -> list[PlacedCue]:
        """Returns the cues of a beat that has run, except those that `predicted_cues` gives."""
        frame, heard = self._frame, heard_at(played)
        blows = (*self._before.marks, *self._before.harmless)
        marked = {mark.by for mark in blows if mark.in_beats == 1}
        unblockable = {mark.by for mark in frame.marks if mark.unblockable}
        struck = {event.who for event in frame.events if event.moment in _ATTACK_MOMENTS}
        pushed_to = {e.who: e.tile for e in frame.events if e.moment is Moment.PUSHED}
        slid = {event.who for event in frame.events if event.moment is Moment.SLID}
        for event in frame.events:
            moment, who = event.moment, event.who
            if moment is Moment.CARRIED and who in slid:  # A slide has a cue of its own.
                continue
            if (moment in _ATTACK_MOMENTS and who in marked) or moment in (
                Moment.DASH,
                Moment.TELEPORT,
            ):
                continue
            own, warns = is_hero_action(event), moment in _WARNINGS and who in unblockable
            self._add_cues(
                event,
                "unblockable" if warns else event.name or "",
                self._source_profile(event, struck),
                position=played.ran_at if own else heard,
                beat=None if own else frame.beat,
                tile=pushed_to.get(who) if moment is Moment.DIED else None,
                tiles=self._swept_tiles(event.tile) if moment in _STRIKES and event.tile else (),
            )
            if moment is Moment.TELEPORTED:  # It shows at the near end too.
                for pad in (thing.tile for thing in frame.things if thing.id == event.by):
                    self._add_cues(event, "", "", heard, frame.beat, tile=pad)
        return self._cues

    def predicted_cues(self, swings: Iterable[Mark]) -> list[PlacedCue]:
        """Returns the cues for the attacks, moves and loops of the next beat.

        They are predicted because that beat may not run until after it has sounded.
        """
        beat, hero = self._frame.beat + 1, self._frame.player.tile
        attacks: dict[tuple[int, Style], list[Tile]] = {}
        for mark in swings:
            attacks.setdefault((mark.by, mark.style), []).append(mark.tile)
        for (who, style), tiles in attacks.items():
            body = self._bodies.get(who)
            # A shot with no body is already in flight.
            if style in _MOMENT_BY_STYLE and (body or style is not Style.SHOT):
                name, source = (
                    self._trap_kind_and_profile(who) if style is Style.TRAP else (style.value, "")
                )
                nearest = body.next if body else min(tiles, key=lambda t: math.dist(t, hero))
                event = Event(_MOMENT_BY_STYLE[style], who, nearest, name=name)
                self._add_cues(
                    event, name, body.feedback if body else source, beat, beat, tiles=tiles
                )
        for body in self._moving_bodies():
            event = Event(_MOMENT_BY_GAIT[body.gait], body.id, body.next)
            tile = body.next if body.gait is Gait.WALK else body.tile
            self._add_cues(event, "", body.feedback, beat, beat, tile=tile)
        for event, source in _lasting_events(self._frame):
            if event.moment in self._feedback.looping:
                self._add_cues(event, event.name or "", source, beat, beat, looped=True)
        return self._cues

    def _moving_bodies(self) -> list[Body]:
        """Returns the enemies whose next move has a cue. Of the walkers, only the nearest do."""
        moving = [body for body in self._frame.awake if body.next != body.tile]
        walkers, hero = [b for b in moving if b.gait is Gait.WALK], self._frame.player.tile
        nearest = nsmallest(_MAX_WALKERS, walkers, key=lambda body: math.dist(body.next, hero))
        return nearest + [body for body in moving if body.gait is not Gait.WALK]

    def _trap_kind_and_profile(self, id_: int) -> tuple[str, str]:
        """Returns a trap's kind and its feedback profile."""
        kind = next((trap.kind for trap in self._frame.traps if trap.id == id_), "")
        placed = self._rules.placed_traps.get(id_)
        return kind, placed.feedback if placed else ""

    def _source_profile(self, event: Event, struck: set[int]) -> str:
        """Returns the feedback profile of the weapon, attack or action that caused an event."""
        is_reaction = event.moment in REACTION_MOMENTS
        actor = event.by if is_reaction else event.who
        if actor == HERO:
            weapon = self._rules.weapons.get(self._frame.player.weapon)
            return weapon.feedback if weapon else ""
        # An attacker that did not strike on this beat hit with a shot from an earlier attack.
        if actor is None or (is_reaction and actor not in struck):
            return ""
        # By the end of a beat, an enemy that struck on it may have begun another action.
        body = (
            self._bodies_before if is_reaction or event.moment in _ATTACK_MOMENTS else self._bodies
        ).get(actor)
        if body:
            return body.feedback
        return self._trap_kind_and_profile(actor)[1] if is_reaction else ""

    def _swept_tiles(self, target: Tile) -> list[Tile]:
        """Returns the tiles that the hero's strike at `target` covers."""
        player = self._frame.player
        here, facing, weapon = player.tile, player.facing, self._rules.weapons.get(player.weapon)
        reach = min(steps_to(here, 1, target), player.reach_tiles)
        tiles = [ahead(here, facing, steps) for steps in range(1, reach)]
        for spot in weapon.sweeps if weapon else ():
            tiles.append(to_the_right(ahead(here, facing, spot.ahead), facing, spot.right))
        return list(dict.fromkeys([target, *tiles]))

    def _add_cues(
        self,
        event: Event,
        name: str,
        source: str,
        position: float,
        beat: int | None,
        tile: Tile | None = None,
        tiles: Sequence[Tile] = (),
        looped: bool = False,
    ) -> None:
        """Adds an event's cues, unless it belongs to an enemy that the hero cannot see."""
        player, sight, body = self._frame.player, self._frame.sight, self._bodies.get(event.who)
        kind, profile, own_tile, middle = "", "", event.tile or player.tile, 0.0
        if event.who == HERO:
            kind, profile, own_tile = "hero", _HERO_PROFILE, player.tile
        elif body:
            kind, profile, own_tile = body.traits.kind, body.traits.feedback, body.tile
            middle = (body.size - 1) / 2
        tile = tile or (own_tile if event.moment in _MOMENTS_AT_BODY else event.tile or own_tile)
        seen = (
            not sight
            or event.who == HERO
            or event.who in self._visible_ids
            or tile in sight.visible
        )
        if body and not seen:
            return
        across = tile[0] - player.tile[0]
        distance = math.hypot(across, tile[1] - player.tile[1])
        pan = min(max(abs(across) - _CENTRED_TILES, 0) * _PAN_PER_TILE, _MAX_PAN)
        origin = (own_tile[0] + middle, own_tile[1] + middle)
        if sight and tiles:
            tiles = [each for each in tiles if each in sight.visible]
        for cue in self._cues_of(event, (name, source, profile), beat, looped):
            strength = min(max(1.5 * (1 - distance / cue.heard_tiles), 0), 1)
            if strength or distance < _MAX_SHOWN_TILES:
                self._cues.append(
                    PlacedCue(
                        cue,
                        event,
                        kind,
                        position,
                        beat,
                        origin if cue.at is Anchor.BODY else (tile[0] + middle, tile[1] + middle),
                        origin,
                        tiles if cue.at is Anchor.BLOW else (),
                        self._direction(event, tile, body),
                        strength if seen else strength * _UNSEEN_STRENGTH,
                        math.copysign(pan, across),
                        seen,
                        looped,
                    )
                )

    def _cues_of(
        self, event: Event, names: tuple[str, ...], beat: int | None, looped: bool
    ) -> Sequence[CueSettings]:
        """Returns an event's cues or their loops, varied once for all who share them."""
        if (key := (event.moment, names, looped)) not in self._varied:
            cues: Iterable[CueSettings] = self._feedback.cues(event.moment, *names)
            if looped:
                cues = filter(None, (cue.looped for cue in cues))
            elif event.moment in _STRIKES:
                speed = float(self._rules.hero.attack_beats) / self._frame.player.attack_beats
                cues = (at_speed(cue, speed) for cue in cues)
            beat = self._frame.beat if beat is None else beat
            self._varied[key] = [varied(cue, event.moment, beat) for cue in cues]
        return self._varied[key]

    def _direction(self, event: Event, tile: Tile, body: Body | None) -> Direction:
        """Returns the direction of the attack, or else the way that the character faces."""
        player = self._frame.player
        if event.by == HERO:
            return toward(player.tile, 1, tile)
        if event.by is not None and (attacker := self._bodies.get(event.by)):
            return toward(attacker.tile, attacker.size, tile)
        return body.facing if body else player.facing
