"""The frame builder takes a frozen frame of the world after each beat."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar, cast

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.actions.attack import AttackMemory
from rhythm_dungeon.engine.actions.effects import RoarSettings
from rhythm_dungeon.engine.actions.perform import PerformSettings
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.combat import hits
from rhythm_dungeon.engine.combat.evasion import can_evade
from rhythm_dungeon.engine.combat.resolution import coming_trap_marks
from rhythm_dungeon.engine.definitions.action import ActionSettings, AttackDefinition
from rhythm_dungeon.engine.definitions.feedback import Hue
from rhythm_dungeon.engine.definitions.level import Thing, Trap
from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM
from rhythm_dungeon.engine.effects.effect import EFFECTS
from rhythm_dungeon.engine.falling_floors import coming_fall_marks
from rhythm_dungeon.engine.hero import (
    abilities,
    four_directions,
    inventory,
    item_uses,
    missed_beats,
    strikes,
)
from rhythm_dungeon.engine.movement.carrying import just_teleported
from rhythm_dungeon.engine.movement.footing import hero_wades
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.equipment import armour_left
from rhythm_dungeon.engine.world.frame import (
    Body,
    Frame,
    Missile,
    Player,
    Stance,
    Traits,
    TrapState,
    TrapTile,
)
from rhythm_dungeon.engine.world.marks import harmless_marks, marks
from rhythm_dungeon.engine.world.minds import build_minds
from rhythm_dungeon.engine.world.sight import sight_of
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.engine.world.teams import has_factions, side_of, team_of
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

P = TypeVar("P", Body, Thing, TrapTile)

_TRAP_CACHE_SIZE = 64
_OPEN = Stance.OPEN
_FLAG_COLOURS = (Hue.PINK, Hue.BLUE, Hue.PURPLE, Hue.TEAL, Hue.MIST)


class _TrapTileBuilder:
    """Builds each frame's trap tiles. Traps repeat, so frames share the cached tuples."""

    def __init__(self, traps: Sequence[Trap]) -> None:
        self._resting = tuple(TrapTile(t.id, t.kind, t.tile, TrapState.REST) for t in traps)
        self._indexes = {(trap.id, trap.tile): place for place, trap in enumerate(traps)}
        self._cached_tiles = lru_cache(_TRAP_CACHE_SIZE)(self._with_active)

    def of(self, world: World) -> tuple[TrapTile, ...]:
        marked = [threat for threat in world.threats if threat.blow.style is Style.TRAP]
        active = (
            TrapTile(threat.owner, threat.blow.name, tile, stage)
            for stage, threats in ((TrapState.WARNING, marked), (TrapState.FIRING, world.sprung))
            for threat in threats
            for tile in threat.tiles
        )
        return self._cached_tiles(tuple(active))

    def _with_active(self, active: tuple[TrapTile, ...]) -> tuple[TrapTile, ...]:
        tiles = list(self._resting)
        for each in active:
            if (place := self._indexes.get((each.id, each.tile))) is not None:
                tiles[place] = each
        return tuple(tiles)


