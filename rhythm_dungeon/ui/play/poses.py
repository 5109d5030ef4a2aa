"""These functions work out each character's place and pose at any instant between beats."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, toward
from rhythm_dungeon.engine.definitions.hero import DEFAULT_SPRITE
from rhythm_dungeon.engine.world.bodies import HERO, Gait
from rhythm_dungeon.engine.world.frame import Body, Stance
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.picture.held_weapons import armed_sprite
from rhythm_dungeon.ui.drawing.camera import TilePoint
from rhythm_dungeon.ui.drawing.sprites import Pose
from rhythm_dungeon.ui.play.rides import GLIDE_BEATS, glide_offsets
from rhythm_dungeon.ui.play.timeline import TimedEvent, Timeline, heard_at

SWING_BEATS = 0.4
FALL_BEATS = 0.45
_HERO_HOP_BEATS = 0.22
_HOP_TILES = 0.35
_LEAP_HOPS = 4
"""A leap that lands as an area attack is this many times as high as a hop."""
_LUNGE_TILES = 0.3
_STRETCH, _CROUCH, _SQUASH = 1.18, 0.88, 0.75
_REACTION_BEATS = 0.45
_DOZING_POSE = "sleep"
_COVERED = (Stance.GUARDING, Stance.HIDDEN)
_HELPLESS = (Stance.STAGGERED, Stance.HELD, Stance.DOZING)


class Figure(NamedTuple):
    """A figure is a character as it is drawn at one instant: its sprite, place and pose."""

    id: int
    sprite: str
    spot: TilePoint
    size: int
    facing: Direction
    pose: Pose
    lift_tiles: float = 0
    stretch: float = 1
    """The figure is drawn this many times as tall as it is at rest."""
    carrying: str = ""
    body: Body | None = None
    """This is the enemy's body, or None for the hero."""
    beat: int = 0
    """The enemy's dance is at this beat of its rhythm."""
    named: tuple[str, ...] = ()
    """The first of these poses that the sprite has is drawn, in place of `pose`."""


def _event_ages(
    events: Iterable[TimedEvent], position: float
) -> defaultdict[Moment, dict[int, float]]:
    """Returns how many beats ago each moment last happened to each character."""
    ages = defaultdict[Moment, dict[int, float]](dict)
    for each in events:
        ages[each.event.moment][each.event.who] = position - each.position
    return ages


def hero_figure(timeline: Timeline, position: float, sprite: str = DEFAULT_SPRITE) -> Figure:
    """Returns the hero's figure at `position`, which is a time in beats."""
    played, ages = timeline.latest, _event_ages(timeline.events_begun(position), position)

    def age(*moments: Moment) -> float:
        return min(ages[moment].get(HERO, math.inf) for moment in moments)

    player, before = played.frame.player, timeline.before(played).frame.player.tile
    hero_tiles = {event.moment: event.tile for event in played.frame.events if event.who == HERO}
    before = hero_tiles.get(Moment.JUMP) or before
    stepped_to = hero_tiles.get(Moment.STEP) or hero_tiles.get(Moment.DODGE) or before
    progress = min(1, (position - played.ran_at) / _HERO_HOP_BEATS) if stepped_to != before else 1
    spot = lerp_spot(before, stepped_to, 1 - (1 - progress) ** 2)
    if stepped_to != player.tile and position >= heard_at(played):
        glided = (position - heard_at(played)) / GLIDE_BEATS
        if Moment.TELEPORTED not in hero_tiles:
            spot = lerp_spot(stepped_to, player.tile, glided)
        elif glided >= 1:
            spot = player.tile
        elif pad := hero_tiles.get(Moment.CARRIED) or hero_tiles.get(Moment.PUSHED):
            spot = lerp_spot(stepped_to, pad, glided)
    strike = age(Moment.STRIKE, Moment.HEAVY_STRIKE, Moment.THROW) / _strike_beats(
        player.attack_beats
    )
    nudge = age(Moment.BUMP, Moment.NOT_READY, Moment.LOCKED, Moment.OPEN, Moment.STRUGGLE)
    spot = _lunge(spot, player.facing, strike)
    spot = _lunge(spot, player.facing, nudge / _HERO_HOP_BEATS, reach=0.5)
    if position >= heard_at(played) and not player.health:
        pose, stretch, progress = Pose.DEATH, 1.0, min(age(Moment.DIED) / FALL_BEATS, 1)
    elif (hurt := age(Moment.HURT)) < _REACTION_BEATS:
        pose, stretch = Pose.HURT, _ease_stretch(_SQUASH, hurt / _REACTION_BEATS)
    elif strike < 1:
        pose, stretch = Pose.STRIKE, _ease_stretch(_STRETCH, strike)
    elif player.guarding or player.charged:
        pose, stretch = Pose.GUARD if player.guarding else Pose.WINDUP, 1
    else:
        pose, stretch = (Pose.MOVE, _hop_stretch(progress)) if progress < 1 else (Pose.IDLE, 1)
    lift = hop_height_tiles(progress)
    sprite = armed_sprite(sprite, player.weapon)
    return Figure(HERO, sprite, spot, 1, player.facing, pose, lift, stretch, player.carrying)


