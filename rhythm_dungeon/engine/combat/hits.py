"""These rules say what a blow does to its victim: damage, stagger, statuses and knockback.

They also keep the groove, a multiplier that a command on every beat builds and that a missed beat
or a wound resets.
"""

from bisect import bisect_right
from collections.abc import Iterable

from rhythm_dungeon.engine.basics.tiles import Tile, opposite, toward
from rhythm_dungeon.engine.combat.blows import run_weapon_power
from rhythm_dungeon.engine.combat.evasion import try_to_evade
from rhythm_dungeon.engine.combat.interceptors import INTERCEPTORS, Hit, Verdict
from rhythm_dungeon.engine.combat.statuses import break_statuses, give_status
from rhythm_dungeon.engine.world.bodies import HERO, Enemy, Fighter
from rhythm_dungeon.engine.world.equipment import armour_left, refresh_boons
from rhythm_dungeon.engine.world.state import Event, Moment, Outcome
from rhythm_dungeon.engine.world.teams import can_hurt, is_players_kill, team_of
from rhythm_dungeon.engine.world.threats import Blow, Push, Style
from rhythm_dungeon.engine.world.world import World

_MOMENTS = {
    Verdict.BREAKS_GUARD: Moment.GUARD_BROKEN,
    Verdict.BLOCKED: Moment.BLOCKED,
    Verdict.PARRIED: Moment.PARRIED,
    Verdict.IGNORED: Moment.EVADED,
}
_PAST_GUARD = (Verdict.LANDS, Verdict.BREAKS_GUARD)
_CANCELLED = (Verdict.PARRIED, Verdict.IGNORED)


def groove_multiplier(world: World) -> int:
    return 1 + bisect_right(_groove_thresholds(world), world.hero.streak)


def keep_groove(world: World) -> None:
    world.hero.pressed_beat = world.beat
    add_groove(world, 1)


def add_groove(world: World, beats: int) -> None:
    before = groove_multiplier(world)
    world.hero.streak += beats
    if groove_multiplier(world) > before:
        world.events.append(Event(Moment.GROOVE, HERO, amount=groove_multiplier(world)))


def hold_groove(world: World) -> None:
    """Takes back what this beat's press added to the groove, as it only bumped into something."""
    if not world.rules.hero.bumps_build_groove:
        world.hero.streak -= 1
        world.events[:] = [event for event in world.events if event.moment is not Moment.GROOVE]


def has_heavy_downbeats(world: World, streak: int) -> bool:
    """Says whether a streak is at the groove's top, where a strike on a downbeat is heavy."""
    thresholds = _groove_thresholds(world) if world.rules.hero.heavy_downbeats else []
    return bool(thresholds) and streak >= thresholds[-1]


def lose_groove(world: World) -> None:
    before = groove_multiplier(world)
    if before > 1:
        world.events.append(Event(Moment.GROOVE_LOST, HERO))
    steady = world.boons.steady_groove and before > 2
    world.hero.streak = _groove_thresholds(world)[before - 3] if steady else 0


