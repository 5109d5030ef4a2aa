"""Blows, shots, barrels and traps are marked first, and fall when their beat comes."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    disc,
    edge_toward,
    footprint,
    neighbours,
    steps_to,
)
from rhythm_dungeon.engine.combat.blows import blow_of, enemy_blow, run_throwable_power
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.combat.hooks import hit_with_hooks, hooks_of
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.level import Role, Thing, Trap
from rhythm_dungeon.engine.world.bodies import HERO, Awareness, Enemy, Fighter
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.marks import about_to_touch
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, exposed_ground, open_ground, shot_path
from rhythm_dungeon.engine.world.signals import is_active, pull_lever
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Noise, Shot, Style, Threat
from rhythm_dungeon.engine.world.walls import break_walls
from rhythm_dungeon.engine.world.world import World

SAFE_BEATS = 4
"""No trap fires during this many beats at the start of a level."""
_ACTIVE_TRAP_TILES = 12
_MOMENTS = {Style.BLAST: Moment.BLAST, Style.TOUCH: Moment.TOUCH, Style.EFFECT: Moment.FLARE}


def hit_barrels(world: World, tiles: Iterable[Tile]) -> None:
    """Lights the explosive barrels on these tiles, and breaks the others."""
    for tile in tiles:
        barrel = world.thing_on(tile, Role.BARREL)
        if barrel is None or barrel.lit:
            continue
        kind = world.rules.throwables[barrel.item]
        world.swap_thing(barrel, replace(barrel, lit=True) if kind.blast_tiles else None)
        if kind.blast_tiles:
            blow = blow_of(kind, barrel.id, barrel.item, NEUTRAL, Style.BLAST, tile)
            blow = replace(blow, noise_tiles=kind.noise_tiles)
            light_fuse(world, barrel.id, blow, kind.blast_tiles, kind.fuse_beats)
        else:
            world.events.append(Event(Moment.IMPACT, barrel.id, tile, name=barrel.item))
        run_throwable_power(world, barrel.item, tile)


def light_fuse(
    world: World,
    owner: int,
    blow: Blow,
    radius_tiles: int,
    fuse_beats: int,
    spared: Container[Tile] = (),
) -> None:
    """Marks a blast that falls after its fuse, so a chain of barrels takes a fuse for each link."""
    tiles = open_ground(world, (t for t in disc(blow.source, 1, radius_tiles) if t not in spared))
    blast = replace(blow, style=Style.BLAST, unblockable=True)
    due_beat = world.beat + max(fuse_beats, world.profile.min_warning_beats)
    world.threats.append(Threat(owner, tiles, due_beat, blast))
    world.events.append(Event(Moment.LIT, owner, blow.source))


def _remove_explosive(world: World, id_: int) -> None:
    for thing in world.thing_index.with_id(id_):
        if thing.role in (Role.BARREL, Role.BOMB):
            world.swap_thing(thing, None)


def mark_traps(world: World) -> None:
    """Marks the traps that are about to fire. All keep time, but only those near the hero act."""
    firings: dict[tuple[int, str, int], list[Tile]] = {}
    for trap, due_beat in _due_traps(world, world.beat, _ACTIVE_TRAP_TILES):
        if is_active(world, trap.id):
            firings.setdefault((trap.id, trap.kind, due_beat), []).append(trap.tile)
    # A change of difficulty can shorten the warning of a firing that is already marked.
    marked = {(threat.owner, threat.due_beat) for threat in world.threats} if firings else ()
    for (id_, kind, due_beat), tiles in firings.items():
        if (id_, due_beat) in marked:
            continue
        own = world.rules.placed_traps[id_].under(world.song.section(due_beat))
        blow = Blow(id_, kind, NEUTRAL, Style.TRAP, tiles[0], own.damage, unblockable=True)
        blow = replace(blow, status=own.status)
        world.threats.append(Threat(id_, tuple(tiles), due_beat, blow))


def _fire_trap(world: World, threat: Threat) -> None:
    blow = threat.blow
    world.sprung.append(threat)
    world.events.append(Event(Moment.TRAP, threat.owner, blow.source, name=blow.name))
    trap = world.rules.placed_traps[threat.owner].under(world.song.section(world.beat))
    for victim in victims_on(world, threat.tiles, blow):
        if not isinstance(victim, Enemy) or _trap_hurts(world, trap, victim):
            hit(world, victim, blow)


def coming_trap_marks(world: World) -> Iterator[Mark]:
    """Yields the next beat's new marks, for the traps that no move takes the hero away from.

    It leaves out a wired trap, which the next move might stop.
    """
    if world.outcome is None:
        for trap, due_beat in _due_traps(world, world.beat + 1, _ACTIVE_TRAP_TILES // 2):
            if is_active(world, trap.id) and not world.level.wiring.is_target(trap.id):
                yield Mark(trap.tile, trap.id, due_beat - world.beat, Style.TRAP, True, 0)


def _due_traps(world: World, beat: int, within_tiles: int) -> Iterator[tuple[Trap, int]]:
    """Yields each trap near the hero that is marked on `beat`, with the beat on which it fires."""
    min_warning_beats = world.profile.min_warning_beats
    for trap in world.traps.near(world.hero.tile, within_tiles):
        if trap.tile not in world.terrain.open_tiles:  # It is in a secret room, or under a wall.
            continue
        # A firing has the timing of its own section, even if it is marked during the one before.
        for section in Section if trap.during else (None,):
            if timing := trap.timing_in(section) if section else trap:
                due_beat = beat + max(timing.warning_beats, min_warning_beats)
                fires = due_beat > SAFE_BEATS and timing.rhythm.acts_on(due_beat)
                if fires and (section is None or section is world.song.section(due_beat)):
                    yield trap, due_beat


def _trap_hurts(world: World, trap: TrapDefinition, enemy: Enemy) -> bool:
    above = world.definition(enemy).flies and not trap.hurts_flyers
    return trap.hurts_enemies and enemy.awareness is Awareness.ALERT and not above


def mark_contact(world: World) -> None:
    """Marks contact damage around the tile that each enemy has reserved.

    With a sign of two beats, it falls only on those tiles that were marked on the last beat too.
    """
    warned = {(t.owner, t.blow.team): t.tiles for t in world.threats if t.blow.style is Style.TOUCH}
    if warned:
        world.threats = [t for t in world.threats if t.blow.style is not Style.TOUCH]
    min_warning_beats = world.profile.min_warning_beats
    world.threats += _contact_threats(world, min_warning_beats)
    for threat in _contact_threats(world, 1) if min_warning_beats > 1 else ():
        marked = warned.get((threat.owner, threat.blow.team), ())
        if tiles := tuple(tile for tile in threat.tiles if tile in marked):
            world.threats.append(replace(threat, tiles=tiles))


def _contact_threats(world: World, in_beats: int) -> Iterator[Threat]:
    for enemy, contact in about_to_touch(world, in_beats):
        near = disc(enemy.next, enemy.size, contact.range_tiles)
        tiles = (t for t in near if 0 < steps_to(enemy.next, enemy.size, t) <= contact.range_tiles)
        source = edge_toward(enemy.next, enemy.size, world.target_tile(enemy))
        blow = replace(enemy_blow(world, enemy, contact, Style.TOUCH), source=source)
        reached = (
            exposed_ground(world, enemy.next, enemy.size, tiles)
            if contact.range_tiles > 1
            else open_ground(world, tiles)
        )
        yield Threat(enemy.id, reached, world.beat + in_beats, blow)


def resolve_threats(world: World) -> None:
    """Lands every threat that is due on this beat."""
    # One at a time, as a parry or a kill withdraws the threats of its victim.
    while threat := next((t for t in world.threats if t.due_beat == world.beat), None):
        world.threats.remove(threat)
        if threat.blow.style is Style.TRAP:
            _fire_trap(world, threat)
        else:
            _land_threat(world, threat)


def _land_threat(world: World, threat: Threat) -> None:
    blow = threat.blow
    victims = victims_on(world, threat.tiles, blow)
    if blow.style is Style.TOUCH and not victims:
        contact = world.definition(world.enemies[threat.owner]).contact
        if contact and contact.timing.rests:  # A pulse that misses still shows its rhythm.
            world.events.append(Event(Moment.TOUCH, threat.owner, blow.source))
        return
    world.events.append(Event(_MOMENTS.get(blow.style, Moment.SWING), threat.owner, blow.source))
    world.noises.append(Noise(blow.source, blow.noise_tiles))
    if blow.style is Style.BLAST:
        break_walls(world, (side for tile in threat.tiles for side in neighbours(tile)))
    if blow.style is Style.TOUCH:
        world.enemies[threat.owner].touched_beat = world.beat
    elif blow.style is not Style.EFFECT:
        _remove_explosive(world, threat.owner)
        hit_barrels(world, threat.tiles)
        for tile in threat.tiles if blow.style is Style.BLAST else ():
            pull_lever(world, tile)
        run_throwable_power(world, threat.lobbed, blow.source)
    for victim in victims:
        hit_with_hooks(world, victim, blow)
    # An attack hits once however long it is active, so its later marks go.
    if victims and blow.style is not Style.TOUCH:
        world.threats = [t for t in world.threats if (t.owner, t.blow) != (threat.owner, blow)]


def move_shots(world: World) -> None:
    """Moves each shot that is due along the part of its path that was last marked."""
    while shot := next((s for s in world.shots if s.due_beat == world.beat), None):
        world.shots.remove(shot)
        if shot.owner not in (shot.id, HERO):
            world.events.append(Event(Moment.SHOOT, shot.owner, shot.tile))
        _move_shot(world, replace(shot, owner=shot.id, due_beat=world.beat + 1))


def _move_shot(world: World, shot: Shot) -> None:
    before = shot.tile
    for tile in shot.stretch:
        for victim in victims_on(world, [tile], shot.blow):
            if shot.blow.team == NEUTRAL:  # A thrown barrel does all its harm by its blast.
                _end_shot(world, shot, tile, before)
                return
            verdict = hit_with_hooks(world, victim, replace(shot.blow, source=before))
            if victim.id == HERO:  # A volley is one attack, and hits once.
                world.shots = [s for s in world.shots if s.blow != shot.blow]
            guarded = verdict in (Verdict.BLOCKED, Verdict.PARRIED)
            if guarded and victim.id == HERO and _reflect(world, shot):
                return
            if verdict is not Verdict.IGNORED and not shot.pierces:
                _end_shot(world, shot, tile, before, victim)
                return
        before = tile
    if onward := shot.after_stretch():
        world.shots.append(onward)
    else:
        hit_barrels(world, [before])
        pull_lever(world, before)
        _end_shot(world, shot, before, (shot.tile, *shot.path)[-2])


def _reflect(world: World, shot: Shot) -> bool:
    """Sends a shot back at its shooter, twice as fast, from the next beat, if it can be."""
    hooks = hooks_of(world, shot.blow)
    if not (shot.reflect_damage and hooks.can_reflect(_arrived(shot, world.hero.tile))):
        return False
    hero, shooter = world.hero.tile, world.enemies.get(shot.blow.by)
    path = tuple(shot_path(world, hero, shooter.tile if shooter else shot.tile, MAX_LINE_TILES))
    blow = replace(shot.blow, by=HERO, team=world.rules.hero.team, damage=shot.reflect_damage)
    world.events.append(Event(Moment.REFLECTED, shot.id, hero))
    if path:
        shot = replace(shot, speed_tiles=2 * shot.speed_tiles, steering=None)
        shot = replace(shot, tile=hero, path=path, blow=blow)
        world.shots.append(shot)
    hooks.after_reflect(shot)
    return True


def _arrived(shot: Shot, tile: Tile) -> Shot:
    """Returns a shot as it is on reaching a tile of its stretch."""
    flown = shot.stretch.index(tile) + 1 if tile in shot.stretch else 1
    return replace(shot, tile=tile, flown_tiles=shot.flown_tiles + flown)


def _end_shot(
    world: World, shot: Shot, tile: Tile, before: Tile, victim: Fighter | None = None
) -> None:
    place = tile if tile in world.unblocked(world.terrain.open_to_shots) else before
    world.events.append(Event(Moment.IMPACT, shot.id, place, name=shot.sprite))
    world.noises.append(Noise(place, shot.blow.noise_tiles))
    if bounced := hooks_of(world, shot.blow).after_impact(_arrived(shot, place), victim):
        world.shots.append(replace(bounced, due_beat=world.beat + world.profile.min_warning_beats))
        return
    if shot.blast_tiles and (victim is None or shot.bursts_on_hit):
        spared = footprint(victim.tile, victim.size) if victim else ()  # One shot hits once.
        blast = replace(shot.blow, source=place)
        light_fuse(world, shot.id, blast, shot.blast_tiles, shot.fuse_beats, spared)
    run_throwable_power(world, shot.throwable, place)
    if shot.weapon:
        world.dropped.append(Thing(shot.id, Role.WEAPON, place, item=shot.weapon))
