"""What a blow does to whoever it lands on."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.tiles import Tile, opposite, toward
from rhythm_dungeon.engine.combat import binding, groove, stagger
from rhythm_dungeon.engine.combat.interceptors import INTERCEPTORS, Hit, Verdict
from rhythm_dungeon.engine.combat.powers import strike_with_weapon
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.world.belongings import armour_left, take_stock
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Enemy, Fighter
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.threats import Blow, Push, Style
from rhythm_dungeon.engine.world.world import World

_MOMENTS = {
    Verdict.BREAKS_GUARD: Moment.GUARD_BROKEN,
    Verdict.BLOCKED: Moment.BLOCKED,
    Verdict.PARRIED: Moment.PARRIED,
    Verdict.IGNORED: Moment.EVADED,
}
_THROUGH = (Verdict.LANDS, Verdict.BREAKS_GUARD)
_CANCELLED = (Verdict.PARRIED, Verdict.IGNORED)


def victims_on(world: World, tiles: Iterable[Tile], blow: Blow) -> list[Fighter]:
    """Each once, however many of the tiles it covers. Only its own blast hurts the attacker."""
    found: dict[int, Fighter] = {}
    for tile in tiles:
        if fighter := world.hero if tile == world.hero.tile else world.holders.get(tile):
            found[fighter.id] = fighter
    return [
        fighter
        for fighter in found.values()
        if (fighter.id != blow.by or blow.style is Style.BLAST)
        and can_hurt(world, blow.team, team_of(world, fighter))
    ]


def hit(world: World, victim: Fighter, blow: Blow) -> Verdict:
    if world.outcome is not None:
        return Verdict.IGNORED
    result = _intercepted(world, Hit(victim, blow))
    if blow.style is Style.MELEE and result.verdict in _THROUGH:
        strike_with_weapon(world, result)
    if moment := _MOMENTS.get(result.verdict):
        world.events.append(Event(moment, victim.id, victim.tile, by=blow.by))
    if isinstance(victim, Enemy):
        _hit_enemy(world, victim, result)
    elif result.verdict not in _CANCELLED:
        _hit_hero(world, result.blow)
    attacker = world.enemies.get(blow.by)
    if attacker and blow.style is Style.MELEE:
        if result.verdict is Verdict.PARRIED:
            stagger.parry(world, attacker)
        elif result.verdict is Verdict.BLOCKED:
            attacker.blocked_beat = world.beat
    if attacker and victim is world.hero and result.verdict is not Verdict.IGNORED:
        _prick(world, attacker, blow)
    return result.verdict


def heal(world: World, fighter: Fighter, hits: int) -> None:
    full = fighter.full_health if isinstance(fighter, Enemy) else world.full_health
    if gained := min(hits, full - fighter.health):
        fighter.health += gained
        world.events.append(Event(Moment.HEALED, fighter.id, fighter.tile, amount=gained))


def _intercepted(world: World, hit: Hit) -> Hit:
    victim = hit.victim
    if isinstance(victim, Enemy):
        chain, ability = world.definition(victim).interceptors, hit.blow.ability
        refuses = ability is not None and ability not in world.definition(victim).accepts
        if victim.invulnerable or victim.hidden or victim.risen_beat > world.beat or refuses:
            hit.verdict = Verdict.IGNORED
    else:
        chain = world.rules.hero.interceptors
    for settings in chain:
        if hit.verdict not in _CANCELLED:
            INTERCEPTORS.of(world)[settings.type].intercept(world, hit, settings)
    return hit


def _hit_enemy(world: World, enemy: Enemy, hit: Hit) -> None:
    world.wake([enemy])
    blow, rested = hit.blow, world.beat - enemy.hit_beat > world.rules.combat.poise_regain_beats
    enemy.hit_beat = world.beat
    if hit.verdict in _CANCELLED:
        return
    if hit.verdict is Verdict.BLOCKED:
        enemy.blocked_beat = world.beat
    if blow.ability is Ability.BUBBLE:
        stagger.bubble(world, enemy)
        return
    damage = enemy.health if blow.ability is Ability.TORNADO else blow.damage
    if enemy.bubbled:
        damage = max(damage, stagger.pop(world, enemy))
    if damage:
        enemy.health -= damage
        world.events.append(Event(Moment.HURT, enemy.id, enemy.tile, blow.by, damage, blow.ability))
    thrown = blow.knockback_tiles * world.definition(enemy).knockback_percent // 100
    if enemy.health <= 0:
        _kill(world, enemy, blow, thrown // 2)
        return
    stagger.shake(world, enemy, blow.poise, rested, hit.verdict is Verdict.BREAKS_GUARD)
    _push(world, enemy, blow, thrown)


def _kill(world: World, enemy: Enemy, blow: Blow, thrown_tiles: int) -> None:
    points = world.definition(enemy).points * groove.multiplier(world)
    world.hero.score += points
    world.events.append(Event(Moment.DIED, enemy.id, enemy.tile, blow.by, points, enemy.kind))
    world.remove(enemy)
    world.fallen.append(enemy)
    _push(world, enemy, blow, thrown_tiles)


def _hit_hero(world: World, blow: Blow) -> None:
    hero = world.hero
    damage = min(blow.damage, blow.hero_damage or blow.damage)
    if damage and armour_left(world):
        hero.dents += 1
        world.events.append(Event(Moment.ABSORBED, HERO, hero.tile, blow.by, damage, blow.name))
    elif damage:
        world.events.append(Event(Moment.HURT, HERO, hero.tile, blow.by, damage, blow.name))
        groove.lose(world)
        hero.healed_beat = NEVER
        if not world.god:
            hero.health = max(0, hero.health - damage)
    if not (hero.health or _revive(world)):
        world.outcome = Outcome.DEAD
        world.events.append(Event(Moment.DIED, HERO, hero.tile, blow.by, name=blow.name))
    elif blow.bind_presses:
        binding.bind(world, blow.by, blow.bind_presses)
    else:
        _push(world, hero, blow, blow.knockback_tiles)


def _revive(world: World) -> bool:
    hero, items = world.hero, world.rules.items
    name = next((name for name in hero.items if name in items and items[name].revives), None)
    if name is None:
        return False
    hero.items.remove(name)
    take_stock(world)
    hero.health = min(items[name].revives, world.full_health)
    world.events.append(Event(Moment.REVIVED, HERO, hero.tile, amount=hero.health, name=name))
    return True


def _prick(world: World, attacker: Enemy, blow: Blow) -> None:
    thorns, team = world.boons.thorns, world.rules.hero.team
    if thorns and blow.style in (Style.MELEE, Style.TOUCH):
        back = Blow(HERO, "hero", team, Style.TOUCH, world.hero.tile, thorns, unblockable=True)
        hit(world, attacker, back)


def _push(world: World, victim: Fighter, blow: Blow, tiles: int) -> None:
    if tiles:
        direction = opposite(toward(victim.tile, victim.size, blow.source))
        world.pushes.append(Push(victim.id, direction, tiles))
