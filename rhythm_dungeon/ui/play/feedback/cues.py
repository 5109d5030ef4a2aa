"""This module finds each event's cues, and decides where they play and how strongly."""

import math
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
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
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.world.bodies import HERO, Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.play.timeline import REACTION_MOMENTS, heard_at, is_hero_action

# MERGED effect:

COLOURS: Mapping[Hue, palette.Colour] = {hue: getattr(palette, hue.name) for hue in Hue}


class Effect(NamedTuple):
    """A resolved cue, with its place and its time."""

    cue: CueSettings
    event: Event
    kind: str
    position: float
    """When it begins to show."""
    beat: int | None
    """On which it sounds. What the hero does has none, and sounds at once."""
    spot: TilePoint
    """Of a tile at its middle."""
    origin: TilePoint
    """The same, of its character."""
    tiles: Sequence[Tile]
    """Those that its blow covers, if its cue is drawn on them."""
    direction: Direction
    strength: float
    """From 0 to 1: what distance and the dark leave of its sound and its shake."""
    pan: float
    seen: bool


# MERGED cueing: Finds each event's cues, and decides where they play and how strongly.

_HEROS_PROFILE = "player"
_BLOWS = {
    Style.MELEE: Moment.SWING,
    Style.AREA: Moment.SWING,
    Style.SHOT: Moment.SHOOT,
    Style.BLAST: Moment.BLAST,
    Style.TRAP: Moment.TRAP,
}
_FALLING = frozenset(_BLOWS.values())
_LANDINGS = {Gait.WALK: Moment.STEP, Gait.DASH: Moment.DASH, Gait.TELEPORT: Moment.TELEPORT}
_STRIKES = (Moment.STRIKE, Moment.HEAVY_STRIKE)
_WARNINGS = (Moment.WINDUP, Moment.ROAR)
_AT_THE_BODY = (Moment.WINDUP, Moment.SUSPICIOUS)
"""Their tile is the one that the enemy has its eye on."""
_MOST_WALKERS = 3
_FURTHEST_SHOWN_TILES = 20
_STRENGTH_IN_THE_DARK = 0.5
_CENTRED_TILES, _PAN_PER_TILE, _WIDEST_PAN = 2, 0.08, 0.7


