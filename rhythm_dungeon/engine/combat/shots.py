"""Shots fly a stretch on each beat, along the path that was last marked for them."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat import barrels
from rhythm_dungeon.engine.combat.hits import hit, victims_on
from rhythm_dungeon.engine.combat.interceptors import Verdict
from rhythm_dungeon.engine.combat.powers import land_throwable
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.sight import FURTHEST_TILES, flight
from rhythm_dungeon.engine.world.threats import NEUTRAL, Noise, Shot
from rhythm_dungeon.engine.world.world import World


def fly(world: World) -> None:
    while shot := next((s for s in world.shots if s.due_beat == world.beat), None):
        world.shots.remove(shot)
        if shot.owner not in (shot.id, HERO):
            world.events.append(Event(Moment.SHOOT, shot.owner, shot.tile))
        _fly(world, replace(shot, owner=shot.id, due_beat=world.beat + 1))


def _fly(world: World, shot: Shot) -> None:
    before = shot.tile
    for tile in shot.stretch:
        for victim in victims_on(world, [tile], shot.blow):
            if shot.blow.team == NEUTRAL:  # A thrown barrel does all its harm by its blast.
                _end(world, shot, tile, before)
                return
            verdict = hit(world, victim, replace(shot.blow, source=before))
            if victim.id == HERO:  # A volley is one attack, and hits once.
                world.shots = [s for s in world.shots if s.blow != shot.blow]
            guarded = verdict in (Verdict.BLOCKED, Verdict.PARRIED)
            if guarded and victim.id == HERO and shot.reflect_damage:
                _reflect(world, shot)
                return
            if verdict is not Verdict.IGNORED and shot.blow.ability is not Ability.TORNADO:
                _end(world, replace(shot, blast_tiles=0), tile, before)
                return
        before = tile
    if rest := shot.path[shot.speed_tiles :]:
        flown = shot.flown_tiles + shot.speed_tiles
        world.shots.append(replace(shot, tile=before, path=rest, flown_tiles=flown))
    else:
        barrels.hit_barrels(world, [before])
        _end(world, shot, before, (shot.tile, *shot.path)[-2])


def _reflect(world: World, shot: Shot) -> None:
    """Straight back at its shooter, twice as fast, from the next beat."""
    hero, shooter = world.hero.tile, world.enemies.get(shot.blow.by)
    path = tuple(flight(world, hero, shooter.tile if shooter else shot.tile, FURTHEST_TILES))
    blow = replace(shot.blow, by=HERO, team=world.rules.hero.team, damage=shot.reflect_damage)
    world.events.append(Event(Moment.REFLECTED, shot.id, hero))
    if path:
        shot = replace(shot, speed_tiles=2 * shot.speed_tiles, steering=None)
        world.shots.append(replace(shot, tile=hero, path=path, blow=blow))


def _end(world: World, shot: Shot, tile: Tile, before: Tile) -> None:
    place = tile if tile in world.floor(flies=True) else before
    world.events.append(Event(Moment.IMPACT, shot.id, place, name=shot.sprite))
    world.noises.append(Noise(place, shot.blow.noise_tiles))
    if shot.blast_tiles:
        barrels.light_fuse(
            world, shot.id, replace(shot.blow, source=place), shot.blast_tiles, shot.fuse_beats
        )
    land_throwable(world, shot.throwable, place)
    if shot.weapon:
        world.dropped.append(Thing(shot.id, Role.WEAPON, place, item=shot.weapon))
