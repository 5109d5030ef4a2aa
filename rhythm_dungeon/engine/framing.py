"""Takes a frame of the world after each beat."""

from collections.abc import Hashable, Iterator

from rhythm_dungeon.engine import growth
from rhythm_dungeon.engine.actions.attack import Swing
from rhythm_dungeon.engine.actions.effects import RoarSettings
from rhythm_dungeon.engine.actions.perform import PerformSettings
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.combat import groove
from rhythm_dungeon.engine.combat.blows import weapon_named
from rhythm_dungeon.engine.hero import abilities, defence, hands, strikes
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES
from rhythm_dungeon.engine.world.belongings import armour_left
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.darkness import sight_of
from rhythm_dungeon.engine.world.frame import Body, Frame, Missile, Player, Stance, Traits
from rhythm_dungeon.engine.world.marks import marks
from rhythm_dungeon.engine.world.minds import minds
from rhythm_dungeon.engine.world.trap_stages import TrapStages
from rhythm_dungeon.engine.world.world import World

_OPEN = Stance.OPEN


class Framer:
    """Frames share the bodies of sleepers, so that a level may hold any number of them."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rules = world.rules
        self._traits: dict[str, Traits] = {}
        self._feedbacks: dict[Hashable, str] = {}
        self._sleepers: dict[int, Body] = {}
        self._asleep: tuple[Body, ...] = ()
        self._traps = TrapStages(world.level.traps)

    def frame(self) -> Frame:
        world = self._world
        if world.rules is not self._rules:
            self._rules, self._traits, self._feedbacks = world.rules, {}, {}
        warned_by = world.beat + world.rules.combat.portal_beats
        return Frame(
            beat=world.beat,
            outcome=world.outcome,
            player=self._player(),
            awake=tuple(map(self._body, world.awake.values())),
            asleep=self._sleeping_bodies(),
            marks=tuple(marks(world)),
            missiles=tuple(_missiles(world)),
            portals=tuple(a.placement.tile for a in world.arrivals if a.due_beat <= warned_by),
            tokens=tuple(world.tokens),
            difficulty=world.difficulty,
            god=world.god,
            things=world.things,
            events=tuple(world.events),
            minds=minds(world, world.notebook) if world.notebook else {},
            traps=self._traps.of(world),
            sight=sight_of(world),
        )

    def _player(self) -> Player:
        world, hero, own = self._world, self._world.hero, self._world.rules.hero
        return Player(
            tile=hero.tile,
            facing=hero.facing,
            health=hero.health,
            full_health=world.full_health,
            attack_beats=strikes.attack_time(world) / ONE,
            cooldown_beats=max(0, strikes.ready_beat(world) - world.beat - 1),
            charged=hero.charged_beat == world.beat,
            weapon=hero.weapon,
            damage=own.damage
            + weapon_named(world, hero.weapon).damage
            + strikes.extra_damage(world),
            reach_tiles=strikes.reach_tiles(world),
            carrying=hero.carrying,
            guarding=hero.guard_beat == world.beat,
            guard_points=hero.guard_points,
            full_guard_points=defence.full_guard_points(world),
            dodge_tiles=own.dodge_tiles * (defence.dodge_ready_beat(world) <= world.beat + 1),
            potions=hero.potions,
            healing=hero.healed_beat > world.beat,
            ability_ready=abilities.ready_beat(world) <= world.beat + 1,
            struggles_left=hero.struggles_left,
            streak=hero.streak,
            multiplier=groove.multiplier(world),
            score=hero.score,
            items=tuple(hero.items),
            gold=hero.gold,
            bombs=hero.bombs,
            armour=armour_left(world),
            full_armour=world.boons.armour,
            level=hero.level,
            experience=hero.experience,
            next_level_experience=growth.next_level_experience(world) * world.level.grows,
            skills=tuple(hero.skills),
            offer=tuple(hero.offer),
            rescued=tuple(hero.rescued),
            at_hand=hands.at_hand(world),
        )

    def _sleeping_bodies(self) -> tuple[Body, ...]:
        changed = self._world.sleepers.changed
        if changed:
            for id_, enemy in changed.items():
                if enemy is None:
                    self._sleepers.pop(id_, None)
                else:
                    self._sleepers[id_] = self._body(enemy)
            changed.clear()
            self._asleep = tuple(self._sleepers.values())
        return self._asleep

    def _body(self, enemy: Enemy) -> Body:
        traits = self._traits.get(enemy.definition) or self._new_traits(enemy)
        held = enemy.busy or enemy.stunned_until > self._world.beat
        plain = not (held or enemy.hidden or enemy.invulnerable)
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
            _OPEN if plain else _stance(self._world, enemy),
            enemy.phase,
            traits.armed and not enemy.weapon,
            enemy.carrying,
            self._feedback(enemy),
        )

    def _feedback(self, enemy: Enemy) -> str:
        chain = enemy.memory.chain if isinstance(enemy.memory, Swing) else None
        key = enemy.definition, enemy.action, chain
        if key not in self._feedbacks:
            self._feedbacks[key] = _feedback(self._world, enemy)
        return self._feedbacks[key]

    def _new_traits(self, enemy: Enemy) -> Traits:
        definition = self._world.definition(enemy)
        keen = DETECTION_TYPES.of(self._world)[definition.detection].keen
        traits = self._traits[enemy.definition] = Traits(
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
            detection=definition.detection,
            view_degrees=definition.view_degrees if keen else 360,
            detection_radius=float(definition.detection_radius),
            title=definition.title,
            feedback=definition.feedback,
        )
        return traits


def _stance(world: World, enemy: Enemy) -> Stance:
    if enemy.risen_beat > world.beat:
        return Stance.INVULNERABLE
    if enemy.stunned_until > world.beat:
        return Stance.BUBBLED if enemy.bubbled else Stance.STAGGERED
    if enemy.hidden:
        return Stance.HIDDEN
    if enemy.invulnerable:
        return Stance.INVULNERABLE
    if enemy.guard_points is not None:
        return Stance.GUARDING
    return Stance.DOZING if enemy.dozing else Stance.OPEN


def _feedback(world: World, enemy: Enemy) -> str:
    action = world.definition(enemy).actions.get(enemy.action or "")
    if action is None:
        return ""
    attack = action.own_attack
    if isinstance(action, PerformSettings) and isinstance(action.effect, RoarSettings):
        attack = action.effect.attack
    elif attack and isinstance(enemy.memory, Swing):
        attack = attack.after(enemy.memory.chain)
    return (attack and attack.feedback) or action.feedback


def _missiles(world: World) -> Iterator[Missile]:
    for shot in world.shots:
        if shot.due_beat == world.beat + 1:
            yield Missile(shot.id, shot.sprite, shot.tile, shot.stretch[-1], lobbed=False)
    for threat in world.threats:
        if threat.lobbed:
            middle, owner = threat.blow.source, world.enemies[threat.owner]
            landing = middle if threat.due_beat == world.beat + 1 else owner.tile
            yield Missile(owner.id, threat.lobbed, owner.tile, landing, lobbed=True)
