"""Where each character is, and in what pose, at any instant between beats."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile, toward
from rhythm_dungeon.engine.world.bodies import HERO, Gait
from rhythm_dungeon.engine.world.events import Moment
from rhythm_dungeon.engine.world.frame import Body, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.play.timeline import Cue, Timeline, heard_at

SWING_BEATS = 0.4
_HERO_HOP_BEATS = 0.22
_HOP_TILES = 0.35
_LEAP_HOPS = 4
"""How much higher than a hop the jump is that comes down on an area."""
_LUNGE_TILES = 0.3
_FLASH_BEATS = 0.15
_REACTION_BEATS = 0.45
_HELPLESS = (Stance.STAGGERED, Stance.BUBBLED, Stance.DOZING)


class Pose(IntEnum):
    """By its row in a sheet."""

    IDLE = 0
    MOVE = 1
    WINDUP = 2
    STRIKE = 3
    HURT = 4
    DETECTED = 5
    GUARD = 6
    DEATH = 7


@dataclass(frozen=True)
class Figure:
    id: int
    sprite: str
    spot: Spot
    size: int
    facing: Direction
    pose: Pose
    lift_tiles: float = 0
    flash: bool = False
    carrying: str = ""
    body: Body | None = None
    """An enemy's."""


class Ages:
    """How many beats ago each moment last happened to each character."""

    def __init__(self, cues: Iterable[Cue], position: float) -> None:
        self._ages = {(cue.event.who, cue.event.moment): position - cue.position for cue in cues}

    def __call__(self, who: int, *moments: Moment) -> float:
        return min(self._ages.get((who, moment), math.inf) for moment in moments)


def hero_figure(timeline: Timeline, position: float) -> Figure:
    played, ages = timeline.latest, Ages(timeline.cues(position), position)
    player, before = played.frame.player, timeline.before(played).frame.player.tile
    mine = {event.moment: event.tile for event in played.frame.events if event.who == HERO}
    before = mine.get(Moment.JUMP) or before
    stepped_to = mine.get(Moment.STEP) or mine.get(Moment.DODGE) or before
    progress = min(1, (position - played.ran_at) / _HERO_HOP_BEATS) if stepped_to != before else 1
    spot = _between(before, stepped_to, 1 - (1 - progress) ** 2)
    if stepped_to != player.tile and position >= heard_at(played):
        spot = _between(stepped_to, player.tile, (position - heard_at(played)) / _HERO_HOP_BEATS)
    strike_beats = strike_length(player.attack_beats)
    struck = ages(HERO, Moment.STRIKE, Moment.HEAVY_STRIKE, Moment.THROW)
    nudge = ages(HERO, Moment.BUMP, Moment.NOT_READY, Moment.LOCKED, Moment.OPEN, Moment.STRUGGLE)
    spot = _lunged(spot, player.facing, struck / strike_beats)
    spot = _lunged(spot, player.facing, nudge / _HERO_HOP_BEATS, reach=0.5)
    poses = (
        (Pose.DEATH, position >= heard_at(played) and not player.health),
        (Pose.HURT, ages(HERO, Moment.HURT) < _REACTION_BEATS),
        (Pose.STRIKE, struck < strike_beats),
        (Pose.GUARD, player.guarding),
        (Pose.WINDUP, player.charged),
        (Pose.MOVE, progress < 1),
    )
    flash = ages(HERO, Moment.HURT) < _FLASH_BEATS
    return Figure(
        HERO, "hero", spot, 1, player.facing, _first(poses), _arc(progress), flash, player.carrying
    )


def enemy_figures(timeline: Timeline, position: float, bodies: Sequence[Body]) -> list[Figure]:
    """`bodies` are from the beat last heard. Their hops end on the next, whether or not it ran."""
    heard, ages = timeline.heard(position), Ages(timeline.cues(position), position)
    next_beat, beat = heard.frame.beat + 1, math.floor(position)
    winding = {mark.by for mark in heard.frame.marks if mark.style is not Style.TOUCH}
    landing = {m.by for m in heard.frame.marks if m.style is Style.AREA and m.in_beats == 1}
    swung = {mark.by: mark.style for mark in timeline.swings(beat)}
    pushed = {e.who for e in heard.frame.events if e.moment is Moment.PUSHED}
    pushed_from = {b.id: b.next for b in timeline.before(heard).frame.awake if b.id in pushed}
    figures = []
    for body in (body for body in bodies if ages(body.id, Moment.DIED) == math.inf):
        take_off = max(next_beat - body.traits.hop_beats, heard_at(heard))
        spot, facing, progress = _hop(body, take_off, next_beat, position)
        if body.id in pushed_from and progress == 0:
            slid = (position - heard_at(heard)) / _HERO_HOP_BEATS
            spot = _between(pushed_from[body.id], body.tile, slid)
        strikes = body.id in swung and (
            swung[body.id] is not Style.TOUCH or body.traits.animates_touch
        )
        swing = (position - beat) / SWING_BEATS if strikes else math.inf
        poses = (
            (Pose.STRIKE, swing < 1),
            (Pose.WINDUP, body.id in winding and not (strikes and beat == next_beat)),
            (Pose.GUARD, body.stance in (Stance.GUARDING, Stance.HIDDEN)),
            (Pose.HURT, body.stance in _HELPLESS or ages(body.id, Moment.HURT) < _REACTION_BEATS),
            (Pose.MOVE, 0 < progress < 1),
            (Pose.DETECTED, ages(body.id, Moment.ALERT) < _REACTION_BEATS),
        )
        figures.append(
            Figure(
                id=body.id,
                sprite=body.traits.sprite,
                spot=_lunged(spot, facing, swing),
                size=body.size,
                facing=facing,
                pose=_first(poses),
                lift_tiles=_arc(progress) * (_LEAP_HOPS if body.id in landing else 1),
                flash=ages(body.id, Moment.HURT) < _FLASH_BEATS,
                carrying=body.carrying,
                body=body,
            )
        )
    return figures


def strike_length(attack_beats: float) -> float:
    """In beats: Haste quickens the animation with the strike."""
    return min(0.8, attack_beats / 4)


def _hop(body: Body, start: float, end: float, position: float) -> tuple[Spot, Direction, float]:
    if body.next == body.tile or position < start:
        return body.tile, body.facing, 0
    progress = 1 if position >= end else (position - start) / (end - start)
    if body.gait is Gait.TELEPORT:
        return body.next if progress == 1 else body.tile, body.facing, 0
    facing = toward(body.tile, 1, body.next) if body.gait is Gait.WALK else body.facing
    return _between(body.tile, body.next, progress), facing, progress


def _first(poses: Iterable[tuple[Pose, bool]]) -> Pose:
    return next((pose for pose, holds in poses if holds), Pose.IDLE)


def _between(start: Tile, end: Tile, share: float) -> Spot:
    share = min(1, share)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _arc(progress: float) -> float:
    return 4 * progress * (1 - progress) * _HOP_TILES


def _lunged(spot: Spot, facing: Direction, progress: float, reach: float = 1) -> Spot:
    """Out at once, and easing back."""
    (dx, dy), out = OFFSETS[facing], _LUNGE_TILES * reach * max(0, 1 - progress) ** 2
    return spot[0] + dx * out, spot[1] + dy * out