def enemy_figures(timeline: Timeline, position: float, bodies: Sequence[Body]) -> list[Figure]:
    """Returns the figures of the living enemies at `position`, which is a time in beats.

    `bodies` come from the beat that was last heard. Their hops end on the next beat, whether or not
    it has run.
    """
    poser = _EnemyPoser(timeline, position)
    return [poser.figure(body) for body in bodies if body.id not in poser.dead]


class _EnemyPoser:
    """Poses the enemies of one drawn frame, working out only once what they all need."""

    def __init__(self, timeline: Timeline, position: float) -> None:
        heard, ages = (
            timeline.heard(position),
            _event_ages(timeline.events_begun(position), position),
        )
        marks = heard.frame.marks + heard.frame.harmless
        self.dead, self._hurt, self._alerted = (
            ages[Moment.DIED],
            ages[Moment.HURT],
            ages[Moment.ALERT],
        )
        self._position, self._beat = position, math.floor(position)
        self._heard_at, self._next_beat = heard_at(heard), heard.frame.beat + 1
        self._winding = {mark.by for mark in marks if mark.style is not Style.TOUCH}
        self._touching = {mark.by for mark in marks if mark.style is Style.TOUCH}
        self._landing = {m.by for m in marks if m.in_beats == 1 and m.style is Style.AREA}
        self._swung = {mark.by: mark.style for mark in timeline.swings(self._beat)}
        # By the beat of its blow, an enemy may have gone on to another action.
        wound_up = timeline.frame(self._beat - 1) if self._swung else None
        self._swung_poses = {
            body.id: body.traits.attack_poses for body in (wound_up.awake if wound_up else ())
        }
        pushed = {e.who for e in heard.frame.events if e.moment is Moment.PUSHED}
        pushed -= {e.who for e in heard.frame.events if e.moment is Moment.TELEPORTED}
        before = timeline.before(heard).frame.awake if pushed else ()
        self._pushed_from = {body.id: body.next for body in before if body.id in pushed}
        self._gliding = glide_offsets(heard, position)

    def figure(self, body: Body) -> Figure:
        spot, facing, progress = self._hop(body)
        if progress == 0 and body.id in self._pushed_from:
            slid = (self._position - self._heard_at) / _HERO_HOP_BEATS
            spot = lerp_spot(self._pushed_from[body.id], body.tile, slid)
        elif behind := self._gliding.get(body.id):
            spot = spot[0] + behind[0], spot[1] + behind[1]
        style, swing = self._swung.get(body.id), math.inf
        traits = body.traits
        if style and (traits.animates_touch if style is Style.TOUCH else traits.animates_swing):
            swing = (self._position - self._beat) / SWING_BEATS
            spot = _lunge(spot, facing, swing)
        pose, stretch = self._pose(body, progress, swing)
        lift = progress and hop_height_tiles(progress) * (
            _LEAP_HOPS if body.id in self._landing else 1
        )
        sprite, size = traits.sprite, body.size
        return Figure(
            body.id,
            sprite,
            spot,
            size,
            facing,
            pose,
            lift,
            stretch,
            body.carrying,
            body,
            self._beat,
            self._named_poses(body, pose),
        )

    def _named_poses(self, body: Body, pose: Pose) -> tuple[str, ...]:
        """Returns the poses that data asks for in place of a plain one, best first."""
        if pose is Pose.STRIKE:
            return self._swung_poses.get(body.id, ())
        if pose is Pose.WINDUP:
            return tuple(f"{name}_windup" for name in body.traits.attack_poses)
        if body.stance is Stance.DOZING:
            return (_DOZING_POSE,)
        return () if pose is Pose.HURT else body.traits.poses

    def _hop(self, body: Body) -> tuple[TilePoint, Direction, float]:
        if body.next == body.tile:
            return body.tile, body.facing, 0
        position, end = self._position, self._next_beat
        if position < (start := max(end - body.traits.hop_beats, self._heard_at)):
            return body.tile, body.facing, 0
        progress = 1 if position >= end else (position - start) / (end - start)
        if body.gait is Gait.TELEPORT:
            return body.next if progress == 1 else body.tile, body.facing, 0
        facing = toward(body.tile, 1, body.next) if body.gait is Gait.WALK else body.facing
        return lerp_spot(body.tile, body.next, progress), facing, progress

    def _pose(self, body: Body, hop: float, swing: float) -> tuple[Pose, float]:
        if swing < 1:
            return Pose.STRIKE, _ease_stretch(_STRETCH, swing)
        swells = body.traits.pulses and body.traits.animates_touch and body.id in self._touching
        winding = swells or body.id in self._winding
        if winding and not (swing < math.inf and self._beat == self._next_beat):
            return Pose.WINDUP, 1 + (_CROUCH - 1) * min(self._position + 1 - self._next_beat, 1)
        if body.poised:
            return Pose.WINDUP, _hop_stretch(hop)
        if body.stance in _COVERED:
            return Pose.GUARD, 1
        hurt = self._hurt.get(body.id, math.inf) / _REACTION_BEATS
        if hurt < 1 or body.stance in _HELPLESS:
            return Pose.HURT, _ease_stretch(_SQUASH, hurt)
        if 0 < hop < 1:
            return Pose.MOVE, _hop_stretch(hop)
        alerted = self._alerted.get(body.id, math.inf) / _REACTION_BEATS
        if alerted < 1 and body.traits.animates_detection:
            return Pose.DETECTED, _ease_stretch(_STRETCH, alerted)
        return Pose.IDLE, 1