class FrameBuilder:
    """Builds a world's frames. They share sleeping enemies' bodies, so any number is cheap."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rules = world.rules
        self._looks: dict[Hashable, tuple[Traits, str]] = {}
        """Enemies that are doing the same thing share their traits and their feedback profile."""
        self._section, self._dozing = world.section, False
        self._sleepers: list[Body] = []
        self._asleep: tuple[Body, ...] = ()
        self._traps = _TrapTileBuilder(world.level.traps)
        self._unhidden: dict[str, tuple[object, object, Any]] = {}

    def frame(self) -> Frame:
        world = self._world
        if world.rules is not self._rules or world.section is not self._section:
            self._rules, self._section, self._looks = world.rules, world.section, {}
        self._dozing = world.level.effects_of(world.section).guards_doze
        warned_by = world.beat + world.rules.combat.portal_beats
        return Frame(
            beat=world.beat,
            outcome=world.outcome,
            player=self._player(),
            awake=self._in_sight("awake", tuple(map(self._body, world.awake.values()))),
            asleep=self._in_sight("asleep", self._sleeping_bodies()),
            marks=tuple(marks(world)),
            missiles=tuple(_missiles(world)),
            portals=tuple(a.placement.tile for a in world.arrivals if a.due_beat <= warned_by),
            tokens=tuple(world.tokens),
            difficulty=world.difficulty,
            god=world.god,
            things=self._in_sight("things", world.things),
            events=tuple(world.events),
            minds=build_minds(world, world.reasoning_log) if world.reasoning_log else {},
            traps=self._in_sight("traps", self._traps.of(world)),
            sight=sight_of(world),
            coming=(*coming_trap_marks(world), *coming_fall_marks(world)),
            song=world.song,
            end_beat=world.end_beat,
            signals=world.signals,
            speaking=world.speaking if world.outcome is not Outcome.DEAD else (),
            harmless=tuple(harmless_marks(world)) if has_factions(world) else (),
            teleported=just_teleported(world) if world.teleported else (),
            terrain_changes=world.terrain_changes,
            switched_layers=world.switched_layers,
            slides=tuple(world.slides.items()),
            returning_blocks=world.returning_blocks,
        )

    def _in_sight(self, field: str, everything: tuple[P, ...]) -> tuple[P, ...]:
        """Leaves out what is in secret rooms. Frames share the result until either changes."""
        hidden = self._world.terrain.hidden
        if not hidden:
            return everything
        last, last_hidden, shown = self._unhidden.get(field, (None, None, ()))
        if last is not everything or last_hidden is not hidden:
            shown = tuple(each for each in everything if each.tile not in hidden)
            self._unhidden[field] = everything, hidden, shown
        return cast(tuple[P, ...], shown)

    def _player(self) -> Player:
        world, hero, own = self._world, self._world.hero, self._world.rules.hero
        dodge_ready = abilities.dodge_ready_beat(world) <= world.beat + 1
        return Player(
            tile=hero.tile,
            facing=hero.facing,
            health=hero.health,
            full_health=world.full_health,
            attack_beats=strikes.attack_time(world) / ONE,
            cooldown_beats=max(0, strikes.ready_beat(world) - world.beat - 1),
            charged=hero.charged_beat == world.beat,
            weapon=hero.weapon,
            damage=strikes.next_light_damage(world),
            reach_tiles=strikes.reach_tiles(world),
            carrying=hero.carrying,
            guarding=hero.guard_beat == world.beat,
            guard_points=hero.guard_points,
            full_guard_points=abilities.full_guard_points(world),
            dodge_tiles=own.dodge_tiles if dodge_ready else 0,
            streak=hero.streak,
            multiplier=hits.groove_multiplier(world),
            score=hero.score,
            items=tuple(hero.items),
            gold=hero.gold,
            armour=armour_left(world),
            full_armour=world.boons.armour,
            level=hero.level,
            experience=hero.experience,
            next_level_experience=items.next_level_experience(world) if world.level.grows else 0,
            skills=tuple(hero.skills),
            offer=tuple(hero.offer),
            rescued=tuple(hero.rescued),
            at_hand=inventory.thing_in_reach(world),
            heavy_downbeats=hits.has_heavy_downbeats(world, hero.streak + 1),
            usable=item_uses.held_items(world),
            statuses=hero.statuses,
            directions_only=own.directions_only,
            spin=four_directions.spin_presses(world),
            must_keep_beat=missed_beats.must_keep_beat(world, world.beat + 1),
            wading=hero_wades(world, world.beat + 1),
            tallies=tuple(sorted(hero.tallies.items())),
            ready_beats=tuple(sorted(e for e in hero.ready_beats.items() if e[1] > world.beat + 1)),
        )

    def _sleeping_bodies(self) -> tuple[Body, ...]:
        """Returns the sleepers' bodies in order of id, and rebuilds only those that changed."""
        changed, bodies = self._world.sleepers.changed, self._sleepers
        if changed:
            for id_, enemy in changed.items():
                at = bisect_left(bodies, id_, key=attrgetter("id"))
                if at < len(bodies) and bodies[at].id == id_:
                    del bodies[at]
                if enemy is not None:
                    bodies.insert(at, self._body(enemy))
            changed.clear()
            self._asleep = tuple(bodies)
        return self._asleep

    def _body(self, enemy: Enemy) -> Body:
        dozes = self._dozing and self._world.dozes(enemy)
        memory = enemy.memory
        chain = memory.chain if memory is not None and isinstance(memory, AttackMemory) else None
        pace = enemy.statuses and self._world.step_rhythm(enemy)
        key = (
            enemy.definition,
            enemy.action,
            enemy.busy,
            enemy.asleep,
            dozes,
            chain,
            pace,
            enemy.team,
        )
        traits, feedback = self._looks.get(key) or self._looks.setdefault(
            key, (self._new_traits(enemy, dozes), _feedback(self._world, enemy))
        )
        held = enemy.busy or enemy.stunned_until > self._world.beat
        plain = not (held or dozes or enemy.hidden or enemy.invulnerable)
        stance = _OPEN if plain else _stance(self._world, enemy)
        if traits.evades and can_evade(self._world, enemy, self._world.beat + 1):
            stance = Stance.EVASIVE
        return Body(
            enemy.id,
            traits,
            enemy.tile,
            enemy.next,
            enemy.size,
            enemy.facing,
            enemy.health,
            enemy.awareness,
            enemy.action,
            enemy.full_health,
            enemy.gait,
            stance,
            enemy.phase,
            traits.armed and not enemy.weapon,
            enemy.carrying,
            feedback,
            enemy.poised != "",
            enemy.statuses,
            enemy.target,
        )

    def _new_traits(self, enemy: Enemy, dozes: bool) -> Traits:
        definition = self._world.definition(enemy)
        team = team_of(self._world, enemy)
        keen = DETECTION_TYPES.of(self._world)[definition.detection].hears_and_forgets
        detection, radius = definition.detection, float(definition.detection_radius)
        if dozes:
            near = self._world.level.effects_of(self._section).doze_tiles
            detection, radius = (
                ("radial", near) if detection == "area" else (detection, min(radius, near))
            )
        action = definition.actions.get(enemy.action or "")
        performing = None
        if isinstance(action, PerformSettings):
            performing = EFFECTS.of(self._world)[action.effect.type].moment
        poses, attack_poses = _poses(self._world, enemy, action)
        return Traits(
            kind=enemy.kind,
            sprite=definition.sprite,
            boss=bool(definition.phase_percents),
            armed=bool(definition.weapon),
            hop_beats=float(definition.hop_beats),
            animates_detection=definition.animates_detection,
            animates_idle=definition.animates_idle,
            tint=definition.tint,
            animates_swing=definition.animates_swing,
            animates_touch=definition.contact is not None and definition.contact.animates,
            detection=detection,
            view_degrees=definition.view_degrees if keen else 360,
            detection_radius=float(radius),
            title=definition.title,
            feedback=definition.feedback,
            rhythm=self._world.step_rhythm(enemy),
            steps=definition.steps,
            overlay=enemy.overlay,
            difficulty=definition.difficulty,
            evades=bool(definition.evade_beats),
            pulses=definition.contact is not None and definition.contact.timing.rests,
            team=team,
            side=side_of(self._world, team),
            flag=_flag(self._world, team),
            poses=(*poses, performing.value) if performing else poses,
            attack_poses=attack_poses,
            performing=performing,
        )