class Cueing:
    """Of one beat. `frame` is its own or, for what is foreseen, the one before."""

    def __init__(self, feedback: Feedback, rules: Rules, frame: Frame, before: Frame) -> None:
        self._feedback, self._rules = feedback, rules
        self._frame, self._before = frame, before
        self._earlier = {body.id: body for body in before.awake}
        self._bodies = self._earlier | {body.id: body for body in frame.awake}
        self._shown = {who for each in (frame, before) if each.sight for who in each.sight.shown}
        self._effects: list[Effect] = []

    def happened(self, played: PlayedBeat) -> list[Effect]:
        """All but what was foreseen."""
        frame, heard = self._frame, heard_at(played)
        marked = {mark.by for mark in self._before.marks if mark.in_beats == 1}
        unblockable = {mark.by for mark in frame.marks if mark.unblockable}
        struck = {event.who for event in frame.events if event.moment in _FALLING}
        thrown = {e.who: e.tile for e in frame.events if e.moment is Moment.PUSHED}
        for event in frame.events:
            moment, who = event.moment, event.who
            if (moment in _FALLING and who in marked) or moment in (Moment.DASH, Moment.TELEPORT):
                continue
            own, warns = is_hero_action(event), moment in _WARNINGS and who in unblockable
            self._cue(
                event,
                "unblockable" if warns else event.name or "",
                self._source(event, struck),
                position=played.ran_at if own else heard,
                beat=None if own else frame.beat,
                tile=thrown.get(who) if moment is Moment.DIED else None,
                tiles=self._swept(event.tile) if moment in _STRIKES and event.tile else (),
            )
        return self._effects

    def foreseen(self, swings: Iterable[Mark]) -> list[Effect]:
        """The blows and the landings of the next beat, which may not run until it has sounded."""
        beat, hero = self._frame.beat + 1, self._frame.player.tile
        blows: dict[tuple[int, Style], list[Tile]] = {}
        for mark in swings:
            blows.setdefault((mark.by, mark.style), []).append(mark.tile)
        for (who, style), tiles in blows.items():
            body = self._bodies.get(who)
            if style in _BLOWS and (body or style is not Style.SHOT):  # Else it is in flight.
                name, source = self._trap(who) if style is Style.TRAP else (style.value, "")
                nearest = body.next if body else min(tiles, key=lambda t: math.dist(t, hero))
                event = Event(_BLOWS[style], who, nearest, name=name)
                self._cue(event, name, body.feedback if body else source, beat, beat, tiles=tiles)
        for body in self._landing():
            event = Event(_LANDINGS[body.gait], body.id, body.next)
            tile = body.next if body.gait is Gait.WALK else body.tile
            self._cue(event, "", body.feedback, beat, beat, tile=tile)
        return self._effects

    def _landing(self) -> list[Body]:
        """A march is heard by its nearest feet."""
        moving = [body for body in self._frame.awake if body.next != body.tile]
        walkers, hero = [b for b in moving if b.gait is Gait.WALK], self._frame.player.tile
        nearest = nsmallest(_MOST_WALKERS, walkers, key=lambda body: math.dist(body.next, hero))
        return nearest + [body for body in moving if body.gait is not Gait.WALK]

    def _trap(self, id_: int) -> tuple[str, str]:
        """Its kind and its profile."""
        kind = next((trap.kind for trap in self._frame.traps if trap.id == id_), "")
        placed = self._rules.placed_traps.get(id_)
        return kind, placed.feedback if placed else ""

    def _source(self, event: Event, struck: set[int]) -> str:
        """The profile of the weapon, attack or action that an event comes of."""
        suffered = event.moment in REACTION_MOMENTS
        doer = event.by if suffered else event.who
        if doer == HERO:
            weapon = self._rules.weapons.get(self._frame.player.weapon)
            return weapon.feedback if weapon else ""
        if doer is None or (suffered and doer not in struck):  # A shot has outlived its attack.
            return ""
        # By the end of a beat, an enemy that struck on it may be at something else.
        body = (self._earlier if suffered or event.moment in _FALLING else self._bodies).get(doer)
        return body.feedback if body else self._trap(doer)[1] if suffered else ""

    def _swept(self, target: Tile) -> list[Tile]:
        player = self._frame.player
        here, facing, weapon = player.tile, player.facing, self._rules.weapons.get(player.weapon)
        reach = min(steps_to(here, 1, target), player.reach_tiles)
        tiles = [ahead(here, facing, steps) for steps in range(1, reach)]
        for spot in weapon.sweeps if weapon else ():
            tiles.append(to_the_right(ahead(here, facing, spot.ahead), facing, spot.right))
        return list(dict.fromkeys([target, *tiles]))

    def _cue(
        self,
        event: Event,
        name: str,
        source: str,
        position: float,
        beat: int | None,
        tile: Tile | None = None,
        tiles: Sequence[Tile] = (),
    ) -> None:
        player, sight, body = self._frame.player, self._frame.sight, self._bodies.get(event.who)
        kind, profile, own_tile, middle = "", "", event.tile or player.tile, 0.0
        if event.who == HERO:
            kind, profile, own_tile = "hero", _HEROS_PROFILE, player.tile
        elif body:
            kind, profile, own_tile = body.traits.kind, body.traits.feedback, body.tile
            middle = (body.size - 1) / 2
        tile = tile or (own_tile if event.moment in _AT_THE_BODY else event.tile or own_tile)
        seen = not sight or event.who == HERO or event.who in self._shown or tile in sight.visible
        if body and not seen:
            return
        across = tile[0] - player.tile[0]
        distance = math.hypot(across, tile[1] - player.tile[1])
        pan = min(max(abs(across) - _CENTRED_TILES, 0) * _PAN_PER_TILE, _WIDEST_PAN)
        origin = (own_tile[0] + middle, own_tile[1] + middle)
        if sight and tiles:
            tiles = [each for each in tiles if each in sight.visible]
        for cue in self._feedback.cues(event.moment, name, source, profile):
            strength = min(max(1.5 * (1 - distance / cue.heard_tiles), 0), 1)
            if strength or distance < _FURTHEST_SHOWN_TILES:
                self._effects.append(
                    Effect(
                        cue,
                        event,
                        kind,
                        position,
                        beat,
                        origin if cue.at is Anchor.BODY else (tile[0] + middle, tile[1] + middle),
                        origin,
                        tiles if cue.at is Anchor.BLOW else (),
                        self._direction(event, tile, body),
                        strength if seen else strength * _STRENGTH_IN_THE_DARK,
                        math.copysign(pan, across),
                        seen,
                    )
                )

    def _direction(self, event: Event, tile: Tile, body: Body | None) -> Direction:
        """The way that the blow went, or else that the character faces."""
        player = self._frame.player
        if event.by == HERO:
            return toward(player.tile, 1, tile)
        if event.by is not None and (attacker := self._bodies.get(event.by)):
            return toward(attacker.tile, attacker.size, tile)
        return body.facing if body else player.facing