def _groove_thresholds(world: World) -> list[int]:
    """Returns the streaks at which the groove's multiplier rises by one."""
    pace = 100 + world.boons.groove_percent
    return sorted(max(1, beats * 100 // pace) for beats in world.rules.hero.groove_beats)


def _damage_poise(world: World, enemy: Enemy, poise: int, rested: bool, guard_broken: bool) -> None:
    """Damages an enemy's poise, and staggers it if its poise or its guard breaks.

    A broken guard staggers it for longer, and either stagger may disarm it.
    """
    definition = world.definition(enemy)
    enemy.poise_lost = poise + (0 if rested else enemy.poise_lost)
    if guard_broken or 0 < definition.poise <= enemy.poise_lost:
        combat = world.rules.combat
        longer_beats = combat.guard_break_beats if guard_broken else 0
        stagger(world, enemy, definition.stagger_beats + longer_beats)
        if definition.disarmable and world.rng.chance(combat.disarm_chance, enemy.id, "disarm"):
            world.disarmed.append(enemy)


def _parry(world: World, enemy: Enemy) -> None:
    """Staggers a parried enemy for half as long again as usual, and disarms it if it can be."""
    definition = world.definition(enemy)
    stagger(world, enemy, definition.stagger_beats * 3 // 2)
    if definition.disarmable:
        world.disarmed.append(enemy)


def stagger(world: World, enemy: Enemy, beats: int) -> None:
    enemy.stunned_until = max(enemy.stunned_until, world.beat + beats)
    enemy.poise_lost = 0
    world.withdraw_threats(enemy)
    world.stunned.append(enemy)
    world.events.append(Event(Moment.STAGGERED, enemy.id, enemy.tile, amount=beats))


def victims_on(world: World, tiles: Iterable[Tile], blow: Blow) -> list[Fighter]:
    """Returns each fighter on the tiles whom a blow can hurt.

    Only a blast or an effect hurts its own attacker.
    """
    found: dict[int, Fighter] = {}
    for tile in tiles:
        if fighter := world.fighter_on(tile):
            found[fighter.id] = fighter
    return [
        fighter
        for fighter in found.values()
        if (fighter.id != blow.by or blow.style in (Style.BLAST, Style.EFFECT))
        and can_hurt(world, blow.team, team_of(world, fighter))
    ]


def hit(world: World, victim: Fighter, blow: Blow) -> Verdict:
    """Runs the victim's interceptors on a blow, applies the rest, and returns the verdict."""
    if world.outcome is not None:
        return Verdict.IGNORED
    result = _run_interceptors(world, Hit(victim, blow))
    if blow.style is Style.MELEE and result.verdict in _PAST_GUARD:
        run_weapon_power(world, result)
    if moment := _MOMENTS.get(result.verdict):
        world.events.append(Event(moment, victim.id, victim.tile, by=blow.by))
    if isinstance(victim, Enemy):
        _hit_enemy(world, victim, result)
    elif result.verdict not in _CANCELLED:
        _hit_hero(world, result.blow, result.verdict is Verdict.BREAKS_GUARD)
    attacker = world.enemies.get(blow.by)
    if attacker and blow.style is Style.MELEE:
        if result.verdict is Verdict.PARRIED:
            _parry(world, attacker)
        elif result.verdict is Verdict.BLOCKED:
            attacker.blocked_beat = world.beat
    if attacker and victim is world.hero and result.verdict is not Verdict.IGNORED:
        _apply_thorns(world, attacker, blow)
    return result.verdict


def heal(world: World, fighter: Fighter, hits: int) -> None:
    full = fighter.full_health if isinstance(fighter, Enemy) else world.full_health
    if gained := min(hits, full - fighter.health):
        fighter.health += gained
        world.events.append(Event(Moment.HEALED, fighter.id, fighter.tile, amount=gained))


def thrown_tiles(knockback_tiles: int, knockback_percent: int) -> int:
    """Returns how far a blow throws an enemy that takes this share of its knockback."""
    return knockback_tiles * knockback_percent // 100


def is_untouchable(world: World, enemy: Enemy) -> bool:
    return enemy.invulnerable or enemy.hidden or enemy.risen_beat > world.beat


def _run_interceptors(world: World, hit: Hit) -> Hit:
    victim = hit.victim
    if isinstance(victim, Enemy):
        chain, ability = world.definition(victim).interceptors, hit.blow.ability
        refuses = ability is not None and ability not in world.definition(victim).accepts
        if refuses or is_untouchable(world, victim):
            hit.verdict = Verdict.IGNORED
        elif try_to_evade(world, victim, hit.blow):
            hit.verdict = Verdict.IGNORED
            _hop_back(world, victim, hit.blow)
    else:
        chain = world.rules.hero.interceptors
    for settings in chain:
        if hit.verdict not in _CANCELLED:
            INTERCEPTORS.of(world)[settings.type].intercept(world, hit, settings)
    return hit


def _hop_back(world: World, enemy: Enemy, blow: Blow) -> None:
    """Moves an enemy that has slipped a blow a tile away, unless it is in mid-swing."""
    world.events.append(Event(Moment.SLIPPED, enemy.id, enemy.tile, blow.by))
    if world.definition(enemy).knockback_percent and not enemy.busy:
        push(world, enemy, blow.source, 1)


def _hit_enemy(world: World, enemy: Enemy, hit: Hit) -> None:
    world.wake([enemy])
    blow, rested = hit.blow, world.beat - enemy.hit_beat > world.rules.combat.poise_regain_beats
    enemy.hit_beat, enemy.hit_team = world.beat, blow.team
    if world.fighter(blow.by):
        enemy.hit_by = blow.by
    if hit.verdict in _CANCELLED:
        return
    if hit.verdict is Verdict.BLOCKED:
        enemy.blocked_beat = world.beat
    if damage := enemy.health if blow.slays else blow.damage:
        damage = max(damage, break_statuses(world, enemy, blow.by))
        enemy.health -= damage
        name = blow.name if blow.style is Style.EFFECT else blow.ability
        world.events.append(Event(Moment.HURT, enemy.id, enemy.tile, blow.by, damage, name))
    if blow.slays:
        world.events.append(Event(Moment.SLAIN, enemy.id, enemy.tile, blow.by))
    thrown = thrown_tiles(blow.knockback_tiles, world.definition(enemy).knockback_percent)
    if enemy.health <= 0:
        _kill(world, enemy, blow, thrown // 2)
        return
    _damage_poise(world, enemy, blow.poise, rested, hit.verdict is Verdict.BREAKS_GUARD)
    if blow.status:
        give_status(world, enemy, blow.status, blow.by, blow.status_beats)
    push(world, enemy, blow.source, thrown)


def _kill(world: World, enemy: Enemy, blow: Blow, thrown_tiles: int) -> None:
    points = None
    if is_players_kill(world, enemy):
        points = world.definition(enemy).points * groove_multiplier(world)
        world.hero.score += points
    world.events.append(Event(Moment.DIED, enemy.id, enemy.tile, blow.by, points, enemy.kind))
    world.remove(enemy)
    world.fallen.append(enemy)
    push(world, enemy, blow.source, thrown_tiles)


def _hit_hero(world: World, blow: Blow, guard_broken: bool) -> None:
    hero = world.hero
    damage = min(blow.damage, blow.hero_damage or blow.damage)
    damage = damage and max(damage, world.boons.least_wound)
    if damage and armour_left(world):
        hero.dents += 1
        world.events.append(Event(Moment.ABSORBED, HERO, hero.tile, blow.by, damage, blow.name))
    elif damage:
        world.events.append(Event(Moment.HURT, HERO, hero.tile, blow.by, damage, blow.name))
        lose_groove(world)
        if not world.god:
            hero.health = max(0, hero.health - damage)
        break_statuses(world, hero, blow.by)
    if not survives(world, blow.by, blow.name):
        return
    if blow.status:
        give_status(world, hero, blow.status, blow.by, blow.status_beats)
    if not hero.struggles_left:
        push(world, hero, blow.source, blow.knockback_tiles)
    if guard_broken and (status := world.rules.hero.guard_break_status):
        give_status(world, hero, status, blow.by)


def survives(world: World, by: int | None, cause: str) -> bool:
    """Revives a hero who has no health left, or else ends the level. Says if the hero lives."""
    if world.hero.health or _revive(world):
        return True
    world.outcome = Outcome.DEAD
    world.events.append(Event(Moment.DIED, HERO, world.hero.tile, by, name=cause))
    return False


def _revive(world: World) -> bool:
    hero, items = world.hero, world.rules.items
    name = next((name for name in hero.items if name in items and items[name].revives), None)
    if name is None:
        return False
    hero.items.remove(name)
    refresh_boons(world)
    hero.health = min(items[name].revives, world.full_health)
    world.events.append(Event(Moment.REVIVED, HERO, hero.tile, amount=hero.health, name=name))
    return True


def _apply_thorns(world: World, attacker: Enemy, blow: Blow) -> None:
    thorns, team = world.boons.thorns, world.rules.hero.team
    if thorns and blow.style in (Style.MELEE, Style.TOUCH):
        back = Blow(HERO, "hero", team, Style.TOUCH, world.hero.tile, thorns, unblockable=True)
        hit(world, attacker, back)


def push(world: World, victim: Fighter, source: Tile, tiles: int) -> None:
    """Records that a fighter is thrown away from a tile, for movement to carry out."""
    if tiles:
        direction = opposite(toward(victim.tile, victim.size, source))
        world.pushes.append(Push(victim.id, direction, tiles))