def _flag(world: World, team: str) -> Hue | None:
    """Returns a team's colour. Teams without one share out the colours that no team names."""
    colours = {name: each.colour for name, each in world.rules.teams.items() if each.colour}
    plain = {ENEMY_TEAM, world.rules.hero.team}
    if team in colours or team in plain:
        return colours.get(team)
    spare = [hue for hue in _FLAG_COLOURS if hue not in colours.values()] or _FLAG_COLOURS
    wanting = [name for name in world.teams if name not in colours and name not in plain]
    return spare[wanting.index(team) % len(spare)]


def _stance(world: World, enemy: Enemy) -> Stance:
    if enemy.risen_beat > world.beat:
        return Stance.INVULNERABLE
    if enemy.stunned_until > world.beat:
        held = any(status.holds for status in world.statuses_of(enemy))
        return Stance.HELD if held else Stance.STAGGERED
    if enemy.hidden:
        return Stance.HIDDEN
    if enemy.invulnerable:
        return Stance.INVULNERABLE
    if enemy.guard_points is not None:
        return Stance.GUARDING
    return Stance.DOZING if enemy.dozing or world.dozes(enemy) else Stance.OPEN


def _current_attack(enemy: Enemy, action: ActionSettings) -> AttackDefinition | None:
    if isinstance(action, PerformSettings) and isinstance(action.effect, RoarSettings):
        return action.effect.attack
    attack = action.own_attack
    if attack and isinstance(enemy.memory, AttackMemory):
        return attack.after(enemy.memory.chain)
    return attack


def _feedback(world: World, enemy: Enemy) -> str:
    action = world.definition(enemy).actions.get(enemy.action or "")
    if action is None:
        return ""
    attack = _current_attack(enemy, action)
    return (attack and attack.feedback) or action.feedback


def _poses(
    world: World, enemy: Enemy, action: ActionSettings | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the poses that an enemy's action asks for, and those that its attack does."""
    if action is None or not ACTIONS.of(world)[action.type].shows_pose(enemy):
        return (), ()
    attack = _current_attack(enemy, action)
    return ((), (*attack.pose, *action.pose)) if attack else (action.pose, ())


def _missiles(world: World) -> Iterator[Missile]:
    for shot in world.shots:
        if shot.due_beat == world.beat + 1:
            yield Missile(shot.id, shot.sprite, shot.tile, shot.stretch[-1], lobbed=False)
        elif shot.owner == shot.id:  # It has bounced, and waits while its new path is marked.
            yield Missile(shot.id, shot.sprite, shot.tile, shot.tile, lobbed=False)
    for threat in world.threats:
        if threat.lobbed:
            middle, owner = threat.blow.source, world.enemies[threat.owner]
            landing = middle if threat.due_beat == world.beat + 1 else owner.tile
            yield Missile(owner.id, threat.lobbed, owner.tile, landing, lobbed=True)