def _strike_beats(attack_beats: float) -> float:
    """Returns the length of the strike animation in beats. Haste shortens it with the strike."""
    return min(0.8, attack_beats / 4)


def lerp_spot(start: TilePoint, end: TilePoint, share: float) -> TilePoint:
    """Returns the spot that lies a share of the way from `start` to `end`, and never beyond."""
    share = min(1, share)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def hop_height_tiles(progress: float) -> float:
    """Returns the height of a hop, in tiles, as `progress` goes from 0 to 1."""
    return 4 * progress * (1 - progress) * _HOP_TILES


def _hop_stretch(progress: float) -> float:
    return 1 + (_STRETCH - 1) * math.sin(math.pi * progress)


def _ease_stretch(stretch: float, progress: float) -> float:
    """Returns a stretch that starts at its full amount and eases back to 1."""
    return 1 + (stretch - 1) * max(0, 1 - progress) ** 2


def _lunge(spot: TilePoint, facing: Direction, progress: float, reach: float = 1) -> TilePoint:
    """Returns the spot moved by a lunge, which starts at its full reach and eases back."""
    (dx, dy), out = OFFSETS[facing], _LUNGE_TILES * reach * max(0, 1 - progress) ** 2
    return spot[0] + dx * out, spot[1] + dy * out
