"""Each enemy picks whom it fights, among the fighters that its team is hostile to.

It takes the nearest that it can see, but favours its present target, and most of all whoever has
just hit it. A level on which every enemy is after the hero skips all of this.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from rhythm_dungeon.engine.basics.region import SpatialHash
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward, squared_distance, steps_to
from rhythm_dungeon.engine.senses.awareness import calm_down, raise_alert, would_fight
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import HERO, NOBODY, Awareness, Enemy, Fighter, Side
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, has_clear_line
from rhythm_dungeon.engine.world.teams import fights, has_factions, is_hostile, side_of, team_of
from rhythm_dungeon.engine.world.world import World

_BLOCK_TILES = 8
_MAX_OVERHANG_TILES = 3
"""The largest body reaches this far beyond the tile by which it is indexed."""
_TARGET_HALF_STEPS = 3
"""The present target counts as this many half steps nearer than it is, so no choice flickers."""
_ATTACKER_HALF_STEPS = 4
"""Whoever has just hit the enemy counts as this many half steps nearer."""
_GRUDGE_BEATS = 8
"""That lasts for this many beats, which outlast most attacks."""


def choose_targets(world: World, enemies: Iterable[Enemy]) -> list[Enemy]:
    """Lets enemies pick their targets, and returns those whose target has changed."""
    if not has_factions(world):
        return []
    chooser, changed = _TargetChooser(world), []
    for enemy in enemies:
        before = enemy.target
        chooser.choose(enemy)
        if enemy.target != before:
            changed.append(enemy)
    return changed


def newly_free(world: World) -> Iterator[Enemy]:
    """Yields those that pick again before they act, as an alert has begun or an attack ended."""
    for enemy in world.awake.values():
        if world.beat in (enemy.alert_beat, enemy.attack_beat):
            yield enemy


class _TargetChooser:
    """Picks targets for one beat, with an index of where each team's members are."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._members = {team: SpatialHash[Enemy](_BLOCK_TILES) for team in world.teams}
        for enemy in world.awake.values():
            if not enemy.hidden:
                self._members[team_of(world, enemy)].add(enemy.tile, enemy.id, enemy)
        self._friendly = {team for team in world.teams if side_of(world, team) is Side.FRIEND}
        self._hunters = {team for team in world.teams if side_of(world, team) is Side.FOE}
        self._rivals = {
            team: [
                members for other, members in self._members.items() if fights(world, team, other)
            ]
            for team in world.teams
        }

    def choose(self, enemy: Enemy) -> None:
        world = self._world
        if self._has_only_the_hero(enemy):
            return
        if enemy.awareness is not Awareness.ALERT:
            self._watch(enemy)
        elif (target := self._best_target(enemy)) is None:
            enemy.target = HERO
            calm_down(enemy)
        elif target.id != enemy.target:
            enemy.target, enemy.refusals, enemy.path, enemy.lost_at = target.id, 0, [], None
            enemy.last_known, enemy.seen_beat = world.target_tile(enemy), world.beat

    def _has_only_the_hero(self, enemy: Enemy) -> bool:
        """Tells cheaply that an enemy has nothing to choose, like most of a crowd round an ally."""
        world, team = self._world, team_of(self._world, enemy)
        if enemy.target != HERO or enemy.hit_by not in (HERO, NOBODY) or team not in self._hunters:
            return False
        radius = ceil(world.definition(enemy).detection_radius)
        rivals = self._rivals_near(enemy, max(radius, world.rules.combat.earshot_tiles))
        return next(rivals, None) is None

    def _rivals_near(self, enemy: Enemy, tiles: int) -> Iterator[Enemy]:
        """Yields an enemy's rivals that are within `tiles`, and some that are further."""
        reach = min(tiles, MAX_LINE_TILES) + enemy.size - 1 + _MAX_OVERHANG_TILES
        for members in self._rivals[team_of(self._world, enemy)]:
            yield from members.near(enemy.tile, reach)

    def _watch(self, enemy: Enemy) -> None:
        """Turns an unaware enemy's senses on the nearest foe that they detect, or else the hero.

        The hero's friends are never off their guard, and a detection area waits for the hero alone.
        """
        world, definition = self._world, self._world.definition(enemy)
        if enemy.hit_beat == world.beat and self._fair_game(enemy, enemy.hit_by):
            enemy.target = enemy.hit_by
            return
        friendly, enemy.target = team_of(world, enemy) in self._friendly, HERO
        if enemy.returning or (definition.detection == "area" and not friendly):
            return
        foes = self._foes(enemy, ceil(definition.detection_radius))
        if all(foe.id == HERO for foe in foes):
            return
        detection = DETECTION_TYPES.of(world)[definition.detection]
        for foe in sorted(foes, key=lambda foe: (_steps_between(enemy, foe), foe.id)):
            enemy.target = foe.id
            if foe.id != HERO and not self._sees(enemy, foe):
                continue
            span = squared_distance(enemy.tile, enemy.size, world.target_tile(enemy))
            if friendly and span <= definition.detection_span:
                if would_fight(world, enemy):
                    raise_alert(world, enemy)
                return
            if not friendly and detection.gain(world, enemy):
                return
        enemy.target = HERO

    def _best_target(self, enemy: Enemy) -> Fighter | None:
        """Returns whom an alert enemy should fight. One in mid-action keeps any target it can."""
        world = self._world
        present = self._fair_game(enemy, enemy.target)
        if present and (enemy.busy or enemy.poised):
            return present
        combat, radius = world.rules.combat, ceil(world.definition(enemy).detection_radius)
        provoked = world.beat - enemy.hit_beat <= _GRUDGE_BEATS
        attacker = self._fair_game(enemy, enemy.hit_by) if provoked else None
        if present and attacker in (None, present) and self._is_engaged(enemy, present):
            return present
        foes = self._foes(enemy, max(radius, combat.earshot_tiles))
        foes += filter(None, (present, attacker))
        if all(foe is present for foe in foes):
            return present

        def rank(foe: Fighter) -> tuple[int, int]:
            favour = _TARGET_HALF_STEPS * (foe is present) + _ATTACKER_HALF_STEPS * (
                foe is attacker
            )
            return 2 * _steps_between(enemy, foe) - favour, foe.id

        seen = (foe for foe in sorted(foes, key=rank) if self._sees(enemy, foe))
        return next(seen, present or attacker)

    def _is_engaged(self, enemy: Enemy, target: Fighter) -> bool:
        """Tells whether a target is beside an enemy, or in the range of one that cannot walk."""
        definition, steps = self._world.definition(enemy), _steps_between(enemy, target)
        attacks = (action.own_attack for action in definition.actions.values())
        in_range = steps == 1 or (
            definition.movement == "static" and any(a and steps <= a.range_tiles for a in attacks)
        )
        return in_range and self._sees(enemy, target)

    def _foes(self, enemy: Enemy, tiles: int) -> list[Fighter]:
        """Returns those within `tiles` on both axes that an enemy would start a fight with."""
        near: list[Fighter] = [
            other
            for other in self._rivals_near(enemy, tiles)
            if other is not enemy and self._is_worth_it(enemy, other)
        ]
        if team_of(self._world, enemy) in self._hunters:
            near.append(self._world.hero)
        (x, y), tiles = enemy.tile, min(tiles, MAX_LINE_TILES) + enemy.size - 1
        places = ((other, _nearest_tile(enemy, other)) for other in near)
        return [other for other, at in places if max(abs(at[0] - x), abs(at[1] - y)) <= tiles]

    def _fair_game(self, enemy: Enemy, id_: int) -> Fighter | None:
        """Returns the fighter with an id, if it is still there for an enemy to fight."""
        other = self._world.fighter(id_)
        if isinstance(other, Enemy) and (other.asleep or not self._is_worth_it(enemy, other)):
            return None
        return other if other and is_hostile(self._world, enemy, other) else None

    def _is_worth_it(self, enemy: Enemy, other: Enemy) -> bool:
        """A friend lets the unaware be, so that the hero can sneak, and a follower keeps near."""
        world = self._world
        if team_of(world, enemy) not in self._friendly:
            return True
        if other.awareness is not Awareness.ALERT and other.id != enemy.hit_by:
            return False
        steps = steps_to(other.tile, other.size, world.hero.tile)
        return not enemy.following or steps <= world.rules.combat.earshot_tiles

    def _sees(self, enemy: Enemy, other: Fighter) -> bool:
        hidden = isinstance(other, Enemy) and other.hidden
        there = _nearest_tile(enemy, other)
        return not hidden and has_clear_line(self._world, enemy.tile, enemy.size, there)


def _nearest_tile(enemy: Enemy, other: Fighter) -> Tile:
    return other.tile if other.size == 1 else edge_toward(other.tile, other.size, enemy.tile)


def _steps_between(enemy: Enemy, other: Fighter) -> int:
    return steps_to(enemy.tile, enemy.size, _nearest_tile(enemy, other))
